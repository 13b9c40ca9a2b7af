"""What an experiment finds: figures with their errors, and what follows from them."""

from dataclasses import dataclass
from math import hypot

import numpy as np
from numpy.typing import ArrayLike

from ..odds.intervals import give_or_take

CLEAR = 3  # standard errors: chance alone opens such a gap about once in 700 tries


@dataclass(frozen=True)
class Estimate:
    """A measured number, with its error."""

    value: float
    error: float = 0  # one standard error

    @classmethod
    def mean_of(cls, by_deal: ArrayLike) -> "Estimate":
        """From one result for each deal. Players at one table are not independent; deals are."""
        results = np.asarray(by_deal, float)
        return cls(float(results.mean()), float(results.std() / len(results) ** 0.5))

    def above(self, other: "Estimate | float") -> bool:
        """Is it higher, by more than luck would explain?"""
        other = other if isinstance(other, Estimate) else Estimate(other)
        return self.value - other.value > CLEAR * hypot(self.error, other.error)

    def words(self, percent: bool) -> str:
        """With its 95% interval."""
        if percent:
            return f"{100 * self.value:.1f}% {give_or_take(100 * self.error, 1)}"
        return f"{self.value:.2f} {give_or_take(self.error)}".replace("-", "−")


@dataclass(frozen=True)
class Measure:
    """One thing, measured in several cases."""

    title: str
    figures: dict[str, Estimate]
    percent: bool = True
    scale: float = 1  # the least that a chart should span, so that two can be compared by eye


@dataclass(frozen=True)
class ClaimPart:
    """One part of a claim. It is put as a question, so that a false part is never stated."""

    asked: str
    holds: bool
    found: str  # the figures that answer it


@dataclass(frozen=True)
class Evidence:
    """What one experiment measured, and which parts of its claim that bears out."""

    measures: tuple[Measure, ...]
    findings: tuple[ClaimPart, ...]

    @property
    def verdict(self) -> str:
        held = [finding.holds for finding in self.findings]
        return "True" if all(held) else "Half right" if any(held) else "Wrong"
