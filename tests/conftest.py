"""Shared fixtures. They import tests/lab.py late, so other tests need no browser tools."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

from hanoi_edu.exercises import course
from hanoi_edu.language import set_language, speaking

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    yield
    set_language("en")


@pytest.fixture(autouse=True)
def new_kernel():
    """A handout's own exercises stay known for as long as a kernel runs."""
    yield
    course._of_handouts.clear()


# Not for the whole session: Playwright keeps an event loop running, which other tests must not see.
@pytest.fixture(scope="module")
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


@pytest.fixture
def lab(browser, request):
    """JupyterLab. See tests/lab.py."""
    from lab import Lab

    opener = Lab(request.getfixturevalue("server"), browser)
    yield opener
    opener.close()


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
    """
    for item in items:
        if {"browser", "built"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.browser)
    lessons = [item for item in items if item.path.suffix == ".ipynb"]
    if lessons:
        # This also lets matplotlib list the fonts now, which it would announce in a lesson.
        from hanoi_edu.plots.fonts import font_for
    for item in lessons:
        if item.path.name.startswith("practice_"):
            item.add_marker(pytest.mark.thorough)
        language = item.parent.nb.metadata.hanoi_edu.language
        with speaking(language):
            if not font_for(language) and not os.environ.get("CI"):
                item.add_marker(pytest.mark.skip(f"no font for {language!r} is installed"))
