"""What he.watch builds in Python. test_player_browser.py drives it."""

import functools
import json
import linecache
from textwrap import indent
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_edu as he
from hanoi_edu.widgets.player import timeline as player_timeline


def hanoi(n, source="A", spare="B", target="C"):
    if n:
        hanoi(n - 1, source, target, spare)
        print(source, "->", target)
        hanoi(n - 1, spare, source, target)


def unswapped(n, source="left", spare="middle", target="right"):
    if n:
        unswapped(n - 1, source, spare, target)
        print(source, "->", target)
        unswapped(n - 1, source, spare, target)


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def listing(player):
    return ["".join(text for _, text in pieces) for _, pieces in player.data["listing"]]


def still_texts(player):
    svg = ElementTree.fromstring(player.still.picture.svg)
    return [text.text for text in svg.iterfind(".//{*}text")]


def test_only_a_function_that_makes_moves_gets_a_board():
    moves = he.watch(hanoi, 3).data["picture"]["moves"]
    assert [(disk, "ABC"[a], "ABC"[b]) for a, b, disk in moves] == list(he.solve(3))
    assert he.watch(fib, 4).data["picture"] is None


def test_the_function_runs_once_and_prints_nothing_to_the_page(capsys):
    seen = []
    he.watch(lambda n, fn: print(seen.append(fn)), 1, fn=2)
    assert (seen, capsys.readouterr().out) == ([2], "")


def test_the_still_shows_all_panels_at_a_move():
    texts = still_texts(he.watch(hanoi, 3))
    assert texts[0] == "Move 5: disk 1 goes from B to A."
    assert {"Code", "Board", "Stack", "Tree", "n=1 source='B' spare='C' target='A'"} < set(texts)


def test_an_illegal_move_is_named_at_once_in_the_learners_words():
    player = he.watch(unswapped, 2)
    assert player.data["notice"] == "Move 2 is illegal. Disk 2 cannot go on disk 1: it is larger."
    assert [disk for *_, disk in player.data["picture"]["moves"]] == [1, 0, 0]
    assert {player.data["notice"], "left", "right"} < set(still_texts(player))


def test_the_steps_are_capped_but_a_late_error_is_still_reported(monkeypatch):
    monkeypatch.setattr(player_timeline, "MOST_STEPS", 50)
    player = he.watch(lambda: fib(9) / 0)
    assert len(player.data["steps"]) == 52 and player.data["steps"][-1][0] == "cut"
    assert "ZeroDivisionError" in repr(player) and "only the first" in repr(player)
    assert "Tree" in still_texts(player)


def test_ten_disks_are_sent_whole():
    player = he.watch(hanoi, 10)
    assert player.data["notice"] == "" and len(player.data["picture"]["moves"]) == 1023
    assert len(json.dumps(player.scene)) < 400_000


def test_a_budget_reaches_the_player():
    with he.Budget(calls=5):
        player = he.watch(hanoi, 64)
    assert player.data["steps"][-1][0] == "stop" and "after 5 calls" in player.data["notice"]


def test_source_comes_from_linecache_with_lines_that_never_run(monkeypatch):
    source = "def f():\n    def g():\n        return 1\n    return g()\n    print('never')\nx = 1\n"
    names = {}
    exec(compile(source, "<answer>", "exec"), names)
    assert "not kept the source of f" in listing(he.watch(names["f"]))[0]
    monkeypatch.setitem(linecache.cache, "<answer>", (0, None, source.splitlines(True), "<answer>"))
    assert listing(he.watch(names["f"])) == source.splitlines()[:5]


def test_a_run_without_calls_explains_itself():
    cached = functools.cache(fib)
    cached(3)
    assert "cache_clear" in he.watch(cached, 3).still._repr_html_()
    assert "could not be called" in repr(he.watch(hanoi).predict())
    with pytest.raises(TypeError, match=r"he\.watch\(weight"):
        he.watch(fib(3))


def test_options_leave_the_first_player_as_it_was():
    plain = he.watch(fib, 5)
    both = plain.predict().repeats(fold=True)
    assert (both.data["predict"], both.data["repeats"]) == (True, "fold")
    assert (plain.data["predict"], plain.data["repeats"]) == (False, "")
    assert "+4" in still_texts(both) and "+4" not in still_texts(plain.repeats())


def test_saving(tmp_path):
    player = he.watch(hanoi, 2)
    player.save_board(tmp_path / "board.svg")
    player.save_tree(tmp_path / "tree.svg")
    player.save(tmp_path / "all.svg")
    said = {p.stem: ElementTree.parse(p).getroot().get("aria-label") for p in tmp_path.iterdir()}
    assert said["board"].endswith("Peg C: disks 2, 1.")
    assert said["tree"].startswith("The tree of calls") and said["all"] == repr(player)
    with pytest.raises(FileExistsError):
        player.save_tree(tmp_path / "board.svg")
    with pytest.raises(ValueError, match="such as x.html, x.svg"):
        player.save(tmp_path / "x.png")
    with pytest.raises(ValueError, match="no board"):
        he.watch(fib, 2).save_board(tmp_path / "none.svg")


