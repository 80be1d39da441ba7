"""A learner's work on the live site: downloaded, brought back, renamed, or left by 1.1.0."""

import json
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from driving import SiteTab, serving
from lab import PANEL
from our_bank import bank
from playwright.sync_api import expect

from hanoi_edu.cli import main
from hanoi_edu.exercises.course import our_course
from hanoi_edu.exercises.submitted.submission import Submission

pytestmark = pytest.mark.thorough
LESSON = "05_counting_moves.ipynb"
IN_LESSON, IN_HANDOUT = bank()["moves-of-one-disk"], bank()["fast-times"]
WARM_UP = 'he.exercise("warm-up", solution=False).answer(5)'
RELEASE = Path(__file__).with_name("release_1_1")


def lesson(number):
    return our_course().notebook(number).file


def answer(tab, exercise):
    tab.write(f"{exercise.id}-answer", exercise.reference_answer())
    tab.wait_saved()


def holds(tab, exercise):
    return exercise.reference_answer() in tab.sources()


def open_homework(tab):
    tab.page.locator(".handouts a:visible").first.click()
    tab.wait_readable()


def student_in(content):
    return Submission.from_bytes(content).identity()


def members(archive):
    with zipfile.ZipFile(archive) as packed:
        return {Path(name).name: packed.read(name) for name in packed.namelist()}


@pytest.fixture
def other(browser, address):
    """A second browser."""
    opened = SiteTab(browser, address)
    yield opened
    opened.close()


def test_downloads_need_no_network_and_no_name(tab, tmp_path):
    open_homework(tab)
    tab.wait_idle()
    tab.context.set_offline(True)
    tab.write(f"{IN_HANDOUT.id}-answer", IN_HANDOUT.reference_answer())
    one = tab.download("download", tmp_path, student=())
    everything = tab.download("downloadAll", tmp_path, student=())
    assert (one.name, everything.name) == ("hw1.ipynb", "hanoi-work.zip")
    for content in (one.read_bytes(), members(everything)["hw1.ipynb"]):
        assert Submission.from_bytes(content).has_work([IN_HANDOUT])
    tab.wait_saved()

    tab.context.set_offline(False)
    tab.context.route("**/app/python/**", lambda route: route.abort())
    tab.go_home(counted=False)
    tab.context.set_offline(True)
    everything = tab.download("downloadAll", tmp_path, student=("测试 甲", ""))
    assert everything.name == "hanoi-work-测试-甲.zip"
    assert student_in(members(everything)["hw1.ipynb"]) == ("", "测试 甲")
    tab.context.set_offline(False)
    open_homework(tab)
    assert tab.download("download", tmp_path).name == "hw1-测试-甲.ipynb"


def test_a_download_does_not_wait_for_a_save_that_fails(tab, tmp_path):
    tab.open(LESSON)
    tab.page.evaluate(f"void ({PANEL}.context.save = () => Promise.reject(new Error('full')))")
    tab.write(f"{IN_LESSON.id}-answer", IN_LESSON.reference_answer())
    tab.page.get_by_text("could not be saved").wait_for()
    content = members(tab.download("downloadAll", tmp_path))[LESSON]
    assert Submission.from_bytes(content).has_work([IN_LESSON])


def test_jupyterlites_own_downloads_ask_for_the_name(tab, tmp_path):
    open_homework(tab)
    tab.press("download")
    tab.page.locator(".he-name input").first.press("Escape")
    assert tab.download("downloadAll", tmp_path).name == "hanoi-work.zip"  # nothing is answered
    answer(tab, IN_HANDOUT)
    student = ("Testa O'Madeup", "007")
    file = tab.download(lambda: tab.choose_in_file_menu("Download"), tmp_path, student)
    assert (file.name, student_in(file.read_bytes())) == ("hw1-Testa-O-Madeup.ipynb", student[::-1])
    assert 'student_id = "007"' in tab.sources()[1]

    tab.page.evaluate(f"{PANEL}.model.sharedModel.deleteCell(1)")
    tab.wait_saved()
    tab.page.goto(f"{tab.url}app/tree/index.html")
    tab.page.locator(".jp-DirListing-item", has_text="homework-").dblclick()
    tab.page.locator(".jp-DirListing-item", has_text="hw1.ipynb").click(button="right")
    download = tab.page.locator(".lm-Menu").get_by_text("Download", exact=True)
    file = tab.download(download.click, tmp_path, ("Proba", ""))
    assert (file.name, student_in(file.read_bytes())) == ("hw1-Proba.ipynb", ("", "Proba"))
    nbformat.validate(nbformat.read(file, as_version=4))


