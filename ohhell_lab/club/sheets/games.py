"""Entries sorted into games, each entry with the number of its round."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import TypeVar

from ...storage.games import name_key
from .cells import as_title, refusal
from .entries import Block, Entry, Total
from .words import means_total

Key = TypeVar("Key", bound=Hashable)


@dataclass
class SheetGame:
    title: str
    entries: list[Entry]
    totals: list[Total] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    bare: bool = False  # with no round or hand size, as a league table has none


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], Key]) -> dict[Key, list[Entry]]:
    groups: dict[Key, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return groups


def games_in(blocks: Iterable[Block]) -> list[SheetGame]:
    games: list[SheetGame] = []
    latest: dict[tuple[str, str], SheetGame] = {}
    for block in blocks:
        bare = all(entry.round is None and entry.cards is None for entry in block.entries)
        _fill_in(block)
        home: dict[int, SheetGame] = {}
        for entries in _split(block.entries):
            game = latest.get(_which(entries[0]))
            # A header repeated at the top of a page does not start a game; a first round does.
            if game is None or _first(entries) <= _first(game.entries):
                games.append(game := SheetGame(_title(block, entries[0]), [], bare=bare))
            game.entries += entries
            latest[_which(entries[-1])] = game
            home |= dict.fromkeys(map(id, entries), game)
        for total in block.totals:
            if total.after:
                home[id(block.entries[total.after - 1])].totals.append(total)
        if games:
            next(iter(home.values()), games[-1]).remarks += block.remarks
    for game in games:
        game.entries = _without_padding(game)
    return [game for game in games if game.entries]


def _which(entry: Entry) -> tuple[str, str]:
    return entry.game, entry.date


def _first(entries: list[Entry]) -> int:
    return min(entry.round or 0 for entry in entries)


def _title(block: Block, first: Entry) -> str:
    game = f"game {first.game}" if first.game.isdecimal() else first.game
    return as_title((block.title, first.date, game), ", ")


def _fill_in(block: Block) -> None:
    """People write a game or a round on its first row only, or leave rounds unnumbered."""
    entries = block.entries
    for before, entry in pairwise(entries):
        if not entry.game and not entry.date:
            entry.game, entry.date = before.game, before.date
        elif entry.game == before.game or not entry.game:
            entry.game, entry.date = before.game, entry.date or before.date
    if _rounds_are_hand_sizes(entries):
        block.remarks.append(
            "Each round’s number equals its tricks, so it was taken as the hand size."
        )
        for entry in entries:
            entry.round, entry.cards = None, entry.round
    if entries and all(entry.round is None for entry in entries):
        for game in _grouped(entries, _which).values():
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
        block.remarks.append(f"Rows with no round, from {where}, were given the round above them.")
    for before, entry in pairwise(entries):
        entry.round = before.round if entry.round is None else entry.round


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
    return entries


def _split(entries: list[Entry]) -> Iterator[list[Entry]]:
    """By the game column; then by date, or by rounds that start again, if rounds repeat."""
    for game in _grouped(entries, lambda entry: entry.game).values():
        # One game may run past midnight.
        dated = {(entry.round, entry.date) for entry in game}
        one_night = len(dated) == len({entry.round for entry in game})
        for night in [game] if one_night else _grouped(game, lambda entry: entry.date).values():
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
