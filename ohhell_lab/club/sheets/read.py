"""`read_scores`: a file in, score pads out."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules, as_rules
from ...storage.files import FileError, read_bytes
from .. import record
from ..pad import ScorePad
from .audit import audit, gaps
from .cells import Row, as_title, worksheets
from .entries import blocks
from .games import games_in
from .headers import header_at
from .rounds import night_of
from .words import columns

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".json")


def read_scores(
    path: str | Path, rules: Rules | str = CLASSIC, *, encoding: str | None = None
) -> list[ScorePad]:
    """A pad for each game in a CSV, TSV or xlsx sheet, scored afresh by these rules.

    The players and hand sizes are the sheet's. See each pad's `remarks` for what was noticed.
    """
    return read_content(read_bytes(path), str(path), as_rules(rules), encoding)


def read_content(
    content: bytes, name: str, rules: Rules, encoding: str | None = None
) -> list[ScorePad]:
    if name.lower().endswith(".json"):  # a saved pad, which brings its own rules
        return [ScorePad.of(record.decode(content, name))]
    try:
        return _pads(content, rules, encoding)
    except OhHellError as error:
        raise FileError(f"{name}: {error}") from error


def _has_header(rows: Iterator[Row]) -> bool:
    """A header is known by the few rows below it, so most sheets are settled by their first ten."""
    seen: list[Row] = []
    while more := list(islice(rows, 10)):
        seen += more
        if any(header_at(seen, at) for at in range(max(len(seen) - 20, 0), len(seen))):
            return True
    return False


def _pads(content: bytes, rules: Rules, encoding: str | None) -> list[ScorePad]:
    sheets, remarks = worksheets(content, encoding, _has_header)
    pads = []
    for sheet in sheets:
        games = games_in(blocks(sheet.rows))
        if sheets[1:]:
            games = [g for g in games if not (g.bare and g.entries[-1].round == 1)]
        if sheet.rows and not games:
            remarks.append(f"Sheet {sheet.name!r} was passed over, as it has no rounds of bids.")
        for game in games:
            game.title = game.title or as_title([sheet.name] if sheets[1:] else [])
            pad = ScorePad.of(night_of(game, rules))
            pad.score_column, differences = audit(game, pad.night)
            pad.sheet_remarks = [*game.remarks, *gaps(pad.night), *differences]
            pads.append(pad)
    if not pads:
        raise OhHellError(_what_is_missing([row for sheet in sheets for row in sheet.rows[:20]]))
    pads[0].sheet_remarks[:0] = remarks
    return pads


def _what_is_missing(rows: list[Row]) -> str:
    needed = {"player": "Player", "bid": "Bid", "won": "Won"}
    for row in rows:
        missing = [
            word for role, word in needed.items() if role not in columns(row, range(len(row)))
        ]
        if len(missing) == 1:
            return f"{row[0].where}: no scores were found, as no column is headed {missing[0]}."
    return (
        "no scores were found. A sheet needs columns headed Player, Bid and Won; or each name "
        "above its own Bid and Won; or a row headed Cards, then entries such as 2/1."
    )
