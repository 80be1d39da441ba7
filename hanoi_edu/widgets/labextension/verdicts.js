// Which verdicts in a notebook are still about its answers. cards/saved.py applies the same rules.
//
// A cell here is a code cell in nbformat's form. A verdict's output has a stamp in its metadata,
// which stamp() in checking/history.py describes.

const FORMAT = 1;
const DEFINITION = /^(?:\s*(?:async +)?def +|(?=[\p{L}\p{N}_]+ *= *lambda\b))([\p{L}\p{N}_]+)/gmu;
// Release 1 had these two languages, and stamped nothing.
const UNSTAMPED = {
  en: "This result may be about an earlier answer. To check again, run the cells of this exercise.",
  zh: "这个结果针对的可能是之前的答案。要重新检查，请运行这道练习的单元格。",
};

export const textOf = (lines) => [lines ?? ""].flat().join("");
const sourceOf = (cell) => textOf(cell.source).trim();

export function stampOf(output) {
  const stamp = output.metadata?.hanoi_edu;
  const isWhole = typeof stamp?.cell === "string" && Array.isArray(stamp.code);
  return isWhole && stamp.format === FORMAT ? stamp : null;
}

// The source of the nearest cell, at `place` or above it, that defines a function.
function definitionAbove(cells, place, name) {
  const defines = (source) => [...source.matchAll(DEFINITION)].some((match) => match[1] === name);
  return cells.slice(0, place + 1).map(sourceOf).findLast(defines);
}

// Whether the checked cells are unchanged, and the definition above the check is among them.
export function holds(stamp, cells, place) {
  const code = stamp.code.map((source) => String(source).trim());
  const above = stamp.function && definitionAbove(cells, place, stamp.function);
  return (
    sourceOf(cells[place]) === stamp.cell.trim() &&
    (!above || code.includes(above)) &&
    code.every((source) => cells.some((cell) => sourceOf(cell) === source))
  );
}

// What to say once a stamp no longer holds.
export function changeIn(stamp, cells) {
  const isGone = stamp.renamed && !definitionAbove(cells, cells.length, stamp.function);
  return isGone ? stamp.renamed : stamp.changed;
}

// Each exercise's stamp by its id. Of several cards for one, the last that has an answer counts.
export function currentStamps(cells) {
  const found = new Map();
  cells.forEach((cell, place) => {
    for (const stamp of cell.outputs.map(stampOf).filter((each) => each?.exercise)) {
      const status = holds(stamp, cells, place) ? stamp.status : "begun";
      const isBlank = ["not-attempted", "unchecked"].includes(status);
      if (!(isBlank && found.has(stamp.exercise))) found.set(stamp.exercise, { ...stamp, status });
    }
  });
  return found;
}

export function escapeHtml(text) {
  return String(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

// The same output, with the stamp's advice in place of its verdict.
export function withdrawn(output, stamp) {
  const style = "border-left:4px solid #9aa5b1;padding:4px 12px";
  const html = `<div style="${style}"><p><b>○ ${escapeHtml(stamp.changed)}</b></p></div>`;
  return {
    ...output,
    data: { "text/plain": String(stamp.changed), "text/html": html },
    metadata: { hanoi_edu: { ...stamp, status: "begun", doubt: "", withdrawn: true } },
  };
}

// A verdict that release 1 saved gets a stamp with a `doubt`, and no exercise: it counts for nothing.
export function stampedIfOld(output, cells, place, language) {
  const source = sourceOf(cells[place]);
  const card = /\bhe\.(?:exercise\(.*\)\.answer\(|check_moves\(|(?:exercise\(.*\)\.check|diagnose)\(\s*([\p{L}\p{N}_]*))/u.exec(source);
  const html = textOf(output.data?.["text/html"]);
  const isBlank = source.endsWith(".answer(None)") && html.includes("<b>○");
  if (!card || isBlank || output.metadata?.hanoi_edu || !html.includes("he-feedback")) return output;
  const words = UNSTAMPED[language] ?? UNSTAMPED.en;
  const code = [definitionAbove(cells, place, card[1])].filter(Boolean);
  const stamp = { format: FORMAT, cell: source, function: card[1] ?? "", code, changed: words, doubt: words };
  return { ...output, metadata: { ...output.metadata, hanoi_edu: stamp } };
}
