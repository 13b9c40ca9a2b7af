"""The one sampler of hidden hands: deals that fit everything a player has seen.

Hands are filled in one opponent at a time. For each we draw several candidates from the cards
that are left, keeping to the suits that they may still hold, and keep one that would have bid as
they did. The deal's weight records how easy that was, which makes the whole sample fair
(sequential importance sampling). Deals are independent of one another, so errors are honest.
"""

from collections import Counter
from dataclasses import dataclass
from math import ceil, comb

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..rules.cards import DECK, Card
from ..rules.errors import OhHellError
from ..rules.view import View
from ..sim.codes import NO_CARD, SUIT, Bytes, code, either, steps, suit_code
from ..sim.deals import Deals, shuffled
from ..sim.single import leading_places
from ..sim.views import Boards, Player, Views

Weights = NDArray[np.float64]
ONE_OFF = 0.002  # how well a hand fits a bid when the bot would have bid one more or one fewer
RARE = 0.004  # a bid made by a smaller share of hands than this is one that the bot would not make
FITS = 5  # fitting candidates to aim for in each deal: more make the weights more even
MOST_CANDIDATES = 96


@dataclass(frozen=True)
class Layouts:
    deals: Deals  # the hands as they were dealt, by place
    weights: Weights  # they add up to the effective number of deals
    odd_bidders: frozenset[int]  # places whose bid the bot would not make with any likely hand


def layouts(
    view: View, bidder: Player | None, deals: int, rng: Generator, one_off: float = ONE_OFF
) -> Layouts:
    """At most so many deals that fit the view. With no `bidder`, the bids are not evidence."""
    order, odd = view.bidding_order, set[int]()
    known = [[code(card) for who, card in view.plays if who == seat] for seat in order]
    me = order.index(view.seat)
    known[me] += map(code, view.hand)
    for place, seat in enumerate(order if view.blind else ()):
        known[place] = known[place] if place == me else [code(view.seen[seat])]
    unseen = np.array([*map(code, unseen_cards(view).elements())], np.int8)
    hands = np.zeros((len(order), view.cards, deals), np.int8)
    for place, cards in enumerate(known):
        hands[place, : len(cards)] = np.array(cards, np.int8)[:, None]
    weights = np.ones(deals)
    if not known[me]:
        hands[me, 0], odd = _own_forehead(view, bidder, hands[:, 0, 0], unseen, deals, rng)
    elif not view.blind:
        pack, voids = np.repeat(unseen[:, None], deals, axis=1), _voids(view)
        # Whoever has shown most voids chooses first, while their suits are still to be had.
        for place in sorted(set(range(len(order))) - {me}, key=lambda p: (-len(voids[p]), p)):
            hidden = view.cards - len(known[place])
            judge = bidder if place < len(view.bids_made) else None
            draw = _Draw(view, place, known[place], voids[place], judge, rng, one_off)
            pack, ease = draw.from_pack(pack) if hidden else (pack, np.ones(deals))
            hands[place, len(known[place]) :], pack = pack[:hidden], pack[hidden:]
            weights *= ease / max(ease.max(), 1e-300)
            odd |= {place} if draw.slack else set()
    if not weights.any():
        raise OhHellError("No deal fits these plays: check who failed to follow which suit.")
    keep = weights > weights.max() * 1e-6
    weights = weights[keep] / weights.max()
    dealt = Deals(np.ascontiguousarray(hands[:, :, keep]), *_turned(view, len(weights)))
    return Layouts(dealt, weights * weights.sum() / (weights @ weights), frozenset(odd))


def unseen_cards(view: View) -> Counter[Card]:
    """The cards that are in the other hands or still in the pack."""
    seen = [view.upcard, *view.hand, *(view.seen or (card for _, card in view.plays))]
    if view.blind:  # the others' cards are seen whether or not they have been played
        seen += (card for seat, card in view.plays if seat == view.seat)
    return Counter(DECK * view.decks) - Counter(filter(None, seen))


def _turned(view: View, deals: int) -> tuple[Bytes, Bytes]:
    return np.full(deals, code(view.upcard), np.int8), np.full(
        deals, suit_code(view.trump), np.int8
    )


