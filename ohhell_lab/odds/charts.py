"""`bid_chart`: the best bid with every kind of hand, for one hand size at one table."""

import csv
from dataclasses import dataclass
from functools import cache, partial
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..bots.bot import BotLike, as_bot
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import instance, plain, yes_or_no
from ..rules.reading.decks import dealable
from ..rules.reading.limits import seed_or_fresh
from ..rules.reading.named_rules import as_rules
from ..rules.showing.words import count
from ..rules.view import View
from ..sim.codes import Int8s, either
from ..sim.single import as_batch
from ..sim.views import Views
from ..storage.shipped import DATA
from .chart_plans import ChartPlan
from .chart_trials import ChartSums, ChartTable
from .chunks import Chunk, progress_bar
from .guesses import CLOSE, stakes
from .intervals import Z95, Float64s, deal_count, standard_error, within_limit
from .judgement import work_of_moves
from .refining import is_plain
from .seating import GOOD_PLAYER, PEOPLE, Seating, good_player
from .trials import DEALT, MADE, SCORED, SLIPS, TRIED, TWINS, mean_of

if TYPE_CHECKING:
    import pandas as pd

STORED = DATA / "bid_charts.csv"
STORED_SEED = 1930  # and one more for each card
WORTH_TRYING = 0.05  # of the stakes: a bid that may be this near the best gets deals
WEIGHT_OF_A_GUESS = 40  # in deals, when bids are chosen. No figure is mixed with a guess
FEWEST_DEALS = 80  # a cell with fewer still shows its guess, which is the better figure
TRIAL_DEALS = 20  # for each bid beside the best, whatever the guess says
WEIGHT_OF_OTHER_CELLS = 150  # in deals played twice, when a cell's slips are estimated
MOST_GUESSES = 30  # positions that a cell's guess is averaged over

# Work is counted as the judgement counts it.
WORK_OF_GUESSING = 12_000_000
WORK_OF_A_STEP = 4_000_000
MOST_WORK = 250_000_000
FEWEST_PLAYOUTS = 2_000  # in a step
PYTHONS_SHARE = 1_000  # playouts: even the smallest step takes as long as this many
ENOUGH_DEALS = 2_400  # for the average cell


