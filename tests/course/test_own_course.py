"""A teacher's own course, through the commands `new` and `build`."""

import base64
import os
import re
import shutil
import zipfile
import zlib
from contextlib import chdir
from itertools import permutations

import nbformat
import pytest
from course.learners import cells_of, run, start, write
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import hanoi_edu as he

PICTURE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
SECRETS = """
from hanoi_edu.exercises import Choose, Code, Order, Predict, Prints, Returns, Written

EXERCISES = [
    Code(
        id="own-code", title="Code", statement="Write `tally(n)`.", function="tally",
        starter="def tally(n):\\n    ...",
        solution="def tally(secret_n):\\n    return secret_n and tally(secret_n - 1) + 3",
        slips=[("def tally(secret_slip):\\n    return secret_slip and tally(0) + 3", "Look.")],
        check=Returns([0, 1, 2, 3, 5, 8]), example=(2,), explanation="secret reason",
    ),
    Predict(id="own-number", title="Number", statement="Guess.", solution=918273645,
            wrong=[(5, "secret reply")]),
    Choose(id="own-choice", title="Choice", statement="Choose.",
           options=[("this", None), ("that", "secret why not")]),
    Order(id="own-order", title="Order", statement="Order the lines.", function="drop",
          solution='''
              def drop(n):
                  if n > 0:
                      print(n)
                      drop(n - 1)
          ''', check=Prints([0, 1, 2, 5]), example=(2,)),
    Written(id="own-proof", title="Proof", statement="Prove it.", solution="secret proof",
            rubric=["secret rubric"]),
]
"""


def listing(folder, notebooks, more=""):
    text = f'title = "Trial"\n{more}\n[[units]]\ntitle = "Week 1"\nnotebooks = {notebooks}\n'
    folder.mkdir(exist_ok=True)
    (folder / "course.toml").write_text(text, encoding="utf-8")
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def built(folder, name):
    with zipfile.ZipFile(folder / "course.zip") as archive:
        return nbformat.reads(archive.read(f"notebooks/{name}.ipynb").decode(), as_version=4)


def prose(folder, name):
    return "\n\n".join(c.source for c in built(folder, name).cells if c.cell_type == "markdown")


def runs(folder):
    """How many notebooks a build runs."""
    return int(re.search(r"Run now: (\d+)", run("build", folder))[1])


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher") / "my-course"
    run("new", folder)
    return folder, runs(folder)


@pytest.fixture
def course(first_build, tmp_path):
    return shutil.copytree(first_build[0], tmp_path / "my-course")


def test_a_new_course_builds_as_it_is_and_runs_only_its_own_lesson_and_the_map(first_build):
    folder, count = first_build
    assert count == 2
    lesson = built(folder, "warm_up")
    nbformat.validate(lesson)
    assert "### Exercise 1: A wider wall" in prose(folder, "warm_up")
    assert "Not attempted" in str(lesson.cells[-2].outputs)
    shown = str([cell.get("outputs") for cell in built(folder, "00_start_here").cells])
    assert "Warm-up: a wall of cups" in shown and "Week 2" in shown and "Fractals" not in shown


def test_a_second_build_runs_only_what_changed(course, capsys):
    before = (course / "course.zip").read_bytes()
    assert (runs(course), (course / "course.zip").read_bytes()) == (0, before)
    assert capsys.readouterr().err == ""
    edit(course / "warm_up.md", "Guess, then", "Think, then")
    assert runs(course) == 0 and "Think, then" in prose(course, "warm_up")
    edit(course / "exercises.py", "2 * n\n", "n + n\n")
    assert runs(course) == 1


def test_new_overwrites_nothing(course, capsys):
    edit(course / "warm_up.md", "wall of cups", "wall of mugs")
    run("new", course, "--copy", 3)
    edit(course / "03_plan_to_function.md", "# 3. ", "# 3. My ")
    before = {path: path.read_bytes() for path in course.glob("*.*") if path.is_file()}
    run("new", course, status=2)
    run("new", course, "--copy", 4, 3, status=2)
    assert "already exists" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in course.glob("*.*") if path.is_file()} == before
    run("build", course)
    assert "03_plan_to_function.md is not used" in capsys.readouterr().err


