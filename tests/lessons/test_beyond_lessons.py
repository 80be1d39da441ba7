"""What the prose of lessons 13 to 19 states, checked with the lessons' own code."""

import re
from functools import lru_cache

import pytest
from lessons.lesson_code import lesson, printed
from our_bank import bank

import hanoi_edu as he
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises import Code


def results(function, *arguments):
    return [call.result for call in he.trace(function, *arguments).calls]


def calls_made(function, *arguments):
    """Count the calls of a run that is too long to trace."""
    uncached = lru_cache(maxsize=0)(function)
    function.__globals__[function.__name__] = uncached
    uncached(*arguments)
    return uncached.cache_info().misses


def drawn(function, length, depth):
    pen = he.Pen()
    function(pen, length, depth)
    return pen


def test_lesson_13():
    its = lesson(13)
    assert results(its.total, [3, 1, 4, 2])[::-1] == [0, 2, 6, 7, 10]
    runs = [he.trace(its.is_palindrome, word) for word in ("racecar", "noon", "reader")]
    assert [run.calls[-1].args["text"] for run in runs] == ["e", "", "ad"]
    assert [run.result for run in runs] == [True, True, False]
    assert its.count("banana", "a") == 3
    assert results(its.add_to, [3, 1, 4], 0) == [8] * 4
    assert (its.recursion_frames(30), its.loop_frames(30)) == (31, 1)

    def mystery(items):
        return items[0] - mystery(items[1:]) if items else 0

    assert results(mystery, [9, 4, 2]) == [7, 2, 2, 0]


def test_lesson_14():
    its = lesson(14)
    assert len(results(its.deep_sum, [1, [2, [3, 4]], 5])) == 8
    assert its.numbers.left.right.value == 4
    assert (its.size(its.numbers), its.height(its.numbers)) == (5, 3)
    for wanted, path in [(4, [5, 2, 4]), (3, [5, 2, 4, None])]:
        trees = [call.args["tree"] for call in he.trace(its.search, its.numbers, wanted).calls]
        assert [tree and tree.value for tree in trees] == path
    assert (its.tree_size(6), its.tree_height(6)) == (63, 6)
    moves = printed(its.in_order, its.move_tree(3, "A", "B", "C"))
    assert moves == printed(its.hanoi, 3, "A", "B", "C")


@pytest.mark.parametrize("place, values", [(0, "52148"), (1, "12458"), (2, "14285")])
def test_the_three_traversals(place, values):
    calls = ["in_order(tree.left)", "in_order(tree.right)"]
    old, new = ("\n    ".join([*calls[:i], "print(tree.value)", *calls[i:]]) for i in (1, place))
    its = lesson(14, old, new)
    assert printed(its.in_order, its.numbers) == list(values)


def test_lesson_15():
    its = lesson(15)
    assert printed(its.show_subsets, [1, 2], []) == ["[1, 2]", "[1]", "[2]", "[]"]
    assert len(set(printed(its.show_subsets, [1, 2, 3], []))) == 8
    assert lesson(15, "return [[]]", "return []").subsets([1, 2, 3]) == []
    assert len(set(its.permutations("abc"))) == 6
    assert (its.subset_count(8), its.permutation_count(8)) == (256, 40_320)
    assert (its.ways(4, [2, 1]), its.paths(2, 2)) == (3, 6)
    corners = [call.args for call in he.trace(its.paths, 2, 2).calls]
    assert corners.count({"down": 1, "right": 1}) == 2


def test_lesson_15_shows_repeated_work_and_its_cure():
    its, coins = lesson(15), [50, 20, 10, 5, 2, 1]
    problems = [call.args for call in he.trace(its.ways, 4, [2, 1]).calls]
    assert problems.count({"amount": 2, "coins": [1]}) == 2
    assert (its.ways(100, coins), calls_made(its.ways, 100, coins)) == (4562, 209_415)
    run = he.trace(its.ways_memo, 100, coins, {})
    assert (run.result, run.call_count) == (4562, 477)


