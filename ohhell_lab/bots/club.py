"""The `club` bot: count your winners, listen to the bids, take your tricks early, then duck."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..sim.codes import NO_TRUMP, RANK, Int8s, Mask, either, ones, tally
from ..sim.rounds import extra_tricks_pay
from ..sim.views import RANKS, Views
from .simple import favourite
from .winners import TRICK, count_winners, nearest_legal_bid

# Tricks are counted in 256ths, since whole numbers give the same choices on every machine.
LEAN = 40  # bid a little low: a spare trick is easier to lose than a missing one is to find
LISTEN = 60  # for each card, how unsure the other players are taken to be of their own bids
HIGH = 9  # a side card of this rank or better is led in the hope of a trick


@dataclass(frozen=True)
class Outlook:
    """What `club` notices about its hand before it plays. Arrays are (slot, deal) or (deal,)."""

    rank: Int8s
    is_trump: Mask
    strength: Int8s  # 2 to 30, with every trump above every side card
    sure: Mask  # a trump that no unseen card can beat
    short: Int8s  # tricks needed beyond the sure ones
    wants: Mask


@dataclass(frozen=True)
class Club:
    """The `club` bot, which plays by fixed rules of thumb."""

    def bid(self, views: Views, rng: Generator) -> Int8s:
        board, winners = views.board, count_winners(views)
        fair = TRICK * len(board.heard) * board.cards // board.rules.players
        claimed = TRICK * board.heard.sum(axis=0, dtype=np.int32)
        # Tricks that others claim come out of our doubtful cards, never out of the sure ones.
        lost = (claimed - fair) * winners.doubt // (winners.doubt + LISTEN * board.cards)
        return nearest_legal_bid(views, winners.expected - lost - LEAN, winners.sure)

    def play(self, views: Views, rng: Generator) -> Int8s:
        outlook = self.outlook(views)
        return favourite(views, (_follow if views.board.turn else _lead)(views, outlook))

    def outlook(self, views: Views) -> Outlook:
        board, rank = views.board, views.hand & RANK
        is_trump = views.suits == board.trump
        trump_rank = rank * ones(is_trump)
        unseen = board.trumps_out().copy()
        for held in trump_rank:
            unseen -= ones(held == RANKS)
        sure = trump_rank > (ones(unseen > 0) * RANKS).max(axis=0)
        short = views.need - tally(sure)
        wants = short > 0
        if extra_tricks_pay(board.rules.scoring):
            wants |= short < 0  # the bid is lost, and here every trick still pays
        return Outlook(rank, is_trump, rank + 16 * ones(is_trump), sure, short, wants)


def _lead(views: Views, hand: Outlook) -> Int8s:
    # To win: cash a high side card while it still can win, or draw trumps with a top one.
    # Failing that, lead low and keep the trumps for trumping.
    high_side = ~hand.is_trump & (hand.rank >= HIGH)
    to_win = either(high_side | hand.sure, 64 + hand.rank, 32 - hand.strength)
    from_the_top = (views.need >= len(views.hand)) | (views.board.trump == NO_TRUMP)
    to_win = either(from_the_top, hand.strength, to_win)
    # To lose: the lowest card, and gladly a small trump while bigger ones are out to cover it.
    to_lose = either(hand.sure, 1, 32 - 2 * hand.rank - ones(hand.is_trump))
    return either(hand.wants, to_win, to_lose)


def _follow(views: Views, hand: Outlook) -> Int8s:
    board, strength = views.board, hand.strength
    low = 32 - strength
    if board.turn == board.rules.players - 1:
        # Any card that beats the trick wins it. If one trick will do, spend the dangerous card.
        take = either(hand.sure, 1, either(hand.short == 1, strength, low))
        forced = either(hand.sure & (hand.short < 0), 1, strength)
    else:
        # Following suit, play high. Trumping, a small trump will usually do.
        take = either(hand.is_trump & (views.led != board.trump), low, strength)
        # With no way to lose, spend a trick that was coming anyway, or else hope to be overtaken.
        forced = either(hand.sure & (hand.short == 0), 31, low)
    to_win = either(views.beats, 32 + take, low)
    to_lose = either(views.beats, forced, 32 + strength)
    return either(hand.wants, to_win, to_lose)
