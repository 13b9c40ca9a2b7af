"""A game at a shared table, with who made each move, and so whose each result is."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from ..bots.bot import as_bot
from ..club import record
from ..club.pad import ScorePad
from ..club.played import night_from
from ..room.register import NOBODY, Register, numbered
from ..rules.game import Game
from ..rules.reading.names import name_key
from ..rules.showing.words import NAMES
from ..rules.view import Move
from ..storage.games import Moves
from .table import Table

BOT = NOBODY  # in place of a person's number
BOT_NAMES = tuple(f"Bot {name}" for name in NAMES)  # so that a season tells them from its members


class SharedGame(Table):
    """A table whose seats may change hands. Rounds count from 0."""

    def __init__(self, game: Game, name: str, bot: str, bot_names: Sequence[str]) -> None:
        super().__init__(game, [None] * game.rules.players, bot_names)
        self.name = name  # no other game has it
        self.bot = bot
        self.bot_names = list(bot_names)  # by seat: whose results are those that are no person's
        self.makers: list[list[int]] = [[]]  # of each move in each round
        self.sealed: dict[int, tuple[int, int]] = {}  # by seat: a bid that waits, and its maker
        self.night = ""  # the file in which the finished game joined the season
        self.holders: Sequence[int] = ()  # whose each seat is, or was at the end
        self.register = Register()

    def seat(
        self, register: Register, holders: Sequence[int], standing_in: Collection[int] = ()
    ) -> None:
        """Say who is in the seats now, and what they are called."""
        self.register, self.holders = register, tuple(holders)
        people = [n for n, holder in enumerate(holders) if register.current(holder)]
        self.people = [seat for seat in people if seat not in standing_in]
        self.bots = [None if n in self.people else as_bot(self.bot) for n in range(len(holders))]
        self.names = _told_apart(map(self._name, holders, range(len(holders))))
        if self._pad:
            self.decorate_pad(self.pad_extras)

    def _name(self, maker: int, seat: int) -> str:
        return self.register.name_of(maker) or self.bot_names[seat]

    def _after(self, seat: int, move: Move) -> Game:
        game, maker = self.game.after(move), self.holders[seat] if seat in self.people else BOT
        self.makers[-1].append(self.sealed.pop(seat)[1] if seat in self.sealed else maker)
        self.makers += [[] for _ in game.rounds[len(self.makers) :]]
        return game

    @property
    def last_move_by_a_person(self) -> tuple[int, int] | None:
        """In the round in hand, since no earlier move can be taken back here."""
        theirs = [n for n, maker in enumerate(self.makers[-1]) if maker != BOT]
        return (len(self.makers) - 1, theirs[-1]) if theirs else None

    def undo(self) -> None:
        super().undo()
        del self.makers[-1][len(self.game.round.moves) :]

    def moves_from(self, seat: int, number: int) -> Iterator[tuple[int, int]]:
        """Each of a seat's moves in a round: how many came before it, and who now owns it."""
        made = enumerate(zip(self.game.rounds[number].movers, self.makers[number], strict=True))
        return ((n, self.register.current(maker)) for n, (mover, maker) in made if mover == seat)

    def player_of(self, seat: int, number: int) -> int:
        """The person who has made all of a seat's moves in a round. Failing one, BOT."""
        makers = {maker for _, maker in self.moves_from(seat, number)}
        return makers.pop() if len(makers) == 1 else BOT

    def not_made_by(self, person: int, seat: int, rounds: Iterable[int] | None = None) -> Moves:
        return [
            (number + 1, n)
            for number in (range(len(self.makers)) if rounds is None else rounds)
            for n, maker in self.moves_from(seat, number)
            if maker != self.register.current(person)
        ]

    def not_theirs(self, seat: int) -> Moves:
        return self.not_made_by(self.holders[seat], seat)

    def seats_played(self) -> list[tuple[int, int]]:
        """A person and a seat, for each move that a person has made."""
        return [
            (person, seat)
            for played, makers in zip(self.game.rounds, self.makers, strict=True)
            for seat, maker in zip(played.movers, makers, strict=True)
            if (person := self.register.current(maker))
        ]

    def main_seat_of(self, person: int) -> int | None:
        """The seat at which they made most moves, if they made any."""
        person = self.register.current(person)
        seats = Counter(seat for who, seat in self.seats_played() if who == person)
        return max(seats, key=seats.__getitem__, default=None)

    def decorate_pad(self, extras: dict[str, Any] | None) -> None:
        """A round goes under a person's name only if all its moves were theirs."""
        seats = range(len(self.holders))
        lines = [
            _told_apart(self._name(self.player_of(seat, number), seat) for seat in seats)
            for number in range(len(self.makers))
        ]
        night = night_from(self.game, lines, self.name)
        decorated = record.with_extras(night, renamed(extras, night.seated)) if extras else night
        self._pad = self.game, ScorePad.of(decorated)


def renamed(extras: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """What was added to a pad, with the showdown's hands under these names, seat by seat."""
    if not (showdown := extras["showdown"]):
        return extras
    hands = dict(zip(names, showdown["hands"].values(), strict=True))
    return extras | {"showdown": showdown | {"hands": hands}}


def bot_names_for(names: Sequence[str]) -> list[str]:
    """A bot's name for each seat, given the people's. The empty seats choose first."""
    taken = {name_key(spelling) for name in names for spelling in (name, f"Bot {name}")}
    spare = iter(sorted(BOT_NAMES, key=lambda bot: name_key(bot) in taken))
    chosen = {seat: next(spare) for seat in sorted(range(len(names)), key=lambda n: names[n] != "")}
    return [chosen[seat] for seat in range(len(names))]


def _told_apart(names: Iterable[str]) -> list[str]:
    """Two pupils who are made one may each have played a seat."""
    shown: list[str] = []
    for name in names:
        shown.append(next(spelling for spelling in numbered(name) if spelling not in shown))
    return shown
