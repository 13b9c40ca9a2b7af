"""One card led again and again: the smallest Monte Carlo experiment, with a known answer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from ..bots.simple import Random
from ..odds.one_card.chance import one_card_odds
from ..rules.cards import Card
from ..rules.house import CLASSIC
from ..sim.codes import CARD_OF, Mask, code
from ..sim.deals import deal_around
from ..sim.rounds import Rounds


@dataclass(frozen=True)
class Trial:
    """The experiment of leading one card, again and again, under one turned card."""

    card: Card
    upcard: Card

    @cached_property
    def exact(self) -> float:
        return float(one_card_odds(self.card, self.upcard))

    @property
    def setting(self) -> str:
        return (
            f"Four players, one card each. The {self.upcard} is turned, and you lead the "
            f"{self.card}."
        )

    def deal(self, deals: int, rng: Generator) -> tuple[Mask, list[Card]]:
        """Whether the card won each deal, and the last trick."""
        mine, first = np.array([code(self.card)], np.int8), np.zeros(deals, np.int8)
        dealt = deal_around(CLASSIC, mine, code(self.upcard), first, rng)
        # With one card there is nothing to choose, so it does not matter who plays.
        board = Rounds(CLASSIC, dealt).finish([Random()] * CLASSIC.players, rng)
        return board.won[0] == 1, [CARD_OF[int(card)] for card in dealt.hands[:, 0, -1]]
