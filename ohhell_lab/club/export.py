"""CSV that a spreadsheet opens as it is, and in which no name becomes a formula."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from .night import Night

_FORMULA = r"'*[=+\-@]"  # the apostrophes too, so that guarding can always be undone
ENDED_EARLY = "The game was ended early"
COLUMNS = ("Round", "Cards", "Dealer", "Seat", "Player", "Bid", "Won", "Points", "Total")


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
    rows: list[Iterable[object]] = [[night.title], COLUMNS] if night.title else [COLUMNS]
    rounds = night.rounds[: night.unstarted or 1] if night.ended else night.rounds
    for index, played in enumerate(rounds):
        scored = night.scores[index] if played.over else None
        for name in played.players:
            where = index + 1, played.cards, played.dealer, night.names.index(name) + 1, name
            scores = (scored.points[name], scored.totals[name]) if scored else (None, None)
            rows.append((*where, played.bids.get(name), played.won.get(name), *scores))
    return as_csv([*rows, [ENDED_EARLY]] if night.ended else rows)
