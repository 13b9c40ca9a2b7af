"""A game's review in brief, kept so that it need not be worked out again."""

from contextlib import suppress
from dataclasses import asdict, astuple, dataclass
from math import inf
from pathlib import Path

from . import files

FORMAT, VERSION = "ohhell-review", 1
FOLDER = ".reviews"  # beside the games


@dataclass(frozen=True)
class Verdict:
    """What a review found of one decision. The position and the move are in the game itself."""

    round: int  # from 1
    moves_before: int
    cost: float
    idea: str


def read(path: Path) -> list[Verdict] | None:
    """None for a file that is missing, damaged or newer: a review can always be made again."""
    with suppress(files.FileError), files.reading(path, FORMAT, VERSION) as body:
        found = [Verdict(**each) for each in body["decisions"]]
        typed = all([*map(type, astuple(v))] == [int, int, float, str] for v in found)
        if typed and all(0 <= v.cost < inf for v in found):
            return found
    return None


def write(path: Path, verdicts: list[Verdict]) -> None:
    content = files.encoded(FORMAT, VERSION, {"decisions": list(map(asdict, verdicts))})
    with suppress(files.FileError):  # in a read-only folder it is only slower next time
        files.write_atomically(path, content)
