"""One game's entries as rounds, with whatever cannot be true refused."""

from functools import lru_cache
from itertools import accumulate, pairwise

from ...rules.errors import OhHellError
from ...rules.house import Rules
from ...rules.reading.limits import MAX_PLAYERS, MAX_ROUNDS, hand_size
from ...rules.reading.names import find_name, first_spellings, name_key
from ...rules.showing.words import count
from ..night import Night, PadRound, check_entry
from .cells import Cell, grouped, refusal
from .entries import Entry
from .games import SheetGame
from .headers import SIDE_BY_SIDE
from .words import NO, YES, unmarked

DEALING = YES | {"x", "1", "1.0", "*", "d", "dealer"}
NOT_DEALING = NO - {"x"} | {"", "0", "0.0", "-"}


def night_of(game: SheetGame, rules: Rules) -> Night:
    """One game of a sheet as a Night.

    It also tidies the game's entries: each name gets one spelling, and the rounds count from 1.
    """
    entries = game.entries
    entries.sort(key=lambda entry: entry.round or 0)
    _unmark_names(entries)
    by_round = [*grouped(entries, lambda entry: entry.round).values()]
    names = _names(game, by_round)
    _check_numbers(game, by_round)
    _settle_flags(game, by_round)
    _check_one_table(by_round)
    rounds: list[PadRound] = []
    for number, same in enumerate(by_round, 1):
        played = _round(same, names, rounds[-1].players if rounds else names)
        if played.bids and rounds and not rounds[-1].over:
            raise _unfinished(by_round[number - 2], rounds[-1])
        rounds.append(played)
        for entry in same:
            entry.round = number
    if any(all(entry.cards is None for entry in same) for same in by_round):
        size = "smallest that fits" if any(r.missed for r in rounds) else "tricks won in that round"
        game.remarks.append(f"Where no hand size is given, it is the {size}.")
    players = max(len(played.players) for played in rounds)
    sizes = tuple(played.cards for played in rounds)
    try:
        fitted = _fitted(rules, players, sizes)
    except OhHellError as error:
        raise refusal(by_round[sizes.index(max(sizes))][0].where, error) from error
    ended = any(entry.ends_game for entry in entries)
    return Night(fitted, names, tuple(rounds), ended, game.title, date=game.date)


@lru_cache(64)  # so that a sheet's many games share one copy
def _fitted(rules: Rules, players: int, sizes: tuple[int, ...]) -> Rules:
    return rules.replace(players=players, shape=sizes, decks=None)


def _unmark_names(entries: list[Entry]) -> None:
    """Read 'Ada*' as Ada, dealing, and 'Ada.' as Ada.

    A name keeps its mark if it always has one, or if both spellings play in one round.
    """
    plain = {(name_key(entry.name), entry.round) for entry in entries}
    names = {name for name, _ in plain}
    for entry in entries:
        key = name_key(name := unmarked(entry.name).rstrip("."))
        if name != entry.name and key in names and (key, entry.round) not in plain:
            if unmarked(entry.name) != entry.name:
                entry.dealer = Cell(name, entry.where)
            entry.name = name


def _settle_flags(game: SheetGame, by_round: list[list[Entry]]) -> None:
    """Decide whether ones and noughts under Made count tricks, or mean yes and no.

    They count tricks if they add up to the cards.
    """
    results = [entry for entry in game.entries if entry.won is not None]
    if not results or not all(entry.may_be_a_flag and entry.won in (0, 1) for entry in results):
        return
    finished = (same for same in by_round if all(e.won is not None or e.bid is None for e in same))
    played = (same for same in finished if same[0].won is not None)
    sums = [(same[0].cards, sum(entry.won or 0 for entry in same)) for same in played]
    if all(tricks == (cards or 1) for cards, tricks in sums):
        return
    if all(cards is None and tricks for cards, tricks in sums):
        game.doubt = refusal(
            results[0].where,
            "its results are all 1 or 0, which could be tricks, or yes and no. Head that column "
            "'Tricks won' or 'Made or missed'.",
        )
        return
    game.remarks.append("Its results were read as 1 for made and 0 for missed.")
    for entry in results:
        entry.missed = not entry.won
        entry.won = None if entry.missed else entry.bid


def _names(game: SheetGame, by_round: list[list[Entry]]) -> tuple[str, ...]:
    """The players in seating order. Each entry's name is changed to its first spelling."""
    spelling = first_spellings([[entry.name for entry in same] for same in by_round])
    firsts: dict[str, Entry] = {}
    for entry in game.entries:
        first = firsts.setdefault(spelling[entry.name], entry)
        if len(firsts) > MAX_PLAYERS:
            raise refusal(entry.where, f"{entry.name} is past the limit of {MAX_PLAYERS} players.")
        entry.name = first.name
    seated = list(firsts.values())
    if all(first.seat is not None for first in seated):
        seated.sort(key=lambda first: first.seat or 0)
    return tuple(first.name for first in seated)


def _check_numbers(game: SheetGame, by_round: list[list[Entry]]) -> None:
    if len(by_round) > MAX_ROUNDS:
        raise refusal(by_round[MAX_ROUNDS][0].where, "it is past the limit of 1,000 rounds.")
    numbers = [same[0].round or 0 for same in by_round]
    for (before, number), same in zip(pairwise(numbers), by_round[1:], strict=True):
        if number > before + 1:
            cause = f"this is round {number}, but there is no round {before + 1}"
            raise refusal(same[0].where, f"{cause}. If these are hand sizes, head them Cards.")
    if numbers[0] not in (0, 1):
        game.remarks.append(f"It starts at round {numbers[0]}, which is counted as round 1.")


