WRONG = {
    "size-of-a-room": [
        (
            """
            def room_size(grid, row, col):
                if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
                    return 0
                if grid[row][col] != ".":
                    return 0
                grid[row][col] = "o"
                cells = 1
                for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
                    room_size(grid, row + down, col + right)
                return cells
            """,
            "result-dropped",
        ),
    ],
    "choose-explore-undo": [
        (1, 2, 3, 4, 5, 6, 7, 9, 8),
        (1, 2, 3, 4, 5, 6, 8, 7, 9),
        (1, 2, 4, 3, 5, 6, 7, 8, 9),
    ],
    "load-the-van": [
        (
            """
            def exact_load(weights, goal):
                if goal == 0:
                    return []
                if goal < 0 or len(weights) == 0:
                    return None
                rest = exact_load(weights[1:], goal - weights[0])
                if rest is not None:
                    return rest
                return exact_load(weights[1:], goal)
            """,
            "wrong-combination",
        ),
    ],
    "gives-up-too-early": [
        (
            """
            def can_pay(amount, coins):
                if amount == 0:
                    return True
                for coin in coins:
                    if coin <= amount:
                        if can_pay(amount - coin, coins):
                            return True
                        else:
                            return False
                return False
            """,
            "early-return",
        ),
    ],
}
