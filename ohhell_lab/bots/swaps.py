"""Deals of the hidden cards, made to serve for a hand that differs in one card."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..rules.cards import Card, Suit
from ..rules.reading.spelling import SMALL
from ..rules.view import View
from ..sim.codes import RANK, SUIT, Int8s, Mask, code, suit_code
from .evidence import AssumedBot, testimonies
from .hidden import Layouts


def swapped(
    found: Layouts,
    view: View,
    small: Sequence[Card],
    bots: Sequence[AssumedBot],
    out: Card | Suit,
    into: Card | Suit,
    rng: Generator,
) -> tuple[Layouts, NDArray[np.float64]]:
    """The same deals, had we been dealt `into` and whoever has that been dealt `out`.

    A suit stands for any small card of it. Each deal comes with a weight, since the earlier bids
    may fit the other player's new hand better or worse than their old one.
    """
    hands, stock = found.deals.hands.copy(), found.stock.copy()
    deals = np.arange(stock.shape[1])
    shown = testimonies(view, bots)
    ours = hands[view.bidding_order.index(view.seat)]
    if isinstance(out, Suit):  # our own x cards come after those that we named
        ours = ours[view.cards - len(small) :]
    holders = [each for each in shown if each.hidden]
    hidden = [hands[each.place, len(each.known) :] for each in holders]

    unseen = np.concatenate([*hidden, stock])
    theirs = (_matches(unseen, into) * (1 + rng.random(unseen.shape))).argmax(axis=0)
    mine = _matches(ours, out).argmax(axis=0)
    ours[mine, deals], unseen[theirs, deals] = unseen[theirs, deals], ours[mine, deals]

    fits, start = np.zeros(len(deals)), 0
    for holder, before in zip(holders, hidden, strict=True):
        after = unseen[start : start + holder.hidden]
        changed = np.flatnonzero((after != before).any(axis=0))
        if holder.moves and len(changed):
            fits[changed] += holder.fits(after[:, changed], rng)
            fits[changed] -= holder.fits(before[:, changed], rng)
        before[:] = after
        start += holder.hidden
    weights = np.exp(fits)
    dealt = replace(found.deals, hands=hands)
    return replace(found, deals=dealt, stock=unseen[start:]), weights / weights.mean()


def _matches(cards: Int8s, wanted: Card | Suit) -> Mask:
    if isinstance(wanted, Card):
        return np.asarray(cards == code(wanted))
    return np.asarray((cards & SUIT == suit_code(wanted)) & (cards & RANK <= SMALL[-1]))
