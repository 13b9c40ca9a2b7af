"""A much smaller network than `strong`'s, taught to rate moves as it does under any scoring.

Every array has the deals on its last axis, as the simulator's do, so nothing is transposed.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ..rules.scoring import SCORINGS, Scoring
from ..sim.codes import Mask
from ..sim.rounds import points_table
from ..sim.views import Views
from ..storage.shipped import DATA
from .features import Float32s
from .network import MISSES, POOLING, Layers, relu, unpacked
from .strong import Options, worth_of_misses, worth_rows

WEIGHTS = DATA / "small_network.npz"
CARD_SCALE = 0.1  # brings points near the size of the network's other numbers
_MISSES = MISSES.astype(np.int8)[:, None, None]


@dataclass(frozen=True)
class SmallInputs:
    """The moves on offer in many deals, as the small network takes them."""

    cards: Float32s  # (feature, slot, deal)
    table: Float32s  # (feature, deal)
    moves: Float32s  # (feature, candidate, deal)
    # Both are (miss, candidate, deal). Cards are all played for one bid, so share one candidate.
    possible: Mask
    worth: Float32s  # in points, at classic stakes


@dataclass(frozen=True)
class SmallPass:
    """One pass through the small network: its scores, and the layers on the way, for training."""

    encoded: Float32s  # (unit, slot, deal)
    context: Float32s  # (unit, deal)
    hidden: Float32s  # (unit, candidate, deal)
    chances: Float32s | None  # (miss, candidate, deal), for bids
    scores: Float32s  # (candidate, deal), in points. Only their differences mean anything


def through(weights: Float32s, inputs: Float32s) -> Float32s:
    flat = weights @ inputs.reshape(len(inputs), -1)
    return flat.reshape(len(weights), *inputs.shape[1:])


def score_moves(layers: Layers, given: SmallInputs, bidding: bool) -> SmallPass:
    encoded = relu(through(layers["card"], given.cards), layers["card_bias"][:, None, None])
    context = np.concatenate([encoded.sum(axis=1) * POOLING, given.table])
    shared = layers["context"] @ context + layers["hidden_bias"][:, None]
    hidden = relu(through(layers["move"], given.moves), shared[:, None])
    if not bidding:
        # For a card it gives only the change in each miss's chance, which is far quicker.
        by_unit = layers["miss"].T @ at_stake(given)
        return SmallPass(encoded, context, hidden, None, np.einsum("ucd,ud->cd", hidden, by_unit))
    chances = through(layers["miss"], hidden)
    np.exp(chances.clip(-30, 30, out=chances), out=chances)
    chances *= given.possible
    chances /= chances.sum(axis=0)
    scores = np.einsum("mcd,mcd->cd", chances, given.worth)
    return SmallPass(encoded, context, hidden, chances, scores)


def at_stake(given: SmallInputs) -> Float32s:
    """(miss, deal), for cards: how far each miss that can still happen is above their average."""
    possible, worth = given.possible[:, 0].astype(np.float32), given.worth[:, 0]
    average = np.einsum("md,md->d", possible, worth) / possible.sum(axis=0)
    possible *= CARD_SCALE
    return np.asarray((worth - average) * possible)


def small_inputs(views: Views, found: Options) -> SmallInputs:
    board, seen = views.board, found.seen
    some = slice(None) if board.bidding else slice(1)
    least, most = (end[some].clip(-4, 4) for end in (found.least, found.most))
    worth = _worth_at_classic_stakes(board.rules.scoring, board.rules.players, board.cards)
    return SmallInputs(
        seen.card_rows,
        seen.table_rows,
        seen.card_rows if found.rows is None else found.rows,
        (least <= _MISSES) & (most >= _MISSES),
        worth.take(worth_rows(views, found.bids[some]), axis=1),
    )


@lru_cache(maxsize=64)
def _worth_at_classic_stakes(scoring: Scoring, players: int, cards: int) -> Float32s:
    """(miss, row). A scoring that is multiplied by ten gives the same numbers."""
    classic = _stakes(points_table(SCORINGS["classic"], cards), players)
    tables = [points_table(scoring, cards, leading) for leading in (False, True)]
    scaled = [(table - table[0, 0]) / _stakes(table, players) * classic for table in tables]
    return np.ascontiguousarray(worth_of_misses(scaled).T)


def _stakes(points: NDArray[np.int32], players: int) -> float:
    """What one trick can change the score by, on average over the usual bids."""
    usual = range(ceil((len(points) - 1) / players) + 1)
    swing = np.mean([np.ptp(points[bid, max(bid - 1, 0) : bid + 2]) for bid in usual])
    return float(swing or np.ptp(points) or 1)


def scores(views: Views, found: Options) -> Float32s:
    """(candidate, deal): points, at classic stakes. Minus infinity where not legal."""
    bidding, given = views.board.bidding, small_inputs(views, found)
    if found.counted is None:
        rated = score_moves(_trained()["bid" if bidding else "play"], given, bidding).scores
    else:
        rated = np.einsum("cdm,mcd->cd", found.counted, given.worth)
    return np.where(found.legal, rated, np.float32(-np.inf))


@cache
def _trained() -> dict[str, Layers]:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return unpacked(dict(file))
