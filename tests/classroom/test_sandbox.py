"""Limits and isolation. The only socket and files that answers reach for are the tests' own."""

import os
import socket
import sys
import time
import uuid
from ast import literal_eval
from types import SimpleNamespace

import psutil
import pytest

from hanoi_edu.classroom.grading import runner as runners
from hanoi_edu.classroom.grading import sandbox as sandboxes
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.sandbox import Sandbox


def run(runner, *statements):
    job = {"cells": {"<cell>": "\n".join(statements)}, "name": "x", "request": None}
    places = [("<cell>", index) for index in range(len(statements))]
    return runner.run({**job, "statements": places, "language": "en"})


@pytest.fixture(params=["basic", "bubblewrap"])
def either(request, basic):
    return basic if request.param == "basic" else request.getfixturevalue("isolated")


@pytest.fixture
def isolated(sandbox):
    if not sandbox.isolated:
        is_required = os.environ.get("REQUIRE_BUBBLEWRAP")
        (pytest.fail if is_required else pytest.skip)(sandbox.describe())
    return sandbox


def test_time_is_limited_and_the_next_answer_still_runs(either):
    with Runner(either, 0.3) as runner:
        outcome = run(runner, "import time", "time.sleep(1000)")
        assert (outcome.stopped, outcome.statement) == ("clock", 1)
        assert run(runner, "while True: pass").stopped == "time"
        runner.seconds = 60
        assert run(runner, "x = 1").observation == "1"


def test_memory_is_limited(either):
    with Runner(either, 60) as runner:
        outcome = run(runner, "x = len(b'a' * 3 * 2**29)")
    assert "MemoryError" in outcome.error or outcome.stopped == "memory"


def test_printing_goes_nowhere_and_a_huge_reply_is_refused(either, monkeypatch):
    monkeypatch.setattr("hanoi_edu.classroom.grading.runner.MAX_REPLY_BYTES", 2000)
    with Runner(either, 60) as runner:
        assert run(runner, "print('a' * 10**6)", "x = 1").observation == "1"
        assert run(runner, "x = 'a' * 5000").stopped == "output"


def test_code_runs_in_an_empty_folder_without_the_teachers_variables(either, monkeypatch):
    monkeypatch.setenv("TEACHERS_SETTING", "private")
    with Runner(either, 60) as runner:
        seen = run(runner, "import os", "x = os.listdir(), list(os.environ)").observation
    files, variables = literal_eval(seen)
    assert files == []
    assert not {"TEACHERS_SETTING", "PATH"} & set(variables)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands orphans to their ancestor")
def test_no_process_is_left_behind(either):
    name = uuid.uuid4().hex
    start = f"[sys.executable, '-S', '-c', 'import time; time.sleep(60)', '{name}']"
    with Runner(either, 60) as runner:
        source = f"x = subprocess.Popen({start}, start_new_session=True).pid > 0"
        assert run(runner, "import subprocess, sys", source).observation == "True"
    for __ in range(100):
        left = [p for p in psutil.process_iter(["cmdline"]) if name in (p.info["cmdline"] or [])]
        if not left:
            break
        time.sleep(0.05)
    assert not left


def test_without_fork_each_answer_gets_a_new_process(basic):
    command = [word.replace("import os, sys;", "import os, sys; vars(os).pop('fork', 0);")
               for word in basic.command]  # fmt: skip
    with Runner(Sandbox(command, False), 60) as runner:
        first, second = (run(runner, "import os", "x = os.getpid()") for __ in range(2))
        assert not runner.forks
    assert int(first.observation) != int(second.observation)


def test_bubblewrap_hides_files_and_the_network(isolated, basic, written):
    with socket.create_server(("127.0.0.1", 0)) as server:
        key = str(written / "teacher" / "key.ipynb")
        look = (
            f"x = os.path.exists({key!r}), socket.socket().connect_ex({server.getsockname()}) == 0"
        )
        with Runner(basic, 60) as open_runner, Runner(isolated, 60) as closed_runner:
            assert run(open_runner, "import os, socket", look).observation == "(True, True)"
            assert run(closed_runner, "import os, socket", look).observation == "(False, False)"


def test_an_assignment_inside_a_library_folder_is_hidden_too(isolated, written, monkeypatch):
    libraries = sandboxes._libraries()
    monkeypatch.setattr(sandboxes, "_libraries", lambda: [*libraries, str(written.parent)])
    with Runner(Sandbox.best([written]), 60) as runner:
        assert run(runner, "import os", f"x = os.listdir({str(written)!r})").observation == "[]"


def test_a_bubblewrap_that_fails_is_reported_and_not_trusted(monkeypatch):
    monkeypatch.setattr(sandboxes.shutil, "which", lambda name: sys.executable)
    chosen = Sandbox.best()
    assert not chosen.isolated
    assert "basic" in chosen.describe() and "does not work" in chosen.describe()


def test_a_block_by_apparmor_comes_with_its_remedy():
    blocked = Sandbox([], False, "bwrap: setting up uid map: Permission denied")
    assert "sudo apparmor_parser -r" in blocked.describe()
    assert "apparmor" not in Sandbox([], False, "bwrap: Unknown option").describe().lower()


def test_on_windows_ctrl_c_stays_out_of_the_students_process_group(monkeypatch):
    monkeypatch.setattr(runners, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(runners.subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    assert runners._own_process_group() == {"creationflags": 512}
