"""The one judgement of a position, behind every adviser: odds, hints, reviews and puzzles.

It is made in short steps, each planned from those before it and never by the clock. So a panel can
show the first step at once, and ends with just the figures that `advise` or `hand_odds` gives.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import ceil, inf
from typing import Any

import numpy as np

from ..bots.bot import Bot, BotLike
from ..bots.evidence import WORK_OF_A_READING, cards_read
from ..bots.search import alike
from ..rules.cards import Card
from ..rules.errors import OhHellError
from ..rules.reading.arguments import one_of
from ..rules.reading.limits import seed_or_fresh
from ..rules.showing.words import count
from ..rules.view import Move, View
from ..sim.codes import Mask
from ..sim.rounds import BATCH
from .chunks import Chunk, Workers
from .guesses import guess_for
from .intervals import (
    MAX_DEALS,
    Z95,
    Float64s,
    asked_precision,
    deal_count,
    deals_for,
    deals_to_pin,
    standard_error,
)
from .loose import averaged_over, small_cards
from .proofs import cannot_fail, cannot_succeed, fate, needs, rival
from .seating import PEOPLE, Opponents, Seating
from .trials import (
    DEALT,
    MADE,
    POINTS,
    SCORED,
    SLIPS,
    SPOILT,
    TRIED,
    TWINNED,
    TWINS,
    WINS,
    Trials,
    try_moves,
)

PRECISION = 0.02  # by default every chance is within this (95%)
# A gap smaller than these is no fault, however well it is measured.
NEGLIGIBLE_POINTS = 0.05
NEGLIGIBLE_CHANCE = 0.003  # of winning the game, or of spoiling a bid
SPARE = 1.03  # times the deals that seem needed, so that one more step is seldom wanted
PATIENCE = 40  # give up on a precision after this many times the deals that it should take
FAR_BEHIND = 0.7  # of the stakes, by which a bid is guessed to trail the best
SHARE_IF_FAR_BEHIND = 1 / 6  # of the first step's deals

# Work is counted in cards played by club, of which one core does 15 to 30 million a second.
WORK_OF_FIRST_STEP = 900_000
WORK_OF_LATER_STEP = 2_500_000
MOST_WORK = 150_000_000  # unless a precision or a number of deals is asked for
TWICE_AS_SLOW = 26  # cards in the hand, with which a playout takes twice its usual work
WORK_OF_A_LATER_SCORE = 0.2  # one player's, in a round to come
# Whatever the work comes to, the deals in one step stay within these.
FEWEST_DEALS = 64
MOST_DEALS_AT_FIRST = 1_000
MOST_DEALS_LATER = 4_096
# Deep in a huge round, a few deals take as long to find as these, and leave no time for more.
DEALS_IN_A_HUGE_ROUND = 480
LONG_HAND = 13


@dataclass(frozen=True)
class Figures:
    """What one move is worth. A chance that the rules prove has no error."""

    chance: float  # of making the bid, played well
    points: float
    error: float
    usual: float | None  # the chance as most people play it. Only a bid has one
    usual_error: float | None
    allowed: float  # how often the hook allows it. Below 1 only if the earlier bids are unheard
    points_error: float
    gap_error: float  # of the gap in points to the top move
    best: bool  # as good as any, for the goal
    best_to_win: bool  # the same as `best`, outside a game
    faultless: bool  # as good as any for points, or for winning
    win: float  # the chance of finishing first, in a game
    win_error: float

    @property
    def certain(self) -> bool:
        return self.error == 0


class Judgement:
    """What every legal move in one position is worth, by the trials made so far.

    `run` makes all the trials at once. A panel instead calls `next_step` and `add` until it is
    `settled`. Either way, `figures` has the results.
    """

    quick = False  # take the sampler's quicker way, and play fewer bids out twice
    read_as_people: frozenset[int] = frozenset()  # seats whose past moves were not their bot's

    def __init__(
        self,
        view: View,
        play: Opponents = PEOPLE,
        me: BotLike | None = None,
        seed: int | None = 0,
        goal: str = "points",
        only: Collection[Move] | None = None,
    ) -> None:
        """With `only`, the other legal moves are not judged."""
        if not isinstance(view, View):
            raise OhHellError(
                "Advice is for what one player can see: pass round.view() or a position."
            )
        if not view.legal_moves():
            now = "The round is over" if view.over else f"Seat {view.turn} is to move"
            raise OhHellError(
                f"{now}, and this player has seat {view.seat}: ask when it is their turn."
            )
        self.to_win = one_of(goal, "The goal", ("points", "win")) == "win"
        if self.to_win and not view.totals:
            raise OhHellError("To play for the win, pass a Game, or give totals= and to_come=.")
        self.view = view
        self.seating = Seating.of(view, play, me)
        self.seed = seed_or_fresh(seed)
        # Each legal move, and the equivalent one that is tried for it.
        self.same = {move: same for move, same in alike(view).items() if not only or move in only}
        self.moves = list(dict.fromkeys(self.same.values()))  # the order of every array here
        self.trials: Trials | None = None
        self._limited = True  # by MOST_WORK, until deals or a precision are asked for

    def asks_the_same(self, other: "Judgement") -> bool:
        """Is the other about the same position, with the same players and seed?"""
        ours = [(bot.bidder, bot.player) for bot in self.seating.bots]
        theirs = [(bot.bidder, bot.player) for bot in other.seating.bots]
        return (self.view, self.seed, ours) == (other.view, other.seed, theirs)

    def add(self, trials: Trials) -> None:
        self.trials = self.trials + trials if self.trials else trials

    @property
    def _trials(self) -> Trials:
        """`trials`, for whatever can be asked only after the first step."""
        assert self.trials is not None
        return self.trials

    @cached_property
    def sure_moves(self) -> list[Move]:
        """The moves after which the rules prove that the bid can be made."""
        if small_cards(self.view):  # a proof for one such hand is none for the others
            return []
        return [move for move in self.moves if cannot_fail(self.view, move)]

    @cached_property
    def _hopeless_moves(self) -> list[Move]:
        if small_cards(self.view) and self.view.cards == 1:
            return []
        return [move for move in self.moves if cannot_succeed(self.view, move)]

    @cached_property
    def _has_a_bid_to_spoil(self) -> bool:
        return rival(self.view) is not None

    def _mask_of(self, moves: list[Move]) -> Mask:
        return np.array([move in moves for move in self.moves])

    @property
    def figures(self) -> dict[Move, Figures]:
        """The figures of each legal move, best first. Of equally good ones, the safer is first."""
        tried = dict(zip(self.moves, self._figures(), strict=True))
        found = {move: tried[same] for move, same in self.same.items() if tried[same].allowed}

        def rank(move: Move) -> tuple[float, ...]:
            ours = found[move]
            if self.to_win:
                return ours.best, ours.win, ours.points
            if not ours.best:
                return False, ours.points
            no_safer = [other for other in found if other == move or self._sheds_more(move, other)]
            chance = max(found[other].chance for other in no_safer)
            return True, chance, len(no_safer), ours.points

        return {move: found[move] for move in sorted(found, key=rank, reverse=True)}

    def _sheds_more(self, move: Move, other: Move) -> bool:
        """With no trick wanted, the higher of two losers is the safer, whatever our deals say."""
        if not (isinstance(move, Card) and isinstance(other, Card)):
            return False
        higher = move.suit == other.suit and move > other
        return higher and needs(self.view, self.view.seat) == 0 and fate(self.view, move) == "loses"

    def _figures(self) -> list[Figures]:
        trials = self._trials
        every_move = trials.tried > 0
        best_for_points = self._as_good_as_any(every_move, by=SCORED)
        likeliest_to_win = self._as_good_as_any(every_move, by=WINS)
        best_to_win = self._as_good_as_any(likeliest_to_win, by=SCORED)
        best = best_to_win if self.to_win else self._as_good_as_any(best_for_points, by=SPOILT)

        made = trials.mean(MADE)
        proven = self._mask_of(self.sure_moves + self._hopeless_moves)
        points = self._expected_points(POINTS)
        chance = made - self._chance_of_unseen_failure()
        error = standard_error(made, trials.effective) * ~proven
        usual, usual_error = self._as_most_people_play(chance, error)
        columns = {
            "chance": chance,
            "points": points,
            "error": error,
            "usual": usual,
            "usual_error": usual_error,
            "allowed": trials.mean(TRIED),
            "points_error": trials.error(POINTS),
            "gap_error": trials.error(SCORED, against=_highest(points, among=best)),
            "best": best,
            "best_to_win": best_to_win,
            "faultless": best_for_points | best_to_win,
            "win": trials.mean(WINS),
            "win_error": trials.error(WINS),
        }
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return [Figures(**dict(zip(columns, row, strict=True))) for row in rows]

    def _as_most_people_play(self, chance: Float64s, error: Float64s) -> tuple[Float64s, Float64s]:
        """Each bid's chance and its error: the chance played well, less the slips of a person."""
        trials = self._trials
        if not self.view.bidding:
            return np.full(len(chance), None), np.full(len(chance), None)
        if not trials.sums[TWINS].any():
            return chance, error
        # A slip that has not been seen may still happen, unless the bid cannot be made at all.
        unseen = ~self._mask_of(self._hopeless_moves) / (trials.sums[TWINS] + 2)
        slips_error = np.maximum(trials.error(SLIPS), unseen)
        variance = error**2 + slips_error**2 - 2 * trials.covariance(MADE, SLIPS).diagonal()
        usual = np.clip(chance - trials.mean(SLIPS), 0, 1)
        return usual, np.sqrt(np.maximum(variance, error**2))

    def _as_good_as_any(self, among: Mask, by: int) -> Mask:
        """Which of these moves are not clearly behind the best of them, by this measure.

        This is the one test of "equally good". Points go by SCORED, so that bids which the hook
        allows in different deals are still compared on the same ones.
        """
        means = self._trials.mean(by)
        top = _highest(self._expected_points(by) if by == SCORED else means, among)
        luck = Z95 * self._trials.error(by, against=top)
        margin = np.maximum(luck, NEGLIGIBLE_POINTS) if by == SCORED else luck + NEGLIGIBLE_CHANCE
        close = among & (means[top] - means <= margin)
        # If a move counts as equally good, so does every move that scored more than it.
        good: Mask = among & (means >= means[close].min())
        sure = good & self._mask_of(self.sure_moves)
        if by == SCORED and 0 < sure.sum() < good.sum():
            return self._as_good_as_any(sure, by)  # for the same points, take no risk
        return good

    def _chance_of_unseen_failure(self) -> Float64s:
        """(move,). A move that could fail, but never did, counts as having failed half a time."""
        never_failed = (self._trials.mean(MADE) == 1) & ~self._mask_of(self.sure_moves)
        return np.asarray(never_failed * 0.5 / (self._trials.effective + 1))

    def _expected_points(self, measure: int) -> Float64s:
        """(move,): the mean points, allowing for an unseen failure as a miss by one trick."""
        mean = self._trials.mean(measure)
        return mean + self._chance_of_unseen_failure() * (self._points_if_one_off - mean)

    @cached_property
    def _points_if_one_off(self) -> list[int]:
        view = self.view
        bid_made = view.bids[view.seat] or 0
        bids = [bid_made if isinstance(move, Card) else move for move in self.moves]
        leading = view.seat in view.leaders
        return [view.rules.scoring.points(bid, abs(bid - 1), leading, view.cards) for bid in bids]

    def _deals_lacking(self, precision: float) -> Float64s:
        """(move,): the further deals that each needs. A hopeless move, or a safe one, needs few."""
        trials = self._trials
        made, dealt = trials.mean(MADE), trials.sums[DEALT]
        too_rough = Z95 * standard_error(made, trials.effective) > precision
        growth = np.maximum(SPARE * deals_to_pin(made, precision) / trials.effective, 1)
        wanted = (too_rough & (trials.tried > 0)) * growth * (dealt + 1)

        enough_for_any_chance = deals_for(None, precision, 0)
        figures = self._figures()
        top = max(each.points for each in figures)
        widest_gaps = [top - each.points + Z95 * each.gap_error for each in figures if each.best]
        if any(gap > 2 * NEGLIGIBLE_POINTS for gap in widest_gaps):  # a tie may hide a real gap
            wanted = np.maximum(wanted, [enough_for_any_chance * each.best for each in figures])
        # In these two cases more than our own bid is at stake.
        if self.to_win:
            wanted = np.maximum(wanted, enough_for_any_chance)
        elif self._has_a_bid_to_spoil:
            wanted = np.maximum(wanted, enough_for_any_chance // 2)

        most = min(PATIENCE * enough_for_any_chance, MAX_DEALS)
        return np.asarray(np.maximum(np.minimum(wanted, most) - dealt, 0))

    def settled(self, precision: float | None = None) -> bool:
        """Have there been enough trials? With no precision given, it also stops at MOST_WORK."""
        if self.trials is None:
            return False
        lacking = self._deals_lacking(precision or PRECISION)
        if not lacking.any():
            return True
        return precision is None and self._deals_within_limit(lacking) < FEWEST_DEALS

    @property
    def work_done(self) -> float:
        """All the work so far, as it counts towards MOST_WORK."""
        if not (trials := self.trials):
            return 0
        playing = trials.sums[[DEALT, TWINS]].sum() * self._full_work_of_a_playout
        return float(playing + trials.steps * self._work_to_start_playing + trials.work_to_deal)

    def _deals_within_limit(self, lacking: Float64s) -> int:
        """The most that one more step can have, if it goes as the earlier ones did."""
        trials = self._trials
        fixed = self._work_to_start_playing + trials.most_work_to_deal
        playing = self._work_to_play(np.minimum(lacking / FEWEST_DEALS, 1))
        return int((MOST_WORK - self.work_done - fixed) / (playing + self._work_to_find_a_deal))

    def _work_to_play(self, shares: Float64s) -> float:
        """The work of one deal, if each move is tried in its share of them."""
        twins = TWINNED if self.view.bidding else 0
        return float(shares.sum() * (1 + twins) * self._full_work_of_a_playout)

    @cached_property
    def _full_work_of_a_playout(self) -> float:
        """With what is slight at most tables: long hands to choose from, and rounds to come."""
        view = self.view
        later_rounds = len(view.to_come) * view.rules.players * WORK_OF_A_LATER_SCORE
        return self.work_of_a_playout * (1 + len(view.hand) / TWICE_AS_SLOW) + later_rounds

    @cached_property
    def _work_to_start_playing(self) -> float:
        """What a step costs however few its deals are, since a bot is asked for every move left."""
        moves_left = (self.view.cards + 1) * self.view.rules.players - len(self.view.moves)
        return moves_left * 2 * WORK_OF_A_READING

    @cached_property
    def work_of_a_playout(self) -> float:
        """The work of finishing the round once."""
        players = self.seating.players
        bids_left = len(players) - len(self.view.bids_made)
        cards_left = (self.view.cards - 1) * len(players) - len(self.view.plays)
        return work_of_moves(players, bids_left, max(cards_left, 1))

    @cached_property
    def _work_to_find_a_deal(self) -> int:
        """The work of finding hidden hands that fit, with about four candidates for each."""
        others = [seat for seat in self.view.movers if seat != self.view.seat]
        return sum(4 * (self.seating.players[seat].effort + 4) for seat in others)

    def _work_of_a_deal(self, playouts: float) -> float:
        return playouts * self.work_of_a_playout + self._work_to_find_a_deal

    def next_step(self, precision: float | None = None) -> Chunk[Trials]:
        """A little work, which another process can do. Its result is for `add`."""
        if self.trials is None:
            shares = self._first_shares()
            deals = int(WORK_OF_FIRST_STEP / self._work_of_a_deal(shares.sum()))
            deals = min(max(deals, FEWEST_DEALS), MOST_DEALS_AT_FIRST)
            if self._is_deep_in_a_huge_round:
                affordable = int(MOST_WORK / 5 / self._work_to_play(shares))
                deals = max(deals, min(affordable, DEALS_IN_A_HUGE_ROUND))
            return self._chunk(shares, deals, most_work=MOST_WORK * 2 / 3)
        lacking = self._deals_lacking(precision or PRECISION)
        affordable = int(WORK_OF_LATER_STEP / self._work_of_a_deal((lacking / lacking.max()).sum()))
        # Small batches waste their time in Python, unless a learner's function takes far more.
        worthwhile = FEWEST_DEALS if self.seating.has_functions else 6 * FEWEST_DEALS
        needed = max(ceil(lacking.max()), FEWEST_DEALS)
        deals = min(max(affordable, worthwhile), needed, MOST_DEALS_LATER)
        if precision is not None:
            return self._chunk(np.minimum(lacking / deals, 1), deals)
        deals = max(min(deals, self._deals_within_limit(lacking)), FEWEST_DEALS)
        shares = np.minimum(lacking / deals, 1)
        playing = deals * self._work_to_play(shares) + self._work_to_start_playing
        return self._chunk(shares, deals, most_work=MOST_WORK - self.work_done - playing)

    @property
    def _is_deep_in_a_huge_round(self) -> bool:
        long_hands = self.view.cards > LONG_HAND and sum(self.view.won) > 1
        return long_hands or cards_read(self.view) is not None

    def _first_shares(self) -> Float64s:
        """(move,): the share of the first step's deals that each gets. Unlikely bids get few."""
        if self.to_win or not self.view.bidding:
            return np.ones(len(self.moves))
        behind = guess_for(self.view, self.seating).behind(self.view.rules, self.view.cards)
        return np.where(behind[np.array(self.moves)] <= FAR_BEHIND, 1, SHARE_IF_FAR_BEHIND)

    def _chunk(self, shares: Float64s, deals: int, most_work: float = inf) -> Chunk[Trials]:
        """Trying each move on its share of so many fresh deals, found with at most that work."""
        tries = {move: ceil(share * deals) for move, share in zip(self.moves, shares, strict=True)}
        loosened = self.trials.loosened if self.trials else self.read_as_people
        deals_so_far = self.trials.deals if self.trials else 0
        work = partial(
            try_moves,
            self.view,
            self.seating,
            tries,
            self.sure_moves,
            loosened,
            most_work,
            quick=self.quick,
        )
        return Chunk(work, deals, self.seed, key=(deals_so_far,))

    def run(
        self, deals: int | None = None, precision: float | None = None, pool: Workers | None = None
    ) -> "Judgement":
        """Try every move on so many deals, or else until the judgement is settled."""
        pool = pool or Workers(1, progress=False)
        precision = asked_precision(deals, precision)
        self._limited = deals is None and precision is None
        if deals is not None:
            equal_shares = np.ones(len(self.moves))
            self._carry_out(self._long_run(equal_shares, deal_count(deals)), deals, pool)
            return self
        # Short steps go as far as the usual precision, and long runs do whatever is finer.
        rough_precision = precision and max(precision, PRECISION)
        expected = min(deals_for(None, p or PRECISION, 0) for p in (precision, rough_precision))
        self._carry_out(self._steps(rough_precision), expected, Workers(1, progress=pool.progress))
        while precision and not self.settled(precision):
            lacking = self._deals_lacking(precision)
            more = ceil(lacking.max())
            self._carry_out(self._long_run(lacking / more, more), more, pool)
        return self

    def _steps(self, precision: float | None) -> Iterator[Chunk[Trials]]:
        while not self.settled(precision):
            yield self.next_step(precision)

    def _long_run(self, shares: Float64s, deals: int) -> Iterator[Chunk[Trials]]:
        """Chunks that do not depend on each other's results, so several workers can share them."""
        size = 128 if self.seating.has_functions else max(int(BATCH / shares.sum()), 512)
        size = min(size, MOST_DEALS_LATER)
        first = self._chunk(shares, min(size, deals))
        (deals_so_far,) = first.key
        return (
            replace(first, deals=min(size, deals - start), key=(deals_so_far + start,))
            for start in range(0, deals, size)
        )

    def _carry_out(self, chunks: Iterator[Chunk[Trials]], deals: int, pool: Workers) -> None:
        """Run the chunks, which come to about so many deals, and add their trials."""
        bots = self.seating.players
        work = deals * self._work_of_a_deal(playouts=min(len(self.moves), 4))
        cards_played = int(work / max(bot.effort for bot in bots))
        with closing(pool.run(chunks, deals, cards_played, bots)) as results:
            for _, trials in results:
                self.add(trials)

    @property
    def effective(self) -> float:
        """How many independent deals the trials are worth, for the move that was tried most."""
        return float(self.trials.effective[self.trials.tried.argmax()]) if self.trials else 0.0

    @property
    def precision(self) -> float:
        """What has been reached: the half-width of the widest 95% interval of any move's chance."""
        return Z95 * max(figures.error for figures in self.figures.values())

    @property
    def remark(self) -> str:
        """A warning if a seat was not read or played as its bot, or the work was cut short."""
        misread = self.seating.misread(self.view, self.trials.loosened if self.trials else ())
        return " ".join(filter(None, (self.seating.remark, misread, self._shortfall)))

    @property
    def _shortfall(self) -> str:
        if not (self._limited and self.trials and self.settled()):
            return ""
        reached = ceil(100 * self.precision - 0.05)
        if reached <= 100 * PRECISION:
            return ""
        return (
            f"This position is slow to work out, so the chances are only within {reached} "
            f"percentage points (95%), and not the usual {100 * PRECISION:.0f}."
        )

    @property
    def method(self) -> str:
        """A sentence on how the figures were made."""
        deals = self._trials.deals
        worth = round(self.effective)
        related = f", worth {worth:,} independent ones" if worth < deals else ""
        return (
            f"Against {self.seating.against}, with {self.seating.me} playing your later cards; "
            f"{count(deals, 'deal')} of the hidden cards{related}.{averaged_over(self.view)}"
        )

    def report(self) -> dict[str, Any]:
        """How the figures were made, for a DataFrame's `attrs`."""
        return {
            "players": self.view.rules.players,
            "decks": self.view.decks,
            "play": ", ".join(self.seating.others),
            "seed": self.seed,
            "deals": self._trials.deals,
            "effective_deals": round(self.effective),
            "precision": self.precision,
            "me": self.seating.me,
            "remark": self.remark,
            "best": [move for move, figures in self.figures.items() if figures.best],
        }


def work_of_moves(players: Sequence[Bot], bids: int, cards: int) -> float:
    """The work of so many moves at that table. A bid takes as long as two cards."""
    return (2 * bids + cards) * sum(bot.effort + 1 for bot in players) / len(players)


def _highest(values: Float64s, among: Mask) -> int:
    """The index of the move with the highest value, among those that the mask allows."""
    return int(np.where(among, values, -np.inf).argmax())
