"""The `hanoi-edu` command. Each package's commands.py adds its own subcommands."""

import argparse
import glob
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hanoi_edu import __version__
from hanoi_edu.checking import commands as checking
from hanoi_edu.classroom import commands as classroom
from hanoi_edu.course import commands as course
from hanoi_edu.course.building import commands as building
from hanoi_edu.language import N_, _, get_language, languages, listed, set_language, speaking
from hanoi_edu.language.streams import escape_unprintable

# What argparse says by itself. Python ships no translations of it, so our catalogues hold them.
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def main(argv: Sequence[str] | None = None) -> int:
    escape_unprintable()
    vars(argparse)["_"] = _
    try:
        status = _run(*_take_language(argv))
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError) as error:
        print(f"hanoi-edu: {_explain(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _take_language(argv: Sequence[str] | None) -> tuple[list[str], str | None]:
    """Obey --lang, wherever it stands, before any help text is made.

    Return the other words, and the language if one was named.
    """
    parser = argparse.ArgumentParser(prog="hanoi-edu", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang")
    args, others = parser.parse_known_args(argv)
    set_language("en" if args.lang is None else args.lang)
    try:
        _("options").encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        # This stays in English, the one language that such a console can show.
        note = "This console cannot show that language. To read it, set PYTHONIOENCODING=utf-8."
        print(f"hanoi-edu: {note}", file=sys.stderr)
    return others, args.lang


def _run(argv: list[str], chosen_language: str | None) -> int:
    parser = _parser()
    args, others = parser.parse_known_args(argv)
    if "split_others" in args:  # a command that hands unknown options on to another program
        args.folder, args.others = args.split_others(others)
    elif others:
        parser.error(_("unrecognized arguments: %s") % " ".join(others))
    if "run" not in args:
        parser.print_help()
        return 0
    args.lang, args.chosen_language = get_language(), chosen_language
    _expand_paths(args)
    return int(args.run(args))


def _expand_paths(args: argparse.Namespace) -> None:
    """Expand `~`, `*` and `?` in every path, as the shells of Windows do not."""
    for name, value in vars(args).items():
        if isinstance(value, Path):
            first, *more = _expanded(value)
            if more:
                message = _("{path} fits several files: {files}. Name one of them.")
                raise ValueError(message.format(path=value, files=listed([first, *more])))
            setattr(args, name, first)
        elif isinstance(value, list) and all(isinstance(each, Path) for each in value):
            setattr(args, name, [path for each in value for path in _expanded(each)])


def _expanded(path: Path) -> list[Path]:
    """The paths that fit, in order of name. If none does, the command reports the path itself."""
    if os.path.exists(path):
        return [path]
    text = os.path.expanduser(path)
    fitting = sorted(glob.glob(text.replace("[", "[[]")))  # brackets are common in file names
    return [Path(each) for each in fitting or [text]]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hanoi-edu",
        description=_("Learn and teach recursion through the Tower of Hanoi."),
        epilog=_("New here? Type: hanoi-edu start"),
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"hanoi-edu {__version__}",
        help=_("show the version"),
    )
    subparsers = parser.add_subparsers(title=_("commands"), metavar="COMMAND")
    for package in (course, building, checking, classroom):
        package.add_commands(subparsers)
    subparsers.choices["export"].set_defaults(read_handout=_public_handout)
    for each in (parser, *subparsers.choices.values()):
        each.add_argument(
            "--lang",
            choices=languages(),
            help=_("the language (default: that of the course folder, or else en)"),
        )
    return parser


def _public_handout(folder: Path) -> tuple[str, dict[str, Any]]:
    """An assignment's name, and its handout for no student in particular.

    `export` gets it from here, as course/ does not import classroom/.
    """
    from hanoi_edu.classroom.assigning.handouts import for_site
    from hanoi_edu.classroom.assignment import Assignment

    assignment = Assignment.load(folder)
    if assignment.is_personal:
        message = _(
            "The site's copy of {name} has the same numbers for everyone. To give students their "
            "own numbers, send each their file from {folder}, which they can open on the site."
        )
        print(message.format(name=assignment.name, folder=folder / "handout"))
    with speaking(assignment.language):
        return assignment.name, for_site(assignment)


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        message = _("Cannot use {path}: {reason}.")
        return message.format(path=error.filename, reason=error.strerror)
    return str(error)
