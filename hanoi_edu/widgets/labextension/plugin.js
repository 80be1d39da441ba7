// The JupyterLab plugin. It changes nothing in a notebook that does not use hanoi_edu.
import { holdEarlyKeys } from "./early-keys.js";
import { clearMapOnOtherSaves } from "./map.js";
import { easeProofs } from "./proofs.js";
import { easeRunning } from "./running.js";
import { keepVerdictsTrue } from "./saving.js";

// Only our server extension knows a renamed notebook's path. The live site looks it up by itself.
async function renamedPath({ serviceManager: { serverSettings } }, source, name) {
  if (document.querySelector(".he-bar")) return null;
  const headers = serverSettings.token ? { Authorization: `token ${serverSettings.token}` } : {};
  const response = await fetch(`${serverSettings.baseUrl}hanoi-edu/link?${new URLSearchParams({ source, name })}`, { headers });
  return (await response.json()).path;
}

// JupyterLab opens a link to another notebook in text and in plain HTML, but not in a widget.
function followCardLinks(app, panel) {
  panel.content.node.addEventListener("click", async (event) => {
    const name = event.target.closest(".he-card a[href$='.ipynb']")?.getAttribute("href");
    if (!name) return;
    event.preventDefault();
    const source = panel.context.path;
    const path = (await renamedPath(app, source, name).catch(() => null)) ?? source.replace(/[^/]*$/, name);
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
