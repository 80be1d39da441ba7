"""Answers in beginners' styles, written by a model. Each is (the exercise's id, the code).

The wrong ones fail only on less usual inputs. The right ones are slow or unlike the solution.
"""

# ruff: noqa: E501

import re

_WRONG = """
# deep-has
def deep_has(data, wanted):
    found = False
    for item in data:
        if isinstance(item, list): found = deep_has(item, wanted)
        elif item == wanted: return True
    return found
# deep-has
def deep_has(data, wanted):
    for item in data:
        if not item: continue
        if item == wanted or isinstance(item, list) and deep_has(item, wanted): return True
    return False
# deep-has
def deep_has(data, wanted):
    hits = 0
    for item in data:
        hits += deep_has(item, wanted) if isinstance(item, list) else item == wanted
    return hits == 1
# prime-factors
def prime_factors(n):
    if n == 1: return []
    if n % 2 == 0: return [2] + prime_factors(n // 2)
    if n % 3 == 0: return [3] + prime_factors(n // 3)
    if n % 5 == 0: return [5] + prime_factors(n // 5)
    if n % 7 == 0: return [7] + prime_factors(n // 7)
    return [n]
# prime-factors
def prime_factors(n, primes=(2, 3, 5, 7, 11, 13, 17, 19)):
    if n == 1: return []
    if not primes: return [n]
    if n % primes[0] == 0: return [primes[0]] + prime_factors(n // primes[0], primes)
    return prime_factors(n, primes[1:])
# is-search-tree
def is_search_tree(tree, lo=None, hi=None):
    if tree is None: return True
    if lo and tree.value <= lo or hi is not None and tree.value >= hi: return False
    return is_search_tree(tree.left, lo, tree.value) and is_search_tree(tree.right, tree.value, hi)
# is-search-tree
def is_search_tree(tree, lo=None, hi=None):
    if tree is None: return True
    if lo is not None and tree.value <= lo or hi and tree.value >= hi: return False
    return is_search_tree(tree.left, lo, tree.value) and is_search_tree(tree.right, tree.value, hi)
# is-search-tree
def is_search_tree(t):
    if t is None: return True
    l, r = t.left, t.right
    if l and (l.value >= t.value or l.right and l.right.value >= t.value): return False
    if r and (r.value <= t.value or r.left and r.left.value <= t.value): return False
    return is_search_tree(l) and is_search_tree(r)
# is-search-tree
def is_search_tree(tree, lo=-100, hi=100):
    if tree is None: return True
    if not lo < tree.value < hi: return False
    return is_search_tree(tree.left, lo, tree.value) and is_search_tree(tree.right, tree.value, hi)
# same-shape
def same_shape(one, other):
    if not (one and other): return one is other
    if bool(one.right) != bool(other.right): return False
    if one.right and bool(one.right.left) != bool(other.right.left): return False
    return same_shape(one.left, other.left)
# values-on-level
def values_on_level(tree, level):
    if tree is None: return []
    if level == 0: return [tree.value]
    left = values_on_level(tree.left, level - 1)
    return left + [v for v in values_on_level(tree.right, level - 1) if v not in left]
# post-order-list
def post_order(tree):
    if not tree or not tree.value: return []
    return post_order(tree.left) + post_order(tree.right) + [tree.value]
# search-any-tree
def tree_has(tree, wanted):
    if not tree or not tree.value: return False
    return tree.value == wanted or tree_has(tree.left, wanted) or tree_has(tree.right, wanted)
# count-the-leaves
def leaves(tree):
    if tree is None: return set()
    return leaves(tree.left) | leaves(tree.right) or {tree.value}
def count_leaves(tree):
    return len(leaves(tree))
# count-the-files
def names(entry, name=""):
    if not isinstance(entry, dict): return {name}
    return {found for key in entry for found in names(entry[key], key)}
def count_files(entry):
    return len(names(entry))
# flatten-a-list
def flatten(items):
    if not items or items[0] == []: return items[1:]
    head = flatten(items[0]) if isinstance(items[0], list) else items[:1]
    return head + flatten(items[1:])
# deep-double
def deep_double(data):
    result = list(data)
    for item in data:
        result[data.index(item)] = deep_double(item) if isinstance(item, list) else 2 * item
    return result
# work-out
def work_out(e):
    if isinstance(e, int): return e
    a, b = work_out(e[0]), work_out(e[2])
    return e[1] == "+" and a + b or e[1] == "-" and a - b or a * b
# mend-digits
def digit_sum(n):
    if n % 100 == 0: return 0
    return n % 10 + digit_sum(n // 10)
# count-sevens
def count_sevens(n):
    if n % 100 == 0: return 0
    return (n % 10 == 7) + count_sevens(n // 10)
# largest-by-halves
def winner(items):
    if len(items) == 1: return items[0]
    left, right = winner(items[: len(items) // 2]), winner(items[len(items) // 2 :])
    return left > right and left or right
# mend-double-work
def heaviest(weights):
    if not weights: return None
    rest = heaviest(weights[1:])
    return rest if rest and rest > weights[0] else weights[0]
# first-index
def index_of(items, wanted, i=0):
    if i == len(items) or abs(items[i]) == abs(wanted): return i if i < len(items) else -1
    return index_of(items, wanted, i + 1)
# take-turns
def take_turns(first, second):
    if not any(first): return second
    return first[:1] + take_turns(second, first[1:])
# quick-sort
def quick_sort(numbers):
    if not numbers: return []
    p = numbers[0]
    same = [p, p] if p in numbers[1:] else [p]
    return quick_sort([x for x in numbers if x < p]) + same + quick_sort([x for x in numbers if x > p])
# best-harvest
def best_harvest(apples):
    if len(apples) <= 3: return max([0, *apples, sum(apples[::2])])
    if apples[0] + apples[2] > apples[1] + apples[3] or apples[0] >= apples[1]:
        return apples[0] + best_harvest(apples[2:])
    return best_harvest(apples[1:])
# make-the-goal
def can_make(numbers, goal):
    if goal <= 0: return goal == 0
    if numbers.count(goal / 2) > 1: return True
    return any(can_make([m for m in numbers if m != n], goal - n) for n in numbers)
# size-of-a-room
def room_size(grid, row, col):
    if row >= len(grid) or col >= len(grid[0]) or grid[row][col] != ".": return 0
    grid[row][col] = "x"
    around = [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]
    return 1 + sum(room_size(grid, r, c) for r, c in around if r >= 0 and c >= 0)
# first-word
def first_word(text):
    return text[0] + first_word(text[1:]) if text[:1].isalpha() else ""
# run-lengths
def run_lengths(text):
    if not text: return ""
    rest = run_lengths(text[1:])
    if rest[:1] != text[0]: return text[0] + "1" + rest
    if rest[1:].isdigit(): return text[0] + str(int(rest[1:]) + 1)
    return text[0] + str(int(rest[1]) + 1) + rest[2:]
# one-from-each
def one_from_each(groups):
    if not groups: return [""]
    return [c + rest for c in groups[0] for rest in one_from_each([g for g in groups if g != groups[0]])]
# rebuild-tree
def rebuild_tree(pre_order, in_order):
    if not pre_order or pre_order[0] < 0: return None
    i = in_order.index(pre_order[0])
    return Node(pre_order[0], rebuild_tree(pre_order[1:i + 1], in_order[:i]), rebuild_tree(pre_order[i + 1:], in_order[i + 1:]))
"""

