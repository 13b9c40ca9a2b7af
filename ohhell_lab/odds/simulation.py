"""`simulate`: play many rounds and keep what happened in each."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..bots.bot import Bot, BotLike
from ..rules.cards import SUITS
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import plain
from ..rules.reading.limits import hand_size, seed_or_fresh
from ..rules.showing.words import count
from ..sim.codes import CARD_OF, RANK, SUIT, Int8s, ones
from ..sim.deals import deal
from ..sim.rounds import Rounds, points_table
from ..sim.views import Boards
from .arguments import names, table_of, with_decks_for
from .chunks import Workers, chunk_size, chunks
from .intervals import deals_for

if TYPE_CHECKING:
    import pandas as pd

MAX_BYTES = 2_000_000_000
Counts = NDArray[np.int16]


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """The result of `simulate`: what happened in each of many rounds.

    Its arrays are (deal, place in the bidding order). The last place deals.
    """

    bids: Counts
    won: Counts
    trumps: Counts  # held at the start
    ranks: Counts | None  # (deal, place, card), if the cards were kept
    is_trump: NDArray[np.bool_] | None  # likewise
    cards: int
    rules: Rules
    play: str
    seed: int
    # Likewise, if the cards were kept.
    suits: NDArray[np.str_] | None = None  # (deal, place, card), beside `ranks`
    turned: NDArray[np.str_] | None = None  # (deal,): such as '3♠', or '' where none was
    trick: Int8s | None = None  # (deal, place, card): when each was played, from 0
    turn: Int8s | None = None  # and where in the trick: 0 is the lead
    took: NDArray[np.bool_] | None = None  # and whether it won

    @property
    def deals(self) -> int:
        return len(self.bids)

    @property
    def decks(self) -> int:
        return self.rules.decks

    @property
    def points(self) -> NDArray[np.int32]:
        """With nobody leading the game."""
        return points_table(self.rules.scoring, self.cards)[self.bids, self.won]

    def frame(self) -> "pd.DataFrame":
        """One row for each hand: deal, place, trumps, bid, won, points."""
        import pandas as pd

        rows = pd.MultiIndex.from_product(
            list(map(range, self.bids.shape)), names=["deal", "place"]
        )
        counts = {"trumps": self.trumps.ravel(), "bid": self.bids.ravel(), "won": self.won.ravel()}
        return pd.DataFrame(counts, index=rows).assign(points=self.points.ravel()).reset_index()

    def cards_frame(self) -> "pd.DataFrame":
        """One row for each card, in the order of play. `length` is its suit's, as dealt."""
        import pandas as pd

        if self.ranks is None or self.suits is None or self.turned is None:
            raise OhHellError("The cards were not kept: simulate with keep_cards=True.")
        deal, place, _ = np.indices(self.ranks.shape)
        length = sum((held := self.suits == s) * held.sum(axis=2, keepdims=True) for s in SUITS)
        columns: dict[str, Any] = {
            "deal": deal,
            "place": place,
            "suit": self.suits,
            "rank": self.ranks,
        }
        columns |= {"trump": self.is_trump, "trick": self.trick, "turn": self.turn}
        columns |= {"won": self.took, "length": length, "turned": self.turned[deal]}
        frame = pd.DataFrame({name: np.ravel(column) for name, column in columns.items()})
        return frame.sort_values(["deal", "trick", "turn"], ignore_index=True)

    def __repr__(self) -> str:
        return (
            f"<{count(self.deals, 'deal')} of {count(self.cards, 'card')} to {self.rules.players} "
            f"players from {count(self.decks, 'deck')}, played by {self.play}>"
        )


def simulate(
    cards: int,
    deals: int | None = None,
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike | Iterable[BotLike] = "club",
    seed: int | None = None,
    precision: float | None = None,
    keep_cards: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Simulation:
    """Deal, bid and play this many rounds (10,000 by default) of one hand size."""
    cards = hand_size(cards)
    deals = deals_for(deals, precision, 10_000)
    seed = seed_or_fresh(seed)
    rules = with_decks_for(rules, cards)
    pool = Workers(workers, executor, progress)
    bots = table_of(play, rules.players)
    keep_cards = bool(plain(keep_cards))
    size = rules.players * 6 + (12 + 10 * cards * rules.players if keep_cards else 0)
    if deals * size > MAX_BYTES:
        raise OhHellError(
            f"The result would pass the limit of 2 GB: ask for at most {MAX_BYTES // size:,} deals."
        )
    shape = (deals, rules.players)
    kinds = (np.int16, "U1", bool, np.int8, np.int8, bool) if keep_cards else ()
    arrays: list[Any] = [*np.empty((3, *shape), np.int16)]
    arrays += [np.empty((*shape, cards), kind) for kind in kinds]
    arrays += [np.empty(deals, "U3")] if keep_cards else []
    work = partial(_play, rules, cards, bots, keep_cards)
    todo, start = chunks(work, deals, seed, size=chunk_size(bots)), 0
    for chunk, parts in pool.run(todo, deals, deals * cards * rules.players, bots):
        for whole, part in zip(arrays, parts, strict=True):
            whole[start : start + chunk.deals] = np.moveaxis(part, -1, 0)
        start += chunk.deals
    bids, won, trumps, *kept = arrays
    ranks, suits, is_trump, trick, turn, took, turned = kept or [None] * 7
    about = cards, rules, names(bots), seed
    return Simulation(bids, won, trumps, ranks, is_trump, *about, suits, turned, trick, turn, took)


def _play(
    rules: Rules, cards: int, bots: list[Bot], keep: bool, deals: int, rng: np.random.Generator
) -> list[NDArray[Any]]:
    dealt = deal(rules, cards, deals, rng)
    board = Rounds(rules, dealt).finish(bots, rng)
    is_trump = ones(dealt.hands & SUIT == dealt.trump)
    results = [board.bids, board.won, is_trump.sum(axis=1, dtype=np.int8)]
    if not keep:
        return results
    suits = np.array(SUITS)[dealt.hands >> 4]
    texts = [str(CARD_OF.get(n, "")) for n in range(64)]
    when = _when_played(dealt.hands, board)
    return [*results, dealt.hands & RANK, suits, is_trump, *when, np.array(texts)[dealt.upcard]]


def _when_played(hands: Int8s, board: Boards) -> tuple[Int8s, Int8s, Int8s]:
    """For each card as it was dealt: its trick, its turn, and whether it won."""
    places = np.arange(len(hands), dtype=np.int8)[:, None, None]
    turn = (places - board.led_by[:-1]) % len(hands)  # (place, trick, deal)
    played = np.take_along_axis(board.played.swapaxes(0, 1), turn, axis=0)
    # A hand and the cards that it played are the same cards, so sorting both pairs them up.
    trick = np.empty_like(hands)
    np.put_along_axis(trick, hands.argsort(axis=1), played.argsort(axis=1), axis=1)
    took = ones(board.led_by[1:] == places)
    return trick, np.take_along_axis(turn, trick, axis=1), np.take_along_axis(took, trick, axis=1)
