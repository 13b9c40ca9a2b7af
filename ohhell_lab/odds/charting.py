"""`bid_chart`: making a bidding chart step by step, or finding it ready made."""

import csv
from functools import cache, partial
from math import ceil

import numpy as np

from ..bots.bot import BotLike, as_bot
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import plain, yes_or_no
from ..rules.reading.decks import dealable
from ..rules.reading.limits import seed_or_fresh
from ..rules.reading.named_rules import as_rules
from ..sim.codes import Indices
from ..storage.shipped import DATA
from .chart_trials import SIDES, ChartSums, ChartTable
from .charts import BidChart, ChartCell
from .chunks import Chunk, progress_bar
from .guesses import CLOSE, stakes
from .intervals import Z95, Float64s, deal_count, standard_error, within_limit
from .judgement import work_of_moves
from .refining import is_plain
from .seating import GOOD_PLAYER, PEOPLE, Seating, good_player
from .trials import DEALT, MADE, POINTS, TRIED, mean_of, pooled_slips

STORED = DATA / "bid_charts.csv"
STORED_SEED = 1930  # and one more for each card
WORTH_TRYING = 0.05  # of the stakes: a bid that may be this near the best gets deals
WEIGHT_OF_A_GUESS = 40  # in deals, when bids are chosen. No figure is mixed with a guess
FEWEST_DEALS = 80  # a cell with fewer still shows its guess, which is the better figure
TRIAL_DEALS = 20  # for each bid beside the best, whatever the guess says
WEIGHT_OF_OTHER_CELLS = 150  # in deals played twice, when a cell's slips are estimated
WEIGHT_OF_OTHER_DEALS = 20  # in barred deals, when the bid to make in them is chosen
MOST_GUESSES = 30  # positions that a cell's guess is averaged over

# Work is counted as the judgement counts it.
WORK_OF_GUESSING = 12_000_000
WORK_OF_A_STEP = 4_000_000
MOST_WORK = 250_000_000
FEWEST_PLAYOUTS = 2_000  # in a step
PYTHONS_SHARE = 1_000  # playouts: even the smallest step takes as long as this many
ENOUGH_DEALS = 2_400  # for the average cell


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
        work *= max((table.cards + 20) / 28, 1)  # in a large hand, each card takes longer to choose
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
        points, doubt, _ = self._worth()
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

    def _worth(self) -> tuple[Float64s, Float64s, Indices]:
        """(cell, bid): the points to choose a bid by, their error, and the bid to make if barred.

        A bid that the hook bars more often than not is no cell's bid, so is worth minus infinity.
        """
        sums = self.sums
        played, guessed = sums.played, sums.guessed
        deals = played[TRIED] + WEIGHT_OF_A_GUESS
        if_allowed = (played[POINTS] + WEIGHT_OF_A_GUESS * mean_of(guessed, POINTS)) / deals
        spread = sums.squares - played[POINTS] * mean_of(played, POINTS)
        spread += WEIGHT_OF_A_GUESS * (self._stakes / 2) ** 2

        # Until the barred deals say otherwise, a bid beside this one scores as it does elsewhere.
        beside = np.arange(self.table.cards + 1) + SIDES[:, None]
        padded = np.pad(if_allowed, ((0, 0), (1, 1)), constant_values=-np.inf)
        elsewhere = padded[:, beside + 1].transpose(1, 0, 2)
        if_barred = sums.sidestep_points + WEIGHT_OF_OTHER_DEALS * elsewhere
        if_barred /= sums.sidesteps + WEIGHT_OF_OTHER_DEALS
        otherwise = np.where(if_barred[0] >= if_barred[1], *beside)

        allowed = np.where(guessed[DEALT] > 0, mean_of(played + guessed, TRIED), 1)
        points = allowed * if_allowed + (1 - allowed) * if_barred.max(axis=0)
        return np.where(allowed >= 0.5, points, -np.inf), np.sqrt(spread) / deals, otherwise

    def _cells(self) -> dict[int, ChartCell]:
        points, doubt, otherwise = self._worth()
        cells = np.flatnonzero(self.sums.guessed[DEALT, :, 0])
        best, second = np.argsort(-points[cells], axis=1, kind="stable").T[:2]
        gap = points[cells, best] - points[cells, second]
        luck = Z95 * np.hypot(doubt[cells, best], doubt[cells, second])

        played = self.sums.played[:, cells, best]
        dealt = played[TRIED] >= FEWEST_DEALS
        sums = np.where(dealt, played, self.sums.guessed[:, cells, best])
        chance = mean_of(sums, MADE)
        slips = pooled_slips(self.sums.played, WEIGHT_OF_OTHER_CELLS)
        usual = np.clip(chance - slips[cells, best], 0, 1)
        columns = (
            best,
            chance,
            np.where(dealt, usual, np.nan),
            mean_of(sums, POINTS),
            np.where(dealt, standard_error(chance, sums[TRIED]), np.nan),
            gap <= np.maximum(CLOSE * self._stakes, luck * dealt),
            second,
            otherwise[cells, best],
            (dealt * played[TRIED]).astype(int),
        )
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return {cell: ChartCell(*row) for cell, row in zip(cells.tolist(), rows, strict=True)}


def chart_table(
    cards: int, rules: Rules | str, play: BotLike, me: BotLike | None = None, leading: bool = False
) -> ChartTable:
    rules = as_rules(rules)
    cards = dealable(cards, rules)
    seating = Seating.around([None, as_bot(play)], 0, plain(me), good_player(rules, cards))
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
