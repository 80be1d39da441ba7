"""A notebook that was handed in. Only its cells' text and ids count.

Of the outputs, only the stamps of passed checks are kept, and they never earn a mark.
"""

import ast
import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from hanoi_edu.checking.feedback import Feedback
from hanoi_edu.exercises.kinds.base import Exercise, not_attempted
from hanoi_edu.exercises.submitted.code_cells import (
    MAX_CELL_CHARACTERS,
    CodeCell,
    explain_syntax_error,
    read_cell,
)
from hanoi_edu.exercises.submitted.dependencies import defining_cells
from hanoi_edu.exercises.submitted.stamps import passed_checks
from hanoi_edu.language import get_language, languages
from hanoi_edu.language.decoding import decode

MAX_CODE_LINES = 20_000
MAX_CODE_CHARACTERS = 1_000_000
STATEMENT_MARKER = "<!-- exercise: {id} -->"
MARKER = re.compile(r"<!-- *(answer|exercise): *([\w.-]{1,60}) *-->")
CARD = re.compile(r"""exercise\s*[(（]\s*["'“‘]([\w.-]{1,60})["'”’]""")
DATA_URL = re.compile(r"data:image/[a-z0-9.+-]{1,30};base64,[A-Za-z0-9+/=]+")
# The heading of a statement (exercises/cells.py). labextension/proof-cells.js has the same pattern.
_HEADING = re.compile(r"#{2,3} (Exercise|练习) ?[\d.]*[:：]")
# The code of a handout's first cell for Colab, of its last cell, and of a test for nbgrader. It is
# no part of the work, and a test's `globals()` would make it run with every answer.
OUR_LINES = re.compile(
    r"^(# ?@title .*\n)?def set_up_colab\(\):\n(( .*)?\n)*+set_up_colab\(\)|^he\.saved_answers\(.*"
    r'|^from hanoi_edu\.classroom\.hub import require\s+require\(globals\(\), """[^"]*""".*',
    re.MULTILINE,
)
_NBGRADER_STUB = "YOUR ANSWER HERE"
_QUOTES = "\"'“”‘’"


def cell_id(exercise_id: str, role: str) -> str:
    """nbformat allows 64 ASCII letters, digits, hyphens and underscores."""
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,50}", exercise_id):
        exercise_id = hashlib.sha256(exercise_id.encode()).hexdigest()[:16]
    return f"{exercise_id}-{role}"


def _built_id(cell: dict[str, Any]) -> str:
    """The id of a statement or an answer. Other ids may be random, and are left out."""
    name = _text(cell.get("id"))
    return name if name.endswith(("-statement", "-answer")) else ""


def _role(cell: dict[str, Any], exercise: Exercise) -> tuple[str, bool]:
    """Whether a cell is a "statement", an "answer", a "card" or "", and whether this exercise's.

    The id decides. Pasting a cell changes its id, and then a marker in its text stands in.
    """
    if name := cell.get("id"):
        role = name.rpartition("-")[2]
        if name == cell_id(exercise.id, role):
            return role, True
        if not cell["is_code"]:
            return role, False
    if cell["is_code"]:
        card = CARD.search(cell["source"])
        return ("card", card[1] == exercise.id) if card else ("", False)
    if marker := MARKER.search(cell["source"]):
        return "answer" if marker[1] == "answer" else "statement", marker[2] == exercise.id
    return "", False


def _text(value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str))
    return re.sub("\r\n?", "\n", text).encode(errors="replace").decode()


def _source(cell: dict[str, Any]) -> str:
    text = _text(cell.get("source"))
    return OUR_LINES.sub("", text) if cell.get("cell_type") == "code" else text


def _images(cell: dict[str, Any]) -> Iterator[str]:
    """The pictures pasted into a Markdown cell, such as a photo of a proof, as data URLs."""
    attachments = cell.get("attachments")
    for bundle in attachments.values() if isinstance(attachments, dict) else ():
        for kind, content in bundle.items() if isinstance(bundle, dict) else ():
            data = _text(content).replace("\n", "")
            if kind == "image/svg+xml" and "<" in data:  # a notebook stores SVG as text
                data = base64.b64encode(_text(content).encode()).decode()
            if DATA_URL.fullmatch(url := f"data:{kind};base64,{data}"):
                yield url


