"""The zip's own scripts, run as root on Gradescope's layout. setup.sh downloads what it installs.

Answers look only at the files of this image, and connect to nothing.
"""

import json
import socket
import subprocess
import time
from contextlib import suppress

import psutil
import pytest
from classroom.gradescope_folders import hand_in, results_in, scored, scores, unpack
from classroom.gradescope_homework import IN_BANK, ONE, assign_in, handout, partly_right
from classroom.gradescope_image import Image, is_possible
from classroom.school import AUTOMATIC_POINTS, answered, grade, read, write_folder

from hanoi_edu.classroom.gradescope import autograder

pytestmark = pytest.mark.thorough
TOTAL, ECHO = "6", "7"
ALL_POINTS = AUTOMATIC_POINTS + 5 + IN_BANK.points
CONTAINER_BYTES = 768 * 10**6


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not is_possible():
        pytest.skip("This needs root, apt-get and mount namespaces.")
    return assign_in(tmp_path_factory.mktemp("image"))


@pytest.fixture(scope="module")
def image(folder):
    made = Image(folder, folder.parent)
    assert "The key earns all" in made.run("bash source/setup.sh")
    return made


@pytest.fixture(scope="module")
def key(folder):
    """The key, as one student would hand it in."""
    right = {cell["id"]: cell for cell in read(folder / "teacher" / "key.ipynb")["cells"]}
    answers = {name: cell["source"] for name, cell in right.items() if name.endswith("-answer")}
    del answers["moves-answer"]
    return handout(folder, **answers)


def submit(image, notebook):
    """The results. Like the container, this ends the run if all its processes take too much."""
    hand_in(image.autograder, {"hw.ipynb": notebook}, ONE)
    command, peak = image.command("timeout 600 ./run_autograder"), 0
    process = psutil.Popen(command, stdout=subprocess.PIPE)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in process.children(recursive=True)))
        if peak >= CONTAINER_BYTES:
            process.kill()
        time.sleep(0.05)
    print(f"Peak memory: {peak // 10**6} MB")
    assert 0 < peak < CONTAINER_BYTES
    assert (process.returncode, process.communicate()[0]) == (0, b"")
    return results_in(image.autograder)


def test_the_key_earns_all_and_a_blank_handout_none(image, folder, key):
    assert sum(scores(submit(image, key)).values()) == ALL_POINTS
    assert sum(scores(submit(image, read(folder / "handout" / "hw-007.ipynb"))).values()) == 0


def test_the_results_are_those_outside_the_image(image, folder, basic, tmp_path):
    """So the parts, hidden tests, written answers and feedback are as test_gradescope.py finds."""
    notebook, root = partly_right(folder), unpack(folder, tmp_path / "autograder")
    hand_in(root, {"hw.ipynb": notebook}, ONE)
    autograder.grade(autograder.GradescopePaths(root), basic)
    results = submit(image, notebook)
    assert results == results_in(root)
    row = grade(folder, write_folder(tmp_path / "download", {"hw.ipynb": notebook}))["007"]
    assert sum(scores(results).values()) == float(row["score"]) > 0


def test_what_an_answer_may_use_is_installed(image, key):
    source = (
        "%matplotlib inline\nfrom IPython.display import display\nimport numpy\n"
        "def add_up(n):\n    display(n)\n    return n and int(numpy.add(n, add_up(n - 1)))"
    )
    setup = 'import hanoi_edu as he\nhe.set_language("zh")\nhandout_for = "007"'
    changes = {"total_answer": source, "echo_answer": "def echo(word):\n    echo(word)"}
    results = submit(image, answered(key, setup=setup, extra=["# words of my own"], **changes))
    assert scores(results)[TOTAL] == 4
    assert "基准情形" in scored(results, ECHO)["output"]


def test_the_kernel_keeps_an_answer_from_the_key_the_results_and_the_network(image, key):
    """Through the C library, as the basic protection would otherwise refuse first."""
    source = """
import ctypes, os, socket, hanoi_edu
def add_up(n):
    package = hanoi_edu.__path__[0]
    read = [
        "/autograder/source/teacher/assignment.json", "/autograder/submission_metadata.json",
        f"/proc/{os.getpgid(0)}/root/autograder/source/teacher/key.ipynb",
        package + "/notebooks/source/exercises/lesson03.py", package + "/notebooks/zh",
        package + "/__init__.py",
    ]
    written = ["/autograder/results/results.json", package + "/__init__.py", "."]
    raise ValueError(
        os.getuid(), os.getgroups(),
        [int(os.access(path, os.R_OK)) for path in read],
        [int(os.access(path, os.W_OK)) for path in written],
        ctypes.CDLL(None).socket(FAMILY, 1, 0),
    )
""".replace("FAMILY", str(int(socket.AF_INET)))
    output = scored(submit(image, answered(key, total_answer=source)), TOTAL)["output"]
    assert "(65534, [], [0, 0, 0, 0, 0, 1], [0, 0, 1], -1)" in output


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("while True: pass", "never"),
        ("return sum(range(10**15))", "15 seconds"),
        ("return len([b'a' * 10**7 + bytes([i]) for i in range(100)])", "emory"),
    ],
)
def test_a_runaway_answer_costs_only_its_own_marks(image, key, body, reason):
    results = submit(image, answered(key, total_answer=f"def add_up(n):\n    {body}"))
    assert sum(scores(results).values()) == ALL_POINTS - 4
    assert reason in scored(results, TOTAL)["output"]


def test_a_large_notebook_leaves_room_for_an_answer_that_takes_all_it_can(image, key):
    greedy = "def add_up(n):\n    return len([b'a' * (10**7 + i) for i in range(100)])"
    picture = f"![](data:image/png;base64,{'A' * 45_000_000})"
    results = submit(image, answered(key, total_answer=greedy, proof_answer=picture))
    assert sum(scores(results).values()) == ALL_POINTS - 4


def test_a_notebook_that_would_fill_the_memory_gets_the_reason(image, key):
    huge = json.dumps(key)[:-1] + ', "more": [' + "[]," * 15_000_000 + "[]]}"
    assert "too large" in submit(image, huge)["output"]


def test_a_damaged_or_wrong_file_gets_the_reason(image, key):
    other = {"cells": [{"cell_type": "code", "source": "1"}]}
    assert "none of this" in submit(image, other)["output"]
    assert "not a readable notebook" in submit(image, json.dumps(key)[:500])["output"]
