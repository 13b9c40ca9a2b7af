"""`advise`: what every legal move is worth, judged only on what the player can know."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..bots.bot import BotLike
from ..odds.chunks import Workers
from ..odds.judgement import Figures, Judgement
from ..odds.seating import PEOPLE, Opponents
from ..rules.game import Game
from ..rules.house import Rules
from ..rules.reading.named_rules import as_rules
from ..rules.reading.positions import position
from ..rules.reading.views import in_a_game
from ..rules.showing.words import percentage
from ..rules.view import Move, View
from .contrast import Reason, by_turn_to_bid, named
from .positions import under
from .reasons import Reasons

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("chance", "points", "error", "reason", "points_error", "best", "idea")


@dataclass(frozen=True)
class Option(Figures):
    """One legal move, with its figures and its reason."""

    move: Move
    why: Reason
    reason: str  # the same in words, with the others named by their turn to bid

    @property
    def idea(self) -> str:
        return self.why.idea.value


def verdict(view: View, figures: Mapping[Move, Figures], final: bool) -> str:
    good = [str(move) for move, found in figures.items() if found.best]
    verb = "Bid" if view.bidding else "Play the"
    equal = ": they are equally good" if final else ": too close to call so far"
    if any(found.allowed < 1 for found in figures.values()):
        verb = "When the hook leaves you the choice, bid"
    return f"{verb} {' or '.join(good)}{equal if len(good) > 1 else ''}."


class Advice:
    """A judgement as it stands now, with its reasons."""

    def __init__(self, judgement: Judgement, final: bool = True) -> None:
        figures = judgement.figures
        reasons = Reasons(judgement, figures)
        self.view = judgement.view
        self.final = final
        self.method = f"{judgement.method} {judgement.remark}".strip()
        self.verdict = verdict(self.view, figures, final)
        self.names = by_turn_to_bid(self.view)
        self.options = tuple(  # best first
            Option(**vars(found), move=move, why=why, reason=why.words.format(*self.names))
            for move, found in figures.items()
            for why in [reasons.of[move]]
        )
        self._for_the_best = reasons.for_the_best

    def of(self, move: Move) -> Option:
        return next(option for option in self.options if option.move == move)

    def why_best(self, against: Move | None = None) -> Reason:
        """Why the first move is better than that one, or than the likeliest one to be chosen."""
        usual = self.options[0].why
        return usual if against is None else self._for_the_best.get(against, usual)

    def cost(self, move: Move) -> float:
        """The points that this move gives away; none if it is best for points or for winning."""
        most = max(option.points for option in self.options if option.best)
        return 0.0 if self.of(move).faultless else max(most - self.of(move).points, 0.0)

    def headline(self, names: Sequence[str], against: Move | None = None) -> tuple[str, str]:
        """The move to make, and the first line of its reason."""
        order = f"{'Bid' if self.view.bidding else 'Play the'} {self.options[0].move}."
        return order, self.why_best(against).gist.format(*names)

    @property
    def for_the_win(self) -> str:
        """Says so if no move is best both for points and for winning the game."""
        if any(option.best and option.best_to_win for option in self.options):
            return ""
        top = self.options[0]
        bold = max((o for o in self.options if o.best_to_win), key=lambda option: option.win)
        return (
            f"But to win the game, {'bid' if self.view.bidding else 'play the'} {bold.move}: you "
            f"then finish first {percentage(bold.win)} of the time, against {percentage(top.win)} "
            f"with {named(top.move)}."
        )


def advice(
    view: View,
    play: Opponents = PEOPLE,
    me: BotLike | None = None,
    seed: int | None = 0,
    deals: int | None = None,
    goal: str = "points",
) -> Advice:
    return Advice(Judgement(view, play, me, seed, goal).run(deals))


def advise(
    view: View | Game | str,
    *,
    rules: Rules | str | None = None,
    play: Opponents = PEOPLE,
    me: BotLike | None = None,
    goal: str = "points",
    totals: Iterable[int] | None = None,
    to_come: Iterable[int] | None = None,
    deals: int | None = None,
    precision: float | None = None,
    seed: int | None = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """Every legal move's chance of making the bid, expected points and reason, best first.

    `view` may be a position's text. `best` marks the moves that are as good as any, and a bid's
    `usual` is its chance as most people play it. `play` is the opponents' bot, or a list by seat
    with None for your own, and `me` plays your later cards: by default, `strong`. The seed is fixed
    unless you give another, so that a hint and a review of one position agree.

    `goal="win"` ranks by the chance of finishing first. It needs the `totals` by seat and the hand
    sizes `to_come`, which a Game and its views know.
    """
    import pandas as pd

    view = view.view() if isinstance(view, Game) else view
    view = position(view, rules) if isinstance(view, str) else view
    if isinstance(view, View):
        view = view if rules is None else under(view, as_rules(rules))
        view = view if totals is to_come is None else in_a_game(view, totals, to_come)
    judgement = Judgement(view, play, me, seed, goal)
    found = Advice(judgement.run(deals, precision, Workers(workers, executor, progress)))
    columns = ["move", *COLUMNS, *(("win", "win_error") if judgement.to_win else ())]
    columns += ["usual", "usual_error"] if judgement.view.bidding else []
    rows = [[getattr(option, name) for name in columns] for option in found.options]
    frame = pd.DataFrame(rows, columns=columns).set_index("move")
    frame.attrs.update(judgement.report())
    return frame
