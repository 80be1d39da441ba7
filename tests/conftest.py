"""Shared fixtures. They import tests/lab.py late, so other tests need no browser tools."""

import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from hanoi_edu.exercises import course
from hanoi_edu.language import set_language, speaking

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# These files start before the others of their kind, so that no process ends long after the rest.
LONGEST = {"test_site.py", "test_bank_checks.py", "test_colab_kernel.py", "test_whole_bank.py"}


def pytest_configure(config):
    """Gives the run, and all that it starts, a temporary folder that goes when it ends."""
    if not hasattr(config, "workerinput"):
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", tempfile.gettempdir())  # for `tmp_path`
        folder = tempfile.tempdir = os.environ["TMPDIR"] = tempfile.mkdtemp(prefix="he-")
        os.chmod(folder, 0o755)  # some tests run code as another user
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keeps the garbage collector off the collected tests. One pass over them takes a second."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(autouse=True)
def english():
    yield
    set_language("en")


@pytest.fixture(autouse=True)
def new_kernel():
    """A handout's own exercises stay known for as long as a kernel runs."""
    yield
    course._of_handouts.clear()


@pytest.fixture(scope="session")
def browser():
    from lab import CHROMIUM, chromium

    if not CHROMIUM:
        reason = "Chromium is not on the PATH. Install it, or set CHROMIUM to Chrome's path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    from lab import Server

    with Server(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture(scope="session")
def spare_pages():
    return {}


@pytest.fixture
def lab(browser, spare_pages, request):
    """JupyterLab. See tests/lab.py."""
    from lab import Lab

    opener = Lab(request.getfixturevalue("server"), browser, spare_pages)
    failures = request.session.testsfailed
    yield opener
    opener.close(keep_pages=request.session.testsfailed == failures)


@pytest.fixture
def notebook7(lab):
    """Jupyter Notebook 7, which the same server serves."""
    lab.app = "notebook"
    return lab


@pytest.fixture
def visit(browser):
    """Opens an HTML file from disk."""
    from lab import Tab

    tabs = []

    def open_file(path, **options):
        tabs.append(Tab(browser, Path(path).resolve().as_uri(), **options))
        return tabs[-1]

    yield open_file
    for tab in tabs:
        tab.close()


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    """Without a font for its language, a lesson draws English charts, unlike its stored ones.

    A practice notebook holds only cards, which other tests cover, so running it is `thorough`.
    So is running most translated lessons, whose code is that of the English ones.
    Files with a browser come last, as Playwright keeps an event loop running from then on.
    """
    for item in items:
        if {"browser", "built"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.browser)
    with_browser = {item.path for item in items if item.get_closest_marker("browser")}
    items.sort(key=lambda item: (item.path in with_browser, item.path.name not in LONGEST))
    lessons = [item for item in items if item.path.suffix == ".ipynb"]
    if lessons:
        # This also lets matplotlib list the fonts now, which it would announce in a lesson.
        from hanoi_edu.plots.fonts import font_for
    for item in lessons:
        language = item.parent.nb.metadata.hanoi_edu.language
        if not item.path.match("[0-9]*" if language == "en" else "0[35]_*"):
            item.add_marker(pytest.mark.thorough)
        with speaking(language):
            if not font_for(language) and not os.environ.get("CI"):
                item.add_marker(pytest.mark.skip(f"no font for {language!r} is installed"))
