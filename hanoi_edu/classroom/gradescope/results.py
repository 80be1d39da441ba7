"""Verdicts as Gradescope's results.json."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, UNMARKED, inline_html
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.grading.records import AnswerRecord, Record
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _

Test = dict[str, Any]


def is_hidden(exercise: Exercise, assignment: Assignment) -> bool:
    """Whether its mark waits for publication. A card already gives that of a bank exercise."""
    return exercise.id in assignment.own_ids and not exercise.is_marked_by_hand


def graded(
    assignment: Assignment,
    record: Record,
    previews: Mapping[str, AnswerRecord],
    notes: Sequence[str],
) -> dict[str, Any]:
    """`previews` are the verdicts of the handout's own checks."""
    tests: list[Test] = []
    for number, exercise in enumerate(assignment.exercises(record.copy), 1):
        verdict = record.answers[exercise.id]
        if exercise.is_marked_by_hand:
            tests.append(_written(number, exercise, verdict))
        elif is_hidden(exercise, assignment):
            tests += _previews(number, exercise, previews[exercise.id])
            tests += _scored(number, exercise, verdict, "after_published")
        else:
            tests += _scored(number, exercise, verdict, "visible")
    if any(test["visibility"] != "visible" for test in tests):
        later = _("Some marks, and your total, are shown only once the grades are published.")
        notes = [*notes, later]
    return _results(tests, notes)


def ungraded(assignment: Assignment, reasons: Sequence[str]) -> dict[str, Any]:
    """No points, with the reasons in plain sight."""
    most = sum(each.points for each in assignment.exercises() if not each.is_marked_by_hand)
    test = _test("0", _("Could not be graded"), False, _paragraphs(reasons))
    return _results([test | {"score": 0, "max_score": most}], reasons)


def _results(tests: list[Test], notes: Sequence[str]) -> dict[str, Any]:
    """Gradescope adds up the tests' scores, and hides the total while any test is hidden."""
    total = {} if any("score" in test for test in tests) else {"score": 0}
    output = {"output": _paragraphs(notes), "output_format": "html"}
    return {**total, **output, "stdout_visibility": "hidden", "tests": tests}


def _test(number: str, name: str, is_passed: bool, html: str) -> Test:
    return {
        "number": number,
        "name": name,
        "name_format": "text",
        "status": "passed" if is_passed else "failed",
        "output": html.replace("\0", "\ufffd"),  # databases often refuse a null character
        "output_format": "html",
        "visibility": "visible",
    }


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"<p>{inline_html(text)}</p>" for text in texts)


def _title(exercise: Exercise) -> str:
    return exercise.say(exercise.title).replace("`", "")


def _parts(
    number: int, exercise: Exercise, verdict: AnswerRecord
) -> Iterator[tuple[str, str, int, AnswerRecord]]:
    """The number, name, points and verdict of each part, or of the whole if it has none."""
    if not (isinstance(exercise, Code) and exercise.parts):
        yield str(number), _title(exercise), exercise.points, verdict
        return
    for index, part in enumerate(exercise.part_exercises):
        name = _("{exercise}: {part}").format(exercise=_title(exercise), part=_title(part))
        own = verdict.parts[index] if verdict.parts else verdict
        yield f"{number}.{index + 1}", name, part.points, own


def _scored(
    number: int, exercise: Exercise, whole: AnswerRecord, visibility: str
) -> Iterator[Test]:
    for label, name, points, verdict in _parts(number, exercise, whole):
        is_right, html = verdict.status == RIGHT, _given(exercise, whole) + verdict.html
        if verdict.status == UNMARKED:
            request = _("It counts 0 until your teacher decides. Ask them to look at it.")
            html += _paragraphs([request])
        marks = {"score": points * is_right, "max_score": points, "visibility": visibility}
        yield _test(label, name, is_right, html) | marks


def _previews(number: int, exercise: Exercise, whole: AnswerRecord) -> Iterator[Test]:
    """Tests without points. A sealed answer passes if it can be read."""
    for label, name, __, verdict in _parts(number, exercise, whole):
        if not exercise.is_sealed:
            name = _("{title} (the handout's check)").format(title=name)
            yield _test(label, name, verdict.status == RIGHT, verdict.html)
            continue
        is_read = verdict.status == UNMARKED and bool(verdict.spelled)
        later = _("Whether it is right is shown once the grades are published.")
        html = _given(exercise, whole) + (_paragraphs([later]) if is_read else verdict.html)
        yield _test(label, _("{title} (answer received?)").format(title=name), is_read, html)


def _written(number: int, exercise: Exercise, verdict: AnswerRecord) -> Test:
    name = _("{title} (marked by your teacher)").format(title=_title(exercise))
    is_answered = verdict.status == UNMARKED
    html = f"<pre>{escape(verdict.given)}</pre>" if verdict.given else ""
    if verdict.elsewhere:
        note = _("The place for this answer was empty. This is the other text in your notebook:")
        html = _paragraphs([note]) + html
    if verdict.images:
        html += _paragraphs([_("The answer has pictures. They are in the notebook.")])
    if not is_answered:
        html += verdict.html
    elif verdict.in_files:
        html += _paragraphs([_("The answer may be in the other files that were handed in.")])
    return _test(str(number), name, is_answered, html)


def _given(exercise: Exercise, verdict: AnswerRecord) -> str:
    if not verdict.given:
        return ""
    if isinstance(exercise, Code):
        return f"<pre>{escape(verdict.given)}</pre>"
    answer = (verdict.spelled or verdict.given)[:500]
    return f"<p>{escape(_('Your answer: {answer}').format(answer=answer))}</p>"
