"""The test: ten positions before the course and ten others after, scored in points given away."""

import json
from collections.abc import Callable
from functools import cache
from statistics import mean

from ..rules.view import Move, View
from ..storage.shipped import DATA
from .puzzles import Puzzle

STORED = DATA / "papers.json"
PAPERS = ("before", "after")


@cache
def paper(name: str) -> tuple[Puzzle, ...]:
    return tuple(map(Puzzle.of, json.loads(STORED.read_text(encoding="utf-8"))[name]))


def given_away(name: str, player: Callable[[View], Move]) -> float:
    return sum(puzzle.cost(puzzle.line(player(puzzle.view))) for puzzle in paper(name))


def by_guessing(name: str) -> float:
    """On average, choosing among the legal moves at random."""
    return sum(mean(map(puzzle.cost, puzzle.lines)) for puzzle in paper(name))
