"""CSV and .xlsx files as people save them, and CSV that Excel opens safely."""

import codecs
import csv
import io
import re
import statistics
import unicodedata
import warnings
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from hanoi_edu.classroom.files import drafting, replacing
from hanoi_edu.language import _
from hanoi_edu.language.decoding import decode

MAX_BYTES = 20_000_000
_BOM = "\ufeff"
_NAMES = {"cp1252": "Windows-1252", "gb18030": "GBK (GB18030)"}
# Where a formula could start: in the cell, or in a piece of it, if Excel splits at semicolons.
# Apostrophes that are there already get one more, so that `unescaped` restores any text.
_FORMULA = r"""(?='*[\s"]*[=+\-@＝＋－＠])"""
_IN_ANY_PIECE = re.compile(rf"(^|[;\t\r\n]){_FORMULA}|^(?=[\t\r])")
_AT_THE_START = re.compile(rf"(^){_FORMULA}")
_ESCAPE = re.compile(rf"(^|[;\t\r\n])'{_FORMULA}")


def plain(text: str) -> str:
    """Text for comparing: no case, accents, width, spaces or punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if c.isalnum())


def unescaped(cell: str) -> str:
    """A cell's text without the apostrophes that `write_table` adds."""
    return _ESCAPE.sub(r"\1", cell)


def tidy(cell: str) -> str:
    """A cell's value, without padding and the wrappers that make Excel keep it as text."""
    cell = re.sub(r"[\u200b\ufeff]", "", cell).strip()
    cell = re.sub(r'^="(.*)"$', r"\1", cell)
    return " ".join(re.sub(r"^'(?=\d)", "", unescaped(cell)).split())


def parse_number(cell: str) -> float | None:
    text = unicodedata.normalize("NFKC", tidy(cell)).replace(",", ".")
    is_number = re.fullmatch(r"(\d{1,9}(\.\d*)?|\.\d+)([eE][-+]?0?\d)?", text, re.ASCII)
    return float(text) if is_number else None


