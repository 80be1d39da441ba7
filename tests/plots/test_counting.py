import io
import warnings

import pytest

import hanoi_edu as he
from hanoi_edu.plots import fonts


def countdown(n):
    if n:
        countdown(n - 1)


def test_growth_shows_the_same_counts_on_both_axes():
    linear, log = he.plots.growth(5).axes
    assert (linear.get_yscale(), log.get_yscale()) == ("linear", "log")
    assert [*linear.lines[0].get_ydata()] == [*log.lines[0].get_ydata()] == [1, 3, 7, 15, 31]


def test_compare_labels_each_function_with_its_name():
    (axes,) = he.plots.compare(he.move_count, abs, n=[1, 3]).axes
    assert [text.get_text() for text in axes.get_legend().texts] == ["move_count(n)", "abs(n)"]
    assert [[*line.get_ydata()] for line in axes.lines] == [[1, 7], [1, 3]]


def test_moves_per_disk():
    (axes,) = he.plots.moves_per_disk(he.solve(4)).axes
    assert [bar.get_height() for bar in axes.patches] == [8, 4, 2, 1]


def test_stack_depth_rises_and_falls():
    (axes,) = he.plots.stack_depth(he.trace(countdown, 2)).axes
    assert [*axes.lines[0].get_ydata()] == [0, 1, 2, 3, 2, 1, 0]


@pytest.mark.parametrize(
    ("n", "speed", "time"),
    [
        (1, 1, "1 second"),
        (3, 1, "7 seconds"),
        (20, 1, "12.1 days"),
        (31, 1, "68.1 years"),
        (64, 10**9, "585 years"),
        (64, 1, "585 billion years"),
    ],
)
def test_the_timeline_names_the_time(n, speed, time):
    assert repr(he.plots.timeline(n, speed)).endswith(f"Time: {time}.")


@pytest.fixture
def chinese():
    he.set_language("zh")
    fonts.font_for.cache_clear()
    yield
    fonts.font_for.cache_clear()


def draw_strictly(figure):
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")  # an empty box
        figure.savefig(io.BytesIO())


def test_chinese_labels_use_a_system_font(chinese):
    if not fonts.font_for("zh"):
        pytest.skip("no Chinese font is installed")
    figure = he.plots.timeline(64)
    assert "5850 亿" in repr(figure)
    draw_strictly(figure)


def test_with_no_chinese_font_labels_are_english_with_one_note(chinese, monkeypatch, capsys):
    monkeypatch.setattr(fonts, "SYSTEM_FONTS", ())
    for figure in (he.plots.timeline(64), he.plots.growth(3)):
        assert figure.axes[0].get_xlabel().isascii()
        draw_strictly(figure)
    assert capsys.readouterr().out.count("fonts-noto-cjk") == 1
