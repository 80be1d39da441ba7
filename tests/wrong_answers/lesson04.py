WRONG = {
    "shared-variable": [
        (
            "def count_boxes(n):\n    if n == 1:\n        return 1\n"
            "    return count_boxes(n - 1) + 2",
            "wrong-value",
        )
    ],
}
