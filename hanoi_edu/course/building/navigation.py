"""Make a lesson's links, and its words about the order of lessons, true for a course."""

import base64
import mimetypes
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

from hanoi_edu.course.archive import FILES
from hanoi_edu.course.building.lesson_files import SourceCell, read_lesson, without_code
from hanoi_edu.exercises.course import Course, our_course
from hanoi_edu.language import _
from hanoi_edu.syllabus import CourseNotebook

_LINK = re.compile(
    r"""(?P<picture>!?)\[(?P<words>(?:[^\[\]]|\[[^\[\]]*\])*)\]
        \(\s*(?P<target><[^>\n]+>|(?:[^()\#"\n]|\([^()\n]*\))*?)(?P<rest>(\#[^\s()]*)?(\s+"[^"]*")?)\s*\)
      | (?P<tag><img\b[^>]*?\bsrc=["'])(?P<source>[^"']+)""",
    re.VERBOSE,
)
_NOT_PROSE = re.compile(r"<!--.*?-->|\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
_NOT_A_FILE = re.compile(r"[^./]*$|//|[A-Za-z][A-Za-z0-9+.-]+:")  # an anchor, f[i](x), or a URL
_NEXT = re.compile(r"(?:Next: *|下一课：)\[.*?\]\(([^()#]+)\.(?:ipynb|md)\).*")
_LESSON_NUMBER = re.compile(r"\b[Ll]esson (\d+)\b(?!['’])|第 ?(\d+) ?课")


def link_to(notebook: CourseNotebook, title: str) -> str:
    words = re.sub(r"(?<!\\)([\[\]])", r"\\\1", title)
    return f"[{words}]({_address(notebook)})"


def _address(notebook: CourseNotebook) -> str:
    return re.sub(r"[^\w.-]", lambda found: quote(found[0]), notebook.file)


def next_after(course: Course, notebook: CourseNotebook) -> CourseNotebook | None:
    names = [each.name for each in course.notebooks]
    return next(iter(course.notebooks[names.index(notebook.name) + 1 :]), None)


def has_our_order(course: Course) -> bool:
    def order(course: Course) -> list[tuple[str, list[str]]]:
        return [(unit.title, [each.name for each in unit.notebooks]) for unit in course.units]

    return order(course) == order(our_course())


def leads_on(text: str, following: CourseNotebook | None) -> bool:
    """Whether a text has a "Next" link to that notebook."""
    return bool(following) and any(
        unquote(name) == getattr(following, "name", None) for name in _NEXT.findall(text)
    )


def in_order(text: str, course: Course, following: CourseNotebook | None) -> str:
    """A cell's text without what is true only in another order of lessons.

    A paragraph of ours goes whole. Of a teacher's own words, only a wrong "Next" link goes.
    """
    kept: list[str] = []
    for paragraph in text.split("\n\n"):
        is_wrong = _NEXT.search(without_code(paragraph)) and not leads_on(paragraph, following)
        if paragraph.strip() not in _our_paragraphs():
            kept += filter(None, [_NEXT.sub("", paragraph).rstrip()]) if is_wrong else [paragraph]
        elif not (
            is_wrong or _names_our_units(paragraph) or _offers_no_practice(paragraph, course)
        ):
            kept.append(paragraph)
    return "\n\n".join(kept)


def with_absences_noted(text: str, course: Course) -> str:
    """A translated text that says so wherever it names a lesson which the course leaves out."""
    absent = {each.number for each in course.left_out}
    for found in reversed(list(_LESSON_NUMBER.finditer(without_code(text)))):
        if int(found[1] or found[2]) in absent:
            words = _("{lesson} (not in this course)").format(lesson=found[0])
            text = text[: found.start()] + words + text[found.end() :]
    return text


@cache
def _our_paragraphs() -> frozenset[str]:
    lessons = (read_lesson(each.source) for each in our_course().notebooks if each.source)
    prose = (cell.text for cells in lessons for cell in cells if cell.kind == "markdown")
    return frozenset(paragraph for text in prose for paragraph in text.split("\n\n"))


def _names_our_units(paragraph: str) -> bool:
    units = (unit for unit in our_course().units if any(each.source for each in unit.notebooks))
    return any(re.search(rf"(?i)\b{re.escape(unit.title)}\b", paragraph) for unit in units)


def _offers_no_practice(paragraph: str, course: Course) -> bool:
    """Whether it points to practice notebooks, and the course has none of them."""
    practice = [each for each in our_course().notebooks if each.topic]
    meant = [each for each in practice if each.file in paragraph]
    meant = meant or practice * ("practice notebook" in paragraph)
    return bool(meant) and not any(course.notebook(each.name) for each in meant)


def linked(cell: SourceCell, course: Course) -> SourceCell:
    """A Markdown cell with its pictures attached, and its links as students need them.

    A link to a notebook that the course leaves out becomes plain text.
    """
    text, pictures = cell.text, dict(cell.attachments)
    prose = _NOT_PROSE.sub(lambda found: "." * len(found[0]), without_code(cell.text))
    for found in reversed(list(_LINK.finditer(prose))):
        span = found.span("source" if found["tag"] else "target")
        target = unquote(cell.text[slice(*span)].strip("<>"))
        if _NOT_A_FILE.match(target):
            continue
        path = cell.path.parent / target
        if found["tag"] or found["picture"]:
            if not path.is_file():
                raise cell.slip_at(_no_file(target), found.start())
            content = base64.b64encode(path.read_bytes()).decode()
            name = f"picture-{len(pictures) + 1}{path.suffix}"
            kind = mimetypes.guess_type(path)[0] or "image/png"
            pictures[name] = {kind: content}
            # JupyterLab shows no SVG attachment.
            new = f"data:{kind};base64,{content}" if "svg" in kind else f"attachment:{name}"
        elif course.folder and path.resolve().is_relative_to((course.folder / FILES).resolve()):
            if not path.exists():
                raise cell.slip_at(_no_file(target), found.start())
            new = quote(path.resolve().relative_to(course.folder.resolve()).as_posix())
        elif path.suffix.lower() not in (".md", ".ipynb"):
            words = _(
                "Students do not get {name}. Put it in the folder {folder}, and link to it there. "
                "A web address begins with https://."
            )
            raise cell.slip_at(words.format(name=target, folder=FILES), found.start())
        elif notebook := course.notebook(path.stem):
            new = _address(notebook)
        elif _is_left_out(path):
            span, new = found.span(), cell.text[slice(*found.span("words"))]
        else:
            raise cell.slip_at(_no_file(target), found.start())
        text = text[: span[0]] + new + text[span[1] :]
    used = {name: each for name, each in pictures.items() if name in unquote(text)}
    return replace(cell, text=text, attachments=used)


def _is_left_out(path: Path) -> bool:
    is_there = any(path.with_suffix(suffix).exists() for suffix in (".md", ".ipynb"))
    return is_there or our_course().notebook(path.stem) is not None


def _no_file(name: str) -> str:
    return _("There is no file {path}. Check its name and folder.").format(path=name)
