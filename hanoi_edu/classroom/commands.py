"""The teacher's commands: `exercises`, `assign`, `grade` and `amend`."""

import argparse
import codecs
from pathlib import Path
from typing import Any

from hanoi_edu.language import N_, _

_KINDS = {
    "play": N_("play"),
    "predict": N_("predict"),
    "choose": N_("choose"),
    "order": N_("order"),
    "code": N_("code"),
    "written": N_("written"),
}


def _positive(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 100_000):
        raise argparse.ArgumentTypeError(_("give a whole number, from 1"))
    return int(text)


def _percent(text: str) -> float:
    from hanoi_edu.classroom.tables import parse_number

    number = parse_number(text.rstrip("%％"))
    if number is None or not (number == 0 or 1 <= number <= 100):  # 0.2 may be meant as 20
        raise argparse.ArgumentTypeError(_("give 0, or a percentage from 1 to 100, such as 20"))
    return number


def _encoding(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
    except LookupError:
        raise argparse.ArgumentTypeError(_("name an encoding, such as cp1251 or big5")) from None
    return codecs.lookup(name).name


def _add_choice(parser: argparse.ArgumentParser, names_help: str) -> None:
    add = parser.add_argument
    add("names", nargs="*", metavar="LESSON_OR_EXERCISE", help=names_help)
    add("--topic", action="append", default=[], metavar="NAME",
        help=_("only these topics, with commas between them"))  # fmt: skip
    add("--level", action="append", default=[], metavar="N",
        help=_("only these levels, from 1 to 3, with commas between them"))  # fmt: skip
    add("--pool", action="store_true", help=_("leave out the exercises that stand in a lesson"))
    add("--exercises", type=Path, metavar="FILE",
        help=_("a Python file with exercises of your own"))  # fmt: skip
    add("--course", type=Path, metavar="FILE",
        help=_("your own course: its folder, or its course.zip"))  # fmt: skip


def add_commands(subparsers: Any) -> None:
    encoding = {"type": _encoding, "metavar": "NAME"}
    encoding["help"] = _("the encoding of CSV files that are not Unicode, such as cp1251 or big5")

    about = _("list the exercises, with lesson, kind, points and time")
    parser = subparsers.add_parser("exercises", help=about, description=about)
    _add_choice(parser, _("list only these lessons or exercise ids"))
    parser.set_defaults(run=_list)

    about = _("write a handout and its key")
    parser = subparsers.add_parser("assign", help=about, description=about)
    add = parser.add_argument
    _add_choice(parser, _("lesson numbers and exercise ids"))
    add("--out", type=Path, required=True, metavar="DIR", help=_("the new assignment folder"))
    add("--roster", type=Path, metavar="FILE", help=_("give each student numbers of their own"))
    add("--seed", default="", metavar="TEXT", help=_("deal other numbers to the same roster"))
    add("--encoding", **encoding)
    add("--intro", type=Path, metavar="FILE",
        help=_("your own text for the top of the handout, in Markdown"))  # fmt: skip
    add("--print", action="store_true", help=_("also write a quiz and its key for paper"))
    add("--nbgrader", action="store_true", help=_("also write a source notebook for nbgrader"))
    add("--gradescope", action="store_true", help=_("also write an autograder for Gradescope"))
    add("--colab", metavar="WHEEL_OR_URL",
        help=_("also let the handout install hanoi-edu in Google Colab, from there"))  # fmt: skip
    parser.set_defaults(run=_assign)

    about = _("grade a download, and write grades, feedback and a class report")
    parser = subparsers.add_parser("grade", help=about, description=about)
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help=_("the folder that `assign` wrote"))
    add("submissions", type=Path, nargs="+", metavar="SUBMISSIONS", help=_("zip files or folders"))
    add("--roster", type=Path, metavar="FILE",
        help=_("the class list, if `assign` had none or it has changed"))  # fmt: skip
    add("--marks", type=Path, action="append", default=[], metavar="FILE",
        help=_("take in the marks saved from the page of written answers"))  # fmt: skip
    add("--late-penalty", type=_percent, metavar="PERCENT",
        help=_("take this share off the score of late work, in later runs too"))  # fmt: skip
    add("--gradebook", type=Path, metavar="FILE", help=_("a platform's export to fill in"))
    add("--column", metavar="NAME", help=_("the gradebook's column for this assignment"))
    either = parser.add_mutually_exclusive_group().add_argument
    either("--scale", action="store_true", help=_("convert scores to that column's maximum"))
    either("--raw-points", action="store_true",
        help=_("fill in points as they are, though that column has another maximum"))  # fmt: skip
    add("--encoding", **encoding)
    add("--timeout", type=_positive, default=15, metavar="SECONDS",
        help=_("the CPU time for one answer (default: 15)"))  # fmt: skip
    add("--jobs", type=_positive, metavar="N", help=_("how many cores to use (default: all)"))
    add("--fresh", action="store_true", help=_("grade unchanged notebooks again too"))
    add("--no-bubblewrap", action="store_true", help=_("use only the basic protection"))
    parser.set_defaults(run=_grade)

    about = _("mend exercises of an assignment that students already have")
    parser = subparsers.add_parser("amend", help=about, description=about)
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help=_("the folder that `assign` wrote"))
    add("--exercises", type=Path, required=True, metavar="FILE",
        help=_("a Python file with the mended exercises, under the same ids"))  # fmt: skip
    add("--encoding", **encoding)
    parser.set_defaults(run=_amend)


def _list(args: argparse.Namespace) -> int:
    from hanoi_edu.classroom.assigning.choosing import choose, in_order, narrowed, teachers_course
    from hanoi_edu.drawing.svg import columns
    from hanoi_edu.syllabus import following

    course, own = teachers_course(args.course, args.exercises)
    exercises = choose(course, args.names, own) if args.names else in_order(course)
    lessons = {
        name: each.name if each.number is None else each.number
        for each in reversed(course.notebooks)
        for name in each.exercise_ids
    }
    headings = [_("id"), _("lesson"), _("kind"), _("points"), _("minutes"), _("topic"), _("level")]
    rows = [[*headings, _("title")]]
    for each in narrowed(course, exercises, args.topic, args.level, args.pool):
        kind = _(_KINDS[each.kind]) + ("*" if each.chosen else "")
        lesson = lessons.get(each.id, each.lesson)
        facts = [each.id, lesson, kind, each.points, each.minutes, each.topic, each.level]
        with following(course):
            title = each.say(each.title)
        rows.append([*("-" if fact is None else str(fact) for fact in facts), title])
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (cell + " " * (n - columns(cell)) for cell, n in zip(row, widths, strict=True))
        print("  ".join(padded).rstrip())
    print("\n" + _("* With --roster, each student gets their own numbers."))
    return 0


def _assign(args: argparse.Namespace) -> int:
    from hanoi_edu.classroom.assign import assign

    return assign(args)


def _grade(args: argparse.Namespace) -> int:
    from hanoi_edu.classroom.grade import grade

    return grade(args)


def _amend(args: argparse.Namespace) -> int:
    from hanoi_edu.classroom.amend import amend

    return amend(args)
