"""The learner's functions as syntax trees, and what their code alone shows."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import chain
from types import CodeType, FunctionType

from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.reach import Reach, Variable
from hanoi_edu.tracing.function import codes_in
from hanoi_edu.tutor.definition import Definition
from hanoi_edu.tutor.purity import changed_names, made_inside, may_have_effect
from hanoi_edu.tutor.syntax import called_name, names_in, nodes_in, own_nodes

_CONTAINERS = {"__builtins__": {"list": list, "dict": dict, "set": set, "range": range}}
_CHOICES = (ast.IfExp, ast.BoolOp, ast.For, ast.While, ast.comprehension, ast.Try, ast.Match)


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
        self._statements: dict[tuple[str, int], list[ast.stmt]] = {}
        modules: dict[str, ast.Module] = {}
        for fn in reach.functions:
            code = fn.__code__
            if code.co_filename not in modules:
                modules[code.co_filename] = _parsed(code.co_filename)
            module = modules[code.co_filename]
            if node := next((node for node in nodes_in(module) if _defines(node, code)), None):
                assert isinstance(node, ast.FunctionDef)
                self._add(Definition(fn, node), module)

    def _add(self, definition: Definition, module: ast.Module) -> None:
        self.definitions.append(definition)
        parameters = definition.node.args
        for parameter, value in zip(parameters.args[::-1], parameters.defaults[::-1], strict=False):
            self._first_values.setdefault(parameter.arg, (definition, value))
        outside = [s for s in module.body if not isinstance(s, ast.FunctionDef | ast.ClassDef)]
        filled_outside = changed_names(outside, frozenset())
        classes = [each.body for each in module.body if isinstance(each, ast.ClassDef)]
        for statement in chain(module.body, *classes):
            match statement:
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=value)
                    | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                ) if name not in filled_outside:
                    self._first_values.setdefault(name, (definition, value))

    @property
    def functions(self) -> list[ast.FunctionDef]:
        """Every `def`, those inside others too."""
        nodes = (node for each in self.definitions for node in each.statements)
        return [node for node in nodes if isinstance(node, ast.FunctionDef)]

    def statements_of(self, name: str) -> list[ast.AST]:
        """Those of the function of this name."""
        return [n for each in self.functions if each.name == name for n in nodes_in(each, ast.expr)]

    @contextmanager
    def bounded(self) -> Iterator[None]:
        """An edit of one function may hand huge numbers to the others."""
        with ExitStack() as stack:
            for definition in (each for each in self.definitions if each.can_explode):
                with suppress(SyntaxError):
                    stack.enter_context(definition.edited(None))
            yield

    def _reached_from(self, name: str) -> set[str]:
        reached: set[str] = set()
        waiting = [name]
        while waiting:
            found = self._mentions.get(waiting.pop(), frozenset()) - reached
            reached |= found
            waiting += found
        return reached

    def is_recursive(self, name: str) -> bool:
        """True if the function of this name mentions itself, directly or through others."""
        return name in self._reached_from(name)

    def _run_by(self, name: str) -> list[ast.FunctionDef]:
        names = self._reached_from(name) | {name}
        return [each for each in self.functions if each.name in names]

    def can_print(self, name: str) -> bool:
        return any("print" in names_in(each) for each in self._run_by(name))

    def is_pure(self, name: str, atoms: set[str]) -> bool:
        """True if a call can change nothing outside itself. `atoms` name unchangeable arguments."""
        functions = self._run_by(name)
        return bool(functions) and not any(
            may_have_effect(node, own, self.names)
            for function in functions
            for own in [made_inside(function) | (atoms if function.name == name else set())]
            for node in nodes_in(function)
        )

    @property
    def assigns_items(self) -> bool:
        """True if some function assigns to an item of one of its parameters."""
        return any(
            isinstance(node.ctx, ast.Store) and names_in(node.value) & parameters
            for function in self.functions
            for parameters in [{each.arg for each in function.args.args}]
            for node in nodes_in(function)
            if isinstance(node, ast.Subscript)
        )

    def always_recurses(self, name: str) -> bool:
        """True if the function of this name has no way to end without a recursive call."""
        return any(_always_calls(each.body, name) for each in self.functions if each.name == name)

    def has_return_value(self, name: str, callers: frozenset[str] = frozenset()) -> bool:
        """True if the function of this name has a `return` with a value, or no source.

        A `return` that only hands on the result of a function without one adds no value.
        """
        own = [each for each in self.functions if each.name == name]
        nodes = (node for each in own for node in own_nodes(each))
        values = (node.value for node in nodes if isinstance(node, ast.Return) and node.value)
        called = (called_name(each) if isinstance(each, ast.Call) else "" for each in values)
        callers |= {name}
        return not own or any(
            n not in callers and self.has_return_value(n, callers) for n in called
        )

    def always_returns_a_value(self, name: str) -> bool:
        """True if the function of this name ends with a `return`, and none of them gives None."""
        function = next((each for each in self.functions if each.name == name), None)
        if function is None or not isinstance(function.body[-1], ast.Return):
            return False
        returns = (node for node in nodes_in(function) if isinstance(node, ast.Return))
        return not any(ast.unparse(node) in ("return", "return None") for node in returns)

    def _first_value(self, variable: Variable) -> tuple[Definition, ast.expr] | None:
        """That of a global, a default or a class's attribute. An object's own is not known."""
        holder = variable.holder
        of_object = type(holder) is dict and "__builtins__" not in holder
        return None if of_object else self._first_values.get(variable.name)

    def origin(self, variable: Variable) -> Place | None:
        """Where a global, a default or a class's attribute gets its first value."""
        first = self._first_value(variable)
        return first[0].place(first[1].lineno) if first else None

    def first_assignment(self, attribute: str) -> Place | None:
        """The first line that assigns to an attribute of this name."""
        for definition in sorted(self.definitions, key=lambda each: each.node.lineno):
            for node in nodes_in(definition.node):
                match node:
                    case ast.Attribute(attr=name, ctx=ast.Store()) if name == attribute:
                        return definition.place(node.lineno)
        return None

    @cached_property
    def _changed(self) -> set[str]:
        return changed_names([each.node for each in self.definitions], self.names)

    def reset(self, variable: Variable) -> None:
        """Give a variable the value that it had when its cell had just run, if that is known."""
        first_value = self._first_value(variable)
        if not (first_value and (variable.is_default or variable.name in self._changed)):
            return
        expression = ast.Expression(first_value[1])
        with suppress(Exception):  # the value depends on other names
            first, now = eval(compile(expression, "", "eval"), dict(_CONTAINERS)), variable.get()
            if isinstance(now, list | dict | set) and type(now) is type(first):
                now.clear()
                (now.extend if isinstance(now, list) else now.update)(first)
            else:
                variable.set(first)

    def statements_at(self, code: CodeType, line: int) -> list[ast.stmt]:
        """The statements that hold this line, outermost first."""
        key = code.co_filename, line
        if key not in self._statements:
            self._statements[key] = self._find_statements(code, line)
        return self._statements[key]

    def _find_statements(self, code: CodeType, line: int) -> list[ast.stmt]:
        return [
            node
            for definition in self.definitions
            if definition.function.__code__.co_filename == code.co_filename
            for node in definition.statements
            if node.lineno <= line <= (node.end_lineno or 0)
        ]


def _always_calls(block: list[ast.stmt], name: str) -> bool:
    for index, statement in enumerate(block):
        if isinstance(statement, ast.If):
            rest = block[index + 1 :]
            return all(
                _always_calls(way + rest, name) for way in (statement.body, statement.orelse)
            )
        parts = list(nodes_in(statement))
        if isinstance(statement, ast.For) and not any(isinstance(p, ast.Return) for p in parts):
            continue
        if any(isinstance(part, _CHOICES) for part in parts):
            return False
        if any(isinstance(part, ast.Name) and part.id == name for part in parts):
            return True
        if isinstance(statement, ast.Return):
            break
    return False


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
