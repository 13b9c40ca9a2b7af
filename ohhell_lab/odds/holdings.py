"""`likely_hands`: what the others probably hold, given all that they have bid and played."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..bots.hidden import layouts, unseen_cards
from ..rules.cards import Card, Hand, Suit
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.reading.arguments import whole
from ..rules.reading.limits import seed_or_fresh
from ..rules.view import View
from ..sim.codes import CODES, SUIT, Indices, Int8s, code, suit_code
from .chunks import one_thread
from .intervals import Float64s, standard_error
from .seating import PEOPLE, Opponents, Seating

if TYPE_CHECKING:
    import pandas as pd

MOST_DEALS = 100_000


@dataclass(frozen=True)
class Holdings:
    """A sample of the hands that the others may hold, given one view."""

    view: View
    seating: Seating
    remark: str
    dealt: Int8s  # (place, slot, deal)
    family: Indices

    @classmethod
    def drawn(cls, view: View, play: Opponents, deals: int, seed: int) -> "Holdings":
        seating = Seating.of(view, play)
        with one_thread():
            found = layouts(view, seating.bots, deals, np.random.default_rng(seed))
        remark = seating.misread(view, found.loosened)
        return cls(view, seating, remark, found.deals.hands, found.family)

    def _still_held(self, seat: int, codes: Iterable[int]) -> Float64s:
        wanted = list(codes)
        played = sum(who == seat and code(card) in wanted for who, card in self.view.plays)
        hand = self.dealt[self.view.bidding_order.index(seat)]
        return np.asarray(np.isin(hand, wanted).sum(axis=0) - played, float)

    def _mean(self, by_deal: Float64s) -> tuple[float, float]:
        """And its error, which is never below that of independent deals."""
        mean, deals = float(by_deal.mean()), len(by_deal)
        by_family = float(np.linalg.norm(np.bincount(self.family, by_deal - mean))) / deals
        return mean, max(by_family, float(standard_error(min(mean, 1), deals)))

    def holds(self, seat: int, card: Card, copies: int = 1) -> tuple[float, float]:
        """On average, counting up to so many copies. What the rules settle has no error."""
        view, held = self.view, self._still_held(seat, [code(card)])
        mean, error = self._mean(np.minimum(held, copies))
        shown = view.dealer_shows == card and view.decks == 1
        return mean, 0 if shown or view.blind or self._cannot_hold(seat, card.suit) else error

    def has(self, seat: int, suit: Suit) -> tuple[float, float]:
        """The chance that the seat holds any of that suit."""
        held = self._still_held(seat, CODES[suit_code(suit) == CODES & SUIT].tolist())
        mean, error = self._mean(np.minimum(held, 1))
        return mean, 0 if self.view.blind or self._cannot_hold(seat, suit) else error

    @cached_property
    def _suits_out(self) -> set[Suit]:
        return {card.suit for card in unseen_cards(self.view)}

    def _cannot_hold(self, seat: int, suit: Suit) -> bool:
        view = self.view
        empty = sum(who == seat for who, _ in view.plays) == view.cards
        return empty or suit not in self._suits_out or suit in view.voids(seat)


def key_cards(view: View) -> list[Card]:
    """In trump and each suit that we hold, the highest unseen card if it beats all of ours."""
    unseen, found = unseen_cards(view), []
    for suit in dict.fromkeys(filter(None, (view.trump, *(card.suit for card in view.hand)))):
        top = max((card for card in unseen if card.suit == suit), default=None)
        if top and all(top > card for card in view.hand if card.suit == suit):
            found.append(top)
    return found


def likely_hands(
    view: View | Game, *, play: Opponents = PEOPLE, deals: int = 2_400, seed: int | None = None
) -> "pd.DataFrame":
    """Each opponent's chance of holding each unseen card, which add up to their hidden cards.

    With several decks it is the copies that they hold on average. `play` is as for `advise`.
    """
    import pandas as pd

    view = view.view() if isinstance(view, Game) else view
    if not isinstance(view, View):
        raise OhHellError("The chances depend on who is looking: pass round.view().")
    deals = whole(deals, "The number of deals", 1, MOST_DEALS)
    seed = seed_or_fresh(seed)
    found = Holdings.drawn(view, play, deals, seed)
    cards = Hand({*filter(None, view.seen)} if view.blind else unseen_cards(view))
    others = (seat for seat in range(view.rules.players) if seat != view.seat)
    rows = [(seat, card, *found.holds(seat, card, view.decks)) for seat in others for card in cards]
    frame = pd.DataFrame(rows, columns=["seat", "card", "chance", "error"])
    frame.attrs.update(players=view.rules.players, decks=view.decks, seed=seed, deals=deals)
    frame.attrs.update(play=", ".join(found.seating.others), remark=found.remark)
    return frame
