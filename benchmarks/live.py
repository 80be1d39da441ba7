"""The live site's first working widget and its download, beside a stock JupyterLite's `1 + 1`.

python benchmarks/live.py [--rounds 3] [--site DIR]

The stock site has the same Pyodide, and unchanged wheels of what its kernel needs, all served
from loopback. Each visit is cold. Sizes are those of the files served, each compressed with gzip.
"""

import argparse
import gzip
import json
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from lab import CHROMIUM, ONLY_LOOPBACK, PANEL

from hanoi_edu.course.live import downloads, runtime

ONLY_OURS = ("anywidget", "babel", "chardet", "ipywidgets", "jupyterlab_widgets", "psygnal")
ONLY_THEIRS = ("parso==0.8.8", "prompt_toolkit==3.0.53", "wcwidth==0.9.6")  # IPython asks for them


def build_stock(site):
    work = site.with_name("stock-source")
    (work / "files").mkdir(parents=True)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 + 1")])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    nbformat.write(notebook, work / "files" / "sum.ipynb")
    runtime.unpack_pyodide(downloads.pyodide(), work / "python")
    theirs = [path for name, path in downloads.wheels().items() if name not in ONLY_OURS]
    for wheel in [*theirs, *runtime.kernel_wheels()]:
        shutil.copy(wheel, work / "python")
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--dest", "python", *ONLY_THEIRS]
    downloads.run(pip, "pip failed", work)
    kernel = {
        "pyodideUrl": "./python/pyodide.mjs",
        "loadPyodideOptions": {"packages": runtime.write_lock(work / "python")},
    }
    settings = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    options = {
        "federated_extensions": [str(runtime.kernel_extension())],
        "ignore_sys_prefix": ["federated_extensions"],
        "output_dir": str(site),
    }
    (work / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    downloads.run([sys.executable, "-m", "jupyterlite_core", "build"], "no stock site", work)
    (work / "python").rename(site / "python")


@contextmanager
def counting(site):
    """Serve a folder. Gives its address, and the list of the files that were sent whole."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            sent.append(Path(source.name))
            super().copyfile(source, output)

        def log_message(self, *unused):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", sent
        server.shutdown()


def megabytes(paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


def browser_cpu():
    return sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(recursive=True))


def run_first_cells(page, count):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    )
    page.evaluate(f"{PANEL}.content.activeCellIndex = {count - 1}")
    page.evaluate(f"{PANEL}.content.extendContiguousSelectionTo(0)")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")


def stock_visit(page, url):
    page.goto(f"{url}notebooks/index.html?path=sum.ipynb")
    run_first_cells(page, 1)
    page.locator(".jp-OutputArea-output", has_text="2").wait_for()


def our_visit(page, url):
    """From the first page, until lesson 0's slider has redrawn its board through the kernel."""
    page.goto(url)
    page.locator(".map a:visible").first.click()
    run_first_cells(page, 4)
    page.locator(".he-sliders .he").first.wait_for()
    page.locator(".noUi-handle").first.press("ArrowRight")
    page.locator(
        ".he-sliders [alt*='4, 3, 2, 1'], .he-sliders [aria-label*='4, 3, 2, 1']"
    ).wait_for()


def next_lesson(page):
    page.locator("[data-action=map]").click()
    page.locator(".map li a:visible").nth(1).click()
    page.locator("[data-action=run]:enabled").wait_for()
    page.locator(".he-notice").wait_for(state="hidden")


def measure(site, visit):
    with counting(site) as (url, sent), sync_playwright() as driver, TemporaryDirectory() as own:
        # A profile on disk: a private window's cache is too small for the runtime.
        context = driver.chromium.launch_persistent_context(
            own, executable_path=CHROMIUM, args=[ONLY_LOOPBACK]
        )
        page = context.pages[0]
        page.set_default_timeout(600_000)
        began, cpu = time.monotonic(), browser_cpu()
        visit(page, url)
        found = {"seconds": time.monotonic() - began, "CPU seconds": browser_cpu() - cpu}
        first = len(sent)
        if visit is our_visit:
            next_lesson(page)
        context.close()
    again = [path for path in sent[first:] if path.parent.name == "python"]
    sizes = {"MB": sent[:first], "MB for the next lesson": sent[first:], "of that, runtime": again}
    return found | {name: megabytes(paths) for name, paths in sizes.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--site", type=Path, help="a live site that is built already")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        ours, stock = args.site or Path(scratch, "ours"), Path(scratch, "stock")
        if not args.site:
            command = [sys.executable, "-m", "hanoi_edu", "export", str(ours), "--live"]
            subprocess.run(command, check=True)
        build_stock(stock)
        rounds = [
            (measure(stock, stock_visit), measure(ours, our_visit)) for _ in range(args.rounds)
        ]
    print(f"{'':24}{'stock':>8}{'ours':>8}{'ratio':>8}")
    for name in rounds[0][0]:
        theirs, mine = (median(each[side][name] for each in rounds) for side in (0, 1))
        if theirs:
            print(f"{name:24}{theirs:8.1f}{mine:8.1f}{mine / theirs:8.2f}")
        else:
            print(f"{name:24}{'':8}{mine:8.2f}")


if __name__ == "__main__":
    main()
