"""Counting winners: the tricks that a hand should take, as a club player reckons them.

Everything per deal is in whole 256ths of a trick, so that every machine makes the same bid.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from ..rules.cards import DECK, Pack
from ..sim.codes import (
    CODES,
    NO_CARD,
    NO_TRUMP,
    RANK,
    SUIT,
    Int8s,
    Mask,
    either,
    ones,
    power,
    tally,
)
from ..sim.views import Views

Int32s = NDArray[np.int32]
TRICK = 256
LONGEST = 6  # longer suits are valued as this long
RUFFING = 0.85  # how often a player who can trump a side card chooses to
SIDE_DANGER = 6.0  # a higher side card meets ours this much more often than a higher trump does
GUARD = 0.5  # each lower card of the suit fends off this much of one higher card


@dataclass(frozen=True)
class Winners:
    """The tricks that a hand should take, in each deal."""

    expected: Int32s  # in 256ths
    doubt: Int32s  # the variance of that, in 256ths
    sure: Int8s  # whole tricks that cannot be lost, or avoided


def count_winners(views: Views) -> Winners:
    board, hand = views.board, views.hand
    if len(hand) == 0:
        return _count_blind(views)
    above, length, twins = np.zeros((3, *hand.shape), np.int8)
    for card, suit in zip(hand, views.suits, strict=True):
        same = views.suits == suit
        length += ones(same)
        above += ones(same & (card > hand))
        twins += ones(card == hand)
    aside = board.set_aside
    turned = views.suits == aside & SUIT
    higher = (14 - (hand & RANK)) * board.decks - above - ones(turned & (aside > hand))
    twins = board.decks - twins - ones(aside == hand)
    is_trump = views.suits == board.trump
    table = _worth_table(board.rules.pack(board.cards))
    kind = either(is_trump, 0, 1 + ones(would_lead(views)) + 2 * ones(board.trump == NO_TRUMP))
    length = np.minimum(length, LONGEST)
    row = (kind.astype(np.int32) * LONGEST + length - 1) * LONGEST + np.minimum(above, length - 1)
    worth = table.take(row * table.shape[-1] + higher + higher + twins) * ~_cannot_win(views)
    doubt = (worth * (TRICK - worth)).sum(axis=0, dtype=np.int32) // TRICK
    sure = tally(is_trump & (higher + twins == 0))
    return Winners(worth.sum(axis=0, dtype=np.int32), doubt, sure)


def _cannot_win(views: Views) -> Mask:
    """(deal,): is our only card below the trump that the dealer is known to hold?"""
    board = views.board
    if not (board.rules.dealer_keeps_upcard and board.cards == len(views.hand) == 1):
        return np.zeros(len(views.place), bool)
    ours, dealers = (
        power(card, board.trump, board.trump) for card in (views.hand[0], board.upcard)
    )
    return np.asarray(ours < dealers)


def would_lead(views: Views) -> Mask:
    """Where the highest bidder leads, we count on it until somebody else has bid a trick."""
    board = views.board
    fixed = board.rules.fixed_leader(board.rules.players)
    if fixed is None:
        return np.asarray(board.heard.max(axis=0, initial=0) == 0)
    return np.asarray(views.place == fixed)


def _count_blind(views: Views) -> Winners:
    """With every other card in sight, count the unseen cards that would win."""
    assert views.seen is not None
    board, seen, deck = views.board, views.seen, CODES[:, None]
    led = np.take_along_axis(seen, board.first_leader(board.heard)[None], 0)[0]
    led = either(would_lead(views), deck & SUIT, led & SUIT)
    copies = board.decks - ones(deck == board.set_aside)
    is_trump = deck & SUIT == board.trump
    wins = is_trump | (deck & SUIT == led)
    for other in seen:
        copies -= ones(deck == other)
        same_suit = deck & SUIT == other & SUIT
        trumped = (other > 0) & (other & SUIT == board.trump) & ~is_trump
        wins &= ~(trumped | (same_suit & (other >= deck)))
    if board.rules.dealer_keeps_upcard:  # so the dealer knows their own card after all
        knows = (views.place == board.rules.players - 1) & (board.upcard != NO_CARD)
        copies *= ones(~knows | (deck == board.upcard))
    winning = (copies * ones(wins)).sum(axis=0, dtype=np.int32)
    chance = TRICK * winning // copies.sum(axis=0, dtype=np.int32)
    return Winners(chance, chance * (TRICK - chance) // TRICK, ones(chance == TRICK))


def _to_the(base: float, exponent: float) -> float:
    """A power by multiplication alone, which unlike pow() rounds alike on every machine."""
    return prod([base] * int(exponent)) * (1 - (exponent % 1) * (1 - base))


@lru_cache(maxsize=256)
def _worth_table(pack: Pack) -> Int32s:
    """A card's chance of a trick, by (kind, suit length - 1, own cards above it, half-rivals).

    The kinds are: trump; side card; side card of the first leader; the last two with no trump.
    An unseen higher card of the suit is a whole rival, and an unseen identical one is a half.
    """
    decks, players, cards = pack
    unseen = max(pack.size - cards - 1, (players - 1) * cards)
    dealt = (players - 1) * cards / unseen

    @lru_cache
    def reach(kind: int, length: int, above: int) -> float:
        """The chance that the card's suit is led when its turn comes, and is not trumped."""
        if kind == 0:
            return 1
        led = 1 if kind in (2, 4) and not above else 1 - _to_the(0.76, max(cards - above, 0))
        share = (pack.suit - length) / unseen
        void = sum(
            comb(cards, held) * _to_the(share, held) * _to_the(1 - share, cards - held)
            for held in range(min(above, cards - 1) + 1)
        )
        ruffs = void * (1 - _to_the(0.68, cards)) * (RUFFING if cards > 1 else 1)
        return led * (1 if kind > 2 else _to_the(1 - ruffs, players - 1))

    def worth(danger: float, kind: int, length: int, above: int, rivals: float) -> float:
        meets = min(danger * SIDE_DANGER, dealt) if kind else danger
        rivals = max(rivals - GUARD * (length - 1 - above), rivals / 2)
        return reach(kind, length, above) * _to_the(1 - meets, rivals)

    def danger_for(kinds: tuple[int, ...]) -> float:
        """How often one rival spoils a card, set so that all the hands add up to the tricks."""
        low = 0.0
        high = dealt
        length = min(1 + round((cards - 1) / 4), LONGEST)
        for _ in range(12):
            danger, total = (low + high) / 2, 0.0
            for higher in range(13):
                above = round((length - 1) * higher / 12)
                rivals = max(higher * decks + (decks - 1) / 2 - above, 0)
                total += sum(worth(danger, kind, length, above, rivals) for kind in kinds)
            low, high = (danger, high) if total * players > len(DECK) else (low, danger)
        return low

    table = np.zeros((5, LONGEST, LONGEST, 25 * decks), np.int32)
    dangers = [danger_for((0, 1, 1, 1))] * 3 + [danger_for((3, 3, 3, 3))] * 2
    for kind, danger in enumerate(dangers):
        for length in range(1, min(cards, LONGEST) + 1):
            for above in range(length):
                table[kind, length - 1, above] = [
                    round(TRICK * worth(danger, kind, length, above, halves / 2))
                    for halves in range(25 * decks)
                ]
    return table


def nearest_legal_bid(views: Views, expected: Int32s, sure: Int8s) -> Int8s:
    """The legal bid nearest to the expected tricks, and not below the sure ones if that can be."""
    cards = views.board.cards
    bid = np.maximum(np.clip((expected + TRICK // 2) // TRICK, 0, cards).astype(np.int8), sure)
    up = (bid < cards) & ((bid == sure) | (expected > TRICK * bid.astype(np.int32)))
    return either(bid == views.barred, bid - 1 + 2 * ones(up), bid)
