"""The table on a lesson's page."""

from ...rules.game import Game
from ...rules.house import CLASSIC, Rules
from ...storage.files import FileError, read_bytes, write_atomically
from ...table.saving import FinishedGame, encoded, resumed
from ...table.seats import Seats, seat_bots
from ...table.table import Table
from ..controls import stamp
from ..table.files import NextTable
from ..table.panel import TablePanel
from .learner import Learner


class LessonTable(TablePanel):
    """It carries on with the learner's last game here, and keeps finished ones for their leaks."""

    def __init__(
        self,
        learner: Learner,
        rules: Rules = CLASSIC,
        bots: Seats = "club",
        seed: int | None = None,
        *,
        dealer: int | None = None,
        speed: str = "steady",
    ) -> None:
        self._games = learner.games
        # Not by the rules' repr, which changes whenever a house rule is added.
        name = stamp(rules.players, rules.sizes, seed, dealer)
        self._path = self._games.path_of(f"table-{name}")
        arrival = NextTable(
            Table(Game.new(rules, seed, dealer=dealer), seat_bots(bots, rules.players))
        )
        try:
            if self._path.exists():
                arrival = NextTable(*resumed(self._path, read_bytes(self._path)))
        except FileError:
            arrival = NextTable(
                arrival.table, "Your last game here cannot be read, so this is new."
            )
        super().__init__(arrival, speed, None)

    def _sit(self, arrival: NextTable) -> None:
        super()._sit(arrival)
        self._finished = FinishedGame(self._games) if self.table.people else None

    def keep(self) -> None:
        try:
            write_atomically(self._path, encoded(self.table))
            self._unkept = ""
        except FileError as error:
            self._unkept = f"This game has no automatic copy. {error}"
