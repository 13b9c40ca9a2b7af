"""Two moves on the same deals, and the facts that are stated about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..odds.intervals import Z95
from ..odds.proofs import bid_is_lost, fate, needs
from ..rules.cards import Card
from ..rules.showing.words import ordinal, percentage, together
from ..rules.view import Move, View
from ..sim.codes import Indices, Mask
from .counting import worth_of_a_trick
from .ideas import Idea
from .stories import Playout, Story

SLIGHT = 0.005  # a smaller change in a chance is no change
REMOTE = 3  # going over is not the point of a lead, if falling short is so much likelier


class Fact(NamedTuple):
    """One thing that a reason states: a certainty, or how often a `Story` event followed a move."""

    what: str
    about: tuple[object, ...]
    after: Move | None = None
    share: float | None = None


@dataclass(frozen=True)
class Reason:
    """Why a move is good or bad. In its words, `{2}` stands for the name of seat 2."""

    gist: str  # the first line, with no figures
    evidence: str = ""
    idea: Idea = Idea.NONE
    facts: tuple[Fact, ...] = ()
    example: tuple[Playout, Playout] | None = None  # one deal: the better move, and the worse
    hint: str = ""  # a nudge towards the better move, which does not name it

    @property
    def words(self) -> str:
        return f"{self.gist} {self.evidence}".strip()


def by_turn_to_bid(view: View) -> list[str]:
    """What to call each seat where nobody has a name."""
    places = (view.bidding_order.index(seat) + 1 for seat in range(view.rules.players))
    return ["the dealer" if n == view.rules.players else f"the {ordinal(n)} to bid" for n in places]


def seats(which: Sequence[int]) -> str:
    return together([f"{{{seat}}}" for seat in which])


def named(move: Move) -> str:
    return f"the {move}" if isinstance(move, Card) else f"a bid of {move}"


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


class Told(NamedTuple):
    """One idea, in words for the better move and against the worse."""

    idea: Idea
    gist: str
    fault: str
    evidence: str = ""


class Contrast:
    """A better move and a worse one, played out on the same deals."""

    def __init__(self, better: Move, worse: Move, ours: Story, theirs: Story) -> None:
        self.view = ours.view
        self.better = better
        self.worse = worse
        self._whole = {better: ours, worse: theirs}
        self.good = ours.beside(theirs)
        self.bad = theirs.beside(ours)
        self.facts: list[Fact] = []

    def rate(self, after: Move, event: Callable[..., Mask], *about: object) -> str:
        """Every figure is said through this, so that a test can check it."""
        share = float(event(self._whole[after], *about).mean())
        self.facts.append(Fact(event.__name__, about, after, share))
        return percentage(share)

    def rates(self, event: Callable[..., Mask], *about: object) -> str:
        """'12% of the time after the K♣, and 40% after the 2♥'."""
        ours, theirs = (self.rate(move, event, *about) for move in (self.better, self.worse))
        return (
            f"{ours} of the time after {named(self.better)}, and {theirs} after {named(self.worse)}"
        )

    def certain(self, what: str, *about: object) -> None:
        self.facts.append(Fact(what, about))

    def change(self, event: Callable[..., Mask | Indices], *about: object) -> float:
        """How much more often something happens after the worse move."""
        return float(event(self.bad, *about).mean() - event(self.good, *about).mean())

    @cached_property
    def lost(self) -> bool:
        return bid_is_lost(self.view)

    @cached_property
    def misses_more(self) -> bool:
        """Does the worse move add to either way of missing the bid?"""
        return max(self.change(Story.too_many), self.change(Story.too_few)) >= SLIGHT

    @property
    def differs(self) -> bool:
        """Do the two moves lead to different results, often enough to show why?"""
        return self.misses_more or abs(self.change(Story.tricks)) >= SLIGHT

    @cached_property
    def over(self) -> bool:
        """Is the worse move's fault that it takes too many tricks, and not too few?"""
        if self.lost:
            return worth_of_a_trick(self.view) < 0
        if self.view.bidding:
            return bool(self.worse < self.better)  # type: ignore[operator]
        if needs(self.view, self.view.seat) == 0:
            return True
        if not self.misses_more:
            return self.change(Story.tricks) > 0
        if self._keeps_the_higher_of_two_losers:
            return False
        remote = self.bad.too_many().sum() * REMOTE < self.bad.too_few().sum()
        if remote and not self.view.trick:
            return False
        return self.miss is Story.too_many

    @property
    def _keeps_the_higher_of_two_losers(self) -> bool:
        """Then no winner is being shed, whichever way of missing happens to change more."""
        low, high = self.better, self.worse
        if not (isinstance(low, Card) and isinstance(high, Card)):
            return False
        return low.suit == high.suit and low < high and fate(self.view, high) == "loses"

    @cached_property
    def miss(self) -> Callable[[Story], Mask]:
        """The way of missing that the worse move adds most to."""
        if self.view.bidding:
            return Story.too_many if self.over else Story.too_few
        more_over = self.change(Story.too_many) > self.change(Story.too_few)
        return Story.too_many if more_over else Story.too_few

    @property
    def misses(self) -> str:
        """A sentence on how often each move goes wrong in that way."""
        way = "go over" if self.miss is Story.too_many else "fall short"
        return f"You {way} {self.rates(self.miss)}."

    @cached_property
    def swings(self) -> Mask:
        """The deals in which the better move succeeds, and the worse one shows its fault."""
        if self.lost:
            extra = self.bad.tricks() - self.good.tricks()
            return np.asarray(extra > 0 if self.over else extra < 0)
        return self.good.makes(self.view.seat) & self.miss(self.bad)

    @property
    def clearly_safer(self) -> bool:
        seat = self.view.seat
        differ = self.good.makes(seat) != self.bad.makes(seat)
        luck = Z95 * differ.sum() ** 0.5 / len(differ)
        return bool(-self.change(Story.makes, seat) > max(luck, 3 * SLIGHT))

    def example(self, among: Mask) -> tuple[Playout, Playout] | None:
        """The deal in which the two rounds run most alike, so that the move itself stands out."""
        if not len(deals := np.flatnonzero(among)):
            return None
        unlike = (self.good.played[..., deals] != self.bad.played[..., deals]).sum(axis=(0, 1))
        deal = int(deals[unlike.argmin()])
        return self.good.playout(deal), self.bad.playout(deal)

    def reasons(
        self, told: Told, outcome: str = "", among: Mask | None = None
    ) -> tuple[Reason, Reason]:
        """For the better move, and against the worse. The example is from among those deals."""
        example = None if among is None else self.example(among)
        evidence = f"{told.evidence} {outcome}".strip()
        facts = tuple(self.facts)
        for_better = Reason(told.gist, evidence, told.idea, facts, example, told.idea.question)
        return for_better, Reason(told.fault, outcome, told.idea, facts, example)
