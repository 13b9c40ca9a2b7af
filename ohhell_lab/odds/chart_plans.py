"""How a bidding chart sorts hands into grids, and the seat and the bids heard into situations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, product
from math import ceil, floor, sqrt

import numpy as np

from ..rules.cards import DECK, RANKS
from ..rules.house import Rules
from ..rules.showing.words import count, ordinal
from ..sim.codes import NO_CARD, NO_TRUMP, RANK, SUIT, Indices, Int8s, either, ones, tally
from ..sim.views import Views

JACK, QUEEN, ACE = 11, 12, 14
FAIR = 0.6  # tricks: bids that add up to within this of the bidders' share are fair
RANK_NAMES = [RANKS[rank] for rank in range(ACE, 1, -1)]
MOST_SEAT_GROUPS = 3  # between the first bidder and the dealer, in a one-card chart
ONES_HEARD = ("no 1s", "one 1", "two or more")

Spot = tuple[Indices | Int8s, Indices | Int8s]  # (deal,): a row and a column


@dataclass(frozen=True)
class Bands:
    """Counts put into a few groups, such as 0, 1, 2 and 3 or more."""

    starts: tuple[int, ...]
    most: int

    @classmethod
    def of(cls, cards: int, in_a_deck: int, groups: int) -> "Bands":
        """For the cards of one kind in a hand. The counts that are rare join the end groups."""
        share = in_a_deck / len(DECK)
        usual, spread = cards * share, 2.5 * sqrt(cards * share * (1 - share))
        low, high = max(floor(usual - spread), 0), min(ceil(usual + spread), cards)
        width = ceil((high - low + 1) / groups)
        return cls((0, *range(low + width, high + 1, width)), cards)

    def group_of(self, counts: Int8s) -> Indices:
        return np.searchsorted(self.starts, counts, side="right") - 1

    @property
    def labels(self) -> list[str]:
        last = self.starts[-1]
        closed = [f"{a}" if a == b - 1 else f"{a}–{b - 1}" for a, b in pairwise(self.starts)]
        return [*closed, f"{last}" if last == self.most else f"{last}+"]


@dataclass(frozen=True)
class Grid:
    """Some kinds of hand, laid out in rows and columns."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    words: Callable[[int, int], str]  # for the hand in a row and a column
    axes: str = ""  # what the rows and the columns are

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)


