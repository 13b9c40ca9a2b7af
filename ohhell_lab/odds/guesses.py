"""A guess at what each bid is worth, from `strong`'s own forecast, with no card played out.

It takes a millisecond. So it draws a first picture, and shows which bids deserve deals.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..bots import strong
from ..bots.hidden import layouts
from ..bots.network import MISSES, trained
from ..bots.search import Positions
from ..rules.house import Rules
from ..rules.view import View
from ..sim.rounds import points_table
from ..sim.single import as_batch
from ..sim.views import Views
from .intervals import Float64s
from .loose import LooseView
from .seating import GOOD_PLAYER, PEOPLE, Seating
from .trials import DEALT, MADE, MEASURES, POINTS, SCORED, TRIED, mean_of

CLOSE = 0.04  # of the stakes: a smaller gap between the best two bids makes a close choice
POSITIONS = 32  # that a guess at a loose question is averaged over


@dataclass(frozen=True)
class Guess:
    """The forecasts for some positions, added up as trials are: (measure, bid)."""

    sums: Float64s

    def mean(self, measure: int) -> Float64s:
        return mean_of(self.sums, measure)

    def behind(self, rules: Rules, cards: int) -> Float64s:
        """(bid,): how far each trails the best, as a share of the stakes."""
        points = np.where(self.sums[TRIED] > 0, self.mean(SCORED), -np.inf)
        at_stake = max(stakes(rules, cards), stakes(rules, cards, int(points.argmax())))
        return np.asarray((points.max() - points) / at_stake)


def stakes(rules: Rules, cards: int, bid: int | None = None) -> float:
    """The points between making that bid, or a usual one, and missing by one."""
    table = points_table(rules.scoring, cards)
    bid = max(round(cards / rules.players) if bid is None else bid, 1)
    near = table[bid - 1 : bid + 1, bid - 1 : bid + 1]
    return float(np.ptp(near) or np.ptp(table) or 1)


def forecasts(views: Views) -> Float64s:
    """(measure, bid, deal). A bid that `strong` does not consider is guessed never to be made."""
    board, deals = views.board, np.arange(len(views.place))
    found = strong.options(views)
    chances = strong.forecast(trained()["bid"], found, np.ones(len(deals), bool))
    rated = strong.expected_points(views, found, chances)
    worst = points_table(board.rules.scoring, board.cards, True).min()

    sums = np.zeros((len(MEASURES), board.cards + 1, len(deals)))
    sums[DEALT] = 1
    sums[TRIED] = np.arange(board.cards + 1)[:, None] != views.barred
    sums[MADE, found.moves, deals] = chances[..., MISSES.tolist().index(0)]
    sums[MADE] *= sums[TRIED]
    sums[SCORED] = worst
    sums[SCORED, found.moves, deals] = np.maximum(rated, worst)
    sums[POINTS] = sums[SCORED] * sums[TRIED]
    sums[SCORED] = np.where(sums[TRIED], sums[SCORED], rated.max(axis=0))
    return sums


def is_reliable(seating: Seating) -> bool:
    """A forecast is for `strong`'s own cards, among players who are trying to make their bids."""
    sensible = {GOOD_PLAYER, PEOPLE, "club"}
    return seating.me == GOOD_PLAYER and sensible.issuperset(seating.others)


def guess_for(view: View, seating: Seating) -> Guess:
    views = _some_like(view, seating, np.random.default_rng(0))
    return Guess(forecasts(views).sum(axis=2))


def _some_like(view: View, seating: Seating, rng: Generator) -> Views:
    if not isinstance(view, LooseView):
        return as_batch(view)
    deals = layouts(view, None, POSITIONS, rng, small=view.small).deals
    seats = [seating.players[seat] for seat in view.bidding_order]
    *_, ours = Positions.of(view, deals).before_bidding(seats, rng)
    return ours
