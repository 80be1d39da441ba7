"""Drawings and charts on a dark page, judged by their pixels."""

import io

import pytest
from PIL import Image

import hanoi_edu as he
from hanoi_edu.plots import rendering


@pytest.fixture
def greys(visit, tmp_path):
    """The brightness of a picture's pixels on a dark page, from 0 to 255, in rising order."""

    def read(shown):
        page = tmp_path / "page.html"
        style = "color-scheme:dark;background:#111"
        page.write_text(f'<html style="{style}">{shown._repr_html_()}', encoding="utf-8")
        shot = visit(page, dark=True).page.locator("img").screenshot()
        return sorted(Image.open(io.BytesIO(shot)).convert("L").tobytes())

    return read


@pytest.mark.parametrize("colour", ["black", "navy", "dark green", "#201005", (0, 0, 0)])
def test_a_dark_stroke_turns_light(colour, greys):
    pen = he.Pen()
    pen.pensize(4)
    pen.color(colour)
    pen.circle(50)
    pixels = greys(pen)
    assert pixels[len(pixels) // 2] < 30 and pixels[-500] > 100


def test_a_black_outline_stays_black_on_a_light_fill(greys):
    pen = he.Pen()
    pen.pensize(4)
    pen.color("black", "lightyellow")
    pen.begin_fill()
    pen.circle(50)
    pen.end_fill()
    pixels = greys(pen)
    assert pixels[len(pixels) // 4] > 230 and pixels[2000] < 30


@pytest.mark.parametrize("has_matplotlib", [True, False])
def test_a_chart_has_light_text_on_dark_paper(has_matplotlib, greys, monkeypatch):
    monkeypatch.setattr(rendering, "_has_matplotlib", lambda: has_matplotlib)
    pixels = greys(he.plots.growth(12))
    assert pixels[len(pixels) * 3 // 4] < 30 and pixels[-300] > 180