class ChartPlan:
    """The cells of the chart for one hand size at one table.

    There is a cell for each kind of hand in each situation. The kinds are numbered grid by grid,
    and row by row. The grid for rounds with no trump, if there are any, comes last.
    """

    def __init__(self, rules: Rules, cards: int) -> None:
        self.rules = rules
        self.cards = cards
        sources = rules.trump_sources(rules.pack(cards))
        self.with_trump = any(sources)
        self.without_trump = not all(sources)

    @cached_property
    def grids(self) -> list[Grid]:
        with_trump = self._trump_grids() if self.with_trump else []
        return [*with_trump, self._no_trump_grid()] if self.without_trump else with_trump

    def _trump_grids(self) -> list[Grid]:
        raise NotImplementedError

    def _no_trump_grid(self) -> Grid:
        raise NotImplementedError

    def _with_trump(self, views: Views) -> tuple[Indices | Int8s, Spot]:
        """(deal,): each hand's grid, and its spot there."""
        raise NotImplementedError

    def _without_trump(self, views: Views) -> Spot:
        raise NotImplementedError

    @cached_property
    def starts(self) -> Indices:
        """The number of each grid's first kind, and then how many kinds there are."""
        return np.cumsum([0, *(grid.size for grid in self.grids)])

    @property
    def kinds(self) -> int:
        return int(self.starts[-1])

    @property
    def cells(self) -> int:
        return self.kinds * len(self.situations)

    def kind_of(self, views: Views) -> Indices:
        """(deal,). It does not depend on the bids."""
        widths = np.array([len(grid.columns) for grid in self.grids])
        kinds = np.zeros(len(views.place), np.intp)
        if self.with_trump:
            grid, (row, column) = self._with_trump(views)
            kinds = self.starts[grid] + row * widths[grid] + column
        if self.without_trump:
            row, column = self._without_trump(views)
            plain = self.starts[-2] + row.astype(np.intp) * widths[-1] + column
            kinds = np.where(views.board.trump == NO_TRUMP, plain, kinds)
        return kinds

    def cell_of(self, views: Views) -> Indices:
        return self.situation_of(views) * self.kinds + self.kind_of(views)

    def cell_at(self, situation: int, grid: int, row: int, column: int) -> int:
        kind = self.starts[grid] + row * len(self.grids[grid].columns) + column
        return int(situation * self.kinds + kind)

    def spot_of(self, cell: int) -> tuple[int, int, int, int]:
        """Its situation, grid, row and column."""
        situation, kind = divmod(cell, self.kinds)
        grid = int(np.searchsorted(self.starts, kind, side="right")) - 1
        row, column = divmod(kind - int(self.starts[grid]), len(self.grids[grid].columns))
        return situation, grid, row, column

    def words(self, cell: int) -> tuple[str, str]:
        """Its situation and its hand."""
        situation, grid, row, column = self.spot_of(cell)
        return self.situations[situation], self.grids[grid].words(row, column)

    @cached_property
    def situations(self) -> list[str]:
        if not self.rules.sealed:
            return self._situations_in_turn()
        fixed = self.rules.fixed_leader(self.rules.players) is not None
        return ["Leading the first trick", "Any other seat"] if fixed else ["Any seat"]

    def situation_of(self, views: Views) -> Indices:
        """(deal,), for the place whose turn it is to bid."""
        if not self.rules.sealed:
            return self._situation_in_turn(views.board.turn, views.board.heard.sum(axis=0))
        leader = self.rules.fixed_leader(self.rules.players)
        return np.full(len(views.place), int(leader not in (None, views.board.turn)))

    def _situations_in_turn(self) -> list[str]:
        return ["First to bid", "After low bids", "After fair bids", "After high bids"]

    def _situation_in_turn(self, place: int, total: Indices) -> Indices:
        if place == 0:
            return np.zeros_like(total)
        fair = self.fair_totals(place)
        return np.asarray(1 + (total >= fair.start) + (total >= fair.stop))

    def may_be_barred(self, cell: int) -> bool:
        """Might the hook bar this cell's bid? With one card, the cell has allowed for that."""
        return self.rules.hooks(self.cards) and self.cards > 1 and cell >= self.kinds

    def fair_totals(self, place: int) -> range:
        """What the bids before that place add up to, when they are neither low nor high."""
        share = place * self.cards / self.rules.players
        return range(max(ceil(share - FAIR), 0), floor(share + FAIR) + 1)

    @property
    def key(self) -> str:
        """What a reader must be told, to find their cell."""
        return ""


class OneCard(ChartPlan):
    """Every card, by seat and by how many have bid 1."""

    def _trump_grids(self) -> list[Grid]:
        if self.rules.dealer_keeps_upcard:
            title = "The dealer’s own card, or a trump as high or higher"
            return [
                _by_rank(title, "the {} of trumps", ("other", "a card that the dealer’s beats"))
            ]
        return [_by_rank("A trump", "the {} of trumps"), _by_rank("A side card", "a side {}")]

    def _no_trump_grid(self) -> Grid:
        return _by_rank("No trump this round", "any {}, with no trump")

    def _with_trump(self, views: Views) -> tuple[Indices | Int8s, Spot]:
        card, board = views.hand[0], views.board
        side, column = card & SUIT != board.trump, ACE - (card & RANK)
        zero = np.zeros_like(column)
        if self.rules.dealer_keeps_upcard:
            return zero, (zero, either(side | (card < board.upcard), len(RANKS), column))
        return ones(side), (zero, column)

    def _without_trump(self, views: Views) -> Spot:
        return np.zeros_like(views.place), ACE - (views.hand[0] & RANK)

    @cached_property
    def _rows(self) -> list[tuple[range, int]]:
        """Some places, and the 1s that they have heard."""
        dealer = self.rules.players - 1
        width = ceil((dealer - 1) / MOST_SEAT_GROUPS) or 1
        starts = [0, *range(1, dealer, width), dealer, dealer + 1]
        groups = [range(start, stop) for start, stop in pairwise(starts)]
        return [(places, n) for places in groups for n in range(min(places.stop, len(ONES_HEARD)))]

    def _situations_in_turn(self) -> list[str]:
        def seat(places: range) -> str:
            if places.stop == self.rules.players:
                return "Dealer"
            ends = dict.fromkeys(map(ordinal, (places.start + 1, places.stop)))
            return "–".join(ends)

        later = (f"{seat(places)}, after {ONES_HEARD[n]}" for places, n in self._rows[1:])
        return ["First to bid", *later]

    @property
    def key(self) -> str:
        forced = "Unless two or more have bid 1, the hook leaves the dealer no choice."
        return f"{self._last_column} {forced if self.rules.hooks(self.cards) else ''}".strip()

    @property
    def _last_column(self) -> str:
        told = "“Other” is a side card, or a trump below the dealer’s."
        return told if self.rules.dealer_keeps_upcard else ""

    def _situation_in_turn(self, place: int, total: Indices) -> Indices:
        first = next(n for n, (places, _) in enumerate(self._rows) if place in places)
        return np.asarray(first + np.minimum(total, len(ONES_HEARD) - 1))


