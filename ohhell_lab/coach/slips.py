"""A round with real cards that was entered wrongly: how far it makes sense, and the likely slip.

A card that is left out hands each later one to the wrong player, so the rule book objects only
further on, and to an innocent card. We try each small repair, and name those that fit best.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ..rules.cards import DECK, SUITS, Card, Hand
from ..rules.errors import OhHellError
from ..rules.reading.views import after_anybodys_move
from ..rules.showing.words import count
from ..rules.view import View

TRICKS_AROUND = 2  # how far before the refused card a slip is sought, and after it, tested

# The view of a hand after some bids, or an OhHellError.
Opening = Callable[[Hand, Sequence[int]], View]


@dataclass(frozen=True)
class EnteredRound:
    """What was entered, as far as it makes sense."""

    view: View
    refusal: str = ""  # why the next move cannot be
    guess: str = ""  # the slip that would best explain that


class Repair(NamedTuple):
    """A slip, and the end of the round as it would be without it."""

    slip: str
    view: View
    trick: int | None = None  # where it is in the plays, counted from 1


def read_round(
    opening: Opening, hand: Hand, bids: Sequence[int], plays: Sequence[Card]
) -> EnteredRound:
    """It raises only if there is no table to show, even before the first bid."""
    try:
        views = [opening(hand, bids)]
    except OhHellError as error:
        guess = _best(list(_cards_added_to_hand(opening, hand, bids, plays)))
        return EnteredRound(_after_legal_bids(opening, hand, bids), str(error), guess)
    for number, card in enumerate(plays):
        try:
            views.append(after_anybodys_move(views[-1], card))
        except OhHellError as error:
            tested = plays[: number + 1 + TRICKS_AROUND * views[0].rules.players]
            repairs = [
                *_changes_to_the_plays(views, tested),
                *_cards_added_to_hand(opening, hand, bids, tested),
            ]
            return EnteredRound(views[-1], _refusal(views[-1], card, error), _best(repairs))
    return EnteredRound(views[-1])


def _after_legal_bids(opening: Opening, hand: Hand, bids: Sequence[int]) -> View:
    view = opening(hand, [])
    with suppress(OhHellError):
        for made in range(1, len(bids)):
            view = opening(hand, bids[:made])
    return view


def _refusal(view: View, card: Card, error: OhHellError) -> str:
    """The rule book's reason, unless that would be to call for another deck."""
    if view.turn not in (view.seat, None) and card in view.hand and view.decks == 1:
        return f"Seat {view.turn} would play the {card}, but you hold it."
    return str(error)


def _fitting(slip: str, view: View, plays: Sequence[Card], trick: int | None) -> Iterator[Repair]:
    """The repair, if these plays can follow from that view."""
    with suppress(OhHellError):
        for card in plays:
            view = after_anybodys_move(view, card)
        yield Repair(slip, view, trick)


def _changes_to_the_plays(views: Sequence[View], plays: Sequence[Card]) -> Iterator[Repair]:
    """`views` has the view before each play, as far as the one that was refused."""
    first = max(len(views) - 1 - TRICKS_AROUND * views[0].rules.players, 0)
    strangers = _strangers(views[0], plays)
    for number, view in enumerate(views[first:], first):
        trick = len(view.tricks) + 1
        if view.turn == view.seat:
            slip, missing = "your own card is missing from", view.hand
        else:
            slip, missing = "another player’s card is missing from", strangers
        for card in missing:
            yield from _fitting(slip, view, [card, *plays[number:]], trick)
        if number and plays[number] == plays[number - 1]:
            twice = f"the {plays[number]} was entered twice in"
            yield from _fitting(twice, view, plays[number + 1 :], trick - (not view.trick))


def _cards_added_to_hand(
    opening: Opening, hand: Hand, bids: Sequence[int], plays: Sequence[Card]
) -> Iterator[Repair]:
    with suppress(OhHellError):
        table = opening(hand, [])
        for card in dict.fromkeys([*plays, *_strangers(table, plays)[:1]]):
            which = f"the {card}" if card in plays else "a card"
            slip = f"{which} is missing from your hand, which has {count(len(hand), 'card')}"
            with suppress(OhHellError):
                yield from _fitting(slip, opening(Hand([*hand, card]), bids), plays, None)


def _strangers(view: View, plays: Sequence[Card]) -> Hand:
    """To stand for an unknown card: each suit's highest and lowest that has not been seen."""
    seen = {*view.hand, view.set_aside, *plays}
    unseen = Hand(card for card in DECK if card not in seen)
    suits = ([card for card in unseen if card.suit == suit] for suit in SUITS)
    return Hand({card for cards in suits for card in (*cards[:1], *cards[-1:])})


def _oddness(repair: Repair) -> int:
    """Players mostly follow suit, so the fewer who fail to, the likelier the repair."""
    tricks = (*repair.view.tricks, repair.view.trick)
    return sum(play.card.suit != trick[0].card.suit for trick in tricks for play in trick)


def _best(repairs: Sequence[Repair]) -> str:
    """Such as 'Perhaps your own card is missing from trick 2.' It is empty if nothing fits."""
    least = min(map(_oddness, repairs), default=0)
    tricks: dict[str, set[int | None]] = {}
    for repair in sorted(repairs, key=_oddness):
        if _oddness(repair) <= least + 1:  # one more is too little to tell them apart
            tricks.setdefault(repair.slip, set()).add(repair.trick)
    slips = [_with_tricks(slip, sorted(filter(None, where))) for slip, where in tricks.items()]
    return f"Perhaps {'; or '.join(slips)}." if slips else ""


def _with_tricks(slip: str, tricks: Sequence[int]) -> str:
    return f"{slip} trick {' or '.join(map(str, tricks))}" if tricks else slip