def test_every_way_leads_to_a_renamed_notebook(tab):
    tab.open(LESSON)
    answer(tab, IN_LESSON)
    tab.rename(lesson(4))
    tab.page.get_by_text("Choose another name").wait_for()
    tab.page.locator(".jp-Dialog button").last.click()
    for typed, name in [("first.ipynb", "first.ipynb"), ("100% mine #2", "100_ mine _2.ipynb")]:
        tab.rename(typed)
        tab.page.wait_for_function(f"name => {PANEL}.context.path === name", arg=name)

    def follow_link():
        tab.open(lesson(4))
        tab.follow_link("05_", to="100_")

    def press_tile():
        tab.go_home()
        tab.page.locator(".map li:visible", has_text="5. ").first.click()

    ways = [tab.page.reload, lambda: tab.open(LESSON), lambda: tab.open("first.ipynb")]
    for way in [*ways, follow_link, press_tile]:
        way()
        tab.wait_readable()
        assert (tab.path.name, holds(tab, IN_LESSON)) == (name, True)

    tab.page.once("dialog", lambda dialog: dialog.accept())
    with tab.page.expect_navigation():
        tab.press("reset")
    tab.wait_readable()
    assert (tab.path.name, holds(tab, IN_LESSON)) == (LESSON, False)
    tab.go_home()
    tab.page.get_by_role("link", name=f"before-reset/{name}").click()
    tab.wait_readable()
    assert holds(tab, IN_LESSON)


def test_of_two_copies_the_page_says_which_counts(tab):
    open_homework(tab)
    tab.rename("mine.ipynb")
    tab.page.wait_for_url("**/*mine.ipynb")
    folder = tab.path.parent.as_posix()
    tab.finish(f"jupyterapp.serviceManager.contents.copy('{folder}/mine.ipynb', '{folder}')")
    answer(tab, IN_HANDOUT)
    tab.go_home()
    note = tab.page.locator(".he-copies:visible")
    expect(note).to_contain_text(f"The file that counts is {folder}/mine.ipynb.")
    note.get_by_role("link").last.click()
    tab.wait_readable()
    assert not holds(tab, IN_HANDOUT)
    expect(note).to_contain_text(f"The file that counts is {folder}/mine.ipynb.")
    tab.write("warm-up-answer", WARM_UP)
    tab.go_home()
    note.get_by_role("button").click()
    tab.page.get_by_text("Answered: 2 of 2").wait_for()
    open_homework(tab)
    assert holds(tab, IN_HANDOUT) and WARM_UP in tab.sources()


@pytest.mark.parametrize(
    "form, button", [("zip", "openFile"), ("zipped again", "restore"), ("notebook", "openFile")]
)
def test_homework_comes_back_under_homework(tab, other, tmp_path, form, button):
    open_homework(tab)
    answer(tab, IN_HANDOUT)
    file = tab.download("download" if form == "notebook" else "downloadAll", tmp_path, ("A", ""))
    tab.page.goto("about:blank")
    if form == "notebook":
        file = file.rename(tmp_path / "final (2) 100%.ipynb.txt")
    elif form == "zipped again":
        shutil.unpack_archive(file, tmp_path / "unpacked" / "my work")
        file = shutil.make_archive(tmp_path / "again", "zip", tmp_path / "unpacked")
    open_homework(other)
    other.wait_idle()
    other.go_home()
    other.upload(button, file)
    other.page.locator("[role=status], .he-remarks").get_by_text(IN_HANDOUT.title).wait_for()
    if (form, button) != ("notebook", "openFile"):
        other.page.get_by_text("Answered: 1 of 2").wait_for()
        open_homework(other)
    other.wait_readable()
    assert (other.path.name, holds(other, IN_HANDOUT)) == ("hw1.ipynb", True)
    assert 'student_name = "A"' in other.sources()[1]


