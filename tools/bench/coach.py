"""Is the advice calibrated, and how long do the coach and the expert take?"""

from collections.abc import Iterator
from functools import partial
from statistics import median

import loky
import numpy as np

import ohhell_lab as oh
from ohhell_lab.odds.advice import advice
from ohhell_lab.odds.runs import WORKER_SETTINGS

from . import Row, seconds
from .strength import SEED

ROUNDS = 2_000


def forecast_and_result(seed: int) -> tuple[float, bool]:
    """A random legal move at a random decision: the chance it was given, and what came of it."""
    rng, strong, club = np.random.default_rng(seed), oh.bot("strong"), oh.bot("club")
    cards, seat = int(rng.choice([3, 5, 7])), int(rng.integers(4))

    def finished(played: oh.Round) -> oh.Round:
        while not played.over:
            played = played.after((strong if played.turn == seat else club)(played.view()))
        return played

    whole = finished(oh.Round.deal(cards, seed=seed))
    moments = (whole.rewind(n) for n in range(len(whole.moves)))
    choices = [now for now in moments if now.turn == seat and len(now.legal_moves()) > 1]
    now = choices[rng.integers(len(choices))] if choices else whole.rewind(seat)
    move = now.legal_moves()[rng.integers(len(now.legal_moves()))]
    chance = advice(now.view(), deals=500, seed=seed).of(move).chance
    end = finished(now.after(move))
    return chance, end.bids[seat] == end.won[seat]


def rows() -> Iterator[Row]:
    game, club, expert, waits = oh.Game.new(seed=SEED), oh.bot("club"), oh.bot("expert", 0), []
    while not game.over:
        if len(game.round.legal_moves()) > 1:
            waits.append(1000 * seconds(partial(expert, game.view()), 1))
        game = game.after(club(game.view()))
    searched = [wait for wait in waits if wait > 15]
    measured = f"median {median(searched):.0f} ms, worst {max(waits):.0f}; "
    measured += f"it searched {len(searched)} of {len(waits)} choices"
    yield Row("An `expert` decision in a classic game", measured, "about 200 ms")
    for play in ("club", "strong"):
        took = seconds(partial(oh.review, game, play=play, progress=False), 1)
        yield Row(f"Reviewing 13 rounds against `{play}`", f"{took:.1f} s", "15 s", took < 15)
    pool = loky.get_reusable_executor(env=WORKER_SETTINGS)
    given, made = np.array(
        list(pool.map(forecast_and_result, range(SEED, SEED + ROUNDS), chunksize=20))
    ).T
    for decile in range(10):
        among = np.minimum(given * 10, 9).astype(int) == decile
        mean, share = given[among].mean(), made[among].mean()
        error = (given[among] * (1 - given[among])).sum() ** 0.5 / among.sum()
        work = (
            f"{among.sum()} moves given {10 * decile} to {10 * decile + 10}%, on average {mean:.1%}"
        )
        yield Row(
            work,
            f"{share:.1%} ± {100 * error:.1f} succeeded",
            "within 3 standard errors",
            bool(abs(share - mean) <= 3 * error),
        )
