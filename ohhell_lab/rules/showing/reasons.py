"""The rules in sentences: why a move is refused, and why a card wins."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..cards import Card, Suit
from ..errors import OhHellError
from ..reading import spelling
from ..tricks import Play, must_follow, trick_winner
from .words import count

if TYPE_CHECKING:
    from ..view import Move, View


def refusal(view: "View", given: "Move | str") -> str | None:
    """Why this move is not allowed, or None if it is."""
    try:
        move = spelling.read_move(given)
    except OhHellError as error:
        return str(error)
    if move in view.legal_moves():
        return None
    if view.over:
        return "The round is over, so there is nothing more to bid or play."
    if view.turn != view.seat:
        return "It is not your turn yet."
    return _against_card(view, move) if isinstance(move, Card) else _against_bid(view, move)


def _against_bid(view: "View", bid: int) -> str:
    tricks = count(view.cards, "trick")
    if not view.bidding:
        return "The bidding is over, so play a card."
    if bid != view.barred:
        return f"This round has {tricks}, so bid from 0 to {view.cards}, not {bid}."
    return (
        f"The others have bid {sum(view.bids_made)} and the dealer may not make the bids "
        f"add up to the {tricks}, so bid anything but {bid}."
    )


def _against_card(view: "View", card: Card) -> str:
    if view.bidding:
        return "Everybody bids before any card is played, so bid a number first."
    if card not in view.hand:
        return f"You do not hold the {card}, so play one of {view.hand}."
    if not view.trick:
        return "No trump has been played yet and you hold another suit, so lead that instead."
    lowest = must_follow(view.hand, view.trick)[-1]
    led = lowest.suit.word
    return f"{led.title()} were led and you hold the {lowest}, so you must play a {led[:-1]}."


def why_it_wins(trick: Sequence[Play], trump: Suit | None, identical: str = "first") -> str:
    """The reason, in words: 'the K♥ is the highest heart, the suit led'."""
    best = trick_winner(trick, trump, identical).card
    cards = [play.card for play in trick]
    which = "only" if sum(card.suit == best.suit for card in cards) == 1 else "highest"
    if best.suit == trump:
        reason = f"the {best} is the {which} trump"
    else:
        reason = f"the {best} is the {which} {best.suit.word[:-1]}, the suit led"
        reason += ", and nobody played a trump" if trump else ""
    twins = f", and of identical cards the {identical} played wins"
    return reason + (twins if cards.count(best) > 1 else "")
