"""Counting a hand, and listening to the bids."""

from ..odds.proofs import sure_trumps
from ..rules.cards import Card
from ..rules.view import View

BIDDING = {
    "Count your winners": (
        "A trump from the 10 up is one trick, and a smaller one is a half. A side ace is a half, "
        "and a side king a quarter."
    ),
    "Listen": (
        "Compare the bids so far with those players’ fair share. Nudge your count the other way, "
        "by a quarter of the gap. Bid the nearest number allowed, or the lower of two that are as "
        "near."
    ),
}
HEED = 0.25  # tricks taken off our count for each one that the others bid above their share


def winners(view: View) -> float:
    sure = sure_trumps(view)

    def worth(card: Card) -> float:
        if card.suit == view.trump:
            return 1 if card.rank >= 10 or card in sure else 0.5
        return {14: 0.5, 13: 0.25}.get(card.rank, 0)

    return sum(map(worth, view.hand))


def bid_by_counting(view: View) -> tuple[str, int]:
    heard = view.bids_made
    claimed = sum(heard) - len(heard) * view.cards / view.rules.players
    worth = winners(view) - HEED * claimed
    allowed = (bid for bid in range(view.cards + 1) if bid != view.barred)
    return "Listen" if heard else "Count your winners", min(allowed, key=lambda b: abs(b - worth))
