"""Text with formulas as HTML. Formulas become MathML, which a browser sets with no script."""

import html
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import mistune
from latex2mathml.converter import convert_to_element

from hanoi_edu.drawing.svg import tag

# Of what latex2mathml writes, only these are kept: others hold links and styles.
_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"),
    *("columnalign", "linethickness", "movablelimits", "minsize", "maxsize", "width"),
}
_FORMULA = re.compile(
    r"""\\\$
      | \$\$(?P<block>.{1,2000}?)\$\$ | \\\[(?P<bracketed>.{1,2000}?)\\\]
      | (?P<environment>\\begin\{(?P<name>[a-z*]{1,20})\}.{0,2000}?\\end\{(?P=name)\})
      | \$(?P<inline>(?:\\.|(?!\n\s*\n)[^$\\]){1,2000})\$ | \\\((?P<round>.{1,2000}?)\\\)""",
    re.VERBOSE | re.DOTALL,
)


def _markup(element: Element) -> str:
    """latex2mathml's own serialiser would let the text of `\\text{...}` through as HTML."""
    inner = html.escape(html.unescape(element.text or "")) + "".join(map(_markup, element))
    attributes = {name: value for name, value in element.items() if name in _ATTRIBUTES}
    return tag(element.tag if re.fullmatch("m[a-z]+", element.tag) else "mrow", inner, **attributes)


def formula(latex: str, display: str = "inline") -> str | None:
    """MathML, or None if the LaTeX cannot be read."""
    try:
        # latex2mathml knows this environment by its other name only.
        return _markup(convert_to_element(latex.replace("{aligned}", "{align*}"), display=display))
    except Exception:  # its errors share no base class
        return None


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str) -> str:
        return formula(text) or html.escape(text)

    def block_math(self, text: str) -> str:
        return formula(text, "block") or html.escape(text)

    def heading(self, text: str, level: int, **attributes: Any) -> str:
        """A page has its own headings."""
        return f"<p><b>{text}</b></p>\n"


@lru_cache(maxsize=512)
def prose(markdown: str) -> str:
    """An exercise's Markdown as HTML."""
    markdown = re.sub(r"(?ms)^\$\$(.+?)\$\$$", lambda m: f"$$\n{m[1].strip()}\n$$", markdown)
    return str(mistune.create_markdown(renderer=_Renderer(), plugins=["table", "math"])(markdown))


def as_typed(text: str) -> str:
    """A student's text as HTML: formulas are typeset, and every other character stays as it is."""
    pieces, position = [], 0
    for match in _FORMULA.finditer(text):
        inline = match["inline"] or match["round"]
        latex = inline or match["block"] or match["bracketed"] or match["environment"]
        typeset = formula(latex, "inline" if inline else "block") if latex else "$"
        pieces += [html.escape(text[position : match.start()]), typeset or html.escape(match[0])]
        position = match.end()
    return "".join(pieces) + html.escape(text[position:])
