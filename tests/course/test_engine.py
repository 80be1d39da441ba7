"""The package is the engine: it names nothing of our course, and no class twice."""

import ast
import re
from collections import Counter
from pathlib import Path

from hanoi_edu.exercises.course import our_course

PACKAGE = Path(__file__).parents[2] / "hanoi_edu"
FILES = [
    path
    for path in sorted(PACKAGE.rglob("*"))
    if path.suffix in (".py", ".js", ".css", ".html", ".json", ".txt", ".toml")
]
TREES = {path: ast.parse(path.read_bytes()) for path in FILES if path.suffix == ".py"}


def test_no_lesson_exercise_or_track_is_named():
    course = our_course()
    names = [notebook.name for notebook in course.notebooks]
    names += [unit.title for unit in course.units if not unit.notebooks[0].topic]
    # An id that is one everyday word, or also the name of a mistake, proves nothing.
    names += [name for name in course.exercises if "-" in name and name not in course.mistakes]
    named = re.compile(
        rf"(?<![\w-])({'|'.join(map(re.escape, names))})(?![\w-])|\b[Ll]essons?(?: |=)\d|第 \d+ 课"
    )
    found = [
        (path.relative_to(PACKAGE).as_posix(), match[0])
        for path in FILES
        for match in named.finditer(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(map(str, found))


def test_no_topic_is_named():
    """Their names are everyday words, so only a whole string in the code that chooses counts."""
    topics = our_course().topics
    names = {*topics, *(topic.title for topic in topics.values())}
    names -= {"numbers", "hanoi"}  # also a field of exercises, and a kind of check
    found = [
        (path.name, node.value)
        for path, tree in TREES.items()
        if {"syllabus", "exercises", "cards", "course", "classroom"}
        & {*path.relative_to(PACKAGE).parts}
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value in names
    ]
    assert not found, "\n".join(map(str, found))


def test_no_class_name_is_defined_twice():
    names = Counter(
        node.name.lstrip("_")
        for tree in TREES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_known_wrong_answers_are_kept_with_the_tests():
    checked = (e for e in our_course().exercises.values() if e.kind in ("code", "order", "play"))
    assert [each.id for each in checked if each.wrong] == []
