// Every moment of up to 64 disks. All counting is in BigInt, so it is exact to the last digit.
kinds.monks = (el, { svg, disks, move, strides, firstYear, months, words }) => {
  const NOTCHES = 100000n; // a drag is coarse; keys, buttons and the typed number are exact
  const CYCLE = 146097n * 86400n; // the calendar repeats every 400 years
  const last = 2n ** BigInt(disks) - 1n;
  const beginning = Date.UTC(firstYear, 0, 1);
  const grouped = (number) => number.toLocaleString("en-US");
  let k = BigInt(move);
  let timer = null;

  function dateAfter(seconds) {
    const moment = new Date(beginning + Number(seconds % CYCLE) * 1000);
    const year = BigInt(moment.getUTCFullYear()) + 400n * (seconds / CYCLE);
    return fill(words.date, {
      day: moment.getUTCDate(),
      month: months[moment.getUTCMonth()],
      year: year > 9999n ? grouped(year) : year,
      time: moment.toISOString().slice(11, 19),
    });
  }

  const named = (word) => ({ "aria-label": words[word], title: words[word], "data-do": word });
  const jumpButton = (label, word, to) => button(label, () => jump(to()), named(word));
  const step = (sign) => k + sign * BigInt(stride.value);
  const today = () => BigInt(Math.floor((Date.now() - beginning) / 1000));

  const date = el.appendChild(h("p", { class: "he-date" }));
  const board = new BoardView(el, svg, "ABC", words);
  const bits = h("p", { class: "he-long-bits" });
  const status = h("p", { class: "he-status", role: "status" });
  const slider = h("input", { type: "range", max: NOTCHES, ...named("timeline") });
  const typed = h("input", { type: "text", inputmode: "numeric", autocomplete: "off" });
  const left = h("span", { class: "he-left" });
  const stride = h("select", named("stride"), strides.map(([value, name]) => h("option", { value }, name)));
  const playButton = button(words.play, toggle, { class: "he-main", "data-do": "play" });
  el.append(
    bits,
    status,
    h("div", { class: "he-row" },
      jumpButton("⇤", "first", () => 0n), slider, jumpButton("⇥", "last", () => last),
    ),
    h("div", { class: "he-row he-transport" },
      playButton,
      jumpButton(`‹ ${words.back}`, "back", () => step(-1n)),
      jumpButton(`${words.forward} ›`, "forward", () => step(1n)),
      stride,
      jumpButton(words.today, "today", today),
      jumpButton(words.halfway, "halfway", () => last / 2n),
    ),
    h("div", { class: "he-row" }, h("label", {}, words.made, " ", typed), left),
  );

  function go(to, typing = false) {
    const ms = to - k === 1n || k - to === 1n ? 400 : 0;
    k = to < 0n ? 0n : to > last ? last : to;
    const { stacks, move } = momentOf(disks, k);
    const binary = k.toString(2).padStart(disks, "0");
    const turned = move ? disks - move.disk : disks;
    board.show(stacks, ms);
    date.textContent = dateAfter(k);
    bits.replaceChildren(binary.slice(0, turned), h("b", {}, binary.charAt(turned)), binary.slice(turned + 1));
    status.textContent = move ? fill(words.move, { ...move, moved: k.toString(2).length }) : words.begin;
    status.classList.remove("he-bad");
    left.textContent = fill(words.left, { count: grouped(last - k) });
    slider.value = (k * NOTCHES + last / 2n) / last;
    slider.setAttribute("aria-valuetext", `${grouped(k)}: ${date.textContent}`);
    if (!typing) typed.value = grouped(k);
  }

  function jump(to, typing) {
    pause();
    go(to, typing);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    playButton.textContent = words.play;
  }

  function toggle() {
    if (timer !== null) return pause();
    const tick = () => {
      go(step(1n));
      if (k === last || !el.isConnected) pause();
    };
    if (k === last) go(0n);
    playButton.textContent = words.pause;
    timer = setInterval(tick, 1000);
    tick();
  }

  slider.addEventListener("input", () => jump((BigInt(slider.value) * last) / NOTCHES));
  typed.addEventListener("focus", pause);
  typed.addEventListener("blur", () => go(k));
  typed.addEventListener("input", () => {
    const digits = typed.value.normalize("NFKC").replace(/[\s,_]/g, "");
    if (/^\d{1,30}$/.test(digits) && BigInt(digits) <= last) return jump(BigInt(digits), true);
    status.textContent = fill(words.badNumber, { most: grouped(last) });
    status.classList.add("he-bad");
  });
  const [back, forward] = [() => jump(step(-1n)), () => jump(step(1n))];
  el.tabIndex = -1; // so that the keys work after a click anywhere in the view
  onKeys(el, {
    ArrowLeft: back,
    ArrowRight: forward,
    PageUp: back,
    PageDown: forward,
    Home: () => jump(0n),
    End: () => jump(last),
    " ": toggle,
  });
  onKeys(slider, { ArrowDown: back, ArrowUp: forward });
  go(k);
  return pause;
};
