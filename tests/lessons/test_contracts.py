"""Each model function of a lesson keeps its stated contract, on generated inputs."""

import copy
import itertools
import math
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lessons.lesson_code import lesson, printed

import hanoi_edu as he

generated = settings(max_examples=40, deadline=None, derandomize=True, database=None)
numbers = st.lists(st.integers(-5, 5), max_size=7)
words = st.text("abc", max_size=5)
pegs = st.permutations("ABC")
disks = st.integers(0, 5)


def after(position, moves, roads=None):
    """The position after these pairs of pegs, each of which must be a legal move."""
    position = list(position)
    for source, target in moves:
        disk = position.index(source)
        assert target not in position[: disk + 1]
        assert roads is None or source + target in roads
        position[disk] = target
    return "".join(position)


def printed_moves(function, *arguments):
    return [line.split()[-3::2] for line in printed(function, *arguments)]


@generated
@given(disks, pegs, st.text("ABC", max_size=2))
def test_every_hanoi_moves_the_top_disks_in_the_fewest_moves(n, roles, larger):
    printing = [lesson(number).hanoi for number in (3, 4, 14)] + [lesson(4).book_hanoi] * (n > 0)
    solutions = [printed_moves(each, n, *roles) for each in printing]
    solutions += [lesson(8).moves(n, *roles), lesson(12).hanoi(n, *roles)]
    solutions += [[move.split(" -> ") for move in lesson(18).moves(n, *roles)]]
    solutions += [printed_moves(lesson(14).in_order, lesson(14).move_tree(n, *roles))]
    for moves in solutions:
        assert after(roles[0] * n + larger, moves) == roles[2] * n + larger
        assert len(moves) == 2**n - 1
    assert lesson(8).count(n, *roles) == lesson(8).count_cached(n, *roles) == 2**n - 1


@pytest.mark.parametrize("n", range(7))
def test_the_solutions_that_use_loops(n):
    its, shortest = lesson(9), list(he.solve(n))
    pairs = [[move.source, move.target] for move in shortest]
    assert printed_moves(its.hanoi_stack, n) == printed_moves(its.hanoi_loop, n) == pairs
    assert [its.move_number(n, k) for k in range(1, 2**n)] == shortest
    assert [its.disk_of(k) for k in range(1, 2**n)] == [move.disk for move in shortest]
    assert after("A" * n, [move[1:] for move in lesson(2).by_states(n)]) == "C" * n


@generated
@given(st.text("ABC", max_size=5), st.sampled_from("ABC"))
def test_finishing_from_any_position(position, target):
    its, goal = lesson(10), target * len(position)
    moves = its.finish(position, target)
    assert after(position, moves) == goal
    assert len(moves) == its.distances(position)[goal]
    tops = {peg: (position + "ABC").index(peg) for peg in "ABC"}
    legal = [(a, b) for a in set(position) for b in "ABC" if tops[a] < tops[b]]
    assert sorted(its.neighbours(position)) == sorted(after(position, [move]) for move in legal)


@pytest.mark.parametrize("n", range(5))
def test_the_variants_keep_to_their_roads(n):
    its, line, circle = lesson(11), ["AB", "BA", "BC", "CB"], ["AB", "BC", "CA"]
    jobs = [(its.end_to_end, its.end_to_end_count, line, roles) for roles in ("ABC", "CBA")]
    jobs += [(its.one_step, its.one_step_count, circle, roles) for roles in ("ACB", "BAC", "CBA")]
    jobs += [(its.two_steps, its.two_steps_count, circle, roles) for roles in ("ABC", "BCA", "CAB")]
    for function, count, roads, roles in jobs:
        moves = printed_moves(function, n, *roles)
        assert (after(roles[0] * n, moves, roads), len(moves)) == (roles[2] * n, count(n))
    twice = [[source, target] for _disk, source, target in he.solve(n) for _twin in range(2)]
    assert printed_moves(its.doubles, n, *"ABC") == twice


@generated
@given(st.integers(0, 12), st.permutations("ABCD"))
def test_four_pegs(n, roles):
    moves = lesson(12).four_pegs(n, *roles)
    assert (after(roles[0] * n, moves), len(moves)) == (roles[3] * n, lesson(12).fewest(n))


