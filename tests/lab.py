"""Drive a real JupyterLab, or Notebook 7, with the system's Chromium.

In a test, take the `lab` fixture (or `notebook7`):

    tab = lab.open(["import hanoi_edu as he", "he.play(3)"], dark=True, width=800)  # or a path
    tab.run_all()
    tab.output(1).get_by_role("button", name="Undo").click()  # tab.page is Playwright's page
    tab.wait_idle()
    assert tab.errors == tab.outside == tab.axe() == []

`tab.source(i)`, `tab.set_source(i, text)`, `tab.run(i)` and `tab.save()` work on the notebook,
and `lab.next_day(tab)` reopens it with a new kernel, in a new page.
JupyterLab is slow to load, so `lab.open` takes over the page of an earlier test. A test that alters
the page itself, or needs other settings, passes `own_page=True`.
For a page with no kernel, take the `visit` fixture: `tab = visit(html_path, dark=True)`.
In a script: `with running_lab() as lab: ...`.

To look at a whole notebook (.ipynb, or a lesson's .md source), screen by screen:

    python tests/lab.py NOTEBOOK OUTDIR [--dark] [--width 800] [--lang zh] [--no-run]
"""

import argparse
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat
import psutil
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

PATIENCE = 120  # seconds; only a failing test waits this long
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
# anywidget says this on a busy machine. keepListening in core.js makes it harmless.
SLOW_LOAD = "[anywidget] Failed to initialize model."
EXTENSION = Path(__file__).parents[1] / "hanoi_edu/widgets/labextension"
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# Each window would load two hidden pages for its address bar, which doubles the cost of a tab.
# This option replaces Playwright's own list, so those that keep tests steady and quiet follow.
FEWER_FEATURES = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch,SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin"
)
# The extra [live] installs a JupyterLite extension, which JupyterLab reports and does not load.
ONLY_FOR_LITE = "Shared module @jupyterlite/"
PANEL = "window.jupyterapp.shell.currentWidget"
KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}


@contextmanager
def chromium():
    """A browser in which no name resolves, so a request for the outside is seen but not sent."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[ONLY_LOOPBACK, FEWER_FEATURES]
        )
        yield browser
        browser.close()


class Tab:
    """A page, with its console `errors` and the requests it made for the `outside`."""

    def __init__(self, browser, url, *, dark=False, width=1200, height=900, **context_options):
        self.errors, self.outside = [], []
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            **context_options,  # such as reduced_motion="reduce" or has_touch=True
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("console", self._note_message)
        self.page.on("pageerror", self._note_exception)
        self.page.on("request", self._note_request)
        self.page.goto(url)

    def _note_exception(self, error):
        if SLOW_LOAD not in str(error) and ONLY_FOR_LITE not in str(error):
            self.errors.append(error.stack or str(error))

    def _note_message(self, message):
        if message.type == "error" and ONLY_FOR_LITE not in message.text:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _note_request(self, request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname not in ("127.0.0.1", "localhost"):
            self.outside.append(request.url)

    def axe(self, selector=".he"):
        """The serious accessibility violations inside our widgets, one line each."""
        assert self.page.locator(selector).count(), f"nothing matches {selector}"
        violations = Axe().run(self.page, context=selector).response["violations"]
        return [
            f"{violation['id']}: {node['html'][:200]}: {node.get('failureSummary')}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    def close(self):
        self.context.close()


class NotebookTab(Tab):
    """An open notebook, whose file is `path`. Cells count from 0."""

    def __init__(self, browser, url, path, **options):
        super().__init__(browser, url, **options)
        self.path = path
        self.page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext")
        self.finish(f"jupyterapp.restored.then(() => {PANEL}.sessionContext.ready)")
        self.page.evaluate("jupyterapp.shell.collapseLeft()")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.wait_idle()

    def switch_to(self, path, address, width=1200, height=900):
        """Open another notebook in this page, after `clear`."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.path, self.errors, self.outside = path, [], []
        self.command("docmanager:open", path=address)
        self.page.wait_for_function(f"{PANEL}?.context?.path === {json.dumps(address)}")
        self.finish(f"{PANEL}.revealed.then(() => {PANEL}.sessionContext.ready)")
        self.wait_idle()

    def clear(self):
        """Close the page's notebooks unsaved, and stop their kernels."""
        self.finish(
            """Promise.all([...jupyterapp.shell.widgets("main")].map(async widget => {
                await widget.sessionContext?.shutdown();
                widget.dispose();
            }))"""
        )

    def finish(self, promise):
        """Wait for a JavaScript promise. Playwright's `evaluate` would wait for ever."""
        note = "() => (outcome = {}), error => (outcome = {error: String(error)})"
        self.page.evaluate(f"() => {{ window.outcome = null; ({promise}).then({note}) }}")
        outcome = self.page.wait_for_function("window.outcome", polling=50).json_value()
        assert not outcome, f"{promise}: {outcome}"

    def command(self, name, **arguments):
        self.finish(f"jupyterapp.commands.execute({name!r}, {json.dumps(arguments)})")

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_idle()

    def run(self, index):
        self.page.evaluate(f"{PANEL}.content.deselectAll()")
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")
        self.wait_idle()

    def wait_idle(self):
        """Wait until the kernel has dealt with all that was sent, and the page has settled."""
        kernel = f"{PANEL}.sessionContext.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        nothing = "{code: '', silent: true, store_history: false}"
        self.finish(f"{kernel}.requestExecute({nothing}).done")
        self.page.wait_for_function(
            """async () => {
                const size = () => document.querySelectorAll(".jp-OutputArea *").length;
                const before = size();
                await new Promise(done => setTimeout(done, 300));
                const loading = [...document.querySelectorAll(".jp-OutputArea-output")]
                    .some(output => output.textContent === "Loading widget...");
                return before === size() && !loading;
            }"""
        )

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-OutputArea").first

    def source(self, index):
        return self.page.evaluate(f"{PANEL}.model.cells.get({index}).sharedModel.getSource()")

    def set_source(self, index, text):
        self.page.evaluate(f"s => {PANEL}.model.cells.get({index}).sharedModel.setSource(s)", text)

    def exceptions(self):
        """The tracebacks that cells show."""
        selector = '.jp-OutputArea-output[data-mime-type="application/vnd.jupyter.stderr"]'
        return self.page.locator(selector).all_inner_texts()

    def save(self):
        """Save, and return the notebook as it now stands on disk."""
        self.finish(f"{PANEL}.context.save()")
        return nbformat.read(self.path, as_version=4)

    def screenshots(self, folder):
        """Photograph the notebook from top to bottom, a screen at a time."""
        scroller = self.page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
        last, top = self.page.locator(".jp-Notebook .jp-Cell").last, 0
        for number in itertools.count(1):
            scroller.evaluate("(element, top) => { element.scrollTop = top }", top)
            self.page.wait_for_timeout(250)
            path = Path(folder) / f"{self.path.stem}-{number:02}.png"
            self.page.screenshot(path=path)
            yield path
            view, end = scroller.bounding_box(), last.bounding_box()
            if end["y"] + end["height"] <= view["y"] + view["height"] + 1:
                return
            top += view["height"] - 60

    def close(self):
        if not self.page.is_closed():
            self.page.evaluate(f"{PANEL}?.sessionContext?.shutdown()")
        super().close()


