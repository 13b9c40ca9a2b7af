"""A pad's exports: CSV in which no name becomes a formula, and how to know one again."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO

from .night import Night

_FORMULA = r"'*[=+\-@]"  # the apostrophes too, so that guarding can always be undone
ENDED_EARLY = "The game was ended early"
COLUMNS = ("Round", "Cards", "Dealer", "Seat", "Player", "Bid", "Won", "Points", "Total")
ADJUSTMENT_COLUMNS = ("Adjustment", "Reason")  # only in the export of a night that has some
DATE_COLUMN = "Date"  # likewise
FOREIGN = "is not a sheet that a score pad exported"
TO_REPLACE = "(to lose that, give replace=True)"
_PAD_SVG = rb'(?s)<svg xmlns=[^>]* role="img" aria-label="The score pad [^>]*>.*</svg>\s*'


def guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell


def unguarded(text: str) -> str:
    return text[1:] if re.match(f"'{_FORMULA}", text) else text


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    text.write("\ufeff")  # without this mark, Excel garbles accents
    csv.writer(text).writerows(map(guarded, row) for row in rows)
    return text.getvalue()


def night_as_csv(night: Night) -> str:
    columns: tuple[str, ...] = COLUMNS + ADJUSTMENT_COLUMNS if night.adjustments else COLUMNS
    columns += (DATE_COLUMN,) if night.date else ()
    rounds = night.rounds[: night.unstarted or 1] if night.ended else night.rounds
    rows = list(_adjustments(night, 0))
    for index, played in enumerate(rounds):
        rows += _adjustments(night, index + 1)
        scored = night.scores[index] if played.over else None
        for name in played.players:
            where = index + 1, played.cards, played.dealer, night.names.index(name) + 1, name
            won = "missed" if name in played.missed else played.won.get(name)
            scores = (scored.points[name], scored.totals[name]) if scored else (None, None)
            rows.append(
                dict(zip(COLUMNS, (*where, played.bids.get(name), won, *scores), strict=True))
            )
    rows = [row | {DATE_COLUMN: night.date} for row in rows]
    table = [columns, *([row.get(column) for column in columns] for row in rows)]
    title, ending = [[night.title]] if night.title else [], [[ENDED_EARLY]] if night.ended else []
    return as_csv([*title, *table, *ending])


def _adjustments(night: Night, number: int) -> Iterator[dict[str, object]]:
    """Each has a row of its own, as its player may not be in that round."""
    for each in night.adjustments:
        if min(each.round, night.unstarted) == number:
            yield {
                "Round": number,
                "Player": each.name,
                "Adjustment": each.points,
                "Reason": each.reason,
            }


def unlike_our_svg(content: bytes) -> str | None:
    return None if re.fullmatch(_PAD_SVG, content) else "is not a picture that a score pad exported"


def unlike_our_csv(content: bytes) -> str | None:
    return FOREIGN if _exported_rows(content) is None else None


def unlike_this_game(night: Night, content: bytes) -> str | None:
    """Why a file is not an export whose rounds are the first rounds of this night."""
    rows = _exported_rows(content)
    if rows is None:
        return FOREIGN
    seats = [row for row in rows if not row.get("Adjustment")]
    exported = _exported_rows(night_as_csv(night).encode()) or []
    ours = {(row["Round"], row["Player"]): row for row in exported if not row.get("Adjustment")}
    for row in seats:
        entered = [column for column in ("Bid", "Won") if row[column]]
        same = ours.pop((row["Round"], row["Player"]), {})
        if entered and any(row[column] != same.get(column) for column in ("Cards", *entered)):
            return f"differs from this game in round {row['Round']:.9} {TO_REPLACE}"
    if len(seats) == len(rows) and not _totals_run_on(seats):
        return f"has scores that were changed by hand {TO_REPLACE}"
    return None


def _totals_run_on(seats: list[dict[str, str]]) -> bool:
    totals = Counter[str]()
    for row in (row for row in seats if row["Points"] or row["Total"]):
        if not re.fullmatch(r"-?\d{1,18}", row["Points"]):
            return False
        totals[row["Player"]] += int(row["Points"])
        if row["Total"] != str(totals[row["Player"]]):
            return False
    return True


def _exported_rows(content: bytes) -> list[dict[str, str]] | None:
    """An export has no mark of its own, so it is known by its shape. None if it has another."""
    try:
        text = content.decode()
        rows = [row for row in csv.reader(StringIO(text[1:], newline="")) if row]
    except (UnicodeDecodeError, csv.Error):
        return None
    if rows and len(rows[0]) == 1:  # the title
        del rows[0]
    if rows[-1:] == [[ENDED_EARLY]]:
        del rows[-1]
    if not text.startswith("\ufeff") or not rows or any(len(row) != len(rows[0]) for row in rows):
        return None
    columns = tuple(column for column in rows[0] if column != DATE_COLUMN)
    if columns not in (COLUMNS, COLUMNS + ADJUSTMENT_COLUMNS):
        return None
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
