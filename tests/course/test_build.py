import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from our_lessons import assemble, sources

from hanoi_edu.course.originals import listing
from hanoi_edu.course.prose import translate_prose
from hanoi_edu.course.running import execute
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


def test_exercises_are_numbered_within_their_lesson():
    cells = [cell.source for cell in assemble(sources()[3]).cells]
    numbers = re.findall(r"(?m)^### Exercise ([\d.]+):", "\n".join(cells))
    assert numbers[:3] == ["3.1", "3.2", "3.3"]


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


def test_two_runs_give_the_same_notebook_with_only_stills(tmp_path):
    source = lesson(tmp_path, "```python\nhe.play(3)\n```")
    one, two = (execute(assemble(source)) for _ in range(2))
    assert one == two
    assert set(one.cells[-1].outputs[0].data) == {"text/html", "text/plain"}
    assert "widgets" not in one.metadata


def test_only_a_python_block_is_run_and_only_a_mark_in_the_text_places_an_exercise(tmp_path):
    shown = "```bash\npip install x\n\n\n<!-- exercise: warm-up -->\n```\n\n~~~python\nf()\n~~~"
    cells = assemble(lesson(tmp_path, f"{shown}\n\n```py raises-exception\n1 / 0\n```")).cells
    assert [cell.source for cell in cells[2:]] == [shown, "1 / 0"]
    assert cells[-1].metadata.tags == ["raises-exception"]
