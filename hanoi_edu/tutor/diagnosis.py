"""`he.diagnose`: the judge and the tutor of any function, or the Hanoi judge."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from hanoi_edu.checking import history, stale_code
from hanoi_edu.checking.feedback import RIGHT, UNMARKED, WRONG, Feedback
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.language import _
from hanoi_edu.syllabus import current_syllabus
from hanoi_edu.tracing.record import require_function
from hanoi_edu.tutor.by_examples import against_examples
from hanoi_edu.tutor.by_reference import against_reference
from hanoi_edu.tutor.by_rules import by_the_rules
from hanoi_edu.tutor.examples import doctests_of, listed_examples, listed_inputs
from hanoi_edu.tutor.explaining import Explanation
from hanoi_edu.tutor.hanoi import diagnose_hanoi
from hanoi_edu.tutor.questions import Answers, CallQuestion

_VERDICTS = {RIGHT: "correct", WRONG: "wrong", UNMARKED: "unchecked"}


@dataclass(frozen=True, repr=False)
class Diagnosis:
    feedback: Feedback
    question: CallQuestion | None = None  # the next one to answer
    call: str | None = None  # a wrong call whose smaller calls are all right
    answers: tuple[str, ...] = ()
    _stamp: dict[str, Any] = field(default_factory=dict, compare=False)

    @property
    def verdict(self) -> str:
        """One of "correct", "wrong", "unreadable" and "unchecked"."""
        return _VERDICTS.get(self.feedback.status, "unreadable")

    @property
    def fault(self) -> str | None:
        """The kind of fault, if the verdict is "wrong" and the runs show one."""
        return self.feedback.mistake

    @property
    def line(self) -> int | None:
        """The line of the fault as a traceback would number it, or None if it is not known."""
        return self.feedback.line

    def _repr_html_(self) -> str:
        return self.feedback._repr_html_()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.feedback.stamped(self._stamp)

    def __repr__(self) -> str:
        return repr(self.feedback)


def diagnose(
    fn: Callable[..., Any],
    *,
    examples: Iterable[tuple[Any, Any]] | None = None,
    answers: Sequence[str] = (),
    inputs: Iterable[Any] | None = None,
    reference: Callable[..., Any] | None = None,
    n: str | None = None,
    source: str | int | None = None,
    spare: str | int | None = None,
    target: str | int | None = None,
    pegs: Sequence[str | int] | None = None,
    moves: str | None = None,
) -> Diagnosis:
    """Run a recursive function, and say whether it is right, and if not, why.

    Give `examples`, a list of pairs of an input and its expected result. An input is one argument,
    or a tuple of arguments. With nothing given, the function's doctests are the examples.
    Or give `inputs`, and a right function as `reference`. With `inputs` alone, only the faults
    that need no example are found.

    If the examples do not show which call goes wrong, the report asks about one. `answers` lists
    what you know, such as ["total([]) == 0", "total([3]) != 0"].

    A function that changes files, or acts outside Python in another way, is run only once for
    each input.

    A Hanoi function needs none of these, and is run for 1 to 5 disks. The other keywords are needed
    only if it is misread. `n`, `source`, `spare` and `target` name its parameters; if it has none
    for pegs, the last three name the pegs themselves. `pegs` gives three labels to call it with.
    `moves` is "printed", "returned", "appended" or "lists".
    """
    require_function(fn, "he.diagnose")
    name = getattr(fn, "__name__", "")
    told: dict[str, Any] = {
        "n": n,
        "source": source,
        "spare": spare,
        "target": target,
        "pegs": pegs,
        "moves": moves,
    }
    known, is_hanoi = Answers(answers), any(value is not None for value in told.values())
    if examples is not None and (inputs is not None or reference is not None):
        raise ValueError(_("Give either examples, or inputs and a reference, and not both."))
    if inputs is None and reference is not None:
        raise ValueError(_("Say what to try it on as well, such as inputs=[0, 1, 2, 5]."))
    if is_hanoi and (inputs is not None or examples is not None):
        message = _("{keyword} is for a Hanoi function, which needs no inputs. Leave one out.")
        raise ValueError(message.format(keyword=next(k for k in told if told[k] is not None)))
    cases, left_out = ([], 0) if examples is None else (listed_examples(examples), 0)
    if not (cases or is_hanoi) and inputs is None:
        cases, left_out = doctests_of(fn)
    if answers and not (cases or reference):
        raise ValueError(_("answers needs an example too, such as examples=[([1, 2, 3], 6)]."))
    with restrained(fn) as restraint:
        if unread := stale_code.unread_cell(name) or stale_code.unfinished_cell(fn, name):
            found = Explanation(unread)
        elif cases:
            found = against_examples(fn, cases, known, left_out)
        elif inputs is None:
            found = Explanation(diagnose_hanoi(fn, **told))
        elif reference is None:
            found = Explanation(by_the_rules(fn, listed_inputs(inputs)))
        else:
            found = against_reference(fn, listed_inputs(inputs), reference, known)
    feedback = current_syllabus().refer(restraint.noted(found.feedback))
    return Diagnosis(feedback, found.question, found.call, known.texts, history.stamp(name))
