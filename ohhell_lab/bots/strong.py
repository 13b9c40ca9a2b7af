"""The `strong` bot: a network, learned by self-play, weighs every legal move."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..sim.codes import Bytes, Mask, ones, steps
from ..sim.rounds import points_table
from ..sim.views import Views
from .features import Floats, Sight, bid_features, sight
from .network import MISSES, Layers, predict, trained

BLOCK = 1_024  # deals through the network at once, to stay in the processor's cache
NEAR = 0.02  # points a trick: where the scoring does not care, a near miss is still preferred
REACH = 3  # bids further than this from the count of winners are not considered


@dataclass(frozen=True)
class Options:
    """Candidate moves, as (candidate, deal)."""

    moves: Bytes
    legal: Mask
    bids: Bytes  # the bid that would then be played for
    least: Bytes  # the lowest miss that can still happen
    most: Bytes
    seen: Sight
    features: Floats | None  # for bids; a card is described by `seen`

    def possible(self, candidate: NDArray[np.intp], deal: NDArray[np.intp]) -> Mask:
        least, most = (end[candidate, deal].clip(-4, 4)[:, None] for end in (self.least, self.most))
        return np.asarray((least <= MISSES) & (most >= MISSES))


def options(views: Views) -> Options:
    board, seen = views.board, sight(views)
    if not board.bidding:
        mine = ones(steps(board.rules.players) == views.place)
        ends = (
            (board.bids * mine).max(axis=0),
            seen.sure - views.need,
            len(views.hand) - views.need,
        )
        bids, least, most = (np.broadcast_to(end, views.hand.shape) for end in ends)
        return Options(views.hand, views.legal, bids, least, most, seen, None)
    count = min(board.cards, 2 * REACH) + 1
    bids = (seen.guess.round() - REACH).clip(0, board.cards + 1 - count).astype(np.int8) + steps(
        count
    )
    # A bid below the sure tricks cannot be made, so it is taken only when the hook leaves no other.
    legal = bids != views.barred
    legal &= (bids >= seen.sure) | ~(legal & (bids >= seen.sure)).any(axis=0)
    features = bid_features(views, seen, bids)
    return Options(bids, legal, bids, seen.sure - bids, board.cards - bids, seen, features)


def forecast(layers: Layers, found: Options, wanted: Mask) -> Floats:
    """(candidate, deal, miss): the chances, for the legal candidates of the wanted deals."""
    chances = np.zeros((*found.moves.shape, len(MISSES)), np.float32)
    chosen = np.flatnonzero(wanted)
    for start in range(0, len(chosen), BLOCK):
        block = chosen[start : start + BLOCK]
        candidate, within = np.nonzero(found.legal[:, block])
        deal = block[within]
        moves = candidate if found.features is None else found.features[candidate, deal]
        cards, table = found.seen.cards.take(block, axis=1), found.seen.table[block]
        possible = found.possible(candidate, deal)
        chances[candidate, deal] = predict(layers, cards, table, within, moves, possible).chances
    return chances


def expected_points(views: Views, found: Options, chances: Floats) -> Floats:
    """(candidate, deal), under this table's scoring. Minus infinity where not legal."""
    board, bids = views.board, np.arange(views.board.cards + 1)[:, None]
    won = (bids + MISSES).clip(0, board.cards)
    tables = [
        points_table(board.rules.scoring, board.cards, lead)[bids, won] for lead in (False, True)
    ]
    worth = (np.concatenate(tables) - NEAR * np.abs(MISSES)).astype(np.float32)
    row = found.bids + len(bids) * np.isin(views.place, board.leaders)
    points = np.einsum("cdm,cdm->cd", chances, worth.take(row, axis=0))
    return np.where(found.legal, points, np.float32(-np.inf))


def best(found: Options, points: Floats) -> Bytes:
    """Ties, to within rounding, go by the move itself, so that a hand's order never matters."""
    move: Bytes = (found.moves * ones(points >= points.max(axis=0) - 1e-4)).max(axis=0)
    return move


@dataclass(frozen=True)
class Strong:
    def values(self, views: Views) -> tuple[Options, Floats]:
        found = options(views)
        wanted = found.legal.sum(axis=0) > 1
        if views.asked is not None:
            wanted &= views.asked
        layers = trained()["bid" if views.board.bidding else "play"]
        return found, expected_points(views, found, forecast(layers, found, wanted))

    def play(self, views: Views, rng: Generator) -> Bytes:
        return best(*self.values(views))

    bid = play