def _check_one_table(by_round: list[list[Entry]]) -> None:
    """Refuse two tables that share one Round column, where the tricks give them away."""
    finished = [same for same in by_round if all(entry.won is not None for entry in same)]
    if not finished or (len(finished) < 3 and finished[0][0].cards is None):
        return  # so few rounds may split evenly by chance
    sums = [list(accumulate(entry.won or 0 for entry in same)) for same in finished]
    for last in range(1, min(map(len, sums)) - 2):
        if all(
            2 * tricks[last] == tricks[-1] and same[0].cards in (None, tricks[last])
            for same, tricks in zip(finished, sums, strict=True)
        ):
            entry = finished[0][last]
            cause = f"in every round, those up to {entry.name} win as many tricks as the rest"
            raise refusal(entry.where, f"{cause}. Give the right Cards, unless {SIDE_BY_SIDE}")


def _round(entries: list[Entry], names: tuple[str, ...], before: tuple[str, ...]) -> PadRound:
    """One round's entries as a round of the pad. `before` are the last round's players."""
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
    missed = tuple(entry.name for entry in entries if entry.missed)
    done = len(won) + len(missed) == len(bids) > 1
    # Once every bid has its result, a player with neither was not in the round.
    playing = set(bids) if done else {*bids, *waiting}
    if done and len(missed) == 1 and entries[0].cards and (rest := cards - sum(won.values())) >= 0:
        if rest == bids[missed[0]]:
            raise refusal(
                entries[0].where, f"{missed[0]} cannot have missed if all the others made it."
            )
        won[missed[0]] = rest  # the only one to miss took all the other tricks
        missed = ()
    if len(playing) < 2 and not won:  # it has hardly begun, so the same people are playing
        playing |= set(before)
    players = tuple(name for name in names if name in playing)
    dealer = _dealer(entries, names)
    if len(players) < 2:
        game = f" of game {entries[0].game!r:.30}" if entries[0].game else ""
        cause = f"{entries[0].name} is alone in round {entries[0].round}{game}"
        raise refusal(entries[0].where, f"{cause}: check this row’s game, date and round.")
    try:
        return PadRound(cards, players, dealer, bids, won, missed)
    except OhHellError as error:
        raise refusal(f"{entries[0].where}, round {entries[0].round}", error) from error


def _cards(entries: list[Entry]) -> int:
    """A round's hand size: as stated, or else the smallest that fits its bids and tricks."""
    stated = [entry for entry in entries if entry.cards is not None]
    for entry in stated:
        if entry.cards != stated[0].cards:
            sizes = f"{count(entry.cards or 0, 'card')} here, and {stated[0].cards}"
            raise refusal(entry.where, f"round {entry.round} has {sizes} on {stated[0].where}.")
    if stated:
        return stated[0].cards or 0
    bidders = [entry for entry in entries if entry.bid is not None]
    if not bidders or any(entry.won is None and not entry.missed for entry in bidders):
        cause = f"round {entries[0].round} is unfinished, and has no hand size: give its Cards."
        raise refusal(entries[0].where, cause)
    tricks = sum(entry.won or 0 for entry in entries)
    bids = [entry.bid or 0 for entry in bidders]
    if not any(entry.missed for entry in entries):
        return tricks
    fewest = max(tricks, *bids, 1)
    return fewest + 1 if fewest == sum(bids) else fewest  # a guess must not seem to break the hook


def _dealer(entries: list[Entry], names: tuple[str, ...]) -> str | None:
    """Who dealt a round. The column may name the dealer, or mark the dealer's own row."""
    known = {name_key(name): name for name in names}
    found: set[str] = set()
    flags = len({entry.dealer.text for entry in entries}) > 1 and all(
        entry.dealer.text.casefold() in DEALING | NOT_DEALING for entry in entries
    )
    for entry in entries:
        key = name_key(entry.dealer.text)
        named = find_name(entry.dealer.text, names) if key in known else None
        if named and not (flags and entry.name != named and key in DEALING | NOT_DEALING):
            found.add(named)
        elif flags and key in DEALING:
            found.add(entry.name)
        elif key not in NOT_DEALING:
            starting = [known[whole] for whole in known if whole.startswith(key)]  # an initial
            if len(starting) != 1:
                cause = f"the dealer, {entry.dealer.text!r:.40}, is not one of the players."
                raise refusal(entry.dealer.where, cause)
            found.add(starting[0])
        if len(found) > 1:
            cause = f"round {entry.round} has two dealers, {' and '.join(sorted(found))}."
            raise refusal(entry.dealer.where, cause)
    return next(iter(found), None)


def _unfinished(entries: list[Entry], played: PadRound) -> OhHellError:
    gaps = (e for e in entries if e.name in played.players and e.won is None and not e.missed)
    gap = next(gaps, entries[0])
    missing = "bid" if gap.bid is None else "result"
    cause = f"{gap.name} has no {missing}, yet the next round was played"
    return refusal(gap.where, f"{cause}. A blank is not a zero: fill it in.")
