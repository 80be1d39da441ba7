"""The real nbgrader, on the source notebook that `assign --nbgrader` writes."""

import subprocess
import sys

import pytest
from classroom.school import AUTOMATIC_POINTS, answered, code, grade, read, write_folder

api = pytest.importorskip("nbgrader.api")
NOISY_BUT_RIGHT = (
    "import sys\ndef add_up(n):\n    print(n, file=sys.stderr)\n    return n and n + add_up(n - 1)"  # noqa: E501
)


@pytest.mark.thorough
def test_nbgrader_gives_the_same_scores(hw, key, tmp_path):
    def nbgrader(command):
        subprocess.run([sys.executable, "-m", "nbgrader", command, "hw1"], cwd=hw, check=True)

    nbgrader("generate_assignment")
    path = hw / "release" / "hw1" / "hw1.ipynb"
    text = path.read_text(encoding="utf-8")
    assert "2047" not in text and "add_up(n - 1)" not in text and "require" not in text

    answers = {cell["id"]: cell["source"] for cell in key["cells"] if "-answer" in cell["id"]}
    del answers["proof-answer"]
    right = answered(read(path), **{**answers, "total-answer": NOISY_BUT_RIGHT})
    wrong = answered(
        right,
        moves_answer='homework.exercise("moves").answer(2048)',
        lines_answer='he.exercise("lines").answer(None)',
        total_answer="def add_up(n):\n    return n",
    )
    # A wrong version below the right one costs nothing with either grader.
    place = [cell["id"] for cell in right["cells"]].index("echo-answer") + 1
    later = {"id": "later", "execution_count": None, **code("def echo(word):\n    print(word)")}
    right["cells"].insert(place, later)
    notebooks = {"right": right, "wrong": wrong}
    write_folder(hw / "submitted", {f"{name}/hw1/hw1.ipynb": nb for name, nb in notebooks.items()})
    nbgrader("autograde")

    files = {f"{name}.ipynb": notebook for name, notebook in notebooks.items()}
    ours = grade(hw, write_folder(tmp_path / "in", files))
    with api.Gradebook(f"sqlite:///{hw / 'gradebook.db'}") as book:
        theirs = {name: book.find_submission("hw1", name) for name in notebooks}
        for name, expected in (("right", AUTOMATIC_POINTS), ("wrong", 4)):
            assert theirs[name].score == float(ours[name]["score"]) == expected
            assert theirs[name].max_score == float(ours[name]["max_score"])
