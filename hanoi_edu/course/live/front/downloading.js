// "Download this notebook" and "Download all my work". Neither needs Python or the network.
import { handouts } from "./built.js";
import { askForName, asksForName, fileNameFor, nameCell, studentIn } from "./student.js";
import * as work from "./work.js";
import { zip } from "./zip.js";

const ARCHIVE = "hanoi-work.zip";
const BLANK_CELLS = Object.values(handouts).flatMap(({ cells }) => cells.map(work.textOf));

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  work.element("a", { download: name, href }).click();
}

const isHandout = ({ path, content }) => asksForName(content) && !work.isKeptVersion(path);
const isStudents = (cell) => cell.id !== "introduction" && work.textOf(cell).trim() && !BLANK_CELLS.includes(work.textOf(cell));

// The student of the handout that was saved last.
function lastStudent(files) {
  const named = files.filter(isHandout).sort((a, b) => b.last_modified.localeCompare(a.last_modified));
  return named.map(({ content }) => studentIn(content)).find(Boolean) ?? null;
}

// Ask who the student is, and write that into each of `files`. Resolves as `askForName` does.
// A file that is open on this page has `splice`, which changes its cells there.
async function nameAll(files, words) {
  const student = await askForName(words, lastStudent(await work.storedFiles().catch(() => [])));
  for (const file of student ? files : []) {
    const change = nameCell(file.content, student);
    file.content.cells.splice(...change);
    if (file.splice) file.splice(...change);
    else await work.storeUnlessChanged([file], [file]).catch(console.error); // the download goes on
  }
  return student;
}

// Each returns what to tell the learner.
export async function downloadNotebook(file, words) {
  const student = asksForName(file.content) ? (studentIn(file.content) ?? (await nameAll([file], words))) : null;
  if (student === undefined) return "";
  const name = fileNameFor(work.nameOf(file.path), student);
  download(name, work.contentOf(file));
  return work.fill(words.downloaded, { name });
}

// `open` is the notebook on this page, which may be newer than its stored file.
export async function downloadAll(words, open) {
  const stored = await work.storedFiles().catch((error) => (open ? [] : Promise.reject(error)));
  const files = open ? [...stored.filter(({ path }) => path !== open.path), open] : stored;
  if (!files.length) return words.nothing;
  const unnamed = files.filter((file) => isHandout(file) && !studentIn(file.content) && file.content.cells.some(isStudents));
  const student = unnamed.length ? await nameAll(unnamed, words) : lastStudent(files);
  if (student === undefined) return "";
  const name = fileNameFor(ARCHIVE, student);
  download(name, await zip(files.map((file) => ({ path: file.path, content: work.contentOf(file), date: new Date(file.last_modified) }))));
  return work.fill(words.downloaded, { name });
}
