"""A round as somebody sets it up: from a shuffle, or from hands that they lay out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..cards import Card, Hand
from ..errors import OhHellError
from ..house import CLASSIC, Rules
from . import BY_THE_RULES
from .arguments import any_whole, listed, plain
from .decks import dealable
from .limits import seat_number, seed_or_fresh
from .named_rules import as_rules
from .spelling import Cards, card, check_copies, hand, in_order, trump_suit

if TYPE_CHECKING:  # the rule book takes its methods from this file while it is being loaded
    from ..round import Round
    from ..view import Board


class Setting:
    """The arguments that every maker of a round or a view takes."""

    def __init__(
        self,
        rules: Rules | str,
        dealer: int | None,
        leaders: Iterable[int],
        upcard: str | Card | None,
        trump: str | None,
    ) -> None:
        self.rules = as_rules(rules)
        last = self.rules.players - 1  # who deals by default, so that seat 0 bids first
        self.dealer = (
            last if plain(dealer) is None else seat_number(dealer, self.rules, "The dealer")
        )
        seats = {seat_number(seat, self.rules, "A leader") for seat in listed(leaders, "leaders")}
        self.leaders = tuple(sorted(seats))
        self.upcard = plain(upcard)
        self.trump = plain(trump)

    @property
    def left_to_the_rules(self) -> bool:
        """Was neither a turned card nor a trump given?"""
        return bool(self.upcard == self.trump == BY_THE_RULES)

    def opening(self, cards: int) -> dict[str, Any]:
        """The fields of the board before the first bid."""
        rules, trump = self.rules, self.trump
        cards = dealable(cards, rules)
        upcard = None if self.upcard in (None, BY_THE_RULES) else card(self.upcard)
        if self.left_to_the_rules and rules.turns_a_card(cards):
            raise OhHellError("Give the turned card, such as upcard='3♠', or None for no trump.")
        if trump == BY_THE_RULES and rules.turns_a_card(cards):
            trump = upcard.suit if upcard else None
        elif trump == BY_THE_RULES:
            trump = rules.trump_source(rules.pack(cards), 0)
        return {
            "rules": rules,
            "cards": cards,
            "dealer": self.dealer,
            "upcard": upcard,
            "trump": trump_suit(trump),
            "leaders": self.leaders,
            "bids": (None,) * rules.players,
            "won": (0,) * rules.players,
        }


def deal(
    cls: type[Round],
    cards: int,
    *,
    dealer: int | None = None,
    rules: Rules | str = CLASSIC,
    seed: int | None = None,
    leaders: Iterable[int] = (),
    trump: str | None = BY_THE_RULES,
    number: int = 0,
) -> Round:
    """A freshly shuffled round. `number` counts a game's rounds from 0."""
    setting = Setting(rules, dealer, leaders, BY_THE_RULES, trump)
    cards = dealable(cards, setting.rules)
    number = any_whole(number, "The round's number")
    dealt = cls.new(
        setting.rules, cards, setting.dealer, seed_or_fresh(seed), number, setting.leaders
    )
    if setting.left_to_the_rules:
        return dealt
    return replace(dealt, upcard=None, trump=trump_suit(setting.trump))


def from_hands(
    cls: type[Round],
    hands: Iterable[Cards],
    *,
    upcard: str | Card | None = BY_THE_RULES,
    dealer: int | None = None,
    rules: Rules | str = CLASSIC,
    leaders: Iterable[int] = (),
    trump: str | None = BY_THE_RULES,
) -> Round:
    """A round with the cards laid out by you, one hand for each seat."""
    setting = Setting(rules, dealer, leaders, upcard, trump)
    rules = setting.rules
    as_written = list(map(in_order, listed(hands, "The hands")))
    dealt = tuple(map(hand, as_written))
    if len(dealt) != rules.players:
        raise OhHellError(
            f"These rules seat {rules.players} players but there are {len(dealt)} hands: "
            f"give one hand for each seat, or change the rules' players."
        )
    sizes = [len(cards) for cards in dealt]
    if len(set(sizes)) > 1:
        raise OhHellError(f"Everybody is dealt the same number of cards, not {sizes}.")
    if rules.dealer_keeps_upcard and setting.left_to_the_rules and sizes[0]:
        setting.upcard = as_written[setting.dealer][-1]
    new = cls(**setting.opening(sizes[0]), dealt=dealt, hands=dealt)
    check_dealer_holds(new, dealt[new.dealer])
    check_copies([new.set_aside, *(card for cards in dealt for card in cards)], new.decks)
    return new


def check_dealer_holds(board: Board, dealers: Hand) -> None:
    if board.dealer_shows and board.dealer_shows not in dealers:
        raise OhHellError(
            f"The dealer's own card is turned up here, and they do not hold the {board.upcard}: "
            f"turn one of {dealers}."
        )


def viewer(played: Round, seat: int | None) -> int:
    """The seat whose view is asked for: by default, the one to move."""
    seat = plain(seat)
    if seat is None and played.over:
        raise OhHellError("The round is over and nobody is to move, so name a seat to view.")
    return seat_number(played.turn if seat is None else seat, played.rules)
