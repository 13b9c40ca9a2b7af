"""The automatic copies of games, from which they can be carried on if their panels are lost."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from ..rules.game import Game
from ..storage import games
from ..storage.files import FileError, locked, read_bytes, write_atomically
from ..storage.folder import GameFolder, is_listed
from .saving import seats_of
from .table import Table

FINISHED_COPIES = 3  # kept for each origin. Older ones are still among the finished games


@dataclass(frozen=True)
class KeptGame:
    """An automatic copy, as it was when it was read."""

    path: Path
    content: bytes
    written: datetime
    game: Game | None  # None if it cannot be made sense of
    names: tuple[str, ...]
    notes: games.TableNotes

    @classmethod
    def read(cls, path: Path) -> "KeptGame | None":
        """None if it has gone, or cannot be opened just now."""
        if not is_listed(path):
            return None
        try:
            content = read_bytes(path)
            written = datetime.fromtimestamp(path.stat().st_mtime)
        except (FileError, OSError):
            return None
        return cls(path, content, written, *_replayed(content), games.notes_in(content))

    @property
    def is_filed(self) -> bool:
        return bool(self.game and self.game.over and self.notes.filed_as)

    def discard(self) -> bool:
        """Delete it, unless its table has played on since it was read. Returns whether it did."""
        with locked(self.path):
            if is_listed(self.path):
                if read_bytes(self.path) != self.content:
                    return False
                self.path.unlink()
        return True


@lru_cache(maxsize=128)
def _replayed(content: bytes) -> tuple[Game | None, tuple[str, ...]]:
    """Kept, since a list of copies is drawn again at every tap."""
    try:
        with games.opened("The copy", content) as (game, seats, _):
            return game, tuple(seat.name for seat in seats)
    except FileError:
        return None, ()


class AutomaticCopy:
    """One table's own copy. Tables of one `origin`, such as one cell, can find each other's."""

    def __init__(self, folder: Path, origin: object, lesson: int | None) -> None:
        self._folder = GameFolder(folder / ".automatic")
        self._origin = sha256(repr(origin).encode(errors="replace")).hexdigest()[:12]
        self._lesson = lesson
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
        """A game that was begun in another lesson stays that lesson's."""
        if not is_listed(self._path):  # as `is_listed` says, a removed file's name is best left
            self.leave()
        if not table.worth_keeping:
            with suppress(OSError):  # a copy too many does no harm
                self._path.unlink()
            return
        notes = table.notes
        if notes.lesson is None:
            notes = replace(notes, lesson=self._lesson)
        content = games.encode(table.game, seats_of(table), table.pad_extras, notes)
        write_atomically(self._path, content)
        if table.game.over and notes.filed_as:
            self._thin_out_finished_games()

    def _thin_out_finished_games(self) -> None:
        filed = [kept for kept in map(KeptGame.read, self.earlier()) if kept and kept.is_filed]
        for kept in filed[FINISHED_COPIES - 1 :]:
            with suppress(FileError):
                kept.discard()
