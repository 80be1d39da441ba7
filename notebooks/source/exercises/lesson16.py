"""Lesson 16: backtracking."""

from random import Random

from hanoi_edu.exercises import Code, Order, Predict, Prints, Returns

from .builders import different, grid, weights_and_goal


def _grid(rows: str) -> list[list[str]]:
    return [list(row) for row in rows.split()]


def _room(random: Random) -> tuple[list[list[str]], int, int]:
    cells = grid(random, "..#", 4, 4)
    row, col = (random.randrange(len(side)) for side in (cells, cells[0]))
    cells[row][col] = "."
    row, col = random.choice([*[(row, col)] * 10, (-1, col), (row, -1)])
    return cells, row, col


def _maze(random: Random) -> tuple[list[list[str]], int, int]:
    inner = grid(random, ".....#", 3, 3)
    wall = ["#"] * (len(inner[0]) + 2)
    maze = [wall[:], *(["#", *row, "#"] for row in inner), wall[:]]
    start, end = ((random.randint(1, len(inner)), random.randint(1, len(inner[0]))) for _ in "SE")
    maze[start[0]][start[1]] = "."
    maze[end[0]][end[1]] = "E"
    return maze, *start


EXERCISES = [
    Code(
        id="size-of-a-room",
        topic="backtracking",
        level=2,
        title="How large is the room?",
        statement="""
            In a grid, `"."` is a free cell and `"#"` is a wall. Write a recursive function
            `room_size(grid, row, col)`. It returns how many free cells you can reach from that
            cell by steps up, down, left and right, counting the cell itself. For a wall, or a
            place outside the grid, it returns 0. You may write marks into the grid. For example,
            `room_size([[".", "#"], [".", "."]], 0, 0)` returns 3.
            """,
        function="room_size",
        starter="""
            def room_size(grid, row, col):
                ...
            """,
        solution="""
            def room_size(grid, row, col):
                if row < 0 or row >= len(grid) or col < 0 or col >= len(grid[0]):
                    return 0              # base case: outside the grid
                if grid[row][col] != ".":
                    return 0              # base case: a wall, or marked
                grid[row][col] = "o"      # mark the cell
                cells = 1
                for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
                    cells = cells + room_size(grid, row + down, col + right)
                return cells
            """,
        check=Returns(
            [
                (_grid("#"), 0, 0),
                (_grid("."), 0, 0),
                (_grid("."), 1, 0),
                (_grid(".."), 0, 0),
                (_grid(".#."), 0, 0),
                (_grid(". # ."), 0, 0),
                (_grid(". # ."), 0, 2),
                (_grid(".#."), 2, 0),
                (_grid(".# .."), 0, 0),
                (_grid(".# .."), 1, 1),
                (_grid(".. .."), 1, 1),
                (_grid(".# #."), 1, 1),
                (_grid("#.# ... #.#"), 1, 1),
                (_grid("..#. .#.. #..."), 2, 1),
                (_grid("... .#. ... ##."), 0, 2),
                (_grid("... .#. ... .#."), 2, 1),
                *[(_grid(".... .#.. #..#"), row, col) for row in range(3) for col in range(4)],
            ],
            more=_room,
        ),
        example=(_grid("..# .#."), 0, 0),
        slips=[
            (
                """
                def room_size(grid, row, col):
                    if row < 0 or row >= len(grid) or col < 0 or col >= len(grid[0]):
                        return 0
                    if grid[row][col] != ".":
                        return 0
                    cells = 1
                    for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
                        cells = cells + room_size(grid, row + down, col + right)
                    return cells
                """,
                "Two neighbours can call each other again and again. Do you mark a cell before "
                "you visit its neighbours, and does a marked cell end the call?",
            ),
            (
                """
                def room_size(grid, row, col):
                    if row >= len(grid) or col >= len(grid[0]):
                        return 0
                    if grid[row][col] != ".":
                        return 0
                    grid[row][col] = "o"
                    cells = 1
                    for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
                        cells = cells + room_size(grid, row + down, col + right)
                    return cells
                """,
                "Can your function step through a wall or over the edge? In Python, index -1 "
                "means the last item, so you must test for a row or column below 0 yourself.",
            ),
        ],
        hints=[
            "Return 0 outside the grid, on a wall, and on a cell that was counted before.",
            "Mark the cell before you make any call, and keep the mark. Then it is counted once.",
            "Return 1 for this cell, plus the results of the calls for its four neighbours.",
        ],
        explanation="The marks stop the recursion, and they also make sure that no cell is "
        "counted twice. So they must not be undone.",
        minutes=5,
    ),
    Order(
        id="choose-explore-undo",
        topic="backtracking",
        level=1,
        title="Choose, explore, undo",
        statement="""
            Put these lines in order, so that `show_codes(n, [])` prints every list of `n` digits
            from 1 to 3 in which no digit occurs twice. `digit not in code` is true if the list
            lacks that digit. `pop()` removes the last item of a list.
            """,
        function="show_codes",
        solution="""
            def show_codes(n, code):
                if len(code) == n:
                    print(code)
                    return
                for digit in [1, 2, 3]:
                    if digit not in code:
                        code.append(digit)
                        show_codes(n, code)
                        code.pop()
            """,
        check=Prints([(n, []) for n in range(5)], more=lambda random: (random.randint(0, 5), [])),
        example=(2, []),
        hints=[
            "The base case prints a complete list. After it comes the loop over the choices.",
            "The digit must be in the list during the smaller call, and gone after it.",
        ],
        explanation="Each call leaves the list as it found it. So after the smaller call, `pop` "
        "removes exactly the digit that this call added.",
        minutes=2,
    ),
    Predict(
        id="forgotten-undo",
        topic="backtracking",
        level=2,
        title="Nobody takes it back",
        statement="""
            This function chooses and explores, but it never undoes a choice. How many items are
            in `path` after these lines have run?

            ```python
            def wander(steps, path):
                if steps == 0:
                    return
                for turn in ["left", "right"]:
                    path.append(turn)
                    wander(steps - 1, path)

            path = []
            wander({{n}}, path)
            ```
            """,
        numbers={"n": [3, 4, 5, 6]},
        solution=lambda n: 2 ** (n + 1) - 2,
        wrong=[
            (0, "A `return` does not undo a change. All calls share one list, and it only grows."),
            (2, "The smaller calls do not get copies. They add to the same list."),
            (lambda n: n, "That is the length of one path. The items of all other paths stay too."),
            (lambda n: 2**n, "That counts only the last choices. The earlier ones stay too."),
        ],
        hints=[
            "Draw the recursion tree. One item is added just before each call, except the first.",
            "With one step, the list gets 2 items. With two steps, it gets 2 + 4 items.",
        ],
        explanation="Every choice in the whole tree stays in the list. With `path.pop()` after "
        "the call, the list would hold only the current path, and would end empty.",
        minutes=2,
    ),
    Code(
        id="gives-up-too-early",
        topic="backtracking",
        level=2,
        title="It gives up too early",
        statement="""
            `can_pay(amount, coins)` should say whether you can pay the amount exactly, with as
            many coins of each value as you like. You can pay 6 with two coins of value 3, but
            `can_pay(6, [5, 3])` returns `False`. Find out why, and fix the function.
            """,
        function="can_pay",
        task="bug",
        starter="""
            def can_pay(amount, coins):
                if amount == 0:
                    return True
                for coin in coins:
                    if coin <= amount:
                        return can_pay(amount - coin, coins)
                return False
            """,
        solution="""
            def can_pay(amount, coins):
                if amount == 0:
                    return True
                for coin in coins:
                    if coin <= amount:
                        if can_pay(amount - coin, coins):
                            return True
                return False
            """,
        check=Returns(
            [(0, [5, 3]), (1, [1]), (2, []), (3, [2])]
            + [(amount, [5, 3]) for amount in (1, 3, 4, 6, 7, 8, 9)]
            + [(5, [3, 5]), (11, [3, 5]), (13, [7, 4, 9]), (10, [7, 4, 9])],
            more=lambda random: (
                random.randint(9, 18),
                different(random, range(2, 10), 3, least=2),
            ),
        ),
        example=(6, [5, 3]),
        hints=[
            "`can_pay(6, [5, 3])` tries the coin 5, and that fails. Does it ever try the coin 3?",
            "Inside the loop, return only if the smaller call has succeeded.",
        ],
        explanation="The first choice's answer is not always the answer. A failure only means "
        "that the next choice must be tried.",
        minutes=3,
    ),
    Code(
        id="count-the-walks",
        topic="backtracking",
        level=3,
        title="Count the ways out",
        statement="""
            A maze is a grid with walls all around it. `"#"` is a wall, `"."` is a free cell, and
            `"E"` is the exit. Write a recursive function `count_walks(maze, row, col)`. It returns
            the number of paths from that cell to the exit. A path moves up, down, left or right,
            never visits a cell twice, and stops at the exit. When your function returns, the maze
            must be unchanged. In this maze, there are 2 paths from `maze[1][1]`.

            ```text
            ####
            #..#
            #.E#
            ####
            ```
            """,
        function="count_walks",
        starter="""
            def count_walks(maze, row, col):
                ...
            """,
        solution="""
            def count_walks(maze, row, col):
                if maze[row][col] == "E":    # base case: the exit
                    return 1
                if maze[row][col] != ".":    # base case: a wall, or marked
                    return 0
                maze[row][col] = "o"         # choose
                walks = 0
                for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
                    walks = walks + count_walks(maze, row + down, col + right)
                maze[row][col] = "."         # undo
                return walks
            """,
        check=Returns(
            [
                (_grid("### #E# ###"), 1, 1),
                (_grid("#### #.E# ####"), 1, 1),
                (_grid("##### #.#E# #####"), 1, 1),
                (_grid("#### #..# #.E# ####"), 1, 1),
                (_grid("#### #E.# #..# ####"), 2, 2),
                (_grid("##### #...# #..E# #####"), 1, 1),
                (_grid("##### #..E# #...# #...# #####"), 3, 1),
            ],
            changes=False,
            more=_maze,
        ),
        example=(_grid("#### #..# #.E# ####"), 1, 1),
        slips=[
            (
                """
                def count_walks(maze, row, col):
                    if maze[row][col] == "E":
                        return 1
                    if maze[row][col] != ".":
                        return 0
                    maze[row][col] = "o"
                    walks = 0
                    for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
                        walks = walks + count_walks(maze, row + down, col + right)
                    return walks
                """,
                "All calls share the maze, and it must end as it began. Choose, explore, undo: "
                "do you remove your mark before every `return` that follows it?",
            ),
        ],
        hints=[
            "The exit counts as 1 path. A wall or a marked cell counts as 0.",
            "Mark the cell, and add up the results for all four neighbours. Do not return inside "
            "the loop.",
            "Another path may need this cell later, so remove the mark before you return.",
        ],
        explanation="Here a mark means that the cell is on the current path. Different paths may "
        "use the same cell, so every mark must be undone.",
        minutes=5,
    ),
    Code(
        id="load-the-van",
        topic="backtracking",
        level=2,
        title="Load the van exactly",
        statement="""
            Write a recursive function `exact_load(weights, goal)`. It returns a list of some of the
            positive `weights` that add up to `goal`, or `None` if there is no such list. Each item
            may be used at most once. Any right list will do: `exact_load([8, 5, 4], 9)` may return
            `[5, 4]`. Do not change `weights`.

            Follow this plan. For the goal 0, return `[]`. Prune if the goal is below 0, and give up
            if no items are left. Otherwise try to take the first item, and if that gives `None`,
            leave it.
            """,
        function="exact_load",
        starter="""
            def exact_load(weights, goal):
                ...
            """,
        solution="""
            def exact_load(weights, goal):
                if goal == 0:                        # base case
                    return []
                if goal < 0 or len(weights) == 0:    # prune
                    return None
                rest = exact_load(weights[1:], goal - weights[0])    # take it
                if rest is not None:
                    return [weights[0]] + rest
                return exact_load(weights[1:], goal)                 # leave it
            """,
        check=Returns(
            [
                *[([], 0), ([], 4), ([4], 4), ([4], 0), ([1], 1), ([4], 8), ([3, 4], 4)],
                *[([2, 2], 4), ([8, 5, 4], 9), ([8, 5, 4], 10), ([6, 1, 7, 3, 9], 19)],
                ([*range(30, 47), 9, 2, 6], 8),
                ([*range(30, 47), 9, 2, 6], 10),
            ],
            accepts="""
                def accepts(result, weights, goal):
                    is_subset = all(result.count(each) <= weights.count(each) for each in result)
                    is_whole = all(type(each) is int for each in result)
                    return is_subset and is_whole and sum(result) == goal
            """,
            changes=False,
            most_calls=lambda weights, goal: 2000,
            more=weights_and_goal,
        ),
        example=([8, 5, 4], 9),
        slips=[
            (
                """
                def exact_load(weights, goal):
                    if goal == 0:
                        return []
                    if goal < 0 or len(weights) == 0:
                        return None
                    rest = exact_load(weights[1:], goal - weights[0])
                    if rest:
                        return [weights[0]] + rest
                    return exact_load(weights[1:], goal)
                """,
                "A smaller call that returns `[]` has succeeded, but an `if` test treats an "
                "empty list as false. Do you compare the result with `None`?",
            ),
            (
                """
                def exact_load(weights, goal):
                    if goal == 0:
                        return []
                    if len(weights) == 0:
                        return None
                    rest = exact_load(weights[1:], goal - weights[0])
                    if rest is not None:
                        return [weights[0]] + rest
                    return exact_load(weights[1:], goal)
                """,
                "All weights are positive. Once the goal is below 0, can more items help? Prune"
                " there, before you make any call.",
            ),
        ],
        hints=[
            "If you take the first item, the rest must add up to `goal - weights[0]`.",
            "Test a result with `is not None`, because `[]` is a success too. After a success, "
            "add the item that you took.",
        ],
        explanation="No call changes `weights`, so there is nothing to undo. The test for a "
        "negative goal prunes every subset that is already too heavy.",
        minutes=6,
    ),
]
