"""Judging the moves that a player made: what each cost, and what some bots would have lost."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from copy import copy
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from ..bots.bot import LEVELS, BotLike
from ..bots.evidence import chances
from ..odds.chunks import Workers, one_thread, progress_bar
from ..odds.costs import Z80, CostJudgement
from ..odds.guesses import stakes
from ..odds.intervals import Z95
from ..odds.judgement import PRECISION, Judgement
from ..odds.seating import Opponents
from ..rules.errors import OhHellError
from ..rules.reading.arguments import plain
from ..rules.view import Move, View
from ..sim.codes import CARD_OF
from ..sim.deals import deal
from ..sim.rounds import Rounds, points_by_place
from ..sim.single import as_batch
from ..sim.standing import Standing
from ..storage.games import Moves
from ..storage.reviews import Verdict
from .advice import Advice, Option
from .positions import before_card, earlier, moves_before, trump_source

YARDSTICKS = ("greedy", "people", "strong")  # the bots that mark a rating's scale, worst first
USUAL_PRECISION = 1 / 3  # points
USUAL_STAKES = 10  # points. Where less hangs on a bid, the usual precision is finer to match
FINEST_PRECISION = 0.01
PAR_DEALS = 500  # par is then about as well known as the best bid's points, which it is set against
LONG_REVIEW = 1_500  # cards in all the decisions' rounds. That takes some seconds, so use workers


@dataclass(frozen=True)
class Decision:
    """One move that a player chose, with the advice for that position."""

    round: int  # from 1
    view: View
    move: Move
    advice: Advice
    is_the_hint: bool  # are these a hint's own figures?
    marks: Mapping[str, float]  # what each of the YARDSTICKS would give away here, on average
    par: tuple[float, float] | None  # if asked for: an average hand's points, and their error

    @property
    def cost(self) -> float:
        return self.advice.cost(self.move)

    @property
    def cost_error(self) -> float:
        return self.advice.of(self.move).gap_error if self.cost else 0.0

    @property
    def better(self) -> Option:
        """The move that was made, unless it cost something."""
        return self.advice.options[0] if self.cost else self.advice.of(self.move)

    @property
    def verdict(self) -> Verdict:
        marks = {bot: round(points, 3) for bot, points in self.marks.items()}
        idea = self.advice.of(self.move).idea
        return Verdict(self.round, moves_before(self.view), round(self.cost, 3), idea, marks)


def decisions_in(last: View, number: int, not_theirs: Moves) -> Iterator[tuple[View, Move]]:
    """A round's bid, and each card where there was a choice: the position and the move."""
    passed_over = {n for in_round, n in not_theirs if in_round == number}
    moves = last.moves
    for n, seat in enumerate(last.movers):
        if seat == last.seat and n not in passed_over:
            view = earlier(last, n) if n < last.rules.players else before_card(last, n)
            if view.bidding or len(view.legal_moves()) > 1:
                yield view, moves[n]


def cost_precision(precision: object) -> float | None:
    """A caller's `precision=`, which for a review is in points."""
    if (points := plain(precision)) is None:
        return None
    if type(points) in (int, float) and FINEST_PRECISION <= points < inf:
        return float(points)
    raise OhHellError(
        f"A review's precision is in points, from {FINEST_PRECISION} up, such as 0.2, "
        f"not {precision!r:.40}."
    )


def precision_in(view: View, asked: float | None) -> float:
    """The points to within which a cost in this round is wanted."""
    return asked or USUAL_PRECISION * min(stakes(view.rules, view.cards) / USUAL_STAKES, 1)


def assured_in(view: View, asked: float | None) -> float:
    """The same, as half a 95% interval that holds for every cost."""
    return asked or precision_in(view, None) * Z95 / Z80


@dataclass(frozen=True)
class Inquiry:
    """A decision that is being judged. Another process can take a `step`, or `finish` it."""

    round: int
    move: Move
    judgement: Judgement
    precision: float | None = None  # in points, if the caller asked for one
    wants_par: bool = False

    @classmethod
    def of_the_cost(
        cls,
        number: int,
        view: View,
        move: Move,
        play: Opponents,
        me: BotLike | None = None,
        seed: int = 0,
        precision: float | None = None,
    ) -> "Inquiry":
        """One that stops short of a hint's figures, unless the precision is finer than theirs."""
        within, asked = precision_in(view, precision), precision is not None
        judgement = CostJudgement(view, play, me, seed, move, within, past_the_hint=asked)
        return cls(number, move, judgement, precision)

    @property
    def view(self) -> View:
        return self.judgement.view

    def step(self) -> "Inquiry | Decision":
        """A little work. This inquiry is left as it was."""
        judgement = copy(self.judgement)
        of_a_chance = None if self.precision is None else PRECISION  # which lifts the limit on work
        judgement.add(judgement.next_step(of_a_chance)())
        if not judgement.settled(of_a_chance):
            return replace(self, judgement=judgement)
        advice = Advice(judgement)
        is_the_hint = not isinstance(judgement, CostJudgement)
        par = _par(judgement, self.round) if self.wants_par else None
        return Decision(self.round, self.view, self.move, advice, is_the_hint, _marks(advice), par)

    def finish(self) -> Decision:
        found = self.step()
        while isinstance(found, Inquiry):
            found = found.step()
        return found


def _marks(advice: Advice) -> dict[str, float]:
    """Each move's cost, weighted by how likely each bot is to make it."""
    views = as_batch(advice.view)
    moves: Sequence[Move] = range(advice.view.cards + 1)
    if not advice.view.bidding:
        moves = [CARD_OF[int(card)] for card in views.hand[:, 0]]
    costs = {option.move: advice.cost(option.move) for option in advice.options}
    paid = np.array([costs.get(move, 0.0) for move in moves])
    rng = np.random.default_rng(0)
    return {bot: float(paid @ chances(LEVELS[bot].player, views, rng)[:, 0]) for bot in YARDSTICKS}


def _par(judgement: Judgement, number: int) -> tuple[float, float]:
    """What that seat scores in this round with an average hand, and its error."""
    view, seating = judgement.view, judgement.seating
    rng = np.random.default_rng([judgement.seed, number])
    place = view.bidding_order.index(view.seat)
    rules = view.rules.replace(trump=trump_source(view))
    table = [seating.players[seat] for seat in view.bidding_order]
    deals = PAR_DEALS // (2 if seating.has_functions else 1)
    leaders = Standing.of(view)
    with one_thread():
        board = Rounds(rules, deal(rules, view.cards, deals, rng), leaders).finish(table, rng)
    points = points_by_place(board)[place]
    return float(points.mean()), float(points.std() / deals**0.5)


def finished(inquiries: Sequence[Inquiry], pool: Workers) -> Generator[Decision, None, None]:
    """Each one's decision, in order. Closing this, or an interrupt, abandons the rest."""
    views = [each.view for each in inquiries]
    finest = min([USUAL_PRECISION, *(each.precision for each in inquiries if each.precision)])
    cards = sum(view.cards * view.rules.players for view in views)
    long = cards * (USUAL_PRECISION / finest) ** 2 >= LONG_REVIEW
    bots = [bot for each in inquiries for bot in each.judgement.seating.players]
    shown = len(inquiries) > 12 if pool.progress is None else pool.progress
    with (
        closing(pool.each([each.finish for each in inquiries], long, bots)) as results,
        progress_bar(len(inquiries), " decisions", shown) as advance,
    ):
        for _, decision in results:
            advance(1)
            yield decision
