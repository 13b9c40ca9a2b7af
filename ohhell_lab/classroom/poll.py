"""A poll: one hand, and everybody's bid."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from ..bots.bot import bot
from ..odds.hands import bidding_view
from ..odds.one_card.chance import winning_chance
from ..room.places import MAX_PUPILS
from ..rules.cards import Card
from ..rules.errors import IllegalMove, OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading import BY_THE_RULES
from ..rules.reading.arguments import any_whole, listed, plain, whole
from ..rules.reading.decks import largest_hand
from ..rules.reading.named_rules import as_rules
from ..rules.reading.positions import position as read_position
from ..rules.reading.spelling import Cards, in_order, read_move
from ..rules.reading.spelling import card as read_card
from ..rules.round import Round
from ..rules.showing.words import count
from ..rules.view import View
from .activity import Answer, Setup, SpreadsheetRow, TableGames, trump_of


@dataclass(frozen=True)
class Poll(Setup):
    """An activity in which every pupil bids on the same hand."""

    kind: ClassVar[str] = "poll"
    steps: ClassVar[int] = 2  # of revealing: the histogram, then the odds
    slip: ClassVar[str] = "bid"
    view: View

    @classmethod
    def of(
        cls,
        hand: Cards,
        upcard: str | Card | None,
        bids: Iterable[int],
        rules: Rules | str = CLASSIC,
        trump: str | None = BY_THE_RULES,
    ) -> "Poll":
        """Its refusals advise only what a poll's form can change, which the rules are not."""
        rules, bids = as_rules(rules), listed(bids, "The earlier bids")
        held, players = in_order(hand), rules.players
        if len(held) > (most := largest_hand(players, rules.decks)):
            raise OhHellError(
                f"{players} players can hold at most {count(most, 'card')} each: "
                f"take {len(held) - most} out of the hand."
            )
        if len(bids) >= players:
            raise OhHellError(
                f"With {players} players there are at most {count(players - 1, 'earlier bid')}: "
                f"take {len(bids) - players + 1} out."
            )
        if rules.is_blind(len(held)):
            raise OhHellError("Under these rules one card is played blind: give two or more.")
        turned = read_card(given) if (given := plain(upcard)) else None
        check_cards([*held, None if rules.dealer_keeps_upcard else turned], rules.decks)
        return cls(bidding_view(held, turned, bids, rules, trump=trump))

    @classmethod
    def from_position(cls, view: View, rules: Rules | str = CLASSIC) -> "Poll":
        """The bid of that position, whatever has been played since. `rules` are the class's."""
        rules = as_rules(rules)
        if view.rules not in (CLASSIC, rules):
            raise OhHellError(
                "A poll uses the classic rules or the class’s own, so take the house rules off "
                "the line."
            )
        order = view.bidding_order
        place = order.index(view.seat)
        bids = [0] * place if view.rules.sealed else view.bids_made[:place]
        seen = [card for seat in order if (card := view.seen[seat])] if view.blind else None
        hand, trump = None if view.blind else view.dealt_hand, view.trump
        leading = view.seat in view.leaders and view.rules != CLASSIC
        return cls(bidding_view(hand, view.upcard, bids, view.rules, leading, seen, trump))

    @classmethod
    def dealt(cls, cards: int = 5, seed: int | None = None, rules: Rules | str = CLASSIC) -> "Poll":
        """The third seat's hand, or the second's of two, after club bots have bid."""
        rules = as_rules(rules)
        cards = min(any_whole(cards, "The hand size"), largest_hand(rules.players, rules.decks))
        played, club = Round.deal(cards, rules=rules, seed=seed), bot("club")
        for _ in range(min(2, rules.players - 1)):
            played = played.after(club(played.view()))
        return cls.from_position(played.view(), rules)

    @classmethod
    def recorded(cls, position: str | None = None, **first_version: Any) -> "Poll":
        return cls.of(**first_version) if position is None else cls(read_position(position))

    @property
    def title(self) -> str:
        view = self.view
        trump = f"{view.upcard} turned" if view.upcard else f"trump {trump_of(view)}"
        heard = view.bids_made and not view.rules.sealed
        after = f", after {' '.join(map(str, view.bids_made))}" if heard else ""
        return f"Poll: {view.hand or 'a card blind'}, {trump}{after}"

    def record(self) -> dict[str, Any]:
        return {"position": self.view.text}

    def exact_chance(self) -> Fraction | None:
        """The chance of winning a one-card poll's trick, or None where it cannot be counted."""
        try:
            return winning_chance(self.view)
        except OhHellError:
            return None

    def checked(self, bid: object) -> int:
        number = whole(read_move(bid) if isinstance(bid, str) else bid, "A bid", 0, self.view.cards)
        if reason := self.view.refusal(number):
            raise IllegalMove(reason)
        return number

    def check(self, answers: Sequence[Answer]) -> None:
        for _, _, entry in answers:
            whole(entry.get("hands", 1), "A count", 1, MAX_PUPILS)
            self.checked(entry["bid"])

    def second_try(self, first: Sequence[Answer], second: Sequence[Answer]) -> Sequence[Answer]:
        return second

    def in_words(self, answers: Sequence[Answer], revealed: bool) -> dict[str | None, str]:
        return {who: f"bid {entry['bid']}" if revealed else "✓" for _, who, entry in answers}

    def rows(self, answers: Sequence[Answer], games: TableGames = ()) -> Iterable[SpreadsheetRow]:
        view, earlier = self.view, " ".join(map(str, self.view.bids_made))
        asked: SpreadsheetRow = {
            "Hand": str(view.hand),
            "Trump": trump_of(view),
            "Earlier bids": earlier,
        }
        for _, who, entry in answers:
            yield asked | {"Pupil": who, "Bid": entry["bid"], "Count": entry.get("hands", 1)}


def check_cards(cards: Iterable[Card | None], decks: int) -> None:
    """As `check_copies`, for a form that cannot add a deck."""
    for card, copies in Counter(cards).items():
        if card and copies > decks:
            raise OhHellError(
                f"The {card} is there {copies} times, counting the turned card, but the game has "
                f"only {decks}: change one."
            )
