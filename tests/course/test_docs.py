"""The manual: its examples run, its links lead somewhere, and it names all that is public."""

import doctest
import re
from pathlib import Path

import pytest

import hanoi_edu as he
from hanoi_edu.checking.mistakes import HANOI_FAULTS, RECURSION_FAULTS

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = ROOT / "docs" / "reference.md"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_references_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_reference_names_everything_public():
    text = REFERENCE.read_text(encoding="utf-8")
    names = [f"he.{name}" for name in he.__all__]
    listed = (*he.show.__all__, *he.plots.__all__, *HANOI_FAULTS, *RECURSION_FAULTS)
    names += [f"`{name}`" for name in listed]
    assert [name for name in names if name not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
