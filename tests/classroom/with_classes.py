"""Exercises that ask for methods, generators, and functions that call each other."""

from hanoi_edu.exercises import Code, Part, Returns, Source

LINK = """class Link:
    def __init__(self, first, rest=None):
        self.first = first
        self.rest = rest

    def __repr__(self):
        items, link = [], self
        while link is not None:
            items.append(link.first)
            link = link.rest
        return f"<{items}>"

    def __len__(self):
        return 1 if self.rest is None else 1 + len(self.rest)
"""
LINKS = [
    Source(text)
    for text in (
        "Link(4)",
        "Link(1, Link(2))",
        "Link(3, Link(0, Link(5)))",
        "Link(2, Link(2, Link(7, Link(1))))",
        "Link(9, Link(8, Link(7, Link(6, Link(5)))))",
        "Link(1, Link(1, Link(2, Link(3, Link(5, Link(8))))))",
    )
]


def attached(name, body, parameters="self"):
    return f"def {name}({parameters}):\n{indented(body)}\n\nLink.{name} = {name}"


def indented(code):
    return "\n".join("    " + line for line in code.split("\n"))


def in_class(name, body, start=LINK):
    return f"{start}\n    def {name}(self):\n{indented(indented(body))}"


def method(name, body, check, **fields):
    fields = {
        "given": LINK,
        "starter": attached(name, "..."),
        "solution": attached(name, body),
    } | fields
    return Code(
        id=name,
        title=name,
        statement=f"Write the method `{name}`.",
        function=f"Link.{name}",
        check=check,
        example=(LINKS[2],),
        **fields,
    )


COUNTS = "if self.rest is None:\n    return 1\nreturn 1 + self.rest.count()"
ADDS = "if self.rest is None:\n    return self.first\nreturn self.first + self.rest.total()"
YIELDS = "yield self.first\nif self.rest is not None:\n    yield from self.rest.values()"
DOUBLES = "self.first *= 2\nif self.rest is not None:\n    self.rest.double()"

COUNT = method("count", COUNTS, Returns(LINKS, forbid=["while"], changes=False))
TOTAL = method("total", ADDS, Returns(LINKS))
VALUES = method("values", YIELDS, Returns(LINKS, generator=True))
DOUBLE = method("double", DOUBLES, Returns(LINKS, changes=True))
COPIES = "return Link(2 * self.first, self.rest and self.rest.doubled())"
DOUBLED = method("doubled", COPIES, Returns(LINKS))
WHOLE_CLASS = method(
    "count",
    COUNTS,
    Returns(LINKS, changes=False),
    given="",
    starter=in_class("count", "..."),
    solution=in_class("count", COUNTS),
)
DOWN = Code(
    id="down",
    title="Down",
    statement="Write the generator `down(n)`, which yields n, n - 1 and so on to 1.",
    function="down",
    starter="def down(n):\n    ...",
    solution="def down(n):\n    if n:\n        yield n\n        yield from down(n - 1)",
    check=Returns([0, 1, 2, 3, 5, 8], generator=True, most_depth=lambda n: n + 1),
    example=(3,),
)
TWO_METHODS = method(
    "count",
    COUNTS,
    None,
    starter=attached("count", "...") + "\n\n" + attached("total", "..."),
    solution=COUNT.solution + "\n\n" + TOTAL.solution,
    parts=[
        Part(title="Count", check=Returns(LINKS)),
        Part(title="Total", check=Returns(LINKS), function="Link.total"),
    ],
)
PARITY = Code(
    id="parity",
    title="Even and odd",
    statement="Write `is_even(n)` and `is_odd(n)`, which call each other.",
    function="is_even",
    starter="def is_even(n):\n    ...\n\ndef is_odd(n):\n    ...",
    solution="""
        def is_even(n):
            return True if n == 0 else is_odd(n - 1)

        def is_odd(n):
            return False if n == 0 else is_even(n - 1)
    """,
    parts=[
        Part(title="Even", check=Returns(range(10))),
        Part(title="Odd", check=Returns(range(10)), function="is_odd"),
    ],
    example=(3,),
)
SHAPES = Code(
    id="leaves",
    title="Leaves",
    statement="Give `Tree` and `Leaf` a method `leaves`, which counts the leaves.",
    function="Tree.leaves",
    given="""
        class Tree:
            def __init__(self, *branches):
                self.branches = branches

        class Leaf(Tree):
            pass

        LEAF = Leaf()
    """,
    starter="Leaf.leaves = lambda self: ...\n\ndef leaves(self):\n    ...\n\nTree.leaves = leaves",
    solution="""
        Leaf.leaves = lambda self: 1

        def leaves(self):
            return sum(branch.leaves() for branch in self.branches)

        Tree.leaves = leaves
    """,
    check=Returns(
        [
            Source(text)
            for text in (
                "LEAF",
                "Tree(LEAF, LEAF)",
                "Tree(Tree(LEAF), LEAF, LEAF)",
                "Tree(Tree(Tree(Leaf())))",
            )
        ]
    ),
    example=(Source("Tree(LEAF, Tree(LEAF))"),),
)
WRAPPED = Code(
    id="chain",
    title="A chain",
    statement="Write `Chain.count`.",
    function="Chain.count",
    given=LINK + "\nclass Chain:\n    def __init__(self, head=None):\n        self.head = head",
    starter="def count(self):\n    ...\n\nChain.count = count",
    solution=COUNT.solution + "\nChain.count = lambda self: self.head.count() if self.head else 0",
    check=Returns([Source("Chain()"), *(Source(f"Chain({link})") for link in LINKS)]),
    example=(Source("Chain(Link(1))"),),
)
