"""An annotated hand: a question at each turning point, and a note after each trick."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..coach.ideas import Idea
from ..rules.round import Round
from ..rules.view import View

BID = 0  # stops and notes go by the trick's number, and this is the bidding's


class Stop(NamedTuple):
    """A turning point at which the learner is asked for the move."""

    idea: Idea  # or `Idea.NONE`, in a lesson that comes before the ideas have names
    hint: str
    why: str


class WorkedPage(NamedTuple):
    """One page of a worked hand: the position after so many moves, with a question or a note."""

    moves: int  # how many have been made
    stop: Stop | None = None
    note: str = ""


@dataclass(frozen=True)
class WorkedHand:
    """One round, annotated move by move for a learner to step through."""

    number: int
    title: str
    hands: str  # from the dealer's left, with a bar between them
    upcard: str
    seat: int  # the learner's
    moves: str
    stops: Mapping[int, Stop]
    notes: tuple[str, ...]  # after the bidding, and after each trick
    asides: Mapping[int, str] = field(default_factory=dict)  # more notes, by the moves made so far

    @cached_property
    def played(self) -> Round:
        dealt = Round.from_hands(self.hands.split("|"), upcard=self.upcard)
        return dealt.after(*self.moves.replace("/", " ").split())

    def view(self, moves: int) -> View:
        return self.played.rewind(moves).view(self.seat)

    @cached_property
    def pages(self) -> tuple[WorkedPage, ...]:
        players = self.played.rules.players
        pages = [WorkedPage(moves, note=note) for moves, note in self.asides.items()]
        turns = [n for n, seat in enumerate(self.played.movers) if seat == self.seat]
        for trick, (turn, note) in enumerate(zip(turns, self.notes, strict=True)):
            if trick in self.stops:
                pages.append(WorkedPage(turn, self.stops[trick]))
            pages.append(WorkedPage(players * (trick + 1), note=note))
        return tuple(sorted(pages, key=lambda page: page.moves))
