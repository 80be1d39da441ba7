"""Read a student's code cell without running it: its statements, or why Python refuses it."""

import ast
import re
import symtable
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hanoi_edu.checking.feedback import UNREADABLE, Feedback
from hanoi_edu.checking.running.methods import members_defined
from hanoi_edu.language import N_, _

MAX_CELL_CHARACTERS = 100_000
_RUNS_ITS_CODE = re.compile(r"\A\s*%%(?:time|timeit|capture|prun)\b.*|^%time +", re.M)
_PACKAGE = {"he", "hanoi_edu"}
_FULL_WIDTH = {
    "：": (":", N_("a full-width colon")),
    "，": (",", N_("a full-width comma")),
    "、": (",", N_("a full-width comma")),
    "；": (";", N_("a full-width semicolon")),
    "。": (".", N_("a full-width full stop")),
    "\u3000": (" ", N_("a full-width space")),
    **{
        wide: (narrow, N_("a full-width bracket"))
        for wide, narrow in zip("（）【】［］｛｝《》", "()[][]{}<>", strict=True)
    },
    **{
        wide: (narrow, N_("a full-width quote"))
        for wide, narrow in zip("“”＂‘’＇", "\"\"\"'''", strict=True)
    },
}
STRING_OR_COMMENT = re.compile(r"""("{3}|'{3})[\s\S]*?\1|(["'])(?:\\.|[^\\\n])*?\2|#.*""")


@dataclass(frozen=True)
class Statement:
    """What one top-level statement does with global names, in its functions' bodies too.

    Cards and other calls of this package change nothing, so their names are only in `uses`.
    """

    binds: frozenset[str]
    uses: frozenset[str]
    calls: frozenset[str]  # as `pair` in `pair(table, 0, 1)`
    touches: frozenset[str]  # used in any other way, which may change them, as `table` there
    declares: frozenset[str]  # with `global`
    defines: bool  # it is a def, a class or a named lambda
    is_plain_def: bool  # it runs no code, and its function keeps nothing between calls
    deletes: bool
    members: frozenset[str]  # the methods and attributes that it defines, as "Link.count"
    bases: frozenset[str] | None  # of a class statement


@dataclass(frozen=True)
class CodeCell:
    source: str  # plain Python: IPython's magics have been rewritten
    tree: ast.Module | None = None
    statements: tuple[Statement, ...] = ()
    error: SyntaxError | None = None

    @cached_property
    def apparent_names(self) -> set[str]:
        """What it binds, as a guess from the text alone, for a cell that does not parse."""
        pattern = r"(?m)^[ \t\u3000]*(?:def\s+|class\s+|(?=\w+\s*[=＝][^=]))(\w+)"
        names = set(re.findall(pattern, self.source))
        classes = re.findall(r"(?m)^\s*class\s+(\w+)", self.source)
        attached = re.findall(r"(?m)^\s*(\w+\.\w+)\s*[=＝][^=]", self.source)
        return {*names, *attached, *(f"{owner}.{name}" for owner in classes for name in names)}


@lru_cache(maxsize=256)  # most cells of a handout come back unchanged
def read_cell(source: str) -> CodeCell:
    if len(source) > MAX_CELL_CHARACTERS:
        return CodeCell(source[:MAX_CELL_CHARACTERS], error=SyntaxError("the cell is too long"))
    cell = _parse(source)
    if cell.error and re.search(r"(?m)\A\n*[ \t]|^[ \t]*(>>>|[%!?])|= *[%!]|\? *$", source):
        from IPython.core.inputtransformer2 import TransformerManager

        try:
            with warnings.catch_warnings(action="ignore"):
                python = TransformerManager().transform_cell(_RUNS_ITS_CODE.sub("", source))
        except Exception:  # IPython passes on whatever the tokenizer raises
            return cell
        return _parse(python)
    return cell


def _parse(source: str) -> CodeCell:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            tree = ast.parse(source)
            return CodeCell(source, tree, tuple(map(_describe, tree.body)))
    except SyntaxError as error:
        return CodeCell(source, error=error.with_traceback(None))
    except (ValueError, RecursionError, MemoryError) as error:
        return CodeCell(source, error=SyntaxError(str(error)))


