// A notebook's page. It finds the stored copy, brings it up to date, starts JupyterLite, and adds our bar.
import { downloadAll, downloadNotebook } from "./downloading.js";
import { copiesNote, findCopies, noteMove, placeOf, renameSafely } from "./places.js";
import { runWhenReady, watchPython } from "./python.js";
import { asksForName } from "./student.js";
import allWords from "./words.js";
import * as work from "./work.js";

const { element, fill } = work;
const SAVE_AFTER = 500; // ms
const TRACKER = "@jupyterlab/notebook-extension:tracker";
const query = new URLSearchParams(location.search);
const address = query.get("path") ?? "";
const isElsewhere = query.has("elsewhere");
const lastLanguage = work.knownLanguage(work.remembered("language"), "en");

const notice = element("p", { className: "he-notice", role: "status" });
const say = (...parts) => notice.replaceChildren(...parts.filter(Boolean));
document.body.append(notice);

// A file that is chosen in JupyterLite's list of files is meant exactly.
const isChosen = query.has("exact") || document.referrer.startsWith(new URL("app/tree", work.site));
const onWait = () => say(allWords[lastLanguage].counting);
const place = await placeOf(address, { isExact: isChosen, language: lastLanguage, onWait });
let { path } = place;
const stored = (await work.storedFiles()).find((file) => file.path === path)?.content;
const fresh = place.original && (await siteNotebook(place.original));
const ours = (notebook) => notebook?.metadata?.hanoi_edu ?? {};
const language = work.knownLanguage(ours(stored ?? fresh).language, lastLanguage);
const words = allWords[language];
const runsIn = (notebook) => notebook?.cells?.filter((cell) => cell.execution_count).length ?? 0;
const hasRunBefore = runsIn(stored) > runsIn(fresh);
let app, panel;

const sayFailure = (error) => say(fill(words.failed, { reason: error.message }));

async function siteNotebook(name) {
  const response = await fetch(`../files/${name.split("/").map(encodeURIComponent).join("/")}`).catch(() => null);
  return response?.ok ? response.json() : null;
}

// A reload must open this very file, whichever of its copies counts by then.
const showAddress = () => history.replaceState(null, "", work.linkTo(path, place.files.length > 1));

let saving = Promise.resolve();
let isLeaving = false;

function save() {
  const now = () => panel?.model?.dirty && !isLeaving && panel.context.save();
  const done = saving.then(now);
  saving = done.catch(() => say(words.unsaved));
  return done;
}

async function leaveFor(address) {
  await save();
  isLeaving = true;
  location.href = address;
}

// This tab's copy is out of date. Its own changes are saved already.
function giveWay() {
  isLeaving = true;
  location.replace(`${location.search}&elsewhere`);
}

// The notebook as it stands on this page, in the form of a stored file.
async function shownFile() {
  const file = (await work.storedFiles().catch(() => [])).find((each) => each.path === path);
  function splice(at, replaced, cell) {
    const { sharedModel } = panel.model;
    if (replaced) sharedModel.getCell(at).setSource(cell.source);
    else sharedModel.insertCell(at, cell);
  }
  const last_modified = file && !panel.model.dirty ? file.last_modified : new Date().toISOString();
  return { path, format: "json", content: panel.model.toJSON(), last_modified, splice };
}

const actions = {
  map: () => leaveFor(new URL(`index.html#${language}`, work.site)),
  run: () => app.commands.execute("notebook:run-cell-and-select-next"),
  runAll: () => app.commands.execute("notebook:run-all-cells"),
  download: async () => say(await downloadNotebook(await shownFile(), words)),
  downloadAll: async () => say(await downloadAll(words, panel?.context.isReady ? await shownFile() : null)),
  async reset() {
    if (!confirm(words.confirmReset)) return;
    isLeaving = true;
    await saving;
    const copies = (await work.storedFiles()).filter((file) => file.path !== path && place.files.includes(file.path));
    const { content } = await shownFile();
    await work.setAside([...copies, { path, type: "notebook", format: "json", content }]);
    for (const file of [path, ...place.files]) noteMove(file, place.original);
    location.replace(work.linkTo(place.original));
  },
};

// What the first page did with a file from the device, and which of several copies counts.
function remarks() {
  const news = sessionStorage.getItem("hanoi-edu news");
  sessionStorage.removeItem("hanoi-edu news");
  async function combine(paths) {
    await save();
    isLeaving = true;
    say(words.working);
    const { lines } = await findCopies(language, paths).catch((error) => ({ lines: [fill(words.failed, { reason: error.message })] }));
    sessionStorage.setItem("hanoi-edu news", lines.join("\n"));
    location.replace(work.linkTo(path));
  }
  const told = [news, ...(place.lines ?? [])].filter(Boolean).map((text) => element("p", {}, text));
  const all = place.files.length > 1 ? [...told, copiesNote(place, words, combine)] : told;
  const close = element("button", { onclick: () => close.parentElement.remove() }, words.close);
  return all.length ? [element("div", { className: "he-remarks" }, element("div", { tabIndex: 0 }, ...all), close)] : [];
}

