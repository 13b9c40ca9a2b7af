"""The deals behind a bidding chart: finding positions for each cell, and playing their bids out.

The playouts and what is measured in them are the judgement's own. Only the dealing differs: fair
deals are sorted into cells, and each cell keeps the first few that it is dealt.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from ..bots.bot import Bot
from ..bots.search import Positions, Tries
from ..rules.house import Rules
from ..rules.view import View
from ..sim.codes import NO_BID, Indices, Mask, either, steps
from ..sim.deals import deal
from ..sim.rounds import Rounds
from ..sim.single import one_view
from ..sim.standing import Standing
from .chart_plans import ChartPlan, plan_for
from .guesses import forecasts, stakes
from .intervals import Float64s
from .seating import Seating
from .trials import (
    DEALT,
    MADE,
    MEASURES,
    POINTS,
    SCORED,
    TRIED,
    measures,
    twinned_share,
    usual_player,
)

SIDES = np.array([-1, 1])
HANDS_FOR_ONE = 12  # hands dealt for each position that is wanted, so that rare kinds turn up
MOST_SHUFFLED = 3_000_000  # cards in one step
SPARE = 1.5  # hands of a kind taken to the bidding, for each that its cells want
LIKELY_HANDS = 24  # that a typical one is chosen from
CLEARLY_BEST = 0.06  # of the stakes
PATIENCE = 40  # steps of dealing, in search of a typical hand


@dataclass(frozen=True)
class ChartSums:
    """What has been added up for each bid in each cell."""

    played: Float64s  # (measure, cell, bid)
    squares: Float64s  # (cell, bid): of the points, where the bid was allowed
    guessed: Float64s  # (measure, cell, bid), from forecasts
    # Where the hook barred the bid, one less or one more was made. Both are (side, cell, bid).
    sidesteps: Float64s
    sidestep_points: Float64s

    @classmethod
    def none(cls, plan: ChartPlan) -> "ChartSums":
        shape = plan.cells, plan.cards + 1
        by_measure, by_side = (len(MEASURES), *shape), (len(SIDES), *shape)
        return cls(*map(np.zeros, (by_measure, shape, by_measure, by_side, by_side)))

    def __add__(self, other: "ChartSums") -> "ChartSums":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return ChartSums(*(ours + theirs for ours, theirs in pairs))


@dataclass(frozen=True)
class ChartTable:
    """The table that a chart is for. Its methods are work that another process can do."""

    rules: Rules
    cards: int
    seating: Seating  # of two: ourselves, and then everybody else
    leading: bool

    @property
    def me(self) -> Bot:
        return self.seating.players[0]

    @property
    def others(self) -> Bot:
        return self.seating.players[1]

    @property
    def plan(self) -> ChartPlan:
        return plan_for(self.rules, self.cards)

    @property
    def _seats(self) -> list[Bot]:
        return [self.others] * self.rules.players

    def step(
        self, to_guess: Indices, to_play: Mask, urgency: Float64s, playouts: int, rng: Generator
    ) -> ChartSums:
        """Forecast so many positions in each cell, and share out the playouts.

        `to_play` marks the bids to try, (cell, bid). A cell's share goes by its `urgency` and by
        the square root of how often its hands are dealt: that loses least to wrong choices.
        """
        plan = self.plan
        bids = to_play.sum(axis=1)
        positions = to_guess.sum() + playouts / max(bids[bids > 0].sum() / plan.cells, 1)
        hands, kinds = self._hands(int(HANDS_FOR_ONE * positions), rng)
        often = np.tile(np.bincount(kinds, minlength=plan.kinds), len(plan.situations))
        shares = np.sqrt(often) * urgency * (bids > 0)
        quotas = shares * playouts / max((shares * bids).sum(), 1)
        quotas = (quotas + rng.random(plan.cells)).astype(np.intp)
        found, cells = self._positions(hands, kinds, np.maximum(quotas, to_guess), rng)

        sums = ChartSums.none(plan)
        if len(guessed := _first_of_each(cells, to_guess)):
            each = self._forecasts(found.some(guessed), rng)
            every_bid = np.arange(self.cards + 1)[:, None]
            sums.guessed[:] = self._added_up(each, cells[guessed], every_bid)
        if to_play[cells].any():
            sums += self._played(found, cells, to_play, rng)
        return sums

    def _played(self, found: Positions, cells: Indices, to_play: Mask, rng: Generator) -> ChartSums:
        position, bid = np.nonzero(to_play[cells])
        *_, last = found.before_bidding(self._seats, rng)
        barred = (bid == last.barred[position]) & (found.place[position] == last.board.turn)
        side = np.where(bid % self.cards, rng.random(len(bid)) < 0.5, bid == 0).astype(np.intp)
        twinned = rng.random(len(cells)) < twinned_share(self.cards, self.me)
        tries = Tries(position, (bid + barred * SIDES[side]).astype(np.int8), twinned[position])
        played = found.play_out(tries, self._seats, self.me, usual_player(self._seats), rng)
        each = measures(played, tries, bidding=True, certain=np.zeros(len(bid), bool))

        added_up = partial(self._added_up, cells=cells[position], bids=bid)
        stepped = barred * (side == np.arange(len(SIDES))[:, None])
        allowed = each * ~barred
        allowed[DEALT] = 1
        return ChartSums(
            played=added_up(allowed),
            squares=added_up(allowed[[POINTS]] ** 2)[0],
            guessed=ChartSums.none(self.plan).guessed,
            sidesteps=added_up(1.0 * stepped),
            sidestep_points=added_up(stepped * each[POINTS]),
        )

    def _added_up(self, measured: Float64s, cells: Indices, bids: Indices) -> Float64s:
        """(measure, cell, bid), from figures that each belong to one of `cells` and of `bids`."""
        shape = self.plan.cells, self.cards + 1
        spots = (cells * shape[1] + bids).ravel()
        sums = [np.bincount(spots, row.ravel(), shape[0] * shape[1]) for row in measured]
        return np.reshape(sums, (len(measured), *shape))

    def typical(self, cell: int, bid: int, chance: float, rng: Generator) -> View | None:
        """A position of the cell in which that bid looks clearly best, with about that chance."""
        quotas = (np.arange(self.plan.cells) == cell) * LIKELY_HANDS
        clear = CLEARLY_BEST * stakes(self.rules, self.cards)
        seen: list[tuple[float, Positions]] = []
        for tries in range(PATIENCE):
            found, cells = self._positions(*self._hands(MOST_SHUFFLED, rng), quotas, rng)
            if len(cells):
                each = self._forecasts(found, rng)
                points = np.where(each[TRIED], each[SCORED], -np.inf)
                lead = points[bid] - np.delete(points, bid, axis=0).max(axis=0)
                unlike = np.abs(each[MADE, bid] - chance) + np.clip(1 - lead / clear, 0, 3)
                seen += [(figure, found.some(np.array([n]))) for n, figure in enumerate(unlike)]
            if len(seen) + 4 * tries >= LIKELY_HANDS and seen:  # a rare cell settles for fewer
                break
        if not seen:
            return None
        *_, views = min(seen, key=lambda pair: pair[0])[1].before_bidding(self._seats, rng)
        return one_view(views, 0)

    def _hands(self, wanted: int, rng: Generator) -> tuple[Positions, Indices]:
        """Fair deals, and the kind of every hand in them, deal by deal."""
        rules = self.rules
        count = min(wanted // rules.players + 1, MOST_SHUFFLED // rules.pack(self.cards).size)
        deals = deal(rules, self.cards, count, rng)
        rounds, kinds = Rounds(rules, deals), []
        for _ in range(rules.players):
            kinds.append(self.plan.kind_of(rounds.views()))
            rounds.bid(0)
        nobody = Standing.nobody_leading(rules.players)
        unheard = np.full((rules.players, count), NO_BID, np.int8)
        hands = Positions(rules, deals, nobody, np.zeros(count, np.int8), unheard)
        return hands, np.transpose(kinds).ravel()

    def _positions(
        self, hands: Positions, kinds: Indices, quotas: Indices, rng: Generator
    ) -> tuple[Positions, Indices]:
        """At most so many for each cell, with the bids before them; and the cell of each."""
        plan, players = self.plan, self.rules.players
        by_situation = quotas.reshape(-1, plan.kinds)
        by_kind = np.ceil(SPARE * len(by_situation) * by_situation.max(axis=0))
        dealt, place = np.divmod(_first_of_each(kinds, by_kind.astype(np.intp)), players)
        found = replace(hands.some(dealt), place=place.astype(np.int8))
        cells = np.zeros(len(place), np.intp)
        if not len(place):
            return found, cells
        ours = steps(players) == found.place
        if self.leading:
            found = replace(found, standing=Standing(ours))
        for turn, views in enumerate(found.before_bidding(self._seats, rng)):
            cells = np.where(ours[turn], plan.situation_of(views), cells)
        heard = either(steps(players) < found.place, views.board.bids, NO_BID)
        cells = cells * plan.kinds + kinds[dealt * players + place]
        kept = _first_of_each(cells, quotas)
        return replace(found, bids=heard).some(kept), cells[kept]

    def _forecasts(self, found: Positions, rng: Generator) -> Float64s:
        """(measure, bid, position)."""
        sums = np.zeros((len(MEASURES), self.cards + 1, len(found.place)))
        for turn, views in enumerate(found.before_bidding(self._seats, rng)):
            if len(here := np.flatnonzero(found.place == turn)):
                sums[..., here] = forecasts(views.some(here))
        return sums


def _first_of_each(groups: Indices, quotas: Indices) -> Indices:
    """The first so many members of each group, in their own order."""
    order = np.argsort(groups.astype(np.int16), kind="stable")
    sorted_groups = groups[order]
    starts = np.searchsorted(sorted_groups, np.arange(len(quotas)))
    turn = np.arange(len(order)) - starts[sorted_groups]
    return np.sort(order[turn < quotas[sorted_groups]])
