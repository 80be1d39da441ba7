/* global kinds, h, button, setUsable, takeFirstKey, kernelRequests */
/* global answersKeyword, copyOffer, diagnosisEdit, editCell, edited */
// A diagnosis that asks about calls. The kernel's side is Questioning in questioning.py.
kinds.questioning = (el, { words, stamp, ageWarning, state: opening }, host) => {
  let [state, isWaiting] = [opening, false];
  const { tell, ask, stopWaiting } = kernelRequests(host, words, say, onReply);
  const verdict = h("div", { class: "he-card-verdict", tabindex: -1 });
  const question = h("p", { role: "status" });
  const remark = h("p", { class: "he-aside", role: "status" });
  const unsaved = h("div", { class: "he-card-unsaved", role: "alert" });
  const list = h("ol", { "aria-label": words.answers });
  const answered = h("div", { class: "he-answered" }, h("b", {}, words.answers), list);
  const giveValue = () => request({ do: "value", value: input.value });
  const input = h("input", {
    type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: 4000,
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      giveValue();
    },
  });
  const choice = (name) => button(words[name], () => request({ do: name }), { class: "he-main", "data-do": name });
  const asked = h("div", { class: "he-asked" }, question,
    h("div", { class: "he-row" }, choice("yes"), choice("no"),
      h("label", { class: "he-typed" }, words.value, input), button(words.give, giveValue, { "data-do": "value" })),
  );
  el.classList.add("he-card");
  el.append(verdict, asked, remark, answered, unsaved);
  if (ageWarning) el.append(h("p", { class: "he-aside" }, ageWarning));

  function say(sentence) {
    remark.textContent = sentence;
  }

  // A second press must not answer a question that has not been shown yet.
  function wait(isOn) {
    isWaiting = isOn;
    for (const each of el.querySelectorAll("button")) setUsable(each, !isOn);
  }

  function request(message) {
    if (!host.hasKernel) return say(words.noKernel);
    if (isWaiting) return;
    wait(true);
    ask({ ...message, shown: state.answers });
  }

  function show() {
    const focused = el.contains(document.activeElement) && document.activeElement;
    verdict.innerHTML = state.html;
    question.innerHTML = state.question;
    asked.hidden = !state.question;
    answered.hidden = !state.answers.length;
    input.value = "";
    list.replaceChildren(...state.answers.map((answer, place) => {
      const attributes = { "data-do": "take-back", "aria-label": `${words.takeBack}: ${answer}` };
      const takeBack = button(words.takeBack, () => request({ do: "take-back", place }), attributes);
      return h("li", {}, h("code", {}, answer), takeBack);
    }));
    // Without the focus in here, the notebook would get the next key.
    if (focused && !focused.offsetParent) (state.question ? asked.querySelector("button") : verdict).focus();
  }

  function keep(still) {
    if (host.keepAnswers) return host.keepAnswers(state.answers);
    const editOf = (source) => stamp?.isOfCall && diagnosisEdit(source, state.answers);
    const isWritten = editCell(el, editOf);
    const isInCell = isWritten || JSON.stringify(state.answers) === JSON.stringify(opening.answers);
    unsaved.replaceChildren(...(isInCell ? [] : copyOffer(words, stamp?.cell, editOf, answersKeyword(state.answers))));
    const cell = isWritten && edited(stamp.cell, editOf);
    if (!cell) return;
    const code = stamp.code.map((source) => (source === stamp.cell ? cell : source)); // it may define the function too
    host.report({ stamp: { ...stamp, cell, code }, still });
  }

  function onReply(reply) {
    wait(false);
    say(reply.remark ?? "");
    if (!reply.state) return;
    state = reply.state;
    show();
    keep(reply.still);
  }

  show();
  takeFirstKey(input);
  tell({ do: "recall" });
  return stopWaiting;
};
