"""`hanoi-edu grade`, from the download to the results folder."""

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from tqdm import tqdm

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.collecting.last_run import LastRun
from hanoi_edu.classroom.collecting.matching import collect
from hanoi_edu.classroom.collecting.owners import Owners
from hanoi_edu.classroom.collecting.stray_text import HandedOut
from hanoi_edu.classroom.files import locked, remove_drafts, scratch_folder
from hanoi_edu.classroom.grading.batch import Batch
from hanoi_edu.classroom.grading.marks import Marks
from hanoi_edu.classroom.grading.records import Record
from hanoi_edu.classroom.grading.results import ClassResults
from hanoi_edu.classroom.grading.sandbox import Sandbox
from hanoi_edu.classroom.reporting import publishing
from hanoi_edu.classroom.reporting.gradebook import Gradebook
from hanoi_edu.classroom.roster import Roster, Student, read_roster
from hanoi_edu.language import _, get_language, listed
from hanoi_edu.syllabus import following

_PROGRESS = "{percentage:3.0f}% |{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]"


def grade(args: argparse.Namespace) -> int:
    assignment = Assignment.load(args.folder)
    with following(assignment.syllabus):
        return _grade(args, assignment)


def _grade(args: argparse.Namespace, assignment: Assignment) -> int:
    """Everything that can be refused is read before the first answer runs."""
    folder: Path = args.folder
    for source in args.submissions:
        if (folder / "teacher").resolve().is_relative_to(source.resolve()):
            message = _("{path} holds the key. Put the submissions in a folder of their own.")
            raise ValueError(message.format(path=source))
    roster = Roster(read_roster(args.roster, args.encoding) if args.roster else assignment.students)
    gradebook = None
    if args.gradebook:
        gradebook = Gradebook(args.gradebook, assignment.name, args.column, args.encoding)
        if not (args.scale or args.raw_points):
            gradebook.require_maximum(assignment.max_score)
    waiting = _("Another `grade` is running on this assignment. Waiting for it to finish.")
    with locked(folder / "teacher" / ".lock", waiting), scratch_folder(folder) as scratch:
        for written in ("teacher", "results"):
            remove_drafts(folder / written)
        sheet = gradebook.roster if gradebook else None
        owners = Owners(folder, args.encoding)
        known = (sheet, LastRun(folder / "results", assignment.exercises()), owners.decisions())
        entries = collect(args.submissions, assignment, roster, Path(scratch), *known)
        owners.ask_about([entry for entry in entries if entry.is_undecided], args.submissions)
        students = [student for entry in entries for student in _marked_as(entry)]
        teams = {entry.student.id: _team_label(entry) for entry in entries if entry.members}
        marks = Marks(folder, assignment, students, args.encoding, teams)
        if args.late_penalty is not None:
            marks.set_late_penalty(args.late_penalty)
        results = ClassResults(assignment, folder / "results", entries, marks)
        # Marks that are there now were given to the answers of the last run.
        marks.update(_stored_versions(results), args.marks)
        publishing.print_changes(marks)
        try:
            _grade_all(args, results, scratch)
        except KeyboardInterrupt:
            print(_("Stopped. Run the same command again to go on from here."), file=sys.stderr)
            return 130
        _update_marks(results)
        publishing.publish(results, gradebook, args.scale)
    for newer in {copy for path in args.marks for copy in marks.newer_copies(path)}:
        message = _('A newer file of marks was not read. To take it in, add: --marks "{path}"')
        print(message.format(path=newer))
    return 0


def _marked_as(entry: Entry) -> list[Student]:
    """Those whom a mark for this entry may name. Marks follow work that gets a new id."""
    aliases = (*entry.student.aliases, *entry.former_ids)
    return [replace(entry.student, aliases=aliases), *entry.members]


def _team_label(team: Entry) -> str:
    """A team's number may also be a participant's, so a mark for it says whom it reaches."""
    members = listed(member.name or member.id for member in team.members)
    message = _("{id} (the team {team}: {members})")
    return message.format(id=team.student.id, team=team.account_name, members=members)


def _stored_versions(results: ClassResults) -> Callable[[str, str], str]:
    """The version of a student's answer in the records, or "" if they have none."""
    teams = {member.id: entry.student.id for entry in results.entries for member in entry.members}
    load = lru_cache(maxsize=1)(partial(Record.load, results.folder))

    def version_of(student: str, exercise: str) -> str:
        record = load(teams.get(student, student))
        return record.version(exercise) if record else ""

    return version_of


def _grade_all(args: argparse.Namespace, results: ClassResults, scratch: str) -> None:
    private = [args.folder, *args.submissions, *filter(None, [args.roster, args.gradebook])]
    sandbox = Sandbox.best(private, not args.no_bubblewrap)
    print(sandbox.describe(), flush=True)
    handed_out = HandedOut(results.assignment, args.folder)
    settings = (get_language(), args.timeout, handed_out, args.fresh)
    batch = Batch(results.assignment, results.folder, sandbox, scratch, *settings)
    entries: list[Entry] = [entry for entry in results.entries if entry.cells]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = max(1, min(args.jobs or cores or 1, len(entries), 61))  # Windows allows no more than 61
    with tqdm(total=len(entries), bar_format=_PROGRESS, ncols=70, disable=not entries) as progress:
        for __ in batch.grade_all(entries, jobs):
            progress.update()


def _update_marks(results: ClassResults) -> None:
    """Take in what the teacher typed during the run, and add a row for each written answer."""
    expected = []
    for result in results.of_submissions():
        student = result.entry.student.id
        if not result.entry.cells and not Record.load(results.folder, student):
            result.record.save(results.folder)  # so that work which comes later counts as a change
        written = [each for each in result.answers if each.verdict and each.verdict.version]
        expected += [(student, answer.exercise.id) for answer in written]
    results.marks.update(_stored_versions(results), expected=expected)
    publishing.print_changes(results.marks)
