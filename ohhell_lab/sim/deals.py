"""Shuffling and dealing many decks at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from ..rules.cards import SUITS, Pack, Suit
from ..rules.house import DEALER, TURNED, Rules, Source
from .codes import CODES, NO_CARD, SUIT, Indices, Int8s, Mask, either, steps, suit_code

ANY_SUIT = np.array(list(map(suit_code, SUITS)), np.int8)
OF_A_CARD = -1  # in place of a suit: that of a card still to be turned up


@dataclass(frozen=True)
class Deals:
    """Many deals at once: everybody's hands, the turned card and the trump."""

    hands: Int8s  # (place, slot, deal)
    upcard: Int8s  # (deal,)
    trump: Int8s  # (deal,)

    def some(self, deals: Indices) -> "Deals":
        """A copy that holds only these deals, each as often as it is named."""
        return Deals(*(part.take(deals, axis=-1) for part in vars(self).values()))


def shuffled(
    cards: Int8s, deals: int, rng: Generator, top: int | None = None, last: Mask | None = None
) -> Int8s:
    """The top of the pack in each deal, (card, deal), from `cards`: (card,) or (card, deal).

    The cards marked in `last` go to the bottom.
    """
    size = len(cards)
    # Sorting 26 random bits with the card in the other six is the fastest shuffle that NumPy has.
    # Two cards of a deck draw equal bits once in 50,000 deals: far below any error we report.
    lots = rng.bit_generator.random_raw((size * deals + 1) // 2).view(np.uint32)
    lots = lots[: size * deals].reshape(deals, size)
    lots &= np.uint32(0xFFFFFFC0 if last is None else 0x7FFFFFC0)
    if last is not None:
        lots |= last.T.astype(np.uint32) << 31
    lots |= cards.T.astype(np.uint32)
    lots.sort(axis=1)
    return np.ascontiguousarray(lots.astype(np.int8)[:, :top].T) & 63


def deal(rules: Rules, cards: int, deals: int, rng: Generator) -> Deals:
    """Fair deals. Under a rotation, each deal is a round picked at random from it."""
    pack, dealt = rules.pack(cards), rules.players * cards
    top = shuffled(np.tile(CODES, pack.decks), deals, rng, dealt + 1)
    hands = top[:dealt].reshape(rules.players, cards, deals)
    sources = rules.trump_sources(pack)
    if sources in ((TURNED,), (DEALER,)):
        upcard = top[dealt - 1 if rules.dealer_keeps_upcard else dealt].copy()
        return Deals(hands, upcard, upcard & SUIT)
    trump = rng.choice(_codes(sources), deals)
    upcard = either(trump == OF_A_CARD, top[-1], NO_CARD)
    return Deals(hands, upcard, either(trump == OF_A_CARD, upcard & SUIT, trump))


def _codes(sources: Iterable[Source]) -> Int8s:
    codes = [suit_code(s) if isinstance(s, Suit | None) else OF_A_CARD for s in sources]
    return np.array(codes, np.int8)


def trump_length_chance(pack: Pack, source: Source, dealing: bool, held: int) -> Fraction:
    """The chance that the dealer, or else another player, is dealt so many trumps."""
    turned = source in (TURNED, DEALER)
    given = source == DEALER and dealing
    unknown, trumps = pack.size - turned, pack.suit - turned if source else 0
    drawn, wanted = pack.cards - given, held - given
    if not 0 <= wanted <= drawn:
        return Fraction()
    ways = comb(trumps, wanted) * comb(unknown - trumps, drawn - wanted)
    return Fraction(ways, comb(unknown, drawn))


def _with_a_trump(rules: Rules, cards: int) -> list[Source]:
    return [source for source in rules.trump_sources(rules.pack(cards)) if source]


def _chances_by_place(rules: Rules, cards: int, held: int) -> list[Fraction]:
    pack, sources = rules.pack(cards), set(_with_a_trump(rules, cards)) or {None}
    others, dealer = (
        max(trump_length_chance(pack, source, dealing, held) for source in sources)
        for dealing in (False, True)
    )
    return [others] * (rules.players - 1) + [dealer]


@lru_cache(1_024)
def trump_lengths(rules: Rules, cards: int, place: int | None = None) -> range:
    """The numbers of trumps that a hand of this size can hold, at that place or at any."""
    chances = (_chances_by_place(rules, cards, held) for held in range(cards + 1))
    possible = [
        n for n, each in enumerate(chances) if (any(each) if place is None else each[place])
    ]
    return range(possible[0], possible[-1] + 1)


def places_holding(rules: Rules, cards: int, trumps: int, deals: int, rng: Generator) -> Int8s:
    """Where hands with so many trumps sit. A dealer who keeps the turned card has more of them."""
    if not rules.dealer_keeps_upcard:
        return rng.integers(rules.players, size=deals, dtype=np.int8)
    return _picked(np.arange(rules.players), _chances_by_place(rules, cards, trumps), deals, rng)


def _picked(values: ArrayLike, weights: list[Fraction], deals: int, rng: Generator) -> Int8s:
    shares = [float(weight / sum(weights)) for weight in weights]
    return rng.choice(np.asarray(values, np.int8), deals, p=shares)


def deal_trump_length(rules: Rules, cards: int, trumps: int, place: Int8s, rng: Generator) -> Deals:
    """Deals with a trump that are fair, except that each one's `place` holds so many trumps."""
    deals = len(place)
    pack = rules.pack(cards)
    sources = _with_a_trump(rules, cards)
    if not sources:
        return deal(rules, cards, deals, rng)
    # Spades stand in for trump, and the suits are renamed at the end.
    codes = np.tile(CODES, pack.decks)
    spades = shuffled(codes[codes & SUIT == 0], deals, rng)
    sides = shuffled(codes[codes & SUIT != 0], deals, rng)
    mine = np.concatenate([spades[:trumps], sides[: cards - trumps]])
    rest = np.concatenate([spades[trumps:], sides[cards - trumps :]])
    upcard = spades[min(trumps, pack.suit - 1)]
    wanted = (rules.players - 1) * cards
    on_top = np.arange(len(rest))[:, None] == 0  # where the turned card is, in the rest
    if DEALER in sources:
        dealing = place == rules.players - 1
        others = shuffled(rest, deals, rng, wanted, last=on_top & ~dealing)
        others[-1] = either(dealing, others[-1], upcard)
        hands = seated(mine, others.reshape(-1, cards, deals), place)
        # The turned card went to the last of the others, who must now sit in the dealer's place.
        hands[-2:] = either(place < rules.players - 2, hands[-2:][::-1], hands[-2:])
        trump, upcard = rng.choice(ANY_SUIT, deals), either(dealing, spades[0], upcard)
        return Deals(hands ^ trump, upcard + trump, trump)
    if set(sources) == {TURNED}:
        others = shuffled(rest[1:], deals, rng, wanted)
        trump, turned = rng.choice(ANY_SUIT, deals), np.ones(deals, bool)
    elif TURNED not in sources:
        others = shuffled(rest, deals, rng, wanted)
        trump, turned = rng.choice(_codes(sources), deals), np.zeros(deals, bool)
    else:
        chances = [trump_length_chance(pack, source, False, trumps) for source in sources]
        trump = _picked(_codes(sources), chances, deals, rng)
        turned = trump == OF_A_CARD
        others = shuffled(rest, deals, rng, wanted, last=on_top & turned)
        trump = either(turned, rng.choice(ANY_SUIT, deals), trump)
    hands = seated(mine, others.reshape(-1, cards, deals), place)
    return Deals(hands ^ trump, either(turned, upcard + trump, NO_CARD), trump)


def seated(mine: Int8s, others: Int8s, place: Int8s) -> Int8s:
    """Everybody's hands, with `mine` at `place`. The others are alike, so one of them moves."""
    here = (steps(len(others)) == place)[:, None]
    moved = np.maximum(either(here, others, 0).max(axis=0), either(place == len(others), mine, 0))
    return np.concatenate([either(here, mine, others), moved[None]])


def deal_around(rules: Rules, mine: Int8s, upcard: int, place: Int8s, rng: Generator) -> Deals:
    """Fair deals, but for the turned card and the hand (slot,) at each one's `place`."""
    pack = list(np.tile(CODES, rules.decks_for(len(mine))))
    deals = len(place)
    cards = len(mine)
    for known in (*mine, upcard):
        pack.remove(known)
    others = shuffled(np.array(pack), deals, rng, (rules.players - 1) * cards)
    hands = seated(np.repeat(mine[:, None], deals, axis=1), others.reshape(-1, cards, deals), place)
    turned = np.full(deals, upcard, np.int8)
    return Deals(hands, turned, turned & SUIT)
