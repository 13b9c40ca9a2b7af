"""Duplicate play: each deal once with a challenger in every place, and all that happened in it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..rules.house import Rules
from ..rules.round import Round
from ..sim.codes import CARD_OF, SUIT, SUIT_OF, Int8s
from ..sim.deals import Deals
from ..sim.rounds import Rounds, points_table
from ..sim.views import Player
from .intervals import Float64s


@dataclass(frozen=True, eq=False)
class DuplicateDeals:
    """Deals of one hand size, each played at as many tables as there are places.

    At table 0 the challenger bids first, at table 1 second, and so on.
    """

    rules: Rules
    dealt: Deals
    bids: Int8s  # (table, place, deal)
    won: Int8s  # (table, place, deal)
    played: Int8s  # (table, trick, turn, deal)

    @property
    def cards(self) -> int:
        return int(self.played.shape[1])

    @property
    def points(self) -> NDArray[np.int32]:
        """(table, place, deal), with nobody leading the game."""
        return points_table(self.rules.scoring, self.cards)[self.bids, self.won]

    def columns(self) -> dict[str, NDArray[np.generic]]:
        """The challenger's rounds, with each column as (deal, table)."""
        points = self.points
        own = points.diagonal()
        field = (points.sum(axis=1).T - own) / (self.rules.players - 1)
        return {
            "trumps": (self.dealt.hands & SUIT == self.dealt.trump).sum(axis=1).T,
            "bid": self.bids.diagonal().astype(np.int64),
            "won": self.won.diagonal().astype(np.int64),
            "points": own.astype(np.int64),
            "field": field,
            "edge": own - field,
        }

    def round(self, deal: int, table: int) -> Round:
        """One finished round, turned so that the challenger has seat 0."""
        hands = np.roll(self.dealt.hands[:, :, deal], -table, axis=0).tolist()
        fresh = Round.from_hands(
            [[CARD_OF[card] for card in hand] for hand in hands],
            upcard=CARD_OF.get(int(self.dealt.upcard[deal])),
            trump=SUIT_OF.get(int(self.dealt.trump[deal])),
            dealer=self.rules.players - 1 - table,
            rules=self.rules,
        )
        plays = (CARD_OF[card] for card in self.played[table, :, :, deal].ravel().tolist())
        return fresh.after(*self.bids[table, :, deal].tolist(), *plays)


def duplicate(
    rules: Rules, challenger: Player, field: Player, dealt: Deals, rng: np.random.Generator
) -> DuplicateDeals:
    places = range(rules.players)
    tables = ([challenger if place == own else field for place in places] for own in places)
    boards = [Rounds(rules, dealt).finish(table, rng) for table in tables]
    return DuplicateDeals(
        rules,
        dealt,
        bids=np.array([board.bids for board in boards]),
        won=np.array([board.won for board in boards]),
        played=np.array([board.played for board in boards]),
    )


def both_sides(results: Iterable[NDArray[np.int32] | NDArray[np.bool_]]) -> Float64s:
    """(side, deal): the challenger's average and the field's, over the tables and hand sizes.

    Each result is for one hand size, as (table, place, deal).
    """
    stacked = np.array(list(results))
    sizes, tables, places, _ = stacked.shape
    summed = stacked.sum(axis=0, dtype=np.int64)
    own = summed.trace()
    others = summed.sum(axis=(0, 1)) - own
    return np.array([own / (sizes * tables), others / (sizes * tables * (places - 1))])
