// The numbers in the course map (course/progress_map.py) are true only when its cell runs.
import { textOf } from "./verdicts.js";

// Release 1.1.0's maps carry no words for this.
const NOTE = {
  en: "Run this cell to see how far you are.",
  zh: "运行这个单元格，就能看到你的学习进度。",
};

// A map with only its headings and links. Any other output comes back as it is.
export function withoutProgress(output, language) {
  const html = textOf(output.data?.["text/html"]);
  if (!html.includes('class="he-progress"')) return output;
  const page = new DOMParser().parseFromString(html, "text/html");
  const map = page.querySelector(".he-progress");
  if (!map?.querySelector("li > :nth-child(2)")) return output;
  for (const tile of map.querySelectorAll("li")) {
    tile.replaceChildren(tile.firstElementChild);
    Object.assign(tile.style, { borderColor: "rgba(128,128,128,0.35)", backgroundColor: "rgba(128,128,128,0.06)" });
  }
  const note = Object.assign(page.createElement("p"), { textContent: NOTE[language] ?? NOTE.en });
  const parts = [...map.querySelectorAll("ul")].flatMap((list) => [list.previousElementSibling, list]);
  map.replaceChildren(note, ...parts);
  return { ...output, data: { "text/plain": note.textContent, "text/html": map.outerHTML } };
}

// Saving another notebook puts a map that is on the page out of date.
export function clearMapOnOtherSaves(app, panel) {
  app.serviceManager.contents.fileChanged.connect((_contents, { newValue, oldValue }) => {
    const { path } = newValue ?? oldValue ?? {};
    if (!path?.endsWith(".ipynb") || path === panel.context.path || !panel.model) return;
    const language = panel.model.getMetadata("hanoi_edu")?.language;
    for (const { outputs } of panel.model.cells) {
      for (let index = 0; index < (outputs?.length ?? 0); index++) {
        const output = outputs.get(index).toJSON();
        const cleared = withoutProgress(output, language);
        if (cleared !== output) outputs.set(index, cleared);
      }
    }
  }, panel);
}
