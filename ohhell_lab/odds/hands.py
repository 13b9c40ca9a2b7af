"""`hand_odds`: what each bid is worth, for one hand at one table."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from ..bots.bot import BotLike
from ..rules.cards import Card
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading import BY_THE_RULES
from ..rules.reading.arguments import listed, plain, whole, yes_or_no
from ..rules.reading.decks import dealable
from ..rules.reading.limits import seat_number
from ..rules.reading.named_rules import as_rules
from ..rules.reading.spelling import Cards
from ..rules.reading.spelling import hand as read_hand
from ..rules.view import View
from .chunks import Workers
from .judgement import Judgement
from .seating import PEOPLE, Opponents

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("chance", "points", "error", "points_error")


def bids_frame(judgement: Judgement) -> "pd.DataFrame":
    import pandas as pd

    figures = judgement.figures
    rows = [[getattr(figures[bid], name) for name in COLUMNS] for bid in judgement.moves]
    frame = pd.DataFrame(rows, pd.Index(judgement.moves, name="bid"), list(COLUMNS))
    if judgement.remark:
        frame["remark"] = judgement.remark
    frame.attrs.update(judgement.report())
    return frame


def check_trump_is_known(rules: Rules, cards: int, upcard: object, trump: str | None) -> None:
    if upcard is None and trump == BY_THE_RULES and rules.turns_a_card(cards):
        otherwise = " For a round without one, give its trump instead." if rules.rotation else ""
        raise OhHellError(f"Give the turned card, such as 3♠: it sets trump.{otherwise}")


def bidding_view(
    hand: Cards | None,
    upcard: str | Card | None,
    bids_before: Iterable[int],
    rules: Rules | str,
    leading: bool = False,
    seen: Cards | None = None,
    trump: str | None = BY_THE_RULES,
) -> View:
    """The position of somebody who is about to bid. Seat 0 bid first."""
    rules, mine = as_rules(rules), read_hand(plain(hand) or "")
    upcard, trump, seen = plain(upcard), plain(trump), plain(seen)
    bids = listed(bids_before, "The earlier bids")
    if not mine and seen is None:
        raise OhHellError("Give a hand of at least one card, such as AS 10h.")
    if mine and seen is not None and not rules.blind:
        raise OhHellError("seen= is for a blind round, where your card is unknown: leave one out.")
    if len(bids) >= rules.players:
        raise OhHellError(
            f"With {rules.players} players at most {rules.players - 1} bid before you, "
            f"not {len(bids)}: remove a bid, or add a player."
        )
    cards = dealable(len(mine) if mine else 1, rules)  # a blind round has one card, unseen
    check_trump_is_known(rules, cards, upcard, trump)
    return View.from_play(
        mine,
        upcard=upcard,
        seat=len(bids),
        moves=[whole(bid, "An earlier bid", 0, cards) for bid in bids],
        rules=rules if seen is None else rules.replace(blind=True),
        leaders=[len(bids)] if yes_or_no(leading, "Leading") else [],
        trump=trump,
        seen=seen,
    )


def hand_odds(
    hand: Cards | None = None,
    upcard: str | Card | None = None,
    bids_before: Iterable[int] = (),
    *,
    rules: Rules | str = CLASSIC,
    play: Opponents = PEOPLE,
    me: BotLike | None = None,
    leading: bool = False,
    seen: Cards | None = None,
    trump: str | None = BY_THE_RULES,
    seat: int | None = None,
    deals: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> "pd.DataFrame":
    """Each legal bid's chance of being made and its expected points, on the same hidden hands.

    By default each chance is within two percentage points (95%), the opponents are `people`, and
    `strong` plays your cards. `play` takes a list too, in the bidding order, with None for you.
    In a blind round leave out the hand, and give as `seen` the other players' cards in the bidding
    order. Where bids are sealed, give your `seat`, from 0; earlier bids then only place you.
    """
    rules = as_rules(rules)
    bids_before = listed(bids_before, "The earlier bids")
    seat = None if seat is None else seat_number(seat, rules)
    if seat is not None and rules.sealed and not bids_before:
        bids_before = [0] * seat
    elif seat not in (None, len(bids_before)):
        raise OhHellError(f"Seat {seat} bids after {seat} others: give their bids as bids_before.")
    view = bidding_view(hand, upcard, bids_before, rules, leading, seen, trump)
    pool = Workers(workers, executor, progress)
    return bids_frame(Judgement(view, play, me, seed).run(deals, precision, pool))
