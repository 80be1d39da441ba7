"""Find the code that only shows values for debugging, to which `forbid` does not apply.

That is each statement that prints or raises and changes nothing, and whatever serves only those:
a variable such as `indent`, a parameter such as `depth`, a helper, and an `if` or a loop around
them. Bytecode is read, since a function need not have source text.
"""

import inspect
import re
from collections import deque
from collections.abc import Iterable, Iterator
from types import CodeType

from hanoi_edu.checking.recursion.operations import Operation, arguments_of, operands, operations_of
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.source import is_given
from hanoi_edu.drawing.pen import Pen

_STREAMS = {"stdout", "stderr"}
_SHOWING = {"print", "pprint", "pp", "display", "debug", "info", "warning", "error", *_STREAMS}
_READING_BACK = {"redirect_stdout", "redirect_stderr", "getvalue"}
_CHANGING = {
    *(name for kind in (list, dict, set, deque) for name in dir(kind)),
    "next", "send", "exec", "setattr", "setitem", "heappush", "heappop", "insort", "shuffle",
} - {*dir(tuple), *dir(frozenset), "get", "items", "keys", "values"}  # fmt: skip
_OF_A_PEN = set(dir(Pen)) - {"write", "position", "pos", "heading", "xcor", "ycor"}
_CHANGES = re.compile("(STORE|DELETE)_(GLOBAL|DEREF|ATTR|SUBSCR|SLICE)|RAISE_VARARGS")
_NAMING = re.compile("LOAD_(GLOBAL|DEREF|ATTR|METHOD)")
_IDLE = ("NOP", "NOT_TAKEN")
_OF_A_LOOP = (*_IDLE, "STORE_FAST", "UNPACK_SEQUENCE", "JUMP_BACKWARD")

Local = tuple[CodeType, str]
Places = set[tuple[CodeType, int]]  # operations, by their code and number


def debugging_in(reach: Reach, function: str) -> dict[CodeType, set[int]]:
    """For each of the reach's codes, the offsets of the instructions that only serve debugging."""
    offsets: dict[CodeType, set[int]] = {code: set() for code in reach.codes}
    may_show = reach.names & _SHOWING or any(map(_raises, reach.codes))
    if may_show and not reach.names & _READING_BACK:
        for code, number in _Search(reach).places(function):
            offsets[code].add(operations_of(code)[number].offset)
    return offsets


def _raises(code: CodeType) -> bool:
    return any(each.name == "RAISE_VARARGS" for each in operations_of(code))


def _all_of(codes: Iterable[CodeType]) -> Places:
    return {(code, number) for code in codes for number in range(len(operations_of(code)))}


def _at(code: CodeType, numbers: Iterable[int]) -> Places:
    return {(code, number) for number in numbers}


def _operations(places: Places) -> list[Operation]:
    return [operations_of(code)[number] for code, number in places]


def _names(places: Places) -> set[str]:
    return {each.value for each in _operations(places) if _NAMING.fullmatch(each.name)}


def _locals(places: Places, name: str = "LOAD_FAST") -> set[Local]:
    found = ((code, operations_of(code)[number]) for code, number in places)
    return {(code, each.value) for code, each in found if each.name == name}


