"""The live site, as a teacher builds it and as a learner uses it in Chromium.

The tests stand in one file, so that one process of a parallel run builds the site for them all.
"""

import csv
import json
import re
import shutil
import zipfile
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import nbformat
import pytest
from driving import SiteTab, serving, text_of
from lab import CHROMIUM, ONLY_LOOPBACK, PANEL
from other_browsers import firefox, webkit
from our_bank import bank

import hanoi_edu as he
from hanoi_edu.cli import main
from hanoi_edu.course.copying import copy_lessons
from hanoi_edu.course.live import building
from hanoi_edu.course.originals import listing
from hanoi_edu.course.progress import as_text, standings
from hanoi_edu.exercises.course import our_course
from hanoi_edu.language import languages

thorough = pytest.mark.thorough
LESSON = "05_counting_moves.ipynb"
CODE, TYPED = bank()["moves-of-one-disk"], bank()["faster-monks"]


def cell_at(tab, name):
    return [cell.id for cell in tab.notebook().cells].index(name)


def write_answer(tab, exercise, source=None):
    tab.write(f"{exercise.id}-answer", source or exercise.reference_answer())


def tile(tab, lesson):
    return tab.page.locator(".map li:visible", has=tab.page.locator(f"[href$='{lesson}']"))


def scores(homework, notebook, tmp_path):
    folder = shutil.copytree(homework, tmp_path / f"graded-{notebook.parent.name}" / "hw1")
    assert main(["grade", "--jobs", "1", str(folder), str(notebook.parent)]) == 0
    with (folder / "results" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}["x0001"]


def test_a_learner_answers_comes_back_and_hands_in(tab, built, tmp_path, capsys):
    tile(tab, LESSON).click()
    tab.wait_readable()
    assert "Python is starting" in tab.page.locator(".he-notice").inner_text()
    write_answer(tab, CODE)
    tab.set_source(tab.index_of("he.play("), "def unfinished(n)")  # Run All must go on past it
    tab.wait_idle()
    tab.run_all()
    assert "SyntaxError" in text_of(tab.notebook().cells[tab.index_of("def unfinished")])

    chart = tab.show(tab.index_of("he.plots.growth"))
    chart.get_by_role("img", name=repr(he.plots.growth(10))).wait_for()
    chart.locator(".noUi-handle").press("ArrowRight")
    chart.get_by_role("img", name=repr(he.plots.growth(11))).wait_for()

    card = tab.show(cell_at(tab, f"{TYPED.id}-answer"))
    card.locator(".he input[type=text]").fill(str(TYPED.reference_answer()))
    card.get_by_role("button", name="Check").click()
    card.get_by_text("✓").first.wait_for()
    tab.wait_idle()
    tab.wait_saved()

    tab.page.reload()
    tab.wait_readable()
    for name in (f"{TYPED.id}-answer", f"{CODE.id}-check"):
        tab.show(cell_at(tab, name)).get_by_text("✓").first.wait_for()
    tab.follow_link("06_")
    tab.press("map")
    tile(tab, LESSON).get_by_text(re.compile(r"^2 of \d")).wait_for()

    archive = tab.download("downloadAll", tmp_path)
    assert main(["restore", str(archive), str(tmp_path / "course")]) == 0
    assert main(["progress", str(tmp_path / "course")]) == 0
    assert re.search(r"5\. .* 2 of \d", capsys.readouterr().out)
    local = nbformat.read(tmp_path / "course" / LESSON, as_version=4)
    assert local.metadata.kernelspec.name == "python3"

    tab.page.get_by_role("link", name="hw1").click()
    tab.wait_readable()
    assert "Download this notebook" in tab.source(0) and "Shift+Enter" not in tab.source(0)
    write_answer(tab, bank()["fast-times"])
    write_answer(tab, bank()["warm-up"], 'he.exercise("warm-up").answer(5)')
    (tmp_path / "site").mkdir()
    handed_in = tab.download("download", tmp_path / "site", student=("Testa Madeup", "x0001"))
    assert handed_in.name == "hw1-Testa-Madeup.ipynb"
    row = scores(built / "hw1", handed_in, tmp_path)
    assert (row["score"], row["warm-up"], row["fast-times"]) == ("3", "1", "2")
    assert tab.outside == tab.errors == []


