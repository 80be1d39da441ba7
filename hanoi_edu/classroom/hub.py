"""An assignment as an nbgrader source notebook, and the test that its cells call.

Such notebooks import `require` from here, so that name must stay.
"""

import ast
from collections.abc import Iterator
from contextlib import redirect_stderr
from io import StringIO
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from hanoi_edu.checking.feedback import RIGHT
from hanoi_edu.classroom.assigning import handouts
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.grading.in_kernel import judge_part
from hanoi_edu.classroom.stored_checks import is_own, with_todays_check
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.exercise_json import format_of, from_text, to_text
from hanoi_edu.exercises.kinds.base import Exercise, not_attempted
from hanoi_edu.exercises.submitted.submission import Submission, cell_id
from hanoi_edu.language import _


def _mark(cell: NotebookNode, *, solution: bool = False, points: int | None = None) -> None:
    cell.metadata["nbgrader"] = {
        "schema_version": 3,
        "grade_id": cell.id,
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        "task": False,
        **({} if points is None else {"points": points}),
    }


def source_notebook(assignment: Assignment) -> NotebookNode:
    exercises, own = assignment.exercises(), assignment.own_ids
    content = [handouts.introduction(assignment), *handouts.setup_cells(exercises, own)]
    content[0].source += "\n\n" + _(
        "Where a cell ends with `# YOUR CODE HERE` and `raise NotImplementedError()`, "
        "delete those two lines, and answer in the lines above them."
    )
    for cell in content:
        _mark(cell)
    for number, exercise in enumerate(exercises, 1):
        cells, key = (
            handouts.exercise_cells(exercise, number, each, own) for each in (False, True)
        )
        answer = handouts.answer_cell(cells)
        solved = handouts.answer_cell(key).source
        is_written = exercise.is_marked_by_hand
        start = "" if is_written else f"{answer.source}\n"
        answer.source = f"{start}### BEGIN SOLUTION\n{solved}\n### END SOLUTION"
        for locked in cells[: cells.index(answer)]:  # the statement, and any given code
            _mark(locked)
        _mark(answer, solution=True, points=exercise.points if is_written else None)
        content += cells
        if not is_written:
            content += _test_cells(exercise)
    return handouts.notebook(assignment, content)


def _test_cells(exercise: Exercise) -> Iterator[NotebookNode]:
    """One for the exercise, or for each part. OUR_LINES in submission.py must match their code."""
    note = _("This cell is filled in and run when your work is graded.")
    packed = handouts.quoted(to_text([exercise]))
    parts = exercise.part_exercises if isinstance(exercise, Code) and exercise.parts else []
    for place, tested in enumerate(parts or [exercise]):
        title = f"# {' '.join(tested.say(tested.title).split())}\n" if parts else ""
        arguments = f"{packed}, part={place}" if parts else packed
        test = new_code_cell(
            f"{title}# {note}\n### BEGIN HIDDEN TESTS\n"
            f"from hanoi_edu.classroom.hub import require\n\nrequire(globals(), {arguments})\n"
            "### END HIDDEN TESTS",
            id=cell_id(exercise.id, f"test{place + 1}" if parts else "test"),
        )
        _mark(test, points=tested.points)
        yield test


def require(names: dict[str, Any], text: str, part: int = 0) -> None:
    """Raise unless the answer, or that part of it, is right.

    nbgrader gives no marks to a cell that writes to stderr.
    """
    (exercise,) = from_text(text)
    if not is_own(exercise, stored_format := format_of(text)):
        exercise = with_todays_check(exercise, stored_format)
    # IPython keeps the text of every cell that has run in `In`.
    cells = [{"cell_type": "code", "source": source} for source in names.get("In", [])]
    submission = Submission.from_notebook({"cells": cells}) or Submission([])
    feedback = not_attempted()
    with redirect_stderr(StringIO()):
        if isinstance(exercise, Code):
            feedback = judge_part(names, submission, exercise, part)
        elif (last := submission.last_answer(exercise)) and last[1]:
            feedback = exercise.judge(eval(ast.unparse(last[1]), names))
    if feedback.status != RIGHT:
        raise AssertionError(repr(feedback))
