"""Exercises with parts: of one function, and of two."""

from hanoi_edu.exercises import Code, Part, Returns

EXERCISES = [
    Code(
        id="chain",
        title="Two questions about a chain",
        statement="A chain is `None` or a pair. Write `length(chain)` and `total(chain)`.",
        function="length",
        starter="def length(chain):\n    ...\n\n\ndef total(chain):\n    ...",
        solution="""
            def length(chain):
                if chain is None:
                    return 0
                return 1 + length(chain[1])


            def total(chain):
                if chain is None:
                    return 0
                return chain[0] + total(chain[1])
        """,
        parts=[
            Part(
                title="`length` counts the links",
                check=Returns([None, [5, None], [5, [6, None]], [1, [2, [4, None]]]]),
                points=3,
            ),
            Part(
                title="`total` adds the values",
                check=Returns([None, [5, None], [5, [6, None]], [1, [2, [4, None]]]]),
                points=4,
                function="total",
            ),
        ],
        example=([1, [2, None]],),
        slips=[("def total(chain):\n    return 0", "Where does the first value go?")],
        explanation="Each call handles one link.",
    ),
    Code(
        id="depth",
        title="How deep",
        statement="Write `depth(value)` for nested dicts. A number has depth 0, and `{}` has 1.",
        function="depth",
        starter="def depth(value):\n    ...",
        solution="""
            def depth(value):
                if not isinstance(value, dict):
                    return 0
                return 1 + max(map(depth, value.values()), default=0)
        """,
        parts=[
            Part(title="Nested dicts", check=Returns([3, {"a": 1}, {"a": {"b": 2}}]), points=2),
            Part(title="The empty dict", check=Returns([{}])),
        ],
        example=({"a": {"b": 2}},),
    ),
]
