"""What one house rule changes: the same few measures at two tables."""

from dataclasses import dataclass
from typing import Any

from ..odds.simulation import simulate
from ..rules.house import CLASSIC, Rules
from ..rules.scoring import SCORINGS
from .claims import DEALS
from .evidence import Estimate, Measure

CHANGES: dict[str, dict[str, Any]] = {
    "No hook": {"hook": False},
    "No trump": {"trump": "never"},
    "Three players": {"players": 3},
    "Six players": {"players": 6},
    "Nine players": {"players": 9},
    "Two decks": {"decks": 2},
    "The dealer leads": {"first_lead": "dealer"},
    "Blind one-card rounds": {"blind": True},
    "Sealed bids": {"bidding": "sealed"},
    "Trump must be broken": {"lead_trump": "broken"},
    "The dealer’s card is trump": {"trump": "dealer"},
    **{f"{name.title()} scoring": {"scoring": name} for name in SCORINGS if name != "classic"},
}


@dataclass(frozen=True)
class Comparison:
    """The classic table beside one with a single house rule changed."""

    change: str
    cards: int
    play: str

    def measures(self) -> list[Measure]:
        tables = {"Classic": CLASSIC, self.change: CLASSIC.replace(**CHANGES[self.change])}
        found = {name: self._figures(rules) for name, rules in tables.items()}
        return [
            Measure(title, {name: found[name][title] for name in tables}, title.startswith("Bids"))
            for title in found["Classic"]
        ]

    def _figures(self, rules: Rules) -> dict[str, Estimate]:
        played = simulate(
            self.cards,
            DEALS[self.play],
            rules=rules,
            play=self.play,
            seed=0,
            workers=1,
            progress=False,
        )
        points = played.points
        by_deal = {
            "Bids made": (played.bids == played.won).mean(axis=1),
            "Bids that are zero": (played.bids == 0).mean(axis=1),
            "Points a round": points.mean(axis=1),
            "The dealer’s points, less the others’": points[:, -1] - points[:, :-1].mean(axis=1),
        }
        return {title: Estimate.mean_of(results) for title, results in by_deal.items()}
