"""The `people` bot: it mostly finds `strong`'s move, and errs about as often as people do.

The nearer two moves are in worth, the likelier it is to take the wrong one. The numbers here were
fitted to two public records of real games, which docs/bots.md cites.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..sim.codes import Indices, Int8s, Mask, steps, tally
from ..sim.views import Views, sparingly
from .features import Float32s
from .small_network import scores
from .strong import options

# A doubt is a number of points. A move that is one doubt worse than another is chosen e times
# less often. Where a figure is given by hand size, the sizes between are interpolated.
BID_DOUBT = {1: 1.3, 3: 0.9, 6: 0.9, 9: 1.55}
HOPE = {1: 1.0, 3: 0.8, 6: 0.6, 9: -0.05}  # the points that a higher bid wrongly seems to add
FAR = 0.13  # multiplies the chance of a bid that is two or more from the best
BID_LAPSE = 0.005  # the share of bids made with no thought, so that none is out of the question
CAREFUL_DOUBT, CARELESS_DOUBT = 0.02, 5.0
CARELESS = {"leading": 0.33, "following": 0.33, "void": 0.26}  # the share of cards so played


@dataclass(frozen=True)
class People:
    """The `people` bot, which chooses at random and favours the better moves."""

    lean: float = 0.0  # tricks added to a bid, on average, where the rules leave room

    def _bid_chances(self, views: Views) -> Float32s:
        """(bid, deal), for every bid from 0 to the hand size."""
        found, cards = options(views), views.board.cards
        hope, doubt = (np.interp(cards, [*by], [*by.values()]) for by in (HOPE, BID_DOUBT))
        chances = np.zeros((cards + 1, len(views.place)), np.float32)
        rated = scores(found)
        off = found.moves - np.take_along_axis(found.moves, rated.argmax(axis=0)[None], axis=0)
        considered = shares((rated + hope * off) / doubt + math.log(FAR) * (np.abs(off) > 1))
        np.put_along_axis(chances, found.moves.astype(np.intp), considered, axis=0)
        allowed = steps(cards + 1) != views.barred
        less = math.floor(self.lean)
        more = self.lean - less
        leaning = (1 - more) * _moved(chances, less, allowed)
        leaning += more * _moved(chances, less + 1, allowed)
        evenly = allowed / allowed.sum(axis=0)
        return np.asarray((1 - BID_LAPSE) * leaning + BID_LAPSE * evenly, np.float32)

    def _card_chances(self, views: Views) -> Float32s:
        """(slot, deal). Identical cards in one hand each have their own share."""
        follows = (views.suits == views.led).any(axis=0)
        careless = np.where(follows, CARELESS["following"], CARELESS["void"])
        if views.board.turn == 0:
            careless[:] = CARELESS["leading"]
        rated = scores(options(views))
        with_care, without = shares(rated / CAREFUL_DOUBT), shares(rated / CARELESS_DOUBT)
        return np.asarray((1 - careless) * with_care + careless * without, np.float32)

    def chances(self, views: Views) -> Float32s:
        return self._bid_chances(views) if views.board.bidding else self._card_chances(views)

    def play(self, views: Views, rng: Generator) -> Int8s:
        luck = views.board.luck(rng)

        def choose(some: Views, deals: Indices) -> Int8s:
            rows = _drawn(self.chances(some), luck[deals])
            return rows if some.board.bidding else some.hand[rows, np.arange(len(rows))]

        return sparingly(views, choose)

    bid = play


def shares(liking: Float32s) -> Float32s:
    weights = np.exp(liking - liking.max(axis=0))
    return np.asarray(weights / weights.sum(axis=0), np.float32)


def _moved(chances: Float32s, tricks: int, allowed: Mask) -> Float32s:
    """Each bid moved by so many tricks, as far as the hand size. One that would be barred stays."""
    if tricks == 0:
        return chances
    moved = np.zeros_like(chances)
    for bid, chance in enumerate(chances):
        to = min(max(bid + tricks, 0), len(chances) - 1)
        moved[to] += chance * allowed[to]
        moved[bid] += chance * ~allowed[to]
    return moved


def _drawn(chances: Float32s, luck: Float32s) -> Int8s:
    """A row for each deal, by its chances. One that has no chance is never picked."""
    so_far = chances.copy()
    for row in range(1, len(so_far)):  # far faster than cumsum down a short axis
        so_far[row] += so_far[row - 1]
    return tally(so_far < luck * so_far[-1])
