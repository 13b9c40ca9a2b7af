"""The course's rules of thumb for playing a card, and a bot that uses nothing else.

The picture in lessons 8 and 14 is drawn from `SQUARES`, so what is taught is what is measured.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..odds.proofs import needs, sure_trumps
from ..rules.cards import Card
from ..rules.errors import IllegalMove
from ..rules.reading.arguments import instance
from ..rules.tricks import Play
from ..rules.view import Move, View
from .counting import bid_by_counting

QUESTION = "Need more, or have enough?"
HOW_TO_TELL = "Count each sure trump as a trick already won."
SMALL_PRINT = "A sure trump is one that no unseen card can beat. Any trump is above any side card."


class Glance:
    """What a player can see without thinking. Each list of cards has the lowest first."""

    def __init__(self, view: View) -> None:
        legal = (card for card in view.legal_moves() if isinstance(card, Card))
        self.view = view
        self.cards = sorted(legal, key=lambda card: (card.suit == view.trump, card.rank))
        self.side = [card for card in self.cards if card.suit != view.trump]
        self.winners = [card for card in self.cards if self._beats_the_trick(card)]
        self.losers = [card for card in self.cards if card not in self.winners]
        self.sure = sorted(sure_trumps(view), key=lambda card: card.rank)
        self.need = needs(view, view.seat)
        self.has_enough = self.need <= len(self.sure)
        self.spare_trumps = sum(card.suit == view.trump for card in view.hand) - self.need

    def _beats_the_trick(self, card: Card) -> bool:
        view = self.view
        return view.winner((*view.trick, Play(view.seat, card))).seat == view.seat

    def beatable(self, cards: list[Card]) -> list[Card]:
        return [card for card in cards if card not in self.sure]

    @property
    def beatable_trumps(self) -> list[Card]:
        return self.beatable([card for card in self.cards if card not in self.side])

    @property
    def can_wait(self) -> bool:
        view = self.view
        is_under = sum(view.bids_made) < view.cards
        follows_suit = self.cards[0].suit == view.trick[0].card.suit
        return is_under and self.spare_trumps >= 0 and follows_suit and self.need < len(view.hand)


class Rule(NamedTuple):
    """One line of the picture."""

    name: str
    words: str
    gives: Callable[[Glance], list[Card]]  # its card, or none where it does not apply


class Square(NamedTuple):
    """One quarter of the picture: what to do, and a position that shows it."""

    example: str
    usually: Rule
    failing_that: Rule | None = None
    unless: tuple[Rule, ...] = ()  # drawn inside the square
    but: Rule | None = None  # drawn beneath it, as a finer point

    @property
    def rules(self) -> list[Rule]:
        """In the order in which they are tried."""
        return [rule for rule in (self.but, *self.unless, self.usually, self.failing_that) if rule]


class Situation(NamedTuple):
    """Which square of the picture a player is in."""

    leading: bool
    has_enough: bool


SQUARES = {
    Situation(leading=False, has_enough=False): Square(
        "hand KH JH 8H 3H; turned 5S; seat 1; bids 2 1 1 1; plays 10H",
        usually=Rule(
            "Win",
            "Your highest card that can win. Keep sure trumps for last.",
            lambda see: (see.beatable(see.winners) or see.winners)[-1:],
        ),
        failing_that=Rule("Cannot win", "None can win? Your lowest.", lambda see: see.cards[:1]),
        but=Rule(
            "No hurry",
            "Under round, and a trump for each trick you need? Then wait: follow suit with your "
            "highest loser. Never wait if you need every trick.",
            lambda see: see.losers[-1:] if see.can_wait else [],
        ),
    ),
    Situation(leading=False, has_enough=True): Square(
        "hand KH JH 8H 3H; turned 5S; seat 1; bids 2 0 1 2; plays 10H",
        usually=Rule("Duck", "Your highest card that loses.", lambda see: see.losers[-1:]),
        failing_that=Rule("Cannot lose", "None loses? Your lowest.", lambda see: see.cards[:1]),
    ),
    Situation(leading=True, has_enough=False): Square(
        "hand 9S KH 8H 3H; turned 5S; bids 1 2 1 1",
        usually=Rule(
            "Try a winner",
            "Your highest side card. With none, your highest trump.",
            lambda see: (see.side or see.cards)[-1:],
        ),
        unless=(
            Rule(
                "Spend a spare trump",
                "More trumps than you need tricks? Your lowest trump.",
                lambda see: see.beatable_trumps[:1] if see.spare_trumps > 0 else [],
            ),
            Rule(
                "Draw trump",
                "Need every trick? Draw trump with a sure one.",
                lambda see: see.sure[:1] if see.need >= len(see.view.hand) else [],
            ),
        ),
    ),
    Situation(leading=True, has_enough=True): Square(
        "hand 9S KH 8H 3H; turned 5S; bids 0 2 1 2",
        usually=Rule(
            "Shed a trump",
            "Your highest trump that can be beaten.",
            lambda see: see.beatable_trumps[-1:],
        ),
        failing_that=Rule(
            "Get off lead", "No such trump? Your lowest card.", lambda see: see.cards[:1]
        ),
    ),
}


def suggestions(view: View) -> Iterator[tuple[str, Move]]:
    """The name and the card of each rule that applies here, in the order that they are tried."""
    see = Glance(view)
    square = SQUARES[Situation(not view.trick, see.has_enough)]
    return ((rule.name, card) for rule in square.rules for card in rule.gives(see))


def first_rule(view: View) -> tuple[str, Move]:
    """The name of the rule that decides, and its move."""
    return bid_by_counting(view) if view.bidding else next(suggestions(view))


def rules_of_thumb(view: View) -> Move:
    """The move that the course's rules of thumb give. They are made for four players."""
    legal = instance(view, View, "round.view()").legal_moves()
    if not legal:
        raise IllegalMove("It is not this seat's turn, so give the bot the mover's view.")
    return legal[0] if len(legal) == 1 else first_rule(view)[1]
