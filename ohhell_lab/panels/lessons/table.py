"""The table on a lesson's page."""

from ...rules.game import Game
from ...rules.house import CLASSIC, Rules
from ...storage.files import FileError, read_bytes, write_atomically
from ...table.saving import Autosave, encoded, resumed
from ...table.seats import Seats, seat_bots
from ...table.table import Table
from ..controls import stamp
from ..table.files import NextTable
from ..table.panel import TablePanel
from .learner import Learner


def lesson_table(
    learner: Learner,
    rules: Rules = CLASSIC,
    bots: Seats = "club",
    seed: int | None = None,
    *,
    dealer: int | None = None,
    speed: str = "steady",
) -> TablePanel:
    """A table that carries on with the learner's last game here, and keeps their finished ones."""
    # Not by the rules' repr, which changes whenever a house rule is added.
    name = stamp(rules.players, rules.sizes, seed, dealer)
    path = learner.games.path_of(f"table-{name}")
    first = NextTable(Table(Game.new(rules, seed, dealer=dealer), seat_bots(bots, rules.players)))
    try:
        if path.exists():
            first = NextTable(*resumed(path, read_bytes(path)))
    except FileError:
        first = NextTable(first.table, "Your last game here cannot be read, so this is new.")
    autosave = Autosave(lambda table: write_atomically(path, encoded(table)), learner.games)
    return TablePanel(first, speed, autosave=autosave)