def test_lesson_16_grids():
    its = lesson(16)
    its.fill(its.grid, 0, 0)
    assert its.grid == [list("oo#"), list("o#.")]
    unmarked = lesson(16, 'grid[row][col] = "o"', "pass")
    with pytest.raises(RecursionError):
        unmarked.fill(unmarked.grid, 0, 0)
    no_undo = lesson(16, 'maze[row][col] = "."', "pass")
    assert its.escape(its.maze, 0, 0) and no_undo.escape(no_undo.maze, 0, 0)
    assert (its.maze[0], its.maze[1][0], no_undo.maze[1][0]) == (list("ooE"), ".", "o")


def test_lesson_16_queens():
    its = lesson(16)
    assert its.place(4, []) == [1, 3, 0, 2]
    assert its.place(3, queens := []) is None and queens == []
    assert [col for col in range(4) if its.safe([1], col)] == [3]
    assert (its.with_pruning(8), its.without_pruning(8)) == (2057, 19_173_961)
    test = "if safe(queens, col):\n            calls"
    unpruned = lesson(16, test, test.replace("safe(queens, col)", "n > len(queens)"))
    assert unpruned.calls_from(4, []) == its.without_pruning(4)


def test_lesson_16_loses_its_answers_until_it_copies_them():
    mended = lesson(16, "answers.append(queens)", "answers.append(queens.copy())")
    for its, expected in [(lesson(16), [[], []]), (mended, [[1, 3, 0, 2], [2, 0, 3, 1]])]:
        its.place_all(4, [], its.answers)
        assert its.answers == expected


def test_lesson_17():
    its = lesson(17)
    marks = [y2 for _x1, y1, _x2, y2 in drawn(its.ruler, 320, 3).lines if y2 > y1]
    assert marks == [15 * move.disk for move in he.solve(3)]
    for function, end in [(its.ruler, 300), (its.koch, 300), (its.branch, 0), (its.sierpinski, 0)]:
        pen = drawn(function, 300, 3)
        assert (*pen.position(), pen.heading()) == pytest.approx((end, 0, 0))
    lines = drawn(its.koch, 300, 3).lines
    length = sum(abs(complex(x2 - x1, y2 - y1)) for x1, y1, x2, y2 in lines)
    assert length == pytest.approx(its.curve_length(3), rel=1e-4)
    assert len(drawn(its.koch, 300, 2).lines) == 16
    _trunk, first, second = drawn(lesson(17, "pen.backward(length)", "pass").branch, 100, 2).lines
    assert second[:2] == first[2:]
    calls = he.trace(its.sierpinski, he.Pen(), 300, 2).calls
    assert [call.args["depth"] for call in calls].count(0) == 9


def test_lesson_18():
    its = lesson(18)
    evens = its.Link(2, its.Link(4, six := its.Link(6)))
    copied = its.insert_copy(evens, 5)
    assert copied is not evens and copied.next is not evens.next and copied.next.next.next is six
    assert its.insert_copy(evens, 1).next is evens
    four = evens.next
    assert its.insert(evens, 5) is evens and evens.next is four and four.next.next is six
    assert list(lesson(18, "yield from values", "values").values(its.tower)) == [1]
    assert next(its.moves(64, "A", "B", "C")) == "A -> B"


def test_lesson_19():
    its = lesson(19)
    assert its.read_sum("2+3*4") == (["+", 2, ["*", 3, 4]], "")
    assert its.read_sum("2+3)*4") == (["+", 2, 3], ")*4")
    assert results(its.read_sum, "2*3+4")[1] == (["*", 2, 3], "+4")
    assert [he.trace(its.read_sum, text).max_depth for text in ("7", "(7)", "((7))")] == [3, 6, 9]
    assert its.calculate("2*(3+4*(1+1))") == 22
    with pytest.raises(ValueError, match=r"cannot read 2\+3"):
        its.calculate("12+3")
    assert its.as_text(its.read_difference("8-3-2")[0]) == "((8-3)-2)"


@pytest.mark.parametrize("number", range(13, 20))
def test_a_lesson_has_six_exercises_or_more_and_three_are_written_from_scratch(number):
    exercises = [each for each in bank().values() if each.lesson == number]
    assert len(exercises) >= 6
    assert sum(isinstance(each, Code) and each.task == "write" for each in exercises) >= 3


@pytest.mark.parametrize("number", [13, 14, 15, 16, 18, 19])
def test_a_lesson_has_an_exercise_of_level_3(number):
    assert 3 in {each.level for each in bank().values() if each.lesson == number}


