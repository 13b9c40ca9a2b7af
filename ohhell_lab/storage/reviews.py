"""A game's review in brief, kept round by round so that none need be worked out again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import groupby
from math import inf
from pathlib import Path
from typing import Any

from . import files

FORMAT, VERSION = "ohhell-review", 2
FOLDER = ".reviews"  # beside the games
FIRST_PRECISION = 0.3  # points. Version 1 had a hint's figures, which are about this good


@dataclass(frozen=True)
class Verdict:
    """What a review found of one decision. The position and the move are in the game itself."""

    round: int  # from 1
    moves_before: int
    cost: float
    idea: str
    marks: Mapping[str, float]  # what each of some bots would give away here. None in version 1


@dataclass(frozen=True)
class KeptRound:
    """The verdicts on all of one player's decisions in a round."""

    precision: float  # in points
    verdicts: tuple[Verdict, ...]


def _in_rounds(body: dict[str, Any]) -> dict[str, Any]:
    by_round = groupby(body["decisions"], key=lambda decision: decision["round"])
    rounds = [
        {"precision": FIRST_PRECISION, "verdicts": [each | {"marks": {}} for each in decisions]}
        for _, decisions in by_round
    ]
    return {"rounds": rounds}


def read(path: Path) -> dict[int, KeptRound]:
    """By round. Empty if the file is missing, damaged or newer: a review can be made again."""
    with (
        suppress(files.FileError),
        files.reading(path, FORMAT, VERSION, upgrades={1: _in_rounds}) as body,
    ):
        rounds = [
            KeptRound(kept["precision"], tuple(Verdict(**each) for each in kept["verdicts"]))
            for kept in body["rounds"]
        ]
        if all(map(_is_sound, rounds)):
            return {kept.verdicts[0].round: kept for kept in rounds}
    return {}


def _is_sound(kept: KeptRound) -> bool:
    points = [kept.precision]
    for verdict in kept.verdicts:
        if [*map(type, (verdict.round, verdict.moves_before, verdict.idea))] != [int, int, str]:
            return False
        points += [verdict.cost, *verdict.marks.values()]
    one_round = len({verdict.round for verdict in kept.verdicts}) == 1
    return one_round and all(type(each) is float and 0 <= each < inf for each in points)


def write(path: Path, rounds: Mapping[int, KeptRound]) -> None:
    body = {"rounds": [asdict(rounds[number]) for number in sorted(rounds)]}
    with suppress(files.FileError):  # in a read-only folder it is only slower next time
        files.write_atomically(path, files.encoded(FORMAT, VERSION, body))
