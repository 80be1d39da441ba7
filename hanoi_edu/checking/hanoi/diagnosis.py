"""`he.diagnose` for a Hanoi function: its keywords, and its report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hanoi_edu.checking.feedback import RIGHT, WRONG, Feedback
from hanoi_edu.checking.hanoi.observing import observe_hanoi
from hanoi_edu.checking.hanoi.report import judge_hanoi
from hanoi_edu.checking.hanoi.signature import ROLES, Label, Told, is_label, layouts, parameters_of
from hanoi_edu.language import _, listed
from hanoi_edu.tracing.record import describe

_CHANNELS = ("printed", "returned", "appended", "lists")


@dataclass(frozen=True, repr=False)
class Diagnosis:
    feedback: Feedback

    @property
    def verdict(self) -> str:
        """One of "correct", "wrong" and "unreadable"."""
        return {RIGHT: "correct", WRONG: "wrong"}.get(self.feedback.status, "unreadable")

    @property
    def fault(self) -> str | None:
        """The name of the mistake, if the verdict is "wrong"."""
        return self.feedback.mistake

    @property
    def line(self) -> int | None:
        """The line of the fault, as a traceback numbers it, if it is known."""
        return self.feedback.line

    def _repr_html_(self) -> str:
        return self.feedback._repr_html_()

    def __repr__(self) -> str:
        return repr(self.feedback)


def diagnose(
    fn: Callable[..., Any],
    *,
    n: str | None = None,
    source: Label | None = None,
    spare: Label | None = None,
    target: Label | None = None,
    pegs: Sequence[Label] | None = None,
    moves: str | None = None,
) -> Diagnosis:
    """Run a Hanoi function for 1 to 5 disks, and say whether it is right, and if not, why.

    The keywords are needed only if it is misread. `n`, `source`, `spare` and `target` name its
    parameters; if it has none for pegs, the last three name the pegs themselves. `pegs` gives
    three labels to call it with. `moves` is "printed", "returned", "appended" or "lists".
    """
    if not callable(fn):
        raise TypeError(
            _(
                "This needs the function itself, and got {value}. Write the function's name "
                "without brackets: he.diagnose(hanoi). If a variable has that name too, run your "
                "function's cell again."
            ).format(value=describe(fn))
        )
    keywords = {"n": n, "source": source, "spare": spare, "target": target}
    names = {keyword: name for keyword, name in keywords.items() if name is not None}
    _check_names(fn, names)
    if moves is not None and moves not in _CHANNELS:
        choices = listed(map(repr, _CHANNELS))
        raise ValueError(_("moves must be one of {choices}.").format(choices=choices))
    roles = {role: names[role] for role in ROLES if role in names}
    seen = observe_hanoi(fn, told=Told(n, roles, _checked_labels(pegs), moves or ""))
    if seen.moves.channel and not seen.call.pegs:
        for role, name in roles.items():
            if str(name) not in seen.moves.labels:
                raise _unknown_name(role, name, seen.moves.labels)
    return Diagnosis(judge_hanoi(seen, exercise=False))


def _checked_labels(pegs: Sequence[Label] | None) -> tuple[Label, ...]:
    if pegs is None:
        return ()
    labels = tuple(pegs) if isinstance(pegs, Sequence) else ()
    if len(labels) != 3 or not all(map(is_label, labels)) or len({*map(str, labels)}) != 3:
        raise ValueError(_('pegs must be three different labels, such as ("A", "B", "C").'))
    return labels


def _check_names(fn: Callable[..., Any], names: Mapping[str, Label]) -> None:
    if len(set(map(str, names.values()))) < len(names):
        raise ValueError(_("n, source, spare and target must each name something different."))
    parameters = list(parameters_of(fn))
    takes_pegs = any(layout.pegs for layout in layouts(fn)[:1])
    for keyword, name in names.items():
        if name not in parameters and (takes_pegs or keyword == "n"):
            raise _unknown_name(keyword, name, parameters)


def _unknown_name(keyword: str, name: Any, choices: Sequence[str]) -> ValueError:
    message = _("{keyword} must be one of these names, in quotes: {choices}. It was {value}.")
    return ValueError(
        message.format(keyword=keyword, choices=listed(choices), value=describe(name))
    )
