"""How long a fresh puzzle takes to find, and whether its answer holds."""

from collections.abc import Iterator
from dataclasses import replace
from time import process_time

import loky
import numpy as np

import ohhell_lab as oh
from ohhell_lab.coach.ideas import Idea
from ohhell_lab.course.finder import Search
from ohhell_lab.course.puzzles import LEVELS, Puzzle, judgement_of
from ohhell_lab.course.wanted import IDEAS, KINDS, Wanted
from ohhell_lab.odds.chunks import WORKER_SETTINGS

from . import Row
from .strength import SEED

EACH, EACH_IDEA = 4, 3  # for each kind and level, and for each idea
DEALS = 1_500
TARGET = 2  # seconds


def timed(wanted: Wanted, number: int) -> tuple[float, Puzzle | None]:
    oh.bot("strong")(oh.Round.deal(1).view())  # loads the weights
    start = process_time()
    search = Search(wanted, SEED, (number,))
    while not search.over:
        search.add(search.next_step()())
    return process_time() - start, search.puzzle


def lead_against(puzzle: Puzzle, play: str) -> float:
    """Of its answer over the best other move, in points, on deals that did not choose it."""
    figures = judgement_of(puzzle.view, play, seed=SEED + 1).run(DEALS).figures
    others = (figures[line.move].points for line in puzzle.lines if not line.best)
    return figures[puzzle.lines[0].move].points - max(others)


def waits(work: str, found: list[tuple[float, Puzzle | None]]) -> Row:
    times = np.array([seconds for seconds, _ in found])
    measured = (
        f"median {np.median(times):.1f} s, longest {times.max():.1f} s; "
        f"{(times <= TARGET).sum()} of {len(times)} within {TARGET} s"
    )
    if refused := sum(puzzle is None for _, puzzle in found):
        measured += f"; {refused} refused"
    return Row(work, measured, f"{TARGET} s", bool(np.quantile(times, 0.9) <= TARGET))


def rows() -> Iterator[Row]:
    pool = loky.get_reusable_executor(env=WORKER_SETTINGS)

    def search(asked: list[Wanted]) -> list[tuple[float, Puzzle | None]]:
        return list(pool.map(timed, asked, range(len(asked))))

    seven = Wanted.of(oh.CLASSIC, cards=7)
    kinds = [replace(seven.of_kind(kind), level=level) for kind in KINDS for level in LEVELS]
    found = search(kinds * EACH)
    yield waits("A puzzle of a given kind and level", found)
    ideas = [Wanted.of(oh.CLASSIC, idea=idea, cards=7) for idea in IDEAS]
    by_idea = search(ideas * EACH_IDEA)
    yield waits("A puzzle about a given idea", by_idea)
    means = np.reshape([seconds for seconds, _ in by_idea], (EACH_IDEA, -1)).mean(axis=0)
    slow = (
        f"{idea} {mean:.1f} s" for idea, mean in zip(IDEAS, means, strict=True) if mean > TARGET
    )
    yield Row(f"Ideas that take over {TARGET} s on average", "; ".join(slow) or "none")
    large = search([Wanted.of(oh.BROAD_STREET, kind, cards=10) for kind in KINDS])
    yield Row("One of each kind at Broad Street, with ten cards", waits("", large).measured)
    ((seconds, _),) = search([Wanted.of(oh.Rules(trump="never"), idea=Idea.DRAW_TRUMP, cards=7)])
    yield Row("The refusal of an idea that never arises", f"{seconds:.0f} s")

    puzzles = [puzzle for _, puzzle in found if puzzle]
    for play in ("people", "club", "greedy"):
        leads = np.array(list(pool.map(lead_against, puzzles, [play] * len(puzzles))))
        measured = (
            f"{(leads > 0).sum()} of {len(leads)}, and {(leads >= 1).sum()} by a point or more; "
            f"mean lead {leads.mean():.2f} ± {leads.std(ddof=1) / len(leads) ** 0.5:.2f}"
        )
        yield Row(f"Answers that are still best on fresh deals against `{play}`", measured)
    people = oh.bot("people")
    finds: dict[str, list[float]] = {level: [] for level in LEVELS}
    for puzzle in puzzles:
        answers = (line.move for line in puzzle.lines if line.best)
        finds[puzzle.level].append(sum(people.likelihood(puzzle.view, move) for move in answers))
    missed = (f"{level} {1 - np.mean(each):.0%} in {len(each)}" for level, each in finds.items())
    yield Row("How often `people` misses the answer, by level", "; ".join(missed))
