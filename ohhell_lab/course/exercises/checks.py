"""How each Python exercise is checked. A check raises Wrong, or says what it tried."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from math import isclose, sqrt
from numbers import Integral, Real
from typing import Any

import numpy as np

from ...bots.bot import bot
from ...odds.exact import void_odds
from ...odds.intervals import give_or_take
from ...odds.matches import match
from ...odds.simulation import simulate
from ...rules.cards import DECK, Card, Suit
from ...rules.errors import IllegalMove, OhHellError
from ...rules.house import CLASSIC
from ...rules.reading.spelling import card
from ...rules.round import Round
from ...rules.view import View
from .. import counting
from ..task import Wrong

LearnersCode = Callable[..., Any]
NEAR_CLUB = 0.25
NO_HOOK = CLASSIC.replace(hook=False)


def number(given: object) -> float:
    if not isinstance(given, Real | np.bool_):
        raise Wrong(f"Your function should give back one number, not {given!r:.60}.")
    return float(given)


def _near(given: float, right: float, within: float = 1e-6) -> bool:
    return bool(abs(given - right) <= within)


def matches(given: float, right: float) -> bool:
    """Exactly, or as rounded to one place or more."""
    return any(_near(given, round(right, places), 1e-7) for places in range(1, 9))


def _written(figure: float) -> str:
    """To four figures or so, and never as 6.032e+05."""
    if abs(figure) >= 1_000:
        return f"{figure:,.0f}"
    return np.format_float_positional(figure, precision=4, fractional=False, trim="-")


def _mismatch(right: float, given: float) -> str:
    return f"the answer is {_written(right)}, but yours gives {_written(given)}."


def expect(case: str, given: object, right: float, slips: Mapping[float, str], advice: str) -> None:
    """For a figure that later cells go on to use, so that two decimal places are too few.

    `slips` has the reason for each likely wrong figure, and `advice` is for any other.
    """
    figure = number(given)
    if any(_near(figure, round(right, places), 1e-7) for places in range(3, 9)):
        return
    known = {100 * right: "That is a percentage: give a share, from 0 to 1.", **slips}
    why = next((words for slip, words in known.items() if isclose(figure, slip)), advice)
    if figure and matches(figure, right):
        why = "Do not round it: the cells below need more decimal places."
    raise Wrong(f"For {case} {_mismatch(right, figure)} {why}")


def _views(deals: int) -> Iterator[View]:
    """Every position of some rounds that club plays. In half, all bid 0, so that some go over."""
    club = bot("club")
    for seed in range(deals):
        played = Round.deal(5, seed=seed).after(*[0, 0, 0, 0] * (seed % 2))
        while not played.over:
            yield played.view()
            played = played.after(club(played.view()))


def _card(given: Any) -> Card:
    try:
        return card(given)
    except OhHellError:
        raise Wrong(f"Your function should give back one card, not {given!r:.60}.") from None


def _holding(view: View) -> str:
    return f"With {view.hand}, and {view.trump.word if view.trump else 'no suit'} trump"


def beats_king(answer: LearnersCode) -> str:
    for other in (c for c in DECK if c != card("K♥")):
        beats = other.suit == Suit.SPADES or other == card("A♥")
        if (given := answer(other)) not in (True, False):
            raise Wrong(
                f"For the {other} it gives {given!r:.40}, not True or False. On each side of an "
                "“or”, write a whole test."
            )
        if given != beats:
            fact = "beats" if beats else "does not beat"
            raise Wrong(f"The {other} {fact} your king, but your function says the opposite.")
    return "It is right about every card."


def _error(chance: float, deals: int) -> float:
    return sqrt(chance * (1 - chance) / deals)


def standard_error(answer: LearnersCode) -> str:
    for chance, deals in ((0.5, 100), (0.2, 1600), (0.9, 9), (0.43, 400), (0.43, 10_000)):
        right = _error(chance, deals)
        slips = {
            right**2: "Did you take the square root?",
            right**2 / 2: "Write ** 0.5, since ** 1 / 2 only halves it.",
            right / deals**0.5: "The deals belong under the square root too.",
            right * 1.96: "That is the reach of a 95% interval: give one standard error.",
        }
        advice = "Put 1 - chance in brackets, and then the whole fraction."
        expect(f"{chance} and {deals:,} deals", answer(chance, deals), right, slips, advice)
    return "With 100 deals at evens it is 0.05."


def no_trumps(answer: LearnersCode) -> str:
    deals, exact = 40_000, float(void_odds(5, "trump"))
    room = 5 * _error(exact, deals)  # so that bad luck fails nobody
    if _near(number(answer(1)), exact, 0.2):
        raise Wrong("One deal must give 0 or 1. Deal the hands, and just as many as deals says.")
    given = number(answer(deals))
    if _near(given / 100, exact, room):
        raise Wrong(f"You gave {given:.1f}, which is a percentage. Give a share, from 0 to 1.")
    if _near(given / deals, exact, room):
        raise Wrong(f"You gave {given:,.0f}, which is a count. Divide by the deals to get a share.")
    if not _near(given, exact, room):
        why = " That is the share with at least one spade." if _near(given, 1 - exact, room) else ""
        if given <= 1 / deals:
            why = " Is return inside the loop? Line it up with for."
        raise Wrong(f"In {deals:,} deals you got {given:.3f}: too far out for bad luck.{why}")
    reach = give_or_take(_error(given, deals), places=3)
    return (
        f"In {deals:,} deals you got {given:.3f} {reach} (95% interval), and the exact "
        f"chance is {exact:.3f}."
    )


def made_by_trumps(answer: LearnersCode) -> str:
    import pandas as pd

    hands = simulate(5, 2_000, seed=2).frame()
    right, given = (hands["bid"] == hands["won"]).groupby(hands["trumps"]).mean(), answer(hands)
    if isinstance(given, pd.DataFrame):
        given = given.set_index("trumps") if "trumps" in given else given
        named = (column for column in (("made", "mean"), "made", "mean") if column in given)
        given = given[column] if (column := next(named, None)) else given.squeeze()
    given = pd.Series(given) if isinstance(given, dict) else given
    if not isinstance(given, pd.Series) or set(given.index) != set(right.index):
        raise Wrong('Give back one figure for each trump length: group by "trumps", take the mean.')
    for trumps, share in right.to_dict().items():
        if not matches(theirs := number(given.to_dict()[trumps]), share):
            why = " That is a count, and we want a share." if theirs > 1 else ""
            if _near(theirs, 100 * share, 0.5):
                why = " That is a percentage: give a share, from 0 to 1."
            raise Wrong(f"For {trumps} trumps {_mismatch(share, theirs)}{why}")
    shares = ", ".join(f"{share:.0%}" for share in right.iloc[:3])
    return f"With 0, 1 and 2 trumps, club bots made {shares} in our 2,000 deals."


def trumps_behind(answer: LearnersCode) -> str:
    hands = simulate(5, 2_000, seed=2).frame()
    for bid in (1, 2, 0):
        said = hands[hands["bid"] == bid]
        right = said[said["place"] == 0]["trumps"].mean()
        with warnings.catch_warnings():
            # hands[one test][another] is a right answer, although pandas grumbles at it.
            warnings.filterwarnings("ignore", "Boolean Series key")
            given = number(answer(hands.copy(), bid))
        if not matches(given, right):
            every_place = matches(given, said["trumps"].mean())
            seats = " You have counted all four places." if every_place else ""
            raise Wrong(f"For a bid of {bid} {_mismatch(right, given)}{seats}")
    return "It matches for bids of 0, 1 and 2."


def count_trumps(answer: LearnersCode) -> str:
    for view in (Round.deal(5, seed=seed).view() for seed in range(40)):
        right = sum(held.suit == view.trump for held in view.hand)
        if (given := number(answer(view))) != right:
            raise Wrong(f"{_holding(view)}, {_mismatch(right, given)}")
    return "It counts every hand that we tried."


def nearest(answer: LearnersCode) -> str:
    for earlier in ([1, 1, 1], [], [2, 2, 1], [0, 0, 0]):  # these bar 2, nothing, 0 and 5
        view = Round.deal(5, seed=1).after(*earlier).view()
        legal = [bid for bid in range(6) if bid != view.barred]
        for worth in (1.8, 2.2, 0.3, 4.6, 5.8, -0.7, 1.5, 2):
            distance = min(abs(bid - worth) for bid in legal)
            right = [bid for bid in legal if abs(bid - worth) == distance]
            if number(given := answer(view, worth)) not in right:
                allowed = f"When the legal bids are {legal}"
                closest = f"the nearest to {worth} is {right[0]}"
                raise Wrong(f"{allowed}, {closest}, but yours gives {_written(given)}.")
            if not isinstance(given, Integral):
                raise Wrong(
                    f"A bid is a whole number, such as {right[0]}, but yours gives {given}."
                )
    return "It keeps clear of the barred bid, and of the ends."


def _keeps_the_rule(view: View, bid: int) -> bool:
    """The lessons do not say which way to go from a barred bid, so either will do."""
    _, wanted = counting.bid_by_counting(replace(view, rules=NO_HOOK))
    return abs(bid - wanted) == (1 if wanted == view.barred else 0)


def _where_it_differs(view: View, bid: int) -> str:
    heard = f"the earlier bids are {list(view.bids_made)}" if view.bids_made else "you bid first"
    barred = "" if view.barred is None else f", so {view.barred} is barred"
    return (
        f"{_holding(view)}, {heard}{barred}. The hand counts {counting.the_sum(view)}, and "
        f"lesson 7’s rule bids {counting.bid_by_counting(view)[1]}, but yours bids {bid}."
    )


def bidder(answer: LearnersCode) -> str:
    """The course's rule passes on its bids, since luck could put its edge on either side."""
    bids: list[tuple[View, Any]] = []

    def yours(view: View) -> Any:
        bids.append((view, bid := answer(view)))
        return bid

    try:
        played = match(bot(bid=yours, play="club"), "club", 5, 2_000, seed=11, progress=False)
    except IllegalMove as error:
        raise Wrong(f"{error} Choose from view.legal_moves().") from None
    result = (
        f"Against three club bots it scores {played.edge:+.2f} {give_or_take(played.error)} points "
        "a round (95% interval, 2,000 deals from every seat)."
    )
    differing = [(view, int(bid)) for view, bid in bids if not _keeps_the_rule(view, int(bid))]
    if not differing:
        return f"It bids by lesson 7’s rule. {result}"
    if played.edge < -NEAR_CLUB:
        raise Wrong(f"{_where_it_differs(*differing[0])} {result}")
    return result


def player(answer: LearnersCode) -> str:
    club = bot("club")
    for view in (view for view in _views(40) if not view.bidding):
        side = [held for held in view.hand if held.suit != view.trump]
        won, bid = view.won[view.seat], view.bids[view.seat] or 0
        given, leading = _card(answer(view)), not view.trick
        if side and won >= bid and leading:
            if given not in [held for held in side if held.rank == min(side).rank]:
                raise Wrong(
                    f"{_holding(view)}, you need no more tricks: you bid {bid}, and have won "
                    f"{won}. So lead the {min(side)}, but yours leads the {given}."
                )
        elif given != club(view):
            why = "you still need a trick" if side else "you hold no side card"
            why = why if leading else "it is not your lead"
            instead = f"So play club’s {club(view)}, but yours plays the {given}."
            raise Wrong(f"{_holding(view)}, {why}. {instead}")
    return "It differs from club only where it should."
