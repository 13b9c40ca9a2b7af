"""A scoring from its name, its numbers or a function, and a result that is to be scored."""

import re
from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any

from ..errors import OhHellError
from ..scoring import SCORINGS, Scoring
from .arguments import one_of, whole, yes_or_no
from .limits import MAX_CARDS, hand_size
from .payouts import ScoringFunction, payouts_of, size_paying

ScoringLike = str | Scoring | ScoringFunction
NUMBERS = tuple(field.name for field in fields(Scoring) if field.name != "payouts")
A_NUMBER = re.compile(r"([\w-]+)\s*=\s*([^\s,]*)")  # zero=5


def scoring(given: ScoringLike, sizes: Collection[int] = ()) -> Scoring:
    """A scoring from its name, its numbers ('harsh zero=5'), or a function of bid, won and cards.

    It must have points for hands of these sizes.
    """
    if callable(given):
        return Scoring(payouts=payouts_of(given, sizes))
    if isinstance(given, Scoring):
        for cards in sizes if given.payouts else ():
            given.points(0, 0, cards=cards)
        return given
    text = str(given)[:1_000]
    numbers = dict(A_NUMBER.findall(text))
    name = (A_NUMBER.sub("", text).replace(",", " ").strip() or "classic") if numbers else given
    named = SCORINGS[one_of(name, "The scoring", SCORINGS)]
    spelt = {known.replace("_", "-"): known for known in NUMBERS}
    changes: dict[str, Any] = {
        spelt[one_of(key, "A scoring's number", spelt)]: int(n) if n.isdecimal() else n
        for key, n in numbers.items()
    }
    return replace(named, **changes)


def own_numbers(scoring: Scoring) -> dict[str, int | None]:
    """The numbers that differ from the classic ones."""
    numbers = {name: getattr(scoring, name) for name in NUMBERS}
    return {name: n for name, n in numbers.items() if n != getattr(SCORINGS["classic"], name)}


def implies_showdown(scoring: Scoring) -> bool:
    """Is there a showdown, in a written position or in stored rules that do not say?"""
    return scoring == SCORINGS["broad-street"]


def result(
    scoring: Scoring, bid: int, won: int, leading: bool, cards: int | None
) -> tuple[int, int, bool, int]:
    """The arguments of `points`. The hand size may be left out where it makes no difference."""
    cards = None if cards is None else hand_size(cards)
    bid = whole(bid, "A bid", 0, cards or MAX_CARDS)
    won = whole(won, "The tricks won", 0, cards or MAX_CARDS)
    leading = yes_or_no(leading, "Leading")
    if scoring.payouts:
        cards = size_paying(scoring.payouts, bid, won, cards)
    if cards is None and scoring.zero_per_card and bid == won == 0:
        raise OhHellError("This scoring pays a made zero by the hand size, so give cards= too.")
    return bid, won, leading, cards or MAX_CARDS
