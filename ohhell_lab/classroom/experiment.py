"""A pooled experiment: one card, led by everybody a few times each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..course.one_card_trial import Trial
from ..rules.reading.arguments import whole
from ..rules.reading.spelling import card as read_card
from .activity import Answer, Setup, SpreadsheetRow, TableGames
from .poll import check_cards

MOST_EACH, MOST_IN_A_TALLY = 100, 20_000


@dataclass(frozen=True)
class Experiment(Setup):
    """An activity in which every pupil leads the same card a few times, and the wins are pooled."""

    kind: ClassVar[str] = "experiment"
    closes_on_reveal: ClassVar[bool] = False  # knowing the exact chance cannot change a deal
    slip: ClassVar[str] = "last deal"
    trial: Trial
    each: int  # deals for each pupil

    @classmethod
    def of(cls, card: str = "A♥", upcard: str = "5♠", each: int = 10) -> "Experiment":
        trial = Trial(read_card(card), read_card(upcard))
        check_cards([trial.card, trial.upcard], 1)
        return cls(trial, whole(each, "The deals for each pupil", 1, MOST_EACH))

    @property
    def title(self) -> str:
        return f"Experiment: {self.trial.card} led, {self.trial.upcard} turned"

    def record(self) -> dict[str, Any]:
        return {"card": str(self.trial.card), "upcard": str(self.trial.upcard), "each": self.each}

    def deal(self) -> dict[str, Any]:
        """One deal on the screen."""
        won, trick = self.trial.deal(1, np.random.default_rng())
        return tally(int(won[0]), 1) | {"trick": " ".join(map(str, trick))}

    def check(self, answers: Sequence[Answer]) -> None:
        for _, _, entry in answers:
            tally(entry["wins"], entry["deals"])

    def in_words(self, answers: Sequence[Answer], revealed: bool) -> dict[str | None, str]:
        wins, deals = Counter[str | None](), Counter[str | None]()
        for _, who, entry in answers:
            wins[who] += entry["wins"]
            deals[who] += entry["deals"]
        return {who: f"won {wins[who]} of {dealt}" for who, dealt in deals.items()}

    def rows(self, answers: Sequence[Answer], games: TableGames = ()) -> Iterable[SpreadsheetRow]:
        asked: SpreadsheetRow = {"Hand": str(self.trial.card), "Trump": str(self.trial.upcard)}
        for _, who, entry in answers:
            yield asked | {"Pupil": who, "Count": entry["wins"], "Out of": entry["deals"]}


def tally(wins: int, deals: int) -> dict[str, Any]:
    """What was seen with real cards."""
    deals = whole(deals, "The number of deals", 1, MOST_IN_A_TALLY)
    return {"wins": whole(wins, "The number of wins", 0, deals), "deals": deals}
