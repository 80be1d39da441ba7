"""How likely it is that an edit is what the author meant, judged by the code alone."""

import ast
from collections import Counter
from math import exp

from hanoi_edu.checking.recursion.task import Expected
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.tutor.idle_code import idle_statements
from hanoi_edu.tutor.syntax import blocks_in, called_name, functions_in, nodes_in
from hanoi_edu.tutor.weights import WEIGHTS

_NEUTRAL = {ast.Add: 0, ast.Sub: 0, ast.Mult: 1, ast.FloorDiv: 1, ast.Div: 1, ast.Mod: 1}


Signs = dict[str, float]


def weight_of(signs: Signs) -> float:
    """The sign "solution" chooses the weights for a function that has one."""
    column = int(signs.get("solution", 0))
    return exp(sum(WEIGHTS[name][column] * signs[name] for name in signs if name in WEIGHTS))


def oddness(function: ast.FunctionDef) -> float:
    """A count of what people seldom mean to write. A true repair tends to lower it."""
    nodes = nodes_in(function)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    given = {node.arg for node in nodes if isinstance(node, ast.arg)}
    given |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    unused = given - {name.id for name in names if isinstance(name.ctx, ast.Load)}
    results = [node.value for node in nodes if isinstance(node, ast.Return)]
    truths = [ast.unparse(each) for each in results if isinstance(each, ast.Constant)]
    has_one_truth = len(truths) > 1 and set(truths) in ({"True"}, {"False"})
    return (
        sum(not name.startswith("_") for name in unused)
        + len(_repeated_lines(function))
        + len({each.name for each in idle_statements(function)} - unused)
        + has_one_truth
        + sum(map(_oddness_of, nodes))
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
        case ast.BinOp(left=ast.Constant(value=1), op=ast.Sub()):
            return 1
        case ast.BinOp(left=left, right=right) | ast.Compare(left=left, comparators=[right]):
            return ast.dump(left) == ast.dump(right) and not isinstance(left, ast.Name)
        case ast.Call(args=[_, _, *_] as given):
            texts = [ast.dump(each) for each in given if not isinstance(each, ast.Constant)]
            return len(set(texts)) < len(texts)
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=0)):
            return 1
        case ast.Slice(lower=ast.Constant(value=0), upper=None):
            return 1
        case ast.Slice(lower=ast.Constant(value=number)) | ast.Return(ast.Constant(int(number))):
            return (number not in (0, 1)) / 2
    return 0


def _repeated_lines(function: ast.FunctionDef) -> list[int]:
    """The line of each recursive call that an earlier one of the same block repeats exactly."""
    lines = []
    for inner in functions_in(function):
        for _parent, _field, block in blocks_in(inner):
            simple = (each for each in block if not hasattr(each, "body"))
            nodes = (node for each in simple for node in nodes_in(each))
            calls = [n for n in nodes if isinstance(n, ast.Call) and called_name(n) == inner.name]
            seen = Counter[str]()
            for call in calls if len(calls) > 1 else ():
                seen[text := ast.dump(call)] += 1
                lines += [call.lineno] * (seen[text] > 1)
    return lines


def commonness(outcome: Expected | Outcome) -> float:
    """About how often an edit that is no repair gives this very outcome."""
    result = outcome.result
    if outcome.output or outcome.pens or (result is None and outcome.arguments):
        return 0.03
    if not result or isinstance(result, bool) or result in (1, -1):
        return 0.7
    return (0.15 if abs(result) < 20 else 0.06) if isinstance(result, int) else 0.03
