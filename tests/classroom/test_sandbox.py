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


def test_no_process_is_left_behind(isolated):
    name = uuid.uuid4().hex
    start = f"[sys.executable, '-S', '-c', 'import time; time.sleep(60)', '{name}']"
    with Runner(isolated, 60) as runner:
        source = f"x = subprocess.Popen({start}, start_new_session=True).pid > 0"
        assert run(runner, "import subprocess, sys", source).observation == "True"
    for __ in range(100):
        left = [p for p in psutil.process_iter(["cmdline"]) if name in (p.info["cmdline"] or [])]
        if not left:
            break
        time.sleep(0.05)
    assert not left


ACCIDENTS = [
    "open(mine, 'w')",
    "open(mine, 'r+')",
    "os.open(mine, os.O_WRONLY | os.O_TRUNC)",
    "pathlib.Path(mine).write_text('')",
    "os.remove(mine)",
    "os.truncate(mine, 0)",
    "os.chmod(mine, 0)",
    "os.rename(mine, 'here')",
    "open('here', 'w').close(), os.replace('here', mine)",
    "open('here', 'w').close(), shutil.copy2('here', mine)",
    "os.link(mine, 'here'), open('here', 'w')",
    "os.chdir(folder), os.remove('marks.csv')",
    "os.remove('marks.csv', dir_fd=os.open(folder, os.O_RDONLY))",
    "os.mkdir(os.path.join(folder, 'new'))",
    "shutil.rmtree(folder)",
    "shutil.rmtree('..')",
    "[shutil.rmtree(each) for each in glob.glob('../*') + glob.glob('../../*')]",
    "sqlite3.connect(os.path.join(folder, 'new.db'))",
    "subprocess.run([sys.executable, '-c', ''])",
    "multiprocessing.get_context('spawn').Process(target=print).start()",
    "socket.create_connection(address)",
    "socket.socket().connect(address)",
]


def test_basic_protection_refuses_accidents(basic, tmp_path):
    mine = tmp_path / "marks.csv"
    mine.write_text("marks")
    imports = "import glob, multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess, sys"
    with socket.create_server(("127.0.0.1", 0)) as server, Runner(basic, 60, tmp_path) as runner:
        names = f"mine, folder, address = {str(mine), str(tmp_path), server.getsockname()}"
        for accident in ACCIDENTS:
            if "dir_fd" not in accident or os.remove in os.supports_dir_fd:
                outcome = run(runner, imports, names, f"x = {accident}")
                assert outcome.error.startswith("Refused"), accident
        attach = "x = sqlite3.connect('own.db').execute('attach ? as a', [folder + '/new.db'])"
        assert "attached" in run(runner, imports, names, attach).error
        assert run(runner, "x = 1").observation == "1"
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(mine, "marks")]


def test_an_answer_may_work_in_its_own_folder(either):
    statements = [
        "import os, shutil, tempfile",
        "os.makedirs('a/b'), open('a/b/c', 'w').write('c'), os.rename('a/b/c', 'a/d')",
        "shutil.copytree('a', 'e'), shutil.rmtree('a')",
        "tempfile.TemporaryFile().write(b'f'), tempfile.NamedTemporaryFile(), open('f', 'w')",
        "open(os.devnull, 'w'), os.system('cls')",
        "x = sorted(os.listdir()), sorted(os.listdir('e'))",
    ]
    with Runner(either, 60) as runner:
        assert run(runner, *statements).observation == "(['e', 'f'], ['b', 'd'])"


def test_the_folder_above_an_answer_holds_nothing_of_the_others(basic, tmp_path):
    (tmp_path / "another.ipynb").touch()
    with Runner(basic, 60, tmp_path) as runner:
        assert run(runner, "import os", "x = os.listdir('..')").observation == "['work']"


def test_without_fork_each_answer_gets_a_new_process(basic):
    command = [word.replace("import os, sys;", "import os, sys; vars(os).pop('fork', 0);")
               for word in basic.command]  # fmt: skip
    with Runner(Sandbox(command, False), 60) as runner:
        first, second = (run(runner, "import os", "x = os.getpid()") for __ in range(2))
        assert not runner.forks
    assert int(first.observation) != int(second.observation)


def test_bubblewrap_hides_files_and_the_network(isolated, written):
    with socket.create_server(("127.0.0.1", 0)) as server:
        key = str(written / "teacher" / "key.ipynb")
        look = (
            f"x = os.path.exists({key!r}), socket.socket().connect_ex({server.getsockname()}) == 0"
        )
        with Runner(isolated, 60) as runner:
            assert run(runner, "import os, socket", look).observation == "(False, False)"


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
