/* global fitSlide, fitView */
// Go through the slides with keys or a presenter's remote, and show the notes in a second window.

const deck = document.querySelector(".deck");
const slides = [...deck.querySelectorAll(".slide")];
const navButton = (name) => deck.querySelector(`:scope > nav [data-do=${name}]`);
const stepsOf = (slide) => Number(slide.dataset.steps);
const ROWS_IN_A_COLUMN = 16;
let [at, step] = [0, 0];
let speaker = null; // the window with the notes

// Each slide's stage: its own or, if it keeps the latest view, that of the slide before.
const stages = [];
for (const slide of slides) stages.push(slide.querySelector(".stage") ?? ("keeps" in slide.dataset && stages.at(-1)));

// A player is too small beside text, so one more press gives it the whole slide.
for (const slide of slides) {
  if (!slide.querySelector(".stage .he-player") || !slide.querySelector(".text > .part")) continue;
  slide.dataset.playsAt = ++slide.dataset.steps;
}

// Short code, short bold words and sums such as "n − 1" are not broken across lines.
for (const part of deck.querySelectorAll(".text :is(p, li) > :is(code, strong)")) {
  part.classList.toggle("unbroken", part.textContent.length <= (part.matches("code") ? 34 : 9));
}
for (const node of [...deck.querySelectorAll(".text :is(p, li)")].flatMap((each) => [...each.childNodes])) {
  if (node instanceof Text) node.data = node.data.replace(/ ([−+×=]) /g, "\u00a0$1\u00a0");
}

for (const stage of deck.querySelectorAll(".stage")) {
  const sliders = stage.querySelectorAll(".he-sliders > label");
  if (sliders.length) {
    stage.prepend(Object.assign(document.createElement("div"), { className: "controls he" }));
    stage.firstChild.append(...sliders);
    stage.firstChild.addEventListener("input", () => fitView(stage));
  }
  for (const printed of stage.querySelectorAll(".output_text pre")) {
    const columns = Math.ceil(printed.textContent.trim().split("\n").length / ROWS_IN_A_COLUMN);
    if (columns > 1) Object.assign(printed.style, { columnCount: Math.min(columns, 6), columnGap: "3em" });
  }
  // A view changes its size when a picture loads, or when a card shows a verdict.
  const refit = () => {
    if (stage !== stages[at]) return;
    const content = stage.parentElement;
    if (sliders.length) fitView(stage);
    else if (content.scrollHeight > content.clientHeight || stage.offsetHeight > stage.room) fitSlide(slides[at]);
  };
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(stage.querySelector(".view"));
}

function show(index, newStep = 0) {
  const slide = slides[index];
  if (!slide) return;
  if (index !== at) {
    document.activeElement?.blur();
    if (stages[at]) stages[at].querySelector("[data-do=timeline]")?.dispatchEvent(new Event("input")); // it pauses
  }
  slides[at].hidden = true;
  [at, step] = [index, newStep];
  slide.hidden = false;
  if (stages[at] && !slide.contains(stages[at])) slide.querySelector(".before").after(stages[at]);
  const isKept = "keeps" in slide.dataset;
  for (const part of slide.querySelectorAll(".part")) {
    part.classList.toggle("later", part.dataset.appears > step && !(isKept && part.closest(".stage")));
  }
  slide.classList.toggle("playing", step === Number(slide.dataset.playsAt));
  const isAnswered = slide.classList.toggle("answered", Boolean(slide.querySelector(".answer:not(.later)")));
  slide.querySelector(`[data-option="${slide.dataset.right}"]`)?.classList.toggle("right", isAnswered);
  fitSlide(slide);
  deck.querySelector(":scope > nav output").textContent = `${at + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${at + 1}`);
  showNotes();
}

// Press Step or Back in the slide's own player. False if it has none, or it is at that end.
function stepPlayer(name) {
  const control = !("keeps" in slides[at].dataset) && slides[at].querySelector(`.part:not(.later) .he-transport [data-do=${name}]`);
  if (!control || control.getAttribute("aria-disabled") === "true") return false;
  control.click();
  return true;
}

function forward(skipsPlayer) {
  if (step < stepsOf(slides[at])) show(at, step + 1);
  else if (skipsPlayer || !stepPlayer("forward")) show(at + 1);
}

