"""Players with one habit changed, so that an experiment can measure what the habit is worth."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ..sim.codes import Int8s
from ..sim.views import Player, Views
from .club import Club, Outlook

IMAGINED = 9  # sets of other bids that a deaf bidder tries


class Hasty(Club):
    """A player who takes each needed trick at once, even with a trump that would keep."""

    def outlook(self, views: Views) -> Outlook:
        usual = super().outlook(views)
        return replace(
            usual, sure=np.zeros_like(usual.sure), short=views.need, wants=views.need > 0
        )


class Dawdling(Club):
    """A player who ducks until only one trick is spare, and goes for the bid at the end."""

    def outlook(self, views: Views) -> Outlook:
        usual = super().outlook(views)
        return replace(usual, wants=usual.wants & (views.need >= len(views.hand) - 1))


@dataclass(frozen=True)
class Deaf:
    """A player who cannot hear the earlier bids.

    It imagines those of other deals, and takes its middle answer. It does not know what is barred
    either, so it needs a table with no hook.
    """

    player: Player

    def bid(self, views: Views, rng: Generator) -> Int8s:
        boards = (
            replace(views.board, bids=np.roll(views.board.bids, shift, axis=1))
            for shift in range(1, IMAGINED + 1)
        )
        answers = [self.player.bid(replace(views, board=board), rng) for board in boards]
        return np.asarray(np.median(answers, axis=0), np.int8)

    def play(self, views: Views, rng: Generator) -> Int8s:
        return self.player.play(views, rng)
