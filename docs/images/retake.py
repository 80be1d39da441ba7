"""Retake the manual's pictures, in both languages. It needs the extra [test], and Chromium.

python docs/images/retake.py [player] [diagnosis] [teachers] [site] [--site DIR]

The class and the learner are made up. Their answers are solutions and known wrong answers.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "tests" / "live")]

from driving import SiteTab, serving  # noqa: E402
from lab import Tab, running_lab  # noqa: E402
from our_bank import bank  # noqa: E402

from hanoi_edu.classroom.assignment import Assignment  # noqa: E402
from hanoi_edu.exercises.cells import literal  # noqa: E402

SUFFIXES = {"en": "", "zh": ".zh"}
STUDENT = {"en": "Student", "zh": "学生"}
PROOFS = {
    "en": "Base case: D(0) = 0, and $(3^0 - 1)/2 = 0$.\n\n"
    "Suppose that D(n-1) = (3^(n-1) - 1)/2.\n\nThen D(n) = 3 D(n-1) + 1 = $\\frac{3^n - 1}{2}$.",
    "zh": "基准情形：D(0) = 0，而 $(3^0 - 1)/2 = 0$。\n\n"
    "假设 D(n-1) = (3^(n-1) - 1)/2。\n\n那么 D(n) = 3 D(n-1) + 1 = $\\frac{3^n - 1}{2}$。",
}
HANOI = """def hanoi(n, source, spare, target):
    if n == 0:
        return
    hanoi(n - 1, source, target, spare)
    print(source, "->", target)
    hanoi(n - 1, spare, source, target)"""


def picture(name, language):
    return HERE / f"{name}{SUFFIXES[language]}.png"


def command(folder, language, *words):
    words = [sys.executable, "-m", "hanoi_edu", *words, "--lang", language]
    subprocess.run(words, cwd=folder, check=True)


def lesson(number, language):
    folder = ROOT / "notebooks" / ("" if language == "en" else language)
    return next(folder.glob(f"{number:02}_*.ipynb"))


def photograph_last_output(lab, cells, width, path):
    tab = lab.open(cells, width=width, height=1400, device_scale_factor=1.5)
    tab.run_all()
    assert not tab.exceptions(), tab.exceptions()
    tab.output(len(cells) - 1).locator(".jp-OutputArea-output").last.screenshot(path=path)
    tab.close()


def player(lab, language, folder):
    setup = f"import hanoi_edu as he\nhe.set_language({language!r})"
    cells = [setup, HANOI, 'he.watch(hanoi, 3, "A", "B", "C").at(9)']
    photograph_last_output(lab, cells, 1150, picture("player", language))


def diagnosis(lab, language, folder):
    """The last line of the README's example."""
    readme = (ROOT / f"README{SUFFIXES[language]}.md").read_text(encoding="utf-8")
    *lines, _other, last = re.search(r"(?s)```python\n(.*?)```", readme)[1].splitlines()
    photograph_last_output(lab, ["\n".join(lines), last], 980, picture("diagnosis", language))


def answer(notebook, exercise, value):
    (cell,) = (each for each in notebook.cells if each.id == f"{exercise.id}-answer")
    if exercise.is_marked_by_hand:
        cell.source = f"{cell.source.splitlines()[0]}\n\n{value}"
    elif exercise.answered_in == "card":
        call = cell.source.partition(".answer(")[0]
        cell.source = f"{call}.answer({literal(value)})"
        cell.outputs = []  # an answer that was edited after its check is only "begun"
    else:
        cell.source = value


