"""Find the questions whose answer can be read in another question on the same paper."""

import builtins
import keyword
import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from hanoi_edu.classroom.tables import plain
from hanoi_edu.drawing.svg import columns
from hanoi_edu.exercises import Choose, Code, Order, Play, Predict
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.syllabus import current_syllabus

# Code shows a solution if it has this share of its tokens in order, and this share in whole lines.
_OF_TOKENS, _OF_LINES = 0.9, 0.6
_SHORTEST_PHRASE = 16  # columns; a shorter answer can stand in another text by chance
_FENCED = re.compile(r"(?ms)^```.*?$(.*?)^```")
_TOKEN = re.compile(r"""#.*|"[^"]*"|'[^']*'|\.?\w+|[=!<>]=|\S""")
_PYTHON = {*keyword.kwlist, *dir(builtins)}


class _CodeLine(NamedTuple):
    tokens: tuple[str, ...]  # with no name that the author chose, and no `return` before a value
    step: tuple[bool, str]  # whether it is in an inner block, and its keyword, "=" or callee


def shows_answer(shown: Exercise, asked: Exercise) -> bool:
    """Whether the printed question `shown` holds the answer to `asked`."""
    if shown.id in current_syllabus().answers_shown_in.get(asked.id, ()):
        return True
    statement = shown.say(shown.statement)
    if not isinstance(asked, Code | Order):
        return _states(_FENCED.sub("", statement), asked)
    printed = [*_FENCED.findall(statement), *(getattr(shown, f, "") for f in ("given", "starter"))]
    if isinstance(shown, Order) and isinstance(asked, Code):  # shuffled lines show no order
        printed.append(shown.solution)
    return any(_shows_code(code, asked) for code in printed)


def _states(text: str, asked: Exercise) -> bool:
    if isinstance(asked, Predict):  # a sentence with the question's numbers and calls, answered
        question = _FENCED.sub("", asked.say(asked.statement))
        facts, answer = _facts(question), set(_words(asked.solution_text()))
        return bool(facts and answer - facts) and any(
            _facts(sentence) | (answer & set(_words(sentence))) == facts | answer
            for sentence in re.split(r"[.?!]\s|[。？！]", text)
        )
    if isinstance(asked, Play):
        moves = "".join(map("".join, asked.moves_in(asked.solution) or ()))
        return len(moves) > 4 and moves in "".join(re.findall(r"\b[A-Z]{1,2}\b", text, re.ASCII))
    is_option = isinstance(asked, Choose)
    phrase = plain(asked.solution_text().partition(" ")[2] if is_option else asked.solution_text())
    return columns(phrase) >= _SHORTEST_PHRASE and phrase in plain(text)


def _facts(text: str) -> set[str]:
    """The numbers in a text, and the names of the functions that it calls."""
    return {*filter(str.isdigit, _words(text)), *re.findall(r"(\w+)\(", text, re.ASCII)}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"(?<=\d),(?=\d{3})", "", text), re.ASCII)


def _shows_code(code: str, asked: Code | Order) -> bool:
    shown, solution = _statements(code), _statements(asked.solution)
    if isinstance(asked, Order) and any(
        _has_same_steps(_statements(function), solution)
        for function in re.split(r"(?m)^(?=\S)", code)
    ):
        return True
    lines, wanted = [each.tokens for each in shown], [each.tokens for each in solution]
    if isinstance(asked, Code) and asked.task != "write":
        there = lines + [each.tokens for each in _statements(asked.starter)]
        if any(line not in there for line in wanted):
            return False
    size = sum(map(len, wanted))
    if not size or sum(len(line) for line in wanted if line in lines) < _OF_LINES * size:
        return False
    matcher = SequenceMatcher(None, [*chain(*wanted)], [*chain(*lines)], autojunk=False)
    return sum(block.size for block in matcher.get_matching_blocks()) >= _OF_TOKENS * size


def _has_same_steps(shown: list[_CodeLine], solution: list[_CodeLine]) -> bool:
    """Whether a function takes the solution's steps in their order, with one more at most."""
    steps = (each.step for each in shown)
    return len(shown) <= len(solution) + 1 and all(each.step in steps for each in solution)


@lru_cache(maxsize=1024)
def _statements(code: str) -> list[_CodeLine]:
    """A function's own name and its parameters are known by their places in its `def`."""
    found, places = [], dict[str, str]()
    for line in code.splitlines():
        tokens = [t.replace("'", '"') for t in _TOKEN.findall(line) if not t.startswith("#")]
        if tokens[:1] == ["def"]:
            places = {name: f"<{i}>" for i, name in enumerate(filter(str.isidentifier, tokens[1:]))}
        elif tokens:
            own = {token for token in tokens if token.isidentifier()} - _PYTHON
            tokens = [places.get(token, "name") if token in own else token for token in tokens]
            step = (line.startswith(" " * 5), "=" if "=" in tokens else tokens[0])
            value = tokens[1:] if tokens[0] == "return" else []
            found.append(_CodeLine(tuple(value or tokens), step))
    return found
