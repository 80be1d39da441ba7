"""What `export --live` says and leaves when it cannot build."""

import pytest

from hanoi_edu.cli import main

pytest.importorskip("jupyterlite_core")
from hanoi_edu.course.live import building, downloads  # noqa: E402


def refusal(capsys, *words):
    assert main(["export", *map(str, words)]) == 2
    return capsys.readouterr().err


def test_without_npm_it_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    said = refusal(capsys, tmp_path / "site", "--live")
    assert "Install Node.js" in said and "--pyodide FILE" in said
    assert list(tmp_path.iterdir()) == []


def test_a_failed_build_leaves_the_earlier_site(tmp_path, capsys):
    site, archive = tmp_path / "site", tmp_path / "pyodide.tgz"
    site.mkdir()
    (site / building.MANIFEST).write_text("earlier")
    archive.write_text("no archive")
    assert "is not Pyodide" in refusal(capsys, site, "--live", "--pyodide", archive)
    assert sorted(tmp_path.rglob("*")) == [archive, site, site / building.MANIFEST]
    assert (site / building.MANIFEST).read_text() == "earlier"


def test_a_folder_with_other_files_is_refused(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert "already exists" in refusal(capsys, tmp_path, "--live")


def test_an_assignment_needs_live_and_must_be_one(tmp_path, capsys):
    words = [tmp_path / "site", "--assignment", tmp_path]
    assert "only together with --live" in refusal(capsys, *words)
    assert "is not an assignment" in refusal(capsys, *words, "--live")
