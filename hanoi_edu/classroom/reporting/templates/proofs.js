// Keeps what is typed here as drafts in this browser, and saves the drafts as a CSV file.
const bar = document.querySelector(".bar");
const fields = (article) => [...article.querySelectorAll("input, textarea")];
const articles = () => [...document.querySelectorAll("article")];
// For each changed article: its values, when they were typed, for which version of the answer,
// and the points that they replace. The page of release 1.1.0 stored only the first two.
const drafts = new Map();

function useStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null; // Some browsers give local files no storage. Saving still works.
  }
}

// It lets `grade` tell one marker's correction from another marker's mark.
const browser =
  useStorage((storage) => storage.getItem("hanoi-edu-browser")) ??
  `browser-${Math.random().toString(36).slice(2)}`;
useStorage((storage) => storage.setItem("hanoi-edu-browser", browser));

// The text of a mark as a plain number, "" for no mark, or null if it is not from 0 to `most`.
function readPoints(text, most) {
  const plain = text.trim().replace(/[０-９]/g, (digit) => digit.normalize("NFKC")).replace(/[,，．。]/g, ".");
  if (plain === "") return "";
  return /^(\d+\.?|\d*\.\d\d?)$/.test(plain) && Number(plain) <= most ? String(Number(plain)) : null;
}

function pointsOf(article) {
  const [{ value, defaultValue }] = fields(article);
  return value === defaultValue ? value : readPoints(value, Number(article.dataset.most));
}

function keyStart(...names) {
  return `${JSON.stringify([location.pathname, ...names]).slice(0, -1)},`;
}

function storedKeys(...names) {
  return (useStorage(Object.keys) ?? []).filter((key) => key.startsWith(keyStart(...names)));
}

// The drafts that the grades do not hold yet, oldest first.
function pendingDrafts() {
  const takenAt = JSON.parse(bar.dataset.taken);
  return storedKeys()
    .map((key) => {
      const [, student, exercise, version] = JSON.parse(key);
      return { ...useStorage((storage) => JSON.parse(storage.getItem(key))), student, exercise, version };
    })
    .filter(({ student, exercise, time, replaces }) => {
      const times = takenAt[exercise]?.[student] ?? {};
      const overtaking = replaces === undefined ? [times.latest] : [times[browser], times["marks.csv"]];
      return overtaking.every((seconds = 0) => time > Math.round(seconds * 1000));
    })
    .sort((one, other) => one.time - other.time);
}

// A draft whose answer has gone gets an article of its own.
function articleFor({ student, exercise }) {
  const isOfExercise = ({ dataset }) => dataset.exercise === exercise;
  const found = articles().find((each) => isOfExercise(each) && each.dataset.student === student);
  const template = [...document.querySelectorAll("template")].find(isOfExercise);
  if (found || !template) return found;
  const article = template.content.firstElementChild.cloneNode(true);
  article.dataset.student = article.querySelector("h3").textContent = student;
  template.before(article);
  return article;
}

function unfold(article) {
  article.closest("details")?.setAttribute("open", "");
}

function restoreDraft(draft) {
  const article = articleFor(draft);
  if (!article) return;
  drafts.set(article, draft);
  unfold(article);
  draft.values.forEach((value, i) => (fields(article)[i].value = value));
}

function dropDraft(article) {
  const { student, exercise } = article.dataset;
  drafts.delete(article);
  for (const key of storedKeys(student, exercise)) useStorage((storage) => storage.removeItem(key));
}

function keepDraft(article) {
  const { student, exercise, version, shown } = article.dataset;
  // Marks that came in after a draft was begun are replaced only once they are shown as a conflict.
  const earlier = article.querySelector(".conflict") ? undefined : drafts.get(article);
  const values = fields(article).map((field) => field.value);
  const draft = { values, time: Date.now(), version, replaces: earlier?.replaces ?? shown };
  dropDraft(article);
  drafts.set(article, draft);
  const key = JSON.stringify([location.pathname, student, exercise, version]);
  useStorage((storage) => storage.setItem(key, JSON.stringify(draft)));
  showProgress();
}

function showProgress() {
  const all = articles();
  for (const article of all) {
    const [draft, points] = [drafts.get(article), pointsOf(article)];
    const isChanged = draft ? draft.version !== article.dataset.version : "outdated" in article.dataset;
    article.classList.toggle("changed", isChanged);
    article.classList.toggle("marked", Boolean(points) && !isChanged);
    article.classList.toggle("drafted", Boolean(draft));
    article.classList.toggle("unreadable", points === null);
    fields(article)[0].setCustomValidity(points === null ? article.querySelector(".problem").textContent : "");
  }
  // Code that the check has scored needs no mark.
  const needed = all.filter((article) => !("optional" in article.dataset));
  const done = needed.filter((article) => article.classList.contains("marked")).length;
  const progress = bar.dataset.progress.replace("{done}", done).replace("{count}", needed.length);
  bar.querySelector("output").textContent = needed.length ? progress : "";
  const pending = bar.dataset.pending.replace("{count}", drafts.size);
  bar.querySelector("strong").textContent = drafts.size ? pending : "";
}

function csvCell(value) {
  const safe = /^'*[\s"]*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return `"${safe.replaceAll('"', '""')}"`;
}

function save() {
  document.querySelectorAll("article.unreadable").forEach(unfold);
  if (!articles().every((article) => fields(article)[0].reportValidity())) return;
  const rows = [["student", "exercise", "points", "comment", "version", "changed", "browser", "replaces"]];
  for (const [article, { values, time, version, replaces = "" }] of drafts) {
    const { student, exercise } = article.dataset;
    const changed = new Date(time).toISOString();
    rows.push([student, exercise, pointsOf(article), values[1], version, changed, browser, replaces]);
  }
  const text = rows.map((row) => row.map(csvCell).join(",") + "\r\n").join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.download = bar.dataset.file;
  link.click();
}

function listenTo(article, index, all) {
  const [points, comment] = fields(article);
  article.addEventListener("input", () => keepDraft(article));
  points.addEventListener("change", () => (points.value = pointsOf(article) ?? points.value));
  article.addEventListener("click", ({ target }) => {
    const data = target.closest("button")?.dataset;
    if (!data) return;
    if (data.do === "discard") {
      dropDraft(article);
      for (const field of [points, comment]) field.value = field.defaultValue;
      showProgress();
    } else {
      if (data.do === "take") [points.value, comment.value] = [data.points, data.comment];
      keepDraft(article);
    }
    points.focus();
  });
  article.querySelector(".entry").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || (event.shiftKey && event.target === comment)) return;
    event.preventDefault();
    if (pointsOf(article) === null) return points.focus();
    if (article.classList.contains("changed")) keepDraft(article); // Enter confirms the mark
    const next = all.slice(index + 1).find((each) => !each.closest("details:not([open])"));
    (next ? fields(next)[0] : bar.querySelector("button")).focus();
    next?.scrollIntoView({ block: "nearest" });
  });
}

pendingDrafts().forEach(restoreDraft);
articles().forEach(listenTo);
bar.querySelector("button").addEventListener("click", save);
showProgress();