def test_a_copy_in_chinese_is_lesson_3_and_leads_to_the_teachers_next_lesson(tmp_path):
    run("new", tmp_path, "--copy", 3, "--lang", "zh")
    assert "基准情形" in (tmp_path / "03_plan_to_function.md").read_text(encoding="utf-8")
    edit(tmp_path / "course.toml", "[0, 1, 2]", "[1, 2]")
    edit(tmp_path / "03_plan_to_function.md", "# 3. ", "# 3. 我的")
    run("build", tmp_path)
    assert built(tmp_path, "zh/03_plan_to_function").metadata.hanoi_edu.lesson == 3
    assert re.findall("下一课：.*", prose(tmp_path, "zh/03_plan_to_function")) == [
        "下一课：[热身：杯子墙](warm_up.ipynb)。"
    ]


@pytest.mark.parametrize(
    "name, old, new, said",
    [
        ("warm_up.md", "he.watch(wall", "he.watch(wal", r"warm_up.md, line 18: NameError.*Mend"),
        ("warm_up.md", "4)\n```", "4)", r"warm_up.md, line 11: This block has no end"),
        ("warm_up.md", ": wide-wall", ": wide-wal", r'warm_up.md, line 21: .*mean "wide-wall"'),
        ("warm_up.md", ": wide-wall", " wide-wall", r"warm_up.md, line 21: Write <!-- exercise"),
        ("warm_up.md", "# Warm-up", "Warm-up", r"warm_up.md, line 1: Begin the lesson"),
        ("warm_up.md", "Guess,", "[Go](nowhere.ipynb)", r"line 9: There is no file nowhere"),
        ("warm_up.md", "Guess,", "![](cups.png)", r"line 9: There is no file cups.png"),
        ("warm_up.md", "Guess,", "[Data](exercises.py)", r"line 9: Students do not get"),
        ("exercises.py", "(n - 1) + 2", "(n + 1) + 2", r"exercises.py, line \d: .*wide-wall"),
        (
            "exercises.py",
            " ...\n",
            " return n and wide_wall(n - 1) + 2 * n\n",
            r"exercises.py, line \d: The starter",
        ),
        (
            "warm_up.md",
            "he.watch(wall, 4)",
            "<!-- exercise: cat-legs -->",
            r"line 18: .* code cell",
        ),
        ("course.toml", "= [3]\n", '= [3]\nwithhold_solutions = ["lists"]', r"Move `withhold_sol"),
        ("course.toml", "[0, 1, 2]", "[0, 1, 20]", r"course.toml, line 18: There is no lesson 20"),
    ],
)
def test_a_slip_gets_its_place_and_leaves_the_last_build(course, capsys, name, old, new, said):
    before = (course / "course.zip").read_bytes()
    edit(course / name, old, new)
    run("build", course, status=2)
    assert re.search(said, capsys.readouterr().err)
    assert (course / "course.zip").read_bytes() == before


def test_links_and_closing_words_are_true_in_any_order(tmp_path, capsys):
    order = [17, 12, 8, 7, 3, 13, "practice_lists", 4, 5, 16]
    count = runs(listing(tmp_path, order, 'languages = ["en", "zh"]'))
    warnings = capsys.readouterr().err
    assert "line 5: lesson 7 comes before lesson 4, which it needs" in warnings
    assert "lesson 16 needs lesson 15, which is left out" in warnings
    with zipfile.ZipFile(tmp_path / "course.zip") as archive:
        names = re.findall(r"notebooks/(\w+)\.ipynb", " ".join(archive.namelist()))
    assert [int(name[:2]) if name[0] < "a" else name for name in names] == order
    for name, onward in zip(names, [*names[1:], None], strict=True):
        for text in prose(tmp_path, name), prose(tmp_path, f"zh/{name}"):
            assert re.findall(r"(?:Next: |下一课：)\[.*?\]\((\w+)", text) == [onward] * bool(onward)
            assert set(re.findall(r"\]\((\w+)\.ipynb", text)) <= set(names)
            assert not re.search(
                r"(?i)the tower\*|tracks|the core|next lesson|两条路线|汉诺塔\*\*", text
            )
    assert "Practise more: strings, [lists](practice_lists.ipynb)" in prose(tmp_path, names[5])
    assert "where we find out when the world ends" in prose(tmp_path, "04_recursion_tree")
    assert "lesson 6 (not in this course) examines" in prose(tmp_path, names[5])
    assert "第 6 课（本课程未选用）" in prose(tmp_path, f"zh/{names[5]}")
    assert "from lesson 3, and" in prose(tmp_path, "04_recursion_tree")
    assert count == 0, "The committed notebooks' outputs should serve."


