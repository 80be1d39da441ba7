// Moves the disks of a board that drawing/board.py has drawn.
// "Stacks" are one array of disks per peg, left to right, each with its bottom disk first.

function stacksOf(position, pegs) {
  const stacks = [...pegs].map(() => []);
  for (let disk = position.length; disk >= 1; disk--) {
    stacks[pegs.indexOf(position[disk - 1])].push(disk);
  }
  return stacks;
}

function positionOf(stacks, pegs) {
  const letters = [];
  stacks.forEach((stack, peg) => stack.forEach((disk) => (letters[disk - 1] = pegs[peg])));
  return letters.join("");
}

class BoardView {
  // names: the pegs' names, left to right. words: board_words() in boards.py.
  constructor(parent, svg, names, words, { hasButton = true } = {}) {
    this.el = parent.appendChild(h("div", { class: "he-board" }));
    this.el.innerHTML = svg;
    this.svg = this.el.firstElementChild;
    this.names = names;
    this.words = words;
    const { floor, step, pitch, top } = this.svg.querySelector("g.board").dataset;
    this.size = { floor: +floor, step: +step, pitch: +pitch, top: +top };
    this.disks = new Map([...this.svg.querySelectorAll("g.disk")].map((g) => [+g.dataset.disk, g]));
    this.places = new Map();
    if (!hasButton || !words) return;
    this.el.append(screenButton(words));
    growWithPage(this.el);
  }

  // With ms, a disk that changes peg lifts, travels and drops. `held` hovers above its peg.
  show(stacks, ms = 0, held = null) {
    const { floor, step, pitch, top } = this.size;
    const changes = [];
    stacks.forEach((stack, peg) =>
      stack.forEach((disk, level) => {
        const to = [pitch * (peg + 0.5), disk === held ? top - 6 : floor - step * level];
        const from = this.places.get(disk);
        if (from?.[0] === to[0] && from[1] === to[1]) return;
        this.places.set(disk, to);
        changes.push({ g: this.disks.get(disk), from, to });
      }),
    );
    for (const { g, from, to } of changes) {
      if (!g) continue;
      g.getAnimations().forEach((animation) => animation.cancel());
      g.setAttribute("transform", `translate(${to[0]} ${to[1]})`);
      if (!ms || !from || changes.length > 1 || reducedMotion()) continue;
      const above = from[0] === to[0] ? [] : [[from[0], top - 6], [to[0], top - 6]];
      const path = [from, ...above.filter(([x, y]) => x !== from[0] || y !== from[1]), to];
      const frames = path.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
      g.animate(frames, { duration: ms, easing: "ease-out" });
    }
    this.svg.dataset.stacks = JSON.stringify(stacks);
    if (this.words) {
      const sentences = stacks.map((stack, peg) => this.describe(stack, peg));
      this.svg.setAttribute("aria-label", sentences.join(" "));
    }
  }

  describe(stack, peg) {
    const sentence = this.words.peg[Math.min(stack.length, 2)];
    return fill(sentence, { peg: this.names[peg], disks: stack.join(", ") });
  }

  // Fade all disks but these. With null, fade none.
  mark(disks) {
    for (const [disk, g] of this.disks) {
      g.classList.toggle("he-faded", disks != null && !disks.includes(disk));
    }
  }
}
