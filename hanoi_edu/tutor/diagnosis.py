"""`he.diagnose`: the Hanoi judge or, with `inputs`, the judge and the tutor of any function."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from hanoi_edu.checking import history
from hanoi_edu.checking.feedback import RIGHT, UNMARKED, WRONG, Feedback
from hanoi_edu.checking.hanoi import diagnose_hanoi
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.language import _
from hanoi_edu.tracing.record import require_function
from hanoi_edu.tutor.on_inputs import (
    against_reference,
    by_the_rules,
    listed_inputs,
)

_VERDICTS = {RIGHT: "correct", WRONG: "wrong", UNMARKED: "unchecked"}


@dataclass(frozen=True, repr=False)
class Diagnosis:
    feedback: Feedback
    _stamp: dict[str, Any] = field(default_factory=dict, compare=False)

    @property
    def verdict(self) -> str:
        """One of "correct", "wrong", "unreadable" and, with no reference, "unchecked"."""
        return _VERDICTS.get(self.feedback.status, "unreadable")

    @property
    def fault(self) -> str | None:
        """The kind of fault, if the verdict is "wrong"."""
        return self.feedback.mistake

    @property
    def line(self) -> int | None:
        """The line of the fault as a traceback would number it, or None if it is not known."""
        return self.feedback.line

    def _repr_html_(self) -> str:
        return self.feedback._repr_html_()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {"hanoi_edu": self._stamp}

    def __repr__(self) -> str:
        return repr(self.feedback)


def diagnose(
    fn: Callable[..., Any],
    *,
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

    For any function, give `inputs`: a list in which each item is one argument, or a tuple of
    arguments. With a right function as `reference`, the answers are compared with that one's.
    Without one, only the four rules of recursion are checked.

    A function that changes files, or acts outside Python in another way, is run only once for
    each input.

    A Hanoi function needs neither, and is run for 1 to 5 disks. The other keywords are needed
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
    if inputs is None and reference is not None:
        raise ValueError(_("Say what to try it on as well, such as inputs=[0, 1, 2, 5]."))
    if inputs is not None and (extra := [key for key in told if told[key] is not None]):
        message = _("{keyword} is for a Hanoi function, which needs no inputs. Leave one out.")
        raise ValueError(message.format(keyword=extra[0]))
    with restrained(fn) as restraint:
        if unread := history.unread_cell(name) or history.unfinished_cell(fn, name):
            feedback = unread
        elif inputs is None:
            feedback = diagnose_hanoi(fn, **told)
        elif reference is None:
            feedback = by_the_rules(fn, listed_inputs(inputs))
        else:
            feedback = against_reference(fn, listed_inputs(inputs), reference)
    return Diagnosis(restraint.noted(feedback), history.stamp(name))
