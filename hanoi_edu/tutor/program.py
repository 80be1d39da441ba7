"""The learner's code as syntax trees, and a way to run it with one edit in force."""

import ast
import copy
import linecache
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.reach import Reach, Variable
from hanoi_edu.tracing.function import codes_in
from hanoi_edu.tutor.edits import Edit

_CONTAINERS = {"__builtins__": {"list": list, "dict": dict, "set": set, "range": range}}
_POWER = "_hanoi_edu_power"
_CHOICES = (ast.IfExp, ast.BoolOp, ast.For, ast.While, ast.comprehension, ast.Try, ast.Match)
_MOST_BITS = 100_000


@dataclass(frozen=True)
class Definition:
    function: FunctionType
    node: ast.FunctionDef

    def place(self, line: int) -> Place:
        return place_in(self.function.__code__, line)

    @contextmanager
    def edited(self, edit: Edit) -> Iterator[None]:
        """Put the edit in force for every caller. Raises SyntaxError if it cannot be."""
        fn = self.function
        before = fn.__code__, fn.__defaults__
        try:
            with edit.applied():
                fn.__code__ = self._compiled()
                if edit.parent is self.node.args:
                    fn.__defaults__ = self._defaults()
            fn.__globals__[_POWER] = _bounded_power
            yield
        finally:
            fn.__code__, fn.__defaults__ = before
            fn.__globals__.pop(_POWER, None)

    def _defaults(self) -> tuple[Any, ...]:
        try:
            return tuple(map(ast.literal_eval, self.node.args.defaults))
        except ValueError:
            raise SyntaxError from None

    @cached_property
    def _has_power(self) -> bool:
        return any(isinstance(node, ast.Pow | ast.BitXor) for node in ast.walk(self.node))

    def _compiled(self) -> CodeType:
        original = self.function.__code__
        node = _PowerBounder().visit(copy.deepcopy(self.node)) if self._has_power else self.node
        if original.co_freevars:
            outer: Any = ast.parse(f"def _({', '.join(original.co_freevars)}): pass").body[0]
            outer.body = [node]
            node = outer
        with warnings.catch_warnings(action="ignore"):
            module = compile(ast.Module([node], []), original.co_filename, "exec")
        code = next(code for code in codes_in(module) if code.co_name == original.co_name)
        if code.co_freevars != original.co_freevars:
            raise SyntaxError
        return code


def _bounded_power(base: Any, exponent: Any) -> Any:
    """No budget can stop one huge power, and an edit may well make one."""
    is_whole = isinstance(base, int) and isinstance(exponent, int)
    if is_whole and (base.bit_length() - 1) * exponent > _MOST_BITS:
        raise OverflowError
    return base**exponent


