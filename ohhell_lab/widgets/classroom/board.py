"""Playing a duplicate: the table with no undo, no hint and no second game."""

from ...bots.bot import bot
from ...classroom.duplicate import SEAT
from ...course.cases import NAMES
from ...draw.markup import Markup, joined
from ...rules.board import Move
from ...rules.errors import IllegalMove
from ...rules.game import Game
from ...rules.view import read_move
from ..panel import Panel
from ..table import commentary, stage
from ..table.sitting import Sitting

PACE = 600  # milliseconds a move


class DuplicateBoard(Panel):
    sitting: Sitting | None = None

    def store(self, game: Game, move: Move) -> None:
        """Called before a move is shown, so that a refresh cannot take it back."""
        raise NotImplementedError

    def sit(self, game: Game) -> None:
        self.sitting = Sitting(game, [None, *[bot("club")] * 3], ["You", *NAMES[:3]])

    def board(self, sitting: Sitting, ending: Markup) -> Markup:
        return stage.stage(sitting, self.problem, joined(ending, stage.scores(sitting)))

    def announcement(self) -> str:
        sitting = self.sitting
        return f"{commentary.latest(sitting)} {commentary.prompt(sitting)}" if sitting else ""

    def pause(self) -> int | None:
        return self.sitting.pause(PACE) if self.sitting else None

    def on_tick(self, _: str) -> None:
        if self.sitting:
            self.sitting.move_bot()

    def on_move(self, value: str) -> None:
        moment, _, text = value.rpartition(" ")
        if self.sitting and moment == stage.moment(self.sitting):
            move = read_move(text)
            if reason := self.sitting.round.view(SEAT).refusal(move):
                raise IllegalMove(reason)
            self.store(self.sitting.game, move)
            self.sitting.move(move)

    def on_next(self, _: str) -> None:
        if self.sitting:
            self.sitting.next_round()
