"""The table at which a pupil plays a duplicate."""

from collections.abc import Callable

from ..bots.bot import bot
from ..rules.game import Game
from ..rules.view import Move
from ..table.seats import seat_bots
from ..table.table import Table
from .duplicate import SEAT, Duplicate


class DuplicateTable(Table):
    """The table at which one pupil plays a duplicate."""

    def __init__(
        self, duplicate: Duplicate, game: Game, store: Callable[[Game, Move], object]
    ) -> None:
        """`store` gets each of the pupil's moves before it is made, so a refresh cannot undo it."""
        super().__init__(game, seat_bots(bot("club"), game.rules.players))
        self.duplicate, self._store = duplicate, store

    def _after(self, seat: int, move: Move) -> Game:
        if seat == SEAT:
            self._store(self.game, move)
        return self.duplicate.replay([move], self.game)
