"""Finding a sheet's header, and from it which cell holds what.

Every layout comes down to lanes. A lane is the columns that hold one entry in each row: the whole
row where there is a row for each bid, or else one player's columns, or one round's.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from ...rules.reading.names import name_key
from . import words
from .cells import BLANK, Cell, Row, Tabs, filled, refusal, use
from .words import DASHES, Columns, as_label, columns, has_pairs, heading, is_word, means_total

SHARED = ("game", "date", "time", "round", "cards", "dealer")  # columns that serve every lane
OWN = ("bid", "won", "score", "bonus", "penalty")  # columns of which each lane has its own
CORNERS = ("cards", "round", "hand", "player", "tricks")  # may stand left of a row of rounds
ROWS_SEARCHED = 40  # for the likeliest headings, where no header was found
NAME_AND_WORD = (
    r"(?P<name>.+?)(?:[’']s)?[ _:(-]+(?P<word>(?i:tricks )?[^\W\d_]+)\)?",
    r"(?P<word>[^\W\d_]+)[ _:(-]+(?P<name>.+?)\)?",
)
SIDE_BY_SIDE = "two tables stand side by side: put one under the other, or each on its own sheet."
LEGEND = re.compile(r" \(?\w+( ?/ ?\w+){1,2}\)?$")  # as in "Ada (bid/won)"


@dataclass
class Lane:
    """The columns that hold one entry in each row, such as one player's Bid and Won."""

    columns: Columns
    above: dict[str, Cell] = field(default_factory=dict)  # headings over the lane, such as a name

    @property
    def place(self) -> int:
        """The column of its bids."""
        return (self.columns.get("pair") or self.columns["bid"])[0]


@dataclass
class Header:
    """The headings of one table, and the lanes that they mark out."""

    row: Row  # the headings
    lanes: list[Lane]
    height: int = 1  # in rows
    corner: Cell | None = None  # where the lanes are rounds: what says how they are numbered
    totals: Sequence[tuple[str, Cell]] = ()  # from a row between the names and the headings


def header_at(rows: Sequence[Row], at: int) -> Header | None:
    """The header that begins at this row, if one does. Each layout is tried in turn."""
    row, below = rows[at], rows[at + 1 : at + 8]
    if below and row[0].text.isdecimal() and below[0][0].text.isdecimal():
        return None  # nearly every row of a sheet
    if header := _above_bid_and_won(row, below):
        return header
    if {"player", "bid", "won"} <= set(found := columns(row)):
        return Header(row, [Lane(found)])
    return _names_in_headings(row) or _over_pairs(row, below)


def _above_bid_and_won(top: Row, below: Sequence[Row]) -> Header | None:
    """A header with each name, or each round, above its own Bid and Won.

    Rows of totals or notes may come between the two.
    """
    rows_between = next((n for n, row in enumerate(below[:4]) if _count(row, "bid") > 1), None)
    if rows_between is None or _count(below[rows_between], "player") > 1:
        return None
    row, *body = below[rows_between:]
    spans = _spans(row)
    names = _over(spans, top)
    if len(filled(names)) < 2:
        return None
    left = spans[0].start - 1
    own = list(zip(names, (_only(columns(row, span), OWN) for span in spans), strict=True))
    has_names = body and left in body[0] and all(is_word(one[left].text) for one in body[:2])
    if has_names and heading(row[left].text) in ("", "player"):
        if rows_between:
            return None
        if _are_numbers(names):
            lanes = [Lane({"player": [left]} | theirs, {"top": number}) for number, theirs in own]
            return Header(row, lanes, 2, top[left])
    if _are_numbers(names) and (rows_between or min(top) <= left):
        return None  # totals or entries, and not players who go by numbers
    totals: list[tuple[str, Cell]] = []
    for between in below[:rows_between]:
        cells = _over(spans, between)
        if len(filled(cells)) > 1 and not _are_numbers(cells):
            return None  # the names are lower down
        if all(means_total(each.text) for n, each in between.items() if n <= left):
            totals += zip((name.text for name in names), cells, strict=True)
    # "Round" may be in either row, as it is when its two cells are merged.
    merged = Row([], row.where)
    merged.update(top | row)
    merged.width = max(top.width, row.width)
    shared = _shared(merged, [n for n in merged if n <= left or n >= spans[-1].stop])
    lanes = [Lane(shared | theirs, {"player": name}) for name, theirs in own]
    return Header(merged, lanes, rows_between + 2, totals=totals)


