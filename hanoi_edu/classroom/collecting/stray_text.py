"""Find what a student wrote outside the places for answers, in case it is a misplaced proof."""

import ast
import html
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.files import digest
from hanoi_edu.classroom.intro import without_intro
from hanoi_edu.classroom.tables import plain
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.code_cells import STRING_OR_COMMENT, read_cell
from hanoi_edu.exercises.submitted.submission import CARD, MARKER, Submission
from hanoi_edu.language import languages, speaking
from hanoi_edu.syllabus import OUR_FOLDER

FEWEST_WORDS_IN_A_STRING = 3
FEWEST_WORDS_IN_AN_ANSWER = 20  # comments on another exercise's answer are usually about that
_FEWEST_LETTERS = 6  # of a line that is known by its letters alone
_NBGRADER_LINES = ("YOUR ANSWER HERE", "# YOUR CODE HERE")
_WORD = re.compile(r"[\u3400-\u9fff]|[^\s\u3400-\u9fff]+")


@dataclass(frozen=True)
class HandedOut:
    """The text of an assignment's handouts. Whatever else a notebook says is the student's."""

    assignment: Assignment
    folder: Path

    def stray_writing(self, submission: Submission) -> tuple[str, list[str]]:
        """The student's own prose, comments and pictures that belong to no written answer."""
        exercises = self.assignment.exercises()
        text, images = _not_in(self._stored_lines, submission, exercises)
        if not text:
            return text, images
        return _not_in(self._stored_lines | self._other_lines(submission), submission, exercises)

    def _other_lines(self, submission: Submission) -> set[str]:
        """Those of its lines that are from a handout in another language, or of another release."""
        lines = _lines(*(cell["source"] for cell in submission.cells))
        found = lines & self._all_lines
        found |= {line for line in lines if fingerprint(line) in self._fingerprints}
        for cell in submission.cells:  # the title is the name of the other assignment's folder
            start = [line.strip() for line in cell["source"].split("\n") if line.strip()][:2]
            is_titled = len(start) == 2 and start[0].startswith("# ") and not cell["is_code"]
            if is_titled and fingerprint(start[1]) in self._fingerprints:
                found.add(start[0])
        return found

    @cached_property
    def _fingerprints(self) -> set[str]:
        return {*map(fingerprint, self._all_lines), *_released()} - {""}

    @cached_property
    def _stored_lines(self) -> frozenset[str]:
        """The lines of the notebooks that `assign` wrote into the assignment's folder."""
        texts = [*_NBGRADER_LINES, self.assignment.intro]
        for pattern in ("teacher/key.ipynb", "handout/*.ipynb", "source/*/*.ipynb"):
            for path in islice(self.folder.glob(pattern), 1):
                with suppress(OSError):
                    notebook = Submission.from_bytes(path.read_bytes()) or Submission([])
                    texts += [without_intro(cell["source"]) for cell in notebook.cells]
        with speaking(self.assignment.language):
            texts += [each.say(each.statement) for each in self.assignment.other_versions()]
            exercises = self.assignment.exercises()
            proofs = [each.reference_answer() for each in exercises if each.is_marked_by_hand]
        return frozenset(_lines(*texts) - _lines(*proofs))

    @cached_property
    def _all_lines(self) -> frozenset[str]:
        """The handouts' lines in every language and version. Slow, so used only when needed."""
        from hanoi_edu.classroom import hub
        from hanoi_edu.classroom.assigning import handouts

        cells = []
        numbers = {name: number for number, name in enumerate(self.assignment.by_id(), 1)}
        for language in languages():
            with speaking(language):
                cells += handouts.handout(self.assignment).cells
                cells += handouts.for_site(self.assignment).cells
                on_hub = hub.source_notebook(self.assignment).cells
                cells += [cell for cell in on_hub if not cell.id.endswith("-answer")]
                for version in self.assignment.other_versions():
                    number, own_ids = numbers[version.id], self.assignment.own_ids
                    cells += handouts.exercise_cells(version, number, False, own_ids)
        return frozenset(_lines(*(cell.source for cell in cells)))


def fingerprint(line: str) -> str:
    """The same for a line with other numbers or Markdown escapes. It is "" for a short line."""
    letters = re.sub(r"\d", "", plain(html.unescape(line)))
    return digest(letters)[:8] if len(letters) >= _FEWEST_LETTERS else ""


@cache
def _released() -> list[str]:
    """The fingerprints of the lines in the blank handouts of releases 1.0.0 and 1.1.0."""
    return (OUR_FOLDER / "released_lines.txt").read_text(encoding="ascii").split()


def _lines(*texts: str) -> set[str]:
    return {line.strip() for text in texts for line in text.split("\n")}


def _not_in(
    handed_out: frozenset[str], submission: Submission, exercises: Sequence[Exercise]
) -> tuple[str, list[str]]:
    written = [each for each in exercises if each.is_marked_by_hand]
    placed = [submission.writing(each) or ("", []) for each in written]
    known = handed_out | _lines(*(text for text, __ in placed))
    pieces = []
    for cell in submission.cells:
        source = MARKER.sub("", without_intro(cell["source"]))
        lines = [line for line in source.split("\n") if line.strip() not in known]
        if cell["is_code"]:
            lines = lines if _holds_prose(cell["source"], known, exercises) else []
        else:  # the line that a proof replaces may be worded as in another release
            lines = [line for line in lines if "<!--" in line or not written[0].is_untouched(line)]
        pieces.append("\n".join(lines).strip("\n"))
    images = [image for cell in submission.cells for image in cell["images"]]
    images = [image for image in images if not any(image in each for __, each in placed)]
    return "\n\n".join(dict.fromkeys(filter(str.strip, pieces))), list(dict.fromkeys(images))


def _holds_prose(source: str, known: frozenset[str], exercises: Sequence[Exercise]) -> bool:
    code, cards = read_cell(source), CARD.findall(source)
    is_answer = bool(re.search("(?m)^(student_id|handout_for|homework) *=", source)) or any(
        each.id in cards or code.apparent_names.intersection(each.functions_to_write)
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
