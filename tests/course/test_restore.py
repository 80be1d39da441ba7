"""`hanoi-edu restore`: work from the course's site reaches a course folder, and none is lost."""

import io
import json
import zipfile

import nbformat
import pytest
from course.learners import download, run

from hanoi_edu.cli import main
from hanoi_edu.course.copying import copy_lessons, fresh_copy
from hanoi_edu.course.lessons import NOTEBOOKS
from hanoi_edu.course.restoring import restore

LESSON = "05_counting_moves.ipynb"
ANSWERS = ["one-more-disk-answer", "faster-monks-answer", "moves-of-one-disk-answer"]


def worked(changes, name=LESSON):
    """A lesson with these sources, by their cells' ids. A cell with a new id is added."""
    notebook, left = fresh_copy(NOTEBOOKS / name), dict(changes)
    for cell in notebook["cells"]:
        cell["source"] = left.pop(cell["id"], cell["source"])
    notebook["cells"] += [nbformat.v4.new_code_cell(text, id=name) for name, text in left.items()]
    return json.dumps(notebook)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def sources(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def test_each_language_finds_its_own_folder(tmp_path):
    copy_lessons(tmp_path, "zh")  # so English goes to en/
    chinese = f"zh/{LESSON}"
    files = {LESSON: worked({"a": "# English"}), chinese: worked({"a": "# 中文"}, chinese)}
    restore(zipped(files), tmp_path)
    assert "# 中文" in sources(tmp_path / LESSON)
    assert "# English" in sources(tmp_path / "en" / LESSON)


def test_work_from_release_1_is_brought_up_to_date(release_1, tmp_path):
    run("restore", download(release_1, tmp_path / "work.zip"), tmp_path / "new")
    old, new = (each / "03_plan_to_function.ipynb" for each in (release_1, tmp_path / "new"))
    assert "cells" in nbformat.read(new, as_version=4).metadata.hanoi_edu
    answers = [cell.source for cell in nbformat.read(old, 4).cells if cell.id.endswith("-answer")]
    assert {text for text in answers if "None" not in text and "..." not in text} <= {*sources(new)}


def test_other_files_replace_nothing_and_stay_in_the_folder(tmp_path):
    root = tmp_path / "course"
    root.mkdir()
    (root / "hw.ipynb").write_text("mine")
    restore(zipped({"hw.ipynb": "theirs", "../out.txt": "", "a\\..\\..\\out.txt": ""}), root)
    found = {path.name: path.read_text() for path in tmp_path.rglob("*") if path.is_file()}
    assert found == {"hw.ipynb": "mine", "hw-2.ipynb": "theirs"}


@pytest.mark.parametrize(
    "content", [b"", b"{}", zipped({"a.txt": "a"}), zipped({LESSON: "a"})[:-9]]
)
def test_a_file_without_work_is_refused(tmp_path, capsys, content):
    (tmp_path / "work.zip").write_bytes(content)
    assert main(["restore", str(tmp_path / "work.zip"), str(tmp_path / "course")]) == 2
    assert "holds no saved work" in capsys.readouterr().err
    assert not (tmp_path / "course").exists()


def test_commands_speak_the_language_of_the_lessons(tmp_path, short_course, capsys):
    chinese, work, root = f"zh/{LESSON}", tmp_path / "work.zip", str(tmp_path / "course")
    work.write_bytes(zipped({chinese: worked({"a": "# 中文"}, chinese)}))
    for words, expected in [
        (["restore", str(work), root], "已导入"),
        (["progress", root], "核心课程"),
        (["update", root], "最新版本"),
        (["update", root, "--lang", "en"], "up to date"),
    ]:
        assert main(words) == 0
        assert expected in capsys.readouterr().out


def test_progress_says_where_a_handout_was_put(tmp_path, capsys):
    root = tmp_path / "course"
    copy_lessons(root, "en")
    assert main(["assign", "warm-up", "fast-times", "--out", str(tmp_path / "hw1")]) == 0
    blank = (tmp_path / "hw1/handout/hw1.ipynb").read_text(encoding="utf-8")
    restore(zipped({"homework/mine.ipynb": blank.replace("answer(None)", "answer(5)", 1)}), root)
    assert main(["progress", str(root)]) == 0
    heading, line = capsys.readouterr().out.splitlines()[-2:]
    assert heading == "Homework" and line.endswith("mine.ipynb  Answered: 1 of 2")
