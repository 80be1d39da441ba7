"""Find the exercises that nearly the whole class fails in one way, as their key may be wrong."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from hanoi_edu.checking.feedback import NOT_ATTEMPTED
from hanoi_edu.classroom.grading.records import AnswerRecord
from hanoi_edu.classroom.grading.results import Answer
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _

_NEARLY_ALL = 0.8
_FEWEST_STUDENTS = 4


@dataclass
class Failures:
    """How the answers to one exercise failed."""

    answered: int = 0
    # For each set of dealt numbers, how many students failed in each way.
    ways: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    examples: dict[tuple[str, str], Answer] = field(default_factory=dict)

    def add(self, answer: Answer) -> None:
        verdict = answer.verdict
        if verdict is None or verdict.status == NOT_ATTEMPTED:
            return
        self.answered += 1
        if has_failed(answer):
            numbers, way = repr(answer.exercise.chosen), _way(answer.exercise, verdict)
            self.ways[numbers][way] += 1
            self.examples.setdefault((numbers, way), answer)

    @property
    def count(self) -> int:
        return sum(ways.total() for ways in self.ways.values())

    @property
    def is_suspect(self) -> bool:
        """Answers are compared among the students who were dealt the same numbers."""
        shared = [ways for ways in self.ways.values() if ways.total() > 1]
        alike, compared = sum(max(ways.values()) for ways in shared), sum(w.total() for w in shared)
        agreement = alike / compared if compared else 1
        is_common = self.count * agreement >= _NEARLY_ALL * self.answered
        return is_common and self.count >= _FEWEST_STUDENTS

    def describe(self) -> str:
        """The count, and the commonest failure beside the key."""
        answer = self.examples[max(self.examples, key=lambda key: self.ways[key[0]][key[1]])]
        exercise, verdict = answer.exercise, answer.verdict
        assert verdict
        facts = {"count": self.count, "answered": self.answered}
        if not exercise.is_sealed:
            message = _("{count} of {answered} answers fail. The commonest verdict: {headline}")
            return message.format(headline=verdict.faults[0].headline, **facts)
        message = _(
            "{count} of {answered} answers fail. The commonest is `{given}`. The key: {key}"
        )
        key = exercise.solution_text()
        if exercise.chosen:
            key += f" ({', '.join(f'{name}={value}' for name, value in exercise.chosen.items())})"
        return message.format(given=(verdict.spelled or verdict.given)[:200], key=key, **facts)


def has_failed(answer: Answer) -> bool:
    """True if the check found a fault, and no mark of the teacher's makes up for it."""
    is_short = (answer.points or 0) < answer.exercise.points
    return bool(answer.verdict and answer.verdict.faults and is_short)


def _way(exercise: Exercise, verdict: AnswerRecord) -> str:
    """Predictions and choices are compared as typed, and all other answers by their verdicts."""
    if not exercise.is_sealed:
        return verdict.faults[0].headline
    return "".join((verdict.spelled or verdict.given).casefold().replace(",", "").split())
