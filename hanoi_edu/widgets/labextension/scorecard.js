// Fills a scorecard from the notebook's verdicts, of which a new kernel knows nothing.
// The entry `hanoi_edu_scorecard` in its output's metadata comes from cards/scores.py.
import { currentStamps, escapeHtml, holds } from "./verdicts.js";

// A row's own stamp is what the kernel knew. It counts where no card is on show.
function statusOf(row, stamps, cells) {
  if (row.status === "unmarked") return row.status;
  if (stamps.has(row.exercise)) return stamps.get(row.exercise).status;
  const isCurrent = row.code && cells.some((cell, place) => holds(row, cells, place));
  return isCurrent ? row.status : "unchecked";
}

// The output as it should now read. Any other output comes back as it is.
export function filledScorecard(output, cells) {
  const card = output.metadata?.hanoi_edu_scorecard;
  if (card?.format !== 1) return output;
  const stamps = currentStamps(cells);
  const listed = card.everything ? [...stamps.values(), ...card.rows] : card.rows;
  const rows = [...new Map(listed.map((row) => [row.exercise, row])).values()].map((row) => {
    const status = statusOf(row, stamps, cells);
    const [sign, colour, words] = card.states[status] ?? card.states.unchecked;
    return { title: row.title, status, sign, colour, words };
  });
  const counted = rows.filter(({ status }) => status !== "unmarked");
  const right = counted.filter(({ status }) => status === "right");
  const total = card.total.replace("{right}", right.length).replace("{count}", counted.length);
  const lines = rows.map(({ sign, title, words }) => `${sign} ${title}: ${words}`);
  const table = `<table style="margin-left:0">${rows.map(rowHtml).join("")}</table>`;
  const html = `<div class="he-scorecard"><p><b>${escapeHtml(total)}</b></p>${table}</div>`;
  return { ...output, data: { "text/plain": [total, ...lines].join("\n"), "text/html": html } };
}

function rowHtml({ title, sign, colour, words }) {
  const cell = (html) => `<td style="text-align:left">${html}</td>`;
  const mark = `<b style="color:${escapeHtml(colour)}">${escapeHtml(sign)}</b>`;
  const name = escapeHtml(title).replace(/`([^`]*)`/g, "<code>$1</code>");
  return `<tr>${cell(name)}${cell(`${mark} ${escapeHtml(words)}`)}</tr>`;
}
