"""A table at which each person has a screen of their own, and bots fill the other seats."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ..bots.bot import LEVELS
from ..room.register import NOBODY
from ..rules.errors import IllegalMove, OhHellError
from ..rules.game import Game
from ..rules.house import Rules
from ..rules.reading.arguments import one_of, yes_or_no
from ..rules.reading.limits import seat_number, seed_or_fresh
from ..rules.view import Move, View
from ..storage.files import FileError
from .saving import game_name
from .seats import SPEEDS, dealer_by_lot
from .shared_game import SharedGame, bot_names_for

if TYPE_CHECKING:
    from .open_tables import OpenTables


@dataclass(frozen=True)
class Choices:
    """What the host decides, besides the rules."""

    bot: str = "club"
    speed: str = "steady"
    hints: bool = False
    undo: bool = False

    def __post_init__(self) -> None:
        one_of(self.bot, "The bot", LEVELS)
        one_of(self.speed, "The speed", SPEEDS)
        vars(self).update(hints=yes_or_no(self.hints, "Hints"), undo=yes_or_no(self.undo, "Undo"))


class SharedTable:
    """One table's seats and its game. People are known by their numbers.

    A change of seats is saved before it is made. A game goes on whatever has become of the disk,
    and is saved as soon as it can be.
    """

    def __init__(self, room: "OpenTables", number: int, rules: Rules, choices: Choices) -> None:
        self.room = room
        self.number = number
        self.rules, self.choices = rules, choices
        self.holders = (NOBODY,) * rules.players  # who took each seat
        self.sitters = self.holders  # the same people, under the numbers that they have now
        self.standing_in = frozenset[int]()  # the people's seats that a bot is playing for now
        self.left: tuple[tuple[int, int, int], ...] = ()  # in this game: who, which seat and round
        self.table: SharedGame | None = None  # until the first deal
        self.changes = 0
        self.unsaved = ""  # why the latest move is not on the disk

    @property
    def playing(self) -> SharedGame:
        if self.table is None:
            raise OhHellError("The cards are not dealt yet.")
        return self.table

    @property
    def under_way(self) -> bool:
        return self.table is not None and not self.table.game.over

    @property
    def names(self) -> list[str]:
        """The sitters', by seat. That of an empty seat is empty."""
        return list(map(self.room.register.name_of, self.sitters))

    @property
    def away(self) -> frozenset[int]:
        seated = enumerate(self.sitters)
        return frozenset(seat for seat, who in seated if who and who not in self.room.present)

    def seat_of(self, person: int) -> int | None:
        return self.sitters.index(person) if person and person in self.sitters else None

    def is_played_by(self, person: int) -> bool:
        """Not if they sat down after the game had ended."""
        seat, current = self.seat_of(person), self.room.register.current
        return (
            seat is not None and bool(self.table) and current(self.playing.holders[seat]) == person
        )

    # Saving

    def save(self) -> None:
        """Raises a FileError unless all that the table holds is on the disk."""
        self.room.store.write(self)
        if self.table and self.table.game.over:
            self.room.store.keep(self.table)
            self.room.store.write(self)  # with where the game is kept
        self.unsaved = ""

    def changed(self, save: bool = True) -> None:
        try:
            if save:
                self.save()
        except FileError as error:
            self.unsaved = str(error)
        self.changes += 1
        self.room.changed(self)

    def _change(self, **changes: Any) -> None:
        """Give these attributes new values, unless that cannot be saved."""
        before = {name: getattr(self, name) for name in changes}
        self.reseat(**changes)
        try:
            self.room.store.write(self)
        except FileError:
            self.reseat(**before)
            raise
        self.changed(save=False)

    # Who sits where

    def reseat(self, **changes: Any) -> None:
        """Work out who sits where, after these changes or one in the register."""
        vars(self).update(changes)
        register = self.room.register
        self.sitters = tuple(map(register.current, self.holders))
        if self.under_way:
            self.playing.seat(register, self.holders, self.standing_in)
        elif self.table:
            self.table.seat(register, self.table.holders)

    def check_seat(self, person: int, seat: int) -> None:
        """Raises an error that says why they may not sit there."""
        register, seat = self.room.register, seat_number(seat, self.rules)
        if self.sitters[seat] not in (NOBODY, person):
            raise OhHellError(f"{self.names[seat]} has that seat: choose another.")
        if self.under_way:
            now = len(self.playing.game.rounds)
            seen = {at for who, at, n in self.left if (register.current(who), n) == (person, now)}
            if (seen | {self.seat_of(person)}) - {seat, None}:
                raise OhHellError(
                    f"{register.name_of(person)} has seen another seat’s cards in this round: "
                    "give them that seat, or wait for the next round."
                )

    def sit(self, person: int, seat: int) -> None:
        """In a game under way, they take over the seat's cards."""
        self.check_seat(person, seat)
        holders = [NOBODY if self.sitters[n] == person else by for n, by in enumerate(self.holders)]
        holders[seat] = person
        standing_in = self.standing_in - {seat, self.seat_of(person)}
        self._change(holders=tuple(holders), standing_in=standing_in)

    def without(self, seat: int) -> dict[str, Any]:
        """The changes that would free a seat."""
        left = (self.holders[seat], seat, len(self.table.game.rounds) if self.table else 0)
        return {
            "holders": (*self.holders[:seat], NOBODY, *self.holders[seat + 1 :]),
            "standing_in": self.standing_in - {seat},
            "left": (*self.left, left) if self.under_way else (),
        }

    def leave(self, person: int) -> None:
        if (seat := self.seat_of(person)) is not None:
            self._change(**self.without(seat))

    def stand_in(self, seat: int, wanted: bool = True) -> None:
        """A bot plays the seat, which stays its owner's."""
        wanted = wanted and self.sitters[seat_number(seat, self.rules)] != NOBODY
        self._change(standing_in=self.standing_in | {seat} if wanted else self.standing_in - {seat})

    def choose(self, choices: Choices) -> None:
        self._change(choices=choices)

    # The game

    def deal(self, seed: int | None = None, dealer: int | None = None) -> None:
        """The first dealer is drawn by lot, unless one was drawn for many tables.

        A bot that is standing in goes on doing so.
        """
        if self.under_way:
            raise OhHellError("This table’s game is under way.")
        if not any(self.sitters):
            raise OhHellError("Nobody has taken a seat here yet.")
        if self.table:
            self.save()
        seed = seed_or_fresh(seed)
        dealer = dealer_by_lot(self.rules, seed) if dealer is None else dealer
        game = Game.new(self.rules, seed, dealer=dealer)
        table = SharedGame(game, game_name(), self.choices.bot, bot_names_for(self.names))
        self._change(table=table, left=())

    @property
    def sealing(self) -> bool:
        """Is everybody bidding at once?"""
        return self.under_way and self.rules.sealed and self.playing.game.round.bidding

    def bid_of(self, seat: int) -> int | None:
        table = self.playing
        return table.sealed[seat][0] if seat in table.sealed else table.game.round.bids[seat]

    @property
    def to_move(self) -> list[int]:
        """The seats that the table is waiting for. A bot's sealed bid keeps nobody waiting."""
        if not self.under_way:
            return []
        board = self.playing.game.round
        if self.sealing:
            to_bid = [seat for seat in board.bidding_order if self.bid_of(seat) is None]
            return [seat for seat in to_bid if seat in self.playing.people] or to_bid
        return [board.turn or 0]

    def position(self, seat: int) -> str:
        """What a move by that seat is meant for. Others' sealed bids make no difference to it."""
        number = len(self.playing.game.rounds) - 1
        return f"{number}.sealing" if self.sealing else self.playing.position

    def view(self, seat: int) -> View:
        view = self.playing.game.view(seat)
        if not self.sealing:
            return view
        bids = tuple(self.bid_of(seat) if each == seat else None for each in range(len(view.bids)))
        place = view.bidding_order.index(seat)
        # Nobody waits for a turn to seal a bid. Once ours is in, the turn is anybody else's.
        unseen = place if bids[seat] is None else place % (len(bids) - 1)
        return replace(view, bids=bids, sealed_bids=unseen)

    def move(self, person: int, position: str, move: Move) -> None:
        """A move for another position changes nothing."""
        table, seat = self.playing, self.seat_of(person)
        if seat is None:
            raise IllegalMove("You have no seat at this table.")
        if seat in self.standing_in:
            raise IllegalMove("A bot is playing for you: take your seat back first.")
        if position != self.position(seat):
            return
        if not self.sealing:
            table.move(seat, position, move)
        elif self.bid_of(seat) is not None:
            raise IllegalMove("Your bid is sealed. Wait for the others.")
        elif reason := self.view(seat).refusal(move):
            raise IllegalMove(reason)
        elif isinstance(move, int):
            table.sealed[seat] = move, person
            self._take_sealed_bids()
        self.changed()

    def move_bot(self, chosen: Move | None = None) -> None:
        table = self.playing
        table.move_bot(chosen)
        self._take_sealed_bids()
        # In the middle of a round, one save does for a run of bots: they would move so again.
        self.changed(save=not (table.bot_to_move and table.game.round.moves))

    def _take_sealed_bids(self) -> None:
        """The rule book hears them in order."""
        table = self.playing
        while (seat := table.game.round.turn) in table.sealed:
            assert seat is not None
            table.move(seat, table.position, table.sealed[seat][0])

    def may_undo(self, seat: int) -> bool:
        """One's own last move in this round, until another person has moved."""
        if not (self.choices.undo and self.under_way):
            return False
        table = self.playing
        if (last := table.last_move_by_a_person) is None:
            return False
        # A sealed bid is final, or one could see the others' and then think again.
        is_final = self.rules.sealed and last[1] < self.rules.players
        is_theirs = (last[1], self.sitters[seat]) in table.moves_from(seat, last[0])
        return seat in table.people and is_theirs and not is_final

    def undo(self, person: int) -> None:
        seat = self.seat_of(person)
        if seat is None or not self.may_undo(seat):
            raise OhHellError("You can take back only your last move, before anybody else’s.")
        self.playing.undo()
        self.changed()
