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
from ..rules.reading.spelling import Cards, card, loosely
from ..rules.reading.spelling import hand as read_hand
from ..rules.showing.words import count
from ..rules.view import View
from .chunks import Workers
from .judgement import Judgement
from .loose import as_loose, holding_the_turned_card, lowest_small_cards
from .seating import PEOPLE, Opponents

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("chance", "points", "error", "points_error", "usual", "usual_error", "allowed")


def bids_frame(judgement: Judgement) -> "pd.DataFrame":
    import pandas as pd

    figures = judgement.figures
    rows = [[getattr(figures[bid], name) for name in COLUMNS] for bid in sorted(figures)]
    frame = pd.DataFrame(rows, pd.Index(sorted(figures), name="bid"), list(COLUMNS))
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


def asked_view(
    hand: Cards | None,
    upcard: str | Card | None,
    bids_before: Iterable[int],
    rules: Rules | str,
    leading: bool = False,
    seen: Cards | None = None,
    trump: str | None = BY_THE_RULES,
    seat: int | None = None,
) -> View:
    """As `bidding_view`, but the hand may hold an x, and a seat may stand in for earlier bids."""
    rules, mine = as_rules(rules), loosely(plain(hand) or "")
    bids = listed(bids_before, "The earlier bids")
    seat = len(bids) if plain(seat) is None else seat_number(seat, rules)
    if bids and len(bids) != seat:
        raise OhHellError(
            f"Seat {seat} bids after {count(seat, 'other')}, not {len(bids)}: give all of their "
            "bids, or none for an average over them."
        )
    upcard = plain(upcard)
    turned = None if upcard is None or upcard == BY_THE_RULES else card(upcard)
    if mine.small and rules.dealer_keeps_upcard and seat == rules.players - 1:
        mine, turned = holding_the_turned_card(mine, turned), None
    decks = rules.decks_for(dealable(mine.size or 1, rules))
    small = lowest_small_cards(mine, turned, decks)
    view = bidding_view(
        [*mine.named, *small], upcard, bids or [0] * seat, rules, leading, seen, trump
    )
    if small and view.blind:
        raise OhHellError("In a blind round you cannot see your card, so leave the hand out.")
    return as_loose(view, small, unheard=seat > len(bids) and not rules.sealed)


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

    `chance` is with `me` playing your cards, by default `strong`, and `usual` is as most people
    play them. By default each chance is within two percentage points (95%), and the opponents are
    `people`. `play` takes a list too, in the bidding order, with None for you.

    An x in the hand is any card from 2 to 9, and a `seat`, from 0, needs no earlier bids: the
    answer is then an average. In a blind round leave out the hand, and give as `seen` the other
    players' cards in the bidding order.
    """
    view = asked_view(hand, upcard, bids_before, rules, leading, seen, trump, seat)
    pool = Workers(workers, executor, progress)
    return bids_frame(Judgement(view, play, me, seed).run(deals, precision, pool))