def test_the_site_holds_no_key_and_no_student(site):
    handouts = list(site.glob("app/files/homework-*/*"))
    assert [path.name for path in handouts] == ["hw1.ipynb"]
    assert "half" + " = times(" not in handouts[0].read_text(encoding="utf-8")
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        assert not re.search(b"x000[12]|Madeup|Invented", path.read_bytes()), path


def test_the_first_page_links_to_every_notebook_in_every_language(tab, site):
    links = tab.page.locator(".map li a").evaluate_all("links => links.map(link => link.search)")
    assert len(links) == len(our_course().notebooks) * len(languages())
    assert all((site / "app/files" / link.removeprefix("?path=")).exists() for link in links)
    assert tab.axe("main") == []
    tab.page.get_by_role("link", name="中文").click()
    tab.page.locator("section[lang=zh]").wait_for()
    assert not tab.page.locator("section[lang=en]").is_visible()


RUNAWAYS = {
    "from functools import cache\n@cache\ndef f(n):\n    return f(n - 1)\nf(5)": "base case",
    "def g(n):\n    return sum(g(n - 1) for _ in [1])\ng(5)": "line 2: return sum(",
    "import hanoi_edu as he\nprint(he.trace(f, 5).explanation)": "base case",
    "print(he.trace(g, 5).explanation)": "base case",
    "while True:\n    pass": "stopped after 15 seconds",
    "import time\nwhile True:\n    time.sleep(4)": "line 3: time.sleep(4)",
    "while True:\n    print('again')": "Stopped after printing",
    "with he.Budget(seconds=1):\n    f = lambda n: n < 2 or f(n - 1) + f(n - 2)\n    f(99)": "many",
}


@thorough
def test_runaway_code_is_stopped_and_explained(tab):
    tab.open("00_start_here.ipynb")
    for code, words in RUNAWAYS.items():
        assert words in tab.python(code), code
    assert tab.python("6 * 7") == "42"


@thorough
@pytest.mark.parametrize(
    "code, presses_stop",
    [
        ("import itertools\nsum(itertools.repeat(0))", True),  # no Python line ever runs
        ("deep = []\nfor _ in range(200_000):\n    deep = [deep]\ndel deep", False),  # a crash
    ],
)
def test_python_is_restarted_where_it_cannot_be_stopped(tab, code, presses_stop):
    tab.open("00_start_here.ipynb")
    tab.set_source(1, code)
    tab.page.evaluate(f"{PANEL}.content.activeCellIndex = 1")
    tab.press("run")
    if presses_stop:
        tab.page.get_by_role("button", name="Restart Python").click()
    tab.page.get_by_text("Python was restarted").wait_for()
    assert tab.python("6 * 7") == "42"


@thorough
def test_work_outlasts_the_browser_a_new_build_and_a_reset(browser, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "www" / "course")
    # In the earlier build, the lesson ended with other words.
    lesson = copy / "app/files" / LESSON
    current, earlier = lesson.read_bytes(), json.loads(lesson.read_bytes())
    earlier["cells"][-1].update(id="earlier", source="Earlier words.")
    earlier["metadata"]["hanoi_edu"]["cells"] = listing(earlier["cells"])
    lesson.write_text(json.dumps(earlier), encoding="utf-8")
    building.write_manifest(copy)
    with serving(copy) as url:
        with same_profile(browser, url, tmp_path / "profile") as tab:
            tile(tab, LESSON).click()
            tab.wait_readable()
            write_answer(tab, CODE)
            tab.wait_saved()
        lesson.write_bytes(current)
        building.write_manifest(copy)
        with same_profile(
            browser, f"{url}app/notebooks/index.html?path={LESSON}", tmp_path / "profile"
        ) as tab:
            tab.wait_readable()
            sources = [cell.source for cell in tab.notebook().cells]
            assert CODE.reference_answer() in sources and "Earlier words." not in sources
            archive = tab.download("downloadAll", tmp_path)
            assert f"before-update/{LESSON}" in zipfile.ZipFile(archive).namelist()

            tab.page.once("dialog", lambda dialog: dialog.accept())
            with tab.page.expect_navigation():
                tab.press("reset")
            tab.wait_readable()
            assert CODE.reference_answer() not in [cell.source for cell in tab.notebook().cells]
            tab.press("map")
            tab.page.get_by_role("link", name=f"before-reset/{LESSON}").wait_for()
            tab.upload("restore", archive)
            tile(tab, LESSON).get_by_text("1 not checked").wait_for()