_RIGHT = """
# prime-factors
def largest_below(n, d):
    return d if n % d == 0 else largest_below(n, d - 1)
def prime_factors(n):
    if n == 1: return []
    d = largest_below(n, n - 1)
    return [n // d] + prime_factors(d)
# prime-factors
def is_prime(n, d=2):
    return d >= n or n % d != 0 and is_prime(n, d + 1)
def prime_factors(n, d=2):
    if n == 1: return []
    if is_prime(d) and n % d == 0: return [d] + prime_factors(n // d)
    return prime_factors(n, d + 1)
# common-divisor
def common_divisor(a, b):
    if a == 0 or b == 0: return a + b
    return common_divisor(abs(a - b), min(a, b))
# shared-variable
def count_boxes(n):
    return 1 if n == 1 else count_boxes(n - 1) + 1 + count_boxes(n - 1)
# moves-of-one-disk
def disk_moves(n, disk):
    return 1 if n == disk else disk_moves(n - 1, disk) + disk_moves(n - 1, disk)
# fast-times
def times(x, n):
    if n == 0: return 0
    return x + times(x, n - 1) if n % 2 else times(x + x, n // 2)
# fast-times
def times(x, n):
    if x == 0: return 0
    return times(x // 2, n + n) + (n if x % 2 else 0)
# mend-double-work
def heaviest(weights):
    if len(weights) == 1: return weights[0]
    return max(heaviest(weights[: len(weights) // 2]), heaviest(weights[len(weights) // 2 :]))
# mend-search
def is_in(items, wanted):
    if len(items) <= 1: return items == [wanted]
    m = len(items) // 2
    return is_in(items[:m] if wanted < items[m] else items[m:], wanted)
# every-route
def orders(text):
    return [c + r for i, c in enumerate(text) for r in orders(text[:i] + text[i + 1:])] or [""]
def all_routes(down, right):
    return list(set(orders("D" * down + "R" * right)))
# bracket-strings
def strings(n):
    return [c + r for r in strings(n - 1) for c in "()"] if n else [""]
def is_balanced(text):
    return is_balanced(text.replace("()", "")) if "()" in text else text == ""
def bracket_strings(n):
    return [text for text in strings(2 * n) if is_balanced(text)]
# no-two-ones
def no_two_ones(n):
    if n <= 0: return [""]
    return [s for s in ["0" + r for r in no_two_ones(n - 1)] + ["1" + r for r in no_two_ones(n - 1)] if "11" not in s]
# make-the-goal
def can_make(numbers, goal):
    return goal == 0 or any(can_make(numbers[:i] + numbers[i + 1:], goal - n) for i, n in enumerate(numbers))
# load-the-van
def exact_load(weights, goal):
    if goal == 0: return []
    if goal < 0 or not weights: return None
    left = exact_load(weights[1:], goal)
    if left is not None: return left
    taken = exact_load(weights[1:], goal - weights[0])
    return None if taken is None else taken + weights[:1]
# colour-map
def every(n, colours):
    return [[c] + r for r in every(n - 1, colours) for c in colours[::-1]] if n else [[]]
def colour_map(n, borders, colours):
    for each in every(n, colours):
        if all(each[a] != each[b] for a, b in borders): return each
# best-harvest
def best_harvest(apples, memo={}):
    key = tuple(apples)
    if key not in memo:
        memo[key] = max([0] + [a + best_harvest(apples[i + 2:]) for i, a in enumerate(apples)])
    return memo[key]
# edit-distance
from functools import cache
@cache
def edit_distance(old, new):
    if not old or not new: return len(old + new)
    return min(edit_distance(old[1:], new) + 1, edit_distance(old, new[1:]) + 1, edit_distance(old[1:], new[1:]) + (old[0] != new[0]))
# root-between
def root_between(n, low, high):
    if low > high: return high
    m = (low + high) // 2
    return root_between(n, m + 1, high) if m * m <= n else root_between(n, low, m - 1)
# find-peak
def find_peak(heights, low=0, high=None):
    high = len(heights) - 1 if high is None else high
    if low == high: return low
    m = (low + high) // 2
    return find_peak(heights, m + 1, high) if heights[m] < heights[m + 1] else find_peak(heights, low, m)
# mend-the-search
def steps_between(edges, start, goal, seen=""):
    if start == goal: return 0
    return 1 + min([steps_between(edges, n, goal, seen + start) for n in edges[start] if n not in seen] + [99])
# can-jump-home
def can_jump_home(jumps, place, left=None):
    left = len(jumps) if left is None else left
    if not 0 <= place < len(jumps) or left < 0: return False
    return jumps[place] == 0 or any(can_jump_home(jumps, place + s * jumps[place], left - 1) for s in (1, -1))
# star-count
known = {0: 0}
def star_count(n):
    for m in range(1, n + 1):
        known[m] = min(2 * known[k] + 3 ** (m - k) - 1 for k in range(m))
    return known[n]
# is-search-tree
def values(tree):
    return values(tree.left) + [tree.value] + values(tree.right) if tree else []
def is_search_tree(tree):
    return values(tree) == sorted(set(values(tree)))
# herd-size
def herd_size(n, memo):
    if n not in memo: memo[n] = 1 if n < 3 else herd_size(n - 1, memo) + herd_size(n - 3, memo)
    return memo[n]
"""


def _answers(text):
    return re.findall(r"(?ms)^# ([\w-]+)\n(.*?)(?=^# |\Z)", text)


WRONG, RIGHT = _answers(_WRONG), _answers(_RIGHT)
