"""Which of a folder's games a learner counts as their own."""

from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from ..rules.game import Game
from ..rules.reading.arguments import listed
from ..rules.reading.names import stored_name
from . import files, games

FORMAT, VERSION = "ohhell-whose-games", 1
FILE = ".whose-games"  # beside the games. With ".json" it would be taken for one


@dataclass(frozen=True)
class OwnChoice:
    """The names under which a learner plays, and the games that they have left out."""

    names: tuple[str, ...] = ()  # none until they have chosen
    left_out: frozenset[str] = frozenset()  # by a hash of each game, which a new name leaves alone

    def counting(self, key: str, counted: bool) -> "OwnChoice":
        others = self.left_out - {key}
        return replace(self, left_out=others if counted else others | {key})


def key_of(game: Game) -> str:
    """The same for the same cards and moves, whatever the file is called."""
    rounds = [[*map(str, (*played.dealt, *played.moves))] for played in game.rounds]
    return sha256(repr(rounds).encode()).hexdigest()[:20]


def read(folder: Path) -> OwnChoice:
    if not (folder / FILE).exists():
        return OwnChoice()
    with files.reading(folder / FILE, FORMAT, VERSION) as body:
        names = tuple(map(stored_name, listed(body["names"], "The names")))
        return OwnChoice(names, frozenset(map(str, listed(body["left_out"], "The games"))))


def write(folder: Path, choice: OwnChoice) -> None:
    body = {"names": choice.names, "left_out": sorted(choice.left_out)}
    files.write(folder / FILE, FORMAT, VERSION, body)


def hand_on(path: Path, ending: Game) -> None:
    """The ending that is about to replace that file's is left out if, and only if, that one is."""
    choice = read(path.parent)
    if choice.left_out:
        counted = key_of(games.load(path)) not in choice.left_out
        if (changed := choice.counting(key_of(ending), counted)) != choice:
            write(path.parent, changed)
