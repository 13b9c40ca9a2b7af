"""The table on a lesson's page."""

from contextlib import suppress

from ...course.lessons import game_step
from ...course.marks import Outcome, Try
from ...rules.game import Game
from ...rules.house import CLASSIC, Rules
from ...rules.reading.named_rules import as_rules
from ...storage.files import FileError, locked, read_bytes, write_atomically
from ...storage.home import MY_LESSONS
from ...table.saving import Autosave, encoded, game_name
from ...table.seats import Seats, seat_bots
from ...table.table import Table
from ..controls import stamp
from ..table.files import NextTable
from ..table.panel import TablePanel
from .learner import Learner


def lesson_table(
    learner: Learner,
    rules: Rules | str = CLASSIC,
    bots: Seats = "club",
    seed: int | None = None,
    *,
    dealer: int | None = None,
    speed: str = "steady",
) -> TablePanel:
    """A table that carries on with the learner's last game here, and keeps their finished ones."""
    rules = as_rules(rules)
    # Not by the rules' repr, which changes whenever a house rule is added.
    name = stamp(rules.players, rules.sizes, seed, dealer)
    if learner.lesson and learner.lesson.file.startswith(MY_LESSONS):
        # A teacher's tables may differ in nothing else. A position's text names its rules.
        name = stamp(name, learner.lesson.file, Game.new(rules, 0).view().text, bots)
    path = learner.games.path_of(f"table-{name}")
    first = NextTable(Table(Game.new(rules, seed, dealer=dealer), seat_bots(bots, rules.players)))
    is_unread = False

    def unreadable(_: FileError) -> None:
        nonlocal is_unread
        is_unread = True
        panel.remark = "Your last game here cannot be read, so this is new."

    def write_copy(table: Table) -> None:
        nonlocal is_unread
        if is_unread:  # a newer release may yet read it
            with locked(path), suppress(FileNotFoundError):
                path.rename(path.with_stem(f"{path.stem} {game_name()}"))
            is_unread = False
        write_atomically(path, encoded(table))
        if table.game.over and learner.lesson:
            learner.tried(Try(game_step(learner.lesson.file), Outcome.DONE))

    panel = TablePanel(first, speed, autosave=Autosave(write_copy, learner.games))
    if path.exists():
        try:
            panel.reopen(str(path), read_bytes(path), unreadable)
        except FileError as error:
            unreadable(error)
    return panel
