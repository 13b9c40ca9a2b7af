"""The ordinary one-card round, in which each player sees their own card and no other."""

from collections import Counter
from fractions import Fraction
from functools import cache

from ...rules.cards import DECK, Card
from ...rules.view import View
from .best_bid import bids_one, never_best
from .dealing import Holding, ways_to_deal

ANY_CARD = frozenset(DECK)


def held_chance(view: View, leader: int) -> Fraction:
    """The chance that our card wins, after the bids that we have heard."""
    (mine,) = view.hand
    bidders = EarlierBidders(view, leader)
    for seat, bid in enumerate(view.bids_made):
        bidders.hear(bid)
        if not bidders.deals(view.seat, mine):
            raise never_best(seat, bid)
    return Fraction(bidders.wins(view.seat, mine), bidders.deals(view.seat, mine))


class EarlierBidders:
    """What the bids so far show of the cards, and the deals that a later bidder can then expect."""

    def __init__(self, view: View, leader: int) -> None:
        self.view = view
        self.leader = leader
        self.pack = Counter(DECK * view.decks) - Counter(filter(None, [view.upcard]))
        self.holdings: dict[int, Holding] = {}  # by seat, for those who have bid

    def hear(self, bid: int) -> None:
        """Note the cards on which the next seat would have done best to make this bid."""
        seat, trump = len(self.holdings), self.view.trump
        side_suit = next(card.suit for card in DECK if card.suit != trump)

        @cache
        def best_bid(card: Card) -> int:
            wins, deals = self.wins(seat, card), self.deals(seat, card)
            return int(bids_one(self.view.rules.scoring, wins, deals))

        # Nothing tells one side suit from another, so one stands for them all.
        self.holdings[seat] = frozenset(
            card
            for card in self.pack
            if best_bid(card if card.suit == trump else Card(card.rank, side_suit)) == bid
        )

    def deals(self, seat: int, card: Card) -> int:
        """How many deals fit the bids, if that seat holds this card."""
        holdings = [self.holdings.get(other, ANY_CARD) for other in self._hidden_from(seat)]
        return self._count(self._unseen(seat, card), holdings, card)

    def wins(self, seat: int, card: Card) -> int:
        """In how many of those deals the card wins."""
        view = self.view
        harmless = frozenset(
            other
            for other in DECK
            if (other.rank <= card.rank if other.suit == card.suit else other.suit != view.trump)
        )

        def losing(other: int) -> Holding:
            """The cards with which that other seat would lose to this one."""
            cards = harmless
            if other == self.leader and card.suit != view.trump:  # a side card needs its suit led
                cards = frozenset(led for led in cards if led.suit == card.suit)
            plays_later = self._turn(other) > self._turn(seat)
            return cards - {card} if plays_later == view.rules.last_identical_wins else cards

        shown = view.dealer_shows if seat != view.dealer else None
        if shown and shown not in losing(view.dealer):
            return 0
        holdings = [
            self.holdings.get(other, ANY_CARD) & losing(other) for other in self._hidden_from(seat)
        ]
        unseen = {other: n for other, n in self._unseen(seat, card).items() if other in harmless}
        return self._count(unseen, holdings, card)

    def _turn(self, seat: int) -> int:
        """When that seat plays to the trick, from 0."""
        return (seat - self.leader) % self.view.rules.players

    def _shows(self, seat: int) -> bool:
        """Is that seat's card the turned one?"""
        return seat == self.view.dealer and self.view.dealer_shows is not None

    def _hidden_from(self, seat: int) -> list[int]:
        seats = range(self.view.rules.players)
        return [other for other in seats if other != seat and not self._shows(other)]

    def _unseen(self, seat: int, card: Card) -> dict[Card, int]:
        return self.pack if self._shows(seat) else self.pack - Counter([card])

    def _count(self, pack: dict[Card, int], holdings: list[Holding], card: Card) -> int:
        weakest = next(two for two in DECK if two.suit not in (self.view.trump, card.suit))
        return ways_to_deal(pack, holdings, weakest)
