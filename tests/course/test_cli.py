import os
import subprocess
import sys

import pytest

import hanoi_edu
from hanoi_edu.cli import main


def run(*words, encoding="utf-8"):
    command = [sys.executable, "-m", "hanoi_edu", *words]
    variables = {**os.environ, "PYTHONIOENCODING": encoding}
    return subprocess.run(command, env=variables, capture_output=True, encoding=encoding)


def test_version():
    assert run("--version").stdout == f"hanoi-edu {hanoi_edu.__version__}\n"


def test_no_command_lists_them_all(capsys):
    assert main([]) == 0
    listed = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line.strip()}
    assert {
        "start",
        "progress",
        "update",
        "export",
        "check",
        "exercises",
        "assign",
        "grade",
    } <= listed


@pytest.mark.parametrize("words", ["--lang zh start -h", "start --lang=zh_CN -h", "-h --lang zh"])
def test_the_language_may_stand_anywhere(words, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(words.split())
    shown = capsys.readouterr().out
    assert "usage" not in shown and not shown.isascii()


@pytest.mark.parametrize("encoding, readable", [("gbk", True), ("ascii", False)])
def test_a_narrow_console_never_crashes(encoding, readable):
    done = run("--lang", "zh", "--help", encoding=encoding)
    assert done.returncode == 0
    assert ("汉诺塔" in done.stdout, "PYTHONIOENCODING" in done.stderr) == (readable, not readable)


@pytest.mark.parametrize(
    "words, said",
    [
        (["start", "--lang", "xx"], "Choose one of: en"),
        (["start", "{file}"], "is a file"),
        (["update", "{file}"], "is a file"),
        (["progress", "{file}s"], "no lessons in"),
        (["export", "{file}/site"], "Cannot use"),
    ],
)
def test_bad_input_gets_one_line(words, said, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main([word.format(file=tmp_path / "file") for word in words]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line


def test_only_start_takes_unknown_options(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["export", "site", "--port=1"])
    assert "--port=1" in capsys.readouterr().err
