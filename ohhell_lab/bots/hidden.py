"""The one sampler of hidden hands: deals that fit everything a player has seen.

Hands are filled in one opponent at a time. For each we draw many candidates from the cards that are
left, and keep them in proportion to how likely they make that player's bid and cards (sequential
Monte Carlo). Deals that grew from one first hand are a family, and errors are worked out by family.
After rare moves few families survive. Then cards are swapped between the hands (Metropolis) until
each deal has forgotten where it came from.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from math import ceil, comb, inf, log

import numpy as np
from numpy.random import Generator

from ..rules.cards import DECK, SUITS, Card
from ..rules.errors import OhHellError
from ..rules.reading.spelling import SMALL
from ..rules.view import View
from ..sim.codes import NO_CARD, Indices, Int8s, code, either, steps, suit_code
from ..sim.deals import Deals, shuffled
from ..sim.rounds import BATCH
from ..sim.views import Player
from .evidence import (
    MISFIT,
    WORK_OF_A_READING,
    AssumedBot,
    Fits,
    Testimony,
    move_fits,
    testimonies,
    turned,
)
from .people import People

FEWEST_FAMILIES = 20  # with fewer, their spread says too little about the error
PATIENCE, QUICK_PATIENCE = 8, 64  # candidates tried for each one wanted; more for a quick bot
MOST_SWEEPS = 24  # for each card in a hand. In one sweep, every hand may swap cards once
MOST_READINGS = 6_000  # in the sweeps that mix the deals. Only a huge round comes to so many
# Swapping stops once the hands are no more like their first ones than this. Stopping sooner would
# leave the deals alike, and their errors too small.
MOST_LIKENESS = 0.15
MOST_REGROWN = 4_000  # deals in a second, larger sample. For more, swapping is as quick
SIBLINGS = 4  # deals taken from each chain of swaps


@dataclass(frozen=True)
class Layouts:
    """A sample of the ways in which the hidden cards may lie, given one player's view."""

    deals: Deals  # the hands as they were dealt, by place, in no order and all equally likely
    stock: Int8s  # (card, deal): the unseen cards that nobody holds. Empty in a blind round
    family: Indices  # (deal,), counted from 0: deals of different families are independent
    loosened: frozenset[int]  # seats read as a person, since no hand was found to fit their bot
    work: int  # of reading the others' moves


class AsAPerson:
    """The bot to assume when no hand fits the named one: any legal move has some chance."""

    effort, functions = 20, ()
    bidder: Player = People()
    player: Player = People()


def layouts(
    view: View,
    bots: Sequence[AssumedBot | None] | None,
    deals: int,
    rng: Generator,
    loosened: frozenset[int] = frozenset(),
    small: Sequence[Card] = (),
    most_work: float = inf,
    quick: bool = False,
) -> Layouts:
    """Deals that fit the view. `bots` says, by seat, whose moves to read as which bot's.

    With none, only the cards and the voids that have been shown count. Each of our own cards in
    `small` is dealt afresh, as any small card of its suit. To keep near `most_work`, the deals
    come in fewer and larger families. If too few families survive, `quick` grows a larger sample
    before it turns to swapping. That takes a tenth of the time, but gives fewer families.
    """
    bots = bots or [None] * view.rules.players
    shown = testimonies(view, [AsAPerson() if s in loosened else r for s, r in enumerate(bots)])
    unseen = np.array([*map(code, [*unplaced_cards(view).elements(), *small])], np.int8)
    if view.blind:
        holders = [each for each in shown if each.hidden]
        pack, family, misfits = _own_forehead(shown if holders else [], unseen, deals, rng)
    else:
        # The hardest to please choose first, while the cards that they need are still to be had.
        bids = [view.bids[seat] or 0 for seat in view.bidding_order]
        holders = sorted(shown, key=lambda t: (not t.tells, -len(t.voids), -bids[t.place]))
        holders[:0] = _small_cards(shown[view.bidding_order.index(view.seat)], small)
        telling = [holder for holder in holders if holder.tells]
        pack, family, misfits = _fitting(telling, unseen, deals, rng, most_work, quick)
    work = sum(each.work for each in shown)
    if misfits:
        seats = {view.bidding_order[place] for place in misfits}
        again = layouts(view, bots, deals, rng, loosened | seats, small, most_work - work, quick)
        return replace(again, work=work + again.work)
    hands = [[np.array(each.known, np.int8)[:, None].repeat(deals, axis=1)] for each in shown]
    for holder, rows in zip(holders, _rows(holders), strict=True):
        hands[holder.place].append(pack[rows])
    dealt = Deals(np.array([np.concatenate(parts) for parts in hands]), *turned(view, deals))
    stock = pack[sum(holder.hidden for holder in holders) :]
    family = np.unique(family, return_inverse=True)[1]
    return Layouts(dealt, stock, family, loosened, work)


