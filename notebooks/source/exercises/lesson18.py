"""Lesson 18: linked lists and objects."""

from hanoi_edu.exercises import Code, Part, Predict, Returns

from .builders import LINK, linked, numbers, numbers_and_wanted, some

_LISTS = [linked(values) for values in ([], [4], [4, 7], [1, 2, 3], [5, 0, 5, 2], [3, 9, 1, 8, 6])]
_MERGE = """
    def merge(a, b):
        if a is None:
            return b
        if b is None:
            return a
        if a.value <= b.value:
            a.next = merge(a.next, b)
            return a
        b.next = merge(a, b.next)
        return b
    """

EXERCISES = [
    Code(
        id="load-of-a-train",
        topic="links",
        level=1,
        title="The load of a train",
        statement="""
            Each wagon of a train has a `load`, and knows the wagon `behind` it. For the last
            wagon, `behind` is `None`. Write the recursive method `total_load`. It returns the load
            of this wagon plus the loads of all wagons behind it. For example,
            `Wagon(5, Wagon(2, Wagon(4))).total_load()` returns 11.
            """,
        function="Wagon.total_load",
        starter="""
            class Wagon:
                def __init__(self, load, behind=None):
                    self.load = load
                    self.behind = behind

                def total_load(self):
                    ...
            """,
        solution="""
            class Wagon:
                def __init__(self, load, behind=None):
                    self.load = load
                    self.behind = behind

                def total_load(self):
                    if self.behind is None:    # base case
                        return self.load
                    return self.load + self.behind.total_load()
            """,
        check=Returns(
            [linked(loads, "Wagon") for loads in ([5], [5, 2], [5, 2, 4], [3, 0, 3, 8])],
            changes=False,
            more=lambda random: linked(some(random, range(10), least=1), "Wagon"),
        ),
        example=(linked([5, 2, 4], "Wagon"),),
        slips=[
            (
                """
                class Wagon:
                    def __init__(self, load, behind=None):
                        self.load = load
                        self.behind = behind

                    def total_load(self):
                        if self is None:
                            return 0
                        return self.load + self.behind.total_load()
                """,
                "`None` has no methods, so `self` is never `None`. Test `self.behind` before you "
                "call a method on it.",
            ),
        ],
        hints=[
            "The base case is the last wagon: `self.behind is None`. What is its total load?",
            "Trust `self.behind.total_load()` to add up all wagons behind this one. Then add "
            "`self.load`.",
        ],
        explanation="Each call runs the same method on another wagon, so each has its own `self`.",
        minutes=4,
    ),
    Predict(
        id="shared-links",
        topic="links",
        level=1,
        title="Two lists share a link",
        statement="""
            `Link(value, next)` makes one link of a linked list. Which two numbers does this program
            print? Draw the links and their arrows first.

            ```python
            def double_all(link):
                if link is not None:
                    link.value = 2 * link.value
                    double_all(link.next)

            old = Link({{a}}, Link({{b}}, None))
            new = Link(1, old.next)
            double_all(new)
            print(old.value, old.next.value)
            ```
            """,
        numbers={"a": [3, 5, 7, 9], "b": [4, 8, 11, 12]},
        solution=lambda a, b: [a, 2 * b],
        wrong=[
            (
                lambda a, b: [a, b],
                "`old.next` is not copied. The second link of `new` is also the second link of "
                "`old`.",
            ),
            (
                lambda a, b: [2 * a, 2 * b],
                "Follow the arrows from `new`. Do they ever lead to the first link of `old`?",
            ),
            (lambda b: [2, 2 * b], "Those are the values of `new`. The last line prints `old`."),
        ],
        hints=["The program makes only three links. Which of them can you reach from `new`?"],
        explanation="Both lists end in the same link, so a change to that link shows in both. No "
        "arrow leads from `new` to the first link of `old`.",
        minutes=2,
    ),
    Code(
        id="remove-a-link",
        topic="links",
        level=2,
        title="Remove a link",
        statement="""
            Write a recursive function `remove(link, value)`. It takes the first link that holds
            `value` out of a linked list, and returns the list that is left. If no link holds
            `value`, the list stays as it is. The empty list is `None`.

            Make no new links. Change only the `next` of the link before the one that you remove.
            For example, `remove(Link(4, Link(7, Link(2))), 7)` returns `Link(4, Link(2))`.
            """,
        function="remove",
        given=LINK,
        starter="""
            def remove(link, value):
                ...
            """,
        solution="""
            def remove(link, value):
                if link is None:           # base case
                    return None
                if link.value == value:    # another base case
                    return link.next
                link.next = remove(link.next, value)
                return link
            """,
        check=Returns(
            [
                (linked(values), 7)
                for values in ([], [7], [4], [7, 4], [4, 7], [4, 7, 2], [7, 7], [9, 4, 7, 2, 7])
            ],
            changes=True,
            more=lambda random: (linked((drawn := numbers_and_wanted(random))[0]), drawn[1]),
        ),
        example=(linked([4, 7, 2]), 7),
        slips=[
            (
                """
                def remove(link, value):
                    if link is None:
                        return None
                    if link.value == value:
                        return link.next
                    return remove(link.next, value)
                """,
                "A link that does not hold the value must stay in the list. Store the smaller "
                "call's result in its `next`, and return the link itself.",
            ),
            (
                """
                def remove(link, value):
                    if link is None:
                        return None
                    if link.value == value:
                        return link.next
                    return Link(link.value, remove(link.next, value))
                """,
                "You build new links, so the old list still holds the value. Change the `next` of "
                "the old link instead.",
            ),
            (
                """
                def remove(link, value):
                    if link is None:
                        return None
                    if link.value == value:
                        return link.next
                    remove(link.next, value)
                    return link
                """,
                "The smaller call returns the rest of the list without the value. That result must "
                "become this link's `next`, or the arrow still leads to the old link.",
            ),
            (
                """
                def remove(link, value):
                    if link is None or link.next is None:
                        return link
                    if link.next.value == value:
                        link.next = link.next.next
                    else:
                        remove(link.next, value)
                    return link
                """,
                "The first link has no link before it, so no arrow can pass it. If it holds the "
                "value, which link must you return?",
            ),
        ],
        hints=[
            "There are two base cases: the list is empty, or its first link holds `value`. Which "
            "list is left in each case?",
            "Otherwise the first link stays. Trust `remove(link.next, value)` to return the rest "
            "of the list without that value.",
            "Store that result in `link.next`, and then return `link`.",
        ],
        explanation="Nothing is erased. The arrow before the link now points past it, so the list "
        "no longer reaches it.",
        minutes=6,
    ),
    Code(
        id="mend-the-reversal",
        topic="links",
        level=2,
        title="A list with no end",
        statement="""
            `turn_round(link)` should reverse a linked list by changing its links, and return the
            new first link. For 1 → 2 → 3 it should give 3 → 2 → 1. But the list that it gives never
            ends: 3 → 2 → 1 → 2 → 1, and so on. Add one line to mend it.
            """,
        function="turn_round",
        given=LINK,
        task="bug",
        starter="""
            def turn_round(link):
                if link is None or link.next is None:  # base case
                    return link
                second = link.next
                first = turn_round(second)  # now second is the last link
                second.next = link
                return first
            """,
        solution="""
            def turn_round(link):
                if link is None or link.next is None:  # base case
                    return link
                second = link.next
                first = turn_round(second)  # now second is the last link
                second.next = link
                link.next = None
                return first
            """,
        check=Returns(
            [linked([1, 2]), *_LISTS[:2], *_LISTS[3:]],
            changes=True,
            more=lambda random: linked(random.sample(range(1, 10), random.randint(3, 6))),
        ),
        example=(linked([1, 2, 3]),),
        slips=[
            (
                """
                def turn_round(link):
                    if link is None or link.next is None:
                        return link
                    second = link.next
                    first = turn_round(second)
                    second.next = None
                    return first
                """,
                "The arrow from `second` to `link` is needed. It is the other arrow that must go.",
            ),
        ],
        hints=[
            "Draw the two links 1 → 2, and follow each line. Where does the arrow of 1 point at "
            "the end?",
            "`link` becomes the last link of the result. What is the `next` of a last link?",
        ],
        explanation="`second.next = link` adds an arrow back, but the old arrow from `link` to "
        "`second` is still there. The two arrows form a cycle, until you remove the old one.",
        minutes=4,
    ),
    Code(
        id="yield-backwards",
        topic="links",
        level=2,
        title="From the last to the first",
        statement="""
            Write a recursive function `backwards(link)` that uses `yield`. It gives the values of
            a linked list one at a time, from the last to the first. The empty list is `None`. Do
            not change the list. For example, `list(backwards(Link(1, Link(2, Link(3)))))` returns
            `[3, 2, 1]`.
            """,
        function="backwards",
        given=LINK,
        starter="""
            def backwards(link):
                ...
            """,
        solution="""
            def backwards(link):
                if link is None:    # base case
                    return
                yield from backwards(link.next)
                yield link.value
            """,
        check=Returns(
            _LISTS, generator=True, changes=False, more=lambda random: linked(numbers(random))
        ),
        example=(linked([1, 2, 3]),),
        slips=[
            (
                """
                def backwards(link):
                    if link is None:
                        return
                    backwards(link.next)
                    yield link.value
                """,
                "The smaller call makes a generator, but nothing asks it for its values. Pass them "
                "on with `yield from`.",
            ),
        ],
        hints=[
            "The empty list has no values to give, so a plain `return` is enough.",
            "Trust `backwards(link.next)` to give all later values, and pass them on with "
            "`yield from`. Does `link.value` come before them, or after them?",
        ],
        explanation="The arrows lead only forwards. But each call waits with its own link, so the "
        "code after the recursive call meets the links in reverse order.",
        minutes=4,
    ),
    Code(
        id="sort-the-links",
        topic="links",
        level=3,
        title="Sort a linked list",
        statement="""
            Sort a linked list by splitting it in two, sorting both halves and merging them. The
            empty list is `None`. `merge(a, b)` is given: it joins two lists that are in increasing
            order into one such list. Use recursion in both parts. You may build new links, or
            change the old ones.

            1. `deal(link)` returns two linked lists. The first holds the 1st, 3rd, 5th value and so
               on, and the second holds the others. For 3 → 9 → 1 → 8 → 6, they are 3 → 1 → 6 and
               9 → 8.
            2. `sort_links(link)` returns a linked list of the same values in increasing order.
            """,
        function="sort_links",
        given=LINK + _MERGE,
        starter="""
            def deal(link):
                ...

            def sort_links(link):
                ...
            """,
        solution="""
            def deal(link):
                if link is None:    # base case
                    return None, None
                first, second = deal(link.next)
                link.next = second
                return link, first

            def sort_links(link):
                if link is None or link.next is None:    # base case
                    return link
                first, second = deal(link)
                return merge(sort_links(first), sort_links(second))
            """,
        parts=[
            Part(
                title="Split the list",
                function="deal",
                check=Returns(_LISTS, more=lambda random: linked(numbers(random))),
                points=2,
            ),
            Part(
                title="Sort the list",
                check=Returns(
                    [*_LISTS, linked([7, 4])], more=lambda random: linked(numbers(random))
                ),
                points=2,
            ),
        ],
        example=(linked([3, 1, 2]),),
        slips=[
            (
                """
                def deal(link):
                    if link is None:
                        return None, None
                    first, second = deal(link.next)
                    return Link(link.value, second), first

                def sort_links(link):
                    if link is None:
                        return None
                    first, second = deal(link)
                    return merge(sort_links(first), sort_links(second))
                """,
                "A list of one link splits into itself and the empty list, so the call makes no "
                "progress. That list needs a base case too.",
            ),
        ],
        hints=[
            "`return a, b` returns two values, and `first, second = deal(link.next)` names them. "
            "The empty list splits into two empty lists.",
            "The smaller call splits 9 → 1 → 8 → 6 into 9 → 8 and 1 → 6. In front of which of them "
            "does the 3 belong? Which list do you return first?",
            "A list with no link or one link is already sorted. Split any other list, sort both "
            "halves, and merge the results.",
        ],
        explanation="This is merge sort. A linked list has no index for its middle, so `deal` "
        "gives the links to the two halves in turn.",
        minutes=12,
    ),
]
