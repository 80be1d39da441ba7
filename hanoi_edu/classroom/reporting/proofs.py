"""The page on which the teacher marks all written answers."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hanoi_edu.classroom.files import replacing
from hanoi_edu.classroom.grading.marks import Mark, Marks
from hanoi_edu.classroom.grading.results import Answer, ClassResults, Result
from hanoi_edu.classroom.reporting import pages


def write_proofs(path: Path, results: ClassResults) -> None:
    def answers_to(index: int) -> Iterator[tuple[Result, Answer]]:
        """Each answer that needs a mark or has one, even if it is blank now."""
        for result in results.of_submissions():
            answer = result.answers[index]
            has_mark = answer.mark != Mark() or answer.mark.rivals
            if (answer.verdict and answer.verdict.version) or has_mark:
                yield result, answer

    values = {"answers_to": answers_to, "taken": _times_taken(results.marks), "no_mark": Mark()}
    with replacing(path) as file:  # piece by piece, as it holds everyone's photos
        file.writelines(pages.stream("proofs.html", assignment=results.assignment, **values))


def _times_taken(marks: Marks) -> str:
    """JSON: by exercise and student, when each browser and marks.csv last changed the mark."""
    times: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for (student, exercise), mark in marks.history.marks.items():
        by_marker = {o.marker: o.time for o in mark.opinions if not Path(o.marker).is_absolute()}
        times[exercise][student] = by_marker | {"latest": mark.time}
    return json.dumps(times)
