// The student's name and id: read from a handout, asked for, and written into it.
import { element, textOf } from "./work.js";

const LINE = /^ *student_(name|id) *[=＝](.*)\n?/gm;
const isNameCell = (cell) => cell.cell_type === "code" && textOf(cell).search(LINE) >= 0;

export const asksForName = (notebook) => Boolean(notebook?.metadata?.hanoi_edu?.assignment || notebook?.cells?.some(isNameCell));

// { name, id }, or null if neither is typed. As in grading, the quotes may be missing or curly.
export function studentIn(notebook) {
  const student = { name: "", id: "" };
  for (const [, field, value] of notebook.cells.filter(isNameCell).map(textOf).join("\n").matchAll(LINE)) {
    student[field] = value.split("#")[0].replace(/^[\s"'“”‘’]+|[\s"'“”‘’]+$/g, "") || student[field];
  }
  return student.name || student.id ? student : null;
}

// The name cell with the student in it, and the arguments of `splice` that put it among the cells.
export function nameCell({ cells }, { name, id }) {
  const lines = `student_name = ${JSON.stringify(name)}\nstudent_id = ${JSON.stringify(id)}`;
  const at = cells.findIndex(isNameCell);
  if (at >= 0) return [at, 1, { ...cells[at], source: `${textOf(cells[at]).replace(LINE, "").trim()}\n${lines}`.trim() }];
  return [0, 0, { id: `student-${Date.now()}`, cell_type: "code", metadata: {}, source: lines, outputs: [], execution_count: null }];
}

// Resolves to { name, id }, to null for a download without them, or to undefined for no download.
export function askForName(words, suggested) {
  const name = element("input", { value: suggested?.name ?? "", required: true, pattern: ".*\\S.*", maxLength: 80, autocomplete: "name" });
  const id = element("input", { value: suggested?.id ?? "", maxLength: 80, autocomplete: "off", autocapitalize: "off" });
  const form = element(
    "form",
    { method: "dialog" },
    element("p", {}, words.whoAreYou),
    element("label", {}, words.studentName, name),
    element("label", {}, words.studentId, id),
    element("button", { value: "named" }, words.downloadNamed),
    element("button", { value: "unnamed", formNoValidate: true }, words.downloadUnnamed),
    element("button", { value: "", formNoValidate: true }, words.cancel),
  );
  const dialog = element("dialog", { className: "he-name", ariaLabel: words.studentName }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve({ named: { name: name.value.trim(), id: id.value.trim() }, unnamed: null }[dialog.returnValue]);
    };
  });
}

// "hw1.ipynb" becomes "hw1-NAME.ipynb", unless it names the student already.
export function fileNameFor(file, student) {
  const inFile = (text) => text.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  const [, stem, extension] = /^(.*?)(\.\w+)?$/.exec(file);
  const labels = [student?.name, student?.id].map((text) => inFile(text ?? "")).filter(Boolean);
  const isNamed = labels.some((label) => `-${inFile(stem)}-`.toLowerCase().includes(`-${label.toLowerCase()}-`));
  return isNamed || !labels.length ? file : `${stem}-${labels[0]}${extension ?? ""}`;
}
