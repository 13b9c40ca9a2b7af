"""`rating`: the points that a player gives away in a round, beside what three bots would."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import nan
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..odds.chunks import Workers
from ..odds.intervals import Z95, give_or_take
from ..rules.reading.arguments import one_of
from ..rules.showing.words import count
from ..rules.view import View
from ..storage.reviews import Verdict
from .decisions import YARDSTICKS
from .records import Record, reviewed
from .whose import Names, Sources

if TYPE_CHECKING:
    import pandas as pd

BIDDING, PLAY, ALL = PARTS = ("bidding", "play", "all")
ENOUGH_ROUNDS = 20
ALIKE = 0.02  # points a round. If the bots are no further apart, there is no scale to rank on
MIXED_SCORINGS = (
    "These games were scored in different ways, and those with more at stake weigh more, for you "
    "and for the bots alike."
)


class RatedRound(NamedTuple):
    """A finished round that was all one player's, and the verdicts on their decisions."""

    view: View
    verdicts: Sequence[Verdict]

    def given_away(self, part: str) -> list[float]:
        """The points that the player gave away, and then those that each bot would have."""
        is_a_bid = {BIDDING: [True], PLAY: [False], ALL: [True, False]}[part]
        players = self.view.rules.players
        verdicts = [v for v in self.verdicts if (v.moves_before < players) in is_a_bid]
        marks = [sum(verdict.marks[bot] for verdict in verdicts) for bot in YARDSTICKS]
        return [sum(verdict.cost for verdict in verdicts), *marks]


class Rating(NamedTuple):
    """The points that one player gave away in an average round."""

    cost: float
    error: float  # one standard error, from the spread between rounds
    rounds: int
    marks: Mapping[str, float]  # what each bot would give away in the same positions

    @classmethod
    def of(cls, rounds: Sequence[RatedRound], part: str = ALL) -> "Rating":
        if not rounds:
            return cls(nan, nan, 0, dict.fromkeys(YARDSTICKS, nan))
        paid = np.array([each.given_away(part) for each in rounds], float)  # (round, player)
        cost, *marks = paid.mean(axis=0).tolist()
        # One round has no spread to go by, so it is taken to be as uncertain as it is large.
        error = paid[:, 0].std(ddof=1) / len(paid) ** 0.5 if len(paid) > 1 else cost
        return cls(cost, float(error), len(rounds), dict(zip(YARDSTICKS, marks, strict=True)))

    @property
    def caution(self) -> str:
        """Why there is no rank, if there is none."""
        if self.rounds < ENOUGH_ROUNDS:
            return f"Too few rounds for a rank: {self.rounds} of the {ENOUGH_ROUNDS} that it takes."
        if max(self.marks.values()) - min(self.marks.values()) < ALIKE:
            return "No rank: in these positions the bots are all alike."
        if self.cost - Z95 * self.error > max(self.marks.values()):
            return "No bot is like you yet: you give away more than any of them."
        return ""

    @property
    def like(self) -> str | None:
        """The bot whose mark is nearest, and of two that are level the better."""
        if self.caution:
            return None
        return min(reversed(YARDSTICKS), key=lambda bot: abs(self.marks[bot] - self.cost))

    @property
    def in_words(self) -> str:
        said = f"Rating: {self.cost:.2f} {give_or_take(self.error)} points given away a round (95%)"
        said += f", over {count(self.rounds, 'round')}"
        return f"{said}, most like {self.like}." if self.like else f"{said}. {self.caution}"


def rated(rounds: Iterable[RatedRound]) -> dict[str, Rating]:
    rounds = list(rounds)
    return {part: Rating.of(rounds, part) for part in PARTS}


def rated_rounds(games: Iterable[Record]) -> Iterator[RatedRound]:
    """Those that have been reviewed so far."""
    for record in games:
        shared = {number for number, _ in record.not_theirs}
        for number, view in enumerate(record.views, 1):
            if view.over and number not in shared and record.has_marks(number):
                yield RatedRound(view, record.kept[number].verdicts)


def remark_on(games: Iterable[Record]) -> str:
    scorings = {record.played.game.rules.scoring for record in games if record.kept}
    return MIXED_SCORINGS if len(scorings) > 1 else ""


def rating_frame(ratings: Mapping[Any, Rating], by: str) -> "pd.DataFrame":
    import pandas as pd

    rows = [
        {"cost": each.cost, "error": each.error, "rounds": each.rounds, "like": each.like}
        | dict(each.marks)
        | {"caution": each.caution}
        for each in ratings.values()
    ]
    frame = pd.DataFrame(rows, pd.Index(list(ratings), name=by), dtype=object)
    return frame.astype(dict.fromkeys(("cost", "error", *YARDSTICKS), float) | {"rounds": int})


def rating(
    games: Sources = None,
    seat: int | None = None,
    *,
    player: Names = None,
    by: str = "part",
    precision: float | None = None,
    workers: int | None = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """The points given away in a round: in bidding, in play and in all, or with by="game" in each.

    The columns greedy, people and strong have what those bots would give away in the same
    positions, and `like` names the nearest. The other arguments are those of `leaks`.
    """
    by = one_of(by, "by", ("part", "game"))
    pool = Workers(workers, progress=progress)
    found, passed_over = reviewed(games, seat, player, precision, pool, with_marks=True)
    if by == "game":
        each_game = {record.number: Rating.of(list(rated_rounds([record]))) for record in found}
        frame = rating_frame(each_game, by)
    else:
        frame = rating_frame(rated(rated_rounds(found)), by)
    frame.attrs.update(games=len(found), passed_over=passed_over, remark=remark_on(found))
    return frame
