"""Random numbers that never change, so that a key printed next year fits this year's sheet.

Python may change how its `random` module chooses, whereas NumPy promises that `RandomState` is
frozen. Both are the Mersenne Twister, and these are Python 3.11's choices, which sheets already
printed were made with.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

import numpy as np

T = TypeVar("T")
WORD = 32  # the bits that the twister gives at a time


class Dice:
    """A source of random numbers that gives the same ones for a seed in every release."""

    def __init__(self, seed: int) -> None:
        words = [(seed >> low) % 2**WORD for low in range(0, seed.bit_length() or 1, WORD)]
        self._twister = np.random.RandomState(words)

    def random(self) -> float:
        """From 0 to just below 1."""
        return self._twister.random_sample()

    def below(self, limit: int) -> int:
        while (number := self._bits(limit.bit_length())) >= limit:
            pass
        return number

    def randint(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + self.below(high - low + 1)

    def choice(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted_choice(self, choices: Sequence[T], weights: Sequence[float]) -> T:
        *edges, total = accumulate(weights)
        return choices[bisect(edges, self.random() * total)]

    def _bits(self, wanted: int) -> int:
        word = int(self._twister.randint(2**WORD, dtype=np.uint32))
        if wanted <= WORD:
            return word >> (WORD - wanted)
        return word + (self._bits(wanted - WORD) << WORD)
