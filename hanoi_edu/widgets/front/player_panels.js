// The player's code, variables, stack and printed text. Each has an element, and show(step).

function playerPanel(title, ...rest) {
  return h("div", { class: "he-title" }, h("b", {}, title), rest);
}

// Setting the same text again would still make the browser lay it out and paint it.
function setText(el, text) {
  if (el.textContent !== text) el.textContent = text;
}

// Scroll a box, and not the page, just enough to bring a span of it into view.
function scrollWithin(box, top, bottom) {
  box.scrollTop = Math.min(Math.max(box.scrollTop, bottom - box.clientHeight), top);
}

// The variables of a call or of run.globals, with a mark on those that this step has changed.
// With `opener`, a value that is cut is a button. Without, long values go last, where room ends.
function variableSpans(run, owner, index, opener) {
  const changed = new Map(run.changed(owner, index));
  const variables = [...run.variables(owner, index)];
  if (!opener) variables.sort((a, b) => run.longNames.has(a[0]) - run.longNames.has(b[0]));
  return variables.flatMap(([name, value, whole]) => [
    h(
      "span",
      { class: changed.has(name) && "he-changed" },
      `${name}=`,
      whole && opener ? opener(owner, name, value) : h("b", {}, value),
    ),
    " ",
  ]);
}

// All that variableSpans depends on. While these stay the same, nothing needs to be redrawn.
function latestRows(run, owner, index) {
  return [run.variables(owner, index), run.variables(owner, index - 1)];
}

function rowLength(row) {
  return row.reduce((sum, [name, value]) => sum + name.length + value.length + 2, 0);
}

// The most characters that the variables of any of these calls ever take.
function longestRow(owners) {
  const rows = owners.flatMap((owner) => owner.rows);
  return rows.reduce((most, [, row]) => Math.max(most, rowLength(row)), 0);
}

class CodePanel {
  constructor(listing, run, words) {
    Object.assign(this, { listing, run });
    this.rows = listing.map(([number, pieces]) => {
      const spans = pieces.flatMap(([colour, text], place) => {
        if (colour) return h("span", { class: `he-${colour}` }, text);
        const code = text.trimEnd();
        const precedesComment = pieces[place + 1]?.[0] === "comment" && (place > 0 || code);
        return precedesComment ? [code, h("span", { class: "he-gap" }, text.slice(code.length))] : text;
      });
      return h("div", { "data-line": number }, spans);
    });
    const named = { tabindex: 0, role: "group", "aria-label": words.code };
    this.box = h("div", { class: "he-source", ...named }, h("div", {}, this.rows));
    this.comment = h("span");
    this.el = h("div", { class: "he-panel he-code" }, playerPanel(words.code, this.comment), this.box);
    this.marked = [];
  }

  // The pixels that the code needs, apart from its comments.
  get width() {
    const code = (pieces) => pieces.map(([colour, text]) => (colour === "comment" ? "" : text)).join("");
    return 36 + Math.max(...this.listing.map(([, pieces]) => TreeLayout.textWidth(code(pieces).trimEnd(), 12)));
  }

  show(step) {
    for (const row of this.marked) row.removeAttribute("class");
    const waiting = new Set(this.run.frames(step).map((frame) => this.rows[frame.waiting?.row]));
    this.marked = [...waiting, this.rows[step.row]].filter(Boolean);
    for (const row of this.marked)
      row.className = row === this.rows[step.row] ? "he-now" : "he-waits";
  }

  reveal(step) {
    const row = this.rows[step.row];
    if (row) scrollWithin(this.box, row.offsetTop - 20, row.offsetTop + row.offsetHeight + 22);
    // A comment often names the step, so it is repeated where a narrow panel cuts it off.
    const comment = row?.querySelector(".he-comment");
    const isCut = comment && comment.offsetLeft + comment.offsetWidth > this.box.clientWidth;
    setText(this.comment, isCut ? comment.textContent : "");
  }
}

// A frame has one short line for its variables. Here the running call's have more room.
class VariablesPanel {
  constructor(run, words, onOpen) {
    Object.assign(this, { run, words });
    this.opener = (owner, name, value) =>
      button(value, () => onOpen(owner, name), { class: "he-cut", title: words.openValue });
    const box = (name) => h("div", { class: "he-values", tabindex: 0, role: "group", "aria-label": name });
    this.own = box(words.variables);
    this.shared = run.globals.rows.length > 1 ? box(words.globals) : null;
    const shared = this.shared ? [playerPanel(words.globals), this.shared] : [];
    this.el = h("div", { class: "he-panel he-variables" }, playerPanel(words.variables), this.own, shared);
  }

  // Keep room for the longest row, so that nothing moves from step to step.
  fit() {
    for (const [box, owners] of [[this.own, this.run.calls], [this.shared, [this.run.globals]]]) {
      if (!box?.offsetWidth) continue;
      const share = (longestRow(owners) * 8.6) / box.offsetWidth;
      const lines = share < 1 ? 1 : Math.ceil(share * 1.25); // a line ends early if a value will not fit
      box.style.height = `${8 + 18 * Math.min(lines, 6)}px`;
    }
  }

  show({ call, index }) {
    const rows = [call, this.run.globals].flatMap((owner) => latestRows(this.run, owner, index));
    if (this.shown?.every((row, place) => row === rows[place])) return;
    this.shown = rows;
    for (const [box, owner] of [[this.own, call], [this.shared, this.run.globals]]) {
      const spans = variableSpans(this.run, owner, index, this.opener);
      if (box?.contains(document.activeElement)) box.focus({ preventScroll: true });
      box?.replaceChildren(...(spans.length ? spans : [this.words.noVariables]));
    }
  }
}

