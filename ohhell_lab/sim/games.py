"""Many whole games, moved on together one round at a time."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..rules.house import Rules
from .codes import Mask
from .deals import deal
from .rounds import Rounds, points_by_place
from .standing import Standing, Totals
from .views import Player


def still_going(rules: Rules, totals: Totals) -> Mask:
    """For totals with the players on the first axis: has nobody reached the target?"""
    return np.asarray(totals.max(axis=0) < (rules.target or np.inf))


def win_shares(totals: Totals) -> NDArray[np.float32]:
    """One for the top total down the first axis. A tie is shared."""
    top = totals == totals.max(axis=0)
    return np.asarray(top / top.sum(axis=0), np.float32)


def play_games(
    rules: Rules, seats: Sequence[Player], dealers: Sequence[int], games: int, rng: Generator
) -> Totals:
    """(round, seat, game): the points, or none past a target.

    The seats in `dealers` take it in turns to deal a game's first round.
    """
    points = np.empty((len(rules.sizes), rules.players, games), np.int32)
    for turn, dealer in enumerate(dealers[:games]):
        theirs = points[:, :, turn :: len(dealers)]
        theirs[:] = _with_first_dealer(rules, seats, dealer, theirs.shape[-1], rng)
    return points


def _with_first_dealer(
    rules: Rules, seats: Sequence[Player], dealer: int, games: int, rng: Generator
) -> Totals:
    sizes, players = rules.sizes, rules.players
    points = np.zeros((len(sizes), players, games), np.int32)
    totals = np.zeros((players, games), np.int32)
    for number, cards in enumerate(sizes):
        going = np.flatnonzero(still_going(rules, totals))
        if not len(going):
            break
        order = (np.arange(players) + dealer + 1 + number) % players
        before = totals[order].take(going, axis=1)
        leading = (before == before.max(axis=0)) & (number > 0)
        now = rules.replace(trump=rules.trump_source(rules.pack(cards), number))
        standing = Standing(leading, before, sizes[number + 1 :])
        rounds = Rounds(rules, deal(now, cards, len(going), rng), standing)
        board = rounds.finish([seats[seat] for seat in order.tolist()], rng)
        points[number, order[:, None], going] = points_by_place(board)
        totals += points[number]
    return points
