"""The `expert` bot: where `strong` sees a close choice, play each option out many times."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..rules.errors import OhHellError
from ..rules.view import Move, View
from ..sim.codes import CARD_OF, Int8s
from ..sim.rounds import points_by_place
from ..sim.single import as_batch, deal_by_deal
from ..sim.views import Views
from .features import Float32s
from .hidden import AsAPerson, layouts
from .people import shares
from .search import alike, play_out
from .strong import Strong

MARGIN = 1.5  # points: a move that strong rates further below its best is not searched
WIDTH = 3  # moves searched at most
PRIOR = 0.25  # the weight of strong's own rating beside the search
DOUBT = 0.4  # it is taken to make a move e times less often for each 0.4 points that it is behind
ENDGAME = 2  # with no more rounds than this to come, it plays for the win
ENDGAME_WIDTH = 5  # the moves that it then searches
POINT = 0.002  # the chance of winning that one point is then worth


@dataclass(frozen=True)
class Expert:
    """The `expert` bot: `strong`, with a search wherever the choice is close.

    `deals` are tried for each of two moves with 20 cards to come, and more as fewer remain.
    """

    deals: int = 1_200

    def choose(self, view: View, rng: Generator) -> Move:
        strong = Strong()
        if len(view.legal_moves()) == 1:
            return view.legal_moves()[0]
        found, points = strong.values(as_batch(view))
        for_the_win = bool(view.totals) and len(view.to_come) <= ENDGAME
        same, rated = alike(view), dict[Move, float]()
        for code, worth in zip(found.moves[:, 0].tolist(), points[:, 0].tolist(), strict=True):
            if worth >= points.max() - MARGIN or (for_the_win and worth > -np.inf):
                move = same[code if view.bidding else CARD_OF[code]]
                rated[move] = max(worth, rated.get(move, worth))
        moves = sorted(rated, key=lambda move: (-round(rated[move], 4), move))
        moves = moves[: ENDGAME_WIDTH if for_the_win else WIDTH]
        if len(moves) == 1:
            return moves[0]
        to_come = max(view.cards * view.rules.players - len(view.plays), 10)
        deals = max(self.deals * 40 // (to_come * len(moves)), 1)
        players = view.rules.players
        try:  # its opponents may be anybody
            hidden = layouts(view, [AsAPerson()] * players, deals, rng)
        except OhHellError:  # voids so tight that no sampled deal happened to fit
            return moves[0]
        played = play_out(view, dict.fromkeys(moves, deals), hidden.deals, [strong] * players, rng)
        scores = points_by_place(played.board).reshape(players, -1, deals)
        # A game is won by the gap to the others, so spoiling their bids counts too.
        place = view.bidding_order.index(view.seat)
        mine = scores[place]
        gap = mine - (scores.sum(axis=0) - mine) / (players - 1)
        value = gap.mean(axis=1) + PRIOR * np.array([rated[move] for move in moves])
        if for_the_win:
            value += played.winning_chances(rng)[place].reshape(-1, deals).mean(axis=1) / POINT
        return moves[int(np.argmax(value))]

    def chances(self, views: Views) -> Float32s:
        """Without searching: the nearer a move is to strong's best, the likelier."""
        found, points = Strong().values(views)
        likely = shares(points / DOUBT)
        if not views.board.bidding:
            return likely
        chances = np.zeros((views.board.cards + 1, len(views.place)), np.float32)
        np.put_along_axis(chances, found.moves.astype(np.intp), likely, axis=0)
        return chances

    def play(self, views: Views, rng: Generator) -> Int8s:
        return deal_by_deal(views, lambda view: self.choose(view, rng))

    bid = play
