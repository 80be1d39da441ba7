"""Run files of exercises: a course's, or the one that a teacher names with --exercises."""

import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import invalidate_caches
from importlib.machinery import SourceFileLoader
from os import PathLike
from pathlib import Path
from types import ModuleType

from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.language import _
from hanoi_edu.syllabus import OUR_FOLDER, CourseError, current_syllabus, slip
from hanoi_edu.syllabus.model import PRACTICE_PREFIX

_PACKAGE = "_hanoi_edu_exercise_files"  # what `from .helpers import ...` imports from


def load_file(path: str | PathLike[str]) -> dict[str, Exercise]:
    """Run a teacher's Python file, and return the exercises in its list EXERCISES by id."""
    if not Path(path).is_file():
        raise ValueError(_("There is no file {path}. Check its name and folder.").format(path=path))
    return checked([(Path(path), each) for each in run_file(Path(path))])


def run_file(path: Path) -> list[Exercise]:
    """The file's list EXERCISES. In practice_TOPIC.py, an exercise need not name its topic."""
    module = ModuleType(f"{_PACKAGE}._file")
    module.__file__, module.__package__ = str(path), _PACKAGE
    try:
        with _importing_beside(path, module):
            if path.is_relative_to(OUR_FOLDER):  # cached bytecode saves time in every kernel
                SourceFileLoader(module.__name__, str(path)).exec_module(module)
            else:
                exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise _failure(path, error) from None
    found = getattr(module, "EXERCISES", None)
    if not (found and isinstance(found, list | tuple)) or not all(
        isinstance(item, Exercise) for item in found
    ):
        message = _(
            "{path} must hold a list of exercises, in this form: "
            "EXERCISES = [Predict(...), Code(...)]"
        )
        raise CourseError(message.format(path=path))
    topic = path.stem.removeprefix(PRACTICE_PREFIX)
    if topic != path.stem and topic in current_syllabus().topics:
        return [replace(each, topic=each.topic or topic) for each in found]
    return list(found)


@contextmanager
def _importing_beside(path: Path, module: ModuleType) -> Iterator[None]:
    """Let a file import the files beside it, and forget those modules afterwards."""
    folder, before = path.parent.resolve(), set(sys.modules)
    package = ModuleType(_PACKAGE)
    package.__path__ = [str(folder)]
    sys.modules.update({_PACKAGE: package, module.__name__: module})
    sys.path.append(str(folder))
    wrote_bytecode = sys.dont_write_bytecode
    if not folder.is_relative_to(OUR_FOLDER):  # a teacher's files change between runs
        sys.dont_write_bytecode = True
        invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode = wrote_bytecode
        del sys.path[-1 - sys.path[::-1].index(str(folder))]
        for name in sys.modules.keys() - before:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            top = name.partition(".")[0]
            is_beside = folder / f"{top}.py" == file or folder / top in file.parents
            if top == _PACKAGE or (is_beside and top != "hanoi_edu"):
                del sys.modules[name]


def _failure(path: Path, error: BaseException) -> CourseError:
    """The error, reported at the traceback's last line in this file or in a file beside it."""
    places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    folder = path.parent.resolve()
    own = [at for at in places if Path(at[0]).is_file() and Path(at[0]).resolve().parent == folder]
    file, line = own[-1] if own else (str(path), 1)
    is_undecoded = isinstance(error, SyntaxError) and "utf-8" in str(error).lower()
    if is_undecoded or "contain null bytes" in str(error):  # a ValueError before Python 3.11.4
        return CourseError(_("{path} is not UTF-8 text. Save it again as UTF-8.").format(path=file))
    if isinstance(error, NameError):
        message = _(
            "{path}, line {line}: {error}. Import what you use, for example: "
            "from hanoi_edu.exercises import Code, Predict, Returns"
        )
    else:
        message = _("{path}, line {line}: {error}. Mend that line, and try again.")
    facts = {"path": file, "line": line or 1, "error": f"{type(error).__name__}: {error}"}
    return CourseError(message.format(**facts))


def checked(found: Sequence[tuple[Path, Exercise]]) -> dict[str, Exercise]:
    """The exercises by id. Raises at a slip in a definition, or a clash between two."""
    known: dict[str, Exercise] = {}
    for path, exercise in found:
        try:
            exercise.validate()
            _require_distinct(exercise, known.values())
        except ValueError as error:
            raise slip(path, line_of(exercise.id, path), str(error)) from None
        known[exercise.id] = exercise
    return known


def _require_distinct(exercise: Exercise, earlier: Iterable[Exercise]) -> None:
    for other in earlier:
        if other.id == exercise.id:
            message = _('Two exercises have the id "{id}". Give one of them another id.')
            raise ValueError(message.format(id=exercise.id))
        for name in sorted({*exercise.functions_to_write} & {*other.functions_to_write}):
            message = _(
                'The exercises "{first}" and "{second}" both ask for a function {name}. '
                "Rename one, so that their answers can stand in one notebook."
            )
            raise ValueError(message.format(first=other.id, second=exercise.id, name=name))


def line_of(exercise_id: object, path: Path) -> int:
    """The last line that gives this id, or 1 if the id is computed."""
    lines = path.read_text(encoding="utf-8", errors="replace").replace("'", '"').split("\n")
    wanted = f'id="{exercise_id}"'.replace(" ", "")
    return max((n for n, line in enumerate(lines, 1) if wanted in line.replace(" ", "")), default=1)
