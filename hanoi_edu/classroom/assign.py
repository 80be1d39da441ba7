"""`hanoi-edu assign`: choose exercises, prove that they can be graded, and write the folder."""

import argparse
import tempfile
from pathlib import Path

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED
from hanoi_edu.classroom import hub
from hanoi_edu.classroom.assigning import handouts, paper
from hanoi_edu.classroom.assigning.choosing import choose, teachers_course
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import write_json
from hanoi_edu.classroom.gradescope.archive import AUTOGRADER, write_autograder
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.sandbox import Sandbox
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.classroom.intro import read_intro
from hanoi_edu.classroom.roster import read_roster
from hanoi_edu.classroom.tables import write_table
from hanoi_edu.course.colab.first_cell import package_source
from hanoi_edu.course.storage import write_whole
from hanoi_edu.exercises.course import Course, following
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _, listed

_SECONDS_FOR_THE_KEY = 60


def assign(args: argparse.Namespace) -> int:
    folder: Path = args.out
    require_new(folder)
    intro = read_intro(args.intro) if args.intro else ""
    colab, wheels = ("", {}) if args.colab is None else package_source(args.colab)
    course, own = teachers_course(args.course, args.exercises)
    exercises = choose(course, args.names, own, args.topic, args.level, args.pool)
    students = read_roster(args.roster, args.encoding) if args.roster else []
    of_course = [each for each in exercises if each.id not in own]
    _require_whole(course, of_course, is_dealt=bool(students))
    with following(course):
        assignment = Assignment.deal(folder.resolve().name, exercises, students, args.seed, course)
        assignment.intro, assignment.colab = intro, colab
        verify(assignment)
        write(assignment, folder, args.nbgrader, args.print, args.gradescope)

    by_hand = sum(each.points for each in exercises if each.is_marked_by_hand)
    print(handouts.size(assignment))
    message = _("Checked: the key earns all automatic points ({points}), and a blank handout none.")
    print(message.format(points=assignment.max_score - by_hand))
    if students:
        message = _("Handouts, one for each student ({count}): {path}")
        print(message.format(count=len(students), path=folder / "handout"))
        if not assignment.is_personal:
            print(_("None of these exercises has numbers to vary, so all get the same questions."))
    else:
        print(_("Handout: {path}").format(path=folder / "handout" / f"{assignment.name}.ipynb"))
    for name, content in wheels.items():
        write_whole(folder / "handout" / name, content)
        print(_("For Colab, give students this too: {path}").format(path=folder / "handout" / name))
    print(_("Key, for you alone: {path}").format(path=folder / "teacher" / "key.ipynb"))
    if args.print:
        quiz = "teacher/all-quizzes.html" if students else f"handout/{assignment.name}.html"
        message = _("For paper, open these in a browser and print them: {quiz} and {key}")
        print(message.format(quiz=folder / quiz, key=folder / "teacher" / "key.html"))
    if args.nbgrader:
        message = _("For nbgrader, with the key's numbers and solutions: {path}")
        print(message.format(path=folder / "source"))
    if args.gradescope:
        message = _("For Gradescope, with {points} autograder points: {path}")
        print(message.format(points=assignment.max_score - by_hand, path=folder / AUTOGRADER))
        if written := listed(each.id for each in exercises if each.is_marked_by_hand):
            message = _("Turn on manual grading there, and add these to the outline: {ids}")
            print(message.format(ids=written))
    if args.course and (offered := _with_solutions_offered(course, of_course)):
        message = _(
            "Your course shows students the solutions of: {ids}. To stop that, add them to "
            "`withhold_solutions` in course.toml, and build it again."
        )
        print(message.format(ids=listed(offered)))
    return 0


