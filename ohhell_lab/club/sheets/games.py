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
    """One game as the sheet has it, before its entries are checked and scored."""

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
    """The games on one tab. A table may hold several, and a game may run over several tables."""
    games: list[SheetGame] = []
    latest: dict[tuple[str, ...], SheetGame] = {}  # by all that names a game
    caption = Caption([], [], [], [])
    named: tuple[str, ...] = ()  # by the last lines to name a game
    for table in tables:
        caption = _caption(table, caption)
        if table.above and (naming := [*caption.game, *caption.dates, *caption.other_dates]):
            named = tuple(each.text for each in naming)
        if not table.entries:
            continue
        remarks: list[str] = []
        _fill_in_games_and_dates(table.entries)
        numbered = _fill_in_rounds(table.entries, remarks)
        game_of: dict[Entry, SheetGame] = {}
        for entries in _split(table.entries):
            # Numbered rounds say where a game begins. Otherwise that is decided round by round.
            parts = [entries] if numbered else _rounds(entries)
            for part, following in zip(parts, [*parts[1:], []], strict=True):
                game = latest.get(named + _game_and_date(part[0]))
                if game is None or (
                    _first_round(part) <= _first_round(game.entries)
                    if numbered
                    else _begins_again(game, part, following, bool(table.above))
                ):
                    start = table.above[0].where if table.above else part[0].where
                    game = SheetGame(caption, tab, table.layout, start)
                    games.append(game)
                game.sizes += map(_size, _rounds(part))
                for entry in part:
                    game_of[entry] = game
                    if not numbered:
                        entry.round = len(game.sizes)
                game.entries += part
                latest[named + _game_and_date(part[-1])] = game
        game_of[table.entries[0]].remarks += remarks
        _share_out_totals_and_extras(table, game_of, numbered)
    for game in games:
        game.entries = _without_padding(game)
    return [game for game in games if game.entries]


def _share_out_totals_and_extras(
    table: ScoreTable, game_of: dict[Entry, SheetGame], numbered: bool
) -> None:
    """Give each total, bonus and penalty to the game of the entry that it stands beside."""
    for after, total in table.totals:
        game_of[table.entries[max(after - 1, 0)]].totals.append(total)
    for after, extra in table.extras:
        beside = table.entries[max(after - 1, 0)]
        if not numbered or extra.round is None:
            extra.round = beside.round
        elif extra.round < (beside.round or 0):  # the rounds have started again
            beside = table.entries[min(after, len(table.entries) - 1)]
        game_of[beside].extras.append(extra)


def _caption(table: ScoreTable, earlier: Caption) -> Caption:
    """A table's caption. A heading and a date hold for later tables, until there is another."""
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
    sizes = game.sizes
    where = first[0].where
    coming = [_size(one) for one in (first, second) if one]
    varied = len(set(sizes)) > 1
    repeats_the_start = varied and coming == sizes[: len(coming)]
    if not first[0].after_a_break:
        jumps = len(sizes) > 2 and abs(coming[0] - sizes[-1]) != 1
        if not (repeats_the_start and second and jumps):
            return False
    else:
        in_both = {name_key(e.name) for e in first} & {name_key(e.name) for e in game.entries}
        looks_over = bool(game.totals) or (varied and sizes[0] == sizes[-1])
        steps = {abs(one - other) for one, other in pairwise([*sizes, *coming])}
        uneven_steps = len(steps - {0}) > 1
        if len(in_both) < 2 or repeats_the_start or looks_over or uneven_steps:
            return True
        size_changes = coming[0] != sizes[-1]
        if len(sizes) > 1 and not varied and (size_changes or titled):
            return True
        if size_changes and coming[1:] != coming[:1]:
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


def _game_and_date(entry: Entry) -> tuple[str, str]:
    return entry.game, entry.date


def _first_round(entries: list[Entry]) -> int:
    return min(entry.round or 0 for entry in entries)


