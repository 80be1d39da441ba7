"""Outside its process, a check does no more than one call on each input would."""

import linecache
import logging
import socket
import sqlite3
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.checking.running.source import define

LESS = "less was tried"
CLEAN = """
    import os
    def clean(folder):
        count = 0
        for name in sorted(os.listdir(folder)):
            path = os.path.join(folder, name)
            if os.path.isdir(path):
                count += clean(path)
            elif name.endswith(".tmp"):
                os.remove(path)
            else:
                count += 1
        return count
"""
COUNT = CLEAN.replace("os.remove(path)", "pass")
TOTAL = """
    def total(items):
        ACT
        if not items:
            return 1
        return items[0] + total(items[1:])
"""


def cell(source, name, **names):
    source = dedent(source).lstrip()
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    namespace = {"__name__": "__main__", **names}
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]


def filled(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    return str(folder)


def files_in(folder):
    return {p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file()}


@pytest.mark.parametrize("reference", [COUNT, CLEAN], ids=["counts", "deletes too"])
@pytest.mark.parametrize(
    "names", [["a.txt", "b.tmp"], ["a.txt", "b.tmp", "in/c.txt", "in/d.tmp"], ["a.txt", "in/c.txt"]]
)
def test_only_the_files_that_the_function_deletes_are_deleted(tmp_path, names, reference):
    clean = cell(CLEAN.replace("        return count\n", ""), "clean")
    folder = filled(tmp_path, names)
    report = he.diagnose(clean, inputs=[folder], reference=cell(reference, "clean"))
    assert files_in(folder) == {name for name in names if name.endswith(".txt")}
    assert (report.verdict, report.fault) == ("wrong", "result-dropped")
    assert LESS in repr(report) or "b.tmp" not in names


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.sets(st.sampled_from(["a.txt", "b.tmp", "in/c.txt", "in/d.tmp", "in/on/e.txt"]), min_size=1),
    st.sampled_from([("= 0", "= 1"), ("+= 1", "+= 2"), ("+= clean", "= clean"), ("n count", "n")]),
    st.sampled_from([None, COUNT, CLEAN]),
)
def test_a_diagnosis_leaves_what_one_call_leaves(tmp_path_factory, names, slip, reference):
    clean = cell(CLEAN.replace(*slip), "clean")
    called, diagnosed = (filled(tmp_path_factory.mktemp("f"), names) for _ in range(2))
    he.trace(clean, called)
    he.diagnose(clean, inputs=[diagnosed], reference=reference and cell(reference, "clean"))
    assert files_in(diagnosed) == files_in(called)


@pytest.mark.parametrize("as_input", [str, Path])
def test_a_function_that_only_reads_folders_gets_the_full_tutor(tmp_path, as_input):
    folder = filled(tmp_path, ["a.txt", "in/c.txt", "in/d.txt"])
    count = cell(COUNT.replace("+= clean", "= clean"), "clean")
    inputs = [as_input(tmp_path / "in"), as_input(folder)]
    report = he.diagnose(count, inputs=inputs, reference=cell(COUNT, "clean"))
    assert (report.verdict, report.fault, report.line) == ("wrong", "wrong-combination", 7)
    assert LESS not in repr(report)


def test_an_earlier_input_that_changes_a_later_one_gives_no_false_verdict(tmp_path):
    source = CLEAN.replace("os.remove(path)", "count += os.remove(path) or 1")
    reference = cell(COUNT.replace("pass", "count += 1"), "clean")
    folder = filled(tmp_path, ["in/a.tmp"])
    report = he.diagnose(
        cell(source, "clean"), inputs=[folder, f"{folder}/in"], reference=reference
    )
    assert report.verdict == "unreadable" and "earlier input" in repr(report)


@pytest.fixture
def places(tmp_path):
    """Things to act on, and a function that counts the acts."""
    path, database = tmp_path / "log", sqlite3.connect(tmp_path / "db")
    database.execute("create table calls (x)")
    near, far = socket.socketpair()
    far.setblocking(False)
    with path.open("a") as log, near, far:

        def count():
            log.flush()
            near.send(b"x")
            rows = database.execute("select count(*) from calls").fetchone()[0]
            return len(path.read_text()) + rows + len(far.recv(10**6)) - 1

        class Holder:
            __module__ = "__main__"
            things = [0] * 300 + [{"log": log}]

        names = {"path": path, "log": log, "db": database, "near": near, "Holder": Holder}
        yield {**names, "write": log.write, "sys": sys, "subprocess": subprocess}, count
    database.close()


