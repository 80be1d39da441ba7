// Fills a scorecard from the notebook, so that it counts what `hanoi-edu progress` will count:
// see status_of in cards/saved.py. The entry `hanoi_edu_scorecard` in its output's metadata comes
// from cards/scores.py.
import { writtenProofs } from "./proof-cells.js";
import { currentStamps, escapeHtml, stampOf, textOf } from "./verdicts.js";

const TYPED_ANSWER = /exercise\s*\(\s*["']([^"']+)["'][^]*?\.\s*answer\s*\(/g;
const BLANK = /\.answer\((None|"")?\)$/;
const LITERAL = /\.answer\((-?\d+|"(\\.|[^"\\])*")\)$/;
const UNJUDGED = "unjudged"; // only Python can tell, when the scorecard's cell runs again

const answered = (source) => [...source.matchAll(TYPED_ANSWER)].map((match) => match[1]);

// Python that tells the kernel which answers are typed in the notebook, if `code` shows a scorecard.
export function answersForKernel(code, sources) {
  if (!/\b(he|hanoi_edu)\.scorecard\(/.test(code)) return "";
  const cells = JSON.stringify(sources.filter((source) => answered(source).length));
  return `__import__("importlib").import_module("hanoi_edu.widgets.cards.scores").note_answers(${cells})`;
}

// The row with today's `status`. A typed answer counts without its card, so `judged` keeps the
// last verdict on it, with the cells that held it.
function updated(row, stamp, cells, written) {
  const own = cells.filter((cell) => answered(textOf(cell.source)).includes(row.exercise));
  if (row.status === "unmarked" && own.length) return [row, row.status]; // its solution is withheld
  if (row.status === "unmarked") return [row, written.has(row.exercise) ? "written" : "unwritten"];
  if (!own.length || stamp?.status === "begun") return [row, stamp?.status ?? "unchecked"];
  const sources = own.map((cell) => textOf(cell.source).trim());
  if (own.every((cell) => cell.outputs.some((output) => stampOf(output)?.exercise === row.exercise))) {
    const isLasting = sources.every((source) => LITERAL.test(source));
    return [isLasting ? { ...row, judged: { sources, status: stamp.status } } : row, stamp.status];
  }
  if (JSON.stringify(row.judged?.sources) === JSON.stringify(sources)) return [row, row.judged.status];
  return [row, sources.every((source) => BLANK.test(source)) ? "not-attempted" : UNJUDGED];
}

// A lesson from an earlier release is measured by the exercises that it came with.
function withoutLaterExercises(results, cells, course) {
  if ((course?.lesson ?? course?.topic) === undefined) return results;
  const ids = [...cells.map(({ id }) => id), ...(course.cells ?? []).map((entry) => entry.split(" ")[0])];
  const own = results.filter(([{ exercise }]) =>
    ids.includes(`${exercise}-answer`) || ids.includes(`${exercise}-statement`) ||
    cells.some(({ source }) => textOf(source).includes(`exercise("${exercise}"`)),
  );
  return own.length ? own : results;
}

// The output as it should now read, given all cells and the notebook's `metadata.hanoi_edu`. Any
// other output comes back as it is.
export function filledScorecard(output, allCells, course) {
  const card = output.metadata?.hanoi_edu_scorecard;
  if (![1, 2].includes(card?.format)) return output;
  const cells = allCells.filter((cell) => cell.cell_type === "code");
  const [stamps, written] = [currentStamps(cells), writtenProofs(allCells)];
  const seen = [...stamps.values()].map(({ exercise, title, status }) => ({ exercise, title, status }));
  const listed = new Map([...(card.everything ? seen : []), ...card.rows].map((row) => [row.exercise, row]));
  const results = [...listed.values()].map((row) => updated(row, stamps.get(row.exercise), cells, written));
  const rows = withoutLaterExercises(results, allCells, course).map(([row, status]) => {
    const isUnmarked = [row.status, status].includes("unmarked");
    const [sign, colour, words] = card.states[status] ?? card.states[isUnmarked ? "unmarked" : "unchecked"];
    return { title: row.title, status, isUnmarked, sign, colour, words };
  });
  const statuses = rows.filter(({ isUnmarked }) => !isUnmarked).map(({ status }) => status);
  const right = statuses.includes(UNJUDGED) ? "?" : statuses.filter((status) => status === "right").length;
  const total = card.total.replace("{right}", right).replace("{count}", statuses.length);
  const lines = rows.map(({ sign, title, words }) => `${sign} ${title}: ${words}`);
  const table = `<table style="margin-left:0">${rows.map(rowHtml).join("")}</table>`;
  const html = `<div class="he-scorecard"><p><b>${escapeHtml(total)}</b></p>${table}</div>`;
  const kept = { ...card, format: 2, rows: results.map(([row]) => row) };
  return {
    ...output,
    data: { "text/plain": [total, ...lines].join("\n"), "text/html": html },
    metadata: { ...output.metadata, hanoi_edu_scorecard: kept },
  };
}

function rowHtml({ title, sign, colour, words }) {
  const cell = (html) => `<td style="text-align:left">${html}</td>`;
  const mark = `<b style="color:${escapeHtml(colour)}">${escapeHtml(sign)}</b>`;
  const name = escapeHtml(title).replace(/`([^`]*)`/g, "<code>$1</code>");
  return `<tr>${cell(name)}${cell(`${mark} ${escapeHtml(words)}`)}</tr>`;
}
