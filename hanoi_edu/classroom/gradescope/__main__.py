"""What the zip's scripts run as root: `prepare` once, and then `grade` for each submission."""

import shutil
import sys
import tempfile
from pathlib import Path

from hanoi_edu.classroom.files import read_json
from hanoi_edu.classroom.gradescope import container
from hanoi_edu.classroom.gradescope.autograder import GradescopePaths, grade
from hanoi_edu.classroom.grading.sandbox import Sandbox


def _require_key_to_pass(source: Path, sandbox: Sandbox) -> None:
    """Stop the build of an image that would grade wrongly."""
    with tempfile.TemporaryDirectory() as scratch:
        trial = GradescopePaths(Path(scratch))
        trial.source.symlink_to(source)
        trial.submission.mkdir()
        shutil.copy(source / "teacher" / "key.ipynb", trial.submission)
        grade(trial, sandbox)
        tests = read_json(trial.results)["tests"]
    if failed := [test["name"] for test in tests if test.get("score") != test.get("max_score")]:
        sys.exit(f"The key fails in this image: {failed}")
    print("The key earns all automatic points in this image.")


def main(step: str) -> None:
    paths = GradescopePaths(Path("/autograder"))
    sandbox = container.lock_down(paths.root)
    if step == "prepare":
        container.hide_solutions()
        _require_key_to_pass(paths.source, sandbox)
    else:
        grade(paths, sandbox, container.memory_for_reading)


if __name__ == "__main__":
    main(sys.argv[1])
