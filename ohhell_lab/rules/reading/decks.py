"""The largest hand that some decks can deal, and the refusal of a larger one."""

from typing import TYPE_CHECKING

from ..cards import DECK, decks_needed
from ..errors import OhHellError
from ..showing.words import count
from .limits import MAX_CARDS, MAX_DECKS, hand_size

if TYPE_CHECKING:  # house.py needs this file while it is being loaded
    from ..house import Rules


def largest_hand(players: int, decks: int) -> int:
    return min(len(DECK) * decks // players, MAX_CARDS)


def dealable(given: object, rules: "Rules") -> int:
    """A hand size that these rules have enough decks for."""
    cards = hand_size(given)
    most = rules.stated_decks or MAX_DECKS
    if cards > largest_hand(rules.players, most):
        needed = decks_needed(rules.players, cards)
        limit = f"as {MAX_DECKS} decks is the limit"
        more = f"or use {needed} decks" if needed <= MAX_DECKS else limit
        raise OhHellError(
            f"{rules.players} players with {cards} cards each need {rules.players * cards} "
            f"cards, more than the {len(DECK) * most} in {count(most, 'deck')}: "
            f"deal at most {largest_hand(rules.players, most)} each, {more}."
        )
    return cards