def _global_uses(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and (symbol.is_referenced() or symbol.is_declared_global()):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _global_uses(child)


def _is_package_call(node: ast.AST) -> bool:
    while isinstance(node, ast.Call | ast.Attribute):
        if isinstance(node, ast.Attribute) and node.attr == "exercise":
            return True
        node = node.func if isinstance(node, ast.Call) else node.value
    return isinstance(node, ast.Name) and node.id in _PACKAGE


def _called_and_touched(statement: ast.stmt) -> tuple[set[str], set[str]]:
    called, touched = set(), set()
    waiting: list[ast.AST] = [statement]
    while waiting:
        match node := waiting.pop():
            case ast.Call() if _is_package_call(node):
                pass
            case ast.Call(ast.Name(name), arguments, keywords):
                called.add(name)
                waiting += [*arguments, *keywords]
            case ast.Name(name):
                touched.add(name)
            case _:
                waiting += ast.iter_child_nodes(node)
    return called, touched - _PACKAGE


def _is_plain_def(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    defaults = filter(None, [*node.args.defaults, *node.args.kw_defaults])
    return all(isinstance(default, ast.Constant) for default in defaults)


def _describe(node: ast.stmt) -> Statement:
    table = symtable.symtable(ast.unparse(node), "<cell>", "exec")
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    uses = set(_global_uses(table))
    match node:
        case ast.ImportFrom(names=[ast.alias("*")]):
            binds.add("*")
        case ast.AugAssign(ast.Name(name)):
            uses.add(name)
        case ast.For(target=ast.Name(name)) if not table.get_children():
            if not any(getattr(each, "id", "") == name for each in ast.walk(node.iter)):
                uses.discard(name)  # the loop gives it its value
    is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    called, touched = _called_and_touched(node)
    declared = {name for each in ast.walk(node) if type(each) is ast.Global for name in each.names}
    return Statement(
        frozenset(binds),
        frozenset(uses),
        calls=frozenset(called & uses),
        touches=frozenset(touched & uses | declared),
        declares=frozenset(declared),
        defines=isinstance(node, ast.FunctionDef | ast.ClassDef) or is_lambda,
        is_plain_def=_is_plain_def(node),
        deletes=isinstance(node, ast.Delete),
        members=frozenset(members_defined(node)),
        bases=frozenset(map(ast.unparse, node.bases)) if isinstance(node, ast.ClassDef) else None,
    )


def explain_syntax_error(cell: CodeCell) -> Feedback:
    """Name full-width punctuation if there is any outside strings and comments."""
    lines = cell.source.split("\n")
    bare = STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), cell.source)
    details: dict[str, str] = {}
    shown = {}
    for number, line in enumerate(bare.split("\n"), 1):
        for char in line:
            narrow, kind = _FULL_WIDTH.get(char, ("", ""))
            if not narrow and "\uff01" <= char <= "\uff5e" and not char.isalpha():
                narrow, kind = unicodedata.normalize("NFKC", char), N_("a full-width character")
            if narrow and char not in details and len(details) < 6:
                message = _("Line {line} has {kind}, `{wide}`, where Python needs `{narrow}`.")
                details[char] = message.format(line=number, kind=_(kind), wide=char, narrow=narrow)
                shown[number] = lines[number - 1][:200]
    if details:
        return Feedback(
            UNREADABLE,
            _("Python cannot read this answer, because of full-width punctuation."),
            tuple(details.values()),
            code="\n".join(shown.values()),
            advice=(_("Switch your keyboard to English input while you type code."),),
            mistake="full-width",
        )
    assert cell.error
    number = min(cell.error.lineno or 1, len(lines))
    return Feedback(
        UNREADABLE,
        _("Python cannot read line {line} of this cell.").format(line=number),
        (f"`{type(cell.error).__name__}: {cell.error.msg[:200]}`",),
        code=lines[number - 1][:200],
        advice=(_("Run every cell once before you hand in, and look for errors."),),
        mistake="syntax",
    )
