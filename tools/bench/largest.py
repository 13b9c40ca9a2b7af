"""How long `advise` takes at the largest tables, and how precise it then is."""

from collections.abc import Iterator
from time import process_time

import loky

import ohhell_lab as oh
from ohhell_lab.odds.chunks import WORKER_SETTINGS

from . import Row

# Players, cards, and the bot that makes the moves so far. Random moves are the hardest to read.
TABLES = (
    (20, 20, "people"),
    (16, 26, "club"),
    (13, 23, "people"),
    (9, 10, "random"),
    (3, 26, "people"),
)
MOST_SECONDS = 10


def moments(players: int, cards: int, mover: str) -> Iterator[oh.View]:
    """The first and last bids, and the leads to the first, the middle and the third last trick."""
    played = oh.Round.deal(cards, rules=oh.Rules(players=players, peak=cards), seed=1)
    bot = oh.bot(mover, seed=1)
    wanted = [0, players - 1, *(players * (1 + trick) for trick in (0, cards // 2, cards - 3))]
    for moves in range(wanted[-1] + 1):
        if moves in wanted:
            yield played.view()
        played = played.after(bot(played.view()))


def advised(view: oh.View) -> tuple[float, float]:
    """The processor's seconds, and the precision."""
    start = process_time()
    precision = oh.advise(view, progress=False).attrs["precision"]
    return process_time() - start, precision


def rows() -> Iterator[Row]:
    one_core = loky.get_reusable_executor(max_workers=1, env=WORKER_SETTINGS)
    for players, cards, mover in TABLES:
        times, reached = zip(*one_core.map(advised, moments(players, cards, mover)), strict=True)
        work = f"{players} players, {cards} cards, after moves by `{mover}`"
        measured = f"at most {max(times):.1f} s, and ± {100 * max(reached):.0f} points"
        yield Row(work, measured, f"{MOST_SECONDS} s", max(times) <= MOST_SECONDS)
