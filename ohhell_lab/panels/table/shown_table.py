"""A table as one screen has it: which round is on show, and whose cards."""

from ...rules.errors import IllegalMove
from ...rules.game import Game
from ...rules.round import Round
from ...rules.view import Move, View
from ...table.table import Table


class ShownTable:
    """A table on a screen that all its people share, passing it from one to the next."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.names = table.names
        self.people = table.people
        self.seat = self.people[0] if self.people else 0  # whose side of the table is shown
        self.number = len(table.game.rounds) - 1  # the round on show, counted from 0
        self._uncovered = False

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def game_names(self) -> list[str]:
        """What to call each seat beside its score for the whole game."""
        return self.names

    @property
    def round(self) -> Round:
        return self.game.rounds[self.number]

    @property
    def scoring(self) -> bool:
        """Is a finished round on show? It stays, with the scores, until the next is asked for."""
        return self.round.over

    @property
    def covered(self) -> bool:
        """Is the hand hidden? People who share a screen must ask to see theirs, on their turn."""
        return len(self.people) > 1 and not self._uncovered

    @property
    def view(self) -> View:
        return self.round.view(self.seat) if self.scoring else self.game.view(self.seat)

    @property
    def person_to_move(self) -> bool:
        return self.round.turn in self.people

    @property
    def bot_to_move(self) -> bool:
        return not self.scoring and not self.person_to_move

    def cover(self) -> None:
        self._uncovered = False

    def uncover(self) -> None:
        if (turn := self.round.turn) is not None and self.person_to_move:
            self.seat, self._uncovered = turn, True

    def move(self, position: str, move: Move) -> None:
        """A move by the person whose cards are on show."""
        if self.covered or not self.person_to_move:
            raise IllegalMove("It is not your turn yet.")
        self.table.move(self.seat, position, move)
        self._uncovered = self.round.turn == self.seat

    def next_round(self) -> None:
        self.number = len(self.game.rounds) - 1

    def undo(self) -> None:
        self.table.undo()
        self.next_round()
        self.cover()
