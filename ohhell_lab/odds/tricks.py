"""`trick_odds`: how many tricks a hand takes, by its size and its trump length."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots.bot import Bot, BotLike, as_bot
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import is_list, listed, plain, whole
from ..rules.reading.limits import MAX_CARDS, seat_number, seed_or_fresh
from ..sim.codes import ones, steps
from ..sim.deals import deal_trump_length, places_holding, trump_lengths
from ..sim.rounds import Rounds
from .arguments import hand_sizes, report, with_decks_for
from .chunks import Chunk, Workers, chunk_size, chunks
from .intervals import Float64s, deals_for, standard_error, within_limit

if TYPE_CHECKING:
    import pandas as pd

Tally = NDArray[np.int64]  # (tricks,): the deals in which so many were won


class OddsCell(NamedTuple):
    """One cell of the table of trick odds: a hand size, a trump length and perhaps a seat."""

    cards: int
    trumps: int
    seat: int | None = None  # a place in the bidding order; None for any


@dataclass
class TrickCounts:
    """How often each number of tricks was won, cell by cell. More deals can be added."""

    rules: Rules
    bot: Bot
    seed: int
    tallies: dict[OddsCell, Tally] = field(default_factory=dict)

    def deals(self, cell: OddsCell) -> int:
        return int(self.tallies[cell].sum()) if cell in self.tallies else 0

    def chances(self, cell: OddsCell) -> tuple[Float64s, Float64s]:
        """The chance of each number of tricks, and its standard error."""
        chance = self.tallies[cell] / self.deals(cell)
        return chance, standard_error(chance, self.deals(cell))

    def mean(self, cell: OddsCell) -> tuple[float, float]:
        """The average tricks, and its standard error."""
        chance, tricks = self.chances(cell)[0], np.arange(cell.cards + 1)
        mean = float(chance @ tricks)
        return mean, float(np.sqrt(chance @ (tricks - mean) ** 2 / self.deals(cell)))

    def chunks(self, cell: OddsCell, deals: int) -> Iterator[Chunk[tuple[OddsCell, Tally]]]:
        """Work for more deals, different from any that the cell has had."""
        key = (cell.cards, cell.trumps, 0 if cell.seat is None else 1 + cell.seat, self.deals(cell))
        work = partial(_tally, self.rules, self.bot, cell)
        return chunks(work, deals, self.seed, key, chunk_size([self.bot]))

    def add(self, cell: OddsCell, tally: Tally) -> None:
        self.tallies[cell] = self.tallies.get(cell, 0) + tally

    def frame(self, cells: Iterable[OddsCell]) -> "pd.DataFrame":
        import pandas as pd

        rows = [
            (*cell, tricks, chance, error, self.deals(cell))
            for cell in cells
            for tricks, (chance, error) in enumerate(zip(*self.chances(cell), strict=True))
        ]
        columns = ["cards", "trumps", "seat", "tricks", "chance", "error", "deals"]
        frame = pd.DataFrame(rows, columns=columns).dropna(axis="columns")
        frame.attrs.update(report(self.rules, [self.bot], self.seed))
        return frame


def cells(
    rules: Rules, sizes: Iterable[int], seats: Iterable[int | None] = (None,)
) -> list[OddsCell]:
    """Every cell that can happen."""
    return [
        OddsCell(cards, trumps, seat)
        for cards in sizes
        for trumps in trump_lengths(rules, cards)
        for seat in seats
        if trumps in trump_lengths(rules, cards, seat)
    ]


def trick_odds(
    cards: int | Iterable[int] = range(1, 8),
    deals: int | None = None,
    *,
    trumps: int | Iterable[int] | None = None,
    seat: int | None = None,
    by_seat: bool = False,
    rules: Rules | str = CLASSIC,
    play: BotLike = "club",
    seed: int | None = None,
    precision: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """The chance of each number of tricks, for each hand size and trump length that can happen.

    `deals` (10,000 by default) is for each cell: every trump length is dealt on purpose, so rare
    ones are measured as well as common ones. Seat 0 bids first and the last seat deals.
    """
    sizes = hand_sizes(cards)
    deals = deals_for(deals, precision, 10_000)
    rules = with_decks_for(rules, sizes[-1])
    pool = Workers(workers, executor, progress)
    seats: list[int | None] = [*range(rules.players)] if plain(by_seat) else [None]
    wanted = cells(rules, sizes, seats if seat is None else [seat_number(seat, rules)])
    if trumps is not None:
        asked = listed(trumps, "trumps") if is_list(trumps) else [trumps]
        lengths = {whole(length, "The trump length", 0, MAX_CARDS) for length in asked}
        if not (wanted := [cell for cell in wanted if cell.trumps in lengths]):
            raise OhHellError("No hand of that size can hold that many trumps: ask for fewer.")
    counts = TrickCounts(rules, as_bot(play), seed_or_fresh(seed))
    todo = (chunk for cell in wanted for chunk in counts.chunks(cell, deals))
    played = deals * rules.players * sum(cell.cards for cell in wanted)
    for _, (cell, tally) in pool.run(todo, within_limit(deals * len(wanted)), played, [counts.bot]):
        counts.add(cell, tally)
    return counts.frame(wanted)


def _tally(
    rules: Rules, bot: Bot, cell: OddsCell, deals: int, rng: np.random.Generator
) -> tuple[OddsCell, Tally]:
    if cell.seat is None:
        place = places_holding(rules, cell.cards, cell.trumps, deals, rng)
    else:
        place = np.full(deals, cell.seat, np.int8)
    dealt = deal_trump_length(rules, cell.cards, cell.trumps, place, rng)
    board = Rounds(rules, dealt).finish([bot] * rules.players, rng)
    won = (board.won * ones(steps(rules.players) == place)).max(axis=0)
    return cell, np.bincount(won, minlength=cell.cards + 1)
