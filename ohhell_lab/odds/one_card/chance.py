"""`one_card_odds`: the exact chance of winning a one-card round."""

from collections.abc import Iterable
from fractions import Fraction

from ...rules.cards import Card
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading import BY_THE_RULES
from ...rules.reading.arguments import listed, plain
from ...rules.reading.limits import seat_number
from ...rules.reading.named_rules import as_rules
from ...rules.reading.spelling import Cards
from ...rules.showing.words import count
from ...rules.view import View
from ..hands import bidding_view
from .blind import blind_chance
from .held import held_chance


def one_card_odds(
    card: str | Card | None = None,
    upcard: str | Card | None = None,
    seat: int | None = None,
    *,
    bids_before: Iterable[int] = (),
    seen: Cards | None = None,
    leader: int | None = None,
    trump: str | None = BY_THE_RULES,
    rules: Rules | str = CLASSIC,
) -> Fraction:
    """The chance of winning a one-card round. Seat 0 bids first and the last seat deals.

    `bids_before` sets your seat, and each of those bids is taken to be the one that paid its bidder
    best, or 0 if both paid alike. With a `seat` alone, the chance is that before any bid is heard.
    In a blind round leave out the card, and give as `seen` the others' cards in seat order.
    """
    rules = as_rules(rules)
    bids = listed(bids_before, "The earlier bids")
    seat = len(bids) if plain(seat) is None else seat_number(seat, rules)
    if bids and seat != len(bids):
        raise OhHellError(
            f"After {count(len(bids), 'bid')} you are in seat {len(bids)}, not seat {seat}: "
            "leave the seat out."
        )
    if not bids:  # the others bid unheard, as they do where bids are sealed
        rules = rules.replace(bidding="sealed")
    if rules.blind and seen is None and not rules.sealed:
        raise OhHellError(
            "Under these rules one card is bid blind: leave yours out, and give seen= the others."
        )
    rules = rules.replace(blind=False)  # what is given decides that
    view = bidding_view(card, upcard, bids or [0] * seat, rules, seen=seen, trump=trump)
    return winning_chance(
        view, None if leader is None else seat_number(leader, rules, "The leader")
    )


def winning_chance(view: View, leader: int | None = None) -> Fraction:
    """The same for a position from `bidding_view`. What cannot be counted is refused."""
    if view.cards != 1:
        raise OhHellError("Give one card. For a bigger hand there is hand_odds.")
    by_the_rules = view.rules.fixed_leader(view.rules.players)
    if by_the_rules is None and view.bids_made:
        raise OhHellError(
            "Where the highest bidder leads, each best bid depends on the later ones, so the bids "
            "cannot be counted in turn: ask hand_odds, which simulates them."
        )
    if leader is None and (leader := by_the_rules) is None:
        raise OhHellError(
            "Where the highest bidder leads, the lead depends on the bids: give leader= a seat, "
            "or ask hand_odds."
        )
    return blind_chance(view, leader) if view.blind else held_chance(view, leader)
