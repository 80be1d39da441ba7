// A written answer is a Markdown cell with a marker (exercises/cells.py). It opens with one click,
// and is shown as typed: only formulas and pictures keep their meaning.

const MARKDOWN = "text/markdown";
const MARKER = /<!-- *answer: *\S{1,60} *-->/;
// placeholder() in exercises/kinds/written.py: one line in italics, which Chinese does not use.
const PLACEHOLDER = /^(\*[^*\n]+\*|（双击[^\n）]+）)$/;
const PLAIN_DOLLAR = '<span class="mathjax_ignore tex2jax_ignore">&#36;</span>';
// A plain dollar sign, a formula, an environment or a picture. Last comes any sign of Markdown's.
const PIECE = new RegExp(
  [
    /\\\$/, /\$\$[^]+?\$\$/, /\$(?:\\.|[^$\\\n]|\n(?!\s*\n))+\$/, /\\begin\{([a-z]+\*?)\}[^]*?\\end\{\1\}/,
    /!\[[^\]\n]*\]\([^)\n]+\)/, /([ \t\n!-/:-@[-`{-~])/,
  ].map((pattern) => pattern.source).join("|"),
  "g",
);

const answerIn = (source) => source.replace(MARKER, "").replace(/^\s*\n/, "").trimEnd();

// Markdown that shows the answer as it was typed.
function asTyped(source) {
  const answer = answerIn(source);
  if (PLACEHOLDER.test(answer)) return answer;
  return answer.replace(PIECE, (piece, _environment, sign) => {
    if (sign === "\n") return "<br>";
    if (sign === "$" || piece === "\\$") return PLAIN_DOLLAR;
    return sign ? `&#${sign.charCodeAt(0)};` : piece;
  });
}

function showAsTyped(rendermime) {
  const factory = rendermime.getFactory(MARKDOWN);
  if (!factory) return;
  function createRenderer(options) {
    const renderer = factory.createRenderer(options);
    const renderModel = renderer.renderModel.bind(renderer);
    renderer.renderModel = (model) => {
      const source = String(model.data[MARKDOWN]);
      renderer.toggleClass("he-proof", MARKER.test(source));
      if (MARKER.test(source)) model.setData({ data: { [MARKDOWN]: asTyped(source) } });
      return renderModel(model);
    };
    return renderer;
  }
  rendermime.addFactory({ ...factory, createRenderer }, rendermime.getRank(MARKDOWN));
}

// Put the cursor at the end of the answer. Typing replaces the placeholder.
function openProof(notebook, cell) {
  const { sharedModel } = cell.model;
  if (!answerIn(sharedModel.getSource())) sharedModel.setSource(`${sharedModel.getSource().trim()}\n\n`);
  const source = sharedModel.getSource();
  const answer = answerIn(source);
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  cell.rendered = false;
  notebook.mode = "edit";
  const from = PLACEHOLDER.test(answer) ? source.lastIndexOf(answer) : source.length;
  const [start, end] = [from, source.length].map((offset) => cell.editor.getPositionAt(offset));
  cell.editor.setSelection({ start, end });
  cell.editor.focus();
}

// Grading finds an answer by its marker, which Select All and typing would delete.
function restoreMarkers(notebook) {
  const markers = new WeakMap();
  const restore = (cell) => {
    if (cell?.model?.type !== "markdown") return;
    const { sharedModel } = cell.model;
    const marker = MARKER.exec(sharedModel.getSource());
    if (marker) markers.set(cell, marker[0]);
    else if (markers.has(cell)) sharedModel.updateSource(0, 0, `${markers.get(cell)}\n\n`);
  };
  // The mode changes on going into a cell's editor, and on leaving it.
  notebook.stateChanged.connect((_notebook, { name }) => name === "mode" && restore(notebook.activeCell));
}

export function easeProofs(notebook) {
  showAsTyped(notebook.rendermime);
  restoreMarkers(notebook);
  let justOpened = false;
  notebook.node.addEventListener("click", ({ target, detail }) => {
    const cell = target.closest(".he-proof") && notebook.widgets.find(({ node }) => node.contains(target));
    const opens = cell?.model.type === "markdown" && getSelection().isCollapsed;
    if (opens) openProof(notebook, cell);
    if (detail === 1) justOpened = opens;
  });
  // The second click of a double-click would move the cursor, or take the focus from the editor.
  for (const type of ["mousedown", "dblclick"]) {
    const swallow = (event) => {
      if (!justOpened || event.detail < 2) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    notebook.node.addEventListener(type, swallow, true);
  }
}
