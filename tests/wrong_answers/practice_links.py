BEAD = """
class Bead:
    def __init__(self, colour, next=None):
        self.colour, self.next = colour, next

    def count(self, colour):
        here = 1 if self.colour == colour else 0
        if self.next is None:
            return {last}
        return here + self.next.count({colour})
"""
FOLDER = """
class Folder:
    def __init__(self, name, inside):
        self.name, self.inside = name, inside

    def paths(self):
        yield self.name
        for folder in self.inside:
            {line}
"""

WRONG = {
    "count-the-beads": [
        (BEAD.format(last="0", colour="colour"), "base-case-wrong"),
        (BEAD.format(last="here", colour="self.colour"), "wrong-smaller-call"),
    ],
    "links-without-repeats": [
        (
            """
            def no_repeats(link):
                if link is None or link.next is None:
                    return link
                link.next = no_repeats(link.next)
                return link.next if link.next.value == link.value else link
            """,
            "changes-arguments",
        ),
        (
            """
            def no_repeats(link):
                if link is None or link.next is None:
                    return link
                if link.value == link.next.value:
                    return Link(link.value, no_repeats(link.next.next))
                return Link(link.value, no_repeats(link.next))
            """,
            "wrong-value",
        ),
    ],
    "yield-the-paths": [
        (FOLDER.format(line="yield from folder.paths()"), "wrong-value"),
        (FOLDER.format(line="folder.paths()"), "result-dropped"),
    ],
    "swap-the-links": [
        (
            """
            def swap_links(link):
                if link is None or link.next is None:
                    return link
                link.value, link.next.value = link.next.value, link.value
                swap_links(link.next.next)
                return link
            """,
            "wrong-change",
        ),
        (
            """
            def swap_links(link):
                if link is None or link.next is None:
                    return link
                second = link.next
                second.next = link
                link.next = swap_links(second.next)
                return second
            """,
            "no-progress",
        ),
    ],
}
