"""The stages' fresh cases, each judged by the coach against three kinds of opponent."""

from collections.abc import Iterator

import numpy as np

import ohhell_lab as oh
from ohhell_lab.course.dice import Dice
from ohhell_lab.course.stage import Stage
from ohhell_lab.course.stages import STAGES
from ohhell_lab.odds.judgement import Judgement

from . import Row
from .strength import SEED

OPPONENTS = ("people", "club", "strong")
EACH, JUDGED_ON = 100, 400  # cases of a pattern; deals for a case


def margins(stage: Stage, play: str, each: int = EACH) -> list[float]:
    """For each case: the points by which its answer leads the best other card."""
    rng, found = Dice(SEED), []
    for case in (pattern.case(rng, stage) for pattern in stage.patterns for _ in range(each)):
        assert case.view is not None
        figures = Judgement(case.view, play, seed=SEED).run(JUDGED_ON).figures
        points = {move: judged.points for move, judged in figures.items()}
        found.append(points.pop(oh.card(case.answer)) - max(points.values()))
    return found


def rows() -> Iterator[Row]:
    for stage in STAGES.values():
        for play in OPPONENTS:
            found = margins(stage, play)
            figure = f"leads by {np.mean(found):.1f}, and at least {min(found):.1f}"
            yield Row(f"{stage.title}, against `{play}`", figure)
