"""Edits that put a piece of the solution, in the learner's names, in place of one expression."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from hanoi_edu.tutor.edits import Edit
from hanoi_edu.tutor.expression_edits import Scope

_NAME = re.compile(r"(?<![\w.'])\w+")
_MOST_RENAMINGS = 6  # of one piece
_RARITY = 4  # after every usual slip


def borrowed_edits(
    function: ast.FunctionDef, solution: list[ast.FunctionDef], own: frozenset[str]
) -> Iterator[Edit]:
    """Each condition or value replaced by one of the solution's, the shortest first."""
    pieces = {piece for model in solution for piece in _pieces(model, function, solution, own)}
    reads, values = _reads(function), _values(function)
    for role, text in sorted(pieces, key=lambda piece: (len(piece[1]), piece)):
        if "**" in text:  # no budget can stop one huge power
            continue
        for _role, parent, field in (slot for slot in _slots(function) if slot[0] == role):
            held = getattr(parent, field)
            old = held[0] if field == "args" else held
            # To leave a variable unused could hide a mistake in the line that sets it.
            unused = {name for name, count in _reads(old).items() if count == reads[name]}
            unused -= set(_NAME.findall(text))
            if text != ast.unparse(old) and all(values.get(n, "") in text for n in unused):
                new = ast.parse(text, mode="eval").body
                for node in ast.walk(new):
                    ast.copy_location(node, old)
                yield Edit(old.lineno, parent, field, [new] if field == "args" else new, _RARITY)
    steps = {
        _renamed(ast.unparse(node), _same_places(model, function))
        for model in solution
        for node in ast.walk(model)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    }
    yield from _borrowed_steps(function, sorted(steps))


def _borrowed_steps(function: ast.FunctionDef, steps: list[str]) -> Iterator[Edit]:
    """A step of the solution that the function lacks, put in after each of its own steps."""
    written = ast.unparse(function)
    for text in (step for step in steps if step not in written and "**" not in step):
        for parent in ast.walk(function):
            block = getattr(parent, "body", None)
            for at, old in enumerate(block if isinstance(block, list) else ()):
                new = ast.parse(text).body[0]
                for node in ast.walk(new):
                    ast.copy_location(node, old)
                longer = [*block[: at + 1], new, *block[at + 1 :]]  # type: ignore[index]
                line = longer[at + 2].lineno if longer[at + 2 :] else old.lineno
                yield Edit(line, parent, "body", longer, _RARITY + 1)


def shared_lines(function: ast.FunctionDef, solution: list[ast.FunctionDef]) -> set[int]:
    """The lines that the solution has too, under the same conditions. A starter's are such."""
    known = {
        _renamed(text, _same_places(model, function))
        for model in solution
        for _line, text in _outline(model.body)
    }
    return {line for line, text in _outline(function.body) if text in known}


def _outline(block: list[ast.stmt], above: str = "") -> Iterator[tuple[int, str]]:
    for statement in block:
        text = above + ast.unparse(statement).partition("\n")[0]
        yield statement.lineno, text
        yield from _outline(getattr(statement, "body", []), text)
        yield from _outline(getattr(statement, "orelse", []), above)


def _slots(function: ast.FunctionDef) -> Iterator[tuple[str, ast.AST, str]]:
    """Where a statement holds an expression: the role that it has there, its parent and field."""
    for node in ast.walk(function):
        match node:
            case ast.If() | ast.While():
                yield "test", node, "test"
            case ast.For():
                yield "items", node, "iter"
            case ast.Return(value=ast.expr()) | ast.Assign() | ast.AugAssign():
                yield "value", node, "value"
            case ast.Expr(value=ast.Call(func=ast.Attribute(), args=[_]) as call):
                yield "value", call, "args"
            case ast.Expr(value=ast.Call()):
                yield "step", node, "value"


def _pieces(
    model: ast.FunctionDef,
    function: ast.FunctionDef,
    solution: list[ast.FunctionDef],
    own: frozenset[str],
) -> Iterator[tuple[str, str]]:
    """The expressions of `model` with their roles, in each way that `function` could name them."""
    theirs, mine = Scope.of(model, own), Scope.of(function, own)
    others = mine.variables[len(mine.parameters) :]
    choices = {name: [name] if name in mine.variables else others for name in theirs.variables}
    choices |= {each.name: [each.name] if each.name in own else sorted(own) for each in solution}
    choices |= {name: [twin] for name, twin in _same_places(model, function).items()}
    written_out = {name: f"({value})" for name, value in _values(model).items()}
    for role, parent, field in _slots(model):
        held = getattr(parent, field)
        whole = held[0] if field == "args" else held
        parts = [whole, whole.left, whole.right] if isinstance(whole, ast.BinOp) else [whole]
        texts = [*map(ast.unparse, parts)]
        texts += [f"not ({texts[0]})"] if role == "test" else []
        for text in {*texts, *(_renamed(each, written_out) for each in texts)}:
            names = sorted(choices.keys() & set(_NAME.findall(text)))
            for twins in islice(product(*(choices[name] for name in names)), _MOST_RENAMINGS):
                renamed = _renamed(text, dict(zip(names, twins, strict=True)))
                with suppress(SyntaxError):  # a name inside a string was replaced
                    yield role, ast.unparse(ast.parse(renamed, mode="eval"))


def _same_places(model: ast.FunctionDef, function: ast.FunctionDef) -> dict[str, str]:
    """The learner's names for the model and its parameters, if there are equally many."""
    theirs, mine = ([f.name, *(each.arg for each in f.args.args)] for f in (model, function))
    return dict(zip(theirs, mine, strict=True)) if len(theirs) == len(mine) else {}


def _renamed(text: str, names: dict[str, str]) -> str:
    return _NAME.sub(lambda found: names.get(found[0], found[0]), text)


def _reads(node: ast.AST) -> Counter[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return Counter(each.id for each in names if isinstance(each.ctx, ast.Load))


def _values(function: ast.FunctionDef) -> dict[str, str]:
    """The value that each variable is given last."""
    assignments = (node for node in ast.walk(function) if isinstance(node, ast.Assign))
    return {ast.unparse(each.targets[0]): ast.unparse(each.value) for each in assignments}
