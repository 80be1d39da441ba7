WRONG = {
    "count-zeros": [
        (
            """
            def count_zeros(numbers):
                if len(numbers) == 1:
                    return 1 if numbers[0] == 0 else 0
                middle = len(numbers) // 2
                left = count_zeros(numbers[:middle])
                right = count_zeros(numbers[middle + 1 :])
                return left + right
            """,
            "no-progress",
        ),
        (
            """
            def count_zeros(numbers):
                if numbers == [0]:
                    return 1
                middle = len(numbers) // 2
                return count_zeros(numbers[:middle]) + count_zeros(numbers[middle:])
            """,
            "base-case-wrong",
        ),
        (
            """
            def count_zeros(numbers):
                if len(numbers) == 1:
                    return 1 if numbers[0] == 0 else 0
                middle = len(numbers) // 2
                left = count_zeros(numbers[:middle])
                right = count_zeros(numbers[middle:])
                return max(left, right)
            """,
            "wrong-combination",
        ),
    ],
    "root-between": [
        (
            """
            def root_between(n, low, high):
                if high - low == 1:
                    return low
                middle = (low + high) // 2
                if middle * middle < n:
                    return root_between(n, middle, high)
                return root_between(n, low, middle)
            """,
            "wrong-smaller-call",
        ),
        (
            """
            def root_between(n, low, high):
                if high - low == 1:
                    return low
                middle = (low + high) // 2
                if middle * middle <= n:
                    root_between(n, middle, high)
                return root_between(n, low, middle)
            """,
            "result-dropped",
        ),
        (
            """
            def root_between(n, low, high):
                if high - low == 1:
                    return high
                middle = (low + high) // 2
                if middle * middle <= n:
                    return root_between(n, middle, high)
                return root_between(n, low, middle)
            """,
            "base-case-wrong",
        ),
    ],
    "quick-sort": [
        (
            """
            def quick_sort(numbers):
                if numbers == []:
                    return []
                pivot = numbers[0]
                smaller = [x for x in numbers[1:] if x < pivot]
                rest = [x for x in numbers if x >= pivot]
                return quick_sort(smaller) + [pivot] + quick_sort(rest)
            """,
            "no-progress",
        ),
        (
            """
            def quick_sort(numbers):
                if numbers == []:
                    return []
                pivot = numbers[0]
                smaller = [x for x in numbers[1:] if x < pivot]
                rest = [x for x in numbers[1:] if x >= pivot]
                return quick_sort(smaller) + quick_sort(rest)
            """,
            "wrong-combination",
        ),
        (
            """
            def quick_sort(numbers):
                if numbers == []:
                    return []
                pivot = numbers[0]
                smaller = [x for x in numbers[1:] if x < pivot]
                rest = [x for x in numbers[1:] if x > pivot]
                return quick_sort(smaller) + [pivot] + quick_sort(rest)
            """,
            "wrong-smaller-call",
        ),
    ],
    "find-peak": [
        (
            """
            def find_peak(heights):
                if len(heights) == 1:
                    return 0
                middle = len(heights) // 2
                if heights[middle - 1] > heights[middle]:
                    return find_peak(heights[:middle])
                return find_peak(heights[middle:])
            """,
            "wrong-combination",
        ),
        (
            """
            def find_peak(heights):
                if len(heights) == 1:
                    return heights[0]
                middle = len(heights) // 2
                if heights[middle - 1] > heights[middle]:
                    return find_peak(heights[:middle])
                return middle + find_peak(heights[middle:])
            """,
            "base-case-wrong",
        ),
    ],
}