@generated
@given(st.integers(0, 15), st.integers(-4, 4))
def test_functions_of_numbers(n, x):
    assert lesson(3).weight(n) == sum(range(n + 1))
    assert lesson(5).F(n) == 2**n - 1
    assert lesson(6).my_function(n) == "*" * n
    assert lesson(6, "n == 0:                 #", "n <= 0:  #").trips(n) == math.ceil(n / 2)
    assert lesson(7).slow_power(x, n) == lesson(7).fast_power(x, n) == x**n
    its, fibonacci = lesson(8), round(((1 + 5**0.5) / 2) ** n / 5**0.5)
    assert {lesson(6).fib(n), its.fib(n), its.fib_memo(n, {}), its.fib_cached(n)} == {fibonacci}


@generated
@given(numbers, numbers, st.integers(-6, 6))
def test_functions_of_lists(items, others, x):
    its, before = lesson(7), list(items)
    assert its.contains(sorted(items), x) is (x in items)
    assert its.merge(sorted(items), sorted(others)) == sorted(items + others)
    assert its.merge_sort(items) == sorted(items)
    its = lesson(13)
    assert its.total(items) == its.total_by_loop(items) == its.add_to(items, x) - x == sum(items)
    assert its.count(items, x) == items.count(x)
    assert all(its.count_from(items, x, i) == items[i:].count(x) for i in range(len(items) + 1))
    assert items == before


@generated
@given(words, words)
def test_palindromes(half, middle):
    text = half + middle + half[::-1]
    assert lesson(13).is_palindrome(text) is (text == text[::-1])


@generated
@given(st.recursive(st.integers(-9, 9), st.lists, max_leaves=10))
def test_the_sum_of_nested_data(data):
    flat = str(data).translate(str.maketrans("[],", "   ")).split()
    assert lesson(14).deep_sum(data) == sum(map(int, flat))


@generated
@given(st.lists(st.integers(0, 12), unique=True), st.integers(0, 12))
def test_functions_of_search_trees(values, wanted):
    its, tree, depths = lesson(14), None, [0]
    for value in values:
        parent, side, node, depth = None, "", tree, 1
        while node:
            parent, side = node, "left" if value < node.value else "right"
            node, depth = getattr(node, side), depth + 1
        if parent:
            setattr(parent, side, its.Node(value))
        else:
            tree = its.Node(value)
        depths.append(depth)
    assert (its.size(tree), its.height(tree)) == (len(values), max(depths))
    assert its.search(tree, wanted) is (wanted in values)
    assert printed(its.in_order, tree) == list(map(str, sorted(values)))


@generated
@given(numbers, numbers, words)
def test_subsets_and_permutations(items, chosen, text):
    its, sizes = lesson(15), range(len(items) + 1)
    subsets = [list(each) for size in sizes for each in itertools.combinations(items, size)]
    assert sorted(its.subsets(items)) == sorted(subsets)
    shown = printed(its.show_subsets, items, chosen)
    assert Counter(shown) == Counter(str(chosen + each) for each in subsets)
    assert sorted(its.permutations(text)) == sorted(map("".join, itertools.permutations(text)))


@generated
@given(st.integers(0, 12), st.lists(st.integers(1, 7), unique=True, max_size=3), disks)
def test_counting_the_ways(amount, coins, right):
    its = lesson(15)
    totals = itertools.product(*(range(0, amount + 1, coin) for coin in coins))
    expected = sum(sum(each) == amount for each in totals)
    assert its.ways(amount, coins) == its.ways_memo(amount, coins, {}) == expected
    assert its.paths(amount, right) == math.comb(amount + right, right)


def cells(grid, kinds):
    return {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell in kinds}


