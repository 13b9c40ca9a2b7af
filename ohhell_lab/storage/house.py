"""House rules as every file records them."""

from dataclasses import asdict
from typing import Any

from ..rules.house import Rules
from ..rules.scoring import Scoring

# Spelt out, so that a rule missing from a file is damage and never quietly a default.
_RULES = (
    *("players", "decks", "peak", "shape", "rounds", "hook"),
    *("trump", "blind", "first_lead", "identical"),
)
_SCORING = (
    *("bonus", "per_bid", "per_bid_squared", "zero", "zero_per_card"),
    *("per_trick", "penalty", "leader_times"),
)


def rules_record(rules: Rules) -> dict[str, Any]:
    return rules.settings() | {"scoring": asdict(rules.scoring)}


def recorded_rules(record: dict[str, Any]) -> Rules:
    scoring = Scoring(**{name: record["scoring"][name] for name in _SCORING})
    return Rules(**{name: record[name] for name in _RULES}, scoring=scoring)
