"""`review`: what each decision cost, and how much of a score was luck."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import mode
from typing import TYPE_CHECKING

import numpy as np

from ..bots.bot import BotLike
from ..odds.chunks import progress_bar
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
from ..sim.deals import deal
from ..sim.rounds import Rounds, points_by_place
from ..sim.standing import Standing
from ..storage.games import Moves
from .advice import Advice, Option
from .positions import earlier, last_views, trump_source, under

if TYPE_CHECKING:
    import pandas as pd

PAR_DEALS = 1_000


@dataclass(frozen=True)
class Decision:
    """One move that a player chose, with the advice for that position."""

    round: int  # from 1
    view: View
    move: Move
    advice: Advice

    @property
    def cost(self) -> float:
        return self.advice.cost(self.move)

    @property
    def better(self) -> Option:
        """The move that was made, unless it cost something."""
        return self.advice.options[0] if self.cost else self.advice.of(self.move)


StepResult = tuple[Advice, tuple[float, float] | None]  # with the round's par, after its bid


def _judge(judgement: Judgement, move: Move, scored: int | None) -> StepResult:
    """Judge one move, stopping as soon as it is plainly as good as any.

    Any other move gets just the figures of a hint. `scored` is the round's number, if its par is
    wanted.
    """
    while not judgement.settled():
        judgement.add(judgement.next_step()())
        if judgement.clears(move):
            break
    view, seating = judgement.view, judgement.seating
    par = None if scored is None else _par(view, seating, [judgement.seed, scored])
    return Advice(judgement), par


def _par(view: View, seating: Seating, seeds: list[int]) -> tuple[float, float]:
    """What that seat scores with an average hand, and its error."""
    rng = np.random.default_rng(seeds)
    place = view.bidding_order.index(view.seat)
    rules = view.rules.replace(trump=trump_source(view))
    table = [seating.players[seat] for seat in view.bidding_order]
    deals = PAR_DEALS // (5 if seating.has_functions else 1)
    leaders = Standing.of(view)
    board = Rounds(rules, deal(rules, view.cards, deals, rng), leaders).finish(table, rng)
    points = points_by_place(board)[place]
    return float(points.mean()), float(points.std() / deals**0.5)


def decisions_in(views: list[View], not_theirs: Moves) -> Iterator[tuple[int, View, Move]]:
    """Each bid, and each card where there was a choice: its round, its position and the move."""
    passed_over = set(not_theirs)
    for number, last in enumerate(views, 1):
        for n, seat in enumerate(last.movers):
            if seat == last.seat and (number, n) not in passed_over:
                view = earlier(last, n)
                if view.bidding or len(view.legal_moves()) > 1:
                    yield number, view, last.moves[n]


class Review:
    """The coach's judgement of each of one player's decisions.

    `step` judges one decision, so a panel can show its progress.
    """

    def __init__(
        self,
        views: list[View],
        play: Opponents,
        me: BotLike | None = None,
        seed: int | None = 0,
        not_theirs: Moves = (),
    ) -> None:
        self.views, self.seed = views, seed_or_fresh(seed)
        self.shared_rounds = {number for number, _ in not_theirs}  # their points are nobody's
        finished = {number: view for number, view in enumerate(views, 1) if view.over}
        self.scored = {n: view for n, view in finished.items() if n not in self.shared_rounds}
        # Who plays our cards may depend on the hand size, and the largest has every remark.
        self.seating = Seating.of(max(views, key=lambda view: view.cards), play, me)
        self._named_me = None if me is None else self.seating.bots[self.seating.seat]
        self.me = self.seating.bots[self.seating.seat].stand_in
        others = [bot.stand_in for n, bot in enumerate(self.seating.bots) if n != self.seating.seat]
        self.opponents = mode(others)  # the commonest, where they differ
        self.judged: list[Decision] = []
        self._pars: dict[int, tuple[float, float]] = {}  # by round: points, and their error
        self._waiting = deque(decisions_in(views, not_theirs))
        self.total = len(self._waiting)
        if not self.total:
            raise OhHellError("This player has made no decision yet: play on, then review.")

    @property
    def done(self) -> bool:
        return not self._waiting

    def step(self) -> None:
        self.add(self.next_step()())

    def next_step(self) -> Callable[[], StepResult]:
        """The work of a step, which another process can do. Its result is for `add`."""
        number, view, move = self._waiting[0]
        scored = number if view.bidding and number in self.scored else None
        judgement = Judgement(view, self.seating.bots, self._named_me, self.seed)
        return partial(_judge, judgement, move, scored)

    def add(self, finding: StepResult) -> None:
        number, view, move = self._waiting.popleft()
        found, par = finding
        if par is not None:
            self._pars[number] = par
        self.judged.append(Decision(number, view, move, found))

    @property
    def costliest(self) -> list[Decision]:
        return sorted(self.judged, key=lambda decision: -decision.cost)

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
        scored = [decision for decision in self.judged if decision.round in self._pars]
        par = sum(points for points, _ in self._pars.values())
        dealt = sum(d.advice.options[0].points for d in scored if d.view.bidding)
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
        bids = (d for d in self.judged if d.view.bidding and d.round in self._pars)
        errors = [d.advice.options[0].points_error for d in bids]
        return float(np.linalg.norm([*errors, *(error for _, error in self._pars.values())]))

    @property
    def decisions(self) -> "pd.DataFrame":
        """The costliest first."""
        import pandas as pd

        return pd.DataFrame(
            {
                "round": decision.round,
                "trick": 0 if decision.view.bidding else len(decision.view.tricks) + 1,
                "move": decision.move,
                "best": decision.better.move,
                "cost": decision.cost,
                "chance": decision.advice.of(decision.move).chance,
                "error": decision.advice.of(decision.move).error,
                "reason": decision.advice.of(decision.move).reason,
                "idea": decision.advice.of(decision.move).idea,
                "best_reason": decision.better.reason,
                "usual": decision.advice.of(decision.move).usual,
            }
            for decision in self.costliest
        )

    def __repr__(self) -> str:
        parts = ", ".join(f"{name} {points:+.1f}" for name, points in self.split.items())
        faults = sum(decision.cost > 0 for decision in self.judged)
        return (
            f"Score {self.score}: {parts} (against {', '.join(self.seating.others)}; standard "
            f"error about {self.error:.1f}). {faults} of {self.total} decisions cost points. "
            f"{self.seating.remark}"
        ).strip()


def views_of(played: Game | Round | View, seat: int | None) -> list[View]:
    """One seat's last view of each round. The review gets no more, so it has no hindsight."""
    if isinstance(played, View):
        if plain(seat) not in (None, played.seat):
            raise OhHellError(f"This view is seat {played.seat}'s, so only that can be reviewed.")
        return [played]
    if not isinstance(played, Game | Round):
        raise OhHellError("Give a Game, a Round or a View to review: at a table, use table.game.")
    seat = seat_number(plain(seat) or 0, played.rules)
    return last_views(played, seat) if isinstance(played, Game) else [played.view(seat)]


def review(
    game: Game | Round | View,
    seat: int | None = None,
    *,
    rules: Rules | str | None = None,
    play: Opponents = PEOPLE,
    me: BotLike | None = None,
    seed: int | None = 0,
    progress: bool | None = None,
) -> Review:
    """Judge each decision of one seat (0 by default) as `advise` would have at the time."""
    views = views_of(game, seat)
    found = Review(
        [under(v, as_rules(rules)) if plain(rules) else v for v in views], play, me, seed
    )
    with progress_bar(
        found.total, " decisions", found.total > 12 if progress is None else progress
    ) as advance:
        while not found.done:
            found.step()
            advance(1)
    return found
