"""`leaks`: where one player's points go, over many games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..odds.chunks import progress_bar
from ..rules.cards import Card
from ..rules.errors import OhHellError
from ..rules.reading.arguments import one_of
from ..rules.view import Move
from ..storage.reviews import Verdict
from .ideas import Idea
from .records import KEPT, Record, Source, records

if TYPE_CHECKING:
    import pandas as pd

LESSONS = {"bid": 6, "hooked bid": 7, "lead": 14, "follow": 8, "discard": 8, "trump": 8}
UNNAMED = "no named idea"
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


def judged(games: Sequence[Record]) -> Iterator[tuple[int, Record, Verdict]]:
    """Each with its game's number, from 1."""
    for number, record in enumerate(games, 1):
        yield from ((number, record, verdict) for verdict in record.verdicts or ())


def leaks_by(games: Sequence[Record], by: str) -> dict[str | int, Leak]:
    """The costliest first, or by game the oldest. An idea may arise at any decision."""
    every = list(judged(games))
    costs: dict[str | int, list[float]] = defaultdict(list)
    for number, record, verdict in every:
        if by != "idea":
            costs[number if by == "game" else kind_of(record, verdict)].append(verdict.cost)
        elif verdict.cost:
            costs[verdict.idea or UNNAMED].append(verdict.cost)
    found = {}
    for name, each in costs.items():
        paid = np.pad(each, (0, len(every) - len(each) if by == "idea" else 0))
        lesson = LESSONS.get(str(name)) or (Idea(str(name)).lesson if name in set(Idea) else None)
        few = len(games) < FEW_GAMES or len(paid) < FEW_DECISIONS
        # One decision has no spread to go by, so it is taken to be as uncertain as it is large.
        error = float(paid.std(ddof=1) * len(paid) ** 0.5 if len(paid) > 1 else paid.sum())
        figures = len(paid), int(np.count_nonzero(paid)), float(paid.sum()), error
        caution = "Too few games or decisions to be sure." if few else ""
        found[name] = Leak(*figures, float(paid.mean()), lesson, caution)
    return found if by == "game" else dict(sorted(found.items(), key=lambda pair: -pair[1].cost))


def leaks(
    games: Source | Iterable[Source] | None = None,
    seat: int | None = None,
    *,
    by: str = "kind",
    progress: bool | None = None,
) -> "pd.DataFrame":
    """The points given away, by "kind" of decision, by "idea" or by "game".

    `games` are Games, saved files or a folder: by default, those finished at the table. `seat` is
    by default a file's first person, or else 0. A file's review is kept beside it.
    """
    import pandas as pd

    by = one_of(by, "by", ("kind", "idea", "game"))
    found, passed_over = records(games, seat)
    if not any(record.verdicts != [] for record in found):
        where = f"in {KEPT}" if games is None else "among these"
        raise OhHellError(f"There is no game with a decision {where}: finish one at the table.")
    waiting = [record for record in found if record.verdicts is None]
    shown = len(waiting) > 1 if progress is None else progress
    with progress_bar(len(waiting), " games", shown) as advance:
        for record in waiting:
            review = record.review()
            while not review.done:
                review.step()
            record.keep(review)
            advance(1)
    rows = leaks_by(found, by)
    frame = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name=by), Leak._fields)
    frame.attrs.update(games=len(found), passed_over=passed_over)
    return frame.drop(columns="lesson") if by == "game" else frame.astype({"lesson": "Int64"})
