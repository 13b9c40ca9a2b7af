"""A game in progress with people and bots in its seats. It knows nothing of widgets."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from ...bots.bot import LEVELS, Bot, BotLike, as_bot
from ...rules.board import Move
from ...rules.errors import IllegalMove, OhHellError, listed
from ...rules.game import Game
from ...rules.round import Round
from ...rules.view import View
from ...storage import games
from ...storage.files import as_path, write_atomically

NAMES = (
    *("Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"),
    *("Kit", "Lou", "Max", "Nia", "Oz", "Pia", "Quin", "Ray", "Sol", "Tam"),
)
PERSON = "person"
TRICK_PAUSE = 2.4  # a finished trick stays in view for this many moves' time
Seats = BotLike | Sequence[BotLike | None]


def seat_bots(bots: Seats, players: int) -> list[Bot | None]:
    """Who sits where; None is a person. Unless every seat is listed, you take seat 0."""
    kinds = (
        [bots] * (players - 1) if isinstance(bots, str) or callable(bots) else listed(bots, "bots")
    )
    if len(kinds) not in (players - 1, players):
        raise OhHellError(
            f"With {players} players, list {players - 1} bots to face you, or all {players} seats "
            f"with None for each person."
        )
    seated = [None if kind in (None, PERSON) else as_bot(kind) for kind in kinds]
    return [None] * (players - len(kinds)) + seated


def default_names(bots: Sequence[Bot | None]) -> list[str]:
    people = [seat for seat, bot in enumerate(bots) if bot is None]
    names = iter(NAMES)
    return ["You" if people == [seat] else next(names) for seat in range(len(bots))]


class Sitting:
    def __init__(
        self, game: Game, bots: Sequence[Bot | None], names: Iterable[str] | None = None
    ) -> None:
        self.game, self.bots = game, list(bots)
        self.names = list(games.player_names(default_names(bots) if names is None else names))
        if len(self.names) != len(bots):
            raise OhHellError(f"Give each of the {len(bots)} players a name of their own.")
        self.people = [seat for seat, bot in enumerate(bots) if bot is None]
        self.seat = self.people[0] if self.people else 0  # whose side of the table is shown
        self.scoring = game.over  # a finished round is on show, with the score sheet
        self._uncovered = False
        self._saved: Game | None = None

    @property
    def number(self) -> int:
        """The round on show, counted from 0."""
        return len(self.game.rounds) - 1 - (self.scoring and not self.game.over)

    @property
    def round(self) -> Round:
        return self.game.rounds[self.number]

    @property
    def covered(self) -> bool:
        """People who share a screen see their cards only on their turn, and after asking."""
        return len(self.people) > 1 and not self._uncovered

    @property
    def view(self) -> View:
        return self.round.view(self.seat)

    @property
    def person_to_move(self) -> bool:
        return self.round.turn in self.people

    @property
    def bot_to_move(self) -> bool:
        return not self.scoring and not self.person_to_move

    @property
    def unsaved(self) -> bool:
        """Is there an unfinished game that somebody would be sorry to lose?"""
        return not self.game.over and self.game != self._saved and self.can_undo

    @property
    def can_undo(self) -> bool:
        return self._last_move_by_a_person() is not None

    def opponents(self, seat: int) -> Bot:
        """Whom advice for this seat should assume: the commonest bot, and strong for a person."""
        others = [bot or as_bot("strong") for n, bot in enumerate(self.bots) if n != seat]
        names = [bot.name for bot in others]
        return max(others, key=lambda bot: names.count(bot.name)).stand_in

    def pause(self, pace: int) -> int | None:
        """Milliseconds until a bot should move, if one is to."""
        lingering = not self.round.bidding and not self.round.trick
        return round(pace * (TRICK_PAUSE if lingering else 1)) if self.bot_to_move else None

    def uncover(self) -> None:
        if (turn := self.round.turn) is not None and self.person_to_move:
            self.seat, self._uncovered = turn, True

    def move(self, move: Move) -> None:
        """A move by the person whose cards are on show."""
        if self.covered or not self.person_to_move:
            raise IllegalMove("It is not your turn yet.")
        self._make(move)

    def move_bot(self) -> None:
        if self.bot_to_move and (bot := self.bots[self.round.turn or 0]):
            # Seeded by the position, so that undoing or resuming gives the same reply.
            rng = np.random.default_rng([self.game.seed, self.number, len(self.round.moves)])
            self._make(bot.choose(self.game.view(), rng))

    def next_round(self) -> None:
        self.scoring = self.game.over

    def undo(self) -> None:
        """Back to just before the last move that a person made."""
        if (last := self._last_move_by_a_person()) is None:
            raise OhHellError("There is no move of yours to undo yet.")
        self.game, self.scoring = self.game.rewind(*last), False
        self._uncovered = False

    def encoded(self) -> bytes:
        seats = zip(self.names, self.bots, strict=True)
        return games.encode(
            self.game, [games.Seat(name, bot.name if bot else None) for name, bot in seats]
        )

    def save(self, path: str | Path) -> None:
        write_atomically(as_path(path), self.encoded())
        self._saved = self.game

    @classmethod
    def resume(
        cls, path: str | Path, bots: Seats | None = None, content: bytes | None = None
    ) -> tuple["Sitting", str]:
        """The saved game, and a remark if a bot had to be replaced."""
        game, seats = games.load_with_seats(path, content)
        names, remark = [seat.name for seat in seats] or None, ""
        if bots is None and seats:
            bots = [s.bot if s.bot is None or s.bot in LEVELS else "club" for s in seats]
            if missing := [s.name for s in seats if s.bot is not None and s.bot not in LEVELS]:
                remark = f"A file cannot hold your own bot, so club plays for {', '.join(missing)}."
        sitting = cls(game, seat_bots(bots or "club", game.rules.players), names)
        sitting._saved = game
        return sitting, remark

    def _make(self, move: Move) -> None:
        number = self.number
        self.game = self.game.after(move)
        self.scoring = self.game.rounds[number].over
        self._uncovered &= self.round.turn == self.seat

    def _last_move_by_a_person(self) -> tuple[int, int] | None:
        for number in reversed(range(len(self.game.rounds)) if self.people else ()):
            movers = self.game.rounds[number].movers
            if theirs := [n for n, seat in enumerate(movers) if seat in self.people]:
                return number, theirs[-1]
        return None
