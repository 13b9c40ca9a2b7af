"""How the game stands before a round."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..rules.view import View
from .codes import Indices, Mask

Totals = NDArray[np.int32]


@dataclass(frozen=True)
class Standing:
    """How a game stands before a round: who leads, the totals, and the rounds to come.

    Arrays are (place, deal), with one column if it is the same in every deal.
    """

    leading: Mask
    totals: Totals | None = None  # None for a round on its own
    to_come: tuple[int, ...] = ()  # the later rounds' hand sizes

    @classmethod
    def of(cls, view: View) -> "Standing":
        leading = np.array([[seat in view.leaders] for seat in view.bidding_order])
        if not view.totals:
            return cls(leading)
        totals = np.array([[view.totals[seat]] for seat in view.bidding_order], np.int32)
        return cls(leading, totals, view.to_come)

    @classmethod
    def nobody_leading(cls, players: int) -> "Standing":
        return cls(np.zeros((players, 1), bool))

    def some(self, deals: Indices) -> "Standing":
        if self.leading.shape[1] == 1:
            return self
        totals = None if self.totals is None else self.totals.take(deals, axis=1)
        return replace(self, leading=self.leading.take(deals, axis=1), totals=totals)
