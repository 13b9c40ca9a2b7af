"""A bidding chart: the best bid with every kind of hand, for one hand size at one table."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..rules.errors import OhHellError
from ..rules.house import Rules
from ..rules.reading.arguments import instance
from ..rules.showing.words import count
from ..rules.view import View
from ..sim.codes import Int8s, either
from ..sim.rounds import points_table
from ..sim.single import as_batch
from ..sim.views import Views
from .chart_plans import ChartPlan
from .chart_trials import ChartTable
from .chunks import Chunk
from .intervals import give_or_take

if TYPE_CHECKING:
    import pandas as pd


class ChartCell(NamedTuple):
    """The best bid with one kind of hand in one situation."""

    bid: int
    chance: float  # played well
    usual: float  # as most people play it
    points: float
    error: float  # of the chance
    close: bool
    next_best: int
    otherwise: int  # one more or one less: the bid to make when the hook bars the best
    deals: int  # 0 for a guess


@dataclass(frozen=True, repr=False, eq=False)
class BidChart:
    """The best bid with every kind of hand. It draws itself, and called with a View it bids."""

    table: ChartTable
    cells: dict[int, ChartCell]  # by the plan's numbers. Hands that were never dealt have none
    seed: int

    __name__ = "chart"  # what a bot that bids by it is called

    @property
    def plan(self) -> ChartPlan:
        return self.table.plan

    @property
    def cards(self) -> int:
        return self.table.cards

    @property
    def rules(self) -> Rules:
        return self.table.rules

    def __call__(self, view: View) -> int:
        """The bid that a person would read from the chart."""
        self._check(instance(view, View, "round.view()"))
        return int(self.bids(as_batch(view))[0])

    def bids(self, views: Views) -> Int8s:
        """The same, for many deals at once."""
        numbers, which = np.unique(self.plan.cell_of(views), return_inverse=True)
        cells = map(self._nearest, numbers.tolist())
        best, otherwise = np.array([(c.bid, c.otherwise) for c in cells], np.int8)[which].T
        return either(best == views.barred, otherwise, best)

    def _check(self, view: View) -> None:
        if not view.bidding or view.turn != view.seat:
            raise OhHellError(
                "A chart only bids, so give it the view of the player to bid. "
                "For a whole bot, use oh.bot(bid=chart, play='strong')."
            )
        ours, theirs = (
            _bearing_on_a_bid(self.rules, self.cards),
            _bearing_on_a_bid(view.rules, view.cards),
        )
        different = [name for name in ours if ours[name] != theirs[name]]
        if not (self.plan.with_trump if view.trump else self.plan.without_trump):
            different.append("trump")
        if different:
            raise OhHellError(
                f"This chart is for {self.heading}, and that round differs in its {different[0]}: "
                "make its own with oh.bid_chart(view.cards, rules=view.rules)."
            )

    def _nearest(self, cell: int) -> ChartCell:
        """That cell, or for a hand so rare that its cell is blank, the nearest that is not."""

        def distance(other: int) -> tuple[int, ...]:
            spots = self.plan.spot_of(cell), self.plan.spot_of(other)
            situation, grid, row, column = (abs(a - b) for a, b in zip(*spots, strict=True))
            return grid, situation + row + column, situation

        return self.cells.get(cell) or self.cells[min(self.cells, key=distance)]

    def typical(self, cell: int) -> Chunk[View | None]:
        """The work of finding a position that is typical of that cell."""
        found = self.cells[cell]
        work = partial(_typical, self.table, cell, found.bid, found.chance)
        return Chunk(work, 1, self.seed, key=(cell,))

    @property
    def heading(self) -> str:
        return f"{count(self.cards, 'card')} and {self.rules.players} players"

    @property
    def method(self) -> str:
        """A few sentences on how the figures were made."""
        dealt = [cell for cell in self.cells.values() if cell.deals]
        if not dealt:
            return "These are guesses, from strong’s own forecast. No card has been played yet."
        seating = self.table.seating
        error = float(np.median([cell.error for cell in dealt]))
        reach = give_or_take(100 * error, places=0, at_least=1)
        mostly_dealt = 2 * len(dealt) > len(self.cells)
        accuracy = f"A typical cell’s chance is within {reach} (95%). Rarer hands are rougher."
        return (
            f"Against {seating.against}, with {seating.me} playing your cards; "
            f"{count(sum(cell.deals for cell in dealt), 'deal')}. "
            f"{accuracy if mostly_dealt else 'Most cells have too few, and show a guess.'} "
            f"{seating.remark}"
        ).strip()

    def frame(self) -> "pd.DataFrame":
        """A row for each cell. `otherwise` is the bid for when the hook bars the best."""
        import pandas as pd

        rows = [(*self.plan.words(number), *cell) for number, cell in self.cells.items()]
        frame = pd.DataFrame(rows, columns=["situation", "hand", *ChartCell._fields])
        frame.attrs.update(
            cards=self.cards,
            players=self.rules.players,
            decks=self.rules.decks_for(self.cards),
            play=self.table.others.name,
            me=self.table.me.name,
            seed=self.seed,
            remark=self.table.seating.remark,
        )
        return frame

    def __repr__(self) -> str:
        return f"<bidding chart for {self.heading}>"

    def _repr_svg_(self) -> str:
        from ..draw.atlas import whole_chart

        return whole_chart(self)._repr_svg_()


def _bearing_on_a_bid(rules: Rules, cards: int) -> dict[str, object]:
    decks = rules.decks_for(cards)
    return {
        "hand size": cards,
        "players": rules.players,
        "decks": decks,
        "scoring": points_table(rules.scoring, cards).tobytes(),
        "hook": rules.hooks(cards),
        "bidding": (rules.sealed, rules.is_blind(cards)),
        "trump": (rules.dealer_keeps_upcard, rules.trump_must_be_broken and cards > 1),
        "first lead": rules.fixed_leader(rules.players),
        "identical cards": rules.last_identical_wins and decks > 1,
    }


def _typical(
    table: ChartTable, cell: int, bid: int, chance: float, _: int, rng: np.random.Generator
) -> View | None:
    return table.typical(cell, bid, chance, rng)
