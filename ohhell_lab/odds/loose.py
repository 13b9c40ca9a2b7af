"""Loose questions, which stand for many positions: an x in the hand, or bids that are unheard."""

from collections import Counter
from dataclasses import dataclass, replace

from ..rules.cards import Card
from ..rules.errors import CardError
from ..rules.reading.spelling import SMALL, LooseHand
from ..rules.showing.words import count, together
from ..rules.view import View


@dataclass(frozen=True, kw_only=True)
class LooseView(View):
    """A bidder's view that stands for many. It is for the odds alone, and never for a bot.

    Unheard bids are counted as sealed ones are: made, but not known.
    """

    small: tuple[Card, ...] = ()  # the cards of the hand that each stand for an x

    @property
    def barred(self) -> int | None:
        """After unheard bids, any bid may be allowed."""
        return None if self.sealed_bids else super().barred


def as_loose(view: View, small: list[Card], unheard: bool) -> View:
    """The view with those cards as x, and perhaps without its bids."""
    if not (small or unheard):
        return view
    loose = LooseView(**vars(view), small=tuple(small))
    if not unheard:
        return loose
    return replace(loose, bids=(None,) * view.rules.players, sealed_bids=len(view.bids_made))


def small_cards(view: View) -> tuple[Card, ...]:
    return view.small if isinstance(view, LooseView) else ()


def bids_are_unheard(view: View) -> bool:
    return bool(view.sealed_bids) and not view.rules.sealed


def loose_hand(view: View) -> LooseHand:
    """The hand as it was asked about."""
    small = small_cards(view)
    named = Counter(view.dealt_hand) - Counter(small)
    return LooseHand(list(named.elements()), [card.suit for card in small])


def lowest_small_cards(hand: LooseHand, turned: Card | None, decks: int) -> list[Card]:
    """A card for each x: the lowest of its suit that is neither named nor turned."""
    taken = Counter([*hand.named, turned])
    cards = []
    for suit, wanted in Counter(hand.small).items():
        small = (Card(rank, suit) for rank in SMALL)
        free = [card for card in small for _ in range(decks - taken[card])]
        if len(free) < wanted:
            raise CardError(
                f"The hand has {wanted} x in {suit.word}, but only {count(len(free), 'card')} from "
                "2 to 9 of that suit could be dealt to it: name a higher card, or take one out."
            )
        cards += free[:wanted]
    return cards


def holding_the_turned_card(hand: LooseHand, turned: Card | None) -> LooseHand:
    """For a dealer who keeps the turned card: if it is small and not named, it is one of the x."""
    if not turned or turned in hand.named or turned.rank not in SMALL:
        return hand
    if turned.suit not in hand.small:
        return hand
    small = list(hand.small)
    small.remove(turned.suit)
    return LooseHand([*hand.named, turned], small)


def averaged_over(view: View) -> str:
    """A sentence on what a loose question leaves open, with a space before it."""
    open_things = ["every card from 2 to 9 for each x"] if small_cards(view) else []
    open_things += ["whatever is bid before you"] if bids_are_unheard(view) else []
    return f" It is an average over {together(open_things, 'and over')}." if open_things else ""
