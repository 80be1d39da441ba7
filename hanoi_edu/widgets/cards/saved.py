"""Read the verdicts in a saved notebook. labextension/verdicts.js applies the same rules."""

import ast
from collections.abc import Mapping
from typing import Any

from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, UNMARKED, UNREADABLE, WRONG
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.stamps import holds, stamps_of
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.widgets.cards.questions import question_of

BEGUN = "begun"  # half played, typed and not checked, or edited after its check
NOT_IN_CELL = "not-in-cell"  # given in a card that could not write it into its cell
PARTLY_RIGHT = "partly-right"  # some of its parts are right
UNCHECKED = "unchecked"  # nothing is known about the answer


def saved_statuses(notebook: Mapping[str, Any]) -> dict[str, str]:
    """The status of each exercise that has a stamped output, by its id.

    A verdict counts only while the cells hold exactly what was checked. Of several cards for one
    exercise, the last that has an answer counts.
    """
    cells = [cell for cell in notebook.get("cells", []) if cell.get("cell_type") == "code"]
    sources = ["".join(cell.get("source", "")).strip() for cell in cells]
    statuses: dict[str, str] = {}
    for place, cell in enumerate(cells):
        for stamp in stamps_of(cell):
            status = stamp["status"] if holds(stamp, sources, place) else BEGUN
            if stamp["exercise"] not in statuses or status not in (NOT_ATTEMPTED, UNCHECKED):
                statuses[stamp["exercise"]] = status
    return statuses


def status_of(work: Submission, exercise: Exercise, saved: str | None) -> str:
    """The status of the answer in the cells. `saved` is used where judging would need a run.

    labextension/scorecard.js comes to the same status.
    """
    verdicts = {RIGHT: RIGHT, WRONG: WRONG, UNREADABLE: WRONG, PARTLY_RIGHT: PARTLY_RIGHT}
    verdict = verdicts.get(saved or "", UNCHECKED)
    if exercise.is_marked_by_hand:
        return UNMARKED if work.has_work([exercise]) else NOT_ATTEMPTED
    if exercise.answered_in == "code":
        return verdict if verdict == RIGHT or work.has_work([exercise]) else NOT_ATTEMPTED
    if saved == BEGUN:  # a verdict here would give the answer away
        return BEGUN
    feedback = work.judge_typed(exercise)
    if feedback is None or feedback.try_again:
        return verdict
    if feedback.status not in (WRONG, UNREADABLE):
        return feedback.status
    last = work.last_answer(exercise)
    answer = exercise.spelled(ast.literal_eval(last[1])) if last and last[1] else ""
    return BEGUN if question_of(exercise).is_unfinished(answer, feedback) else WRONG
