"""The constructs of Python that a function uses, for `forbid`.

They are read from its bytecode, since a function need not have source text.
"""

import dis
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from types import CodeType

from hanoi_edu.language import N_

OPERATORS = ("+", "-", "*", "/", "//", "%", "**", "in")
# Each word that `forbid` knows beside names and operators, and what feedback calls it.
CONSTRUCTS = {
    "loops": N_("a loop or a comprehension"),
    "for": N_("a `for` loop or a comprehension"),
    "while": N_("a `while` loop"),
    "comprehensions": N_("a comprehension"),
    "slices": N_("a slice, such as `items[1:]`"),
    "global": N_("a global variable that it changes"),
    "products": N_("a multiplication other than doubling"),
}
_COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}
_BY_OPERATION = {
    "FOR_ITER": "for",
    "LOAD_FAST_AND_CLEAR": "comprehensions",  # from Python 3.12, they have no code of their own
    "BUILD_SLICE": "slices",
    "BINARY_SLICE": "slices",
    "STORE_SLICE": "slices",
    "STORE_GLOBAL": "global",
    "CONTAINS_OP": "in",
}


def constructs_in(
    codes: Iterable[CodeType], leaving_out: Mapping[CodeType, Collection[int]] | None = None
) -> list[str]:
    """The words of CONSTRUCTS and OPERATORS that these functions use, but for some offsets."""
    skipped = leaving_out or {}
    found = {word for code in codes for word in _constructs(code, skipped.get(code, ()))}
    return sorted(found | {"loops"} if found & {"for", "while"} else found)


def _constructs(code: CodeType, skipped: Collection[int]) -> Iterator[str]:
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    if code.co_name in _COMPREHENSIONS and steps[0].offset not in skipped:
        yield "comprehensions"
    for place, step in enumerate(steps):
        if step.offset in skipped:
            continue
        if step.opname in _BY_OPERATION:
            yield _BY_OPERATION[step.opname]
        elif isinstance(step.argval, slice):  # a constant, from Python 3.14
            yield "slices"
        elif step.opname == "BINARY_OP" and (sign := step.argrepr.rstrip("=")) in OPERATORS:
            yield sign
            if sign == "*" and not _doubles(steps[:place]):
                yield "products"
        elif _repeats_while(steps, place):
            yield "while"


def _repeats_while(steps: Sequence[dis.Instruction], place: int) -> bool:
    """True if this step jumps back to anything but the head of a `for` loop."""
    step = steps[place]
    # `yield from` and the end of an `except` block jump backward too.
    if "JUMP_BACKWARD" not in step.opname or "NO_INTERRUPT" in step.opname:
        return False
    if steps[place - 1].opname in ("POP_EXCEPT", "DELETE_FAST", "CLEANUP_THROW"):
        return False
    if steps[place - 1].opname == "POP_TOP" and _ends_with_block(steps[:place]):
        return False
    return next(each for each in steps if each.offset >= step.argval).opname != "FOR_ITER"


def _ends_with_block(steps: Sequence[dis.Instruction]) -> bool:
    """True if these steps end by leaving a `with` block whose error was suppressed."""
    return next(each for each in reversed(steps) if each.opname != "POP_TOP").opname == "POP_EXCEPT"


def _doubles(before: Sequence[dis.Instruction]) -> bool:
    """True if one of the two operands that these steps leave on the stack is the constant 2."""
    pushed, start = 0, len(before)
    while pushed < 1 and start > 1:  # back to the first step of the right operand
        start -= 1
        pushed += dis.stack_effect(before[start].opcode, before[start].arg, jump=False)
    return any(
        step.opname in ("LOAD_CONST", "LOAD_SMALL_INT") and step.argval == 2
        for step in (before[-1], before[start - 1])
    )
