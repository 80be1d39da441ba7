"""The pointer to an easier exercise, for a learner who keeps getting one wrong."""

from collections import defaultdict
from html import escape

from hanoi_edu.checking.feedback import WRONG, Feedback, inline_html
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.exercises.course import current_course
from hanoi_edu.exercises.kinds.base import Attempt, Exercise
from hanoi_edu.language import _
from hanoi_edu.widgets.cards.notes import Note, paragraph

TRIES = 3  # different wrong answers
_wrong_answers = defaultdict[str, set[str]](set)


def note_try(exercise: Exercise, answer: str, attempt: Attempt) -> None:
    if _is_miss(attempt.feedback):
        source = "".join(Reach(attempt.fn).sources) if attempt.fn else ""
        _wrong_answers[exercise.id].add(answer or source)


def _is_miss(feedback: Feedback) -> bool:
    return feedback.status == WRONG and feedback.mistake != "blanks-left"


def pointer(exercise: Exercise, feedback: Feedback) -> list[Note]:
    """A note that names an easier exercise, after TRIES wrong answers. None in a handout."""
    is_stuck = _is_miss(feedback) and len(_wrong_answers[exercise.id]) >= TRIES
    if not is_stuck or exercise.is_in_handout:
        return []
    course = current_course()
    other = course.easier(exercise)
    if other is None or other.topic is None:
        return []
    siblings = course.practice(other.topic)
    facts = {"number": siblings.index(other) + 1, "title": other.say(other.title)}
    if any(each.id == exercise.id for each in siblings):
        words = _("For an easier exercise on this topic, go to exercise {number}, “{title}”.")
        return [paragraph(words.format(**facts))]
    words = _(
        "For an easier exercise on this topic, open {notebook} and try exercise {number}, "
        "“{title}”."
    ).format(notebook="{notebook}", **facts)
    name = _("Practice: {topic}").format(topic=_(course.topics[other.topic].title))
    link = f'<a href="practice_{other.topic}.ipynb">{escape(name)}</a>'
    html = inline_html(words).replace("{notebook}", link)
    return [Note(words.replace("{notebook}", name), f"<p>{html}</p>")]