class _PowerBounder(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        call = ast.Call(ast.Name(_POWER, ast.Load()), [node.left, node.right], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if not isinstance(node.op, ast.Pow):
            return self.generic_visit(node)
        power = ast.parse(f"{ast.unparse(node.target)} ** ({ast.unparse(node.value)})", mode="eval")
        return ast.copy_location(ast.Assign([node.target], self.visit(power.body)), node)


def place_in(code: CodeType, line: int) -> Place:
    text = linecache.getline(code.co_filename, line) if code.co_filename != "<string>" else ""
    return Place(code.co_name, line, text.strip()[:200])


class Program:
    """Holds no definition for a function whose source is not known."""

    def __init__(self, reach: Reach) -> None:
        self.names = frozenset(code.co_name for code in reach.codes)
        self._mentions = {
            code.co_name: self.names
            & {name for part in codes_in(code) for name in part.co_names + part.co_freevars}
            for code in reach.codes
        }
        for fn in reach.functions:  # a decorator's wrapper goes by another name than its own
            values = [Variable("", cell).get() for cell in fn.__closure__ or ()]
            values += map(fn.__globals__.get, fn.__code__.co_names)
            called = {each.__code__.co_name for each in values if isinstance(each, FunctionType)}
            self._mentions[fn.__code__.co_name] |= called
        self.definitions: list[Definition] = []
        self._first_values: dict[str, tuple[Definition, ast.expr]] = {}
        modules: dict[str, ast.Module] = {}
        for fn in reach.functions:
            code = fn.__code__
            if code.co_filename not in modules:
                modules[code.co_filename] = _parsed(code.co_filename)
            module = modules[code.co_filename]
            if node := next((node for node in ast.walk(module) if _defines(node, code)), None):
                assert isinstance(node, ast.FunctionDef)
                self._add(Definition(fn, node), module)

    def _add(self, definition: Definition, module: ast.Module) -> None:
        self.definitions.append(definition)
        parameters = definition.node.args
        for parameter, value in zip(parameters.args[::-1], parameters.defaults[::-1], strict=False):
            self._first_values.setdefault(parameter.arg, (definition, value))
        for statement in module.body:
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)], value=value):
                    self._first_values.setdefault(name, (definition, value))

    @property
    def functions(self) -> list[ast.FunctionDef]:
        """Every `def`, those inside others too."""
        nodes = (node for each in self.definitions for node in ast.walk(each.node))
        return [node for node in nodes if isinstance(node, ast.FunctionDef)]

    def is_recursive(self, name: str) -> bool:
        """True if the function of this name mentions itself, directly or through others."""
        reached: set[str] = set()
        waiting = [name]
        while waiting:
            found = self._mentions.get(waiting.pop(), frozenset()) - reached
            reached |= found
            waiting += found
        return name in reached

    @cached_property
    def is_pure(self) -> bool:
        """True if no line can change an object, or a variable outside its own call."""
        nodes = [node for definition in self.definitions for node in ast.walk(definition.node)]
        return bool(nodes) and not any(map(_may_have_effect, nodes))

    def always_recurses(self, name: str) -> bool:
        """True if the function of this name has no way to end without a recursive call."""
        return any(_always_calls(each.body, name) for each in self.functions if each.name == name)

    def has_return_value(self, name: str) -> bool:
        """True if the function of this name has a `return` with a value, or no source."""
        own = [each for each in self.functions if each.name == name]
        nodes = (node for each in own for node in ast.walk(each))
        return not own or any(isinstance(node, ast.Return) and node.value for node in nodes)

    def always_returns_a_value(self, name: str) -> bool:
        """True if the function of this name ends with a `return`, and none of them gives None."""
        function = next((each for each in self.functions if each.name == name), None)
        if function is None or not isinstance(function.body[-1], ast.Return):
            return False
        returns = (node for node in ast.walk(function) if isinstance(node, ast.Return))
        return not any(ast.unparse(node) in ("return", "return None") for node in returns)

    def origin(self, variable: Variable) -> Place | None:
        """Where a global or a default gets its first value."""
        if variable.name not in self._first_values:
            return None
        definition, value = self._first_values[variable.name]
        return definition.place(value.lineno)

    def reset(self, variable: Variable) -> None:
        """Give a global or a default the value that it had when its cell had just run."""
        if variable.name not in self._first_values:
            return
        expression = ast.Expression(self._first_values[variable.name][1])
        with suppress(Exception):  # the value depends on other names
            first, now = eval(compile(expression, "", "eval"), dict(_CONTAINERS)), variable.get()
            if isinstance(now, list | dict | set) and type(now) is type(first):
                now.clear()
                (now.extend if isinstance(now, list) else now.update)(first)
            else:
                variable.set(first)

    def statements_at(self, code: CodeType, line: int) -> list[ast.stmt]:
        """The statements that hold this line, outermost first."""
        return [
            node
            for definition in self.definitions
            if definition.function.__code__.co_filename == code.co_filename
            for node in ast.walk(definition.node)
            if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
        ]


def _always_calls(block: list[ast.stmt], name: str) -> bool:
    for index, statement in enumerate(block):
        if isinstance(statement, ast.If):
            rest = block[index + 1 :]
            return all(
                _always_calls(way + rest, name) for way in (statement.body, statement.orelse)
            )
        parts = list(ast.walk(statement))
        if any(isinstance(part, _CHOICES) for part in parts):
            return False
        if any(isinstance(part, ast.Name) and part.id == name for part in parts):
            return True
        if isinstance(statement, ast.Return):
            break
    return False


def _may_have_effect(node: ast.AST) -> bool:
    match node:
        case ast.Global() | ast.Nonlocal() | ast.Raise() | ast.Assert():
            return True
        case ast.Subscript(ctx=context) | ast.Attribute(ctx=context) if (
            type(context) is not ast.Load
        ):
            return True
        case ast.Expr(value=ast.Call(func=ast.Attribute())):
            return True
        case ast.AugAssign(value=ast.List()):
            return True
    return isinstance(node, ast.Attribute) and node.attr in ("pop", "popleft", "setdefault")


def _parsed(file: str) -> ast.Module:
    text = "".join(linecache.getlines(file)) if file != "<string>" else ""
    with (
        suppress(SyntaxError, ValueError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.parse(text)
    return ast.Module([], [])


def _defines(node: ast.AST, code: CodeType) -> bool:
    return (
        isinstance(node, ast.FunctionDef)
        and node.name == code.co_name
        and (node.decorator_list[0].lineno if node.decorator_list else node.lineno)
        == code.co_firstlineno
    )
