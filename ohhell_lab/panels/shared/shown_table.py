"""A shared table as one screen has it: from one seat, or from none."""

from dataclasses import replace

from ...draw.table import Scene
from ...room.register import NOBODY
from ...rules.showing.words import count, together
from ...rules.view import Move, View
from ...table.shared import SharedTable
from ...table.shared_game import SharedGame
from ..table import commentary
from ..table.playing_area import scene
from ..table.shown_table import ShownTable

RESULT_PAUSE = 6_000  # milliseconds for which a finished round stays on show
YOUR_SEAT = "Your seat"


class ShownSharedTable(ShownTable):
    """One shared game, from a person's seat. With no person it shows no hand, as on a projector."""

    table: SharedGame

    def __init__(self, shared: SharedTable, person: int = NOBODY) -> None:
        super().__init__(shared.playing)
        self.shared = shared
        self.person = person
        seat = shared.seat_of(person)
        self.seat = seat or 0
        self.people = [] if seat is None else [seat]
        self.catch_up()

    def catch_up(self) -> None:
        """A screen that has missed a whole round, or whose game has ended, goes to the latest."""
        latest = len(self.game.rounds) - 1
        if not latest - 1 <= self.number <= latest or self.game.round.plays or self.game.over:
            self.number = latest
        self.names = self._names_in(self.number)

    def next_round(self) -> None:
        super().next_round()
        self.catch_up()

    @property
    def game_names(self) -> list[str]:
        return self._names_in(None)

    def _names_in(self, number: int | None) -> list[str]:
        """What to call each seat: "Ada", or "Ada's seat" if another has moved there.

        That is in one round, or with no `number` in the whole game.
        """
        table, names = self.table, []
        for seat, (holder, name) in enumerate(zip(table.holders, table.names, strict=True)):
            theirs = table.is_all_by(holder, seat, number)
            if seat in table.sealed:
                theirs &= table.sealed[seat][1] == holder
            if seat in self.people:
                names.append("You" if theirs else YOUR_SEAT)
            else:
                names.append(name if theirs else f"{name}’s seat")
        return names

    @property
    def away(self) -> frozenset[int]:
        return self.shared.away - set(self.people)

    @property
    def covered(self) -> bool:
        return self.person == NOBODY

    @property
    def view(self) -> View:
        return super().view if self.scoring or self.covered else self.shared.view(self.seat)

    @property
    def stood_in_for(self) -> bool:
        """Is a bot playing for the person?"""
        return not self.covered and self.seat in self.shared.standing_in and self.shared.under_way

    @property
    def person_to_move(self) -> bool:
        if self.covered or self.scoring or self.stood_in_for:
            return False
        return self.seat in self.shared.to_move

    @property
    def between_rounds(self) -> bool:
        return self.scoring and not self.game.over

    def scene(self) -> Scene:
        shared = self.shared
        notes = dict.fromkeys(self.away, "away") | dict.fromkeys(shared.standing_in, "bot plays")
        to_seal = shared.to_move if shared.sealing and not self.scoring else None
        # A seat's plate has no room for the word "seat".
        names = ["Yours" if n == YOUR_SEAT else n.replace("’s seat", "’s") for n in self.names]
        gathering = not self.scoring
        return replace(scene(self), names=names, notes=notes, to_seal=to_seal, gathering=gathering)

    def latest(self) -> str:
        sealing = self.shared.sealing and not self.scoring
        said = "Everybody bids at once, in secret." if sealing else commentary.latest(self)
        # All through the first bidding, since a bot's bid follows the deal within a second.
        if self.number == 0 and self.round.bidding:
            return f"First dealer, by lot: {self.names[self.round.dealer]}. {said}"
        return said

    def prompt(self) -> str:
        if self.stood_in_for and not self.scoring:
            return "A bot is playing for you."
        if self.between_rounds and self.names[self.seat] == YOUR_SEAT and not self.covered:
            return "Somebody else moved from your seat in that round, so its points are not yours."
        if self.scoring or self.person_to_move:
            return commentary.prompt(self)
        return self._waiting_for()

    def _waiting_for(self) -> str:
        waiting = self.shared.to_move
        away = self.away - self.shared.standing_in
        names = self.table.names
        if missing := [names[seat] for seat in waiting if seat in away]:
            return f"Waiting for {_few(missing)}, who {'are' if len(missing) > 1 else 'is'} away."
        if self.shared.sealing:
            return f"Waiting for {_few([names[seat] for seat in waiting])} to bid…"
        return f"{self.names[waiting[0]]} to {'bid' if self.round.bidding else 'play'}…"

    def move(self, position: str, move: Move) -> None:
        self.shared.move(self.person, position, move)

    def undo(self) -> None:
        self.shared.undo(self.person)


def _few(names: list[str]) -> str:
    return together(names) if len(names) <= 3 else count(len(names), "player")
