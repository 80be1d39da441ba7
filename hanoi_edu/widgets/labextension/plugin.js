// The JupyterLab plugin. It changes nothing in a notebook that does not use hanoi_edu.
import { holdEarlyKeys } from "./early-keys.js";
import { clearMapOnOtherSaves } from "./map.js";
import { easeProofs } from "./proofs.js";
import { easeRunning } from "./running.js";
import { keepVerdictsTrue } from "./saving.js";

// JupyterLab opens a link to another notebook in text and in plain HTML, but not in a widget.
function followCardLinks(app, panel) {
  panel.content.node.addEventListener("click", (event) => {
    const name = event.target.closest(".he-card a[href$='.ipynb']")?.getAttribute("href");
    if (!name) return;
    event.preventDefault();
    const path = panel.context.path.replace(/[^/]*$/, name);
    app.commands.execute("rendermime:handle-local-link", { path });
  });
}

export default {
  id: "hanoi-edu:plugin",
  description: "Keeps saved verdicts true, and shows proofs as they were typed.",
  autoStart: true,
  activate(app) {
    const href = new URL("style.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    holdEarlyKeys(app);
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        keepVerdictsTrue(panel);
        clearMapOnOtherSaves(app, panel);
        easeRunning(panel);
        followCardLinks(app, panel);
        easeProofs(panel.content);
      },
    });
  },
};
