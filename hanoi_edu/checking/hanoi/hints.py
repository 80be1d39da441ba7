"""Check the keywords that `he.diagnose` takes for a Hanoi function."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from hanoi_edu.checking.hanoi.evidence import HanoiEvidence
from hanoi_edu.checking.hanoi.recording import APPENDED, LISTS, PRINTED, RETURNED
from hanoi_edu.checking.hanoi.signature import (
    ROLES,
    CallingHints,
    Label,
    is_label,
    layouts,
    parameters_of,
)
from hanoi_edu.language import _, listed
from hanoi_edu.tracing.describing import describe

_CHANNELS = (PRINTED, RETURNED, APPENDED, LISTS)


def hints_from(
    fn: Callable[..., Any], pegs: Sequence[Label] | None, moves: str | None, **keywords: Any
) -> CallingHints:
    """Raises a ValueError for a bad keyword. `keywords` are `n` and the roles, each or None."""
    names = {keyword: name for keyword, name in keywords.items() if name is not None}
    _check_names(fn, names)
    if moves is not None and moves not in _CHANNELS:
        choices = listed(map(repr, _CHANNELS))
        raise ValueError(_("moves must be one of {choices}.").format(choices=choices))
    roles = {role: names[role] for role in ROLES if role in names}
    return CallingHints(keywords["n"], roles, _checked_labels(pegs), moves or "")


def check_pegs_named(hints: CallingHints, seen: HanoiEvidence) -> None:
    """Raise a ValueError if a role names a peg that the moves do not have."""
    if seen.moves.channel and not seen.call.pegs:
        for role, name in hints.roles.items():
            if str(name) not in seen.moves.labels:
                raise _unknown_name(role, name, seen.moves.labels)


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
