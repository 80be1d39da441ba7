WAGON = """
class Wagon:
    def __init__(self, load, behind=None):
        self.load, self.behind = load, behind

    def total_load(self):
        if self.behind is None:
            return {last}
        return {other}
"""

WRONG = {
    "load-of-a-train": [
        (WAGON.format(last="0", other="self.load + self.behind.total_load()"), "base-case-wrong"),
        (WAGON.format(last="self.load", other="self.load + self.total_load()"), "no-progress"),
        (WAGON.format(last="self.load", other="1 + self.behind.total_load()"), "wrong-combination"),
    ],
    "remove-a-link": [
        (
            """
            def remove(link, value):
                if link.value == value:
                    return link.next
                link.next = remove(link.next, value)
                return link
            """,
            "base-case-missing",
        ),
    ],
    "mend-the-reversal": [
        (
            """
            def turn_round(link):
                if link is None or link.next is None:
                    return link
                second = link.next
                first = turn_round(second)
                first.next = link
                link.next = None
                return first
            """,
            "wrong-value",
        ),
    ],
    "yield-backwards": [
        (
            """
            def backwards(link):
                if link is None:
                    return
                yield link.value
                yield from backwards(link.next)
            """,
            "wrong-value",
        ),
        (
            """
            def backwards(link):
                if link is None:
                    return []
                return backwards(link.next) + [link.value]
            """,
            "wrong-form",
        ),
    ],
    "sort-the-links": [
        (
            """
            def deal(link):
                if link is None:
                    return None, None
                first, second = deal(link.next)
                return Link(link.value, second), first

            def sort_links(link):
                if link is None or link.next is None:
                    return link
                first, second = deal(link)
                return merge(sort_links(first), second)
            """,
            "wrong-value",
        ),
    ],
}
