WRONG = {
    "leftmost-value": [
        (
            """
            def leftmost_value(tree):
                if tree.left is None:
                    return tree.value
                leftmost_value(tree.left)
            """,
            "result-dropped",
        ),
        (
            """
            def leftmost_value(tree):
                if tree.left is None:
                    return tree.value
                return leftmost_value(tree)
            """,
            "no-progress",
        ),
    ],
    "same-shape": [
        (
            """
            def same_shape(one, other):
                if one is None and other is None:
                    return True

                return same_shape(one.left, other.left) and same_shape(one.right, other.right)
            """,
            "base-case-missing",
        ),
        (
            """
            def same_shape(one, other):
                if one is None and other is None:
                    return True
                if one is None or other is None:
                    return False
                return same_shape(one.left, other.left) and same_shape(one.right, other.left)
            """,
            "wrong-smaller-call",
        ),
    ],
    "values-on-level": [
        (
            """
            def values_on_level(tree, level):
                if tree is None:
                    return []
                if level == 0:
                    return tree.value
                left = values_on_level(tree.left, level - 1)
                right = values_on_level(tree.right, level - 1)
                return left + right
            """,
            "base-case-wrong",
        ),
        (
            """
            def values_on_level(tree, level):
                if tree is None:
                    return []
                if level == 0:
                    return [tree.value]
                left = values_on_level(tree.left, level - 1)
                right = values_on_level(tree.right, level)
                return left + right
            """,
            "wrong-smaller-call",
        ),
    ],
    "is-search-tree": [
        (
            """
            def fits_between(tree, low, high):
                if tree is None:
                    return False
                if tree.value <= low or tree.value >= high:
                    return False
                left_fits = fits_between(tree.left, low, tree.value)
                return left_fits and fits_between(tree.right, tree.value, high)

            def is_search_tree(tree):
                return fits_between(tree, float("-inf"), float("inf"))
            """,
            "base-case-wrong",
        ),
        (
            """
            def fits_between(tree, low, high):
                if tree is None:
                    return True
                if tree.value <= low or tree.value >= high:
                    return False
                left_fits = fits_between(tree.left, low, tree.value)
                return left_fits and fits_between(tree.right, low, high)

            def is_search_tree(tree):
                return fits_between(tree, float("-inf"), float("inf"))
            """,
            "wrong-smaller-call",
        ),
    ],
    "rebuild-tree": [
        (
            """
            def rebuild_tree(pre_order, in_order):
                if pre_order == []:
                    return None
                root = pre_order[0]
                size = in_order.index(root)
                left = rebuild_tree(pre_order[1:size], in_order[:size])
                right = rebuild_tree(pre_order[size + 1 :], in_order[size + 1 :])
                return Node(root, left, right)
            """,
            "wrong-smaller-call",
        ),
        (
            """
            def rebuild_tree(pre_order, in_order):
                if pre_order == []:
                    return []
                root = pre_order[0]
                size = in_order.index(root)
                left = rebuild_tree(pre_order[1 : size + 1], in_order[:size])
                right = rebuild_tree(pre_order[size + 1 :], in_order[size + 1 :])
                return Node(root, left, right)
            """,
            "base-case-wrong",
        ),
    ],
}
