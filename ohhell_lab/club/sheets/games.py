"""Entries sorted into games and rounds, with whatever cannot be true refused."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import TypeVar

from ...rules.errors import OhHellError, count
from ...rules.house import MAX_PLAYERS, MAX_ROUNDS, Rules, hand_size
from ...storage.games import name_key
from ..night import Night, PadRound, check_entry
from .cells import Cell, as_title, refusal
from .entries import Block, Entry, Total

YES = {"x", "y", "yes", "true", "1", "1.0", "*", "d", "dealer", "✓"}
NO = {"", "n", "no", "false", "0", "0.0", "-"}
Key = TypeVar("Key", bound=Hashable)


@dataclass
class SheetGame:
    title: str
    entries: list[Entry]
    totals: list[Total] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], Key]) -> dict[Key, list[Entry]]:
    groups: dict[Key, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return groups


def games_in(blocks: Iterable[Block]) -> list[SheetGame]:
    games: list[SheetGame] = []
    latest: dict[tuple[str, str], SheetGame] = {}
    for block in blocks:
        _fill_in(block)
        home: dict[int, SheetGame] = {}
        for entries in _split(block.entries):
            game = latest.get(_which(entries[0]))
            # A header repeated at the top of a page does not start a game; a first round does.
            if game is None or _first(entries) <= _first(game.entries):
                games.append(game := SheetGame(_title(block, entries[0]), []))
            game.entries += entries
            latest[_which(entries[-1])] = game
            home |= dict.fromkeys(map(id, entries), game)
        for total in block.totals:
            if total.after:
                home[id(block.entries[total.after - 1])].totals.append(total)
        if games:
            next(iter(home.values()), games[-1]).remarks += block.remarks
    return games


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


def night_of(game: SheetGame, rules: Rules) -> Night:
    """Also tidies the game: its names get one spelling, and its rounds count from 1."""
    entries = game.entries
    entries.sort(key=lambda entry: entry.round or 0)
    names = _names(game)
    by_round = [list(same) for _, same in groupby(entries, lambda entry: entry.round)]
    _check_numbers(game, by_round)
    rounds: list[PadRound] = []
    for number, same in enumerate(by_round, 1):
        played = _round(same, names, rounds[-1].players if rounds else names)
        if played.bids and rounds and not rounds[-1].over:
            raise _unfinished(by_round[number - 2], rounds[-1])
        rounds.append(played)
        for entry in same:
            entry.round = number
    if any(all(entry.cards is None for entry in same) for same in by_round):
        game.remarks.append("Where no hand size is given, it is the tricks won in that round.")
    players = max(len(played.players) for played in rounds)
    sizes = [played.cards for played in rounds]
    try:
        fitted = rules.replace(players=players, shape=sizes, decks=None)
    except OhHellError as error:
        raise refusal(by_round[sizes.index(max(sizes))][0].where, error) from error
    return Night(fitted, names, tuple(rounds), title=game.title)


def _names(game: SheetGame) -> tuple[str, ...]:
    firsts: dict[str, Entry] = {}
    for entry in game.entries:
        first = firsts.setdefault(name_key(entry.name), entry)
        if len(firsts) > MAX_PLAYERS:
            raise refusal(entry.where, f"{entry.name} is past the limit of {MAX_PLAYERS} players.")
        entry.name = first.name
    seated = list(firsts.values())
    if all(first.seat is not None for first in seated):
        seated.sort(key=lambda first: first.seat or 0)
    return tuple(first.name for first in seated)


def _check_numbers(game: SheetGame, by_round: list[list[Entry]]) -> None:
    if by_round[MAX_ROUNDS:]:
        raise refusal(by_round[MAX_ROUNDS][0].where, "it is past the limit of 1,000 rounds.")
    numbers = [same[0].round or 0 for same in by_round]
    for (before, number), same in zip(pairwise(numbers), by_round[1:], strict=True):
        if number > before + 1:
            cause = f"this is round {number}, but there is no round {before + 1}"
            raise refusal(same[0].where, f"{cause}. If these are hand sizes, head them Cards.")
    if numbers[0] not in (0, 1):
        game.remarks.append(f"It starts at round {numbers[0]}, which is counted as round 1.")


def _round(entries: list[Entry], names: tuple[str, ...], before: tuple[str, ...]) -> PadRound:
    seen: dict[str, Entry] = {}
    for entry in entries:
        if (first := seen.setdefault(entry.name, entry)) is not entry:
            again = f"{entry.name} is in round {entry.round} twice, the first time on {first.where}"
            raise refusal(entry.where, f"{again}: remove one, or number the games.")
    cards = _cards(entries)
    for entry in entries:
        try:
            check_entry(entry.name, hand_size(cards), entry.bid, entry.won)
        except OhHellError as error:
            raise refusal(entry.where, error) from error
    bids = {entry.name: entry.bid for entry in entries if entry.bid is not None}
    won = {entry.name: entry.won for entry in entries if entry.won is not None}
    waiting = {e.name for e in entries if e.present or (e.present is None and e.name in before)}
    # Once every bid has its result, a player with neither was not in the round.
    playing = set(bids) if won and len(won) == len(bids) > 1 else {*bids, *waiting}
    playing = playing if len(playing) > 1 or won else {*playing, *before}
    players = tuple(name for name in names if name in playing)
    dealer = _dealer(entries, names)
    if len(players) < 2:
        game = f" of game {entries[0].game!r:.30}" if entries[0].game else ""
        cause = f"{entries[0].name} is alone in round {entries[0].round}{game}"
        raise refusal(entries[0].where, f"{cause}: check this row’s game, date and round.")
    try:
        return PadRound(cards, players, dealer, bids, won)
    except OhHellError as error:
        raise refusal(f"{entries[0].where}, round {entries[0].round}", error) from error


def _cards(entries: list[Entry]) -> int:
    stated = [entry for entry in entries if entry.cards is not None]
    for entry in stated:
        if entry.cards != stated[0].cards:
            sizes = f"{count(entry.cards or 0, 'card')} here, and {stated[0].cards}"
            raise refusal(entry.where, f"round {entry.round} has {sizes} on {stated[0].where}.")
    if stated:
        return stated[0].cards or 0
    bidders = [entry for entry in entries if entry.bid is not None]
    if not bidders or any(entry.won is None for entry in bidders):
        cause = f"round {entries[0].round} is unfinished, and has no hand size: add a Cards column."
        raise refusal(entries[0].where, cause)
    return sum(entry.won or 0 for entry in entries)


def _dealer(entries: list[Entry], names: tuple[str, ...]) -> str | None:
    """The column may name the dealer, or mark the dealer's own row."""
    known, found = {name_key(name): name for name in names}, dict[str, Cell]()
    flags = len({entry.dealer.text for entry in entries}) > 1 and all(
        entry.dealer.text.casefold() in YES | NO for entry in entries
    )
    for entry in entries:
        key = name_key(entry.dealer.text)
        if key in known and not (flags and entry.name != known[key] and key in YES | NO):
            found.setdefault(known[key], entry.dealer)
        elif flags and key in YES:
            found.setdefault(entry.name, entry.dealer)
        elif key not in NO:
            cause = f"the dealer, {entry.dealer.text!r:.40}, is not one of the players."
            raise refusal(entry.dealer.where, cause)
        if len(found) > 1:
            cause = f"round {entry.round} has two dealers, {' and '.join(found)}."
            raise refusal(entry.dealer.where, cause)
    return next(iter(found), None)


def _unfinished(entries: list[Entry], played: PadRound) -> OhHellError:
    gap = next((e for e in entries if e.name in played.players and e.won is None), entries[0])
    missing = "bid" if gap.bid is None else "result"
    return refusal(
        gap.where,
        f"{gap.name} has no {missing}, yet the next round was played. A blank is not a zero: "
        "fill it in.",
    )
