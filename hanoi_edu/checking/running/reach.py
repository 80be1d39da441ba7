"""All that a function can reach by name: its helpers, its variables and the package's solvers."""

import dis
import inspect
import linecache
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from hanoi_edu.checking.running.methods import Method
from hanoi_edu.checking.running.own_classes import plain_function
from hanoi_edu.checking.running.source import is_given
from hanoi_edu.checking.running.special_methods import special_methods_in
from hanoi_edu.tracing.function import codes_in

_SOLVERS = (  # how the names of the package's solvers begin
    "solve", "search", "shortest_path", "move_at", "move_count", "position_after",
)  # fmt: skip
_STANDARD = sys.stdlib_module_names
_CACHED = type(cache(len))  # FunctionType, where functools.cache is written in Python
_MOST_OBJECTS, _LONGEST_SEARCHED = 5000, 200


class Variable:
    """A place that holds a value: a global, an attribute, a closure's cell or an item."""

    def __init__(self, name: str, holder: Any, key: Any = None) -> None:
        self.name, self.holder, self.key = name, holder, name if key is None else key

    @property
    def is_default(self) -> bool:
        """True for the default value of a parameter."""
        return isinstance(self.holder, tuple)

    def get(self) -> Any:
        try:
            if isinstance(self.holder, CellType):
                return self.holder.cell_contents
            return (vars(self.holder) if isinstance(self.holder, type) else self.holder)[self.key]
        except (LookupError, ValueError):
            return None

    def set(self, value: Any) -> None:
        if isinstance(self.holder, CellType):
            self.holder.cell_contents = value
        elif isinstance(self.holder, type):
            setattr(self.holder, self.key, value)
        elif not self.is_default:
            self.holder[self.key] = value


class _Uses(NamedTuple):
    """The names in one code object, by what it does with them."""

    globals: list[str]
    enclosing: list[str]
    attributes: list[str]
    imports: list[str]
    assigned: list[str]

    @classmethod
    def of(cls, code: CodeType, skipped: Collection[int] = ()) -> "_Uses":
        steps = [step for step in dis.get_instructions(code) if step.offset not in skipped]

        def named(*operations: str) -> list[str]:
            return list(dict.fromkeys(s.argval for s in steps if s.opname in operations))

        return cls(
            named("LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL"),
            named("LOAD_DEREF"),
            named("LOAD_ATTR", "LOAD_METHOD", "STORE_ATTR", "IMPORT_FROM"),
            named("IMPORT_NAME"),
            named("STORE_GLOBAL", "STORE_ATTR", "STORE_DEREF"),
        )

    def names(self, scope: dict[str, Any]) -> set[str]:
        """The globals, attributes and modules, and the own names of what was imported."""
        found = {*self.globals, *self.attributes, *map(_package, self.imports)}
        for thing in map(scope.get, self.globals + self.enclosing):
            if isinstance(thing, ModuleType):
                found.add(_package(thing.__name__))
            elif callable(thing) and hasattr(thing, "__name__"):
                module = getattr(thing, "__module__", "builtins")
                if not is_learners_module(module):
                    found |= {thing.__name__, _package(module).lstrip("_")}
        return found


def _closure(fn: FunctionType) -> list[Variable]:
    return list(map(Variable, fn.__code__.co_freevars, fn.__closure__ or ()))


def _defaults(fn: FunctionType) -> list[Variable]:
    values = fn.__defaults__ or ()
    names = fn.__code__.co_varnames[: fn.__code__.co_argcount][-len(values) :]
    by_place = [Variable(names[place], values, place) for place in range(len(values))]
    return by_place + [Variable(name, fn.__kwdefaults__) for name in fn.__kwdefaults__ or ()]


def _owners(fn: Any) -> list[type]:
    """The class of a method that is given without an object, as in `Tree.size`."""
    owner = fn.__qualname__.partition(".")[0] if isinstance(fn, FunctionType) else ""
    found = fn.__globals__.get(owner) if owner else None
    return [found] if isinstance(found, type) else []


def _package(module_name: object) -> str:
    return str(module_name).partition(".")[0]


def is_learners(thing: Any) -> bool:
    """True for a function or class that comes from no library, and not from this package."""
    if isinstance(thing, FunctionType):
        return is_learners_module(thing.__globals__.get("__name__"))
    if not isinstance(thing, type):
        return False
    if thing.__module__ == "builtins":  # so is a class that `exec` made in a bare namespace
        return any(isinstance(member, FunctionType) for member in vars(thing).values())
    return is_learners_module(thing.__module__)


def is_learners_module(name: object) -> bool:
    top = _package(name)
    installed = "-packages" in str(getattr(sys.modules.get(top), "__file__", ""))
    return top == "__main__" or not (installed or top == "hanoi_edu" or top in _STANDARD)


