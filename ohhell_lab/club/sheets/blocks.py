"""A tab's rows cut into blocks: each is one header, and the rows under it."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from ...rules.reading.names import folded, name_key
from ..dates import DATE
from . import words
from .cells import Cell, Row, by_column, grouped, refusal, use
from .headers import SIDE_BY_SIDE, Header, Lane, header_at, with_new_names, with_results_beside_bids
from .words import as_label, as_number, has_pairs, heading, is_pair, is_word, means_total

MOST_ALIKE = 6  # of the columns that may come more than once, as Week and Table do
REPEATABLE = ("score", "game", "bonus", "penalty", "hand", "tricks", "made", "wins", "exact")


class Block(NamedTuple):
    """A header, with the rows under it as far as the next header or game."""

    above: list[Row]  # such as a title and a date
    header: Header
    body: list[Row]


def blocks(rows: list[Row]) -> Iterator[Block]:
    """Each block in a tab's rows, from the top."""
    rows = with_results_beside_bids(rows)
    block: Block | None = None
    notes: list[Row] = []  # lines of words since the last entry, which may head the next table
    at = 0
    while at < len(rows):
        row = rows[at]
        header = header_at(rows, at)
        dated = all(map(is_word, row.texts())) and any(map(DATE.search, row.texts()))
        is_note = len(row) == 1 or dated or words.names_a_game(row)
        if block:
            last = block.header
            if header and last.corner and last.height == 1 and not any(map(has_pairs, block.body)):
                header = None  # a pad may have both a Round row and a Cards row
            header = header or with_new_names(last, row)
            if not header and not is_note and any(map(words.names_a_game, notes)):
                # A line such as "Game 2" starts a new block under the same headings.
                header = Header(last.row, last.lanes, height=0, corner=last.corner)
        if header:
            if block:
                yield _fitted(block)
            block = Block(notes, header, [])
            notes = []
        elif block and not is_note:
            block.body.extend([*notes, row])
            notes = []
        else:
            notes.append(row)
        at += header.height if header else 1
    if block:
        block.body.extend(notes)
        yield _fitted(block)


def _fitted(block: Block) -> Block:
    """The block, with its header's lanes corrected by what the rows under them hold."""
    corner = block.header.corner
    block = _with_rounds_across(block, corner) if corner else _with_rounds_down(block)
    _refuse_doubles(block.header)
    return block


def _with_rounds_down(block: Block) -> Block:
    """Fit a block whose rounds go down the page.

    Only the whole body tells a column of notes from a late arrival's, or Made from Tricks.
    """
    header = block.header
    found = header.lanes[0].columns
    read = {n for lane in header.lanes for places in lane.columns.values() for n in places}
    block.body[:] = (row for row in block.body if not read.isdisjoint(row))
    if "pair" in found:
        cells = by_column(block.body)
        lanes = [lane for lane in header.lanes if _is_a_player(lane, cells.get(lane.place, []))]
        return block._replace(header=Header(header.row, lanes))
    under_tricks = heading(header.row[found["won"][0]].text) == "tricks"
    if under_tricks and "made" in found and "cards" not in found:
        places = [found[role][0] for role in ("bid", "won", "made")]
        rows = ([as_number(row[n].text) for n in places] for row in block.body)
        if any(made not in (None, int(bid == won)) for bid, won, made in rows if bid is not None):
            found["cards"], found["won"] = found["won"], found.pop("made")
    return block


def _is_a_player(lane: Lane, entries: list[Cell]) -> bool:
    """Has it cells such as 2/1, or the dates that a spreadsheet makes of those?"""
    is_sum = means_total(lane.above["player"].text)
    return any(is_pair(e.text) or (DATE.match(e.text) and not is_sum) for e in entries)


