"""The count, with which a reason for a bid starts: where its tricks are to come from."""

from collections import Counter

from ..odds.proofs import sure_trumps
from ..rules.cards import Card
from ..rules.showing.words import in_words, ordinal, together
from ..rules.view import View
from .contrast import sentence
from .counting import MOST_NAMED
from .equals import equal_cards, suit_word, the
from .stories import Story

# How often a card wins, to be counted on, to be expected to, or to be named at all.
SOLID, DEPENDABLE, HOPEFUL = 0.8, 0.6, 0.15
ACE_FIRST, TRUMP_FIRST = 0.3, 0.15  # added to such a card's chances, when cards are put in order
COMPARABLE = 0.6  # a card with less than this share of another's chance is not named beside it


class HandCount:
    """A hand's cards as a bidder sorts them: those counted on, those hoped for, and the rest."""

    def __init__(self, bid: int, story: Story, other: Story, hook_bars_one: bool) -> None:
        """`story` is the bid's, and `other` that of the bid which it is compared with."""
        self.view = story.view
        self.bid = bid
        self._story = story
        self._forced_to_zero = hook_bars_one
        self.sure = sure_trumps(self.view)
        self.chances = _chances(story)
        self.other_chances = _chances(other)
        # One order for both bids, so that they speak of the same first winner, second and so on.
        ranked = sorted(self.view.hand, key=self._promise, reverse=True)
        self.counted = [card for card in ranked[:bid] if self.chances[card] >= DEPENDABLE]
        self.ranked = self.counted + self._aces_first(ranked)
        self.missing = bid - len(self.counted)
        self.hopes = self._hopes() if self.missing else []

    def _aces_first(self, ranked: list[Card]) -> list[Card]:
        """The cards that are not counted on. No other side card is looked to before an ace."""
        rest = list(ranked)
        for card in self.counted:
            rest.remove(card)
        side_cards = [card for card in rest if card.suit != self.view.trump]
        side_cards.sort(key=lambda card: card.rank != 14)
        return [card if card.suit == self.view.trump else side_cards.pop(0) for card in rest]

    def _hopes(self) -> list[Card]:
        """The cards for the tricks that are not counted on, and up to two that are as likely."""
        rest = self.ranked[len(self.counted) :]
        hopes = [card for card in rest if self.chances[card] >= HOPEFUL or card.rank == 14]
        needed, spare = hopes[: self.missing], hopes[self.missing :]
        least = COMPARABLE * max((self.chances[card] for card in needed[-1:]), default=1)
        spare = [card for card in spare if self.chances[card] >= least or card.rank == 14]
        return needed + spare[: 2 if self.missing == 1 else 1]

    def _promise(self, card: Card) -> float:
        """A player looks to an ace or a trump before another card that wins about as often."""
        looks = ACE_FIRST * (card.rank == 14) + TRUMP_FIRST * (card.suit == self.view.trump)
        return self.chances[card] + self.other_chances[card] + looks

    def words(self) -> str:
        """Where the bid's tricks are to come from."""
        view, counted, missing = self.view, self.counted, self.missing
        if self.bid == 0:
            return self._no_tricks()
        plans = []
        if counted:
            few = len(counted) <= MOST_NAMED
            cards = the(view, counted) if few else _by_suit(view, counted)
            trumps = [card for card in view.hand if card.suit == view.trump]
            if len(trumps) == 1 and counted == trumps:
                cards = f"your only trump, {cards}"
            if few and counted == self.sure:
                plans.append(f"count on {cards}, which cannot lose")
            elif all(self.chances[card] >= SOLID for card in counted):
                plans.append(f"count on {cards}")
            elif few:
                tricks = f"{in_words(len(counted))} tricks" if counted[1:] else "a trick"
                plans.append(f"expect {tricks} from {cards}")
            else:
                plans.append(f"expect to win {cards}")
        unit = "more" if counted else "tricks" if missing > 1 else "trick"
        if len(counted) == len(self.hopes) == 1 and (*counted, *self.hopes) in equal_cards(view):
            plans.append("hope that both win")
        elif self.names_its_hopes:
            plans.append(f"hope for {in_words(missing)} {unit} {self._hoped_for()}")
        elif counted and missing:
            plans.append(f"hope for {in_words(missing)} more from your other cards")
        return sentence(", and ".join(plans) or "you have no likely winner, and will need luck")

    def _no_tricks(self) -> str:
        view, chances = self.view, self.chances
        most = max(chances.values())
        risks = [card for card in self.ranked if chances[card] >= max(COMPARABLE * most, HOPEFUL)]
        if risks:
            risks.append(self.ranked[0])  # which is the trick that a bid of 1 would play for
        risks = [card for run in equal_cards(view) if set(run) & set(risks) for card in run]
        if risks and self._forced_to_zero:
            return f"Lose every trick: {self._how_to_lose(risks)}."
        trumps = [card for card in view.hand if card.suit == view.trump]
        grounds = []
        if view.trump and not trumps:
            grounds.append("you have no trumps")
        elif trumps and not set(trumps) & set(risks) and most < DEPENDABLE:
            grounds.append(f"you can usually lose {the(view, trumps)} to a higher trump")
        if not risks:
            grounds += self._why_side_cards_lose()
            return f"Count no tricks: {', and '.join(grounds) or 'duck whenever you can'}."
        count = f"Count no tricks: {grounds[0]}." if grounds else "Count no tricks."
        return f"{count} {sentence(f'to stay at zero, {self._how_to_lose(risks)}')}"

    def _how_to_lose(self, risks: list[Card]) -> str:
        view = self.view
        trumps = [card for card in view.hand if card.suit == view.trump]
        side_cards = [card for card in risks if card not in trumps]
        plans = []
        if side_cards:
            cards = the(view, side_cards) if len(side_cards) <= MOST_NAMED else "your high cards"
            plans.append(f"throw {cards} away when you cannot follow suit")
        trumps = [card for card in trumps if card not in self.sure]
        if set(trumps) & set(risks) or (trumps and self._forced_to_zero):
            plans.append(f"try to lose {the(view, trumps)} to a higher trump")
        return ", and ".join(plans) or "duck whenever you can"

    def _why_side_cards_lose(self) -> list[str]:
        side_cards = [card for card in self.view.hand if card.suit != self.view.trump]
        high = {card.suit for card in side_cards if card.rank > 10}
        if side_cards and not high:
            mixed = len(side_cards) < len(self.view.hand)
            return [f"you have no high card{' in other suits' if mixed else ''}"]
        lows = [min(card for card in side_cards if card.suit == suit) for suit in sorted(high)]
        if not lows or any(card.rank > 8 for card in lows):
            return []
        return [f"you can duck with the {together(list(map(str, lows)))} in place of a high card"]

    @property
    def names_its_hopes(self) -> bool:
        return 0 < self.missing <= len(self.hopes) <= MOST_NAMED

    def _hoped_for(self) -> str:
        """'from the K♠, or by trumping with the 5♥'."""
        good = self._story
        joint = "or" if len(self.hopes) > self.missing == 1 else "and"
        trumping = [
            card
            for card in self.hopes
            if card.rank < 10 and 2 * good.trumps_and_wins(card).sum() > good.wins(card).sum()
        ]
        others = [card for card in self.hopes if card not in trumping]
        ways = [f"from {together(self.sources(others, self.counted), joint)}"] if others else []
        if trumping:
            ways.append(f"by trumping with {together(self.sources(trumping, self.counted), joint)}")
        return f", {joint} ".join(ways)

    def sources(self, cards: list[Card], counted: list[Card]) -> list[str]:
        """Names for cards that may bring further tricks, beyond those that are counted."""
        view = self.view
        names = []
        for run in equal_cards(view):
            own = [card for card in cards if card in run]
            if own and any(card in run for card in counted):
                place = [card for card in view.hand if card.suit == run[0].suit].index(own[0]) + 1
                names.append(f"your {ordinal(place)} {suit_word(view, run[0])}")
            elif own:
                names.append(the(view, own))
        return names


def _chances(story: Story) -> dict[Card, float]:
    """How often each card wins, crediting a suit's likeliest trick to its highest card."""
    hand = story.view.hand
    found = sorted(((card.suit, float(story.wins(card).mean())) for card in hand), reverse=True)
    in_order = sorted(hand, key=lambda card: (card.suit, card.rank), reverse=True)
    return {card: chance for card, (_, chance) in zip(in_order, found, strict=True)}


def _by_suit(view: View, cards: list[Card]) -> str:
    """'four trumps and one heart'."""
    lengths = Counter(suit_word(view, card) for card in cards)
    return together([f"{in_words(n)} {word}{'s' * (n > 1)}" for word, n in lengths.items()])
