"""`hanoi-edu check`: judge what a program printed."""

import argparse
import sys
from pathlib import Path
from typing import Any

from hanoi_edu.language import _


def add_commands(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "check",
        help=_("judge the moves that a program in any language printed"),
        description=_("Judge the moves that a program in any language printed."),
        epilog=_(
            "The exit code is 0 for the shortest solution, 1 for any other moves, and 2 if they "
            "cannot be read."
        ),
    )
    parser.add_argument(
        "file", metavar="FILE", type=Path, help=_("the program's output, or - for standard input")
    )
    parser.add_argument(
        "--disks",
        type=int,
        metavar="N",
        help=_("the number of disks; without it, the number is worked out from the text"),
    )
    parser.set_defaults(run=check)


def check(args: argparse.Namespace) -> int:
    from hanoi_edu.checking.moves.check import check_moves

    path, is_piped = args.file, args.file == Path("-")
    if not is_piped and (path.is_dir() or not path.exists()):
        raise FileNotFoundError(
            _(
                "There is no file {path}. Save what your program prints first, for example with: "
                "java Hanoi > moves.txt"
            ).format(path=path)
        )
    report = check_moves(sys.stdin.buffer if is_piped else path, args.disks)
    feedback = report.feedback
    board = [feedback.picture.alt] if feedback.picture else []
    parts = [feedback.headline, *feedback.details, feedback.code, *board, *feedback.advice]
    print("\n".join(filter(None, parts)))
    return {"optimal": 0, "unreadable": 2}.get(report.verdict, 1)
