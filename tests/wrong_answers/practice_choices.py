WRONG = {
    "coin-tosses": [
        (
            """
            def coin_tosses(n):
                if n == 0:
                    return []
                result = []
                for rest in coin_tosses(n - 1):
                    result.append("H" + rest)
                    result.append("T" + rest)
                return result
            """,
            "base-case-wrong",
        ),
        (
            """
            def coin_tosses(n):
                if n == 0:
                    return [""]
                result = []
                for rest in coin_tosses(n - 1):
                    result.append("H" + rest)
                    result.append("T" + rest)
                    return result
            """,
            "early-return",
        ),
    ],
    "one-from-each": [
        (
            """
            def one_from_each(groups):
                if groups == []:
                    return [""]
                endings = one_from_each(groups[1:])
                result = []
                for letter in groups[0]:
                    for ending in endings:
                        result.append(ending + letter)
                return result
            """,
            "wrong-combination",
        ),
        (
            """
            def one_from_each(groups, word="", result=[]):
                if len(groups) == 0:
                    result.append(word)
                    return result
                for letter in groups[0]:
                    one_from_each(groups[1:], word + letter, result)
                return result
            """,
            "shared-state",
        ),
    ],
    "no-two-ones": [
        (
            """
            def no_two_ones(n):
                if n == 0:
                    return [""]
                zeros = ["0" + s for s in no_two_ones(n - 1)]
                ones = ["10" + s for s in no_two_ones(n - 2)]
                return zeros + ones
            """,
            "no-progress",
        ),
        (
            """
            def no_two_ones(n):
                if n == 0:
                    return [""]
                result = []
                for rest in no_two_ones(n - 1):
                    result.append("0" + rest)
                    if not rest.endswith("1"):
                        result.append("1" + rest)
                return result
            """,
            "wrong-combination",
        ),
        (
            """
            def no_two_ones(n):
                if n == 0:
                    return ""
                result = []
                for rest in no_two_ones(n - 1):
                    result.append("0" + rest)
                    if not rest.startswith("1"):
                        result.append("1" + rest)
                return result
            """,
            "base-case-wrong",
        ),
    ],
    "every-team": [
        (
            """
            def all_teams(people, k):
                if k == 0:
                    return []
                if people == "":
                    return []
                teams = [people[0] + rest for rest in all_teams(people[1:], k - 1)]
                return teams + all_teams(people[1:], k)
            """,
            "base-case-wrong",
        ),
        (
            """
            def all_teams(people, k):
                if k == 0:
                    return [""]
                if people == "":
                    return []
                teams = [people[0] + rest for rest in all_teams(people[1:], k - 1)]
                return teams + all_teams(people[1:], k - 1)
            """,
            "wrong-smaller-call",
        ),
    ],
    "interleavings": [
        (
            """
            def interleavings(one, other):
                if one == "" or other == "":
                    return [""]
                result = []
                for rest in interleavings(one[1:], other):
                    result.append(one[0] + rest)
                for rest in interleavings(one, other[1:]):
                    result.append(other[0] + rest)
                return result
            """,
            "base-case-wrong",
        ),
        (
            """
            def interleavings(one, other):
                if one == "" or other == "":
                    return [one + other]
                result = []
                for rest in interleavings(one[1:], other):
                    result.append(one[0] + rest)
                for rest in interleavings(one[1:], other[1:]):
                    result.append(other[0] + rest)
                return result
            """,
            "wrong-smaller-call",
        ),
    ],
    "bracket-strings": [
        (
            """
            def bracket_strings(n):
                if n == 0:
                    return [""]
                result = []
                for pairs_inside in range(n):
                    endings = bracket_strings(n - pairs_inside)
                    for inside in bracket_strings(pairs_inside):
                        for ending in endings:
                            result.append("(" + inside + ")" + ending)
                return result
            """,
            "no-progress",
        ),
        (
            """
            def bracket_strings(n):
                if n == 0:
                    return []
                result = []
                for pairs_inside in range(n):
                    endings = bracket_strings(n - 1 - pairs_inside)
                    for inside in bracket_strings(pairs_inside):
                        for ending in endings:
                            result.append("(" + inside + ")" + ending)
                return result
            """,
            "base-case-wrong",
        ),
    ],
}
