"""The crib's bidding guide: add up a worth for each card, and round.

The classic table uses the course's scale. Any other's worths are fitted to deals when first wanted.
"""

from functools import cache, lru_cache

import numpy as np

from ..bots.club import Club
from ..bots.winners import TRICK, count_winners
from ..rules.cards import Card
from ..rules.house import CLASSIC, DEALER, TURNED, Rules
from ..rules.reading.arguments import instance
from ..rules.reading.decks import largest_hand
from ..rules.view import View
from ..sim.codes import RANK, SUIT
from ..sim.deals import deal
from ..sim.rounds import Rounds
from ..sim.single import as_batch
from .counting import bid_by_the_scale, nearest_bid

KINDS = {  # is it a trump, and its ranks
    "Trump A, K": (True, (14, 13)),
    "Trump Q, J, 10": (True, (12, 11, 10)),
    "Trump 9 to 6": (True, (9, 8, 7, 6)),
    "Trump 5 to 2": (True, (5, 4, 3, 2)),
    "Side ace": (False, (14,)),
    "Side king": (False, (13,)),
    "Side queen": (False, (12,)),
    "Side J, 10": (False, (11, 10)),
}
START, LEADING = "Start from", "If you lead first"
FITTED_HANDS = 20_000  # of each size
LEAN = 0.1  # of a trick. A spare trick is easier to lose than a missing one is to find
Column = dict[str, int]  # by row, in tenths of a trick


def plain_table(rules: Rules, decks: int, with_trump: bool) -> Rules:
    """Only the rules that move a card's worth, so that similar tables share a guide."""
    trump = "never" if not with_trump else DEALER if rules.dealer_keeps_upcard else TURNED
    return _table(rules.players, decks, trump, rules.first_lead)


@cache  # the guide asks at every bid, and rules are slow to check
def _table(players: int, decks: int, trump: str, first_lead: str) -> Rules:
    return Rules(players=players, decks=decks, peak=1, trump=trump, first_lead=first_lead)


def is_classic(table: Rules) -> bool:
    return table == plain_table(CLASSIC, 1, with_trump=True)


def band_of(table: Rules, cards: int) -> tuple[int, ...]:
    """The hand sizes that share a column with this one."""
    first = cards - (cards + 1) % 2
    return tuple(range(first, min(first + 1, largest_hand(table.players, table.decks)) + 1))


@lru_cache(256)
def column(table: Rules, sizes: tuple[int, ...]) -> Column:
    """By least squares: the worths whose sum comes nearest to the tricks that club bots won."""
    rng = np.random.default_rng(sizes)
    leader = table.fixed_leader(table.players)
    held, won = [], []
    for cards in sizes:
        # A deal of every card turns none up, but one with a fixed suit has a trump all the same.
        no_card_left = table.trump == TURNED and not table.turns_a_card(cards)
        rules = table.replace(trump="spades") if no_card_left else table
        dealt = deal(rules, cards, FITTED_HANDS // table.players, rng)
        board = Rounds(rules, dealt).finish([Club()] * table.players, rng)
        is_trump, ranks = dealt.hands & SUIT == dealt.trump, dealt.hands & RANK
        counts = {START: np.ones_like(board.won)}
        counts[LEADING] = counts[START] * (np.arange(table.players)[:, None] == leader)
        for kind, (trump, kinds_ranks) in KINDS.items():
            counts[kind] = ((is_trump == trump) & np.isin(ranks, kinds_ranks)).sum(axis=1)
        counts = {row: each for row, each in counts.items() if each.any()}
        held.append(np.stack([each.ravel() for each in counts.values()], axis=1))
        won.append(board.won.ravel() - LEAN)
    worths = np.linalg.lstsq(np.vstack(held).astype(float), np.concatenate(won))[0]
    return {row: round(10 * worth) for row, worth in zip(counts, worths.tolist(), strict=True)}


def _worth(card: Card, view: View, worths: Column) -> int:
    return sum(
        worths.get(kind, 0)
        for kind, (trump, ranks) in KINDS.items()
        if trump == (card.suit == view.trump) and card.rank in ranks
    )


def guide(view: View) -> int:
    """The allowed bid that is nearest to the hand's worth, whatever the others have bid.

    The worths are those on the crib for the view's own rules. Blind, it counts the unseen cards.
    """
    view = instance(view, View, "round.view()")
    if view.blind and view.legal_moves() and view.bidding:
        tricks = int(count_winners(as_batch(view)).expected[0]) / TRICK
        return nearest_bid(view, tricks, rounding_up=False)
    table = plain_table(view.rules, view.decks, view.trump is not None)
    if is_classic(table):
        return bid_by_the_scale(view)
    worths = column(table, band_of(table, view.cards))
    tenths = worths.get(START, 0) + sum(_worth(card, view, worths) for card in view.hand)
    if view.bidding_order.index(view.seat) == view.rules.fixed_leader(view.rules.players):
        tenths += worths.get(LEADING, 0)
    return nearest_bid(view, tenths / 10, rounding_up=False)
