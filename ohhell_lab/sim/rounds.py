"""Many rounds, moved on together one bid or one card at a time."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..rules.house import Rules
from ..rules.reading.payouts import sizes_paid
from ..rules.scoring import Scoring
from .codes import NO_CARD, SUIT, Int8s, either, ones, power, steps
from .deals import Deals
from .mixed import ask_each
from .standing import Standing
from .views import Boards, Player, Views, beats

# Fewer deals than this waste time in Python; many more fall out of the processor's cache.
BATCH = 16_384


class Rounds:
    """Many rounds in play, all at the same moment.

    Moves are trusted to be legal: the tests replay them through the rule book instead.
    """

    def __init__(self, rules: Rules, deals: Deals, standing: Standing | None = None) -> None:
        self.players, cards, count = deals.hands.shape
        standing = standing or Standing.nobody_leading(self.players)
        self.board = Boards.opening(rules, cards, deals.upcard, deals.trump, standing)
        self._dealt = deals.hands
        # (turn, row, deal). Row 0 is the tricks still needed and the rest are the hand. It is
        # turned so that the leader comes first, which makes "the player to move" a plain slice.
        self._seats = np.concatenate([np.zeros((self.players, 1, count), np.int8), deals.hands], 1)
        self._leader = np.zeros(count, np.int8)
        self._best = np.zeros(count, np.int8)
        self._winning = np.zeros(count, np.int8)  # a turn

    @property
    def over(self) -> bool:
        return self.board.trick == self.board.cards

    def views(self) -> Views:
        board, seat = self.board, self._seats[self.board.turn]
        place = self._wrapped(self._leader + board.turn)
        views = Views(board, place, seat[1:], seat[0], self._best)
        if board.rules.is_blind(board.cards):
            views.seen = either(steps(self.players) == place, NO_CARD, self._dealt[:, 0])
            views.hand = seat[1:1] if board.bidding else seat[1:]
        return views

    def bid(self, bids: Int8s | int) -> None:
        board = self.board
        self._seats[board.turn, 0] = bids
        if not board.rules.sealed:
            board.bids[board.turn] = bids
        board.turn += 1
        if board.turn == self.players:
            board.bids[:] = self._seats[:, 0]
            board.bidding = False
            board.turn = 0
            if (leader := board.first_leader(board.bids)).any():
                self._pass_lead(leader)

    def play(self, cards: Int8s | int) -> None:
        board = self.board
        trick = board.played[board.trick]
        trick[board.turn] = cards
        challenger = power(trick[board.turn], trick[0] & SUIT, board.trump)
        takes = beats(challenger, self._best, board.rules)
        self._winning = np.maximum(self._winning, ones(takes) * board.turn)
        self._best = np.maximum(self._best, challenger)
        board.turn += 1
        if board.turn == self.players:
            self._finish_trick(trick)

    def move(self, moves: Int8s | int) -> None:
        (self.bid if self.board.bidding else self.play)(moves)

    def step(self, players: Sequence[Player], rng: Generator) -> None:
        """One move in every deal, by the player at that place."""
        views = self.views()
        if self.board.bidding:
            self.bid(players[self.board.turn].bid(views, rng))
        elif len(views.hand) == 1:
            self.play(views.hand[0])
        else:
            self.play(_choices(players, views, rng))

    def finish(self, players: Sequence[Player], rng: Generator) -> Boards:
        while not self.over:
            self.step(players, rng)
        return self.board

    def _finish_trick(self, trick: Int8s) -> None:
        board, hands = self.board, self._seats[:, 1:]
        # The last card of each hand fills the gap, so the hands shrink and later tricks cost less.
        gap = hands[:, :-1] == trick[:, None]
        if board.decks > 1:
            slots = steps(gap.shape[1]) + 1
            gap = (ones(gap) * slots).max(axis=1, keepdims=True, initial=0) == slots
        hands[:, :-1] += ones(gap) * (hands[:, -1:] - trick[:, None])
        self._seats = self._seats[:, :-1]
        board.trick, board.turn = board.trick + 1, 0
        self._pass_lead(self._winning)
        self._seats[0, 0] -= 1
        board.won += ones(steps(self.players) == self._leader)
        self._best, self._winning = np.zeros_like(self._best), np.zeros_like(self._best)

    def _pass_lead(self, turns: Int8s) -> None:
        """Move the lead round by a different number of turns in each deal, one bit at a time."""
        self._leader = self._wrapped(self._leader + turns)
        self.board.led_by[self.board.trick] = self._leader
        if self.over:
            return
        seats, bit = self._seats, 1
        while bit < self.players:
            change = np.empty_like(seats)
            np.bitwise_xor(seats[bit:], seats[:-bit], out=change[:-bit])
            np.bitwise_xor(seats[:bit], seats[-bit:], out=change[-bit:])
            change &= -ones(turns & bit != 0)
            seats ^= change
            bit *= 2

    def _wrapped(self, place: Int8s) -> Int8s:
        wrapped: Int8s = place - ones(place >= self.players) * self.players
        return wrapped


def _choices(players: Sequence[Player], views: Views, rng: Generator) -> Int8s:
    """At a mixed table a different player is to move in different deals, so ask each kind."""
    kinds = list(dict.fromkeys(players))
    if len(kinds) == 1:
        return kinds[0].play(views, rng)
    turns = {
        kind: np.logical_or.reduce([views.place == n for n, p in enumerate(players) if p == kind])
        for kind in kinds
    }
    return ask_each(turns, views, rng)


@lru_cache(maxsize=64)
def points_table(scoring: Scoring, cards: int, leading: bool = False) -> NDArray[np.int32]:
    """(bid, won): the rule book's own points, so that no scoring is written twice."""
    tricks = range(cards + 1)
    table = [[scoring.points(bid, won, leading, cards) for won in tricks] for bid in tricks]
    return np.array(table, np.int32)


@lru_cache(maxsize=64)
def extra_tricks_pay(scoring: Scoring) -> bool:
    """Once a bid is passed, is another trick worth having?"""
    cards = max(sizes_paid(scoring.payouts), default=0)
    return cards > 1 and scoring.points(0, 2, cards=cards) > scoring.points(0, 1, cards=cards)


def points_by_place(board: Boards) -> NDArray[np.int32]:
    """(place, deal), for finished rounds."""
    tables = [points_table(board.rules.scoring, board.cards, lead) for lead in (False, True)]
    row = board.bids + board.standing.leading * np.intp(board.cards + 1)
    return np.asarray(np.take(tables, row * (board.cards + 1) + board.won))
