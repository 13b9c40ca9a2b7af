"""`match`: two bots compared on the same cards."""

import dataclasses
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from ..bots.bot import Bot, BotLike, as_bot
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import whole
from ..rules.reading.limits import seed_or_fresh
from ..rules.round import Round
from ..sim.deals import deal
from .arguments import hand_sizes, with_decks_for
from .chunks import Workers, chunk_size, chunks
from .duplicates import DuplicateDeals, both_sides, duplicate
from .intervals import MAX_DEALS, Z95, Float64s, asked_precision, give_or_take, within_limit

if TYPE_CHECKING:
    import pandas as pd

FEWEST = 500  # deals before the error is trusted to say when to stop
TYPICAL_SPREAD = 3.0  # points; only for sizing the progress bar
MOST_KEPT = 50_000_000  # cards played. A longer match keeps only its sums, so memory stays flat
MOST_WORST = 1_000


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
    # By chunk, and then by hand size. Playing them again would not do: a learner's bot may differ.
    _kept: list[list[DuplicateDeals]] = dataclasses.field(default_factory=list, compare=False)

    @property
    def decks(self) -> int:
        return self.rules.decks

    def frame(self) -> "pd.DataFrame":
        """One row for each round: each deal, hand size and place of the challenger's.

        `field` is the average points of its opponents in that round.
        """
        import pandas as pd

        if not self._kept:
            most = MOST_KEPT // (self.rules.players**2 * sum(self.cards))
            raise OhHellError(
                f"This match was too long to keep its rounds: play at most {most:,} deals."
            )
        by_chunk = [[each.columns() for each in chunk] for chunk in self._kept]
        columns = {
            name: np.concatenate(
                [np.stack([size[name] for size in chunk], axis=1).ravel() for chunk in by_chunk]
            )
            for name in by_chunk[0][0]
        }
        rows = pd.MultiIndex.from_product(
            [range(self.deals), self.cards, range(self.rules.players)],
            names=["deal", "cards", "place"],
        )
        return pd.DataFrame(columns, index=rows).reset_index()

    def worst(self, n: int = 3) -> list[Round]:
        """The finished rounds with the lowest edge, worst first.

        The challenger has seat 0 in each, which is the seat that `review` judges.
        """
        n = whole(n, "The number of rounds", 1, MOST_WORST)
        rows = self.frame().sort_values("edge", kind="stable").head(n)
        deals_in_a_chunk = len(self._kept[0][0].dealt.trump)
        rounds = []
        for number, cards, place in rows[["deal", "cards", "place"]].to_numpy().tolist():
            chunk, within = divmod(number, deals_in_a_chunk)
            rounds.append(self._kept[chunk][self.cards.index(cards)].round(within, place))
        return rounds

    def __repr__(self) -> str:
        return (
            f"{self.challenger} against {self.rules.players - 1} × {self.field}: "
            f"{self.edge:+.2f} {give_or_take(self.error)} points a round (95% interval; "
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
    todo = chunks(partial(_play, rules, bots, sizes), most, seed, size=chunk_size(bots) // 4)
    sums, done = np.zeros(5), 0
    kept: list[list[DuplicateDeals]] = []
    with closing(pool.run(todo, expected, played, bots)) as results:
        for chunk, (more, by_size) in results:
            sums, done = sums + more, done + chunk.deals
            kept.append(by_size)
            if done * rules.players**2 * sum(sizes) > MOST_KEPT:
                kept.clear()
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
        _kept=kept,
    )


def _play(
    rules: Rules, bots: list[Bot], sizes: list[int], deals: int, rng: np.random.Generator
) -> tuple[Float64s, list[DuplicateDeals]]:
    """Sums of both sides' points, both sides' made bids and the edge squared; and the deals."""
    challenger, field = bots
    by_size = [
        duplicate(rules, challenger, field, deal(rules, cards, deals, rng), rng) for cards in sizes
    ]
    ours, theirs = both_sides(each.points for each in by_size)
    made = both_sides(each.bids == each.won for each in by_size)
    terms = [ours, theirs, *made, (ours - theirs) ** 2]
    return np.array([term.sum() for term in terms]), by_size
