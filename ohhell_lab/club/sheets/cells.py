"""A file's cells, whatever saved it."""

import csv
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from io import BytesIO, StringIO
from itertools import islice, zip_longest
from typing import NamedTuple

from ...rules.errors import OhHellError
from ...storage.files import MAX_BYTES
from ...storage.games import MAX_NAME
from ..export import unguarded

# From a few names no detector can tell one Windows code page from another, so only one is tried.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
DELIMITERS = ",;\t|"
MAX_CELLS = MAX_BYTES // 4
SAMPLE_ROWS = 200
UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b"))  # left behind by pasting, and by joining files


@dataclass(slots=True)
class Cell:
    text: str
    where: str  # "line 11"


Row = list[Cell]


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]  # none of them empty


def refusal(where: str, cause: object) -> OhHellError:
    return OhHellError(f"{where}: {cause}")


def as_title(row: Iterable[Cell | str], between: str = " ") -> str:
    words = between.join(
        filter(None, (part if isinstance(part, str) else part.text for part in row))
    )
    return " ".join("".join(filter(str.isprintable, words))[:MAX_NAME].split())


def passed_over(row: Row) -> str:
    return f"Passed over {row[0].where}, which is no entry: {as_title(row)!r}."


def worksheets(
    content: bytes, encoding: str | None, makes_sense: Callable[[Iterator[Row]], bool]
) -> tuple[list[Worksheet], list[str]]:
    """The cells, and any remarks. The delimiter is the one that `makes_sense` of the first rows."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise OhHellError("this is an old or locked Excel file: save it as plain xlsx, or as CSV.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content), []
    text, remarks = _decoded(content, encoding)
    text = re.sub(r"\Asep=.", "", text.lstrip("\ufeff")).rstrip("\x1a")
    for delimiter in DELIMITERS:
        if makes_sense(islice(_rows(_split(text, delimiter, False), ""), SAMPLE_ROWS)):
            return [Worksheet("", list(_rows(_split(text, delimiter, True), "")))], remarks
    likeliest = max(
        DELIMITERS, key=text[:10_000].count
    )  # so that the refusal can say what is there
    return [Worksheet("", list(islice(_rows(_split(text, likeliest, False), ""), 20)))], remarks


def _decoded(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    if encoding is not None:
        try:
            return content.decode(encoding), []
        except (LookupError, TypeError, ValueError) as error:
            raise OhHellError(f"it cannot be read as {encoding!r:.30}: try another.") from error
    from charset_normalizer import from_bytes

    # No threshold, because any name at all may be on a sheet, however odd it looks.
    found = from_bytes(content, cp_isolation=ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    if (best := found.best()) is None:
        raise OhHellError("its text is in an unknown encoding: save it as CSV UTF-8, or as xlsx.")
    guessed = best.encoding == "cp1252" and not content.isascii()
    return str(best), [
        "Its accents were read as Western European. If a name looks wrong, save it as CSV UTF-8."
    ] * guessed


def _split(text: str, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # An unclosed quote would swallow the rows after it into one cell.
            inner = (part for cell in cells if "\n" in cell for part in cell.splitlines()[1:])
            if strict and any(len(re.findall(rf"\{delimiter} *\d", part)) > 1 for part in inner):
                raise csv.Error("a quotation mark is not closed")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise refusal(f"line {line}", f"it cannot be split into cells ({error}).") from error


def _rows(lines: Iterable[tuple[int, list[str]]], prefix: str) -> Iterator[Row]:
    for line, texts in lines:
        where = f"{prefix}line {line}"
        tidy = list(map(_tidied, texts))
        if any(tidy):
            yield [Cell(text, where) for text in tidy]


@lru_cache(4096)  # a sheet says the same few things over and over
def _tidied(text: str) -> str:
    return unguarded(" ".join(text.translate(UNSEEN).split()))


def _workbook(content: bytes) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > MAX_BYTES:
            raise OhHellError("unpacked, it is over the limit of 20 MB: split it, or save as CSV.")
        values, formulas = (_tables(content, computed) for computed in (True, False))
    except OhHellError:
        raise
    except Exception as error:  # openpyxl raises whatever its XML and zip readers do
        raise OhHellError("it is not an xlsx workbook, or is damaged: save it again.") from error
    sheets = []
    for name, table in values.items():
        # A formula that no spreadsheet has worked out has no value, and is not a blank.
        lines = (
            (
                line,
                [_text(b if a is None else a) for a, b in zip_longest(row, formulas[name][line])],
            )
            for line, row in table.items()
        )
        prefix = f"sheet {name!r}, " if len(values) > 1 else ""
        sheets.append(Worksheet(name, list(_rows(lines, prefix))))
    return sheets


def _tables(content: bytes, computed: bool) -> dict[str, dict[int, tuple[object, ...]]]:
    from openpyxl import load_workbook

    tables: dict[str, dict[int, tuple[object, ...]]] = {}
    cells = 0
    with warnings.catch_warnings(action="ignore"):  # about styles, which we never read
        for sheet in load_workbook(BytesIO(content), read_only=True, data_only=computed).worksheets:
            sheet.reset_dimensions()  # some programs misstate them
            tables[sheet.title] = {}
            for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
                if (cells := cells + len(row) + 1) > MAX_CELLS:
                    raise OhHellError(f"it is over the limit of {MAX_CELLS:,} cells: split it.")
                if row:
                    tables[sheet.title][line] = row
    return tables


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    return "" if value is None else str(value)
