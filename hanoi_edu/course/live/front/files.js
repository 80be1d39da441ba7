// JupyterLite's list of files, behind File > Open. It renames and downloads as our own pages do.
import { downloadNotebook } from "./downloading.js";
import { renameSafely } from "./places.js";
import { asksForName } from "./student.js";
import allWords from "./words.js";
import * as work from "./work.js";

const words = allWords[work.knownLanguage(work.remembered("language"), "en")];
await work.until(() => window.jupyterapp);
const { commands, shell } = window.jupyterapp;
const execute = commands.execute.bind(commands);

renameSafely(window.jupyterapp, words);
commands.execute = async (name, options) => {
  if (name !== "filebrowser:download") return execute(name, options);
  const list = shell.currentWidget.widgets.find((widget) => widget.selectedItems);
  const chosen = [...list.selectedItems()].map(({ path }) => path);
  const handouts = (await work.storedFiles()).filter(({ path, content }) => chosen.includes(path) && asksForName(content));
  if (handouts.length < chosen.length) return execute(name, options);
  for (const file of handouts) await downloadNotebook(file, words);
};
