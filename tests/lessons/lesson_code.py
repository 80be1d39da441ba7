"""The code that stands in a lesson, for tests to call."""

import ast
import io
from contextlib import redirect_stdout
from functools import cache
from types import SimpleNamespace

from our_lessons import number_of, parts, sources

from hanoi_edu.exercises.kinds.base import Exercise


@cache
def parts_of(number):
    return list(parts(next(each for each in sources() if number_of(each) == number)))


@cache
def _definitions(number, old, new):
    cells = [part for part in parts_of(number) if not isinstance(part, Exercise)]
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert old in code
    kinds = ast.FunctionDef | ast.ClassDef | ast.Assign | ast.Import | ast.ImportFrom
    kept = [node for node in ast.parse(code.replace(old, new)).body if isinstance(node, kinds)]
    functions = {node.name for node in kept if isinstance(node, ast.FunctionDef)}

    def is_a_run(node):
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        return isinstance(node, ast.Assign) and names & functions

    return compile(
        ast.Module([node for node in kept if not is_a_run(node)], []), "<lesson>", "exec"
    )


def lesson(number, old="", new=""):
    """A lesson's functions, classes and data, after the edit that it asks the reader to make."""
    names = {}
    exec(_definitions(number, old, new), names)
    return SimpleNamespace(**names)


def printed(function, *arguments):
    with redirect_stdout(io.StringIO()) as output:
        function(*arguments)
    return output.getvalue().splitlines()
