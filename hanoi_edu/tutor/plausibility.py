"""How likely it is that an edit is what the author meant, judged by the code alone."""

import ast
from collections import Counter
from typing import NamedTuple

from hanoi_edu.checking.recursion.task import Expected
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.tutor.edits import Edit
from hanoi_edu.tutor.expression_edits import called_name

_NEUTRAL = {ast.Add: 0, ast.Sub: 0, ast.Mult: 1, ast.FloorDiv: 1, ast.Div: 1, ast.Mod: 1}


class Fit(NamedTuple):
    """What speaks for and against an edit that passes the tests."""

    usual: float  # 1 for the most usual slips
    gain_in_oddness: float
    spoiled: int  # further inputs that went well without it, and do not with it
    unmended: int  # further inputs that go well neither way
    idle_lines: int  # which the failing input ran, and no input runs now
    skipped_lines: int  # which the failing input no longer runs
    woken_lines: int  # which it did not run before

    @property
    def is_flawless(self) -> bool:
        return self.gain_in_oddness < 1 and not (self.spoiled or self.unmended or self.idle_lines)

    @property
    def weight(self) -> float:
        weight = self.usual * 0.15**self.gain_in_oddness * 0.1**self.spoiled * 0.4**self.unmended
        return (
            weight
            * 0.1**self.idle_lines
            * 0.5**self.skipped_lines
            * 1.5 ** min(self.woken_lines, 2)
        )


def oddness(function: ast.FunctionDef) -> float:
    """A count of what people seldom mean to write. A true repair tends to lower it."""
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    given = {node.arg for node in nodes if isinstance(node, ast.arg)}
    given |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    unused = given - {name.id for name in names if isinstance(name.ctx, ast.Load)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    results = [node.value for node in nodes if isinstance(node, ast.Return)]
    truths = [ast.unparse(each) for each in results if isinstance(each, ast.Constant)]
    has_one_truth = len(truths) > 1 and set(truths) in ({"True"}, {"False"})
    return (
        sum(not name.startswith("_") for name in unused)
        + len(repeated_calls(function))
        + has_one_truth
        + sum(map(_oddness_of, nodes))
        - sum(called_name(call) in ("len", function.name) for call in calls) / 2
    )


def _oddness_of(node: ast.AST) -> float:
    match node:
        case ast.BinOp(left=ast.Constant(), right=ast.Constant()):
            return 1
        case (
            ast.BinOp(op=operator, right=ast.Constant(value=int(number)))
            | ast.BinOp(op=ast.Add() as operator, left=ast.Constant(value=int(number)))
        ):
            is_step = isinstance(operator, ast.Add | ast.Sub) and number > 1
            return 1 if _NEUTRAL.get(type(operator)) == number else is_step / 2
        case ast.BinOp(left=left, right=right) | ast.Compare(left=left, comparators=[right]):
            return ast.dump(left) == ast.dump(right) and not isinstance(left, ast.Name)
        case ast.Call(args=[_, _, *_] as given):
            texts = [ast.dump(each) for each in given if not isinstance(each, ast.Constant)]
            return len(set(texts)) < len(texts)
        case ast.Slice(lower=ast.Constant(value=number)) | ast.Return(ast.Constant(int(number))):
            return (number not in (0, 1)) / 2
    return 0


def repeated_calls(function: ast.FunctionDef) -> list[int]:
    """The line of each recursive call that an earlier one of the same block repeats exactly."""
    seen, lines = Counter[str](), []
    for statement in function.body:
        is_simple = not isinstance(statement, ast.If | ast.For | ast.While | ast.FunctionDef)
        for node in ast.walk(statement) if is_simple else ():
            if isinstance(node, ast.Call) and called_name(node) == function.name:
                lines += [node.lineno] * bool(seen[ast.dump(node)])
                seen[ast.dump(node)] += 1
    return lines


def usual_weight(edit: Edit) -> float:
    """1 for the most usual slips, and less for rarer ones."""
    rarity: float = edit.rarity
    match edit.parent, edit.value:
        case ast.Return(ast.Constant(old)), ast.expr() as new if isinstance(old, bool):
            rarity = rarity if type(getattr(new, "value", None)) is bool else max(rarity, 2)
        case ast.Return(ast.Constant() | ast.Name() | ast.List()), ast.expr() as new:
            if not isinstance(new, ast.BinOp | ast.Call):
                rarity = min(rarity, 0.5)  # the value of a base case
    return 0.4**rarity * (3 if edit.fault else 1)


def commonness(outcome: Expected | Outcome) -> float:
    """About how often an edit that is no repair gives this very outcome."""
    result = outcome.result
    if outcome.output or outcome.pens or (result is None and outcome.arguments):
        return 0.03
    if not result or isinstance(result, bool) or result in (1, -1):
        return 0.7
    return (0.15 if abs(result) < 20 else 0.06) if isinstance(result, int) else 0.03
