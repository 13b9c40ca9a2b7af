"""What a batched player is shown, and what it must answer."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..rules.house import Rules
from .codes import CODES, NO_BID, NO_CARD, SUIT, Indices, Int8s, Mask, ones, power, steps, tally
from .standing import Standing

RANKS = steps(13) + 2
AT_ONCE = 4_096  # deals that a network rates together: more fall out of the processor's cache


@dataclass
class Boards:
    """The public part of many rounds, all at the same moment."""

    rules: Rules
    cards: int
    upcard: Int8s  # (deal,)
    trump: Int8s  # (deal,)
    standing: Standing
    bids: Int8s  # (place, deal); sealed bids are written here only when all are in
    won: Int8s  # (place, deal)
    played: Int8s  # (trick, turn, deal)
    led_by: Int8s  # (trick, deal): a place; the extra last row is the last trick's winner
    bidding: bool = True
    trick: int = 0
    turn: int = 0  # while bidding, the place to bid
    # (deal,), where one deal is played several times over: which it is. Copies share their luck.
    copy_of: Indices | None = None
    _trumps_out: Int8s | None = field(default=None, init=False)
    _plays_counted: int = field(default=0, init=False)
    _remembered: tuple[Int8s, Mask] | None = field(default=None, init=False)
    _plays_remembered: int = field(default=0, init=False)

    @classmethod
    def opening(
        cls, rules: Rules, cards: int, upcard: Int8s, trump: Int8s, standing: Standing
    ) -> "Boards":
        players, deals = rules.players, len(trump)
        return cls(
            *(rules, cards, upcard, trump, standing),
            bids=np.full((players, deals), NO_BID, np.int8),
            won=np.zeros((players, deals), np.int8),
            played=np.zeros((cards, players, deals), np.int8),
            led_by=np.zeros((cards + 1, deals), np.int8),
        )

    def some(self, deals: Indices) -> "Boards":
        """A copy that holds only these deals, each as often as it is named."""
        arrays = ("upcard", "trump", "bids", "won", "played", "led_by", "copy_of")
        held = {name: array for name in arrays if (array := getattr(self, name)) is not None}
        some = replace(self, **{name: array.take(deals, axis=-1) for name, array in held.items()})
        some.standing, (out, voids) = self.standing.some(deals), self._memory()
        some._remembered = out.take(deals, axis=-1), voids.take(deals, axis=-1)
        some._plays_remembered = self.plays
        return some

    def luck(self, rng: Generator) -> NDArray[np.float32]:
        """(deal,): a random number above 0 and up to 1."""
        if self.copy_of is None:
            return 1 - rng.random(len(self.trump), np.float32)
        return 1 - rng.random(int(self.copy_of.max()) + 1, np.float32).take(self.copy_of)

    @property
    def decks(self) -> int:
        return self.rules.decks_for(self.cards)

    @property
    def set_aside(self) -> Int8s:
        """(deal,): the turned card, if it takes no part in the play."""
        return np.zeros_like(self.upcard) if self.rules.dealer_keeps_upcard else self.upcard

    @property
    def heard(self) -> Int8s:
        """(place, deal): the bids that the player to bid knows of."""
        return self.bids[: 0 if self.rules.sealed else self.turn]

    def first_leader(self, bids: Int8s) -> Int8s:
        """(deal,): the place that would lead if these were all the bids."""
        fixed = self.rules.fixed_leader(self.rules.players)
        if fixed is None and len(bids):
            return np.asarray(bids.argmax(axis=0), np.int8)
        return np.full_like(self.trump, fixed or 0)

    def trump_unbroken(self, trick: int) -> Mask:
        """(deal,): had no trump been played before that trick?"""
        return np.asarray((self.played[:trick] & SUIT != self.trump).all(axis=(0, 1)))

    @property
    def plays(self) -> int:
        return self.trick * self.rules.players + (0 if self.bidding else self.turn)

    def trumps_out(self) -> Int8s:
        """(rank - 2, deal): the copies of each trump that are neither set aside nor played."""
        if self._trumps_out is None:
            self._trumps_out = self.decks - ones((self.set_aside ^ self.trump) == RANKS)
        for cards in self.played.reshape(-1, len(self.trump))[self._plays_counted : self.plays]:
            self._trumps_out -= ones((cards ^ self.trump) == RANKS)
        self._plays_counted = self.plays
        return self._trumps_out

    def cards_out(self) -> Int8s:
        """(card code, deal): the copies of each card that are neither set aside nor played."""
        return self._memory()[0]

    def voids(self) -> Mask:
        """(suit, place, deal): has that place shown that it has none of that suit?"""
        return self._memory()[1]

    def _memory(self) -> tuple[Int8s, Mask]:
        """Kept up only for players who ask, and then one card at a time."""
        players, deals = self.rules.players, np.arange(len(self.trump))
        if self._remembered is None:
            out = np.zeros((64, len(deals)), np.int8)
            out[CODES] = self.decks
            out[self.set_aside, deals] -= ones(self.set_aside != NO_CARD)
            self._remembered = out, np.zeros((4, players, len(deals)), bool)
        out, voids = self._remembered
        for play in range(self._plays_remembered, self.plays):
            trick, turn = divmod(play, players)
            cards, led = self.played[trick, turn], self.played[trick, 0] & SUIT
            out.ravel()[cards * np.intp(len(deals)) + deals] -= 1
            failed = np.flatnonzero(cards & SUIT != led)
            voids[led[failed] >> 4, (self.led_by[trick, failed] + turn) % players, failed] = True
            if turn == 0 and self.rules.trump_must_be_broken:
                only_trumps = np.flatnonzero((led == self.trump) & self.trump_unbroken(trick))
                side_suits = 16 * steps(4) != self.trump[only_trumps]
                voids[:, self.led_by[trick, only_trumps], only_trumps] |= side_suits
        self._plays_remembered = self.plays
        return out, voids


@dataclass
class Views:
    """What the player to move sees, in many deals at once. No other hand is here."""

    board: Boards
    place: Int8s  # (deal,)
    hand: Int8s  # (slot, deal); no slots while bidding blind
    need: Int8s  # (deal,): the bid less the tricks won
    best: Int8s  # (deal,): the power of the card that is winning the trick
    seen: Int8s | None = None  # (place, deal) in a blind round, with no card at one's own place
    asked: Mask | None = None  # the deals whose answer will be used; None for all of them

    def some(self, deals: Indices) -> "Views":
        """A copy that holds only these deals, each as often as it is named."""
        own = (part.take(deals, axis=-1) for part in (self.place, self.hand, self.need, self.best))
        place, hand, need, best = own
        seen = None if self.seen is None else self.seen.take(deals, axis=-1)
        return Views(self.board.some(deals), place, hand, need, best, seen)

    @cached_property
    def suits(self) -> Int8s:
        return self.hand & SUIT

    @cached_property
    def led(self) -> Int8s:
        suit: Int8s = self.board.played[self.board.trick, 0] & SUIT
        return suit

    @cached_property
    def legal(self) -> Mask:
        """(slot, deal): may this card be played?"""
        board = self.board
        if board.turn:
            called_for = self.suits == self.led
        elif board.rules.trump_must_be_broken:
            called_for = (self.suits != board.trump) & board.trump_unbroken(board.trick)
        else:
            return np.ones(self.hand.shape, bool)
        allowed: Mask = called_for | ~called_for.any(axis=0)
        return allowed

    @cached_property
    def beats(self) -> Mask:
        """(slot, deal): would this card take the trick as it stands?"""
        return beats(power(self.hand, self.led, self.board.trump), self.best, self.board.rules)

    @cached_property
    def barred(self) -> Int8s:
        """(deal,): the bid that the hook denies, or a negative number."""
        board = self.board
        if board.turn < board.rules.players - 1 or not board.rules.hooks(board.cards):
            return np.full_like(self.place, NO_BID)
        missing = board.cards - board.heard.sum(axis=0, dtype=np.int16)
        return np.asarray(np.maximum(missing, NO_BID), np.int8)


def beats(challenger: Int8s, best: Int8s, rules: Rules) -> Mask:
    return challenger >= best if rules.last_identical_wins else challenger > best


@cache
def _keep_memory() -> None:
    """Once it has freed a large block, glibc stops handing smaller ones back to the system.

    Otherwise a quarter of a network's time goes on page faults.
    """
    np.empty(24 << 20, np.uint8)


def sparingly(views: Views, choose: Callable[[Views, Indices], Int8s]) -> Int8s:
    """For a slow player: it is shown only the deals where it is asked, and has a choice."""
    _keep_memory()
    if views.board.bidding:
        moves, wanted = np.zeros_like(views.place), np.ones(len(views.place), bool)
    else:
        moves, wanted = (views.hand * ones(views.legal)).max(axis=0), tally(views.legal) > 1
    deals = np.flatnonzero(wanted if views.asked is None else wanted & views.asked)
    for some in np.array_split(deals, len(deals) // AT_ONCE + 1) if len(deals) else ():
        moves[some] = choose(views.some(some), some)
    return moves


class Player(Protocol):
    """Anything that can choose a legal move in every deal at once."""

    def bid(self, views: Views, rng: Generator) -> Int8s: ...

    def play(self, views: Views, rng: Generator) -> Int8s: ...
