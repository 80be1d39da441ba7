"""Ask the learner whether a call is right, and read the answers: divide and query."""

import ast
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from hanoi_edu.checking.recursion.compare import lines_in
from hanoi_edu.checking.running.values import pack, same, unpack
from hanoi_edu.language import N_, _
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe, in_full
from hanoi_edu.tracing.values import fields_of
from hanoi_edu.tutor.trial import Trial, has_pen

MOST_ASKABLE = 3000  # calls of one run
_UNREADABLE = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)
_ANSWER = re.compile(r"\s*(.+\.)?[\w<>]+\(.*\)\s*[=!]=\s*\S.*", re.DOTALL)
_STRING_OR_WIDE = re.compile(
    r"""(?P<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|[“”][^“”]*[“”]|[‘’][^‘’]*[‘’]"""
    r"|(?P<wide>[\uff01-\uff5e\u3000])"
)
_QUESTIONS = {
    "": N_("`{call}` returned `{value}`. Is that right?"),
    "printed": N_("`{call}` printed `{value}`. Is that right?"),
    "after": N_("`{call}` left its data as `{value}`. Is that right?"),
}


class Behaviour(NamedTuple):
    """What one call did, in the form in which a question and an answer state it."""

    call: str
    aspect: str  # "" for its result, "printed" for its output, "after" for its changed arguments
    value: Any

    @property
    def subject(self) -> str:
        return f"{self.aspect}({self.call})" if self.aspect else self.call


def behaviour_of(trial: Trial, call: Call) -> Behaviour | None:
    """None if the call did not end, or did nothing that a question could state."""
    if not call.returned or has_pen(call) or call.name == "__init__":
        return None
    text = call.as_code(in_full)
    if call.function in trial.valued_functions:
        return Behaviour(text, "", call.result)
    if changed := trial.arguments_after(call):
        return Behaviour(text, "after", changed[0] if len(changed) == 1 else changed)
    if call.function in trial.printing_functions:
        return Behaviour(text, "printed", "\n".join(lines_in(trial.printed_by(call))))
    return None


@lru_cache(maxsize=4096)
def _parsed(code: str) -> ast.expr | None:
    with suppress(*_UNREADABLE):
        return ast.parse(code.strip(), mode="eval").body
    return None


@lru_cache(maxsize=4096)
def _tidied(code: str) -> str:
    """The code with standard spaces and quotes, if it is Python."""
    with suppress(*_UNREADABLE):
        return ast.unparse(node) if (node := _parsed(code)) else code.strip()
    return code.strip()


class Answers:
    """The learner's statements about calls, such as "total([3]) == 3" and "total([]) != 1"."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        is_list = isinstance(texts, list | tuple)
        for text in texts if is_list else [texts]:
            if not (is_list and isinstance(text, str) and _ANSWER.fullmatch(text)):
                message = _(
                    "answers must be a list of statements in quotes, such as "
                    'answers=["total([]) == 0", "total([3]) != 0"]. It has {value}.'
                )
                raise ValueError(message.format(value=describe(text)))
        self.texts = tuple(texts)

    def _about(self, call: Call, behaviour: Behaviour) -> Iterable[tuple[bool, str]]:
        """For each answer on this call, the last first: whether it says `==`, and its value."""
        for text in reversed(self.texts):
            for sign in re.finditer("[=!]=", text):
                if _names_call(text[: sign.start()], call, behaviour):
                    yield sign[0] == "==", text[sign.end() :].strip()

    def verdict(self, trial: Trial, call: Call) -> bool | None:
        """Whether the answers make this call right, or None if they do not say."""
        behaviour = behaviour_of(trial, call) if self.texts else None
        for is_equal, value in self._about(call, behaviour) if behaviour else ():
            assert behaviour is not None
            if _stands_for(value, behaviour.value):
                return is_equal
            if is_equal:
                return False
        return None

    def right_value(self, trial: Trial, call: Call) -> str | None:
        """The result that an answer gives this call, as the learner wrote it."""
        behaviour = behaviour_of(trial, call) if self.texts else None
        stated = self._about(call, behaviour) if behaviour and not behaviour.aspect else ()
        return next((value for is_equal, value in stated if is_equal), None)


def _names_call(text: str, call: Call, behaviour: Behaviour) -> bool:
    if _tidied(text) == _tidied(behaviour.subject):
        return True
    node = _parsed(text)
    match node:
        case ast.Call(ast.Name(behaviour.aspect), [inner]):
            node = inner
        case _ if behaviour.aspect:
            return False
    match node:
        case ast.Call(ast.Name(call.name), given, []):
            return _are_written(given, call.values)
        case ast.Call(ast.Attribute(owner, call.name), given, []):
            return _are_written([owner, *given], call.values)
    return False


def _stands_for(text: str, value: Any) -> bool:
    node = _parsed(text)
    if _tidied(text) == _tidied(in_full(value)) or (node and _is_written(node, value)):
        return True
    with suppress(*_UNREADABLE):
        return same(ast.literal_eval(text), unpack(pack(value)))
    return False


def _are_written(nodes: Sequence[ast.expr], values: Collection[Any]) -> bool:
    return len(nodes) == len(values) and all(map(_is_written, nodes, values))


def _is_written(node: ast.expr, value: Any) -> bool:
    """True if the code spells this value. Objects are compared by their fields."""
    match node:
        case ast.Call(func=ast.Name(id=name)) if name == type(value).__name__ and fields_of(value):
            return _has_fields(node, value)
        case ast.List(items) | ast.Tuple(items) if type(value) in (list, tuple):
            is_same_kind = isinstance(node, ast.List) == (type(value) is list)
            return is_same_kind and _are_written(items, value)
        case ast.Dict(keys, items) if type(value) is dict and all(keys):
            return _are_written([*filter(None, keys), *items], [*value, *value.values()])
        case ast.Constant(constant):
            return type(constant) is type(value) and bool(constant == value)
    return ast.unparse(node) == _tidied(in_full(value))


def _has_fields(node: ast.Call, value: Any) -> bool:
    """A field that is left out must hold its default, or be empty where that is None."""
    fields, init = fields_of(value) or {}, type(value).__init__
    code, defaults = getattr(init, "__code__", None), getattr(init, "__defaults__", None) or ()
    parameters = code.co_varnames[1 : code.co_argcount] if code else ()
    names = parameters if parameters and fields.keys() >= set(parameters) else tuple(fields)
    default_of = dict(zip(names[::-1], defaults[::-1], strict=False))
    given = dict(zip(names, node.args, strict=False))
    given |= {each.arg or "": each.value for each in node.keywords}
    if len(given) < len(node.args) + len(node.keywords) or given.keys() - fields.keys():
        return False
    for name in set(names) - given.keys():
        default = pack(default_of.get(name))
        is_empty = not isinstance(default, int | str | list) and fields[name] in (None, [], {})
        if name not in default_of or not (is_empty or pack(fields[name]) == default):
            return False
    return all(_is_written(part, fields[name]) for name, part in given.items())


def _in_plain_signs(typed: str) -> str:
    """With Python's quotes, digits and punctuation for full-width ones. Strings keep theirs."""

    def plain(found: re.Match[str]) -> str:
        if found["wide"]:
            return unicodedata.normalize("NFKC", found["wide"])
        return found["string"] or repr(found[0][1:-1])

    return _STRING_OR_WIDE.sub(plain, typed).strip()