class BlindCard(OneCard):
    """With one's own card unseen, the hands go by the best trump on another forehead."""

    def _trump_grids(self) -> list[Grid]:
        last = "none", "no trump in sight"
        if self.rules.dealer_keeps_upcard:  # so everybody sees a trump, and the dealer knows theirs
            last = "yours", "a turned card that beats all in sight"
        return [_by_rank("The best trump that you see", "the {} of trumps the best in sight", last)]

    def _no_trump_grid(self) -> Grid:
        return Grid("No trump this round", [""], ["any"], lambda *_: "no trump")

    @property
    def _last_column(self) -> str:
        told = "“Yours” is for a dealer whose own turned card beats all the others."
        return told if self.rules.dealer_keeps_upcard else ""

    def _with_trump(self, views: Views) -> tuple[Indices | Int8s, Spot]:
        assert views.seen is not None
        board, seen = views.board, views.seen
        best = ((seen & RANK) * ones((seen & SUIT == board.trump) & (seen != NO_CARD))).max(axis=0)
        none = best == 0
        if self.rules.dealer_keeps_upcard:
            none = best < (board.upcard & RANK)
        zero = np.zeros_like(best)
        return zero, (zero, either(none, len(RANKS), ACE - best))

    def _without_trump(self, views: Views) -> Spot:
        return np.zeros_like(views.place), np.zeros_like(views.place)


class TwoCards(ChartPlan):
    """Every hand, by the ranks of its two cards."""

    def _trump_grids(self) -> list[Grid]:
        def trumps(row: int, column: int) -> str:
            return f"{RANK_NAMES[row]} and {RANK_NAMES[column]} of trumps"

        def one_trump(row: int, column: int) -> str:
            return f"{RANK_NAMES[row]} of trumps and a side {RANK_NAMES[column]}"

        return [
            _two_plain_cards("Two side cards", "side {} and {}, {}"),
            Grid(
                "A trump and a side card", RANK_NAMES, RANK_NAMES, one_trump, "↓ trump, → side card"
            ),
            Grid("Two trumps", RANK_NAMES, RANK_NAMES, trumps, "↓ the higher, → the lower"),
        ]

    def _no_trump_grid(self) -> Grid:
        return _two_plain_cards("No trump this round", "{} and {}, {}, with no trump")

    def _with_trump(self, views: Views) -> tuple[Indices | Int8s, Spot]:
        is_trump = views.suits == views.board.trump
        trumps = tally(is_trump)
        below_ace = ACE - (views.hand & RANK)
        mixed = ((below_ace * ones(among)).sum(axis=0) for among in (is_trump, ~is_trump))
        row, column = np.where(trumps == 1, list(mixed), self._without_trump(views))
        return trumps, (row, column)

    def _without_trump(self, views: Views) -> Spot:
        below_ace = ACE - (views.hand & RANK)
        higher, lower = below_ace.min(axis=0), below_ace.max(axis=0)
        suited = views.suits[0] == views.suits[1]
        return np.where(suited, higher, lower), np.where(suited, lower, higher)

    @property
    def key(self) -> str:
        return "Two cards of one suit are above the diagonal, and of two suits on it or below it."


