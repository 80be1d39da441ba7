function svgElement(tag, attributes = {}, ...children) {
  const el = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(el, attributes).append(...children);
  return el;
}

function setAttributes(el, attributes) {
  for (const [name, value] of Object.entries(attributes)) el.setAttribute(name, value);
  return el;
}

// The tree of calls, as it stands at one step. Its colours are attributes, so that a saved tree
// keeps them; tree.css recolours it on the page. onPick(call) asks for a jump to that call,
// and onResult(call) for its result in full.
class TreePanel {
  constructor(run, { words, looks, notes, whole }, onPick, onResult) {
    Object.assign(this, {
      run,
      words,
      looks,
      notes,
      onPick,
      onResult,
      reached: 0,
      markRepeats: false,
      secret: false,
    });
    // A deep tree without results packs its rows closer, and leaves out the moves.
    this.isTight = run.levels > 7 && !run.calls.some((call) => call.result && !call.isHelper);
    this.row = this.isTight ? 30 : 44;
    this.height = Math.max(run.levels, run.depth) * this.row + 8;
    this.layout = new TreeLayout(run, (call) => this.note(call)?.text ?? "", whole);
    this.drawn = new Map();
    this.edges = svgElement("g", { fill: "none", stroke: looks.done[1], "stroke-width": 1.2 });
    this.nodes = svgElement("g", { "text-anchor": "middle" });
    const font = "Menlo, Consolas, 'DejaVu Sans Mono', monospace";
    this.el = svgElement(
      "svg",
      { class: "he-tree", role: "img", "font-family": font },
      this.edges,
      this.nodes,
    );
  }

  // What stands under a call, and from which step on.
  note(call) {
    const { failure, result, end, moves } = call;
    if (this.isTight) return null;
    if (failure?.value)
      return {
        text: failure.value.split(":")[0].slice(0, 24),
        from: failure.index,
        kind: "failure",
      };
    if (result)
      return {
        text: `= ${result}`,
        from: Math.min(end, this.run.steps.length - 1),
        kind: "result",
      };
    if (moves.length !== 1) return null;
    const { source, target } = moves[0].move;
    const text = `${this.run.board.names[source]}→${this.run.board.names[target]}`;
    return { text, from: moves[0].index, kind: moves[0] === this.run.illegal ? "failure" : "soft" };
  }

  fit(room = this.layout.room + 16) {
    this.layout.fit(room - 16);
    this.nodes.setAttribute("font-size", this.layout.style.font);
    this.placedFor = null;
  }

  // Open or fold a call by hand. By default, do the opposite of what it is now.
  setOpen(call, open = !this.boxes.find((box) => box.key === call.id).isOpen) {
    this.layout.chosen.set(call, open);
    if (!open) this.layout.withHelpers.delete(call);
    this.placedFor = null;
    this.show(this.step);
  }

  pick({ call, hidden, key, isOpen }) {
    if (hidden && key.startsWith("helpers")) this.layout.withHelpers.add(call.parent);
    if (hidden && !key.startsWith("from")) return this.setOpen(call.parent, true);
    if (!hidden && !isOpen && call.children.length) this.layout.chosen.set(call, true);
    this.placedFor = null;
    this.onPick(call);
  }

  show(step) {
    this.step = step;
    this.reached = Math.max(this.reached, step.index);
    if (this.placedFor !== step.call) this.place(step.call);
    const waiting = new Set(this.run.frames(step).map((frame) => frame.call));
    for (const box of this.boxes) this.paint(box, step, waiting);
    this.el.setAttribute(
      "aria-label",
      fill(this.words.treeAlt, { count: step.started, call: step.call.label.full }),
    );
  }

  place(current) {
    const { boxes, width } = this.layout.place(current);
    Object.assign(this, { boxes, placedFor: current });
    setAttributes(this.el, {
      width: width + 16,
      height: this.height,
      viewBox: `-8 0 ${width + 16} ${this.height}`,
    });
    const keys = new Set(boxes.map((box) => box.key));
    for (const [key, { group, edge }] of this.drawn) {
      if (keys.has(key)) continue;
      group.remove();
      edge.remove();
      this.drawn.delete(key);
    }
    for (const box of boxes) (this.drawn.get(box.key) ?? this.create(box)).box = box;
  }