def _small_cards(ours: Testimony, small: Sequence[Card]) -> list[Testimony]:
    """Take these out of our known cards. Each suit of them is then dealt as a hand of its own."""
    for card in small:
        ours.known.remove(code(card))
    return [
        Testimony(
            place=ours.place,
            known=[],
            hidden=count,
            voids=[suit_code(other) for other in SUITS if other != suit],
            bot=None,
            highest=SMALL[-1],
        )
        for suit, count in Counter(card.suit for card in small).items()
    ]


def unseen_cards(view: View) -> Counter[Card]:
    """The cards that are in the other hands or still in the pack."""
    seen = [view.set_aside, *view.hand, *(view.seen or (card for _, card in view.plays))]
    if view.blind:  # the others' cards are seen whether or not they have been played
        seen += (card for seat, card in view.plays if seat == view.seat)
    return _without(view.decks, tuple(seen)).copy()


@lru_cache(maxsize=16)
def _without(decks: int, seen: tuple[Card | None, ...]) -> Counter[Card]:
    """Kept, since the proofs and the coach ask dozens of times about one position."""
    return Counter(DECK * decks) - Counter(filter(None, seen))


def unplaced_cards(view: View) -> Counter[Card]:
    """The unseen cards, less the turned one where the dealer is known to hold it."""
    dealers_hand_is_seen = bool(view.hand) if view.seat == view.dealer else view.blind
    shown = [view.dealer_shows] if view.dealer_shows and not dealers_hand_is_seen else []
    return unseen_cards(view) - Counter(shown)


# The unseen cards as (row, deal), with each holder's in turn on top; each deal's family; and the
# places for which no fitting hand was found.
Sampled = tuple[Int8s, Indices, set[int]]


def _rows(holders: Sequence[Testimony]) -> list[slice]:
    ends = accumulate(holder.hidden for holder in holders)
    return [slice(end - holder.hidden, end) for holder, end in zip(holders, ends, strict=True)]


def _own_forehead(shown: list[Testimony], unseen: Int8s, deals: int, rng: Generator) -> Sampled:
    """In a blind round the hidden card is our own, and the earlier bidders have all seen it."""
    fits, misfits = np.zeros(len(unseen)), set()
    table = np.array([each.known or [NO_CARD] for each in shown], np.int8)
    for each in shown:
        if each.bot and each.moves:
            moment, bid = each.moves[0]
            seen = either(table == NO_CARD, unseen[None], table)
            theirs = either(steps(len(shown)) == each.place, NO_CARD, seen)
            views = replace(moment.some(np.zeros(len(unseen), np.intp)), seen=theirs)
            together = fits + move_fits(each.bot, views, bid, rng)
            if together.max() > MISFIT:
                fits = together
            else:
                misfits.add(each.place)
    weights = _weights(fits)
    return rng.choice(unseen, (1, deals), p=weights / weights.sum()), np.arange(deals), misfits


