"""Objects and calls are written as a learner would type them, where that is known to be true."""

import pytest

import hanoi_edu as he


class Wagon:
    def __init__(self, load, behind=None):
        self.load = load
        self.behind = behind

    def total_load(self, extra):
        return self.load + (self.behind.total_load(extra) if self.behind else extra)


def written(value):
    return repr(he.trace(lambda value: None, value).root).removeprefix("<lambda>(")[:-1]


@pytest.mark.parametrize(
    ("parameters", "body", "text"),
    [
        ("a, b=None", "self.a = a; self.b = b", "Box(1, Box(2))"),
        ("a, b", "self.a, self.b = a, b", "Box(1, None)"),
        ("a, b=0", "self.a, self.b = a, b", "Box(1, None)"),
        ("a, b", "self.second = b; self.a = a", "Box(1, 2)"),
        (
            "a, b=None, c=None, d=None",
            "self.a, self.b, self.c, self.d = a, b, c, d",
            "Box(1, None, 3)",
        ),
    ],
)
def test_a_constructor_that_only_stores_gives_the_short_form(parameters, body, text):
    names = {}
    exec(f"class Box:\n def __init__(self, {parameters}): {body}", names)
    assert written(eval(text, names)) == text


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("self.a = a + 1", "Box(a=2)"),
        ("self.a = 5", "Box(a=5)"),
        ("self.a = a; self.next = None", "Box(a=1, next=None)"),
        ("self.a = a; self.b = a", "Box(a=1, b=1)"),
        ("self.a = a; made.append(a)", "Box(a=1)"),
    ],
)
def test_any_other_constructor_is_not_run_and_the_fields_are_named(body, text):
    names = {"made": []}
    exec(f"class Box:\n def __init__(self, a): {body}", names)
    assert written(names["Box"](1)) == text and len(names["made"]) <= 1


def test_an_added_field_and_a_cycle_are_shown():
    marked, ring = Wagon(1), Wagon(1, Wagon(2))
    marked.seen, ring.behind.behind = True, ring
    assert written(marked) == "Wagon(load=1, behind=None, seen=True)"
    assert written(ring) == "Wagon(1, Wagon(2, <cycle>))"


def test_a_method_is_called_on_its_object():
    calls = he.trace(Wagon(3, Wagon(4)).total_load, 0).calls
    assert list(map(repr, calls)) == ["Wagon(3, Wagon(4)).total_load(0)", "Wagon(4).total_load(0)"]


def test_a_function_outside_the_class_is_no_method():
    def weigh(self):
        return self.load

    assert repr(he.trace(weigh, Wagon(3)).root) == "weigh(Wagon(3))"
