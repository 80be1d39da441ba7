// One run, as widgets/player/timeline.py sends it. It knows what holds at each step, and draws nothing.
class PlayerRun {
  constructor({ labels, calls, steps, variables, texts, given, picture, trusted, listing }) {
    Object.assign(this, { board: picture?.kind === "board" ? picture : null, trusted });
    const code = (pieces) => pieces.map(([colour, text]) => (colour === "comment" ? "" : text));
    this.lines = listing.map(([, pieces]) => code(pieces).join("").trimEnd());
    // A variable is [name, value], and then the whole value if that one is cut.
    const written = (row) => row.map(([name, text]) => [name, ...texts[text]]);
    labels = labels.map((label) => ({ ...label, args: written(label.args) }));
    this.wholeResults = new Map(given.map(([index, text]) => [index, texts[text].at(-1)]));
    const seen = new Set();
    this.calls = calls.map(([, label, result, isHelper], id) => {
      const repeat = seen.has(label);
      const distinct = seen.add(label).size; // among the calls up to this one
      const end = Infinity; // the step that ends it
      return {
        id,
        label: labels[label],
        result,
        isHelper,
        repeat,
        distinct,
        end,
        children: [],
        moves: [],
        rows: [[-1, labels[label].args]], // its variables, each time with the step they hold from
        size: 1,
      };
    });
    calls.forEach(([parent], id) => {
      const call = this.calls[id];
      call.parent = this.calls[parent];
      call.level = call.parent ? call.parent.level + 1 : 0;
      call.parent?.children.push(call);
      call.isCut = Boolean(call.parent?.repeat || call.parent?.isCut); // it hangs below a repeat
      call.left = (this.calls[id - 1]?.left ?? 0) + !call.isCut; // among the calls up to this one
    });
    for (const call of [...this.calls].reverse()) if (call.parent) call.parent.size += call.size;
    this.levels = this.calls.reduce((most, call) => Math.max(most, call.level + 1), 0);
    this.globals = { rows: [[-1, []]] };
    for (const [index, id, row] of variables) (this.calls[id] ?? this.globals).rows.push([index, written(row)]);
    // The names that ever hold a long value. They go last in every frame, where the room ends.
    const named = this.calls.flatMap((call) => call.rows.flatMap(([, row]) => row));
    this.longNames = new Set(named.filter(([, value]) => value.length > 14).map(([name]) => name));
    this.prints = [];
    this.readSteps(steps);
  }

  // A frame points to the frame of its caller, so each step keeps its whole stack in one pointer.
  readSteps(steps) {
    const latest = new Map(); // a call -> its latest step
    let top = null;
    let before = { started: 0, moved: 0 };
    this.depth = 0;
    this.steps = steps.map(([kind, id, line, row, value = "", move = 0], index) => {
      const call = this.calls[id];
      if (kind === "call" || kind === "resume") {
        const depth = (top?.depth ?? 0) + 1;
        top = { call, caller: top, waiting: latest.get(top?.call), depth };
        Object.assign(top, { start: index, end: steps.length - 1 });
        this.depth = Math.max(this.depth, depth);
        call.start ??= index;
      }
      const frame = top?.call === call ? top : latest.get(call).frame;
      const started = before.started + (kind === "call");
      const step = {
        index,
        kind,
        call,
        line,
        row,
        value,
        frame,
        started,
        moved: move || before.moved,
      };
      if (move) {
        const [source, target, disk] = this.board.moves[move - 1];
        step.move = { number: move, source, target, disk };
        if (!disk) this.illegal ??= step;
        if (kind === "replayed") this.movesLag = true;
        else call.moves.push(step);
      }
      if (value && (move || kind === "output")) this.prints.push(value);
      step.printed = this.prints.length;
      if (kind === "raise" || kind === "stop") call.failure = step;
      if (kind === "raise" || kind === "return") call.end = index;
      if (kind === "raise" || kind === "return" || kind === "yield") {
        top.end = index;
        top = top.caller;
      }
      if (!["line", "return"].includes(kind)) this.lastAction = index; // then calls only end
      latest.set(call, step);
      return (before = step);
    });
  }

  // The [name, value] pairs of a call, or of this.globals, at the step with this index.
  variables(owner, index) {
    return owner.rows.findLast(([from]) => from <= index)[1];
  }

  // Those that have changed since the step before. A new call's arguments are no change.
  changed(owner, index) {
    const before = new Map(this.variables(owner, index - 1).map((each) => [each[0], each.at(-1)]));
    const now = index > (owner.start ?? 0) ? this.variables(owner, index) : [];
    return now.filter((each) => before.get(each[0]) !== each.at(-1));
  }

