"""Read a course's folder into a Syllabus. A teacher's course inherits from ours."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from hanoi_edu.checking.mistakes import MISTAKES
from hanoi_edu.language import OUR_FOLDER, _, languages, read_catalogues
from hanoi_edu.syllabus.model import (
    ANY_MISTAKE,
    PRACTICE_PREFIX,
    CourseNotebook,
    LessonPointer,
    Syllabus,
    Topic,
    Unit,
)
from hanoi_edu.syllabus.slips import CourseError, Keys, TomlFile, read_text, slip, suggestion

COURSE_TOML = "course.toml"
EXERCISE_MARK = re.compile(r"^<!-- *exercise: *(\S+) *--> *$", re.MULTILINE)
_SHAPE = {
    "title": str,
    "languages": [str],
    "exercises": [str],
    "withhold_solutions": [str],
    "map": int | str,
    "units": [{"title": str, "advice": str, "notebooks": [int | str]}],
    "needs": {str: [int | str]},
    "topics": {str: {"title": str, "lesson": int}},
    "mistakes": {str: [{"lesson": int, "advice": str}]},
    "answers_shown_in": {str: [str]},
}
_EXAMPLES = {
    "title": 'title = "Recursion"',
    "languages": 'languages = ["en", "zh"]',
    "exercises": 'exercises = ["exercises.py"]',
    "withhold_solutions": 'withhold_solutions = ["an-id", "a_topic"]',
    "map": 'map = "welcome.md"',
    "units": '[[units]]\ntitle = "Week 1"\nnotebooks = [0, 1, "my_lesson.md"]',
    "needs": '[needs]\n"my_lesson.md" = [1, 2]',
    "topics": '[topics.sorting]\ntitle = "Sorting"',
    "mistakes": '[mistakes.crash]\nadvice = "Read the error first."',
    "answers_shown_in": '[answers_shown_in]\nan-id = ["another-id"]',
}


@cache
def our_syllabus() -> Syllabus:
    return _SyllabusReader(OUR_FOLDER, None).syllabus()


def read_syllabus(folder: Path) -> Syllabus:
    """Raises CourseError at the first slip."""
    if folder.resolve() == OUR_FOLDER:
        return our_syllabus()
    return _SyllabusReader(folder, our_syllabus()).syllabus()


def placed_exercises(source: Path) -> list[tuple[str, int]]:
    """The id of each exercise that a lesson's source places, and the line of the file."""
    text = read_text(source)
    if source.suffix == ".md":
        marks = EXERCISE_MARK.finditer(text)
        return [(mark[1], text.count("\n", 0, mark.start()) + 1) for mark in marks]
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        marks = (mark for cell in cells for mark in EXERCISE_MARK.finditer("".join(cell["source"])))
        return [(mark[1], text.partition(mark[0])[0].count("\n") + 1) for mark in marks]
    except (ValueError, LookupError, TypeError) as error:
        words = _("This is not a notebook. Open it in JupyterLab, and save it again.")
        raise slip(source, getattr(error, "lineno", 1), words) from None