// The oldest frame is at the top, so each frame stands level with its call in the tree.
class StackPanel {
  constructor(run, words, onOpen) {
    Object.assign(this, { run, words, onOpen, shown: [], filled: new WeakMap() });
    this.el = h("ol", { class: "he-frames", "aria-label": words.stack });
    const letters = (call) => {
      const { name, args } = call.label;
      const later = Math.min(longestRow([call]), 26); // more would crowd the tree out
      return Math.max(name.length + 16, Math.min(rowLength(args), 38), later);
    };
    this.width = Math.min(Math.max(...run.calls.slice(0, 50).map(letters)) * 6.6 + 30, 280);
  }

  show(step) {
    const frames = this.run.frames(step);
    let kept = 0;
    while (kept < frames.length && this.shown[kept] === frames[kept]) kept++;
    while (this.el.children.length > kept) this.el.lastChild.remove();
    this.el.append(...frames.slice(kept).map((frame) => this.draw(frame.call)));
    this.shown = frames;
    const ends = step.index >= step.call.end;
    const now = step === step.call.failure ? "failed" : "current";
    for (let place = Math.max(kept - 1, 0); place < frames.length; place++) {
      const item = this.el.children[place];
      const waiting = frames[place + 1]?.waiting;
      const state = waiting ? this.words.waits : ends ? this.words.ends : this.words.runs;
      item.className = `he-is-${waiting ? "waiting" : now}`;
      setText(item.querySelector("small"), fill(state, waiting ?? step));
    }
    frames.forEach(({ call }, place) => {
      if (call.rows.length > 1 || place >= kept) this.fillIn(this.el.children[place], call, step);
    });
  }

  draw(call) {
    const head = h("div", { class: "he-frame-head" }, h("b", {}, call.label.name), h("small"));
    const onclick = () => this.onOpen(call);
    return h("li", { "data-call": call.id, onclick }, head, h("div", { class: "he-args" }));
  }

  fillIn(item, call, { index }) {
    const rows = latestRows(this.run, call, index);
    if (this.filled.get(item)?.every((row, place) => row === rows[place])) return;
    this.filled.set(item, rows);
    item.lastChild.replaceChildren(...variableSpans(this.run, call, index));
    item.title = item.lastChild.textContent;
  }
}

// Every value of the newest frames and of the globals, uncut. It is closed until it is asked for.
class WholePanel {
  constructor(run, words, onClose) {
    Object.assign(this, { run, words });
    this.box = h("div", { class: "he-wholes", tabindex: 0, role: "group", "aria-label": words.whole });
    const title = playerPanel(words.whole, h("span"), button(words.closeValues, onClose));
    this.el = h("div", { class: "he-panel he-whole", hidden: true }, title, this.box);
  }

  show(step) {
    if (this.el.hidden) return;
    const { run, words } = this;
    const calls = run.frames(step).map((frame) => frame.call);
    const chosen = calls.includes(this.owner) ? [this.owner] : [];
    const owners = new Set([step.call, run.globals, ...calls.slice(-13).reverse(), ...chosen]);
    this.rows = [];
    const sections = [...owners].map((owner) => {
      const values = run.variables(owner, step.index).map((each) => [each[0], each.at(-1)]);
      const result = run.wholeResults.get(step.index) ?? step.value;
      if (owner === step.call && result && ["return", "yield"].includes(step.kind))
        values.unshift([words.gives, result]);
      const heading = h("p", {}, h("b", {}, owner.label?.full ?? words.globals));
      const rows = values.map(([name, value]) => [owner, name, h("p", {}, `${name} = ${value}`)]);
      this.rows.push([owner, undefined, heading], ...rows);
      return h("div", { hidden: !rows.length }, heading, rows.map((row) => row[2]));
    });
    this.box.replaceChildren(...sections);
  }

  scrollTo(owner, name) {
    const row = this.rows.find((each) => each[0] === owner && each[1] === name)?.[2];
    this.box.scrollTop = row ? row.offsetTop - (name ? 20 : 0) : 0;
  }
}

// How many lines there are after 0, 1, 2, ... of these prints. An unfinished line counts.
function lineCounts(prints) {
  const counts = [0];
  let ended = 0;
  for (const text of prints) {
    ended += text.split("\n").length - 1;
    counts.push(text ? ended + !text.endsWith("\n") : counts.at(-1));
  }
  return counts;
}

class PrintedPanel {
  constructor(run, words) {
    Object.assign(this, { run, words, count: h("span"), lines: lineCounts(run.prints) });
    this.box = h("div", {
      class: "he-output",
      tabindex: 0,
      role: "group",
      "aria-label": words.printed,
    });
    this.el = h("div", { class: "he-panel he-printed" }, playerPanel(words.printed, this.count), this.box);
    this.el.style.setProperty("--he-printed", Math.min(this.lines.at(-1), 8));
  }

  show({ printed }) {
    this.box.textContent = this.run.prints.slice(Math.max(printed - 200, 0), printed).join("");
    setText(this.count, fill(this.words.lines, { count: this.lines[printed] }));
  }

  reveal() {
    this.box.scrollTop = this.box.scrollHeight;
  }
}
