/* global button */
/* exported screenButton, growWithPage */
// Let a view fill the screen or a saved page, with text that grows to fit.

// Give `el` the largest CSS zoom at which fits() holds, but no less than `least`.
function zoomToFit(el, least, fits) {
  let [low, high] = [least, 5];
  for (let turn = 0; turn < 8; turn++) {
    el.style.zoom = (low + high) / 2;
    if (fits()) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  el.style.zoom = low;
}

// Show `root` alone, laid out at least `width` pixels wide. Returns a function that ends this.
function fillScreen(root, width, onEnd) {
  const over = new AbortController();
  const holder = root.parentElement;
  const overflows = () => root.scrollHeight > root.clientHeight;
  const fit = () => zoomToFit(root, innerWidth < width * 0.7 ? 1 : 0.7, () => root.clientWidth >= width + 24 && !overflows());
  // A small change, such as a sentence that takes one line less, must not resize the text.
  const refit = () => {
    const bottom = Math.max(...[...root.children].map((part) => part.getBoundingClientRect().bottom));
    if (!over.signal.aborted && (overflows() || bottom < innerHeight * 0.92)) fit();
  };
  const resized = new ResizeObserver(() => requestAnimationFrame(refit));
  function end() {
    if (over.signal.aborted) return;
    over.abort();
    resized.disconnect();
    if (document.fullscreenElement === root) document.exitFullscreen();
    root.removeAttribute("popover");
    root.classList.remove("he-filling");
    root.style.zoom = holder.style.minHeight = "";
    onEnd();
  }
  function begin() {
    if (over.signal.aborted) return;
    const { signal } = over;
    root.classList.add("he-filling");
    root.style.setProperty("--he-wide", `${width}px`);
    document.addEventListener("fullscreenchange", () => document.fullscreenElement === root || end(), { signal });
    root.addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal, capture: true });
    window.addEventListener("resize", fit, { signal });
    for (const part of root.children) resized.observe(part);
    fit();
  }
  // Where the browser allows no full screen, as on an iPhone, the view fills the window.
  const fillWindow = () => {
    root.popover = "manual";
    root.showPopover();
  };
  holder.style.minHeight = `${holder.offsetHeight}px`; // the page behind must not jump
  (root.requestFullscreen?.() ?? Promise.reject()).catch(fillWindow).then(begin);
  return end;
}

// The button for the view that it is put in. By default that view keeps its natural width.
function screenButton(words, width = null) {
  const name = (label) => {
    toggler.title = label;
    toggler.setAttribute("aria-label", label);
  };
  function naturalWidth(root) {
    root.style.width = "max-content";
    const natural = Math.min(Math.max(root.offsetWidth, 560), 980);
    root.style.width = "";
    return natural;
  }
  function press() {
    const root = toggler.closest(".he"); // it may outlast this button, as a card does
    if (root.leaveScreen) return root.leaveScreen();
    name(words.leaveScreen);
    root.leaveScreen = fillScreen(root, width ?? naturalWidth(root), () => {
      root.leaveScreen = null;
      name(words.fillScreen);
    });
    toggler.closest('[tabindex="-1"]')?.focus({ preventScroll: true }); // so that Space plays
  }
  const toggler = button("", press, { class: "he-screen", "data-do": "screen" });
  name(words.fillScreen);
  return toggler;
}

// A view that is alone on a saved page steps with no click first, and grows in a wide window.
function growWithPage(view) {
  requestAnimationFrame(() => {
    const page = view.closest("body > main");
    const root = page?.querySelector(".he");
    if (!root || window.onresize || page.children.length > 1) return;
    if (document.body.innerText.trim() !== root.innerText.trim()) return;
    document.body.addEventListener("keydown", (event) => {
      if (event.target !== document.body || !/^(Page|ArrowLeft|ArrowRight)/.test(event.key)) return;
      const copy = new KeyboardEvent("keydown", event);
      if (page.querySelector('[tabindex="-1"]')?.dispatchEvent(copy) === false) event.preventDefault();
    });
    const fits = () => page.offsetWidth >= 980 && document.documentElement.scrollHeight <= innerHeight;
    window.onresize = () => {
      if (root.matches(".he-filling, :has(.he-filling)")) return;
      if (innerWidth < 1400) page.style.zoom = "";
      else zoomToFit(page, 1, fits);
    };
    window.onresize();
  });
}
