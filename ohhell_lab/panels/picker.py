"""All 52 cards as small buttons, for building a hand by clicking."""

from functools import cache

from ..draw.cards import chip
from ..draw.markup import Drawing, Markup, at
from ..rules.cards import DECK, Card, Hand
from ..rules.errors import OhHellError
from ..rules.reading.spelling import LooseHand, loosely
from .controls import button, group, pressed


@cache
def chip_picture(card: Card) -> Markup:
    return Drawing(30, 20, "", at(15, 10, chip(card))).svg()


def picker(typed: str, toggling: bool = True) -> Markup:
    """The cards in `typed` are shown as picked. If toggling, a double click counts as two."""
    try:
        held = Hand(loosely(typed).named)
    except OhHellError:
        held = Hand()
    buttons = (
        button(
            [
                chip_picture(card),
                (n := held.count(card)) > 1 and f"×{n}",
            ],
            "card",
            card,
            class_="oh-chip",
            aria_label=card.name,
            aria_pressed=pressed(card in held),
            data_again=toggling,
        )
        for card in Hand(DECK)
    )
    return group(buttons, kind="oh-picker", role="group", aria_label="Pick cards")


def toggled(typed: str, card: Card, decks: int) -> str:
    """One more copy of the card, or none once the decks hold no more."""
    held, small = loosely(typed)
    more = held.count(card) < decks
    return str(LooseHand([*held, card] if more else [c for c in held if c != card], small))
