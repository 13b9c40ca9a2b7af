"""A game that was played on the screen, as a night on the pad."""

from collections import Counter
from collections.abc import Sequence

from ..rules.game import Game
from .night import Adjustment, Night, PadRound

AS_SCORED = "as scored at the table"


def night_from(game: Game, lines: Sequence[Sequence[str]], source: str = "") -> Night:
    """`lines` has, for each round dealt, the name that each seat's result goes under."""
    seats, first_dealer = range(game.rules.players), game.rounds[0].dealer
    rounds = []
    for played, names in zip(game.rounds, lines, strict=True):
        bids = {name: bid for name, bid in zip(names, played.bids, strict=True) if bid is not None}
        won = dict(zip(names, played.won, strict=True)) if played.over else {}
        rounds.append(PadRound(played.cards, tuple(names), names[played.dealer], bids, won))
    adjustments = _as_scored(game, rounds)
    for cards in () if game.over else game.rules.sizes[len(rounds) :]:
        dealer = (first_dealer + len(rounds)) % len(seats)
        rounds.append(PadRound(cards, tuple(lines[-1]), lines[-1][dealer]))
    everybody = tuple(dict.fromkeys(names[seat] for seat in seats for names in lines))
    return Night(game.rules, everybody, tuple(rounds), adjustments=adjustments, source=source)


def _as_scored(game: Game, rounds: Sequence[PadRound]) -> tuple[Adjustment, ...]:
    """A leader's miss may cost more, and where a seat changed hands the pad has other leaders."""
    adjustments, totals = [], Counter[str]()
    for number, (played, written) in enumerate(zip(game.rounds, rounds, strict=True), 1):
        top = max(totals[name] for name in written.players)
        for name, points in zip(written.players, played.points, strict=True) if played.over else ():
            leading = number > 1 and totals[name] == top
            if gap := points - written.points(name, game.rules.scoring, leading):
                adjustments.append(Adjustment(number, name, gap, AS_SCORED))
            totals[name] += points
    return tuple(adjustments)
