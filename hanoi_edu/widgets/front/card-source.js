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
// place is in any doubt.
function answerEdit(source, id, answer) {
  const bare = bareSource(source);
  const calls = [...bare.matchAll(/\.\s*answer\s*\(/g)].map((match) => {
    const open = match.index + match[0].length - 1;
    const owner = [...bare.slice(0, match.index).matchAll(/\bexercise\s*\(\s*("*)/g)].at(-1);
    const end = owner && owner.index + owner[0].length;
    const name = owner?.[1] ? source.slice(end - owner[1].length + 1, end - 1) : null;
    return { from: open + 1, to: closingBracket(bare, open), name };
  });
  // A teacher's own exercise may be given as an object, and then no id stands in the call.
  const unnamed = calls.length === 1 && calls[0].name === null;
  const mine = unnamed ? calls : calls.filter((call) => call.name === id);
  if (mine.length !== 1 || mine[0].to < 0) return null;
  const isLiteral = /^(None|True|False|[\d._\s",[\]()]|(?<![\d")\]]\s*)-)*$/.test(bare.slice(mine[0].from, mine[0].to));
  const edit = { from: mine[0].from, to: mine[0].to, insert: answerLiteral(answer) };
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
  if (given) return given[1] ? { from: start + given.index, to: start + given.index + given[0].length, insert } : null;
  const written = inside.replace(/[\s#]+$/, "");
  const end = start + written.length;
  return { from: end, to: end, insert: `${written.endsWith(",") ? "" : ","} ${insert}` };
}

// The source after the edit that `editOf` gives for it, or null.
function edited(source, editOf) {
  const edit = editOf(source);
  return edit && source.slice(0, edit.from) + edit.insert + source.slice(edit.to);
}

// Make that edit in the cell around `note`, and return whether it was made. If not, `note` shows
// the `advice` and the `code` to copy.
function editCell(note, editOf, advice, code) {
  const content = note.closest(".jp-Cell")?.querySelector(".jp-Cell-inputWrapper .cm-content");
  // CodeMirror links its element to its view: as cmTile since 6.39, and as cmView before.
  const view = content?.cmTile?.root?.view ?? content?.cmView?.rootView?.view;
  const changes = view && !view.state.readOnly && editOf(view.state.doc.toString());
  if (changes) view.dispatch({ changes });
  note.replaceChildren(...(changes ? [] : [h("p", {}, advice), h("pre", { tabindex: 0 }, code)]));
  return Boolean(changes);
}
