"""The `people` bot: it mostly finds `strong`'s move, and errs about as often as people do.

The nearer two moves are in worth, the likelier it is to take the wrong one. The numbers here were
fitted to two public records of real games, which docs/bots.md cites.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.random import Generator

from ..sim.codes import NO_TRUMP, Indices, Int8s, Mask, ones, steps, tally
from ..sim.views import Views, sparingly
from .features import Float32s
from .small_network import scores
from .strong import options

# A doubt is a number of points, at classic stakes. A move that is one doubt worse than another is
# chosen e times less often. Where a figure is given by hand size, those between are interpolated.
BID_DOUBT = {1: 1.6, 2: 1.05, 3: 0.95, 6: 1.05, 9: 1.85}
HOPE = {
    1: 0.5,
    2: 1.0,
    3: 0.85,
    6: 0.6,
    9: 0.0,
}  # the points that a higher bid wrongly seems to add
TRUMP_HOPE, SIDE_CARD_HOPE = 2.4, -4.0  # in place of that, with one card in a round with trumps
FAR = 0.2  # multiplies a bid's chance, for each trick past the first that it is from the best
BID_LAPSE = 0.005  # the share of bids made with little thought, so that none is out of the question
LAPSE_FALL = 0.2  # multiplies such a bid's chance, for each trick that it is from the best
CAREFUL_DOUBT, CARELESS_DOUBT = 0.02, 5.0
CARELESS = {"leading": 0.33, "following": 0.33, "void": 0.25}  # the share of cards so played


@dataclass(frozen=True)
class People:
    """The `people` bot, which chooses at random and favours the better moves."""

    lean: float = 0.0  # tricks added to a bid, on average, where the rules leave room

    def _bid_chances(self, views: Views) -> Float32s:
        """(bid, deal), for every bid from 0 to the hand size."""
        found, cards = options(views), views.board.cards
        rated = scores(views, found)
        favourite = np.take_along_axis(found.moves, rated.argmax(axis=0)[None], axis=0)
        off = found.moves - favourite
        liking = (rated + _hope(views) * off) / _by_size(BID_DOUBT, cards)
        liking += np.float32(math.log(FAR)) * (np.abs(off) - ones(off != 0))
        chances = np.zeros((cards + 1, len(views.place)), np.float32)
        np.put_along_axis(chances, found.moves.astype(np.intp), shares(liking), axis=0)
        allowed = steps(cards + 1) != views.barred
        lapses = _lapses(cards).take(favourite[0], axis=1) * allowed
        chances *= 1 - BID_LAPSE
        if self.lean:
            less = math.floor(self.lean)
            lower, higher = (_moved(chances, tricks, allowed) for tricks in (less, less + 1))
            chances = (less + 1 - self.lean) * lower + (self.lean - less) * higher
        return np.asarray(chances + lapses * (BID_LAPSE / lapses.sum(axis=0)), np.float32)

    def _card_chances(self, views: Views) -> Float32s:
        """(slot, deal). Identical cards in one hand each have their own share."""
        follows = (views.suits == views.led).any(axis=0)
        careless = np.where(follows, CARELESS["following"], CARELESS["void"]).astype(np.float32)
        if views.board.turn == 0:
            careless[:] = CARELESS["leading"]
        rated = scores(views, options(views))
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


def _by_size(figures: dict[int, float], cards: int) -> np.float32:
    return np.float32(np.interp(cards, [*figures], [*figures.values()]))


def _hope(views: Views) -> Float32s:
    """(deal,). With one card, people are tempted by a low trump, and hardly ever by a side card."""
    board = views.board
    hope = np.full(len(views.place), _by_size(HOPE, board.cards))
    if len(views.hand) == 1:
        hope[board.trump != NO_TRUMP] = SIDE_CARD_HOPE
        hope[views.suits[0] == board.trump] = TRUMP_HOPE
    return hope


@cache
def _lapses(cards: int) -> Float32s:
    """(bid, best bid): how likely each bid is in a lapse, beside the best."""
    bids = np.arange(cards + 1)
    return np.asarray(LAPSE_FALL ** np.abs(bids[:, None] - bids), np.float32)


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
