"""A class, as one pupil has it. Every answer goes in under their own number and no other."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from ..course.marks import Outcome, Try
from ..room.places import namesakes
from ..room.register import NOBODY
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import Rules
from ..rules.view import Move
from ..storage.backlog import now_or_later
from ..table.shared_game import SharedGame
from . import reading, records
from .activity import Activity, AnswerEntry, Kind
from .database import transaction
from .duplicate import Duplicate, as_text, moves_of
from .experiment import Experiment, tally
from .poll import Poll
from .scorecards import Scorecard, ranking

CLOSED = "Your teacher has closed this one."


class NotInClass(OhHellError):
    """Raised for a pupil whom the class does not know."""


class PupilStanding(NamedTuple):
    """Who a pupil is in the class just now. Somebody else may change any of it."""

    numbers: tuple[int, ...]  # their own, and those of any who were found to be them
    nickname: str
    rules: Rules | None  # the class's, once the teacher has chosen
    may_be: dict[int, str]  # earlier pupils of their name, until it is settled that they are not
    claimed: int | None  # which of those they have said that they are
    has_games: bool


class Pupil:
    """One pupil's access to their class's file."""

    def __init__(self, path: Path, number: int) -> None:
        self._path, self.number = path, number
        self.reread()

    def reread(self) -> None:
        """They become another pupil once the teacher has given that place back."""
        with self._as_pupil() as (database, pupil):
            register = records.register(database)
            asked = "SELECT page, game FROM practice WHERE pupil = ?"
            found: tuple[str, bytes | None] | None = database.execute(asked, [pupil]).fetchone()
        self.number = pupil
        self.folder = register.folder_of(pupil, self._path.parent)
        self.page, self.practice = found or ("", None)

    @contextmanager
    def _as_pupil(self, writing: bool = False) -> Iterator[tuple[Connection, int]]:
        with transaction(self._path, writing) as database:
            if not (pupil := records.register(database).current(self.number)):
                raise NotInClass("You are not in this class. Reload the page to join it.")
            yield database, pupil

    def standing(self) -> PupilStanding:
        with self._as_pupil() as (database, pupil):
            register, rules = records.register(database), records.house_rules(database)
            has_games = bool(_games(database, pupil))
        may_be = namesakes(register, pupil)
        nickname = register.name_of(pupil)
        claimed = register.current(register.people[pupil].claim) or None
        return PupilStanding(
            register.numbers_of(pupil), nickname, rules, may_be, claimed, has_games
        )

    def claim(self, place: int | None) -> None:
        """Ask the teacher for that earlier pupil's place, or with None, say that they are new."""
        if place is not None and place not in self.standing().may_be:
            raise OhHellError("Ask your teacher for that place.")
        with self._as_pupil(True) as (database, pupil), records.changing_register(database) as ours:
            ours.change(pupil, claim=place or NOBODY, settled=place is None)

    def now(self) -> tuple[Activity | None, list[AnswerEntry]]:
        """What the teacher has put on the screens, and this pupil's entries in it."""
        with self._as_pupil() as (database, pupil):
            if activity := records.on_screens(database):
                return activity, [a.entry for a in records.answers(database, activity, pupil)]
        return None, []

    def bid(self, activity: int, bid: object) -> list[AnswerEntry]:
        """Returns their entries, as the other answers do too."""
        with self._answering(activity, Poll) as (poll, entries):
            if entries:
                raise OhHellError(f"You have committed to {entries[0]['bid']} already.")
            entries.append({"bid": poll.checked(bid)})
        return entries

    def deal(self, activity: int, really_won: bool | None = None) -> list[AnswerEntry]:
        """One deal on the screen, or the result of one with real cards."""
        with self._answering(activity, Experiment) as (experiment, entries):
            if len(entries) >= experiment.each:
                raise OhHellError(f"That is all {experiment.each} of your deals. Watch the board.")
            entries.append(experiment.deal() if really_won is None else tally(int(really_won), 1))
        return entries

    def take_back(self, activity: int) -> list[AnswerEntry]:
        """Their last deal with real cards. One on the screen cannot be a slip."""
        with self._as_pupil(writing=True) as (database, pupil):
            experiment, _ = _open(database, activity, Experiment)
            theirs = records.answers(database, experiment, pupil)
            if not theirs or "trick" in theirs[-1].entry:
                raise OhHellError("Only a deal with real cards can be taken back.")
            database.execute("DELETE FROM answers WHERE id = ?", [theirs[-1].number])
        return [answer.entry for answer in theirs[:-1]]

    def place(self) -> tuple[Scorecard, int, int] | None:
        """Once the ranking is revealed: their scorecard, their place, and out of how many."""
        with self._as_pupil() as (database, pupil):
            if not ((activity := records.on_screens(database)) and activity.revealed):
                return None
            games = records.games(database, self._path, activity.number)
            cards = activity.setup.scorecards(records.answers(database, activity), games)
            nickname = records.register(database).name_of(pupil)
        if (card := cards.get(nickname)) is None:
            return None
        places = ranking(cards, card.seat)
        return card, places[nickname], len(places)

    def games(self) -> dict[str, str]:
        """A name and a title for each game at which they have had a seat, the latest first."""
        with self._as_pupil() as (database, pupil):
            return {f"{n} {at}": f"Activity {n}, table {at}" for n, at in _games(database, pupil)}

    def game_called(self, name: str) -> SharedGame:
        activity, table = map(int, name.split())
        with self._as_pupil() as (database, _):
            return dict(records.games(database, self._path, activity))[table]

    def move(self, activity: int, game: Game, move: Move | str) -> list[AnswerEntry]:
        """A move in a duplicate, made where `game` stands. The bots' replies are kept with it."""
        with self._answering(activity, Duplicate) as (duplicate, entries):
            if " ".join(entry.get("moves", "real") for entry in entries) != as_text(moves_of(game)):
                raise OhHellError(
                    "You have moved on from here in another window: there is no undo."
                )
            entries.append({"moves": as_text(duplicate.turn(game, move)[1])})
        return entries

    @contextmanager
    def _answering(self, number: int, kind: type[Kind]) -> Iterator[tuple[Kind, list[AnswerEntry]]]:
        """Whatever is appended to the entries is stored."""
        with self._as_pupil(writing=True) as (database, pupil):
            activity, setup = _open(database, number, kind)
            entries = [answer.entry for answer in records.answers(database, activity, pupil)]
            before = len(entries)
            yield setup, entries
            for entry in entries[before:]:
                records.add_answer(database, number, pupil, entry)

    def _note(self, write: Callable[[Connection, int], object], key: Hashable = None) -> None:
        """What they have done already. On a server they go on, even if the file is held."""

        def note() -> None:
            with self._as_pupil(writing=True) as (database, pupil):
                write(database, pupil)

        now_or_later(note, key)

    def _insert(self, statement: str, *values: object, key: Hashable = None) -> None:
        self._note(lambda database, pupil: database.execute(statement, [pupil, *values]), key)

    def tried(self, topic: str, correct: bool, question: str | None = None) -> None:
        """A try at a drill or a puzzle. Only their first at each `question` is kept."""
        self._insert("INSERT OR IGNORE INTO tries VALUES (?, ?, ?, ?)", topic, correct, question)

    def did(self, attempt: Try) -> None:
        """Something on a lesson's page. A puzzle that they missed in practice is not new there."""

        def write(database: Connection, pupil: int) -> None:
            missed = "SELECT 1 FROM tries WHERE question = ? AND pupil = ? AND NOT correct"
            if database.execute(missed, [attempt.question, pupil]).fetchone():
                reading.add_try(database, pupil, attempt._replace(outcome=Outcome.WRONG, answer=""))
            reading.add_try(database, pupil, attempt)

        self._note(write)

    def remember(self, page: str, practice: bytes | None) -> None:
        """The page that they are on and their practice game, for after a refresh."""
        if (page, practice) != (self.page, self.practice):
            statement = "INSERT OR REPLACE INTO practice VALUES (?, ?, ?)"
            self._insert(statement, page, practice, key=(self._path, self.number))
            self.page, self.practice = page, practice


def _games(database: Connection, pupil: int) -> list[tuple[int, int]]:
    return database.execute(
        f"""SELECT activity, json_extract(entry, '$.table') FROM answers WHERE set_aside = 0
        AND activity IN (SELECT activity FROM tables)
        AND {records.among(records.register(database).numbers_of(pupil))} ORDER BY id DESC"""
    ).fetchall()


def _open(database: Connection, number: int, kind: type[Kind]) -> tuple[Activity, Kind]:
    activity = records.on_screens(database)
    if not (activity and activity.number == number and activity.takes_answers):
        raise OhHellError(CLOSED)
    return activity, activity.of(kind, CLOSED)
