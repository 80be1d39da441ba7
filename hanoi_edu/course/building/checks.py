"""What is wrong with a course, or doubtful in it, that shows without running a notebook."""

from collections.abc import Iterator

from hanoi_edu.checking.feedback import RIGHT, UNMARKED
from hanoi_edu.course.building.assembling import Draft
from hanoi_edu.exercises.course import Course
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.kinds.code import Code
from hanoi_edu.exercises.kinds.parts import first_failing
from hanoi_edu.language import _
from hanoi_edu.syllabus import OUR_FOLDER, CourseError, CourseNotebook, slip
from hanoi_edu.syllabus.reading import COURSE_TOML


def exercise_slips(course: Course, exercise: Exercise) -> Iterator[CourseError]:
    """Its check must pass its solution, and no answer that does nothing."""
    if words := exercise.weakness() or next(_failures(exercise), None):
        yield slip(*course.where(exercise.id), words)


def _failures(exercise: Exercise) -> Iterator[str]:
    for version in map(exercise.with_numbers, exercise.versions()):
        if isinstance(version, Code):
            verdicts = [part.verdict_on(part.solution).feedback for part in version.part_exercises]
            feedback = verdicts[first_failing(verdicts)]
        else:
            feedback = version.judge(version.reference_answer())
        if feedback.status not in (RIGHT, UNMARKED):
            message = _('The solution of "{id}" fails its own check. {reason}')
            yield message.format(id=exercise.id, reason=feedback.headline)


def shown_solutions(course: Course, draft: Draft) -> Iterator[CourseError]:
    """The cells of a lesson that hold the code of a solution which the course withholds."""
    own = (course.exercises[each.id] for each in course.own)
    secret = [each for each in own if isinstance(each, Code) and not each.offers_solution]
    for cell in draft.origins.values():
        for exercise in secret if cell.path.parent != OUR_FOLDER else ():
            if "".join(exercise.solution.split()) in "".join(cell.text.split()):
                words = _(
                    'This cell shows the solution of "{id}", which is withheld. Remove it here, or '
                    "take the exercise out of withhold_solutions."
                )
                yield cell.slip(words.format(id=exercise.id))


def warnings(course: Course) -> Iterator[CourseError]:
    """Of each notebook that comes before one that it needs, or lacks it, and of unused copies."""
    assert course.folder
    known = {each.name: each for each in (*course.left_out, *course.notebooks)}
    for place, notebook in enumerate(course.notebooks):
        earlier = {each.name for each in course.notebooks[:place]}
        for name in (name for name in notebook.needs if name not in earlier):
            words = _("{notebook} needs {other}, which is left out. Add it, or teach it in class.")
            if course.notebook(name):
                words = _("{notebook} comes before {other}, which it needs. Put {other} first.")
            words = words.format(notebook=_named(notebook), other=_named(known[name]))
            yield slip(course.folder / COURSE_TOML, notebook.line, words)
        copy = course.folder / f"{notebook.name}.md"
        if (
            notebook.number is not None
            and not (notebook.is_own or course.is_ours)
            and copy.exists()
        ):
            words = _(
                '{name} is not used, as course.toml names our lesson {number}. Write "{name}" in '
                "its place."
            ).format(name=copy.name, number=notebook.number)
            yield slip(course.folder / COURSE_TOML, notebook.line, words)


def _named(notebook: CourseNotebook) -> str:
    if notebook.number is None:
        return notebook.source.name if notebook.source else notebook.name
    return _("lesson {number}").format(number=notebook.number)