def reached(start, allowed):
    """The cells that steps through `allowed` lead to from `start`."""
    found, todo = set(), [start]
    while todo:
        row, col = cell = todo.pop()
        if cell in allowed - found:
            found.add(cell)
            todo += [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
    return found


@settings(generated, max_examples=150)
@given(st.lists(st.text("....#E", max_size=4), max_size=4), st.integers(-1, 3), st.integers(-1, 3))
@example([".#E", "###"], 0, 0)
@example(["..E"], 0, 0)
@example([".", "#", "E"], 0, 0)
@example(["...", "..", "#.E"], 0, 0)
def test_filling_and_escaping_in_any_grid(rows, row, col):
    its, before, start = lesson(16), list(map(list, rows)), (row, col)
    grid, maze = copy.deepcopy(before), copy.deepcopy(before)
    its.fill(grid, row, col)
    assert cells(grid, "o") == reached(start, cells(before, "."))
    exits = cells(before, "E")
    has_way = bool(exits & reached(start, cells(before, ".E")))
    assert its.escape(maze, row, col) is has_way
    if has_way:
        assert cells(maze, "o") == reached(start, cells(maze, "o")) <= cells(before, ".")
        assert exits & reached(start, cells(maze, "oE"))
    else:
        assert maze == before


@pytest.mark.parametrize("n", range(7))
def test_queens_from_every_safe_beginning(n):
    its = lesson(16, "answers.append(queens)", "answers.append(queens.copy())")

    def is_peaceful(queens):
        lines = [{col + slope * row for row, col in enumerate(queens)} for slope in (-1, 0, 1)]
        return all(len(each) == len(queens) for each in lines)

    solutions = [list(each) for each in itertools.permutations(range(n)) if is_peaceful(each)]
    for length in range(min(n, 3) + 1):
        for begun in map(list, filter(is_peaceful, itertools.permutations(range(n), length))):
            assert all(its.safe(begun, col) == is_peaceful([*begun, col]) for col in range(n))
            expected = [each for each in solutions if each[:length] == begun]
            assert its.place(n, begun.copy()) == next(iter(expected), None)
            its.place_all(n, begun, answers := [])
            assert answers == expected


@generated
@given(st.integers(1, 400), st.integers(0, 3), st.integers(0, 359))
def test_where_each_fractal_leaves_the_pen(length, depth, heading):
    its, angle = lesson(17), math.radians(heading)
    for function, far in [(its.ruler, 1), (its.koch, 1), (its.branch, 0), (its.sierpinski, 0)]:
        pen = he.Pen()
        pen.left(heading)
        function(pen, length, depth)
        end = (far * length * math.cos(angle), far * length * math.sin(angle), heading)
        assert (*pen.position(), pen.heading()) == pytest.approx(end, abs=1e-4)


def chain(values):
    return lesson(18).Link(values[0], chain(values[1:])) if values else None


def links_of(link):
    return [link, *links_of(link.next)] if link else []


def values_of(link):
    return [each.value for each in links_of(link)]


@generated
@given(numbers.map(sorted), numbers, st.integers(-6, 6))
def test_functions_that_leave_a_linked_list_as_it_was(items, others, x):
    its, link = lesson(18), chain(items)
    assert [each.length() for each in links_of(link)] == list(range(len(items), 0, -1))
    assert values_of(its.insert_copy(link, x)) == sorted([*items, x])
    assert values_of(its.reverse_copy(link, chain(others))) == items[::-1] + others
    assert list(its.values(link)) == values_of(link) == items


@generated
@given(numbers, numbers, st.integers(-6, 6))
def test_functions_that_change_links_use_every_old_link(items, others, x):
    its, up, others_up = lesson(18), sorted(items), sorted(others)
    for function, lists, more, expected in [
        (its.insert, [up], [x], sorted([*items, x])),
        (its.reverse, [items, others], [], items[::-1] + others),
        (its.merge, [up, others_up], [], sorted(items + others)),
    ]:
        firsts = list(map(chain, lists))
        old = {link for first in firsts for link in links_of(first)}
        result = function(*firsts, *more)
        assert values_of(result) == expected and old <= set(links_of(result))


def joined(parts, operators):
    return st.builds(str.join, st.sampled_from(operators), st.lists(parts, min_size=1, max_size=3))


def texts(operators):
    def longer(inner):
        return joined(inner | inner.map("({})".format), operators)

    return st.recursive(st.sampled_from("0123789"), longer, max_leaves=8)


@generated
@given(texts("+*"), st.sampled_from(["", ")", ")*4", "5", "-1"]))
def test_the_calculator_agrees_with_python_and_leaves_the_rest(text, rest):
    its = lesson(19)
    tree, left_over = its.read_sum(text + rest)
    assert left_over == rest
    assert its.evaluate(tree) == its.calculate(text) == eval(text)
    assert its.read_sum(its.as_text(tree)) == (tree, "")
    assert its.read_item(f"({text})*2{rest}") == (tree, f"*2{rest}")
    assert its.read_product(f"({text})*2+3{rest}") == (["*", tree, 2], f"+3{rest}")


@settings(generated, max_examples=200)
@given(st.text("12+*()", max_size=5))
@example("")
@example("2+")
@example("(2")
def test_the_calculator_refuses_a_text_outside_its_grammar(text):
    short = text.replace("1", "2")
    for _round in text:
        short = short.replace("(2)", "2").replace("2+2", "2").replace("2*2", "2")
    if short == "2":
        assert lesson(19).calculate(text) == eval(text)
    else:
        with pytest.raises((ValueError, IndexError)):
            lesson(19).calculate(text)


@generated
@given(joined(texts("+*").map("({})*2".format), "-"))
def test_a_difference_groups_from_the_left(text):
    tree, rest = lesson(19).read_difference(text + "+1")
    assert (eval(lesson(19).as_text(tree)), rest) == (eval(text), "+1")
