// Tells the learner how Python is doing, and makes Run All and Stop work as in JupyterLab.
import { element } from "./work.js";

const SILENT = "# silent\n"; // tells kernel.py to keep the code out of the history
const CRASH = /^Pyodide has (suffered a fatal error|exited)/;
const SLOW_START = 90_000; // ms
const LONG_RUN = 20_000; // kernel.py stops a plain cell sooner, if it can

const RUNS = /^(notebook|runmenu):(restart-(and-)?)?run/;

// Until the notebook has its session, JupyterLite would ask for a kernel, or run nothing. After
// that, it keeps the cells waiting for Python by itself.
export function runWhenReady(app, panel) {
  const execute = app.commands.execute.bind(app.commands);
  const notebook = panel.content;
  let waiting = panel.sessionContext.ready;
  let lastAsked = null;
  app.commands.execute = (name, options) => {
    if (!RUNS.test(name) || panel.sessionContext.isReady) return execute(name, options);
    // The learner may click elsewhere meanwhile. A second Shift+Enter means the next cell.
    const asked = notebook.activeCell === lastAsked ? null : notebook.activeCell;
    lastAsked = notebook.activeCell;
    const running = waiting.then(() => {
      if (asked && notebook.widgets.includes(asked)) notebook.activeCellIndex = notebook.widgets.indexOf(asked);
      return { done: execute(name, options) };
    });
    waiting = running;
    return running.then(({ done }) => done);
  };
}

// `afterStart` is what to say once Python is ready.
export function watchPython(app, panel, words, say, afterStart) {
  // JupyterLite's own kernel objects. No public name leads to them.
  const kernels = app.serviceManager.kernels._kernelAPIClient;
  const { sessionContext } = panel;
  let timer = setTimeout(() => say(words.slowStart), SLOW_START); // the network may fail before there is a kernel

  function restart(reason = "") {
    afterStart = `${reason} ${words.restarted}`;
    sessionContext.restartKernel();
  }

  function offerRestart(text, delay) {
    const button = element("button", { onclick: () => restart() }, words.restart);
    clearTimeout(timer);
    timer = setTimeout(() => say(sessionContext.pendingInput ? words.input : text, button), delay);
  }

  async function watch(kernel) {
    const [execute, handle] = [kernel.executeRequest.bind(kernel), kernel.handleMessage.bind(kernel)];
    // JupyterLite ignores stop_on_error, and drops the waiting cells after any error.
    kernel.executeRequest = async (content) => {
      if (content.code && !content.silent) say();
      const reply = await execute(content.silent ? { ...content, code: SILENT + content.code } : content);
      return content.stop_on_error === false ? { ...reply, status: "ok" } : reply;
    };
    kernel.handleMessage = async (message) => {
      const began = Date.now();
      offerRestart(words.busy, LONG_RUN);
      kernel.isBusy = true;
      await handle(message).finally(() => (kernel.isBusy = false));
      if (kernel.isDisposed) return;
      clearTimeout(timer);
      if (Date.now() - began >= LONG_RUN) say();
    };
    kernel._worker.addEventListener("message", ({ data }) => {
      if (CRASH.test(data?._logMessage?.data)) restart(words.crashed);
    });
    say(words.starting);
    offerRestart(words.slowStart, SLOW_START);
    await kernel.ready;
    clearTimeout(timer);
    say(afterStart);
    afterStart = "";
  }

  // Running code cannot be interrupted without special headers, so the stop button restarts it.
  kernels.interrupt = async (id) => (await kernels.getModel(id))?.isBusy && restart();
  kernels.changed.connect((_kernels, { type, newValue }) => type === "add" && watch(newValue));
  kernels.listRunning().then((running) => running.forEach(async ({ id }) => watch(await kernels.getModel(id))));
}
