"""Finding a sheet's header, and from it which cell holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ...rules.house import MAX_PLAYERS, MAX_ROUNDS
from ...storage.games import name_key
from .cells import Cell, Row, refusal
from .words import SECOND_BEST, as_label, columns, has_pairs, heading, looks_like_date, means_total

Columns = dict[str, list[int]]
SHARED = ("game", "date", "time", "round", "cards", "dealer")
OWN = ("bid", "won", "score")
MOST_ALIKE = 6  # of the columns that may come more than once, as Week and Table do
NAME_AND_WORD = (
    r"(?P<name>.+?)(?:[’']s)?[ _:(-]+(?P<word>(?i:tricks )?[A-Za-z]+)\)?",
    r"(?P<word>[A-Za-z]+)[ _:(-]+(?P<name>.+?)\)?",
)


@dataclass(frozen=True)
class Header:
    """`own` has each player's columns. With a row for each bid it has one entry, with no name."""

    row: Row
    shared: Columns
    own: list[tuple[Cell | None, Columns]]
    height: int = 1
    left: int | None = None  # the column of names, if they go down the left of a grid

    def for_rows(self, body: Sequence[Row], remarks: list[str]) -> "Header":
        """Less any column of notes. Only the whole body tells those from a late arrival's."""
        own = []
        for name, theirs in self.own:
            column = [cell(row, place) for place in theirs.get("pair", ()) for row in body]
            if name and column and means_total(name.text) and not has_pairs(column):
                continue
            if not column or has_pairs(column) or any(looks_like_date(c.text) for c in column):
                own.append((name, theirs))
                if name and "bid" in theirs and "won" not in theirs:
                    raise refusal(
                        name.where, f"{name.text} has a column of bids, but none headed Won."
                    )
            elif name and any(c.text[:1].isdigit() for c in column):
                remarks.append(f"The column {name.text!r:.30} was not read: it has no bid/won.")
        for _, theirs in own[:1]:
            # With a hand size, the wrong choice would be refused, since it could not add up.
            unused = [theirs[word][0] for word in theirs if SECOND_BEST.get(word) == "won"]
            if unused and "cards" not in self.shared | theirs:
                used, other = (self.row[n].text for n in (theirs["won"][0], unused[0]))
                remarks.append(f"The tricks won were taken from {used!r}, and not from {other!r}.")
        if len(own) > (MAX_PLAYERS if self.left is None else MAX_ROUNDS):
            raise refusal(self.row[0].where, "it is past the limit of 20 players or 1,000 rounds.")
        for found in (self.shared, *(theirs for _, theirs in own)):
            for role, places in found.items():
                if len(places) > (MOST_ALIKE if role in ("score", "game", *SECOND_BEST) else 1):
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
    if below and row[0].text.isdecimal() and below[0][0].text.isdecimal():
        return None  # nearly every row of a sheet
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
    bids, won = found["bid"], found.get("won", [])
    if won and len(bids) == len(won) + 1 and bids[0] < won[0] and bids[-1] > won[-1]:
        bids.pop()  # the sum of the bids, at the end
    if len(won) != len(bids):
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
        above = [cell(names, n) for n in range(start, end)]
        name = next((each for each in above if each.text), above[0])  # blank over a spare place
        if not {"bid", "won"} <= set(theirs):
            return None
        own.append((name, {role: theirs[role] for role in OWN if role in theirs}))
    if sum(bool(name and name.text) for name, _ in own) < 2:
        return None
    # "Round" may be in either row, as it is when its two cells are merged.
    merged = [each if each.text else cell(names, n) for n, each in enumerate(row)]
    merged += names[len(row) :]
    outside = [n for n in range(len(merged)) if n < starts[0] or n >= last]
    rounds = all(name and as_label(name.text) is not None for name, _ in own)
    if rounds and first and heading(row[first - 1].text) in ("", "player"):
        return Header(names, {}, own, height=2, left=first - 1)
    if rounds and any(means_total(each.text) for each in names):
        raise refusal(names[0].where, "these totals stand where the names should: move them below.")
    return Header(merged, _shared(merged, outside), own, height=2)


def _names_in_headings(row: Row) -> Header | None:
    """'Ada bid' and 'Ada won', or 'Bid Ada' and 'Won Ada'."""
    text = "\n".join([each.text for each in row])
    if len(re.findall(r"(?im)(bid|call)s?\)?$|^(bid|call)\b.", text)) < 2:
        return None
    words, spelt, places = list(row), dict[str, str](), dict[str, list[int]]()
    for n, each in enumerate(row):
        for form in () if heading(each.text) else NAME_AND_WORD:
            if (found := re.fullmatch(form, each.text[:90])) and heading(found["word"]):
                words[n] = Cell(found["word"], each.where)
                name = spelt.setdefault(name_key(found["name"]), found["name"])
                places.setdefault(name, []).append(n)
                break
    own: list[tuple[Cell | None, Columns]] = [
        (Cell(name, row[0].where), {role: theirs[role] for role in OWN if role in theirs})
        for name, among in places.items()
        if "bid" in (theirs := columns(words, among))
        if "won" in theirs or not means_total(name)
    ]
    whole = sum("won" in theirs for _, theirs in own) > 1
    return Header(row, _shared(row, range(len(row))), own) if whole else None


def _pairs(row: Row, below: Sequence[Row]) -> Header | None:
    """Cells such as 2/1, with the names either across or down."""
    if has_pairs(row) or not any(map(has_pairs, below)):
        return None
    shared = _shared(row, range(len(row)))
    sizes = [n for n, each in enumerate(row) if as_label(each.text) is not None]
    sizes = [] if {"cards", "round"} <= set(shared) else sizes  # then "R2" is a player
    if sizes and sizes[0]:
        corner = row[sizes[0] - 1].text
        if not corner or heading(corner) in ("cards", "round", "hand", "deal", "player", "tricks"):
            return Header(row, {}, [], left=sizes[0] - 1)
    if not {"cards", "round"} & set(shared) or sizes:
        return None
    taken = {place for places in shared.values() for place in places}
    own: list[tuple[Cell | None, Columns]] = [
        (name, {"pair": [n]}) for n, name in enumerate(row) if name.text and n not in taken
    ]
    return Header(row, shared, own) if len(own) > 1 else None


def _shared(row: Row, among: Sequence[int]) -> Columns:
    found = columns(row, among)
    # Outside any player's columns, Tricks is all of them.
    tricks = [n for n in among if heading(row[n].text) == "tricks"]
    found = {"cards": tricks} | found if len(tricks) == 1 else found
    return {role: places for role, places in found.items() if role in SHARED}
