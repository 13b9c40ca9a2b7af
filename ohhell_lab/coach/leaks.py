"""`leaks`: where one player's points go, over many games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..odds.chunks import Workers
from ..rules.cards import Card
from ..rules.reading.arguments import one_of
from ..rules.view import Move
from ..storage.reviews import Verdict
from .ideas import Idea
from .records import Record, reviewed
from .whose import Names, Sources

if TYPE_CHECKING:
    import pandas as pd

LESSONS = {"bid": 6, "hooked bid": 7, "lead": 14, "follow": 8, "discard": 8, "trump": 8}
IDEAS = frozenset(Idea)
UNNAMED = "no named idea"
IN_ORDER = ("cards", "game")
FEW_GAMES, FEW_DECISIONS = 5, 30


class Leak(NamedTuple):
    """The points that one player gave away on one kind of decision."""

    decisions: int
    mistakes: int
    cost: float  # points, in all
    error: float  # one standard error of the cost: how much so many other decisions would differ
    per_decision: float
    lesson: int | None
    caution: str


def kind_of(record: Record, verdict: Verdict) -> str:
    view = record.views[verdict.round - 1]
    move: Move = view.moves[verdict.moves_before]
    if not isinstance(move, Card):
        hooked = view.seat == view.dealer and view.rules.hooks(view.cards)
        return "hooked bid" if hooked and sum(view.bids_made[:-1]) <= view.cards else "bid"
    turn = verdict.moves_before % view.rules.players
    led = view.plays[verdict.moves_before - view.rules.players - turn].card
    if turn == 0 or move.suit == led.suit:
        return "follow" if turn else "lead"
    return "trump" if move.suit == view.trump else "discard"


def judged(games: Sequence[Record]) -> Iterator[tuple[Record, Verdict]]:
    return ((record, verdict) for record in games for verdict in record.verdicts)


def _heading(record: Record, verdict: Verdict, by: str) -> str | int:
    if by == "idea":  # a kept review may name one that the coach no longer has
        return verdict.idea if verdict.idea and verdict.idea in IDEAS else UNNAMED
    if by == "cards":
        return record.views[verdict.round - 1].cards
    return record.number if by == "game" else kind_of(record, verdict)


def leaks_by(games: Sequence[Record], by: str) -> dict[str | int, Leak]:
    """From the rounds reviewed so far: the costliest first, or else games and hand sizes in order.

    An idea may arise at any decision.
    """
    every = list(judged(games))
    too_few_games = sum(bool(record.kept) for record in games) < FEW_GAMES
    costs: dict[str | int, list[float]] = defaultdict(list)
    for record, verdict in every:
        if by != "idea" or verdict.cost:
            costs[_heading(record, verdict, by)].append(verdict.cost)
    found = {}
    for name, each in costs.items():
        paid = np.pad(each, (0, len(every) - len(each) if by == "idea" else 0))
        lesson = LESSONS.get(str(name)) or (Idea(str(name)).lesson if name in IDEAS else None)
        few = too_few_games or len(paid) < FEW_DECISIONS
        # One decision has no spread to go by, so it is taken to be as uncertain as it is large.
        error = float(paid.std(ddof=1) * len(paid) ** 0.5 if len(paid) > 1 else paid.sum())
        figures = len(paid), int(np.count_nonzero(paid)), float(paid.sum()), error
        caution = "Too few games or decisions to be sure." if few else ""
        found[name] = Leak(*figures, float(paid.mean()), lesson, caution)
    order = sorted(found, key=lambda name: int(name) if by in IN_ORDER else -found[name].cost)
    return {name: found[name] for name in order}


def leaks(
    games: Sources = None,
    seat: int | None = None,
    *,
    player: Names = None,
    by: str = "kind",
    precision: float | None = None,
    workers: int | None = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """The points given away, by "kind" of decision, "idea", "cards" in the hand or "game".

    `games` are Games, saved files or a folder: by default, those finished at the table. Say whose
    moves to count by `seat`, or by a `player`'s name; otherwise they are those that `my_games`
    lists. `precision` is in points, as for `review`. A file's review is kept beside it.
    """
    import pandas as pd

    by = one_of(by, "by", ("kind", "idea", *IN_ORDER))
    pool = Workers(workers, progress=progress)
    found, passed_over = reviewed(games, seat, player, precision, pool, with_marks=False)
    rows = leaks_by(found, by)
    frame = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name=by), Leak._fields)
    frame.attrs.update(games=len(found), passed_over=passed_over)
    return frame.drop(columns="lesson") if by in IN_ORDER else frame.astype({"lesson": "Int64"})