class _SyllabusReader:
    """`base` is the course whose lessons this one may use. Ours has none."""

    def __init__(self, folder: Path, base: Syllabus | None) -> None:
        self.folder, self.base = folder, base
        self.file = TomlFile(folder / COURSE_TOML)
        self.data = self.file.data
        self.file.check(self.data, _SHAPE, _EXAMPLES)
        self.inherited = base.notebooks if base else ()
        own_topics = {name: Topic(**each) for name, each in self.data.get("topics", {}).items()}
        self.topics = {**(base.topics if base else {}), **own_topics}
        self.listed: dict[str, CourseNotebook] = {}

    def syllabus(self) -> Syllabus:
        data, base = self.data, self.base
        units = self._units()
        self._check_topics()
        map_name = base.map_name if base else ""
        shown_in = {name: tuple(ids) for name, ids in data.get("answers_shown_in", {}).items()}
        return Syllabus(
            title=data["title"],
            languages=self._languages(),
            units=units,
            left_out=tuple(each for each in self.inherited if each.name not in self.listed),
            map_name=self._name_of(data["map"], ("map",)) if "map" in data else map_name,
            topics=MappingProxyType(self.topics),
            mistakes=MappingProxyType({**(base.mistakes if base else {}), **self._mistakes()}),
            withheld=tuple(data.get("withhold_solutions", ())),
            answers_shown_in=MappingProxyType(
                {**(base.answers_shown_in if base else {}), **shown_in}
            ),
            translations=MappingProxyType(self._translations() if base else {}),
            is_ours=base is None,
            folder=self.folder,
            exercise_files=tuple(dict.fromkeys(self._exercise_files())),
        )

    def _units(self) -> tuple[Unit, ...]:
        tables = self.data.get("units")
        if not (tables and isinstance(tables, list)):
            words = _("List the notebooks in units. Follow this example:")
            raise self.file.slip(("units",), f"{words}\n{_EXAMPLES['units']}")
        names = [self._list_notebooks(place, table) for place, table in enumerate(tables)]
        for key, needed in self.data.get("needs", {}).items():
            if key in _SHAPE and key not in self.listed:  # it was added at the end of the file
                raise self.file.unknown_key(("needs", key), (), _SHAPE)
            needs = [self._name_of(each, ("needs", key, at)) for at, each in enumerate(needed)]
            if (name := self._name_of(key, ("needs", key))) in self.listed:
                self.listed[name] = replace(self.listed[name], needs=tuple(needs))
        return tuple(
            Unit(table["title"], table.get("advice", ""), tuple(self.listed[name] for name in unit))
            for table, unit in zip(tables, names, strict=True)
        )

    def _list_notebooks(self, place: int, unit: dict[str, Any]) -> list[str]:
        """Add a unit's notebooks to `listed`, and return their names."""
        if not unit.get("notebooks"):
            words = _("This unit has no notebooks. List some, as in: notebooks = [0, 1]")
            raise self.file.slip(("units", place), words)
        names = []
        for index, entry in enumerate(unit["notebooks"]):
            keys = ("units", place, "notebooks", index)
            notebook = replace(self._notebook(entry, keys), line=self.file.line_of(keys))
            if notebook.name.casefold() in map(str.casefold, self.listed):
                words = _("The course already has a notebook {file}. Remove or rename one.")
                raise self.file.slip(keys, words.format(file=notebook.file))
            self.listed[notebook.name] = notebook
            names.append(notebook.name)
        return names

    def _notebook(self, entry: int | str, keys: Keys) -> CourseNotebook:
        name = str(entry)
        if name.isdecimal():
            return self._numbered(int(name), keys, self.inherited)
        if name.endswith((".md", ".ipynb")):
            return self._from_file(name, keys)
        if not name.startswith(PRACTICE_PREFIX):
            words = _(
                '"{name}" is no notebook. Give the number of a lesson, the name of a file with '
                ".md or .ipynb, or practice_ and a topic."
            )
            raise self.file.slip(keys, words.format(name=name))
        if (topic := name.removeprefix(PRACTICE_PREFIX)) not in self.topics:
            known = [PRACTICE_PREFIX + each for each in self.topics]
            words = _('There is no topic "{topic}".').format(topic=topic)
            raise self.file.slip(keys, words, suggestion(name, known))
        teaching = (each for each in self._known() if each.number is not None)
        needs = tuple(each.name for each in teaching if each.number == self.topics[topic].lesson)
        return CourseNotebook(name, topic=topic, needs=needs[:1])

    def _from_file(self, name: str, keys: Keys) -> CourseNotebook:
        source = self.folder / name
        if not source.is_file():
            words = _("There is no file {path}. Check its name and folder.")
            raise self.file.slip(keys, words.format(path=source))
        if source.stem.removeprefix(PRACTICE_PREFIX) in self.topics.keys() - {source.stem}:
            words = _("{name} has the name of a practice notebook. Rename the file.")
            raise self.file.slip(keys, words.format(name=name))
        if self.base and source.stem.isdecimal():  # it would be taken for one of our lessons
            words = _("{name} is named by a number alone. Give the file a name with a word in it.")
            raise self.file.slip(keys, words.format(name=name))
        # A file with the name of an inherited lesson is an edited copy of that lesson.
        original = next((each for each in self.inherited if each.name == source.stem), None)
        digits = None if self.base else re.match(r"\d+", source.stem)
        return replace(
            original or CourseNotebook(source.stem, int(digits[0]) if digits else None),
            exercise_ids=tuple(name for name, _line in placed_exercises(source)),
            is_own=self.base is not None,
            source=source,
        )

    def _known(self) -> tuple[CourseNotebook, ...]:
        return (*self.listed.values(), *self.inherited)

    def _numbered(
        self, number: int, keys: Keys, among: tuple[CourseNotebook, ...]
    ) -> CourseNotebook:
        lessons = {each.number: each for each in among if each.number is not None}
        if number not in lessons:
            words = _("There is no lesson {number}. The numbers go from {first} to {last}.")
            ends = {"first": min(lessons, default=0), "last": max(lessons, default=0)}
            raise self.file.slip(keys, words.format(number=number, **ends))
        return lessons[number]

    def _name_of(self, entry: int | str, keys: Keys) -> str:
        """The name of a notebook that is listed or inherited."""
        if str(entry).isdecimal():
            return self._numbered(int(entry), keys, self._known()).name
        name = re.sub(r"^.*/|\.(md|ipynb)$", "", str(entry))
        if name not in (each.name for each in self._known()):
            words = _('"{name}" is in no unit. Add it to one, or remove it here.')
            raise self.file.slip(keys, words.format(name=entry))
        return name

    def _check_topics(self) -> None:
        for name, topic in self.data.get("topics", {}).items():
            if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
                words = _("Name a topic in small letters, with no spaces, as in: [topics.sorting]")
                raise self.file.slip(("topics", name), words)
            if "lesson" in topic:
                self._name_of(topic["lesson"], ("topics", name, "lesson"))

    def _mistakes(self) -> dict[str, tuple[LessonPointer, ...]]:
        found = {}
        for name, tables in self.data.get("mistakes", {}).items():
            if name not in (ANY_MISTAKE, *MISTAKES):
                words = _('There is no kind of mistake "{name}".').format(name=name)
                raise self.file.slip(("mistakes", name), words, suggestion(name, MISTAKES))
            tables = tables if isinstance(tables, list) else [tables]
            found[name] = tuple(LessonPointer(**table) for table in tables)
            for lesson in (each.lesson for each in found[name] if each.lesson is not None):
                self._name_of(lesson, ("mistakes", name, "lesson"))
        return found

    def _languages(self) -> tuple[str, ...]:
        codes, known = self.data.get("languages") or ["en"], languages()
        for place, code in enumerate(codes):
            if code not in known:
                words = _('There is no language "{code}".').format(code=code)
                raise self.file.slip(("languages", place), words, suggestion(code, known))
        return tuple(dict.fromkeys(codes))

    def _exercise_files(self) -> Iterator[Path]:
        for place, pattern in enumerate(self.data.get("exercises", ())):
            path = self.folder / pattern
            found = sorted(path.parent.glob(path.name)) if "*" in path.name else [path]
            if not (found and all(map(Path.is_file, found))):
                words = _("There is no file {path}. Check its name and folder.")
                raise self.file.slip(("exercises", place), words.format(path=path))
            yield from found

    def _translations(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for code in languages():
            for path in sorted((self.folder / code).glob("*.po")):
                try:
                    messages = [*read_catalogues([path])]
                except ValueError as error:
                    words = _("{path} cannot be read ({error}). Save it again from a .po editor.")
                    raise CourseError(words.format(path=path, error=error)) from None
                usable = (each for each in messages if not (each.fuzzy or each.pluralizable))
                found.setdefault(code, {}).update(
                    (str(each.id), str(each.string)) for each in usable if each.string
                )
        return found
