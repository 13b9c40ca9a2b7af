"""The one SQLite file that holds a class."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..storage.files import FileError

APPLICATION, VERSION = 0x4F48484C, 1  # "OHHL"
TABLES = (
    "CREATE TABLE class (code TEXT NOT NULL, secret TEXT NOT NULL)",
    """CREATE TABLE pupils (
        id INTEGER PRIMARY KEY AUTOINCREMENT, nickname TEXT NOT NULL, token TEXT UNIQUE,
        page TEXT NOT NULL DEFAULT '', practice BLOB)""",
    """CREATE TABLE activities (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, setup TEXT NOT NULL,
        open INTEGER NOT NULL DEFAULT 1, revealed INTEGER NOT NULL DEFAULT 0)""",
    """CREATE TABLE answers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, activity INTEGER NOT NULL REFERENCES activities,
        pupil INTEGER REFERENCES pupils ON DELETE CASCADE, entry TEXT NOT NULL)""",
    "CREATE INDEX answers_of ON answers (activity, pupil)",
    """CREATE TABLE tries (
        pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, topic TEXT NOT NULL,
        correct INTEGER NOT NULL)""",
)


@contextmanager
def transaction(path: Path, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing. The file is made by the first write, and until then reads as empty."""
    try:
        if writing and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT, 0o600))  # it holds the teacher's secret
        place = path if path.exists() and (writing or path.stat().st_size) else ":memory:"
        with closing(sqlite3.connect(place, timeout=20, isolation_level=None)) as database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _recognise(database, path)
            yield database
            database.execute("COMMIT")
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        raise FileError(f"{path} cannot be used as a class ({error}): choose another.") from error


def _recognise(database: sqlite3.Connection, path: Path) -> None:
    (application,), (version,), (changes,) = (
        database.execute(f"PRAGMA {name}").fetchone()
        for name in ("application_id", "user_version", "schema_version")
    )
    if (application, changes) == (0, 0):
        marks = f"PRAGMA application_id = {APPLICATION}", f"PRAGMA user_version = {VERSION}"
        for statement in (*marks, *TABLES):
            database.execute(statement)
    elif application != APPLICATION:
        raise FileError(f"{path} is some other program’s database: choose another name.")
    elif version > VERSION:
        raise FileError(f"{path} was saved by a newer Oh Hell Lab: upgrade to open it.")
