// The ways to answer in a card. Each fills el, and returns { set(answer), get() }.
// An answer is a text. give(answer) reports a change, and give(answer, true) asks for a check too.
const cardInputs = {};

cardInputs.play = (el, data, give) => {
  let made = [];
  const onChange = ({ moves, solved }) => give((made = moves).join(" "), solved);
  const isWorthKeeping = () => el.closest(".he-card").dataset.status !== "wrong";
  const game = playable(el, data.board, { onChange, isWorthKeeping });
  return {
    set: (answer) => game.set(data.board.start, (made = answer.split(" ").filter(Boolean))),
    get: () => made.join(" "),
  };
};

cardInputs.predict = (el, { words }, give) => {
  const get = () => input.value.trim();
  const input = h("input", {
    type: "text", autocomplete: "off", spellcheck: "false", maxlength: 4000,
    oninput: () => give(get()),
    onkeydown(event) {
      // With a Chinese keyboard, Enter may only confirm the characters being composed.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      give(get(), true);
    },
  });
  const check = button(words.check, () => give(get(), true), { class: "he-main" });
  el.append(h("div", { class: "he-row" }, h("label", { class: "he-typed" }, words.yours, input), check));
  takeFirstKey(input);
  return { set: (answer) => (input.value = answer), get };
};

cardInputs.choose = (el, { options }, give) => {
  let chosen = "";
  const buttons = Object.entries(options).map(([letter, markup]) => {
    const text = h("span");
    text.innerHTML = markup;
    const choose = () => (set(letter), give(letter, true));
    return button([h("b", {}, letter), text], choose, { class: "he-option", "data-option": letter });
  });
  function set(answer) {
    chosen = answer;
    for (const each of buttons) each.setAttribute("aria-pressed", each.dataset.option === answer);
  }
  el.append(...buttons);
  el.tabIndex = -1;
  onKeys(el, Object.fromEntries(buttons.map((each) => [each.dataset.option, () => each.click()])));
  takeFirstKey(el);
  return { set, get: () => chosen };
};

cardInputs.order = (el, { given, first, lines, words }, give) => {
  const list = h("ol", { class: "he-lines" });
  const said = h("span", { class: "he-unseen", role: "status" });
  const rows = () => [...list.children];
  const get = () => rows().map((row) => row.dataset.line).join(" ");

  function label() {
    rows().forEach((row, place, { length: count }) => {
      const letter = row.dataset.line;
      const facts = { letter, place: place + 1, count, code: lines[letter].trim() };
      const indent = lines[letter].search(/\S/);
      row.firstChild.setAttribute("aria-label", fill(words.line, { ...facts, indent }));
      setUsable(row.children[1], place > 0);
      setUsable(row.children[2], place < count - 1);
    });
  }

  // The neighbour jumps over the row, as moving the row itself would drop its focus.
  function shift(row, step) {
    if (step < 0 && row.previousSibling) row.after(row.previousSibling);
    else if (step > 0 && row.nextSibling) row.before(row.nextSibling);
    else return false;
    label();
    said.textContent = row.firstChild.getAttribute("aria-label");
    give(get());
    return true;
  }

  function makeRow([letter, code]) {
    const row = h("li", { "data-line": letter });
    const grip = button([h("b", {}, letter), h("code", {}, code)], () => {}, { class: "he-grip" });
    const arrow = (sign, step, name) =>
      button(sign, () => shift(row, step), { "aria-label": fill(name, { letter }), tabindex: -1 });
    row.append(grip, arrow("↑", -1, words.up), arrow("↓", 1, words.down));
    onKeys(row, { ArrowUp: () => shift(row, -1), ArrowDown: () => shift(row, 1) });
    grip.addEventListener("pointerdown", (event) => grip.setPointerCapture(event.pointerId));
    grip.addEventListener("pointermove", ({ pointerId, clientY }) => {
      if (!grip.hasPointerCapture(pointerId)) return;
      const box = (other) => other?.getBoundingClientRect() ?? {};
      const middle = (other) => box(other).top + box(other).height / 2;
      while (clientY < middle(row.previousSibling) + 8) shift(row, -1);
      while (clientY > middle(row.nextSibling) - 8 && clientY > box(row).bottom) shift(row, 1);
    });
    return row;
  }

  function set(answer) {
    const isWhole = answer.split(" ").sort().join() === Object.keys(lines).join();
    const rowOf = (letter) => rows().find((row) => row.dataset.line === letter);
    list.append(...(isWhole ? answer.split(" ") : Object.keys(lines)).map(rowOf));
    label();
  }

  list.append(...Object.entries(lines).map(makeRow));
  el.append(
    h("p", { class: "he-aside" }, words.arrange),
    h("pre", { class: "he-fixed" }, given ? `${given}\n\n${first}` : first),
    list,
    said,
  );
  takeFirstKey(list.querySelector(".he-grip"));
  return { set, get };
};
