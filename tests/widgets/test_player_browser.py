"""Drive the player in Chromium, and check its panels against each other and against the run."""

import inspect
import itertools
import linecache
import re
from xml.etree import ElementTree

import pytest
from drawing.test_pictures import run_case
from lab import PANEL

import hanoi_edu as he
from hanoi_edu.puzzle.rules import Board

READ = """player => {
    const all = (selector) => [...player.querySelectorAll(selector)];
    const ids = (selector) => all(selector).map((el) => +el.dataset.call);
    const one = (selector) => player.querySelector(selector);
    const here = one(".he-here rect").getBoundingClientRect();
    const view = one(".he-levels").getBoundingClientRect();
    return {
        step: +player.dataset.step,
        kind: player.dataset.kind,
        sentence: one(".he-sentence p").textContent,
        line: one(".he-now")?.textContent.trim(),
        frames: ids(".he-frames li"),
        args: all(".he-args").map((el) => el.textContent.trim()),
        here: ids(".he-here"),
        waiting: ids(".he-node.he-is-waiting").sort((a, b) => a - b),
        started: ids(".he-node[data-call]:not(.he-is-future)").length,
        stacks: JSON.parse(one(".he-board svg")?.dataset.stacks ?? "null"),
        marked: all(".disk:not(.he-faded)").map((el) => +el.dataset.disk).sort((a, b) => a - b),
        height: player.offsetHeight,
        visible: here.top >= view.top && here.bottom <= view.bottom && here.right <= view.right
            && here.left >= one(".he-frames").getBoundingClientRect().right,
    };
}"""
VISIT = f"""(player, steps) => steps.map((step) => {{
    const timeline = player.querySelector("[data-do=timeline]");
    timeline.value = step;
    timeline.dispatchEvent(new Event("input"));
    return ({READ})(player);
}})"""
SPIN = """def spin():
    open("started", "w").close()
    while True: pass
with he.Budget(seconds=600): he.watch(spin)"""


def hanoi(n, source="A", spare="B", target="C"):
    if n == 0:
        return
    hanoi(n - 1, source, target, spare)
    print(source, "->", target)
    hanoi(n - 1, spare, source, target)


def yielded(n, source="A", spare="B", target="C"):
    if n:
        yield from yielded(n - 1, source, target, spare)
        yield source, target
        yield from yielded(n - 1, spare, source, target)


def listed(n, source="A", spare="B", target="C"):
    if n == 0:
        return []
    before = listed(n - 1, source, target, spare)
    return before + [(source, target)] + listed(n - 1, spare, source, target)


def unswapped(n, source="A", spare="B", target="C"):
    if n:
        unswapped(n - 1, source, spare, target)
        print(source, "->", target)
        unswapped(n - 1, source, spare, target)


def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


class Driver:
    def __init__(self, tab, root):
        self.tab, self.root = tab, root

    def read(self):
        return self.root.evaluate(READ)

    def click(self, action):
        self.root.locator(f"[data-do={action}]").click()
        return self.read()

    def press(self, *keys):
        self.root.focus()
        for key in keys:
            self.tab.page.keyboard.press(key)
        return self.read()

    def download(self, action, path):
        with self.tab.page.expect_download() as started:
            self.click(action)
        started.value.save_as(path)
        return path


@pytest.fixture
def drive(visit, tmp_path):
    numbers, tabs = itertools.count(), []

    def open_player(player, width=800, **options):
        path = tmp_path / f"player-{next(numbers)}.html"
        player.save(path)
        tabs.append(visit(path, width=width, **options))
        return Driver(tabs[-1], tabs[-1].page.locator(".he-player"))

    yield open_player
    assert all(tab.errors == tab.outside == [] for tab in tabs)


def expected_steps(player):
    """(stack, line of source, calls started) for each step of the trace, without the player."""
    numbers = {call: number for number, call in enumerate(player.trace.calls)}
    stack, started = [], 0
    for step in player.trace.steps():
        if step.kind in ("call", "resume"):
            stack = [*stack, numbers[step.call]]
            started += step.kind == "call"
        yield stack, linecache.getline(__file__, step.line).strip(), started
        if step.kind in ("return", "yield"):
            stack = stack[:-1]


def assert_panels_agree(seen, player):
    calls = [player.trace.calls[number] for number in seen["frames"]]
    assert seen["here"] + seen["waiting"] == seen["frames"][-1:] + seen["frames"][:-1]
    given = [" ".join(f"{k}={v!r}" for k, v in call.args.items()) for call in calls]
    assert [row.partition(" before=")[0] for row in seen["args"]] == given
    assert seen["kind"] == "move" or repr(calls[-1]) in seen["sentence"]
    assert seen["visible"]


