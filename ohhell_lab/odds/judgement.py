"""The one judgement of a position, behind every adviser: odds, hints, reviews and puzzles.

It is made in short steps, each planned from those before it and never by the clock. So a panel can
show the first step at once, and ends with just the figures that `advise` or `hand_odds` gives.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import ceil
from typing import Any

import numpy as np

from ..bots.bot import BotLike
from ..bots.search import alike
from ..bots.strong import Strong
from ..rules.cards import Card
from ..rules.errors import OhHellError
from ..rules.reading.arguments import one_of
from ..rules.reading.limits import seed_or_fresh
from ..rules.showing.words import count
from ..rules.view import Move, View
from ..sim.codes import Mask
from ..sim.rounds import BATCH
from ..sim.single import as_batch
from .chunks import Chunk, Workers
from .intervals import (
    MAX_DEALS,
    Z95,
    Float64s,
    asked_precision,
    deal_count,
    deals_for,
    deals_to_pin,
    standard_error,
)
from .proofs import cannot_fail, cannot_succeed, fate, needs, rival
from .seating import PEOPLE, Opponents, Seating
from .trials import MADE, POINTS, SPOILT, WINS, Trials, try_moves

PRECISION = 0.02  # by default every chance is within this (95%)
# A gap smaller than these is no fault, however well it is measured.
NEGLIGIBLE_POINTS = 0.05
NEGLIGIBLE_CHANCE = 0.003  # of winning the game, or of spoiling a bid
SPARE = 1.03  # times the deals that seem needed, so that one more step is seldom wanted
PATIENCE = 40  # give up on a precision after this many times the deals that it should take
# Work is counted in cards played by club, of which one core does about 15 million a second.
FIRST_STEP, LATER_STEP, MOST_WORK = 900_000, 2_500_000, 400_000_000
FEWEST, MOST_AT_FIRST, MOST_LATER = 64, 1_000, 4_096  # deals in a step
FAR_BEHIND = 8  # points, by strong's rating of a bid beside its best
SHARE_IF_FAR_BEHIND = 1 / 6  # of the first step's deals


@dataclass(frozen=True)
class Figures:
    """What one move is worth. A chance that the rules prove has no error."""

    chance: float
    points: float
    error: float
    points_error: float
    gap_error: float  # of the gap in points to the top move
    best: bool  # as good as any, for the goal
    best_to_win: bool  # the same as `best`, outside a game
    faultless: bool  # as good as any for points, or for winning
    win: float  # the chance of finishing first, in a game
    win_error: float

    @property
    def certain(self) -> bool:
        return self.error == 0


class Judgement:
    """The trials so far of every legal move. More can be added at any time."""

    def __init__(
        self,
        view: View,
        play: Opponents = PEOPLE,
        me: BotLike | None = None,
        seed: int | None = 0,
        goal: str = "points",
    ) -> None:
        if not isinstance(view, View):
            raise OhHellError("Advice is for what one player can see: pass round.view().")
        if not view.legal_moves():
            raise OhHellError("This player has no move to make now: ask when it is their turn.")
        self.to_win = one_of(goal, "The goal", ("points", "win")) == "win"
        if self.to_win and not view.totals:
            raise OhHellError("To play for the win, pass a Game, or give totals= and to_come=.")
        self.view, self.seating, self.seed = view, Seating.of(view, play, me), seed_or_fresh(seed)
        self.same = alike(view)
        self.moves = list(dict.fromkeys(self.same.values()))
        self.trials: Trials | None = None

    def asks_the_same(self, other: "Judgement") -> bool:
        ours, theirs = ([(b.bidder, b.player) for b in j.seating.bots] for j in (self, other))
        return (self.view, self.seed, ours) == (other.view, other.seed, theirs)

    def add(self, trials: Trials) -> None:
        self.trials = self.trials + trials if self.trials else trials

    @cached_property
    def _certain(self) -> list[Move]:
        return [move for move in self.moves if cannot_fail(self.view, move)]

    @cached_property
    def _spoiling(self) -> bool:
        return rival(self.view) is not None

    @cached_property
    def _hopeless(self) -> list[Move]:
        return [move for move in self.moves if cannot_succeed(self.view, move)]

    @property
    def figures(self) -> dict[Move, Figures]:
        """For each legal move, best first. Of equally good ones, the safer comes first."""
        each = dict(zip(self.moves, self._figures(), strict=True))
        found = {move: each[same] for move, same in self.same.items()}

        def rank(move: Move) -> tuple[float, ...]:
            ours = found[move]
            if self.to_win:
                return ours.best, ours.win, ours.points
            if not ours.best:
                return False, ours.points
            covered = [other for other in found if other == move or self._sheds_more(move, other)]
            return True, max(found[other].chance for other in covered), len(covered), ours.points

        return {move: found[move] for move in sorted(found, key=rank, reverse=True)}

    def _sheds_more(self, move: Move, other: Move) -> bool:
        """With no trick wanted, the higher of two losers is the safer, whatever our deals say."""
        if not (isinstance(move, Card) and isinstance(other, Card)):
            return False
        higher = move.suit == other.suit and move > other
        return higher and needs(self.view, self.view.seat) == 0 and fate(self.view, move) == "loses"

    def _figures(self) -> list[Figures]:
        trials = self.trials
        assert trials is not None
        chance, mean = trials.mean(MADE), trials.mean(POINTS)
        certain = np.array([move in self._certain for move in self.moves])
        proven = certain | [move in self._hopeless for move in self.moves]
        error = standard_error(chance, trials.effective) * ~proven
        # A move that could fail, but never did, is counted as having failed half a time.
        doubt = ((chance == 1) & ~certain) * 0.5 / (trials.effective + 1)
        points = mean + doubt * (self._points_one_off() - mean)

        def level(among: Mask, measure: int) -> Mask:
            """The one test of "equally good"."""
            means = trials.mean(measure)
            top = int(np.where(among, points if measure == POINTS else means, -np.inf).argmax())
            reach = Z95 * trials.error(measure, top)
            margin = (
                np.maximum(reach, NEGLIGIBLE_POINTS)
                if measure == POINTS
                else reach + NEGLIGIBLE_CHANCE
            )
            # If a move counts as equally good, so does every move that scored more than it.
            near: Mask = among & (means >= means[among & (means[top] - means <= margin)].min())
            safe = near & certain
            return (
                level(safe, measure) if measure == POINTS and 0 < safe.sum() < near.sum() else near
            )

        every = np.ones(len(self.moves), bool)
        for_points, to_win = level(every, POINTS), level(level(every, WINS), POINTS)
        best = to_win if self.to_win else level(for_points, SPOILT)
        gap_error = trials.error(POINTS, int(np.where(best, points, -np.inf).argmax()))
        columns = (
            *(chance - doubt, points, error, trials.error(POINTS), gap_error),
            *(best, to_win, for_points | to_win, trials.mean(WINS), trials.error(WINS)),
        )
        return [Figures(*row) for row in zip(*(c.tolist() for c in columns), strict=True)]

    def _points_one_off(self) -> list[int]:
        view = self.view
        bids = [view.bids[view.seat] or 0 if isinstance(m, Card) else m for m in self.moves]
        leading = view.seat in view.leaders
        return [view.rules.scoring.points(bid, abs(bid - 1), leading, view.cards) for bid in bids]

    def _lacking(self, precision: float) -> Float64s:
        """(move,): the deals that each still wants. A hopeless move, or a safe one, needs few."""
        trials = self.trials
        assert trials is not None
        short = Z95 * standard_error(trials.mean(MADE), trials.effective) > precision
        worth = deals_to_pin(trials.mean(MADE), precision)
        wanted = short * np.maximum(SPARE * worth / trials.effective, 1) * (trials.tried + 1)
        figures, plain = self._figures(), deals_for(None, precision, 0)
        level, top = [f for f in figures if f.best], max(f.points for f in figures)
        if any(top - f.points + Z95 * f.gap_error > 2 * NEGLIGIBLE_POINTS for f in level):
            wanted = np.maximum(wanted, [plain * f.best for f in figures])
        if self.to_win or self._spoiling:  # then more than our own bid is at stake
            wanted = np.maximum(wanted, plain if self.to_win else plain // 2)
        most = min(PATIENCE * plain, MAX_DEALS)
        return np.asarray(np.maximum(np.minimum(wanted, most) - trials.tried, 0))

    def settled(self, precision: float | None = None) -> bool:
        """With no precision given, a very large table settles for less than the usual one."""
        if self.trials is None:
            return False
        spent = self.trials.tried.sum() * self._playing + self.trials.deals * self._reading
        if precision is None and spent > MOST_WORK:
            return True
        return not self._lacking(precision or PRECISION).any()

    def clears(self, move: Move) -> bool:
        """Is it already plain that this move will end as good as any?"""
        trials = self.trials
        assert trials is not None
        if self._certain and self.same[move] not in self._certain:
            return False
        ours, mean = self.moves.index(self.same[move]), trials.mean(POINTS)
        return bool(
            (mean[ours] - mean + NEGLIGIBLE_POINTS >= Z95 * trials.error(POINTS, ours)).all()
        )

    @cached_property
    def _playing(self) -> float:
        """The work of one playout. A bid takes as long as two cards."""
        view, players = self.view, self.seating.players
        bids = len(players) - len(view.bids_made)
        cards = (view.cards - 1) * len(players) - len(view.plays)
        return (2 * bids + max(cards, 1)) * sum(bot.effort + 1 for bot in players) / len(players)

    @cached_property
    def _reading(self) -> int:
        """The work of finding one deal, with about four candidates for each hand."""
        view, players = self.view, self.seating.players
        return sum(4 * (players[seat].effort + 4) for seat in view.movers if seat != view.seat)

    def next_step(self, precision: float | None = None) -> Chunk[Trials]:
        """A little work, which another process can do. Its result is for `add`."""
        if self.trials is None:
            shares = self._first_shares()
            return self._chunk(shares, self._affordable(shares, FIRST_STEP, MOST_AT_FIRST), 0)
        lacking = self._lacking(precision or PRECISION)
        deals = self._affordable(lacking / lacking.max(), LATER_STEP, MOST_LATER)
        deals = min(deals, max(ceil(lacking.max()), FEWEST))
        return self._chunk(np.minimum(lacking / deals, 1), deals, self.trials.deals)

    def _first_shares(self) -> Float64s:
        if self.to_win or not self.view.bidding:
            return np.ones(len(self.moves))
        found, points = Strong().values(as_batch(self.view))
        likely = found.moves[points >= points.max() - FAR_BEHIND].tolist()
        return np.array([1 if bid in likely else SHARE_IF_FAR_BEHIND for bid in self.moves])

    def _affordable(self, shares: Float64s, work: int, most: int) -> int:
        # Small batches waste their time in Python, unless a learner's function takes far more.
        fewest = FEWEST if work == FIRST_STEP or self.seating.has_functions else 6 * FEWEST
        return min(max(int(work / (shares.sum() * self._playing + self._reading)), fewest), most)

    def _chunk(self, shares: Float64s, deals: int, key: int) -> Chunk[Trials]:
        tries = {move: ceil(share * deals) for move, share in zip(self.moves, shares, strict=True)}
        loosened = self.trials.loosened if self.trials else frozenset()
        work = partial(try_moves, self.view, self.seating, tries, self._certain, loosened)
        return Chunk(work, deals, self.seed, (key,))

    def run(
        self, deals: int | None = None, precision: float | None = None, pool: Workers | None = None
    ) -> "Judgement":
        """So many deals for every move, or else until it is settled."""
        pool, precision = pool or Workers(1, progress=False), asked_precision(deals, precision)
        if deals is not None:
            every = np.ones(len(self.moves))
            return self._work(self._long_run(every, deal_count(deals)), deals, pool)
        roughly = precision and max(precision, PRECISION)
        expected = min(deals_for(None, p or PRECISION, 0) for p in (precision, roughly))
        self._work(self._steps(roughly), expected, Workers(1, progress=pool.progress))
        while precision and not self.settled(precision):
            lacking = self._lacking(precision)
            more = ceil(lacking.max())
            self._work(self._long_run(lacking / more, more), more, pool)
        return self

    def _steps(self, precision: float | None) -> Iterator[Chunk[Trials]]:
        while not self.settled(precision):
            yield self.next_step(precision)

    def _long_run(self, shares: Float64s, deals: int) -> Iterator[Chunk[Trials]]:
        """Chunks that do not depend on each other's results, so several workers can share them."""
        size = 128 if self.seating.has_functions else max(int(BATCH / shares.sum()), 512)
        size, done = min(size, MOST_LATER), self.trials.deals if self.trials else 0
        whole = self._chunk(shares, min(size, deals), done)
        return (
            replace(whole, deals=min(size, deals - start), key=(done + start,))
            for start in range(0, deals, size)
        )

    def _work(self, todo: Iterator[Chunk[Trials]], deals: int, pool: Workers) -> "Judgement":
        bots = self.seating.players
        work = deals * (min(len(self.moves), 4) * self._playing + self._reading)
        cards = int(work / max(bot.effort for bot in bots))
        with closing(pool.run(todo, deals, cards, bots)) as results:
            for _, trials in results:
                self.add(trials)
        return self

    @property
    def effective(self) -> float:
        """The independent deals that the most tried move's are worth."""
        return float(self.trials.effective[self.trials.tried.argmax()]) if self.trials else 0.0

    @property
    def remark(self) -> str:
        """Says so wherever a seat was not read, or not played, as the bot that was named."""
        misfits = self.seating.misfits(self.view, self.trials.loosened if self.trials else ())
        return f"{self.seating.remark} {misfits}".strip()

    @property
    def method(self) -> str:
        assert self.trials is not None
        worth = round(self.effective)
        related = f", worth {worth:,} independent ones" if worth < self.trials.deals else ""
        return (
            f"Against {self.seating.against}, with {self.seating.me} playing your later cards; "
            f"{count(self.trials.deals, 'deal')} of the hidden cards{related}."
        )

    def report(self) -> dict[str, Any]:
        """For a DataFrame's `attrs`."""
        assert self.trials is not None
        return {
            "players": self.view.rules.players,
            "decks": self.view.decks,
            "play": ", ".join(self.seating.others),
            "seed": self.seed,
            "deals": self.trials.deals,
            "effective_deals": round(self.effective),
            "me": self.seating.me,
            "remark": self.remark,
            "best": [move for move, figures in self.figures.items() if figures.best],
        }
