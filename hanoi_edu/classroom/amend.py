"""`hanoi-edu amend`: replace exercises of an assignment that students already have."""

import argparse
import shutil
import tempfile
from itertools import count
from pathlib import Path

from hanoi_edu.classroom.assign import verify, write
from hanoi_edu.classroom.assigning import handouts
from hanoi_edu.classroom.assigning.mending import changes, differs, fitted
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import locked, put_in_place
from hanoi_edu.classroom.gradescope.archive import AUTOGRADER
from hanoi_edu.classroom.grading.marks import Marks
from hanoi_edu.exercises.course import Course, following
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.loading import load_file
from hanoi_edu.language import _, joined, listed, speaking

_STORED = Path("teacher", "assignment.json")
_NBGRADER = Path("source")
_OPTIONAL = (_NBGRADER, Path("teacher", "key.html"), AUTOGRADER)  # in the order of `write`


def amend(args: argparse.Namespace) -> int:
    """Everything that can be refused is checked before the folder changes."""
    folder: Path = args.folder
    Assignment.load(folder)  # a wrong folder must not get a lock
    waiting = _("Another `grade` is running on this assignment. Waiting for it to finish.")
    with locked(folder / "teacher" / ".lock", waiting):
        old = Assignment.load(folder)
        with following(old.syllabus):
            mended = _mended(old, args.exercises)
        if not mended:
            print(_("The assignment already has these exercises as they are. Nothing was changed."))
            return 0
        new = old.amended(mended)
        _require_marks_to_fit(folder, new, args.encoding)
        own = tuple(each for each in new.exercises() if each.id in new.own_ids)
        with following(Course.of(new.syllabus, own=own)):
            verify(new)
            kept = _rewrite(folder, new)
            for before, after in zip(old.exercises(), new.exercises(), strict=True):
                if after.id in mended:
                    amended = _('Amended "{id}".').format(id=after.id)
                    print(joined([amended, *changes(before, after)]))
    print(handouts.size(new))
    print(_("The handouts and the key are rewritten. The earlier ones: {path}").format(path=kept))
    print(_("Handouts that students have still count. Run `grade` again to see what changes."))
    _print_steps_elsewhere(folder, old, new)
    return 0


def _print_steps_elsewhere(folder: Path, old: Assignment, new: Assignment) -> None:
    """Gradescope and nbgrader keep the faulty exercise until the teacher replaces their copy."""
    if (folder / AUTOGRADER).exists():
        message = _(
            "For Gradescope, upload {path} again, with {points} autograder points, and press "
            '"Regrade All Submissions".'
        )
        points = sum(each.points for each in new.exercises() if not each.is_marked_by_hand)
        print(message.format(path=folder / AUTOGRADER, points=points))
    if (folder / _NBGRADER).exists():
        message = _(
            "For nbgrader, copy {path} again, and run `generate_assignment` and `autograde` with "
            "--force."
        )
        pairs = zip(old.exercises(), new.exercises(), strict=True)
        if any(len(before.part_lines()) != len(after.part_lines()) for before, after in pairs):
            message = _(
                "The number of parts has changed, so {path} does not fit the notebooks that "
                "nbgrader gave out. Grade those with `hanoi-edu grade`."
            )
        print(message.format(path=folder / _NBGRADER))


def _mended(assignment: Assignment, file: Path) -> dict[str, list[Exercise]]:
    """By id, the file's exercises that differ from the assignment's, with each dealt version."""
    offered, stored = load_file(file), assignment.by_id()
    if offered.keys().isdisjoint(stored):
        message = _("{path} has no exercise of this assignment. Keep the ids, which are: {ids}.")
        raise ValueError(message.format(path=file, ids=listed(stored)))
    if others := [name for name in offered if name not in stored]:
        print(_("Not in this assignment, and so left out: {ids}").format(ids=listed(others)))
    fit = {n: [fitted(offered[n], old) for old in stored[n]] for n in stored if n in offered}
    return {name: new for name, new in fit.items() if any(map(differs, stored[name], new))}


def _require_marks_to_fit(folder: Path, assignment: Assignment, encoding: str | None) -> None:
    try:
        Marks(folder, assignment, [], encoding).stored()
    except ValueError as error:
        message = _("{problem} Change that line, and run `amend` again.")
        raise ValueError(message.format(problem=error)) from None


def _rewrite(folder: Path, assignment: Assignment) -> Path:
    """Write again all that `assign` wrote. Returns the folder that holds the replaced files."""
    teacher = folder / "teacher"
    kept = next(path for n in count(1) if not (path := teacher / "earlier" / str(n)).exists())
    with tempfile.TemporaryDirectory(dir=teacher, prefix=".hanoi-edu-") as scratch:
        draft = Path(scratch, "new")
        with speaking(assignment.language):
            write(assignment, draft, *((folder / each).exists() for each in _OPTIONAL))
        names = [path.relative_to(draft) for path in draft.rglob("*") if path.is_file()]
        for name in names:
            if (folder / name).exists():
                (kept / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(folder / name, kept / name)
        # The assignment comes last, so that the same command finishes a run that was stopped.
        for name in sorted(names, key=lambda name: name == _STORED):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            put_in_place(draft / name, folder / name)
    return kept
