"""Judge the two papers of the course's test again: ten positions each, none of them a puzzle.

The positions stay, since learners' progress holds half-taken papers. `--anew` finds others.
"""

import argparse
import json
from itertools import pairwise
from statistics import mean
from typing import Any

from ohhell_lab.course.papers import PAPERS, STORED
from ohhell_lab.course.puzzles import LEVELS, Puzzle, position_of, records

from .find_puzzles import (
    CLUB,
    CONFIRM,
    SCREEN,
    STRONG,
    as_record,
    confirmed,
    judged,
    listed,
    passes,
    positions,
)

SEED = 50_000_000
PLAIN, HARD = frozenset(LEVELS) - {"hard"}, frozenset({"hard"})  # where club goes wrong
SLOTS = (
    ("bid-it", PLAIN),
    ("take-it-early", PLAIN),
    ("the-lead", HARD),
    ("the-hook", PLAIN),
    ("shed-the-danger-card", HARD),
    ("count-it", PLAIN),
    ("bid-it", HARD),
    ("stay-at-zero", HARD),
    ("the-lead", PLAIN),
    ("count-it", HARD),
)
CHOICE = 3  # positions for each slot, of which the two most alike are kept
Record = dict[str, Any]


def stake(record: Record) -> float:
    """What a blind guess gives away."""
    puzzle = Puzzle.of(record)
    return mean(map(puzzle.cost, puzzle.lines))


def candidates(theme: str, levels: set[str], seed: int) -> list[Record]:
    found: list[Record] = []
    for view in positions(theme, [record["hand"] for record in records()], seed):
        if levels == HARD and CLUB(view) == STRONG(view):
            continue
        promising = passes(theme, judged(view, SCREEN, 1), levels)
        if promising and (record := confirmed(theme, view, levels)):
            for line in record["lines"]:
                line.pop("layout", None)
            found.append(record)
        if len(found) == CHOICE:
            break
    return found


def judged_again(stored: Record) -> Record:
    """An answer that was marked right or wrong must still be so."""
    record = as_record(stored["theme"], judged(position_of(stored), CONFIRM, 3))
    was, now = ({line["move"] for line in r["lines"] if line["best"]} for r in (stored, record))
    if was != now:
        raise SystemExit(f"The best move in {stored['name']} is now {now}, and was {was}.")
    return record


def new_papers() -> list[list[Record]]:
    before: list[Record] = []
    after: list[Record] = []
    for number, (theme, levels) in enumerate(SLOTS):
        found = sorted(candidates(theme, set(levels), SEED + 10_000 * number), key=stake)
        low, high = min(pairwise(found), key=lambda pair: stake(pair[1]) - stake(pair[0]))
        lighter, heavier = sorted((before, after), key=lambda paper: sum(map(stake, paper)))
        lighter.append(high)
        heavier.append(low)
        print(theme, *(f"{sum(map(stake, paper)):.1f}" for paper in (before, after)), flush=True)
    return [before, after]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build_papers", description=__doc__)
    parser.add_argument("--anew", action="store_true")
    if parser.parse_args().anew:
        before, after = new_papers()
    else:
        stored = json.loads(STORED.read_text(encoding="utf-8"))
        before, after = (list(map(judged_again, stored[name])) for name in PAPERS)
    text = f'{{"before": {listed(before)}, "after": {listed(after)}}}\n'
    STORED.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
