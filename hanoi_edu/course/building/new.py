"""`hanoi-edu new`: write a course's folder from one of the examples."""

import re
from collections.abc import Sequence
from pathlib import Path

from hanoi_edu.course.building.navigation import in_order
from hanoi_edu.course.prose import translate_prose
from hanoi_edu.exercises.course import our_course
from hanoi_edu.language import _, get_language, listed
from hanoi_edu.syllabus import OUR_FOLDER, CourseNotebook
from hanoi_edu.syllabus.reading import COURSE_TOML

EXAMPLES = OUR_FOLDER.parent.parent / "examples"
_NOTEBOOKS = re.compile(r"(?m)^notebooks = \[(.*)\]$")


def new(folder: Path, numbers: Sequence[str] = (), example: str | None = None) -> None:
    """With `numbers`, the folder may be a course already. Then only those lessons are added."""
    lessons = [*dict.fromkeys(map(_our_lesson, numbers))]
    files = {_file_name(lesson): _source(lesson) for lesson in lessons}
    only_adds = bool(lessons) and example is None and (folder / COURSE_TOML).exists()
    if not only_adds:
        files = _example(example or "starter") | files
        for lesson in lessons:
            files[COURSE_TOML] = _with_copy(files[COURSE_TOML], lesson)
    taken = [folder / name for name in files if (folder / name).exists()]
    if taken or folder.is_file():
        message = _("{path} already exists, so nothing was written. Choose another folder.")
        raise FileExistsError(message.format(path=[*taken, folder][0]))
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        with (folder / name).open("x", encoding="utf-8") as file:
            file.write(text)
        print(_("Added: {path}").format(path=folder / name))
    for lesson in lessons if only_adds else ():
        message = _('In course.toml, write "{name}" in place of {number}.')
        print(message.format(name=_file_name(lesson), number=lesson.number))
    print(_('Edit the files, and then type: hanoi-edu build "{folder}"').format(folder=folder))


def _example(name: str) -> dict[str, str]:
    """Its files in the current language, or else in English."""
    known = sorted(path.name for path in EXAMPLES.iterdir() if path.is_dir())
    if name not in known:
        message = _("There is no example {name}. Choose from: {known}.")
        raise ValueError(message.format(name=name, known=listed(known)))
    folder = next(filter(Path.is_dir, (EXAMPLES / name / code for code in (get_language(), "en"))))
    paths = filter(Path.is_file, sorted(folder.iterdir()))
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def _our_lesson(number: str) -> CourseNotebook:
    lessons = {each.number: each for each in our_course().notebooks if each.number is not None}
    if not (number.isdecimal() and int(number) in lessons):
        message = _("--copy takes the number of one of our lessons, from {first} to {last}.")
        raise ValueError(message.format(first=min(lessons), last=max(lessons)))
    return lessons[int(number)]


def _file_name(lesson: CourseNotebook) -> str:
    return f"{lesson.name}.md"


def _source(lesson: CourseNotebook) -> str:
    """A translation lacks our words about the order, as `build` knows only the English ones."""
    text = (OUR_FOLDER / _file_name(lesson)).read_text(encoding="utf-8")
    if get_language() == "en":
        return text
    return translate_prose(in_order(text, our_course(), None)).rstrip() + "\n"


def _with_copy(toml: str, lesson: CourseNotebook) -> str:
    """An example's course.toml with a copy in place of our lesson, or else after the last."""
    name, lists = f'"{_file_name(lesson)}"', list(_NOTEBOOKS.finditer(toml))
    holder = next((each for each in lists if str(lesson.number) in each[1].split(", ")), lists[-1])
    entries = [name if each == str(lesson.number) else each for each in holder[1].split(", ")]
    entries += [name] * (name not in entries)
    return toml[: holder.start(1)] + ", ".join(entries) + toml[holder.end(1) :]
