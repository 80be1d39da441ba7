"""What a learner does with the files of a course folder, for the tests of its commands."""

import io
import json
import os
import re
import zipfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote

import nbformat

import hanoi_edu as he
from hanoi_edu.cli import main


def run(*words, status=0):
    """What a command prints."""
    with redirect_stdout(io.StringIO()) as said:
        assert main(list(map(str, words))) == status
    return said.getvalue()


def start(*words, status=0):
    with patch("hanoi_edu.course.start._serve"), patch.dict(os.environ):
        return run("start", *words, status=status)


def cells_of(path):
    notebook = json.loads(path.read_bytes())
    nbformat.validate(notebook)
    return {cell["id"]: {**cell, "source": "".join(cell["source"])} for cell in notebook["cells"]}


def sources(path):
    return [cell["source"] for cell in cells_of(path).values()]


def write(path, texts, saved=None):
    """Type into cells, by their ids. A cell with a new id is added, and None deletes one."""
    cells = cells_of(path)
    for name, text in texts.items():
        cells.setdefault(name, nbformat.v4.new_code_cell(id=name))["source"] = text
    kept = [cell for cell in cells.values() if cell["source"] is not None]
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "cells": kept}), encoding="utf-8")
    if saved:
        os.utime(path, (saved, saved))
    return path


def download(root, archive, name=str):
    """A zip file like the site's: every file under its path, dated by its last save."""
    with zipfile.ZipFile(archive, "w") as packed:
        for path in sorted(filter(Path.is_file, root.rglob("*"))):
            packed.write(path, name(path.relative_to(root).as_posix()))
    return archive


def linked(folder, title):
    """The file that the map in a folder links to under this title."""
    with chdir(folder):
        html = he.progress()._repr_html_()
    return folder / unquote(re.search(rf'<a href="([^"]+)"[^>]*>{re.escape(title)}', html)[1])
