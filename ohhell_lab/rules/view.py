"""One player's knowledge of a round, and the moves that the rules allow them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral

from .board import BY_THE_RULES, Board, Move, seat_number
from .cards import Card, Hand, check_copies
from .errors import IllegalMove, OhHellError, count, listed
from .house import CLASSIC, Rules, as_rules
from .spelling import Cards, card, in_order
from .spelling import hand as read_hand
from .tricks import must_follow


def read_move(move: Move | str) -> Move:
    """A number is a bid, and a card or its text is a play."""
    if isinstance(move, Integral) and not isinstance(move, bool):
        return int(move)
    if isinstance(move, str) and move.strip().isdecimal() and len(move) < 9:
        return int(move)
    if isinstance(move, str | Card):
        return card(move)
    raise IllegalMove(f"{move!r:.40} is not a move: bid a whole number, or play a card such as AS.")


@dataclass(frozen=True, kw_only=True)
class View(Board):
    """The board, and one seat's cards. A bot is given this, so it cannot peek."""

    seat: int
    hand: Hand  # empty while bidding blind
    seen: tuple[Card | None, ...] = ()  # in a blind round, the card on each other forehead

    def legal_moves(self) -> list[Move]:
        if self.turn != self.seat:
            return []
        if self.bidding:
            return [bid for bid in range(self.cards + 1) if bid != self.barred]
        return list(dict.fromkeys(must_follow(self.hand, self.trick) or self.hand))

    def refusal(self, move: Move) -> str | None:
        """Why this move is not allowed, or None if it is."""
        if self.over:
            return "The round is over, so there is nothing more to bid or play."
        if self.turn != self.seat:
            return "It is not your turn yet."
        if not isinstance(move, Card):
            return self._bid_refusal(move)
        if self.bidding:
            return "Everybody bids before any card is played, so bid a number first."
        if move not in self.hand:
            return f"You do not hold the {move}, so play one of {self.hand}."
        follow = must_follow(self.hand, self.trick)
        if follow and move not in follow:
            led, low = follow[0].suit.word, follow[-1]
            return f"{led.title()} were led and you hold the {low}, so you must play a {led[:-1]}."
        return None

    def _bid_refusal(self, bid: int) -> str | None:
        tricks = count(self.cards, "trick")
        if not self.bidding:
            return "The bidding is over, so play a card."
        if not 0 <= bid <= self.cards:
            return f"This round has {tricks}, so bid from 0 to {self.cards}, not {bid}."
        if bid == self.barred:
            return (
                f"The others have bid {sum(self.bids_made)} and the dealer may not make the bids "
                f"add up to the {tricks}, so bid anything but {bid}."
            )
        return None

    @classmethod
    def from_play(
        cls,
        hand: Cards,
        *,
        upcard: str | Card | None = BY_THE_RULES,
        seat: int = 0,
        dealer: int | None = None,
        moves: Iterable[Move | str] = (),
        rules: Rules | str = CLASSIC,
        leaders: Iterable[int] = (),
        trump: str | None = BY_THE_RULES,
        seen: Cards | None = None,
    ) -> "View":
        """A round with real cards: your hand as it was dealt, and everybody's moves in order.

        In a blind round give an empty hand, and as `seen` the others' cards in seat order.
        """
        rules, mine = as_rules(rules), read_hand(hand)
        seat = seat_number(seat, rules)
        foreheads: list[Card | None] = []
        if seen is not None:
            foreheads += in_order(seen)
            foreheads.insert(seat, None)
        start = rules, len(mine) or int(bool(foreheads)), dealer, upcard, trump, leaders
        view = cls._opening(*start, seat=seat, hand=mine, seen=tuple(foreheads))
        if len(foreheads) != (rules.players if view.blind else 0):
            raise OhHellError("Give seen=, a card for each other player, in blind rounds only.")
        known = [*mine, *foreheads, view.upcard]
        check_copies(known, view.decks)
        if view.upcard and rules.players * view.cards == 52 * view.decks:
            raise OhHellError("This deal uses every card, so leave the turned card out.")
        for move in map(read_move, listed(moves, "The moves")):
            view = view._witnessing(move, known)
            check_copies(known, view.decks)
        return replace(view, hand=Hand()) if view.blind and view.bidding else view

    def _witnessing(self, move: Move, known: list[Card | None]) -> "View":
        """The view after anybody's move. A card that is new to us is added to `known`."""
        mover = self.seat if self.turn is None else self.turn
        held = self.hand if mover == self.seat else Hand(filter(None, self.seen[mover : mover + 1]))
        if isinstance(move, Card) and not held and not self.bidding and not self.over:
            if move.suit in self.voids(mover):
                shown = f"Seat {mover} did not follow {move.suit.word} earlier"
                raise IllegalMove(f"{shown}, so cannot hold the {move}: check the plays.")
            held = Hand([move])
            known.append(move)
        if reason := replace(self, seat=mover, hand=held).refusal(move):
            raise IllegalMove(reason)
        mine = held.without(move) if isinstance(move, Card) and mover == self.seat else self.hand
        return replace(self._noting(mover, move), hand=mine)
