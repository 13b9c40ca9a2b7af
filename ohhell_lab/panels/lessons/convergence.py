"""Deal a few, then thousands, and watch an estimate close in on the exact answer."""

import numpy as np

from ...course.one_card_trial import Trial
from ...draw.evidence import closing_in
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...odds.intervals import give_or_take, standard_error
from ...rules.cards import Card
from ...rules.errors import OhHellError
from ...rules.reading.limits import seed_or_fresh
from ...rules.reading.spelling import card as read_card
from ...rules.showing.words import count
from ..classroom.scenes import trick
from ..controls import button, fitted, group
from ..part import Panel

HANDFULS = (1, 10, 100, 1_000, 10_000)
MOST = 1_000_000


class Convergence(Panel):
    title = "Deal it yourself"

    def __init__(self, trial: Trial, seed: int | None) -> None:
        super().__init__()
        self.trial, self._rng = trial, np.random.default_rng(seed_or_fresh(seed))
        self.on_clear("")

    def on_clear(self, _: str) -> None:
        self.wins = np.zeros(0, bool)
        self.trick: list[Card] = []

    def on_deal(self, deals: str) -> None:
        if len(self.wins) + int(deals) > MOST:
            raise OhHellError("A million deals is plenty. Start again to see another run.")
        wins, self.trick = self.trial.deal(int(deals), self._rng)
        self.wins = np.concatenate([self.wins, wins])

    def _path(self) -> list[tuple[int, float]]:
        if not len(self.wins):
            return []
        marks, so_far = np.unique(np.geomspace(1, len(self.wins), 200).round()), self.wins.cumsum()
        return [(n, so_far[n - 1] / n) for n in map(int, marks)]

    def render(self) -> Markup:
        path, exact = self._path(), self.trial.exact
        deals = (button(f"Deal {n:,}", "deal", n, data_again=True) for n in HANDFULS)
        chart = closing_in(path, exact, 340) if self.narrow else closing_in(path, exact)
        latest = self.trick and trick(self.trick, self.wins[-1])
        return joined(
            tag("p", self.trial.setting, class_="oh-prompt"),
            group(deals, button("Start again", "clear")),
            self.alert(),
            tag("p", self.announcement(), class_="oh-reading"),
            group(fitted(chart, self.narrow), kind="oh-felt"),
            tag(
                "p",
                "At any point, the line is inside the blue funnel 19 times in 20.",
                class_="oh-small",
            ),
            latest and group(tag("span", "The last deal:"), latest.svg()),
        )

    def announcement(self) -> str:
        if not (deals := len(self.wins)):
            return "Nothing is dealt yet."
        share = float(self.wins.mean())
        reach = give_or_take(100 * float(standard_error(share, deals)), 1)
        return (
            f"It has won {self.wins.sum():,} of {count(deals, 'deal')}: {share:.1%} {reach} "
            f"(95% interval). The exact chance is {self.trial.exact:.2%}."
        )

    def picture(self) -> Drawing:
        return stacked(note(self.trial.setting, 720), closing_in([], self.trial.exact))


def convergence(
    card: str | Card = "A♥", upcard: str | Card = "5♠", seed: int | None = None
) -> Convergence:
    """Lead one card in deal after deal, and compare its wins with its exact chance."""
    return Convergence(Trial(read_card(card), read_card(upcard)), seed)
