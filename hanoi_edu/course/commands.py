"""The commands `start`, `progress`, `update`, `restore` and `export`."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hanoi_edu.language import _, set_language

if TYPE_CHECKING:
    from hanoi_edu.exercises.course import Course


def add_commands(subparsers: Any) -> None:
    start = subparsers.add_parser(
        "start",
        help=_("copy the lessons to a folder and open them in JupyterLab"),
        usage=_("hanoi-edu start [DIR] [--course FILE] [--lang LANGUAGE] [JupyterLab's options]"),
        description=_(
            "Copy the lessons to the folder DIR (default: the course folder that you are in, or "
            "else hanoi-course) and open the first in JupyterLab. Lessons that are there already, "
            "under any name, are kept. Other options, such as --port 8899 or --no-browser, go to "
            "JupyterLab."
        ),
        allow_abbrev=False,
    )
    start.set_defaults(run=_start, split_others=_split_others)

    progress = subparsers.add_parser(
        "progress",
        help=_("show how far you are in each lesson"),
        description=_("Show how far you are in each lesson, as it was last saved."),
    )
    progress.set_defaults(run=_progress)

    update = subparsers.add_parser(
        "update",
        help=_("bring in new versions of the lessons, and carry your work over"),
        description=_(
            "Replace out-of-date lessons with the installed versions. Your answers, and every cell "
            "that you added or changed, are carried over. The old files are kept."
        ),
    )
    update.set_defaults(run=_update)

    restore = subparsers.add_parser(
        "restore",
        help=_("bring work that you downloaded from the course's site into your course folder"),
        description=_(
            "Add the work in FILE to your course folder. Where both answer one exercise, a right "
            "answer counts before a wrong one, and else the later one. The old notebook is kept."
        ),
    )
    what = _("the downloaded .zip file, the folder that came out of it, or one notebook")
    restore.add_argument("file", metavar="FILE", type=Path, help=what)
    restore.set_defaults(run=_restore)
    where = _("your course folder (default: the one that you are in, or else hanoi-course)")
    for command in (progress, update, restore):
        command.add_argument("folder", metavar="DIR", type=Path, nargs="?", help=where)

    export = subparsers.add_parser(
        "export",
        help=_("write the course as a website that opens from disk"),
        description=_("Write the course, in every language, as a website that works offline."),
    )
    export.add_argument("folder", metavar="DIR", type=Path, help=_("a new or empty folder"))
    export.add_argument(
        "--slides", action="store_true", help=_("write slides to project instead, for each lesson")
    )
    export.add_argument(
        "--live",
        action="store_true",
        help=_("write a site for a web server instead, on which the code runs and is checked"),
    )
    export.add_argument(
        "--assignment",
        metavar="FOLDER",
        type=Path,
        action="append",
        default=[],
        help=_("with --live: add the handout of a folder that `assign` wrote (may be repeated)"),
    )
    export.add_argument(
        "--pyodide",
        metavar="FILE",
        type=Path,
        help=_("with --live: take Pyodide from this archive, and not from npm"),
    )
    export.add_argument(
        "--colab",
        metavar="WHEEL_OR_URL",
        help=_("write notebooks for Google Colab instead, which install hanoi-edu from there"),
    )
    export.set_defaults(run=_export)
    remembered = _("a teacher's course.zip; the folder follows that course from then on")
    for command in (start, update, restore):
        command.add_argument("--course", metavar="FILE", type=Path, help=remembered)
    exported = _("your own course: its folder, or its course.zip")
    export.add_argument("--course", metavar="FILE", type=Path, help=exported)


def _named_course(args: argparse.Namespace) -> "Course | None":
    from hanoi_edu.course.remembering import read_whole

    return read_whole(args.course) if args.course else None


def _speak_as_lessons(args: argparse.Namespace, language: str | None) -> None:
    """Without --lang, use the language of the learner's lessons, if the console can show it."""
    if language and not args.chosen_language:
        set_language(language)
        try:
            _("Homework").encode(sys.stdout.encoding or "utf-8")
        except UnicodeEncodeError:
            set_language(args.lang)


def _split_others(words: list[str]) -> tuple[Path | None, list[str]]:
    from hanoi_edu.course.start import split_arguments

    return split_arguments(words)


def _start(args: argparse.Namespace) -> int:
    from hanoi_edu.course.start import start

    start(args.folder, args.chosen_language, args.others, _named_course(args))
    return 0


