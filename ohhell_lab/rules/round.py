"""One round, from the deal to the last trick. A move makes a new Round; none ever changes."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

from . import reading
from .cards import Card, Hand, Suit, shuffled
from .errors import IllegalMove, OhHellError
from .house import TURNED, Rules
from .showing import pictures
from .view import Board, Move, View


@dataclass(frozen=True, kw_only=True)
class Round(Board):
    """The board, and everybody's cards."""

    dealt: tuple[Hand, ...]  # by seat, as they were dealt
    hands: tuple[Hand, ...]  # by seat, as they are now

    @staticmethod
    def new(
        rules: Rules, cards: int, dealer: int, seed: int, number: int, leaders: tuple[int, ...]
    ) -> "Round":
        """Shuffle, give each player their cards, and turn one up for trump."""
        pack = rules.pack(cards)
        deck = shuffled(pack.decks, seed, number)
        piles = [deck[seat * cards : (seat + 1) * cards] for seat in range(rules.players)]
        source = rules.trump_source(pack, number)
        if source is None or isinstance(source, Suit):  # no card is turned
            upcard, trump = None, source
        else:
            upcard = deck[rules.players * cards] if source == TURNED else piles[dealer][-1]
            trump = upcard.suit
        hands = tuple(map(Hand, piles))
        bids = (None,) * rules.players
        won = (0,) * rules.players
        return Round(
            rules, cards, dealer, upcard, trump, leaders, bids, won, dealt=hands, hands=hands
        )

    def after(self, *moves: Move | str) -> "Round":
        """The round after these moves. A number is a bid, and a card is a play."""
        now = self
        for move in map(reading.spelling.read_move, moves):
            now = now._after_one(move)
        return now

    def _after_one(self, move: Move) -> "Round":
        seat = self.dealer if self.turn is None else self.turn  # once over, any seat is refused
        if reason := self._view(seat).refusal(move):
            raise IllegalMove(reason)
        hands = list(self.hands)
        if isinstance(move, Card):
            hands[seat] = hands[seat].without(move)
        return replace(self.with_move(seat, move), hands=tuple(hands))

    def legal_moves(self) -> list[Move]:
        return [] if self.turn is None else self._view(self.turn).legal_moves()

    @cached_property
    def points(self) -> tuple[int, ...]:
        """Each seat's points for the finished round."""
        if not self.over:
            raise OhHellError("A round is scored after its last trick, so play it out first.")
        bids = dict(zip(self.bidding_order, self.bids_made, strict=True))
        return tuple(
            self.rules.scoring.points(bids[seat], won, seat in self.leaders, self.cards)
            for seat, won in enumerate(self.won)
        )

    def view(self, seat: int | None = None) -> View:
        """All that a player may know. By default, the player to move."""
        return self._view(reading.rounds.viewer(self, seat))

    def _view(self, seat: int) -> View:
        public = self.with_bids_sealed(but=seat)
        board = {field.name: getattr(public, field.name) for field in fields(Board)}
        if not self.blind:
            return View(**board, seat=seat, hand=self.hands[seat])
        seen = tuple(None if other == seat else cards[0] for other, cards in enumerate(self.dealt))
        mine = Hand() if self.bidding else self.hands[seat]
        return View(**board, seat=seat, hand=mine, seen=seen)

    def rewind(self, moves: int | None = 0) -> "Round":
        """The round as it was after its first few moves. -1 takes back the last one."""
        return reading.rewinds.round_after(self, moves)

    deal = classmethod(reading.rounds.deal)  # makes one as `new` does, with defaults and checks
    from_hands = classmethod(reading.rounds.from_hands)  # makes one from cards that you lay out
    _repr_svg_ = pictures.as_svg
    _repr_pretty_ = pictures.in_words
