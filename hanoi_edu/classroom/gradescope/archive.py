"""teacher/autograder.zip: Gradescope's two scripts, our wheel and the assignment."""

import sys
import tempfile
from pathlib import Path

from hanoi_edu.classroom.assigning import handouts
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import write_json
from hanoi_edu.course.wheels import write_wheel, write_zip

AUTOGRADER = Path("teacher", "autograder.zip")  # in an assignment's folder
# Grading imports all but numpy, which an answer can also use under `grade`.
_LIBRARIES = ("babel", "chardet", "ipython", "nbformat", "numpy", "psutil")
_SCRIPTS = ("setup.sh", "run_autograder")


def write_autograder(assignment: Assignment, path: Path) -> None:
    """The zip's root is also an assignment folder, with one handout."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name in _SCRIPTS:
            (root / name).write_bytes(Path(__file__).with_name(name).read_bytes())
        (root / "python-version").write_text("{}.{}".format(*sys.version_info), encoding="ascii")
        write_wheel(root, _LIBRARIES)
        assignment.save(root)
        write_json(root / "teacher" / "key.ipynb", handouts.key(assignment))
        write_json(root / "handout" / "blank.ipynb", handouts.handout(assignment))
        files = sorted(file for file in root.rglob("*") if file.is_file())
        write_zip(path, ((file.relative_to(root).as_posix(), file.read_bytes()) for file in files))
