import pytest
from lab import PANEL, SLOW_LOAD
from matplotlib.figure import Figure

import hanoi_edu as he


def markup(view):
    return "".join(part["data"]["markup"] for part in view.scenes["0"]["data"]["scenes"])


def test_moving_any_slider_redraws():
    _note, first, second, view = (
        he.explore(lambda a, b: a * b, a=(1, 9, 2), b=[10, 100])._widget().children
    )
    assert ">20<" in markup(view)
    first.value, second.value = 7, 100
    assert ">700<" in markup(view)


def test_printed_text_and_errors_are_shown_as_text():
    def shaky(n):
        print("<script>")
        return 1 / n

    _note, slider, view = he.explore(shaky, n=(0, 2, 1))._widget().children
    slider.value = 0
    assert "&lt;script&gt;" in markup(view)
    assert "ZeroDivisionError" in markup(view)


def test_the_still_is_the_first_frame():
    bundle = he.explore(he.board, n=(1, 8, 3))._repr_mimebundle_()[0]
    assert he.board(3)._repr_html_() in bundle["text/html"]


@pytest.mark.parametrize("given", [5, (3, 1), (1, 5, 9), (1.0, 2.0), [], "ab", (0, 2**60)])
def test_a_bad_range_is_explained(given):
    with pytest.raises(ValueError, match=r"n=\(1, 8, 3\)"):
        he.explore(he.board, n=given)


def test_a_saved_page_keeps_its_slider(visit, tmp_path):
    he.play(3).save(tmp_path / "play.html")
    page = visit(tmp_path / "play.html").page
    page.get_by_role("slider").press("ArrowRight")
    assert page.locator("g.disk").count() == 4


@pytest.mark.thorough
def test_a_slider_still_redraws_if_its_script_was_slow_to_load(lab):
    cells = ["import hanoi_edu as he", "he.explore(lambda n: 111 * n, n=(1, 9))"]
    tab = lab.open(cells, own_page=True)
    tab.page.evaluate(
        """() => {
            const timeout = AbortSignal.timeout.bind(AbortSignal);
            AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms);
        }"""
    )
    with tab.page.expect_event("pageerror", lambda error: SLOW_LOAD in str(error)):
        tab.run_all()
    tab.output(1).get_by_role("slider").press("ArrowRight")
    tab.output(1).get_by_text("222").wait_for()


@pytest.mark.thorough
def test_a_slider_says_so_when_its_kernel_has_gone(lab):
    tab = lab.open(["import hanoi_edu as he", "he.explore(he.board, n=(1, 9))"])
    tab.run_all()
    note = tab.output(1).get_by_text("Python was restarted")
    assert note.count() == 1 and not note.is_visible()
    tab.finish(f"{PANEL}.sessionContext.restartKernel()")
    note.wait_for()


@pytest.mark.thorough
def test_a_fast_drag_draws_the_newest_value_and_queues_no_old_ones(lab):
    slow = "def slow(n):\n    drawn.append(n)\n    time.sleep(1)\n    return f'at {n}'"
    setup = f"import time, hanoi_edu as he\ndrawn = []\n{slow}"
    tab = lab.open([setup, "he.explore(slow, n=(0, 60))", "print(len(drawn))"])
    tab.run_all()
    tab.output(1).get_by_role("slider").hover()
    tab.page.mouse.down()
    tab.page.mouse.move(1000, 300, steps=60)
    tab.page.mouse.up()
    tab.output(1).get_by_text("at 60").wait_for()
    tab.run(2)
    assert int(tab.output(2).inner_text()) < 12


def test_a_figure_of_the_users_own_is_drawn_once():
    saved = []

    class Counted(Figure):
        def savefig(self, *args, **options):
            saved.append(super().savefig(*args, **options))

    bundle = he.explore(lambda n: Counted(figsize=(n, 1)), n=(1, 3))._repr_mimebundle_()[0]
    assert ("image/png" in bundle["text/html"], len(saved)) == (True, 1)
