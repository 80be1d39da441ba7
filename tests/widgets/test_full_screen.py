"""Players and boards on a projector: they fill the screen, and step with a presenter's remote."""

import pytest

import hanoi_edu as he

PROJECTOR = {"width": 1920, "height": 1080}
MEASURE = """root => {
    const parts = [...root.children].map((part) => part.getBoundingClientRect());
    return {
        zoom: root.currentCSSZoom,
        bottom: Math.max(...parts.map((part) => part.bottom)),
        right: Math.max(...parts.map((part) => part.right)),
    };
}"""
FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


VIEWS = {
    "player": lambda: he.watch(fib, 4),
    "replay": lambda: he.replay(he.solve(3)),
    "play": lambda: he.play("AAA"),
}


def settled(root):
    root.page.evaluate(
        "async () => { for (let n = 0; n < 8; n++) await new Promise(requestAnimationFrame) }"
    )
    return root.evaluate(MEASURE)


def fill_and_leave(root, keys_step):
    page, before = root.page, settled(root)
    root.get_by_role("button", name="Full screen").click()
    page.locator(".he-filling").wait_for()
    size = settled(root)
    assert size["zoom"] > 1.5 and 850 < size["bottom"] <= 1080 and 1700 < size["right"] <= 1920
    if keys_step:
        for key in ["PageDown", "PageDown", "ArrowRight", "PageUp"]:
            page.keyboard.press(key)
        assert root.locator("[data-do=timeline]").input_value() == "2"
    page.keyboard.press("Escape")
    page.locator(".he-filling").wait_for(state="detached")
    assert settled(root)["zoom"] == pytest.approx(before["zoom"], abs=0.1)


@pytest.fixture
def saved(visit, tmp_path):
    def open_view(name):
        VIEWS[name]().save(tmp_path / "view.html")
        return visit(tmp_path / "view.html", **PROJECTOR)

    return open_view


@pytest.mark.parametrize("name", VIEWS)
def test_a_saved_view_fills_the_screen(name, saved):
    tab = saved(name)
    fill_and_leave(tab.page.locator(".he"), keys_step=name != "play")
    assert tab.errors == []


def test_a_saved_player_grows_with_the_window_and_needs_no_click(saved):
    root = saved("player").page.locator(".he")
    size = settled(root)
    assert size["zoom"] > 1.4 and size["bottom"] <= 1080
    root.page.keyboard.press("PageDown")
    assert root.get_attribute("data-step") == "1"


def test_where_full_screen_is_not_allowed_the_window_is_filled(saved):
    page = saved("replay").page
    page.evaluate("delete Element.prototype.requestFullscreen")
    fill_and_leave(page.locator(".he"), keys_step=True)


@pytest.mark.thorough
def test_views_fill_the_screen_in_jupyterlab(lab):
    cells = ["import hanoi_edu as he\n" + FIB, "he.watch(fib, 4)", "he.replay(he.solve, 3)"]
    tab = lab.open(cells, **PROJECTOR)
    tab.run_all()
    fill_and_leave(tab.output(1).locator(".he-player"), keys_step=True)
    fill_and_leave(tab.output(2).locator(".he-replay"), keys_step=True)
    assert tab.errors == tab.axe() == []
