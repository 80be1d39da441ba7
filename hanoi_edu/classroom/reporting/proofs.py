"""The page on which the teacher marks written answers, and may change the scores of code."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hanoi_edu.checking.feedback import RIGHT
from hanoi_edu.classroom.files import replacing
from hanoi_edu.classroom.grading.marks import Mark, Marks
from hanoi_edu.classroom.grading.records import REFERRALS, AnswerRecord, Record
from hanoi_edu.classroom.grading.results import Answer, ClassResults, Result
from hanoi_edu.classroom.reporting import pages
from hanoi_edu.classroom.reporting.feedback import page_name


def write_proofs(path: Path, results: ClassResults) -> None:
    def answers_to(index: int) -> Iterator[tuple[Result, Answer]]:
        """Each answer that needs a mark or has one, even if it is blank now."""
        for result in results.of_submissions():
            answer = result.answers[index]
            if (answer.verdict and answer.verdict.version) or _has_mark(answer):
                yield result, answer

    values = {"answers_to": answers_to, "taken": _times_taken(results.marks), "no_mark": Mark()}
    values |= {
        "code_answers": _code_answers(results),
        "page_name": page_name,
        "referrals": REFERRALS,
    }
    with replacing(path) as file:  # piece by piece, as it holds everyone's photos
        file.writelines(pages.stream("proofs.html", assignment=results.assignment, **values))


def _has_mark(answer: Answer) -> bool:
    return answer.mark != Mark() or bool(answer.mark.rivals)


def _code_answers(results: ClassResults) -> dict[str, dict[str, list[tuple[Result, Answer]]]]:
    """By exercise: those that are "waiting" for the teacher, "short" of points, or "right"."""
    found: dict[str, dict[str, list[tuple[Result, Answer]]]] = defaultdict(
        lambda: {"waiting": [], "short": [], "right": []}
    )
    for result in results.of_submissions():
        light = replace(result, record=Record(result.record.student), answers=[])
        for answer in (each for each in result.answers if each.exercise.answered_in == "code"):
            verdict = answer.verdict
            is_right = verdict is not None and verdict.status == RIGHT
            group = "right" if is_right else "short"
            if answer.is_unmarked or answer.changed_since_marked:
                group = "waiting"
            if group == "waiting" or _has_mark(answer) or (verdict and verdict.given):
                shown = replace(answer, verdict=verdict and _without_html(verdict))
                found[answer.exercise.id][group].append((light, shown))
    return found


def _without_html(verdict: AnswerRecord) -> AnswerRecord:
    """The pictures of a whole class would fill the memory. The page links to them."""
    return replace(verdict, html="", parts=list(map(_without_html, verdict.parts)))


def _times_taken(marks: Marks) -> str:
    """JSON: by exercise and student, when each browser and marks.csv last changed the mark."""
    times: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for (student, exercise), mark in marks.history.marks.items():
        by_marker = {o.marker: o.time for o in mark.opinions if not Path(o.marker).is_absolute()}
        times[exercise][student] = by_marker | {"latest": mark.time}
    return json.dumps(times)
