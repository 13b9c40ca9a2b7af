"""`what_if`: what each small change to a hand, a seat or a table is worth.

Each change has a judgement of its own. They are made side by side, on the same deals and with the
same slips by the opponents, so that a gain is known far better than either figure in it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from ..bots.bot import BotLike
from ..bots.evidence import Wavering
from ..bots.hidden import Layouts, layouts
from ..bots.swaps import swapped
from ..rules.cards import Card
from ..rules.house import CLASSIC, Rules
from ..rules.reading import BY_THE_RULES
from ..rules.reading.spelling import Cards
from ..rules.showing.words import count
from ..rules.view import Move, View
from .changes import CARD, Change, changes, left_out
from .chunks import Chunk, Workers, progress_bar
from .guesses import CLOSE, guess_for, is_reliable
from .hands import asked_view
from .intervals import Float64s, deal_count, deals_for
from .judgement import FEWEST_DEALS, PRECISION, Judgement
from .loose import averaged_over, loose_hand, small_cards
from .seating import PEOPLE, Opponents, Seating
from .trials import MADE, MEASURES, SCORED, TRIED, Trials, pooled_slips, sums_by_family

if TYPE_CHECKING:
    import pandas as pd

NEAR = 0.3  # of the stakes: a bid that is guessed to be this near the best gets deals
REACH = 2  # where a guess is unreliable, so do the bids this far from the first position's best
WORK_OF_A_CHANGE = 1_600_000  # as the judgement counts work, and as much as one step may be
WEIGHT_OF_OTHER_ROWS = 1_000  # in deals played twice, when a row's slips are estimated
FEWEST_IN_ALL = 400  # deals, however much work they are
COLUMNS = ("bid", "chance", "points", "gain", "error", "flips", "usual", "allowed", "chance_error")


@dataclass(frozen=True)
class Effect:
    """What one change does. While it is only a guess, it has no errors and no `usual`."""

    change: Change
    bid: int  # one of the first position's best bids, for as long as one is as good as any
    chance: float
    points: float  # with the player's own choice in any deal where the hook bars that bid
    gain: float
    flips: bool
    allowed: float
    same_deals: bool
    error: float | None = None  # of the gain
    usual: float | None = None
    chance_error: float | None = None


@dataclass(frozen=True)
class Sampled:
    """Some deals of the hidden cards, and the sums of what each bid did in them."""

    found: Layouts
    sums: Float64s  # (measure, bid, family)


class Variation:
    """One change and its judgement, with the trials that pair it with the first position."""

    def __init__(self, change: Change, me: BotLike | None, seed: int) -> None:
        self.change = change
        seating = Seating.of(change.view, change.play, me)
        self.guess = guess_for(change.view, seating)
        self.behind = self.guess.behind(change.view.rules, change.view.cards)
        self._judging = partial(Judgement, change.view, change.play, me, seed)
        self.judgement = self._judging(only=np.flatnonzero(self.behind <= NEAR).tolist())
        self.reach = 0 if is_reliable(seating) else REACH
        self.paired: Trials | None = None  # the first position's bids, and then ours

    def also_judge(self, bids: list[int]) -> None:
        """Those bids, and any within reach of them. No deals must have been played yet."""
        around = (bid + step for bid in bids for step in range(-self.reach, self.reach + 1))
        self.judgement = self._judging(only=[*self.judgement.moves, *around])

    @property
    def deals(self) -> int:
        return self.paired.deals if self.paired else 0

    @property
    def swaps_cards(self) -> bool:
        """Can it take the first position's deals, and swap one card with whoever holds it?

        After bids, the swap must leave each of them about as likely as it was. It does not if a
        trump changes hands, or if a bidder has only one bid for each hand.
        """
        view, bots = self.change.view, self.judgement.seating.bots
        if not (self.change.swap and view.bids_made):
            return bool(self.change.swap)
        wavering = all(isinstance(bot.bidder, Wavering) for bot in bots[: view.seat])
        return self.change.kind == CARD and wavering


class WhatIf:
    """What each small change is worth, by the trials made so far.

    First `asked` settles which bids are best as things are, just as `hand_odds` would. `run` does
    that and the rest. A panel instead refines `asked`, and then calls `next_step` and `add` until
    all is `settled`.
    """

    def __init__(
        self, asked: Judgement, me: BotLike | None = None, deals: int | None = None
    ) -> None:
        self.asked = asked
        self.seed = asked.seed
        every = changes(asked.view, asked.seating)
        self.variations = [Variation(change, me, self.seed) for change in every]
        self.first = self.variations[0]
        self._asked_deals = deals
        bids = np.mean([len(each.judgement.moves) + self.first.reach for each in self.variations])
        work = self.first.judgement.work_of_a_playout * float(bids)
        affordable = min(int(WORK_OF_A_CHANGE / work), deals_for(None, PRECISION, 0))
        self.deals = max(affordable, FEWEST_IN_ALL) if deals is None else deal_count(deals)
        passes = ceil(self.deals / max(affordable, 2 * FEWEST_DEALS))
        self._deals_in_a_pass = ceil(self.deals / passes)
        self._shared: Sampled | None = None  # the first position's deals in this pass

    @property
    def settled(self) -> bool:
        return self._next.deals >= self.deals

    @property
    def _next(self) -> Variation:
        return min(self.variations, key=lambda each: each.deals)

    def next_step(self) -> Chunk[tuple[int, Sampled]]:
        """One pass of deals for one change, which another process can do."""
        variation = self._next
        if not variation.deals:
            variation.also_judge(self.best_bids)
        judgement = variation.judgement
        found = None
        if self._shared and variation.swaps_cards:
            found = self._shared.found
        work = partial(
            _try_change,
            self.variations.index(variation),
            self.first.change.view,
            variation.change,
            judgement.seating,
            judgement.moves,
            judgement.sure_moves,
            found,
        )
        deals = min(self._deals_in_a_pass, self.deals - variation.deals)
        return Chunk(work, deals, self.seed, key=(variation.deals,))

    def add(self, result: tuple[int, Sampled]) -> None:
        number, ours = result
        variation = self.variations[number]
        if variation is self.first:
            self._shared = ours
        assert self._shared is not None
        # Deals that were drawn apart may fall into different numbers of families.
        families = max(self._shared.sums.shape[2], ours.sums.shape[2])
        both = [
            np.pad(sums, ((0, 0), (0, 0), (0, families - sums.shape[2])))
            for sums in (self._shared.sums, ours.sums)
        ]
        paired = Trials.of(np.concatenate(both, axis=1), ours.found)
        variation.paired = variation.paired + paired if variation.paired else paired
        variation.judgement.add(Trials.of(ours.sums, ours.found))

    def run(self, progress: bool = False) -> "WhatIf":
        self.asked.run(self._asked_deals, pool=Workers(1, progress=False))
        with progress_bar(self.deals * len(self.variations), " deals", progress) as advance:
            while not self.settled:
                step = self.next_step()
                self.add(step())
                advance(step.deals)
        return self

    @property
    def best_bids(self) -> list[int]:
        """Those that are as good as any in the first position, the one to make first."""
        if not self.asked.trials:
            return [int(self.first.behind.argmin())]
        figures = self.asked.figures
        return [bid for bid in figures if figures[bid].best and isinstance(bid, int)]

    @property
    def effects(self) -> list[Effect]:
        """The position as it is, and then each change."""
        best = self.best_bids
        sums = np.zeros((len(MEASURES), len(self.variations), self.asked.view.cards + 1))
        for row, each in enumerate(self.variations):
            if each.judgement.trials:
                sums[:, row, np.array(each.judgement.moves)] = each.judgement.trials.sums
        slips = pooled_slips(sums, WEIGHT_OF_OTHER_ROWS)
        return [
            self._measured(each, best, slips[row]) if each.paired else self._guessed(each, best)
            for row, each in enumerate(self.variations)
        ]

    def _guessed(self, variation: Variation, best: list[int]) -> Effect:
        first, guess = self.first, variation.guess
        holding = [bid for bid in best if variation.behind[bid] <= first.behind[bid] + CLOSE]
        bid = holding[0] if holding else int(variation.behind.argmin())
        baseline = first.guess.mean(SCORED)[best[0]]
        gain = guess.mean(SCORED)[bid] - baseline
        if first.paired:  # so that the points and the gain agree with the first row, as it is shown
            baseline = first.paired.mean(SCORED)[first.judgement.moves.index(best[0])]
        return Effect(
            change=variation.change,
            bid=bid,
            chance=float(guess.mean(MADE)[bid]),
            points=float(baseline + gain),
            gain=float(gain),
            flips=not holding,
            allowed=float(guess.mean(TRIED)[bid]),
            same_deals=self._same_deals(variation),
        )

    def _measured(self, variation: Variation, best: list[int], slips: Float64s) -> Effect:
        figures, paired = variation.judgement.figures, variation.paired
        holding = [bid for bid in best if bid in figures and figures[bid].best]
        if variation is self.first:
            holding = [bid for bid in best if bid in figures]
        bid = holding[0] if holding else next(iter(figures))
        assert paired is not None
        assert isinstance(bid, int)
        before = self.first.judgement.moves.index(best[0])
        after = len(self.first.judgement.moves) + variation.judgement.moves.index(bid)
        points, found = paired.mean(SCORED), figures[bid]
        return Effect(
            change=variation.change,
            bid=bid,
            chance=found.chance,
            points=float(points[after]),
            gain=float(points[after] - points[before]),
            flips=not holding,
            allowed=found.allowed,
            same_deals=self._same_deals(variation),
            error=float(paired.error(SCORED, against=before)[after]),
            usual=found.usual if found.certain else float(np.clip(found.chance - slips[bid], 0, 1)),
            chance_error=found.error,
        )

    def _same_deals(self, variation: Variation) -> bool:
        """With no bids to fit, one seed shuffles the same unseen cards in the same way."""
        ours, theirs = variation.change.view, self.first.change.view
        if variation is self.first or variation.swaps_cards:
            return True
        unfitted = not (ours.bids_made or theirs.bids_made)
        return unfitted and ours.decks == theirs.decks and variation.change.kind != CARD

    @property
    def method(self) -> str:
        seating = self.first.judgement.seating
        return (
            f"Against {seating.against}, with {seating.me} playing your later cards; "
            f"{count(self.first.deals, 'deal')} for each row."
            f"{averaged_over(self.first.change.view)} {self.asked.remark} "
            f"{left_out(self.asked.view)}"
        ).strip()

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = [
            {"change": effect.change.words}
            | {name: getattr(effect, name) for name in COLUMNS}
            | {
                "same_deals": effect.same_deals,
                "hand": str(loose_hand(effect.change.view)),
                "seat": effect.change.view.seat,
                "players": effect.change.view.rules.players,
            }
            for effect in self.effects
        ]
        frame = pd.DataFrame(rows)
        frame.attrs.update(self.first.judgement.report(), best=self.best_bids)
        return frame


def _try_change(
    number: int,
    first: View,
    change: Change,
    seating: Seating,
    bids: list[Move],
    certain: list[Move],
    shared: Layouts | None,
    deals: int,
    rng: Generator,
) -> tuple[int, Sampled]:
    """Every change is given the same seed, so its deals and its opponents' luck are alike too."""
    dealing, playing = rng.spawn(2)
    view = change.view
    if shared and change.swap:
        found, weights = swapped(
            shared, first, small_cards(first), seating.bots, *change.swap, dealing
        )
    else:
        found = layouts(view, seating.bots, deals, dealing, small=small_cards(view))
        weights = np.ones(deals)
    tries = dict.fromkeys(bids, deals)
    sums, _ = sums_by_family(view, seating, tries, certain, found, weights, playing)
    return number, Sampled(found, sums)


def what_if(
    hand: Cards | None = None,
    upcard: str | Card | None = None,
    bids_before: Iterable[int] = (),
    *,
    rules: Rules | str = CLASSIC,
    play: Opponents = PEOPLE,
    me: BotLike | None = None,
    leading: bool = False,
    seen: Cards | None = None,
    trump: str | None = BY_THE_RULES,
    seat: int | None = None,
    deals: int | None = None,
    seed: int | None = None,
    progress: bool = False,
) -> "pd.DataFrame":
    """A row for the position as it is, and one for each small change to it.

    The changes are each card a little higher or lower, one trump more or fewer, each other seat,
    and a player more or fewer. A row has the best `bid`, its `chance` and `points`, the `gain` in
    points with its `error`, and whether the change `flips` the bid. The arguments are those of
    `hand_odds`.
    """
    view = asked_view(hand, upcard, bids_before, rules, leading, seen, trump, seat)
    return WhatIf(Judgement(view, play, me, seed), me, deals).run(progress).frame()
