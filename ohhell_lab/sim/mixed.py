"""Tables at which a different player is to move in different deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from .codes import NO_BID, Int8s, Mask, either
from .views import Player, Views


def ask_each(turns: Mapping[Player, Mask], views: Views, rng: Generator) -> Int8s:
    """Each player's move, in the deals that are marked for them."""
    moves = np.zeros_like(views.place)
    for player, theirs in turns.items():
        if theirs.any():
            views.asked = theirs
            chosen = (player.bid if views.board.bidding else player.play)(views, rng)
            moves = either(theirs, chosen, moves)
    return moves


@dataclass(frozen=True, eq=False)
class MixedTable:
    """A player for every place, which says deal by deal who sits there and what they bid."""

    players: Sequence[Player]  # all different
    who: Int8s  # (place, deal): an index into `players`
    bids: Int8s  # (place, deal). Where it is NO_BID, or the hook bars it, the player chooses

    def bid(self, views: Views, rng: Generator) -> Int8s:
        place = views.board.turn
        given = self.bids[place]
        open_to_choice = (given == NO_BID) | (given == views.barred)
        mover = either(open_to_choice, self.who[place], len(self.players))
        return either(open_to_choice, self._ask(mover, views, rng), given)

    def play(self, views: Views, rng: Generator) -> Int8s:
        return self._ask(self.who[views.place, np.arange(len(views.place))], views, rng)

    def _ask(self, mover: Int8s, views: Views, rng: Generator) -> Int8s:
        return ask_each({each: mover == n for n, each in enumerate(self.players)}, views, rng)
