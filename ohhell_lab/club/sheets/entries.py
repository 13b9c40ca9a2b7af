"""A worksheet's entries, the same whichever way it is laid out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...rules.errors import OhHellError
from ...rules.house import MAX_ROUNDS
from ...storage.games import player_name
from ..export import ENDED_EARLY
from .cells import Cell, Row, as_title, passed_over, refusal
from .down import turned
from .headers import Columns, Header, cell, header_at
from .words import (
    DASHES,
    as_label,
    as_number,
    has_pairs,
    looks_like_date,
    means_another_sum,
    means_total,
    number,
    pair,
)


@dataclass(slots=True)
class Entry:
    """One player's round, as the sheet has it."""

    where: str
    name: str
    date: str
    round: int | None
    cards: int | None
    dealer: Cell
    bid: int | None
    won: int | None
    present: bool | None = None  # whether a blank entry is of somebody at the table, if known
    seat: int | None = None
    scores: dict[str, Cell] = field(default_factory=dict)  # by the column's heading
    game: str = ""
    ends_game: bool = False


class Total(NamedTuple):
    name: str
    stated: Cell
    after: int  # how many entries came before it


@dataclass
class Block:
    """Everything under one header."""

    title: str
    entries: list[Entry] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def blocks(rows: list[Row]) -> Iterator[Block]:
    found, at = list[tuple[int, Header]](), 0
    while at < len(rows):
        header = header_at(rows, at)
        # A pad may have both a Round row and a Cards row.
        if header and not (found and _same_top(found[-1][1], header, rows[found[-1][0] : at])):
            found.append((at, header))
        at += header.height if header else 1
    above = rows[: found[0][0]] if found else []
    ends = [*(at for at, _ in found[1:]), len(rows)]
    for (at, header), end in zip(found, ends, strict=False):
        body = rows[at + header.height : end]
        block = Block(as_title(above[0]) if above else "")
        block.remarks += [passed_over(row) for row in above if _filled(row) > 3]
        above = []
        while end < len(rows) and body and _filled(body[-1]) == 1:  # the next game's title
            above.insert(0, body.pop())
        header = header.for_rows(body, block.remarks)
        if header.left is not None:
            header, body = turned(header, header.left, body, block.remarks)
        _read(block, header, body)
        yield block


def _same_top(first: Header, second: Header, between: list[Row]) -> bool:
    grids = None not in (first.left, second.left) and not first.own
    return grids and not any(map(has_pairs, between))


def _filled(row: Row) -> int:
    return sum(bool(each.text) for each in row)


_checked_name = lru_cache(256)(player_name)


def _name(written: Cell) -> str:
    if not written.text:
        raise refusal(written.where, "there is a bid or a result with no name.")
    try:
        return _checked_name(written.text)
    except OhHellError as error:
        raise refusal(written.where, error) from error


def _read(block: Block, header: Header, body: list[Row]) -> None:
    """A row for each bid, or a row for each round."""
    section = ""  # a line such as "Game 2", which holds until the next
    places = [(above, header.shared | own) for above, own in header.own]
    for row in body:
        before = len(block.entries)
        for above, found in places:
            cells = _cells(row, found)
            name = above or cells["player"]
            scores = {header.row[n].text.casefold(): cell(row, n) for n in found.get("score", ())}
            scores = {column: stated for column, stated in scores.items() if stated.text}
            numbered = as_label(cells["round"].text) is not None
            if not numbered and _is_totals_row(row, cells, bool(scores)):
                stated = [*scores.values(), cells["pair"]] if name.text else []
                block.totals += [Total(name.text, each, before) for each in stated if each.text]
            elif not numbered and _is_note(row, header, cells):
                section = _note(block, row) or section
                break
            elif name.text or cells["bid"].text or cells["won"].text:
                entry = _entry(name, cells, scores)
                game = [section, *(_plain(cell(row, n).text) for n in found.get("game", ()))]
                entry.game = " ".join(filter(None, game))
                if above is None:
                    entry.present = entry.present is not False
                if (entry.round or 0) > MAX_ROUNDS:
                    raise refusal(entry.where, "it is past the limit of 1,000 rounds.")
                block.entries.append(entry)
        _refuse_stray_cells(row, header, len(block.entries) > before)


