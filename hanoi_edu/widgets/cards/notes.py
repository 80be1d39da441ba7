"""Pieces of output that have both a plain text and an HTML form."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

from hanoi_edu.checking.feedback import inline_html


@dataclass(frozen=True, repr=False)
class Note:
    """The same thing said as plain text and as HTML."""

    text: str
    html: str

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{self.html}</div>'

    def __repr__(self) -> str:
        return self.text


def paragraph(words: str) -> Note:
    return Note(words, "".join(f"<p>{inline_html(part)}</p>" for part in words.split("\n\n")))


def code(source: str) -> Note:
    return Note(source, f"<pre>{escape(source)}</pre>")


def bullets(items: list[str]) -> Note:
    html = "".join(f"<li>{inline_html(item)}</li>" for item in items)
    return Note("\n".join(f"- {item}" for item in items), f"<ul>{html}</ul>")


def shown(thing: Any) -> Note:
    """Anything that has a repr and `_repr_html_`."""
    return Note(repr(thing), thing._repr_html_())


def stacked(notes: Iterable[Note]) -> Note:
    notes = [note for note in notes if note.text]
    return Note("\n".join(note.text for note in notes), "".join(note.html for note in notes))
