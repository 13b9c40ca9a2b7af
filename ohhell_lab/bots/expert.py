"""The `expert` bot: where `strong` sees a close choice, play each option out many times."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..rules.board import Move
from ..rules.errors import OhHellError
from ..rules.view import View
from ..sim.codes import CARD_OF, Bytes
from ..sim.single import as_batch, deal_by_deal
from ..sim.views import Views
from .club import Club
from .hidden import layouts
from .search import alike, play_out
from .strong import Strong

MARGIN = 1.5  # points: a move that strong rates further below its best is not searched
WIDTH = 3  # moves searched at most
PRIOR = 0.25  # the weight of strong's own rating beside the search
# Opponents may be anybody, so bids are read loosely, by table wisdom. It is also far quicker.
ONE_OFF = 0.2


@dataclass(frozen=True)
class Expert:
    """`deals` are tried for each of two moves with 20 cards to come, and more as fewer remain."""

    deals: int = 1_200

    def choose(self, view: View, rng: Generator) -> Move:
        strong = Strong()
        if len(view.legal_moves()) == 1:
            return view.legal_moves()[0]
        found, points = strong.values(as_batch(view))
        same, rated = alike(view), dict[Move, float]()
        for code, worth in zip(found.moves[:, 0].tolist(), points[:, 0].tolist(), strict=True):
            if worth >= points.max() - MARGIN:
                move = same[code if view.bidding else CARD_OF[code]]
                rated[move] = max(worth, rated.get(move, worth))
        moves = sorted(rated, key=lambda move: (-round(rated[move], 4), move))[:WIDTH]
        if len(moves) == 1:
            return moves[0]
        to_come = max(view.cards * view.rules.players - len(view.plays), 10)
        deals = max(self.deals * 40 // (to_come * len(moves)), 1)
        try:
            hidden = layouts(view, Club(), deals, rng, ONE_OFF)
        except OhHellError:  # voids so tight that no sampled deal happened to fit
            return moves[0]
        scores = play_out(view, moves, hidden.deals, strong, strong, rng).points
        # A game is won by the gap to the others, so spoiling their bids counts too.
        mine = scores[view.bidding_order.index(view.seat)]
        gap = mine - (scores.sum(axis=0) - mine) / (view.rules.players - 1)
        prior = PRIOR * np.array([rated[move] for move in moves])
        return moves[int(np.argmax(np.average(gap, axis=1, weights=hidden.weights) + prior))]

    def play(self, views: Views, rng: Generator) -> Bytes:
        return deal_by_deal(views, lambda view: self.choose(view, rng))

    bid = play
