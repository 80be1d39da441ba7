"""The notebooks of an assignment: a handout, or the same with the solutions as the key."""

import textwrap
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from hanoi_edu.checking.feedback import inline_markdown
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.intro import marked
from hanoi_edu.classroom.roster import Student
from hanoi_edu.course.colab.first_cell import add_first_cell
from hanoi_edu.course.lessons import new_metadata
from hanoi_edu.exercises import Choose
from hanoi_edu.exercises.cells import cells, literal
from hanoi_edu.exercises.exercise_json import to_text
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import STATEMENT_MARKER
from hanoi_edu.language import _, get_language, ngettext


def handout(assignment: Assignment, student: Student | None = None) -> NotebookNode:
    return _assemble(assignment, student or Student(""), solved=False)


def for_site(assignment: Assignment) -> NotebookNode:
    """A handout for anyone. It is graded on its own numbers, which are the key's."""
    content = _cells(assignment, Student(""), solved=False, copy=assignment.site_copy)
    return notebook(assignment, [introduction(assignment, on_site=True), *content])


def key(assignment: Assignment) -> NotebookNode:
    return _assemble(assignment, Student(""), solved=True)


def _assemble(assignment: Assignment, student: Student, solved: bool) -> NotebookNode:
    # The comment shares the call's line, as OUR_LINES in submission.py expects.
    last = "he.saved_answers()  # " + _("Save, then run this cell to see what you will hand in.")
    content = [introduction(assignment), *_cells(assignment, student, solved)]
    content.append(new_code_cell(last, id="saved"))
    if assignment.colab:
        add_first_cell(content, assignment.colab)
    return notebook(assignment, content)


def _cells(
    assignment: Assignment, student: Student, solved: bool, copy: str = ""
) -> list[NotebookNode]:
    """Those for the student's name, the set-up and the exercises."""
    exercises = assignment.exercises(student.id)
    identity = f"student_name = {literal(student.name)}\nstudent_id = {literal(student.id)}"
    request = _("Write your name and your student id between the quotes.")
    setup = setup_cells(exercises, assignment.own_ids)
    if assignment.students:
        setup[0].source += f"\n\nhandout_for = {literal(copy or student.id)}"
    content = [new_code_cell(f"# {request}\n{identity}", id="student"), *setup]
    for number, exercise in enumerate(exercises, 1):
        content += exercise_cells(exercise, number, solved, assignment.own_ids)
    return content


def notebook(assignment: Assignment, content: list[NotebookNode]) -> NotebookNode:
    return new_notebook(cells=content, metadata=new_metadata(assignment=assignment.name))


def size(assignment: Assignment) -> str:
    exercises = assignment.exercises()
    minutes = sum(exercise.minutes for exercise in exercises)
    message = ngettext(
        "Exercises: {count}. Points: {points}. Time: about {minutes} minute.",
        "Exercises: {count}. Points: {points}. Time: about {minutes} minutes.",
        minutes,
    )
    return message.format(count=len(exercises), points=assignment.max_score, minutes=minutes)


def introduction(assignment: Assignment, on_site: bool = False) -> NotebookNode:
    run = _("Run the cells in order, from the top, with the **▶** button or **Shift+Enter**.")
    hand_in = _("Save the notebook, and hand in this one file.")
    if on_site:
        run = _("Run the cells in order, from the top, with **▶ Run cell** at the top of the page.")
        hand_in = _(
            "Press **Download this notebook**, and hand in that file. This site sends nothing to "
            "your teacher."
        )
    steps = [
        run,
        _("Answer each exercise. Use its check as often as you like."),
        _("Keep the names of the functions. You may add cells of your own."),
        hand_in,
    ]
    title = inline_markdown(assignment.name)
    listed = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    paragraphs = [f"# {title}", size(assignment), assignment.intro and marked(assignment.intro)]
    return new_markdown_cell("\n\n".join(filter(None, [*paragraphs, listed])), id="introduction")


def setup_cells(exercises: Sequence[Exercise], own_ids: Sequence[str]) -> list[NotebookNode]:
    source = "import hanoi_edu as he"
    if get_language() != "en":
        source += f'\nhe.set_language("{get_language()}")'
    setup = [new_code_cell(source, id="setup")]
    if own := [each.without_solution() for each in exercises if each.id in own_ids]:
        note = _("Run this cell as it is. It holds your teacher's own exercises.")
        source = f"# {note}\nfrom hanoi_edu.classroom.own import load\n\n"
        source += f"homework = load({quoted(to_text(own))})"
        setup.append(new_code_cell(source, id="own", metadata={"jupyter": {"source_hidden": True}}))
    return setup


def quoted(text: str) -> str:
    return '"""\n' + "\n".join(textwrap.wrap(text, 88)) + '\n"""'


def exercise_cells(
    exercise: Exercise, number: int, solved: bool, own_ids: Sequence[str] = ()
) -> list[NotebookNode]:
    """The statement, any given code, the answer and, for some kinds, a check."""
    made = cells(exercise.for_handout(), solved=solved, number=str(number))
    statement, answer = made[0], answer_cell(made)
    points = ngettext("{count} point", "{count} points", exercise.points)
    heading, __, rest = statement.source.partition("\n")
    paragraphs = [heading.replace("###", "##", 1), rest.strip()]
    if exercise.id in own_ids and exercise.is_sealed:
        paragraphs += _sealed_instructions(exercise)
        given = literal(exercise.reference_answer() if solved else None)
        answer.source = f"homework.exercise({literal(exercise.id)}).answer({given})"
    if parts := exercise.part_lines():
        paragraphs.append("\n".join(f"- {inline_markdown(line)}" for line in parts))
    paragraphs += [
        f"**{points.format(count=exercise.points)}**",
        STATEMENT_MARKER.format(id=exercise.id),
    ]
    statement.source = "\n\n".join(paragraphs)
    return made


def answer_cell(of_exercise: Sequence[NotebookNode]) -> NotebookNode:
    return next(cell for cell in of_exercise if cell.id.endswith("-answer"))


def _sealed_instructions(exercise: Exercise) -> Iterator[str]:
    """The options, instructions and hints as Markdown, for an exercise that has no card."""
    if isinstance(exercise, Choose):
        options = exercise.lettered_options().items()
        yield "\n".join(f"- **{letter}** {inline_markdown(text)}" for letter, text in options)
        yield _('Write a letter in quotes in place of `None`, as in `.answer("a")`.')
    else:
        yield _("Write your answer in place of `None`: a number, or text in quotes.")
    label = _("Hint")
    for hint in map(exercise.say, exercise.hints):
        yield f"<details><summary>{label}</summary>\n\n{inline_markdown(hint)}\n\n</details>"