def _progress(args: argparse.Namespace) -> int:
    from hanoi_edu.course.folder import existing_course
    from hanoi_edu.course.progress import as_text, homework, standings
    from hanoi_edu.course.remembering import how_to_follow, missing_course

    folder = existing_course(args.folder)
    _speak_as_lessons(args, folder.language)
    if title := missing_course(folder.course, folder.lessons):
        raise ValueError(how_to_follow(title, f'update "{folder.root}"'))
    reports = (
        f"{folder.home(code)}\n\n{as_text(standings(folder.root, code))}"
        for code in folder.course_languages
    )
    print(*reports, *filter(None, [homework(folder)]), sep="\n\n")
    return 0


def _update(args: argparse.Namespace) -> int:
    from hanoi_edu.course.folder import CourseFolder, usual_folder
    from hanoi_edu.course.updating import update

    course = _named_course(args)
    _speak_as_lessons(args, CourseFolder(usual_folder(args.folder), course).language)
    return 0 if update(args.folder, course) else 1


def _restore(args: argparse.Namespace) -> int:
    from hanoi_edu.course.folder import CourseFolder, usual_folder
    from hanoi_edu.course.remembering import how_to_follow
    from hanoi_edu.course.restoring import Restoration
    from hanoi_edu.course.unpacking import files_at
    from hanoi_edu.course.updating import reload_advice

    root = usual_folder(args.folder)
    course = _named_course(args)
    folder = CourseFolder(root, course)
    _speak_as_lessons(args, folder.language)
    restoration = Restoration(files_at(args.file), root, course)
    arriving = (copy.identity.language for __, copy in restoration.arrivals if copy)
    _speak_as_lessons(args, folder.language or next(arriving, None))
    if restoration.missing_course and not folder.lessons:
        command = f'restore "{args.file}" "{root}"'
        raise ValueError(how_to_follow(restoration.missing_course, command))
    print(*restoration.run(), sep="\n")
    if restoration.written:
        print(reload_advice())
    return 0 if restoration.is_complete else 1


def _course_to_export(args: argparse.Namespace, published: Path | None = None) -> "Course":
    """The one named, or else the rebuilt site's, or else the current folder's, or else ours."""
    from hanoi_edu.course.remembering import read_whole
    from hanoi_edu.exercises.course import our_course
    from hanoi_edu.syllabus import remembered_file

    file = args.course or (
        published if published and published.exists() else remembered_file(Path())
    )
    if not file:
        return our_course()
    course = read_whole(file)
    print(_("Exporting the course “{title}” from {path}.").format(title=course.title, path=file))
    return course


def _export_live(args: argparse.Namespace) -> int:
    if not all(map(find_spec, ["jupyterlite_core", "jupyterlite_pyodide_kernel", "platformdirs"])):
        raise ValueError(
            _(
                "--live needs the extra [live]. Install hanoi-edu again with it. In a copy of its "
                'source, type: pip install ".[live]"'
            )
        )
    from hanoi_edu.course.live.building import PUBLISHED, Handout, build

    handouts = [Handout(*args.read_handout(folder)) for folder in args.assignment]
    folder = args.folder
    course = _course_to_export(args, folder / PUBLISHED)
    build(folder, course, handouts, args.pyodide)
    message = _(
        "Put the folder {path} on any web server. To try it here, type the next line, and open "
        "http://127.0.0.1:8000 in a browser."
    )
    print(message.format(path=folder))
    print(f'python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    return 0


def _export_for_colab(args: argparse.Namespace) -> int:
    from hanoi_edu.course.colab.export import export_for_colab

    if args.live or args.assignment or args.pyodide:
        raise ValueError(_("--colab goes only with --course. For homework, use: assign --colab"))
    export_for_colab(args.folder.expanduser(), _course_to_export(args), args.colab)
    return 0


def _export(args: argparse.Namespace) -> int:
    if args.slides and (args.live or args.colab is not None):
        raise ValueError(_("--slides goes only with --course. Export the rest to another folder."))
    if args.colab is not None:
        return _export_for_colab(args)
    if args.live:
        return _export_live(args)
    if args.assignment or args.pyodide:
        raise ValueError(_("--assignment and --pyodide work only together with --live."))
    from hanoi_edu.course.export import export

    index = export(args.folder, _course_to_export(args), as_slides=args.slides)
    print(_("Open {path} in a browser.").format(path=index))
    return 0
