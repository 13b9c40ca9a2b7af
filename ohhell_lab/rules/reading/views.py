"""A view of a round with real cards, as one player reports it. The other hands are unknown."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from ..cards import Card, Hand
from ..errors import IllegalMove, OhHellError
from ..house import CLASSIC, Rules
from . import BY_THE_RULES
from .arguments import listed, whole
from .limits import MAX_ROUNDS, MAX_TOTAL, hand_size, seat_number
from .rounds import Setting, check_dealer_holds
from .spelling import Cards, check_copies, in_order, read_move
from .spelling import hand as read_hand

if TYPE_CHECKING:  # view.py takes a method from this file while it is being loaded
    from ..view import Move, View


def from_play(
    cls: type[View],
    hand: Cards,
    *,
    upcard: str | Card | None = BY_THE_RULES,
    seat: int = 0,
    dealer: int | None = None,
    moves: Iterable[Move | str] = (),
    rules: Rules | str = CLASSIC,
    leaders: Iterable[int] = (),
    trump: str | None = BY_THE_RULES,
    seen: Cards | None = None,
) -> View:
    """A round with real cards: your hand as it was dealt, and everybody's moves in order.

    In a blind round give an empty hand, and as `seen` the others' cards in seat order.
    Sealed bids that you have not seen yet can be left out.
    """
    setting = Setting(rules, dealer, leaders, upcard, trump)
    view = _opening(cls, setting, read_hand(hand), seat_number(seat, setting.rules), seen)
    check_copies(_known_cards(view), view.decks)
    for move in map(read_move, listed(moves, "The moves")):
        view = after_anybodys_move(view, move)
    view = view.with_bids_sealed(but=view.seat)
    if view.rules.sealed and view.bids[view.seat] is None:  # nobody waits for a turn to seal a bid
        view = replace(view, sealed_bids=view.bidding_order.index(view.seat))
    return replace(view, hand=Hand()) if view.blind and view.bidding else view


def in_a_game(view: View, totals: Iterable[int] | None, to_come: Iterable[int] | None) -> View:
    """The same position, with these totals by seat and these hand sizes still to come."""
    given = view.totals if totals is None else listed(totals, "The totals")
    if len(given) != view.rules.players:
        raise OhHellError(f"Give a total for each of the {view.rules.players} seats.")
    if to_come is None and not view.totals:
        raise OhHellError("Give the later hand sizes too: to_come=[] in the last round.")
    scores = tuple(whole(total, "A total", -MAX_TOTAL, MAX_TOTAL) for total in given)
    sizes = view.to_come if to_come is None else listed(to_come, "The hand sizes to come")
    whole(len(sizes), "The number of rounds to come", 0, MAX_ROUNDS)
    # Level totals may be those of a first round, which nobody leads.
    top = tuple(seat for seat, total in enumerate(scores) if total == max(scores))
    leaders = top if len(set(scores)) > 1 else view.leaders
    return replace(view, totals=scores, to_come=tuple(map(hand_size, sizes)), leaders=leaders)


def _opening(cls: type[View], setting: Setting, mine: Hand, seat: int, seen: Cards | None) -> View:
    foreheads: list[Card | None] = []
    cards = len(mine)
    if seen is not None:
        foreheads += in_order(seen)
        foreheads.insert(seat, None)
        if not mine:
            cards = 1  # a blind round has one card, which its holder has not seen
    view = cls(**setting.opening(cards), seat=seat, hand=mine, seen=tuple(foreheads))
    if len(foreheads) != (view.rules.players if view.blind else 0):
        raise OhHellError("Give seen=, a card for each other player, in blind rounds only.")
    if view.set_aside and not view.rules.pack(cards).spare:
        raise OhHellError("This deal uses every card, so leave the turned card out.")
    if dealers := _known_hand(view, view.dealer):
        check_dealer_holds(view, dealers)
    return view


def _known_hand(view: View, seat: int) -> Hand:
    """That seat's cards, if they are ours or on a forehead. Otherwise it is empty."""
    return view.hand if seat == view.seat else Hand(filter(None, view.seen[seat : seat + 1]))


def _known_cards(view: View) -> list[Card | None]:
    """Each card that we have seen, once."""
    played = (card for seat, card in view.plays if not (view.blind and view.seen[seat]))
    with_the_dealer = None if _known_hand(view, view.dealer) else view.dealer_shows
    return [*view.hand, *view.seen, *played, view.set_aside, with_the_dealer]


def after_anybodys_move(view: View, move: Move) -> View:
    """The view after the next move, whoever makes it."""
    mover = view.seat if view.turn is None else view.turn
    held = _known_hand(view, mover)
    if isinstance(move, Card) and not held and not view.bidding and not view.over:
        _check_could_hold(view, mover, move)
        held = Hand([move])
    if reason := replace(view, seat=mover, hand=held).refusal(move):
        raise IllegalMove(reason)
    mine = held.without(move) if isinstance(move, Card) and mover == view.seat else view.hand
    after = replace(view.with_move(mover, move), hand=mine)
    check_copies(_known_cards(after), after.decks)
    return after


def _check_could_hold(view: View, seat: int, card: Card) -> None:
    """Refuse a card that the play so far shows another player cannot hold, or cannot play."""
    if card.suit in view.voids(seat):
        answers = (dict(trick)[seat] for trick in view.tricks if trick[0].card.suit == card.suit)
        failed = any(answer.suit != card.suit for answer in answers)
        shown = f"did not follow {card.suit.word}" if failed else "led an unbroken trump"
        raise IllegalMove(
            f"Seat {seat} {shown} earlier, so cannot hold the {card}: check the plays."
        )
    if seat == view.dealer and (turned := view.dealer_shows) and card != turned:
        led = view.trick[0].card.suit if view.trick else card.suit
        if len(view.tricks) == view.cards - 1 or turned.suit == led != card.suit:
            raise IllegalMove(
                f"Seat {seat} dealt and still holds the turned {turned}, so cannot play the "
                f"{card}: check the plays."
            )
