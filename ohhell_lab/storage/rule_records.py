"""A set of house rules as every file records it.

The record has a version of its own, so a new rule changes none of the formats that hold it.
"""

from typing import Any

from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import whole
from ..rules.reading.limits import MAX_CARDS
from ..rules.reading.payouts import MOST_POINTS, Grid, Payouts
from ..rules.reading.scorings import NUMBERS, implies_showdown
from ..rules.reading.settings import settings_of
from ..rules.scoring import Scoring

VERSION = 3
UNMARKED = 2  # the version of a record that does not give one
Stored = dict[str, Any]


class NewerRules(OhHellError):
    """Stored rules that may have a house rule which this release does not know."""


def rules_record(rules: Rules) -> Stored:
    scoring = {name: getattr(rules.scoring, name) for name in NUMBERS}
    payouts = rules.scoring.payouts and payouts_record(rules.scoring.payouts)
    return {"version": VERSION} | settings_of(rules) | {"scoring": scoring | {"payouts": payouts}}


def recorded_rules(record: Stored) -> Rules:
    """The rules in a record of any version. A missing rule is damage, and never a default."""
    if is_newer(record):
        raise NewerRules("Its house rules were saved by a newer Oh Hell Lab: upgrade to open it.")
    version = whole(record.get("version", UNMARKED), "The version of its rules", 1, VERSION)
    for older in range(version, VERSION):
        record = UPGRADES[older](record)
    settings = {name: record[name] for name in settings_of(CLASSIC)}
    return Rules(**settings | {"scoring": _scoring(record["scoring"])})


def is_newer(record: object) -> bool:
    """Is this a record of rules from a later release?"""
    version = record.get("version") if isinstance(record, dict) else None
    return isinstance(version, int) and version > VERSION


def with_first_rules(body: Stored) -> Stored:
    """A game or a pad of version 1, with its rules marked as version 1 too."""
    return body | {"rules": body["rules"] | {"version": 1}}


def _from_version_1(record: Stored) -> Stored:
    misses = dict.fromkeys(("per_trick_if_over", "miss", "miss_per_bid", "penalty_rise"), 0)
    scoring = record["scoring"] | misses | {"payouts": None}
    return record | {"bidding": "in-turn", "lead_trump": "any", "target": None, "scoring": scoring}


def _from_version_2(record: Stored) -> Stored:
    return {"showdown": implies_showdown(_scoring(record["scoring"]))} | record


UPGRADES = {1: _from_version_1, 2: _from_version_2}  # each gives the next version


def _scoring(record: Stored) -> Scoring:
    numbers = {name: record[name] for name in NUMBERS}
    grids = record["payouts"]
    return Scoring(**numbers, payouts=None if grids is None else recorded_payouts(grids))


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
