"""The current language. Each other folder here is one language's gettext catalogues.

Our course has such folders too, for its own texts.
"""

import gettext
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Message

CATALOGUES = Path(__file__).parent
_PACKAGE = CATALOGUES.resolve().parent
# A wheel carries our course inside the package. In a checkout it stands beside it.
OUR_FOLDER = (
    _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
) / "notebooks/source"
_current = "en"
Translations = Mapping[str, Mapping[str, str]]  # by language, and then by the English text
_of_course: Translations = {}

# Strings are matched only to be stepped over. Unlike `tokenize`, this reads unfinished code too.
_STRING_OR_COMMENT = re.compile(
    r"""("{3}|'{3})(?:\\.|.)*?\1 | (["'])(?:\\.|[^\\\n])*?\2
      | (?P<mark>\#+[ ]*)(?P<words>[^\n]*)""",
    re.VERBOSE | re.DOTALL,
)


def languages() -> list[str]:
    return ["en", *sorted({po.parent.name for po in CATALOGUES.glob("*/*.po")})]


def get_language() -> str:
    return _current


def set_language(code: str) -> None:
    """Choose the language of everything the package says: "en" or "zh"."""
    global _current
    name = str(code).lower().replace("-", "_")
    for candidate in (name, name.partition("_")[0]):
        if candidate in languages():
            _current = candidate
            return
    raise ValueError(
        _("There is no language {code!r}. Choose one of: {known}.").format(
            code=code, known=listed(languages())
        )
    )


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language inside a `with` block."""
    before = _current
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    """Compile a language's .po files in memory, so that no .mo file can go stale."""
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import Catalog, mofile

    merged = Catalog(locale=code, fuzzy=False)
    paths = [
        path for root in (OUR_FOLDER, CATALOGUES) for path in sorted(root.glob(f"{code}/*.po"))
    ]
    for message in read_catalogues(paths):
        if any(message.string or "") and not message.fuzzy:
            merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def read_catalogues(paths: Iterable[Path]) -> Iterator["Message"]:
    from babel.messages import pofile

    for path in paths:
        with path.open("rb") as file:
            yield from (message for message in pofile.read_po(file) if message.id)


def use_translations(by_language: Translations) -> Translations:
    """Put a teacher's translations of their own texts in force. Returns the earlier ones."""
    global _of_course
    before, _of_course = _of_course, by_language
    return before


def _(message: str) -> str:
    if own := _of_course.get(_current, {}).get(message):
        return own
    return _translations(_current).gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(_current).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for the catalogue. It is translated later, by `_`, when it is shown."""
    return message


def listed(items: Iterable[object]) -> str:
    """Items with the language's own comma between them."""
    return _("{item}, {next}").format(item="", next="").join(map(str, items))


def joined(sentences: Iterable[str]) -> str:
    """Sentences as one paragraph. A full-width stop needs no space after it."""
    return re.sub("(?<=[。！？：]) ", "", " ".join(filter(None, sentences)))


def translate_code(source: str, translate: Callable[[str], str] = _) -> str:
    """Translate the `# comments` of Python code, and nothing else."""

    def replace(match: re.Match[str]) -> str:
        if not re.search("[A-Za-z]{2}", match["words"] or ""):
            return match[0]
        return match["mark"] + translate(match["words"].rstrip()).replace("\n", " ")

    return _STRING_OR_COMMENT.sub(replace, source)


def looked_up(translator: Callable[[str, Callable[[str], str]], str], source: str) -> list[str]:
    """The messages that a function like `translate_code` looks up for `source`."""
    found: list[str] = []

    def note(words: str) -> str:
        found.append(words)
        return words

    translator(source, note)
    return found


def comments(source: str) -> list[str]:
    return looked_up(translate_code, source)
