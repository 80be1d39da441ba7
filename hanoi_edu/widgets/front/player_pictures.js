/* global h, fill, playerPanel, setText, svgElement, BoardView */
/* exported picturePanel */
// The panels for the Views of drawing/pictures. Each has `el`, `svg` and show(step, ms).

function picturePanel(run, data) {
  const Panel = { board: BoardPanel, pages: PagesPanel, sketch: SketchPanel }[data.picture.kind];
  return new Panel(run, data);
}

// A titled picture with a caption, which is also what a screen reader is told.
class DataPanel {
  constructor({ title, size: [width, height] }) {
    const font = "Menlo, Consolas, 'DejaVu Sans Mono', monospace";
    const viewBox = `0 0 ${width} ${height}`;
    this.svg = svgElement("svg", { viewBox, width, height, role: "img", "font-family": font });
    this.caption = h("p");
    this.title = title;
    const named = { tabindex: 0, role: "group", "aria-label": title };
    const frame = h("div", { class: "he-canvas", ...named }, this.svg);
    this.el = h("div", { class: "he-panel he-picture" }, playerPanel(title), frame, this.caption);
    this.el.style.setProperty("--he-across", width);
    this.el.style.setProperty("--he-down", height);
  }

  static parse(markup) {
    const holder = svgElement("g");
    holder.innerHTML = markup;
    return holder;
  }

  say(caption) {
    setText(this.caption, caption);
    this.svg.setAttribute("aria-label", caption || this.title);
  }

  // How many of these entries, each of which begins with its step, have come by this step.
  static reached(entries, index) {
    let [low, high] = [0, entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (entries[middle][0] <= index) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

// A FlipBook. A turn switches some shapes on or off, so the same turn also goes back.
class PagesPanel extends DataPanel {
  constructor(run, { picture }) {
    super(picture);
    Object.assign(this, { picture, turned: 0, made: new Map() });
    const levels = [...new Set(picture.shapes.map(([level]) => level))].sort((a, b) => a - b);
    this.layers = new Map(levels.map((level) => [level, this.svg.appendChild(svgElement("g"))]));
  }

  show({ index }) {
    const { turns, shapes, captions } = this.picture;
    const wanted = DataPanel.reached(turns, index);
    const switched = new Set();
    for (const [, numbers] of turns.slice(Math.min(wanted, this.turned), Math.max(wanted, this.turned)))
      for (const number of numbers) if (!switched.delete(number)) switched.add(number);
    for (const number of switched) {
      const [level, markup] = shapes[number];
      if (!this.made.has(number)) this.made.set(number, DataPanel.parse(markup));
      const shape = this.made.get(number);
      if (shape.parentNode) shape.remove();
      else this.layers.get(level).append(shape);
    }
    this.turned = wanted;
    this.say(captions[turns[wanted - 1]?.[2]] ?? "");
  }
}

// A Sketch: the strokes so far, over a band that marks all the strokes of the current call.
class SketchPanel extends DataPanel {
  constructor(run, { picture }) {
    super(picture);
    this.picture = picture;
    this.layers = picture.layers.map(([markup, pieces]) => {
      return { shape: DataPanel.parse(markup).firstChild, pieces, count: pieces.length };
    });
    this.halo = svgElement("path", { ...picture.halo, "data-look": "current" });
    this.pen = DataPanel.parse(picture.pen);
    const shapes = this.layers.map((layer) => layer.shape);
    shapes.splice(picture.haloOnTop ? shapes.length : 0, 0, this.halo);
    for (const shape of [...shapes, this.pen]) this.svg.append(shape);
  }

  show({ index, frame }) {
    const { strokes, poses, captions } = this.picture;
    const outline = (pieces) => pieces.map(([, piece]) => piece).join("");
    for (const layer of this.layers) {
      const count = DataPanel.reached(layer.pieces, index);
      if (count === layer.count) continue;
      layer.count = count;
      layer.shape.setAttribute("display", count ? "inline" : "none");
      if (layer.pieces.length > 1) layer.shape.setAttribute("d", outline(layer.pieces.slice(0, count)));
    }
    const [first, now, last] = [frame.start, index, frame.end].map((at) => DataPanel.reached(strokes, at));
    if (frame !== this.frame) this.halo.setAttribute("d", outline(strokes.slice(first, last)));
    this.frame = frame;
    const [, pose] = poses[DataPanel.reached(poses, index) - 1];
    if (pose !== this.pose) this.pen.setAttribute("transform", (this.pose = pose));
    this.say(fill(last > first ? captions.some : captions.none, { done: now - first, count: last - first }));
  }
}

class BoardPanel {
  constructor(run, { words, notes, picture }) {
    Object.assign(this, { run, words, notes, made: 0 });
    this.stacks = run.board.stacks.map((stack) => [...stack]);
    this.count = h("span");
    this.el = h("div", { class: "he-panel he-pegboard" }, playerPanel(picture.title, this.count));
    this.view = new BoardView(this.el, run.board.svg, run.board.names, words, { hasButton: false });
    this.svg = this.view.svg;
    this.roles = this.view.svg.querySelectorAll("text.soft");
    for (const role of this.roles) role.setAttribute("font-size", 21);
    const pen = { fill: "none", "stroke-width": 4, "stroke-linecap": "round" };
    this.arrow = this.view.svg.appendChild(svgElement("path", pen));
    this.caption = this.el.appendChild(h("p"));
  }

  show(step, ms) {
    const { stacks, run, words } = this;
    const shift = (source, target, disk) => disk && stacks[target].push(stacks[source].pop());
    while (this.made < step.moved) shift(...run.board.moves[this.made++]);
    while (this.made > step.moved) {
      const [source, target, disk] = run.board.moves[--this.made];
      shift(target, source, disk);
    }
    this.view.show(stacks, ms);
    const disks = run.disksOf(step.call);
    this.view.mark(step.move?.disk ? [...disks, step.move.disk] : disks);
    const [first, last] = [disks[0], disks.at(-1)];
    const several = last - first === disks.length - 1 ? words.disks : words.someDisks;
    const sentence = [words.noDisks, words.oneDisk][disks.length] ?? several;
    this.caption.textContent = fill(sentence, { first, last, disks: disks.join(words.comma) });
    this.count.textContent = fill(words.moves, { count: step.moved });
    this.roles.forEach((role, peg) => (role.textContent = run.dutyOf(step.call)[peg]));
    const stopped = run.illegal && step.index >= run.illegal.index;
    this.drawArrow(stopped ? run.illegal.move : step.move);
  }

  drawArrow(move) {
    if (!move) return this.arrow.removeAttribute("d");
    const { pitch, top } = this.view.size;
    const loop = move.source === move.target ? 22 : 0;
    const [from, to] = [pitch * (move.source + 0.5) - loop, pitch * (move.target + 0.5) + loop];
    const cross = move.disk ? "" : `M${(from + to) / 2 - 10} ${top - 44}l20 20m0 -20l-20 20`;
    const curve = `M${from} ${top - 6}C${from} ${top - 44} ${to} ${top - 44} ${to} ${top - 6}`;
    this.arrow.setAttribute("d", `${curve}m-7 -9l7 9l7 -9${cross}`);
    this.arrow.setAttribute("class", move.disk ? "he-arrow" : "he-arrow he-illegal");
    this.arrow.setAttribute("stroke", move.disk ? this.notes.soft : this.notes.failure);
  }
}
