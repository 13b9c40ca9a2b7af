"""A file's cells, whatever saved it, and an account of those that nothing has used."""

import csv
import re
import warnings
import zipfile
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from io import BytesIO, StringIO
from itertools import groupby
from typing import Any, TypeVar

from ...rules.errors import OhHellError
from ...storage.files import MAX_BYTES, FileError
from ..export import unguarded
from ..naming import as_title

# From a few names no detector can tell one Windows code page from another, so only one is tried.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
WESTERN = "Its accents were read as Western European. If a name looks wrong, save it as CSV UTF-8."
MAX_CELLS = 500_000
MAX_IN_A_ROW = 16_384  # as in Excel
MOST_QUOTED = 3  # of lines that are passed over together
TOO_MANY = f"it is past the limit of {MAX_CELLS:,} filled cells: split it into smaller files."
UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b"))  # left behind by pasting, and by joining files
RawLine = tuple[str, str, list[str]]  # its tab, where it is, and its cells' texts
Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


@dataclass(slots=True, eq=False)
class Cell:
    """One filled cell of a sheet. If it is still unused at the end, a remark names it."""

    text: str
    where: str  # "line 11"
    used: bool = False


BLANK = Cell("", "")


class Row(dict[int, Cell]):
    """A line's filled cells, by column. Any other column is BLANK, and takes no memory."""

    __slots__ = ("where", "width")

    def __init__(self, texts: Sequence[str], where: str) -> None:
        self.where = where
        self.width = len(texts)
        for column, text in enumerate(texts):
            if text and (tidy := _tidied(text)):
                self[column] = Cell(tidy, where)

    def __missing__(self, column: int) -> Cell:
        return BLANK

    def texts(self) -> list[str]:
        return [each.text for each in self.values()]


Tabs = dict[str, list[Row]]  # the filled rows of each worksheet. A CSV file's one tab is called ""


def refusal(where: str, cause: object) -> OhHellError:
    """The error for a sheet that cannot be read, which begins with where the fault is."""
    return OhHellError(f"{where}: {cause}")


@contextmanager
def naming_the_file(name: str) -> Iterator[None]:
    """Put the file's name in front of any refusal."""
    try:
        yield
    except OhHellError as error:
        raise FileError(f"{name}: {error}") from error


def filled(cells: Iterable[Cell]) -> list[Cell]:
    return [each for each in cells if each.text]


def use(cells: Iterable[Cell]) -> None:
    """Mark these cells as read, so that `passed_over` does not name them."""
    for each in cells:
        each.used = True


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def by_column(rows: Iterable[Row]) -> dict[int, list[Cell]]:
    columns: dict[int, list[Cell]] = {}
    for row in rows:
        for column, each in row.items():
            columns.setdefault(column, []).append(each)
    return columns


def title_of(cells: Iterable[Cell]) -> str:
    return as_title(each.text for each in cells)


def passed_over(rows: list[Row]) -> Iterator[str]:
    """Remarks that name, by its line or its column, every filled cell that was not used."""
    partly_used: list[Row] = []
    for touched, run in groupby(rows, lambda row: any(each.used for each in row.values())):
        lines = list(run)
        if touched:
            partly_used += lines
            continue
        if len(lines) > MOST_QUOTED:
            yield _lines_passed_over(*lines)
        else:
            yield from map(_lines_passed_over, lines)
    for column, cells in sorted(by_column(partly_used).items()):
        if unused := [each for each in cells if not each.used]:
            yield column_passed_over(column, *unused)


def _lines_passed_over(first: Row, *rest: Row) -> str:
    where = f"{first.where} to {rest[-1].where}" if rest else first.where
    return f"Passed over {where}, with no entry: {as_title(first.texts())!r}."


def column_passed_over(column: int, top: Cell, *below: Cell) -> str:
    more = f", and {len(below)} more down to {below[-1].where}" if below else ""
    return f"Passed over {top.text!r:.30} in column {column + 1} of {top.where}{more}."