def _voids(view: View) -> list[set[int]]:
    return [set(map(suit_code, view.voids(seat))) for seat in view.bidding_order]


def _how_far_off(
    view: View, bidder: Player, place: int, hand: Bytes, rng: Generator, seen: Bytes | None = None
) -> Bytes:
    """The gap between what this place bid, and what the bot would bid with each of these hands."""
    deals = hand.shape[-1]
    leaders = leading_places(view)
    board = Boards.opening(view.rules, view.cards, *_turned(view, deals), leaders)
    board.bids[:place], board.turn = np.array(view.bids_made[:place], np.int8)[:, None], place
    nothing = np.zeros(deals, np.int8)
    bids = bidder.bid(Views(board, nothing + place, hand, nothing, nothing, seen), rng)
    return np.asarray(np.abs(bids - view.bids_made[place]))


def _own_forehead(
    view: View, bidder: Player | None, seen: Bytes, unseen: Bytes, deals: int, rng: Generator
) -> tuple[Bytes, set[int]]:
    """In a blind round the hidden card is our own, and the earlier bidders have all seen it."""
    table = either(seen[:, None] == NO_CARD, unseen[None], seen[:, None])
    misses, odd = np.zeros(len(unseen)), set()
    for place in range(len(view.bids_made)):
        if bidder is not None:
            theirs = either(steps(len(seen)) == place, NO_CARD, table)
            off = _how_far_off(view, bidder, place, table[:0], rng, theirs)
            misses += off
            odd |= {place} if off.min() else set()
    fit = ONE_OFF ** (misses - misses.min())
    return rng.choice(unseen, deals, p=fit / fit.sum()), odd


@dataclass
class _Draw:
    """Finding one opponent's hidden cards."""

    view: View
    place: int
    played: list[int]
    voids: set[int]
    bidder: Player | None
    rng: Generator
    one_off: float
    slack: int = 0  # how far from their bid we had to look to find hands

    def from_pack(self, pack: Bytes) -> tuple[Bytes, Weights]:
        """The pack with their cards moved to its top, and how many hands would have done."""
        size, deals = self.view.cards - len(self.played), pack.shape[1]
        barred = np.isin(pack & SUIT, list(self.voids)) if self.voids else None
        allowed = np.full(deals, len(pack)) if barred is None else (~barred).sum(axis=0)
        ways = np.array([float(comb(n, size)) for n in range(len(pack) + 1)])[allowed]
        if self.bidder is None:
            return shuffled(pack, deals, self.rng, last=barred), ways
        # One shuffle is cut into as many candidate hands as it holds.
        cuts = max(min(int(allowed.max()) // size, 8), 1)
        whole = allowed >= size * np.arange(1, cuts + 1)[:, None]  # (cut, deal)
        chosen, total, shuffles, done = pack, np.zeros(deals), 1, 0
        while done < shuffles:
            order = shuffled(pack, deals, self.rng, last=barred)
            candidates = order[: cuts * size].reshape(cuts, size, deals)
            off = self._judge(candidates, self.bidder)
            if done == 0 and whole.any():
                self.slack = int(np.quantile(off[whole], RARE, method="lower"))
                share = float((off[whole] <= self.slack).mean())
                shuffles = ceil(min(FITS / share, MOST_CANDIDATES) / cuts)
            fit = (self.one_off ** np.arange(27.0)).take(np.maximum(off - self.slack, 0)) * whole
            for cut in range(cuts):
                total += fit[cut]
                takes = self.rng.random(deals) * total < fit[cut]
                chosen = either(takes, np.roll(order, -cut * size, axis=0), chosen)
            done += 1
        return chosen, ways * total / np.maximum(whole.sum(axis=0), 1)

    def _judge(self, candidates: Bytes, bidder: Player) -> Bytes:
        cuts, size, deals = candidates.shape
        played = np.repeat(np.array(self.played, np.int8)[:, None], cuts * deals, axis=1)
        hands = np.concatenate([candidates.swapaxes(0, 1).reshape(size, -1), played])
        return _how_far_off(self.view, bidder, self.place, hands, self.rng).reshape(cuts, deals)
