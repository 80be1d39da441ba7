// The first page: the map with the learner's progress, and their work as a whole.
import { downloadAll } from "./downloading.js";
import allWords from "./words.js";
import * as work from "./work.js";

const { element, fill } = work;
const sections = [...document.querySelectorAll("section")];
const builtIn = document.documentElement.lang;
let language, words, section;

const inSection = (selector) => section.querySelector(selector);
const say = (text) => (inSection("[role=status]").textContent = text);
const sayFailure = (error) => say(fill(words.failed, { reason: error.message }));

function chooseLanguage() {
  const preferred = builtIn === "en" && navigator.language.split("-")[0];
  language = work.knownLanguage(location.hash.slice(1), work.remembered("language"), preferred, builtIn);
  work.remember("language", language);
  words = allWords[language];
  section = sections.find(({ lang }) => lang === language);
  for (const each of sections) each.hidden = each !== section;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.lang === language;
  document.documentElement.lang = language;
  document.title = words.course;
}

const ownFiles = work.siteFiles();

// The map begins with the button for the next lesson, which belongs at the top of the page.
function liftButton(map) {
  map.parentElement.querySelector(".onward").replaceChildren(map.querySelector(".he-progress").firstElementChild);
}

async function showWork() {
  const [onSite, stored] = [await ownFiles, await work.storedFiles()];
  const others = stored.filter(({ path, type }) => type === "notebook" && !onSite[`app/files/${path}`]);
  const item = ({ path }) => element("li", {}, element("a", { href: work.linkTo(path) }, path));
  inSection(".others ul").replaceChildren(...others.map(item));
  inSection(".others").hidden = !others.length;
  if (!stored.length) return;
  const [map, onward] = [inSection(".map"), inSection(".onward")];
  onward.replaceChildren(words.counting);
  map.innerHTML = await work.ask("map", language).finally(() => onward.replaceChildren());
  liftButton(map);
}

// An iPad greys out files of a type that it does not know, so the chooser takes any file.
function chooseFile() {
  return new Promise((resolve) => {
    const input = element("input", { type: "file", hidden: true, onchange: () => resolve(input.files[0]) });
    document.body.append(input);
    input.click();
  });
}

// A notebook from the device never replaces one that is here.
async function open(file, notebook) {
  const onSite = Object.keys(await ownFiles).map((name) => name.replace("app/files/", ""));
  const taken = [...onSite, ...(await work.storedFiles()).map(({ path }) => path)];
  const name = file.name.replace(/[%#?:\\/]/g, "_").replace(/(\.ipynb)?(\.json|\.txt)?$/i, ".ipynb");
  const path = work.freePath(name, taken);
  await work.storeNotebook(path, notebook);
  location.href = work.linkTo(path);
}

const actions = {
  async downloadAll() {
    say(words.working);
    say(await downloadAll(words));
  },
  async restore() {
    const archive = await work.base64Of(await chooseFile());
    say(words.working);
    say((await work.ask("restore", language, { archive })).join("\n"));
    await showWork();
  },
  async openFile() {
    const file = await chooseFile();
    const notebook = work.notebookIn(await file.text());
    if (notebook) await open(file, notebook);
    else say(fill(words.notNotebook, { name: file.name }));
  },
};

function show() {
  chooseLanguage();
  showWork().catch(sayFailure);
}

document.querySelectorAll(".map").forEach(liftButton);
for (const warning of document.querySelectorAll(".needs-script")) warning.remove();
for (const button of document.querySelectorAll("[data-action]")) {
  button.onclick = () => actions[button.dataset.action]().catch(sayFailure);
}
addEventListener("hashchange", show);
addEventListener("pageshow", ({ persisted }) => persisted && show()); // the Back button
show();
