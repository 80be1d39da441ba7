WRONG = {
    "can-reach": [
        (
            """
            def can_reach(start, goal):
                if start == goal:
                    return True

                if can_reach(start + 3, goal):
                    return True
                return can_reach(start * 2, goal)
            """,
            "base-case-missing",
        ),
        (
            """
            def can_reach(start, goal):
                if start == goal:
                    return True
                if start > goal:
                    return False
                return can_reach(start + 3, goal)
                return can_reach(start * 2, goal)
            """,
            "early-return",
        ),
    ],
    "can-jump-home": [
        (
            """
            def can_jump_home(jumps, place, visited=[]):
                if place < 0 or place >= len(jumps) or place in visited:
                    return False
                if jumps[place] == 0:
                    return True
                visited.append(place)
                step = jumps[place]
                return can_jump_home(jumps, place + step) or can_jump_home(jumps, place - step)
            """,
            "shared-state",
        ),
        (
            """
            def jump_from(jumps, place, visited):
                if place >= len(jumps) or place in visited:
                    return False
                if jumps[place] == 0:
                    return True
                visited.append(place)
                if jump_from(jumps, place + jumps[place], visited):
                    return True
                return jump_from(jumps, place - jumps[place], visited)

            def can_jump_home(jumps, place):
                return jump_from(jumps, place, [])
            """,
            "base-case-wrong",
        ),
        (
            """
            def jump_from(jumps, place, visited):
                if place < 0 or place >= len(jumps) or place in visited:
                    return False
                if jumps[place] == 0:
                    return True

                if jump_from(jumps, place + jumps[place], visited):
                    return True
                return jump_from(jumps, place - jumps[place], visited)

            def can_jump_home(jumps, place):
                return jump_from(jumps, place, [])
            """,
            "no-progress",
        ),
    ],
    "can-pack": [
        (
            """
            def can_pack(weights, room):
                if weights == []:
                    return True
                for bag in range(len(room)):
                    if weights[0] <= room[bag]:
                        room[bag] -= weights[0]
                        return can_pack(weights[1:], room)
                        room[bag] += weights[0]
                return False
            """,
            "early-return",
        ),
        (
            """
            def can_pack(weights, room):
                if weights == []:
                    return False
                for bag in range(len(room)):
                    if weights[0] <= room[bag]:
                        room[bag] -= weights[0]
                        if can_pack(weights[1:], room):
                            return True
                        room[bag] += weights[0]
                return False
            """,
            "base-case-wrong",
        ),
    ],
    "word-in-grid": [
        (
            """
            def spells_from(grid, word, row, col, used):
                if word == "":
                    return True
                if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
                    return False
                if (row, col) in used or grid[row][col] != word[0]:
                    return False
                for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
                    return spells_from(grid, word[1:], r, c, used + [(row, col)])
                return False

            def word_in_grid(grid, word):
                for row in range(len(grid)):
                    for col in range(len(grid[0])):
                        if spells_from(grid, word, row, col, []):
                            return True
                return False
            """,
            "early-return",
        ),
        (
            """
            def spells_from(grid, word, row, col, used):
                if word == "":
                    return True
                if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
                    return False
                if (row, col) in used or grid[row][col] != word[0]:
                    return False
                used.append((row, col))
                for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
                    if spells_from(grid, word[1:], r, c, used):
                        return True
                return False

            def word_in_grid(grid, word):
                for row in range(len(grid)):
                    for col in range(len(grid[0])):
                        if spells_from(grid, word, row, col, []):
                            return True
                return False
            """,
            "shared-state",
        ),
        (
            """
            def spells_from(grid, word, row, col, used):
                if word == "":
                    return False
                if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
                    return False
                if (row, col) in used or grid[row][col] != word[0]:
                    return False
                for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
                    if spells_from(grid, word[1:], r, c, used + [(row, col)]):
                        return True
                return False

            def word_in_grid(grid, word):
                for row in range(len(grid)):
                    for col in range(len(grid[0])):
                        if spells_from(grid, word, row, col, []):
                            return True
                return False
            """,
            "base-case-wrong",
        ),
    ],
    "colour-map": [
        (
            """
            def colour_rest(n, borders, colours, chosen):
                for a, b in borders:
                    if max(a, b) < len(chosen) and chosen[a] == chosen[b]:
                        return None
                if len(chosen) == n:
                    return chosen
                for colour in colours:
                    result = colour_rest(n, borders, colours, chosen + [colour])
                    return result
                return None

            def colour_map(n, borders, colours):
                return colour_rest(n, borders, colours, [])
            """,
            "early-return",
        ),
        (
            """
            def colour_rest(n, borders, colours, chosen):
                for a, b in borders:
                    if max(a, b) < len(chosen) and chosen[a] == chosen[b]:
                        return None
                if len(chosen) == n:
                    return chosen
                for colour in colours:
                    colour_rest(n, borders, colours, chosen + [colour])
                return None

            def colour_map(n, borders, colours):
                return colour_rest(n, borders, colours, [])
            """,
            "result-dropped",
        ),
    ],
}