def _require_whole(course: Course, exercises: list[Exercise], is_dealt: bool) -> None:
    """Refuse an own exercise of which a course.zip holds too little."""
    own = {exercise.id for exercise in course.own} if course.built_file else set()
    for each in exercises:
        if each.id in own and (each.lacks_solution or (is_dealt and each.chosen)):
            message = _(
                '{path} is for students, and lacks the solution or the other numbers of "{id}". '
                "Give --course the folder that holds your course.toml."
            )
            raise ValueError(message.format(path=course.built_file, id=each.id))


def _with_solutions_offered(course: Course, exercises: list[Exercise]) -> list[str]:
    """The ids of those whose solutions are in the students' notebooks, or in course.zip."""
    shown = {each.id for notebook in course.notebooks for each in course.exercises_in(notebook)}
    shown |= {exercise.id for exercise in course.own}
    return [e.id for e in exercises if e.id in shown and course.exercises[e.id].offers_solution]


def verify(assignment: Assignment) -> None:
    """Grade the key and a blank handout exactly as a student's notebook is graded."""
    exercises = assignment.exercises()
    for exercise in exercises:
        if weakness := exercise.weakness():
            raise ValueError(weakness)
    with Runner(Sandbox.best(), _SECONDS_FOR_THE_KEY) as runner:
        solved, blank = (
            grade_submission(
                Submission.from_notebook(notebook) or Submission([]), exercises, runner
            )
            for notebook in (handouts.key(assignment), handouts.handout(assignment))
        )
    for exercise in exercises:
        record = solved[exercise.id]
        if record.status != (UNMARKED if exercise.is_marked_by_hand else RIGHT):
            message = _('The solution of "{id}" fails its own check. {reason}')
            raise ValueError(message.format(id=exercise.id, reason=record.headline))
        if blank[exercise.id].status != NOT_ATTEMPTED:
            message = _('A blank handout would count as an answer to "{id}". Change its starter.')
            raise ValueError(message.format(id=exercise.id))


def require_new(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        message = _("{path} already exists, and may hold marks. Name a new folder with --out.")
        raise FileExistsError(message.format(path=folder))


def write(
    assignment: Assignment,
    folder: Path,
    nbgrader: bool = False,
    on_paper: bool = False,
    gradescope: bool = False,
) -> None:
    """The folder appears whole or not at all."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".hanoi-edu-") as scratch:
        draft, name = Path(scratch), assignment.name
        for student in assignment.students:
            path = draft / "handout" / f"{assignment.handout_name(student.id)}.ipynb"
            write_json(path, handouts.handout(assignment, student), indent=1)
        if assignment.students:
            write_table(draft / "teacher" / "numbers.csv", _numbers(assignment))
        else:
            write_json(draft / "handout" / f"{name}.ipynb", handouts.handout(assignment), indent=1)
        write_json(draft / "teacher" / "key.ipynb", handouts.key(assignment), indent=1)
        if nbgrader:
            path = draft / "source" / name / f"{name}.ipynb"
            write_json(path, hub.source_notebook(assignment), indent=1)
        if on_paper:
            paper.write(assignment, draft)
        if gradescope:
            write_autograder(assignment, draft / AUTOGRADER)
        assignment.save(draft)
        folder.mkdir(exist_ok=True)
        for part in draft.iterdir():
            part.rename(folder / part.name)


def _numbers(assignment: Assignment) -> list[list[object]]:
    """Each student's file, and the right answer to each question that has numbers of their own."""
    varied = [i for i, each in enumerate(assignment.exercises()) if each.chosen]
    rows: list[list[object]] = [["student", "name", "file"]]
    rows[0] += [assignment.exercises()[i].id for i in varied]
    for student in assignment.students:
        rows.append([student.id, student.name, f"{assignment.handout_name(student.id)}.ipynb"])
        for exercise in (assignment.exercises(student.id)[i] for i in varied):
            numbers = " ".join(f"{name}={value}" for name, value in exercise.chosen.items())
            rows[-1].append(f"{numbers}: {exercise.solution_text()}")
    return rows
