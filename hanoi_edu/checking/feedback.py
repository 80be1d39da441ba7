"""What every check says in the end, in the one form that notebooks and reports both show."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

from hanoi_edu.checking.editor import age_warning, with_warning
from hanoi_edu.checking.history import stamp
from hanoi_edu.drawing.svg import Picture

RIGHT, WRONG, UNREADABLE, NOT_ATTEMPTED, UNMARKED = (
    "right", "wrong", "unreadable", "not-attempted", "unmarked",
)  # fmt: skip
# In `advice`, the place of the course's sentence on this mistake. `Syllabus.refer` fills it in.
LESSON_ADVICE = "{lesson advice}"
_SIGNS = {RIGHT: ("✓", "#009e73"), WRONG: ("✗", "#d55e00"), UNREADABLE: ("?", "#e69f00")}
# What Markdown reads as markup: a sign, a link's address, or the start of a list item.
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&$#~|@]|:(?=//)|^[-+=]|(?<=\d)[.)](?= |$)|(?<=www)\.")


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
        return self.stamped(stamp())

    def stamped(self, made: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """An output that is withdrawn when the cells in the stamp are edited, or warns of that."""
        return with_warning(self, age_warning()), {"hanoi_edu": made}

    def __repr__(self) -> str:
        code = re.sub(r"(?m)^( *\d+) │", r"\1 |", self.code)  # Windows-1252 lacks that bar
        return "\n".join(filter(None, [self.headline, *self.details, code, *self.advice]))


def inline_html(words: str) -> str:
    """Plain text as HTML, with `backticks` turned into code."""
    return _marked_up(words, escape, lambda code: f"<code>{escape(code)}</code>")


def inline_markdown(words: str) -> str:
    """Plain text as one line of Markdown that shows it as `inline_html` does."""
    return _marked_up(words, _markdown_text, _markdown_code).replace("``", "")


def _marked_up(words: str, text: Callable[[str], str], code: Callable[[str], str]) -> str:
    pieces = words.split("`") if words.count("`") % 2 == 0 else [words]
    markup = "".join((code if i % 2 else text)(piece) for i, piece in enumerate(pieces))
    markup = markup.replace("\n", "<br>")
    has_spacing = re.search("  |\n ", "".join(pieces))
    return f'<span style="white-space:pre-wrap">{markup}</span>' if has_spacing else markup


def _markdown_text(words: str) -> str:
    def entity(match: re.Match[str]) -> str:
        # MathJax reads the rendered page, but finds no formula that spans several elements.
        return ("<span>&#{};</span>" if match[0] in "$\\" else "&#{};").format(ord(match[0]))

    return _MARKDOWN_SIGN.sub(entity, words)


def _markdown_code(code: str) -> str:
    is_simple = re.fullmatch(r"\S+( \S+)*", code) and not re.search(r"[$\\<]", code)
    return f"`{code}`" if is_simple else f"<code>{_markdown_text(code)}</code>"