def _fitting(
    holders: list[Testimony],
    unseen: Int8s,
    deals: int,
    rng: Generator,
    most_work: float,
    quick: bool,
) -> Sampled:
    if not holders:
        return shuffled(unseen, deals, rng), np.arange(deals), set()
    wanted = max(deals, 2 * FEWEST_FAMILIES * (len(holders) + 1))
    enough = max(FEWEST_FAMILIES, wanted / (len(holders) + 1) / 5)
    size = wanted
    while True:
        pack, weights, family, all_fit = _grown(holders, unseen, size, rng)
        families = _effective(np.asarray(np.bincount(family, weights), float))
        if all_fit and families >= enough:
            kept = _resampled(weights, deals, rng)
            pack, rest = pack.take(kept, axis=1), _rows(holders)[-1].stop
            if holders[-1].voids:  # the cards that it could not hold were put at the bottom
                pack[rest:] = shuffled(pack[rest:], deals, rng)
            return pack, family[kept], set()
        size = ceil(2 * size * enough / max(families, 1))
        if not (quick and all_fit and size <= MOST_REGROWN):
            break
    chains = _chains(holders, deals, most_work)
    return _swapped(holders, pack.take(_resampled(weights, chains, rng), axis=1), deals, rng)


def _grown(
    holders: list[Testimony], unseen: Int8s, wanted: int, rng: Generator
) -> tuple[Int8s, Fits, Indices, bool]:
    """Candidates for all the hands: their packs, weights and families, and whether any fit."""
    pack = unseen[:, None]
    weights = np.ones(1)
    family = np.zeros(1, np.intp)
    all_fit = True
    for holder, rows in zip(holders, _rows(holders), strict=True):
        pack, parents, fits = _one_more_hand(holder, rows, pack, weights, wanted, rng)
        family = family[parents] if rows.start else np.arange(len(parents))
        weights = _weights(fits)
        all_fit = all_fit and fits.max() > MISFIT / 2
    return pack, weights, family, all_fit


