// A board to play on, by click, touch, drag or keyboard. data: play_data() in boards.py.
//
// onChange({ start, position, moves, solved }) follows each move, undo and restart; a move is two
// letters. The result has set(position, moves = []), which starts afresh without calling it.
// While isWorthKeeping(), a solved board asks before it starts again.
function playable(el, data, { onChange = () => {}, isWorthKeeping = () => false } = {}) {
  const { pegs, words } = data;
  const rules = new Rules(data);
  let start, stacks, moves, held;

  if (data.roads) el.append(h("b", {}, data.roads));
  const table = el.appendChild(h("div", { class: "he-table" }));
  const board = new BoardView(table, data.svg, pegs, words);
  const pegButtons = [...pegs].map((peg) =>
    button("", (event) => event.detail === 0 && choose(peg), { "data-peg": peg }),
  );
  board.el.append(h("div", { class: "he-pegs" }, pegButtons));
  if (data.goalSvg) {
    const goal = table.appendChild(h("div", { class: "he-goal" }, words.goal));
    goal.insertAdjacentHTML("beforeend", data.goalSvg);
  }
  const status = h("p", { class: "he-status", role: "status" });
  const count = h("b", { class: "he-count" });
  const left = h("span", { class: "he-left" });
  const undoButton = button(words.undo, undo, { "data-do": "undo" });
  const hints = data.hints && rules.searchable;
  el.append(
    status,
    h("div", { class: "he-row" },
      undoButton,
      button(words.restart, startAgain, { "data-do": "restart" }),
      data.shuffle && button(words.shuffle, shuffle, { "data-do": "shuffle" }),
      hints && button(words.hint, hint, { "data-do": "hint" }),
      count,
      left,
      h("span", { class: "he-keys" }, words.keys),
    ),
  );

  const on = (peg) => stacks[pegs.indexOf(peg)];
  const shift = ([source, target]) => on(target).push(on(source).pop());

  function draw(sentence, tone = "", ms = 0) {
    board.show(stacks, ms, held && on(held).at(-1));
    status.textContent = sentence;
    status.className = `he-status ${tone}`;
    count.textContent = fill(words.count, { count: moves.length });
    const fewest = hints && data.showLeft ? rules.distance(stacks) : undefined;
    left.textContent = fewest === undefined ? "" : fill(words.left, { count: fewest });
    setUsable(undoButton, moves.length > 0);
    pegButtons.forEach((each, peg) => {
      each.setAttribute("aria-label", board.describe(stacks[peg], peg));
      each.setAttribute("aria-pressed", String(pegs[peg] === held));
    });
  }

  function drawProgress(ms) {
    if (moves.length && rules.solved(stacks)) {
      const best = hints && rules.distance(stacksOf(start, pegs)) === moves.length;
      const sentence = !hints ? words.solvedPlain : best ? words.solvedBest : words.solved;
      return draw(fill(sentence, { count: moves.length }), "he-good", ms);
    }
    const [source, target] = moves.at(-1) ?? "";
    const isPlainGame = !data.roads && !data.goalSvg && !data.shuffle;
    const isNewTower = target && on(target).length === start.length && start !== target.repeat(start.length);
    if (isPlainGame && isNewTower) {
      return draw(fill(words.astray, { peg: target, goal: data.goal[0] }), "he-bad", ms);
    }
    const disk = target && on(target).at(-1);
    draw(target ? fill(words.moved, { disk, source, target }) : words.begin, "", ms);
  }

  function changed(ms) {
    held = null;
    drawProgress(ms);
    const position = positionOf(stacks, pegs);
    onChange({ start, position, moves: [...moves], solved: rules.solved(stacks) });
  }

  function choose(peg) {
    if (!held) {
      if (!on(peg).length) return draw(fill(words.empty, { source: peg }), "he-bad");
      held = peg;
      return draw(fill(words.holding, { disk: on(peg).at(-1), source: peg }), "", 120);
    }
    const source = held;
    held = null;
    if (source === peg) return drawProgress(120);
    const reason = rules.refusal(stacks, source + peg);
    const facts = { source, target: peg, disk: on(source).at(-1), under: on(peg).at(-1) };
    if (reason) return draw(fill(words[reason], facts), "he-bad", 120);
    moves.push(source + peg);
    shift(source + peg);
    changed(280);
  }

  function undo() {
    if (!moves.length) return;
    shift([...moves.pop()].reverse());
    changed(280);
  }

  function hint() {
    held = null;
    const count = rules.distance(stacks);
    if (count === 0) return drawProgress(0);
    if (count === undefined) return draw(words.noWay, "he-bad");
    const [source, target] = rules.bestMove(stacks);
    draw(fill(words.tryMove, { source, target, count }));
  }

  function set(position, made = []) {
    [start, stacks, moves, held] = [position, stacksOf(position, pegs), [], null];
    for (const move of made) {
      if (rules.refusal(stacks, move)) break;
      moves.push(move);
      shift(move);
    }
    drawProgress(0);
  }

  function restart(position) {
    set(position);
    changed(0);
  }

  function startAgain() {
    const asks = rules.solved(stacks) && isWorthKeeping() && status.textContent !== words.sure;
    if (asks) draw(words.sure, "he-bad");
    else restart(start);
  }

  function shuffle() {
    const any = (letters) => letters[Math.floor(Math.random() * letters.length)];
    const choices = (disk) => (disk < start.length ? pegs : pegs.replace(data.goal.at(-1), ""));
    restart([...start].map((peg, index) => any(choices(index + 1))).join(""));
  }

  // Pressing on a peg chooses it. Letting go over another peg, with a disk in hand, ends a drag.
  const pegAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.dataset.peg;
  board.el.addEventListener("pointerdown", (event) => {
    if (event.button === 0 && event.target.dataset.peg) choose(event.target.dataset.peg);
  });
  board.el.addEventListener("pointerup", (event) => {
    if (held && pegAt(event) && pegAt(event) !== held) choose(pegAt(event));
  });
  const keys = { u: undo, Backspace: undo, Escape: () => held && choose(held) };
  [...pegs].forEach((peg, index) => (keys[peg.toLowerCase()] = keys[index + 1] = () => choose(peg)));
  el.tabIndex = -1; // so that the keys work after a click anywhere in the view
  onKeys(el, keys);
  takeFirstKey(el);

  set(data.start);
  return { set, board };
}

kinds.play = (el, data) => void playable(el, data);
