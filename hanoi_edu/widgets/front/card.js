// An exercise's card. data: card_data() in cards/parts.py. The kernel's side is Card._reply.

// With no kernel, look the answer up among those that Python judged ahead.
function judgeOffline({ type, offline, shortest, lines }, answer) {
  const keys = {
    play: (moves) => !shortest || moves.split(" ").length, // it is asked at the goal only
    order: (letters) => letters.split(" ").map((letter) => lines[letter]).join("\n"),
  };
  const separators = /[-=]+>|[\s,;:'"()[\]{}_→、。]|\.$|(?<=\w)-/g;
  const key = keys[type] ?? ((text) => text.normalize("NFKC").toLowerCase().replace(separators, ""));
  return offline.known.find(([known]) => key(known) === key(answer))?.[1] ?? offline.otherwise;
}

function markupIn(tag, attributes, markup) {
  const el = h(tag, attributes);
  el.innerHTML = markup; // Python has escaped every text in it
  return el;
}

kinds.card = (el, data, host) => {
  const { words } = data;
  const part = (name, attributes) => h("div", { class: `he-card-${name}`, ...attributes });
  const [question, unsaved, hints, solution, player] = [
    part("question"), part("unsaved", { role: "alert" }), part("hints", { "aria-live": "polite" }),
    part("solution", { hidden: true }), part("player"),
  ];
  const verdict = part("verdict", { role: "status" });
  const ageWarning = h("p", { class: "he-aside", hidden: !data.ageWarning }, data.ageWarning);
  const { tell, ask, stopWaiting } = kernelRequests(host, words, say, onReply);
  let closePlayer = null;
  let rightAnswer = null; // the last one, which a slip must not lose
  let answeredCell = null; // the source that was run, with the card's answer written into it
  let inCell = data.answer; // the answer that the cell is known to hold
  let isBlankCheck = false; // whether Check was last pressed with nothing to check

  const input = cardInputs[data.type]?.(question, data, give);
  const hintButton = button(words.hint, nextHint, { "data-do": "hint" });
  const solutionButton = button("", toggleSolution, { "data-do": "solution", "aria-expanded": "false" });
  const watchButton = button(words.watch, toggleWatch, { "data-do": "watch", "aria-expanded": "false" });
  const restoreButton = button(words.restore, restore, { "data-do": "restore", hidden: true });
  const actions = h("div", { class: "he-row" },
    data.type === "order" && button(words.check, () => give(input.get(), true), { class: "he-main" }),
    host.hasKernel && (data.watchable || data.type === "order") && watchButton,
    data.hints.length > 0 && hintButton,
    data.solution !== undefined && solutionButton,
    input && restoreButton,
  );
  el.setAttribute("role", "group");
  el.setAttribute("aria-label", data.title);
  el.append(question, verdict, ageWarning, unsaved, actions, hints, solution, player);

  function show({ status = "", html = "" }) {
    el.dataset.status = status;
    verdict.innerHTML = html;
    if (isBlankCheck) say(words.empty);
    if (status === "right" && input) rightAnswer = input.get();
    restoreButton.hidden = rightAnswer === null || rightAnswer === input.get();
    const mine = data.type === "order" ? programOf(input.get()) : data.source;
    const compares = status === "right" && Boolean(mine);
    const titled = (title, body) => h("div", {}, h("b", {}, title), body);
    solutionButton.textContent = compares ? words.compare : words.solution;
    solution.replaceChildren(
      ...(compares ? [titled(words.yours, h("pre", {}, mine))] : []),
      titled(words.solution, markupIn("div", {}, (compares ? data.reference : data.solution) ?? "")),
    );
  }

  function programOf(letters) {
    return [data.first, ...letters.split(" ").map((letter) => data.lines[letter])].join("\n");
  }

  function say(sentence) {
    verdict.replaceChildren(h("p", { class: "he-aside" }, sentence));
  }

  function give(answer, wantsCheck = false) {
    const check = wantsCheck && answer !== "";
    isBlankCheck = wantsCheck && !check;
    // The verdict may be the same as before, and the press must still be seen to work.
    if (wantsCheck) verdict.animate({ backgroundColor: ["var(--he-mark)", "transparent"] }, 600);
    const isWritten = !host.hasKernel || editCell(el, editFor(answer));
    answeredCell = isWritten && data.stamp ? edited(data.stamp.cell, editFor(answer)) : null;
    if (isWritten) inCell = answer;
    offerCopy(answer);
    report("begun", null);
    showPlayer(null);
    if (check && host.hasKernel) return ask({ do: "check", answer, isWritten });
    tell({ do: "change", answer, isWritten });
    show(check && data.offline ? judgeOffline(data, answer) : {});
    if (check && !data.offline) say(words.noKernel);
  }

  function editFor(answer) {
    return (source) => answerEdit(source, data.id, answer);
  }

  function offerCopy(answer) {
    const ending = `.answer(${answerLiteral(answer)})`;
    const isNeeded = answer !== inCell && answer !== "";
    unsaved.replaceChildren(...(isNeeded ? copyOffer(words, data.stamp?.cell, editFor(answer), ending) : []));
    ageWarning.hidden = !data.ageWarning || answer !== data.answer;
  }

  function report(status, still) {
    if (answeredCell) host.report({ stamp: { ...data.stamp, cell: answeredCell, status }, still });
  }

  function restore() {
    input.set(rightAnswer);
    el.querySelector("input, button").focus(); // the pressed button is about to be hidden
    give(rightAnswer, true);
  }

  function nextHint() {
    const [shown, count] = [hints.children.length, data.hints.length];
    if (shown === count) return;
    const lead = h("b", {}, fill(words.hintNumber, { number: shown + 1, count }));
    hints.append(h("p", {}, lead, " ", markupIn("span", {}, data.hints[shown])));
    if (shown + 1 < count) hintButton.textContent = words.nextHint;
    setUsable(hintButton, shown + 1 < count);
  }

  function toggleSolution() {
    solution.hidden = !solution.hidden;
    solutionButton.setAttribute("aria-expanded", !solution.hidden);
  }

  function toggleWatch() {
    if (closePlayer) showPlayer(null);
    else if (input) give(input.get(), true);
    else ask({ do: "watch" });
  }

  function showPlayer(scene) {
    closePlayer?.();
    player.replaceChildren();
    closePlayer = scene ? mount(player, scene) : null;
    watchButton.setAttribute("aria-expanded", Boolean(scene));
  }

  function onReply(reply) {
    if (reply.answer !== undefined) {
      inCell = reply.inCell;
      input.set(reply.answer);
      offerCopy(reply.answer);
    }
    if (reply.still) report(reply.status, reply.still);
    show(reply.verdict ?? {});
    showPlayer(reply.scene);
  }

  input?.set(data.answer);
  show(data.verdict);
  if (input) tell({ do: "recall" });
  else if (!host.hasKernel && data.type === "code" && el.dataset.status === "not-attempted") {
    say(words.noKernel);
  }
  return () => {
    stopWaiting();
    closePlayer?.();
  };
};
