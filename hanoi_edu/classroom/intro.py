"""The teacher's own text at the top of a handout."""

import re
from pathlib import Path

from hanoi_edu.classroom.files import digest
from hanoi_edu.language import _
from hanoi_edu.language.decoding import decode

_MARKED = re.compile(r"(?s)<!-- intro: (\w{8}) -->(.*?)<!-- end of intro -->")
_CODE = r"(?P<code>```.*?```|`[^`\n]+`)"
_COMMENT = re.compile(rf"(?s){_CODE}|<!--.*?-->")
_LOCAL_PICTURE = re.compile(
    rf"""(?s){_CODE}|(?:!\[[^\]]*\]\(|<img\s[^>]*?src=["'])(?!https?:|data:)(?P<file>[^)"']+)"""
)


def read_intro(path: Path) -> str:
    """The file's Markdown without its comments, which are not meant for students."""
    text = re.sub("\r\n?", "\n", decode(path.read_bytes()).text)
    if re.search(r"[\x00-\x08\ufffd]|\A(%PDF|\{\\rtf)", text):
        message = _("{path} is not plain text. Save it as Markdown or text, in UTF-8.")
        raise ValueError(message.format(path=path))
    text = _COMMENT.sub(lambda match: match["code"] or "", text).strip()
    if not text:
        raise ValueError(_("{path} is empty. Write your instructions into it.").format(path=path))
    for match in _LOCAL_PICTURE.finditer(text):
        if match["file"]:
            message = _(
                "{path} shows the picture {file}, which students would not get. Remove it, or "
                "give its web address."
            )
            raise ValueError(message.format(path=path, file=match["file"]))
    return text


def marked(intro: str) -> str:
    """The text between hidden marks, by which it is known in the handout of any folder."""
    return f"<!-- intro: {_checksum(intro)} -->\n\n{intro}\n\n<!-- end of intro -->"


def without_intro(source: str) -> str:
    """A cell's text without the teacher's. An intro that a student has written into is kept."""
    return _MARKED.sub(lambda match: "" if match[1] == _checksum(match[2]) else match[2], source)


def _checksum(intro: str) -> str:
    return digest(intro.split())[:8]
