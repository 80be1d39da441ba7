"""The playable board and the solution player, as saved pages and in JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

import hanoi_edu as he


def position(view):
    stacks = json.loads(view.locator(".he-board svg").first.get_attribute("data-stacks"))
    peg_of = {disk: "ABCD"[peg] for peg, stack in enumerate(stacks) for disk in stack}
    return "".join(peg_of[disk] for disk in sorted(peg_of))


def peg(view, letter):
    return view.locator(f"[data-peg={letter}]")


@pytest.fixture
def show(visit, tmp_path):
    def show(live, **options):
        live.save(tmp_path / "view.html")
        return visit(tmp_path / "view.html", **options).page

    return show


def test_refused_moves_give_their_reason_and_do_not_count(show):
    page = show(he.play("AAA"))
    peg(page, "B").click()
    expect(page.get_by_role("status")).to_contain_text("Peg B is empty")
    page.keyboard.type("acac")
    expect(page.get_by_role("status")).to_contain_text("Disk 2 cannot go on disk 1")
    expect(page.locator(".he-count")).to_have_text("Moves: 1")
    page.get_by_role("button", name="Undo").click()
    assert position(page) == "AAA"


def test_a_tower_on_the_wrong_peg_is_pointed_out(show):
    page = show(he.play("AA"))
    peg(page, "A").focus()
    page.keyboard.type("acabcb")
    expect(page.get_by_role("status")).to_contain_text("on B, but the target is C")


def test_touch_drag_and_keyboard_all_move_disks(show):
    page = show(he.play("AA"), has_touch=True)
    peg(page, "A").tap()
    peg(page, "B").tap()
    peg(page, "A").drag_to(peg(page, "C"))
    peg(page, "B").press("Enter")
    peg(page, "C").press("Space")
    assert position(page) == "CC"
    expect(page.get_by_role("status")).to_have_text("Solved! Moves: 3. No way is shorter.")


@pytest.mark.parametrize(
    ("start", "goal", "rules"),
    [
        ("BBA", "AAB", he.Rules()),
        ("AA", "CC", he.Rules(allowed="AB BC CA")),
        ("AAA", "DDD", he.Rules(pegs=4)),
        ("AAAA", "CCCC", he.Rules(copies=2)),
    ],
)
def test_following_the_hints_is_a_shortest_way(show, start, goal, rules):
    page = show(he.play(start, goal, rules))
    for left in range(he.search(start, goal, rules).count, 0, -1):
        page.get_by_role("button", name="Hint").click()
        hint = page.get_by_role("status").inner_text()
        assert hint.endswith(f"here: {left}.")
        page.keyboard.type(hint[4] + hint[8])
    expect(page.get_by_role("status")).to_contain_text("No way is shorter")


def test_a_shuffled_board_counts_the_moves_left(show):
    page = show(he.play("AAAAA", shuffle=True))
    for _round in range(5):
        left = he.shortest_path(position(page), "CCCCC").count
        assert left > 0
        expect(page.locator(".he-left")).to_have_text(f"Fewest moves from here: {left}")
        page.get_by_role("button", name="Shuffle").click()


def test_the_player_steps_scrubs_and_plays(show):
    page = show(he.replay(he.solve(4)))
    page.get_by_label("Timeline").fill("9")
    assert position(page) == he.position_after(4, 9)
    page.keyboard.press("ArrowLeft")
    assert position(page) == he.position_after(4, 8)
    page.get_by_label("Speed").select_option("64")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("status")).to_contain_text("Move 15 of 15")
    assert position(page) == "CCCC"


@pytest.mark.parametrize(("motion", "keyframes"), [("no-preference", [4]), ("reduce", [])])
def test_a_disk_lifts_travels_and_drops_unless_motion_is_reduced(show, motion, keyframes):
    page = show(he.replay(he.solve(2)), reduced_motion=motion)
    step = """() => {
        document.querySelector("[data-do=forward]").click();
        return document.querySelector("svg").getAnimations({subtree: true})
            .map(animation => animation.effect.getKeyframes().length);
    }"""
    assert page.evaluate(step) == keyframes


def test_a_list_is_played_up_to_its_first_illegal_move():
    data = he.replay([("A", "B"), ("A", "B"), ("B", "C")]).data
    assert (data["start"], data["moves"]) == ("AA", ["AB"])
    assert data["refusal"].startswith("Move 2 is illegal. Disk 2 cannot go on disk 1")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: he.replay(None), "he.watch"),
        (lambda: he.replay([("X", "Y")]), "between the pegs"),
        (lambda: he.replay(he.solve(64)), "fewer disks"),
        (lambda: he.play(11), "from 0 to 10"),
        (lambda: he.play("AB", "ABC"), "same number"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_in_jupyterlab_a_slider_sets_the_game_which_can_be_played_to_its_end(lab):
    tab = lab.open(["import hanoi_edu as he", "he.play(2)", "he.show.states(4)"])
    tab.run_all()
    game, states = tab.output(1), tab.output(2)
    game.get_by_role("slider", name="n").press("ArrowRight")
    expect(game.locator("g.disk")).to_have_count(3)
    for move in he.solve(3):
        peg(game, move.source).click()
        tab.page.keyboard.press(move.target.lower())  # A and B must not add cells
    expect(game.get_by_role("status")).to_contain_text("Solved! Moves: 7.")
    assert tab.page.locator(".jp-Notebook .jp-Cell").count() == 3

    states.get_by_label("Pile as one piece").check()
    states.get_by_role("slider", name="n").press("ArrowRight")
    expect(states.get_by_text("1…4")).to_have_count(4, timeout=60_000)
    assert states.locator(".he svg").first.bounding_box()["width"] >= 270  # captions of 11 px
    assert tab.errors == tab.outside == tab.axe() == []


@pytest.mark.thorough
def test_in_jupyterlab_a_view_keeps_its_keys_but_can_still_save_and_run(lab):
    tab = lab.open(["import hanoi_edu as he", "he.replay(he.solve)", "1 + 1"])
    tab.run_all()
    for control in tab.output(1).get_by_role("slider").all():
        for key in ("x", "m", "ArrowDown"):  # cut the cell, make it Markdown, go to the next
            control.press(key)
            expect(control).to_be_focused()
    with tab.page.expect_response(lambda response: response.request.method == "PUT"):
        tab.page.keyboard.press("ControlOrMeta+s")
    tab.page.keyboard.press("Shift+Enter")
    expect(tab.cell(1).locator(".jp-InputPrompt")).to_have_text("[4]:", timeout=60_000)


@pytest.mark.parametrize("view", [he.board, he.play, he.replay])
def test_rules_in_the_wrong_form_are_explained(view):
    with pytest.raises(TypeError, match="he.Rules"):
        view(3, rules="AB BC CA")
    with pytest.raises(TypeError, match="rules="):
        he.play(3, he.Rules(4))
