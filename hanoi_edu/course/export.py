"""The course as a website that opens from disk, with no kernel and no network."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import nbformat
from babel import Locale
from jinja2 import Environment, FileSystemLoader
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter
from tqdm import tqdm

from hanoi_edu.course import contents
from hanoi_edu.course.lessons import folder_for
from hanoi_edu.course.running import execute
from hanoi_edu.course.typesetting import markdown_html
from hanoi_edu.drawing.svg import save_new
from hanoi_edu.language import _, get_language, languages, speaking
from hanoi_edu.widgets.live import page_assets

INDEX = "index.html"
_NOTEBOOK_LINK = re.compile(r'(<a href="[^:#"]*)\.ipynb(?=[#"])')
_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent / "site"), autoescape=True)


def export(root: Path, chosen: dict[str, list[Path]] | None = None) -> Path:
    """Write the `chosen` lessons of each language (default: all). Return the page to open."""
    chosen = chosen or {language: contents.notebooks(language) for language in languages()}
    for language, paths in chosen.items():
        for name in (INDEX, *map(_page_name, paths)):
            if (taken := folder_for(language, root) / name).exists():
                message = _("{path} already exists. Choose a new or empty folder.")
                raise FileExistsError(message.format(path=taken))
    root.mkdir(parents=True, exist_ok=True)  # before the slow part, in case it fails
    every = [path for paths in chosen.values() for path in paths]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        running = tqdm(pool.map(_run, every), _("Running the lessons"), len(every), disable=None)
        notebooks = dict(zip(every, running, strict=True))
    for language, paths in chosen.items():
        with speaking(language):
            pages = _pages({_page_name(path): notebooks[path] for path in paths}, list(chosen))
        folder_for(language, root).mkdir(exist_ok=True)
        for name, page in pages.items():
            save_new(folder_for(language, root) / name, page)
    return folder_for(get_language(), root) / INDEX


def _page_name(lesson: Path) -> str:
    return f"{lesson.stem}.html"


def _run(lesson: Path) -> nbformat.NotebookNode:
    """Run it again, this time with each live view written out as HTML."""
    return execute(nbformat.read(lesson, as_version=4), HANOI_EDU_STATIC="1")


def _pages(notebooks: dict[str, nbformat.NotebookNode], codes: list[str]) -> dict[str, str]:
    """The contents page and the lessons of the current language."""
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        filters={"markdown2html": markdown_html},
    )
    bodies = {name: exporter.from_notebook_node(each)[0] for name, each in notebooks.items()}
    # Links to notebooks, in the prose and in the map, lead to their pages.
    bodies = {name: _NOTEBOOK_LINK.sub(r"\1.html", body) for name, body in bodies.items()}
    top = Path("." if get_language() == "en" else "..")
    shared = {
        "language": get_language().replace("_", "-"),
        "titles": {name: _title(body) or name for name, body in bodies.items()},
        "languages": {
            code.replace("_", "-"): (Locale.parse(code).display_name, folder_for(code, top))
            for code in codes
        },
        "assets": page_assets(),
        "light_code": HtmlFormatter(style="xcode").get_token_style_defs(".light"),
        "dark_code": HtmlFormatter(style="github-dark").get_token_style_defs(".dark"),
        "words": {
            "course": _("Recursion through the Tower of Hanoi"),
            "lessons": _("Lessons"),
            "onward": _("Previous and next lesson"),
            "note": _(
                "The boards, players and sliders work on these pages. To run the code and have "
                "your answers checked, install hanoi-edu and type:"
            ),
        },
    }
    template = _TEMPLATES.get_template("page.html")
    return {
        name: template.render(shared, name=name, body=body)
        for name, body in {INDEX: "", **bodies}.items()
    }


def _title(body: str) -> str:
    heading = re.search(r"<h1[^>]*>(.*?)</h1>", body, re.DOTALL)
    return unescape(re.sub("<[^>]*>", "", heading[1])) if heading else ""
