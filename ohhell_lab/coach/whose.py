"""Whose games are these? Finding a learner's seat in each, and leaving some out."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.reading.arguments import as_int, is_list, listed, plain
from ..rules.reading.limits import seat_number
from ..rules.reading.names import find_name, name_key, player_name
from ..rules.showing.words import together
from ..storage import games as saved
from ..storage import whose_games
from ..storage.files import FileError, as_path, read_bytes
from ..storage.folder import FINISHED, GameFolder
from ..storage.home import GAMES, games_folder
from ..storage.whose_games import OwnChoice

if TYPE_CHECKING:
    import pandas as pd

KEPT = Path(GAMES, FINISHED)
YOU = "You"  # what a table calls its only person
LEFT_OUT = "You have left it out."


@dataclass(frozen=True)
class PlayedGame:
    """A game, and who sat where."""

    game: Game
    seats: Sequence[saved.Seat] = ()  # empty if nobody has a name
    name: str = ""
    folder: Path | None = None  # where its reviews, and the learner's choice, are kept

    @cached_property
    def key(self) -> str:
        return whose_games.key_of(self.game)

    @property
    def people(self) -> dict[str, int]:
        """Each person's seat. If the game names no person, seat 0 is taken to be yours."""
        return {seat.name: n for n, seat in enumerate(self.seats) if seat.bot is None} or {YOU: 0}


Source = Game | str | os.PathLike[str]
Sources = Source | Iterable[Source] | None
Names = str | Iterable[str] | None


class ListedGame(NamedTuple):
    """A game in a `GameList`, and the learner's seat at it or else why it does not count."""

    number: int  # from 1, oldest first. Those that do not count have one too
    played: PlayedGame
    seat: int | None
    why_not: str


class GameList:
    """Some games, each once, and which of them count as the learner's.

    A `seat` or a `player` holds for this list only. With neither, each folder's own choice holds.
    """

    def __init__(self, games: Sources, seat: int | None = None, player: Names = None) -> None:
        self._seat = plain(seat)
        self._player = _names(player)
        if self._seat is not None and self._player:
            raise OhHellError("Give a seat or a player's name, not both.")
        self.unreadable: list[str] = []  # why each such file was passed over
        self._games: dict[object, PlayedGame] = {}
        self._usual = games_folder() / FINISHED if games is None else KEPT  # it may not exist yet
        games = self._usual if games is None else games
        if isinstance(games, Game | str | os.PathLike):
            games = [games]
        for source in listed(games, "The games"):
            self._take(source)
        self._choices: dict[Path | None, OwnChoice] = {}
        for folder in dict.fromkeys(played.folder for played in self._games.values()):
            self._choices[folder] = OwnChoice()
            try:
                self._choices[folder] = self._choice_in(folder)
            except FileError as error:
                self.unreadable.append(str(error))

    def _take(self, source: Source) -> None:
        if isinstance(source, Game):
            return self._add(PlayedGame(source))
        path = Path() if plain(source) == "." else as_path(source)
        if path.is_dir() or path == self._usual:
            for file in reversed(GameFolder(path).games()):
                try:
                    self._add(_from_file(file, read_bytes(file)))
                except OhHellError as error:
                    named = isinstance(error, FileError)
                    self.unreadable.append(str(error) if named else f"{file}: {error}")
        else:
            self._add(_from_file(path, read_bytes(path)))

    def _add(self, played: PlayedGame) -> None:
        if self._seat is not None:
            seat_number(self._seat, played.game.rules)
        self._games[played.key, played.game.rules, tuple(played.people.items())] = played

    def _choice_in(self, folder: Path | None) -> OwnChoice:
        return whose_games.read(folder) if folder else self._choices[folder]

    @property
    def games(self) -> list[ListedGame]:
        numbered = enumerate(self._games.values(), 1)
        return [ListedGame(number, played, *self._seat_at(played)) for number, played in numbered]

    def _seat_at(self, played: PlayedGame) -> tuple[int | None, str]:
        choice, people = self._choices[played.folder], played.people
        if played.key in choice.left_out:
            return None, LEFT_OUT
        if self._seat is not None:
            return seat_number(self._seat, played.game.rules), ""
        names = self._player or choice.names
        yours = {find_name(name, people) or "" for name in names} - {""} if names else set(people)
        if len(yours) == 1:
            return people[yours.pop()], ""
        who = together([name for name in people if name in yours or not yours])
        return None, f"{who} played it: say which is you." if yours else f"It was played as {who}."

    @property
    def passed_over(self) -> list[str]:
        """Why each file was not read, or each game does not count."""
        uncounted = (each for each in self.games if each.why_not)
        named = (f"{e.played.name or f'Game {e.number}'}: {e.why_not}" for e in uncounted)
        return [*self.unreadable, *named]

    @property
    def people(self) -> list[str]:
        """Every name that the learner might choose. None if a seat or a player was given."""
        return [] if self._seat is not None or self._player else self._everybody

    @property
    def _everybody(self) -> list[str]:
        names = [name for played in self._games.values() for name in played.people]
        return sorted({name_key(name): name for name in names}.values(), key=name_key)

    @property
    def chosen(self) -> list[str]:
        """The names whose games all count. Until a choice, those who have only played alone."""
        names = [name for choice in self._choices.values() for name in choice.names]
        if not names:
            tables = (played.people for played in self._games.values())
            alone = [YOU, *(name for people in tables if len(people) == 1 for name in people)]
            in_doubt = [name for each in self.unclaimed for name in each.played.people]
            names = [name for name in alone if not find_name(name, in_doubt)]
        return list({name_key(name): name for name in names}.values())

    @property
    def unclaimed(self) -> list[ListedGame]:
        """The games that do not count, though the learner has not left them out."""
        return [each for each in self.games if each.why_not not in ("", LEFT_OUT)]

    @property
    def has_chosen(self) -> bool:
        return any(choice.names for choice in self._choices.values())

    def with_choices_of(self, earlier: "GameList") -> "GameList":
        """The choices about Games that are in no folder have no file to be read from."""
        if None in self._choices:
            self._choices[None] = earlier._choices.get(None, OwnChoice())
        return self

    def check_names(self, names: Iterable[str] | None = None) -> None:
        """Refuse a name under which no person played. By default, the list's own `player`."""
        for name in self._player if names is None else names:
            if not find_name(name, [YOU, *self._everybody]):
                if not self._games:
                    raise OhHellError(f"{name} has no games here yet: finish one at the table.")
                choice = together(self._everybody, "or")
                raise OhHellError(f"No person in these games is called {name}: choose {choice}.")

    def rivals_of(self, name: str) -> list[str]:
        """That name, and all who have shared a table with it and so are other people."""
        tables = (played.people for played in self._games.values())
        return [other for people in tables if find_name(name, people) for other in people]

    def choose(self, names: Sequence[str]) -> None:
        for folder in self._choices:
            self._change(folder, lambda choice: replace(choice, names=tuple(names)))

    def count(self, played: PlayedGame, counted: bool) -> None:
        """Leave a game out, or take it back."""
        self._change(played.folder, lambda choice: choice.counting(played.key, counted))

    def _change(self, folder: Path | None, changed: Callable[[OwnChoice], OwnChoice]) -> None:
        """The file is read again first, since another panel may have changed it."""
        choice = changed(self._choice_in(folder))
        if folder:
            whose_games.write(folder, choice)
        self._choices[folder] = choice

    def game_called(self, name: object) -> PlayedGame:
        """By its number, or by its file's name."""
        for each in self.games:
            if as_int(name) == each.number or (
                isinstance(name, str | os.PathLike)
                and Path(name).name.removesuffix(".json") == each.played.name
            ):
                return each.played
        raise OhHellError(
            f"There is no game {name!r:.60}: give a number or a name that oh.my_games() lists."
        )