@thorough
def test_a_second_tab_takes_the_lesson_over(tab):
    tab.open(LESSON)
    write_answer(tab, CODE)
    tab.wait_saved()
    first, tab.page = tab.page, tab.context.new_page()
    tab.open(LESSON)
    write_answer(tab, TYPED, "# from the second tab")
    tab.wait_saved()
    second, tab.page = tab.page, first
    first.get_by_role("link", name="Open it here again").click()
    second.get_by_text("opened or changed in another tab").wait_for()
    tab.wait_readable()
    sources = {cell.source for cell in tab.notebook().cells}
    assert sources >= {CODE.reference_answer(), "# from the second tab"}


@thorough
@pytest.mark.parametrize("command, presses", [("all-cells", 1), ("cell-and-select-next", 3)])
def test_a_run_in_the_first_moment_waits_for_python(tab, command, presses):
    tab.page.add_init_script(
        f"""const timer = setInterval(() => {{
            if (!document.querySelector("[data-action=run]:enabled")) return;
            clearInterval(timer);
            for (let n = 0; n < {presses}; n++)
                jupyterapp.commands.execute("notebook:run-{command}");
        }}, 1)"""
    )
    tab.open(LESSON)
    assert tab.page.locator(".jp-Dialog").count() == 0
    cells = tab.notebook().cells[: None if presses == 1 else presses]
    counts = [cell.execution_count for cell in cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1)) != []


@thorough
def test_a_waiting_input_is_pointed_out(tab):
    tab.open("00_start_here.ipynb")
    tab.set_source(1, "print(input() * 2)")
    tab.press("runAll")
    tab.page.get_by_text("A cell called input()").wait_for()
    tab.page.locator(".jp-Stdin-input").fill("ab")
    tab.page.keyboard.press("Enter")
    tab.page.get_by_text("abab").wait_for()


@contextmanager
def same_profile(browser, url, folder):
    """A new browser process, which keeps its data in `folder`."""
    launch = partial(
        browser.browser_type.launch_persistent_context,
        folder,
        executable_path=CHROMIUM,
        args=[ONLY_LOOPBACK],
    )
    tab = SiteTab(SimpleNamespace(new_context=launch), url)
    try:
        yield tab
    finally:
        tab.close()


@thorough
def test_a_handout_from_disk_is_answered_by_touch_on_a_tablet(browser, address, built, tmp_path):
    tab = SiteTab(browser, address, width=768, height=1024, has_touch=True, is_mobile=True)
    (tmp_path / "notes.txt").write_text("no notebook")
    tab.upload("openFile", tmp_path / "notes.txt")
    tab.page.get_by_text("holds no saved work").wait_for()
    tab.upload("openFile", built / "hw1/handout/hw1-x0001.ipynb")
    tab.wait_ready()
    tab.page.locator("[data-action=runAll]").tap()
    tab.wait_idle()
    card = tab.show(cell_at(tab, "warm-up-answer"))
    disks = re.search(
        r"a tower of (\d+)", tab.notebook().cells[cell_at(tab, "warm-up-statement")].source
    )
    card.locator(".he input[type=text]").fill(disks[1])
    card.get_by_role("button", name="Check").tap()
    card.get_by_text("✓").first.wait_for()
    (tmp_path / "site").mkdir()
    assert (
        scores(built / "hw1", tab.download("download", tmp_path / "site"), tmp_path)["score"] == "1"
    )
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 768

    tab.python("he.play(1)")
    board = tab.show(len(tab.notebook().cells) - 1).locator(".he-play")
    board.locator(".he-pegs button").first.tap()
    board.locator(".he-pegs button").last.tap()
    board.get_by_text("Solved").first.wait_for()
    tab.close()


@thorough
def test_lessons_run_without_a_service_worker(browser, address):
    """As on a plain http:// address."""
    tab = SiteTab(browser, "about:blank")
    tab.context.add_init_script("delete Navigator.prototype.serviceWorker")
    tab.url = address
    tab.open(f"zh/{LESSON}")
    assert "“课程地图”" in tab.python("import hanoi_edu as he\nprint(he.progress())")
    tab.close()


# A practice notebook holds only cards, and the next test judges all of those.
NOTEBOOKS = [
    *(each.file for each in our_course().notebooks if each.topic in (None, "fractals")),
    *(f"{code}/{LESSON}" for code in languages()[1:]),
]


