"""`card_odds`: how often one card wins a trick."""

from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from ..bots.bot import Bot, BotLike, as_bot
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import listed, one_of
from ..rules.reading.limits import seed_or_fresh
from ..sim.codes import RANK, SUIT, ones, steps
from ..sim.deals import deal
from ..sim.rounds import Rounds
from .arguments import hand_sizes, report, with_decks_for
from .chunks import Workers, chunk_size, chunks
from .intervals import Float64s, deals_for, standard_error, within_limit

if TYPE_CHECKING:
    import pandas as pd

FEATURES = {"seat": 20, "trump": 2, "length": 27, "rank": 15}  # each with its number of values
CARDS_IN_A_CHUNK = 500_000


def card_odds(
    cards: int | Iterable[int] = 5,
    deals: int | None = None,
    *,
    by: str | Iterable[str] = ("trump", "rank"),
    rules: Rules | str = CLASSIC,
    play: BotLike = "club",
    seed: int | None = None,
    precision: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """The chance that a card wins a trick, by hand size and any of seat, trump, length and rank.

    `length` counts the cards of its suit in the hand, and `held` how often such a card was dealt.
    `deals` (50,000 by default) is for each hand size. A `precision` is met by every kind of card
    that is dealt at least once in twenty deals; rarer ones show their own, larger, error.
    """
    import pandas as pd

    sizes = hand_sizes(cards)
    seed = seed_or_fresh(seed)
    bot = as_bot(play)
    deals = deals_for(deals, precision, 50_000) * (1 if precision is None else 25)
    asked = [
        one_of(name, "by", FEATURES) for name in listed([by] if isinstance(by, str) else by, "by")
    ]
    features = [name for name in FEATURES if name in asked]
    rules = with_decks_for(rules, sizes[-1])
    pool = Workers(workers, executor, progress)
    size = min(chunk_size([bot]), CARDS_IN_A_CHUNK // (rules.players * sizes[-1]))
    todo = (
        chunk
        for n in sizes
        for chunk in chunks(partial(_sums, rules, bot, n, features), deals, seed, (n,), size)
    )
    totals: dict[int, Float64s] = {}
    played = deals * rules.players * sum(sizes)
    for chunk, sums in pool.run(todo, within_limit(deals * len(sizes)), played, [bot]):
        totals[chunk.key[0]] = totals.get(chunk.key[0], 0) + sums
    tables = [pd.DataFrame({"cards": n, **_columns(totals[n], features)}) for n in sizes]
    frame = pd.concat(tables, ignore_index=True)
    frame.attrs.update(report(rules, [bot], seed), deals=deals)
    return frame


def _sums(
    rules: Rules, bot: Bot, cards: int, features: list[str], deals: int, rng: np.random.Generator
) -> Float64s:
    """(5, kind): over the deals, the sums of held, won, held², won² and held × won."""
    dealt = deal(rules, cards, deals, rng)
    board = Rounds(rules, dealt).finish([bot] * rules.players, rng)
    hands, places = dealt.hands, steps(rules.players)[:, None]
    wins, length, copies = np.zeros((3, *hands.shape), np.int8)
    for trick in range(cards):
        winner = board.led_by[trick + 1]
        card = board.played[trick, (winner - board.led_by[trick]) % rules.players, np.arange(deals)]
        wins += ones((hands == card) & (places == winner))
    for slot in hands.swapaxes(0, 1)[:, :, None]:
        length += ones(hands & SUIT == slot & SUIT)
        copies += ones(hands == slot)
    values = {"seat": places, "trump": ones(hands & SUIT == dealt.trump), "length": length}
    values["rank"] = hands & RANK
    kind = np.zeros(hands.shape, np.int64)  # times the deals, it can pass 32 bits
    for name in features:
        kind = kind * FEATURES[name] + values[name]
    # Cards of one deal are not independent, so the error is worked out from whole deals.
    pairs, pair = np.unique((kind * deals + np.arange(deals)).ravel(), return_inverse=True)
    held, won = np.bincount(pair), np.bincount(pair, (wins / copies).ravel())
    kinds = prod(FEATURES[name] for name in features)
    terms = (held, won, held * held, won * won, held * won)
    kind_of_pair = (pairs // deals).astype(np.intp)  # a 32-bit NumPy will not count by int64
    return np.array([np.bincount(kind_of_pair, term, kinds) for term in terms])


def _columns(sums: Float64s, features: list[str]) -> dict[str, object]:
    kinds = np.flatnonzero(sums[0])
    held, won, held2, won2, both = sums[:, kinds]
    values = np.unravel_index(kinds, [FEATURES[name] for name in features] or [1])
    columns: dict[str, object] = {
        name: value.astype(bool) if name == "trump" else value
        for name, value in zip(features, values, strict=False)
    }
    chance = won / held
    error = np.sqrt(np.maximum(won2 - 2 * chance * both + chance**2 * held2, 0)) / held
    scarce = np.minimum(won, held - won) < 10  # too few of one outcome to show their own spread
    error = np.where(scarce, np.maximum(error, standard_error(chance, held)), error)
    return columns | {"chance": chance, "error": error, "held": held.astype(np.int64)}
