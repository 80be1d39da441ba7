"""Work out from a function's signature which parameter is n, and which are the pegs."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from inspect import Parameter
from types import FunctionType
from typing import Any

Label = str | int
ROLES = ("source", "spare", "target")
HANOI_WORD = re.compile(r"hano[it]|tower|(?<![a-z])(peg|dis[ck])s?(?![a-z])|汉诺|盘|柱", re.I)
_WORDS = {
    "source": "source src start starting begin beginning origin orig from frm fro fr init initial "
    "origen origem depart quelle von 起始 起点 源",
    "spare": "spare aux auxiliary auxillary auxilary auxiliar helper help temp tmp temporary via "
    "buffer buf extra other using with through thru by intermediate inter transit rest free idle "
    "storage scratch hilf 辅助 中转 借助",
    "target": "target tgt dest dst des destination goal end ending finish final to into onto "
    "destino ziel nach 目标 终点 目的",
    "middle": "middle mid center centre 中间",  # a place, which only hints at a role
    "size": "n num number disk disks disc discs ring rings plates size height level levels layers "
    "ndisks ndiscs numdisks amount 层数 盘数 数量",
    "counter": "count counter cnt step total depth indent index times",
    "board": "pegs towers rods poles posts stacks state board piles names labels",
    "sink": "moves out output result results res acc log history path steps solution ans answer "
    "lst record emit callback report memo cache verbose show self",
}
_PEG_WORD = re.compile("peg|rod|pole|tower|stack|post|pillar|pile|柱子?")


@lru_cache(maxsize=256)
def meanings(name: str) -> set[str]:
    """The keys of _WORDS that match a name such as `fromPeg` or `num_disks`."""
    words = set(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()))
    words |= {_PEG_WORD.sub("", word) for word in words}
    return {meaning for meaning, known in _WORDS.items() if words & set(known.split())}


def is_label(value: Any) -> bool:
    return type(value) is int or (type(value) is str and bool(value.strip()))


@dataclass(frozen=True)
class CallingHints:
    """How the keywords of `he.diagnose` say that the function is to be called and read."""

    size: str | None = None
    roles: Mapping[str, Label] = field(default_factory=dict)  # a parameter or peg for each role
    labels: tuple[Label, ...] = ()
    channel: str = ""


NO_HINTS = CallingHints()


@dataclass(frozen=True)
class ParameterLayout:
    """One guess at what the parameters mean. Pegs are numbered in the order they are listed."""

    parameters: Mapping[str, Parameter]
    size: str | None
    pegs: tuple[str, ...]
    certain: bool  # that `size` is the number of disks
    roles: Mapping[str, int] = field(default_factory=dict)  # those that names or keywords state

    @property
    def extras(self) -> list[str]:
        """The other parameters that need a value."""
        taken = (self.size, *self.pegs)
        return [n for n, p in self.parameters.items() if p.default is p.empty and n not in taken]

    @property
    def default_labels(self) -> tuple[Label, ...]:
        """The pegs' default values, if they are all different labels."""
        defaults = tuple(self.parameters[name].default for name in self.pegs)
        usable = all(map(is_label, defaults)) and len(set(defaults)) == len(defaults)
        return defaults if usable else ()

    @property
    def start(self) -> int:
        return self.roles.get("source", min({0, 1, 2} - set(self.roles.values()), default=0))

    @property
    def goals(self) -> list[int]:
        """The pegs that may be the target, the likelier first."""
        if "target" in self.roles:
            return [self.roles["target"]]
        free = [peg for peg in (2, 1, 0) if peg not in (self.start, self.roles.get("spare"))]
        return free[-1:] if len(self.pegs) == 2 else free

    def bind(self, values: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        """Pass by position for as long as possible, since decorators may take no keywords."""
        args, kwargs = [], dict(values)
        for name, parameter in self.parameters.items():
            if name not in kwargs or parameter.kind is Parameter.KEYWORD_ONLY:
                break
            args.append(kwargs.pop(name))
        return args, kwargs


def innermost(fn: Callable[..., Any]) -> Callable[..., Any]:
    """The function inside decorators, even those that do not use functools.wraps."""
    for _layer in range(5):
        if inspect.ismethod(fn):
            break
        fn = inspect.unwrap(fn)
        if not isinstance(fn, FunctionType) or fn.__code__.co_argcount:
            break
        cells = inspect.getclosurevars(fn).nonlocals.values()
        inside = [cell for cell in cells if isinstance(cell, FunctionType) and cell is not fn]
        if len(inside) != 1 or not fn.__code__.co_flags & inspect.CO_VARARGS:
            break
        fn = inside[0]
    return fn


def parameters_of(fn: Callable[..., Any]) -> dict[str, Parameter]:
    starred = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    try:
        found = inspect.signature(innermost(fn)).parameters
    except (TypeError, ValueError):  # it is no function, or a built-in without a signature
        return {}
    return {name: p for name, p in found.items() if p.kind not in starred}


def layouts(fn: Callable[..., Any], hints: CallingHints = NO_HINTS) -> list[ParameterLayout]:
    """The guesses worth trying, the best first."""
    parameters = parameters_of(fn)
    free = [name for name in parameters if name not in hints.roles.values()]
    likeness = {name: _likeness_to_n(parameters[name]) for name in free}
    best = hints.size or max(free, key=likeness.__getitem__, default=None)
    certain = best is not None and (bool(hints.size) or len(parameters) == 1 or likeness[best] >= 1)
    sizes: list[str | None] = [best]
    if not certain:
        sizes = [*sorted([*free[:1], *free[:0:-1]], key=lambda name: -likeness[name])[:5]]
        sizes.insert(0 if len(parameters) == 3 else len(sizes), None)  # three lists need no n
    return [
        ParameterLayout(parameters, size, pegs, certain or not size, roles_of(pegs, hints))
        for size in sizes
        for pegs in _peg_choices({n: p for n, p in parameters.items() if n != size}, hints)
        if size or len(pegs) == 3
    ]


def _likeness_to_n(parameter: Parameter) -> float:
    said = meanings(parameter.name)
    return (
        3 * ("size" in said)
        + (parameter.name in ("k", "m") or "counter" in said)
        + (parameter.annotation in (int, "int")) / 2
        - 3 * bool(said & {*ROLES, "board"})
        - (parameter.default is not parameter.empty)
    )


def _peg_choices(parameters: Mapping[str, Parameter], hints: CallingHints) -> list[tuple[str, ...]]:
    """The sets of parameters that may be the pegs, the likeliest first."""
    named, unnamed = [name for name in parameters if name in hints.roles.values()], []
    for name, parameter in parameters.items():
        said = meanings(name)
        if name in named or not (
            parameter.default is parameter.empty or is_label(parameter.default)
        ):
            continue
        if said & {*ROLES, "middle"}:
            named.append(name)
        elif not said & {"counter", "board", "sink"}:
            unnamed.append(name)
    choices = [(named + unnamed)[:3]]
    if unnamed and (len(named) == 2 or len(named + unnamed) > 3):
        choices.append((named + unnamed[1:])[:3])
    ordered = (tuple(name for name in parameters if name in chosen) for chosen in choices)
    return list(dict.fromkeys(pegs if len(pegs) > 1 else () for pegs in ordered))


def roles_of(pegs: tuple[str, ...], hints: CallingHints = NO_HINTS) -> dict[str, int]:
    """The peg of each role that a hint, or exactly one parameter's name, states."""
    roles = {role: pegs.index(str(name)) for role, name in hints.roles.items() if name in pegs}
    said = [meanings(name) & set(ROLES) for name in pegs]
    for role in ROLES:
        claims = [peg for peg, meant in enumerate(said) if meant == {role}]
        unusable = role == "spare" and len(pegs) == 2  # as in (n, this, other)
        if len(claims) == 1 and claims[0] not in roles.values() and not unusable:
            roles.setdefault(role, claims[0])
    return roles
