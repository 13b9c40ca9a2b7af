"""Trying each move on the same hidden hands, and playing the round out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..rules.cards import Card
from ..rules.view import Move, View
from ..sim.codes import Indices, move_code
from ..sim.deals import Deals
from ..sim.rounds import Rounds, points_by_place
from ..sim.standing import Standing
from ..sim.views import Boards, Player
from .features import Float32s
from .hidden import unseen_cards
from .win_chances import winning_chances

MOST_ENDINGS = 16  # ways for the rest of the game to go, drawn for each playout
ENDINGS_WORK = 1_500_000  # fewer are drawn if they would mean adding up more scores than this


@dataclass(frozen=True)
class Playouts:
    """Rounds that were played to the end, grouped by the move that was tried in them."""

    board: Boards
    move: Indices  # (playout,): which of the moves was made
    deal: Indices  # (playout,)

    def winning_chances(self, rng: Generator) -> Float32s:
        """(place, playout), in a game."""
        board, standing = self.board, self.board.standing
        assert standing.totals is not None
        totals, to_come = standing.totals + points_by_place(board), standing.to_come
        endings = min(max(ENDINGS_WORK // (totals.size * len(to_come) + 1), 1), MOST_ENDINGS)
        return winning_chances(board.rules, totals, to_come, endings, rng, self.deal)


def alike(view: View) -> dict[Move, Move]:
    """Each legal move, and the highest one that is just the same: no live card lies between."""
    same: dict[Move, Move] = {}
    live = {*unseen_cards(view), *(card for _, card in view.trick)}
    above = None
    for move in view.legal_moves():  # cards come suit by suit, from high to low
        same[move] = move
        if isinstance(move, Card):
            if (
                above
                and above.suit == move.suit
                and not any(card.suit == move.suit and move <= card <= above for card in live)
            ):
                same[move] = same[above]
            above = move
    return same


def play_out(
    view: View, tries: Mapping[Move, int], deals: Deals, seats: Sequence[Player], rng: Generator
) -> Playouts:
    """Make each move in the first so many deals. Then each seat's player finishes the round."""
    move = np.repeat(np.arange(len(tries)), list(tries.values()))
    deal = np.concatenate([np.arange(count) for count in tries.values()])
    copies = Deals(*(part.take(deal, axis=-1) for part in vars(deals).values()))
    rounds = Rounds(view.rules, copies, Standing.of(view))
    # Otherwise a slip by an opponent after one move, and not the other, would blur their gap.
    rounds.board.copy_of = deal
    table = [seats[seat] for seat in view.bidding_order]
    for _ in range(view.sealed_bids):
        rounds.step(table, rng)
    for made in view.moves:
        rounds.move(move_code(made))
    rounds.move(np.array(list(map(move_code, tries)), np.int8)[move])
    return Playouts(rounds.finish(table, rng), move, deal)
