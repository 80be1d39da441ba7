WRONG = {
    "small-or-capital": [
        (
            """
            def all_spellings(word):
                if word == "":
                    return []
                answers = []
                for rest in all_spellings(word[1:]):
                    answers.append(word[0] + rest)
                    answers.append(word[0].upper() + rest)
                return answers
            """,
            "base-case-wrong",
        ),
    ],
    "roll-the-dice": [
        (
            """
            def count_rolls(dice, goal):
                if dice == 0:
                    return 1
                count = 0
                for number in [1, 2, 3, 4, 5, 6]:
                    count = count + count_rolls(dice - 1, goal - number)
                return count
            """,
            "base-case-wrong",
        ),
    ],
    "make-the-goal": [
        (
            """
            def can_make(numbers, goal):
                if len(numbers) == 0:
                    return False
                take = can_make(numbers[1:], goal - numbers[0])
                return take or can_make(numbers[1:], goal)
            """,
            "base-case-wrong",
        ),
        (
            """
            def can_make(numbers, goal):
                if goal == 0:
                    return True
                if goal < 0 or len(numbers) == 0:
                    return False
                return can_make(numbers, goal - numbers[0]) or can_make(numbers[1:], goal)
            """,
            "wrong-smaller-call",
        ),
        (
            """
            def can_make(numbers, goal):
                if len(numbers) == 0:
                    return goal == 0
                take = can_make(numbers[1:], goal - numbers[0])
                leave = can_make(numbers[1:], goal)
                return take + leave
            """,
            "wrong-combination",
        ),
    ],
    "fill-the-bag": [
        (
            """
            def best_load(weights, limit):
                if len(weights) == 0:
                    return 0
                leave = best_load(weights[1:], limit)
                if weights[0] > limit:
                    return leave
                return max(weights[0] + best_load(weights[1:], limit), leave)
            """,
            "wrong-smaller-call",
        ),
    ],
    "every-route": [
        (
            """
            def all_routes(down, right):
                if down == 0 or right == 0:
                    return [""]
                first = ["D" + rest for rest in all_routes(down - 1, right)]
                return first + ["R" + rest for rest in all_routes(down, right - 1)]
            """,
            "base-case-wrong",
        ),
    ],
    "every-sum": [
        (
            """
            def all_sums(n):
                if n == 0:
                    return []
                answers = []
                for first in range(1, n + 1):
                    for rest in all_sums(n - first):
                        if rest == [] or rest[0] <= first:
                            answers.append([first] + rest)
                return answers
            """,
            "base-case-wrong",
        ),
    ],
}
