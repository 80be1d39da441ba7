// Keeps what is typed here as drafts in this browser, and saves the drafts as a CSV file.
const bar = document.querySelector(".bar");
const articles = [...document.querySelectorAll("article")];
const inputs = (article) => [...article.querySelectorAll("input")];
const drafts = new Map(); // for each changed article: its values, and when they were typed

function draftKey(article) {
  const { student, exercise, version } = article.dataset;
  return JSON.stringify([location.pathname, student, exercise, version]);
}

function useStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null; // Some browsers give local files no storage. Saving still works.
  }
}

// A draft counts until the grades hold it, or hold a later mark.
function restoreDraft(article) {
  const draft = useStorage((storage) => JSON.parse(storage.getItem(draftKey(article))));
  if (!draft || draft.time <= Math.round(article.dataset.time * 1000)) return;
  drafts.set(article, draft);
  draft.values.forEach((value, i) => (inputs(article)[i].value = value));
}

function keepDraft(article) {
  const draft = { values: inputs(article).map((input) => input.value), time: Date.now() };
  drafts.set(article, draft);
  useStorage((storage) => storage.setItem(draftKey(article), JSON.stringify(draft)));
  showProgress();
}

function showProgress() {
  for (const article of articles) {
    const [points] = inputs(article);
    const isOutdated = article.querySelector(".outdated") !== null && !drafts.has(article);
    article.classList.toggle("marked", points.value !== "" && points.validity.valid && !isOutdated);
    article.classList.toggle("drafted", drafts.has(article));
  }
  const done = document.querySelectorAll("article.marked").length;
  bar.querySelector("output").textContent = bar.dataset.progress
    .replace("{done}", done)
    .replace("{count}", articles.length);
  const pending = bar.dataset.pending.replace("{count}", drafts.size);
  bar.querySelector("strong").textContent = drafts.size ? pending : "";
}

function csvCell(value) {
  const safe = /^'*[\s"]*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return `"${safe.replaceAll('"', '""')}"`;
}

function save() {
  if (!articles.every((article) => inputs(article)[0].reportValidity())) return;
  const rows = [["student", "exercise", "points", "comment", "version", "changed"]];
  for (const [article, { values, time }] of drafts) {
    const { student, exercise, version } = article.dataset;
    rows.push([student, exercise, ...values, version, new Date(time).toISOString()]);
  }
  const text = rows.map((row) => row.map(csvCell).join(",") + "\r\n").join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.download = bar.dataset.file;
  link.click();
}

articles.forEach((article, index) => {
  restoreDraft(article);
  article.addEventListener("input", () => keepDraft(article));
  const keep = article.querySelector(".outdated button");
  keep?.addEventListener("click", () => {
    keepDraft(article);
    inputs(article)[0].focus();
  });
  article.querySelector(".entry").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (keep) keepDraft(article); // Enter on an outdated mark confirms it
    const next = articles[index + 1];
    (next ? inputs(next)[0] : bar.querySelector("button")).focus();
    next?.scrollIntoView({ block: "nearest" });
  });
});
bar.querySelector("button").addEventListener("click", save);
showProgress();
