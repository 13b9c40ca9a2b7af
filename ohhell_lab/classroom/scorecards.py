"""How each pupil did in a duplicate or at a table."""

from collections.abc import Mapping
from typing import NamedTuple

from ..rules.game import Game
from ..rules.scoring import places


class DealResult(NamedTuple):
    """How one pupil did in one deal."""

    bid: int
    won: int
    points: int


class Scorecard(NamedTuple):
    """One pupil's results, deal by deal."""

    deals: list[DealResult | None]  # the finished ones: None where somebody else made a move
    seat: int
    real: bool = False  # played against people, with real cards

    @classmethod
    def of(cls, game: Game, seat: int) -> "Scorecard":
        done = (played for played in game.rounds if played.over)
        return cls([DealResult(r.bids[seat] or 0, r.won[seat], r.points[seat]) for r in done], seat)

    @property
    def own(self) -> list[DealResult]:
        return list(filter(None, self.deals))

    @property
    def total(self) -> int:
        return sum(deal.points for deal in self.own)

    def rows(self) -> list[dict[str, object]]:
        return [
            {"Bid": deal.bid, "Won": deal.won, "Points": deal.points}
            if deal
            else {"Note": "a bot or another pupil moved, so not counted"}
            for deal in self.deals
        ]


def ranking(cards: Mapping[str, Scorecard], seat: int) -> dict[str, int]:
    """The place of each who held that seat's cards, best first."""
    totals = {name: card.total for name, card in cards.items() if card.seat == seat}
    placed = zip(totals, places(list(totals.values())), strict=True)
    return dict(sorted(placed, key=lambda pair: pair[1]))