def tabs_in(
    content: bytes, encoding: str | None, understood: Callable[[str], bool], remarks: list[str]
) -> Tabs:
    """A file's cells. The delimiter is the one that gives most `understood` cells."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise OhHellError("this is an old or locked Excel file: save it as plain xlsx, or as CSV.")
    if content.startswith(b"PK\x03\x04"):
        with warnings.catch_warnings(action="ignore"):  # about styles, which we never read
            return _within_limits(_workbook_lines(content, remarks))
    text = _decoded(content, encoding, remarks)
    text = re.sub(r"\Asep=.(?=[,;\t]*[\r\n])", "", text.lstrip("\ufeff")).rstrip("\x1a")
    sample = text[:20_000].splitlines()[:40]

    def cells_understood(delimiter: str) -> int:
        parts = (part for line in sample for part in line.split(delimiter))
        return sum(understood(part.strip(' \xa0"')) for part in parts)

    return _within_limits(_csv_lines(text, max(",;\t|", key=cells_understood)))


def _within_limits(lines: Iterable[RawLine]) -> Tabs:
    tabs: Tabs = {}
    so_far = 0
    for tab, where, texts in lines:
        in_row = len(texts) - texts.count("")
        if (so_far := so_far + in_row) > MAX_CELLS:
            raise OhHellError(TOO_MANY)
        if in_row > MAX_IN_A_ROW:
            raise refusal(where, f"it is past the limit of {MAX_IN_A_ROW:,} filled cells in a row.")
        if in_row and (row := Row(texts, where)):
            tabs.setdefault(tab, []).append(row)
    return tabs


def _decoded(content: bytes, encoding: str | None, remarks: list[str]) -> str:
    from chardet import detect

    found = encoding
    if found is None:
        found = detect(content, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    try:
        text = content.decode(found or "utf-8")
    except (LookupError, TypeError, ValueError) as error:
        named = f"another encoding than {encoding!r:.30}" if encoding else "an unknown encoding"
        raise OhHellError(f"its text is in {named}: save it as CSV UTF-8, or as xlsx.") from error
    if encoding is None and found == "Windows-1252" and not text.isascii():
        remarks.append(WESTERN)
    return text


def _csv_lines(text: str, delimiter: str) -> Iterator[RawLine]:
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cells):
                # An unclosed quote would swallow the rows after it into one cell.
                inner = (part for each in cells if "\n" in each for part in each.splitlines()[1:])
                if any(len(re.findall(rf"\{delimiter} *\d", part)) > 1 for part in inner):
                    raise csv.Error("a quotation mark is not closed")
                yield "", f"line {line}", cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise refusal(f"line {line}", f"it cannot be split into cells ({error}).") from error


@lru_cache(4096)  # a sheet says the same few things over and over
def _tidied(text: str) -> str:
    return unguarded(" ".join(text.translate(UNSEEN).split()))


def _workbook_lines(content: bytes, remarks: list[str]) -> Iterator[RawLine]:
    from openpyxl import load_workbook

    span = 0
    try:
        _check_archive(zipfile.ZipFile(BytesIO(content)))
        results = load_workbook(BytesIO(content), read_only=True, data_only=True).worksheets
        typed = load_workbook(BytesIO(content), read_only=True).worksheets
        for sheet, as_typed in zip(results, typed, strict=True):
            if sheet.sheet_state != "visible":
                remarks.append(f"Passed over the hidden sheet {sheet.title!r}.")
                continue
            prefix = f"sheet {sheet.title!r}, " if len(results) > 1 else ""
            for each in (sheet, as_typed):
                each.reset_dimensions()  # some programs misstate them
            for line, (row, formulas) in enumerate(zip(sheet, as_typed.values, strict=True), 1):
                # Empty cells take no room in the file, but they take time.
                if (span := span + len(row) + 1) > MAX_BYTES:
                    raise OhHellError("with its empty cells, it is past the limit of 20 million.")
                yield sheet.title, f"{prefix}line {line}", list(map(_text, row, formulas))
    except OhHellError:
        raise
    except Exception as error:  # openpyxl raises whatever its XML and zip readers do
        raise OhHellError("it is not an xlsx workbook, or is damaged: save it again.") from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    if "content.xml" in archive.namelist():
        raise OhHellError("this is an OpenDocument (.ods) file: save it as xlsx or CSV.")
    if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
        raise OhHellError("unpacked, it is over the limit of 20 MB: split it, or use CSV.")
    # Counting the tags that end a value takes a moment, where openpyxl would take many seconds.
    tabs = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
    if sum(len(re.findall(rb"</v>(?<!></v>)|</is>", tab)) for tab in tabs) > MAX_CELLS:
        raise OhHellError(TOO_MANY)


def _text(result: Any, formula: object) -> str:
    """A workbook cell's text, which is its formula if that was never worked out.

    A formula whose result is empty text is a blank.
    """
    value = formula if result.value is None and result.data_type != "str" else result.value
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(value)