def _most_sweeps(holders: list[Testimony]) -> int:
    moves = sum(len(holder.moves) for holder in holders)
    cards = max(holder.hidden for holder in holders)
    return min(MOST_SWEEPS * cards, MOST_READINGS // max(moves, 1))


def _chains(holders: list[Testimony], deals: int, most_work: float) -> int:
    """How many chains of swaps to run: as many as the deals deserve, and the work allows."""
    sweeps = _most_sweeps(holders) + SIBLINGS
    fixed = sum(h.work + sweeps * len(h.moves) * WORK_OF_A_READING for h in holders)
    for_each = sweeps * sum(len(h.moves) * h.work_of_a_hand() for h in holders)
    affordable = (most_work - fixed) / max(for_each, 1)
    return max(int(min(deals // SIBLINGS, affordable)), min(deals, 3 * FEWEST_FAMILIES))


def _one_more_hand(
    holder: Testimony, rows: slice, pack: Int8s, weights: Fits, wanted: int, rng: Generator
) -> tuple[Int8s, Indices, Fits]:
    """Candidates worth about `wanted` deals: their packs, which they grew from, and their fits."""
    quick = holder.bot is None or holder.bot.effort == 1
    most = wanted * (QUICK_PATIENCE if quick else PATIENCE)
    spare = range(len(pack) - rows.start + 1)
    ways = np.array([log(comb(n, holder.hidden)) if n >= holder.hidden else -np.inf for n in spare])
    packs, parents, fits, tried, more = [], [], [], 0, 2 * wanted
    while more > 0:
        parents.append(_resampled(weights, min(more, BATCH), rng))
        packs.append(pack.take(parents[-1], axis=1))
        rest = packs[-1][rows.start :]
        barred = holder.barred(rest)
        rest[:] = shuffled(rest, rest.shape[1], rng, last=barred if holder.voids else None)
        fits.append(holder.fits(rest[: holder.hidden], rng) + ways[(~barred).sum(axis=0)])
        tried += len(parents[-1])
        worth = _effective(_weights(np.concatenate(fits)))
        needed = min(ceil(tried * wanted / max(worth, 1)), most)
        more = 0 if worth > 0.8 * wanted else needed - tried
    if not worth:
        raise OhHellError("No deal fits these plays: check who failed to follow which suit.")
    return np.concatenate(packs, axis=1), np.concatenate(parents), np.concatenate(fits)


def _swapped(holders: list[Testimony], pack: Int8s, deals: int, rng: Generator) -> Sampled:
    """Each of these deals starts a chain of swaps, and each chain is a family."""
    rows, chains = _rows(holders), pack.shape[1]
    fits = np.array([h.fits(pack[r], rng) for h, r in zip(holders, rows, strict=True)])
    cards = max(holder.hidden for holder in holders)
    if (fits <= MISFIT).any():
        for _ in range(min(8 * cards, _most_sweeps(holders))):
            _sweep(holders, pack, fits, rng)
            kept = _resampled(_weights((fits * (fits <= MISFIT)).sum(axis=0)), chains, rng)
            pack, fits = pack.take(kept, axis=1), fits.take(kept, axis=1)
            if (fits > MISFIT).all():
                break
        else:
            worst = np.flatnonzero(fits[:, 0] <= MISFIT)
            return pack, np.arange(chains), {holders[n].place for n in worst}
    start, taken = pack.copy(), []
    for sweep in range(1, _most_sweeps(holders)):
        _sweep(holders, pack, fits, rng)
        if sweep > cards and max(_likeness(pack[r], start[r]) for r in rows) < MOST_LIKENESS:
            break
    for _ in range(ceil(deals / chains)):
        _sweep(holders, pack, fits, rng)
        taken.append(pack.copy())
    order = rng.permutation(deals)
    pack = np.concatenate(taken, axis=1).take(order, axis=1)
    pack[rows[-1].stop :] = shuffled(pack[rows[-1].stop :], deals, rng)
    return pack, order % chains, set()


def _likeness(hands: Int8s, start: Int8s) -> float:
    """From 1 down to 0: how much more like its own start a hand is, than like another chain's."""
    own, other = (
        (hands[:, None] == like).any(axis=1).mean() for like in (start, np.roll(hands, 1, axis=1))
    )
    return float((own - other) / max(1 - other, 0.05))


def _sweep(holders: list[Testimony], pack: Int8s, fits: Fits, rng: Generator) -> None:
    """In place. Each hand may swap a few cards with another hand, or with the rest of the pack."""
    rows, chains = _rows(holders), np.arange(pack.shape[1])
    rest = slice(rows[-1].stop, len(pack))
    waiting = rng.permutation(len(holders)).tolist()
    while waiting:
        pair = [waiting.pop()]
        if waiting and rng.integers(len(pack)) < rest.start:
            pair.append(waiting.pop())
        here = rows[pair[0]]
        there = rows[pair[1]] if len(pair) == 2 else rest
        if there.start == there.stop:
            continue
        tried = pack.copy()
        for share in (1, 0.7, 0.4, 0.2)[: holders[pair[0]].hidden]:
            some = chains[rng.random(len(chains)) < share]
            ours, theirs = (rng.integers(r.start, r.stop, len(some)) for r in (here, there))
            tried[ours, some], tried[theirs, some] = tried[theirs, some], tried[ours, some]
        new = np.array([holders[n].fits(tried[rows[n]], rng) for n in pair])
        takes = (new - fits[pair]).sum(axis=0) > -rng.standard_exponential(len(chains))
        pack[:] = either(takes, tried, pack)
        fits[pair] = np.where(takes, new, fits[pair])


def _weights(fits: Fits) -> Fits:
    return np.exp(fits - max(fits.max(), np.finfo(float).min))


def _effective(weights: Fits) -> float:
    """The number of equal weights that would be as informative."""
    return float(weights.sum() ** 2 / max((weights * weights).sum(), np.finfo(float).tiny))


def _resampled(weights: Fits, count: int, rng: Generator) -> Indices:
    """So many picks, each as often as its weight deserves to within one, in no order."""
    edges = weights.cumsum()
    marks = (np.arange(count) + rng.random()) * (edges[-1] / count)
    return rng.permutation(np.searchsorted(edges, np.minimum(marks, edges[-1])))
