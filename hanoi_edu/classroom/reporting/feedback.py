"""Each student's feedback page, and one zip in which a platform finds every page's student."""

import re
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.files import drafting, file_stem
from hanoi_edu.classroom.grading.results import ClassResults, Result
from hanoi_edu.classroom.reporting import pages
from hanoi_edu.classroom.reporting.gradebook import Gradebook
from hanoi_edu.classroom.roster import names_agree
from hanoi_edu.classroom.tables import plain
from hanoi_edu.language import _, get_language, listed, speaking


@dataclass
class Returned:
    """What was written, and what the teacher must know before uploading it."""

    path: Path
    pages: set[Path] = field(default_factory=set)
    platforms: set[str] = field(default_factory=set)
    left_out: list[str] = field(default_factory=list)
    may_be_teams: bool = False

    def advice(self) -> list[str]:
        lines = []
        if "canvas" in self.platforms:
            lines.append(
                _(
                    'In Canvas, give it to "Re-Upload Submissions". Canvas names each page like '
                    "the student's notebook, so tell students to rename it to end in .html."
                )
            )
        if "moodle" in self.platforms:
            lines.append(_('In Moodle, give it to "Upload multiple feedback files in a zip".'))
        if self.may_be_teams:
            lines.append(
                _(
                    "If teams handed in, first run `grade` with the worksheet as --gradebook. "
                    "Moodle would take a team's number for a student's."
                )
            )
        if self.left_out:
            message = _("Send these pages yourself, as the upload cannot place them: {ids}")
            lines.append(message.format(ids=listed(self.left_out)))
        return lines or [_("It is not named for an upload to Canvas or Moodle. Send each page.")]


def _page(assignment: Assignment, result: Result) -> str:
    with speaking(result.record.language or get_language()):
        return pages.render("feedback.html", assignment=assignment, result=result)


def page_name(student: str) -> str:
    return f"{file_stem(student)}.html"


def write_all(results: ClassResults, gradebook: Gradebook | None) -> Returned:
    folder, returned = results.folder / "feedback", Returned(results.folder / "feedback.zip")
    has_list = any(entry.on_roster for entry in results.entries)
    names: dict[str, str] = {}  # each student's name in the zip, or "" if there is none
    team_pages: dict[str, str] = {}
    for shared in results.of_submissions():
        entry = shared.entry
        returned.platforms |= {entry.platform} & {"canvas", "moodle"}
        # Canvas gives one file to all the members of a team.
        is_canvas_team = bool(entry.members and _canvas_name(entry))
        if is_canvas_team:
            team_pages[_canvas_name(entry)] = _page(results.assignment, shared)
        for result in shared.for_each_student(results.marks):
            student = result.entry.student.id
            if result.has_feedback:
                returned.pages.add(path := folder / page_name(student))
                pages.save(path, _page(results.assignment, result))
            if result.has_feedback and not is_canvas_team:
                names[student] = _canvas_name(entry) or _moodle_name(result, gradebook, has_list)
    is_checked = has_list or bool(gradebook and gradebook.columns.worksheet)
    returned.may_be_teams = "moodle" in returned.platforms and not is_checked
    _write_zip(returned, folder, names, team_pages)
    return returned


def _write_zip(
    returned: Returned, folder: Path, names: dict[str, str], team_pages: dict[str, str]
) -> None:
    """A student with no name in the zip, or with a classmate's, is left out."""
    returned.platforms |= {"moodle" for name in names.values() if "_assignsubmission_" in name}
    if not returned.platforms:
        names = {student: page_name(student) for student in names}
    uses = Counter(names.values())
    returned.left_out = [student for student, name in names.items() if not name or uses[name] > 1]
    with drafting(returned.path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as out:
        for student, name in names.items():
            if name and uses[name] == 1:
                out.writestr(name, (folder / page_name(student)).read_bytes())
        for name, page in team_pages.items():
            out.writestr(name, page.encode(errors="replace"))


def _canvas_name(entry: Entry) -> str:
    """The page's file name for Canvas, or "". Its two numbers are the user and their upload."""
    if entry.platform != "canvas" or not entry.upload:
        return ""
    if entry.account.startswith("anon_"):
        return f"{entry.account}_{entry.upload}_feedback.html"
    name = entry.account_name.replace("_", "")
    name = "student" if name in ("", "anon") or name.isdigit() else name
    return f"{name}_{entry.account}_{entry.upload}_feedback.html"


def _moodle_name(result: Result, gradebook: Gradebook | None, has_roster: bool) -> str:
    """The page's file name for Moodle, or "". Its number is a participant's, never a team's."""
    entry, number = result.entry, ""
    if gradebook and gradebook.columns.worksheet:
        student = gradebook.student_for(entry)
        number = student.participant if student else ""
    elif result.team:
        number = entry.student.participant if result.team.platform == "moodle" else ""
    elif entry.platform == "moodle" and entry.account.isdigit() and _is_a_person(entry, has_roster):
        number = entry.account
    name = re.sub(r'[\x00-\x1f_/\\:*?"<>|~.]', " ", entry.student.name).strip() or "student"
    return f"{name}_{number}_assignsubmission_file_feedback.html" if number else ""


def _is_a_person(entry: Entry, has_roster: bool) -> bool:
    """False if Moodle's name for a submission may be a team's."""
    if entry.on_roster and entry.student.participant == entry.account:
        return True
    if entry.on_roster and entry.student.name:
        return names_agree(entry.account_name, entry.student.name)
    if has_roster and not entry.on_roster and not entry.typed_name:
        return False
    words = [plain(word) for word in entry.typed_name.split()]
    return not words or any(word in plain(entry.account_name) for word in words)
