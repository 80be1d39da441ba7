"""Serve a built site on loopback, and drive its pages with Playwright. See tests/lab.py."""

import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import nbformat
from lab import PANEL, NotebookTab, Tab
from playwright.sync_api import Error as PlaywrightError

START = 300_000  # ms; only a failing test waits this long


@contextmanager
def serving(folder):
    """`python -m http.server` on the folder's parent. Gives the address of the sub-path."""
    command = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "0"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, cwd=Path(folder).parent, **options) as server:
        try:
            port = re.search(r"port (\d+)", server.stdout.readline())[1]
            yield f"http://127.0.0.1:{port}/{quote(Path(folder).name)}/"
        finally:
            server.terminate()


class SiteTab(NotebookTab):
    """A browser with its own storage. It begins on the site's first page."""

    def __init__(self, browser, url, **options):
        Tab.__init__(self, browser, url, **options)
        self.url = url
        self.context.on("request", self._note_request)  # those of workers too
        self.page.set_default_timeout(START)
        self.context.set_default_timeout(START)

    def open(self, path):
        self.page.goto(f"{self.url}app/notebooks/index.html?path={quote(path)}")
        self.wait_ready()

    def wait_readable(self):
        self.page.locator(".he-bar [data-action=run]:enabled").wait_for()
        self.path = Path(self.page.evaluate(f"{PANEL}.context.path"))

    def wait_ready(self):
        self.wait_readable()
        self.wait_idle()

    def press(self, action):
        self.page.locator(f"[data-action={action}]:visible").click()

    def download(self, action, folder, student=None):
        """`action` is a button's, or a function. `student` is what to type if a name is asked."""
        with self.page.expect_download() as download:
            action() if callable(action) else self.press(action)
            if student is not None:
                self.give_name(*student)
        path = Path(folder) / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def give_name(self, *texts):
        dialog = self.page.locator(".he-name")
        for index, text in enumerate(texts):
            dialog.locator("input").nth(index).fill(text)
        dialog.locator(f"[value={'named' if texts else 'unnamed'}]").click()

    def choose_in_file_menu(self, label):
        self.page.get_by_role("menuitem", name="File").click()
        self.page.locator(".lm-Menu").get_by_text(label, exact=True).click()

    def rename(self, name):
        self.choose_in_file_menu("Rename…")
        self.page.locator(".jp-Dialog input").fill(name)
        self.page.locator(".jp-Dialog .jp-mod-accept").click()

    def go_home(self, counted=True):
        """With `counted`, wait until the first page has read the stored work."""
        self.press("map")
        self.page.locator(f"main[aria-busy{'=false' * counted}]").wait_for()

    def write(self, cell_id, source):
        self.set_source([cell.id for cell in self.notebook().cells].index(cell_id), source)

    def sources(self):
        return [cell.source for cell in self.notebook().cells]

    def upload(self, action, path):
        with self.page.expect_file_chooser() as chooser:
            self.press(action)
        chooser.value.set_files(path)

    def notebook(self):
        return nbformat.from_dict(self.page.evaluate(f"{PANEL}.model.toJSON()"))

    def index_of(self, text):
        return next(at for at, cell in enumerate(self.notebook().cells) if text in cell.source)

    def show(self, index):
        """Scroll to a cell, which is drawn only when it is near the screen. Returns its node."""
        self.finish(f"{PANEL}.content.scrollToItem({index}, 'center')")
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def follow_link(self, start, to=None):
        """Click the link to a notebook, now named `to`. A click can miss during a scroll."""
        to = to or start
        index = self.index_of(f"({start}")
        for _try in range(6):
            with suppress(PlaywrightError):
                if f"path={to}" not in self.page.url:
                    self.show(index).locator(f"a[href*='{start}']").last.click(timeout=10_000)
                return self.page.wait_for_url(f"**/*path={to}*", timeout=15_000)
        raise AssertionError(f"The link to {start} led to {self.page.url}")

    def python(self, code):
        """Run code in a new last cell, and return the text of its outputs."""
        add = "source => model.addCell({cell_type: 'code', source})"
        self.page.evaluate(add.replace("model", f"void {PANEL}.model.sharedModel"), code)
        self.run(len(self.notebook().cells) - 1)
        return text_of(self.notebook().cells[-1])

    def printed(self, code):
        """Run code in the kernel and not in a cell, which is quicker. Returns what it prints."""
        return self.page.evaluate(
            f"""async code => {{
                const run = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
                let text = "";
                run.onIOPub = ({{content}}) => void (text += content.text ?? content.evalue ?? "");
                await run.done;
                return text;
            }}""",
            code,
        )

    def wait_saved(self):
        self.page.wait_for_function(f"!{PANEL}.model.dirty")

    def close(self):
        Tab.close(self)


def text_of(cell):
    pieces = (
        each.get("text") or "\n".join(each.get("traceback", [])) or each.data.get("text/plain", "")
        for each in cell.get("outputs", [])
    )
    return re.sub(r"\x1b\[[\d;]*m", "", "".join("".join(piece) for piece in pieces))
