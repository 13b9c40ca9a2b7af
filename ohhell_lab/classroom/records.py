"""Activities, answers and pupils, as they are read from and added to the class's file."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple

from ..rules.errors import OhHellError, whole
from ..rules.game import Game
from ..storage.games import MAX_NAME, name_key, player_name
from .duplicate import Duplicate
from .experiment import Experiment, tally
from .poll import Poll

MAX_PUPILS = 200
Setup = Poll | Duplicate | Experiment
KINDS: dict[str, Callable[..., Setup]] = {
    kind.kind: kind.of for kind in (Poll, Duplicate, Experiment)
}


@dataclass(frozen=True)
class Activity:
    number: int
    setup: Setup
    open: bool  # on the pupils' screens; at most one is
    revealed: int  # how many of its steps

    @property
    def takes_answers(self) -> bool:
        """Knowing the exact chance cannot change a deal, but it could change a bid."""
        return self.open and (not self.revealed or isinstance(self.setup, Experiment))


class Answer(NamedTuple):
    number: int
    nickname: str | None  # None for a show of hands
    entry: dict[str, Any]


@lru_cache(64)
def _setup(kind: str, record: str) -> Setup:
    try:
        return KINDS[kind](**json.loads(record))
    except (KeyError, TypeError, ValueError) as error:
        raise DatabaseError(f"a {kind} in it is damaged") from error


def activities(database: Connection, only_open: bool = False) -> list[Activity]:
    rows = database.execute(
        "SELECT id, kind, setup, open, revealed FROM activities WHERE open >= ? ORDER BY id",
        [only_open],
    )
    return [Activity(n, _setup(kind, setup), bool(up), steps) for n, kind, setup, up, steps in rows]


def answers(database: Connection, activity: Activity, pupil: int | None = None) -> list[Answer]:
    rows = database.execute(
        """SELECT answers.id, nickname, entry FROM answers LEFT JOIN pupils ON pupils.id = pupil
        WHERE activity = :activity AND (:pupil IS NULL OR pupil = :pupil) ORDER BY answers.id""",
        {"activity": activity.number, "pupil": pupil},
    )
    try:
        found = [Answer(number, nickname, json.loads(entry)) for number, nickname, entry in rows]
        _check(activity.setup, found)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DatabaseError(f"an answer to activity {activity.number} is damaged") from error
    return found


def _check(setup: Setup, found: list[Answer]) -> None:
    if isinstance(setup, Duplicate):
        games(setup, found)
    for _, _, entry in found:
        if isinstance(setup, Poll):
            whole(entry.get("hands", 1), "A count", 1, MAX_PUPILS)
            setup.checked(entry["bid"])
        elif isinstance(setup, Experiment):
            tally(entry["wins"], entry["deals"])


def games(duplicate: Duplicate, found: Sequence[Answer]) -> dict[str, Game]:
    """Each nickname's game so far."""
    turns: dict[str, tuple[str, ...]] = {}
    for _, nickname, entry in found:
        turns[nickname or ""] = (*turns.get(nickname or "", ()), entry["moves"])
    return {nickname: _game(duplicate, theirs) for nickname, theirs in turns.items()}


@lru_cache(4096)
def _game(duplicate: Duplicate, turns: tuple[str, ...]) -> Game:
    """From the turn before, which is remembered: the teacher's page asks every second."""
    if not turns:
        return duplicate.replay()
    return duplicate.replay(turns[-1].split(), _game(duplicate, turns[:-1]))


def add_answer(
    database: Connection, activity: int, pupil: int | None, entry: dict[str, Any]
) -> None:
    database.execute(
        "INSERT INTO answers (activity, pupil, entry) VALUES (?, ?, ?)",
        [activity, pupil, json.dumps(entry, ensure_ascii=False)],
    )


def pupils(database: Connection) -> dict[int, str]:
    return dict(database.execute("SELECT id, nickname FROM pupils ORDER BY id"))


def add_pupil(database: Connection, nickname: str, token: str | None) -> int:
    """A second Sam becomes Sam 2."""
    nickname, taken = player_name(nickname), set(map(name_key, pupils(database).values()))
    if len(taken) >= MAX_PUPILS:
        raise OhHellError(f"This class has reached the limit of {MAX_PUPILS} pupils.")
    spellings = (f"{nickname[: MAX_NAME - 4].strip()} {n}" if n > 1 else nickname for n in count(1))
    free = next(spelling for spelling in spellings if name_key(spelling) not in taken)
    added = database.execute("INSERT INTO pupils (nickname, token) VALUES (?, ?)", [free, token])
    return added.lastrowid or 0
