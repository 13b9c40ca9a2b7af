"""Who will win the game, from the totals so far.

The rounds to come are drawn from a stock of rounds that this table's own kinds of bot have played.
No other would do: the more often a table misses its bids, the less a lead is worth. Each round is
scored as it falls, with its leaders and any target.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator, default_rng

from ..rules.house import Rules
from ..sim.codes import Indices
from ..sim.deals import deal
from ..sim.games import still_going, win_shares
from ..sim.rounds import Rounds, points_table
from ..sim.standing import Totals
from ..sim.views import Player
from .club import Club
from .features import Float32s
from .people import People
from .simple import Greedy, Random
from .strong import Strong

# The bots that can stock rounds, each with the work of its move. Anybody else counts as a person.
KINDS: dict[str, tuple[Player, int]] = {
    "random": (Random(), 2),
    "greedy": (Greedy(), 2),
    "club": (Club(), 2),
    "people": (People(), 20),
    "strong": (Strong(), 50),
}
PERSON = "people"
STOCKS = (4_096, 2_048, 1_024, 512, 256)  # rounds of each hand size: the most that the work allows
# A hint waits for its stock. Near the end the chances are large, and deserve a larger one.
STOCK_WORK = 6_000_000
STOCK_WORK_NEAR_THE_END = 12_000_000
NEAR_THE_END = 8  # rounds to come


class LaterRound(NamedTuple):
    """A round that is still to come."""

    cards: int
    kinds: tuple[str, ...]  # of bot, by place in that round


def _kinds(bots: Sequence[str | None]) -> list[str]:
    """A lone person among bots of one kind is taken to be their equal."""
    known = [name if name in KINDS else PERSON for name in bots]
    others = {kind for kind, name in zip(known, bots, strict=True) if name is not None}
    if bots.count(None) == 1 and len(others) == 1:
        return [*others] * len(bots)
    return known


def _plan(kinds: list[str], to_come: Sequence[int]) -> tuple[list[LaterRound], int]:
    """The rounds to come, and how many of each to stock.

    If even the fewest would take too long, `club` stands in for everybody. So many rounds are then
    to come that a lead is worth little, whoever plays them.
    """
    planned = []
    for later, cards in enumerate(to_come, 1):
        first = later % len(kinds)
        planned.append(LaterRound(cards, (*kinds[first:], *kinds[:first])))
    work = sum(cards + 1 for cards, _ in set(planned)) * sum(KINDS[kind][1] for kind in kinds)
    most_work = STOCK_WORK if len(to_come) > NEAR_THE_END else STOCK_WORK_NEAR_THE_END
    affordable = [rounds for rounds in STOCKS if rounds * work <= most_work]
    if affordable or set(kinds) == {"club"}:
        return planned, max(affordable, default=STOCKS[-1])
    return _plan(["club"] * len(kinds), to_come)


@lru_cache(maxsize=128)
def _stock(rules: Rules, played: LaterRound, rounds: int) -> Totals:
    """(leading or not, place, round): points."""
    cards, table = played.cards, [KINDS[kind][0] for kind in played.kinds]
    rng = default_rng(cards)
    board = Rounds(rules, deal(rules, cards, rounds, rng)).finish(table, rng)
    tables = (points_table(rules.scoring, cards, leading) for leading in (False, True))
    return np.array([points[board.bids, board.won] for points in tables])


def winning_chances(
    rules: Rules,
    totals: Totals,
    to_come: Sequence[int],
    endings: int,
    rng: Generator,
    copy_of: Indices | None = None,
    bots: Sequence[str | None] | None = None,
) -> Float32s:
    """(place, deal), from totals by place in the round just scored, over so many endings each.

    Copies of one deal share their endings. `bots` names each place's bot, with None for a person.
    """
    copy_of = np.arange(totals.shape[1]) if copy_of is None else copy_of
    planned, rounds = _plan(_kinds(bots or [PERSON] * rules.players), to_come)
    ahead = totals[:, None].repeat(endings if to_come else 1, axis=1)  # (place, ending, deal)
    for later, played in enumerate(planned, 1):
        lots = rng.integers(rounds, size=(endings, copy_of.max() + 1)).astype(np.intp)
        drawn = lots.take(copy_of, axis=1)
        usual, as_leader = np.roll(_stock(rules, played, rounds), later, axis=1)
        points = usual.take(drawn, axis=1)
        if not np.array_equal(usual, as_leader):
            points = np.where(ahead == ahead.max(axis=0), as_leader.take(drawn, axis=1), points)
        ahead += points * still_going(rules, ahead) if rules.target else points
    return np.asarray(win_shares(ahead).mean(axis=1))
