"""A teacher's course on the live site, from `new` to a graded homework."""

import csv
import shutil
import zipfile

import pytest
from driving import SiteTab, serving
from our_bank import bank
from playwright.sync_api import expect

from hanoi_edu.cli import main

pytestmark = pytest.mark.thorough
SOLUTION = "def wall(n):\n    return 0 if n == 0 else n + wall(n - 1)  # only the teacher has this"
EXERCISES = f"""
from hanoi_edu.exercises import Code, Returns
EXERCISES = [
    Code(id="wall", title="A wall", statement="Write `wall(n)`, the cups in `n` rows.",
         function="wall", starter="def wall(n):\\n    ...", solution={SOLUTION!r},
         check=Returns([0, 1, 2, 5, 9]), example=(2,)),
]
"""
LESSON = """# Cups

```python
print(open("files/rows.txt").read())
```

<!-- exercise: wall -->
"""
HOMEWORK = bank()["cat-legs"]


def run(*words):
    assert main(list(map(str, words))) == 0


@pytest.fixture
def course(tmp_path):
    """The three-week example, with a lesson and a withheld exercise of the teacher's."""
    if not shutil.which("npm"):
        pytest.skip("The live site needs npm.")
    run("new", folder := tmp_path / "course", "--example", "three-weeks")
    plan = (folder / "course.toml").read_text(encoding="utf-8")
    plan = plan.replace("withhold_solutions = [", 'withhold_solutions = ["wall", ')
    plan = 'exercises = ["exercises.py"]\n' + plan.replace("[6, 13,", '[6, "cups.md", 13,')
    (folder / "files").mkdir()
    texts = {"course.toml": plan, "exercises.py": EXERCISES, "cups.md": LESSON}
    for name, text in {**texts, "files/rows.txt": "three rows"}.items():
        (folder / name).write_text(text, encoding="utf-8")
    run("build", folder)
    return folder


def unpacked(folder):
    """The content of every file, and of every member of an archive, however deep."""

    def members(file):
        with zipfile.ZipFile(file) as archive:
            for name in archive.namelist():
                yield from members(archive.open(name)) if name.endswith(".zip") else ()
                yield archive.read(name)

    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        yield from members(path) if path.suffix in (".zip", ".whl") else [path.read_bytes()]


def offers_solution(tab, exercise_id):
    index = tab.index_of(f'he.exercise("{exercise_id}")')
    tab.run(index)
    card = tab.show(index).locator(".he-card")
    card.wait_for()
    return card.get_by_role("button", name="solution").count() > 0


def test_from_the_example_course_to_a_graded_homework(course, browser, tmp_path, capsys):
    homework, site = tmp_path / "week1", tmp_path / "www" / "site"
    run("assign", HOMEWORK.id, "--course", course, "--out", homework)
    run("export", site, "--live", "--course", course / "course.zip", "--assignment", homework)
    assert not any(b"only the teacher has this" in content for content in unpacked(site))
    (inbox := tmp_path / "inbox").mkdir()
    with serving(site) as address:
        tab = SiteTab(browser, address)
        expect(tab.page.locator("h1")).to_have_text("Recursion in three weeks")
        titles = tab.page.locator(".map li a").all_inner_texts()
        assert titles[7] == "Cups" and not any(title.startswith("9.") for title in titles)

        tab.open("cups.ipynb")
        tab.write("wall-answer", "def wall(n):\n    return n and wall(n - 1) + n")
        tab.run_all()
        assert "three rows" in str(tab.notebook().cells)
        assert not offers_solution(tab, "wall")
        assert "Week 3" in tab.python("he.progress()._repr_html_()")
        tab.wait_saved()
        tab.go_home()
        expect(tab.page.locator(".map li", has_text="Cups")).to_contain_text("1 of 1")

        tab.open("practice_numbers.ipynb")
        tab.run(tab.index_of("import hanoi_edu"))
        assert not offers_solution(tab, HOMEWORK.id)
        tab.go_home()
        tab.page.locator(".handouts a").click()
        tab.wait_ready()
        tab.write(f"{HOMEWORK.id}-answer", HOMEWORK.reference_answer())
        tab.download("download", inbox, student=("Testa Madeup", "x0001"))
        work = tab.download("downloadAll", tmp_path)
        tab.go_home()
        archive = tab.download(tab.page.locator("footer a").click, tmp_path)
        assert tab.outside == []
        tab.close()

    run("grade", homework, inbox)
    with (homework / "results" / "grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert float(row["score"]) == HOMEWORK.points
    run("restore", work, tmp_path / "home", "--course", archive)
    run("progress", tmp_path / "home")
    assert "You last worked on: Cups (1 of 1, done)" in capsys.readouterr().out
