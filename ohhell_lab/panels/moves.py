"""The buttons with which a person moves: a hand of cards, and a row of bids.

In a game, each button sends the game's `position` with its move, and has the aids of the table:
the keyboard goes to it, trumps are marked, and it says why it is forbidden. A question has none.
A forbidden move can always be tapped, to hear the rule.
"""

from typing import Any

from ..draw import cards
from ..draw.markup import Markup, classes, joined
from ..rules.cards import Card, Suit
from ..rules.view import View
from .controls import button, group, stamp

ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


def as_held(view: View) -> list[Card]:
    """The hand with black and red suits in turn, so that neighbours are told apart at a glance."""
    return sorted(view.hand, key=lambda card: ALTERNATING.index(card.suit))


def card_button(card: Card, action: str, value: object, meant_for: str, **more: object) -> Markup:
    attributes = {"class_": "oh-card", "aria_label": card.name} | more
    return button(cards.alone(card), action, value, "", meant_for, **attributes)


def hand_buttons(view: View, action: str, meant_for: str, position: str = "") -> Markup:
    in_a_game = bool(position)
    held = as_held(view) if in_a_game else list(view.hand)
    legal = view.legal_moves()
    buttons = []
    for n, card in enumerate(held):
        dimmed = view.turn == view.seat and not view.bidding and card not in legal
        marked = in_a_game and card.suit == view.trump
        buttons.append(
            card_button(
                card,
                action,
                f"{position} {card}".strip(),
                meant_for,
                data_key=f"{card} {held[:n].count(card)}",
                class_=classes("oh-card", oh_dim=dimmed, oh_trump=marked),
                aria_label=f"{card.name}, trump" if marked else card.name,
                aria_disabled=card not in legal,
                title=view.refusal(card) if in_a_game and dimmed else None,
                data_focus=in_a_game and card in legal,
            )
        )
    named = {"role": "group", "aria_label": "Your hand"} if in_a_game else {}
    return group(buttons, kind="oh-hand", style=f"--cards:{len(held)}", **named)


def bid_button(
    tricks: int,
    action: str,
    value: object,
    meant_for: str,
    *,
    barred: bool,
    won: bool = False,
    aim: bool = False,
    **more: object,
) -> Markup:
    """A round key for a bid. On the pad it may be for the tricks `won`, and be the player's aim."""
    label = f"{'Won' if won else 'Bid'} {tricks}"
    spoken = {"aria_label": f"{label}, barred" if barred else label, "aria_disabled": barred}
    kind = classes("oh-bid", oh_barred=barred, oh_aim=aim)
    return button(tricks, action, value, kind, meant_for, **spoken | more)


def bid_buttons(view: View, action: str, meant_for: str, position: str = "") -> Markup:
    in_a_game = bool(position)
    buttons = []
    for bid in range(view.cards + 1):
        barred = bid == view.barred
        unaided = {"aria_label": f"Bid {bid}", "aria_disabled": False}
        more: dict[str, Any] = {"data_focus": not barred} if in_a_game else unaided
        value = f"{position} {bid}".strip()
        buttons.append(bid_button(bid, action, value, meant_for, barred=barred, **more))
    named = {"role": "group", "aria_label": "Your bid"} if in_a_game else {}
    return group(buttons, kind="oh-line oh-centre", **named)


def move_buttons(view: View, action: str, occasion: object = None) -> Markup:
    """The hand and any bids, for a position that is put as a question."""
    meant_for = stamp(occasion, view.hand, view.moves)
    return joined(
        bool(view.hand) and hand_buttons(view, action, meant_for),
        view.bidding and bid_buttons(view, action, meant_for),
    )