class Reach:
    """Follows the names that `fn` uses, through its helpers, and remembers their values.

    `classes` are those of the objects that it will get. With them, or for a Method, only the
    methods that the code names are followed. The functions in `leaving_out` are not entered.
    """

    def __init__(
        self,
        fn: Callable[..., Any],
        classes: Collection[type] = (),
        leaving_out: Collection[Any] = (),
    ) -> None:
        self.classes = classes
        self._method = fn.__name__ if isinstance(fn, Method) else ""
        self._follows_all_methods = not (classes or isinstance(fn, Method))
        self._methods: dict[str, list[Any]] = {}  # those that are not followed yet, by name
        self._named: set[str] = set()  # the methods that the code, given or not, may call
        self.functions: list[FunctionType] = []  # the learner's, without `given` code
        self.namespace: dict[str, Any] = {}  # the globals of the first of them
        self.names: set[str] = set()  # the globals, attributes and modules that they use
        self.solvers: set[str] = set()
        self.objects: list[Any] = []  # instances of the learner's classes, and of the package's
        self._caches: list[Any] = []
        self._contents: list[tuple[Any, Any]] = []  # each container, and a copy of it
        self._places: dict[tuple[int, Any], Variable] = {}
        self._attributes: list[dict[str, Any]] = []
        self.assigned: set[str] = set()  # the globals and attributes that they assign to
        self._mentions: dict[str, set[str]] = {}
        self._scopes: dict[CodeType, dict[str, Any]] = {}  # the values of the names in each code
        seen: dict[int, Any] = {id(each): each for each in leaving_out}
        waiting: deque[Any] = deque([fn, *(classes or _owners(fn))])
        while waiting and len(seen) < _MOST_OBJECTS:
            if id(value := waiting.popleft()) not in seen:
                seen[id(value)] = value
                with suppress(Exception):  # an object that fails when looked at is left out
                    waiting.extend(self._visit(value))
            for name in () if waiting else sorted(self._named & self._methods.keys()):
                waiting.extend(self._methods.pop(name))
        for attributes in self._attributes:  # a method may add attributes that are not there yet
            for name in [*attributes, *sorted(self.assigned)]:
                if name in self.names:
                    self._add(Variable(name, attributes))
        self._values = [(place, place.get()) for place in self._places.values()]
        self._absent = [
            place
            for place in self._places.values()
            if type(place.holder) is dict and place.key not in place.holder
        ]
        # The places outside the function's own frame that hold data, or that it assigns to.
        self.variables = [
            place
            for place, value in self._values
            if not (callable(value) or isinstance(value, ModuleType))
            and (place not in self._absent or place.name in self.assigned)
        ]

    def _add(self, place: Variable) -> Any:
        return self._places.setdefault((id(place.holder), place.key), place).get()

    def _visit(self, value: Any) -> list[Any]:
        """Remember one object, and return those that it leads to."""
        if isinstance(value, Method):
            self._named.add(value.__name__)
            return [value.__wrapped__, value.owner]
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, partial):
            return [value.func, value.args, value.keywords]
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, _CACHED) and hasattr(value, "cache_clear"):
            self._caches.append(value)
            return [value.__wrapped__]
        if isinstance(value, FunctionType):
            return self._visit_function(value)
        if isinstance(value, list | deque | set | dict | tuple):
            return self._visit_container(value)
        if isinstance(value, type) and is_learners(value):
            return self._visit_class(value)
        kind = type(value)
        if is_learners(kind) or kind is SimpleNamespace or _package(kind.__module__) == "hanoi_edu":
            self.objects.append(value)
            self._attributes.append(getattr(value, "__dict__", {}))
            return [self._attributes[-1], kind]
        return []

    def _visit_class(self, owner: type) -> list[Any]:
        found = []
        for name in [n for n, m in vars(owner).items() if n[:2] != "__" or callable(m)]:
            member = self._add(Variable(name, owner))
            if self._follows_all_methods or not inspect.isroutine(plain_function(member)):
                found.append(member)
            else:
                self._methods.setdefault(name, []).append(plain_function(member))
        return [*found, *owner.__bases__]

    def _visit_container(self, container: Any) -> list[Any]:
        if container is self.namespace:
            return []
        items = list(container.values() if isinstance(container, dict) else container)
        if not isinstance(container, tuple):
            copy = dict(container) if isinstance(container, dict) else items
            self._contents.append((container, copy))
        return items[:_LONGEST_SEARCHED]

    def _visit_function(self, fn: FunctionType) -> list[Any]:
        places = _closure(fn)
        if not is_learners(fn):  # a library's function, which may wrap one of the learner's
            if _package(fn.__module__) == "hanoi_edu" and fn.__name__.startswith(_SOLVERS):
                self.solvers.add(fn.__name__)
            return [value for place in places if isinstance(value := place.get(), FunctionType)]
        self.namespace = self.namespace or fn.__globals__
        places += _defaults(fn)
        uses = {code: _Uses.of(code) for code in codes_in(fn.__code__)}
        for used in uses.values():
            places += [Variable(name, fn.__globals__) for name in used.globals]
            self.assigned.update(used.assigned)
            self._named.update(used.attributes, (f"__{name}__" for name in used.globals))  # len
        if not is_given(fn.__code__):
            self.functions.append(fn)
            scope = {place.name: place.get() for place in places}
            for code, used in uses.items():
                self._scopes[code] = scope
                inner = code.co_qualname.removeprefix(fn.__code__.co_qualname).split(".")
                names = [name for name in (*inner, code.co_name) if name.isidentifier()]
                self._note(names[-1] if names else fn.__name__, used, scope)
        if vars(fn) or any(fn.__name__ in used.globals for used in uses.values()):
            self._attributes.append(vars(fn))
        return [vars(fn), *map(self._add, places)]

    def _note(self, function: str, used: _Uses, scope: dict[str, Any]) -> None:
        """Remember the names that one function of the learner's mentions."""
        names = used.names(scope)
        if "hanoi_edu" in names:
            self.solvers |= {name for name in used.attributes if name.startswith(_SOLVERS)}
        self.names |= names
        named = used.globals + used.enclosing
        self._mentions.setdefault(function, set()).update(named, used.attributes)
        for name in named:
            if callable(thing := scope.get(name)) and getattr(thing, "__name__", "") == "<lambda>":
                self._mentions.setdefault(name, set()).add("<lambda>")

    def names_without(self, offsets: Mapping[CodeType, Collection[int]]) -> set[str]:
        """The `names` that are left if these instructions of each code do not count."""
        scopes = self._scopes.items()
        return {n for code, scope in scopes for n in _Uses.of(code, offsets[code]).names(scope)}

    def restore(self) -> None:
        """Put every variable and container back as it was, and empty the caches."""
        for place, value in self._values:
            if place.get() is not value:
                place.set(value)
        for place in self._absent:
            place.holder.pop(place.key, None)
        for container, contents in self._contents:
            container.clear()
            (container.update if isinstance(container, dict | set) else container.extend)(contents)
        self.clear_caches()

    def clear_caches(self) -> None:
        for cached in self._caches:
            cached.cache_clear()

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        """Run the function with empty caches, and then put everything back as it was."""
        self.restore()
        try:
            yield
        finally:
            self.restore()

    @property
    def codes(self) -> list[CodeType]:
        return [code for fn in self.functions for code in codes_in(fn.__code__)]

    @property
    def places(self) -> list[Variable]:
        """Every place that they name, also those that hold functions."""
        return list(self._places.values())

    @property
    def containers(self) -> list[Any]:
        """The dicts, lists and sets that outlive a call."""
        return [value for v in self.variables if isinstance(value := v.get(), dict | list | set)]

    @property
    def names_itself(self) -> bool:
        """True if some function here mentions itself, directly or through others."""
        return self.leads_back_to(self) or self.implies_itself

    @property
    def implies_itself(self) -> bool:
        """True for a special method that uses its own syntax, as `__len__` may use `len`."""
        return self._method.endswith("__") and self._method in special_methods_in(self.codes)

    def leads_back_to(self, part: "Reach") -> bool:
        """True if some function of `part` mentions itself, directly or through any of these."""
        for name in part._mentions:
            reached, waiting = set[str](), [name]
            while waiting:
                found = self._mentions.get(waiting.pop(), set()) - reached
                reached |= found
                waiting += found
            if name in reached:
                return True
        return False

    @property
    def uses_caret(self) -> bool:
        """True if `^` is used, which beginners take for a power."""
        return any(s.argrepr == "^" for code in self.codes for s in dis.get_instructions(code))

    @property
    def sources(self) -> list[str]:
        """The text of each cell or file in which these functions stand, where it is known."""
        files = dict.fromkeys(fn.__code__.co_filename for fn in self.functions)
        return ["".join(linecache.getlines(file)) for file in files]

    @property
    def fingerprint(self) -> list[Any]:
        """Equal for two functions that were compiled from the same code."""
        values = [variable.get() for variable in self.variables]
        return [
            [(code.co_code, code.co_names, code.co_varnames) for code in self.codes],
            [[c for c in code.co_consts if not isinstance(c, CodeType)] for code in self.codes],
            [value for value in values if isinstance(value, int | float | str)],
            [len(self._caches), len(self.containers)],
        ]
