// Writes an answer into the source of the cell that shows its view. There it survives saving,
// needs no widget state, and can be read for grading without running anything.

const PYTHON_STRING_OR_COMMENT = /("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2|#.*/g;

function answerLiteral(answer) {
  return answer === "" ? "None" : JSON.stringify(answer);
}

// The source with its strings all quotes and its comments all hashes, so their text misleads nothing.
function bareSource(source) {
  return source.replace(PYTHON_STRING_OR_COMMENT, (text) => (text[0] === "#" ? "#" : '"').repeat(text.length));
}

// The place of the bracket that closes the one at `open`, or -1.
function closingBracket(bare, open) {
  for (let at = open, depth = 0; at < bare.length; at++) {
    depth += "([{".includes(bare[at]) - ")]}".includes(bare[at]);
    if (depth === 0) return at;
  }
  return -1;
}

// The edit { from, to, insert } that puts this into an exercise's .answer(...), or null if the
// place is in any doubt. Its `call` is a place on the call's first line, and one on its last.
function answerEdit(source, id, answer) {
  const bare = bareSource(source);
  const calls = [...bare.matchAll(/\.\s*answer\s*\(/g)].map((match) => {
    const open = match.index + match[0].length - 1;
    const owner = [...bare.slice(0, match.index).matchAll(/\bexercise\s*\(\s*("*)/g)].at(-1);
    const end = owner && owner.index + owner[0].length;
    const name = owner?.[1] ? source.slice(end - owner[1].length + 1, end - 1) : null;
    return { from: open + 1, to: closingBracket(bare, open), name, start: owner?.index ?? open };
  });
  // A teacher's own exercise may be given as an object, and then no id stands in the call.
  const unnamed = calls.length === 1 && calls[0].name === null;
  const mine = unnamed ? calls : calls.filter((call) => call.name === id);
  if (mine.length !== 1 || mine[0].to < 0) return null;
  const isLiteral = /^(None|True|False|[\d._\s",[\]()]|(?<![\d")\]]\s*)-)*$/.test(bare.slice(mine[0].from, mine[0].to));
  const [{ from, to, start }] = mine;
  const edit = { from, to, insert: answerLiteral(answer), call: [start, to] };
  return isLiteral ? edit : null; // a variable, a sum or a comment is the learner's own text
}

function answersKeyword(answers) {
  const lines = answers.map((answer) => `\n    ${JSON.stringify(answer)},`).join("");
  return `answers=[${lines}${lines && "\n"}]`;
}

// The same for the `answers` of the cell's only diagnose(...). In a block, one call may make many views.
function diagnosisEdit(source, answers) {
  const bare = bareSource(source);
  const [call, other] = bare.matchAll(/\bdiagnose\s*\(/g);
  if (!call || other || /(^|\n)[ \t].*$|\b(for|def|lambda)\b.*$/.test(bare.slice(0, call.index))) return null;
  const start = call.index + call[0].length;
  const inside = bare.slice(start, Math.max(start, closingBracket(bare, start - 1)));
  if (!inside || /(^|,)[\s#]*\*\*/.test(inside)) return null;
  const [given, insert] = [/\banswers\s*=(\s*\[[\s",]*\](?=[\s#]*(,|$)))?/.exec(inside), answersKeyword(answers)];
  const edit = (from, to, text) => ({ from, to, insert: text, call: [start - 1, start + inside.length] });
  if (given) return given[1] ? edit(start + given.index, start + given.index + given[0].length, insert) : null;
  const written = inside.replace(/[\s#]+$/, "");
  const end = start + written.length;
  return edit(end, end, `${written.endsWith(",") ? "" : ","} ${insert}`);
}

// The source after the edit that `editOf` gives for it, or null.
function edited(source, editOf) {
  const edit = editOf(source);
  return edit && source.slice(0, edit.from) + edit.insert + source.slice(edit.to);
}

// The whole lines of the call, after that edit, or null.
function editedCall(source, editOf) {
  const edit = editOf(source);
  if (!edit) return null;
  const before = source.slice(source.lastIndexOf("\n", edit.call[0]) + 1, edit.from);
  const after = source.slice(edit.to, `${source}\n`.indexOf("\n", edit.call[1]));
  return before + edit.insert + after;
}

// Make that edit in the cell around `el`, and return whether it was made.
function editCell(el, editOf) {
  const content = el.closest(".jp-Cell")?.querySelector(".jp-Cell-inputWrapper .cm-content");
  // CodeMirror links its element to its view: as cmTile since 6.39, and as cmView before.
  const view = content?.cmTile?.root?.view ?? content?.cmView?.rootView?.view;
  const changes = view && !view.state.readOnly && editOf(view.state.doc.toString());
  if (changes) view.dispatch({ changes });
  return Boolean(changes);
}

// What a view shows where that edit could not be made: the finished call, and a button that copies
// it. If the edit has no place in the `source` that ran, it offers only the call's `ending`.
function copyOffer(words, source, editOf, ending) {
  const call = source && editedCall(source, editOf);
  const code = h("pre", { tabindex: 0 }, call || ending);
  const outcome = h("span", { role: "status" });
  function copy() {
    getSelection().selectAllChildren(code);
    // Unlike navigator.clipboard, this needs no permission in a frame, and no https.
    outcome.textContent = document.execCommand("copy") ? words.copied : words.notCopied;
  }
  const copyButton = button(words.copyButton, copy, { class: "he-main", "data-do": "copy" });
  return [h("p", {}, call ? words.paste : words.copy), code, h("div", { class: "he-row" }, copyButton, outcome)];
}
