"""A table in a file: saved by name, or copied automatically in case its panel is lost."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from ..bots.bot import LEVELS, Bot
from ..storage import games, whose_games
from ..storage.backlog import now_or_later
from ..storage.files import FileError, read_bytes, write_atomically
from ..storage.folder import FINISHED, GameFolder, is_listed
from ..storage.guarded import Conflict, GuardedFile
from .seats import Seats, seat_bots
from .table import Table


def seats_of(table: Table) -> list[games.Seat]:
    seats = enumerate(zip(table.names, table.bots, strict=True))
    return [games.Seat(name, b.name if b else None, table.not_theirs(n)) for n, (name, b) in seats]


def encoded(table: Table) -> bytes:
    """The table's file. It may be passed around, so it names no path of this computer."""
    notes = games.TableNotes(filed_as=table.notes.filed_as, identity=table.notes.identity)
    return games.encode(table.game, seats_of(table), table.pad_extras, notes)


def note_saved(table: Table, path: Path, content: bytes) -> None:
    """That file is this game's own, for as long as it holds that content."""
    saved_hash = sha256(content).hexdigest()
    table.notes = replace(table.notes, saved_as=str(path.absolute()), saved_hash=saved_hash)


def _last_saved(table: Table) -> bytes | None:
    """What is in the game's own file, unless that has gone or somebody else has changed it."""
    if not (table.notes.saved_as and is_listed(Path(table.notes.saved_as))):
        return None
    with suppress(FileError):
        content = read_bytes(table.notes.saved_as)
        if sha256(content).hexdigest() == table.notes.saved_hash:
            return content
    return None


def own_file(table: Table) -> Path | None:
    return None if _last_saved(table) is None else Path(table.notes.saved_as)


def is_saved(table: Table) -> bool:
    """Does its own file hold the whole game?"""
    saved = _last_saved(table)
    return saved is not None and games.goes_on_from(encoded(table), saved)


def save_as(table: Table, path: Path) -> None:
    """It replaces only the game's own file, or one that holds an earlier moment of this game."""
    file, content = GuardedFile(path), encoded(table)
    if path.is_file():
        present = read_bytes(path)
        is_own = file.path == Path(table.notes.saved_as) and present == _last_saved(table)
        if is_own or games.goes_on_from(present, content):
            file.accept(present)
    try:
        file.write(content)
    except Conflict as error:
        raise FileError(f"Another game is saved as {path.stem!r}: choose another name.") from error
    note_saved(table, path, content)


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
        notes = games.notes_in(content)
        # With no identity, a table's save is still one game. A bare Game is only a position.
        identity = sha256(content).hexdigest()[:16] if seats else table.notes.identity
        table.notes = replace(notes, identity=notes.identity or identity)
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

    def start(self, table: Table, from_a_copy: bool = False) -> None:
        """Follow this table from now on. What it holds already counts as saved.

        A game that is opened at its end may be anybody's, and is not filed. One that comes from a
        copy was played here, and may have been left before it could be filed.
        """
        self._table = table
        self._opened = table.game
        self._copied = self._state()
        self._filed = None if from_a_copy and not table.notes.filed_as else table.game
        self.error = ""

    def _state(self) -> object:
        return self._table.game, self._table.pad_extras, self._table.notes

    @property
    def copy_is_due(self) -> bool:
        return self._state() != self._copied

    def copy(self) -> None:
        self._copied = self._state()
        try:
            if self._write_copy:
                self._write_copy(self._table)
            self.error = ""
        except FileError as error:
            self.error = f"This game has no automatic copy. {error}"

    @property
    def filing_is_due(self) -> bool:
        return self._table.game.over and self._table.game is not self._filed

    @property
    def filed_in(self) -> Path | None:
        """The folder of finished games, once this one is among them."""
        is_filed = self._table.game.over and self._table.notes.filed_as
        return self._games.folder / FINISHED if self._games and is_filed else None

    def file_finished_game(self) -> None:
        """A game that is finished again, after an undo or from a save or copy, replaces itself."""
        table = self._table
        self._filed = table.game
        if not table.people:
            return
        problem = ""
        if self._games:
            folder = GameFolder(self._games.folder / FINISHED)
            name = self._name_in(folder) or table.notes.filed_as or game_name()
            notes = replace(table.notes, filed_as=name)
            try:
                _file(table, folder.path_of(name))
                table.notes = notes
            except FileError as error:
                problem = f"This game is not kept with your finished ones. {error}"
        self.copy()  # the last one may lack the bots' last cards
        self.error = problem or self.error

    def _name_in(self, folder: GameFolder) -> str | None:
        """This game's name among the finished ones: by its identity, or else by its moves."""
        table = self._table
        if any(path.stem == table.notes.filed_as for path in folder.games()):
            return table.notes.filed_as
        filed = {}
        for path in folder.games():
            with suppress(FileError):
                filed[path.stem] = read_bytes(path)
        for name, theirs in filed.items():
            if games.notes_in(theirs).identity == table.notes.identity:
                return name
        endings = [game for game in (table.game, self._opened) if game.over]
        ours = [games.encode(game, seats_of(table), table.pad_extras) for game in endings]
        for name, theirs in filed.items():
            if any(games.goes_on_from(theirs, content) for content in ours):
                return name
        return None


def _file(table: Table, path: Path) -> None:
    """A new ending keeps the first one's date, and so its number, and stays out if that was."""
    first = None
    if is_listed(path):
        with suppress(FileError, OSError):  # a damaged choice or game is no reason to lose this one
            first = path.stat()
            whose_games.hand_on(path, table.game)
    content = encoded(table)

    def write() -> None:
        write_atomically(path, content)
        if first:
            with suppress(OSError):
                os.utime(path, ns=(first.st_atime_ns, first.st_mtime_ns))

    now_or_later(write, key=path)
