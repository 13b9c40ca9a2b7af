"""Do the coach's chances come true, even at tables that it was not built from?"""

import pickle
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import loky
import numpy as np
from numpy.random import Generator

import ohhell_lab as oh
from ohhell_lab.bots.bot import Bot, as_bot
from ohhell_lab.bots.club import Club
from ohhell_lab.bots.search import play_out
from ohhell_lab.bots.simple import Random
from ohhell_lab.coach.advice import advice
from ohhell_lab.odds.chunks import WORKER_SETTINGS
from ohhell_lab.odds.intervals import Z95
from ohhell_lab.rules.view import Move
from ohhell_lab.sim.codes import SUIT, Int8s, code, either
from ohhell_lab.sim.deals import Deals
from ohhell_lab.sim.views import Views

from . import Row
from .strength import SEED

ROUNDS, DEALS, REPLAYS = 480, 400, 32
CHECKPOINT = Path("build/forecasts.pickle")
STRONG = as_bot("strong")


class Sloppy:
    """`club`, but one bid in five is one off, and one card in five is any legal one."""

    def bid(self, views: Views, rng: Generator) -> Int8s:
        meant = Club().bid(views, rng)
        off = rng.choice(np.array([-1, 0, 1], np.int8), len(meant), p=[0.1, 0.8, 0.1])
        said = np.abs(meant + off)  # below zero, the slip goes the other way
        return either((said > views.board.cards) | (said == views.barred), meant, said)

    def play(self, views: Views, rng: Generator) -> Int8s:
        careless = rng.random(len(views.place)) < 0.2
        return either(careless, Random().play(views, rng), Club().play(views, rng))


# Each with the percentage points by which a decile may be out.
TABLES = {
    "people": (as_bot("people"), 2),
    "sloppy": (Bot("sloppy", Sloppy(), Sloppy()), 4),
    "strong": (STRONG, 4),
}

# For every move on offer in one round: the chance that it was given, and how often it came off.
Forecasts = list[tuple[float, float]]


def really_made(now: oh.Round, moves: list[Move], others: Bot, rng: Generator) -> list[float]:
    """How often each move makes the bid, with the real cards and the real opponents."""
    view = now.view()
    hands = np.array([list(map(code, hand)) for hand in now.dealt], np.int8)
    upcard = np.full(REPLAYS, code(view.upcard), np.int8)
    real = Deals(hands[..., None].repeat(REPLAYS, axis=-1), upcard, upcard & SUIT)
    seats = [STRONG if seat == view.seat else others for seat in range(4)]
    board = play_out(view, dict.fromkeys(moves, REPLAYS), real, seats, rng).board
    made = board.bids[view.seat] == board.won[view.seat]
    return list(made.reshape(len(moves), REPLAYS).mean(axis=1).tolist())


def forecasts(table: str, number: int) -> Forecasts:
    """Play one round, in which one seat follows the advice."""
    others, seat = TABLES[table][0], number % 4
    now = oh.Round.deal((3, 5, 7)[number % 3], dealer=3, seed=SEED + number)
    found: Forecasts = []
    while not now.over:
        if now.turn == seat and len(now.legal_moves()) > 1:
            options = advice(now.view(), deals=DEALS, seed=number).options
            moves = [option.move for option in options]
            fared = really_made(now, moves, others, np.random.default_rng(number))
            found.extend(zip((option.chance for option in options), fared, strict=True))
            move = max(options, key=lambda option: (option.best, option.points)).move
        else:
            move = others.choose(now.view(), np.random.default_rng([number, len(now.moves)]))
        now = now.after(move)
    return found


def calibration(table: str, rounds: list[Forecasts]) -> Iterator[Row]:
    """The moves of one round share its cards, so errors go by rounds."""
    which = np.repeat(np.arange(len(rounds)), [len(one) for one in rounds])
    given, fared = np.array([pair for one in rounds for pair in one]).T
    cells, within, allowed = [], True, TABLES[table][1]
    for decile in range(10):
        among = np.minimum(given * 10, 9).astype(int) == decile
        gaps = 100 * (fared - given)[among]
        error = np.linalg.norm(np.bincount(which[among], gaps - gaps.mean())) / len(gaps)
        cells.append(f"{gaps.mean():+.1f} ± {error:.1f}")
        within &= abs(gaps.mean()) <= allowed + Z95 * error
    work = f"Calibration against {table}, {len(given):,} moves"
    yield Row(work, "; ".join(cells), f"{allowed} points", within)


def rows() -> Iterator[Row]:
    CHECKPOINT.parent.mkdir(exist_ok=True)
    done: dict[str, list[Forecasts]] = {table: [] for table in TABLES}
    if CHECKPOINT.exists():
        done = pickle.loads(CHECKPOINT.read_bytes())
    pool = loky.get_reusable_executor(env=WORKER_SETTINGS)
    for table, rounds in done.items():
        for one in pool.map(partial(forecasts, table), range(len(rounds), ROUNDS)):
            rounds.append(one)
            CHECKPOINT.write_bytes(pickle.dumps(done))
        yield from calibration(table, rounds)
    CHECKPOINT.unlink()
