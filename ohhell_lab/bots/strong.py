"""The `strong` bot: a network, learned by self-play, weighs every legal move."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..sim.codes import Indices, Int8s, Mask, ones, steps
from ..sim.rounds import points_table
from ..sim.views import Views, sparingly
from .dealers_card import chance_of_the_trick, is_such_a_round
from .features import Float32s, NetworkInputs, bid_features, features_last, network_inputs
from .network import MISSES, Layers, predict, trained

BLOCK = 512  # deals through the network at once, to stay in the processor's cache
NEAR = 0.02  # points a trick: where the scoring does not care, a near miss is still preferred
REACH = 3  # bids further than this from the count of winners are not considered
BETWEEN = np.array([(low <= MISSES) & (high >= MISSES) for low in MISSES for high in MISSES])


@dataclass(frozen=True)
class Options:
    """Candidate moves, as (candidate, deal)."""

    moves: Int8s
    legal: Mask
    bids: Int8s  # the bid that would then be played for
    least: Int8s  # the lowest miss that can still happen
    most: Int8s
    seen: NetworkInputs
    rows: Float32s | None  # (feature, candidate, deal) for bids; a card is described by `seen`
    counted: Float32s | None = None  # (candidate, deal, miss): the chances, if no network is needed

    @cached_property
    def features(self) -> Float32s | None:
        return None if self.rows is None else features_last(self.rows)

    def possible(self, candidate: NDArray[np.intp], deal: NDArray[np.intp]) -> Mask:
        least, most = (end[candidate, deal].clip(-4, 4) + 4 for end in (self.least, self.most))
        return np.asarray(BETWEEN.take(least * np.intp(len(MISSES)) + most, axis=0))


def options(views: Views) -> Options:
    board, seen = views.board, network_inputs(views)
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
    counted = None
    if is_such_a_round(board):
        wins, won = chance_of_the_trick(views)[:, None], bids[..., None] + MISSES
        counted = wins * (won == 1) + (1 - wins) * (won == 0)
    return Options(bids, legal, bids, seen.sure - bids, board.cards - bids, seen, features, counted)


def forecast(layers: Layers, found: Options, wanted: Mask) -> Float32s:
    """(candidate, deal, miss): the chances, for the legal candidates of the wanted deals."""
    if found.counted is not None:
        return np.asarray(found.counted * (found.legal & wanted)[..., None])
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


def worth_of_misses(tables: Sequence[NDArray[np.int32] | NDArray[np.float64]]) -> Float32s:
    """(row, miss), from the points by (bid, won): for most players, and then for a leader."""
    bids = np.arange(len(tables[0]))[:, None]
    won = (bids + MISSES).clip(0, len(bids) - 1)
    points = np.concatenate([table[bids, won] for table in tables])
    return np.asarray(points - NEAR * np.abs(MISSES), np.float32)


def worth_rows(views: Views, bids: Int8s) -> Indices:
    """The row of `worth_of_misses` for each of the mover's bids."""
    board = views.board
    leading = (board.standing.leading & (steps(board.rules.players) == views.place)).any(axis=0)
    return np.asarray(bids + np.intp(board.cards + 1) * leading)


def expected_points(views: Views, found: Options, chances: Float32s) -> Float32s:
    """(candidate, deal), under this table's scoring. Minus infinity where not legal."""
    scoring, cards = views.board.rules.scoring, views.board.cards
    worth = worth_of_misses([points_table(scoring, cards, lead) for lead in (False, True)])
    points = np.einsum("cdm,cdm->cd", chances, worth.take(worth_rows(views, found.bids), axis=0))
    return np.where(found.legal, points, np.float32(-np.inf))


def best(found: Options, points: Float32s) -> Int8s:
    """Ties, to within rounding, go by the move itself, so that a hand's order never matters."""
    move: Int8s = (found.moves * ones(points >= points.max(axis=0) - 1e-4)).max(axis=0)
    return move


@dataclass(frozen=True)
class Strong:
    """The `strong` bot, which makes the move that its network expects to score most."""

    def values(self, views: Views) -> tuple[Options, Float32s]:
        found = options(views)
        wanted = found.legal.sum(axis=0) > 1
        layers = trained()["bid" if views.board.bidding else "play"]
        return found, expected_points(views, found, forecast(layers, found, wanted))

    def play(self, views: Views, rng: Generator) -> Int8s:
        return sparingly(views, lambda some, _: best(*self.values(some)))

    bid = play
