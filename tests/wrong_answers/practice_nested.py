WRONG = {
    "count-wrappers": [
        (
            """
            def count_wrappers(thing):
                if not isinstance(thing, list):
                    return 0
                return 1 + count_wrappers(thing)
            """,
            "no-progress",
        ),
        (
            """
            def count_wrappers(thing):
                if not isinstance(thing, list):
                    return 0
                return count_wrappers(thing[0])
            """,
            "wrong-combination",
        ),
    ],
    "deep-double": [
        (
            """
            def deep_double(data):
                result = []
                for item in data:
                    if isinstance(item, list):
                        result += deep_double(item)
                    else:
                        result.append(2 * item)
                return result
            """,
            "wrong-combination",
        ),
        (
            """
            def deep_double(data):
                result = []
                for item in data:
                    if isinstance(item, list):
                        deep_double(item)
                    else:
                        result.append(2 * item)
                return result
            """,
            "result-dropped",
        ),
    ],
    "work-out": [
        (
            """
            def work_out(expression):
                if not isinstance(expression, list):
                    return 0
                left = work_out(expression[0])
                right = work_out(expression[2])
                if expression[1] == "+":
                    return left + right
                if expression[1] == "-":
                    return left - right
                return left * right
            """,
            "base-case-wrong",
        ),
        (
            """
            def work_out(expression):
                if not isinstance(expression, list):
                    return expression
                left = work_out(expression[0])
                right = work_out(expression[2])
                if expression[1] == "+":
                    return left + right
                if expression[1] == "-":
                    return right - left
                return left * right
            """,
            "wrong-combination",
        ),
    ],
    "deep-has": [
        (
            """
            def deep_has(data, wanted):
                for item in data:
                    if isinstance(item, list):
                        deep_has(item, wanted)
                    elif item == wanted:
                        return True
                return False
            """,
            "result-dropped",
        ),
        (
            """
            def deep_has(data, wanted):
                for item in data:
                    if isinstance(item, list):
                        if deep_has(item, wanted):
                            return True
                    elif item == wanted:
                        return True
                    else:
                        return False
                return False
            """,
            "early-return",
        ),
    ],
    "index-path": [
        (
            """
            def index_path(data, wanted):
                for index, item in enumerate(data):
                    if isinstance(item, list):
                        path = index_path(item, wanted)
                        if path is not None:
                            return path + [index]
                    elif item == wanted:
                        return [index]
                return None
            """,
            "wrong-combination",
        ),
        (
            """
            def index_path(data, wanted):
                for index, item in enumerate(data):
                    if isinstance(item, list):
                        path = index_path(item, wanted)
                        if path is not None:
                            return [index] + path
                    elif item == wanted:
                        return [index]
                    return None
            """,
            "early-return",
        ),
    ],
}