def game_in_file(path: str | os.PathLike[str], seat: int | None) -> tuple[PlayedGame, int]:
    """One saved game and the learner's seat at it, whether or not they have left it out."""
    file = as_path(path)
    played = _from_file(file, read_bytes(file))
    if plain(seat) is not None:
        return played, seat_number(seat, played.game.rules)
    people = played.people
    if len(people) > 1:
        names = whose_games.read(file.parent).names
        people = {name: n for name, n in people.items() if find_name(name, names)}
    if len(people) != 1:
        seats = together([f"seat={n} for {name}" for name, n in played.people.items()], "or")
        raise OhHellError(f"Several people played that game: give {seats}.")
    return played, next(iter(people.values()))


def _names(player: Names) -> tuple[str, ...]:
    return tuple(map(player_name, _one_or_many(player)))


def _one_or_many(given: object) -> tuple[object, ...]:
    if plain(given) is None:
        return ()
    return listed(given, "The list") if is_list(given) else (plain(given),)


@lru_cache(maxsize=256)  # reading a game replays it, and panels often look for new ones
def _from_file(path: Path, content: bytes) -> PlayedGame:
    with saved.opened(path, content) as (game, seats, _):
        return PlayedGame(game, seats, path.stem, path.parent)


def my_games(
    games: Sources = None,
    *,
    player: Names = None,
    leave_out: int | str | Iterable[int | str] | None = None,
    take_back: int | str | Iterable[int | str] | None = None,
) -> "pd.DataFrame":
    """List the games that `leaks` and `rating` count as yours, after making any change.

    `player` is your name at the table, or a list if you have several. `leave_out` and `take_back`
    take games by number or by name. All three are kept beside the games.
    """
    import pandas as pd

    found, names = GameList(games), _names(player)
    found.check_names(names)
    changes = [
        (found.game_called(name), counted)
        for counted, given in ((False, leave_out), (True, take_back))
        for name in _one_or_many(given)
    ]
    if plain(player) is not None:
        found.choose(names)
    for played, counted in changes:
        found.count(played, counted)
    rows = [
        [number, played.name, ", ".join(played.people), len(played.game.rounds), seat, not why, why]
        for number, played, seat, why in found.games
    ]
    columns = ["game", "name", "people", "rounds", "seat", "counted", "why_not"]
    frame = pd.DataFrame(rows, columns=columns).set_index("game").astype({"seat": "Int64"})
    frame.attrs.update(passed_over=found.unreadable)
    return frame
