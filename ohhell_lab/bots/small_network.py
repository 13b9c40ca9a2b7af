"""A much smaller network than `strong`'s, taught to rank moves as it does.

Every array has the deals on its last axis, as the simulator's do, so nothing is transposed.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..storage.shipped import DATA
from .features import Float32s
from .network import POOLING, Layers, relu, unpacked
from .strong import Options

WEIGHTS = DATA / "small_network.npz"


@dataclass(frozen=True)
class SmallPass:
    """One pass through the small network: its scores, and the layers on the way, for training."""

    encoded: Float32s  # (unit, slot, deal)
    context: Float32s  # (unit, deal)
    hidden: Float32s  # (unit, candidate, deal)
    scores: Float32s  # (candidate, deal), in points. Only their differences mean anything


def _through(weights: Float32s, inputs: Float32s) -> Float32s:
    flat = weights @ inputs.reshape(len(inputs), -1)
    return flat.reshape(len(weights), *inputs.shape[1:])


def score_moves(layers: Layers, cards: Float32s, table: Float32s, moves: Float32s) -> SmallPass:
    """`cards` and `moves` are (feature, slot or candidate, deal), and `table` (feature, deal)."""
    encoded = relu(_through(layers["card"], cards), layers["card_bias"][:, None, None])
    context = np.concatenate([encoded.sum(axis=1) * POOLING, table])
    shared = layers["context"] @ context + layers["hidden_bias"][:, None]
    hidden = relu(_through(layers["move"], moves), shared[:, None])
    return SmallPass(encoded, context, hidden, _through(layers["score"], hidden)[0])


def inputs(found: Options) -> tuple[Float32s, Float32s, Float32s]:
    seen = found.seen
    return seen.card_rows, seen.table_rows, seen.card_rows if found.rows is None else found.rows


def scores(found: Options) -> Float32s:
    """(candidate, deal). Minus infinity where not legal."""
    layers = _trained()["play" if found.rows is None else "bid"]
    return np.where(found.legal, score_moves(layers, *inputs(found)).scores, np.float32(-np.inf))


@cache
def _trained() -> dict[str, Layers]:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return unpacked(dict(file))
