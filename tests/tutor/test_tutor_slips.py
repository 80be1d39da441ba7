"""One slip in the solution of a lesson's exercise, and what the tutor says about it."""

import linecache
import math

import pytest
from our_bank import bank

import hanoi_edu as he
from hanoi_edu.checking.running.source import define

NO_RETURN = "ends without reaching a `return`"
SLIPS = [
    ("replace-a-letter", "return new + rest", "return new", "do with the smaller answer"),
    ("replace-a-letter", "return text[0] + rest", "return text[0]", "do with the smaller answer"),
    ("replace-a-letter", "return text[0] + rest", "text[0] + rest", NO_RETURN),
    ("running-totals", "(numbers, 0)", "(numbers, 1)", "starts the recursion"),
    ("running-totals", "(numbers, 0)", "(numbers, [])", "starts the recursion"),
    ("first-index", "wanted, 0)", "wanted, 1)", "starts the recursion"),
    ("search-any-tree", "tree.value == wanted", "tree == wanted", "base case run"),
    ("count-the-files", "files + count_files(inner)", "files + 1", "never calls itself"),
    ("count-the-files", "    return files", "        return files", "how far it is indented"),
    ("keep-the-evens", "    return rest", "        return rest", "how far it is indented"),
    ("roll-the-dice", "    return count", "        return count", "not looked at yet"),
    ("unpack-a-text", "= read_row(rest)", "= read_piece(rest)", "Which function reads a row?"),
    ("unpack-a-text", "read_row(text[2:])", "read_piece(text[2:])", "Which function reads a row?"),
    ("yield-backwards", "yield from backwards", "yield backwards", "yields the generator"),
    ("cut-into-tokens", "yield text[:length]", "yield [text[:length]]", "What does line 6 do, and"),
    ("fill-the-bag", "max(take, leave)", "take + leave", "do with the smaller answer"),
    ("load-the-van", "[weights[0]] + rest", "rest.append(weights[0])", "`append` changes a list"),
    ("load-the-van", "[weights[0]] + rest", "weights[0] + rest", "in square brackets"),
    ("small-or-capital", "[0].upper()", "[0].upper", "only with round brackets"),
    ("count-the-files", "files = 0", "files = 1", "so it is a base case"),
    ("fast-times", "n // 2", "n / 2", "divide with `//`"),
    ("count-the-walks", '    maze[row][col] = "."', '        maze[row][col] = "."', "too early"),
    (
        "size-of-a-room",
        "    return cells",
        '    grid[row][col] = "."\n    return cells',
        "too early",
    ),
    ("square-bumps", "pen.left(90)", "pen.left(60)", "Check each turn"),
    ("square-bumps", "pen.forward(", "pen.foward(", "name after the dot"),
    ("square-bumps", "(length)\n        return", "(length)", "What should end it?"),
    ("square-bumps", "    if depth", "    pen = he.Pen()\n    if depth", "makes a new pen"),
    ("square-bumps", "(pen, length / 3", "(length / 3", "one argument for each parameter"),
]


@pytest.mark.parametrize("name, right, wrong, words", SLIPS)
def test_the_slipped_line_is_named_and_the_solution_is_not_shown(name, right, wrong, words):
    exercise = bank()[name]
    solution = exercise.reference_answer()
    line = solution[: solution.index(right)].count("\n") + 1
    fn = define(solution.replace(right, wrong, 1), exercise.function, exercise.given)
    feedback = exercise.judge(fn)
    assert feedback.line == line
    assert words in str(feedback)
    assert right.strip() in wrong or right not in str(feedback)


def test_a_loop_that_ends_with_no_return_is_asked_for_one():
    exercise = bank()["gives-up-too-early"]
    source = exercise.reference_answer().removesuffix("    return False")
    assert "gets to the end of the function" in str(exercise.judge(define(source, "can_pay")))