def test_lesson_0_does_not_describe_our_order(course):
    text = prose(course, "00_start_here")
    assert "**The map.**" in text and "tracks" not in text and "1 to 7" not in text


def test_a_notebook_from_jupyterlab_is_run_afresh_with_its_pictures_and_data(tmp_path, capsys):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "n.txt").write_text("41")
    (tmp_path / "a cup.png").write_bytes(PICTURE)
    (tmp_path / "wall.svg").write_text("<svg/>")
    stale = nbformat.v4.new_output("stream", text="stale")
    cells = [
        new_markdown_cell(
            "# Lab [1]\n\n![cup](a%20cup.png) `![](no.png)` $[a](0.5)$ [two](02_states.ipynb)"
        ),
        new_code_cell('print(int(open("files/n.txt").read()) + 1)', outputs=[stale]),
        new_code_cell("x = 1\n1 / 0"),
        new_markdown_cell("Before\n<!-- exercise: cat-legs -->\n![wall](wall.svg)"),
        new_code_cell(""),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "lab 1.ipynb")
    run("build", listing(tmp_path, [1, "lab 1.ipynb"]), status=2)
    assert "lab 1.ipynb, cell 3, line 2: ZeroDivisionError" in capsys.readouterr().err
    assert not (tmp_path / "course.zip").exists()
    cells[2].metadata.tags = ["raises-exception"]
    nbformat.write(new_notebook(cells=cells), tmp_path / "lab 1.ipynb")
    run("build", tmp_path)
    made = built(tmp_path, "lab 1").cells
    assert made[0].source.endswith("![cup](attachment:picture-1.png) `![](no.png)` $[a](0.5)$ two")
    assert base64.b64decode(made[0].attachments["picture-1.png"]["image/png"]) == PICTURE
    assert made[2].outputs[0].text == "42\n"
    assert made[-1].source == "![wall](data:image/svg+xml;base64,PHN2Zy8+)"
    assert prose(tmp_path, "01_the_puzzle").endswith(r"Next: [Lab \[1\]](lab%201.ipynb).")


def test_a_built_lesson_is_no_source(course, capsys):
    nbformat.write(built(course, "warm_up"), course / "again.ipynb")
    run("build", listing(course, ["again.ipynb"]), status=2)
    assert re.search(r"cell 5, .* <!-- exercise: wide-wall -->", capsys.readouterr().err)


def test_a_mid_term_edit_keeps_the_students_work(course, tmp_path):
    home, file = tmp_path / "student", course / "course.zip"
    start(home, "--course", file)
    cells = cells_of(home / "warm_up.ipynb")
    example = next(name for name, cell in cells.items() if "he.watch" in cell["source"])
    work = {"wide-wall-answer": "def wide_wall(n):\n    return 7", example: "he.watch(wall, 9)"}
    write(home / "warm_up.ipynb", work)
    edit(course / "warm_up.md", "How many calls", "A new cell.\n\n\nCount: how many calls")
    edit(course / "warm_up.md", "a wall of cups\n", "cups\n")
    edit(course / "exercises.py", "Use recursion.", "Use no loop.")
    edit(course / "course.toml", '[3, "warm_up.md", "practice_numbers"]', '[3, "warm_up.md"]')
    run("build", course)
    run("update", home, "--course", file)
    cells = {name: cell["source"] for name, cell in cells_of(home / "warm_up.ipynb").items()}
    fresh = {cell.id: cell.source for cell in built(course, "warm_up").cells}
    assert list(cells.items()) == list((fresh | work).items())
    assert "Use no loop." in cells["wide-wall-statement"] and "next" not in cells
    assert (home / "practice_numbers.ipynb").exists()


