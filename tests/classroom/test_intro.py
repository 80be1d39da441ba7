import pytest
from classroom.school import EXERCISES, answered, assign, grade, page, read, write_folder

from hanoi_edu.classroom.assigning.handouts import for_site
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.intro import read_intro
from hanoi_edu.cli import main

pytestmark = pytest.mark.usefixtures("quick_start")
INTRO = "# Rules\n\n**Due on Friday.** 迟交扣分。\n\n<!-- secret -->Work alone, and use `<!--x-->`."


@pytest.fixture(scope="module")
def introduced(tmp_path_factory):
    files = {"intro.md": INTRO, "class.csv": "id\ns1\n"}
    home = write_folder(tmp_path_factory.mktemp("intro"), files)
    options = ["--intro", str(home / "intro.md"), "--roster", str(home / "class.csv")]
    return assign(home / "hw1", *options, "--print", "--nbgrader")


def test_the_intro_opens_every_form_of_the_handout(introduced):
    names = ["handout/hw1-s1.ipynb", "teacher/key.ipynb", "source/hw1/hw1.ipynb"]
    notebooks = [
        *(read(introduced / name) for name in names),
        for_site(Assignment.load(introduced)),
    ]
    for top in (notebook["cells"][0]["source"] for notebook in notebooks):
        assert (
            "**Due on Friday.** 迟交扣分。" in top and "`<!--x-->`" in top and "secret" not in top
        )
    for name in ("handout/hw1-s1.html", "teacher/all-quizzes.html"):
        paper = (introduced / name).read_text(encoding="utf-8")
        assert paper.index("<strong>Due on Friday.") < paper.index("Count the moves")


def test_only_what_a_student_adds_to_an_intro_is_their_writing(introduced, hw, tmp_path):
    blank = answered(read(introduced / "handout/hw1-s1.ipynb"), "s1")
    top = blank["cells"][0]["source"].replace("Work alone", "My proof is here.\n\nWork alone")
    files = {"a.ipynb": blank, "b.ipynb": answered(blank, "s2", introduction=top)}
    source = write_folder(tmp_path / "in", files)
    for folder in (hw, introduced):  # the first, like another language's, lacks this intro
        rows = grade(folder, source)
        assert (rows["s1"]["proof"], rows["s2"]["proof"]) == ("0", "unmarked")
    marking = page(introduced, "proofs.html")
    assert "My proof is here." in marking and "Due on Friday" not in marking


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_an_intro_may_be_saved_on_windows(saved, encoding):
    text = "请在周五之前提交作业。\n\n迟交要扣分。"
    assert read_intro(saved("intro.md", text.replace("\n", "\r\n").encode(encoding))) == text


@pytest.mark.parametrize(
    ("content", "words"),
    [(" \n", "is empty"), (b"PK\3\4\0\0", "not plain text"), ("![](map.png)", "map.png")],
)
def test_an_unusable_intro_is_refused(saved, tmp_path, capsys, content, words):
    options = ["--exercises", str(EXERCISES), "--intro", str(saved("intro.md", content))]
    assert main(["assign", *options, "--out", str(tmp_path / "hw")]) == 2
    assert words in capsys.readouterr().err and not (tmp_path / "hw").exists()
