"""Positions that look like puzzles, drawn from many fresh rounds at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..bots.people import People
from ..bots.search import alike
from ..coach.ideas import Idea
from ..odds.guesses import stakes
from ..odds.intervals import Float64s
from ..rules.reading.views import in_a_game
from ..rules.view import Move, View
from ..sim.codes import steps
from ..sim.deals import deal
from ..sim.rounds import Rounds
from ..sim.single import one_view
from .moments import ALIKE, Moment
from .puzzles import EASY, HARD, LEVELS, MEDIUM, WIDE, classic_point
from .wanted import BID, HOOKED, KINDS, Wanted

LENGTH = 10  # of a shortlist
CARDS_DEALT = 16_000  # for one shortlist
FEWEST_DEALS, MOST_DEALS = 24, 1_000
# A puzzle is seldom set after the player's own slip, or after anybody's blunder, which would make
# the position hard to believe. Both are in points at classic stakes.
SLIP, BLUNDER = 1.0, 3.0
OFTEN_MISSED = 0.15  # by `people`. Carelessness alone misses a choice of two cards a little less
LONG_HISTORY = 24  # cards played. More are hard to take in, and slow to find hidden hands for
ANY_LEVEL = {EASY: 0.1, MEDIUM: 0.3, HARD: 1.0}  # the weights of the levels, if none is preferred
SELDOM = 0.003  # the weight of what is not preferred


class Candidate(NamedTuple):
    """A position that looks like a puzzle."""

    lot: float  # the highest lots are a sample in proportion to promise
    view: View
    best: list[Move]  # by the ratings
    signs: list[str]


def _moments(wanted: Wanted, cards: int, rng: Generator) -> Iterator[tuple[Moment, Float64s]]:
    """Each turn of rounds between `people`, with a weight for how sound each has been so far."""
    rules = wanted.rules
    deals = min(max(CARDS_DEALT // (rules.players * cards), FEWEST_DEALS), MOST_DEALS)
    rounds = Rounds(rules, deal(rules, cards, deals, rng))
    point = classic_point(rules, cards)
    last_trick = 0 if wanted.kind in (BID, HOOKED) else cards - 1  # which leaves no choice
    spoilt = np.zeros((rules.players, deals), bool)
    while rounds.board.bidding or rounds.board.trick < last_trick:
        views = rounds.views()
        moment = Moment.of(views, point, rng)
        mover = steps(rules.players) == views.place
        yield moment, np.where((spoilt & mover).any(axis=0), SELDOM**2, 1)
        moves = People().play(views, rng)
        spoilt |= moment.cost(moves) > np.where(mover, SLIP, BLUNDER)
        rounds.move(moves)


def _promise(moment: Moment, wanted: Wanted) -> Float64s:
    """(deal,): how much each position is wanted, from 0 up."""
    views = moment.views
    fits = np.isin(moment.kinds, [KINDS.index(kind) for kind in wanted.kinds])
    if wanted.last_round:  # the ratings know nothing of who will win the game
        lost = (views.need < 0) | (views.need > len(views.hand))
        has_a_choice = np.isfinite(moment.behind).sum(axis=0) > 1
        return np.asarray(fits & has_a_choice & (lost == (wanted.idea == Idea.SPOIL)), float)
    club_errs = moment.cost(moment.by_club) > ALIKE
    often_missed = (moment.chances * moment.best).sum(axis=0) <= 1 - OFTEN_MISSED
    weights = ANY_LEVEL
    if wanted.level:
        weights = dict.fromkeys(LEVELS, 0.1 if wanted.idea else SELDOM) | {wanted.level: 1.0}
    lead = moment.lead
    weight = np.select([club_errs, lead >= WIDE], [weights[HARD], weights[EASY]], weights[MEDIUM])
    # A longer lead is likelier to hold, and a longer hand gives more to think about.
    weight *= np.minimum(lead / wanted.least_lead, 1.8) ** 3
    weight *= 1 if views.board.bidding else min(len(views.hand) - 1, 3) ** 2 / 3
    weight /= 1 + (views.board.plays / LONG_HISTORY) ** 6
    if wanted.idea:
        weight *= moment.chance_of(wanted.idea) ** 6
    elif wanted.leaning:
        weight *= moment.chance_of(wanted.leaning) + 0.05
    return np.asarray(weight * (fits & (lead >= wanted.least_lead) & (club_errs | often_missed)))


def _in_a_close_game(view: View, ahead: bool, rng: Generator) -> View:
    """One rival is within a round of us, and the others are out of the race."""
    swing = max(round(stakes(view.rules, view.cards)), 2)
    ours = int(rng.integers(6 * swing, 8 * swing))
    others = ours - rng.integers(2 * swing, 3 * swing, view.rules.players - 1)
    alive = [
        0 <= (view.bids[seat] or 0) - view.won[seat] <= len(view.hand)
        for seat in range(view.rules.players)
        if seat != view.seat
    ]
    rival = np.argmax(rng.random(len(others)) + alive)
    others[rival] = ours + rng.integers(1 - swing, 0 if ahead else swing)
    return in_a_game(view, np.insert(others, view.seat, ours).tolist(), [])


def shortlist(wanted: Wanted, length: int, rng: Generator, sign: str = "") -> list[Candidate]:
    """Up to so many positions of one hand size, drawn by their promise. All show any `sign`."""
    drawn: list[Candidate] = []
    for moment, soundness in _moments(wanted, int(rng.choice(wanted.sizes)), rng):
        lots = _promise(moment, wanted) * soundness / rng.exponential(size=len(soundness))
        if sign:
            lots *= moment.signs.get(sign, False)
        to_beat = drawn[-1].lot if len(drawn) == 2 * length else 0
        for n in np.argsort(-lots)[:length].tolist():
            if lots[n] > to_beat:
                signs = [name for name, shown in moment.signs.items() if shown[n]]
                view = one_view(moment.views, n)
                drawn.append(Candidate(lots[n], view, moment.best_in(n), signs))
        drawn = sorted(drawn, key=lambda each: -each.lot)[: 2 * length]
    if wanted.last_round:
        ahead = wanted.idea == Idea.SPOIL
        drawn = [each for each in drawn if len(set(alike(each.view).values())) > 1][:length]
        return [each._replace(view=_in_a_close_game(each.view, ahead, rng)) for each in drawn]
    return [each for each in drawn if len(set(map(alike(each.view).get, each.best))) == 1][:length]
