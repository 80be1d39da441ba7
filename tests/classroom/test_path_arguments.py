"""`~` and `*` reach a command unexpanded on Windows, as they do here."""

import pytest
from classroom.school import grade, two_proofs, write_folder

from hanoi_edu.cli import main

pytestmark = pytest.mark.usefixtures("quick_start")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def test_a_pattern_may_give_several_files_of_marks(hw, tmp_path, blank):
    two_proofs(tmp_path / "in [1]", blank)
    marks = {f"marks-{n}.csv": f"student,exercise,points\ns{n},proof,{n}\n" for n in (1, 2)}
    write_folder(tmp_path / "Downloads", marks)
    rows = grade(hw, "~/in [1]/*.ipynb", "--marks", "~/Downloads/marks-*.csv")
    assert [row["proof"] for row in rows.values()] == ["1", "2"]


def test_a_pattern_for_one_file_must_fit_one(saved, capsys):
    saved("moves-1.txt", "A -> C")
    assert main(["check", "~/moves-?.txt"]) == 0
    saved("moves-2.txt", "A -> C")
    assert main(["check", "~/moves-*.txt"]) == 2
    assert "fits several files" in capsys.readouterr().err
    assert main(["check", "~/none-*.txt"]) == 2
    assert "There is no file" in capsys.readouterr().err
