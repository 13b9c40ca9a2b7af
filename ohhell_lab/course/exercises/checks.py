"""How each Python exercise is checked. A check raises Wrong, or says what it tried."""

from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any

from ...bots.bot import bot
from ...odds.exact import void_odds
from ...odds.matches import match
from ...odds.simulation import simulate
from ...odds.trust import Z95
from ...rules.cards import DECK, Suit
from ...rules.errors import IllegalMove
from ...rules.round import Round
from ...rules.spelling import card
from ...rules.view import View
from ..task import Wrong

Answer = Callable[..., Any]
NEAR_CLUB = 0.25


def _number(given: object) -> float:
    if not isinstance(given, Real):
        raise Wrong(f"Your function should give back one number, not {given!r:.60}.")
    return float(given)


def _near(given: float, right: float, within: float = 1e-6) -> bool:
    return bool(abs(given - right) <= within)


def _views(deals: int) -> Iterator[View]:
    """Every position of some rounds between club bots."""
    club = bot("club")
    for seed in range(deals):
        played = Round.deal(5, seed=seed)
        while not played.over:
            yield played.view()
            played = played.after(club(played.view()))


def beats_king(answer: Answer) -> str:
    for other in (c for c in DECK if c != card("K♥")):
        beats = other.suit == Suit.SPADES or other == card("A♥")
        if bool(answer(other)) != beats:
            fact = "beats" if beats else "does not beat"
            raise Wrong(f"The {other} {fact} your king, but your function says the opposite.")
    return "It is right about every card."


def standard_error(answer: Answer) -> str:
    for chance, deals, right in ((0.5, 100, 0.05), (0.2, 1600, 0.01), (0.9, 9, 0.1)):
        given = _number(answer(chance, deals))
        if not _near(given, right):
            root = " Did you take the square root?" * _near(given, right**2)
            raise Wrong(f"For {chance} and {deals} deals it is {right}, not {given:.4g}.{root}")
    return "With 100 deals at evens it is 0.05."


def no_trumps(answer: Answer) -> str:
    deals, exact = 40_000, float(void_odds(5, "trump"))
    given = _number(answer(deals))
    if given > 1:
        raise Wrong(f"You gave {given:,.0f}, which is a count. Divide by the deals to get a share.")
    if not _near(given, exact, 0.011):  # five standard errors
        turned = " That is the share with at least one spade." * _near(given, 1 - exact, 0.011)
        raise Wrong(f"In {deals:,} deals you got {given:.3f}: too far out for bad luck.{turned}")
    if answer(1) not in (0, 1):
        raise Wrong("One deal must give 0 or 1. Deal the hands, and do not calculate the answer.")
    return f"In {deals:,} deals you got {given:.3f}, and the exact chance is {exact:.3f}."


def made_by_trumps(answer: Answer) -> str:
    import pandas as pd

    hands = simulate(5, 2_000, seed=2).frame()
    right, given = (hands["bid"] == hands["won"]).groupby(hands["trumps"]).mean(), answer(hands)
    given = given.squeeze() if isinstance(given, pd.DataFrame) else given
    if not isinstance(given, pd.Series) or list(given.index) != list(right.index):
        raise Wrong('Give back one figure for each trump length: group by "trumps".')
    if not _near(given.iloc[0], right.iloc[0]) or not _near(given.sum(), right.sum()):
        count = " That is a count, and we want a share." * bool(given.iloc[0] > 1)
        raise Wrong(f"For no trumps it is {right.iloc[0]:.2f}, not {given.iloc[0]:.2f}.{count}")
    shares = ", ".join(f"{share:.0%}" for share in right.iloc[:3])
    return f"With 0, 1 and 2 trumps, club bots made {shares} in our 2,000 deals."


def trumps_behind(answer: Answer) -> str:
    hands = simulate(5, 2_000, seed=2).frame()
    for bid in (1, 2, 0):
        said = hands[hands["bid"] == bid]
        right, given = said[said["place"] == 0]["trumps"].mean(), _number(answer(hands.copy(), bid))
        if not _near(given, right):
            seats = " You have counted all four places." * _near(given, said["trumps"].mean())
            raise Wrong(f"For a bid of {bid} it is {right:.3f}, not {given:.3f}.{seats}")
    return "It matches for bids of 0, 1 and 2."


def count_trumps(answer: Answer) -> str:
    for view in _views(10):
        right = sum(held.suit == view.trump for held in view.hand)
        if (given := _number(answer(view))) != right:
            raise Wrong(f"With {view.trump} trump, {view.hand} holds {right}, not {given:g}.")
    return "It counts every hand that we tried."


def nearest(answer: Answer) -> str:
    for earlier, worth, right in (
        ([1, 1, 1], 1.8, 1),
        ([1, 1, 1], 2.2, 3),
        ([], 1.7, 2),
        ([], 5.8, 5),
        ([], -0.7, 0),
    ):
        view = Round.deal(5, seed=1).after(*earlier).view()
        if (given := _number(answer(view, worth))) != right:
            allowed = f"When the legal bids are {view.legal_moves()}"
            raise Wrong(f"{allowed}, the nearest to {worth} is {right}, not {given:g}.")
    return "It keeps clear of the barred bid, and of the ends."


def bidder(answer: Answer) -> str:
    def yours(view: View) -> Any:
        return answer(view)

    try:
        played = match(bot(bid=yours, play="club"), "club", 5, 2_000, seed=11, progress=False)
    except IllegalMove as error:
        raise Wrong(f"{error} Choose from view.legal_moves().") from None
    result = (
        f"Against three club bots it scores {played.edge:+.2f} ± {Z95 * played.error:.2f} points "
        "a round (95% interval, 2,000 deals from every seat)."
    )
    if played.edge < -NEAR_CLUB:
        raise Wrong(f"{result} Try valuing high and low cards differently.")
    return result


def player(answer: Answer) -> str:
    club = bot("club")
    for view in (view for view in _views(25) if not view.bidding):
        side = [held for held in view.hand if held.suit != view.trump]
        content = view.won[view.seat] >= (view.bids[view.seat] or 0)
        given, leading = answer(view), not view.trick
        if side and content and leading:
            if given not in [held for held in side if held.rank == min(side).rank]:
                raise Wrong(f"With {view.hand} and no need of tricks, lead the {min(side)}.")
        elif given != club(view):
            why = "it is not your lead" if not leading else "the exception does not apply"
            raise Wrong(f"With {view.hand}, {why}, so play club’s {club(view)}, not {given}.")
    return "It differs from club only where it should."
