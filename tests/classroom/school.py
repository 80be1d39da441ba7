"""What the classroom tests share: an assignment, and notebooks as students hand them in."""

import copy
import csv
import io
import json
import zipfile
from pathlib import Path

from hanoi_edu.cli import main

# One exercise of each kind. They are the tests' own, so that editing a lesson breaks nothing here.
EXERCISES = Path(__file__).with_name("own_exercises.py")
AUTOMATIC_POINTS = 10


def assign(folder, *options):
    assert main(["assign", "--exercises", str(EXERCISES), "--out", str(folder), *options]) == 0
    return folder


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def code(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}


def answered(notebook, student="", name="", extra=(), **sources):
    """A copy with the cells of these ids (`_` for `-`) rewritten, or deleted if given None."""
    notebook = copy.deepcopy(notebook)
    if student or name:
        sources["student"] = f'student_name = "{name}"\nstudent_id = "{student}"'
    for cell_id, source in sources.items():
        (cell,) = [c for c in notebook["cells"] if c.get("id") == cell_id.replace("_", "-")]
        if source is None:
            notebook["cells"].remove(cell)
        else:
            cell["source"] = source
    notebook["cells"] += map(code, extra)
    return notebook


def as_bytes(content):
    if isinstance(content, dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def two_proofs(folder, blank):
    files = {f"{n}.ipynb": answered(blank, f"s{n}", proof_answer="A proof.") for n in (1, 2)}
    return write_folder(folder, files)


def zipped(files, encoding=None):
    """With `encoding`, names are stored in it and unmarked, as Windows does."""

    class LegacyInfo(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits & ~0x800

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = (LegacyInfo if encoding else zipfile.ZipInfo)(name, (2025, 3, 1, 12, 0, 0))
            archive.writestr(info, as_bytes(content), zipfile.ZIP_DEFLATED)
    return data.getvalue()


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def page(folder, name):
    return (folder / "results" / name).read_text(encoding="utf-8")


def grade(folder, source, *options):
    """Run the command, and return the rows of grades.csv by student."""
    assert main(["grade", "--jobs", "1", str(folder), str(source), *map(str, options)]) == 0
    return {row["student"]: row for row in rows_of(folder / "results" / "grades.csv")}
