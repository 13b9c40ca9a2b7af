"""Judge the two papers of the course's test again: ten positions each, none of them a puzzle.

The positions stay, since learners' progress holds half-taken papers. `--anew` finds others.
"""

import argparse
from collections.abc import Iterable
from itertools import islice, pairwise
from statistics import mean

from ohhell_lab.course.papers import PAPERS, STORED, paper
from ohhell_lab.course.puzzles import HARD, Puzzle

from .find_puzzles import fresh, store

SEED = 50_000_000
CHOICE = 3  # positions for each slot, of which the two most alike are kept


def stake(puzzle: Puzzle) -> float:
    """What a blind guess gives away."""
    return mean(map(puzzle.cost, puzzle.lines))


def new_papers() -> list[list[Puzzle]]:
    """With the old ones' themes, and hard where they were."""
    papers: list[list[Puzzle]] = [[], []]
    for number, old in enumerate(paper(PAPERS[0])):
        found = fresh(old.theme, old.level, SEED + number)
        fitting = (each for each in found if (each.level == HARD) == (old.level == HARD))
        choice = sorted(islice(fitting, CHOICE), key=stake)
        low, high = min(pairwise(choice), key=lambda pair: stake(pair[1]) - stake(pair[0]))
        lighter, heavier = sorted(papers, key=lambda one: sum(map(stake, one)))
        lighter.append(high)
        heavier.append(low)
    return papers


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build_papers", description=__doc__)
    parser.add_argument("--anew", action="store_true")
    papers: Iterable[Iterable[Puzzle]] = map(paper, PAPERS)
    if parser.parse_args().anew:
        papers = new_papers()
    store(STORED, dict(zip(PAPERS, papers, strict=True)), with_deals=False)


if __name__ == "__main__":
    main()
