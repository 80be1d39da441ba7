"""A teacher's file keeps working when a later bank has its ids or its functions' names."""

import pytest
from classroom.school import answered, grade, read, write_folder

from hanoi_edu.cli import main

OWN = """
from hanoi_edu.exercises import Code, Returns

EXERCISES = [
    Code(
        id="{id}", title="Mine", statement="Return 2 to the power `n`.", function="factorial",
        starter="def factorial(n):\\n    ...", example=(3,), check=Returns([0, 1, 2, 5]),
        solution="def factorial(n):\\n    return 2 * factorial(n - 1) if n else 1",
    )
]
"""


@pytest.mark.parametrize("own_id", ["mine", "count-sevens", "write-factorial"])
def test_the_teachers_exercise_wins(own_id, tmp_path, quick_start, capsys):
    file, hw = tmp_path / "own.py", tmp_path / "hw1"
    file.write_text(OWN.format(id=own_id), encoding="utf-8")
    assert main(["assign", "3", "--exercises", str(file), "--out", str(hw)]) == 0
    assert ('"write-factorial" is left out' in capsys.readouterr().out) == (
        own_id != "write-factorial"
    )
    key = read(hw / "teacher" / "key.ipynb")
    assert str(key).count("def factorial") == 1 and "classroom.own import load" in str(key)
    (row,) = grade(hw, write_folder(tmp_path / "in", {"a.ipynb": answered(key, "a")})).values()
    assert (row[own_id], row["score"]) == ("2", row["max_score"])
