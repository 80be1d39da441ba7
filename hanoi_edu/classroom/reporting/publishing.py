"""Write the results folder, and tell the teacher what is in it and what to look at."""

import filecmp
import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from hanoi_edu.classroom.files import put_in_place
from hanoi_edu.classroom.grading.marks import Marks
from hanoi_edu.classroom.grading.marks_file import PENALTY
from hanoi_edu.classroom.grading.results import ClassResults, grade_rows
from hanoi_edu.classroom.grading.score_changes import no_longer_late, score_changes
from hanoi_edu.classroom.reporting import feedback
from hanoi_edu.classroom.reporting.class_report import ClassReport
from hanoi_edu.classroom.reporting.gradebook import Gradebook
from hanoi_edu.classroom.reporting.proofs import write_proofs
from hanoi_edu.classroom.tables import format_number, write_table
from hanoi_edu.language import _, joined, listed

MOST_WARNINGS = 20  # that are printed; grades.csv has them all


def _print_list(heading: str, lines: Sequence[str]) -> None:
    """Print a list, without the control characters that a student's text may hold."""
    if lines:
        print(heading)
    for line in lines:
        print("  " + "".join(char if char.isprintable() else " " for char in line))


def print_changes(marks: Marks) -> None:
    _print_list(_("Marks that changed:"), marks.changes)
    heading = _("Not taken, as they were changed later. To go back, edit {path}:")
    _print_list(heading.format(path=marks.path), marks.passed_over)


def publish(results: ClassResults, gradebook: Gradebook | None, scale: bool) -> None:
    folder, report = results.folder, ClassReport(results.assignment, results.of_students())
    grades_changed = _write_grades(folder, grade_rows(results.assignment, results.of_students()))
    report.write(folder / "report.html")
    places = {exercise.answered_in for exercise in results.assignment.exercises()}
    if places & {"text", "code"}:
        write_proofs(folder / "proofs.html", results)
    returned = feedback.write_all(results, gradebook)

    print("\n".join(report.summary()))
    _print_marks_for_everyone(results)
    suspects = (report.exercises[index] for index in report.suspects)
    lines = [f"{each.exercise.id}: {each.failures.describe()}" for each in suspects]
    _print_list(_("Check the key first. Nearly everyone fails these in the same way:"), lines)
    warned: dict[str, list[str]] = defaultdict(list)
    for line in report.lines:
        warned[joined(line.warnings)].append(line.id)
    warnings = [f"{listed(ids)}: {text}" for text, ids in warned.items() if text]
    if len(warnings) > MOST_WARNINGS:
        more = _("More, in the column `reason` of the grades: {count}")
        warnings[MOST_WARNINGS:] = [more.format(count=len(warnings) - MOST_WARNINGS)]
    _print_list(_("Look at these before you sign the grades:"), warnings)
    heading = _(
        "These marks differ, so none of them counts yet. Type the right one into {path}, and run "
        "`grade` again:"
    )
    _print_list(heading.format(path=results.marks.path), results.marks.conflicts())
    _set_aside(folder, set((folder / "feedback").glob("*.html")) - returned.pages)
    if strangers := results.marks.strangers():
        message = _("{path} has marks for students who are not in this run: {ids}")
        print(message.format(path=results.marks.path, ids=listed(strangers)))
    print(_("Grades: {path}").format(path=folder / "grades.csv"))
    print(_("Class report: {path}").format(path=folder / "report.html"))
    if "text" in places:
        print(_("Written answers to mark: {path}").format(path=folder / "proofs.html"))
    elif "code" in places:
        print(_("Code answers, to change a score: {path}").format(path=folder / "proofs.html"))
    print(_("Feedback pages: {path}").format(path=folder / "feedback"))
    _print_list(_("Feedback in one file: {path}").format(path=returned.path), returned.advice())
    if gradebook:
        _fill(gradebook, results, scale)
    elif grades_changed:
        message = _(
            "The gradebook is out of date, and is now {path}. Add --gradebook for a new one."
        )
        for filled in folder.glob("gradebook.*"):
            put_in_place(filled, folder / "earlier" / filled.name)
            print(message.format(path=folder / "earlier" / filled.name))


