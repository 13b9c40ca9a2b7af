"""Two moves on the same deals, and the facts that are stated about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..odds.intervals import Z95
from ..rules.cards import Card
from ..rules.showing.words import ordinal, percentage, together
from ..rules.view import Move, View
from ..sim.codes import Mask
from .ideas import Idea
from .stories import Playout, Story

FEWEST_SWINGS = 6  # deals where one move succeeds and the other fails: fewer show no pattern
TYPICAL = 0.5  # an idea must account for this share of the gap


class Fact(NamedTuple):
    """One thing that a reason states: a certainty, or how often a `Story` event followed a move."""

    what: str
    about: tuple[object, ...]
    after: Move | None = None
    share: float | None = None


@dataclass(frozen=True)
class Reason:
    """Why a move is good or bad. In its words, `{2}` stands for the name of seat 2."""

    gist: str  # one sentence, with no figures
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


def the(cards: Sequence[Card], joint: str = "and") -> str:
    return f"the {together(list(map(str, cards)), joint)}"


class Told(NamedTuple):
    """One idea, in words for the better move and for the worse."""

    idea: Idea
    gist: str
    evidence: str
    fault: str


class Contrast:
    """A better move and a worse one, played out on the same deals."""

    def __init__(self, better: Move, worse: Move, ours: Story, theirs: Story) -> None:
        self.view, self.better, self.worse = ours.view, better, worse
        self._whole = {better: ours, worse: theirs}
        self.good, self.bad = ours.beside(theirs), theirs.beside(ours)
        self.facts: list[Fact] = []

    def rate(self, after: Move, event: Callable[..., Mask], *about: object) -> str:
        """Every figure is said through this, so that a test can check it."""
        share = float(event(self._whole[after], *about).mean())
        self.facts.append(Fact(event.__name__, about, after, share))
        return percentage(share)

    def certain(self, what: str, *about: object) -> None:
        self.facts.append(Fact(what, about))

    @cached_property
    def miss(self) -> Callable[[Story], Mask]:
        """The way of missing that the worse move adds most to."""
        ways = Story.too_many, Story.too_few
        return max(ways, key=lambda way: int(way(self.bad).sum()) - int(way(self.good).sum()))

    @property
    def over(self) -> bool:
        return self.miss is Story.too_many

    @cached_property
    def swings(self) -> Mask:
        return self.good.makes(self.view.seat) & self.miss(self.bad)

    @cached_property
    def gap(self) -> float:
        """In the chance of making the bid."""
        seat = self.view.seat
        return float(self.good.makes(seat).mean() - self.bad.makes(seat).mean())

    @property
    def clearly_safer(self) -> bool:
        seat = self.view.seat
        differ = self.good.makes(seat) != self.bad.makes(seat)
        return bool(self.gap > Z95 * differ.sum() ** 0.5 / len(differ))

    @property
    def misses_more(self) -> bool:
        """Is the gap in making the bid, and not only in what it pays?"""
        return self.gap > 0 and bool(self.swings.any())

    def through(self, one: Mask, other: Mask, given: Mask | bool = True) -> Mask:
        """The swings in which something happened after one move only, if that explains the gap.

        Some deals swing each way by mere luck, so those where it worked the other way are set off.
        """
        found = self.swings & one & ~other & given
        reverse = self.bad.makes(self.view.seat) & self.miss(self.good) & other & ~one
        explained = min(found.mean() - reverse.mean(), one.mean() - other.mean())
        return np.asarray(
            found & (found.sum() >= FEWEST_SWINGS and explained >= TYPICAL * self.gap)
        )

    def example(self, among: Mask) -> tuple[Playout, Playout] | None:
        """The deal in which the two rounds run most alike, so that the move itself stands out."""
        if not len(deals := np.flatnonzero(among)):
            return None
        unlike = (self.good.played[..., deals] != self.bad.played[..., deals]).sum(axis=(0, 1))
        deal = int(deals[unlike.argmin()])
        return self.good.playout(deal), self.bad.playout(deal)

    def reasons(
        self, told: Told, fault_evidence: str = "", among: Mask | None = None
    ) -> tuple[Reason, Reason]:
        """For the better move, and against the worse. The example is from among those deals."""
        example = None if among is None else self.example(among)
        for_better = Reason(told.gist, told.evidence, told.idea, tuple(self.facts), example)
        against_worse = Reason(told.fault, fault_evidence, told.idea, tuple(self.facts), example)
        return for_better, against_worse
