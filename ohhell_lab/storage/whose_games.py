"""Which of a folder's games a learner counts as their own."""

from dataclasses import dataclass
from pathlib import Path

from ..rules.reading.arguments import listed
from ..rules.reading.names import stored_name
from . import files

FORMAT, VERSION = "ohhell-whose-games", 1
FILE = ".whose-games"  # beside the games. With ".json" it would be taken for one


@dataclass(frozen=True)
class OwnChoice:
    """The names under which a learner plays, and the games that they have left out."""

    names: tuple[str, ...] = ()  # none until they have chosen
    left_out: frozenset[str] = frozenset()  # by a hash of each game, which a new name leaves alone


def read(folder: Path) -> OwnChoice:
    if not (folder / FILE).exists():
        return OwnChoice()
    with files.reading(folder / FILE, FORMAT, VERSION) as body:
        names = tuple(map(stored_name, listed(body["names"], "The names")))
        return OwnChoice(names, frozenset(map(str, listed(body["left_out"], "The games"))))


def write(folder: Path, choice: OwnChoice) -> None:
    body = {"names": choice.names, "left_out": sorted(choice.left_out)}
    files.write(folder / FILE, FORMAT, VERSION, body)