def _fill_in_games_and_dates(entries: list[Entry]) -> None:
    """Copy each game and date down, since people write them on the first row only."""
    for before, entry in pairwise(entries):
        if not entry.game and not entry.date:
            entry.game, entry.date = before.game, before.date
        elif entry.game == before.game or not entry.game:
            entry.game, entry.date = before.game, entry.date or before.date


def _fill_in_rounds(entries: list[Entry], remarks: list[str]) -> bool:
    """Give every entry a round. Returns whether the sheet numbers its rounds itself."""
    if _rounds_are_hand_sizes(entries):
        remarks.append("Each round’s number equals its tricks, so it was taken as the hand size.")
        for entry in entries:
            entry.round, entry.cards = None, entry.round
    numbered = any(entry.round is not None for entry in entries)
    if not numbered:
        for game in grouped(entries, _game_and_date).values():
            _number_rounds(game)
    unnumbered = [entry for entry in entries if entry.round is None]
    if unnumbered:
        where = unnumbered[0].where
        if entries[0].round is None or unnumbered[0].present is None:
            raise refusal(where, "it does not say which round it is.")
        remarks.append(f"Rows with no round, from {where}, were given the round above them.")
    for before, entry in pairwise(entries):
        entry.round = before.round if entry.round is None else entry.round
    return numbered


def _number_rounds(entries: list[Entry]) -> None:
    """Start a new round whenever a name comes again, or the hand size changes."""
    number = 1
    seen: set[str] = set()
    for before, entry in pairwise([entries[0], *entries]):
        if name_key(entry.name) in seen or entry.cards not in (None, before.cards):
            number += 1
            seen.clear()
        entry.round = number
        entry.cards = entry.cards or (before.cards if seen else None)
        seen.add(name_key(entry.name))


def _rounds_are_hand_sizes(entries: list[Entry]) -> bool:
    """Are the round numbers really hand sizes, as when "Hand" goes 3, 2, 1?

    Where it goes 1, 2, 3, both readings are the same.
    """
    if any(entry.cards is not None or entry.round is None for entry in entries):
        return False
    runs = [(label, list(run)) for label, run in groupby(entries, lambda entry: entry.round)]
    finished = [(label, run) for label, run in runs if any(e.won is not None for e in run)]
    # The turning round may be played twice, which puts two rounds in one run.
    equal = all(
        sum(e.won or 0 for e in run) * len({e.name for e in run}) == (label or 0) * len(run)
        for label, run in finished
    )
    counts_from_one = [label for label, _ in runs] == list(range(1, len(runs) + 1))
    return len(finished) > 1 and equal and not counts_from_one


def _without_padding(game: SheetGame) -> list[Entry]:
    """A game's entries, less a template's unused rounds and any "player" who is only a sum."""
    written = (e for e in game.entries if (e.bid, e.won, e.cards) != (None, None, None))
    last = max((entry.round or 0 for entry in written), default=-1)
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
    """One table's entries, game by game: by the game column, then by date, then by restarts."""
    for game in grouped(entries, lambda entry: entry.game).values():
        # One game may run past midnight.
        dated = {(entry.round, entry.date) for entry in game}
        one_night = len(dated) == len({entry.round for entry in game})
        for night in [game] if one_night else grouped(game, lambda entry: entry.date).values():
            yield from _restarts(night)


def _restarts(entries: list[Entry]) -> list[list[Entry]]:
    """The entries, cut wherever the round numbers start again."""
    runs = [[entries[0]]]
    for before, entry in pairwise(entries):
        if (entry.round or 0) < (before.round or 0):
            runs.append([])
        runs[-1].append(entry)
    first = _first_round(entries)
    # Rows sorted by name also start again and again, but with one player each time.
    whole_games = all(len(run) > 1 and run[0].round == run[1].round == first for run in runs)
    return runs if whole_games else [entries]
