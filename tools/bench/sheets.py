"""The time and memory that the largest sheets take to read, or to refuse."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from ohhell_lab.club.sheets.cells import MAX_CELLS
from ohhell_lab.storage.files import MAX_BYTES

from . import Row

# A fresh process, so that the memory is this call's alone. Linux keeps its peak as VmHWM.
ONE_CALL = """
import json, re, sys, time, pathlib, ohhell_lab as oh
from ohhell_lab.club.sheets.preview import columns_in
path, start = pathlib.Path(sys.argv[1]), time.perf_counter()
try:
    oh.read_scores(path) if sys.argv[2] == "read" else columns_in(path.read_bytes(), path.name)
    outcome = "read"
except oh.OhHellError:
    outcome = "refused"
peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(json.dumps([outcome, time.perf_counter() - start, int(peak) * 1024 / 1e6]))
"""
Cells = Sequence[Sequence[object]]
SMALL_GAME = "Cards,Ada,Bo\n1,1/1,1/0\n"


def a_row_a_bid(cells: int) -> Cells:
    """Games of four players and 19 rounds."""
    game = [
        [number, 1, name, 1, int(name == "Ada")]
        for number in range(1, 20)
        for name in ("Ada", "Bo", "Cy", "Dee")
    ]
    headings = ["Round", "Cards", "Player", "Bid", "Won"]
    return [headings, *game * (cells // (5 * len(game)))]


def as_csv(rows: Cells) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def as_xlsx(rows: Cells) -> bytes:
    book, content = Workbook(write_only=True), BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


def repeated(head: str, part: str, times: int = MAX_BYTES, end: str = "") -> bytes:
    """With the part as many times as that, or as fit in the largest file."""
    return (head + part * min(times, (MAX_BYTES - 100) // len(part)) + end).encode()


def wide_numbers(rows: int) -> bytes:
    return as_xlsx([["Cards", "Ada", "Bo"], [1, "1/1", "1/0"], *[[1] * 26] * rows])


SHEETS: dict[str, Callable[[], bytes]] = {
    "CSV, 20 MB, a row for each bid": lambda: as_csv(a_row_a_bid(7_500_000)),
    "xlsx, 520,000 filled cells": lambda: wide_numbers(20_000),
    "CSV, 500,000 cells, a row for each bid": lambda: as_csv(a_row_a_bid(MAX_CELLS - 5)),
    "xlsx, 350,000 cells, a row for each bid": lambda: as_xlsx(a_row_a_bid(350_000)),
    "CSV, 500,000 cells such as 2/1, in games of two players": lambda: repeated(
        "Round,Ada,Bo\n", "".join(f"{n},1/1,1/0\n" for n in range(1, 20)), MAX_CELLS // 58
    ),
    "CSV, 500,000 cells, in games of one round": lambda: as_csv(
        [["Game", "Cards", "Ada", "Bo"], *([n, 1, "1/1", "1/0"] for n in range(1, MAX_CELLS // 4))]
    ),
    "CSV, 20 MB, one filled cell at the end of each row": lambda: repeated(
        SMALL_GAME, "," * 38 + "x\n", MAX_CELLS - 6
    ),
    "CSV, 20 MB, rows of commas": lambda: repeated(SMALL_GAME, ",,,,\n"),
    "CSV, 20 MB, one row of commas": lambda: repeated(SMALL_GAME, ",", end="x"),
    "CSV, 500,000 cells, in rows of 16,000": lambda: repeated(SMALL_GAME, "x," * 16_000 + "\n", 31),
}


def rows() -> Iterator[Row]:
    for work, content in SHEETS.items():
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "sheet")
            path.write_bytes(content())
            outcome, taken, peak = one_call(path, "read")
            _, preview_taken, preview_peak = one_call(path, "preview")
        yield Row(
            work,
            f"{outcome} in {taken:.1f} s, {peak:.0f} MB "
            f"(preview: {preview_taken:.1f} s, {preview_peak:.0f} MB)",
            *(
                ("500 MB", max(peak, preview_peak) < 500)
                if outcome == "read"
                else ("5 s", taken < 5)
            ),
        )


def one_call(path: Path, call: str) -> tuple[str, float, float]:
    command = [sys.executable, "-c", ONE_CALL, str(path), call]
    outcome, taken, peak = json.loads(subprocess.check_output(command))
    return outcome, taken, peak