@pytest.mark.parametrize("fn", [hanoi, yielded, listed])
def test_the_four_panels_agree_at_every_step_forward_and_back(drive, fn):
    player = he.watch(fn, 3)
    driver, steps = drive(player), list(range(len(player.data["steps"])))
    forward = driver.root.evaluate(VISIT, steps)
    assert driver.root.evaluate(VISIT, steps[::-1]) == forward[::-1]
    board, moves, expected = Board("AAA"), iter(he.solve(3)), expected_steps(player)
    for seen in forward:
        assert_panels_agree(seen, player)
        is_move = seen["kind"] in ("move", "listed")
        if is_move:
            move = board.move(*next(moves)[1:])
            assert f"disk {move.disk} goes from {move.source} to {move.target}" in seen["sentence"]
        else:
            n = player.trace.calls[seen["frames"][-1]].args["n"]
            assert seen["marked"] == list(range(1, n + 1))
        if not is_move or fn is hanoi:  # a printed move is its print's step
            assert (seen["frames"], seen["line"], seen["started"]) == next(expected)
        assert seen["stacks"] == list(board.stacks.values())
    assert board.position == "CCC" and len({seen["height"] for seen in forward}) == 1


def test_ten_disks_stay_readable(drive):
    player = he.watch(hanoi, 10)
    driver = drive(player, width=700)
    for seen in driver.root.evaluate(VISIT, list(range(0, len(player.data["steps"]), 211))):
        assert_panels_agree(seen, player)
        assert seen["height"] < 740 and seen["started"] < 60
    before = driver.press("End")["started"]
    driver.root.locator(".he-is-badge").first.click()
    assert driver.read()["started"] == before + 2
    driver.root.locator(".he-closer").click()
    assert driver.read()["started"] == before
    assert driver.press("f")["started"] == 1


def test_keys_and_stepping_over(drive):
    driver = drive(he.watch(hanoi, 3))
    assert driver.press("ArrowRight", "ArrowRight")["line"] == "hanoi(n - 1, source, target, spare)"
    seen = driver.press("ArrowDown")
    assert seen["sentence"] == "Trust the smaller call: hanoi(2, 'A', 'C', 'B') did its whole job."
    assert seen["stacks"] == [[3], [2, 1], []]
    assert (seen["line"], seen["frames"]) == ('print(source, "->", target)', [0])
    assert driver.root.locator(".he-board text.soft").nth(1).text_content() == "spare"
    assert driver.press("ArrowDown")["kind"] == "move"
    assert driver.press("n", "n")["frames"] == [0, 8, 9]
    assert driver.press("ArrowUp")["frames"] == [0, 8]
    assert driver.press("Home", "ArrowLeft")["step"] == 0
    driver.root.locator("[data-do=speed]").select_option("64")
    driver.press(" ")
    driver.tab.page.wait_for_selector("[data-kind=lastDone]")
    assert driver.read()["stacks"] == [[], [], [3, 2, 1]]


def test_a_click_on_a_node_jumps_there_and_marks_its_disks(drive):
    driver = drive(he.watch(hanoi, 3))
    driver.root.locator('.he-node[data-call="8"] rect').click()
    seen = driver.read()
    assert (seen["kind"], seen["frames"], seen["marked"]) == ("call", [0, 8], [1, 2])
    assert seen["stacks"] == [[], [2, 1], [3]]
    assert driver.root.locator(".he-board text.soft").all_text_contents() == [
        "spare", "source", "target",
    ]  # fmt: skip


def test_results_appear_as_calls_return_and_repeats_fold(drive):
    driver = drive(he.watch(fib, 6))
    results = driver.root.locator("text.result")
    assert driver.read()["stacks"] is None and results.count() == 0
    assert driver.press("n", "ArrowDown")["sentence"] == "You stepped over fib(5), which returns 5."
    assert results.count() == 15
    driver = drive(he.watch(fib, 6).repeats())
    assert driver.root.locator(".he-is-repeat").count() == 25 - 7
    assert driver.click("foldRepeats")["started"] == 11
    assert "Left after folding: 11." in driver.root.inner_text()


def test_the_sentences_tell_what_went_on(drive):
    def forgetful(n):
        if n == 0:
            return True
        smaller = n - 1
        forgetful(smaller)

    driver = drive(he.watch(forgetful, 1))
    assert driver.press(*["ArrowRight"] * 3)["sentence"].startswith("smaller is now 0.")
    assert driver.press("ArrowDown")["frames"] == [0]
    assert "gives None" in driver.press("End")["sentence"]
    seen = drive(he.watch(unswapped, 3)).press("ArrowRight", "ArrowRight", "ArrowDown")
    assert seen["sentence"].startswith("You stepped over")  # it did not do its job


