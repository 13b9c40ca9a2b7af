"""The hand explorer's first question, answered in advance, and the refining of any question."""

import json
from functools import cache
from typing import Any

import numpy as np

from ..bots.search import Trials
from ..rules.house import CLASSIC
from ..storage.shipped import DATA
from .hands import PATIENCE, MoveOdds, bidding_view
from .survey import SLICE

STORED = DATA / "opening_hand.json"
HAND, UPCARD, BIDS = "A♠ 8♠ K♥ 4♥ 9♣", "3♠", (1, 0)
SUMS = ("made", "over", "points", "products")
ENOUGH = 20_000  # effective deals: every chance within 0.7 percentage points (95%)
VIEW = bidding_view(HAND, UPCARD, BIDS, CLASSIC)


@cache
def _stored() -> dict[str, dict[str, Any]]:
    stored: dict[str, dict[str, Any]] = json.loads(STORED.read_bytes())
    return stored


def begin(odds: MoveOdds) -> None:
    """Give it the stored trials if they fit, or else its first few."""
    found = _stored().get(odds.opponents.name)
    if found and odds.view == VIEW and not odds.opponents.functions:
        made, over, points, products = (np.array(found[name]) for name in SUMS)
        odds.add(Trials(found["deals"], found["effective"], made, over, points, products))
    else:
        refine(odds)


def wants_more(odds: MoveOdds) -> bool:
    return odds.trials is None or (
        odds.effective < ENOUGH and odds.trials.deals < ENOUGH * PATIENCE
    )


def refine(odds: MoveOdds) -> None:
    """One short step of work."""
    for chunk in odds.chunks(min(max(2 * SLICE // odds.effort, 64), 4_096)):
        odds.add(chunk())
