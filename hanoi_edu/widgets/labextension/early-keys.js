// Holds the keys that are typed between running a card's cell and the card's appearing. The
// notebook would take them as shortcuts. takeFirstKey in front/core.js receives them.

const RUNS_ONE_CELL = /^notebook:run-cell(-and-select-next)?$/;
const TAKES_KEYS = /\.exercise\(.*\)\s*\.answer\(|\b(he|hanoi_edu)\.play\(/;
const WIDGET = "application/vnd.jupyter.widget-view+json";
const PATIENCE = 20_000; // ms for a widget to appear, once its cell has run

// Returns a function that gives up.
function holdKeys(cell) {
  const [listening, waiting] = [new AbortController(), new AbortController()];
  const keys = [];
  function onKey(event) {
    const { key } = event;
    if (["Shift", "CapsLock", "AltGraph"].includes(key)) return;
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const edits = keys.length > 0 && !event.shiftKey && ["Enter", "Backspace"].includes(key);
    const types = key.length === 1 && (key !== " " || keys.length > 0);
    if (isShortcut || !(types || edits)) return listening.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
    keys.push(key);
  }
  function giveUp() {
    listening.abort();
    waiting.abort();
  }
  function onReady({ detail: receive }) {
    const hasMovedOn = listening.signal.aborted;
    giveUp();
    receive(keys, hasMovedOn);
  }
  const options = { capture: true, signal: listening.signal };
  window.addEventListener("keydown", onKey, options);
  window.addEventListener("pointerdown", () => listening.abort(), options);
  cell.node.addEventListener("hanoi-edu-takes-keys", onReady, { signal: waiting.signal });
  return giveUp;
}

export function holdEarlyKeys(app) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (name, options) => {
    const notebook = RUNS_ONE_CELL.test(name) && app.shell.currentWidget?.content;
    const cell = notebook?.activeCell;
    const isCard = cell?.model.type === "code" && TAKES_KEYS.test(cell.model.sharedModel.getSource());
    if (!isCard) return execute(name, options);
    const giveUp = holdKeys(cell);
    const hasWidget = () => cell.model?.outputs.toJSON().some(({ data }) => data?.[WIDGET]);
    return execute(name, options).finally(() => setTimeout(giveUp, hasWidget() ? PATIENCE : 0));
  };
}
