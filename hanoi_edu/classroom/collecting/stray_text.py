"""Find what a student wrote outside the places for answers, in case it is a misplaced proof."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from hanoi_edu.classroom.assigning import handouts
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.exercises.model import Exercise
from hanoi_edu.exercises.submitted.code_cells import STRING_OR_COMMENT, read_cell
from hanoi_edu.exercises.submitted.submission import CARD, MARKER, Submission
from hanoi_edu.language import languages, speaking

FEWEST_WORDS_IN_A_STRING = 3
FEWEST_WORDS_IN_AN_ANSWER = 20  # comments on another exercise's answer are usually about that
_NBGRADER_LINES = ("YOUR ANSWER HERE", "# YOUR CODE HERE")
_WORD = re.compile(r"[\u3400-\u9fff]|[^\s\u3400-\u9fff]+")


def handed_out_lines(assignment: Assignment, folder: Path) -> frozenset[str]:
    """Every line of the handouts in any language, as they are stored and as they would be now."""
    exercises = assignment.exercises()
    if not any(exercise.is_marked_by_hand for exercise in exercises):
        return frozenset()
    notebooks, texts = [], list(_NBGRADER_LINES)
    for pattern in ("teacher/key.ipynb", "handout/*.ipynb", "source/*/*.ipynb"):
        for path in islice(folder.glob(pattern), 1):
            with suppress(OSError):
                notebooks.append(Submission.from_bytes(path.read_bytes()))
    for language in languages():
        with speaking(language):
            notebooks.append(Submission.from_notebook(handouts.handout(assignment)))
            for version in assignment.other_versions():
                texts += [cell.source for cell in handouts.exercise_cells(version, 0, False)]
    texts += [cell["source"] for notebook in notebooks if notebook for cell in notebook.cells]
    proofs = [each.reference_answer() for each in exercises if each.is_marked_by_hand]
    return frozenset(_lines(*texts) - _lines(*proofs))


def _lines(*texts: str) -> set[str]:
    return {line.strip() for text in texts for line in text.split("\n")}


def stray_writing(
    submission: Submission, exercises: Sequence[Exercise], handed_out: frozenset[str]
) -> tuple[str, list[str]]:
    """The student's own prose, comments and pictures that belong to no written answer."""
    written = [each for each in exercises if each.is_marked_by_hand]
    placed = [submission.writing(each) or ("", []) for each in written]
    known = handed_out | _lines(*(text for text, __ in placed))
    pieces = []
    for cell in submission.cells:
        source = MARKER.sub("", cell["source"])
        lines = [line for line in source.split("\n") if line.strip() not in known]
        if cell["is_code"]:
            lines = lines if _holds_prose(cell, known, exercises) else []
        else:  # the line that a proof replaces may be worded as in another release
            lines = [line for line in lines if "<!--" in line or not written[0].is_untouched(line)]
        pieces.append("\n".join(lines).strip("\n"))
    images = [image for cell in submission.cells for image in cell["images"]]
    images = [image for image in images if not any(image in each for __, each in placed)]
    return "\n\n".join(dict.fromkeys(filter(str.strip, pieces))), list(dict.fromkeys(images))


def _holds_prose(
    cell: dict[str, Any], known: frozenset[str], exercises: Sequence[Exercise]
) -> bool:
    source = cell["source"]
    code, cards = read_cell(source), CARD.findall(source)
    is_answer = bool(re.search("(?m)^(student_id|handout_for|homework) *=", source)) or any(
        each.id in cards or (each.function_to_write and code.seems_to_bind(each.function_to_write))
        for each in exercises
        if not each.is_marked_by_hand
    )
    if not is_answer and (code.tree is None or _is_only_words(code.tree)):
        return True
    words = sum(_word_counts(source, known))
    return words >= (FEWEST_WORDS_IN_AN_ANSWER if is_answer else 1)


def _is_only_words(tree: ast.Module) -> bool:
    """True for a cell such as `This is obvious`, which happens to be valid Python."""
    nodes = list(ast.walk(tree))
    return (
        all(isinstance(statement, ast.Expr) for statement in tree.body)
        and any(isinstance(node, ast.Name) for node in nodes)
        and not any(isinstance(node, ast.Call) for node in nodes)
    )


def _word_counts(source: str, known: frozenset[str]) -> Iterator[int]:
    """For each line of a comment or string that the student added."""
    added = "\n".join(line for line in source.split("\n") if line.strip() not in known)
    for match in STRING_OR_COMMENT.finditer(added):
        is_comment = match[0].startswith("#")
        for line in match[0].strip("#\"'").split("\n"):
            count = len(_WORD.findall(line))
            yield count if is_comment or count >= FEWEST_WORDS_IN_A_STRING else 0