  // The frames at a step, the oldest first.
  frames(step) {
    const frames = [];
    for (let frame = step.frame; frame; frame = frame.caller) frames.push(frame);
    return frames.reverse();
  }

  // The step that ends the call which has just started or is about to. null if there is none.
  over(index) {
    const enters = (step) => ["call", "resume"].includes(step?.kind) && step.frame.caller;
    return [this.steps[index], this.steps[index + 1]].find(enters)?.frame.end ?? null;
  }

  // Where the run first went wrong: an illegal move, or the origin of the error that ended it.
  get trouble() {
    let index = this.steps.length - 1;
    if (this.illegal) return this.illegal.index;
    const passesUp = ({ kind, frame }) =>
      kind === "raise" && frame.caller === this.steps[index].frame;
    while (this.steps[index].kind === "raise" && passesUp(this.steps[index - 1])) index--;
    return index;
  }

  // The parameter that names each peg in a call, and then the number of disks that it was given.
  dutyOf(call) {
    return this.board.duties[this.board.dutyOf[call.id]];
  }

  // The disks that a call moves or, where the run does not show that, those that it was given.
  disksOf(call) {
    if (call.disks) return call.disks;
    const [first, last] = [this.steps[call.start], this.steps[call.end] ?? this.steps.at(-1)];
    const moves = this.board.moves.slice(first.moved, last.moved);
    const moved = [...new Set(moves.map(([, , disk]) => disk))].sort((a, b) => a - b);
    const shown = call.end < Infinity && !call.failure && !this.movesLag && moved[0] > 0;
    const size = this.dutyOf(call).at(-1);
    const every = this.board.stacks.flat().reverse();
    if (!call.parent) call.disks = every;
    else if ((shown && (this.trusted || moved.length >= size)) || size === null)
      call.disks = moved.filter(Boolean);
    else call.disks = every.filter((disk) => disk <= size);
    return call.disks;
  }

  // Whether the `if` of the step before was true, going by the line that runs next. null if unknown.
  testResult({ index, kind, frame, row }) {
    const before = this.steps[index - 1];
    if (kind !== "line" || before?.kind !== "line" || before.frame !== frame) return null;
    if (row < 0 || row === before.row || !/^ *(el)?if\b.*:$/.test(this.lines[before.row])) return null;
    if (this.lines.some((line) => /^ *(try|with)\b/.test(line))) return null; // an error jumps too
    const indent = (line) => line.search(/\S/);
    const isInside = (line) => !line || indent(line) > indent(this.lines[before.row]);
    return row > before.row && this.lines.slice(before.row + 1, row + 1).every(isInside);
  }

  // The key of a step's sentence, and the facts that fill it.
  sentence(step, steppedOver) {
    const { kind, call, frame, value, move } = step;
    const facts = {
      call: call.label.full,
      caller: frame.caller?.call.label.full,
      value: value.trim(),
    };
    Object.assign(facts, { line: step.line, waiting: frame.waiting?.line });
    if (move) {
      const { names, refusal } = this.board;
      Object.assign(facts, move, {
        source: names[move.source],
        target: names[move.target],
        reason: refusal,
      });
      return [move.disk ? kind : step === this.illegal ? "illegal" : "ignored", facts];
    }
    if (kind === "call" && !frame.caller) return ["start", facts];
    const changes = [call, this.globals].flatMap((owner) => this.changed(owner, step.index));
    if (kind === "line" && changes.length === 1 && changes[0][1].length < 25) {
      return ["lineAfterChange", { ...facts, name: changes[0][0], value: changes[0][1] }];
    }
    const tested = this.testResult(step);
    if (tested !== null) {
      return [tested ? "lineIfTrue" : "lineIfFalse", { ...facts, test: this.steps[step.index - 1].line }];
    }
    if (kind !== "return") return [kind, facts];
    const manner = this.trusted && call.label.recursive ? "over" : "past";
    if (steppedOver) return [manner + (value ? "Return" : "Done"), facts];
    const gives = ({ result }) => result && result !== "None";
    const dropped = call.children.some((child) =>
      gives(child) && child.label.name === call.label.name);
    if (!value && !gives(call) && dropped) return ["lost", facts];
    if (frame.caller) return [value ? "return" : "done", facts];
    return [value ? "lastReturn" : "lastDone", facts];
  }
}

// Like fill(), but it gives nodes, with calls and values set as code.
function fillWithCode(template, facts) {
  return template.split(/\{(\w+)\}/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    const isCode = ["call", "caller", "name", "value"].includes(piece);
    return isCode ? h("code", { "data-fact": piece }, facts[piece]) : String(facts[piece]);
  });
}