class ChartCell(NamedTuple):
    """The best bid with one kind of hand in one situation."""

    bid: int
    chance: float  # played well
    usual: float  # as most people play it
    points: float
    error: float  # of the chance
    close: bool
    otherwise: int  # the better of one more and one less, for when the hook bars the best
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
        ours = self.cards, self.rules.players, self.rules.is_blind(self.cards), self.rules.sealed
        has_a_grid = self.plan.with_trump if view.trump else self.plan.without_trump
        if (
            view.cards,
            view.rules.players,
            view.blind,
            view.rules.sealed,
        ) != ours or not has_a_grid:
            raise OhHellError(
                f"This chart is for {self.heading}, and that round is of another kind: "
                "make its chart with oh.bid_chart(view.cards, rules=view.rules)."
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
        error = ceil(100 * Z95 * float(np.median([cell.error for cell in dealt])))
        return (
            f"Against {seating.against}, with {seating.me} playing your cards; "
            f"{count(sum(cell.deals for cell in dealt), 'deal')}. Half of the cells have their "
            f"chance within ± {error} (95%), and rarer hands are rougher. {seating.remark}"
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


def _typical(
    table: ChartTable, cell: int, bid: int, chance: float, _: int, rng: np.random.Generator
) -> View | None:
    return table.typical(cell, bid, chance, rng)


class Charting:
    """A chart in the making.

    `run` makes all of it. A panel instead calls `next_step` and `add` until it is `settled`.
    The first step only guesses, and each later one is planned from those before it.
    """

    def __init__(self, table: ChartTable, seed: int, deals: int | None = None) -> None:
        self.table = table
        self.seed = seed
        self.plan = table.plan
        self.sums = ChartSums.none(self.plan)
        self.steps_done = 0
        self._stakes = stakes(table.rules, table.cards)

        players = table.rules.players
        bots = [table.me, *[table.others] * (players - 1)]
        work = work_of_moves(bots, bids=players // 2, cards=(table.cards - 1) * players)
        # Small batches waste their time in Python, unless a learner's function takes far more.
        fewest = 1 if table.seating.has_functions else FEWEST_PLAYOUTS
        self._playouts = max(int(WORK_OF_A_STEP / work), fewest)
        wanted = 2 * self.plan.cells * (ENOUGH_DEALS if deals is None else deal_count(deals))
        self.steps = 1 + ceil(within_limit(wanted) / self._playouts)
        if deals is None:
            affordable = MOST_WORK / work / (self._playouts + PYTHONS_SHARE)
            self.steps = min(self.steps, 1 + ceil(affordable))
        else:
            self._playouts = ceil(wanted / (self.steps - 1))
        bidding = work_of_moves(bots, bids=players, cards=0) * (1 + table.cards / 8)
        self._guesses = min(max(int(WORK_OF_GUESSING / bidding / self.plan.cells), 1), MOST_GUESSES)

        self.chart: BidChart | None = None
        if deals is None and (cells := _stored(table)):
            self.chart = BidChart(table, cells, STORED_SEED + table.cards)
            self.steps = 0

    @property
    def settled(self) -> bool:
        return self.steps_done >= self.steps

    def next_step(self) -> Chunk[ChartSums]:
        guessed = self.sums.guessed[DEALT, :, 0]
        to_guess = np.maximum(self._guesses - guessed, 0).astype(np.intp)
        points, doubt = self._points_and_doubt()
        best = points.argmax(axis=1)[:, None]
        gap = np.take_along_axis(points, best, axis=1) - points
        luck = Z95 * np.hypot(doubt, np.take_along_axis(doubt, best, axis=1))
        contenders = gap <= WORTH_TRYING * self._stakes + luck
        # A guess knows little of odd opponents, so the bids beside the best always get a few deals.
        beside = np.abs(np.arange(self.table.cards + 1) - best) == 1
        to_play = contenders | (beside & (self.sums.played[DEALT] < TRIAL_DEALS))
        to_play &= guessed[:, None] > 0
        urgency = np.where(contenders.sum(axis=1) > 1, 2.0, 1.0)
        work = partial(self.table.step, to_guess, to_play, urgency)
        playouts = self._playouts if self.steps_done else 0
        return Chunk(work, playouts, self.seed, key=(self.steps_done,))

    def add(self, sums: ChartSums) -> None:
        self.sums += sums
        self.steps_done += 1
        self.chart = BidChart(self.table, self._cells(), self.seed)

    def run(self, progress: bool = False) -> BidChart:
        with progress_bar(self.steps, " steps", progress and not self.settled) as advance:
            while not self.settled:
                self.add(self.next_step()())
                advance(1)
        assert self.chart is not None
        return self.chart

    def _points_and_doubt(self) -> tuple[Float64s, Float64s]:
        """(cell, bid): the points to choose a bid by, and their standard error.

        A bid that the hook has never allowed is worth minus infinity.
        """
        played, guessed = self.sums.played, self.sums.guessed
        deals = played[DEALT] + WEIGHT_OF_A_GUESS
        points = (played[SCORED] + WEIGHT_OF_A_GUESS * mean_of(guessed, SCORED)) / deals
        spread = self.sums.squares - played[SCORED] * mean_of(played, SCORED)
        spread += WEIGHT_OF_A_GUESS * (self._stakes / 2) ** 2
        allowed = (played[TRIED] + guessed[TRIED] > 0) | (guessed[DEALT] == 0)
        return np.where(allowed, points, -np.inf), np.sqrt(spread) / deals

    def _slips(self) -> Float64s:
        """(cell, bid): how much less often most people make the bid.

        It differs little from cell to cell, so a cell with few deals leans on all that try its bid.
        """
        played = self.sums.played
        in_all = mean_of(played.sum(axis=1), SLIPS)
        slips = played[SLIPS] + WEIGHT_OF_OTHER_CELLS * in_all
        return np.asarray(slips / (played[TWINS] + WEIGHT_OF_OTHER_CELLS))

    def _cells(self) -> dict[int, ChartCell]:
        points, doubt = self._points_and_doubt()
        cells = np.flatnonzero(self.sums.guessed[DEALT, :, 0])
        best = points[cells].argmax(axis=1)
        beside = np.abs(np.arange(self.table.cards + 1) - best[:, None]) == 1
        second = np.where(beside, np.nan_to_num(points[cells], neginf=-1e30), -np.inf).argmax(
            axis=1
        )
        gap = points[cells, best] - points[cells, second]
        luck = Z95 * np.hypot(doubt[cells, best], doubt[cells, second])

        played = self.sums.played[:, cells, best]
        dealt = played[TRIED] >= FEWEST_DEALS
        sums = np.where(dealt, played, self.sums.guessed[:, cells, best])
        chance = mean_of(sums, MADE)
        usual = np.clip(chance - self._slips()[cells, best], 0, 1)
        columns = (
            best,
            chance,
            np.where(dealt, usual, np.nan),
            mean_of(sums, SCORED),
            np.where(dealt, standard_error(chance, sums[TRIED]), np.nan),
            gap <= np.maximum(CLOSE * self._stakes, luck * dealt),
            second,
            (dealt * played[TRIED]).astype(int),
        )
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return {cell: ChartCell(*row) for cell, row in zip(cells.tolist(), rows, strict=True)}


def chart_table(
    cards: int, rules: Rules | str, play: BotLike, me: BotLike | None = None, leading: bool = False
) -> ChartTable:
    rules = as_rules(rules)
    cards = dealable(cards, rules)
    good = good_player(rules, cards)
    me = plain(me)
    bots = as_bot(good if me is None else me), as_bot(play)
    seating = Seating(bots, seat=0, past_strong=me is None and good != GOOD_PLAYER)
    leads = yes_or_no(leading, "Leading") and rules.scoring.leader_times > 1
    return ChartTable(rules, cards, seating, leads)


def _stored(table: ChartTable) -> dict[int, ChartCell]:
    """The shipped cells, if they are for this table."""
    classic = table.rules.players == CLASSIC.players and is_plain(table.rules)
    named = (table.me.name, table.others.name) == (GOOD_PLAYER, PEOPLE)
    fits = classic and named and not table.seating.has_functions
    return stored_cells().get(table.cards, {}) if fits else {}


@cache
def stored_cells() -> dict[int, dict[int, ChartCell]]:
    """By hand size, and then by cell."""
    charts: dict[int, dict[int, ChartCell]] = {}
    with STORED.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            fields = {
                name: kind(float(row[name])) for name, kind in ChartCell.__annotations__.items()
            }
            charts.setdefault(int(row["cards"]), {})[int(row["cell"])] = ChartCell(**fields)
    return charts


def bid_chart(
    cards: int = 5,
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike = PEOPLE,
    me: BotLike | None = None,
    leading: bool = False,
    deals: int | None = None,
    seed: int | None = None,
    progress: bool = True,
) -> BidChart:
    """The best bid with every kind of hand of this size, by seat and by the bids heard.

    It draws itself, `frame()` has its cells, and called with a View it bids. The classic charts
    come ready made, and any other takes up to half a minute. With `deals`, it is always made
    afresh, with about that many for each cell.
    """
    table = chart_table(cards, rules, play, me, leading)
    return Charting(table, seed_or_fresh(seed), deals).run(progress)
