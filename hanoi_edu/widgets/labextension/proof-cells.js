// Which cells hold a written answer. Submission.writing in submission.py applies the same rules.
// A cell here is in nbformat's form.
import { textOf } from "./verdicts.js";

const MARKER = /<!-- *answer: *(\S{1,60}) *-->/;
const HALF_MARKER = /^<!-*( a[\w.:-]*( [\w.-]*)?)? ?-*$/m;
const HEADING = /^#{2,3} (Exercise|练习) ?[\d.]*[:：]|<!-- *exercise:/;
const PROOF_CARD = /^\w+\.exercise\(\s*["']([^"']+)["'].*\)$/m;
// placeholder() in exercises/kinds/written.py, in each language.
export const PLACEHOLDER = /\*Double-click here, and write your answer in place of this line\.\*|（双击这里，把这一行换成你的答案。）/;

export const answerIn = (source) => source.replace(MARKER, "").replace(/^\s*\n/, "").trimEnd();

// For each cell, the id of the exercise whose written answer it holds, or undefined.
export function proofOwners(cells) {
  const owners = [];
  let first = null; // the place at which an answer may begin
  cells.forEach(({ id, cell_type: type, source }, place) => {
    const [text, isCode] = [textOf(source), type === "code"];
    owners[place] = /^(.+)-answer$/.exec(id)?.[1] ?? (isCode ? undefined : MARKER.exec(text)?.[1]);
    if (owners[place]) {
      first ??= place;
    } else if (!isCode && (id?.endsWith("-statement") || HEADING.test(text))) {
      first = place + 1;
    } else if (isCode && text.includes(".exercise(")) {
      const name = !/\.(answer|check)\(/.test(text) && PROOF_CARD.exec(text)?.[1];
      if (name) owners.fill(name, first ?? place, place);
      first = null;
    }
    if (isCode && owners[place] && text.includes(".exercise(")) first = null;
  });
  return owners;
}

// The ids of the exercises whose written answer has any text or picture.
export function writtenProofs(cells) {
  const isFilled = ({ source, attachments }) =>
    answerIn(textOf(source)).replace(PLACEHOLDER, "").replace(HALF_MARKER, "").trim() ||
    Object.keys(attachments ?? {}).length;
  return new Set(proofOwners(cells).filter((_owner, place) => isFilled(cells[place])));
}

// The cells of a notebook's model, without their outputs.
export function cellsOf(model) {
  return [...model.cells].map((cell) => ({
    id: cell.id, cell_type: cell.type, source: cell.sharedModel.getSource(),
  }));
}
