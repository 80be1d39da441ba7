// A notebook's page. It brings the stored lesson up to date, starts JupyterLite, and adds our bar.
import { downloadAll, downloadNotebook } from "./downloading.js";
import { runWhenReady, watchPython } from "./python.js";
import { asksForName } from "./student.js";
import allWords from "./words.js";
import * as work from "./work.js";

const { element, fill } = work;
const SAVE_AFTER = 500; // ms
const query = new URLSearchParams(location.search);
const path = query.get("path") ?? "";
const isOnSite = `app/files/${path}` in (await work.siteFiles());
const stored = (await work.storedFiles()).find((file) => file.path === path)?.content;
const fresh = isOnSite && (await (await fetch(`../files/${path.split("/").map(encodeURIComponent).join("/")}`)).json());
const ours = (notebook) => notebook?.metadata?.hanoi_edu ?? {};
const language = work.knownLanguage(ours(stored ?? fresh).language, work.remembered("language"), "en");
const words = allWords[language];
const runsIn = (notebook) => notebook?.cells?.filter((cell) => cell.execution_count).length ?? 0;
const hasRunBefore = runsIn(stored) > runsIn(fresh);
let app, panel;

const notice = element("p", { className: "he-notice", role: "status" });
const say = (...parts) => notice.replaceChildren(...parts.filter(Boolean));
const sayFailure = (error) => say(fill(words.failed, { reason: error.message }));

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
    const taken = (await work.storedFiles()).map((file) => file.path);
    await work.storeNotebook(work.freePath(`before-reset/${path}`, taken), panel.model.toJSON(), path);
    location.reload();
  },
};

function addBar() {
  const signs = { map: "← ", run: "▶\uFE0E " };
  function button(name) {
    const onclick = () => Promise.resolve(actions[name]()).catch(sayFailure);
    const made = element("button", { onclick, disabled: !["map", "downloadAll"].includes(name) }, (signs[name] ?? "") + words[name]);
    made.dataset.action = name;
    return made;
  }
  const right = ["download", "downloadAll", ...(isOnSite ? ["reset"] : [])];
  const where = element("small", { title: words.where }, asksForName(stored ?? fresh) ? words.handIn : words.whereBriefly);
  const row = element("nav", {}, ...["map", "run", "runAll"].map(button), where, ...right.map(button));
  const bar = element("div", { className: "he-bar", lang: language }, row, notice);
  document.body.append(bar);
  new ResizeObserver(() => {
    document.body.style.setProperty("--he-bar", `${bar.offsetHeight}px`);
    app?.shell.fit();
  }).observe(bar);
  return bar;
}

async function until(isTrue) {
  while (!isTrue()) await new Promise((done) => setTimeout(done, 20));
}

// Resolves when the notebook is on the page.
async function startJupyter() {
  await import("../app/config-utils.js"); // it fills in the settings, and asks for the application
  const settings = document.getElementById("jupyter-config-data");
  const look = {
    ...words.settings,
    "@jupyterlab/apputils-extension:themes": { "adaptive-theme": true },
    "@jupyter-notebook/application-extension:top": { visible: "no" },
  };
  const config = JSON.parse(settings.textContent);
  settings.textContent = JSON.stringify({ ...config, settingsOverrides: { ...config.settingsOverrides, ...look } });
  await until(() => window.jupyterapp?.shell.currentWidget?.context);
  app = window.jupyterapp;
  panel = app.shell.currentWidget;
  runWhenReady(app, panel);
  redirectCommands();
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

// JupyterLite would ask before leaving if a running cell has changed its output since the save.
addEventListener("beforeunload", (event) => isLeaving && event.stopImmediatePropagation());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // the Back button

const bar = addBar();
if (query.has("elsewhere")) {
  say(words.elsewhere, " ", element("a", { href: work.linkTo(path) }, words.openHere));
} else if (stored || fresh) {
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
  for (const button of bar.querySelectorAll("button")) button.disabled = false;
} else {
  say(fill(words.missing, { name: path }));
}
