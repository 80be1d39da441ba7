"""The pieces that all pictures share: colours, text, and the Picture itself.

Colours are written as attributes, for a light page, so a saved picture looks the same in any
program. The classes ink, soft, line, paper and accent let a dark theme recolour a fill, and inked
and accented a stroke. With dark-fill or dark-stroke, it uses the element's own --light instead.
"""

import base64
import unicodedata
from dataclasses import dataclass, replace
from html import escape
from os import PathLike
from pathlib import Path

from hanoi_edu.language import _, listed

INK, SOFT, LINE, PAPER = "#1f2933", "#52606d", "#9aa5b1", "#ffffff"
# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
ORANGE, SKY, GREEN, YELLOW = "#e69f00", "#56b4e9", "#009e73", "#f0e442"
BLUE, RED, PINK = "#0072b2", "#d55e00", "#cc79a7"
PALETTE = (ORANGE, SKY, GREEN, YELLOW, BLUE, RED, PINK)
SANS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
MONO = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"

# The page's styles do not apply inside an image, so it holds a copy of those of core.css.
_DARK = (
    "<style>@media (prefers-color-scheme:dark){.ink{fill:#e9edf1}.soft{fill:#b4bec8}"
    ".line{fill:#717d89}.paper{fill:#111}.result{fill:#4fd6aa}.failure{fill:#ff9f63}"
    ".accent{fill:#74c3f2}.inked{stroke:#e9edf1}.accented{stroke:#74c3f2}"
    ".dark-fill{fill:var(--light)}.dark-stroke{stroke:var(--light)}}</style>"
)
# The same for the boxes of a tree, from tree.css.
_DARK_TREE = (
    "<style>@media (prefers-color-scheme:dark){.he-node rect{fill:#23282e;stroke:#717d89}"
    ".he-node text:not([class]){fill:#e9edf1}.he-is-waiting rect{fill:#16344a;stroke:#74c3f2}"
    ".he-is-current rect{fill:#74c3f2;stroke:#74c3f2}.he-is-badge rect{fill:#b4bec8}"
    ".he-is-failed rect,.he-is-wrong rect{fill:#4a2410;stroke:#ff9f63}"
    ".he-is-repeat rect{fill:#5c4500;stroke:#e6b43c}.he-is-right rect{fill:#10382b;stroke:#4fd6aa}"
    ".he-is-asked rect{fill:#4d4012;stroke:#74c3f2}"
    ".he-is-blamed rect{fill:#ff9f63;stroke:#ffe3a3}.he-is-future rect{fill:#111}"
    ".he-is-gap rect{fill:#111;stroke:none}.he-is-current text:not([class]),"
    ".he-is-badge text:not([class]),.he-is-blamed text:not([class]){fill:#111}}</style>"
)


def disk_colours(size: int) -> tuple[str, str]:
    """The colour of a disk, and of a digit that is written on it."""
    colour = PALETTE[(size - 1) % len(PALETTE)]
    return colour, "#fff" if colour == BLUE else "#000"


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """An element. `content` is markup; attributes are escaped, and `class_` means `class`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="'
        f'{escape(f"{value:.5g}" if isinstance(value, float) else str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>"


def text(words: object, x: float, y: float, size: float = 14, **attributes: object) -> str:
    """Words centred on x, with their baseline at y."""
    style = {"class_": "ink", "fill": INK, "text_anchor": "middle", **attributes}
    return tag("text", escape(_printable(str(words))), x=x, y=y, font_size=size, **style)


def _printable(words: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(char if char.isprintable() else " " for char in words)


def columns(words: str) -> int:
    """The width of text in a fixed-width font, where a Chinese character takes two columns."""
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in words)


def check_suffix(path: str | PathLike[str], *suffixes: str) -> None:
    """Refuse a name that promises another format, such as x.png. A name with no suffix passes."""
    if Path(path).suffix.lower() not in ("", *suffixes):
        message = _("This cannot be saved as a {suffix} file. Use a name such as {names}.")
        names = listed([Path(path).with_suffix(suffix).name for suffix in suffixes[:2]])
        raise ValueError(message.format(suffix=Path(path).suffix, names=names))


def save_new(path: str | PathLike[str], content: str) -> None:
    """Write a file that does not exist yet."""
    try:
        with Path(path).open("x", encoding="utf-8") as file:
            file.write(content)
    except FileExistsError:
        message = _("{path} already exists. Choose another name, or delete that file first.")
        raise FileExistsError(message.format(path=path)) from None


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing. `alt` says in words what it shows."""

    body: str
    width: float
    height: float
    alt: str

    @property
    def svg(self) -> str:
        paper = tag("rect", class_="paper", width=self.width, height=self.height, rx=8, fill=PAPER)
        return tag(
            "svg",
            paper + self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {self.width:g} {self.height:g}",
            width=self.width,
            height=self.height,
            font_family=SANS,
            role="img",
            aria_label=_printable(self.alt),
        )

    def at(self, x: float, y: float, scale: float = 1) -> str:
        """This drawing as a part of a larger one."""
        return tag("g", self.body, transform=f"translate({x:g} {y:g}) scale({scale:g})")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a new .svg file."""
        check_suffix(path, ".svg")
        save_new(path, self.svg)

    def _repr_html_(self) -> str:
        styles = _DARK + _DARK_TREE * ('class="he-node' in self.body)
        themed = replace(self, body=styles + self.body)
        return image_html(themed.svg.encode(), "svg+xml", self.alt)

    def __repr__(self) -> str:
        return self.alt


def image_html(content: bytes, subtype: str, alt: str) -> str:
    """An image in the one form that untrusted notebooks show too."""
    source = f"data:image/{subtype};base64,{base64.b64encode(content).decode()}"
    return f'<img src="{source}" alt="{escape(alt)}" style="max-width:100%">'
