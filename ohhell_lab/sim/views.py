"""What a batched player is shown, and what it must answer."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.random import Generator

from ..rules.house import Rules
from .codes import CODES, NO_BID, NO_CARD, SUIT, Bytes, Mask, ones, power, steps

RANKS = steps(13) + 2


@dataclass
class Boards:
    """The public part of many rounds, all at the same moment."""

    rules: Rules
    cards: int
    upcard: Bytes  # (deal,)
    trump: Bytes  # (deal,)
    leaders: tuple[int, ...]  # places; the same in every deal
    bids: Bytes  # (place, deal)
    won: Bytes  # (place, deal)
    played: Bytes  # (trick, turn, deal)
    led_by: Bytes  # (trick, deal): a place; the extra last row is the last trick's winner
    bidding: bool = True
    trick: int = 0
    turn: int = 0  # while bidding, the place to bid
    _trumps_out: Bytes | None = field(default=None, init=False)
    _plays_counted: int = field(default=0, init=False)
    _remembered: tuple[Bytes, Mask] | None = field(default=None, init=False)
    _plays_remembered: int = field(default=0, init=False)

    @classmethod
    def opening(
        cls, rules: Rules, cards: int, upcard: Bytes, trump: Bytes, leaders: tuple[int, ...]
    ) -> "Boards":
        players, deals = rules.players, len(trump)
        return cls(
            *(rules, cards, upcard, trump, leaders),
            bids=np.full((players, deals), NO_BID, np.int8),
            won=np.zeros((players, deals), np.int8),
            played=np.zeros((cards, players, deals), np.int8),
            led_by=np.zeros((cards + 1, deals), np.int8),
        )

    @property
    def decks(self) -> int:
        return self.rules.decks_for(self.cards)

    @property
    def plays(self) -> int:
        return self.trick * self.rules.players + (0 if self.bidding else self.turn)

    def trumps_out(self) -> Bytes:
        """(rank - 2, deal): the copies of each trump that are neither turned up nor played."""
        if self._trumps_out is None:
            self._trumps_out = self.decks - ones((self.upcard ^ self.trump) == RANKS)
        for cards in self.played.reshape(-1, len(self.trump))[self._plays_counted : self.plays]:
            self._trumps_out -= ones((cards ^ self.trump) == RANKS)
        self._plays_counted = self.plays
        return self._trumps_out

    def cards_out(self) -> Bytes:
        """(card code, deal): the copies of each card that are neither turned up nor played."""
        return self._memory()[0]

    def voids(self) -> Mask:
        """(suit, place, deal): has that place failed to follow that suit?"""
        return self._memory()[1]

    def _memory(self) -> tuple[Bytes, Mask]:
        """Kept up only for players who ask, and then one card at a time."""
        players, deals = self.rules.players, np.arange(len(self.trump))
        if self._remembered is None:
            out = np.zeros((64, len(deals)), np.int8)
            out[CODES] = self.decks
            out[self.upcard, deals] -= ones(self.upcard != NO_CARD)
            self._remembered = out, np.zeros((4, players, len(deals)), bool)
        out, voids = self._remembered
        for play in range(self._plays_remembered, self.plays):
            trick, turn = divmod(play, players)
            cards, led = self.played[trick, turn], self.played[trick, 0] & SUIT
            out[cards, deals] -= 1
            failed = np.flatnonzero(cards & SUIT != led)
            voids[led[failed] >> 4, (self.led_by[trick, failed] + turn) % players, failed] = True
        self._plays_remembered = self.plays
        return out, voids


@dataclass
class Views:
    """In each deal, the board and the cards of the player to move. No other hand is here."""

    board: Boards
    place: Bytes  # (deal,)
    hand: Bytes  # (slot, deal); no slots while bidding blind
    need: Bytes  # (deal,): the bid less the tricks won
    best: Bytes  # (deal,): the power of the card that is winning the trick
    seen: Bytes | None = None  # (place, deal) in a blind round, with no card at one's own place
    asked: Mask | None = None  # the deals whose answer will be used; None for all of them

    @cached_property
    def suits(self) -> Bytes:
        return self.hand & SUIT

    @cached_property
    def led(self) -> Bytes:
        suit: Bytes = self.board.played[self.board.trick, 0] & SUIT
        return suit

    @cached_property
    def legal(self) -> Mask:
        """(slot, deal): may this card be played?"""
        if self.board.turn == 0:
            return np.ones(self.hand.shape, bool)
        follows = self.suits == self.led
        allowed: Mask = follows | ~follows.any(axis=0)
        return allowed

    @cached_property
    def beats(self) -> Mask:
        """(slot, deal): would this card take the trick as it stands?"""
        return beats(power(self.hand, self.led, self.board.trump), self.best, self.board.rules)

    @cached_property
    def barred(self) -> Bytes:
        """(deal,): the bid that the hook denies, or a negative number."""
        board = self.board
        if board.turn < board.rules.players - 1 or not board.rules.hooks(board.cards):
            return np.full_like(self.place, NO_BID)
        missing = board.cards - board.bids[: board.turn].sum(axis=0, dtype=np.int16)
        return np.asarray(np.maximum(missing, NO_BID), np.int8)


def beats(challenger: Bytes, best: Bytes, rules: Rules) -> Mask:
    return challenger > best if rules.identical == "first" else challenger >= best


class Player(Protocol):
    """Anything that can choose a legal move in every deal at once."""

    def bid(self, views: Views, rng: Generator) -> Bytes: ...

    def play(self, views: Views, rng: Generator) -> Bytes: ...