def _with_rounds_across(block: Block, corner: Cell) -> Block:
    """Fit a block whose rounds go across the page, so that each lane is a round.

    Rows such as Cards and Dealer go with the lanes, and only the players' rows are left.
    """
    header = block.header
    (left,) = header.lanes[0].columns["player"]
    lanes = {lane.place: lane for lane in header.lanes}
    results = {n for lane in header.lanes for n in lane.columns.get("won", ())}
    labels: dict[str, Row] = {}
    players: list[Row] = []
    names: set[str] = set()
    for row in block.body:
        entered = any(n in results or (n > left and is_pair(row[n].text)) for n in row)
        margin = [row[n] for n in row if n < header.lanes[0].place and n not in results]
        label = next(filter(None, (heading(each.text) for each in margin)), "")
        if label in ("cards", "round", "dealer") and not entered:
            labels[label] = row
            use(margin)
        elif entered or (name_key(row[left].text) not in names and _may_have_bids(row, left)):
            players.append(row)
            names.add(name_key(row[left].text))
    role = _numbering(header, corner, "cards" in labels)
    fitted = {}
    for place, lane in lanes.items():
        top = lane.above["top"]
        if as_label(top.text) is not None or means_total(top.text):
            above = {label: row[place] for label, row in labels.items()}
            fitted[place] = Lane(lane.columns, above | {role: top})
    first, last = min(fitted, default=0), max(fitted, default=0)
    for place, cells in by_column(players).items():
        if place in fitted or place in results:
            continue
        if first < place < last and len({each.text for each in cells if is_word(each.text)}) > 1:
            raise refusal(header.row.where, SIDE_BY_SIDE)
        if place in lanes and (pairs := [each for each in cells if is_pair(each.text)]):
            raise refusal(pairs[0].where, f"column {place + 1} has no number above it.")
    use([corner])
    return Block(block.above, Header(header.row, list(fitted.values()), corner=corner), players)


def _may_have_bids(row: Row, left: int) -> bool:
    """Is this row, which has no result in it, a player's and not a sum?"""
    name = row[left].text
    numbers = any(each.text[0].isdigit() for n, each in row.items() if n > left)
    return bool(name) and numbers and not (means_total(name) or words.means_another_sum(name))


def _numbering(header: Header, corner: Cell, cards_are_given: bool) -> str:
    """What the numbers along the top are: "round" or "cards". The corner may not say."""
    if (role := heading(corner.text)) in ("cards", "round"):
        return role
    numbers = [n for lane in header.lanes if (n := as_label(lane.above["top"].text)) is not None]
    counting = cards_are_given or numbers == list(range(1, len(numbers) + 1))
    return "round" if counting and role != "tricks" else "cards"


def _refuse_doubles(header: Header) -> None:
    """Refuse a header that has two of anything."""
    row, lanes = header.row, header.lanes
    if _numbers_rounds_again(header):
        raise refusal(row.where, SIDE_BY_SIDE)
    names = (lane.above["player"].text for lane in lanes if "player" in lane.above)
    spellings = grouped(filter(None, names), folded).values()
    if twice := [same[0] for same in spellings if len(same) > 1]:
        raise refusal(row.where, f"{twice[0]!r:.30} comes twice: rename one. Or {SIDE_BY_SIDE}")
    for role, places in (each for lane in lanes for each in lane.columns.items()):
        if len(places) > (MOST_ALIKE if role in REPEATABLE else 1):
            first, second = (row[place].text for place in places[:2])
            both = f"{first!r:.30} and {second!r:.30} could both be the {role}"
            cause = f"{both}: rename one, or put a player’s name above each."
            raise refusal(row.where, f"{cause} Or {SIDE_BY_SIDE}" if first == second else cause)


def _numbers_rounds_again(header: Header) -> bool:
    """Is there a column such as Round before the lanes, and another with two lanes on each side?"""
    lanes = sorted(lane.place for lane in header.lanes)
    found = grouped(header.row, lambda n: heading(header.row[n].text))
    numbering = (found.get(role, []) for role in ("round", "hand", "cards"))
    # One that is in every lane is no more than a column of that lane.
    before = [bisect(lanes, n) for places in numbering if len(places) < len(lanes) for n in places]
    return 0 in before and any(2 <= count <= len(lanes) - 2 for count in before)
