import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from our_bank import bank

from hanoi_edu.course import build
from hanoi_edu.course.originals import listing
from hanoi_edu.course.prose import translate_prose
from hanoi_edu.course.sources import assemble
from hanoi_edu.language import comments, looked_up, translate_code

OPENING = "# Title\n\n```python\nimport hanoi_edu as he\n```\n\n"


def lesson(folder, text):
    path = folder / "03_trial.md"
    path.write_text(OPENING + text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "code, found",
    [
        ("x = 1  # one\n# two words  ", ["one", "two words"]),
        ("print('# no', \"it's # no\")  # it's yes", ["it's yes"]),
        ('"""\n# no\n"""\n"\\"# no"  # yes', ["yes"]),
        ("    hanoi(n - 1,  # unfinished\n  else", ["unfinished"]),
        ("f(3)  # 1, 3, 7\n#", []),
    ],
)
def test_only_comments_with_words_are_translated(code, found):
    assert comments(code) == found


def test_a_translated_comment_stays_a_comment():
    assert translate_code("x = 1  # one\ny", lambda words: "一\n二") == "x = 1  # 一 二\ny"


@pytest.mark.parametrize(
    "markdown, found",
    [
        ("## Title\nOne\ntwo.\n\n- a list\n- of two", ["Title", "One\ntwo.", "- a list\n- of two"]),
        ("$$F(n) = \\log n$$\n\n</details>\n\n`code`", []),
        ("$$\\text{moves} = 7$$", ["$$\\text{moves} = 7$$"]),
        ("See:\n~~~python\nf()\n\n# the end\n~~~\nDone.", ["See:", "the end", "Done."]),
        ("```text\nA -> B\n```\n\n```text\nup\n\ndown\n```", ["```text\nup\n\ndown\n```"]),
    ],
)
def test_prose_is_translated_by_paragraph(markdown, found):
    assert looked_up(translate_prose, markdown) == found


@given(st.lists(st.sampled_from(["\n", "\n\n", "# ", "```", "python", "ab", "$", "'", " ", "~~~"])))
def test_english_prose_is_left_as_it_is(pieces):
    text = "".join(pieces)
    assert translate_prose(text).split() == text.split()


def test_exercises_are_numbered_within_their_lesson(tmp_path):
    one, two = list(bank().values())[:2]
    text = f"Before\n<!-- exercise: {one.id} -->\n<!-- exercise: {two.id} -->\n\nAfter"
    cells = [cell.source for cell in assemble(lesson(tmp_path, text)).cells]
    headings = [source.splitlines()[0] for source in cells if source.startswith("### ")]
    assert headings == [f"### Exercise 3.1: {one.title}", f"### Exercise 3.2: {two.title}"]
    assert (cells[2], cells[-1]) == ("Before", "After")


def test_an_unknown_exercise_is_named(tmp_path):
    with pytest.raises(ValueError, match="03_trial.md.*'no-such'"):
        assemble(lesson(tmp_path, "<!-- exercise: no-such -->"))


def test_ids_are_unique_and_outlast_edits_and_translation(tmp_path):
    def ids(text, language):
        return [cell.id for cell in assemble(lesson(tmp_path, text), language).cells]

    before = ids("Same\n\n\nSame", "en")
    assert len(set(before)) == 4
    assert set(before) < set(ids("New\n\n\nSame\n\n\nSame", "zh"))


def test_a_translated_lesson_sets_its_own_language(tmp_path):
    notebook = assemble(lesson(tmp_path, ""), "zh")
    assert notebook.cells[1].source == 'import hanoi_edu as he\nhe.set_language("zh")'
    cells = listing(notebook.cells)
    assert notebook.metadata.hanoi_edu == {
        "format": 1,
        "language": "zh",
        "lesson": 3,
        "cells": cells,
    }


def test_two_builds_give_the_same_bytes_and_only_stills(tmp_path):
    source = lesson(tmp_path, "```python\nhe.play(3)\n```")
    one, two = (build.build(source, "en", tmp_path / name) for name in "ab")
    assert one.read_bytes() == two.read_bytes()
    notebook = nbformat.read(one, as_version=4)
    assert set(notebook.cells[-1].outputs[0].data) == {"text/html", "text/plain"}
    assert "widgets" not in notebook.metadata


@pytest.mark.parametrize(
    "name, text, fault",
    [
        ("stdout", "<function f at 0x7f3a2c1d0e50>", "differs from run to run"),
        ("stdout", "x" * build.LARGEST_FILE, "the limit"),
        ("stderr", "UserWarning", "gives a warning"),
    ],
    ids=["address", "size", "warning"],
)
def test_unfit_outputs_are_refused(name, text, fault):
    output = nbformat.v4.new_output("stream", name=name, text=text)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    assert [fault in found for found in build.faults(notebook)] == [True]
