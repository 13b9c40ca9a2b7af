"""`match`: two bots compared on the same cards."""

from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import ceil

import numpy as np

from ..bots.bot import Bot, BotLike, as_bot
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import whole
from ..rules.reading.limits import seed_or_fresh
from ..sim.deals import deal
from ..sim.rounds import Rounds, points_table
from .arguments import hand_sizes, with_decks_for
from .chunks import Workers, chunk_size, chunks
from .intervals import MAX_DEALS, Z95, Float64s, asked_precision, within_limit

FEWEST = 500  # deals before the error is trusted to say when to stop
TYPICAL_SPREAD = 3.0  # points; only for sizing the progress bar


@dataclass(frozen=True)
class Match:
    """The result of `match`: how one bot fared against a table of another."""

    challenger: str
    field: str
    edge: float  # the challenger's points a round, less those of an opponent at its table
    error: float  # one standard error of the edge
    points: tuple[float, float]  # points a round: the challenger's, and the field's
    made: tuple[float, float]  # the share of bids made exactly, likewise
    cards: tuple[int, ...]
    deals: int  # for each hand size
    rules: Rules
    seed: int

    @property
    def decks(self) -> int:
        return self.rules.decks

    def __repr__(self) -> str:
        return (
            f"{self.challenger} against {self.rules.players - 1} × {self.field}: "
            f"{self.edge:+.2f} ± {self.error:.2f} points a round (one standard error; "
            f"{self.deals:,} deals of {', '.join(map(str, self.cards))} cards, from every seat)"
        )


def match(
    challenger: BotLike,
    field: BotLike | None = None,
    cards: int | Iterable[int] = 5,
    deals: int | None = None,
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike = "club",
    seed: int | None = None,
    precision: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Match:
    """Play each deal (2,000 by default) once with the challenger in every seat.

    Both sides then hold every hand, so the luck of the cards cancels out. Several hand sizes
    count equally. `precision` is in points, and `play` is another name for `field`.
    """
    bots = [as_bot(challenger), as_bot(play if field is None else field)]
    sizes = hand_sizes(cards)
    seed = seed_or_fresh(seed)
    rules = with_decks_for(rules, sizes[-1])
    pool = Workers(workers, executor, progress)
    if (width := asked_precision(deals, precision, below=100)) is None:
        most = 2_000 if deals is None else whole(deals, "The number of deals", 2, MAX_DEALS)
        expected = most
    else:
        most = MAX_DEALS // len(sizes)
        expected = ceil((Z95 * TYPICAL_SPREAD / width) ** 2 / len(sizes))
    played = within_limit(expected * len(sizes)) * rules.players**2 * sum(sizes) // len(sizes)
    todo = chunks(partial(_duplicate, rules, bots, sizes), most, seed, size=chunk_size(bots) // 4)
    sums, done = np.zeros(5), 0
    with closing(pool.run(todo, expected, played, bots)) as results:
        for chunk, more in results:
            sums, done = sums + more, done + chunk.deals
            ours, theirs, we_made, they_made, square = (sums / done).tolist()
            error = (max(square - (ours - theirs) ** 2, 0) / max(done - 1, 1)) ** 0.5
            if width is not None and done >= FEWEST and Z95 * error <= width:
                break
    return Match(
        challenger=bots[0].name,
        field=bots[1].name,
        edge=ours - theirs,
        error=error,
        points=(ours, theirs),
        made=(we_made, they_made),
        cards=tuple(sizes),
        deals=done,
        rules=rules,
        seed=seed,
    )


def _duplicate(
    rules: Rules, bots: list[Bot], sizes: list[int], deals: int, rng: np.random.Generator
) -> Float64s:
    """Sums over the deals of both sides' points, both sides' made bids, and the edge squared."""
    challenger, field = bots
    ours, everybody = np.zeros((2, 2, deals), np.int64)  # (points or made, deal)
    for cards in sizes:
        dealt = deal(rules, cards, deals, rng)
        for place in range(rules.players):
            table = [challenger if other == place else field for other in range(rules.players)]
            board = Rounds(rules, dealt).finish(table, rng)
            points = points_table(rules.scoring, cards)[board.bids, board.won]
            results = np.array([points, board.bids == board.won])
            ours += results[:, place]
            everybody += results.sum(axis=1)
    rounds = len(sizes) * rules.players
    mine, theirs = ours / rounds, (everybody - ours) / (rounds * (rules.players - 1))
    terms = [mine[0], theirs[0], mine[1], theirs[1], (mine[0] - theirs[0]) ** 2]
    return np.array([term.sum() for term in terms])
