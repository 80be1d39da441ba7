"""The course as a website or as slides, which open from disk with no kernel and no network."""

import os
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from babel import Locale
from jinja2 import Environment, FileSystemLoader
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter
from tqdm import tqdm

from hanoi_edu.course.archive import ARCHIVE, FILES
from hanoi_edu.course.deck import Slide, slides_of
from hanoi_edu.course.lessons import built_notebooks, data_files, offered_language
from hanoi_edu.course.running import execute
from hanoi_edu.course.storage import write_whole
from hanoi_edu.course.typesetting import markdown_html
from hanoi_edu.drawing.svg import save_new
from hanoi_edu.exercises.course import Course
from hanoi_edu.language import _, get_language, speaking
from hanoi_edu.syllabus import Syllabus, following
from hanoi_edu.widgets.live import page_assets

INDEX = "index.html"
_NOTEBOOK_LINK = re.compile(r'<a href="([^:#"]*)\.ipynb(#[^"]*)?"')
_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent / "site"), autoescape=True)


def export(root: Path, course: Course, *, as_slides: bool = False) -> Path:
    """Write the course in each of its languages. Return the page to open.

    A practice notebook has no slides.
    """
    built = {
        code: [
            path
            for entry, path in built_notebooks(course, code).items()
            if not (as_slides and entry.topic)
        ]
        for code in course.languages
    }
    copied = {Path(ARCHIVE): course.built_file} if course.built_file and not as_slides else {}
    for code, paths in built.items():
        folder = _folder(course, code)
        copied |= {folder / name: source for name, source in data_files(course).items()}
        for name in (folder / INDEX, *(folder / _page_name(path) for path in paths), *copied):
            if (root / name).exists():
                message = _("{path} already exists. Choose a new or empty folder.")
                raise FileExistsError(message.format(path=root / name))
    root.mkdir(parents=True, exist_ok=True)  # before the slow part, in case it fails
    every = [path for paths in built.values() for path in paths]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        runs = pool.map(lambda path: _run(path, course), every)
        running = tqdm(runs, _("Running the lessons"), len(every), disable=None)
        notebooks = dict(zip(every, running, strict=True))
    for code, paths in built.items():
        with following(course), speaking(code):
            named = {_page_name(path): notebooks[path] for path in paths}
            pages = (_decks if as_slides else _pages)(named, course)
        (root / _folder(course, code)).mkdir(exist_ok=True)
        for file, page in pages.items():
            save_new(root / _folder(course, code) / file, page)
    for name, source in copied.items():
        write_whole(root / name, source.read_bytes())
    return root / _folder(course, offered_language(course, get_language())) / INDEX


def _folder(course: Syllabus, language: str) -> Path:
    """English is at the top or, if the course has none, its first language."""
    return Path() if language == offered_language(course, "en") else Path(language)


def _page_name(lesson: Path) -> str:
    return f"{lesson.stem}.html"


def _run(lesson: Path, course: Syllabus) -> nbformat.NotebookNode:
    """Run it again, this time with each live view written out as HTML, and embed its pictures."""
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        for name, versions in sorted(cell.get("attachments", {}).items(), reverse=True):
            kind, content = next(iter(versions.items()))
            address = f"data:{kind};base64,{''.join(content.split())}"
            for written in (name, quote(name)):
                cell.source = cell.source.replace(f"attachment:{written}", address)
    return execute(notebook, course.built_file, HANOI_EDU_STATIC="1")


def _exporter(**options: bool) -> HTMLExporter:
    return HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        filters={"markdown2html": markdown_html},
        **options,
    )


def _pages(notebooks: dict[str, nbformat.NotebookNode], course: Course) -> dict[str, str]:
    """The contents page and the lessons of the current language."""
    exporter = _exporter()
    bodies = {name: exporter.from_notebook_node(each)[0] for name, each in notebooks.items()}
    shared = _shared({name: _title(body) or name for name, body in bodies.items()}, course)
    template = _TEMPLATES.get_template("page.html")
    return {
        name: _linked(template.render(shared, name=name, body=body), notebooks)
        for name, body in {INDEX: "", **bodies}.items()
    }


def _decks(notebooks: dict[str, nbformat.NotebookNode], course: Course) -> dict[str, str]:
    """The contents page and the decks of the current language."""
    exporter = _exporter(exclude_input=True)

    def outputs_html(cell: nbformat.NotebookNode) -> str:
        alone = nbformat.v4.new_notebook(cells=[cell])
        return str(exporter.from_notebook_node(alone)[0]) if cell.get("outputs") else ""

    def deck(name: str, slides: list[Slide]) -> str:
        page = _TEMPLATES.get_template("deck.html").render(
            shared, name=name, body=True, slides=slides
        )
        return _linked(page, notebooks)

    titles = {name: _title(markdown_html(each.cells[0].source)) for name, each in notebooks.items()}
    shared = _shared(titles, course) | {"is_lectures": True}
    return {
        INDEX: _TEMPLATES.get_template("page.html").render(shared, name=INDEX, body=""),
        **{name: deck(name, slides_of(nb, course, outputs_html)) for name, nb in notebooks.items()},
    }


def _linked(page: str, pages: Collection[str]) -> str:
    """Links to notebooks, in the prose and in the map, lead to their pages, if they have any."""

    def link(found: re.Match[str]) -> str:
        if found[1].startswith(f"{FILES}/"):
            return found[0]
        has_page = f"{unquote(unescape(found[1]))}.html" in pages
        return f'<a href="{found[1]}.html{found[2] or ""}"' if has_page else "<a"

    return _NOTEBOOK_LINK.sub(link, page)


def _shared(titles: dict[str, str], course: Course) -> dict[str, Any]:
    """What the templates need for every page of the current language."""
    top = Path(".." if _folder(course, get_language()).name else ".")
    units = [
        (_(unit.title), _(unit.advice), [f"{each.name}.html" for each in unit.notebooks])
        for unit in course.units
    ]
    return {
        "language": get_language().replace("_", "-"),
        "titles": titles,
        "units": [unit for unit in units if titles.keys() & unit[2]],
        "archive": (top / ARCHIVE).as_posix() if course.built_file else None,
        "languages": {
            code.replace("_", "-"): (Locale.parse(code).display_name, top / _folder(course, code))
            for code in course.languages
        },
        "assets": page_assets(),
        "light_code": HtmlFormatter(style="xcode").get_token_style_defs(".light"),
        "dark_code": HtmlFormatter(style="github-dark").get_token_style_defs(".dark"),
        "words": {
            "course": _(course.title),
            "lessons": _("Lessons"),
            "onward": _("Previous and next lesson"),
            "note": _(
                "The boards, players and sliders work on these pages. To run the code and have "
                "your answers checked, install hanoi-edu and type:"
            ),
            "remote": _("→ goes on, and steps a player. Hold it, or press ↓, to leave the player."),
            "notes": _("Speaker's notes (S)"),
            "fill": _("Full screen (F)"),
            "previous": _("Previous slide"),
            "next": _("Next slide"),
        },
    }


def _title(body: str) -> str:
    heading = re.search(r"<h1[^>]*>(.*?)</h1>", body, re.DOTALL)
    return unescape(re.sub("<[^>]*>", "", heading[1])) if heading else ""
