"""A table in a file: saved by name, or copied automatically in case its panel is lost."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from ..bots.bot import LEVELS, Bot
from ..storage import games
from ..storage.files import FileError, write_atomically
from ..storage.folder import FINISHED, GameFolder
from .seats import Seats, seat_bots
from .table import Table

COPIES_KEPT = 3  # for each origin


def seats_of(table: Table) -> list[games.Seat]:
    seats = enumerate(zip(table.names, table.bots, strict=True))
    return [games.Seat(name, b.name if b else None, table.not_theirs(n)) for n, (name, b) in seats]


def encoded(table: Table) -> bytes:
    return games.encode(table.game, seats_of(table), table.pad_extras)


def resumed(
    path: str | Path, content: bytes, bots: Seats | None = None, own: Iterable[Bot] = ()
) -> tuple[Table, str]:
    """The saved table, and a remark if it had a bot that is neither ours nor among `own`."""
    known: dict[str | None, Bot | str | None] = {bot.name: bot for bot in own}
    known |= {None: None} | {name: name for name in LEVELS}
    with games.opened(path, content) as (game, seats, extras):
        players, names = game.rules.players, [seat.name for seat in seats] or None
        kinds = [known.get(seat.bot, "club") for seat in seats]
        table = Table(game, seat_bots(kinds or "club", players), names)
        table.stood_in = {n: seat.not_theirs for n, seat in enumerate(seats)}
        if extras is not None:
            table.decorate_pad(extras)
    if bots is not None:
        return table.reseated(seat_bots(bots, players), names), ""
    missing = ", ".join(seat.name for seat in seats if seat.bot not in known)
    return table, missing and f"A file cannot hold your own bot, so club plays for {missing}."


def game_name() -> str:
    """A name that no other game has."""
    return f"{datetime.now().astimezone():%Y-%m-%d %H%M} {token_hex(4)}"


class Autosave:
    """Saves a table without being asked: a copy as the game goes, and the game once it is over.

    The game goes on whatever has become of the disk, and `error` says what could not be saved.
    """

    def __init__(
        self, write_copy: Callable[[Table], None] | None, games: GameFolder | None = None
    ) -> None:
        """Finished games go in a folder inside `games`."""
        self._write_copy = write_copy
        self._games = games

    def start(self, table: Table) -> None:
        """Follow this table from now on. What it holds already counts as saved."""
        self._table = table
        self._copied = table.game, table.pad_extras
        self._filed = table.game
        self._name = game_name()  # so a game finished again after an undo replaces itself
        self.error = ""

    @property
    def copy_is_due(self) -> bool:
        return (self._table.game, self._table.pad_extras) != self._copied

    def copy(self) -> None:
        self._copied = self._table.game, self._table.pad_extras
        try:
            if self._write_copy:
                self._write_copy(self._table)
            self.error = ""
        except FileError as error:
            self.error = f"This game has no automatic copy. {error}"

    @property
    def filing_is_due(self) -> bool:
        return self._table.game.over and self._table.game is not self._filed

    def file_finished_game(self) -> None:
        self._filed = self._table.game
        try:
            if self._games and self._table.people:
                path = GameFolder(self._games.folder / FINISHED).path_of(self._name)
                write_atomically(path, encoded(self._table))
        except FileError as error:
            self.error = f"This game is not kept with your finished ones. {error}"


class AutomaticCopy:
    """One table's own copy. Tables of one `origin`, such as one cell, can find each other's."""

    def __init__(self, folder: Path, origin: object) -> None:
        self._folder = GameFolder(folder / ".automatic")
        self._origin = sha256(repr(origin).encode(errors="replace")).hexdigest()[:12]
        self.leave()

    def leave(self) -> None:
        """Begin a new copy, and leave the old one as it is."""
        self._path = self._folder.path_of(f"{self._origin}-{token_hex(4)}")

    def others(self) -> list[Path]:
        """Every other table's copy in the folder, newest first."""
        return [path for path in self._folder.games() if path != self._path]

    def earlier(self) -> list[Path]:
        return [path for path in self.others() if path.name.startswith(self._origin)]

    def write(self, table: Table) -> None:
        if not table.worth_keeping:
            return self.discard()
        first = not self._path.exists()
        write_atomically(self._path, encoded(table))
        for path in self.earlier()[COPIES_KEPT - 1 :] if first else ():
            self.discard(path)

    def discard(self, path: Path | None = None) -> None:
        with suppress(OSError):  # a copy too many does no harm
            (path or self._path).unlink()
