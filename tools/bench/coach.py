"""Is the advice true, and worth following, even at tables that it was not built from?"""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass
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
from ohhell_lab.rules.reading.spelling import read_move
from ohhell_lab.rules.view import Move
from ohhell_lab.sim.codes import SUIT, Int8s, code, either
from ohhell_lab.sim.deals import Deals
from ohhell_lab.sim.views import Views

from . import Row
from .releases import FIRST_RELEASE, first, source
from .strength import SEED, edge

ROUNDS, DEALS, REPLAYS = 480, 400, 32
CHECKPOINT = Path("build/coach.pickle")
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


@dataclass(frozen=True)
class Followed:
    gain: int  # points, by following today's advice and not the first release's
    forecasts: list[tuple[float, float]]  # for every move on offer: its chance, and how it fared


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


def followed(table: str, number: int) -> Followed:
    others, seat, forecasts = TABLES[table][0], number % 4, list[tuple[float, float]]()

    def points(adviser: Callable[[oh.Round], Move]) -> int:
        now = oh.Round.deal((3, 5, 7)[number % 3], dealer=3, seed=SEED + number)
        while not now.over:
            # The opponents have the same luck under either adviser.
            luck = np.random.default_rng([number, len(now.moves)])
            choosing = now.turn == seat and len(now.legal_moves()) > 1
            now = now.after(adviser(now) if choosing else others.choose(now.view(), luck))
        return now.rules.scoring.points(now.bids[seat] or 0, now.won[seat])

    def by_todays(now: oh.Round) -> Move:
        options = advice(now.view(), deals=DEALS, seed=number).options
        fared = really_made(now, [o.move for o in options], others, np.random.default_rng(number))
        forecasts.extend(zip((option.chance for option in options), fared, strict=True))
        return max(options, key=lambda option: (option.best, option.points)).move

    def by_the_first(now: oh.Round) -> Move:
        asked = f"oh.advise({source(now.view())}, deals={DEALS}, seed={number}, workers=1).index[0]"
        said = first().ask(asked)[1]
        return int(said) if now.bidding else read_move(said)

    return Followed(points(by_todays) - points(by_the_first), forecasts)


def calibration(table: str, rounds: list[Followed]) -> Iterator[Row]:
    """The moves of one round share its cards, so errors go by rounds."""
    which = np.repeat(np.arange(len(rounds)), [len(one.forecasts) for one in rounds])
    given, fared = np.array([pair for one in rounds for pair in one.forecasts]).T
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
    first()  # unpacked once, before the workers want it
    done: dict[str, list[Followed]] = {table: [] for table in TABLES}
    if CHECKPOINT.exists():
        done = pickle.loads(CHECKPOINT.read_bytes())
    pool = loky.get_reusable_executor(env=WORKER_SETTINGS)
    for table, rounds in done.items():
        for one in pool.map(partial(followed, table), range(len(rounds), ROUNDS)):
            rounds.append(one)
            CHECKPOINT.write_bytes(pickle.dumps(done))
        yield from calibration(table, rounds)
        gains = np.array([one.gain for one in rounds])
        gain, error = gains.mean(), gains.std() / len(gains) ** 0.5
        work = f"Following it against {table}, beside {FIRST_RELEASE}'s advice"
        yield Row(work, f"{edge(gain, error)} points a round", "not below 0", gain >= 0)
    CHECKPOINT.unlink()
