"""The two bots with no plan: `random` and `greedy`."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..sim.codes import RANK, Int8s, either, ones, steps, tally
from ..sim.views import Views
from .winners import count_winners, nearest_legal_bid


def favourite(views: Views, liking: Int8s) -> Int8s:
    """The legal card with the highest liking, which must be above zero."""
    liking = liking * ones(views.legal)
    # Ties go by the card and not by its slot, so the order of a hand never matters.
    card: Int8s = (views.hand * ones(liking == liking.max(axis=0))).max(axis=0)
    return card


def _below(limits: Int8s, rng: Generator) -> Int8s:
    """A random number from zero up to each limit, exclusive."""
    bits = rng.bit_generator.random_raw((len(limits) + 3) // 4).view(np.uint16)[: len(limits)]
    return np.asarray((bits * limits.astype(np.uint32)) >> 16, np.int8)


@dataclass(frozen=True)
class Random:
    """The `random` bot: any legal bid and any legal card."""

    def chances(self, views: Views) -> NDArray[np.float32]:
        bids = steps(views.board.cards + 1) != views.barred
        allowed = bids if views.board.bidding else views.legal
        return np.asarray(allowed / tally(allowed), np.float32)

    def bid(self, views: Views, rng: Generator) -> Int8s:
        hooked = views.barred >= 0
        bid = _below(views.board.cards + 1 - ones(hooked), rng)
        return bid + ones(hooked & (bid >= views.barred))

    def play(self, views: Views, rng: Generator) -> Int8s:
        skip = _below(tally(views.legal), rng)
        passed = ones(views.legal).copy()
        for slot in range(1, len(passed)):  # far faster than cumsum down a short axis
            passed[slot] += passed[slot - 1]
        card: Int8s = (views.hand * ones(views.legal & (passed == skip + 1))).max(axis=0)
        return card


@dataclass(frozen=True)
class Greedy:
    """The `greedy` bot: it bids its winners, then tries to win every trick whatever it bid."""

    def bid(self, views: Views, rng: Generator) -> Int8s:
        winners = count_winners(views)
        return nearest_legal_bid(views, winners.expected, winners.sure)

    def play(self, views: Views, rng: Generator) -> Int8s:
        board, rank = views.board, views.hand & RANK
        is_trump = views.suits == board.trump
        strength = rank + 16 * ones(is_trump)
        if board.turn == 0:
            return favourite(views, strength)
        cheaply = (is_trump & (views.led != board.trump)) | (board.turn == board.rules.players - 1)
        winning = 32 + either(cheaply, 32 - strength, strength)
        return favourite(views, either(views.beats, winning, 32 - strength))
