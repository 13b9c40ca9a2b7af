"""Trying each move on the same hidden hands, and playing the round out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..rules.board import Move
from ..rules.cards import Card
from ..rules.view import View
from ..sim.codes import Bytes, move_code
from ..sim.deals import Deals
from ..sim.rounds import Rounds, points_table
from ..sim.single import leading_places
from ..sim.views import Player
from .hidden import layouts, unseen_cards

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Trials:
    """Weighted sums over the deals tried, by move. Adding two pools their deals."""

    deals: int
    effective: float  # the number of unweighted deals that would be as informative
    made: Floats  # (move,)
    over: Floats  # (move,): too many tricks won
    points: Floats  # (move,)
    products: Floats  # (move, move): of points, for the error of a difference
    odd_bidders: frozenset[int] = frozenset()

    def __add__(self, other: "Trials") -> "Trials":
        return Trials(
            self.deals + other.deals,
            self.effective + other.effective,
            self.made + other.made,
            self.over + other.over,
            self.points + other.points,
            self.products + other.products,
            self.odd_bidders | other.odd_bidders,
        )

    @property
    def chance(self) -> Floats:
        return np.clip(self.made / self.effective, 0, 1)

    @property
    def mean(self) -> Floats:
        return self.points / self.effective

    def points_error(self, against: int | None = None) -> Floats:
        """One standard error of each move's mean points, or of its gap to another move."""
        moving = self.products / self.effective - np.outer(self.mean, self.mean)
        variance = moving.diagonal()
        if against is not None:
            variance = variance + variance[against] - 2 * moving[against]
        return np.sqrt(np.maximum(variance, 0) / self.effective)


@dataclass(frozen=True)
class Outcomes:
    """(place, move, deal)."""

    misses: Bytes  # tricks won less the bid
    points: NDArray[np.int32]


def alike(view: View) -> dict[Move, Move]:
    """Each legal move, and the highest one that is just the same: no live card lies between."""
    same: dict[Move, Move] = {}
    live, above = {*unseen_cards(view), *(card for _, card in view.trick)}, None
    for move in view.legal_moves():  # cards come suit by suit, from high to low
        same[move] = move
        if isinstance(move, Card):
            if (
                above
                and above.suit == move.suit
                and not any(card.suit == move.suit and move <= card <= above for card in live)
            ):
                same[move] = same[above]
            above = move
    return same


def play_out(
    view: View, moves: Sequence[Move], deals: Deals, me: Player, others: Player, rng: Generator
) -> Outcomes:
    """Make each move in every deal. Then `me` plays our later cards, and `others` the rest."""
    order, count = view.bidding_order, len(deals.trump)
    copies = Deals(*(np.tile(part, len(moves)) for part in vars(deals).values()))
    rounds = Rounds(view.rules, copies, leading_places(view))
    for move in view.moves:
        rounds.move(move_code(move))
    rounds.move(np.repeat(np.array(list(map(move_code, moves)), np.int8), count))
    board = rounds.finish([me if seat == view.seat else others for seat in order], rng)
    points = [
        points_table(view.rules.scoring, view.cards, seat in view.leaders)[bids, won]
        for seat, bids, won in zip(order, board.bids, board.won, strict=True)
    ]
    shape = len(order), len(moves), count
    return Outcomes((board.won - board.bids).reshape(shape), np.reshape(points, shape))


def try_moves(
    view: View,
    moves: Sequence[Move],
    me: Player,
    others: Player,
    bidder: Player | None,
    deals: int,
    rng: Generator,
) -> Trials:
    """Play the moves out on fresh hidden hands, reading the earlier bids as `bidder`'s."""
    found = layouts(view, bidder, deals, rng)
    played, weights = play_out(view, moves, found.deals, me, others, rng), found.weights
    place = view.bidding_order.index(view.seat)
    misses, weighted = played.misses[place], played.points[place] * weights
    return Trials(
        deals,
        float(weights.sum()),
        ((misses == 0) * weights).sum(axis=1),
        ((misses > 0) * weights).sum(axis=1),
        weighted.sum(axis=1),
        np.einsum("ad,bd->ab", weighted, played.points[place].astype(float)),
        found.odd_bidders,
    )
