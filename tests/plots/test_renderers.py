"""Both renderers show the same chart."""

import math
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.text import Text

import hanoi_edu as he
from hanoi_edu.plots import rendering, with_svg
from hanoi_edu.plots.layout import lay_out


def halve(items):
    if len(items) > 1:
        halve(items[: len(items) // 2])
        halve(items[len(items) // 2 :])


EXAMPLES = {
    "compare": lambda: he.plots.compare(math.factorial, abs, n=range(25), log=True),
    "growth": lambda: he.plots.growth(64),
    "levels": lambda: he.plots.levels(he.trace(halve, [0] * 6), work=len),
    "more_pegs": lambda: he.plots.more_pegs(1),
    "moves_per_disk": lambda: he.plots.moves_per_disk(he.solve(0)),
    "repeats": lambda: he.plots.repeats(halve, "<b>&"),
    "rings": lambda: he.plots.rings({"A": 0}),
    "rule_race": lambda: he.plots.rule_race(2),
    "ruler": lambda: he.plots.ruler(5),
    "stack_depth": lambda: he.plots.stack_depth(he.trace(halve, "abc")),
    "timeline": lambda: he.plots.timeline(1, 10**9),
}


@pytest.mark.parametrize("name", he.plots.__all__)
def test_both_show_the_same_texts(name, monkeypatch):
    figure = EXAMPLES[name]()
    assert isinstance(figure, Figure) and "<img" in figure._repr_html_()
    in_figure = {text.get_text() for text in figure.findobj(Text) if text.get_visible()}
    monkeypatch.setattr(rendering, "_has_matplotlib", lambda: False)
    picture = EXAMPLES[name]()
    in_svg = {text.text or "" for text in ElementTree.fromstring(picture.svg).findall(".//{*}text")}
    assert in_svg - {""} == in_figure - {""}
    assert repr(picture) == repr(figure) != ""


@pytest.mark.parametrize("panel", [0, 1], ids=["linear", "log"])
def test_both_put_the_points_in_the_same_places(panel):
    figure, chart = he.plots.growth(12), he.plots.growth.__wrapped__(12)
    figure.set_dpi(96)
    axes = figure.axes[panel]
    expected = axes.transData.transform(axes.lines[0].get_xydata())
    line = ElementTree.fromstring(with_svg.draw(chart).svg).findall(".//{*}polyline")[panel]
    for point, (x, y) in zip(line.get("points").split(), expected, strict=True):
        assert [*map(float, point.split(","))] == pytest.approx(
            [x, figure.bbox.height - y], abs=0.1
        )


@given(
    st.lists(st.integers(-(10**200), 10**200) | st.floats(-1e100, 1e100), min_size=1, max_size=5),
    st.booleans(),
)
def test_any_values_lie_inside_the_frame_between_distinct_ticks(values, log):
    values = [value if abs(value) > 1e-200 else 0 for value in values]
    chart = he.plots.compare.__wrapped__(values.__getitem__, n=range(len(values)), log=log)
    (frame,) = lay_out(chart).frames
    assert all(0 <= frame.y.fraction(value) <= 1 for value in frame.panel.lines[0].ys)
    assert 2 <= len(set(frame.y.ticks.values())) == len(frame.y.ticks) <= 8
    assert "nan" not in with_svg.draw(chart).body


def test_a_slider_over_a_chart_needs_no_matplotlib():
    code = (
        "import sys; sys.modules['matplotlib'] = None; import hanoi_edu as he;"
        "print(he.explore(he.plots.growth, n=(2, 9, 5))._repr_mimebundle_()[0]['text/html'])"
    )
    assert 'alt="Moves for up to 5' in subprocess.check_output(
        [sys.executable, "-c", code], text=True
    )


def test_a_changed_figure_shows_its_changes_with_ticks_to_fit():
    figure = he.plots.compare(abs)
    before = figure._repr_html_()
    assert he.plots.compare(abs)._repr_html_() == before
    figure.axes[0].set_xlim(0, 1000)
    assert figure._repr_html_() != before
    assert figure.axes[0].get_xticklabels()[-1].get_text() == "1,000"


def test_levels_adds_up_the_calls_or_their_work():
    run = he.trace(halve, [0] * 8)
    assert (
        repr(he.plots.levels(run)) == "Levels: 4. Calls: 15. From the top level down: 1, 2, 4, 8."
    )
    assert [bar.get_width() for bar in he.plots.levels(run, work=len).axes[0].patches] == [8] * 4


def test_a_long_run_is_thinned_and_keeps_its_greatest_depth():
    run = he.trace(halve, range(4097))
    depths = he.plots.stack_depth(run).axes[0].lines[0].get_ydata()
    assert (len(depths) < 2100, max(depths), depths[-1]) == (True, run.max_depth, 0)


@pytest.mark.parametrize(
    "function, words", [(print, r"`print\(200\)` returned `None`"), (math.factorial, "too large")]
)
def test_a_value_that_cannot_be_plotted_names_its_call(function, words):
    with pytest.raises((TypeError, ValueError), match=words):
        he.plots.compare(function, n=[200])
