"""Learn which signs in a position point to each of the coach's ideas, for the puzzle finder.

They say where to look. Train them again when the reasons change: stale ones never give a wrong
puzzle, but make the search for an idea slow, or fruitless.
"""

import json
from dataclasses import replace

import loky
import numpy as np

from ohhell_lab.coach.advice import Advice
from ohhell_lab.coach.ideas import Idea
from ohhell_lab.course import moments
from ohhell_lab.course.finder import Lead
from ohhell_lab.course.puzzles import NARROW, judgement_of
from ohhell_lab.course.shortlist import shortlist
from ohhell_lab.course.wanted import IDEAS, Wanted
from ohhell_lab.odds.chunks import WORKER_SETTINGS
from ohhell_lab.rules.house import CLASSIC

SEED = 6_000_000
LENGTH = 20  # of a shortlist
ROUNDS = 4  # the first looks at every sign, and each later one hunts for every idea
STEPS, RATE, DECAY = 10_000, 1.0, 0.00003
Example = tuple[list[str], str]  # the signs, and the idea. That is empty for a poor puzzle


def examples(wanted: Wanted, sign: str, key: tuple[int, int]) -> list[Example]:
    moments.learned.cache_clear()  # the last round has rewritten the file
    found = []
    for each in shortlist(wanted, LENGTH, np.random.default_rng([SEED, *key]), sign):
        judgement = judgement_of(each.view)
        judgement.add(judgement.next_step()())
        clear = Lead.of(judgement).by >= NARROW
        found.append((each.signs, Advice(judgement).options[0].idea if clear else ""))
    return found


def fitted(seen: list[Example]) -> dict[str, object]:
    """A multinomial logistic regression, by gradient descent."""
    signs = sorted({sign for shown, _ in seen for sign in shown})
    ideas = [idea.value for idea in Idea]
    inputs = np.array([[sign in shown for sign in signs] for shown, _ in seen], float)
    wanted = np.array([[idea == named for idea in ideas] for _, named in seen], float)
    weights = np.zeros((len(signs), len(ideas)))
    for _ in range(STEPS):
        odds = np.exp(inputs @ weights)
        off = odds / odds.sum(axis=1, keepdims=True) - wanted
        weights -= RATE * (inputs.T @ off / len(seen) + DECAY * weights)
    return {"ideas": ideas, "weights": dict(zip(signs, weights.round(2).tolist(), strict=True))}


def main() -> None:
    pool = loky.get_reusable_executor(env=WORKER_SETTINGS)
    anything = replace(Wanted.of(CLASSIC, cards=[5, 6, 7]), least_lead=NARROW)
    sample = shortlist(anything, 1_000, np.random.default_rng(SEED))
    survey = [(anything, sign) for sign in sorted({sign for each in sample for sign in each.signs})]
    hunts = [(replace(anything, idea=idea), "") for idea in IDEAS if idea != Idea.SPOIL]
    seen: list[Example] = []
    for number in range(ROUNDS):
        asked = enumerate(hunts if number else survey)
        for task in [pool.submit(examples, *each, (number, n)) for n, each in asked]:
            seen += task.result()
        moments.SIGNS.write_text(json.dumps(fitted(seen)) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
