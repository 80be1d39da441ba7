"""One built site, with an assignment on it, for all the tests in this folder.

To build it once for many runs, set HANOI_EDU_TEST_SITE to a folder.
"""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from hanoi_edu.cli import main

sys.path.insert(0, str(Path(__file__).parent))

ROSTER = "id,name\nx0001,Testa Madeup\nx0002,Proba Invented\n"
HOMEWORK = ["warm-up", "fast-times"]


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with the assignment `hw1`, and the site in `www/our course`."""
    if not (find_spec("jupyterlite_core") and shutil.which("npm")):
        reason = "The live site needs npm and the extra [live]."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    home = Path(os.environ.get("HANOI_EDU_TEST_SITE") or tmp_path_factory.mktemp("live"))
    homework, site = home / "hw1", home / "www" / "our course"
    if not homework.exists():
        home.mkdir(exist_ok=True)
        (home / "roster.csv").write_text(ROSTER, encoding="utf-8")
        options = ["--roster", str(home / "roster.csv"), "--out", str(homework)]
        assert main(["assign", *HOMEWORK, *options]) == 0
    if not site.exists():
        assert main(["export", str(site), "--live", "--assignment", str(homework)]) == 0
    return home


@pytest.fixture(scope="session")
def site(built):
    return built / "www" / "our course"


@pytest.fixture(scope="session")
def address(site):
    from driving import serving

    with serving(site) as url:
        yield url


@pytest.fixture
def tab(browser, address):
    from driving import SiteTab

    opened = SiteTab(browser, address)
    yield opened
    opened.close()
