"""A small network that predicts, for each candidate move, how far the bid will be missed by."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..sim.codes import Indices
from ..storage.shipped import DATA
from .features import Float32s

WEIGHTS = DATA / "strong.npz"
MISSES = np.arange(-4, 5)  # tricks won less the bid; the two ends stand for "or worse"
POOLING = 0.25  # keeps the sum over a hand near the size of the other inputs
Layers = dict[str, Float32s]


@dataclass(frozen=True)
class Pass:
    """One pass through the network: its answer, and the layers on the way, for training."""

    encoded: Float32s  # (slot, deal, unit)
    context: Float32s  # (deal, unit)
    moves: Float32s  # (candidate, unit)
    first: Float32s
    second: Float32s
    chances: Float32s  # (candidate, miss)


def relu(units: Float32s, bias: Float32s) -> Float32s:
    """In place. Against a single number, `clip` is three times as fast as `maximum`."""
    units += bias
    return units.clip(0, np.inf, out=units)


def predict(
    layers: Layers,
    cards: Float32s,
    table: Float32s,
    deal: Indices,
    moves: Indices | Float32s,
    possible: NDArray[np.bool_],
) -> Pass:
    """Each candidate is a `deal` and its move: the slot of a card, or the features of a bid.

    Every card is encoded alike and the hand is their sum, so neither order nor size matters.
    """
    flat = cards.reshape(-1, cards.shape[-1]) @ layers["card"]
    encoded = relu(flat, layers["card_bias"]).reshape(*cards.shape[:2], flat.shape[-1])
    context = np.concatenate([encoded.sum(axis=0) * POOLING, table], axis=1)
    by_slot = moves.ndim == 1
    chosen = flat.take(moves.astype(np.intp) * len(table) + deal, axis=0) if by_slot else moves
    first = chosen @ layers["move"]
    first = relu(first, (context @ layers["context"] + layers["first_bias"]).take(deal, axis=0))
    second = relu(first @ layers["second"], layers["second_bias"])
    scores = (second @ layers["miss"] + layers["miss_bias"]).clip(-30, 30)
    chances = np.exp(scores) * possible
    chances /= (chances @ np.ones(len(MISSES), np.float32))[:, None]
    return Pass(encoded, context, np.asarray(chosen, np.float32), first, second, chances)


def unpacked(arrays: dict[str, Float32s]) -> dict[str, Layers]:
    """From 'bid.card', 'play.card' ... to one set of layers for bidding and one for playing."""
    return {
        half: {k.removeprefix(f"{half}."): v for k, v in arrays.items() if k.startswith(f"{half}.")}
        for half in ("bid", "play")
    }


@cache
def trained() -> dict[str, Layers]:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return unpacked(dict(file))