@thorough
@pytest.mark.parametrize("path", NOTEBOOKS)
def test_a_notebook_runs_cleanly(tab, path):
    tab.open(path)
    tab.run_all()
    outputs = [each for cell in tab.notebook().cells for each in cell.get("outputs", [])]
    assert [each for each in outputs if "traceback" in each or each.get("name") == "stderr"] == []
    assert tab.page.locator(".jp-OutputArea .he").count() > 0
    assert tab.page.get_by_text("Error displaying widget").count() == 0
    assert tab.outside == tab.errors == []


JUDGING = """
from hanoi_edu.checking.running.source import define
from hanoi_edu.course.progress import as_text, standings
from hanoi_edu.exercises.course import our_course

def verdicts(name, wrong):
    exercise, found = our_course().find(name), []
    for answer in [exercise.reference_answer(), *wrong]:
        if exercise.function_to_write:
            answer = define(answer, exercise.function, exercise.given)
        feedback = exercise.judge(answer)
        found.append([feedback.status, feedback.mistake])
    return found
"""


@thorough
def test_the_whole_bank_is_judged_as_in_cpython(tab):
    here = {}
    exec(JUDGING, here)
    tab.open("00_start_here.ipynb")
    tab.printed(JUDGING)
    differences = {}
    for name in [name for name, each in bank().items() if not each.is_marked_by_hand]:
        wrong = bank()[name].wrong_answers()
        there = tab.printed(f"print(verdicts({name!r}, {wrong!r}))").strip()
        if there != str(expected := here["verdicts"](name, wrong)):
            differences[name] = there, expected
    assert differences == {}


@thorough
def test_the_learners_path_in_firefox(address, tmp_path):
    with firefox(tmp_path) as window:
        window.driver.get(address)
        window.find(f"a[href$='{LESSON}']").click()
        window.learn()
        endless = "def g(n):\n    return sum(g(n - 1) for _ in [1])\ng(5)"
        assert "RecursionError" in window.error_of(endless)
        window.find("[data-action=map]").click()
        window.find(".map li", "2 of ")
        window.find("[data-action=downloadAll]").click()
        window.until(lambda: zipfile.is_zipfile(tmp_path / "hanoi-work.zip"))
        window.find(f".map li a[href$='{LESSON}']").click()
        window.assert_verdicts_are_kept()


@thorough
def test_the_learners_path_in_webkit(address, tmp_path):
    work = tmp_path / "hanoi-work.zip"
    with webkit(tmp_path) as window:
        window.driver.get(address)
        window.find(f"a[href$='{LESSON}']").click()
        window.learn()
        endless = "def g(n):\n    return sum(g(n - 1) for _ in [1])\ng(5)"
        assert "RecursionError" in window.error_of(endless)
        window.value(f"!{PANEL}.model.dirty")
        window.driver.refresh()
        window.assert_verdicts_are_kept()
        window.find("[data-action=map]").click()
        window.find(".map li", "2 of ")
        window.find("[data-action=downloadAll]").click()
        window.until(lambda: zipfile.is_zipfile(work))

    with webkit(tmp_path) as window:  # with empty storage
        window.driver.get(address)
        window.find("main[aria-busy=false]")
        assert "2 of " not in window.find(".map").text
        window.find("[data-action=restore]").click()
        window.value("document.querySelector('input[type=file]')").send_keys(str(work))
        window.find(".map li", "2 of ")
        window.find(f".map li a[href$='{LESSON}']").click()
        window.assert_verdicts_are_kept()


@thorough
def test_the_learners_path_in_firefox_and_jupyterlab(server, tmp_path):
    first, _added = copy_lessons(server.root / "firefox", "en")
    with firefox(tmp_path) as window:
        window.driver.get(server.url(f"lab/workspaces/firefox/tree/firefox/{LESSON}"))
        window.learn()
        window.value(f"{PANEL}.context.save() && true")
        window.until(lambda: "2 of " in as_text(standings(first.parent)))
        window.driver.refresh()
        window.assert_verdicts_are_kept()


def test_chinese_menus_can_download_and_cannot_delete_all_work(tab):
    tab.page.goto(f"{tab.url}app/notebooks/index.html?path=zh/{LESSON}")
    tab.wait_readable()
    tab.page.get_by_role("menuitem", name="文件").click()
    labels = tab.page.locator(".lm-Menu-itemLabel").all_inner_texts()
    assert "下载" in labels and not [each for each in labels if each[:1].isupper()]
    assert not tab.page.evaluate("jupyterapp.commands.hasCommand('application:clear-browser-data')")
