"""Bring a language's catalogues up to date: `python -m hanoi_edu.course.catalogues zh`.

The package has one .po file for each of its parts. Our course's folder has one for each lesson, one
for course.toml, and one for the practice exercises. A message that is used in several places stands
in the first of them only.
"""

import argparse
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_file

from hanoi_edu.course.building.lesson_files import read_lesson
from hanoi_edu.course.proofreading import faults, read_glossary
from hanoi_edu.course.prose import translate_prose
from hanoi_edu.exercises.course import our_course
from hanoi_edu.language import CATALOGUES, OUR_FOLDER, looked_up, speaking, translate_code

PACKAGE = CATALOGUES.parent
# An assignment stores its exercises' texts, so their translations stay after they are reworded.
EARLIER = "earlier_wordings"
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}
_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
_HEADER = """msgid ""
msgstr ""
"Language: {0.locale}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {0.plural_forms}\\n"

"""


def templates() -> dict[str, Catalog]:
    """Every English message, under the name of the catalogue where it belongs."""
    found: dict[str, Catalog] = {}
    homes: dict[str, str] = {}
    with speaking("en"):
        for name, message, note in _messages():
            home = homes.setdefault(message if isinstance(message, str) else message[0], name)
            catalogue = found.setdefault(home, Catalog())
            is_new = catalogue.get(message) is None
            catalogue.add(message, auto_comments=[note] if note and is_new else [])
    return found


def _messages() -> Iterator[tuple[str, str | tuple[str, ...], str]]:
    """Each use of a message: its catalogue, its text, and a note for the translator."""
    paths = (path for suffix in _EXTRACTORS for path in PACKAGE.rglob(f"*{suffix}"))
    for path in sorted(paths, key=Path.as_posix):
        name = path.relative_to(PACKAGE).with_suffix("").parts[0]
        for found in extract_from_file(_EXTRACTORS[path.suffix], path, _KEYWORDS):
            yield name, found[1], ""
    yield from (("course_toml", message, "") for message in our_course().texts())
    for source in sorted(each.source for each in our_course().notebooks if each.source):
        for part in read_lesson(source):
            if part.kind == "exercise":
                messages, note = our_course().find(part.text).texts(), f"exercise {part.text}"
            elif part.kind == "code":
                messages, note = looked_up(translate_code, part.text), "comment in code"
            else:
                messages, note = looked_up(translate_prose, part.text), ""
            yield from ((source.stem, message, note) for message in messages if message)
    for exercise in our_course().exercises.values():  # some may stand in no lesson
        yield from (("practice", m, f"exercise {exercise.id}") for m in exercise.texts() if m)


def by_folder(code: str, wanted: dict[str, Catalog]) -> dict[Path, dict[str, Catalog]]:
    """The package's templates and our course's, by the folder of their catalogues."""
    parts = {path.stem for path in PACKAGE.iterdir()}
    return {
        CATALOGUES / code: {name: each for name, each in wanted.items() if name in parts},
        OUR_FOLDER / code: {name: each for name, each in wanted.items() if name not in parts},
    }


def read(folder: Path) -> dict[str, Catalog]:
    return {
        path.stem: pofile.read_po(io.BytesIO(path.read_bytes()), folder.name, abort_invalid=True)
        for path in sorted(folder.glob("*.po"))
    }


def write(path: Path, catalogue: Catalog) -> None:
    """Write no dates, line numbers or wrapped lines, so that only real changes show in a diff."""
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes the % and { of prose and maths for formats
    body = io.BytesIO()
    pofile.write_po(body, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    content = _HEADER.format(catalogue).encode() + body.getvalue().rstrip() + b"\n"
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)


def _translated(catalogues: Iterable[Catalog]) -> list[Message]:
    """Fuzzy ones come first, so that in a dict a settled translation replaces them."""
    found = [each for old in catalogues for each in old if each.id and any(each.string or "")]
    return sorted(found, key=lambda message: not message.fuzzy)


def update_language(code: str, wanted: dict[str, Catalog]) -> None:
    folders = by_folder(code, wanted)
    known = _translated(old for folder in reversed(folders) for old in read(folder).values())
    current = {message.id for template in wanted.values() for message in template}
    for folder, templates_here in folders.items():
        update(folder, templates_here, known)
    earlier = Catalog(locale=code)
    for message in known:
        is_of_exercise = any(note.startswith("exercise ") for note in message.auto_comments)
        if is_of_exercise and not message.fuzzy and message.id not in current:
            earlier[message.id] = message
    write(OUR_FOLDER / code / f"{EARLIER}.po", earlier)


def update(folder: Path, wanted: dict[str, Catalog], elsewhere: Iterable[Message] = ()) -> None:
    """Keep each translation, wherever its message has moved. A reworded one turns fuzzy."""
    before = read(folder)
    known = {message.id: message for message in (*_translated(before.values()), *elsewhere)}
    current = {message.id for template in wanted.values() for message in template}
    folder.mkdir(exist_ok=True)
    for name, template in wanted.items():
        catalogue = Catalog(locale=folder.name)
        dropped = [message.id for message in before.get(name, ()) if message.id not in current]
        for key in dropped:  # only a message that has gone can be a new one's former wording
            if key in known:
                catalogue[key] = known[key]
        catalogue.update(template)
        for message in catalogue:
            if old := known.get(message.id):
                message.string, message.flags = old.string, old.flags
                message.user_comments = old.user_comments
        write(folder / f"{name}.po", catalogue)
    for name in before.keys() - wanted.keys() - {EARLIER}:
        (folder / f"{name}.po").unlink()


def problems(folder: Path, wanted: dict[str, Catalog]) -> Iterator[str]:
    """All that keeps a language from being complete and right, one line each."""
    catalogues, glossary = read(folder), read_glossary(CATALOGUES / folder.name)
    for name in sorted((catalogues.keys() - {EARLIER}) | wanted.keys()):
        here = {message.id: message for message in catalogues.get(name, ()) if message.id}
        needed = [message.id for message in wanted.get(name, ()) if message.id]
        for key in dict.fromkeys([*needed, *here]):
            if key not in here:
                found = ["missing"]
            else:
                found = list(faults(here[key], glossary)) if key in needed else ["stale"]
            yield from (f"{name}.po: {fault}: {key!r:.90}" for fault in found)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Create or update a language's catalogues.")
    parser.add_argument("language", help="a language code, such as zh or pt_BR")
    code = parser.parse_args(argv).language.lower().replace("-", "_")
    try:
        Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        parser.error(f"{code!r} is not a language code")
    if code == "en":
        parser.error("English is the source, and needs no catalogue")
    wanted = templates()
    update_language(code, wanted)
    for folder, templates_here in by_folder(code, wanted).items():
        found = list(problems(folder, templates_here))
        print(*found[:20], f"{len(found)} to mend in {folder}", sep="\n")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
