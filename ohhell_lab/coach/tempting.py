"""The move that a person is likeliest to make in place of the best one."""

from collections.abc import Collection, Mapping

from ..bots.bot import as_bot
from ..odds.guesses import stakes
from ..odds.proofs import fate, needs
from ..odds.seating import PEOPLE
from ..rules.cards import Card
from ..rules.view import Move, View
from .bidding import hooked_bid

# Two moves are close if less than this share of the stakes lies between them.
CLOSE_CARDS, CLOSE_BIDS = 0.03, 0.07
# Added to the chance that `people` makes a move, if a simple rule of thumb chooses it too.
BY_CLUB, BY_GREEDY, BY_COUNTING_ACES = 0.4, 0.25, 0.4
TEMPTING = 0.25


def temptations(view: View, same: Mapping[Move, Move]) -> dict[Move, float]:
    """How much each move appeals. `same` has the highest of each move's equals, which gets it."""
    found = dict.fromkeys(same.values(), 0.0)
    for move, highest in same.items():
        found[highest] += as_bot(PEOPLE).likelihood(view, move)
    rules_of_thumb = {"club": BY_CLUB}
    if view.bidding or needs(view, view.seat) > 0:
        rules_of_thumb["greedy"] = BY_GREEDY
    for name, weight in rules_of_thumb.items():
        if (move := as_bot(name)(view)) in same:
            found[same[move]] += weight
    return found


def likeliest_bid(
    view: View, best: int, tempts: Mapping[Move, float], points_behind: Mapping[Move, float]
) -> Move:
    barred = hooked_bid(view)
    if barred is not None and 2 * barred - best in tempts:
        return 2 * barred - best  # the hook's other side
    aces_and_trumps = sum(card.rank == 14 or card.suit == view.trump for card in view.hand)
    close = CLOSE_BIDS * stakes(view.rules, view.cards)

    def appeal(bid: Move) -> float:
        """A far worse bid needs no arguing with."""
        as_a_beginner_counts = bid == best + 1 and aces_and_trumps > best
        tempting = tempts[bid] + BY_COUNTING_ACES * as_a_beginner_counts
        return tempting / (points_behind[bid] + close) ** 2

    return max(tempts, key=appeal)


def likeliest_card(
    view: View, best: Card, tempts: Mapping[Move, float], close: Collection[Move]
) -> Move:
    def instructive(card: Move) -> tuple[bool, bool, float]:
        """A tempting mistake shows the best card's point, and a close card like it does not."""
        assert isinstance(card, Card)
        mistake = card not in close and tempts[card] >= TEMPTING
        same_plan = card.suit == best.suit or fate(view, card) == fate(view, best) == "loses"
        return mistake, not (card in close and same_plan), tempts[card]

    return max(tempts, key=instructive)
