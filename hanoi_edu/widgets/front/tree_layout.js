// Which calls of a tree to show, and where. drawing/folding.py and layout.py do the same for stills,
// and tests/widgets/test_tree_layouts.py holds both to the same cases.
// A box is { key, call, text, width, level, children }. With `hidden`, it is a badge that stands
// for that many calls, of which `call` is the first.
class TreeLayout {
  // noteOf(call) is the text that will stand under a call. Room is kept for it from the start.
  // Helper calls fold if the tree is too wide, or has more than `whole` calls. The other calls
  // fold only if there are more than `whole` of them.
  constructor(run, noteOf, whole) {
    Object.assign(this, { run, noteOf, foldRepeats: false });
    this.isLarge = run.calls.length > whole;
    this.staysOpen = run.calls.filter((call) => !call.isHelper).length <= whole;
    this.withHelpers = new Set(); // the calls whose helper calls the reader has opened
    this.chosen = new Map(); // a call -> whether the reader opened or folded it
  }

  static textWidth(text, font) {
    const wide = text.match(/[\u1100-\u115f\u2e80-\ud7ff\uf900-\ufaff\uff00-\uff60]/g)?.length ?? 0;
    return (text.length + wide) * font * 0.604;
  }

  boxWidth(text, { font } = this.style) {
    return Math.max(TreeLayout.textWidth(text, font) + font - 4, 2 * font);
  }

  // Choose the style that stays the same at every step: labels, gaps, and the levels that are open.
  fit(room) {
    const { levels, calls } = this.run;
    const fits = (style, share = 1) => {
      const { left, right } = this.arranged(style, new Set(), new Map());
      return right - left <= room * share;
    };
    const small = calls.length < 150 || calls.length === levels;
    const roomy = (full) => [22, 12, 5].map((gap) => ({ full, gap, font: 12 }));
    const sizes = [...(small ? roomy(true) : []), ...roomy(false), { gap: 3, font: 10.5 }];
    const styles = (this.isLarge ? [true] : [false, true]).flatMap((foldsHelpers) =>
      sizes.map((size) => ({ ...size, levels, fan: 40, foldsHelpers })),
    );
    const whole = styles.find((style) => fits(style)) ?? (this.staysOpen ? styles.at(-1) : null);
    // A folded tree leaves some room, for the way to the current call to open into.
    const folded = (open, fan) => ({ gap: 5, font: 12, levels: open, fan, foldsHelpers: true });
    const fan = [12, 8, 6, 4].find((count) => fits(folded(2, count), 0.8)) ?? 2;
    let open = 2;
    while (!whole && open < Math.min(levels, 40) && fits(folded(open + 1, fan), 0.86)) open++;
    this.style = whole ?? folded(open, fan);
    const { left, right } = this.arranged(this.style, new Set(), new Map());
    this.room = room;
    this.home = (room - left - right) / 2;
  }

  // The boxes, each with its x. The way down to `current` is always open.
  place(current) {
    const path = new Set();
    for (let call = current; call; call = call.parent) path.add(call);
    const { root, left, right } = this.arranged(this.style, path, this.chosen, current);
    root.x = Math.max(-left, Math.min(this.home, this.room - right));
    const boxes = [root];
    for (const box of boxes) {
      for (const child of box.children)
        boxes.push(Object.assign(child, { x: box.x + child.offset, above: box }));
    }
    return { boxes, width: Math.max(this.room, right - left) };
  }

  arranged(style, path, chosen, current) {
    const isHelper = (call) => style.foldsHelpers && call.isHelper;
    const badge = (call, hidden, key, name = "") => {
      const text = `+${hidden.toLocaleString("en")} ${name}`.trim();
      return {
        key,
        call,
        hidden,
        text,
        width: this.boxWidth(text, style),
        level: call.level,
        children: [],
      };
    };
    const badgeOf = (calls) => {
      const hidden = calls.reduce((sum, call) => sum + call.size, 0);
      const { id, label: { name } } = calls[0];
      if (!calls.every(isHelper)) return badge(calls[0], hidden, `from ${id}`);
      const isNamed = hidden === calls.length && name.length <= 12 && calls.every((call) => call.label.name === name);
      return badge(calls[0], hidden, `helpers ${id}`, isNamed ? name : "");
    };
    const build = (call) => {
      const { label, parent, level } = call;
      const alike = label.short && label.name === parent?.label.name;
      const short = alike ? label.short : label.named;
      const text = style.full || !parent ? `${label.full} ${label.change}`.trim() : short;
      const width = Math.max(
        this.boxWidth(text, style),
        TreeLayout.textWidth(this.noteOf(call), 11),
      );
      const box = { key: call.id, call, text, width, level, children: [] };
      const usual = level + 1 < style.levels && !(this.foldRepeats && call.repeat);
      box.isOpen = (path.has(call) && call !== current) || (chosen.get(call) ?? usual);
      if (!box.isOpen && call.children.length)
        box.children.push(badge(call.children[0], call.size - 1, `under ${call.id}`));
      if (!box.isOpen) return box;
      // In the order of the calls. Helper calls and the middle of a long row become badges.
      const others = call.children.filter((child) => !isHelper(child));
      const shown = new Set([...others.slice(0, style.fan - 1), others.at(-1)]);
      let folded = [];
      const addBadge = () => {
        if (folded.length) box.children.push(badgeOf(folded));
        folded = [];
      };
      for (const child of call.children) {
        if (shown.has(child) || path.has(child) || this.withHelpers.has(call)) {
          addBadge();
          box.children.push(build(child));
        } else folded.push(child);
      }
      addBadge();
      return box;
    };
    const root = build(this.run.calls[0]);
    const rows = TreeLayout.arrange(root, style.gap);
    return {
      root,
      left: Math.min(...rows.map((row) => row[0])),
      right: Math.max(...rows.map((row) => row[1])),
    };
  }

  // Push each subtree as close to the last as it will go. Gives the left and right edge of each row.
  static arrange(box, gap) {
    let rows = [];
    for (const child of box.children) {
      const outline = TreeLayout.arrange(child, gap);
      const shared = rows.slice(0, outline.length);
      child.offset = Math.max(0, ...shared.map((row, level) => row[1] + gap - outline[level][0]));
      if (!rows.length) rows = outline;
      else
        outline.forEach(([left, right], level) => {
          rows[level] = [rows[level]?.[0] ?? left + child.offset, right + child.offset];
        });
    }
    const middle = (box.children.at(-1)?.offset ?? 0) / 2;
    for (const child of box.children) child.offset -= middle;
    if (middle) rows = rows.map(([left, right]) => [left - middle, right - middle]);
    rows.unshift([-box.width / 2, box.width / 2]);
    return rows;
  }
}