function addBar() {
  const signs = { map: "← ", run: "▶\uFE0E " };
  function button(name) {
    const onclick = () => Promise.resolve(actions[name]()).catch(sayFailure);
    const made = element("button", { onclick, disabled: !["map", "downloadAll"].includes(name) }, (signs[name] ?? "") + words[name]);
    made.dataset.action = name;
    return made;
  }
  const right = ["download", "downloadAll", ...(place.original ? ["reset"] : [])];
  const where = element("small", { title: words.where }, asksForName(stored ?? fresh) ? words.handIn : words.whereBriefly);
  const row = element("nav", {}, ...["map", "run", "runAll"].map(button), where, ...right.map(button));
  const bar = element("div", { className: "he-bar", lang: language }, row, ...remarks(), notice);
  document.body.append(bar);
  new ResizeObserver(() => {
    document.body.style.setProperty("--he-bar", `${bar.offsetHeight}px`);
    app?.shell.fit();
  }).observe(bar);
  return bar;
}

// Resolves when the notebook is on the page.
async function startJupyter() {
  await import("../app/config-utils.js"); // it fills in the settings, and asks for the application
  const settings = document.getElementById("jupyter-config-data");
  const look = {
    ...words.settings,
    [TRACKER]: { ...words.settings[TRACKER], autoStartDefaultKernel: true }, // no "Select Kernel"
    "@jupyterlab/apputils-extension:themes": { "adaptive-theme": true },
    "@jupyter-notebook/application-extension:top": { visible: "no" },
  };
  const config = JSON.parse(settings.textContent);
  settings.textContent = JSON.stringify({ ...config, settingsOverrides: { ...config.settingsOverrides, ...look } });
  await work.until(() => window.jupyterapp?.shell.currentWidget?.context);
  app = window.jupyterapp;
  panel = app.shell.currentWidget;
  runWhenReady(app, panel);
  redirectCommands();
  followRenames();
  watchPython(app, panel, words, say, hasRunBefore ? words.reopened : "");
  await panel.context.ready;
}

function saveEachChange() {
  let timer = null;
  function saveSoon() {
    timer ??= setTimeout(() => {
      timer = null;
      save().catch(() => {});
    }, SAVE_AFTER);
  }
  panel.model.stateChanged.connect(saveSoon);
  panel.model.contentChanged.connect(saveSoon);
  document.addEventListener("visibilitychange", () => save().catch(() => {}));
}

// JupyterLite would open a new tab, with a second Python, for each link to a lesson. Its own
// downloads would not ask for the student's name.
function redirectCommands() {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (name, options) => {
    const isLesson = name.endsWith(":handle-local-link") && options.path?.endsWith(".ipynb");
    const isDownload = name === "docmanager:download" || (name === "notebook:export-to-format" && options.format.includes("ipynb"));
    if (isLesson) return leaveFor(work.linkTo(options.path)).catch(sayFailure);
    return isDownload ? actions.download().catch(sayFailure) : execute(name, options);
  };
}

function followRenames() {
  renameSafely(app, words, { original: place.original, before: save });
  panel.context.pathChanged.connect(() => {
    path = panel.context.path;
    showAddress();
  });
  history.pushState = showAddress; // JupyterLite's address for a renamed notebook does not exist
}

// JupyterLite would ask before leaving if a running cell has changed its output since the save.
addEventListener("beforeunload", (event) => isLeaving && event.stopImmediatePropagation());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // the Back button

const bar = addBar();
if (isElsewhere) {
  say(words.elsewhere, " ", element("a", { href: work.linkTo(path, isChosen) }, words.openHere));
} else if (stored || fresh) {
  showAddress();
  work.otherTabs.postMessage([path]);
  work.otherTabs.onmessage = ({ data: paths }) => paths.includes(path) && giveWay();
  if (stored && fresh && String(ours(stored).cells) !== String(ours(fresh).cells)) {
    say(words.updating);
    await work.ask("update", language).catch(console.error); // the old version still opens
    work.stopWorker();
  }
  await work.keepFolderOf(path);
  say(words.starting);
  await startJupyter();
  saveEachChange();
  navigator.storage?.persist?.(); // asks the browser not to delete the work by itself
  for (const button of bar.querySelectorAll("button")) button.disabled = false;
} else {
  say(fill(words.missing, { name: path }));
}
