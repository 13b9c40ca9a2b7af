"""A club's folder of shared tables: its register, the open tables, and every game played there."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path

from ..club import record
from ..club.keeping import NightFolder
from ..club.pad import ScorePad
from ..room import places
from ..room.register import Person, Register
from ..rules.house import Rules
from ..rules.reading.names import stored_name
from ..storage import files, games
from ..storage.disk import cause_of
from ..storage.files import DamagedFile, FileError
from ..storage.folder import FINISHED, GameFolder
from ..storage.owned import OwnedFile
from . import saving, shared_file
from .guest_file import GuestFile
from .open_tables import MAX_TABLES, OpenTables
from .shared import Choices, SharedTable
from .shared_game import SharedGame

CLOSED = "closed"  # inside the folder: games whose table was closed before their end
UNKNOWN_PEOPLE = 10_000  # numbers that are passed over, for those in files that cannot be read
LEFT_OUT = "The club goes on without that table: to be rid of it, remove its file and start again."


class Hall:
    """A club's guests and open tables, and the `TableStore` that saves those in files."""

    def __init__(self, folder: Path, nights: Path) -> None:
        self.folder = folder
        self.nights = NightFolder(nights)
        self.unreadable: dict[int, str] = {}  # by number: why a table's file was left alone
        self.guests = GuestFile(folder)
        self._files = {
            number: OwnedFile(folder / f"table {number}.json", shared_file.KIND)
            for number in range(1, MAX_TABLES + 1)
        }
        self._played: dict[Path, set[int]] = {}  # each kept game, and who moved in it
        stored = self.guests.read()
        self.register = stored or Register()
        self.tables = OpenTables(self, self.register)
        for number, file in self._files.items():
            if file.path.exists():
                self._reopen(number, file)
        self._list_the_games()
        if not stored:  # an older one is upgraded the same way each time, till it is changed
            if self.unreadable or len(self._played) < len(self._kept_games()):
                self.register.last_number += UNKNOWN_PEOPLE
            self.guests.write_body(self.register.record())
        for shared in self.tables:
            shared.changed()  # which upgrades its file, and keeps a game that a crash left unkept

    # The register

    @contextmanager
    def changing_register(self) -> Iterator[Register]:
        yield (register := self.register.copy())
        self.guests.write_body(register.record())
        self.register = register
        self.tables.follow(register)

    def join(
        self,
        code: str,
        name: str,
        form: str = "",
        here: Collection[int] = (),
        before: Person | None = None,
    ) -> str:
        """Returns the phone's token. `here` have a page open. `before` is who it was."""
        token = self.register.token_for(code, name, form)
        if not self.register.with_token(token):
            games = (shared.playing for shared in self.tables if shared.under_way)
            played = (person for game in games for person, _ in game.seats_played())
            with self.changing_register() as register:
                if before and before.ticket:  # it no longer waits for the host's word
                    del register.people[before.number]
                in_use = {*self.tables.seated, *played, *here}
                places.add_guest(register, name, token, in_use, self.unused)
        return token

    def unused(self) -> set[int]:
        games = (shared.table for shared in self.tables if shared.table)
        playing = (person for game in games for person, _ in game.seats_played())
        busy = self.tables.seated.union(playing, *self._played.values())
        return self.register.all_but(busy, self.folder)

    # The open tables

    def _reopen(self, number: int, file: OwnedFile) -> None:
        register = self.register

        def number_at(_: int, name: str) -> int:
            return (register.named(name) or register.add(name)).number

        try:
            file.accept(content := files.read_bytes(file.path))
            with shared_file.opened(file.path, content, number_at) as body:
                for person, name in body["names"]:  # in case the register was lost
                    if person not in register.people and not register.named(name):
                        register.people[person] = Person(person, stored_name(name))
                shared = shared_file.table_of(body, file.path, self.tables, number)
            self.tables.by_number[number] = shared
            self._not_again(chain(shared.holders, *(shared.table.makers if shared.table else ())))
        except FileError as error:
            self.unreadable[number] = f"{error} {LEFT_OUT}"

    def open_table(self, rules: Rules, choices: Choices) -> SharedTable:
        return self.tables.open(rules, choices, taken=self.unreadable)

    def write(self, shared: SharedTable) -> None:
        """With its people's names, so that they keep their seats if the register is lost."""
        names = [each for each in zip(shared.sitters, shared.names, strict=True) if each[0]]
        body = shared_file.table_record(shared) | {"names": names}
        self._files[shared.number].write_body(body)

    def close_table(self, shared: SharedTable) -> None:
        shared.save()
        if shared.under_way:
            self.keep(shared.playing)
        try:
            self._files[shared.number].path.unlink()
        except OSError as error:
            raise FileError(f"The table cannot be closed because {cause_of(error)}.") from error
        del self.tables.by_number[shared.number]
        self.tables.changed(shared)

    # The games that were played

    def keep(self, table: SharedGame) -> None:
        """As a saved game, which `oh.play(game=...)` opens. A finished one joins the season."""
        if table.game.over:
            self._keep_the_night(table)
        folder = GameFolder(self.folder / (FINISHED if table.game.over else CLOSED))
        path = folder.path_of(table.name)
        body = shared_file.game_record(table, saving.seats_of(table))
        content = files.encoded(games.FORMAT, games.VERSION, body)
        if not path.exists() or files.read_bytes(path) != content:  # its date is when it ended
            files.write_atomically(path, content)
        self._played[path] = {person for person, _ in table.seats_played()}

    def _keep_the_night(self, table: SharedGame) -> None:
        """After that only its showdown and doodles follow, and not if the host has altered it."""
        night = table.pad.night
        if not table.night:
            self.nights.keep_from_screen(pad := ScorePad.of(night))
            table.night = pad.file.name if pad.file else ""
        elif table.pad_extras and (path := self.nights.folder / Path(table.night).name).exists():
            with suppress(DamagedFile):  # or the table could never be closed or dealt again
                kept = ScorePad.open(path)
                if kept.rounds == night.rounds and kept.night.source in ("", night.source):
                    kept.decorate(record.extras(night))

    def _kept_games(self) -> list[Path]:
        folders = GameFolder(self.folder / FINISHED), GameFolder(self.folder / CLOSED)
        return [path for folder in folders for path in folder.games()]

    def _list_the_games(self) -> None:
        for path in sorted(self._kept_games(), key=lambda path: path.stat().st_mtime):
            with suppress(FileError), files.reading(path, games.FORMAT, games.VERSION) as body:
                makers = set(map(int, " ".join(body["shared"]["makers"]).split()))
                self._played[path] = makers
                self._not_again(makers)

    def _not_again(self, numbers: Iterable[int]) -> None:
        """If the register was lost, a newcomer must not be given these people's games."""
        self.register.last_number = max([self.register.last_number, *numbers])

    def games_of(self, person: int) -> dict[str, str]:
        """The name and date of each kept game in which they moved, the latest first."""
        theirs = (path for path, makers in reversed(self._played.items()) if person in makers)
        dated = ((p, datetime.fromtimestamp(p.stat().st_mtime)) for p in theirs if p.exists())
        return {path.stem: f"{when.day} {when:%B %Y, %H:%M}" for path, when in dated}

    def reading_of(self, name: str) -> Callable[[], SharedGame]:
        """The work of replaying a kept game, which another process can do."""
        path = next(path for path in reversed(self._played) if path.stem == name)
        return partial(shared_file.kept_game, path, self.register)
