"""What to practise next: the learner's leaks, at their level, and what they missed before."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..coach.leaks import leaks_by
from ..coach.records import records
from ..rules.errors import OhHellError
from ..rules.reading.positions import position
from ..rules.view import View
from ..storage.practice_log import HELPED, MISSED, RIGHT, Miss, PracticeAnswer, PracticeLog
from .puzzles import LEVELS, Puzzle
from .wanted import IDEAS, Wanted, kind_at

RUNGS = 3  # of each level
CLIMB = {RIGHT: 1, HELPED: 0, MISSED: -2}  # so a level is held by two right answers in three
DAYS_TO_WAIT = (1, 3, 7, 21)  # after a miss, and after each right answer since
# How much each counts in the choice of a kind of decision.
BY_LEAKS, BY_MISSES, BY_CHANCE = 0.6, 0.25, 0.15
RECENT = 30  # answers
FEW_MISSES = 3  # fewer than these count for less
LEANING = 0.5  # the share of puzzles that lean towards an idea on which points are lost


class Weaknesses(NamedTuple):
    """The points that a learner has given away in their reviewed games."""

    by_kind: Mapping[str, float]
    by_idea: Mapping[str, float]


def weaknesses(games: Sequence[Path] | None) -> Weaknesses:
    """Only kept reviews are read: no game is reviewed for this."""
    reviewed = [record for record in records(games, None)[0] if record.verdicts]
    by_kind, by_idea = (
        {str(name): leak.cost for name, leak in leaks_by(reviewed, by).items() if leak.cost}
        for by in ("kind", "idea")
    )
    return Weaknesses(by_kind, {idea: cost for idea, cost in by_idea.items() if idea in IDEAS})


def level_reached(log: PracticeLog) -> str:
    rung = 0
    for answer in log.answers:
        rung = min(max(rung + CLIMB[answer.result], 0), RUNGS * len(LEVELS) - 1)
    return LEVELS[rung // RUNGS]


def _drawn(weights: Mapping[str, float], rng: Generator) -> str:
    shares = np.array(list(weights.values()))
    return list(weights)[rng.choice(len(shares), p=shares / shares.sum())]


def next_wanted(
    asked: Wanted, kinds: Collection[str], log: PracticeLog, weak: Weaknesses, rng: Generator
) -> Wanted:
    """The learner's choice, at their level. If they chose no kind or idea, it is one of `kinds`."""
    wanted = replace(asked, level=level_reached(log))
    if asked.kind or asked.idea:
        return wanted
    missed = Counter(answer.kind for answer in log.answers[-RECENT:] if answer.result == MISSED)
    lost = sum(weak.by_kind.get(kind, 0) for kind in kinds) or 1
    weights = {
        kind: BY_LEAKS * weak.by_kind.get(kind, 0) / lost
        + BY_MISSES * missed[kind] / max(missed.total(), FEW_MISSES)
        + BY_CHANCE / len(kinds)
        for kind in kinds
    }
    wanted = wanted.of_kind(_drawn(weights, rng))
    if weak.by_idea and rng.random() < LEANING:
        return replace(wanted, leaning=_drawn(weak.by_idea, rng))
    return wanted


def _is_due(miss: Miss, today: date) -> bool:
    return miss.streak < len(DAYS_TO_WAIT) and (today - miss.seen).days >= DAYS_TO_WAIT[miss.streak]


@lru_cache(maxsize=1_024)
def _view_of(miss: Miss) -> View | None:
    """None if the file was changed by hand, and it is no longer a position with a move to make."""
    with suppress(OhHellError):
        if (view := position(miss.position)).legal_moves():
            return view
    return None


def due(log: PracticeLog, asked: Wanted, any_size: bool, today: date) -> Iterator[View]:
    """The missed puzzles whose day has come, if they are of the sort that is asked for."""
    for miss in log.misses:
        chosen = asked.kind in (None, miss.kind) and asked.idea in (None, miss.idea)
        view = _view_of(miss) if chosen and _is_due(miss, today) else None
        if view and view.rules == asked.rules and (any_size or view.cards in asked.sizes):
            yield view


def after_answer(
    log: PracticeLog, puzzle: Puzzle, result: str, dealt: int, today: date
) -> PracticeLog:
    """A miss comes back tomorrow, and then after longer waits for as long as it is got right."""
    text, kind = puzzle.view.text, kind_at(puzzle.view)
    before = next((miss for miss in log.misses if miss.position == text), None)
    after = before
    if result == MISSED:
        after = Miss(text, kind, puzzle.lines[0].idea, today, 0)
    elif before and _is_due(before, today):  # not if another panel has just had it
        after = before._replace(seen=today, streak=before.streak + (result == RIGHT))
    misses = [miss for miss in log.misses if miss is not before]
    if after and after.streak < len(DAYS_TO_WAIT):
        misses.append(after)
    answers = (*log.answers, PracticeAnswer(today, kind, result))
    return PracticeLog(max(log.dealt, dealt), answers, tuple(misses))
