"""A Python file that is handed in, in place of a notebook or beside one."""

import json

import nbformat
import pytest
from classroom.school import answered, grade, page, write_folder, zipped

from hanoi_edu.exercises.submitted.scripts import read_script

pytestmark = pytest.mark.usefixtures("quick_start")
ADD_UP = "def add_up(n):\n    return n and n + add_up(n - 1)\n"
SCRIPT = f'''"""Homework 1. 第一次作业。
def add_up(n): is below
"""
from functools import cache

@cache
{ADD_UP}
def echo(word)
    print(word)

if __name__ == "__main__":
    print(add_up(int(input())))
'''


def test_each_function_of_a_file_is_graded_by_itself(hw, saved):
    script = SCRIPT.replace("\n", "\r\n").encode("gbk")
    (row,) = grade(hw, saved("canvas.zip", zipped({"ann_11_12_hw1.py": script}))).values()
    assert (row["student"], row["total"], row["echo"]) == ("11", "4", "0")
    assert "A Python file was graded" in row["reason"]
    feedback = page(hw, "feedback/11.html")
    assert "cannot read line 1" in feedback and "the notebook" not in feedback.lower()


def test_loose_files_are_students_of_their_own(hw, tmp_path):
    files = {"a.py": ADD_UP, "a.pdf": "%PDF", "b.py": "def add_up(n):\n    ...", "c.py": "x = 1"}
    rows = grade(hw, write_folder(tmp_path / "in", {"class.zip": zipped(files)}))
    assert {student: row["total"] for student, row in rows.items()} == {"a": "4", "b": "0", "c": ""}
    assert "a.pdf" in rows["a"]["reason"] and rows["c"]["status"] == "could-not-grade"


def test_a_notebook_with_answers_comes_before_a_file_beside_it(hw, tmp_path, one, blank):
    files = {"a.ipynb": one, "a.py": ADD_UP, "b/hw1.ipynb": blank, "b/mine.py": ADD_UP}
    first, second = grade(hw, write_folder(tmp_path / "in", files)).values()
    assert first["score"] == "1" and "a.py has other answers to: total" in first["reason"]
    assert second["score"] == "4"


def test_an_exported_handout_has_the_notebooks_answers(key, blank, assignment, hw, tmp_path):
    from nbconvert import PythonExporter

    def exported(notebook):
        return PythonExporter().from_notebook_node(nbformat.reads(json.dumps(notebook), 4))[0]

    script = read_script(exported(answered(key, proof_answer="One.\n\nTwo.")).encode())
    assert all(map(script.answer_text, assignment.exercises()))
    assert script.answer_text(assignment.exercises()[-1]) == "One.\n\nTwo."
    rows = grade(hw, write_folder(tmp_path / "in", {"x.py": exported(answered(blank, "s1"))}))
    assert (rows["s1"]["status"], rows["s1"]["score"]) == ("graded", "0")


def test_an_id_that_a_formatter_has_wrapped_is_read(hw, tmp_path):
    script = f'student_id = (\n    "007"  # a long comment\n)\n{ADD_UP}'
    (row,) = grade(hw, write_folder(tmp_path / "in", {"hw1.py": script})).values()
    assert (row["student"], row["total"]) == ("007", "4")
