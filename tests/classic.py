"""Drive nbclassic, a real front end that lacks our extension, as tests/lab.py drives JupyterLab."""

import tempfile
from pathlib import Path

import nbformat
from lab import Tab


class ClassicTab(Tab):
    """An open copy of a notebook, whose file is `path`. Cells are named by their ids."""

    def __init__(self, server, browser, notebook, name="notebook.ipynb", **options):
        self.path = Path(tempfile.mkdtemp(dir=server.root)) / name
        nbformat.write(notebook, self.path)
        address = f"nbclassic/notebooks/{self.path.relative_to(server.root).as_posix()}"
        permissions = ["clipboard-read", "clipboard-write"]
        super().__init__(browser, server.url(address), permissions=permissions, **options)
        self.wait_ready()

    def wait_ready(self):
        self.page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        self.wait_idle()

    def wait_idle(self):
        self.page.wait_for_function("Jupyter.notebook.kernel.is_connected()")
        self.page.evaluate(
            """() => {
                window.isIdle = false;
                const shell = { reply: () => (window.isIdle = true) };
                Jupyter.notebook.kernel.execute("", { shell }, { silent: true });
            }"""
        )
        self.page.wait_for_function("window.isIdle")

    def _place(self, cell_id):
        find = "id => Jupyter.notebook.get_cells().findIndex(cell => cell.id === id)"
        place = self.page.evaluate(find, cell_id)
        assert place >= 0, cell_id
        return place

    def cell(self, cell_id):
        return self.page.locator("#notebook .cell").nth(self._place(cell_id))

    def output(self, cell_id):
        return self.cell(cell_id).locator(".output")

    def run(self, *cell_ids):
        self.page.evaluate(
            "at => Jupyter.notebook.execute_cells(at)", [*map(self._place, cell_ids)]
        )
        self.wait_idle()

    def run_all(self):
        self.page.evaluate("Jupyter.notebook.execute_all_cells()")
        self.wait_idle()

    def set_source(self, cell_id, text):
        edit = "([at, text]) => Jupyter.notebook.get_cell(at).set_text(text)"
        self.page.evaluate(edit, [self._place(cell_id), text])

    def paste_over(self, cell_id):
        self.cell(cell_id).locator(".CodeMirror").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("ControlOrMeta+v")

    def save(self):
        """Save, and return the notebook as it now stands on disk."""
        self.page.evaluate("Jupyter.notebook.save_notebook().then(() => null)")
        return nbformat.read(self.path, as_version=4)

    def close(self):
        self.page.evaluate("new Promise(done => Jupyter.notebook.session.delete(done, done))")
        super().close()