  create({ key, hidden, call }) {
    const rect = svgElement("rect", { height: 20, rx: hidden ? 10 : 6 });
    const [title, label] = [svgElement("title"), svgElement("text", { y: 14 })];
    const note = svgElement("text", { y: 31.5, "font-size": 11, "word-spacing": -3 });
    const group = svgElement(
      "g",
      { [hidden ? "data-folded" : "data-call"]: call.id },
      title,
      rect,
      label,
      note,
    );
    const parts = { group, rect, title, label, note, edge: svgElement("path") };
    group.addEventListener("click", ({ target }) =>
      target === note && note.textContent.includes("…") ? this.onResult(call) : this.pick(parts.box),
    );
    this.nodes.append(group);
    this.edges.append(parts.edge);
    this.drawn.set(key, parts);
    return parts;
  }

  look({ call, hidden }, step, waiting) {
    if (call.start > step.index) return "future";
    if (hidden) return "badge";
    if (call.failure?.index <= step.index) return "failed";
    if (call === step.call) return "current";
    if (this.markRepeats && call.repeat) return "repeat";
    return waiting.has(call) ? "waiting" : "done";
  }

  paint(box, step, waiting) {
    const { call, hidden, above, x } = box;
    const look = this.look(box, step, waiting);
    const noteAt = (owner) => (this.note(owner)?.from <= step.index ? this.note(owner) : null);
    const note = hidden ? null : noteAt(call);
    // A call to come is an empty outline until the reader has been there. In predict mode it is not shown.
    const display = this.secret && look === "future" ? "none" : "inline";
    const text = hidden || call.start <= this.reached ? box.text : "";
    const isTwin =
      this.markRepeats && !hidden && look !== "future" && call.label === step.call.label;
    const onPath = !hidden && waiting.has(call);
    const closable = !hidden && this.layout.chosen.get(call) && (call === step.call || !onPath);
    const y = 6 + box.level * this.row;
    const foot = y - this.row + (above && noteAt(above.call) ? 34 : 20);
    const parts = this.drawn.get(box.key);
    const width = this.layout.boxWidth(box.text);
    const state = [
      x,
      above?.x,
      foot,
      look,
      note?.text,
      display,
      text,
      width,
      isTwin,
      onPath,
      closable,
    ].join();
    if (parts.state === state) return;
    parts.state = state;

    const [paper, stroke, ink] = this.looks[look];
    const dashes = { "stroke-dasharray": look === "future" ? "3 3" : "none", display };
    const marks = `he-node he-is-${look}${call === step.call && !hidden ? " he-here" : ""}`;
    setAttributes(parts.group, { class: marks, transform: `translate(${x} ${y})`, display });
    setAttributes(parts.rect, {
      x: -width / 2,
      width,
      fill: paper,
      stroke,
      "stroke-width": isTwin ? 2.5 : 1,
      ...dashes,
    });
    setAttributes(parts.label, { fill: ink }).textContent = text;
    setAttributes(parts.note, { class: note?.kind ?? "", fill: this.notes[note?.kind ?? "soft"] });
    parts.note.textContent = note?.text ?? "";
    parts.title.textContent = hidden
      ? fill(this.words.open, { count: hidden })
      : text && call.label.full;
    parts.closer?.remove();
    if (closable) parts.closer = parts.group.appendChild(this.closer(call, width / 2));
    if (!above) return;
    const middle = (foot + y) / 2;
    const d = `M${above.x} ${foot}C${above.x} ${middle + 3} ${x} ${middle - 3} ${x} ${y}`;
    setAttributes(parts.edge, {
      d,
      class: onPath ? "he-path" : look === "future" ? "he-later" : "",
      ...dashes,
    });
  }

  closer(call, x) {
    const [paper, , ink] = this.looks.badge;
    const closer = svgElement(
      "g",
      { class: "he-closer", transform: `translate(${x - 1} -1)` },
      svgElement("title", {}, this.words.close),
      svgElement("circle", { r: 6.5, fill: paper }),
      svgElement("path", { d: "M-3.5 0h7", stroke: ink, "stroke-width": 1.6 }),
    );
    closer.addEventListener("click", (event) => {
      event.stopPropagation();
      this.setOpen(call, false);
    });
    return closer;
  }

  // Scroll `box`, in which the stack covers the first `covered` pixels, to the current call.
  reveal(box, covered) {
    const { x, width, level } = this.drawn.get(this.step.call.id).box;
    scrollWithin(box, (level - 1) * this.row, (level + 2) * this.row);
    const room = box.clientWidth - covered;
    box.scrollLeft = Math.min(
      Math.max(box.scrollLeft, x + width / 2 + 40 - room),
      x - width / 2 - 24,
    );
  }
}
