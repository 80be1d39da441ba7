"""A learner can skip what a lesson marks as optional, and the rest is short enough."""

import ast
import re

import pytest
from our_lessons import number_of, parts, sources

from hanoi_edu.exercises.cells import cells as exercise_cells
from hanoi_edu.exercises.kinds.base import Exercise

# Model beginners put lessons 13 to 17 at about this multiple of `minutes`. No person was timed.
BEGINNERS_PACE = 1.4
STATED = re.compile(r"takes about (\d+) minutes\. .*\"optional\" add about (\d+) minutes")
MARKED = [each for each in sources() if re.search(r"optional(\)|\.\*)", each.read_text("utf-8"))]


def minutes(part):
    """An estimate: 130 words a minute, 1 for a code cell, and 2 more for a player or a slider."""
    if isinstance(part, Exercise):
        return part.minutes
    if part.cell_type == "markdown":
        return len(re.findall(r"\S*\w\S*", part.source)) / 130
    if part.source.startswith(("import hanoi_edu", "he.scorecard")):
        return 0
    return 3 if re.search(r"he\.(watch|explore)\(", part.source) else 1


def required_and_optional(source, folder):
    """The parts of a lesson without its optional sections and exercises, and those alone."""
    optional = re.compile(
        r"""^\#\#[^\n]*\(optional\)\n.*?(?=^\#\#)
          | ^\*The\ next\ two\ [^\n]*optional\.\*(?:.*?-->){2}
          | ^\*The\ next\ [^\n]*optional\.\*.*?-->""",
        re.VERBOSE | re.DOTALL | re.MULTILINE,
    )
    text = source.read_text("utf-8")
    for each in (optional.sub("", text), "\n".join(optional.findall(text))):
        (folder / source.name).write_text(each, "utf-8")
        yield list(parts(folder / source.name))


def statements(its_parts):
    cells = [part for part in its_parts if not isinstance(part, Exercise)]
    return ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))


def defined(module):
    names = {node.name for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    targets = [node.targets[0] for node in module.body if isinstance(node, ast.Assign)]
    return names | {target.id for target in targets if isinstance(target, ast.Name)}


def test_the_lessons_that_state_a_time_are_those_with_optional_parts():
    assert [each for each in sources() if STATED.search(each.read_text("utf-8"))] == MARKED
    assert {number_of(each) for each in MARKED} >= set(range(13, 20))


@pytest.mark.parametrize("source", MARKED, ids=number_of)
def test_no_required_cell_needs_an_optional_one(source, tmp_path):
    required, optional = map(statements, required_and_optional(source, tmp_path))
    used = {node.id for node in ast.walk(required) if isinstance(node, ast.Name)}
    assert not used & (defined(optional) - defined(required))


@pytest.mark.parametrize("source", sources()[13:], ids=number_of)
def test_the_required_parts_beyond_the_tower_are_estimated_at_about_45_minutes(source, tmp_path):
    required, _optional = required_and_optional(source, tmp_path)
    assert BEGINNERS_PACE * sum(map(minutes, required)) < 48


@pytest.mark.parametrize("source", sources()[1:], ids=number_of)
def test_the_required_part_of_every_lesson_is_short(source, tmp_path):
    required, _optional = required_and_optional(source, tmp_path)
    cells = [len(exercise_cells(each)) if isinstance(each, Exercise) else 1 for each in required]
    assert sum(cells) <= 45
    assert sum(map(minutes, required)) <= 45
