"""An IPython extension that makes the errors of plain cells readable for a beginner.

`hanoi-edu start` and the live site load it. `import hanoi_edu` does not.
"""

import linecache
from collections.abc import Iterable
from pathlib import Path
from traceback import walk_tb
from types import FrameType
from typing import Any

from hanoi_edu.language import _, get_language, languages, speaking
from hanoi_edu.tracing.function import in_library
from hanoi_edu.tracing.real_turtle import lacks_window, pen_advice


def load_ipython_extension(shell: Any) -> None:
    show = shell._showtraceback  # every kernel sends its tracebacks through this method

    def show_plainly(kind: type, error: BaseException, lines: list[str]) -> None:
        folder = Path.cwd().name  # the cell that sets the language may have been skipped
        with speaking(folder if folder in languages() else get_language()):
            source = shell.history_manager.input_hist_raw[-1]
            show(kind, error, [*(_refusal(error) or lines), *_advice(error, source)])

    shell._showtraceback = show_plainly


def learners_line(frames: Iterable[tuple[FrameType, int]]) -> str:
    """A sentence that quotes the first of these lines that is the learner's, or ""."""
    for frame, number in frames:
        if not in_library(frame) and frame.f_code.co_filename != "<exec>":
            line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            return _("It was at line {number}: {line}").format(number=number, line=line)
    return ""


def _refusal(error: BaseException) -> list[str]:
    """If our package raised the error on purpose: its message, without our own frames."""
    frames = list(walk_tb(error.__traceback__))[::-1]
    if not frames:
        return []
    frame, number = frames[0]
    is_ours = str(frame.f_globals.get("__name__")).partition(".")[0] == "hanoi_edu"
    line = linecache.getline(frame.f_code.co_filename, number or 0, frame.f_globals)
    if not (is_ours and line.lstrip().startswith("raise ") and isinstance(error, Exception)):
        return []
    return [f"{type(error).__name__}: {error}", learners_line(frames)]


def _advice(error: BaseException, source: str) -> list[str]:
    if lacks_window(error):
        return [pen_advice()]
    if type(error) is NameError and error.name:
        words = _(
            "Python does not know the name {name}. If a cell above defines it, run the cells from "
            'the top. If not, check its spelling. A text needs quotes, as in "{name}".'
        )
        return [words.format(name=error.name)]
    if isinstance(error, SyntaxError):
        from hanoi_edu.exercises.submitted.code_cells import explain_syntax_error, read_cell

        cell = read_cell(source)
        if cell.error and (feedback := explain_syntax_error(cell)).mistake == "full-width":
            return [*feedback.details, *feedback.advice]
    return []
