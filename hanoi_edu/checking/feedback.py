"""What every check says in the end, in the one form that notebooks and reports both show."""

from dataclasses import dataclass
from html import escape
from typing import Any

from hanoi_edu.drawing.svg import Picture

RIGHT, WRONG, UNREADABLE, NOT_ATTEMPTED, UNMARKED = (
    "right", "wrong", "unreadable", "not-attempted", "unmarked",
)  # fmt: skip
_SIGNS = {RIGHT: ("✓", "#009e73"), WRONG: ("✗", "#d55e00"), UNREADABLE: ("?", "#e69f00")}


@dataclass(frozen=True, repr=False)
class Feedback:
    """All text is plain and already translated; `backticks` mark code in it."""

    status: str
    headline: str
    details: tuple[str, ...] = ()
    picture: Picture | None = None
    code: str = ""  # lines of the learner's code or output, shown as they are
    advice: tuple[str, ...] = ()  # shown last: where to look, and a leading question
    mistake: str | None = None  # a stable name for the kind of mistake, for a class report
    lesson: int | None = None  # the lesson that teaches the idea that was missed
    line: int | None = None  # of the fault, as a traceback numbers it
    blamed_call: int | None = None  # its index in Trace.calls, in the run of the failing input
    tree: Picture | None = None  # the recursion tree, with right and wrong calls marked
    try_again: bool = False  # only the clock ran out, so there is no verdict yet

    def _repr_html_(self) -> str:
        sign, colour = _SIGNS.get(self.status, ("○", "#9aa5b1"))
        parts = [f"<p><b>{sign} {inline_html(self.headline)}</b></p>"]
        parts += [f"<p>{inline_html(line)}</p>" for line in self.details]
        parts += [f"<pre>{escape(self.code)}</pre>"] if self.code else []
        parts += [picture._repr_html_() for picture in (self.picture, self.tree) if picture]
        parts += [f"<p>{inline_html(line)}</p>" for line in self.advice]
        style = f"border-left:4px solid {colour};padding:4px 12px"
        # The two classes keep MathJax away from dollar signs in a learner's text.
        classes = "he-feedback tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}" style="{style}">{"".join(parts)}</div>'

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Stamps the output, so that it is withdrawn when the cells that it judged are edited."""
        from hanoi_edu.checking.history import stamp  # history imports this module

        return {}, {"hanoi_edu": stamp()}

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.headline, *self.details, self.code, *self.advice]))


def inline_html(words: str) -> str:
    """Plain text as HTML, with `backticks` turned into code."""
    pieces = escape(words).split("`")
    if len(pieces) % 2 == 0:
        return escape(words)
    return "".join(f"<code>{p}</code>" if i % 2 else p for i, p in enumerate(pieces))