def _count(row: Row, role: str) -> int:
    return list(map(heading, row.texts())).count(role)


def _spans(row: Row) -> list[range]:
    """The runs of columns that each have a Bid and a Won, if the row is made of such."""
    found = columns(row)
    bids, won = found["bid"], found.get("won", [])
    if won and len(bids) == len(won) + 1 and bids[0] < won[0] and bids[-1] > won[-1]:
        bids.pop()  # the sum of the bids, at the end
    first = min(place for role in OWN for place in found.get(role, ()))
    starts = [n for n in row if n >= first and heading(row[n].text) == heading(row[first].text)]
    starts = starts[:: max(len(starts) // len(bids), 1)][: len(bids)]
    if len(won) != len(bids) or len(starts) < 2:
        return []
    last = min(row.width, starts[-1] + starts[1] - starts[0])
    spans = [range(start, end) for start, end in pairwise([*starts, last])]
    return spans if all({"bid", "won"} <= set(columns(row, span)) for span in spans) else []


def _over(spans: list[range], row: Row) -> list[Cell]:
    """The first cell that this row has in each span. It is blank over a spare place."""
    return [next((row[n] for n in span if n in row), BLANK) for span in spans]


def _are_numbers(cells: list[Cell]) -> bool:
    return all(as_label(each.text) is not None or each.text in DASHES for each in filled(cells))


@lru_cache(4096)
def name_and_word(text: str) -> tuple[str, str]:
    """The name and the heading in 'Ada bid' or 'Bid Ada'. Other text has the name ""."""
    if not heading(text):
        for form in NAME_AND_WORD:
            found = re.fullmatch(form, text[:90])
            if found and heading(found["word"]):
                return found["name"], found["word"]
    return "", text


def role_of(text: str) -> str:
    """What a heading says that its cells hold, whether or not it has a name in it."""
    return heading(name_and_word(text)[1])


def _names_in_headings(row: Row) -> Header | None:
    """A header of one row, with headings such as 'Ada bid' and 'Ada won'."""
    spelt: dict[str, str] = {}
    parts: dict[str, dict[int, Cell]] = {}
    for n, each in row.items():
        name, word = name_and_word(each.text)
        if name:
            parts.setdefault(spelt.setdefault(name_key(name), name), {})[n] = Cell(word, row.where)
    own = {name: _only(columns(theirs), OWN) for name, theirs in parts.items()}
    own = {name: theirs for name, theirs in own.items() if "bid" in theirs}
    if sum("won" in theirs for theirs in own.values()) < 2:
        return None
    shared = _shared(row, row)
    lanes = []
    for name, theirs in own.items():
        if "won" in theirs:
            lanes.append(Lane(shared | theirs, {"player": Cell(name, row.where)}))
        elif not means_total(name):
            raise refusal(row.where, f"{name} has a column of bids, but none headed Won.")
    return Header(row, lanes)


def _over_pairs(row: Row, below: Sequence[Row]) -> Header | None:
    """A header above cells such as 2/1, with either the rounds or the names across the top."""
    if 0 in row and not any(map(heading, row.texts())):
        return None
    if has_pairs(row) or (entries := next(filter(has_pairs, below), None)) is None:
        return None
    shared = _shared(row, row)
    numbered = [n for n, each in row.items() if as_label(each.text) is not None]
    if numbered and not {"cards", "round"} <= set(shared):  # with both, "R2" is a player
        return _rounds_over_pairs(row, below, entries, first_round=numbered[0])
    return _names_over_pairs(row, below, entries, shared)


def _rounds_over_pairs(
    row: Row, below: Sequence[Row], entries: Row, first_round: int
) -> Header | None:
    """`entries` is the first row with pairs in it, and `first_round` is a column."""
    left = [n for n, each in entries.items() if n < first_round and not words.is_pair(each.text)]
    corner = max((n for n in row if n < first_round), default=-1)
    if not left or (corner in row and heading(row[corner].text) not in CORNERS):
        return None
    places = sorted(n for n in set(row).union(*below) if n > max(*left, corner))
    lanes = [Lane({"player": [max(left)], "pair": [n]}, {"top": row[n]}) for n in places]
    return Header(row, lanes, corner=row[corner])


def _names_over_pairs(
    row: Row, below: Sequence[Row], entries: Row, shared: Columns
) -> Header | None:
    taken = {place for places in shared.values() for place in places}
    names = {n: name for n, name in row.items() if n not in taken}
    if len(names) < 2:
        return None
    if not {"cards", "round"} & set(shared):
        unheaded = min(row) - 1
        if entries is not below[0] or as_label(entries[unheaded].text) is None:
            return None
        shared["round"] = [unheaded]
    legends = [found[0] for name in names.values() if (found := LEGEND.search(name.text))]
    if len(legends) > 1 and len(set(legends)) == 1:
        names = {n: Cell(names[n].text.removesuffix(legends[0]), row.where) for n in names}
    return Header(row, [Lane(shared | {"pair": [n]}, {"player": names[n]}) for n in names])


def with_new_names(header: Header, row: Row) -> Header | None:
    """The same columns, if this row has other names just where the header had its own."""
    if header.corner or not header.lanes[0].above:
        return None
    if any(words.is_result(text) or not re.match(r"[^\W\d]", text) for text in row.texts()):
        return None
    lanes = []
    for lane in header.lanes:
        own = [n for role, places in lane.columns.items() if role not in SHARED for n in places]
        names = filled(row[n] for n in own)
        if len(names) == 1:
            lanes.append(Lane(lane.columns, {"player": names[0]}))
    return Header(header.row, lanes) if 1 < len(lanes) == len(row) else None


def with_results_beside_bids(rows: list[Row]) -> list[Row]:
    """A Bid row over a Won row, and perhaps a Score row, become one row of cells such as 2/1."""
    joined: list[Row] = []
    label = -1  # the column in which the last of these rows said Bid
    for row in rows:
        role = role_of(row[label].text)
        if role in ("won", "tricks", "made", "exact"):
            _join(joined[-1], row, label, "/")
        elif role == "score" and has_pairs(joined[-1]):
            _join(joined[-1], row, label, "=")
        else:
            joined.append(row)
            last_word = next((n for n in reversed(row) if not words.is_result(row[n].text)), -1)
            is_a_bid_row = role_of(row[last_word].text) == "bid" and last_word < max(row)
            label = last_word if is_a_bid_row else -1
    return joined


def _join(top: Row, row: Row, label: int, sign: str) -> None:
    """Add each result in `row` to the cell above it in `top`, after the sign: / or =.

    `label` is the column that says Bid, Won or Score. The results are to its right.
    """
    labels = [(role_of(top[n].text), role_of(row[n].text)) for n in row if n <= label]
    if sign == "/" and labels.count(labels[-1]) > 1:
        raise refusal(top.where, SIDE_BY_SIDE)
    for n in sorted(n for n in {*row, *(top if sign == "/" else ())} if n > label):
        if n in row and not words.is_result(row[n].text):
            if n in top and sign == "/":
                raise refusal(row.where, f"{row[n].text!r:.30} is not a number, or yes or no.")
            continue
        top[n] = Cell(f"{top[n].text}{sign}{row[n].text}", top.where)
        row[n].used = True
    if sign == "/" and (name := name_and_word(top.pop(label, BLANK).text)[0]):
        top[label] = Cell(name, top.where)
    said = {each.text for n, each in top.items() if n <= label}
    use(each for n, each in row.items() if n == label or (n < label and each.text in said))


def _only(found: Columns, roles: Sequence[str]) -> Columns:
    return {role: places for role, places in found.items() if role in roles}


def _shared(row: Row, among: Iterable[int]) -> Columns:
    """Among these columns, those that serve every lane."""
    # Outside any player's columns, Tricks is all of them.
    tricks = [n for n in among if heading(row[n].text) == "tricks"]
    return _only(({"cards": tricks} if len(tricks) == 1 else {}) | columns(row, among), SHARED)


def likeness_to_headings(row: Row) -> int:
    """A point for each word in the row, and another for each that is a heading we know."""
    return sum(is_word(text) + bool(heading(text)) for text in row.texts())


def from_likeliest_headings(tabs: Tabs) -> list[Row]:
    """The row that looks most like headings, and the first rows under it."""
    starts = (
        rows[at : at + ROWS_SEARCHED]
        for rows in tabs.values()
        for at in range(min(len(rows), ROWS_SEARCHED))
    )
    return max(starts, key=lambda rows: likeness_to_headings(rows[0]), default=[])
