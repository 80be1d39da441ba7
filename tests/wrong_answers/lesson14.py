WRONG = {
    "flatten-a-list": [
        (
            """
            def flatten(items):
                flat = []
                for item in items:
                    if isinstance(item, list):
                        flatten(item)
                    else:
                        flat.append(item)
                return flat
            """,
            "result-dropped",
        ),
        (
            """
            def flatten(items):
                flat = []
                for item in items:
                    if isinstance(item, list):
                        flat.append(flatten(item))
                    else:
                        flat.append(item)
                return flat
            """,
            "wrong-combination",
        ),
    ],
    "count-the-leaves": [
        (
            """
            def count_leaves(tree):
                if tree.left is None and tree.right is None:
                    return 1
                return count_leaves(tree.left) + count_leaves(tree.right)
            """,
            "base-case-missing",
        ),
        (
            """
            def count_leaves(tree):
                if tree is None:
                    return 0
                if tree.left is None and tree.right is None:
                    return 1
                return 1 + count_leaves(tree.left) + count_leaves(tree.right)
            """,
            "wrong-combination",
        ),
    ],
    "count-the-files": [
        (
            """
            def count_files(entry):
                if not isinstance(entry, dict):
                    return entry
                files = 0
                for inner in entry.values():
                    files = files + count_files(inner)
                return files
            """,
            "base-case-wrong",
        ),
        (
            """
            def count_files(entry):
                if not isinstance(entry, dict):
                    return 1
                files = 0
                for inner in entry.values():
                    files = count_files(inner)
                return files
            """,
            "wrong-combination",
        ),
    ],
    "search-any-tree": [
        (
            """
            def tree_has(tree, wanted):
                if tree is None:
                    return False
                if tree.value == wanted:
                    return True
                return tree_has(tree.left, wanted) and tree_has(tree.right, wanted)
            """,
            "wrong-combination",
        ),
        (
            """
            def tree_has(tree, wanted):
                if tree is None:
                    return False
                if tree.value == wanted:
                    return True
                tree_has(tree.left, wanted)
                return tree_has(tree.right, wanted)
            """,
            "result-dropped",
        ),
    ],
    "post-order-list": [
        (
            """
            def post_order(tree):
                if tree is None:
                    return []
                return post_order(tree.left) + [tree.value] + post_order(tree.right)
            """,
            "wrong-combination",
        ),
        (
            """
            def post_order(tree):
                if tree is None:
                    return
                return post_order(tree.left) + post_order(tree.right) + [tree.value]
            """,
            "base-case-wrong",
        ),
    ],
    "longest-path-in-tree": [
        (
            """
            def longest_path(tree):
                if tree is None:
                    return 0
                return 1 + max(longest_path(tree.left), longest_path(tree.right))
            """,
            "wrong-value",
        ),
    ],
}
