// A written answer's cell opens with one click, and is shown as typed: only formulas and pictures
// keep their meaning.
import { PLACEHOLDER, answerIn, cellsOf, proofOwners } from "./proof-cells.js";

const MARKDOWN = "text/markdown";
const PLAIN_DOLLAR = '<span class="mathjax_ignore tex2jax_ignore">&#36;</span>';
// A plain dollar sign, a formula, an environment or a picture. Last comes any sign of Markdown's.
const PIECE = new RegExp(
  [
    /\\\$/, /\$\$[^]+?\$\$/, /\$(?:\\.|[^$\\\n]|\n(?!\s*\n))+\$/, /\\begin\{([a-z]+\*?)\}[^]*?\\end\{\1\}/,
    /!\[[^\]\n]*\]\([^)\n]+\)/, /([ \t\n!-/:-@[-`{-~])/,
  ].map((pattern) => pattern.source).join("|"),
  "g",
);

function isProof(notebook, cell) {
  if (cell?.model?.type !== "markdown") return false;
  return Boolean(proofOwners(cellsOf(notebook.model))[notebook.widgets.indexOf(cell)]);
}

// Markdown that shows the answer as it was typed.
function asTyped(source) {
  const answer = answerIn(source);
  if (PLACEHOLDER.exec(answer)?.[0] === answer) return answer;
  return answer.replace(PIECE, (piece, _environment, sign) => {
    if (sign === "\n") return "<br>";
    if (sign === "$" || piece === "\\$") return PLAIN_DOLLAR;
    return sign ? `&#${sign.charCodeAt(0)};` : piece;
  });
}

function showAsTyped(notebook) {
  const { rendermime } = notebook;
  const factory = rendermime.getFactory(MARKDOWN);
  if (!factory) return;
  function createRenderer(options) {
    const renderer = factory.createRenderer(options);
    const renderModel = renderer.renderModel.bind(renderer);
    renderer.renderModel = async (model) => {
      await null; // a new cell renders before it is in the notebook
      const cell = notebook.widgets.find((each) => each.renderer === renderer);
      const shown = isProof(notebook, cell) ? asTyped(cell.model.sharedModel.getSource()) : null;
      renderer.toggleClass("he-proof", shown !== null);
      if (shown !== null) model.setData({ data: { [MARKDOWN]: shown } });
      return renderModel(model);
    };
    return renderer;
  }
  rendermime.addFactory({ ...factory, createRenderer }, rendermime.getRank(MARKDOWN));
}

// Select the placeholder, so that typing replaces it. Without one, go to the end of the answer.
function placeCursor({ editor, model: { sharedModel } }) {
  if (/^<!--.*-->\n?$/.test(sharedModel.getSource())) sharedModel.setSource(`${sharedModel.getSource().trim()}\n\n`);
  const source = sharedModel.getSource();
  const found = PLACEHOLDER.exec(source);
  const offsets = found ? [found.index, found.index + found[0].length] : [source.length, source.length];
  const [start, end] = offsets.map((offset) => editor.getPositionAt(offset));
  editor.setSelection({ start, end });
}

function openProof(notebook, cell) {
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  cell.rendered = false;
  notebook.mode = "edit";
  placeCursor(cell);
  cell.editor.focus();
}

export function easeProofs(notebook) {
  showAsTyped(notebook);
  // A click into an open editor places the cursor itself, so this is for Enter alone.
  const onEnter = ({ key, shiftKey, ctrlKey, metaKey, altKey, target }) => {
    const cell = notebook.activeCell;
    const opens = key === "Enter" && !(shiftKey || ctrlKey || metaKey || altKey) && target === cell?.node;
    if (opens && cell.editor && isProof(notebook, cell)) placeCursor(cell);
  };
  window.addEventListener("keydown", onEnter, true);
  notebook.disposed.connect(() => window.removeEventListener("keydown", onEnter, true));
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
