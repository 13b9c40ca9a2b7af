"""The course's one scale for counting a hand, and its rule for listening to the bids.

Lessons 6 and 7, the crib, the drill and `rules_of_thumb` all count by this. It is made for four
players and one deck.
"""

from ..rules.cards import Card
from ..rules.view import View

SIZES = ("1 to 3", "4 to 7", "8 or more")
SCALE = {  # tricks, for each of those hand sizes
    "A trump, from the 10 up": (1, 1, 1),
    "A smaller trump": (0.5, 0.5, 0.5),
    "A side ace": (0, 0.5, 1),
    "A side king": (0, 0.5, 0.5),
}
HIGH_TRUMP, SMALL_TRUMP, SIDE_ACE, SIDE_KING = SCALE
SPARE_HALF = ("up", "down", "down")  # which way to round, for each of those hand sizes
LISTEN = (
    "Round a spare half down if the others have bid more than their fair share, and up if they are "
    "a whole trick short. In between, follow the scale."
)


def column_for(cards: int) -> int:
    return 0 if cards <= 3 else 1 if cards <= 7 else 2


def in_halves(tricks: float) -> str:
    """As it is written by hand: 0, ½, 1, 1½."""
    whole, half = divmod(round(2 * tricks), 2)
    return f"{whole or ''}½" if half else str(whole)


def scale_rows() -> list[list[str]]:
    """The scale as a table, with its heading first."""
    return [
        ["Cards in the hand", *SIZES],
        *([kind, *map(in_halves, worths)] for kind, worths in SCALE.items()),
        ["Round a spare half", *SPARE_HALF],
    ]


def worth(card: Card, view: View) -> float:
    if card.suit == view.trump:
        kind = HIGH_TRUMP if card.rank >= 10 else SMALL_TRUMP
    elif card.rank >= 13:
        kind = SIDE_ACE if card.rank == 14 else SIDE_KING
    else:
        return 0
    return SCALE[kind][column_for(view.cards)]


def winners(view: View) -> float:
    return sum(worth(card, view) for card in view.hand)


def the_sum(view: View) -> str:
    """Such as "1 + ½ = 1½"."""
    worths = [in_halves(tricks) for card in view.hand if (tricks := worth(card, view))]
    total = in_halves(winners(view))
    return f"{' + '.join(worths)} = {total}" if len(worths) > 1 else total


def nearest_bid(view: View, tricks: float, rounding_up: bool) -> int:
    """The allowed bid that is nearest. `rounding_up` chooses between two that are as near."""
    allowed = [bid for bid in range(view.cards + 1) if bid != view.barred]
    return min(sorted(allowed, reverse=rounding_up), key=lambda bid: abs(bid - tricks))


def bid_by_the_scale(view: View) -> int:
    """As if nothing had been heard."""
    return nearest_bid(view, winners(view), SPARE_HALF[column_for(view.cards)] == "up")


def bid_by_counting(view: View) -> tuple[str, int]:
    """The name of the rule that decides, and its bid."""
    heard = view.bids_made
    fair_share = len(heard) * view.cards / view.rules.players
    if sum(heard) > fair_share:
        return "Listen", nearest_bid(view, winners(view), rounding_up=False)
    if sum(heard) <= fair_share - 1:
        return "Listen", nearest_bid(view, winners(view), rounding_up=True)
    return "Count your winners", bid_by_the_scale(view)
