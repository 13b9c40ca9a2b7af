"""The limits of a game, and the numbers that are held to them."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import fields
from secrets import randbelow
from typing import TYPE_CHECKING

from ..errors import OhHellError
from .arguments import fill, instance, whole

if TYPE_CHECKING:  # the rule book calls this file while it is being loaded
    from ..house import Rules
    from ..scoring import Scoring

MAX_PLAYERS = 20
MAX_DECKS = 8
MAX_CARDS = 26
MAX_ROUNDS = 1_000
MAX_TARGET = 1_000_000
MAX_TOTAL = 10**9
# A tournament sets this, so that it repeats even if a bot asks for oh.bot("people") with no seed.
FRESH_SEEDS: ContextVar[Callable[[int], int]] = ContextVar("FRESH_SEEDS", default=randbelow)


def rank(value: object) -> int:
    return whole(value, "A rank, where the ace is 14,", 2, 14)


def seat_number(seat: object, rules: "Rules", what: str = "The seat") -> int:
    return whole(seat, what, 0, rules.players - 1)


def seed_or_fresh(seed: int | None) -> int:
    return FRESH_SEEDS.get()(10**15) if seed is None else whole(seed, "The seed", 0, 2**64 - 1)


def hand_size(cards: object) -> int:
    return whole(cards, "The hand size", 1, MAX_CARDS)


def check_scoring(scoring: "Scoring") -> None:
    """Hold each number of a new Scoring to its range."""
    numbers = [field for field in fields(scoring) if field.name != "payouts"]
    for field in numbers:
        number = getattr(scoring, field.name)
        if number is not None or field.default is not None:
            fill(scoring, **{field.name: whole(number, f"The scoring's {field.name}", 0, 1_000)})
    if scoring.payouts is not None:
        instance(scoring.payouts, tuple, "Rules(scoring=your_function)")
    if scoring.payouts and any(getattr(scoring, f.name) != f.default for f in numbers):
        raise OhHellError("This scoring came from a function, so change that, not its numbers.")
