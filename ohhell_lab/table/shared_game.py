"""A game at a shared table, with who made each move, and so whose each result is."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..bots.bot import as_bot
from ..club import record
from ..club.pad import ScorePad
from ..club.played import night_from
from ..room.register import NOBODY, Register, numbered
from ..rules.game import Game
from ..rules.reading.names import name_key
from ..rules.round import Round
from ..rules.showing.words import NAMES
from ..rules.view import Move
from ..storage.games import Moves, round_record
from .table import Table

BOT = NOBODY  # in place of a person's number
BOT_NAMES = tuple(f"Bot {name}" for name in NAMES)  # so that a season tells them from its members


class RoundLog(NamedTuple):
    """All that saves and pages ask of one round, so that they need not go through its moves."""

    record: dict[str, Any]  # the round, as it is stored
    makers: str  # of each move, as they are stored
    moves_by: list[Counter[int]]  # by seat: how many moves each maker made there

    @classmethod
    def of(cls, played: Round, makers: Sequence[int]) -> "RoundLog":
        moves_by = [Counter[int]() for _ in played.bids]
        for seat, maker in zip(played.movers, makers, strict=True):
            moves_by[seat][maker] += 1
        return cls(round_record(played), " ".join(map(str, makers)), moves_by)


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
        self._logs: list[RoundLog] = []  # of the finished rounds, which never change here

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

    def _log(self, number: int) -> RoundLog:
        rounds, logs = self.game.rounds, self._logs
        while len(logs) <= number and rounds[len(logs)].over:
            logs.append(RoundLog.of(rounds[len(logs)], self.makers[len(logs)]))
        return logs[number] if number < len(logs) else RoundLog.of(rounds[-1], self.makers[-1])

    @property
    def logs(self) -> list[RoundLog]:
        return list(map(self._log, range(len(self.makers))))

    def players_of(self, seat: int, number: int | None = None) -> set[int]:
        """All who have moved from a seat, in one round or in the whole game. BOT may be one."""
        logs = self.logs if number is None else [self._log(number)]
        return set(map(self.register.current, {by for log in logs for by in log.moves_by[seat]}))

    def player_of(self, seat: int, number: int) -> int:
        """The person who has made all of a seat's moves in a round. Failing one, BOT."""
        players = self.players_of(seat, number)
        return players.pop() if len(players) == 1 else BOT

    def is_all_by(self, person: int, seat: int, number: int | None = None) -> bool:
        """Has nobody else moved from that seat, in one round or in the whole game?"""
        return self.players_of(seat, number) <= {self.register.current(person)}

    def not_made_by(self, person: int, seat: int) -> Moves:
        person = self.register.current(person)
        return [
            (number + 1, n)
            for number in range(len(self.makers))
            if not self.is_all_by(person, seat, number)
            for n, maker in self.moves_from(seat, number)
            if maker != person
        ]

    def not_theirs(self, seat: int) -> Moves:
        return self.not_made_by(self.holders[seat], seat)

    def seats_played(self) -> Counter[tuple[int, int]]:
        """How many moves each person has made from each seat."""
        moves = Counter[tuple[int, int]]()
        for log in self.logs:
            for seat, moves_by in enumerate(log.moves_by):
                for maker, made in moves_by.items():
                    if person := self.register.current(maker):
                        moves[person, seat] += made
        return moves

    def main_seat_of(self, person: int) -> int | None:
        """The seat at which they made most moves, if they made any."""
        person = self.register.current(person)
        seats = {seat: made for (who, seat), made in self.seats_played().items() if who == person}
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
