"""The register, activities, answers and games, as they are read from the class's file."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from sqlite3 import Connection, DatabaseError

from ..room.register import NOBODY, Register
from ..rules.house import Rules
from ..rules.reading.arguments import any_whole
from ..storage.rule_records import NewerRules, recorded_rules
from ..table import shared_file
from ..table.shared_game import SharedGame
from .activity import Activity, Answer, AnswerEntry, Setup, TableGames
from .duplicate import Duplicate
from .experiment import Experiment
from .poll import Poll
from .reading import Reading
from .schema import write_register
from .tables import Tables

KINDS: dict[str, Callable[..., Setup]] = {
    Poll.kind: Poll.recorded,
    Duplicate.kind: Duplicate.of,
    Experiment.kind: Experiment.of,
    Tables.kind: Tables.of,
    Reading.kind: Reading.of,
}
Seats = frozenset[tuple[int, int]]  # each seat at a table, and a pupil who has had it


@contextmanager
def _unless_damaged(what: str) -> Iterator[None]:
    try:
        yield
    except NewerRules:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise DatabaseError(f"{what} damaged") from error


def register(database: Connection) -> Register:
    return _register_in(database, database.total_changes)


@lru_cache(1)
def _register_in(database: Connection, _changes: int) -> Register:
    """A connection lasts for one transaction, which asks many times."""
    row = database.execute("SELECT record FROM register").fetchone()
    return _register(row[0]) if row else Register()


@lru_cache(4)
def _register(record: str) -> Register:
    with _unless_damaged("its list of pupils is"):
        return Register.of(json.loads(record))


@contextmanager
def changing_register(database: Connection) -> Iterator[Register]:
    yield (changed := register(database).copy())
    write_register(database, changed)


def activities(database: Connection, only_open: bool = False) -> list[Activity]:
    rows = database.execute(
        "SELECT id, kind, setup, open, revealed, began FROM activities WHERE open >= ? ORDER BY id",
        [only_open],
    )
    return [
        Activity(n, _setup(kind, setup), bool(up), steps, _time(began))
        for n, kind, setup, up, steps, began in rows
    ]


def _time(stored: str | None) -> datetime | None:
    with _unless_damaged("a date in it is"):
        return None if stored is None else datetime.fromisoformat(stored)


def on_screens(database: Connection) -> Activity | None:
    return next(iter(activities(database, only_open=True)), None)


@lru_cache(64)
def _setup(kind: str, record: str) -> Setup:
    with _unless_damaged(f"a {kind} in it is"):
        return KINDS[kind](**json.loads(record))


def house_rules(database: Connection) -> Rules | None:
    """None until the teacher has chosen some."""
    row = database.execute("SELECT rules FROM house").fetchone()
    return _rules(row[0]) if row else None


@lru_cache(8)
def _rules(record: str) -> Rules:
    with _unless_damaged("its house rules are"):
        return recorded_rules(json.loads(record))


def among(pupils: Collection[int]) -> str:
    return f"pupil IN ({', '.join(f'{number:d}' for number in pupils)})"


def answers(database: Connection, activity: Activity, pupil: int = NOBODY) -> list[Answer]:
    """Those that count: everybody's, or one pupil's."""
    whose = among(register(database).numbers_of(pupil)) if pupil else "1"
    return next(_tries(database, activity, f"set_aside = 0 AND {whose}"), [])


def second_tries(database: Connection, activity: Activity) -> list[list[Answer]]:
    """The answers of each try that was put aside when two pupils were found to be one."""
    return list(_tries(database, activity, "set_aside != 0"))


def _tries(database: Connection, activity: Activity, which: str) -> Iterator[list[Answer]]:
    name_of = register(database).name_of
    rows = database.execute(
        f"""SELECT set_aside, id, pupil, entry FROM answers WHERE activity = ? AND {which}
        ORDER BY set_aside, id""",
        [activity.number],
    ).fetchall()
    for _, theirs in groupby(rows, key=lambda row: row[0]):
        with _unless_damaged(f"an answer to activity {activity.number} is"):
            found = [
                Answer(n, name_of(by) or None, _entry(entry).copy()) for _, n, by, entry in theirs
            ]
            activity.setup.check(found)
        yield found


@lru_cache(8192)
def _entry(text: str) -> AnswerEntry:
    """Its numbers are used as they are stored, so 2.0 is read as 2."""
    return dict(json.loads(text, parse_float=lambda n: any_whole(float(n), "A number")))


def add_answer(database: Connection, activity: int, pupil: int | None, entry: AnswerEntry) -> None:
    database.execute(
        "INSERT INTO answers (activity, pupil, entry) VALUES (?, ?, ?)",
        [activity, pupil, json.dumps(entry, ensure_ascii=False)],
    )


def seats(database: Connection, activity: int) -> dict[int, Seats]:
    """By table. Taking a seat is a pupil's answer."""
    asked = "SELECT pupil, entry FROM answers WHERE activity = ? AND set_aside = 0"
    found: dict[int, Seats] = {}
    with _unless_damaged(f"an answer to activity {activity} is"):
        for pupil, text in database.execute(asked, [activity]).fetchall():
            table, seat = map(_entry(text).__getitem__, ("table", "seat"))
            found[table] = found.get(table, frozenset()) | {(seat, pupil)}
    return found


def tables(database: Connection, activity: int) -> list[tuple[int, bytes, Seats]]:
    asked = "SELECT number, record FROM tables WHERE activity = ? ORDER BY number"
    rows = database.execute(asked, [activity]).fetchall()
    taken = seats(database, activity) if rows else {}
    return [(number, record, taken.get(number, frozenset())) for number, record in rows]


def games(database: Connection, path: Path, activity: int) -> TableGames:
    """Only to be looked at, since all who ask are given the same ones."""
    people, stored = register(database), tables(database, activity)
    return tuple((n, _game(path, record, taken, people)) for n, record, taken in stored)


@lru_cache(128)
def _game(path: Path, record: bytes, taken: Seats, people: Register) -> SharedGame:
    with opened(path, record, taken) as body:
        return shared_file.game_of(body["game"], path, people)


def opened(path: Path, record: bytes, taken: Seats) -> AbstractContextManager[shared_file.Body]:
    """An older table has only nicknames, which may be out of date, but its seats are answers."""
    return shared_file.opened(path, record, lambda seat, _: dict(taken).get(seat, NOBODY))
