"""What a class's answers add up to."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..club.export import as_csv
from ..odds.advice import Advice, advice
from ..rules.board import Move
from ..rules.game import Game
from ..rules.scoring import places
from ..rules.view import View
from .duplicate import SEAT, Duplicate
from .poll import Poll
from .records import Activity, Answer, games
from .room import Classroom

POLL_DEALS = 4_000
POSITIONS_JUDGED = 20  # the ones that most pupils reached
WORTH_MENTIONING = 0.3  # points
COLUMNS = ("Activity", "Kind", "Pupil", "Deal", "Bid", "Won", "Points", "Count", "Out of")


def histogram(answers: Sequence[Answer]) -> Counter[int]:
    counts = Counter[int]()
    for _, _, entry in answers:
        counts[entry["bid"]] += entry.get("hands", 1)
    return counts


@lru_cache(16)
def poll_odds(poll: Poll) -> Advice:
    return advice(poll.view, me="club", deals=POLL_DEALS)


def pooled(answers: Sequence[Answer]) -> list[tuple[int, int]]:
    """The deals and the wins so far, after each answer."""
    deals = accumulate(answer.entry["deals"] for answer in answers)
    wins = accumulate(answer.entry["wins"] for answer in answers)
    return list(zip(deals, wins, strict=True))


def ranking(played: Mapping[str, Game]) -> list[tuple[int, str, Game]]:
    ranked = places([game.totals[SEAT] for game in played.values()])
    return sorted(zip(ranked, played, played.values(), strict=True), key=lambda row: row[0])


class Decision(NamedTuple):
    deal: int  # from 1
    view: View
    choices: Counter[Move]


class Mistake(NamedTuple):
    decision: Decision
    move: Move
    advice: Advice

    @property
    def pupils(self) -> int:
        return self.decision.choices[self.move]


def commonest_decisions(played: Mapping[str, Game]) -> list[Decision]:
    found: dict[tuple[int, tuple[Move, ...]], Decision] = {}
    for game in played.values():
        for deal, whole_round in enumerate(game.rounds, 1):
            moves = whole_round.moves
            for n in (n for n, seat in enumerate(whole_round.movers) if seat == SEAT):
                if (key := (deal, moves[:n])) not in found:
                    view = whole_round.rewind().after(*moves[:n]).view()
                    found[key] = Decision(deal, view, Counter())
                found[key].choices[moves[n]] += 1
    real = (decision for decision in found.values() if decision.view.legal_moves()[1:])
    return sorted(real, key=lambda decision: -decision.choices.total())[:POSITIONS_JUDGED]


def mistakes_at(decision: Decision) -> list[Mistake]:
    """Judged as a hint would be: on what the pupils could see, and not on how it turned out."""
    judged = advice(decision.view)
    costly = (move for move in decision.choices if judged.cost(move) > WORTH_MENTIONING)
    return [Mistake(decision, move, judged) for move in costly]


def as_spreadsheet(room: Classroom) -> str:
    rows = [
        row for activity in room.activities() for row in _rows(activity, room.answers(activity))
    ]
    rows += [
        {"Kind": topic, "Pupil": nickname, "Count": correct, "Out of": tries}
        for topic, nickname, tries, correct in room.tries()
    ]
    return as_csv([COLUMNS, *([row.get(column) for column in COLUMNS] for row in rows)])


def _rows(activity: Activity, answers: Sequence[Answer]) -> Iterator[dict[str, object]]:
    which: dict[str, object] = {"Activity": activity.number, "Kind": activity.setup.kind}
    if isinstance(activity.setup, Duplicate):
        for nickname, game in games(activity.setup, answers).items():
            for deal, done in enumerate(game.rounds, 1):
                result = {"Won": done.won[SEAT], "Points": done.points[SEAT]} if done.over else {}
                yield which | {"Pupil": nickname, "Deal": deal, "Bid": done.bids[SEAT]} | result
        return
    for _, who, entry in answers:
        if isinstance(activity.setup, Poll):
            yield which | {"Pupil": who, "Bid": entry["bid"], "Count": entry.get("hands", 1)}
        else:
            yield which | {"Pupil": who, "Count": entry["wins"], "Out of": entry["deals"]}
