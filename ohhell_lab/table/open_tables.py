"""The open tables of a club or a class, with their bots' clock and who is present."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from ..room.register import NOBODY, Register
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import Rules
from ..rules.view import Move
from ..storage.backlog import now_or_later
from ..storage.files import FileError
from .seats import SPEEDS
from .shared import Choices, SharedTable
from .shared_game import SharedGame

MAX_TABLES = 50
DEAL_PAUSE = 4  # times a move's pause, since people are still reading the last round's result
Think = Callable[[Callable[[], Move]], Awaitable[Move]]  # does a slow bot's choosing elsewhere


class TableStore(Protocol):
    """Where open tables are saved. Each method raises a FileError if it fails."""

    def write(self, shared: SharedTable) -> None: ...

    def keep(self, table: SharedGame) -> None:
        """Put a game where it will outlast its table."""


class OpenTables:
    """All the tables in one room."""

    def __init__(self, store: TableStore, register: Register) -> None:
        self.store = store
        self.register = register
        self.by_number: dict[int, SharedTable] = {}
        self.present: Collection[int] = frozenset()  # whose pages are answering
        self.announce: Callable[[SharedTable], None] = lambda _: None
        self._think: Think | None = None  # while the bots are running
        self._bots_due: dict[SharedTable, tuple[Game, asyncio.Task[None]]] = {}

    def __iter__(self) -> Iterator[SharedTable]:
        return (shared for _, shared in sorted(self.by_number.items()))

    def open(
        self,
        rules: Rules,
        choices: Choices,
        company: Sequence[int] = (),
        seed: int | None = None,
        dealer: int | None = None,
        taken: Collection[int] = (),
    ) -> SharedTable:
        """With a `company`, their game is dealt at once. `taken` are numbers not to give it."""
        free = (n for n in range(1, MAX_TABLES + 1) if n not in self.by_number and n not in taken)
        if (number := next(free, None)) is None:
            raise OhHellError(f"A server holds {MAX_TABLES} tables at most: close one first.")
        shared = SharedTable(self, number, rules, choices)
        shared.reseat(holders=(*company, *shared.holders[len(company) :]))
        if company:
            shared.deal(seed, dealer)
        else:
            shared.save()
        self.by_number[number] = shared
        self.changed(shared)
        return shared

    def table_of(self, person: int) -> SharedTable | None:
        return next((each for each in self.by_number.values() if person in each.sitters), None)

    @property
    def seated(self) -> set[int]:
        return {person for shared in self for person in shared.sitters} - {NOBODY}

    @property
    def unseated(self) -> dict[int, str]:
        """Those who are here with no seat, in order of arrival."""
        waiting = set(self.present) - self.seated
        return {person: name for person, name in self.register.names.items() if person in waiting}

    def sit(self, person: int, shared: SharedTable, seat: int) -> None:
        """They leave any other table first, so that no failure leaves them at two."""
        shared.check_seat(person, seat)
        if (before := self.table_of(person)) and before is not shared:
            before.leave(person)
        shared.sit(person, seat)

    def follow(self, register: Register) -> None:
        """Take in new names and numbers. Somebody who now has two seats keeps one."""
        before, self.register = self.register, register
        seats: dict[int, list[tuple[SharedTable, int]]] = {}
        for shared in self:
            names = list(map(before.name_of, shared.holders))
            shared.reseat()
            if names != shared.names:
                shared.changed(save=False)
            for seat, person in enumerate(shared.sitters):
                seats.setdefault(person, []).append((shared, seat))
        for person, theirs in seats.items():
            if person != NOBODY and len(theirs) > 1:
                for shared, seat in sorted(theirs, key=lambda at: _attachment(*at))[:-1]:
                    shared.reseat(**shared.without(seat))
                    shared.changed()

    def watch(self, present: Collection[int], think: Think | None) -> None:
        """Often: show who has come or gone, and try again to save whatever is not saved.

        The bots are the table's, so no one person's page can pace them. Without `think` they stop.
        """
        came_or_went = set(present) ^ set(self.present)
        self.present, self._think = frozenset(present), think
        for shared in self:
            if shared.unsaved:
                with suppress(FileError):
                    now_or_later(partial(_save_again, shared), key=shared)
            if came_or_went.intersection(shared.sitters):
                shared.changed(save=False)
            self._wind(shared)

    def changed(self, shared: SharedTable) -> None:
        self._wind(shared)
        self.announce(shared)

    def _wind(self, shared: SharedTable) -> None:
        table = shared.table if self.by_number.get(shared.number) is shared else None
        position = table.game if self._think and table and table.bot_to_move else None
        if shared in self._bots_due and self._bots_due[shared][0] is not position:
            self._bots_due.pop(shared)[1].cancel()
        if position and self._think and shared not in self._bots_due:
            self._bots_due[shared] = position, asyncio.create_task(_move_bot(shared, self._think))


def _save_again(shared: SharedTable) -> None:
    if shared.unsaved:  # or it may have been saved and closed meanwhile
        shared.save()
        shared.changed(save=False)


async def _move_bot(shared: SharedTable, think: Think) -> None:
    table, pace = shared.playing, SPEEDS[shared.choices.speed]
    if len(table.game.rounds) > 1 and not table.game.round.moves:
        await asyncio.sleep(DEAL_PAUSE * pace / 1000)
    elif not shared.sealing:
        await asyncio.sleep(table.bot_pause(pace) / 1000)
    shared.move_bot(await think(table.bot_choice()) if table.bot_must_think else None)


def _attachment(shared: SharedTable, seat: int) -> tuple[bool, int]:
    """A seat that they have played from comes before one that they have not, and then the later."""
    played = shared.table.seats_played() if shared.table else ()
    return (shared.sitters[seat], seat) in played, shared.holders[seat]