def test_a_function_that_only_counts_moves_gets_no_board():
    def count(n, source, spare, target):
        if n == 0:
            return 0
        return count(n - 1, source, target, spare) + 1 + count(n - 1, spare, source, target)

    assert he.watch(count, 3, "A", "B", "C").data["picture"] is None


def changes(player):
    """Each change of variables, as its owner's number (-1: global) and its new text."""
    texts = player.data["texts"]
    return [
        (call, " ".join(f"{name}={texts[text][0]}" for name, text in row))
        for _, call, row in player.data["variables"]
    ]


def test_each_call_has_variables_of_its_own():
    def weight(n):
        pile = weight(n - 1) if n else 0
        n += pile
        return n

    assert changes(he.watch(weight, 1)) == [(1, "n=0 pile=0"), (0, "n=1 pile=0")]
    assert changes(he.watch(hanoi, 3)) == []


def test_a_shared_list_changes_in_the_waiting_frames_too():
    def collect(n, found):
        collect(n - 1, found) if n else found.append("x")

    player = he.watch(collect, 1, [])
    assert sorted(changes(player)) == [(0, "n=1 found=['x']"), (1, "n=0 found=['x']")]
    assert len({step for step, *_ in player.data["variables"]}) == 1


def test_global_variables_are_shown_but_functions_and_modules_are_not():
    names = {"total": 0, "unused": 1, "json": json}
    exec("def f(n):\n global total\n total += len(json.dumps(n))\n return n and f(n - 1)", names)
    assert changes(he.watch(names["f"], 1)) == [(-1, f"total={total}") for total in (0, 1, 2)]


def test_an_object_is_followed_without_running_its_code_during_the_run():
    class Box:
        def __repr__(self):
            return f"Box({self.size})"

        def __eq__(self, other):
            raise AssertionError

    def grow(box):
        box.size += 1

    box = Box()
    box.size = 1
    assert changes(he.watch(grow, box)) == [(0, "box=Box(2)")]


def test_too_many_variables_are_dropped_openly_and_never_go_stale():
    def churn(n):
        grid = [[0] * 5000]
        for row in range(n):
            grid[0][0] = row
        return n

    player = he.watch(churn, 5000)
    assert player.trace.result == 5000 and "shows only the arguments" in player.data["notice"]
    assert changes(player)[-1] == (0, "n=5000")


# {0} and {1} are the two smaller calls, and {2} is the move.
BODIES = [
    "return {0} + [{2}] + {1}",
    "return [*{0}, {2}, *{1}]",
    "return ({0}\n + [{2}]\n + {1})",
    "return sum([{0}, [{2}], {1}], [])",
    "clear = {0}\nreturn clear + [{2}] + {1}",
    "clear = {0}\nrebuild = {1}\nreturn clear + [{2}] + rebuild",
    "clear, rebuild = {0}, {1}\nreturn clear + [{2}] + rebuild",
    "rebuild = {1}\nreturn {0} + [{2}] + rebuild",
    "out = {0}\nout.append({2})\nout.extend({1})\nreturn out",
    "out = []\nout += {0}; out += [{2}]; out += {1}\nreturn out",
    "{0}; print({2}); {1}",
    "{0}\nlog.append({2})\n{1}",
    "yield from {0}\nyield {2}\nyield from {1}",
    "for move in {0}: yield move\nyield {2}\nfor move in {1}: yield move",
]


@pytest.mark.parametrize("body", BODIES)
@given(st.integers(2, 4), st.booleans(), st.sampled_from(["(a, c)", "f'{a} -> {c}'"]))
def test_a_move_belongs_to_the_call_whose_largest_disk_it_is(body, n, stops_at_one, move):
    smaller = ("[]", "[]") if stops_at_one else None
    step = body.format("hanoi(n - 1, a, c, b)", "hanoi(n - 1, b, a, c)", move)
    base = body.format(*smaller, move) + "\nreturn" if smaller else "return []"
    source = f"def hanoi(n, a, b, c):\n if n == {int(stops_at_one)}:\n"
    names = {"log": []}
    exec(source + indent(base, "  ") + "\n" + indent(step, " "), names)
    player = he.watch(names["hanoi"], n, "A", "B", "C")
    moves = [step for step in player.data["steps"] if step[4:] and step[5]]
    assert len(moves) == 2**n - 1 and player.data["trusted"]
    is_returned = "return" in body
    assert all((kind == "move") != is_returned for kind, *_rest in moves)
    for (kind, call, line, *_rest), right in zip(moves, he.solve(n), strict=True):
        if body.startswith("rebuild"):  # the calls ran in another order than their moves
            assert kind == "replayed"
        else:
            assert player.trace.calls[call].args["n"] == right.disk and line > 1


def test_a_tower_that_ends_on_the_spare_is_not_known_to_be_right():
    def crossed(n, source, spare, target):
        if n:
            crossed(n - 1, source, target, spare)
            print(source, "->", spare)
            crossed(n - 1, target, spare, source)

    assert not he.watch(crossed, 2, "A", "B", "C").data["trusted"]
    assert not he.watch(fib, 3).data["trusted"]
