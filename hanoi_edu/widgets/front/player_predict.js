// Predict mode: before a call, a move or a return, it asks what happens next.
class Predictor {
  // onAnswer(index) goes to the step that was asked about.
  constructor(run, words, onAnswer) {
    Object.assign(this, { run, words, onAnswer, isOn: false, answers: new Map() });
    this.prompt = h("p", { role: "status" });
    this.buttons = h("div", { class: "he-guesses" });
    this.el = h("div", { class: "he-quiz", hidden: true }, this.prompt, this.buttons);
  }

  // Asks about a step, unless that was done before. Says whether the player must wait.
  holds(index) {
    const choices =
      this.isOn && !this.answers.has(index) ? this.choices(this.run.steps[index]) : [];
    if (choices.length < 2) return false;
    if (this.asked?.index === index) return true;
    const step = this.run.steps[index];
    const call = step.kind === "call" ? step.frame.caller.call : step.call;
    const [truth] = choices;
    const turn = Math.floor(Math.abs(Math.sin(index) * 1000)) % choices.length; // no pattern to spot
    choices.push(...choices.splice(0, turn));
    this.asked = { index, choices, truth };
    this.prompt.className = "he-question";
    this.el.classList.add("he-asking");
    this.prompt.replaceChildren(...fillWithCode(this.words.question, { call: call.label.full }));
    this.buttons.replaceChildren(
      ...choices.map(({ template, facts }, place) =>
        button(
          [h("kbd", {}, String(place + 1)), h("span", {}, fillWithCode(template, facts))],
          () => this.answer(place),
        ),
      ),
    );
    return true;
  }

  answer(place) {
    const choice = this.asked?.choices[place];
    if (!choice) return;
    this.answers.set(this.asked.index, {
      isRight: choice === this.asked.truth,
      choice: choice.text,
    });
    this.onAnswer(this.asked.index);
  }

  show({ index }) {
    this.asked = null;
    this.el.hidden = !this.isOn;
    if (!this.isOn) return;
    this.el.classList.remove("he-asking");
    if (this.buttons.contains(document.activeElement))
      this.el.closest(".he-player").focus({ preventScroll: true });
    this.buttons.replaceChildren();
    const answer = this.answers.get(index);
    const right = [...this.answers.values()].filter((each) => each.isRight).length;
    const verdict = !answer
      ? this.words.predictIdle
      : answer.isRight
        ? this.words.right
        : this.words.wrong;
    this.prompt.className = !answer ? "" : answer.isRight ? "he-good" : "he-bad";
    this.prompt.textContent = fill(verdict, {
      right,
      asked: this.answers.size,
      choice: answer?.choice,
    });
    const { kind, frame, call } = this.run.steps[index];
    if (answer && !answer.isRight && (kind !== "call" || frame.caller)) {
      const args = this.run.variables(kind === "call" ? frame.caller.call : call, index - 1);
      const line = (kind === "call" ? frame.waiting : this.run.steps[index]).line;
      const value = args.map(([name, text]) => `${name}=${text}`).join(", ");
      this.buttons.append(h("p", {}, fillWithCode(this.words.reread, { line, value })));
    }
  }

  // What really happens, then up to two things that do not.
  choices(step) {
    const different = new Map();
    for (const [key, facts = {}] of this.candidates(step)) {
      const template = this.words.choices[key];
      const text = fill(template, facts);
      if (different.size < 3 && !different.has(text))
        different.set(text, { template, facts, text });
    }
    return [...different.values()];
  }

  candidates(step) {
    const { kind, call, frame, value, move, index } = step;
    const each = (key, values) =>
      values.filter(Boolean).map((text) => [key, { value: text.trim() }]);
    const nearby = this.run.steps.slice(Math.max(index - 60, 0), index + 60);
    const others = nearby.filter((other) => other.kind === kind).map((other) => other.value);
    if (kind === "call")
      return frame.caller ? [...each("call", this.wrongCalls(call)), ["done"]] : [];
    if (kind === "move") {
      const { source, target } = move;
      const third = [0, 1, 2].find((peg) => peg !== source && peg !== target);
      const { names } = this.run.board;
      const pairs = [[source, target], move.number % 2 ? [source, third] : [third, target]];
      const moves = pairs.map(([from, to]) => ["move", { source: names[from], target: names[to] }]);
      return [...moves, ["done"]];
    }
    if ((kind === "output" || kind === "yield") && value.trim())
      return [...each(kind, [value, ...others]), ["done"]];
    if (kind !== "return") return [];
    const othersGoOn = index < this.run.lastAction; // or else they do all finish now
    if (!value) return frame.caller ? [["done"], ...(othersGoOn ? [["allEnd"]] : []), ["restart"]] : [];
    // Likely slips: to pass on the smaller call's result unchanged, or to be off by one.
    const smaller = call.children.map((child) => this.run.steps[child.end]?.value).reverse();
    const near = /^-?\d+$/.test(value) ? [1n, -1n].map((by) => String(BigInt(value) + by)) : [];
    const opposite = { True: "False", False: "True" }[value];
    return each("return", [value, ...smaller.slice(0, 1), opposite, ...near, ...others, "None"]);
  }

  // The call itself, then: a call that its caller makes at another time, two arguments swapped,
  // and the caller's own arguments passed on unchanged.
  wrongCalls({ label, parent }) {
    const values = (of) => of.args.map(([, value]) => value);
    const written = (name, args) => `${name}(${args.join(", ")})`;
    const given = values(label);
    const sibling = parent.children.slice(0, 20).find((other) => other.label !== label)?.label;
    const swapped = [...given.slice(0, -2), ...given.slice(-2).reverse()];
    const further = given.map((value, place) =>
      !place && /^-?\d+$/.test(value) ? BigInt(value) - 1n : value,
    );
    const isPlain = label.full === written(label.name, given); // no argument is cut or only named
    return [
      label.full,
      sibling?.full,
      isPlain && given.length > 2 && written(label.name, swapped),
      parent.label.full,
      isPlain && written(label.name, further),
    ];
  }
}
