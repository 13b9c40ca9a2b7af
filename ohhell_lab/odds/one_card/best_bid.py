"""What an earlier bidder is taken to do: make the bid that pays them best."""

from typing import Any

from ...rules.errors import OhHellError
from ...rules.scoring import Scoring


def bids_one(scoring: Scoring, wins: Any, deals: Any) -> Any:
    """Does 1 pay more than 0 to a player who wins so many of so many deals? A tie bids 0.

    The counts are whole numbers, or arrays of them. Nobody is taken to be leading the game.
    """
    if_won = scoring.points(1, 1, cards=1) - scoring.points(0, 1, cards=1)
    if_lost = scoring.points(1, 0, cards=1) - scoring.points(0, 0, cards=1)
    return if_won * wins + if_lost * (deals - wins) > 0


def never_best(seat: int, bid: int) -> OhHellError:
    return OhHellError(
        f"In no deal that fits would a bid of {bid} have paid seat {seat} best, so there is "
        "nothing to count: check the bids, or ask hand_odds, whose players make mistakes."
    )
