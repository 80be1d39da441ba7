"""Edits that bring a function closer to the plan: clear the way, move the largest, rebuild."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from hanoi_edu.checking.hanoi.culprit import FAULTS_OF_A_CALL
from hanoi_edu.language import N_
from hanoi_edu.tutor.edits import Edit
from hanoi_edu.tutor.syntax import called_name, changed

OF_A_CALL = ("wrong-pegs-in-call", *FAULTS_OF_A_CALL)
OF_A_MOVE = ("wrong-pegs-in-move", "hard-coded-moves")
_IN_PLACE = ("append", "extend")
_MISSING = N_("The function becomes right when one more step is added next to line {line}.")
_NO_BASE_CASE = N_("The function becomes right when a base case comes before line {line}.")
_NO_RETURN = N_("The function becomes right when a `return` follows line {line}.")
_AFTER_RETURN = N_("Line {line} never runs: it is indented as far as the `return` above it.")
_INDENTED = N_("The function becomes right when line {line} is indented differently.")
_MOVED = N_("The function becomes right when line {line} is moved to another place.")
RETURNS_EARLY = N_("The `return` on line {line} ends the call, so the lines below it never run.")


class HanoiEdit(NamedTuple):
    edit: Edit
    faults: tuple[str, ...]  # those that it would mend, the likeliest first
    evidence: str = ""  # what it shows if it works, with `{line}` in it; not yet translated


@dataclass(frozen=True)
class PlanEditor:
    """A recursive function, and the names of its parameters for the disks and for each role."""

    function: ast.FunctionDef
    size: str
    source: str
    spare: str
    target: str

    @cached_property
    def _calls(self) -> list[ast.Call]:
        nodes = ast.walk(self.function)
        calls = [node for node in nodes if isinstance(node, ast.Call) and self._is_own_call(node)]
        return sorted(calls, key=lambda call: (call.lineno, call.col_offset))

    @cached_property
    def _prints(self) -> int:
        return sum(getattr(node, "id", "") == "print" for node in ast.walk(self.function))

    def _is_own_call(self, node: Any) -> bool:
        return isinstance(node, ast.Call) and called_name(node) == self.function.name

    @property
    def _steps(self) -> list[dict[str, str]]:
        """The pegs of the call that clears the way, and of the call that rebuilds."""
        pegs = self.source, self.spare, self.target
        return [
            dict(zip(pegs, given, strict=True))
            for given in ((pegs[0], pegs[2], pegs[1]), (pegs[1], pegs[0], pegs[2]))
        ]

    def _arguments(self, call: ast.Call, values: dict[str, str]) -> Iterator[Edit]:
        """An edit for each argument of `call` that is not as in `values`."""
        names = [each.arg for each in self.function.args.args]
        names = names[isinstance(call.func, ast.Attribute) and names[0] in ("self", "cls") :]
        for keyword in call.keywords:
            if values.get(keyword.arg or "", old := ast.unparse(keyword.value)) != old:
                yield Edit(
                    call.lineno, keyword, "value", _parsed(values[str(keyword.arg)], call), 0
                )
        old_texts = list(map(ast.unparse, call.args))
        texts = [values.get(name, old) for name, old in zip(names, old_texts, strict=False)]
        wanted = [name for name in names[len(texts) :] if name in values and not call.keywords]
        texts += [values[name] for name in wanted]
        if texts != old_texts:
            yield Edit(call.lineno, call, "args", [_parsed(text, call) for text in texts], 0)

    def corrections(self) -> Iterator[HanoiEdit]:
        """Each step rewritten as the plan has it. They can all be in force at once."""
        faults: tuple[str, ...]
        for call, pegs in zip(self._calls, self._steps, strict=False):
            is_quoted = any(isinstance(getattr(arg, "value", 0), str) for arg in call.args)
            faults = ("hard-coded-moves",) if is_quoted else OF_A_CALL
            faults = faults if any(self._arguments(call, pegs)) else ()
            edits = self._arguments(call, {**pegs, self.size: f"{self.size} - 1"})
            yield from (HanoiEdit(edit, faults) for edit in edits if len(self._calls) > 1)
        for node in ast.walk(self.function):
            yield from self._corrected(node)
        for parent, field, block in blocks_in(self.function):
            for place, statement in enumerate(block[:-1]):
                match statement:
                    case ast.Return(value=ast.Call() as call):
                        faults, words = ("missing-step",), RETURNS_EARLY
                    case ast.Assign(value=ast.Call() as call) if called_name(call) in _IN_PLACE:
                        faults, words = (), ""
                    case ast.Expr(value=ast.BinOp(left=ast.Name(id=name)) as unused):
                        kept = _statement(f"{name} = {ast.unparse(unused)}", statement)
                        new = [*block[:place], kept, *block[place + 1 :]]
                        edit = Edit(statement.lineno, parent, field, new, 0)
                        yield HanoiEdit(edit, ("result-dropped",))
                        continue
                    case _:
                        continue
                new = [*block[:place], ast.copy_location(ast.Expr(call), call), *block[place + 1 :]]
                yield HanoiEdit(Edit(statement.lineno, parent, field, new, 0), faults, words)

    def _corrected(self, node: ast.AST) -> Iterator[HanoiEdit]:
        pair = f"({self.source}, {self.target})"
        is_only_print = self._prints == 1
        match node:
            case ast.Call(func=ast.Name(id="print")) if is_only_print or self._may_be_move(
                node.args
            ):
                args = [_parsed(text, node) for text in (self.source, "'->'", self.target)]
                yield HanoiEdit(Edit(node.lineno, node, "args", args, 0), OF_A_MOVE)
            case ast.Call(func=ast.Attribute(attr="append"), args=[item]) if self._is_own_call(
                item
            ):
                yield HanoiEdit(Edit(node.lineno, node.func, "attr", "extend", 0), ())
            case ast.Call(func=ast.Attribute(attr="append")) if self._may_be_move(node.args):
                args = [_parsed(pair, node)]
                yield HanoiEdit(Edit(node.lineno, node, "args", args, 0), OF_A_MOVE)
            case ast.List(elts=items) if self._may_be_move(items):
                edit = Edit(node.lineno, node, "elts", [_parsed(pair, node)], 0)
                is_quoted = repr(self.source) in ast.unparse(node)
                yield HanoiEdit(edit, ("hard-coded-moves",) if is_quoted else OF_A_MOVE)
            case ast.AugAssign(value=ast.Tuple(elts=items)) if self._may_be_move(items):
                yield HanoiEdit(Edit(node.lineno, node, "value", _parsed(f"[{pair}]", node), 0), ())
            case ast.Yield(value=ast.expr() as item) if self._may_be_move([item]):
                yield HanoiEdit(Edit(node.lineno, node, "value", _parsed(pair, node), 0), OF_A_MOVE)

    def _may_be_move(self, parts: list[ast.expr]) -> bool:
        """True if they name a peg's parameter or letter, and hold no call that does work."""
        nodes = [node for part in parts for node in ast.walk(part)]
        calls = {called_name(node) for node in nodes if isinstance(node, ast.Call)}
        words = set(re.findall(r"\w+", " ".join(map(ast.unparse, parts))))
        pegs = {self.source, self.spare, self.target, "A", "B", "C"}
        return bool(words & pegs) and calls <= {"str", "format"}

    def additions(self) -> Iterator[HanoiEdit]:
        """A base case, or a step of the plan, put in at each place or in place of a line."""
        first = next(each for each in self.function.body if not _is_docstring(each))
        has_case = any(isinstance(node, ast.If | ast.IfExp) for node in ast.walk(self.function))
        for value in () if has_case else ("", "[]", "0"):
            base_case = _statement(f"if {self.size} == 0: return {value}", first)
            edit = Edit(first.lineno, self.function, "body", [base_case, *self.function.body], 0)
            yield HanoiEdit(edit, ("base-case-off-by-one",), _NO_BASE_CASE)
        for branch in (each for each in self.function.body if isinstance(each, ast.If)):
            for test in ("== 0", "== 1", "> 0"):
                edit = Edit(
                    branch.lineno, branch, "test", _parsed(f"{self.size} {test}", branch), 0
                )
                yield HanoiEdit(edit, ("base-case-off-by-one",))
        calls = [self._call_text(pegs) for pegs in self._steps] if len(self._calls) == 1 else []
        move = f"[({self.source}, {self.target})]"
        for parent, field, block in blocks_in(self.function):
            is_base_case = not any(self._is_own_call(n) for each in block for n in ast.walk(each))
            faults = ("base-case-off-by-one",) if is_base_case else ("missing-step",)
            for text in (f"print({self.source}, '->', {self.target})", *calls):
                for place in range(len(block) + 1):
                    neighbour = block[place - 1] if place else block[0]
                    if isinstance(neighbour, ast.If) and place < len(block):
                        neighbour = block[place]
                    new = [*block[:place], _statement(text, neighbour), *block[place:]]
                    yield HanoiEdit(Edit(neighbour.lineno, parent, field, new, 0), faults, _MISSING)
            for text, (place, old) in product(calls, enumerate(block)):
                new = [*block[:place], _statement(text, old), *block[place + 1 :]]
                yield HanoiEdit(Edit(old.lineno, parent, field, new, 0), ("missing-step",))
            for last in (each for each in block[-1:] if isinstance(each, ast.Return)):
                for text, mended in self._results(last, calls, move, is_base_case):
                    yield HanoiEdit(
                        Edit(last.lineno, last, "value", _parsed(text, last), 0), mended
                    )

    def returns(self) -> Iterator[HanoiEdit]:
        """A `return` at the end of each block that has none."""
        stored = (n for n in ast.walk(self.function) if isinstance(getattr(n, "ctx", 0), ast.Store))
        variables = list(dict.fromkeys(map(ast.unparse, stored)))
        for parent, field, block in blocks_in(self.function):
            *before, last = block
            if isinstance(last, ast.Expr):
                new = [*before, ast.copy_location(ast.Return(last.value), last)]
                yield HanoiEdit(Edit(last.lineno, parent, field, new, 0), ("result-dropped",))
            for value in () if isinstance(last, ast.Return) else ("", "[]", *variables):
                new = [*block, _statement(f"return {value}", last)]
                edit = Edit(last.end_lineno or last.lineno, parent, field, new, 0)
                yield HanoiEdit(edit, ("result-dropped",) if value in variables else (), _NO_RETURN)

    def _results(
        self, last: ast.Return, calls: list[str], move: str, is_base_case: bool
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        """What a `return` of moves may have been meant to give, and the faults that it mends."""
        if is_base_case:
            yield from ((text, ("base-case-off-by-one",)) for text in ("[]", move))
        old = ast.unparse(last.value) if last.value else "[]"
        if calls:
            yield from (
                (t, ("missing-step",)) for t in (f"{calls[0]} + {old}", f"{old} + {calls[1]}")
            )
        if calls and self._calls[0] in ast.walk(last):
            yield f"{calls[0]} + {move} + {calls[1]}", ("missing-step",)
        kept = {
            id(node.value): ast.unparse(node.targets[0])
            for node in ast.walk(self.function)
            if isinstance(node, ast.Assign)
        }
        inside = set(map(id, ast.walk(last)))
        parts = [ast.unparse(c) if id(c) in inside else kept.get(id(c)) for c in self._calls]
        if len(parts) == 2 and all(parts) and not is_base_case:
            fault = "steps-out-of-order" if self.source in old else "missing-step"
            fault = fault if all(str(part) in old for part in parts) else "result-dropped"
            yield f"{parts[0]} + {move} + {parts[1]}", (fault,)

    def _call_text(self, pegs: dict[str, str]) -> str:
        call = ast.parse(ast.unparse(self._calls[0]), mode="eval").body
        assert isinstance(call, ast.Call)
        for edit in list(self._arguments(call, pegs)):
            setattr(edit.parent, edit.field, edit.value)
        return ast.unparse(call)


def rearrangements(function: ast.FunctionDef) -> Iterator[HanoiEdit]:
    """Lines indented less or more, then one line moved, then two lines exchanged."""
    blocks = list(blocks_in(function))
    for parent, field, block in blocks:
        for place, statement in enumerate(block):
            if isinstance(statement, ast.While):
                once = ast.copy_location(ast.If(statement.test, statement.body, []), statement)
                new = [*block[:place], once, *block[place + 1 :]]
                yield HanoiEdit(Edit(statement.lineno, parent, field, new, 0), ())
            if isinstance(statement, ast.If):
                for line, new, words in _reindented(statement, block[place + 1 :]):
                    edit = Edit(line, parent, field, [*block[:place], *new], 0)
                    yield HanoiEdit(edit, ("wrong-indentation",), words)
    for parent, field, block in blocks:
        for old, statement in enumerate(block):
            others = [*block[:old], *block[old + 1 :]]
            for place in (place for place in range(len(block)) if place != old):
                new = [*others[:place], statement, *others[place:]]
                edit = Edit(statement.lineno, parent, field, new, 0)
                if isinstance(statement, ast.Return) and place > old:
                    yield HanoiEdit(edit, ("missing-step",), RETURNS_EARLY)
                else:
                    yield HanoiEdit(edit, ("steps-out-of-order",), _MOVED)
            if old + 2 < len(block):
                new = [*block[:old], *block[old : old + 3][::-1], *block[old + 3 :]]
                edit = Edit(statement.lineno, parent, field, new, 0)
                yield HanoiEdit(edit, ("steps-out-of-order",), N_("Look at line {line}."))


def _reindented(branch: ast.If, after: list[ast.stmt]) -> Iterator[tuple[int, list[ast.stmt], str]]:
    """The `if` and the statements after it, with the end of its last block at another place."""
    field = "orelse" if branch.orelse else "body"
    inside = getattr(branch, field)
    for end in range(1, len(inside)):
        words = _AFTER_RETURN if isinstance(inside[end - 1], ast.Return) else _INDENTED
        new = [changed(branch, **{field: inside[:end]}), *inside[end:], *after]
        yield inside[end].lineno, new, words
    for count in range(1, len(after) + 1):
        new = [changed(branch, **{field: [*inside, *after[:count]]}), *after[count:]]
        yield after[0].lineno, new, _INDENTED


def blocks_in(function: ast.FunctionDef) -> Iterator[tuple[ast.AST, str, list[ast.stmt]]]:
    for node in ast.walk(function):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list) and block:
                yield node, field, block


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _statement(text: str, at: ast.AST) -> Any:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


def _parsed(text: str, at: ast.AST) -> ast.expr:
    return _statement(text, at).value