class Server:
    """A Jupyter server on loopback that keeps all its files under `home`.

    `arguments` are Python's: a module that starts a server, and its options.
    """

    def __init__(self, home, arguments=("-m", "jupyterlab"), python=sys.executable, **variables):
        self.home, self.root = Path(home), Path(home) / "files"
        self.root.mkdir(parents=True, exist_ok=True)
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        private = {name: str(self.home / name.lower()) for name in folders}
        # Extensions that come with the test tools only slow every page down.
        unused = dict.fromkeys(["@jupyter/nbgrader", "jupyterlab-jupytext"], True)
        page_config = self.home / "jupyter_config_dir/labconfig/page_config.json"
        page_config.parent.mkdir(parents=True, exist_ok=True)
        page_config.write_text(json.dumps({"disabledExtensions": unused, "buildCheck": False}))
        # An editable install holds a copy of our extension, which may be older than this one.
        ours = self.home / "jupyter_data_dir/labextensions/hanoi-edu"
        shutil.copytree(EXTENSION, ours, dirs_exist_ok=True)
        private["JUPYTER_PATH"] = private["JUPYTER_DATA_DIR"]
        options = ["--no-browser", "--LabApp.expose_app_in_browser=True"]
        options += [] if "--port" in arguments else ["--port=0"]
        options += ["--JupyterNotebookApp.expose_app_in_browser=True"]
        if "hanoi_edu" not in arguments:  # our own command must see to these by itself
            options += ["--ip=127.0.0.1", "--allow-root", "--LabApp.extension_manager=readonly"]
        self.log = self.home / "server.log"
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [python, *arguments, *options],
                cwd=self.root,
                env={**os.environ, **private, **variables},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.info = self._wait_for_info(Path(private["JUPYTER_RUNTIME_DIR"]))

    def _wait_for_info(self, runtime):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            if any(runtime.glob("jpserver-*-open.html")):  # written just after the .json
                info = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
                with suppress(ConnectionRefusedError):  # the files come before the port opens
                    socket.create_connection((info["hostname"], info["port"])).close()
                    return info
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(self.log.read_text(encoding="utf-8", errors="replace"))

    def url(self, path=""):
        return f"{self.info['url']}{quote(path)}?token={self.info['token']}"

    def set(self, plugin, **settings):
        """Write a user setting of JupyterLab's, for the pages that are opened from now on."""
        path = self.home / "jupyter_config_dir/lab/user-settings/@jupyterlab" / plugin
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".jupyterlab-settings").write_text(json.dumps(settings), encoding="utf-8")

    def stop(self):
        if self.process.poll() is None:
            kernels = psutil.Process(self.process.pid).children(recursive=True)
            self.process.terminate()
            for survivor in psutil.wait_procs([psutil.Process(self.process.pid), *kernels], 20)[1]:
                survivor.kill()
            self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()


