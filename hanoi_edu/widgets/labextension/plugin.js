// The JupyterLab plugin. It changes nothing in a notebook that does not use hanoi_edu.
import { easeProofs } from "./proofs.js";
import { easeRunning } from "./running.js";
import { keepVerdictsTrue } from "./saving.js";

export default {
  id: "hanoi-edu:plugin",
  description: "Keeps saved verdicts true, and shows proofs as they were typed.",
  autoStart: true,
  activate(app) {
    const href = new URL("style.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        keepVerdictsTrue(panel);
        easeRunning(panel);
        easeProofs(panel.content);
      },
    });
  },
};