def test_no_sentence_ends_in_a_number_that_markdown_takes_for_a_list():
    wrapped = re.compile(r"[\w`,]\n1\. ")
    assert [each.id for each in bank().values() if wrapped.search(each.statement)] == []


@pytest.mark.parametrize(
    "name, end",
    [
        ("trace-the-rest", "result = blend([{a}, {b}, 3])"),
        ("lost-subtotal", "result = add_all([{a}, [10, 20], {b}])"),
        ("forgotten-undo", "result = len(path)"),
        ("shared-links", "result = [old.value, old.next.value]"),
        ("trace-the-links", "result = Link(1, Link({a}, Link(2, Link({b}, Link(4))))).hop()"),
        ("minus-from-the-right", "result = difference('{a}-{b}-2')"),
        ("trace-two-functions", "result = plus([{a}, 2, {b}])"),
    ],
)
def test_a_prediction_is_what_its_code_does(name, end):
    for numbers in bank()[name].versions():
        version, names = bank()[name].with_numbers(numbers), {"Link": lesson(18).Link}
        code = version.say(version.statement).split("```python")[1].split("```")[0]
        exec(code + end.format(**numbers), names)
        assert names["result"] == version.reference_answer()


OTHER_RIGHT_ANSWERS = {
    "first-index": """
def index_of(items, wanted, i=0):
    if i >= len(items):
        return -1
    return i if items[i] == wanted else index_of(items, wanted, i + 1)""",
    "running-totals": """
def running_totals(numbers):
    return running_totals(numbers[:-1]) + [sum(numbers)] if numbers else []""",
    "flatten-a-list": """
def flatten(items):
    if not isinstance(items, list):
        return [items]
    return flatten(items[0]) + flatten(items[1:]) if items else []""",
    "cancel-the-pairs": """
def cancel_pairs(text, kept=""):
    if not text:
        return kept
    return cancel_pairs(text[1:], kept[:-1] if kept.endswith(text[0]) else kept + text[0])""",
    "longest-path-in-tree": """
def height(tree):
    return 1 + max(height(tree.left), height(tree.right)) if tree else 0

def longest_path(tree):
    if tree is None:
        return 0
    through = height(tree.left) + 1 + height(tree.right)
    return max(through, longest_path(tree.left), longest_path(tree.right))""",
    "every-sum": """
def all_sums(n):
    if n == 0:
        return [[]]
    ways = [[k] + rest for k in range(n, 0, -1) for rest in all_sums(n - k)]
    return [way for way in ways if way == sorted(way, reverse=True)]""",
    "every-team": """
def all_teams(people, k):
    if k == 0:
        return [""]
    return [t + p for i, p in enumerate(people) for t in all_teams(people[i + 1:], k - 1)]""",
    "size-of-a-room": """
def room_size(grid, row, col, seen=None):
    seen = set() if seen is None else seen
    inside = 0 <= row < len(grid) and 0 <= col < len(grid[0])
    if not inside or grid[row][col] == "#" or (row, col) in seen:
        return 0
    seen.add((row, col))
    near = [(row, col - 1), (row, col + 1), (row - 1, col), (row + 1, col)]
    return 1 + sum(room_size(grid, r, c, seen) for r, c in near)""",
    "load-the-van": """
def exact_load(weights, goal):
    if goal == 0:
        return []
    for i, weight in enumerate(weights):
        rest = exact_load(weights[:i], goal - weight) if weight <= goal else None
        if rest is not None:
            return rest + [weight]""",
    "hills-in-hills": """
def hills(pen, length, depth):
    if depth > 0:
        pen.left(60)
        for side in range(3):
            pen.forward(length)
            pen.right(120)
        pen.right(60)
        for half in range(2):
            hills(pen, length / 2, depth - 1)
            pen.forward(length / 2)
        pen.backward(length)""",
}


@pytest.mark.parametrize("name", OTHER_RIGHT_ANSWERS)
def test_a_right_answer_in_another_style_passes(name):
    exercise = bank()[name]
    feedback = exercise.judge(define(OTHER_RIGHT_ANSWERS[name], exercise.function, exercise.given))
    assert feedback.status == "right", feedback