class Submission:
    def __init__(self, cells: list[dict[str, Any]]) -> None:
        self.cells = cells  # each has "is_code", "source", "images", "id" and "passed"

    @classmethod
    def from_notebook(cls, notebook: Any) -> "Submission | None":
        """More forgiving than nbformat: a notebook that fails its schema still holds answers."""
        cells = notebook.get("cells") if isinstance(notebook, dict) else None
        if not isinstance(cells, list):
            return None
        kept = [
            {"is_code": cell.get("cell_type") == "code", "source": source, "images": images}
            | {"id": _built_id(cell), "passed": passed_checks(cell)}
            for cell in cells
            if isinstance(cell, dict)
            for source, images in [(_source(cell), list(_images(cell)))]
            if source.strip() or images
        ]
        return cls(kept)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Submission | None":
        try:
            try:
                return cls.from_notebook(json.loads(content, strict=False))
            except UnicodeDecodeError:
                return cls.from_notebook(json.loads(decode(content).text, strict=False))
        except (ValueError, RecursionError):
            return None

    @cached_property
    def sources(self) -> list[str]:
        return [cell["source"] for cell in self.cells if cell["is_code"]]

    @cached_property
    def code(self) -> list[CodeCell]:
        return [read_cell(source) for source in self.sources]

    @property
    def is_too_long(self) -> bool:
        """True if there is too much code to parse. Overlong cells are skipped, and not counted."""
        read = "\n".join(source for source in self.sources if len(source) <= MAX_CELL_CHARACTERS)
        return len(read) > MAX_CODE_CHARACTERS or read.count("\n") > MAX_CODE_LINES

    def belongs_to(self, exercises: Sequence[Exercise]) -> bool:
        text = "\n".join(cell["source"] for cell in self.cells)
        named = {*CARD.findall(text), *(name for __, name in MARKER.findall(text))}
        defined = set(re.findall(r"\bdef +(\w+)", text))
        return any(e.id in named or e.function_to_write in defined for e in exercises)

    def _values(self, variable: str) -> list[str]:
        """Each value assigned to `variable`, read as text so that 00123 or odd quotes work too."""
        # A formatter puts a long line's value in brackets, on a line of its own.
        pattern = rf"(?m)^ *{variable} *[=＝](?: *\( *\n)?(.{{0,200}})"
        found = re.findall(pattern, "\n".join(self.sources))
        quoted = [re.match(r""" *(["'])(.*?)\1 *(#|$)""", value) for value in found]
        return [
            (match[2] if match else value.partition("#")[0].strip().strip(_QUOTES)).strip()
            for value, match in zip(found, quoted, strict=True)
        ]

    def identity(self) -> tuple[str, str]:
        """The id and the name that the student typed."""
        ids, names = ([*filter(None, self._values(v))] for v in ("student_id", "student_name"))
        return ids[-1] if ids else "", names[-1] if names else ""

    def copy(self) -> str | None:
        """Whose personal handout this is: "" for the key, and None if it does not say."""
        return next(iter(self._values("handout_for")), None)

    def language(self) -> str | None:
        text = "\n".join(self.sources)
        named = re.findall(r"""(?m)^he\.set_language\(["'](\w+)["']\)""", text)
        if named:
            return named[-1] if named[-1] in languages() else None
        return "en" if "import hanoi_edu" in text else None

    def answer_calls(
        self, exercise: Exercise, method: str = "answer"
    ) -> Iterator[tuple[int, ast.expr | None]]:
        """Each `.answer(...)` of an exercise: its cell, and its argument if the cell parses."""
        for number, source in enumerate(self.sources):
            if exercise.id not in CARD.findall(source):
                continue
            tree = self.code[number].tree
            if tree is None:
                yield number, None
                continue
            calls = [
                node
                for node in ast.walk(tree)
                if isinstance(node, ast.Call)
                and isinstance(node.func, ast.Attribute)
                and node.func.attr == method
                and CARD.findall(ast.unparse(node.func.value)) == [exercise.id]
            ]
            for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
                given = [*call.args, *(keyword.value for keyword in call.keywords)]
                several = ast.Tuple(given, ast.Load()) if given else ast.Constant(None)
                yield number, given[0] if len(given) == 1 else several

    def last_answer(self, exercise: Exercise) -> tuple[int, ast.expr | None] | None:
        """The last one that is filled in. A cell that does not parse counts only if none is."""
        calls = list(self.answer_calls(exercise))
        filled = [c for c in calls if c[1] and ast.unparse(c[1]) not in ("None", "''")]
        return next(reversed(filled or [call for call in calls if call[1] is None]), None)

    def judge_typed(self, exercise: Exercise) -> Feedback | None:
        """The feedback on the last `.answer(...)`, or None if only running it gives its value."""
        last = self.last_answer(exercise)
        if last is None:
            return not_attempted()
        number, argument = last
        if argument is None:
            return explain_syntax_error(self.code[number])
        try:
            value = ast.literal_eval(argument)
        except (ValueError, TypeError, RecursionError):  # as in `.answer(2**5 - 1)`
            return None
        return judge_value(exercise, value)

    def function_names(self, exercise: Exercise) -> list[str]:
        """The names that the exercise asks for, and any other that was passed to `.check(...)`."""
        checked = [given for __, given in self.answer_calls(exercise, "check")]
        names = [given.id for given in checked if isinstance(given, ast.Name)]
        if "." in (exercise.function_to_write or ""):  # the check of a method gets its class
            names = []
        return list(dict.fromkeys(filter(None, [*exercise.functions_to_write, *names])))

    def attempts(self, exercise: Exercise, name: str = "") -> list[int]:
        """The code cells that define an exercise's function and are not just its starter."""
        names = [name] if name else self.function_names(exercise)
        found = sorted({number for each in names for number in defining_cells(self.code, each)})
        return [n for n in found if not exercise.is_untouched(self.code[n].source)]

    def in_answer_cell(self, exercise: Exercise) -> str:
        """What the handout's cell for this answer holds, unless that is just its starter."""
        name = cell_id(exercise.id, "answer")
        sources = (cell["source"] for cell in self.cells if cell.get("id") == name)
        return next((source for source in sources if not exercise.is_untouched(source)), "")

    def writing(self, exercise: Exercise) -> tuple[str, list[str]] | None:
        """The text and pictures of a written answer, or None if there is no place for it."""
        is_handout = any("<!-- exercise:" in cell["source"] for cell in self.cells)
        place = self._place_in_handout(exercise) if is_handout else self._place_in_lesson(exercise)
        if place is None:
            return None
        filled = [
            cell
            for cell in place
            if cell["images"]
            or not exercise.is_untouched(cell["source"].replace(_NBGRADER_STUB, ""))
        ]
        parts = dict.fromkeys(MARKER.sub("", cell["source"]).strip() for cell in filled)
        images = dict.fromkeys(image for cell in filled for image in cell["images"])
        return "\n\n".join(parts), list(images)

    def _place_in_handout(self, exercise: Exercise) -> list[dict[str, Any]] | None:
        """The cells from the statement to the next exercise, except code below the card."""
        place = []
        inside = found = checked = False
        for cell in self.cells:
            role, is_own = _role(cell, exercise)
            if role == "card":
                inside, checked = inside and is_own, True
            elif role:
                inside, found, checked = is_own, found or is_own, False
            if inside and role in ("answer", "") and not (checked and cell["is_code"]):
                place.append(cell)
        return place if found else None

    def _place_in_lesson(self, exercise: Exercise) -> list[dict[str, Any]] | None:
        """The answer's cell, and any cell that stands between the statement and the card."""
        numbers: set[int] = set()
        first, found = None, False
        for number, cell in enumerate(self.cells):
            role, is_own = _role(cell, exercise)
            if role == "answer" and is_own:
                numbers.add(number)
                first, found = number if first is None else first, True
            elif role == "statement" or (not role and _HEADING.match(cell["source"])):
                first = number + 1 if is_own or not role else None
            elif role:
                if is_own and first is not None:
                    numbers.update(range(first, number))
                    found = True
                first = None
        return [self.cells[number] for number in sorted(numbers)] if found else None

    def has_work(self, exercises: Sequence[Exercise]) -> bool:
        return any(map(self.answer_text, exercises))

    def answer_text(self, exercise: Exercise) -> str:
        """An answer in a form for comparing two notebooks, or "" if there is none."""
        if exercise.answered_in == "text":
            text, images = self.writing(exercise) or ("", [])
            return "".join([text, *images])
        if exercise.answered_in == "code":
            return "\n".join(self.sources[number] for number in self.attempts(exercise))
        if last := self.last_answer(exercise):
            return ast.unparse(last[1]) if last[1] else self.sources[last[0]]
        return ""


_judged: dict[tuple[int, str, str], tuple[Exercise, Feedback]] = {}


def judge_value(exercise: Exercise, value: Any) -> Feedback:
    """`exercise.judge`, remembered: a class gives few different answers, and some are slow."""
    key = (id(exercise), get_language(), repr(value))
    if key in _judged:
        return _judged[key][1]
    feedback = exercise.judge(value)
    if len(_judged) > 500:
        _judged.clear()
    if not feedback.try_again:
        _judged[key] = (exercise, feedback)  # holding the exercise keeps its id in use
    return feedback
