"""Code that uses Python's own turtle is pointed to he.Pen(). A stand-in module opens no window."""

import sys

import pytest

import hanoi_edu as he

WORKING = "def forward(n): pass\nclass Turtle:\n    def forward(self, n): pass\n"
NO_DISPLAY = "class TclError(Exception): pass\ndef forward(n): raise TclError('no display')\n"
NO_TKINTER = "raise ModuleNotFoundError('No module named _tkinter', name='_tkinter')\n"
INSIDE = "def draw():\n    import turtle\n    turtle.forward(1)"


@pytest.fixture
def turtle_is(tmp_path, monkeypatch):
    def install(source):
        (tmp_path / "turtle.py").write_text(source or "", encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setitem(sys.modules, "turtle", None)  # so that it is put back afterwards
        if source:
            del sys.modules["turtle"]

    return install


def shown(program):
    names = {"he": he, "__name__": "__main__"}
    exec(program, names)
    return repr(he.trace(names["draw"])), he.watch(names["draw"]).data["notice"]


@pytest.mark.parametrize(
    ("module", "program"),
    [
        (WORKING, "import turtle as tt\ndef draw(): tt.forward(1)"),
        (WORKING, "from turtle import *\ndef side(): forward(1)\ndef draw(): side()"),
        (WORKING, "import turtle\ndef draw(t=turtle.Turtle()): t.forward(1)"),
        (WORKING, "import turtle\nbob = turtle.Turtle()\ndef draw(): bob.forward(1)"),
        (NO_DISPLAY, "import turtle\ndef draw(): turtle.forward(1)"),
        (NO_TKINTER, INSIDE),
        (None, INSIDE),
    ],
)
def test_a_function_that_uses_turtle_is_pointed_to_the_pen(module, program, turtle_is):
    turtle_is(module)
    assert all("turtle = he.Pen()" in text for text in shown(program))


def test_a_function_that_took_the_advice_does_not_get_it_again(turtle_is):
    turtle_is(WORKING)
    program = "import turtle\nturtle = he.Pen()\ndef draw(): turtle.forward(1)"
    assert shown(program) == ("Calls: 1. Greatest depth: 1.", "")
