"""`review`: what each decision cost, and how much of a score was luck."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from statistics import mode
from typing import TYPE_CHECKING

import numpy as np

from ..bots.bot import BotLike
from ..odds.chunks import Workers
from ..odds.intervals import give_or_take
from ..odds.judgement import Judgement
from ..odds.seating import PEOPLE, Opponents, Seating
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import Rules
from ..rules.reading.arguments import plain
from ..rules.reading.limits import seat_number, seed_or_fresh
from ..rules.reading.named_rules import as_rules
from ..rules.round import Round
from ..rules.view import Move, View
from ..storage.games import Moves
from .decisions import Decision, Inquiry, cost_precision, decisions_in, finished
from .positions import last_views, under
from .rating import ALL, RatedRound, Rating, rated, rating_frame
from .records import Record
from .whose import Source, game_in_file

if TYPE_CHECKING:
    import pandas as pd


class Review:
    """The coach's judgement of each of one player's decisions.

    `finish` judges them all. A panel instead calls `next_step` and `add` until it is `done`, and
    meanwhile every figure is for the decisions so far.
    """

    def __init__(
        self,
        views: list[View],
        play: Opponents,
        me: BotLike | None = None,
        seed: int | None = 0,
        not_theirs: Moves = (),
        precision: float | None = None,
    ) -> None:
        self.views = views
        self.seed = seed_or_fresh(seed)
        self.shared_rounds = {number for number, _ in not_theirs}  # their points are nobody's
        # Who plays our cards may depend on the hand size, and the largest has every remark.
        self.seating = Seating.of(max(views, key=lambda view: view.cards), play, me)
        self._named_me = None if me is None else self.seating.bots[self.seating.seat]
        self.me = self.seating.bots[self.seating.seat].stand_in
        others = [bot.stand_in for n, bot in enumerate(self.seating.bots) if n != self.seating.seat]
        self.opponents = mode(others)  # the commonest, where they differ
        self.judged: list[Decision] = []
        self._not_theirs = not_theirs
        self._precision = precision
        self.total = sum(1 for _ in self._decisions_after(0))
        if not self.total:
            raise OhHellError("This player has made no decision yet: play on, then review.")
        # One round's only: a long game's would take seconds to pass between processes.
        self.waiting = self._round_after(0)

    def _decisions_after(self, rounds: int) -> Iterator[tuple[int, View, Move]]:
        for number, last in enumerate(self.views[rounds:], rounds + 1):
            for view, move in decisions_in(last, number, self._not_theirs):
                yield number, view, move

    def inquiries_after(self, rounds: int) -> Iterator[Inquiry]:
        """One for each decision that comes after that many rounds."""
        bots, me = self.seating.bots, self._named_me
        for number, view, move in self._decisions_after(rounds):
            inquiry = Inquiry.of_the_cost(number, view, move, bots, me, self.seed, self._precision)
            yield replace(inquiry, wants_par=view.bidding and self._counts(number))

    def _round_after(self, rounds: int) -> deque[Inquiry]:
        by_round = groupby(self.inquiries_after(rounds), lambda inquiry: inquiry.round)
        return next((deque(inquiries) for _, inquiries in by_round), deque())

    def _counts(self, number: int) -> bool:
        return self.views[number - 1].over and number not in self.shared_rounds

    @property
    def done(self) -> bool:
        return not self.waiting

    def next_step(self) -> Callable[[], Inquiry | Decision]:
        """A little work, which another process can do. Its result is for `add`."""
        return self.waiting[0].step

    def add(self, found: Inquiry | Decision) -> None:
        if isinstance(found, Inquiry):
            self.waiting[0] = found
        else:
            self.waiting.popleft()
            self.judged.append(found)
            self.waiting = self.waiting or self._round_after(found.round)

    def finish(self, pool: Workers) -> "Review":
        later = self.inquiries_after(self.waiting[0].round) if self.waiting else ()
        with closing(finished([*self.waiting, *later], pool)) as decisions:
            for decision in decisions:
                self.add(decision)
        return self

    def sharpening(self, index: int) -> Inquiry:
        """The work that gives one of `judged` a hint's own figures. Its result is for `sharpen`."""
        rough = self.judged[index]
        hint = Judgement(rough.view, self.seating.bots, self._named_me, self.seed)
        return Inquiry(rough.round, rough.move, hint)

    def sharpen(self, index: int, sharp: Decision) -> None:
        self.judged[index] = replace(sharp, par=self.judged[index].par)

    @property
    def costliest(self) -> list[Decision]:
        return sorted(self.judged, key=lambda decision: -decision.cost)

    @property
    def scored(self) -> dict[int, View]:
        """The rounds that are finished, were all theirs, and have been judged."""
        judged = self.views[: self.waiting[0].round - 1] if self.waiting else self.views
        return {number: view for number, view in enumerate(judged, 1) if self._counts(number)}

    @property
    def _scored_decisions(self) -> list[Decision]:
        scored = self.scored
        return [decision for decision in self.judged if decision.round in scored]

    @property
    def score(self) -> int:
        """The real points from the finished rounds that were all theirs."""
        return sum(
            v.rules.scoring.points(v.bids[v.seat] or 0, v.won[v.seat], v.seat in v.leaders, v.cards)
            for v in self.scored.values()
        )

    @property
    def split(self) -> dict[str, float]:
        """Four parts that add up to the score."""
        scored = self._scored_decisions
        par = sum(decision.par[0] for decision in scored if decision.par)
        dealt = sum(decision.advice.options[0].points for decision in scored if decision.par)
        cost = sum(decision.cost for decision in scored)
        return {
            "par": par,
            "luck of the deal": dealt - par,
            "luck of the play": self.score - dealt + cost,
            "decisions": 0 - cost,
        }

    @property
    def error(self) -> float:
        """One standard error of the luck of the deal, the least certain part."""
        scored = self._scored_decisions
        errors = [(d.advice.options[0].points_error, d.par[1]) for d in scored if d.par]
        return float(np.linalg.norm(errors))

    @property
    def ratings(self) -> dict[str, Rating]:
        verdicts = defaultdict(list)
        for decision in self.judged:
            verdicts[decision.round].append(decision.verdict)
        return rated(RatedRound(view, verdicts[number]) for number, view in self.scored.items())

    @property
    def rating(self) -> "pd.DataFrame":
        """As `oh.rating` gives it."""
        return rating_frame(self.ratings, "part")

    @property
    def decisions(self) -> "pd.DataFrame":
        """The costliest first."""
        import pandas as pd

        return pd.DataFrame(map(_row, self.costliest))

    def __repr__(self) -> str:
        parts = ", ".join(f"{name} {points:+.1f}" for name, points in self.split.items())
        faults = sum(decision.cost > 0 for decision in self.judged)
        return (
            f"Score {self.score}: {parts} (against {', '.join(self.seating.others)}; "
            f"the luck is known to about {give_or_take(self.error, 1)}, a 95% interval). "
            f"{faults} of {self.total} decisions cost points. "
            f"{self.ratings[ALL].in_words + ' ' if self.scored else ''}"
            f"{self.seating.remark}"
        ).strip()


