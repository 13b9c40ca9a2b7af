"""One trick: what may be played to it, and who wins it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .cards import Card, Hand, Suit


class Play(NamedTuple):
    seat: int
    card: Card


Trick = tuple[Play, ...]
# A long game makes each play many times, and is much lighter if it holds each only once.
play_of = lru_cache(maxsize=None, typed=True)(Play)


def must_follow(hand: Hand, trick: Sequence[Play]) -> Hand:
    """Your cards of the suit led. If there are any, you must play one of them."""
    return Hand(card for card in hand if trick and card.suit == trick[0].card.suit)


def may_lead(hand: Hand, barred: Suit | None) -> Hand:
    """Any card but those of the barred suit, unless you hold nothing else."""
    return Hand(card for card in hand if card.suit != barred) or hand


def trick_winner(trick: Sequence[Play], trump: Suit | None, identical: str = "first") -> Play:
    """The highest trump wins, or else the highest card of the suit led."""

    def power(play: Play) -> tuple[bool, bool, int]:
        return play.card.suit == trump, play.card.suit == trick[0].card.suit, play.card.rank

    # max() keeps the first of equals, which settles identical cards from two decks.
    return max(trick if identical == "first" else reversed(trick), key=power)
