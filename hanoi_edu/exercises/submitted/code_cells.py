"""Read a student's code cell without running it: its statements, or why Python refuses it."""

import ast
import re
import symtable
import unicodedata
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from hanoi_edu.checking.feedback import UNREADABLE, Feedback
from hanoi_edu.language import N_, _

MAX_CELL_CHARACTERS = 100_000
_RUNS_ITS_CODE = re.compile(r"\A\s*%%(?:time|timeit|capture|prun)\b.*|^%time +(?=\w+ *=)", re.M)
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
    """What one top-level statement does to global names."""

    binds: frozenset[str]
    uses: frozenset[str]
    changes: frozenset[str]  # as in `memo[0] = 1` and `moves.clear()`
    imports: bool
    defines: bool  # it is a def, a class or a named lambda
    calls: str  # "prepare", if the whole statement is `prepare()`


@dataclass(frozen=True)
class CodeCell:
    source: str  # plain Python: IPython's magics have been rewritten
    tree: ast.Module | None = None
    statements: tuple[Statement, ...] = ()
    error: SyntaxError | None = None

    def seems_to_bind(self, name: str) -> bool:
        """A guess from the text alone, for a cell that does not parse."""
        word = re.escape(name)
        pattern = rf"^[ \t\u3000]*((def|class)\s+{word}\b|{word}\s*[=＝][^=])"
        return bool(re.search(pattern, self.source, re.MULTILINE))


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


def _changed(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
        return
    owner: ast.AST | None = None
    if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
        owner = node
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        owner = node.value.func if isinstance(node.value.func, ast.Attribute) else None
    while isinstance(owner, ast.Subscript | ast.Attribute):
        owner = owner.value
    if isinstance(owner, ast.Name):
        yield owner.id
    for child in ast.iter_child_nodes(node):
        yield from _changed(child)


def _describe(node: ast.stmt) -> Statement:
    table = symtable.symtable(ast.unparse(node), "<cell>", "exec")
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    call = node.value if isinstance(node, ast.Expr) else None
    return Statement(
        frozenset(binds),
        frozenset(_global_uses(table)),
        frozenset(_changed(node)),
        imports=isinstance(node, ast.Import | ast.ImportFrom),
        defines=isinstance(node, ast.FunctionDef | ast.ClassDef) or is_lambda,
        calls=call.func.id if isinstance(call, ast.Call) and type(call.func) is ast.Name else "",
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