def format_number(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


@dataclass
class Row:
    line: int
    cells: list[str]
    raw: str  # as it stands in the file, with its quotes and line ending

    def __getitem__(self, column: int) -> str:
        return tidy(self.cells[column]) if column < len(self.cells) else ""


@dataclass
class Table:
    path: Path
    rows: list[Row]
    header_index: int

    @cached_property
    def header(self) -> list[str]:
        return [tidy(cell) for cell in self.rows[self.header_index].cells]

    @property
    def body(self) -> list[Row]:
        """The rows under the header, but for empty ones and repeats of the header."""
        header = self.rows[self.header_index].cells
        below = self.rows[self.header_index + 1 :]
        return [row for row in below if any(map(str.isalnum, row.raw)) and row.cells != header]

    def fill(self, row: Row, column: int, value: str) -> None:
        """Put a number into one cell."""
        raise NotImplementedError

    def save(self, path: Path) -> None:
        """Write a copy of the file, with what has been filled in."""
        raise NotImplementedError


@dataclass
class _Csv(Table):
    encoding: str
    mark: str  # the byte order mark, if the file has one
    delimiter: str

    def fill(self, row: Row, column: int, value: str) -> None:
        """No other character of the file changes."""
        content = row.raw.rstrip("\r\n")
        gap = re.escape(self.delimiter)
        field = rf'{gap}( *"(?:[^"]|"")*"[^{gap}]*|[^{gap}]*)'
        fields = re.findall(field, self.delimiter + content)
        fields += [""] * (column + 1 - len(fields))
        quoted = fields[column].startswith('"') or self.delimiter in value
        fields[column] = f'"{value}"' if quoted else value
        row.raw = self.delimiter.join(fields) + row.raw[len(content) :]

    def save(self, path: Path) -> None:
        with replacing(path, self.encoding) as file:
            file.write(self.mark + "".join(row.raw for row in self.rows))


@dataclass
class _Spreadsheet(Table):
    title: str

    def fill(self, row: Row, column: int, value: str) -> None:
        self._book[self.title].cell(row.line, column + 1, parse_number(value))

    def save(self, path: Path) -> None:
        with drafting(path) as draft:
            self._book.save(draft)

    @cached_property
    def _book(self) -> Any:
        return _workbook(self.path, values_only=False)


def _workbook(path: Path, values_only: bool) -> Any:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            return load_workbook(io.BytesIO(path.read_bytes()), data_only=values_only)
    except Exception:  # a damaged workbook can raise any error of zipfile or the XML parser
        raise _not_a_table(path) from None


def _not_a_table(path: Path) -> ValueError:
    message = _('{path} is not a CSV file or an .xlsx file. In Excel, save it as "CSV UTF-8".')
    return ValueError(message.format(path=path))


def _shown(cell: Any) -> str:
    """A spreadsheet's cell as text, with the leading zeros or the % that its format shows."""
    value = cell.value
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    if "%" in cell.number_format:
        return f"{value:%}"
    if abs(value) >= 1e15:  # Excel keeps only 15 digits
        return f"{value:E}"
    zeros = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
    return f"{value:.15g}".zfill(zeros)


def _sheets(path: Path) -> Iterator[Table]:
    for sheet in _workbook(path, values_only=True).worksheets:
        if sheet.sheet_state == "visible":
            lines = ([_shown(cell) for cell in row] for row in sheet.iter_rows())
            rows = [Row(n, cells, "".join(cells)) for n, cells in enumerate(lines, 1)]
            yield _Spreadsheet(path, rows, 0, sheet.title)


def _decode(path: Path, data: bytes, wanted: str | None) -> tuple[str, str, bool]:
    """The text with any byte order mark, its encoding, and whether that is only a guess."""
    decoded = decode(data)
    guessed = not decoded.is_unicode or "\ufffd" in decoded.text
    utf_16 = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    exact = {"ascii": "utf-8", "utf-8-sig": "utf-8", "utf-16": utf_16}
    encoding = wanted if wanted and guessed else exact.get(decoded.encoding, decoded.encoding)
    if "\0" in decoded.text:
        raise _not_a_table(path)
    try:
        return data.decode(encoding), encoding, not (decoded.is_unicode or wanted)
    except UnicodeDecodeError:
        raise ValueError(_ask_for_encoding(path)) from None


def _ask_for_encoding(path: Path) -> str:
    return _(
        'Save {path} as "CSV UTF-8", or name its encoding, as in --encoding cp1251 or '
        "--encoding big5."
    ).format(path=path)


def _split(text: str, delimiter: str) -> list[Row]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, start = [], 0
    try:
        for cells in reader:
            rows.append(Row(start + 1, cells, "".join(lines[start : reader.line_num])))
            start = reader.line_num
    except csv.Error:
        return []
    return rows


def _with_header(tables: Iterable[Table], is_header: Callable[[list[str]], bool]) -> list[Table]:
    """Those that have a header, each with its `header_index` set."""
    found = []
    for table in tables:
        headers = [i for i, row in enumerate(table.rows[:30]) if is_header([*map(tidy, row.cells)])]
        if headers:
            # A title such as "Student ID,sorted" fills fewer cells than the rows below it.
            filled = [sum(map(bool, row.cells)) for row in table.rows]
            usual = statistics.median_low(count for count in filled if count)
            table.header_index = next((i for i in headers if filled[i] >= usual), headers[0])
            found.append(table)
    return found


def read_table(
    path: Path, is_header: Callable[[list[str]], bool], no_header: str, encoding: str | None = None
) -> Table:
    """Read a table whose header is the row that `is_header` accepts; titles may stand above it.

    `encoding` is for a CSV file that is not Unicode. What had to be guessed is printed.
    """
    if not path.is_file():
        raise FileNotFoundError(_("There is no file {path}.").format(path=path))
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(_("{path} is too large to be a class list.").format(path=path))
    data, no_header = path.read_bytes(), no_header.format(path=path)
    if not data.startswith(b"PK\3\4"):
        return _read_csv(path, data, is_header, no_header, encoding)
    sheets = _with_header(_sheets(path), is_header)
    if not sheets:
        raise ValueError(no_header)
    if len(sheets := [sheet for sheet in sheets if sheet.body] or sheets[:1]) > 1:
        message = _("{path} has such a list on {count} sheets. Put all its rows on one sheet.")
        raise ValueError(message.format(path=path, count=len(sheets)))
    return sheets[0]


def _read_csv(
    path: Path,
    data: bytes,
    is_header: Callable[[list[str]], bool],
    no_header: str,
    wanted: str | None,
) -> Table:
    text, encoding, guessed = _decode(path, data, wanted)
    mark = _BOM if text.startswith(_BOM) else ""
    splits = (
        _Csv(path, _split(text.removeprefix(mark), delimiter), 0, encoding, mark, delimiter)
        for delimiter in ",;\t|，"
    )
    found = _with_header(splits, is_header)
    if not found:
        raise ValueError(f"{no_header} {_ask_for_encoding(path)}" if guessed else no_header)
    table = max(found, key=lambda each: sum(map(bool, each.header)))
    for row in table.body:
        if row.raw.count('"') % 2 and "\n" in row.raw.strip().replace("\r", "\n"):
            message = _("{path}, line {line}: a quotation mark is never closed.")
            raise ValueError(message.format(path=path, line=row.line))
    unusual = (tidy(cell) for row in table.body for cell in row.cells if not cell.isascii())
    if guessed and (sample := next(unusual, "")):
        message = _('{path} is not Unicode. It was read as {encoding}, which gives "{sample}".')
        sample = "".join(filter(str.isprintable, sample[:60]))
        print(message.format(path=path, encoding=_NAMES.get(encoding, encoding), sample=sample))
        print("  " + _("If that is garbled: {cure}").format(cure=_ask_for_encoding(path)))
    return table


def write_table(path: Path, rows: Iterable[Sequence[object]], trusted: Container[int] = ()) -> None:
    """Write UTF-8 with the mark that Excel looks for. No cell can run as a formula.

    The `trusted` columns hold the teacher's own words, and get an apostrophe only at the start.
    """
    with replacing(path, "utf-8-sig") as file:
        writer = csv.writer(file)
        for row in rows:
            writer.writerow(
                (_AT_THE_START if column in trusted else _IN_ANY_PIECE).sub(
                    r"\1'", str(cell).replace("\0", "")
                )
                for column, cell in enumerate(row)
            )