def test_variables_appear_when_they_are_set_and_go_when_stepping_back(drive):
    driver = drive(he.watch(listed, 2))
    panel = driver.root.locator(".he-values")
    given = "n=2 source='A' spare='B' target='C'"
    seen = driver.press("ArrowRight", "ArrowRight", "ArrowDown")
    assert seen["args"] == [panel.text_content().strip()] == [f"{given} before=[('A', 'B')]"]
    assert panel.locator(".he-changed").all_text_contents() == ["before=[('A', 'B')]"]
    assert driver.tab.axe() == []
    assert driver.press("Home")["args"] == [panel.text_content().strip()] == [given]


def test_a_comment_that_is_cut_off_is_repeated_above_the_code(drive):
    def count(n):
        return n and count(n - 1) + 1  # the smaller call does all the rest of the work for us

    for width, times in [(500, 2), (1100, 1)]:
        driver = drive(he.watch(count, 1), width)
        driver.press("ArrowRight")
        assert driver.root.inner_text().count("the smaller call does") == times


def test_predict_mode_waits_for_an_answer(drive):
    driver = drive(he.watch(hanoi, 2).predict())
    quiz, height = driver.root.locator(".he-quiz"), driver.read()["height"]
    assert driver.press(*["ArrowRight"] * 5)["step"] == 2
    assert len(set(quiz.locator("button span").all_text_contents())) == 3
    assert driver.root.locator(".he-node:visible").count() == 1
    assert driver.tab.axe() == []
    quiz.get_by_role("button", name="hanoi(1, 'A', 'C', 'B')").click()
    assert "Right! Your score: 1 of 1." in quiz.inner_text()
    for key in ["ArrowRight"] * 3:  # the keyboard still reaches the player
        driver.tab.page.keyboard.press(key)
    quiz.get_by_role("button", name="hanoi(0, 'C', 'A', 'B')").click()
    assert "Not this time" in quiz.inner_text() and "1 of 2" in quiz.inner_text()
    assert "again, with n=1, source='A', spare='C', target='B'" in quiz.inner_text()
    assert (driver.read()["frames"], driver.read()["height"]) == ([0, 1, 2], height)
    assert driver.press(*["ArrowRight", "1"] * 30)["kind"] == "lastDone"


def test_trouble_is_announced_and_can_be_visited(drive):
    driver = drive(he.watch(unswapped, 3))
    assert "Move 2 is illegal" in driver.root.locator(".he-notice").inner_text()
    seen = driver.click("showMe")
    assert (seen["kind"], seen["stacks"]) == ("illegal", [[3, 2], [], [1]])
    assert driver.press("End")["stacks"] == seen["stacks"]
    assert driver.root.locator(".he-illegal").count() == 1

    def divide(n):
        return divide(n - 1) if n else 1 / n

    seen = drive(he.watch(divide, 2)).click("showMe")
    assert (seen["kind"], seen["frames"]) == ("raise", [0, 1, 2])
    seen = drive(he.watch(hanoi, -1)).click("showMe")
    assert (seen["kind"], len(seen["frames"]), seen["visible"]) == ("stop", 1000, True)


def test_the_buttons_save_files_that_work_and_markup_stays_text(drive, visit, tmp_path):
    def echo(text, n):
        print(text, "</script><script>window.ran = 1</script><!--")
        return echo(text, n - 1) if n else text

    driver = drive(he.watch(echo, "<img src=x onerror=ran=1>", 1))
    seen = driver.press("End")
    assert "<img src=x" in seen["sentence"] and "</script>" in driver.root.inner_text()
    tree = ElementTree.parse(driver.download("saveTree", tmp_path / "tree.svg"))
    assert "<img src=x" in "".join(tree.getroot().itertext())
    tab = visit(driver.download("savePlayer", tmp_path / "saved.html"), width=800)
    assert Driver(tab, tab.page.locator(".he-player")).press("End") == seen
    assert tab.errors == [] and not tab.page.evaluate("window.ran")
    assert not driver.tab.page.evaluate("window.ran")