def test_a_personal_handout_is_the_homework_and_a_blank_one_undoes_nothing(tab, built, tmp_path):
    personal = built / "hw1/handout/hw1-x0001.ipynb"
    open_homework(tab)
    tab.wait_idle()
    tab.go_home()
    tab.upload("openFile", personal)
    tab.wait_readable()
    answer(tab, IN_HANDOUT)
    tab.go_home()
    tab.upload("openFile", shutil.copy(personal, tmp_path / "again.ipynb"))
    tab.wait_readable()
    assert (tab.path.name, holds(tab, IN_HANDOUT)) == (personal.name, True)
    tab.go_home()
    open_homework(tab)
    assert (tab.path.name, holds(tab, IN_HANDOUT)) == (personal.name, True)
    assert tab.download("download", tmp_path).name == personal.name


def test_a_notebook_of_ones_own_opens_from_the_device(tab, tmp_path):
    for source, name in [("1", "notes _1.ipynb"), ("2", "notes _1-2.ipynb")]:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
        nbformat.write(notebook, tmp_path / "notes #1.ipynb")
        tab.upload("openFile", tmp_path / "notes #1.ipynb")
        tab.wait_readable()
        assert (tab.path.name, tab.sources()) == (name, [source])
        tab.go_home()


def test_go_on_with_follows_the_dates_of_the_work(tab, browser, address, tmp_path):
    """The later work is done in a time zone that is behind, and is brought back first."""
    tab.open(LESSON)
    answer(tab, IN_LESSON)
    earlier = tab.download("downloadAll", tmp_path).rename(tmp_path / "earlier.zip")
    tab.page.goto("about:blank")
    west = SiteTab(browser, address, timezone_id="Pacific/Honolulu")
    west.open(lesson(3))
    exercise = next(
        bank()[cell.id.removesuffix("-answer")]
        for cell in west.notebook().cells
        if cell.id.endswith("-answer") and cell.source.startswith("def ")
    )
    answer(west, exercise)
    later = west.download("downloadAll", tmp_path)
    west.close()
    tab.page.goto(address)
    tab.upload("restore", later)
    tab.page.locator(".onward:visible").get_by_text("Go on with: 3.").wait_for()
    tab.upload("restore", earlier)
    tab.page.get_by_text("here already").wait_for()
    tab.page.locator(".onward:visible").get_by_text("Go on with: 3.").wait_for()


def test_work_that_release_1_1_left_is_where_the_links_lead(browser, built, tmp_path):
    """Its restore had put one answer into hw1-2.ipynb, and the other was typed into hw1.ipynb."""
    site = tmp_path / "www" / "course"
    assert main(["export", str(site), "--live", "--assignment", str(RELEASE / "hw1")]) == 0
    files = json.loads((RELEASE / "stored_files.json").read_bytes())
    old = next(file["path"] for file in files if file["path"].endswith("/hw1.ipynb"))
    assert not (site / "app/files" / old).exists()
    with serving(site) as url:
        tab = SiteTab(browser, url)
        tab.open(old)  # as from a teacher's link, in a browser with no work
        assert "Shift+Enter" not in tab.sources()[0]
        assert "Download this notebook" in tab.sources()[0]
        tab.close()

        tab = SiteTab(browser, url)
        store = "files => import('./front/work.js').then(w => w.storeUnlessChanged(files, []))"
        tab.page.evaluate(store, files)
        for way in (lambda: open_homework(tab), lambda: tab.open(old)):
            way()
            assert holds(tab, IN_HANDOUT) and WARM_UP in tab.sources()
        tab.open(LESSON)
        assert holds(tab, IN_LESSON)
        tab.go_home()
        assert tab.page.locator(".handouts li:visible").count() == 1
        tab.close()
