"""Practice: linked lists and generators."""

from random import Random

from hanoi_edu.exercises import Code, Predict, Returns, Source

from .builders import LINK, linked, numbers, some

_COLOURS = ["red", "blue", "green"]
_BEAD = """
    class Bead:
        def __init__(self, colour, next=None):
            self.colour = colour
            self.next = next

        def count(self, colour):"""
_FOLDER = """
    class Folder:
        def __init__(self, name, inside):
            self.name = name
            self.inside = inside

        def paths(self):"""


def _folder(random: Random, name: str = "a", depth: int = 3) -> Source:
    names = random.sample(["a", "b", "c", "doc"], random.randint(0, depth))
    return Source(f"Folder({name!r}, {[_folder(random, each, depth - 1) for each in names]})")


EXERCISES = [
    Predict(
        id="trace-the-links",
        level=1,
        title="Two links at a time",
        statement="""
            ```python
            class Link:
                def __init__(self, value, next=None):
                    self.value, self.next = value, next

                def hop(self):
                    if self.next is None or self.next.next is None:
                        return self.value
                    return self.next.value + self.next.next.hop()
            ```

            What does `Link(1, Link({{a}}, Link(2, Link({{b}}, Link(4))))).hop()` return? Draw the
            links on paper.
            """,
        numbers={"a": [10, 20, 30, 40, 50, 60], "b": [5, 6, 7, 8, 9]},
        solution=lambda a, b: a + b + 4,
        wrong=[
            (7, "A call that is not a base case adds `self.next.value`, and not `self.value`."),
            (lambda a, b: a + b, "The last call is a base case. What does it return?"),
            (lambda a, b: a + b + 7, "Each call moves on by two links, and adds only one value."),
        ],
        hints=[
            "There are three calls. Which link is `self` in each of them?",
            "In the second call, `self` is the link that holds 2.",
        ],
        explanation="`self` is the first, the third and then the fifth link. The calls add {{a}}, "
        "{{b}} and 4.",
        minutes=3,
    ),
    Code(
        id="count-the-beads",
        level=1,
        title="Count the beads",
        statement="""
            Each bead on a thread has a `colour`, and knows the `next` bead. For the last bead,
            `next` is `None`. Write the recursive method `count`. It returns how many beads have the
            given colour, from this bead to the last. For example,
            `Bead("red", Bead("blue", Bead("red"))).count("red")` returns `2`.
            """,
        function="Bead.count",
        starter=_BEAD
        + """
            ...
    """,
        solution=_BEAD
        + """
            here = 1 if self.colour == colour else 0
            if self.next is None:    # base case
                return here
            return here + self.next.count(colour)
    """,
        check=Returns(
            [
                (linked(colours.split(), "Bead"), "red")
                for colours in ("red", "blue", "red red", "blue red", "red blue", "red blue red")
            ],
            more=lambda random: (
                linked(some(random, _COLOURS, least=1), "Bead"),
                random.choice(_COLOURS),
            ),
        ),
        example=(linked(["red", "blue", "red"], "Bead"), "red"),
        hints=[
            "This bead counts as 1 if it has the colour, and as 0 otherwise. That is true of the "
            "last bead too.",
            "If there is a next bead, trust `self.next.count(colour)` to count all the others.",
        ],
        explanation="`self` changes from call to call, and `colour` is passed on as it is.",
        minutes=4,
    ),
    Code(
        id="links-without-repeats",
        level=2,
        title="No value twice in a row",
        statement="""
            Write a recursive function `no_repeats(link)`. It returns a linked list in which equal
            values that follow each other appear only once. Build new links, and do not change the
            old list. The empty list is `None`. For example,
            `no_repeats(Link(4, Link(4, Link(7, Link(4)))))` returns `Link(4, Link(7, Link(4)))`.
            """,
        function="no_repeats",
        given=LINK,
        starter="def no_repeats(link):\n    ...",
        solution="""
            def no_repeats(link):
                if link is None:    # base case
                    return None
                rest = no_repeats(link.next)
                if rest is not None and rest.value == link.value:
                    return rest
                return Link(link.value, rest)
            """,
        check=Returns(
            [linked(values) for values in ([], [4], [4, 4], [4, 7], [4, 4, 4], [4, 4, 7, 4])],
            changes=False,
            more=lambda random: linked(some(random, range(3))),
        ),
        example=(linked([4, 4, 7, 4]),),
        hints=[
            "Trust the smaller call to return the rest of the list with no repeats.",
            "If that result starts with `link.value`, it is already the answer. Remember that it "
            "may be `None`.",
            "Otherwise, put a new link in front of it.",
        ],
        explanation="No line assigns to an attribute of an old link, so the old list stays as it "
        "was.",
    ),
    Code(
        id="yield-the-paths",
        level=2,
        title="The path of every folder",
        statement="""
            A folder has a `name`, and a list of the folders `inside` it. Write the recursive method
            `paths`, which uses `yield`. It gives this folder's name first. Then, for each folder
            inside it in turn, it gives all paths of that folder, with this folder's name and a `/`
            in front. For example,
            `list(Folder("a", [Folder("b", [Folder("c", [])]), Folder("d", [])]).paths())` returns
            `["a", "a/b", "a/b/c", "a/d"]`.
            """,
        function="Folder.paths",
        starter=_FOLDER
        + """
            ...
    """,
        solution=_FOLDER
        + """
            yield self.name
            for folder in self.inside:
                for path in folder.paths():    # recursive case
                    yield self.name + "/" + path
    """,
        check=Returns(
            [
                Source("Folder('a', [])"),
                Source("Folder('a', [Folder('b', [])])"),
                Source("Folder('a', [Folder('b', []), Folder('c', [])])"),
                Source("Folder('a', [Folder('b', [Folder('c', [])]), Folder('d', [])])"),
            ],
            generator=True,
            more=_folder,
        ),
        example=(Source("Folder('a', [Folder('b', [Folder('c', [])]), Folder('d', [])])"),),
        hints=[
            "Start with `yield self.name`. Then loop over `self.inside`.",
            "`yield from` would pass on each path as it is. To put something in front of each "
            "path, loop over the smaller call's generator with `for`.",
        ],
        explanation="A folder with nothing inside is the base case, because its loop makes no "
        "call. Each path gets longer as it is passed up from call to call.",
        minutes=7,
    ),
    Code(
        id="swap-the-links",
        level=3,
        title="Swap the links in pairs",
        statement="""
            Write a recursive function `swap_links(link)`. It swaps the first link of a linked list
            with the second, the third with the fourth, and so on. It returns the new first link.
            So 1 → 2 → 3 → 4 → 5 becomes 2 → 1 → 4 → 3 → 5. The empty list is `None`.

            Change only `next` attributes. Make no new links, and leave each `value` in its link.
            """,
        function="swap_links",
        given=LINK,
        starter="def swap_links(link):\n    ...",
        solution="""
            def swap_links(link):
                if link is None or link.next is None:    # base case
                    return link
                second = link.next
                link.next = swap_links(second.next)
                second.next = link
                return second
            """,
        check=Returns(
            [linked(range(1, length + 1)) for length in range(6)],
            changes=True,
            more=lambda random: linked(numbers(random, 7)),
        ),
        example=(linked([1, 2, 3, 4, 5]),),
        hints=[
            "A list with fewer than two links stays as it is.",
            "Save the second link in a variable. Trust a call to swap all links after it.",
            "Two arrows change. The first link must point to the smaller call's result, and the "
            "second link must point to the first.",
        ],
        explanation="The order of the lines matters. `second.next` is the only way to the rest of "
        "the list, so it must be used before it is changed.",
        minutes=10,
    ),
]
