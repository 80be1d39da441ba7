"""he.Pen against Python's own turtle, and the comparison of two drawings."""

import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_edu.drawing.pen import Pen
from hanoi_edu.drawing.pen_marks import Comparison

numbers = st.integers(-200, 200)
commands = st.one_of(
    st.tuples(st.sampled_from(["fd", "bk", "lt", "rt", "seth", "setx", "sety"]), numbers),
    st.tuples(st.sampled_from(["goto", "circle"]), numbers.filter(bool), numbers),
    st.just(("home",)),
)


def koch(pen, length, depth, turn=60):
    if depth == 0:
        return pen.forward(length)
    for angle in (turn, -2 * turn, turn, 0):
        koch(pen, length / 3, depth - 1, turn)
        pen.left(angle)


def koch_lines(*arguments):
    pen = Pen()
    koch(pen, *arguments)
    return json.loads(json.dumps(pen.lines))


@given(st.lists(commands, max_size=12))
def test_the_pen_goes_where_the_turtle_goes(script):
    ours, theirs = Pen(), pytest.importorskip("turtle").TNavigator()
    theirs.speed = theirs._tracer = theirs._delay = lambda *_: 0
    for name, *arguments in script:
        getattr(ours, name)(*arguments)
        getattr(theirs, name)(*arguments)
    assert ours.pos() == pytest.approx(theirs.pos(), abs=1e-6)
    assert (ours.heading() - theirs.heading() + 180) % 360 == pytest.approx(180)


def test_the_pen_stands_in_for_the_module_and_its_screen():
    turtle = Pen()
    window, t = turtle.Screen(), turtle.Turtle()
    window.colormode(255)
    t.speed(0)
    t.color("dark green", (255, 0, 0))
    t.begin_fill()
    t.circle(10, steps=3)
    t.end_fill()
    t.up()
    t.goto(t.pos() + (5, 5))
    t.write("<b>")
    window.exitonclick()
    *_papers, fill, edge, words = ElementTree.fromstring(turtle.picture.svg)
    assert (fill.get("fill"), edge.get("stroke"), words.text) == ("#ff0000", "darkgreen", "<b>")


def test_bad_input_is_named(tmp_path):
    with pytest.raises(TypeError, match="needs a number here, and got '10'"):
        Pen().forward("10")
    with pytest.raises(ValueError, match="not a colour"):
        Pen().color("url(x)")
    with pytest.raises(ValueError, match="such as x.svg"):
        Pen().save(tmp_path / "x.png")


@given(st.lists(st.tuples(*[numbers] * 4), min_size=1, max_size=8), st.randoms())
def test_order_direction_and_splitting_make_no_difference(lines, random):
    pieces = []
    for x1, y1, x2, y2 in lines:
        share = random.random()
        middle = (x1 + share * (x2 - x1), y1 + share * (y2 - y1))
        pieces += [(*middle, x1, y1), (*middle, x2, y2)]
    random.shuffle(pieces)
    assert Comparison(pieces, lines).same
    assert Comparison([*pieces, (0, 0, 300, 300)], lines).extra
    assert Comparison(pieces, [*lines, (300, 0, 300, 0)]).missing


@pytest.mark.parametrize("wrong", [(300, 3), (300, 5), (297, 4), (300, 4, -60), (1e12, 1)])
def test_a_different_curve_is_told_apart(wrong):
    comparison = Comparison(koch_lines(*wrong), koch_lines(300, 4))
    assert not comparison.same and "only in yours" in comparison.picture.svg


def test_a_circle_is_the_same_from_any_start_and_nothing_is_not_a_drawing():
    first, second = Pen(), Pen()
    first.circle(50)
    second.up()
    second.circle(50, 100)
    second.down()
    second.circle(50, -360)
    assert Comparison(first.lines, second.lines).same
    assert Comparison([], first.lines).missing and Comparison([], []).same


@pytest.mark.parametrize("method", ["color", "pencolor", "fillcolor", "bgcolor", "dot"])
def test_a_misspelt_colour_is_refused(method):
    with pytest.raises(ValueError, match="""'gren'. Did you mean "green"?"""):
        getattr(Pen(), method)("gren")


@pytest.mark.parametrize("name", ["red7", "gray101", "#12", "zzzz", "none"])
def test_what_turtle_refuses_is_refused(name):
    with pytest.raises(ValueError, match="not a colour"):
        Pen().color(name)


@pytest.mark.parametrize(
    ("name", "shown"), [("Sky Blue", "skyblue"), ("gray20", "#333333"), ("navy blue", "#000080")]
)
def test_the_names_of_tk_are_known(name, shown):
    pen = Pen()
    pen.color(name)
    assert pen.pencolor() == shown


@pytest.mark.parametrize("method", ["clear", "reset"])
def test_a_pen_wipes_only_its_own_strokes_and_the_screen_wipes_all(method):
    first = Pen()
    first.bgcolor("yellow")
    first.forward(10)
    second, third = first.clone(), first.Turtle()
    second.forward(5)
    third.goto(0, 7)
    getattr(second, method)()
    assert first.lines == [[0, 0, 10, 0], [0, 0, 0, 7]]
    getattr(first, method)()
    assert first.lines == [[0, 0, 0, 7]] and "yellow" in first.picture.svg
    getattr(first.Screen(), method)()
    assert first.lines == [] and third.pos() == ((0, 0) if method == "reset" else (0, 7))
