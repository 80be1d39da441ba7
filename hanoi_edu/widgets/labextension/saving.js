// Brings outputs up to date whenever a notebook is saved or opened, and marks stale verdicts on
// the page in between. They stay on the page, as the learner edits with the feedback in view.
import { withoutProgress } from "./map.js";
import { cellsOf } from "./proof-cells.js";
import { filledScorecard } from "./scorecard.js";
import { changeIn, holds, stampOf, stampedIfOld, textOf, withdrawn } from "./verdicts.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const PAUSE = 100; // ms between a change and the marks that follow from it
// What each card has shown since its cell ran, by its widget's id: { stamp, still }.
const reports = new Map();
const seenCurrent = new Set(); // the ids of cards that have matched their cells at some time
const wrappedModels = new WeakSet();

// A widget's output with the card's last report. There is no still until the kernel has replied.
function reported(output) {
  const { stamp, still } = reports.get(output.data?.[WIDGET]?.model_id) ?? {};
  if (!stamp) return output;
  return still ? { ...output, data: still, metadata: { hanoi_edu: stamp } } : withdrawn(output, stamp);
}

// A widget lives in its kernel, and would reopen as "model not found". With `all`, even one that
// has no still is dropped.
function withoutWidget(output, all) {
  if (!output.data?.[WIDGET] || !(all || output.data["text/html"])) return output;
  const data = { ...output.data };
  delete data[WIDGET];
  return { ...output, data };
}

// The notebook, in nbformat's form, as it should be stored and reopened.
function settled(notebook) {
  const course = notebook.metadata?.hanoi_edu;
  const usesCourse = (cell) => textOf(cell.source).includes("hanoi_edu");
  if (!course && !notebook.cells?.some(usesCourse)) return notebook;
  const language = course?.language;
  const copies = notebook.cells.map((cell) => ({ ...cell }));
  const cells = copies.filter((cell) => cell.cell_type === "code");
  cells.forEach((cell, place) => {
    cell.outputs = (cell.outputs ?? []).map((stored) => {
      const output = stampedIfOld(withoutProgress(reported(stored), language), cells, place, language);
      const stamp = stampOf(output);
      if (!stamp || holds(stamp, cells, place)) return withoutWidget(output, course);
      return withdrawn(output, { ...stamp, changed: changeIn(stamp, cells) });
    });
  });
  for (const cell of cells) cell.outputs = cell.outputs.map((output) => filledScorecard(output, copies, course));
  const metadata = { ...notebook.metadata };
  if (course) delete metadata.widgets;
  return { ...notebook, metadata, cells: copies };
}

// A malformed notebook must still open and save.
function settledIfPossible(notebook) {
  try {
    return settled(notebook);
  } catch (error) {
    console.error("hanoi-edu left this notebook's outputs as they were.", error);
    return notebook;
  }
}

function outputsOf({ model }) {
  return Array.from({ length: model.outputs.length }, (_, index) => {
    const { data, metadata } = model.outputs.get(index);
    return { data, metadata };
  });
}

function warningOn(stamp, cells, place) {
  if (!stamp || stamp.withdrawn) return "";
  return holds(stamp, cells, place) ? stamp.doubt : changeIn(stamp, cells);
}

// A scorecard's content, in a form for comparing.
function contentOf({ data, metadata }) {
  const judged = metadata.hanoi_edu_scorecard.rows.map((row) => [row.judged?.sources, row.judged?.status]);
  return JSON.stringify([textOf(data["text/html"]), judged]);
}

function refreshPage(notebook, widgets) {
  const allCells = cellsOf(notebook);
  const cells = allCells.filter((cell) => cell.cell_type === "code");
  widgets.forEach((widget, place) => (cells[place].outputs = outputsOf(widget).map(reported)));
  widgets.forEach(({ model, outputArea }, place) => {
    const { outputs } = cells[place];
    const warning = outputs.map((output) => warningOn(stampOf(output), cells, place)).find(Boolean);
    if (warning) outputArea.node.dataset.heWarning = warning;
    else delete outputArea.node.dataset.heWarning;
    // A check that ran before its code did is about code that is no longer on the page.
    const id = outputs.map(({ data }) => data[WIDGET]?.model_id).findLast(Boolean);
    if (!warning) seenCurrent.add(id);
    outputArea.node.toggleAttribute("data-he-outdated", Boolean(id) && !seenCurrent.has(id));
    outputs.forEach((output, index) => {
      const filled = filledScorecard(output, allCells, notebook.getMetadata("hanoi_edu"));
      if (filled === output || contentOf(filled) === contentOf(output)) return;
      const { dirty } = notebook; // a save just before this has filled the scorecard by itself
      model.outputs.set(index, { ...model.outputs.get(index).toJSON(), ...filled });
      notebook.dirty = dirty;
    });
  });
}

export function keepVerdictsTrue(panel) {
  const { model } = panel.context;
  if (!wrappedModels.has(model)) { // two views of one file share it
    wrappedModels.add(model);
    const [toJSON, fromJSON] = [model.toJSON.bind(model), model.fromJSON.bind(model)];
    model.toJSON = () => settledIfPossible(toJSON());
    model.fromJSON = (notebook) => fromJSON(settledIfPossible(notebook));
  }
  const codeCells = () => panel.content.widgets.filter((cell) => cell.model.type === "code");
  let timer;
  function refreshSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => panel.isDisposed || refreshPage(model, codeCells()), PAUSE);
  }
  // front/core.js sends this event.
  function onReport({ detail: { id, stamp, still } }) {
    const cell = codeCells().find((each) => outputsOf(each).some(({ data }) => data[WIDGET]?.model_id === id));
    if (!cell) return;
    // Jupyter marks a cell that was edited since it ran. The card's own edit leaves nothing to run.
    if (cell.model.sharedModel.getSource().trim() === stamp.cell.trim()) cell.model.isDirty = false;
    reports.set(id, { stamp, still });
    model.dirty = true;
    refreshSoon();
  }
  model.contentChanged.connect(refreshSoon, panel);
  panel.context.ready.then(refreshSoon);
  window.addEventListener("hanoi-edu-report", onReport);
  panel.disposed.connect(() => window.removeEventListener("hanoi-edu-report", onReport));
}
