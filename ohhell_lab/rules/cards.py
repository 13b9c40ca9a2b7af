"""Suits, cards, the shuffle and a hand."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from math import ceil
from typing import NamedTuple, Self

from . import reading
from .showing import pictures

RANKS = {number: str(number) for number in range(2, 11)} | {11: "J", 12: "Q", 13: "K", 14: "A"}
PICTURES = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


class Suit(StrEnum):
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"
    CLUBS = "♣"

    @property
    def word(self) -> str:
        return self.name.lower()

    @classmethod
    def _missing_(cls, text: object) -> "Suit":
        return reading.spelling.suit(text)  # so that Suit("hearts") works too


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """One card. Aces are high: the ranks run from 2 to 14."""

    rank: int
    suit: Suit

    @property
    def name(self) -> str:
        """The card as it is spoken: 'queen of hearts'."""
        return f"{PICTURES.get(self.rank, self.rank)} of {self.suit.word}"

    def __repr__(self) -> str:
        return RANKS[self.rank] + self.suit

    def __post_init__(self) -> None:
        reading.arguments.fill(self, rank=reading.limits.rank(self.rank), suit=Suit(str(self.suit)))

    _repr_svg_ = pictures.as_svg


SUITS = tuple(Suit)
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def shuffled(decks: int, seed: int, round_number: int) -> list[Card]:
    """The decks in an order that the seed and the round's number fix for ever."""

    # Python's own shuffle may change between versions; a SHA-256 hash cannot.
    def lot(position: int) -> bytes:
        return sha256(f"{seed}/{round_number}/{position}".encode()).digest()

    return [DECK[position % 52] for position in sorted(range(52 * decks), key=lot)]


class Hand(tuple[Card, ...]):
    """Cards in the order that people hold them: suit by suit, high to low."""

    def __new__(cls, cards: "reading.spelling.Cards" = ()) -> Self:
        held = reading.spelling.in_order(cards)
        return super().__new__(cls, sorted(held, key=lambda c: (SUITS.index(c.suit), -c.rank)))

    def __reduce__(self) -> tuple[object, ...]:
        """Another process need not read and sort the cards again."""
        return tuple.__new__, (type(self), tuple(self))

    def without(self, card: Card | str) -> "Hand":
        """The hand less one copy of the card."""
        at = self.index(reading.spelling.held_card(card, self))
        return Hand(self[:at] + self[at + 1 :])

    def __contains__(self, card: object) -> bool:
        return super().__contains__(reading.spelling.card(card) if isinstance(card, str) else card)

    def __repr__(self) -> str:
        return " ".join(map(str, self))

    _repr_svg_ = pictures.as_svg


def decks_needed(players: int, cards: int) -> int:
    return ceil(players * cards / len(DECK))


class Pack(NamedTuple):
    """The decks of one round, shuffled together, and the hands that are dealt from them."""

    decks: int
    players: int
    cards: int  # in each hand

    @property
    def size(self) -> int:
        return len(DECK) * self.decks

    @property
    def suit(self) -> int:
        """How many cards there are in each suit."""
        return len(RANKS) * self.decks

    @property
    def spare(self) -> int:
        """How many cards are left after the deal."""
        return self.size - self.players * self.cards