def hand_in(folder, language):
    """Of 30 students, one hands in nothing, and one a damaged file."""
    (folder / "download").mkdir()
    assignment = Assignment.load(folder / "hw1")
    for number in range(1, 29):
        student, dice = f"student-{number:02}", random.Random(number)
        notebook = nbformat.read(folder / "hw1" / "handout" / f"hw1-{student}.ipynb", 4)
        for each in assignment.exercises(student):
            exercise = bank()[each.id].with_numbers(each.chosen)
            if exercise.is_marked_by_hand:
                answer(notebook, exercise, PROOFS[language])
                continue
            slips = dice.random() < 0.25 or (number, each.id) == (1, "fill-the-calls")
            wrong = exercise.wrong_answers() if slips else []
            answer(notebook, exercise, dice.choice(wrong or [exercise.reference_answer()]))
        nbformat.write(notebook, folder / "download" / f"{student}.ipynb")
    (folder / "download" / "student-29.ipynb").write_text("{")
    shutil.make_archive(folder / "download", "zip", folder / "download")


def teachers(lab, language, folder):
    """The steps of the teacher's guide."""
    rows = [f"student-{number:02},{STUDENT[language]} {number:02}" for number in range(1, 31)]
    (folder / "class.csv").write_text("\n".join(["id,name", *rows]), encoding="utf-8")
    command(folder, language, "assign", "3", "5", "--out", "hw1", "--roster", "class.csv")
    tab = lab.open(folder / "hw1/handout/hw1-student-01.ipynb", width=900, height=1000)
    tab.run_all()
    tab.page.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTo(0, 0)")
    tab.page.locator(".jp-NotebookPanel").screenshot(path=picture("teachers-handout", language))
    tab.close()

    hand_in(folder, language)
    command(folder, language, "grade", "hw1", "download.zip")
    pages = {"report": "report", "proofs": "proofs", "feedback": "feedback/student-01"}
    for name, page in pages.items():
        url = (folder / "hw1" / "results" / f"{page}.html").as_uri()
        tab = Tab(lab.browser, url, width=900, height=1000)
        if name == "proofs":
            tab.page.locator("article input").first.fill("3")
        if name == "feedback":
            tab.page.locator("h2").nth(3).evaluate(
                "h2 => scrollBy(0, h2.getBoundingClientRect().y)"
            )
        tab.page.screenshot(path=picture(f"teachers-{name}", language))
        tab.close()


def site(lab, language, folder, built):
    """The first page, after lesson 0 and half of lesson 1."""
    for number, count in ((0, 1), (1, 3)):
        notebook = nbformat.read(lesson(number, language), 4)
        ids = [cell.id.removesuffix("-answer") for cell in notebook.cells]
        for exercise in [bank()[name] for name in dict.fromkeys(ids) if name in bank()][:count]:
            exercise = exercise.with_numbers(exercise.versions()[0])
            answer(notebook, exercise, exercise.reference_answer())
        nbformat.write(notebook, folder / lesson(number, language).name)
    work = shutil.make_archive(folder.with_name(f"work-{language}"), "zip", folder)
    with serving(built) as url:
        tab = SiteTab(lab.browser, url, width=900, height=760, locale=language)
        tab.page.locator("main[aria-busy=false]").wait_for()
        tab.upload("restore", work)
        tab.page.locator(".map:visible").get_by_text("✓").first.wait_for()
        tab.page.reload()
        tab.page.locator("main[aria-busy=false]").wait_for()
        tab.page.screenshot(path=picture("site", language))
        tab.close()


def main():
    groups = {each.__name__: each for each in (player, diagnosis, teachers, site)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(groups)} (default: all)")
    parser.add_argument("--site", type=Path, help="a live site that is built already")
    args = parser.parse_args()
    if unknown := set(args.names) - set(groups):
        parser.error(f"choose from {', '.join(groups)}, and not {', '.join(unknown)}")
    with TemporaryDirectory() as scratch, running_lab() as lab:
        for name in args.names or groups:
            if name == "site" and not args.site:
                command(scratch, "en", "export", "live", "--live")
            built = [args.site or Path(scratch, "live")] if name == "site" else []
            for language in SUFFIXES:
                (folder := Path(scratch, f"{name}-{language}")).mkdir()
                groups[name](lab, language, folder, *built)


if __name__ == "__main__":
    main()
