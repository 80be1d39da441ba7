"""Bytecode as a list of operations, in which the start of each expression can be found."""

import dis
import re
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

_NEVER_GO_ON = re.compile("RETURN_(VALUE|CONST)|RAISE_VARARGS|RERAISE|JUMP_(FORWARD|BACKWARD).*")
_ON_LOCALS = re.compile("(?:LOAD|STORE)_FAST(?!_AND_CLEAR)")
_OF_A_CALL = ("PRECALL", "KW_NAMES")


class Operation(NamedTuple):
    name: str
    value: Any  # the name or constant that it uses
    instruction: dis.Instruction
    height: int  # of the stack before it runs

    @property
    def offset(self) -> int:
        return self.instruction.offset

    @property
    def target(self) -> int:
        """The offset to which it jumps, or -1."""
        return int(self.value) if self.instruction.opcode in dis.hasjrel else -1


@lru_cache(maxsize=256)
def operations_of(code: CodeType) -> list[Operation]:
    """From Python 3.13, one instruction can use two locals. It becomes two operations here."""
    found, height = [], 0
    heights: dict[int, int] = {}  # at the targets of jumps
    for step in dis.get_instructions(code):
        height = heights.get(step.offset, height)
        if names := _ON_LOCALS.findall(step.opname):
            for name, local in zip(names, step.argval if names[1:] else [step.argval], strict=True):
                found.append(Operation(name, local, step, height))
                height += 1 if name == "LOAD_FAST" else -1
            continue
        if step.opname != "EXTENDED_ARG":
            value = code.co_consts[step.arg or 0] if step.opname == "KW_NAMES" else step.argval
            found.append(Operation(step.opname, value, step, height))
        if step.opcode in dis.hasjrel:
            heights[step.argval] = height + dis.stack_effect(step.opcode, step.arg, jump=True)
        height += dis.stack_effect(step.opcode, step.arg, jump=False)
        height = 0 if _NEVER_GO_ON.fullmatch(step.opname) else height
    return found


def operands(operations: list[Operation], end: int, count: int = 1) -> range:
    """The operations that work out the top `count` values of the stack before number `end`."""
    height, start, reached = operations[end].height - count, end, end - 1
    while 0 <= reached < start:
        start = next((i for i in range(reached, 0, -1) if operations[i].height <= height), 0)
        inside = range(operations[start].offset + 1, operations[end].offset + 1)
        # In `a if test else b`, jumps lead into the part that was found first.
        reached = next((i for i in range(start) if operations[i].target in inside), start)
    return range(start, end)


def arguments_of(operations: list[Operation], call: int) -> tuple[Any, dict[int | str, range]]:
    """The name of the function that is called, and each argument by its place or keyword."""
    keywords: tuple[str, ...] = ()
    end = call
    while operations[end - 1].name in _OF_A_CALL or operations[end].name == "CALL_KW":
        end -= 1
        keywords = keywords if operations[end].name == "PRECALL" else operations[end].value
    arguments = {}
    for key in reversed([*range(operations[call].value - len(keywords)), *keywords]):
        arguments[key] = operands(operations, end)
        end = arguments[key].start
    function = [operations[i] for i in operands(operations, end, 2)]
    loads = [each for each in function if each.name != "PUSH_NULL"]
    return loads[0].value if len(loads) == 1 else None, arguments
