"""Find a font in which matplotlib can write a language."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager

from hanoi_edu.language import _

DEFAULT_FONT = "DejaVu Sans"  # comes with matplotlib, and has no Chinese
SYSTEM_FONTS = (
    *("Microsoft YaHei", "DengXian", "SimHei"),  # Windows
    *("PingFang SC", "Hiragino Sans GB", "Heiti SC", "Heiti TC", "Arial Unicode MS"),  # macOS
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Source Han Sans CN"),  # Linux
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Noto Sans CJK JP", "Droid Sans Fallback"),
)


@cache
def font_for(language: str) -> str | None:
    """A font with this language's letters. If there is none, say so, this once."""
    note = _(
        "The charts have English labels, as this computer has no font for this language. "
        "Install Noto Sans CJK (on Debian or Ubuntu: sudo apt install fonts-noto-cjk), "
        "then restart the kernel."
    )
    font = _font_with(note)
    if font is None:
        # matplotlib remembers the fonts that it first saw, so look for newer ones.
        known = {entry.fname for entry in font_manager.fontManager.ttflist}
        for path in set(font_manager.findSystemFonts()) - known:
            with suppress(OSError, RuntimeError, NotImplementedError):
                font_manager.fontManager.addfont(path)
        font = _font_with(note)
    if font is None:
        print(note)
    return font


def _font_with(sample: str) -> str | None:
    paths = {entry.name: entry.fname for entry in font_manager.fontManager.ttflist}
    needed = [ord(char) for char in sample if char.isalpha() and not char.isascii()]
    for name in filter(paths.get, (DEFAULT_FONT, *SYSTEM_FONTS)):
        with suppress(OSError):  # the font was removed since
            if all(map(font_manager.get_font(paths[name]).get_char_index, needed)):
                return name
    return None
