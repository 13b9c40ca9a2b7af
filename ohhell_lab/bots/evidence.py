"""Bids and cards as evidence: how likely each player's moves were, with any hand they may hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..rules.view import View
from ..sim.codes import RANK, SUIT, Int8s, Mask, code, move_code, steps, suit_code, tally
from ..sim.deals import Deals
from ..sim.rounds import Rounds
from ..sim.standing import Standing
from ..sim.views import AT_ONCE, Player, Views
from .features import Float32s

Fits = NDArray[np.float64]  # the logarithm of a likelihood
# A move that a bot would never make has no logarithm. Each step away from one that it would make
# counts this much instead, only so that a search can find its way to hands that do fit.
MISFIT = -1_000.0
MOST_READ = 80  # moves, in all. Past this, each player's earliest cards are left out
# Work is counted in cards played by club. A reading asks a bot about one move, for many hands.
WORK_OF_A_READING = 12_000  # however few the hands
_MARKS = np.random.default_rng(0).integers(2**58, size=64)  # their sum tells two hands apart


@runtime_checkable
class Wavering(Protocol):
    """A player who may answer one position in several ways."""

    def chances(self, views: Views) -> Float32s: ...


def chances(player: Player, views: Views, rng: Generator) -> Float32s:
    """How likely each move is: (bid, deal) for every bid from 0, or else (slot, deal)."""
    if isinstance(player, Wavering):
        return player.chances(views)
    if views.board.bidding:
        chosen = steps(views.board.cards + 1) == player.bid(views, rng)
    else:
        chosen = views.hand == player.play(views, rng)
    return np.asarray(chosen / tally(chosen), np.float32)


class AssumedBot(Protocol):
    """The bot that a player is assumed to be, when their moves are read as evidence."""

    @property
    def effort(self) -> int: ...

    @property
    def functions(self) -> Sequence[Callable[..., object]]: ...

    @property
    def bidder(self) -> Player: ...

    @property
    def player(self) -> Player: ...


def move_fits(bot: AssumedBot, views: Views, move: int, rng: Generator) -> Fits:
    """(deal,): the log of the chance that the bot makes this move, a bid or the code of a card."""
    if views.board.bidding:
        each = chances(bot.bidder, views, rng)
        chance, steps_away = each[move], np.abs(each.argmax(axis=0) - move)
    else:
        each = chances(bot.player, views, rng)
        chance, steps_away = (each * (views.hand == move)).sum(axis=0), 1
    fits: Fits = np.where(chance > 0, np.log(np.maximum(chance, 1e-30)), MISFIT * steps_away)
    return fits


@dataclass
class Testimony:
    """All that one player has shown of their hand: cards, voids and choices."""

    place: int
    known: list[int]  # its cards that have been seen, those that it has played first, in order
    hidden: int
    voids: list[int]
    bot: AssumedBot | None  # None if its choices are not evidence
    moves: list[tuple[Views, int]] = field(default_factory=list)  # each with the moment before it
    highest: int = 14  # the highest rank that a hidden card may have
    work: int = 0  # of the readings so far

    @property
    def tells(self) -> bool:
        return bool(self.hidden and (self.voids or self.moves))

    def work_of_a_hand(self) -> int:
        """What each hand adds to the work of a reading."""
        return self.bot.effort + len(self.known) + self.hidden if self.bot else 0

    def barred(self, cards: Int8s) -> Mask:
        barred = cards & RANK > self.highest
        for suit in self.voids:
            barred |= cards & SUIT == suit
        return barred

    def fits(self, hidden: Int8s, rng: Generator) -> Fits:
        """(deal,): the log likelihood of their moves, given hidden cards of (slot, deal)."""
        fits = np.where(self.barred(hidden).any(axis=0), -np.inf, 0)
        if self.bot is None or not self.moves:
            return fits
        possible = judged = np.flatnonzero(fits == 0)
        same = np.arange(len(possible))
        # Small hands come up again and again. A learner's function may not answer alike each time.
        if len(hidden) <= 3 and not self.bot.functions:
            marks = _MARKS.take(hidden[:, possible]).sum(axis=0)
            _, first, same = np.unique(marks, return_index=True, return_inverse=True)
            judged = possible[first]
        size = AT_ONCE if self.bot.effort > 1 else 8 * AT_ONCE
        parts = np.array_split(hidden.take(judged, axis=1), len(judged) // size + 1, axis=1)
        fits[possible] = np.concatenate([self._judge(self.bot, p, rng) for p in parts])[same]
        return fits

    def _judge(self, bot: AssumedBot, hidden: Int8s, rng: Generator) -> Fits:
        fits = np.zeros(hidden.shape[1])
        for moment, move in self.moves:
            fitting = np.flatnonzero(fits > MISFIT)
            fits[fits <= MISFIT] += MISFIT  # once one move misfits, the rest are not worth asking
            if len(fitting):
                held = np.array(self.known[moment.board.trick :], np.int8)[:, None]
                hands = np.concatenate([held.repeat(len(fitting), 1), hidden.take(fitting, 1)])
                views = replace(moment.some(np.zeros_like(fitting)), hand=hands)
                fits[fitting] += move_fits(bot, views, move, rng)
                self.work += WORK_OF_A_READING + len(fitting) * self.work_of_a_hand()
        return fits


def turned(view: View, deals: int) -> tuple[Int8s, Int8s]:
    """The turned card and the trump, for so many deals."""
    upcard, trump = code(view.upcard), suit_code(view.trump)
    return np.full(deals, upcard, np.int8), np.full(deals, trump, np.int8)


def cards_read(view: View) -> int | None:
    """How many of each player's latest cards are read beside their bid. None if all of them are."""
    others = [seat for seat in view.movers if seat != view.seat]
    return MOST_READ // (view.rules.players - 1) - 1 if len(others) > MOST_READ else None


def testimonies(view: View, bots: Sequence[AssumedBot | None]) -> list[Testimony]:
    """What each player has shown of their hand, by place. `bots` is by seat."""
    found = []
    hands = np.zeros((view.rules.players, view.cards, 1), np.int8)
    for place, seat in enumerate(view.bidding_order):
        known = [code(card) for who, card in view.plays if who == seat]
        if seat == view.seat:
            known += map(code, view.hand)
        elif view.blind:
            known = [code(view.seen[seat])]
        if seat == view.dealer and view.dealer_shows and len(known) < view.cards:
            known.append(code(view.dealer_shows))
        voids = sorted(map(suit_code, view.voids(seat)))
        bot = None if seat == view.seat else bots[seat]
        found.append(Testimony(place, known, view.cards - len(known), voids, bot))
        hands[place, : len(known), 0] = known
    replay = Rounds(view.rules, Deals(hands, *turned(view, 1)), Standing.of(view))
    for seat, move in zip(view.movers, map(move_code, view.moves), strict=True):
        mover = found[view.bidding_order.index(seat)]
        if mover.bot is not None:
            mover.moves.append((replay.views().some(np.zeros(1, np.intp)), move))
        replay.move(move)
    if (latest := cards_read(view)) is not None:
        for each in found:
            del each.moves[1:-latest]
    return found
