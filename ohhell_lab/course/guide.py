"""The crib's bidding guide: add up a worth for each card, and round."""

import json
from functools import cache
from typing import Any

from ..rules.cards import Card
from ..rules.view import View
from ..storage.shipped import DATA

STORED = DATA / "guide.json"
BANDS = {"1–2": (1, 2), "3–4": (3, 4), "5–6": (5, 6), "7–8": (7, 8), "9 up": (9, 10)}
KINDS = {  # is it a trump, and its ranks
    "Trump A, K": (True, (14, 13)),
    "Trump Q, J, 10": (True, (12, 11, 10)),
    "Trump 9 to 6": (True, (9, 8, 7, 6)),
    "Trump 5 to 2": (True, (5, 4, 3, 2)),
    "Side ace": (False, (14,)),
    "Side king": (False, (13,)),
    "Side queen": (False, (12,)),
}
Tenths = dict[str, list[int]]  # by kind, then by band


@cache
def stored() -> dict[str, Any]:
    """The `tenths`, the `deals` that they came from, and the guide's `match` against club."""
    return dict(json.loads(STORED.read_text(encoding="utf-8")))


def worth(card: Card, view: View, tenths: Tenths) -> int:
    band = sum(view.cards > sizes[-1] for sizes in list(BANDS.values())[:-1])
    return sum(
        tenths[kind][band]
        for kind, (trump, ranks) in KINDS.items()
        if trump == (card.suit == view.trump) and card.rank in ranks
    )


def guide(view: View, tenths: Tenths | None = None) -> int:
    """The allowed bid that is nearest to the hand's worth; the lower, if two are as near."""
    total = sum(worth(card, view, tenths or stored()["tenths"]) for card in view.hand)
    allowed = (bid for bid in range(view.cards + 1) if bid != view.barred)
    return min(allowed, key=lambda bid: abs(10 * bid - total))
