"""The course's rules of thumb, and a bot that uses nothing else.

Lessons 7, 8 and 14 print these words, so what is taught is what is measured.
"""

from collections.abc import Iterator

from ..odds.proofs import needs, sure_trumps
from ..rules.cards import Card
from ..rules.errors import IllegalMove
from ..rules.reading.arguments import instance
from ..rules.tricks import Play
from ..rules.view import Move, View
from .counting import bid_by_counting, winners

# In each list, the first rule that fits is the one to follow.
LEADING = {
    "Draw trump": (
        "Need more tricks than you hold trumps? Your side cards must win too, so lead a sure trump "
        "if you have one. If you need every trick, lead your highest card."
    ),
    "Shed a trump": (
        "Have enough, while somebody still needs tricks? Lead your highest trump that can be "
        "beaten."
    ),
    "Get off lead": (
        "Have enough? Lead your lowest card. When nobody else needs a trick, count every trump of "
        "yours as sure."
    ),
    "Spend a spare trump": "Hold more trumps than you need tricks? Lead the lowest.",
    "Make a void": "Hold a trump and a side singleton? Lead your highest singleton.",
    "Try a winner": "Otherwise, lead your highest side card.",
}
FOLLOWING = {
    "Enough": (
        "Play your highest card that loses. If none does, play low and hope, unless you are last: "
        "then play high."
    ),
    "No hurry": (
        "In an under round, count your hand again, as you did for the bid. If it is still worth "
        "all that you need, and you can spare this trick, follow suit with your highest card that "
        "loses."
    ),
    "Need just one": (
        "If one trick beside your sure trumps will do, and you could still afford to lose one, try "
        "for it with your highest card. Keep the low one for ducking."
    ),
    "Need more": (
        "Beat the trick. Use your lowest card that does so if you are trumping, or if nobody after "
        "you can follow suit; otherwise your highest. In this rule and the last, save a sure trump "
        "if another card will do, unless you need every trick."
    ),
    "Cannot win": (
        "Play your lowest card. But if you hold a trump for each trick that you need, a high side "
        "card is only a danger, so throw your highest."
    ),
}

Suggestion = tuple[str, Move]  # a rule's name, and the move that it gives


class _Turn:
    """What a player at the table can see at a glance. Each list of cards has the weakest first."""

    def __init__(self, view: View) -> None:
        self.view = view
        legal = (card for card in view.legal_moves() if isinstance(card, Card))
        self.legal = sorted(legal, key=lambda card: (card.suit == view.trump, card.rank))
        self.side = [card for card in self.legal if card.suit != view.trump]
        self.trumps = sum(card.suit == view.trump for card in view.hand)
        self.sure = sure_trumps(view)
        self.need = needs(view, view.seat)
        self.short = self.need - len(self.sure)
        self.every_trick = self.need >= len(view.hand)

    def leads(self) -> Iterator[Suggestion]:
        view, legal, side = self.view, self.legal, self.side
        doubtful = [card for card in legal if card not in side and card not in self.sure]
        singletons = [one for one in side if sum(card.suit == one.suit for card in side) == 1]
        contested = any(needs(view, seat) > 0 for seat in view.bidding_order if seat != view.seat)
        if self.every_trick or (self.need > self.trumps and legal[-1] in self.sure):
            yield "Draw trump", legal[-1]
        if self.short <= 0 and contested and doubtful:
            yield "Shed a trump", doubtful[-1]
        if self.short <= 0 or (not contested and self.need <= self.trumps):
            yield "Get off lead", legal[0]
        if self.need < self.trumps and doubtful:
            yield "Spend a spare trump", doubtful[0]
        if self.trumps and singletons:
            yield "Make a void", singletons[-1]
        yield "Try a winner", (side or legal)[-1]

    def follows(self) -> Iterator[Suggestion]:
        view, legal = self.view, self.legal
        losers = [card for card in legal if not self._beats_the_trick(card)]
        beaters = [card for card in legal if card not in losers]
        if not self.every_trick:
            beaters = [card for card in beaters if card not in self.sure] or beaters
        void = legal[0].suit != view.trick[0].card.suit
        players = view.rules.players
        behind = [(view.seat + n) % players for n in range(1, players - len(view.trick))]
        none_follow = all(view.trick[0].card.suit in view.voids(seat) for seat in behind)
        under = sum(view.bids_made) < view.cards
        if self.short <= 0:
            yield "Enough", losers[-1] if losers else legal[0 if behind else -1]
        if under and losers and not void and not self.every_trick and winners(view) >= self.need:
            yield "No hurry", losers[-1]
        if beaters and self.short == 1 and not self.every_trick:
            yield "Need just one", beaters[-1]
        if beaters:
            yield "Need more", beaters[0 if void or none_follow else -1]
        yield "Cannot win", self.side[-1] if self.side and self.trumps >= self.need else legal[0]

    def _beats_the_trick(self, card: Card) -> bool:
        view = self.view
        return view.winner((*view.trick, Play(view.seat, card))).seat == view.seat


def first_rule(view: View) -> Suggestion:
    """The rule that applies here, and its move."""
    if view.bidding:
        return bid_by_counting(view)
    turn = _Turn(view)
    return next(turn.follows() if view.trick else turn.leads())


def rules_of_thumb(view: View) -> Move:
    """The move that the course's rules of thumb give. They are made for four players."""
    legal = instance(view, View, "round.view()").legal_moves()
    if not legal:
        raise IllegalMove("It is not this seat's turn, so give the bot the mover's view.")
    return legal[0] if len(legal) == 1 else first_rule(view)[1]
