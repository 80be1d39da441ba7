"""The commands `new` and `build`."""

import argparse
from pathlib import Path
from typing import Any

from hanoi_edu.language import _


def add_commands(subparsers: Any) -> None:
    new = subparsers.add_parser(
        "new",
        help=_("write the folder of a course of your own"),
        description=_("Write a small course that builds as it is. No file is overwritten."),
    )
    new.add_argument("folder", metavar="DIR", type=Path, help=_("a new or empty folder"))
    new.add_argument(
        "--copy",
        metavar="NUMBER",
        action="extend",
        nargs="+",
        default=[],
        help=_("add the source of one of our lessons, to edit; DIR may be a course already"),
    )
    new.add_argument(
        "--example", metavar="NAME", help=_("begin with an example course, such as three-weeks")
    )
    new.set_defaults(run=_new)

    build = subparsers.add_parser(
        "build",
        help=_("check your course, and write it as one file for students"),
        description=_(
            "Run the lessons that have changed, try the exercises, and write DIR/course.zip."
        ),
    )
    where = _("the folder that holds course.toml (default: this one)")
    build.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path(), help=where)
    # For work on our own course, where any change to the package would run every notebook.
    build.add_argument("--only", nargs="+", default=[], help=argparse.SUPPRESS)
    build.set_defaults(run=_build)


def _new(args: argparse.Namespace) -> int:
    from hanoi_edu.course.building.new import new

    new(args.folder, args.copy, args.example)
    return 0


def _build(args: argparse.Namespace) -> int:
    from hanoi_edu.course.building.build import build

    build(args.folder, args.only)
    return 0
