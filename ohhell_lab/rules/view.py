"""What can be seen of a round, whose turn that makes it, and what that player may do.

The play is in three methods: `Board.turn`, `Board.with_move` and `View.legal_moves`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from . import reading
from .cards import SUITS, Card, Hand, Suit
from .house import Rules
from .showing import pictures, reasons
from .tricks import Play, Trick, may_lead, must_follow, play_of, trick_winner

Move = int | Card  # a number is a bid, and a card is a play


def barred_bid(earlier_bids: Sequence[int], tricks: int) -> int | None:
    """The one bid that the hook denies the dealer, or None if the others have bid too many."""
    missing = tricks - sum(earlier_bids)
    return missing if missing >= 0 else None


@dataclass(frozen=True)
class Board:
    """The part of a round that everybody can see. Seats count clockwise from 0."""

    rules: Rules
    cards: int  # dealt to each player, and so the number of tricks
    dealer: int
    upcard: Card | None  # turned up to choose trump
    trump: Suit | None
    leaders: tuple[int, ...]  # the seats with the top total before this round
    bids: tuple[int | None, ...]  # by seat; None until made
    won: tuple[int, ...]  # by seat
    tricks: tuple[Trick, ...] = ()  # the finished ones
    trick: Trick = ()  # the one being played
    sealed_bids: int = field(default=0, compare=False)  # how many are made but still hidden

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the round is over."""
        if self.over:
            return None
        if self.bidding:
            return self.bidding_order[len(self.bids_made) + self.sealed_bids]
        if self.trick:
            return (self.trick[-1].seat + 1) % self.rules.players
        if self.tricks:
            return self.winner(self.tricks[-1]).seat
        return self.bidding_order[self.rules.first_leader(self.bids_made)]

    def with_move(self, seat: int, move: Move) -> Self:
        """The board after a legal move: a bid is written down, and a card joins the trick."""
        if not isinstance(move, Card):
            bids = list(self.bids)
            bids[seat] = move
            return replace(self, bids=tuple(bids))
        trick = (*self.trick, play_of(seat, move))
        if len(trick) < self.rules.players:
            return replace(self, trick=trick)
        won = list(self.won)
        won[self.winner(trick).seat] += 1
        return replace(self, trick=(), tricks=(*self.tricks, trick), won=tuple(won))

    def winner(self, trick: Trick) -> Play:
        return trick_winner(trick, self.trump, self.rules.identical)

    @property
    def bidding(self) -> bool:
        return None in self.bids

    @property
    def over(self) -> bool:
        return len(self.tricks) == self.cards

    @property
    def bidding_order(self) -> list[int]:
        """The seats, from the dealer's left round to the dealer."""
        return [(self.dealer + 1 + n) % self.rules.players for n in range(self.rules.players)]

    @property
    def barred(self) -> int | None:
        """The bid that the hook denies the player to move, if any."""
        hooked = self.bidding and self.turn == self.dealer and self.rules.hooks(self.cards)
        return barred_bid(self.bids_made, self.cards) if hooked else None

    @property
    def barred_lead(self) -> Suit | None:
        """The suit that may not be led now, except from a hand that holds nothing else."""
        if not self.rules.trump_must_be_broken:
            return None
        return None if any(card.suit == self.trump for _, card in self.plays) else self.trump

    def voids(self, seat: int | None) -> set[Suit]:
        """The suits that this seat has run out of, as its play shows."""
        shown: set[Suit] = set()
        trump_barred = self.rules.trump_must_be_broken
        for trick in (*self.tricks, self.trick):
            for place, (player, card) in enumerate(trick):
                if player == seat and card.suit != trick[0].card.suit:
                    shown.add(trick[0].card.suit)  # it could not follow suit
                if trump_barred and card.suit == self.trump:
                    trump_barred = False
                    if player == seat and place == 0:
                        shown |= set(SUITS) - {card.suit}  # it had nothing else to lead
        return shown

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
        bidders = (seat for seat in self.bidding_order if self.bids[seat] is not None)
        return (*bidders, *(play.seat for play in self.plays))

    @property
    def decks(self) -> int:
        return self.rules.decks_for(self.cards)

    @property
    def blind(self) -> bool:
        return self.rules.is_blind(self.cards)

    @property
    def set_aside(self) -> Card | None:
        """The turned card, if it takes no part in the play."""
        return None if self.rules.dealer_keeps_upcard else self.upcard

    @property
    def dealer_shows(self) -> Card | None:
        """The turned card, while everybody knows that the dealer holds it."""
        held = self.rules.dealer_keeps_upcard and (self.dealer, self.upcard) not in self.plays
        return self.upcard if held else None

    def with_bids_sealed(self, but: int | None = None) -> Self:
        """The board with the sealed bids hidden, except that of the seat `but`."""
        if not (self.rules.sealed and self.bidding):
            return self
        bids = tuple(bid if seat == but else None for seat, bid in enumerate(self.bids))
        newly_hidden = bids.count(None) - self.bids.count(None)
        return replace(self, bids=bids, sealed_bids=self.sealed_bids + newly_hidden)


@dataclass(frozen=True, kw_only=True)
class View(Board):
    """The board, and one seat's cards. A bot is given this, so it cannot peek."""

    seat: int
    hand: Hand  # empty while bidding blind
    seen: tuple[Card | None, ...] = ()  # in a blind round, the card on each other forehead
    totals: tuple[int, ...] = field(default=(), compare=False)  # in a game: before this round
    to_come: tuple[int, ...] = field(default=(), compare=False)  # and the later hand sizes

    def legal_moves(self) -> list[Move]:
        """The bids or the cards that this player may choose from."""
        if self.turn != self.seat:
            return []
        if self.bidding:
            return [bid for bid in range(self.cards + 1) if bid != self.barred]
        if self.trick:
            allowed = must_follow(self.hand, self.trick) or self.hand
        else:
            allowed = may_lead(self.hand, self.barred_lead)
        return list(dict.fromkeys(allowed))  # identical cards are one choice

    def refusal(self, move: Move | str) -> str | None:
        """The sentence that says why this move is not allowed, or None if it is."""
        return reasons.refusal(self, move)

    @property
    def dealt_hand(self) -> Hand:
        """Our cards as they were dealt, as far as we have seen them."""
        return Hand([*self.hand, *(card for seat, card in self.plays if seat == self.seat)])

    @property
    def text(self) -> str:
        """The position in one line, which `position` reads."""
        return reading.positions.text_of(self)

    from_play = classmethod(reading.views.from_play)  # makes one from a round at a real table
    _repr_svg_ = pictures.as_svg
    _repr_pretty_ = pictures.in_words
