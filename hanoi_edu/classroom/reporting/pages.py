"""Fill the templates. Each page is one file that loads nothing, and escapes all text."""

import base64
import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Markup

from hanoi_edu.checking.feedback import inline_html
from hanoi_edu.classroom.files import replacing
from hanoi_edu.classroom.tables import format_number
from hanoi_edu.course import typesetting
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.language import _, get_language, joined, listed, ngettext, translate_code
from hanoi_edu.puzzle.rules import Board, Rules

TEMPLATES = Path(__file__).parent / "templates"


@cache
def _asset(name: str) -> str:
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


def _checksum(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _board(position: str, rules: Rules) -> str:
    return draw_board(Board(position, rules)).svg


def _as_markup(to_html: Callable[..., str]) -> Callable[..., str]:
    return lambda *values: Markup(to_html(*values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(_=_, ngettext=ngettext, language=get_language, asset=_asset)
    environment.filters.update(
        number=format_number,
        checksum=_checksum,
        joined=joined,
        listed=listed,
        translated_code=translate_code,
        inline=_as_markup(inline_html),
        prose=_as_markup(typesetting.prose),
        as_typed=_as_markup(typesetting.as_typed),
        board=_as_markup(_board),
    )
    return environment


def stream(template: str, **values: Any) -> Iterator[str]:
    return _environment().get_template(template).generate(values)


def render(template: str, **values: Any) -> str:
    return "".join(stream(template, **values))


def save(path: Path, page: str) -> None:
    with replacing(path) as file:
        file.write(page)
