"""Text with formulas as HTML. Formulas become MathML, which a browser sets with no script."""

import html
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import mistune
from latex2mathml.converter import convert_to_element
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from hanoi_edu.drawing.svg import tag

# Of what latex2mathml writes, only these are kept: others hold links and styles.
_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"),
    *("columnalign", "linethickness", "movablelimits", "minsize", "maxsize", "width"),
    *("rowspacing", "columnspacing"),
}
_FORMULA = re.compile(
    r"""\\\$
      | \$\$(?P<block>.{1,2000}?)\$\$ | \\\[(?P<bracketed>.{1,2000}?)\\\]
      | (?P<environment>\\begin\{(?P<name>[a-z*]{1,20})\}.{0,2000}?\\end\{(?P=name)\})
      | \$(?P<inline>(?:\\.|(?!\n\s*\n)[^$\\]){1,2000})\$ | \\\((?P<round>.{1,2000}?)\\\)""",
    re.VERBOSE | re.DOTALL,
)
_FORMULA_IN_MARKDOWN = r"\$\$[^$]+\$\$|\$(?:\\.|[^$\\])+\$|\\begin\{[\s\S]+\\end\{[a-z*]+\}"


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


class _MarkdownRenderer(mistune.HTMLRenderer):
    """A statement may hold no HTML, and stands under its page's headings. A lesson is a page."""

    def __init__(self, is_statement: bool) -> None:
        super().__init__(
            escape=is_statement, allow_harmful_protocols=None if is_statement else True
        )
        self.is_statement = is_statement

    def inline_math(self, text: str) -> str:
        return as_typed(text)

    def block_math(self, text: str) -> str:
        return formula(text, "block") or html.escape(text)

    def heading(self, text: str, level: int, **attributes: Any) -> str:
        return f"<p><b>{text}</b></p>\n" if self.is_statement else super().heading(text, level)

    def block_code(self, code: str, info: str | None = None) -> str:
        with suppress(ClassNotFound):
            if info and not self.is_statement:
                return str(highlight(code, get_lexer_by_name(info), HtmlFormatter()))
        return super().block_code(code, info)


def _read_formula(parser: Any, match: re.Match[str], state: Any) -> int:
    state.append_token({"type": "inline_math", "raw": match[0]})
    return match.end()


def markdown_html(markdown: str, is_statement: bool = False) -> str:
    """Markdown as HTML, with formulas found where Jupyter finds them."""
    markdown = re.sub(r"(?m)^\$\$([^$]+)\$\$$", lambda m: f"$$\n{m[1].strip()}\n$$", markdown)
    plugins = ["table", "math", "strikethrough", "url", "task_lists"]
    render = mistune.create_markdown(renderer=_MarkdownRenderer(is_statement), plugins=plugins)
    render.inline.register("formula", _FORMULA_IN_MARKDOWN, _read_formula, before="inline_math")
    return str(render(markdown))


@lru_cache(maxsize=512)
def prose(markdown: str) -> str:
    """An exercise's statement as HTML."""
    return markdown_html(markdown, is_statement=True)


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
