// Lets a cell that uses `he` run first on a new kernel, and lets Run All go on past an error to
// the exercises below it. Before a scorecard's cell runs, it gives the kernel the typed answers.
import { answersForKernel } from "./scorecard.js";

const IMPORT = /^import hanoi_edu as (\w+)$/m;
const LANGUAGE = /^\w+\.set_language\("\w+"\)$/m;
const OWN_EXERCISES = /^(from hanoi_edu\.classroom\.own import load)\s+(homework = load\("""[^"]*"""\))$/m;
const CARD = /\b(he|homework|hanoi_edu)\.(exercise|scorecard)\(/;

// Python that repeats a notebook's set-up lines, unless the kernel has run them. No other code of
// the notebook's is ever run.
function setUpFor(code, sources) {
  const first = sources.find((source) => IMPORT.test(source));
  if (!first) return "";
  const [importLine, name] = IMPORT.exec(first);
  if (!new RegExp(`\\b(${name}|homework)\\.`).test(code)) return "";
  const unless = (known, lines) => [`if "${known}" not in globals():`, ...lines].join("\n    ");
  const own = sources.map((source) => OWN_EXERCISES.exec(source)).find(Boolean);
  const blocks = [unless(name, [importLine, ...(LANGUAGE.exec(first) ?? [])])];
  if (own) blocks.push(unless("homework", own.slice(1)));
  return blocks.join("\n");
}

export function easeRunning(panel) {
  panel.sessionContext.kernelChanged.connect((_context, { newValue: kernel }) => {
    if (!kernel) return;
    const execute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (content, disposeOnDone, metadata) => {
      const cells = [...(panel.model?.cells ?? [])].filter((cell) => cell.type === "code");
      const place = cells.findIndex((cell) => cell.id === metadata?.cellId);
      if (place < 0) return execute(content, disposeOnDone, metadata);
      const sources = cells.map((cell) => cell.sharedModel.getSource());
      for (const code of [setUpFor(content.code, sources.slice(0, place)), answersForKernel(content.code, sources)]) {
        if (code) execute({ code, silent: true, store_history: false, stop_on_error: false });
      }
      const goesOn = sources.slice(place + 1).some((source) => CARD.test(source));
      const marked = { ...metadata, hanoi_edu: true }; // for lacks_extension in checking/editor.py
      return execute(goesOn ? { ...content, stop_on_error: false } : content, disposeOnDone, marked);
    };
  }, panel);
}
