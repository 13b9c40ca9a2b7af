"""A game with people and bots in its seats. Any number of viewers may share one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from secrets import token_hex
from typing import Any

import numpy as np

from ..bots.bot import Bot
from ..club import record
from ..club.pad import ScorePad
from ..club.played import night_from
from ..rules.errors import IllegalMove, OhHellError
from ..rules.game import Game
from ..rules.reading.names import stored_names
from ..rules.view import Move
from ..storage.games import Moves, TableNotes
from .seats import default_names

BARE_PAD = record.extras(ScorePad(["Ada", "Bo"]).night)
TRICK_PAUSE = 2.4  # a finished trick stays in view for this many times a move's pause
SLOW_EFFORT = 1_000  # a bot with more effort than this searches before it moves


class Table:
    """A game in progress, with a name for each seat, and its bot or None for a person."""

    def __init__(
        self, game: Game, bots: Sequence[Bot | None], names: Iterable[str] | None = None
    ) -> None:
        self.game = game
        self.bots = list(bots)
        self.names = list(stored_names(default_names(bots) if names is None else names))
        if len(self.names) != len(bots):
            raise OhHellError(f"Give each of the {len(bots)} players a name of their own.")
        self.people = [seat for seat, bot in enumerate(bots) if bot is None]
        self.stood_in: dict[int, Moves] = {}  # by seat, for a game that began at a shared table
        self.notes = TableNotes(identity=token_hex(8))
        self._pad: tuple[Game, ScorePad] | None = None

    def reseated(self, bots: Sequence[Bot | None], names: Iterable[str] | None) -> "Table":
        """The same game and pad, with others in the seats."""
        table = Table(self.game, bots, names)
        table.stood_in = self.stood_in
        # Under other names it is another game, which must not replace the finished one.
        another = replace(self.notes, filed_as="", identity=table.notes.identity)
        table.notes = self.notes if table.names == self.names else another
        if self.pad_extras is not None:
            night = self.pad.night.renamed(table.names)
            table.decorate_pad(record.extras(night))
        return table

    def not_theirs(self, seat: int) -> Moves:
        """The moves from that seat which the person now in it did not make."""
        return self.stood_in.get(seat, ())

    @property
    def position(self) -> str:
        """The round, from 0, and how many moves have been made in it."""
        return f"{len(self.game.rounds) - 1}.{len(self.game.round.moves)}"

    def move(self, seat: int, position: str, move: Move) -> bool:
        """Make the move, unless the game has left that position. Returns whether it was made."""
        if position != self.position:
            return False
        if reason := self.game.view(seat).refusal(move):
            raise IllegalMove(reason)
        self.game = self._after(seat, move)
        return True

    def _after(self, seat: int, move: Move) -> Game:
        return self.game.after(move)

    @property
    def bot_to_move(self) -> Bot | None:
        turn = self.game.round.turn
        return None if turn is None else self.bots[turn]

    @property
    def bot_must_think(self) -> bool:
        """Is the next move a bot's, and too slow to make between two clicks?"""
        return self.bot_to_move is not None and self.bot_to_move.effort > SLOW_EFFORT

    def bot_pause(self, pace: int) -> int:
        """Milliseconds before the bot's move, where a move usually takes `pace`."""
        lingering = not self.game.round.bidding and not self.game.round.trick
        return round(pace * (TRICK_PAUSE if lingering else 1))

    def bot_choice(self) -> Callable[[], Move]:
        """The work of choosing the bot's move, which another process can do."""
        assert self.bot_to_move is not None
        # Seeded by the position, so that undoing or resuming gives the same reply.
        seeds = [self.game.seed, len(self.game.rounds) - 1, len(self.game.round.moves)]
        return partial(self.bot_to_move.choose, self.game.view(), np.random.default_rng(seeds))

    def move_bot(self, chosen: Move | None = None) -> None:
        move = self.bot_choice()() if chosen is None else chosen
        self.move(self.game.round.turn or 0, self.position, move)

    @property
    def last_move_by_a_person(self) -> tuple[int, int] | None:
        """Its round, and how many moves came before it there."""
        for number in reversed(range(len(self.game.rounds)) if self.people else ()):
            movers = self.game.rounds[number].movers
            if theirs := [n for n, seat in enumerate(movers) if seat in self.people]:
                return number, theirs[-1]
        return None

    @property
    def worth_keeping(self) -> bool:
        """Is the game over, or has a person moved in it?"""
        return self.game.over or self.last_move_by_a_person is not None

    def undo(self) -> None:
        """Back to just before the last move that a person made."""
        if (last := self.last_move_by_a_person) is None:
            raise OhHellError("There is no move of yours to undo yet.")
        self.game = self.game.rewind(*last)
        undone = last[0] + 1, last[1]
        self.stood_in = {seat: [m for m in by if m < undone] for seat, by in self.stood_in.items()}

    @property
    def pad(self) -> ScorePad:
        """The game's score pad. Its showdown and doodles outlast an undo."""
        if self._pad is None or self._pad[0] is not self.game:
            self.decorate_pad(self.pad_extras)
        assert self._pad is not None
        return self._pad[1]

    @property
    def pad_extras(self) -> dict[str, Any] | None:
        """What people have added to the pad, if anything."""
        if self._pad is None:
            return None
        extras = record.extras(self._pad[1].night)
        return None if extras == BARE_PAD else extras

    def decorate_pad(self, extras: dict[str, Any] | None) -> None:
        night = night_from(self.game, [self.names] * len(self.game.rounds), str(self.game.seed))
        self._pad = self.game, ScorePad.of(record.with_extras(night, extras) if extras else night)
