"""Your own exercises. A lesson places one with a line such as <!-- exercise: wide-wall -->."""

from hanoi_edu.exercises import Code, Returns

EXERCISES = [
    Code(
        id="wide-wall",  # never change an id once students have the course
        title="A wider wall",
        statement="""
            The rows of a wide wall have 2, 4, 6, ... cups. Write `wide_wall(n)`, which returns
            the number of cups in `n` rows. Use recursion.
        """,
        function="wide_wall",
        starter="""
            def wide_wall(n):
                ...
        """,
        solution="""
            def wide_wall(n):
                if n == 0:
                    return 0
                return wide_wall(n - 1) + 2 * n
        """,
        check=Returns([0, 1, 2, 3, 4, 7, 10, 25]),
        example=(3,),
        hints=["How many cups are in the bottom row?"],
    ),
]
