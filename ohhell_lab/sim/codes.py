"""Cards as one byte each, and the arithmetic that stands in for branching."""

import numpy as np
from numpy.typing import NDArray

from ..rules.cards import DECK, SUITS, Card, Suit

Bytes = NDArray[np.int8]
Mask = NDArray[np.bool_]

# A card is 16 × suit + rank, so `code & SUIT` and `code & RANK` take it apart.
SUIT, RANK = 48, 15
NO_CARD, NO_TRUMP, NO_BID = 0, 64, -1


def suit_code(suit: Suit | None) -> int:
    return NO_TRUMP if suit is None else 16 * SUITS.index(suit)


def code(card: Card | None) -> int:
    return NO_CARD if card is None else suit_code(card.suit) + card.rank


def move_code(move: int | Card) -> int:
    return code(move) if isinstance(move, Card) else move


CARD_OF = {code(card): card for card in DECK}
SUIT_OF = {suit_code(suit): suit for suit in SUITS}
CODES = np.array(list(CARD_OF), np.int8)


def ones(mask: Mask) -> Bytes:
    """A mask as ones and zeros, without a copy."""
    return mask.view(np.int8)


def tally(mask: Mask) -> Bytes:
    """How many are true, down the first axis."""
    total: Bytes = np.add.reduce(ones(mask), axis=0, dtype=np.int8)
    return total


def either(mask: Mask, yes: Bytes | int, no: Bytes | int) -> Bytes:
    """np.where, but many times faster on bytes because it never branches."""
    chosen: Bytes = ((yes ^ no) & -ones(mask)) ^ no
    return chosen


def power(cards: Bytes, led: Bytes, trump: Bytes) -> Bytes:
    """Higher wins the trick. Zero for a card of neither the suit led nor trump."""
    suit = cards & SUIT
    is_trump = suit == trump
    strength: Bytes = (cards & RANK) * ones(is_trump | (suit == led)) + ones(is_trump) * 16
    return strength


def steps(length: int) -> Bytes:
    """0, 1, 2 ... down the first axis."""
    return np.arange(length, dtype=np.int8)[:, None]
