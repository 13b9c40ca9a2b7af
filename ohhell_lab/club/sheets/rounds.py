"""One game's entries as rounds, with whatever cannot be true refused."""

from itertools import groupby, pairwise

from ...rules.errors import OhHellError, count
from ...rules.house import MAX_PLAYERS, MAX_ROUNDS, Rules, hand_size
from ...storage.games import name_key
from ..night import Night, PadRound, check_entry
from .cells import Cell, refusal
from .entries import Entry
from .games import SheetGame

YES = {"x", "y", "yes", "true", "1", "1.0", "*", "d", "dealer", "✓"}
NO = {"", "n", "no", "false", "0", "0.0", "-"}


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
    ended = any(entry.ends_game for entry in entries)
    return Night(fitted, names, tuple(rounds), ended, game.title)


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
        cause = f"round {entries[0].round} is unfinished, and has no hand size: give its Cards."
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
        elif key not in NO and len(starting := [k for k in known if k.startswith(key)]) == 1:
            found.setdefault(known[starting[0]], entry.dealer)  # an initial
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
