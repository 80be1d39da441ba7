"""The notebook cells of an exercise, the same in lessons and in handouts."""

import json
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from hanoi_edu.checking.feedback import inline_markdown
from hanoi_edu.exercises.course import current_course
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.kinds.code import Code
from hanoi_edu.exercises.kinds.written import placeholder
from hanoi_edu.exercises.submitted.submission import cell_id
from hanoi_edu.exercises.typed import as_text
from hanoi_edu.language import _, translate_code

# It begins a written answer's cell. Markdown hides it. It counts only if the cell's id is lost.
MARKER = "<!-- answer: {id} -->"


def cells(exercise: Exercise, *, solved: bool = False, number: str = "") -> list[NotebookNode]:
    """The statement, any given code, the answer and the check. Each id ends with that role.

    With `solved`, the solution is filled in.
    """
    heading = _("Exercise {number}: {title}") if number else _("Exercise: {title}")
    heading = heading.format(number=number, title=inline_markdown(exercise.say(exercise.title)))
    by_role = {
        "statement": new_markdown_cell(f"### {heading}\n\n{exercise.say(exercise.statement)}"),
        **_answer_cells(exercise, exercise.reference_answer() if solved else None),
    }
    for role, cell in by_role.items():
        cell.id = cell_id(exercise.id, role)
    return list(by_role.values())


def _answer_cells(exercise: Exercise, answer: Any) -> dict[str, NotebookNode]:
    card = card_call(exercise)
    if isinstance(exercise, Code):
        locked = {"editable": False, "deletable": False}
        given = {"given": new_code_cell(translate_code(exercise.given), metadata=locked)}
        return {
            **(given if exercise.given else {}),
            "answer": _learners_cell(answer or translate_code(exercise.starter)),
            "check": new_code_cell(f"{card}.check({exercise.checked_name})"),
        }
    if exercise.answered_in == "text":
        text = f"{MARKER.format(id=exercise.id)}\n\n{answer or placeholder()}"
        return {"answer": new_markdown_cell(text), "check": new_code_cell(card)}
    return {"answer": _learners_cell(f"{card}.answer({literal(answer)})")}


def _learners_cell(source: str) -> NotebookNode:
    """A code cell with the tag that lets Run All and nbconvert go on past an error in it."""
    return new_code_cell(source, metadata={"tags": ["raises-exception"]})


def literal(answer: Any) -> str:
    """An answer as Python source."""
    if answer is None or type(answer) is int:
        return repr(answer)
    return json.dumps(as_text(answer), ensure_ascii=False)


def card_call(exercise: Exercise) -> str:
    """The call that shows this exercise, with all that sets it apart from the course's version."""
    arguments = [literal(exercise.id)]
    original = current_course().exercises.get(exercise.id)
    if exercise.chosen and exercise.versions() != (original.versions() if original else None):
        arguments.append(f"numbers={exercise.chosen!r}")
    if exercise.is_in_handout:
        arguments.append("solution=False")
    return f"he.exercise({', '.join(arguments)})"
