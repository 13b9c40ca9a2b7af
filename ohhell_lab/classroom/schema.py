"""The tables in a class's file, and the upgrade from its earlier versions."""

import json
from sqlite3 import Connection, DatabaseError

from ..room.register import NOBODY, Person, Register

APPLICATION, VERSION = 0x4F48484C, 3  # "OHHL"
PUPIL = "pupil INTEGER NOT NULL"  # the number under which they did it, whoever they are now
TABLES = (
    "register (record TEXT NOT NULL)",
    "house (rules TEXT NOT NULL)",
    """activities (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, setup TEXT NOT NULL,
        open INTEGER NOT NULL DEFAULT 1, revealed INTEGER NOT NULL DEFAULT 0, began TEXT)""",
    # The answers of a try that does not count share a number in `set_aside`.
    """answers (
        id INTEGER PRIMARY KEY AUTOINCREMENT, activity INTEGER NOT NULL, pupil INTEGER,
        entry TEXT NOT NULL, set_aside INTEGER NOT NULL DEFAULT 0)""",
    """tables (
        activity INTEGER NOT NULL, number INTEGER NOT NULL, record BLOB NOT NULL,
        PRIMARY KEY (activity, number))""",
    f"practice ({PUPIL} PRIMARY KEY, page TEXT NOT NULL, game BLOB)",
    f"""tries (
        {PUPIL}, topic TEXT NOT NULL, correct INTEGER NOT NULL, question TEXT,
        UNIQUE (question, pupil))""",
    # In the order in which they were made, on which the marks depend.
    f"""lesson_tries (
        id INTEGER PRIMARY KEY, {PUPIL}, step TEXT NOT NULL, outcome TEXT NOT NULL,
        answer TEXT NOT NULL, part TEXT NOT NULL, UNIQUE (step, pupil, part, outcome, answer))""",
)
OF_PUPILS = "answers", "practice", "tries", "lesson_tries"
# The version that first had some rows, the table that they go to, and where they come from.
CARRIED_OVER = (
    (1, "activities", "*, NULL FROM old_activities"),
    (1, "answers", "*, 0 FROM old_answers"),
    (1, "practice", "id, page, practice FROM old_pupils"),
    (1, "tries", "*, NULL FROM old_tries"),
    (2, "answers", "* FROM old_second_tries"),
    *((2, n, f"* FROM old_{n}") for n in ("house", "tables")),
    (2, "lesson_tries", "NULL, pupil, step, 'wrong', answer, '' FROM old_wrong_answers"),
    (2, "lesson_tries", "NULL, pupil, step, 'done', '', '' FROM old_steps_done"),
)


def upgrade(database: Connection, version: int) -> None:
    """Version 0 is an empty file."""
    ours = "SELECT name FROM sqlite_master WHERE type = 'table' AND name IN ({})"
    names = [table.split()[0] for table in TABLES]
    names += ["class", "pupils", "tokens", "claims", "second_tries", "steps_done", "wrong_answers"]
    old = [name for (name,) in database.execute(ours.format(",".join("?" * len(names))), names)]
    for name in old:
        database.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    for table in TABLES:
        database.execute(f"CREATE TABLE {table}")
    database.execute("CREATE INDEX answers_by ON answers (activity, pupil)")
    for since, table, rows in CARRIED_OVER:
        if version >= since:
            database.execute(f"INSERT INTO {table} SELECT {rows} ORDER BY rowid")
    if version:
        write_register(database, _old_register(database, version))
    for name in old:
        database.execute(f"DROP TABLE old_{name}")
    database.execute(f"PRAGMA application_id = {APPLICATION}")
    database.execute(f"PRAGMA user_version = {VERSION}")


def write_register(database: Connection, register: Register) -> None:
    try:
        record = json.dumps(register.record(), ensure_ascii=False)
    except TypeError as error:
        raise DatabaseError("its list of pupils is damaged") from error
    # Only if it differs, so that a class still opens on a full disk.
    if not database.execute("SELECT 1 FROM register WHERE record = ?", [record]).fetchone():
        database.execute("INSERT OR REPLACE INTO register (rowid, record) VALUES (1, ?)", [record])


def _old_register(database: Connection, version: int) -> Register:
    register = Register(*database.execute("SELECT code, secret FROM old_class").fetchone() or ())
    tokens = list(database.execute("SELECT token, id FROM old_pupils WHERE token IS NOT NULL"))
    claims = {}  # None for one who is new, or was refused
    if version > 1:
        tokens += database.execute("SELECT token, pupil FROM old_tokens")
        claims = dict(database.execute("SELECT pupil, place FROM old_claims"))
    for number, name in database.execute("SELECT id, nickname FROM old_pupils ORDER BY id"):
        browsers = {token: 0 for token, whose in tokens if whose == number}
        claim = claims.get(number, NOBODY)
        register.people[number] = Person(number, name, browsers, claim or NOBODY, claim is None)
    given = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'old_pupils'"
    (register.last_number,) = database.execute(given).fetchone()
    return register