def _plain(game: str) -> str:
    return str(as_number(game) or game.casefold())


def _note(block: Block, row: Row) -> str:
    """Takes in a row that is no entry. Returns its words, if they begin another game."""
    words = as_title(row)
    if words == ENDED_EARLY and block.entries:
        block.entries[-1].ends_game = True
    elif re.fullmatch(r"(?i)(game|night|week|table) ?#?\d+:?", words) or looks_like_date(words):
        return words.casefold()
    else:
        block.remarks.append(passed_over(row))
    return ""


_TIME = re.compile(r"[ T,]+\d\d?:\d\d.*")
_ROLES = ("date", "round", "cards", "dealer", "seat", "player", "bid", "won", "pair")


def _cells(row: Row, found: Columns) -> dict[str, Cell]:
    cells = dict.fromkeys(_ROLES, Cell("", row[0].where))
    return cells | {role: row[places[0]] for role, places in found.items() if places[0] < len(row)}


def _label_of(row: Row, cells: dict[str, Cell]) -> list[str]:
    """Where a row of sums says what it is. With a hand size, the player's cell is just a name."""
    first = next(each for each in row if each.text)
    labels = [first, cells["round"], cells["cards"], cells["player"]]
    sized = as_label(cells["cards"].text) is not None
    return [each.text for each in labels if not (sized and each is cells["player"])]


def _is_totals_row(row: Row, cells: dict[str, Cell], scored: bool) -> bool:
    bid = bool(cells["bid"].text) or has_pairs([cells["pair"]])
    if any(means_total(label, surely=bid) for label in _label_of(row, cells)):
        return True
    return scored and not any(cells[role].text for role in ("round", "cards", "bid", "won", "pair"))


def _is_note(row: Row, header: Header, cells: dict[str, Cell]) -> bool:
    """Some other sum; or no number where a round, a hand size, a bid or a result would be."""
    if any(map(means_another_sum, _label_of(row, cells))):
        return True
    found = [header.shared, *(own for _, own in header.own)]
    places = (f[role][0] for f in found for role in ("round", "cards", "bid", "won") if role in f)
    pairs = (cell(row, f["pair"][0]) for f in found if "pair" in f)
    numbered = any(as_label(cell(row, n).text) is not None for n in places)
    return not numbered and not any(each.text and pair(each) for each in pairs)


def _refuse_stray_cells(row: Row, header: Header, read: bool) -> None:
    """A comma in an unquoted name pushes a row's cells along, and they might still make sense."""
    if read and as_number(cell(row, len(header.row)).text) is not None:
        raise refusal(row[0].where, "it has more cells than the header: look for a stray one.")


def _entry(written: Cell, cells: dict[str, Cell], scores: dict[str, Cell]) -> Entry:
    name, bid, won = _name(written), cells["bid"], cells["won"]
    if cells["pair"].text:
        if (both := pair(cells["pair"])) is None:
            raise refusal(
                cells["pair"].where,
                f"{name}’s entry is {cells['pair'].text!r:.30}, not a bid and tricks such as 2/1. "
                "A spreadsheet turns those into dates unless the cells are formatted as text.",
            )
        bid, won = both
    return Entry(
        cells["pair"].where if cells["pair"].text else bid.where,
        name,
        _TIME.sub("", cells["date"].text),  # a form stamps each row's time
        _label(cells["round"], "the round"),
        _label(cells["cards"], "the hand size"),
        cells["dealer"],
        number(bid, f"{name}’s bid"),
        number(won, f"{name}’s result"),
        False if bid.text in DASHES else None,
        as_number(cells["seat"].text),
        scores,
    )


def _label(written: Cell, what: str) -> int | None:
    value = as_label(written.text)
    return number(written, what) if value is None else value