function back(skipsPlayer) {
  if (!skipsPlayer && step === stepsOf(slides[at]) && stepPlayer("back")) return;
  if (step > 0) show(at, step - 1);
  else if (at > 0) show(at - 1, stepsOf(slides[at - 1]));
}

function fillScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
}

function openNotes() {
  if (!speaker || speaker.closed) {
    speaker = window.open("", "", "popup,width=760,height=820");
    if (!speaker) return;
    const page = speaker.document;
    page.title = `${navButton("notes").textContent}: ${document.title}`;
    Object.assign(page.documentElement, { className: document.documentElement.className, lang: document.documentElement.lang });
    page.head.append(document.querySelector("style").cloneNode(true));
    page.body.className = "speaker";
    speaker.addEventListener("keydown", onKey);
  }
  showNotes();
  speaker.focus();
}

// This slide's notes, and the text that the next press brings.
function showNotes() {
  if (!speaker || speaker.closed) return;
  const markup = (slide, selector) => [...(slide?.querySelectorAll(selector) ?? [])].map((each) => each.innerHTML).join("");
  const [slide, next] = [slides[at], slides[at + 1]];
  const coming =
    step < stepsOf(slide)
      ? markup(slide, `.text > [data-appears="${step + 1}"]`)
      : `<p><b>${markup(next, ":scope > h1")}</b></p>${markup(next, '.text > [data-appears="0"]')}`;
  speaker.document.body.innerHTML = `<h1>${at + 1} / ${slides.length} · ${markup(slide, ":scope > h1")}</h1>
    ${markup(slide, ":scope > aside")}<div class="coming"><h2></h2>${coming}</div>`;
  speaker.document.querySelector(".coming h2").textContent = navButton("notes").dataset.next;
}

// A held key leaves a player, and then does nothing more until it is let go.
let hasLeft = false;
function pressed(move, event) {
  const wasAt = at;
  if (!event.repeat) hasLeft = false;
  if (!hasLeft) move(event.repeat || event.shiftKey);
  hasLeft ||= at !== wasAt;
}

const KEYS = {
  PageDown: (event) => pressed(forward, event),
  PageUp: (event) => pressed(back, event),
  ArrowRight: (event) => pressed(forward, event),
  ArrowLeft: (event) => pressed(back, event),
  " ": (event) => pressed(forward, event),
  ArrowDown: () => forward(true),
  ArrowUp: () => back(true),
  Home: () => show(0),
  End: () => show(slides.length - 1),
  s: openNotes,
  f: fillScreen,
  F5: fillScreen, // a remote's "start" button
  b: () => deck.classList.toggle("blank"), // its "blank" button sends one of these two
  ".": () => deck.classList.toggle("blank"),
};

function onKey(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (!KEYS[key] || event.ctrlKey || event.metaKey || event.altKey) return;
  const types = event.target.matches?.("input[type=text], textarea, select") && !/^(Page|F5)/.test(key);
  if (types || (key === " " && event.target.matches?.("button, input, summary"))) return;
  event.preventDefault();
  event.stopPropagation();
  if (key !== "b" && key !== "." && deck.classList.contains("blank")) deck.classList.remove("blank");
  else KEYS[key](event);
}

// A remote's keys are the deck's, wherever the focus is. A view that has the focus gets the others first.
addEventListener("keydown", (event) => /^(Page|ArrowLeft|ArrowRight)/.test(event.key) && onKey(event), true);
addEventListener("keydown", onKey);
const actions = { notes: openNotes, fill: fillScreen, previous: () => back(true), next: () => forward(true) };
for (const [name, action] of Object.entries(actions)) {
  navButton(name).addEventListener("click", (event) => {
    if (event.detail) event.currentTarget.blur(); // so that Space does not press it again
    action();
  });
}

const scale = () => (deck.style.scale = Math.min(innerWidth / 1920, innerHeight / 1080));
const showAddressed = () => show(Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), slides.length) - 1);
addEventListener("resize", scale);
addEventListener("hashchange", showAddressed);
addEventListener("load", () => fitSlide(slides[at]));
addEventListener("pagehide", () => speaker?.close());
scale();
showAddressed();
