"""A one-card round in which the dealer's card is trump: only a trump at least as high can win.

The networks never met such a round, and would take the cautious bids in it for weak cards, or in a
blind round for a sign of a high card on their own forehead. So its chances are counted instead.
"""

import numpy as np

from ..sim.codes import NO_CARD, Int8s, Mask, either, ones, steps
from ..sim.views import RANKS, Boards, Views
from .features import Float32s
from .winners import would_lead

SLIP = 0.01  # how often an earlier bidder is taken to make a bid that their card plainly forbids
SHARPNESS = 4  # how quickly a bid of 1 grows likelier, as the card's chance passes a half


def is_such_a_round(board: Boards) -> bool:
    one_card = board.rules.dealer_keeps_upcard and board.cards == 1
    return one_card and bool((board.upcard != NO_CARD).all())


def chance_of_the_trick(views: Views) -> Float32s:
    """(deal,), for the player to bid."""
    board = views.board
    trumps = board.trump + RANKS  # (rank, deal)
    dealing = views.place == board.rules.players - 1
    if len(views.hand):
        ours = trumps == views.hand[0]
        unseen = board.decks - ones(trumps == board.upcard) - ones(ours & ~dealing)
        holds = _after_the_bids(
            views, trumps, unseen / (board.rules.pack(1).size - 2 + 1.0 * dealing)
        )
    else:
        assert views.seen is not None
        holds = (trumps == views.seen[:, None]).astype(np.float32)
        hidden = board.rules.pack(1).size - (board.rules.players - 1)
        ours = np.where(dealing, trumps == board.upcard, (board.decks - holds.sum(axis=0)) / hidden)
    return np.asarray((ours * _winning(views, views.place, holds)).sum(axis=0), np.float32)


def _after_the_bids(views: Views, trumps: Int8s, unseen: Float32s) -> Float32s:
    """(place, rank, deal): the chance that each player holds each trump, by what they have bid."""
    board = views.board
    holds = np.repeat(unseen[None].astype(np.float32), board.rules.players, axis=0)
    holds[-1] = trumps == board.upcard
    for place, bid in enumerate(board.heard):
        winning = _winning(views, np.full_like(bid, place), holds)
        bids_one = (0.5 + SHARPNESS * (winning - 0.5)).clip(SLIP, 1 - SLIP)
        with_a_trump = unseen * np.where(bid == 1, bids_one, 1 - bids_one)
        without = (1 - unseen.sum(axis=0)) * np.where(bid == 1, SLIP, 1 - SLIP)
        holds[place] = with_a_trump / (with_a_trump.sum(axis=0) + without)
    return holds


def _winning(views: Views, place: Int8s, holds: Float32s) -> Float32s:
    """(rank, deal): the chance that each trump would win there, if the others are independent."""
    higher = holds[:, ::-1].cumsum(axis=1)[:, ::-1] - holds
    beaten = higher + holds * _takes_a_tie(views, place)[:, None]
    others = steps(len(holds)) != place
    return np.asarray((1 - beaten * others[:, None]).clip(0, 1).prod(axis=0))


def _takes_a_tie(views: Views, place: Int8s) -> Mask:
    """(place, deal): whose identical card would beat the one at this place."""
    board, players = views.board, views.board.rules.players
    leader = either(would_lead(views), views.place, board.first_leader(board.heard))
    earlier = (steps(players) - leader) % players < (place - leader) % players
    return np.asarray(earlier != board.rules.last_identical_wins)
