"""`he.progress()`: the course as a map.

It is plain HTML, since JupyterLab follows links to notebooks only there. Its styles are inline and
its colours translucent, so that it suits both themes, in an untrusted notebook too.

labextension/map.js takes the numbers out of a saved map. It keeps each list, the heading before
it, and the first child of each tile.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from pathlib import Path

from hanoi_edu.checking.editor import lacks_extension
from hanoi_edu.checking.feedback import NOT_ATTEMPTED, RIGHT, WRONG
from hanoi_edu.course.folder import course_around, lessons_in
from hanoi_edu.course.lessons import NOTEBOOKS, offered_language
from hanoi_edu.course.links import address
from hanoi_edu.course.progress import (
    Standing,
    advice,
    as_text,
    by_unit,
    go_on_with,
    outline,
    standings,
)
from hanoi_edu.drawing.svg import BLUE, GREEN, ORANGE, SKY, tag
from hanoi_edu.exercises.course import course_at
from hanoi_edu.language import _, get_language
from hanoi_edu.syllabus import Unit
from hanoi_edu.syllabus.reading import COURSE_TOML

Link = Callable[[Path], str]  # gives the URL of a notebook
_GREY = "rgba(128,128,128,0.35)"
_COLOURS = {RIGHT: GREEN, WRONG: ORANGE, NOT_ATTEMPTED: _GREY}  # others: SKY
_TILE = (
    "display:inline-block;vertical-align:top;box-sizing:border-box;width:190px;"
    "margin:0 8px 8px 0;padding:8px 10px;border-radius:8px;line-height:1.35;"
)


@dataclass(frozen=True, repr=False)
class Map:
    text: str
    html: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


def progress() -> Map:
    """The whole course, with what the notebooks saved in this folder show as done and begun."""
    here = Path.cwd().resolve()
    beside = lessons_in(here)
    root = course_around(here) or here
    course = standings(root, beside[0].language if beside else get_language())

    def link(path: Path) -> str:
        return address(path, here)

    is_checkout = any((folder / "source" / COURSE_TOML).exists() for folder in (here, here.parent))
    is_ours = is_checkout or here.is_relative_to(NOTEBOOKS)
    is_installed_copy = is_ours and not any(each.is_begun for each in course)
    if is_installed_copy or not any(each.path.exists() for each in course):
        # The lessons are built and exported like this, so their stored map counts nothing.
        note = _("Run he.progress() in your course folder, and this map shows how far you are.")
        if sys.platform == "emscripten":  # with no service worker, the kernel sees no saved file
            note = _("To see how far you are, press “Course map” at the top of this page.")
        followed = course_at(root)
        plain = outline(followed, offered_language(followed, get_language()))
        text = "\n".join([*(each.title for each in plain), "", note])
        return Map(text, _html("", plain, None, [note], _beside))
    dated = _(
        "This map shows what was saved when its cell ran. To refresh it, save and run it again."
    )
    text = f"{as_text(course)}\n{dated}" if lacks_extension() else as_text(course)
    return Map(text, counted_html(course, [dated, *advice(course)], link))


def _beside(path: Path) -> str:
    return address(path, path.parent)


def counted_html(course: list[Standing], notes: list[str], link: Link) -> str:
    onward = go_on_with(course)
    return _html(_banner(course, onward, link), course, onward, notes, link)


def starting_html(course: list[Standing], link: Link) -> str:
    """The map for someone who has not begun."""
    return _html(_button(course[0].title, link(course[0].path)), course, course[0], [], link)


def _html(
    banner: str, course: list[Standing], onward: Standing | None, notes: list[str], link: Link
) -> str:
    parts = [_unit(unit, members, onward, link) for unit, members in by_unit(course)]
    small = [tag("div", escape(note), style="margin:4px 0") for note in notes]
    return tag(
        "div", "".join([*small, banner, *parts]), class_="he-progress", style="max-width:860px"
    )


def _banner(course: list[Standing], onward: Standing | None, link: Link) -> str:
    done = _("Notebooks done: {done} of {count}.")
    done = done.format(done=sum(each.is_done for each in course), count=len(course))
    words = _("Go on with: {title}")
    button = _button(words.format(title=onward.title), link(onward.path)) if onward else ""
    return tag("div", button + escape(done), style="margin:6px 0")


def _button(words: str, href: str) -> str:
    look = "display:inline-block;margin-right:14px;padding:8px 16px;border-radius:8px;"
    look += f"background-color:{BLUE};color:#fff;font-weight:bold;text-decoration:none"
    return tag("a", f"{escape(words)} →", href=href, style=look)


def _unit(unit: Unit, members: list[Standing], onward: Standing | None, link: Link) -> str:
    title = tag("b", escape(unit.title), style="font-size:16px;margin-right:10px")
    heading = tag("div", f"{title} {escape(unit.advice)}", style="margin:12px 0 6px 0")
    tiles = "".join(_tile(each, each is onward, link(each.path)) for each in members)
    return heading + tag("ul", tiles, style="list-style-type:none;margin:0;padding:0")


def _tile(standing: Standing, is_onward: bool, href: str) -> str:
    """One notebook's title, bar and counts. The counts repeat what the colours show."""
    name = escape(standing.title)
    if not standing.problem:
        look = "color:inherit;text-decoration:underline"
        name = tag("a", name, href=href, style=look)
    content = tag("div", name, style="min-height:2.7em;font-weight:bold")
    if standing.checked:
        content += tag("div", _bar(standing.checked), style="margin:4px 0;line-height:0")
    for fact in [f"✓ {standing.summary}"] if standing.is_done else standing.facts:
        content += tag("div", escape(fact), style="font-size:13px")
    edge = BLUE if is_onward else GREEN if standing.is_done else _GREY
    tint = "rgba(0,158,115,0.12)" if standing.is_done else "rgba(128,128,128,0.06)"
    return tag("li", content, style=f"{_TILE}border:2px solid {edge};background-color:{tint}")


def _bar(statuses: tuple[str, ...]) -> str:
    """One piece for each exercise that has a check, in order."""
    size = f"display:inline-block;width:{max(164 // len(statuses) - 2, 1)}px;height:8px;"
    look = size + "margin-right:2px;border-radius:3px;background-color:"
    return "".join(tag("span", style=look + _COLOURS.get(status, SKY)) for status in statuses)
