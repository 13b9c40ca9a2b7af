"""What came of trying some moves, kept as sums, so that more deals take no more room."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..bots.hidden import layouts
from ..bots.search import play_out
from ..rules.view import Move, View
from ..sim.codes import Int8s
from ..sim.rounds import points_table
from .intervals import Float64s
from .proofs import rival
from .seating import Seating

# WINS counts the games won, and SPOILT a rival's missed bids.
TRIED, MADE, POINTS, WINS, SPOILT = MEASURES = range(5)
KEPT = 3_000  # deals whose playouts are kept for the coach. Of later ones, only sums are kept


@dataclass(frozen=True)
class Finished:
    """The rounds that one step played out, card by card, grouped by the move that was tried."""

    tries: tuple[int, ...]  # by move: it was made in the first so many deals
    bids: Int8s  # (place, round)
    played: Int8s  # (trick, turn, round)
    led_by: Int8s  # (trick, round), and then the last trick's winner


@dataclass(frozen=True)
class Trials:
    """The sums of what happened when each move was tried on many deals of the hidden cards.

    Adding two pools their deals. Families of deals are independent, so errors go by them.
    """

    deals: int  # of hidden hands; a move may have been tried on fewer
    sums: Float64s  # (measure, move)
    products: Float64s  # (measure, move, measure, move): of each family's sums
    loosened: frozenset[int]
    finished: tuple[Finished, ...]

    def __add__(self, other: "Trials") -> "Trials":
        return Trials(
            self.deals + other.deals,
            self.sums + other.sums,
            self.products + other.products,
            self.loosened | other.loosened,
            self.finished + (other.finished if self.deals < KEPT else ()),
        )

    @property
    def tried(self) -> Float64s:
        return np.asarray(self.sums[TRIED])

    def mean(self, measure: int) -> Float64s:
        return np.asarray(self.sums[measure] / self.tried)

    def covariance(self, measure: int) -> Float64s:
        """(move, move), of the means."""
        mean, products = self.mean(measure), self.products
        mixed = products[measure, :, TRIED] * mean
        spread = products[measure, :, measure] - mixed - mixed.T
        spread += products[TRIED, :, TRIED] * np.outer(mean, mean)
        return np.asarray(spread / np.outer(self.tried, self.tried))

    def error(self, measure: int, against: int | None = None) -> Float64s:
        """One standard error of each move's mean, or of its gap to another move's."""
        moving = self.covariance(measure)
        variance = moving.diagonal()
        if against is not None:
            variance = variance + variance[against] - 2 * moving[against]
        return np.asarray(np.sqrt(np.maximum(variance, 0)))

    @property
    def effective(self) -> Float64s:
        """(move,): the number of independent deals that would pin its chance down as well."""
        chance, tried = self.mean(MADE), self.tried
        # With hardly any hits, or misses, we cannot tell how alike a family is: assume the worst.
        family = self.products[TRIED, :, TRIED].diagonal() / tried
        spread = (self.error(MADE) * tried) ** 2 + 2 * family
        return np.asarray(tried / np.maximum(spread / (tried * chance * (1 - chance) + 2), 1))


def try_moves(
    view: View,
    seating: Seating,
    tries: Mapping[Move, int],
    certain: Collection[Move],
    loosened: frozenset[int],
    deals: int,
    rng: Generator,
) -> Trials:
    """Play each move out on the same fresh hidden hands, or on as many of them as `tries` says."""
    found = layouts(view, seating.bots, deals, rng, loosened)
    moves = list(tries)
    wanted = {move: min(count, deals) for move, count in tries.items()}
    played = play_out(view, wanted, found.deals, seating.players, rng)
    place = view.bidding_order.index(view.seat)
    bid, won = played.board.bids[place], played.board.won[place]
    # Where the rules show a safe way, it counts, whether or not our bot found it.
    won = np.where(np.array([move in certain for move in moves])[played.move], bid, won)
    points = points_table(view.rules.scoring, view.cards, view.seat in view.leaders)[bid, won]
    wins = played.winning_chances(rng)[place] if view.totals else np.zeros(len(won))
    board = played.board
    spoilt = np.zeros(len(won), bool)
    if (seat := rival(view)) is not None:
        spoilt = (board.bids != board.won)[view.bidding_order.index(seat)]
    families = int(found.family.max()) + 1
    cell = played.move * families + found.family[played.deal]
    by_family = np.reshape(
        [
            np.bincount(cell, measure, len(moves) * families)
            for measure in (np.ones(len(won)), won == bid, points, wins, spoilt)
        ],
        (len(MEASURES), len(moves), families),
    ).astype(float)
    products = np.tensordot(by_family, by_family, (2, 2))
    finished = Finished(tuple(wanted.values()), board.bids, board.played, board.led_by)
    return Trials(deals, by_family.sum(axis=2), products, found.loosened, (finished,))
