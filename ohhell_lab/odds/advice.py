"""`advise`: what every legal move is worth, judged only on what the player can know."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..bots.bot import BotLike
from ..bots.search import alike
from ..rules.board import Move
from ..rules.errors import OhHellError, count
from ..rules.house import Rules, as_rules
from ..rules.view import View
from .hands import MoveOdds
from .reasons import reason
from .runs import Crew
from .trust import Z95

if TYPE_CHECKING:
    import pandas as pd

BUDGET = 5_000_000  # in cards played by club: about a third of a second
FEWEST, MOST = 300, 3_000  # deals
TRIFLE = 0.05  # points: a smaller gap is no fault, however well it is measured


@dataclass(frozen=True)
class Option:
    move: Move
    chance: float
    points: float
    error: float
    reason: str
    points_error: float
    best: bool  # within the error of the best, and so equally good


@dataclass(frozen=True)
class Advice:
    options: tuple[Option, ...]  # best first
    odds: MoveOdds

    def of(self, move: Move) -> Option:
        return next(option for option in self.options if option.move == move)

    def cost(self, move: Move) -> float:
        """The points that this move gives away; none if it is as good as the best."""
        option = self.of(move)
        return 0.0 if option.best else self.options[0].points - option.points

    @property
    def verdict(self) -> str:
        good = [str(option.move) for option in self.options if option.best]
        verb = "Bid" if self.odds.view.bidding else "Play the"
        equal = ": they are equally good" if good[1:] else ""
        return f"{verb} {' or '.join(good)}{equal}."

    @property
    def method(self) -> str:
        odds = self.odds
        assert odds.trials is not None
        weighted = f", worth {odds.effective:,.0f} once weighted"
        weighted *= round(odds.effective) != odds.trials.deals
        return (
            f"Against {odds.opponents.name} bots, with {odds.me.name} playing your later cards; "
            f"{count(odds.trials.deals, 'deal')} of the hidden cards{weighted}. "
            f"{odds.remark}"
        ).strip()


def advice(
    view: View,
    play: BotLike = "club",
    me: BotLike = "strong",
    seed: int | None = 0,
    deals: int | None = None,
    precision: float | None = None,
    crew: Crew | None = None,
) -> Advice:
    """The one judgement behind hints and reviews, which is why they never disagree."""
    if not isinstance(view, View):
        raise OhHellError("Advice is for what one player can see: pass round.view().")
    if not view.legal_moves():
        raise OhHellError("This player has no move to make now: ask when it is their turn.")
    odds, same = MoveOdds.of(view, play, me, seed), alike(view)
    odds.moves = list(dict.fromkeys(same.values()))
    if deals is None and precision is None:
        deals = min(max(BUDGET // odds.effort, FEWEST), MOST)
    trials = odds.run(deals, precision, MOST, crew or Crew(1, progress=False))
    figures, top = odds.columns(), int(trials.mean.argmax())
    gaps, doubts = trials.mean[top] - trials.mean, Z95 * trials.points_error(top)
    options = []
    for move in view.legal_moves():
        n = odds.moves.index(same[move])
        chance, points, error, points_error = (float(column[n]) for column in figures.values())
        over = float(trials.over[n] / trials.effective)
        why = reason(view, move, round(over, 6), round(1 - chance - over, 6))
        good = bool(gaps[n] <= max(doubts[n], TRIFLE))
        options.append(Option(move, chance, points, error, why, points_error, good))
    return Advice(
        tuple(sorted(options, key=lambda option: (not option.best, -option.points))), odds
    )


def advise(
    view: View,
    *,
    rules: Rules | str | None = None,
    play: BotLike = "club",
    me: BotLike = "strong",
    deals: int | None = None,
    precision: float | None = None,
    seed: int | None = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """Every legal move's chance of making the bid, expected points and reason, best first.

    `best` marks the moves that are within the error of the top one. The seed is fixed unless you
    give another, so that a hint and a review of one position agree.
    """
    import pandas as pd

    if rules is not None and isinstance(view, View):
        view = under(view, as_rules(rules))
    found = advice(view, play, me, seed, deals, precision, Crew(workers, executor, progress))
    frame = pd.DataFrame(map(vars, found.options)).set_index("move")
    frame.attrs.update(found.odds.report())
    return frame


def under(view: View, rules: Rules) -> View:
    """The same moves under other rules, such as another scoring. They must still be legal."""
    if rules.players != view.rules.players:
        raise OhHellError(f"This round has {view.rules.players} players, so the rules must too.")
    return earlier(replace(view, rules=rules), len(view.moves))


def earlier(view: View, moves: int) -> View:
    """What the same player knew after the round's first few moves."""
    return View.from_play(
        [*view.hand, *(card for seat, card in view.plays if seat == view.seat)],
        upcard=view.upcard,
        seat=view.seat,
        dealer=view.dealer,
        moves=view.moves[:moves],
        rules=view.rules,
        leaders=view.leaders,
        trump=view.trump,
        seen=list(filter(None, view.seen)) or None,
    )