SHAPES = """(player, steps) => steps.map((step) => {
    const timeline = player.querySelector("[data-do=timeline]");
    timeline.value = step;
    timeline.dispatchEvent(new Event("input"));
    const picture = player.querySelector(".he-picture svg");
    const shapes = [...picture.querySelectorAll("rect, path, text, circle")]
        .filter((shape) => shape.getAttribute("display") !== "none")
        .map((shape) => ["x", "y", "d"].map((name) => shape.getAttribute(name) ?? "").join()
            + shape.textContent);
    return [shapes.sort(), player.querySelector(".he-picture p").textContent, player.offsetHeight];
})"""


@pytest.mark.parametrize("name", ["binary search", "binary tree", "maze with x and y", "koch"])
def test_a_picture_is_the_same_in_the_browser_and_in_a_still(drive, visit, tmp_path, name):
    player = run_case(name, he.watch)
    driver, steps = drive(player), list(range(0, len(player.data["steps"]), 3))
    seen = driver.root.evaluate(SHAPES, steps)
    for step, (shapes, caption, _height) in zip(steps, seen, strict=True):
        still = player._timeline.view.at(step)
        parts = list(ElementTree.fromstring(still.svg).iter())[2:]  # without the svg and its paper
        parts = [part for part in parts if not part.tag.endswith("}g")]
        drawn = [",".join(p.get(key, "") for key in "xyd") + (p.text or "") for p in parts]
        assert (shapes, caption) == (sorted(drawn), still.alt)
    assert len({height for *_rest, height in seen}) == 1
    saved = visit(driver.download("savePlayer", tmp_path / "saved.html"), width=800)
    assert saved.page.locator(".he-player").evaluate(SHAPES, steps[::-1]) == seen[::-1]
    assert saved.errors == []


def test_a_click_on_a_call_marks_its_strokes(drive):
    driver = drive(run_case("koch", he.watch))
    driver.root.locator('.he-node[data-call="6"] rect').click()
    assert driver.root.locator(".he-picture [data-look=current]").get_attribute("d").count("M") == 4


def test_small_trees_are_whole_and_helper_calls_fold_first(drive):
    assert drive(run_case("permutations", he.watch), width=390).press("End")["started"] == 16
    driver = drive(run_case("queens on a board", he.watch))
    assert driver.press("End")["started"] == 17
    driver.root.locator(".he-is-badge", has_text="+4 free").first.click()
    assert driver.read()["started"] == 21


def test_a_cut_value_opens_by_mouse_touch_and_keyboard_and_none_is_shown(drive):
    def search(items, wanted):
        if wanted < 0:
            return None
        return search(items, wanted - 1) or items

    driver = drive(he.watch(search, list(range(100)), 0), width=390, has_touch=True)
    whole = driver.root.locator(".he-wholes")
    driver.root.locator(".he-values .he-cut").click()
    assert f"items = {list(range(100))}" in whole.inner_text() and driver.tab.axe() == []
    driver.press("v", "n")
    assert not whole.is_visible()
    assert "returns None" in driver.press("ArrowDown")["sentence"]
    driver.press("End")
    driver.root.locator(".he-sentence .he-cut").press("Enter")
    assert f"Result = {list(range(100))}" in whole.inner_text()
    driver.press("v")
    driver.root.locator("text.result").first.tap()
    assert f"Result = {list(range(100))}" in whole.inner_text()


def test_no_claim_is_made_for_a_call_that_left_its_job_undone(drive):
    def slip(n, source="A", spare="B", target="C"):
        if n <= 1:
            return
        slip(n - 1, source, target, spare)
        print(source, "->", target)
        slip(n - 1, spare, source, target)

    driver = drive(he.watch(slip, 3))
    assert driver.press("n")["marked"] == [1, 2]
    assert driver.press("ArrowDown")["sentence"].startswith("You stepped over")


ASK_ALL = """player => Array.from({ length: 40 }, () => {
    player.querySelector("[data-do=forward]").click();
    const options = player.querySelector(".he-guesses").textContent;
    player.querySelector(".he-guesses button")?.click();
    return options;
}).filter((options) => options.startsWith("1"))"""


def test_predict_mode_offers_only_one_true_option(drive):
    def options(player):
        driver = drive(player.predict())
        return driver.root.evaluate(ASK_ALL)

    assert not any("disk" in each for each in options(he.watch(listed, 1)))
    first_leaf, last_leaf = [each for each in options(he.watch(hanoi, 1)) if "again" in each]
    assert "so do all" in first_leaf and "so do all" not in last_leaf


