"""Finding a sheet's header, and from it which cell holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ...rules.house import MAX_PLAYERS, MAX_ROUNDS
from .cells import Cell, Row, refusal
from .words import as_label, columns, has_pairs, heading, means_total

Columns = dict[str, list[int]]
SHARED = ("game", "date", "round", "cards", "dealer")
OWN = ("bid", "won", "score")
MOST_SCORES = 6  # columns for one player


@dataclass(frozen=True)
class Header:
    """`own` has each player's columns. With a row for each bid it has one entry, with no name."""

    row: Row
    shared: Columns
    own: list[tuple[Cell | None, Columns]]
    height: int = 1
    left: int | None = None  # the column of names, if they go down the left of a grid

    def for_rows(self, body: Sequence[Row]) -> "Header":
        """Less any column of notes. Only the whole body tells those from a late arrival's."""
        own = [
            (name, theirs)
            for name, theirs in self.own
            if "pair" not in theirs or has_pairs(cell(row, theirs["pair"][0]) for row in body)
        ]
        if len(own) > (MAX_PLAYERS if self.left is None else MAX_ROUNDS):
            raise refusal(self.row[0].where, "it is past the limit of 20 players or 1,000 rounds.")
        for found in (self.shared, *(theirs for _, theirs in own)):
            for role, places in found.items():
                if len(places) > (MOST_SCORES if role == "score" else 1):
                    first, second = (self.row[place] for place in places[:2])
                    raise refusal(
                        second.where,
                        f"{first.text!r:.30} and {second.text!r:.30} could both be the {role}: "
                        "rename one, or put a player’s name above each.",
                    )
        return replace(self, own=own)


def cell(row: Sequence[Cell], column: int) -> Cell:
    return row[column] if column < len(row) else Cell("", row[0].where)


def header_at(rows: Sequence[Row], at: int) -> Header | None:
    row, below = rows[at], rows[at + 1 : at + 8]
    two_rows = _names_above(row, below[0]) if below else None
    if two_rows or (row[0].text and not any(heading(each.text) for each in row)):
        return two_rows or _names_in_headings(row)
    return _row_a_bid(row) or _names_in_headings(row) or _pairs(row, below)


def _row_a_bid(row: Row) -> Header | None:
    found = columns(row, range(len(row)))
    if not {"player", "bid", "won"} <= set(found):
        return None
    return Header(row, {}, [(None, found)])


def _names_above(names: Row, row: Row) -> Header | None:
    """Each name stands over its own Bid and Won, in any of their columns."""
    roles = [heading(each.text) for each in row]
    if roles.count("bid") < 2:
        return None
    found = columns(row, range(len(row)))
    if len(found.get("won", ())) != len(found["bid"]):
        return None
    first = min(place for role in OWN for place in found.get(role, ()))
    starts = [n for n in range(first, len(row)) if roles[n] == roles[first]]
    starts = starts[:: max(len(starts) // len(found["bid"]), 1)][: len(found["bid"])]
    own: list[tuple[Cell | None, Columns]] = []
    if len(starts) < 2:
        return None
    last = min(len(row), starts[-1] + starts[1] - starts[0])
    for start, end in pairwise([*starts, last]):
        theirs = columns(row, range(start, end))
        name = next((cell(names, n) for n in range(start, end) if cell(names, n).text), None)
        if name is None or not {"bid", "won"} <= set(theirs):
            return None
        own.append((name, {role: theirs[role] for role in OWN if role in theirs}))
    # "Round" may be in either row, as it is when its two cells are merged.
    merged = [each if each.text else cell(names, n) for n, each in enumerate(row)]
    merged += names[len(row) :]
    outside = [n for n in range(len(merged)) if n < starts[0] or n >= last]
    rounds = all(name and as_label(name.text) is not None for name, _ in own)
    if rounds and first and heading(row[first - 1].text) in ("", "player"):
        return Header(names, {}, own, height=2, left=first - 1)
    return Header(merged, _shared(merged, outside), own, height=2)


def _names_in_headings(row: Row) -> Header | None:
    """'Ada bid', 'Ada won'."""
    if len(re.findall(r"(?im)(bid|call)s?\)?$", "\n".join([each.text for each in row]))) < 2:
        return None
    words, places = list(row), dict[str, list[int]]()
    for n, each in enumerate(row):
        found = re.fullmatch(r"(.+?)(?:[’']s)?[ _:(-]+((?i:tricks )?[A-Za-z]+)\)?", each.text[:90])
        if found and not heading(each.text):
            words[n] = Cell(found[2], each.where)
            places.setdefault(found[1], []).append(n)
    own: list[tuple[Cell | None, Columns]] = [
        (Cell(name, row[0].where), {role: theirs[role] for role in OWN if role in theirs})
        for name, among in places.items()
        if {"bid", "won"} <= set(theirs := columns(words, among))
    ]
    return Header(row, _shared(row, range(len(row))), own) if len(own) > 1 else None


def _pairs(row: Row, below: Sequence[Row]) -> Header | None:
    """Cells such as 2/1, with the names either across or down."""
    if has_pairs(row) or not any(map(has_pairs, below)):
        return None
    sizes = [n for n, each in enumerate(row) if as_label(each.text) is not None]
    if sizes and sizes[0]:
        corner = row[sizes[0] - 1].text
        if not corner or heading(corner) in ("cards", "round", "hand", "deal", "player"):
            return Header(row, {}, [], left=sizes[0] - 1)
    shared = _shared(row, range(len(row)))
    if not {"cards", "round"} & set(shared) or sizes:
        return None
    taken = {place for places in shared.values() for place in places}
    own: list[tuple[Cell | None, Columns]] = [
        (name, {"pair": [n]})
        for n, name in enumerate(row)
        if name.text and n not in taken and not means_total(name.text)
    ]
    return Header(row, shared, own) if len(own) > 1 else None


def _shared(row: Row, among: Sequence[int]) -> Columns:
    return {role: places for role, places in columns(row, among).items() if role in SHARED}
