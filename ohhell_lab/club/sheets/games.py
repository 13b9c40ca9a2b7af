"""Entries sorted into games, each entry with the number of its round."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from ...rules.errors import OhHellError
from ...rules.reading.names import name_key
from ..dates import DATE, TIME
from .cells import Cell, grouped, refusal, title_of
from .entries import Entry, ScoreTable, Total
from .words import ANOTHER_DAY, GAME, heading, means_total


class Caption(NamedTuple):
    """What the lines above a table say."""

    heading: list[Cell]
    game: list[Cell]  # such as "Game 2"
    dates: list[Cell]  # alone in their cells, and any label such as "Date:"
    other_dates: list[Cell]  # among other words


@dataclass(eq=False)
class SheetGame:
    caption: Caption
    tab: str
    layout: object
    start: str  # where its table begins
    title: str = ""
    date: datetime.date | None = None
    entries: list[Entry] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)  # of its rounds so far
    totals: list[Total] = field(default_factory=list)
    extras: list[Entry] = field(default_factory=list)  # bonuses and penalties on rows of their own
    remarks: list[str] = field(default_factory=list)
    doubt: OhHellError | None = None  # raised unless the sheet's own scores bear our reading out


def games_in(tables: Iterable[ScoreTable], tab: str) -> list[SheetGame]:
    games: list[SheetGame] = []
    latest: dict[tuple[str, ...], SheetGame] = {}
    caption = Caption([], [], [], [])
    named: tuple[str, ...] = ()  # by the last lines to name a game
    for table in tables:
        caption = _caption(table, caption)
        if table.above and (naming := [*caption.game, *caption.dates, *caption.other_dates]):
            named = tuple(each.text for each in naming)
        if not table.entries:
            continue
        remarks: list[str] = []
        numbered, home = _fill_in(table.entries, remarks), dict[Entry, SheetGame]()
        for entries in _split(table.entries):
            # Numbered rounds say where a game begins. Otherwise that is decided round by round.
            parts = [entries] if numbered else _rounds(entries)
            for part, following in zip(parts, [*parts[1:], []], strict=True):
                game = latest.get(named + _which(part[0]))
                if game is None or (
                    _first(part) <= _first(game.entries)
                    if numbered
                    else _begins_again(game, part, following, bool(table.above))
                ):
                    start = table.above[0].where if table.above else part[0].where
                    games.append(game := SheetGame(caption, tab, table.layout, start))
                game.sizes += map(_size, _rounds(part))
                for entry in part:
                    entry.round, home[entry] = entry.round if numbered else len(game.sizes), game
                game.entries += part
                latest[named + _which(part[-1])] = game
        home[table.entries[0]].remarks += remarks
        for after, total in table.totals:
            home[table.entries[max(after - 1, 0)]].totals.append(total)
        for after, extra in table.extras:
            beside = table.entries[max(after - 1, 0)]
            if numbered and extra.round is not None and extra.round < (beside.round or 0):
                beside = table.entries[min(after, len(table.entries) - 1)]
            extra.round = extra.round if numbered and extra.round is not None else beside.round
            home[beside].extras.append(extra)
    for game in games:
        game.entries = _without_padding(game)
    return [game for game in games if game.entries]


def _caption(table: ScoreTable, earlier: Caption) -> Caption:
    """A heading and a date hold for the tables below, until there is another."""
    if table.is_export and len(table.above) == 1:  # its title, however much like a date
        return Caption(list(table.above[0].values()), [], [], [])
    own = Caption([], [], [], [])
    for line in table.above:
        if ANOTHER_DAY.match(text := title_of(line.values())) and DATE.search(text):
            continue
        kinds = grouped(line.values(), lambda each: _is_only_a_date(each.text))
        words = kinds.get(False, [])
        own.dates.extend(kinds.get(True, []))
        own.other_dates.extend(each for each in words if DATE.search(each.text))
        if GAME.fullmatch(title_of(words)):
            own.game.extend(words)
        elif words and not own.heading and not means_total(words[0].text, surely=True):
            own.heading.extend(words)
    if own.heading:
        return own
    return earlier._replace(game=own.game, dates=own.dates or earlier.dates)


def _is_only_a_date(text: str) -> bool:
    rest = DATE.sub("", TIME.sub("", text))
    return not rest or heading(rest) == "date"


def _rounds(entries: list[Entry]) -> list[list[Entry]]:
    return list(grouped(entries, lambda entry: entry.round).values())


def _size(entries: list[Entry]) -> int:
    return entries[0].cards or sum(entry.won or 0 for entry in entries)


def _begins_again(game: SheetGame, first: list[Entry], second: list[Entry], titled: bool) -> bool:
    """Is this unnumbered round another game's first? Only players and hand sizes can say."""
    sizes, where = game.sizes, first[0].where
    coming = [_size(one) for one in (first, second) if one]
    varied = len(set(sizes)) > 1
    repeats, complete = varied and coming == sizes[: len(coming)], varied and sizes[0] == sizes[-1]
    if not first[0].after_a_break:
        if not (repeats and second and sizes[2:] and abs(coming[0] - sizes[-1]) != 1):
            return False
    else:
        shared = {name_key(e.name) for e in first} & {name_key(e.name) for e in game.entries}
        steps = {abs(one - other) for one, other in pairwise([*sizes, *coming])}
        totted_up, run_on = bool(game.totals), coming[0] != sizes[-1]
        if len(shared) < 2 or repeats or complete or totted_up or len(steps - {0}) > 1:
            return True
        if sizes[1:] and not varied and (run_on or titled):
            return True
        if run_on and coming[1:] != coming[:1]:
            game.remarks.append(
                f"From {where} it was read as more rounds of the same game, since the hand sizes "
                "run on. If it is a new game, put a line such as 'Game 2' above it."
            )
            return False
    raise refusal(
        where,
        "this could be the next round, or a new game. Number the rounds, or if it is a new game, "
        "put a line such as 'Game 2' above it.",
    )


