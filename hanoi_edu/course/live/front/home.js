// The first page: the map with the learner's progress, and their work as a whole.
import { handouts } from "./built.js";
import { downloadAll } from "./downloading.js";
import { copiesNote, findCopies, isOnSite, plain, siteIsKnown } from "./places.js";
import allWords from "./words.js";
import * as work from "./work.js";

const { element, fill, nameOf } = work;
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

// What comes before the map's first part, such as the button to go on, belongs at the top.
function liftButton(map) {
  const parts = [...map.querySelector(".he-progress").children];
  const top = parts.slice(0, parts.findIndex((part) => part.matches("ul")) - 1);
  map.parentElement.querySelector(".onward").replaceChildren(...top);
}

const item = (path, label, isExact) => element("li", {}, element("a", { href: work.linkTo(path, isExact) }, label));

// The site's handouts, and then any others in this browser, each with how much of it is answered.
function showHandouts(groups) {
  const line = (group, label) => {
    const made = item(group.files[0], label);
    made.append(element("small", {}, [group.answered, nameOf(group.files[0])].filter((text) => text !== label).join(" · ")));
    return made;
  };
  const offered = Object.entries(handouts).map(([path, { metadata }]) => {
    const group = groups.find(({ addresses }) => addresses.includes(path));
    return group ? line(group, metadata.hanoi_edu.assignment) : item(path, metadata.hanoi_edu.assignment);
  });
  const further = groups.filter(({ isHandout, addresses, original }) => isHandout && !addresses.length && !original);
  inSection(".handouts ul").replaceChildren(...offered, ...further.map((group) => line(group, nameOf(group.files[0]))));
  inSection(".handouts").hidden = !offered.length && !further.length;
}

async function showOthers(groups) {
  // A lesson that the course has dropped has no original, and no place on the map.
  const linked = groups.filter(({ original, isHandout }) => original || isHandout).map(({ files }) => files[0]);
  const others = (await work.storedFiles()).filter(({ path, type }) => type === "notebook" && !isOnSite(path) && !linked.includes(path));
  inSection(".others ul").replaceChildren(...others.map(({ path }) => item(path, path, true)));
  inSection(".others").hidden = !others.length;
}

// The answers of the copies in `combine` are first added to the files that count.
async function showWork(combine) {
  const [main, map, onward, code] = [section.parentElement, inSection(".map"), inSection(".onward"), language];
  main.ariaBusy = true;
  try {
    await siteIsKnown;
    if (!(await work.storedFiles()).length) return;
    onward.replaceChildren(words.counting);
    const { groups, lines } = await findCopies(code, combine);
    if (lines.length) say(lines.join("\n"));
    showHandouts(groups);
    await showOthers(groups);
    const doubled = groups.filter(({ files }) => files.length > 1);
    inSection(".copies").replaceChildren(...doubled.map((group) => copiesNote(group, words, (paths) => showWork(paths).catch(sayFailure))));
    map.innerHTML = await work.ask("map", code);
    liftButton(map);
  } catch (error) {
    onward.replaceChildren();
    await showOthers([]); // without Python, each stored notebook still has a link
    throw error;
  } finally {
    main.ariaBusy = false;
  }
}

// An iPad greys out files of a type that it does not know, so the chooser takes any file.
function chooseFile() {
  return new Promise((resolve) => {
    const input = element("input", { type: "file", hidden: true, onchange: () => resolve(input.files[0]) });
    document.body.append(input);
    input.click();
  });
}

// Add a chosen zip file or notebook to the work here. Resolves as `restore` in housekeeping.py.
async function bringIn() {
  const file = await chooseFile();
  say(words.working);
  const options = { content: await work.base64Of(file), name: plain(file.name), saved: file.lastModified / 1000 };
  return work.ask("restore", language, options);
}

async function report({ lines }) {
  say(lines.join("\n"));
  await showWork();
}

const actions = {
  downloadAll: async () => say(await downloadAll(words)),
  restore: async () => report(await bringIn()),
  async openFile() {
    const { lines, path } = await bringIn();
    if (!path) return report({ lines });
    await findCopies(language); // the next page then need not start Python to ask
    sessionStorage.setItem("hanoi-edu news", lines.join("\n"));
    location.href = work.linkTo(path);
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
