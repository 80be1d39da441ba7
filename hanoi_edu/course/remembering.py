"""Take up a teacher's course.zip. A folder remembers its course by a copy of that file."""

import atexit
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hanoi_edu.course.answers import NotebookCopy
from hanoi_edu.course.archive import ARCHIVE, built_at, packed, unpacked
from hanoi_edu.course.folder import BEFORE_UPDATE, CourseFolder
from hanoi_edu.course.identity import identify, installed
from hanoi_edu.course.lessons import COURSE_KEY, data_files
from hanoi_edu.course.storage import files_in, free_place, keep, read, write_whole
from hanoi_edu.exercises.course import Course, course_at, following, read_course
from hanoi_edu.language import _, languages, listed
from hanoi_edu.syllabus import COURSE_JSON, REMEMBERED


def read_whole(path: Path) -> Course:
    """The course in a course.zip, with all its notebooks checked. Raises ValueError if unsound.

    `path` may also be the folder in which it was built, or the folder that came out of it.
    """
    file = _archive_at(path)
    try:
        unpacked(file)
        course = read_course(file)
    except ValueError as error:  # name what the user named, as `file` may be a temporary one
        raise ValueError(str(error).replace(str(file), str(path))) from None
    if not {*course.languages} <= {*languages()}:
        raise ValueError(
            _("{path} needs a newer hanoi-edu. Upgrade, and try again.").format(path=path)
        )
    if not (course.languages and course.notebooks and _has_all_notebooks(course)):
        message = _(
            "{path} is not a course, or is damaged. Get the file course.zip again, as "
            "`hanoi-edu build` wrote it."
        )
        raise ValueError(message.format(path=path))
    return course


def _archive_at(path: Path) -> Path:
    if path.suffix == ".toml" and path.is_file():
        path = path.parent
    if not path.is_dir():
        return path
    if (path / COURSE_JSON).is_file():  # Safari unpacks what it downloads
        file = Path(tempfile.mkdtemp(prefix="hanoi-edu-course-"), ARCHIVE)
        atexit.register(shutil.rmtree, file.parent, ignore_errors=True)
        found = (each for each in files_in(path, depth=20) if each.name[0] != ".")
        file.write_bytes(packed({at.relative_to(path).as_posix(): at.read_bytes() for at in found}))
        return file
    if not (path / ARCHIVE).exists():
        message = _(
            "There is no course.zip in {folder}. Name the file that your teacher gave you. If "
            'this is your own course, first type: hanoi-edu build "{folder}"'
        )
        raise ValueError(message.format(folder=path))
    return path / ARCHIVE


def _has_all_notebooks(course: Course) -> bool:
    for language in course.languages:
        built = installed(course, language)
        if [path.name for path in built.values()] != [each.file for each in course.notebooks]:
            return False
        for identity, path in built.items():
            if not ((notebook := read(path)) and identify(notebook, course) == identity):
                return False
    return True


def newest(root: Path, course: Course) -> Course:
    """`course`, unless the folder already follows a later version of it."""
    file = root / REMEMBERED
    if course.built_file and 0 < built_at(course.built_file) < built_at(file):
        with suppress(ValueError):  # a damaged course is simply replaced
            if (present := read_whole(file)).title == course.title:
                return present
    return course


def remember(root: Path, course: Course) -> list[str]:
    """Make a folder follow a course that was read from a file. Return what to tell the learner.

    No notebook is changed or removed. Call this inside `sole_writer`.
    """
    assert course.built_file
    content, file = course.built_file.read_bytes(), root / REMEMBERED
    before = file.read_bytes() if file.exists() else None
    if before == content:
        return []
    if newest(root, course) is not course:
        words = _(
            "That file is older than the version of the course that {folder} has, so it was not "
            "used. Your browser may have saved a newer one under a name such as course (1).zip."
        )
        return [words.format(folder=root)]
    folder, earlier = CourseFolder(root, course), None
    with suppress(ValueError):  # a damaged course is simply replaced
        earlier = read_whole(file) if before else course_at(root)
    with following(course):
        facts = {"folder": root, "title": _(course.title)}
    lines = [_("{folder} now follows the course “{title}”.").format(**facts)]
    if before and earlier and earlier.title != course.title:
        words = _("The earlier course, “{title}”, is kept as {path}.")
        kept = keep(root / ARCHIVE, before, BEFORE_UPDATE)
        lines.append(words.format(title=earlier.title, path=kept))
    elif before and earlier:
        lines = [_("{folder} now has this version of the course “{title}”.").format(**facts)]
    if earlier:
        lines += _about_dropped(folder, earlier)
        lines += _renew_data_files(folder, earlier)
    write_whole(file, content)
    return lines


def _about_dropped(folder: CourseFolder, earlier: Course) -> Iterator[str]:
    dropped = [
        copy.path.relative_to(folder.root).as_posix()
        for copy in folder.lessons
        if not copy.built and copy.identity in installed(earlier, copy.identity.language)
    ]
    if dropped:
        words = _("These are not in this course, and stay in your folder as they are: {names}")
        yield words.format(names=listed(dropped))


def _renew_data_files(folder: CourseFolder, earlier: Course) -> Iterator[str]:
    """Replace those that the teacher has changed. If the learner has too, keep both versions."""
    old = data_files(earlier)
    for home in map(folder.home, folder.course_languages):
        for name, source in data_files(folder.course).items():
            path, content = home / name, source.read_bytes()
            original = old[name].read_bytes() if name in old else None
            if not path.is_file() or content in (original, present := path.read_bytes()):
                continue
            if present == original:
                write_whole(path, content)
                yield _("Updated: {path}").format(path=path)
            else:
                write_whole(beside := free_place(path, content), content)
                words = _("You have changed {path}, so the course's new version is {other}.")
                yield words.format(path=path, other=beside.name)


def missing_course(course: Course, copies: Iterable[NotebookCopy]) -> str | None:
    """If `course` is ours but most of these lessons came from a teacher's course, its title."""
    marks = [copy.notebook["metadata"].get(COURSE_KEY) for copy in copies]
    titles = [str(mark.get("title")) for mark in marks if isinstance(mark, dict)]
    return titles[0] if not course.built_file and 2 * len(titles) > len(marks) else None


def how_to_follow(title: str, command: str) -> str:
    message = _(
        "These lessons are from the course “{title}”. Get its file course.zip from your teacher "
        "or from the first page of the course's site, and type: {command}"
    )
    return message.format(title=title, command=f"hanoi-edu {command} --course {ARCHIVE}")


def take_up(root: Path, course: Course | None, command: str) -> CourseFolder:
    """The folder, which follows `course` if one is given. Prints what has changed.

    Raises ValueError if the folder has lost its course's file, as when only its lessons are copied.
    """
    for line in remember(root, course) if course else ():
        print(line)
    folder = CourseFolder(root)
    if title := missing_course(folder.course, folder.lessons):
        raise ValueError(how_to_follow(title, f'{command} "{root}"'))
    return folder
