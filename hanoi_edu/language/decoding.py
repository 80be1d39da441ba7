"""Turn the bytes of a user's file into text."""

from typing import NamedTuple

# With more candidates than these, chardet begins to misread short Windows-1252 files.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CANDIDATES = [*_UNICODE, "gb18030", "cp1252"]


class Decoded(NamedTuple):
    text: str  # without a byte order mark; bytes that do not fit the encoding are U+FFFD
    encoding: str  # a name that Python's codecs accept

    @property
    def is_unicode(self) -> bool:
        """False for GB18030, Windows-1252 and the like, where a guess can be wrong."""
        return self.encoding.lower().startswith(("utf", "ascii"))


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text in `data`, read as `encoding` or else as chardet sees fit.

    What chardet takes for binary data is read as UTF-8. An unknown `encoding` raises LookupError.
    """
    if encoding is None:
        import chardet

        found = chardet.detect(
            data, include_encodings=_CANDIDATES, max_bytes=len(data) + 1, compat_names=False
        )
        encoding = found["encoding"] or "utf-8"
    return Decoded(data.decode(encoding, "replace").removeprefix("\ufeff"), encoding)
