"""How the round went after one move, deal by deal, from the mover's side of the table."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..odds.trials import Finished
from ..rules.cards import Card, Suit
from ..rules.round import Round
from ..rules.view import Move, View
from ..sim.codes import CARD_OF, SUIT, Indices, Int8s, Mask, code, steps, suit_code
from .equals import equal_cards


@dataclass(frozen=True)
class Playout:
    """One finished round, small until it is wanted."""

    view: View
    bids: Int8s  # (place,)
    played: Int8s  # (trick, turn)
    led_by: Int8s  # (trick,)

    @cached_property
    def round(self) -> Round:
        view, order = self.view, self.view.bidding_order
        hands: list[list[Card]] = [[] for _ in order]
        for leader, trick in zip(self.led_by.tolist(), self.played.tolist(), strict=False):
            for turn, card in enumerate(trick):
                hands[order[(leader + turn) % len(order)]].append(CARD_OF[card])
        public = ("upcard", "dealer", "rules", "leaders", "trump")
        dealt = Round.from_hands(hands, **{name: getattr(view, name) for name in public})
        return dealt.after(*self.bids.tolist(), *(CARD_OF[int(c)] for c in self.played.flat))


@dataclass(frozen=True)
class Story:
    """How the round went after one move, in many deals.

    Each event is a mask by deal. Tricks that were over before the move are left out.
    """

    view: View
    deals: Indices  # the deals' numbers. A number is the same deal in every move's story
    bids: Int8s
    played: Int8s
    led_by: Int8s

    @classmethod
    def of(cls, view: View, finished: tuple[Finished, ...], move: int) -> "Story":
        """`move` counts the moves that were tried, from 0."""
        parts, first = [], 0
        for step in finished:
            start, count = sum(step.tries[:move]), step.tries[move]
            arrays = (a[..., start : start + count] for a in (step.bids, step.played, step.led_by))
            parts.append((np.arange(first, first + count), *arrays))
            first += max(step.tries)
        deals, bids, played, led_by = (np.concatenate(a, axis=-1) for a in zip(*parts, strict=True))
        return cls(view, deals, bids, played, led_by)

    def with_equals_in_order(self, move: Move, first: Move | None = None) -> "Story":
        """The same rounds, with this move in place of the equal card that was tried.

        Of equal cards, `first` and then the highest are made the ones that win. Otherwise whichever
        of them the bot happens to play first would get the credit.
        """
        mine = self._mine.copy()
        later = mine
        if isinstance(move, Card):
            mine[0] = code(move)
            later = mine[1:]
        took = self._took[len(mine) - len(later) :]
        for run in (run for run in equal_cards(self.view) if len(run) > 1):
            left = run.without(move) if isinstance(move, Card) and move in run else run
            codes = np.array([code(card) for card in sorted(left, key=lambda c: c != first)])
            held = np.isin(later, [code(card) for card in run], kind="table")
            won, lost = (np.cumsum(held & how, axis=0) for how in (took, ~took))
            later[held] = codes[np.where(took, won, won[-1] + lost)[held] - 1]
        played = self.played.copy()
        turns = self._turns_of(self._place(self.view.seat)).astype(np.intp)
        np.put_along_axis(played[len(self.view.tricks) :], turns[:, None], mine[:, None], axis=1)
        return replace(self, played=played)

    def beside(self, other: "Story") -> "Story":
        """Only the deals that both moves were tried on."""
        shared = np.isin(self.deals, other.deals, kind="table")
        arrays = (a.compress(shared, axis=-1) for a in (self.bids, self.played, self.led_by))
        return Story(self.view, self.deals[shared], *arrays)

    def playout(self, deal: int) -> Playout:
        arrays = (a[..., deal].copy() for a in (self.bids, self.played, self.led_by))
        return Playout(self.view, *arrays)

    def _place(self, seat: int) -> int:
        return self.view.bidding_order.index(seat)

    def _turns_of(self, place: Int8s | int) -> Int8s:
        """(trick, deal), from the present trick on."""
        leaders = self.led_by[len(self.view.tricks) : -1]
        return np.asarray((place - leaders) % self.view.rules.players)

    def _cards_of(self, place: Int8s | int) -> Int8s:
        its_turn = steps(self.view.rules.players) == self._turns_of(place)[:, None]
        return np.asarray((self.played[len(self.view.tricks) :] * its_turn).max(axis=1))

    @cached_property
    def _winners(self) -> Int8s:
        return self.led_by[len(self.view.tricks) + 1 :]

    @cached_property
    def _mine(self) -> Int8s:
        return self._cards_of(self._place(self.view.seat))

    @cached_property
    def _took(self) -> Mask:
        return np.asarray(self._winners == self._place(self.view.seat))

    @cached_property
    def _led(self) -> Int8s:
        return self.played[len(self.view.tricks) :, 0]

    @cached_property
    def _trumped(self) -> Mask:
        """(trick, deal): we led or followed a side suit, and a trump won."""
        trump, mine = suit_code(self.view.trump), self._mine & SUIT
        by_a_trump = self._cards_of(self._winners) & SUIT == trump
        return np.asarray(by_a_trump & (mine != trump) & (mine == self._led & SUIT))

    def _miss(self, seat: int) -> Int8s:
        place = self._place(seat)
        return np.asarray((self.led_by[1:] == place).sum(axis=0) - self.bids[place])

    def _ever(self, card: Card, when: Mask) -> Mask:
        return np.asarray(((self._mine == code(card)) & when).any(axis=0))

    def tricks(self) -> Indices:
        """How many we take, from the present one on."""
        return np.asarray(self._took.sum(axis=0))

    def makes(self, seat: int) -> Mask:
        return np.asarray(self._miss(seat) == 0)

    def too_many(self, seat: int | None = None) -> Mask:
        return np.asarray(self._miss(self.view.seat if seat is None else seat) > 0)

    def too_few(self) -> Mask:
        return np.asarray(self._miss(self.view.seat) < 0)

    def takes(self, seat: int) -> Mask:
        """The present trick."""
        return np.asarray(self._winners[0] == self._place(seat))

    def wins(self, card: Card) -> Mask:
        return self._ever(card, self._took)

    def wins_later(self, card: Card) -> Mask:
        return self._ever(card, self._took & (steps(len(self._took)) > 0))

    def wins_in(self, suit: Suit) -> Mask:
        return np.asarray(((self._mine & SUIT == suit_code(suit)) & self._took).any(axis=0))

    def is_led_later(self, suit: Suit) -> Mask:
        return np.asarray((self._led[1:] & SUIT == suit_code(suit)).any(axis=0))

    def trumps_and_wins(self, card: Card) -> Mask:
        return self._ever(card, self._took & (self._led & SUIT != suit_code(card.suit)))

    def is_trumped(self, card: Card) -> Mask:
        return self._ever(card, self._trumped)

    def is_thrown_on(self, card: Card, suit: Suit) -> Mask:
        return self._ever(card, ~self._took & (self._led & SUIT == suit_code(suit)))

    def is_discarded(self, card: Card) -> Mask:
        return self._ever(card, ~self._took & (self._led & SUIT != suit_code(card.suit)))

    def gives_up_the_lead(self, card: Card) -> Mask:
        leading = self.led_by[len(self.view.tricks) : -1] == self._place(self.view.seat)
        return self._ever(card, leading & ~self._took)

    def wins_by_trumping(self, suit: Suit) -> Mask:
        """For a side suit."""
        trumping = (self._mine & SUIT != suit_code(suit)) & (self._led & SUIT == suit_code(suit))
        return np.asarray((trumping & self._took).any(axis=0))