class ManyCards(ChartPlan):
    """A map, by trumps, high trumps and side winners."""

    def __init__(self, rules: Rules, cards: int) -> None:
        super().__init__(rules, cards)
        self._trumps = Bands.of(cards, len(RANKS), groups=9)
        self._high = Bands.of(cards, ACE + 1 - JACK, groups=5)
        self._winners = Bands.of(cards, 3 * (ACE + 1 - QUEEN), groups=7)
        self._aces = Bands.of(cards, 4, groups=5)
        self._pictures = Bands.of(cards, 4 * (ACE - QUEEN), groups=7)

    @cached_property
    def _rows(self) -> list[tuple[int, int]]:
        """The groups of trumps and of high trumps that can go together."""
        longest = [*(start - 1 for start in self._trumps.starts[1:]), self.cards]
        pairs = product(range(len(longest)), range(len(self._high.starts)))
        return [
            (trumps, high) for trumps, high in pairs if self._high.starts[high] <= longest[trumps]
        ]

    def _trump_grids(self) -> list[Grid]:
        pairs = ((self._trumps.labels[t], self._high.labels[h]) for t, h in self._rows)
        labels = ((trumps, trumps if high == f"{trumps}+" else high) for trumps, high in pairs)
        rows = [
            "no trumps" if trumps == "0" else f"{_so_many(trumps, 'trump')}, {high} high"
            for trumps, high in labels
        ]
        winners = self._winners.labels

        def words(row: int, column: int) -> str:
            return f"{rows[row]}, and {_so_many(winners[column], 'side winner')}"

        return [Grid("", rows, winners, words, "→ side winners")]

    def _no_trump_grid(self) -> Grid:
        aces, pictures = self._aces.labels, self._pictures.labels

        def words(row: int, column: int) -> str:
            return f"no trump, {_so_many(aces[row], 'ace')}, {pictures[column]} of kings and queens"

        return Grid("No trump this round", aces, pictures, words, "↓ aces, → kings and queens")

    def _with_trump(self, views: Views) -> tuple[Indices | Int8s, Spot]:
        is_trump, rank = views.suits == views.board.trump, views.hand & RANK
        trumps = self._trumps.group_of(tally(is_trump))
        high = self._high.group_of(tally(is_trump & (rank >= JACK)))
        first_rows = np.array([self._rows.index((n, 0)) for n in range(len(self._trumps.starts))])
        winners = self._winners.group_of(tally(~is_trump & (rank >= QUEEN)))
        return np.zeros_like(trumps), (first_rows[trumps] + high, winners)

    def _without_trump(self, views: Views) -> Spot:
        rank = views.hand & RANK
        pictures = tally((rank >= QUEEN) & (rank < ACE))
        return self._aces.group_of(tally(rank == ACE)), self._pictures.group_of(pictures)

    @property
    def key(self) -> str:
        told = "A high trump is the A, K, Q or J. A side winner is an A, K or Q of another suit."
        return told if self.with_trump else ""


@lru_cache(32)
def plan_for(rules: Rules, cards: int) -> ChartPlan:
    if cards == 1:
        return (BlindCard if rules.is_blind(cards) else OneCard)(rules, cards)
    return (TwoCards if cards == 2 else ManyCards)(rules, cards)


def _by_rank(title: str, words: str, *extra: tuple[str, str]) -> Grid:
    """One row, from the ace down. Each of `extra` is one more column: its label and its words."""
    columns = {rank: words.format(rank) for rank in RANK_NAMES} | dict(extra)
    return Grid(title, [""], list(columns), lambda _, column: list(columns.values())[column])


def _two_plain_cards(title: str, words: str) -> Grid:
    def named(row: int, column: int) -> str:
        higher, lower = (RANK_NAMES[n] for n in sorted((row, column)))
        return words.format(higher, lower, "one suit" if row < column else "two suits")

    return Grid(title, RANK_NAMES, RANK_NAMES, named, "↗ one suit, ↙ two suits")


def _so_many(label: str, thing: str) -> str:
    return count(1, thing) if label == "1" else f"{label} {thing}s"
