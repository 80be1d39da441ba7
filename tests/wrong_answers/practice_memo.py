WRONG = {
    "herd-size": [
        (
            """
            def herd_size(n, memo):
                if n <= 2:
                    return 1
                if n in memo:
                    return memo[n]
                return herd_size(n - 1, memo) + herd_size(n - 3, memo)
            """,
            "repeated-work",
        ),
        (
            """
            def herd_size(n, memo):
                if n <= 2:
                    return 1
                if n not in memo:
                    memo[n] = herd_size(n - 1, memo) + herd_size(n - 2, memo)
                return memo[n]
            """,
            "wrong-smaller-call",
        ),
    ],
    "pascal-number": [
        (
            """
            def pascal_number(row, place, memo):
                if place == 0 or place == row:
                    return 1
                if (row, place) not in memo:
                    left = pascal_number(row - 1, place - 1, {})
                    right = pascal_number(row - 1, place, {})
                    memo[row, place] = left + right
                return memo[row, place]
            """,
            "repeated-work",
        ),
        (
            """
            def pascal_number(row, place, memo):
                if place == 0:
                    return 1
                if (row, place) not in memo:
                    left = pascal_number(row - 1, place - 1, memo)
                    right = pascal_number(row - 1, place, memo)
                    memo[row, place] = left + right
                return memo[row, place]
            """,
            "base-case-missing",
        ),
    ],
    "best-harvest": [
        (
            """
            def best_harvest(apples, start=0, memo={}):
                if start >= len(apples):
                    return 0
                if start not in memo:
                    take = apples[start] + best_harvest(apples, start + 2)
                    leave = best_harvest(apples, start + 1)
                    memo[start] = max(take, leave)
                return memo[start]
            """,
            "shared-state",
        ),
        (
            """
            def best_harvest(apples):
                if len(apples) == 0:
                    return 0
                return max(apples[0] + best_harvest(apples[2:]), best_harvest(apples[1:]))
            """,
            "repeated-work",
        ),
    ],
    "edit-distance": [
        (
            """
            def fewest_edits(old, new, memo):
                if old == "" or new == "":
                    return 0
                if old[0] == new[0]:
                    return fewest_edits(old[1:], new[1:], memo)
                if (old, new) not in memo:
                    insert = fewest_edits(old, new[1:], memo)
                    delete = fewest_edits(old[1:], new, memo)
                    replace = fewest_edits(old[1:], new[1:], memo)
                    memo[old, new] = 1 + min(insert, delete, replace)
                return memo[old, new]

            def edit_distance(old, new):
                return fewest_edits(old, new, {})
            """,
            "base-case-wrong",
        ),
        (
            """
            def fewest_edits(old, new, memo):
                if old == "" or new == "":
                    return len(old) + len(new)
                if old[0] == new[0]:
                    return fewest_edits(old[1:], new[1:], memo)
                if (old, new) not in memo:
                    insert = fewest_edits(old, new[1:], memo)
                    delete = fewest_edits(old[1:], new, memo)
                    replace = fewest_edits(old[1:], new[1:], memo)
                    memo[old, new] = min(insert, delete, replace)
                return memo[old, new]

            def edit_distance(old, new):
                return fewest_edits(old, new, {})
            """,
            "wrong-combination",
        ),
    ],
}
