"""A poll's odds, and the table that gives each chance beside what it assumes."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...classroom.poll import Poll
from ...coach.advice import Advice, Option, advice
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...odds.intervals import plus_or_minus
from ...rules.showing.words import percentage
from ...rules.view import Move
from ..controls import group

TITLE = "Chance of making it"
BIDS_SHOWN = 5  # as many as fit across the board


class PollOdds(NamedTuple):
    """What the board reveals last."""

    simulated: Advice
    exact: Fraction | None  # the chance of winning the trick, where one card can be counted

    @property
    def best_by_counting(self) -> list[Move]:
        """The bids that pay best by the exact chance. There are none if there is no such chance."""
        if self.exact is None:
            return []
        view = self.simulated.view
        pays = partial(view.rules.scoring.points, leading=view.seat in view.leaders, cards=1)
        points = {
            bid: self.exact * pays(bid, 1) + (1 - self.exact) * pays(bid, 0)
            for bid in (0, 1)
            if bid != view.barred
        }
        return [bid for bid in points if points[bid] == max(points.values())]

    @property
    def verdict(self) -> str:
        """The best bid, and the other one if the simulation and the count disagree."""
        counted = self.best_by_counting
        if counted and not any(self.simulated.of(bid).best for bid in counted):
            simulated = self.simulated.options[0].move
            return f"Bid {simulated} by the simulation, but {counted[0]} by the exact count."
        return self.simulated.verdict


def poll_odds(poll: Poll) -> PollOdds:
    return PollOdds(advice(poll.view), poll.exact_chance())


def chances_table(odds: PollOdds) -> Markup:
    """A column for each of the best bids, and a row for each way of reckoning its chance."""
    view = odds.simulated.view
    best = [option.move for option in odds.simulated.options[:BIDS_SHOWN]]
    options = [odds.simulated.of(bid) for bid in view.legal_moves() if bid in best]
    well = [_estimate(option.chance, option.error) for option in options]
    rows: list[list[object]]
    if view.cards > 1:
        rows = [
            [_label("As most people play it"), *map(_usual, options)],
            [_label("Played well"), *well],
        ]
    else:  # one card plays itself
        rows = [[_label("Simulated", "if the others bid as people do, slips and all"), *well]]
    if odds.exact is not None:
        assumed = "if each earlier bidder made the bid that paid them best"
        label = _label("Exact", assumed if view.bids_made else "by counting, with no bid heard")
        made = (odds.exact if option.move == 1 else 1 - odds.exact for option in options)
        rows.append([label, *map(_counted, made)])
    head = [TITLE, *(f"Bid {option.move}" for option in options)]
    table = grid(head, rows, class_="oh-list oh-big oh-chances")
    return group(table, kind="oh-sideways", tabindex=0, role="group", aria_label=TITLE)


def _label(name: str, assumes: str = "") -> Markup:
    return joined(name, bool(assumes) and tag("small", f" {assumes}"))


def _estimate(chance: float, error: float) -> Markup:
    reach = error > 0 and tag("small", plus_or_minus(error))
    return joined(percentage(chance, certain=not error), reach)


def _usual(option: Option) -> Markup:
    assert option.usual is not None  # every bid has one
    return _estimate(option.usual, option.usual_error or 0)


def _counted(chance: Fraction) -> str:
    """To a tenth of a point, but never rounded to never or always."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"
