// Writes an answer into the source of the cell that shows its card. There it survives saving,
// needs no widget state, and can be read for grading without running anything.

const PYTHON_STRING_OR_COMMENT = /("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2|#.*/g;

function answerLiteral(answer) {
  return answer === "" ? "None" : JSON.stringify(answer);
}

// Where the literal in this exercise's .answer(...) stands, or null if that is in any doubt.
function findAnswer(source, id) {
  // In `bare`, strings are all quotes and comments all hashes, so their text misleads nothing.
  const bare = source.replace(PYTHON_STRING_OR_COMMENT, (text) =>
    (text[0] === "#" ? "#" : '"').repeat(text.length),
  );
  const closing = (open) => {
    for (let at = open, depth = 0; at < bare.length; at++) {
      depth += (bare[at] === "(") - (bare[at] === ")");
      if (depth === 0) return at;
    }
    return -1;
  };
  const calls = [...bare.matchAll(/\.\s*answer\s*\(/g)].map((match) => {
    const open = match.index + match[0].length - 1;
    const owner = [...bare.slice(0, match.index).matchAll(/\bexercise\s*\(\s*("*)/g)].at(-1);
    const end = owner && owner.index + owner[0].length;
    const name = owner?.[1] ? source.slice(end - owner[1].length + 1, end - 1) : null;
    return { from: open + 1, to: closing(open), name };
  });
  // A teacher's own exercise may be given as an object, and then no id stands in the call.
  const unnamed = calls.length === 1 && calls[0].name === null;
  const mine = unnamed ? calls : calls.filter((call) => call.name === id);
  if (mine.length !== 1 || mine[0].to < 0) return null;
  const isLiteral = /^(None|True|False|[\d._\s",[\]()]|(?<![\d")\]]\s*)-)*$/.test(bare.slice(mine[0].from, mine[0].to));
  return isLiteral ? mine[0] : null; // a variable, a sum or a comment is the learner's own text
}

// The source with this answer written into it, or null.
function withAnswer(source, id, answer) {
  const place = findAnswer(source, id);
  return place && source.slice(0, place.from) + answerLiteral(answer) + source.slice(place.to);
}

// Returns whether the cell now holds the answer.
function writeAnswer(el, id, answer) {
  const content = el.closest(".jp-Cell")?.querySelector(".jp-Cell-inputWrapper .cm-content");
  // CodeMirror links its element to its view: as cmTile since 6.39, and as cmView before.
  const view = content?.cmTile?.root?.view ?? content?.cmView?.rootView?.view;
  const place = view && !view.state.readOnly && findAnswer(view.state.doc.toString(), id);
  if (!place) return false;
  view.dispatch({ changes: { from: place.from, to: place.to, insert: answerLiteral(answer) } });
  return true;
}