def _which(entry: Entry) -> tuple[str, str]:
    return entry.game, entry.date


def _first(entries: list[Entry]) -> int:
    return min(entry.round or 0 for entry in entries)


def _fill_in(entries: list[Entry], remarks: list[str]) -> bool:
    """People write a game or a round on its first row only. Returns whether they number rounds."""
    for before, entry in pairwise(entries):
        if not entry.game and not entry.date:
            entry.game, entry.date = before.game, before.date
        elif entry.game == before.game or not entry.game:
            entry.game, entry.date = before.game, entry.date or before.date
    if _rounds_are_hand_sizes(entries):
        remarks.append("Each round’s number equals its tricks, so it was taken as the hand size.")
        for entry in entries:
            entry.round, entry.cards = None, entry.round
    numbered = any(entry.round is not None for entry in entries)
    if not numbered:
        for game in grouped(entries, _which).values():
            number, seen = 1, set[str]()
            for before, entry in pairwise([game[0], *game]):
                if name_key(entry.name) in seen or entry.cards not in (None, before.cards):
                    number, seen = number + 1, set()
                entry.round, entry.cards = number, entry.cards or (before.cards if seen else None)
                seen.add(name_key(entry.name))
    unnumbered = [entry for entry in entries if entry.round is None]
    if unnumbered:
        where = unnumbered[0].where
        if entries[0].round is None or unnumbered[0].present is None:
            raise refusal(where, "it does not say which round it is.")
        remarks.append(f"Rows with no round, from {where}, were given the round above them.")
    for before, entry in pairwise(entries):
        entry.round = before.round if entry.round is None else entry.round
    return numbered


def _rounds_are_hand_sizes(entries: list[Entry]) -> bool:
    """As when "Hand" goes 3, 2, 1. Where it goes 1, 2, 3, both readings are the same."""
    if any(entry.cards is not None or entry.round is None for entry in entries):
        return False
    runs = [(label, list(run)) for label, run in groupby(entries, lambda entry: entry.round)]
    finished = [(label, run) for label, run in runs if any(e.won is not None for e in run)]
    # The turning round may be played twice, which puts two rounds in one run.
    equal = all(
        sum(e.won or 0 for e in run) * len({e.name for e in run}) == (label or 0) * len(run)
        for label, run in finished
    )
    return bool(finished[1:]) and equal and [n for n, _ in runs] != list(range(1, len(runs) + 1))


def _without_padding(game: SheetGame) -> list[Entry]:
    """Less a template's unused rounds, and any "player" who is only the sum of the others."""
    last = max(
        (e.round or 0 for e in game.entries if (e.bid, e.won, e.cards) != (None,) * 3), default=-1
    )
    entries = [entry for entry in game.entries if (entry.round or 0) <= last]
    for name in filter(means_total, {entry.name for entry in entries}):
        balance = Counter[int | None]()
        for entry in entries:
            balance[entry.round] += (entry.won or 0) * (1 if entry.name == name else -1)
        if not any(balance.values()) and len({entry.name for entry in entries}) > 2:
            entries = [entry for entry in entries if entry.name != name]
            game.remarks.append(f"Passed over {name!r}, which is the sum of the players.")
    return entries


def _split(entries: list[Entry]) -> Iterator[list[Entry]]:
    """By the game column; then by date, or by rounds that start again, if rounds repeat."""
    for game in grouped(entries, lambda entry: entry.game).values():
        # One game may run past midnight.
        dated = {(entry.round, entry.date) for entry in game}
        one_night = len(dated) == len({entry.round for entry in game})
        for night in [game] if one_night else grouped(game, lambda entry: entry.date).values():
            yield from _restarts(night)


def _restarts(entries: list[Entry]) -> list[list[Entry]]:
    runs = [[entries[0]]]
    for before, entry in pairwise(entries):
        if (entry.round or 0) < (before.round or 0):
            runs.append([])
        runs[-1].append(entry)
    first = _first(entries)
    # Rows sorted by name also start again and again, but with one player each time.
    whole_games = all(run[1:] and run[0].round == run[1].round == first for run in runs)
    return runs if whole_games else [entries]
