"""How long the adviser takes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import loky
import numpy as np

import ohhell_lab as oh
from ohhell_lab.coach.advice import Advice
from ohhell_lab.coach.decisions import Decision, finished
from ohhell_lab.odds.chunks import WORKER_SETTINGS, Workers
from ohhell_lab.odds.judgement import Judgement
from ohhell_lab.panels.coach.leaks import leaks_panel
from ohhell_lab.panels.screen import Screen

from . import Row, seconds
from .panels import summary
from .ratings import played_by
from .speed import HANDS
from .strength import SEED

USUAL_BIDS, RARE_BIDS = [1, 1, 0, 2, 1, 1, 0, 1], [2] * 8
FIVE_PLAYERS = oh.CLASSIC.replace(players=5, peak=10, shape="down-up")


def in_turns(*calls: Callable[[], object], runs: int) -> list[float]:
    """The median time of each call, taken in turns so that a slow spell hits them all."""
    oh.hand_odds("AS 2H", "3S", play="strong", deals=100)  # loads the weights
    times = [[seconds(call, 1) for call in calls] for _ in range(runs)]
    return list(np.median(times, axis=0).tolist())


def on_one_core(*calls: Callable[[], object], runs: int = 3) -> list[float]:
    """`in_turns`, in a process where NumPy has one thread."""
    pool = loky.get_reusable_executor(max_workers=1, env=WORKER_SETTINGS)
    return list(pool.submit(in_turns, *calls, runs=runs).result())


def seven_cards(play: str) -> None:
    for hand, upcard, bids in HANDS:
        oh.hand_odds(
            hand, upcard, bids, play=play, precision=0.02, seed=1, workers=1, progress=False
        )


def nine_players(bids: list[int]) -> None:
    hand = "AS 8S 5S KH 4H 9C 2C AD 7D 3D"
    oh.hand_odds(hand, "3S", bids, rules=oh.BROAD_STREET, seed=1, workers=1, progress=False)


def first_answer(view: oh.View) -> Advice:
    judgement = Judgement(view)
    judgement.add(judgement.next_step()())
    return Advice(judgement, final=False)


def total_cost(decisions: Sequence[Decision]) -> str:
    error = np.linalg.norm([decision.cost_error for decision in decisions])
    return f"{sum(decision.cost for decision in decisions):.1f} ± {error:.1f}"


def long_reviews() -> Iterator[Row]:
    game = played_by("people", FIVE_PLAYERS, SEED)
    [alone] = on_one_core(partial(oh.review, game, workers=1, progress=False), runs=1)
    shared = seconds(partial(oh.review, game, progress=False), 1)
    work = "Reviewing 19 rounds of five players: on one core, and on all"
    yield Row(work, f"{alone:.1f} s and {shared:.1f} s")

    review = oh.review(game, progress=False)
    sharpening = [review.sharpening(index) for index in range(review.total)]
    hints = list(finished(sharpening, Workers(progress=False)))
    work = "Its total cost: by the review, and by a hint at every decision"
    yield Row(work, f"{total_cost(review.judged)} and {total_cost(hints)}")

    with TemporaryDirectory() as folder:
        played_by("people", oh.BROAD_STREET, SEED).save(Path(folder, "night.json"))
        start = perf_counter()
        screen = Screen(leaks_panel(folder))
        yield Row("Opening the leaks after a Broad Street night", f"{perf_counter() - start:.2f} s")
        steps = []
        while screen.job():
            steps.append(1000 * seconds(screen.step, 1))
    yield summary("A step of its review, for which another panel may wait", steps, 1_000)


def rows() -> Iterator[Row]:
    opponents = {"the defaults": "people", "`strong` in every seat": "strong"}
    times = on_one_core(*(partial(seven_cards, play) for play in opponents.values()))
    for how, took in zip(opponents, times, strict=True):
        yield Row(f"`hand_odds`, {how}", f"{took / len(HANDS):.2f} s")

    usual, rare = on_one_core(partial(nine_players, USUAL_BIDS), partial(nine_players, RARE_BIDS))
    work = "Nine players, ten cards: after usual bids, and after eight bids of 2"
    measured = f"{usual:.1f} s and {rare:.1f} s: {rare / usual:.1f} × the usual"
    yield Row(work, measured, "3 ×", rare / usual <= 3)

    game, club, choices = oh.Game.new(seed=SEED), oh.bot("club"), []
    while not game.over:
        choices += [game.view()] if len(game.round.legal_moves()) > 1 else []
        game = game.after(club(game.view()))
    [took] = on_one_core(partial(oh.review, game, workers=1, progress=False))
    yield Row("Reviewing 13 rounds", f"{took:.1f} s", "6 s", took <= 6)

    yield from long_reviews()

    waits = [1000 * seconds(partial(first_answer, view), 3) for view in choices]
    yield summary("A first answer, at each choice of a classic game", waits, 300)
    waits = [1000 * seconds(partial(oh.bot("expert", 0), view), 1) for view in choices]
    searched = [wait for wait in waits if wait > 15]
    measured = f"median {median(searched):.0f} ms, worst {max(waits):.0f}; "
    measured += f"it searched {len(searched)} of {len(waits)}"
    yield Row("An `expert` decision, at the same choices", measured)
