"""Results of a duplicate that reach the class on paper: codes, and tables with real cards."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from ..room.places import add_pupil
from ..room.register import numbered
from ..rules.errors import OhHellError
from ..rules.reading.arguments import whole
from ..rules.reading.names import player_name
from ..rules.showing.words import count
from . import records
from .activity import Activity, AnswerEntry
from .duplicate import SEATS, Duplicate


class Entered(NamedTuple):
    """What became of a result that was handed in."""

    nickname: str  # as the class has it: a second Sam is Sam 2
    new: bool  # or else this very result was in already


class RealResult(NamedTuple):
    """What one pupil bid and won, deal by deal, with real cards."""

    nickname: str
    bids: Sequence[int]
    won: Sequence[int]


def enter(database: Connection, activity: Activity, nickname: str, entry: AnswerEntry) -> Entered:
    """Under the first of Sam, Sam 2 and so on who has no other result."""
    ours = {each.number: each.setup for each in records.activities(database)}
    if ours.get(activity.number) != activity.setup:  # its moves would not fit our deals
        raise OhHellError("That activity is another class’s: give one of this one’s activities().")
    given = {answer.nickname: answer.entry for answer in records.answers(database, activity)}
    with records.changing_register(database) as register:
        for spelling in numbered(player_name(nickname)):
            pupil = register.named(spelling)
            if given.get(name := pupil.name if pupil else spelling, entry) == entry:
                break
        if name not in given:
            pupil = pupil or add_pupil(register, name)
            records.add_answer(database, activity.number, pupil.number, entry)
    return Entered(name, name not in given)


def real_entries(
    duplicate: Duplicate, table: Mapping[int, RealResult]
) -> list[tuple[str, AnswerEntry]]:
    """One table's results by seat, checked. Seats may be left out, and so may the last deals."""
    if not table:
        raise OhHellError("Type the nickname, bids and tricks of at least one seat.")
    entries: list[tuple[str, AnswerEntry]] = []
    for seat, (nickname, bids, won) in table.items():
        seat = whole(seat, "A seat", 0, len(SEATS) - 1)
        try:
            scored = duplicate.scored(bids, won)
            bids, won = [deal.bid for deal in scored], [deal.won for deal in scored]
            entries.append((player_name(nickname), {"seat": seat, "bids": bids, "won": won}))
        except OhHellError as error:
            raise OhHellError(f"{SEATS[seat]}: {error}") from None
    if len({len(entry["won"]) for _, entry in entries}) > 1:
        raise OhHellError("One table plays the same deals, so give each seat as many numbers.")
    by_deal = zip(*(entry["won"] for _, entry in entries), strict=True)
    for number, (won, deal) in enumerate(zip(by_deal, duplicate.deals, strict=False), 1):
        if sum(won) > deal.cards or (len(table) == len(SEATS) and sum(won) < deal.cards):
            raise OhHellError(
                f"Deal {number} has {count(deal.cards, 'trick')}, but these add up to {sum(won)}: "
                "check the tricks won."
            )
    return entries