def test_answers_follow_their_exercises_into_other_lessons(tmp_path):
    def build(**lessons):
        for name, ids in lessons.items():
            marks = "".join(f"<!-- exercise: {each} -->\n" for each in ids)
            (tmp_path / f"{name}.md").write_text(f"# {name}\n\n{marks}", encoding="utf-8")
        run("build", listing(tmp_path, [f"{name}.md" for name in lessons]))
        return tmp_path / "course.zip"

    home, moving = tmp_path / "student", ["cat-legs", "warm-up", "legal-move"]
    start(home, "--course", build(one=["first-move", *moving], two=["legal-move"]))
    work = {
        "cat-legs-answer": "def cat_legs(n):\n    return n and LEGS + cat_legs(n - 1)",
        "helper": "LEGS = 4",
        "warm-up-answer": 'he.exercise("warm-up").answer(5)',
        "legal-move-answer": 'he.exercise("legal-move").answer("a")',
    }
    write(home / "one.ipynb", work)
    other = {"legal-move-answer": 'he.exercise("legal-move").answer("b")'}
    write(home / "two.ipynb", other)
    said = run("update", home, "--course", build(one=["first-move"], two=moving))
    assert said.count("has moved to") == 2
    cells = {name: cell["source"] for name, cell in cells_of(home / "two.ipynb").items()}
    assert {*(work | other).values()} <= {*cells.values()}
    assert cells["cat-legs-answer"] == work["cat-legs-answer"] and "cat-legs-check" in cells
    assert "up to date" in run("update", home)

    run("assign", "--course", tmp_path, "warm-up", "--out", tmp_path / "hw")
    write(home / "one.ipynb", {"warm-up-answer": None})
    os.utime(home / "two.ipynb", (1e9, 1e9))
    run("grade", tmp_path / "hw", home)
    grades = (tmp_path / "hw/results/grades.csv").read_text(encoding="utf-8")
    assert grades.rstrip().endswith(",two.ipynb,"), "The file from before the update is not graded."


def test_a_withheld_order_is_stored_alike_whichever_order_is_right(tmp_path):
    stored = []
    for body in ["print(n)", "drop(n - 1)"], ["drop(n - 1)", "print(n)"]:
        text = re.sub(r"print\(n\)(\s+)drop\(n - 1\)", r"\1".join(body), SECRETS)
        (tmp_path / "own.py").write_text(text, encoding="utf-8")
        more = 'exercises = ["own.py"]\nwithhold_solutions = ["own-order"]'
        run("build", listing(tmp_path, [1], more))
        with zipfile.ZipFile(tmp_path / "course.zip") as archive:
            stored.append(archive.read("course.json"))
    assert stored[0] == stored[1]


def everything_in(file):
    """The text of a zip's members, and of whatever is packed inside that."""
    with zipfile.ZipFile(file) as archive:
        text = "\n".join(archive.read(name).decode() for name in archive.namelist())
    for blob in re.findall(r"[A-Za-z0-9+/]{40,}={0,2}", text):
        data = base64.b64decode(blob + "==") if len(blob.rstrip("=")) % 4 != 1 else b""
        text += (zlib.decompress(data) if data[:2] == b"x\x9c" else data).decode(errors="ignore")
    return text


def test_the_file_holds_no_withheld_solution(tmp_path, capsys):
    ids = re.findall(r'id="(.*?)"', SECRETS)
    (tmp_path / "own.py").write_text(SECRETS, encoding="utf-8")
    lesson = "# Own\n\n" + "".join(f"<!-- exercise: {name} -->\n" for name in ids)
    (tmp_path / "own.md").write_text(lesson, encoding="utf-8")
    found, cards = [], []
    for withheld in [], ids:
        more = f'exercises = ["own.py"]\nwithhold_solutions = {withheld}'
        run("build", listing(tmp_path, ["own.md"], more))
        text = everything_in(tmp_path / "course.zip")
        found.append({*re.findall(r"secret.\w+|918273645|print\(n\)[\\n ]+drop", text)})
        start(tmp_path / f"student-{len(found)}", "--course", tmp_path / "course.zip")
        with chdir(tmp_path / f"student-{len(found)}"):
            cards.append(repr(he.exercise("own-order").answer(None)))
            statuses = {
                he.exercise("own-order").answer(" ".join(order)).feedback.status
                for order in permutations("abc")
            }
        # An order that Python cannot run is wrong either way.
        assert statuses == {"unmarked" if withheld else "right", "wrong"}
    assert (len(found[0]), found[1]) == (9, set())
    assert cards[0] == cards[1], "Saved answers name the lines by their letters."
    solution = "def tally(secret_n):\n  return secret_n and tally(secret_n-1) + 3"
    (tmp_path / "own.md").write_text(f"{lesson}```python\n{solution}\n```\n", encoding="utf-8")
    run("build", tmp_path, status=2)
    assert 'shows the solution of "own-code"' in capsys.readouterr().err
