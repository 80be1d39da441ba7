"""What a regrade changes: the new grades.csv against the one that it replaces."""

from pathlib import Path

from hanoi_edu.checking.feedback import UNMARKED
from hanoi_edu.classroom.grading.results import COLUMNS, LAST_COLUMNS
from hanoi_edu.classroom.tables import Table, format_number, parse_number, read_table
from hanoi_edu.language import _

_Scores = dict[str, dict[str, str]]  # by student, and then by exercise or _TOTAL
_TOTAL = ""


def score_changes(old_file: Path, new_file: Path) -> list[str]:
    """A line for each score that differs. Of work that comes or goes, only the total is given."""
    if not old_file.exists():
        return []
    try:
        old, new = _scores(old_file), _scores(new_file)
    except (OSError, ValueError):
        return [_("This is not known, as the earlier {path} cannot be read.").format(path=old_file)]
    lines = []
    total = _("total score")
    for student, scores in new.items():
        before = old.get(student, {_TOTAL: _shown("")})
        if _shown("") in (before[_TOTAL], scores[_TOTAL]):
            before = {_TOTAL: before[_TOTAL]}
        lines += [
            f"{student}, {exercise or total}: {before[exercise]} → {score}"
            for exercise, score in scores.items()
            if before.get(exercise, score) != score
        ]
    return lines


def no_longer_late(old_file: Path, new_file: Path) -> list[str]:
    """The students in both files whose work only the old one marks as late, if that is known."""
    try:
        old, new = _lateness(old_file), _lateness(new_file)
    except (OSError, ValueError):
        return []
    return [student for student, is_late in new.items() if old.get(student) and not is_late]


def _lateness(path: Path) -> dict[str, bool]:
    table = _table(path)
    student, late = map(table.header.index, ("student", "late"))
    return {row[student]: bool(row[late]) for row in table.body}


def _table(path: Path) -> Table:
    """The file may have been saved by a spreadsheet, so its columns are found by their headings."""
    return read_table(path, lambda headings: {"student", "score"} <= {*headings}, "")


def _scores(path: Path) -> _Scores:
    table = _table(path)
    headings = table.header
    columns = {h: n for n, h in enumerate(headings) if h and h not in (*COLUMNS, *LAST_COLUMNS)}
    columns[_TOTAL], student = headings.index("score"), headings.index("student")
    return {row[student]: {h: _shown(row[n]) for h, n in columns.items()} for row in table.body}


def _shown(cell: str) -> str:
    if (number := parse_number(cell)) is not None:
        return format_number(number)
    return _("unmarked") if cell == UNMARKED else cell or _("no score")
