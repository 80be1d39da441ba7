"""The page on which the teacher marks all written answers."""

from collections.abc import Iterator
from pathlib import Path

from hanoi_edu.classroom.files import replacing
from hanoi_edu.classroom.grading.marks import Mark
from hanoi_edu.classroom.grading.results import Answer, ClassResults, Result
from hanoi_edu.classroom.reporting import pages


def write_proofs(path: Path, results: ClassResults) -> None:
    def answers_to(index: int) -> Iterator[tuple[Result, Answer]]:
        """Each answer that needs a mark or has one, even if it is blank now."""
        for result in results.of_submissions():
            answer = result.answers[index]
            if (answer.verdict and answer.verdict.version) or answer.mark != Mark():
                yield result, answer

    with replacing(path) as file:  # piece by piece, as it holds everyone's photos
        file.writelines(
            pages.stream("proofs.html", assignment=results.assignment, answers_to=answers_to)
        )