def test_a_fraction_is_pointed_out_unless_the_reference_has_them_too():
    source = "def f(n):\n    return 0 if n < 1 else 1 + f(n / 10)"
    assert "`f(0.5)`" in str(he.diagnose(define(source, "f"), inputs=[5]).feedback)
    wrong = define(source.replace("1 +", "2 +"), "f")
    report = he.diagnose(wrong, inputs=[5], reference=define(source, "f"))
    assert report.verdict == "wrong" and "//" not in str(report.feedback)


def test_a_right_drawing_is_shown():
    exercise = bank()["square-bumps"]
    feedback = exercise.judge(define(exercise.reference_answer(), exercise.function))
    assert feedback.status == "right" and feedback.picture.alt == "A drawing of 125 strokes."


def test_a_return_of_none_is_not_called_a_missing_return():
    source = "def f(n):\n    if n == 0:\n        return []\n    return f(n - 1).append(n)"
    report = he.diagnose(define(source, "f"), inputs=[0, 1, 2], reference=lambda n: [1, 2][:n])
    assert report.line == 4 and NO_RETURN not in str(report.feedback)


def test_a_call_of_a_similar_function_from_another_cell_is_blamed_on_the_caller():
    names = {}
    for source in (
        "def total(items):\n    return items[0] + total(items[1:]) if items else 0",
        "def f(items):\n    if not items:\n        return 1\n    return items[0]*total(items[1:])",
    ):
        exec(compile_cell(source), names)
    inputs = [[], [3], [2, 3], [4, 2, 3]]
    report = he.diagnose(names["f"], inputs=inputs, reference=math.prod)
    assert (report.fault, report.line) == ("wrong-smaller-call", 4)


def compile_cell(source):
    name = f"<cell {len(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    return compile(source, name, "exec")


def judged(name, source):
    exercise = bank()[name]
    return exercise.judge(define(source, exercise.function, exercise.given))


def test_one_slip_in_several_lines_is_not_called_another_fault():
    source = """def f(n):
    seen.append(n)
    if n < 2:
        return n
    if n % 2:
        return f(n - 1) + 3
    return f(n - 1) + 3"""
    fn = define(source, "f", "seen = []")
    said = str(he.diagnose(fn, inputs=list(range(7)), reference=lambda n: n).feedback)
    assert "but not all of it" in said and "another fault" not in said


def test_a_condition_is_not_blamed_for_leading_to_a_wrong_line():
    source = """def tokens(text):
    if text == "":
        return
    n = count_digits(text)
    if n > 0:
        yield float(text[:n])
    elif text[0] != " ":
        yield text[0]
    yield from tokens(text[max(n, 1):])"""
    assert judged("cut-into-tokens", source).line in (None, 6)


def test_no_line_is_blamed_for_a_case_that_is_missing():
    source = """def remove(link, value):
    if link is None or link.next is None:
        return link
    if link.next.value == value:
        link.next = link.next.next
        return link
    remove(link.next, value)
    return link"""
    feedback = judged("remove-a-link", source)
    assert (feedback.mistake, feedback.line) == ("base-case-missing", None)


def test_a_wrong_value_to_start_from_is_asked_about():
    source = """def f(tree):
    best = 0
    for child in tree[1]:
        best = max(best, f(child))
    if tree[0] > best:
        best = tree[0]
    return best"""
    leaf, tree = (-3, []), (-5, [(-2, []), (-7, [])])
    assert he.diagnose(define(source, "f"), examples=[((leaf,), -3)]).line in (None, 2)
    report = he.diagnose(define(source, "f"), examples=[((tree,), -2), (((3, []),), 3)])
    assert report.line == 2 and "value to start from" in str(report.feedback)


def test_a_loop_over_a_smaller_generator_does_not_hide_the_base_case():
    source = (
        "def f(n):\n    if n == 1: return\n    yield n\n    for x in f(n - 1):\n        yield x"
    )
    reference = define(source.replace("== 1", "== 0"), "f")
    report = he.diagnose(define(source, "f"), inputs=[0, 1, 3], reference=reference)
    assert (report.fault, report.line) == ("base-case-missing", 2)
