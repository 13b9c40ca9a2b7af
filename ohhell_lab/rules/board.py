"""What everybody at the table can see of a round, and whose turn that makes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from .cards import Card, Suit
from .errors import OhHellError, listed, whole
from .house import Rules
from .spelling import card, trump_suit
from .tricks import Play, Trick, trick_winner

Move = int | Card  # a number is a bid, a card is a play
BY_THE_RULES = "by the rules"  # the default for trump= and upcard=, since None means no trump


def barred_bid(earlier_bids: Sequence[int], tricks: int) -> int | None:
    """The one bid that the hook denies the dealer, or None if the table is already over."""
    missing = tricks - sum(earlier_bids)
    return missing if missing >= 0 else None


@dataclass(frozen=True)
class Board:
    """The public part of a round. Seats count clockwise from 0."""

    rules: Rules
    cards: int  # dealt to each player, and so the number of tricks
    dealer: int
    upcard: Card | None
    trump: Suit | None
    leaders: tuple[int, ...]  # the seats with the top total before this round
    bids: tuple[int | None, ...]  # by seat; None until made
    won: tuple[int, ...]  # by seat
    tricks: tuple[Trick, ...] = ()  # the finished ones
    trick: Trick = ()  # the one being played

    @classmethod
    def _opening(
        cls,
        rules: Rules,
        cards: int,
        dealer: int | None,
        upcard: str | Card | None,
        trump: str | None,
        leaders: Iterable[int],
        **private: Any,
    ) -> Self:
        """Before the first bid. By default the last seat deals, so seat 0 bids first."""
        turned = None if upcard is None or upcard == BY_THE_RULES else card(upcard)
        spare = rules.players * cards < 52 * rules.decks_for(cards)
        if upcard == trump == BY_THE_RULES and spare and not rules.rotation:
            raise OhHellError("Give the turned card, such as upcard='3♠', or None for no trump.")
        if trump == BY_THE_RULES:
            trump = rules.rotation[0] if rules.rotation else turned.suit if turned else None
        dealer = rules.players - 1 if dealer is None else seat_number(dealer, rules, "The dealer")
        leading = sorted({seat_number(s, rules, "A leader") for s in listed(leaders, "leaders")})
        bids, won = (None,) * rules.players, (0,) * rules.players
        return cls(
            rules, cards, dealer, turned, trump_suit(trump), (*leading,), bids, won, **private
        )

    @property
    def decks(self) -> int:
        return self.rules.decks_for(self.cards)

    @property
    def blind(self) -> bool:
        return self.rules.blind and self.cards == 1

    @property
    def bidding_order(self) -> list[int]:
        """From the dealer's left round to the dealer."""
        return [(self.dealer + 1 + n) % self.rules.players for n in range(self.rules.players)]

    @property
    def bids_made(self) -> list[int]:
        return [bid for seat in self.bidding_order if (bid := self.bids[seat]) is not None]

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(play for trick in (*self.tricks, self.trick) for play in trick)

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.bids_made, *(play.card for play in self.plays))

    @property
    def movers(self) -> tuple[int, ...]:
        """The seat that made each of the moves."""
        return (*self.bidding_order[: len(self.bids_made)], *(play.seat for play in self.plays))

    @property
    def bidding(self) -> bool:
        return None in self.bids

    @property
    def over(self) -> bool:
        return len(self.tricks) == self.cards

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the round is over."""
        if self.over:
            return None
        if self.bidding:
            return self.bidding_order[len(self.bids_made)]
        if self.trick:
            return (self.trick[-1].seat + 1) % self.rules.players
        if self.tricks:
            return self.winner(self.tricks[-1]).seat
        if self.rules.first_lead == "highest-bidder":
            return max(self.bidding_order, key=lambda seat: self.bids[seat] or 0)
        return self.dealer if self.rules.first_lead == "dealer" else self.bidding_order[0]

    @property
    def barred(self) -> int | None:
        """The bid that the hook denies the player to move, if any."""
        hooked = self.bidding and self.turn == self.dealer and self.rules.hooks(self.cards)
        return barred_bid(self.bids_made, self.cards) if hooked else None

    def voids(self, seat: int) -> set[Suit]:
        """The suits that this seat has failed to follow, and so cannot hold."""
        tricks = (trick for trick in (*self.tricks, self.trick) if seat in dict(trick))
        return {t[0].card.suit for t in tricks if dict(t)[seat].suit != t[0].card.suit}

    def winner(self, trick: Trick) -> Play:
        return trick_winner(trick, self.trump, self.rules.identical)

    def _noting(self, seat: int, move: Move) -> Self:
        """The board after a move that is known to be legal."""
        if not isinstance(move, Card):
            return replace(self, bids=(*self.bids[:seat], move, *self.bids[seat + 1 :]))
        trick = (*self.trick, Play(seat, move))
        if len(trick) < self.rules.players:
            return replace(self, trick=trick)
        winner = self.winner(trick).seat
        won = tuple(tricks + (seat == winner) for seat, tricks in enumerate(self.won))
        return replace(self, trick=(), tricks=(*self.tricks, trick), won=won)


def seat_number(seat: object, rules: Rules, what: str = "The seat") -> int:
    return whole(seat, what, 0, rules.players - 1)
