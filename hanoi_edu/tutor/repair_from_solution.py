"""Edits that put a piece of the solution, in the learner's names, in place of one expression."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from hanoi_edu.tutor.edits import Edit
from hanoi_edu.tutor.expression_edits import Scope
from hanoi_edu.tutor.syntax import blocks_in, names_in, nodes_in, statements

_NAME = re.compile(r"(?<![\w.'])\w+")
_MOST_RENAMINGS = 6  # of one piece
_RARITY = 4  # after every usual slip


def borrowed_edits(
    function: ast.FunctionDef, solution: list[ast.FunctionDef], own: frozenset[str]
) -> Iterator[Edit]:
    """Each condition or value replaced by one of the solution's, the shortest first."""
    # A special method, such as `__str__`, can call itself without its name.
    if not any(each.name in names_in(each) or each.name.endswith("__") for each in solution):
        return  # a piece of a solution with no recursion could do the whole work
    pieces = {piece for model in solution for piece in _pieces(model, function, solution, own)}
    reads, values = _reads(function), _values(function)
    for role, text in sorted(pieces, key=lambda piece: (len(piece[1]), piece)):
        named, with_methods = set(_NAME.findall(text)), names_in(ast.parse(text))
        for _role, parent, field in (slot for slot in _slots(function) if slot[0] == role):
            held = getattr(parent, field)
            old = held[0] if field == "args" else held
            # To leave a variable unused could hide a mistake in the line that sets it.
            unused = {name for name, count in _reads(old).items() if count == reads[name]}
            unused -= named
            if own & names_in(old) and not own & with_methods:
                continue  # it would do the work in place of the learner's function
            calls = sum(_reads(old)[name] for name in own)
            adds_calls = sum(n in own for n in _NAME.findall(text)) > calls
            is_dropped = " for " in text or not named & names_in(old)
            is_result = ast.unparse(old) in values and is_dropped
            if adds_calls and (is_result or (calls and isinstance(parent, ast.Assign))):
                continue  # so would further calls in place of a result, or of one smaller answer
            if text != ast.unparse(old) and all(values.get(n, "") in text for n in unused):
                new = ast.parse(text, mode="eval").body
                for node in nodes_in(new):
                    ast.copy_location(node, old)
                yield Edit(old.lineno, parent, field, [new] if field == "args" else new, _RARITY)
    yield from _borrowed_constants(function, solution)
    for model in solution:
        yield from _borrowed_steps(function, model, own)


def _borrowed_constants(
    function: ast.FunctionDef, solution: list[ast.FunctionDef]
) -> Iterator[Edit]:
    """Each number or short text replaced by one that only the solution has."""

    def constants(nodes: list[ast.FunctionDef]) -> list[ast.Constant]:
        found = (part for node in nodes for part in nodes_in(node))
        return [c for c in found if isinstance(c, ast.Constant) and len(repr(c.value)) < 15]

    mine = constants([function])
    for value in dict.fromkeys(each.value for each in constants(solution)):
        for old in mine if all(value != each.value for each in mine) else ():
            if isinstance(old.value, str) == isinstance(value, str):
                yield Edit(old.lineno, old, "value", value, _RARITY - 1)


def _borrowed_steps(
    function: ast.FunctionDef, model: ast.FunctionDef, own: frozenset[str]
) -> Iterator[Edit]:
    """A step or a base case of the solution that the function lacks, put in where it may belong."""
    written, names = ast.unparse(function), _same_places(model, function)
    steps, cases = Counter[str](), []
    for node in nodes_in(model):
        match node:
            case ast.Expr(value=ast.Call()) | ast.Assign([ast.Subscript() | ast.Attribute()]):
                steps[_renamed(ast.unparse(node), names)] += 1
            case ast.If(test=test, body=[ast.Return() as ending]) if node in model.body:
                if names and model.name not in names_in(node):
                    cases.append(_renamed(ast.unparse(ast.If(test, [ending], [])), names))
    for text in (s for s in sorted(steps) if steps[s] > written.count(s)):
        for parent, field, block in blocks_in(function):
            for at, old in enumerate(block, 1):
                longer = [*block[:at], *statements(text, old), *block[at:]]
                line = block[at].lineno if block[at:] else old.lineno
                yield Edit(line, parent, field, longer, _RARITY + 1)
                if isinstance(old, ast.Assign) and text.endswith(f" = {ast.unparse(old.value)}"):
                    other = [*longer[: at - 1], *longer[at:]]  # it was stored in the wrong place
                    yield Edit(old.lineno, parent, field, other, _RARITY)
    body, scope = function.body, Scope.of(function, own)
    first = int(ast.get_docstring(function) is not None)
    for text in cases if scope.has_own_call(function) else ():
        for at in range(first, min(first + 2, len(body))):
            old = body[at] if isinstance(body[at], ast.If) else body[first]
            longer = [*body[:at], *statements(text, old), *body[at:]]
            yield Edit(old.lineno, function, "body", longer, _RARITY + 1, "base-case-missing", True)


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
    for node in nodes_in(function):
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
    names = (each for each in nodes_in(node) if isinstance(each, ast.Name))
    return Counter(each.id for each in names if isinstance(each.ctx, ast.Load))


def _values(function: ast.FunctionDef) -> dict[str, str]:
    """The value that each variable is given last."""
    assignments = (node for node in nodes_in(function) if isinstance(node, ast.Assign))
    return {ast.unparse(each.targets[0]): ast.unparse(each.value) for each in assignments}
