"""`hanoi-edu grade`, from the download to the results folder."""

import argparse
import filecmp
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from tqdm import tqdm

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.matching import Entry, collect
from hanoi_edu.classroom.files import file_stem, put_in_place, read_json
from hanoi_edu.classroom.grading.batch import Batch
from hanoi_edu.classroom.grading.marks import Marks
from hanoi_edu.classroom.grading.results import (
    MISSING,
    NEEDS_MARKING,
    NOT_GRADED,
    Result,
    grade_rows,
)
from hanoi_edu.classroom.grading.sandbox import Sandbox
from hanoi_edu.classroom.reporting import pages
from hanoi_edu.classroom.reporting.class_report import Report
from hanoi_edu.classroom.reporting.gradebook import Gradebook
from hanoi_edu.classroom.roster import Roster, read_roster
from hanoi_edu.classroom.tables import format_number, write_table
from hanoi_edu.exercises.model import Written
from hanoi_edu.language import _, get_language, listed, speaking

_PROGRESS = "{percentage:3.0f}% |{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]"


def grade(args: argparse.Namespace) -> int:
    """Everything that can be refused is read before the first answer runs."""
    folder: Path = args.folder
    assignment = Assignment.load(folder)
    for source in args.submissions:
        if (folder / "teacher").resolve().is_relative_to(source.resolve()):
            message = _("{path} holds the key. Put the submissions in a folder of their own.")
            raise ValueError(message.format(path=source))
    roster = Roster(read_roster(args.roster) if args.roster else assignment.students)
    gradebook = Gradebook(args.gradebook, assignment.name, args.column) if args.gradebook else None
    with tempfile.TemporaryDirectory(prefix="hanoi-edu-", ignore_cleanup_errors=True) as scratch:
        entries = collect(args.submissions, assignment, roster, Path(scratch))
        marks = Marks(folder, assignment, (entry.student for entry in entries))
        for path in args.marks:
            marks.merge(path)
        lists = filter(None, [args.roster, args.gradebook])
        sandbox = Sandbox.best([folder, *args.submissions, *lists], not args.no_bubblewrap)
        print(sandbox.describe(), flush=True)
        results = folder / "results"
        batch = Batch(
            assignment, results, sandbox, scratch, get_language(), args.timeout, args.fresh
        )
        try:
            _grade_all(batch, [entry for entry in entries if entry.cells], args.jobs)
        except KeyboardInterrupt:
            print(_("Stopped. Run the same command again to go on from here."), file=sys.stderr)
            return 130

    def each_result() -> Iterator[Result]:
        for entry in entries:
            record = (
                read_json(batch.record_path(entry)) if entry.cells and not entry.problem else {}
            )
            yield Result.of(entry, record, assignment, marks)

    _publish(batch, each_result, marks)
    if gradebook:
        _fill(gradebook, batch, each_result(), args.scale)
    return 0


def _grade_all(batch: Batch, entries: list[Entry], jobs: int | None) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = max(1, min(jobs or cores or 1, len(entries), 61))  # Windows allows no more than 61
    with tqdm(total=len(entries), bar_format=_PROGRESS, ncols=70, disable=not entries) as progress:
        for __ in batch.grade_all(entries, jobs):
            progress.update()


def _publish(batch: Batch, each_result: Callable[[], Iterator[Result]], marks: Marks) -> None:
    assignment, folder = batch.assignment, batch.results
    report, written, failed = Report(assignment), set(), []
    for result in each_result():
        report.add(result)
        student = result.entry.student.id
        if result.status != MISSING or result.total.comment:
            written.add(page := folder / "feedback" / f"{file_stem(student)}.html")
            with speaking(result.language or get_language()):
                pages.write_feedback(page, assignment, result)
        if result.status == NOT_GRADED:
            failed.append(f"{student}: {result.entry.problem}")
        for answer in result.answers:
            if "version" in answer.record:
                marks.expect(student, answer.exercise.id, answer.record["version"])
    marks.save()
    _write_grades(folder, grade_rows(assignment, each_result()))
    report.write(folder / "report.html")
    has_proofs = any(isinstance(exercise, Written) for exercise in assignment.exercises())
    if has_proofs:
        pages.write_proofs(folder / "proofs.html", assignment, each_result)

    print("\n".join(report.summary()))
    for line in failed[:10]:
        print("  " + "".join(char if char.isprintable() else " " for char in line))
    if stale := set((folder / "feedback").glob("*.html")) - written:
        (folder / "earlier").mkdir(exist_ok=True)
        for page in stale:
            page.replace(folder / "earlier" / page.name)
        message = _(
            "Students of the last run who are not in this one: {count}. Their results are in "
            "{path}. To grade everyone together, name all the downloads in one command."
        )
        print(message.format(count=len(stale), path=folder / "earlier"))
    if strangers := marks.strangers():
        message = _("{path} has marks for students who are not in this run: {ids}")
        print(message.format(path=marks.path, ids=listed(strangers[:10])))
    print(_("Grades: {path}").format(path=folder / "grades.csv"))
    print(_("Class report: {path}").format(path=folder / "report.html"))
    print(_("Feedback pages: {path}").format(path=folder / "feedback"))
    if has_proofs:
        print(_("Written answers to mark: {path}").format(path=folder / "proofs.html"))


def _write_grades(folder: Path, rows: Iterator[list[object]]) -> None:
    """The file that is replaced may have been edited, so it is kept if it differs."""
    path, draft = folder / "grades.csv", folder / ".grades.csv"
    write_table(draft, rows)
    if path.exists() and not filecmp.cmp(path, draft, shallow=False):
        (folder / "earlier").mkdir(exist_ok=True)
        stamp = datetime.fromtimestamp(path.stat().st_mtime).strftime("%Y%m%d-%H%M%S-%f")
        shutil.copy2(path, folder / "earlier" / f"grades-{stamp}.csv")
    put_in_place(draft, path)


def _fill(gradebook: Gradebook, batch: Batch, results: Iterator[Result], scale: bool) -> None:
    most, possible = batch.assignment.max_score, gradebook.points_possible
    factor = possible / most if scale and possible else 1
    scored = [(r.entry, r.score * factor, r.status) for r in results if r.score is not None]
    path = batch.results / f"gradebook{gradebook.table.path.suffix or '.csv'}"
    filled, left_out = gradebook.fill((row[:2] for row in scored), path)
    message = _('Gradebook: {path}. Scores filled in under "{column}": {count}.')
    print(message.format(path=path, column=gradebook.title, count=filled))
    if left_out:
        message = _(
            "No single row of the gradebook fits these students. Enter them yourself: {ids}"
        )
        print(message.format(ids=listed(left_out)))
    if possible and possible != most and not scale:
        message = _(
            "That column is out of {possible}, and the assignment is out of {most}. "
            "Add --scale to convert the scores."
        )
        print(message.format(possible=format_number(possible), most=most))
    if scale and not possible:
        print(_("The gradebook gives no maximum for that column, so the scores are not scaled."))
    if any(row[2] == NEEDS_MARKING for row in scored):
        print(_("Do not upload it yet: its scores leave out the answers that are still unmarked."))
