"""A class, as one pupil has it. Every answer goes in under the token's name and no other."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from ..rules.board import Move
from ..rules.errors import OhHellError
from ..rules.game import Game
from . import records
from .database import transaction
from .duplicate import Duplicate, as_text, moves_of
from .experiment import Experiment, tally
from .poll import Poll
from .records import Activity

Kind = TypeVar("Kind", Poll, Duplicate, Experiment)


class NotInClass(OhHellError):
    """A token that the class does not know."""


class Pupil:
    def __init__(self, path: Path, token: str) -> None:
        self._path, self._token = path, token
        with self._as_pupil() as (database, pupil):
            asked = "SELECT nickname, page, practice FROM pupils WHERE id = ?"
            found: tuple[str, str, bytes | None] = database.execute(asked, [pupil]).fetchone()
        self.nickname, self.page, self.practice = found

    @contextmanager
    def _as_pupil(self, writing: bool = False) -> Iterator[tuple[Connection, int]]:
        with transaction(self._path, writing) as database:
            found = database.execute("SELECT id FROM pupils WHERE token = ?", [self._token])
            if (row := found.fetchone()) is None:
                raise NotInClass("You are not in this class. Reload the page to join it.")
            yield database, row[0]

    def now(self) -> tuple[Activity | None, list[dict[str, Any]]]:
        """What the teacher has put on the screens, and this pupil's entries in it."""
        with self._as_pupil() as (database, pupil):
            for activity in records.activities(database, only_open=True):
                return activity, [a.entry for a in records.answers(database, activity, pupil)]
        return None, []

    def bid(self, activity: int, bid: object) -> None:
        with self._answering(activity, Poll) as (poll, entries):
            if entries:
                raise OhHellError(f"You have committed to {entries[0]['bid']} already.")
            entries.append({"bid": poll.checked(bid)})

    def deal(self, activity: int, really_won: bool | None = None) -> None:
        """One deal on the screen, or the result of one with real cards."""
        with self._answering(activity, Experiment) as (experiment, entries):
            if len(entries) >= experiment.each:
                raise OhHellError(f"That is all {experiment.each} of your deals. Watch the board.")
            entries.append(experiment.deal() if really_won is None else tally(int(really_won), 1))

    def move(self, activity: int, game: Game, move: Move | str) -> None:
        """A move in a duplicate, made where `game` stands. The bots' replies are kept with it."""
        with self._answering(activity, Duplicate) as (duplicate, entries):
            if " ".join(entry["moves"] for entry in entries) != as_text(moves_of(game)):
                raise OhHellError(
                    "You have moved on from here in another window: there is no undo."
                )
            entries.append({"moves": as_text(duplicate.turn(game, move)[1])})

    @contextmanager
    def _answering(
        self, number: int, kind: type[Kind]
    ) -> Iterator[tuple[Kind, list[dict[str, Any]]]]:
        """Whatever is appended to the entries is stored."""
        with self._as_pupil(writing=True) as (database, pupil):
            found = [a for a in records.activities(database, only_open=True) if a.number == number]
            if not (found and found[0].takes_answers and isinstance(found[0].setup, kind)):
                raise OhHellError("Your teacher has closed this one.")
            entries = [answer.entry for answer in records.answers(database, found[0], pupil)]
            before = len(entries)
            yield found[0].setup, entries
            for entry in entries[before:]:
                records.add_answer(database, number, pupil, entry)

    def tried(self, topic: str, correct: bool) -> None:
        """A first try at a drill or a puzzle."""
        with self._as_pupil(writing=True) as (database, pupil):
            database.execute("INSERT INTO tries VALUES (?, ?, ?)", [pupil, topic, correct])

    def remember(self, page: str, practice: bytes | None) -> None:
        """The page that they are on and their practice game, for after a refresh."""
        if (page, practice) != (self.page, self.practice):
            with self._as_pupil(writing=True) as (database, pupil):
                change = "UPDATE pupils SET page = ?, practice = ? WHERE id = ?"
                database.execute(change, [page, practice, pupil])
            self.page, self.practice = page, practice
