"""What one house rule changes: the same few measures at two tables."""

from dataclasses import dataclass, replace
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
    # A round on its own has no leader, so a leader's penalty would never be paid.
    **{
        f"{name.capitalize()} scoring": {"scoring": name}
        for name, scoring in SCORINGS.items()
        if name != "classic" and scoring.leader_times == 1
    },
}


@dataclass(frozen=True)
class Comparison:
    """Two tables that differ in one house rule, and in nothing else."""

    change: str
    cards: int
    play: str

    @property
    def tables(self) -> dict[str, Rules]:
        """The usual table and the changed one. What a change drags with it is given to both."""
        usual = CLASSIC.replace(peak=self.cards)
        changed = usual.replace(**CHANGES[self.change])
        if changed.players != usual.players:
            return {"Four players": usual.replace(decks=changed.decks), self.change: changed}
        if changed.sealed:
            return {"Bids in turn": usual.replace(hook=False), self.change: changed}
        return {"Classic": usual, self.change: changed}

    def measures(self) -> list[Measure]:
        (name, usual), (_, changed) = self.tables.items()
        pairs = zip(self._measured(name, usual), self._measured(self.change, changed), strict=True)
        return [replace(first, figures=first.figures | second.figures) for first, second in pairs]

    def _measured(self, name: str, rules: Rules) -> list[Measure]:
        played = simulate(
            self.cards,
            DEALS[self.play],
            rules=rules,
            play=self.play,
            seed=0,
            workers=1,
            progress=False,
        )
        bids = played.bids
        points = played.points
        shares = {
            "Bids made": (bids == played.won).mean(axis=1),
            "Bids that are zero": (bids == 0).mean(axis=1),
            "Rounds overbid": bids.sum(axis=1) > self.cards,
        }
        amounts = {
            "The average bid": bids.mean(axis=1),
            "Points a round": points.mean(axis=1),
            "The dealer’s points, less the others’": points[:, -1] - points[:, :-1].mean(axis=1),
        }
        return [
            Measure(title, {name: Estimate.mean_of(by_deal)}, percent=title in shares)
            for title, by_deal in (shares | amounts).items()
        ]
