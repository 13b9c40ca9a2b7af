"""`simulate`: play many rounds and keep what happened in each."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..bots.bot import Bot, BotLike
from ..rules.cards import seed_or_fresh
from ..rules.errors import OhHellError, count
from ..rules.house import CLASSIC, Rules, hand_size
from ..sim.codes import RANK, SUIT, Bytes, ones
from ..sim.deals import deal
from ..sim.rounds import Rounds, points_table
from .runs import Crew, chunk_size, chunks
from .setting import names, table_of, with_decks_for
from .trust import deals_for

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 2_000_000_000
Counts = NDArray[np.int16]


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """Arrays of (deal, place in the bidding order). The last place deals."""

    bids: Counts
    won: Counts
    trumps: Counts  # held at the start
    ranks: Counts | None  # (deal, place, card), if the cards were kept
    is_trump: NDArray[np.bool_] | None  # likewise
    cards: int
    rules: Rules
    play: str
    seed: int

    @property
    def deals(self) -> int:
        return len(self.bids)

    @property
    def decks(self) -> int:
        return self.rules.decks

    @property
    def points(self) -> NDArray[np.int32]:
        """With nobody leading the game."""
        return points_table(self.rules.scoring, self.cards)[self.bids, self.won]

    def frame(self) -> "pd.DataFrame":
        """One row for each hand: deal, place, trumps, bid, won, points."""
        import pandas as pd

        rows = pd.MultiIndex.from_product(
            list(map(range, self.bids.shape)), names=["deal", "place"]
        )
        counts = {"trumps": self.trumps.ravel(), "bid": self.bids.ravel(), "won": self.won.ravel()}
        return pd.DataFrame(counts, index=rows).assign(points=self.points.ravel()).reset_index()

    def __repr__(self) -> str:
        return (
            f"<{count(self.deals, 'deal')} of {count(self.cards, 'card')} to {self.rules.players} "
            f"players from {count(self.decks, 'deck')}, played by {self.play}>"
        )


def simulate(
    cards: int,
    deals: int | None = None,
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike | Iterable[BotLike] = "club",
    seed: int | None = None,
    precision: float | None = None,
    keep_cards: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Simulation:
    """Deal, bid and play this many rounds (10,000 by default) of one hand size."""
    cards, deals, seed = hand_size(cards), deals_for(deals, precision, 10_000), seed_or_fresh(seed)
    rules, crew = with_decks_for(rules, cards), Crew(workers, executor, progress)
    bots = table_of(play, rules.players)
    size = rules.players * (6 + 3 * cards * bool(keep_cards))
    if deals * size > MAX_BYTES:
        raise OhHellError(
            f"The result would pass the limit of 2 GB: ask for at most {MAX_BYTES // size:,} deals."
        )
    shape = (deals, rules.players)
    bids, won, trumps = np.empty((3, *shape), np.int16)
    ranks = np.empty((*shape, cards), np.int16) if keep_cards else None
    is_trump = np.empty((*shape, cards), bool) if keep_cards else None
    work = partial(_play, rules, cards, bots, bool(keep_cards))
    todo, start = chunks(work, deals, seed, size=chunk_size(bots)), 0
    for chunk, parts in crew.run(todo, deals, deals * cards * rules.players, bots):
        for whole, part in zip((bids, won, trumps, ranks, is_trump), parts, strict=False):
            if whole is not None:
                whole[start : start + chunk.deals] = np.moveaxis(part, -1, 0)
        start += chunk.deals
    return Simulation(bids, won, trumps, ranks, is_trump, cards, rules, names(bots), seed)


def _play(
    rules: Rules, cards: int, bots: list[Bot], keep: bool, deals: int, rng: np.random.Generator
) -> list[Bytes]:
    dealt = deal(rules, cards, deals, rng)
    board = Rounds(rules, dealt).finish(bots, rng)
    is_trump = ones(dealt.hands & SUIT == dealt.trump)
    results = [board.bids, board.won, is_trump.sum(axis=1, dtype=np.int8)]
    return [*results, dealt.hands & RANK, is_trump] if keep else results