ACTS = [
    "with open(str(path), 'a') as file: file.write('x')",
    "path.write_text(path.read_text() + 'x')",
    "log.write('x')",
    "write('x')",
    "print('x', end='', file=log)",
    "Holder.things[-1]['log'].write('x')",
    "globals()['log'].write('x')",
    "import os; os.write(DESCRIPTOR, b'x')",
    "db.execute('insert into calls values (1)')",
    "near.send(b'x')",
    "subprocess.run([sys.executable, '-S', '-c', f'open({str(path)!r}, \"a\").write(\"x\")'])",
]


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.parametrize("reference", [sum, None])
def test_each_input_acts_once(places, act, reference):
    names, count = places
    total = cell(TOTAL.replace("ACT", act), "total", DESCRIPTOR=names["log"].fileno(), **names)
    report = he.diagnose(total, inputs=[[3], [1, 2]], reference=reference)
    assert count() == 2 + 3
    assert LESS in repr(report)
    if reference:
        assert (report.verdict, report.fault, report.line) == ("wrong", "base-case-wrong", 4)


def test_a_function_that_logs_gets_the_full_tutor_and_logs_once(places, monkeypatch):
    names, count = places
    logger = logging.getLogger("learner")
    monkeypatch.setattr(logger, "handlers", [handler := logging.StreamHandler(names["log"])])
    handler.terminator = ""
    total = cell(TOTAL.replace("ACT", "logger.error('x')"), "total", logger=logger)
    report = he.diagnose(total, inputs=[[3], [1, 2]], reference=sum)
    assert (report.line, count()) == (4, 2 + 3)
    assert LESS not in repr(report)


def test_an_open_file_may_be_an_input(places):
    names, count = places
    source = TOTAL.replace("ACT", "log.write('x')").replace("(items)", "(items, log)")
    total = cell(source.replace("[1:])", "[1:], log)"), "total")
    report = he.diagnose(total, inputs=[([3], names["log"])], reference=total)
    assert (count(), report.verdict) == (2, "unchecked")
    assert "The reference was not run" in repr(report)


def test_a_right_function_that_acts_is_correct(places):
    names, count = places
    total = cell(TOTAL.replace("ACT", ACTS[2]).replace("n 1", "n 0"), "total", **names)
    assert he.diagnose(total, inputs=[[], [1, 2]], reference=sum).verdict == "correct"
    assert count() == 1 + 3


HANOI = """
    def hanoi(n, source, spare, target):
        if n > 0:
            hanoi(n - 1, source, target, spare)
            print(source, "->", target)
            ACT
            hanoi(n - 1, spare, source, target)
"""


@pytest.mark.parametrize("act", [ACTS[0], ACTS[2]])
@pytest.mark.parametrize(
    "slip, verdict",
    [("", "correct"), ("spare, source", "wrong"), ('print(source, "->", target)', "unreadable")],
)
def test_a_hanoi_function_acts_once_for_each_size(places, act, slip, verdict):
    names, count = places
    source = HANOI.replace("ACT", act)
    source = source.replace(slip, "source, spare") if slip else source
    assert he.diagnose(cell(source, "hanoi", **names)).verdict == verdict
    assert count() == 1 + 3 + 7 + 15 + 31


@pytest.mark.parametrize("first, status", [(1, "right"), (0, "wrong")])
@pytest.mark.parametrize("note", ["log.write(f'{n} ')", "open(path, 'a').write(f'{n} ')"])
def test_a_card_acts_once_for_each_input(places, note, first, status):
    names, _count = places
    source = f"""
        def factorial(n, is_first=True):
            if is_first:
                {note}
            return n * factorial(n - 1, False) if n else {first}
    """
    card = he.exercise("write-factorial").check(cell(source, "factorial", **names))
    names["log"].flush()
    tried = names["path"].read_text().split()
    assert card.feedback.status == status
    assert len(tried) == len(set(tried)) > 3
    assert LESS in repr(card.feedback)


@pytest.mark.parametrize(("base", "verdict", "line"), [(0, "correct", None), (7, "wrong", 3)])
def test_a_reference_that_may_act_unseen_is_run_once_and_not_blamed_on_the_learner(
    base, verdict, line
):
    source = f"def f(n):\n    if n == 0:\n        return {base}\n    return n + f(n - 1)"
    reference = define("def g(n):\n    return __import__('math').comb(n + 1, 2)", "g")
    report = he.diagnose(define(source, "f"), inputs=[0, 1, 4], reference=reference)
    assert (report.verdict, report.line) == (verdict, line)
    assert "outside Python" not in repr(report)