class _Search:
    def __init__(self, reach: Reach) -> None:
        self.codes, self.everything = reach.codes, _all_of(reach.codes)
        self.read = _locals(self.everything)
        self.catches = any(each.name == "PUSH_EXC_INFO" for each in _operations(self.everything))
        self.named: dict[str, set[CodeType]] = {}
        for code in self.codes:
            self.named.setdefault(code.co_name, set()).add(code)
        self.changing = set(_CHANGING)
        for name in reach.names & reach.namespace.keys():
            if inspect.isfunction(value := reach.namespace[name]):
                if value.__code__ in self.codes:
                    self.named.setdefault(name, set()).add(value.__code__)
                elif is_given(value.__code__):
                    self.changing.add(name)

    def places(self, function: str) -> Places:
        statements = {place for code in self.codes for place in self._statements(code)}
        working = {(code, name) for code in self.codes for name in code.co_cellvars}
        while True:
            found = self._with_servants(statements, working)
            if not (shared := _locals(found) & _locals(self.everything - found) - working):
                break
            working |= shared
        entries = {self.codes[0], *self.named.get(function, ())}
        helpers = self._called_from(found) - entries
        needed = self._called_from(_all_of(set(self.codes) - helpers) - found, leaving_out=found)
        return found | _all_of(helpers - needed)

    def _called_from(self, places: Places, leaving_out: Places | None = None) -> set[CodeType]:
        """The learner's functions that these operations name or make, and so on from those."""
        called: set[CodeType] = set()
        while places:
            new: set[CodeType] = set()
            for each in _operations(places):
                if isinstance(each.value, CodeType):
                    new.add(each.value)
                elif each.name != "LOAD_CONST" and each.name.startswith("LOAD"):
                    new.update(self.named.get(each.value, ()))
            places = _all_of(new - called) - (leaving_out or set())
            called |= new
        return called

    def _statements(self, code: CodeType) -> Iterator[tuple[CodeType, int]]:
        """The operations of each call that shows values, and of each error that is not caught."""
        operations = operations_of(code)
        for end, operation in enumerate(operations):
            if operation.name == "POP_TOP" and operations[end - 1].name.startswith("CALL"):
                call = _at(code, operands(operations, end))
                names = _names(call | _all_of(self._called_from(call)))
                if names & _SHOWING and self._changes_nothing(call):
                    yield from call | {(code, end)}
            elif operation.name == "RAISE_VARARGS" and operation.value == 1 and not self.catches:
                error = _at(code, operands(operations, end))
                yield from error if self._changes_nothing(error) else ()

    def _changes_nothing(self, expression: Places) -> bool:
        places = expression | _all_of(self._called_from(expression))
        of_comprehensions = _locals(expression, "LOAD_FAST_AND_CLEAR")
        if _locals(expression, "STORE_FAST") - of_comprehensions:
            return False
        names = _names(places)
        keywords = [each.value for each in _operations(places) if type(each.value) is tuple]
        if ("write" in names or any("file" in each for each in keywords)) and not names & _STREAMS:
            return False
        return not names & self.changing and not any(map(_is_change, places))

    def _with_servants(self, found: Places, working: set[Local]) -> Places:
        """These places, and the code that gives them values or decides whether they run."""
        found, count = set(found), 0
        while count < (count := len(found)):
            shown = _locals(found) - working
            for code in self.codes:
                for expression, rest in self._servants(code, found, shown):
                    if not expression <= found and self._changes_nothing(expression):
                        found |= expression | rest
        return found

    def _servants(
        self, code: CodeType, found: Places, shown: set[Local]
    ) -> Iterator[tuple[Places, Places]]:
        """Each expression that only `found` needs, and the operations that use its value."""
        operations = operations_of(code)
        for number, each in enumerate(operations):
            if each.name == "STORE_FAST" and (code, each.value) in shown:
                if operations[number - 1].name not in ("FOR_ITER", "SWAP"):
                    yield _at(code, operands(operations, number)), {(code, number)}
            elif each.name in ("CALL", "CALL_KW"):
                name, arguments = arguments_of(operations, number)
                for key, value in arguments.items():
                    called = self.named.get(name, ())
                    if called and all((one, _parameter(one, key)) in shown for one in called):
                        yield _at(code, value), set()
            elif each.name == "FOR_ITER" or each.name.startswith("POP_JUMP"):
                offsets = range(each.offset + 1, each.target)
                body = _at(code, (i for i, op in enumerate(operations) if op.offset in offsets))
                rest, allowed = body - found, _OF_A_LOOP if each.name == "FOR_ITER" else _IDLE
                if rest == body or any(op.name not in allowed for op in _operations(rest)):
                    continue
                if not _locals(rest, "STORE_FAST") & self.read - shown:
                    yield _at(code, operands(operations, number)), {(code, number), *rest}


def _parameter(code: CodeType, key: int | str) -> str:
    if isinstance(key, str):
        return key
    return code.co_varnames[key] if key < code.co_argcount else ""


def _is_change(place: tuple[CodeType, int]) -> bool:
    code, number = place
    before, operation = operations_of(code)[number - 1], operations_of(code)[number]
    step = operation.instruction
    if step.opname == "BINARY_OP" and step.argrepr.endswith("="):  # `items += [item]`
        return before.name not in ("LOAD_CONST", "LOAD_SMALL_INT")
    is_method = step.opname == "LOAD_METHOD" or "NULL|self" in step.argrepr
    return bool(_CHANGES.fullmatch(step.opname)) or (is_method and step.argval in _OF_A_PEN)
