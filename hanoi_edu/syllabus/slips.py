"""Report a slip in a course's files with the file, the line and the cure."""

import re
import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from hanoi_edu.language import _, joined, listed

Keys = tuple[str | int, ...]  # the way to a value: names of keys, and places in lists
_TOKEN = re.compile(
    r"""\#.* | "{3}[\s\S]*?"{3} | "(?:\\.|[^"\\\n])*" | '[^'\n]*' | [\w-]+""", re.VERBOSE
)


class CourseError(ValueError):
    """A course cannot be read or built. The message names the cause and the cure."""


def slip(path: str | PathLike[str], line: int, words: str) -> CourseError:
    return CourseError(_("{path}, line {line}: {words}").format(path=path, line=line, words=words))


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        message = _("{path} is not UTF-8 text. Save it again as UTF-8.")
        raise CourseError(message.format(path=path)) from None


def suggestion(given: object, known: Collection[str]) -> str:
    """The nearest known name, or else the whole list."""
    if close := get_close_matches(str(given)[:100], known, n=1):
        return _('Did you mean "{close}"?').format(close=close[0])
    return _("Choose from: {known}.").format(known=listed(known))


class TomlFile:
    """A TOML file that can say on which line a value stands."""

    def __init__(self, path: Path) -> None:
        self.path, self.text = path, read_text(path)
        try:
            self.data = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            found = re.search(r" \(at (?:line (\d+))?.*\)$", str(error))
            line = int(found and found[1] or len(self.text.splitlines()))
            words = _(
                "This is not TOML ({error}). Put each text in plain double quotes and commas "
                "between items, close each bracket, and give each key once."
            )
            raise slip(path, line, words.format(error=str(error).split(" (at ")[0])) from None
        self._tokens = [
            (found[0].strip("\"'"), found.start()) for found in _TOKEN.finditer(self.text)
        ]

    def line_of(self, keys: Keys) -> int:
        """The line of the last of these keys that the text has."""
        names: list[str] = []
        value: Any = self.data
        for key in keys:
            if isinstance(key, str):
                names.append(key)
                value = value.get(key) if isinstance(value, dict) else None
            elif isinstance(value, list):  # a table in a list repeats the list's name
                names += names[-1:] * key if isinstance(value[key], dict) else []
                names += [str(item) for item in value[: key + 1] if not isinstance(item, dict)]
                value = value[key]
        tokens, offset = iter(self._tokens), 0
        for name in names:
            offset = next((start for token, start in tokens if token == name), offset)
        return self.text.count("\n", 0, offset) + 1

    def slip(self, keys: Keys, *sentences: str) -> CourseError:
        return slip(self.path, self.line_of(keys), joined(sentences))

    def check(self, value: Any, shape: Any, examples: Mapping[str, str], keys: Keys = ()) -> None:
        """Raise unless a value has this shape. `examples` shows each key of the top level.

        A shape is a type or a union, a list of one shape, or a dict of shapes. There, `str` stands
        for any key, and "title" is required. One table may stand for a list of them.
        """
        if isinstance(shape, list) and isinstance(value, dict) and isinstance(shape[0], dict):
            shape = shape[0]
        kind: Any = type(shape) if isinstance(shape, list | dict) else shape
        if not isinstance(value, kind) or isinstance(value, bool):
            raise self._misshapen(keys, examples)
        if isinstance(shape, list):
            for place, item in enumerate(value):
                self.check(item, shape[0], examples, (*keys, place))
        elif isinstance(shape, dict):
            for key, item in value.items():
                if key not in shape and str not in shape:
                    raise self.unknown_key((*keys, key), shape, examples)
                self.check(item, shape.get(key, shape.get(str)), examples, (*keys, key))
            if "title" in shape and not value.get("title", "").strip():
                raise self.slip(keys, _('Give it a title, as in: title = "Recursion"'))

    def _misshapen(self, keys: Keys, examples: Mapping[str, str]) -> CourseError:
        name = next(key for key in reversed(keys) if isinstance(key, str))
        words = _("`{key}` is not written in the right form. Follow this example:")
        return self.slip(keys, f"{words.format(key=name)}\n{examples[str(keys[0])]}")

    def unknown_key(self, keys: Keys, known: Collection[str], top: Collection[str]) -> CourseError:
        if keys[-1] in top:
            words = _("Move `{key}` to the top of the file, above the first line in [brackets].")
            return self.slip(keys, words.format(key=keys[-1]))
        words = _("There is no key `{key}` here.").format(key=keys[-1])
        return self.slip(keys, words, suggestion(keys[-1], known))
