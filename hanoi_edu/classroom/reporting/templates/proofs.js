// Keeps typed marks in this browser, and saves those that were changed here as a CSV file.
const bar = document.querySelector(".bar");
const articles = [...document.querySelectorAll("article")];
const inputs = (article) => [...article.querySelectorAll("input")];
const changed = (input) => input.value !== input.defaultValue;

// The key holds the mark that the page came with, so a draft never outlives a newer mark.
function draftKey(article) {
  const { student, exercise, version } = article.dataset;
  const given = inputs(article).map((input) => input.defaultValue);
  return JSON.stringify([location.pathname, student, exercise, version, given]);
}

function useDrafts(action) {
  try {
    action(localStorage);
  } catch {
    // Some browsers give local files no storage. Saving still works.
  }
}

function showProgress() {
  for (const article of articles) {
    const [points] = inputs(article);
    article.classList.toggle("marked", points.value !== "" && points.validity.valid);
  }
  const done = document.querySelectorAll("article.marked").length;
  bar.querySelector("output").textContent = bar.dataset.progress
    .replace("{done}", done)
    .replace("{count}", articles.length);
}

function csvCell(value) {
  const safe = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
  return `"${safe.replaceAll('"', '""')}"`;
}

function save() {
  if (!articles.every((article) => inputs(article)[0].reportValidity())) return;
  const rows = [["student", "exercise", "points", "comment", "version"]];
  for (const article of articles.filter((each) => inputs(each).some(changed))) {
    const { student, exercise, version } = article.dataset;
    rows.push([student, exercise, ...inputs(article).map((input) => input.value), version]);
  }
  const text = rows.map((row) => row.map(csvCell).join(",") + "\r\n").join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.download = bar.dataset.file;
  link.click();
}

articles.forEach((article, index) => {
  useDrafts((drafts) => {
    const values = JSON.parse(drafts.getItem(draftKey(article))) ?? [];
    values.forEach((value, i) => (inputs(article)[i].value = value));
  });
  article.addEventListener("input", () => {
    const values = inputs(article).map((input) => input.value);
    useDrafts((drafts) => drafts.setItem(draftKey(article), JSON.stringify(values)));
    showProgress();
  });
  article.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const next = articles[index + 1];
    (next ? inputs(next)[0] : bar.querySelector("button")).focus();
    next?.scrollIntoView({ block: "nearest" });
  });
});
bar.querySelector("button").addEventListener("click", save);
showProgress();