def _row(decision: Decision) -> dict[str, object]:
    advice = decision.advice
    made = advice.of(decision.move)
    why_better = advice.why_best(against=decision.move) if decision.cost else made.why
    return {
        "round": decision.round,
        "trick": 0 if decision.view.bidding else len(decision.view.tricks) + 1,
        "move": decision.move,
        "best": decision.better.move,
        "cost": decision.cost,
        "chance": made.chance,
        "error": made.error,
        "reason": made.reason,
        "idea": made.idea,
        "best_reason": why_better.words.format(*advice.names),
        "usual": made.usual,
        "cost_error": decision.cost_error,
        "position": decision.view.text,
    }


def views_of(played: Game | Round | View, seat: int | None) -> list[View]:
    """One seat's last view of each round. The review gets no more, so it has no hindsight."""
    if isinstance(played, View):
        if plain(seat) not in (None, played.seat):
            raise OhHellError(f"This view is seat {played.seat}'s, so only that can be reviewed.")
        return [played]
    if isinstance(played, list | tuple):
        raise OhHellError("Review one at a time: for the first, put [0] after the list.")
    if not isinstance(played, Game | Round):
        raise OhHellError(
            "Give a Game, a Round, a View or a saved file to review: at a table, use table.game."
        )
    seat = seat_number(plain(seat) or 0, played.rules)
    return last_views(played, seat) if isinstance(played, Game) else [played.view(seat)]


def to_review(
    played: Source | Round | View, seat: int | None, play: Opponents | None
) -> tuple[list[View], Opponents, Moves]:
    """The views, the opponents and the moves that were another's. A file knows all three."""
    if isinstance(played, str | os.PathLike):
        record = Record(*game_in_file(played, seat))
        return record.views, record.bots if play is None else play, record.not_theirs
    return views_of(played, seat), PEOPLE if play is None else play, ()


def review(
    game: Source | Round | View,
    seat: int | None = None,
    *,
    rules: Rules | str | None = None,
    play: Opponents | None = None,
    me: BotLike | None = None,
    seed: int | None = 0,
    precision: float | None = None,
    workers: int | None = None,
    progress: bool | None = None,
) -> Review:
    """Judge each decision of one seat as `advise` would have at the time.

    By default the seat is 0 and the opponents are `people`, but a saved file says who sat where.
    Each cost is found to about a third of a point, or to within `precision` points (95%).
    """
    pool = Workers(workers, progress=progress)
    views, play, not_theirs = to_review(game, seat, play)
    views = [under(v, as_rules(rules)) if plain(rules) else v for v in views]
    return Review(views, play, me, seed, not_theirs, cost_precision(precision)).finish(pool)
