/* global hanoiEdu */
// The page "Check my function". pasted.py does the checking, in a worker that can be stopped.
import allWords from "./words.js";
import * as work from "./work.js";

const FORMAT = 1; // of what the browser keeps
const FIELDS = ["code", "call", "goal", "expected"];
const PATIENCE = 90_000; // ms; Python's own limits stop most endless code much sooner
const language = document.documentElement.lang;
const words = { ...allWords[language], ...allWords[language].check };
const form = document.querySelector("form");
const [fields, results] = [form.elements, document.querySelector(".results")];
const say = (text = "") => (form.querySelector("[role=status]").textContent = text);
const typed = () => Object.fromEntries(FIELDS.map((name) => [name, fields[name].value]));
const exampleOf = ({ call, goal, expected }) => JSON.stringify([call, goal, expected]);

let python = null; // { worker, started }
let abandon = null; // ends the wait for Python
let tidies = [];
let answered = { example: "", answers: [] }; // answers stay true when the code is corrected

function keep() {
  fields.expected.hidden = fields.goal.value === "hanoi";
  try {
    work.remember("pasted", JSON.stringify({ format: FORMAT, ...typed(), answered }));
  } catch {
    say(words.unsaved);
  }
}

function bringBack() {
  try {
    const kept = JSON.parse(work.remembered("pasted"));
    if (kept?.format !== FORMAT) return;
    for (const name of FIELDS) fields[name].value = kept[name];
    answered = kept.answered;
    fields.expected.hidden = kept.goal === "hanoi";
  } catch {
    say(words.unsaved);
  }
}

function startPython() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: "pasted" });
  const started = work.send(worker, "");
  started.catch(() => {}); // ask() reports it
  return { worker, started };
}

// Python's reply, or null after saying why there is none.
async function ask(request) {
  python ??= startPython();
  let timer;
  const abandoned = new Promise((resolve) => (abandon = () => resolve(null)));
  const replied = python.started.then(() => {
    timer = setTimeout(abandon, PATIENCE);
    if (request.form) say(words.working);
    return work.send(python.worker, JSON.stringify({ language, ...request }));
  });
  fields.stop.hidden = false;
  say(request.form ? words.starting : "");
  let trouble = words.stopped;
  const reply = await Promise.race([replied, abandoned]).catch((error) => {
    trouble = work.fill(words.failed, { reason: error.message });
  });
  clearTimeout(timer);
  [fields.stop.hidden, abandon] = [true, null];
  say(reply ? "" : trouble);
  if (reply) return reply;
  python.worker.terminate();
  [python, results.inert] = [null, true];
  return null;
}

function hostFor(example) {
  let listener;
  return {
    ...hanoiEdu.noKernel(),
    hasKernel: true,
    onMessage: (given) => (listener = given),
    // This view is drawn only once, so it has nothing to recall.
    send: (message) => message.do === "recall" || ask({ message }).then((reply) => reply && listener(reply)),
    keepAnswers(answers) {
      answered = { example, answers };
      keep();
    },
  };
}

function show({ field, notes, report, player }, example) {
  tidies.forEach((tidy) => tidy());
  [results.hidden, results.inert] = [false, false];
  for (const name of FIELDS) fields[name].ariaInvalid = name === field;
  results.querySelector(".notes").replaceChildren(...notes.map((note) => work.element("li", {}, note)));
  results.querySelector("section").hidden = !player;
  tidies = [hanoiEdu.mount(results.querySelector(".report"), report, hostFor(example))];
  if (player) tidies.push(hanoiEdu.mount(results.querySelector(".player"), player));
}

function markIfChanged() {
  if (results.hidden) return;
  results.inert = true;
  say(words.changed);
}

form.oninput = () => {
  markIfChanged();
  keep();
};
fields.stop.onclick = () => abandon?.();
form.onsubmit = async (event) => {
  event.preventDefault();
  if (abandon) return;
  const [given, example] = [typed(), exampleOf(typed())];
  results.inert = true;
  const reply = await ask({ form: { ...given, answers: answered.example === example ? answered.answers : [] } });
  if (!reply) return;
  show(reply, example);
  if (FIELDS.some((name) => given[name] !== fields[name].value)) return markIfChanged();
  results.querySelector("h2").focus({ preventScroll: true });
  results.scrollIntoView({ block: reply.field ? "nearest" : "start" });
};

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => (document.body.dataset.jpThemeLight = !dark.matches); // the views follow this
dark.onchange();
say();
bringBack();
await work.siteFiles().catch(() => {});
python = startPython();
fields.check.disabled = false;