@dataclass(frozen=True)
class CallQuestion:
    """Whether one call is right. `yes`, `no` and `should_be` give what to add to `answers`."""

    text: str
    index: int  # of the call in Trace.calls
    subject: str
    value: str

    @property
    def yes(self) -> str:
        return f"{self.subject} == {self.value}"

    @property
    def no(self) -> str:
        return f"{self.subject} != {self.value}"

    def should_be(self, value: str) -> str:
        """The answer that gives the right value, which is written as in Python.

        Where the call gave a string, one word needs no quotes.
        """
        code = _in_plain_signs(value)
        is_word = code.isidentifier() and code not in ("True", "False", "None")
        if is_word and self.value.startswith(("'", '"')):
            return f"{self.subject} == {value.strip()!r}"
        with suppress(*_UNREADABLE):
            if ast.parse(code, mode="eval") and not is_word:
                return f"{self.subject} == {code}"
        raise ValueError(_("Write the value as in Python, such as 6, [1, 2] or 'abc'."))

    @property
    def instructions(self) -> str:
        words = _(
            "Run this again with your answer in the list `answers=[...]`. For yes, add `{yes}`. "
            "For no, add `{no}`, or write the right value after `==`."
        )
        return words.format(yes=repr(self.yes), no=repr(self.no))


def next_question(trial: Trial, wrong: Call, is_right: dict[Call, bool]) -> CallQuestion | None:
    """The question that best halves the suspects below a wrong call, or None if none is left.

    A slip tends to show in the first call that ends after running its line. So the k-th suspect
    to end on the same lines counts as 1/k of a suspect, and equal calls count once.
    """
    suspects = [wrong]
    for call in suspects:  # the list grows
        if len(suspects) < MOST_ASKABLE:
            suspects += [child for child in call.children if child not in is_right]
    known = {call: each for call in suspects if (each := behaviour_of(trial, call))}
    stated = {call: (each.subject, in_full(each.value)) for call, each in known.items()}
    versions = Counter(subject for subject, _value in set(stated.values()))
    weights: dict[tuple[str, str] | None, float] = {}
    paths = Counter[frozenset[int]]()
    below: dict[Call, set[tuple[str, str] | None]] = {}
    for call in sorted(suspects, key=trial.ending_order.__getitem__):
        key = stated.get(call)
        if key not in weights and (key or call is wrong):
            paths[path := frozenset(trial.lines(call))] += 1
            weights[key] = 1 / paths[path]
        below[call] = {key}.union(*(below.get(child, ()) for child in call.children))
    half = sum(weights.values()) / 2
    # Where equal calls end differently, an answer could not say which of them it is about.
    askable = [call for call in stated if call is not wrong and versions[stated[call][0]] == 1]
    if not askable:
        return None
    best = min(askable, key=lambda call: abs(half - sum(weights.get(k, 0) for k in below[call])))
    subject, value = stated[best]
    text = _(_QUESTIONS[known[best].aspect]).format(call=known[best].call, value=value)
    return CallQuestion(text, trial.run.trace.calls.index(best), subject, value)
