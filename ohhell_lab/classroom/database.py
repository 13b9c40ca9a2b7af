"""The one SQLite file that holds a class.

It keeps the rollback journal, although a reader then holds up every write. A write-ahead log would
leave the latest answers in a second file, where a teacher who copies the class would miss them.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ..storage import backlog, disk, locks
from ..storage.files import FileError, HeldFile, closed_to_us, too_new, unwritable
from ..storage.rule_records import NewerRules
from .schema import APPLICATION, VERSION, upgrade

WAIT = 20  # seconds, in a notebook or a script


@contextmanager
def transaction(path: Path, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing. The file is made by the first write, and until then reads as empty."""
    try:
        if writing and (waiting := backlog.current.get()) and waiting.goes_first(path):
            raise BlockingIOError
        if writing and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT, 0o600))  # it holds the teacher's secret
        if path.exists() and path.stat().st_size == 1:  # SQLite would take it for an empty file
            raise sqlite3.DatabaseError("file is not a database")
        place = path if path.exists() and (writing or path.stat().st_size) else ":memory:"
        with ExitStack() as connections:
            database = connections.enter_context(_connected(place))
            database.execute("PRAGMA temp_store = MEMORY")
            _in_turn(database, "BEGIN IMMEDIATE" if writing else "BEGIN")
            _in_turn(database, "PRAGMA schema_version")  # a reader takes its lock only now
            if (version := _version(database, path)) < VERSION:
                if not writing:  # reading leaves an older file as it is
                    older, database = database, connections.enter_context(_connected(":memory:"))
                    older.backup(database)
                    database.execute("BEGIN")
                upgrade(database, version)
            yield database
            _in_turn(database, "COMMIT")
            if writing:
                backlog.note_a_write()
    except BlockingIOError as error:
        held = f"Another program is using {path.name}: close it there, or try again in a moment."
        raise HeldFile(held, path) from error
    except NewerRules as error:
        raise too_new(path) from error
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        if cause := _fault_of_the_disk(error, path, writing):
            raise unwritable(path, cause) from error
        if os.path.isfile(path) and not os.access(path, os.R_OK):  # noqa: PTH113
            raise closed_to_us(path) from error
        cure = "put back a copy of it, or keep it and start a class under another name"
        raise FileError(f"{path} cannot be used as a class ({error}): {cure}.") from error


def _connected(place: Path | str) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(place, timeout=0, isolation_level=None))


def _in_turn(database: sqlite3.Connection, statement: str) -> None:
    """For a statement that takes a lock. SQLite's own wait would stall a server."""

    def attempt() -> None:
        try:
            database.execute(statement).fetchall()
        except sqlite3.OperationalError as error:
            if _code_of(error) == sqlite3.SQLITE_BUSY:
                raise BlockingIOError from error
            raise

    locks.keep_trying(attempt, WAIT)


def _code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest only refines it


def _fault_of_the_disk(error: Exception, path: Path, writing: bool) -> str | None:
    """A teacher who is told that a sound class is damaged may well throw it away."""
    if isinstance(error, OSError):
        return disk.cause_of(error) if writing else None
    code = _code_of(error)
    if code == sqlite3.SQLITE_FULL:
        return disk.FULL
    vague = sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR
    if not writing or code not in vague:
        return None
    with suppress(OSError):
        if cause := disk.why_read_only(path):
            return cause
        if not os.access(path.resolve().parent, os.W_OK):  # SQLite keeps its journal there
            return disk.READ_ONLY_FOLDER
        if not shutil.disk_usage(path).free:
            return disk.FULL
    return f"the disk refused ({error}): check that it is connected and has room"


def _version(database: sqlite3.Connection, path: Path) -> int:
    """That of an empty file is 0."""
    (application,), (version,), (changes,) = (
        database.execute(f"PRAGMA {name}").fetchone()
        for name in ("application_id", "user_version", "schema_version")
    )
    if (application, version, changes) == (0, 0, 0):
        return 0
    if application != APPLICATION or version < 1:
        raise FileError(f"{path} is some other program’s database: choose another name.")
    if version > VERSION:
        raise too_new(path)
    return int(version)