def _print_marks_for_everyone(results: ClassResults) -> None:
    """Say whom the late penalty reaches, and whom a mark for `*` does not."""
    marks = results.marks
    if percent := marks.for_everyone(PENALTY).points:
        late = [result.entry.student.id for result in results.of_students() if result.points_off]
        message = _("Late penalty: {percent}%. Scores that it lowers: {count}.")
        print(message.format(percent=format_number(percent), count=len(late)))
        if not any(entry.late for entry in results.entries):
            print(_('No work is marked late. Put late work in a download with "late" in its name.'))
    shared = {
        each.id: marks.for_everyone(each.id).points for each in results.assignment.exercises()
    }
    lower = [
        f"{result.entry.student.id}, {answer.exercise.id}: {answer.mark}"
        for result in (results.of_students() if any(shared.values()) else ())
        for answer in result.answers
        if answer.mark.points is not None and answer.mark.points < (shared[answer.exercise.id] or 0)
    ]
    heading = _(
        "These marks are below the one for `*`, and come first. To lift one, delete it in {path}:"
    )
    _print_list(heading.format(path=marks.path), lower)


def _set_aside(folder: Path, stale: set[Path]) -> None:
    if stale:
        (folder / "earlier").mkdir(exist_ok=True)
        for page in stale:
            page.replace(folder / "earlier" / page.name)
        message = _(
            "Ids of the last run that are not in this one: {count}. Their results are in {path}. "
            "A roster or gradebook can give a student a new id. If someone is left out, name all "
            "the downloads in one command."
        )
        print(message.format(count=len(stale), path=folder / "earlier"))


def _write_grades(folder: Path, rows: Iterable[list[object]]) -> bool:
    """True if the grades changed. The file that is replaced may have been edited, so it is kept."""
    path, draft = folder / "grades.csv", folder / ".grades.csv"
    write_table(draft, rows)
    changed = path.exists() and not filecmp.cmp(path, draft, shallow=False)
    changes = score_changes(path, draft) if changed else []
    dropped = no_longer_late(path, draft) if changed else []
    if changed:
        (folder / "earlier").mkdir(exist_ok=True)
        stamp = datetime.fromtimestamp(path.stat().st_mtime).strftime("%Y%m%d-%H%M%S-%f")
        shutil.copy2(path, folder / "earlier" / f"grades-{stamp}.csv")
    put_in_place(draft, path)
    _print_list(_("Scores that changed since the last run:"), changes)
    heading = _(
        "The last run had late work of these students, and this one has none. If you left out a "
        "download, run `grade` again, and name them all:"
    )
    _print_list(heading, dropped)
    return changed


def _fill(gradebook: Gradebook, results: ClassResults, scale: bool) -> None:
    most, possible = results.assignment.max_score, gradebook.points_possible
    factor = possible / most if scale and possible else 1
    scores = [
        (result.entry, None if result.is_provisional else result.score * factor)
        for result in results.of_students()
        if result.score is not None
    ]
    path = results.folder / f"gradebook{gradebook.table.path.suffix or '.csv'}"
    filled = gradebook.fill(scores, path)
    message = _('Gradebook: {path}. Scores filled in under "{column}": {count}.')
    print(message.format(path=path, column=gradebook.title, count=filled.count))
    _print_list(_("These replace other scores in the gradebook:"), filled.replaced)
    for reason, ids in filled.left_out.items():
        print(_(reason).format(ids=listed(ids)))
    if scale and not possible:
        print(_("The gradebook gives no maximum for that column, so the scores are not scaled."))
    if gradebook.columns.worksheet:
        print(_("Moodle skips a grade that changed after the export, so use a fresh export."))