def test_nothing_is_cut_off_on_a_phone(drive):
    driver = drive(he.watch(hanoi, 3).repeats().predict(), width=390)
    driver.press("n", "ArrowRight", "ArrowRight", "ArrowRight")
    cut = """player => [...player.querySelectorAll("button, .he-args, li, p, .he-quiz")]
        .filter((el) => el.scrollWidth > el.clientWidth + 1 || el.scrollHeight > el.clientHeight + 1
            || el.getBoundingClientRect().right > innerWidth)
        .map((el) => el.textContent)"""
    assert driver.root.locator(".he-asking").count() == 1 and driver.root.evaluate(cut) == []


def test_on_a_tablet_frames_keep_one_order_and_printed_lines_are_all_seen(drive):
    def tails(items, depth):
        print(items)
        if items:
            tails(items[1:], depth + 1)

    player = he.watch(tails, [1000, 2000, 3000, 4000], 0)
    driver = drive(player.at(4, end=True), width=700, has_touch=True)
    assert [args.partition("=")[0] for args in driver.read()["args"]] == ["depth"] * 5
    printed = driver.root.locator(".he-printed")
    assert "Lines so far: 5" in printed.inner_text()
    assert printed.locator(".he-output").evaluate("box => box.scrollHeight <= box.clientHeight")
    assert "keys" not in driver.root.inner_text()


def test_the_player_opens_at_a_given_call(drive):
    player = he.watch(fib, 4)
    assert drive(player.at(player.trace.root.children[1])).read()["frames"] == [0, 6]
    assert drive(player.at(1, end=True)).read()["sentence"] == "fib(3) returns 2 to fib(4)."


@pytest.mark.thorough
def test_two_players_and_an_interrupt_in_jupyterlab(lab, visit, tmp_path):
    cells = ["import hanoi_edu as he\n" + inspect.getsource(hanoi), *["he.watch(hanoi, 3)"] * 2]
    tab = lab.open(cells, dark=True, width=800)
    tab.run_all()
    first, second = (Driver(tab, tab.output(i).locator(".he-player")) for i in (1, 2))
    sent = []
    tab.page.expose_function("note", lambda kind: sent.append(kind))
    tab.page.evaluate(
        f"{PANEL}.sessionContext.session.kernel.anyMessage"
        ".connect((_, { msg }) => note(msg.header.msg_type))"
    )
    seen = first.press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowRight")
    assert_panels_agree(seen, he.watch(hanoi, 3))
    assert (seen["line"], seen["stacks"]) == ('print(source, "->", target)', [[], [2, 1], [3]])
    assert second.read()["step"] == 0 and "comm_msg" not in sent
    assert first.root.evaluate("el => el.scrollWidth <= el.clientWidth")
    assert tab.errors == tab.outside == tab.axe() == []

    board = ElementTree.parse(first.download("saveBoard", tmp_path / "board.svg"))
    assert board.getroot().get("aria-label").endswith("Peg C: disk 3.")
    page = visit(first.download("savePlayer", tmp_path / "saved.html"))
    saved = Driver(page, page.page.locator(".he-player"))
    assert saved.press("p", *["ArrowRight", "1"] * 3, "End")["stacks"] == [[], [], [3, 2, 1]]
    assert page.errors == page.outside == page.axe() == []

    tab.set_source(1, SPIN)
    tab.set_source(2, "import sys\nprint(sys.gettrace(), he.trace(hanoi, 1).call_count)")
    tab.page.evaluate(f"{PANEL}.content.activeCellIndex = 1")
    tab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
    while not (tab.path.parent / "started").exists():
        assert tab.exceptions() == []
        tab.page.wait_for_timeout(100)
    tab.command("notebook:interrupt-kernel")
    tab.wait_idle()
    assert "KeyboardInterrupt" in tab.exceptions()[0]
    tab.run(2)
    assert tab.output(2).inner_text().strip() == "None 3"


def branching(n):
    for step in range(2):
        if step == 0:  # true, and then false with a jump back to the loop
            # A comment is no line to run.
            n += 0
    if n < 0:
        return 0
    elif n == 0:
        return 1
    else:
        return branching(n - 1)


def catching(n):
    try:
        if 1 / n:
            return 1
    except ZeroDivisionError:
        return 0


def test_the_player_says_whether_a_condition_was_true(drive):
    def results(fn, n):
        player = he.watch(fn, n)
        seen = drive(player).root.evaluate(VISIT, list(range(len(player.data["steps"]))))
        said = (re.search(r"on line (\d+) is (\w+)", each["sentence"]) for each in seen)
        return [(int(each[1]) - fn.__code__.co_firstlineno, each[2]) for each in said if each]

    each_call = [(2, "true"), (2, "false"), (5, "false")]
    assert results(branching, 1) == [*each_call, (7, "false"), *each_call, (7, "true")]
    assert results(catching, 0) == []
