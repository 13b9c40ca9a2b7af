"""House rules as every file records them."""

from typing import Any

from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import whole
from ..rules.reading.limits import MAX_CARDS
from ..rules.reading.payouts import MOST_POINTS, Grid, Payouts
from ..rules.reading.scorings import NUMBERS
from ..rules.reading.settings import settings_of
from ..rules.scoring import Scoring


def rules_record(rules: Rules) -> dict[str, Any]:
    scoring = {name: getattr(rules.scoring, name) for name in NUMBERS}
    payouts = rules.scoring.payouts and payouts_record(rules.scoring.payouts)
    return settings_of(rules) | {"scoring": scoring | {"payouts": payouts}}


def recorded_rules(record: dict[str, Any]) -> Rules:
    """A rule that is missing from a file is damage, and never quietly a default."""
    numbers = {name: record["scoring"][name] for name in NUMBERS}
    grids = record["scoring"]["payouts"]
    scoring = Scoring(**numbers, payouts=None if grids is None else recorded_payouts(grids))
    settings = {name: record[name] for name in settings_of(CLASSIC) if name != "scoring"}
    return Rules(**settings, scoring=scoring)


def with_later_rules(body: dict[str, Any]) -> dict[str, Any]:
    """Upgrades a game or a pad of version 1, when no table could have any of these."""
    misses = dict.fromkeys(("per_trick_if_over", "miss", "miss_per_bid", "penalty_rise"), 0)
    scoring = body["rules"]["scoring"] | misses | {"payouts": None}
    later = {"bidding": "in-turn", "lead_trump": "any", "target": None, "scoring": scoring}
    return body | {"rules": body["rules"] | later}


def payouts_record(payouts: Payouts) -> list[list[str] | None]:
    """For each hand size, a line for each bid: the points for 0, 1, 2 ... tricks."""
    return [[" ".join(map(str, row)) for row in grid] if grid else None for grid in payouts]


def recorded_payouts(grids: list[list[str] | None]) -> Payouts:
    whole(len(grids), "The number of hand sizes in its scoring", MAX_CARDS, MAX_CARDS)
    return tuple(() if rows is None else _grid(rows, n) for n, rows in enumerate(grids, 1))


def _grid(rows: list[str], cards: int) -> Grid:
    grid = tuple(
        tuple(whole(int(points), "Points", -MOST_POINTS, MOST_POINTS) for points in row.split())
        for row in rows
    )
    if {len(grid), *map(len, grid)} != {cards + 1}:
        raise OhHellError(f"its scoring for hands of {cards} is not complete")
    return grid
