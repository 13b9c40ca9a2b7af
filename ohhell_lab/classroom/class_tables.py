"""The open tables of one activity, which are kept in the class's file."""

import random
from collections.abc import Callable, Collection
from pathlib import Path

from ..storage import files
from ..table import shared_file
from ..table.open_tables import OpenTables
from ..table.shared import SharedTable
from ..table.shared_game import SharedGame
from . import records
from .activity import Activity
from .database import transaction
from .tables import Tables


class ClassTables:
    """The open tables of one activity, and the `TableStore` that saves them in the class's file."""

    def __init__(self, path: Path, activity: Activity) -> None:
        self._path, self._number = path, activity.number
        self.setup = activity.of(Tables, "This activity has no tables.")
        self._written: dict[int, tuple[int, ...]] = {}  # each table's holders
        with transaction(path) as database:
            self.tables = OpenTables(self, records.register(database))
            for number, record, taken in records.tables(database, activity.number):
                with records.opened(path, record, taken) as body:
                    shared = shared_file.table_of(body, path, self.tables, number)
                self.tables.by_number[number] = shared
        self.tables.follow(self.tables.register)  # two pupils may have been made one meanwhile

    def open_tables_for(self, pupils: Collection[int]) -> None:
        setup, shuffled = self.setup, random.sample(sorted(pupils), len(pupils))
        for company in setup.seating(shuffled, len(self.tables.by_number)):
            self.tables.open(setup.rules, setup.choices, company, setup.seed, setup.dealer)

    def write(self, shared: SharedTable) -> None:
        body = shared_file.table_record(shared)
        row = self._number, shared.number, files.encoded(*shared_file.KIND, body)
        with transaction(self._path, writing=True) as database:
            database.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)
            if shared.holders != self._written.get(shared.number):
                known = records.seats(database, self._number).get(shared.number, frozenset())
                for seat, pupil in enumerate(shared.holders):
                    if records.register(database).current(pupil) and (seat, pupil) not in known:
                        entry = {"table": shared.number, "seat": seat}
                        records.add_answer(database, self._number, pupil, entry)
        self._written[shared.number] = shared.holders

    def keep(self, table: SharedGame) -> None:
        """A class's table is never closed or dealt again, so its game stays with it."""


TablesOf = Callable[[Activity], ClassTables]  # the one that a server holds, which all pages share
