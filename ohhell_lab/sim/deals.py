"""Shuffling and dealing many decks at once."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..rules.house import Rules
from .codes import CODES, NO_CARD, NO_TRUMP, RANK, SUIT, Bytes, Mask, either, steps, suit_code


@dataclass(frozen=True)
class Deals:
    hands: Bytes  # (place, slot, deal)
    upcard: Bytes  # (deal,)
    trump: Bytes  # (deal,)


def shuffled(
    cards: Bytes, deals: int, rng: Generator, top: int | None = None, last: Mask | None = None
) -> Bytes:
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


def turns_a_card(rules: Rules, cards: int) -> bool:
    return not rules.rotation and rules.players * cards < 52 * rules.decks_for(cards)


def has_trump(rules: Rules, cards: int) -> bool:
    """Do any rounds of this size have a trump suit?"""
    return turns_a_card(rules, cards) or any(rules.rotation)


def deal(rules: Rules, cards: int, deals: int, rng: Generator) -> Deals:
    """Fair deals. Under a rotation, each deal is a round picked at random from it."""
    dealt = rules.players * cards
    pack = shuffled(np.tile(CODES, rules.decks_for(cards)), deals, rng, dealt + 1)
    hands = pack[:dealt].reshape(rules.players, cards, deals)
    if turns_a_card(rules, cards):
        return Deals(hands, pack[dealt], pack[dealt] & SUIT)
    rotation = np.array([suit_code(suit) for suit in rules.rotation] or [NO_TRUMP], np.int8)
    return Deals(hands, np.full(deals, NO_CARD, np.int8), rng.choice(rotation, deals))


def trump_lengths(rules: Rules, cards: int) -> range:
    """The numbers of trumps that a hand of this size can hold."""
    if not has_trump(rules, cards):
        return range(1)
    trumps = 13 * rules.decks_for(cards) - turns_a_card(rules, cards)
    return range(min(cards, trumps) + 1)


def deal_trump_length(rules: Rules, cards: int, trumps: int, place: Bytes, rng: Generator) -> Deals:
    """Deals that are fair except that each one's `place` holds exactly so many trumps."""
    deals, turned = len(place), turns_a_card(rules, cards)
    if not has_trump(rules, cards):
        return deal(rules, cards, deals, rng)
    pack = np.tile(CODES, rules.decks_for(cards))
    spades = shuffled(pack[pack & SUIT == 0], deals, rng)
    sides = shuffled(pack[pack & SUIT != 0], deals, rng)
    mine = np.concatenate([spades[:trumps], sides[: cards - trumps]])
    rest = np.concatenate([spades[trumps + turned :], sides[cards - trumps :]])
    others = shuffled(rest, deals, rng, (rules.players - 1) * cards)
    hands = seated(mine, others.reshape(-1, cards, deals), place)
    # Spades stood in for trump; now rename the suits.
    suits = [suit_code(suit) for suit in rules.rotation if suit] or [0, 16, 32, 48]
    trump = rng.choice(np.array(suits, np.int8), deals)
    upcard = trump + (spades[trumps] & RANK) if turned else np.full(deals, NO_CARD, np.int8)
    return Deals(hands ^ trump, upcard, trump)


def seated(mine: Bytes, others: Bytes, place: Bytes) -> Bytes:
    """Everybody's hands, with `mine` at `place`. The others are alike, so one of them moves."""
    here = (steps(len(others)) == place)[:, None]
    moved = np.maximum(either(here, others, 0).max(axis=0), either(place == len(others), mine, 0))
    return np.concatenate([either(here, mine, others), moved[None]])


def deal_around(rules: Rules, mine: Bytes, upcard: int, place: Bytes, rng: Generator) -> Deals:
    """Fair deals, but for the turned card and the hand (slot,) at each one's `place`."""
    pack, deals, cards = list(np.tile(CODES, rules.decks_for(len(mine)))), len(place), len(mine)
    for known in (*mine, upcard):
        pack.remove(known)
    others = shuffled(np.array(pack), deals, rng, (rules.players - 1) * cards)
    hands = seated(np.repeat(mine[:, None], deals, axis=1), others.reshape(-1, cards, deals), place)
    turned = np.full(deals, upcard, np.int8)
    return Deals(hands, turned, turned & SUIT)
