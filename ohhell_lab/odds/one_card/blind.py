"""The blind one-card round, in which each player sees every card but their own.

A bidder weighs each card that they might hold, and for each asks what the bidder before would have
done, who weighed each of theirs. So every earlier bid makes the count 52 times as long.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ...rules.errors import OhHellError
from ...rules.view import View
from ...sim.codes import CODES, SUIT, Int8s, Mask, code, ones, power, suit_code
from ...sim.views import beats
from .best_bid import bids_one, never_best

MOST_BIDS = 3  # which take 7 million deals


def blind_chance(view: View, leader: int) -> Fraction:
    """The chance that the card on our forehead wins, after the bids that we have heard."""
    bids = view.bids_made
    if len(bids) > MOST_BIDS:
        raise OhHellError(
            f"A blind round has too many deals to count after more than {MOST_BIDS} bids: "
            "ask hand_odds, which simulates it."
        )
    # By seat. Each earlier bidder has an axis of every card, and the last axis is ours.
    *theirs, ours = np.ix_(*[CODES] * (len(bids) + 1))
    axes = len(theirs) + 1
    known = [np.full([1] * axes, code(card), np.int8) for card in view.seen]
    if view.dealer_shows and view.seat == view.dealer:
        ours = np.full([1] * axes, code(view.dealer_shows), np.int8)
    known[view.seat] = ours
    cards = [*theirs, *known[len(bids) :]]

    fits = np.ones([1] * axes, bool)  # would the bids so far have been made?
    for seat, bid in enumerate(bids):
        wins, deals = _count(view, leader, cards, fits, seat, axis=seat)
        # Those who bid later can see this seat's card, so its axis is needed no longer.
        cards[seat] = known[seat]
        fits = _where(fits, theirs[seat] == known[seat]) & (
            bids_one(view.rules.scoring, wins, deals) == bid
        )
        as_we_see_it = fits
        for later in range(seat + 1, len(bids)):
            as_we_see_it = _where(as_we_see_it, theirs[later] == known[later])
        if not (as_we_see_it * _copies_left(view, known, view.seat)).any():
            raise never_best(seat, bid)
    wins, deals = _count(view, leader, cards, fits, view.seat, axis=-1)
    return Fraction(wins.item(), deals.item())


def _where(fits: Mask, chosen: Mask) -> Mask:
    """The one slice that is `chosen`, along the axis on which `chosen` lies."""
    return np.asarray((fits & chosen).any(axis=int(np.argmax(chosen.shape)), keepdims=True))


def _count(
    view: View, leader: int, cards: list[Int8s], fits: Mask, seat: int, axis: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """How many of the cards that this seat might hold would win, and how many there are."""
    possible = _copies_left(view, cards, seat) * ones(fits)
    winning = possible * ones(_wins(view, leader, cards, seat))
    return winning.sum(axis, np.int64, keepdims=True), possible.sum(axis, np.int64, keepdims=True)


def _copies_left(view: View, cards: list[Int8s], seat: int) -> Int8s:
    """Of each card that this seat might hold, how many it cannot see elsewhere."""
    left = view.decks - ones(cards[seat] == code(view.set_aside))
    for other in reversed(range(len(cards))):  # the seats with no axis first, as they cost least
        if other != seat:
            left = left - ones(cards[seat] == cards[other])
    return np.asarray(np.maximum(left, 0), np.int8)


def _wins(view: View, leader: int, cards: list[Int8s], seat: int) -> Mask:
    led, trump = cards[leader] & SUIT, np.array(suit_code(view.trump), np.int8)
    trick = [power(card, led, trump) for card in cards[leader:] + cards[:leader]]
    turn = (seat - leader) % len(cards)
    wins = np.ones(1, bool)
    for other in reversed(range(len(trick))):
        if other < turn:
            wins = wins & beats(trick[turn], trick[other], view.rules)
        elif other > turn:
            wins = wins & ~beats(trick[other], trick[turn], view.rules)
    return wins