class Lab:
    """Opens notebooks, each with a folder and a kernel of its own.

    `spare` holds the loaded pages that no test is using, by their options.
    """

    def __init__(self, server, browser, spare=None):
        self.server, self.browser, self.app = server, browser, "lab"
        self.spare, self.tabs = {} if spare is None else spare, {}
        server.set("apputils-extension/notification", fetchNews="false", checkForUpdates=False)
        # Draw every cell at once, on screen or not, so that tests can find them all.
        server.set("notebook-extension/tracker", windowingMode="none")

    def open(self, notebook, *, name="notebook.ipynb", own_page=False, **options):
        """Open a copy of a notebook: a path, a NotebookNode, or a list of cells or of code."""
        if isinstance(notebook, str | Path):
            name, notebook = Path(notebook).name, nbformat.read(notebook, as_version=4)
        elif isinstance(notebook, list | tuple):
            cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in notebook]
            metadata = {"kernelspec": KERNELSPEC, "hanoi_edu": {"format": 1}}
            notebook = nbformat.v4.new_notebook(cells=cells, metadata=metadata)
        path = Path(tempfile.mkdtemp(dir=self.server.root)) / name
        nbformat.write(notebook, path)
        kind = None if own_page else self._kind_of_page(**options)
        if kind in self.spare:
            tab = self.spare.pop(kind)
            size = {side: options[side] for side in ("width", "height") if side in options}
            self.tabs[tab] = kind
            tab.switch_to(path, self.address(path), **size)
        else:
            self.tabs[tab := self.reopen(path, **options)] = kind
        return tab

    def _kind_of_page(self, width=None, height=None, dark=False, **options):
        """Pages of one kind differ only in size. Notebook 7 needs a page for each notebook."""
        return (dark, *options.items()) if self.app == "lab" else None

    def address(self, path):
        return path.relative_to(self.server.root).as_posix()

    def reopen(self, path, **options):
        """Open a file that is under the server's root already, in a new page."""
        theme = "JupyterLab Dark" if options.get("dark") else "JupyterLab Light"
        self.server.set("apputils-extension/themes", theme=theme)
        view = f"lab/workspaces/w{time.time_ns()}/tree" if self.app == "lab" else "notebooks"
        url = self.server.url(f"{view}/{self.address(path)}")
        tab = NotebookTab(self.browser, url, path, **options)
        self.tabs[tab] = self._kind_of_page(**options)
        return tab

    def next_day(self, tab, **options):
        """Save, stop the kernel, and open the file in a new page."""
        tab.save()
        tab.close()
        return self.reopen(tab.path, **options)

    def close(self, keep_pages=False):
        while self.tabs:
            tab, kind = self.tabs.popitem()
            if keep_pages and kind and kind not in self.spare and not tab.page.is_closed():
                tab.clear()
                self.spare[kind] = tab
            else:
                tab.close()


@contextmanager
def running_lab():
    with tempfile.TemporaryDirectory() as home, Server(home) as server, chromium() as browser:
        yield Lab(server, browser)


def main():
    parser = argparse.ArgumentParser(description="Run a copy of a notebook and photograph it.")
    parser.add_argument("notebook", type=Path, help="an .ipynb file, or a lesson's .md source")
    parser.add_argument("outdir", type=Path)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--width", type=int, default=1200)
    parser.add_argument("--height", type=int, default=1200)
    parser.add_argument("--lang", default="en", help="the language for an .md source")
    parser.add_argument("--no-run", action="store_true", help="show the stored outputs")
    args = parser.parse_args()
    notebook = args.notebook
    if notebook.suffix == ".md":
        from our_lessons import assemble

        notebook = assemble(notebook, args.lang)
    with running_lab() as lab:
        name = f"{args.notebook.stem}.ipynb"
        tab = lab.open(notebook, name=name, dark=args.dark, width=args.width, height=args.height)
        if not args.no_run:
            tab.run_all()
        print(*tab.screenshots(args.outdir), sep="\n")
        print("cell errors:", tab.exceptions())
        print("console errors:", tab.errors)
        print("outside requests:", tab.outside)
        print("axe:", tab.axe() if tab.page.locator(".he").count() else "no widgets")


if __name__ == "__main__":
    main()
