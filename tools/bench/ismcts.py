"""Our bots against OpenSpiel's ISMCTS, under its own scoring.

Two seats each, alternating, and every deal is replayed with the sides swapped.
`python -m tools.bench.ismcts` tunes the exploration constant, on seeds of its own.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import loky
import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts

import ohhell_lab as oh
from ohhell_lab.bots.hidden import layouts
from ohhell_lab.odds.chunks import WORKER_SETTINGS
from ohhell_lab.rules.view import Move
from ohhell_lab.sim.codes import CARD_OF

from .. import spiel
from . import Row
from .strength import SEED, SIZES, by_size, edge

RULES = oh.Rules(scoring="soft")
SIMULATIONS, EXPLORATION, DEALS = 1_000, 3.0, 40
ACTION_OF = np.zeros(64, int)
ACTION_OF[list(CARD_OF)] = list(map(spiel.action, CARD_OF.values()))


class Rollout:
    """One random playout in C++, which is what its own evaluator does more slowly in Python."""

    def __init__(self, seed: int) -> None:
        self.bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(4)]

    def evaluate(self, state: Any) -> Any:
        return np.array(pyspiel.evaluate_bots(state.clone(), self.bots, 0))

    def prior(self, state: Any) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


def fair(exploration: float, seed: int, played: oh.Round) -> Move:
    """The Python bot, imagining deals from all the unseen cards that respect shown voids."""
    view, rng = played.view(), np.random.default_rng([seed, len(played.moves)])
    game, found = spiel.game(4, view.cards), layouts(view, None, SIMULATIONS + 1, rng)
    assert view.upcard is not None
    assert view.dealer == 3, "so that places are seats"
    public = list(map(spiel.action, (view.upcard, *view.moves)))
    worlds = iter(ACTION_OF[found.deals.hands.T].reshape(SIMULATIONS + 1, -1).tolist())

    def imagined(*_: object) -> Any:
        state = game.new_initial_state()
        for step in (view.cards, view.dealer, *next(worlds), *public):
            state.apply_action(step)
        return state

    bot = ismcts.ISMCTSBot(
        game,
        Rollout(seed),
        exploration,
        SIMULATIONS,
        random_state=np.random.RandomState(seed),
        final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        child_selection_policy=ismcts.ChildSelectionPolicy.UCT,
    )
    bot.set_resampler(imagined)
    return spiel.move(int(bot.step(imagined())))


def peeking(exploration: float, seed: int, played: oh.Round) -> Move:
    """The C++ bot as shipped. It reshuffles only the cards really dealt, so it knows the stock."""
    evaluator, most = (
        pyspiel.RandomRolloutEvaluator(1, seed),
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )
    bot = pyspiel.ISMCTSBot(seed, evaluator, exploration, SIMULATIONS, -1, most, False, False)
    return spiel.move(bot.step(spiel.state(played, spiel.game(4, played.cards))))


def duplicate(ours: str, theirs: Callable[[int, oh.Round], Move], cards: int, seed: int) -> float:
    """Our points a round less theirs, over both seatings of one deal."""
    bot, gap = oh.bot(ours, seed), 0
    for side in (0, 1):
        played = oh.Round.deal(cards, rules=RULES, seed=seed, number=cards)
        while (seat := played.turn) is not None:
            if len(legal := played.legal_moves()) == 1:
                played = played.after(*legal)
            else:
                played = played.after(
                    bot(played.view()) if seat % 2 == side else theirs(seed, played)
                )
        gap += sum(played.points[side::2]) - sum(played.points[1 - side :: 2])
    return gap / 4


def measure(
    ours: str, theirs: Callable[[int, oh.Round], Move], cards: int, seeds: range
) -> tuple[float, float]:
    pool = loky.get_reusable_executor(env=WORKER_SETTINGS)
    gaps = np.array(list(pool.map(partial(duplicate, ours, theirs, cards), seeds)))
    return float(gaps.mean()), float(gaps.std(ddof=1) / len(gaps) ** 0.5)


def rows() -> Iterator[Row]:
    for theirs, name in ((fair, "fair Python"), (peeking, "peeking C++")):
        for ours in ("strong", "expert"):
            seeds = range(SEED, SEED + (DEALS if theirs is fair else DEALS // 2))
            results = [measure(ours, partial(theirs, EXPLORATION), n, seeds) for n in SIZES]
            measured, mean, error = by_size(*zip(*results, strict=True))
            work = f"`{ours}` against the {name} ISMCTS, {len(seeds)} deals a size"
            yield (
                Row(work, measured, "2 standard errors", mean > 2 * error)
                if theirs is fair
                else Row(work, measured)
            )


if __name__ == "__main__":
    for constant in (0.3, 1.0, 2.0, 3.0, 8.0):
        found = measure("strong", partial(fair, constant), 5, range(40))
        print(f"Exploration {constant:g}: strong's edge is {edge(*found)}", flush=True)
