"""A reason for every legal move.

Each poorer move is set against the best. The best is set against the move that a person is
likeliest to make instead.
"""

from collections.abc import Mapping
from dataclasses import replace

from ..odds.guesses import stakes
from ..odds.judgement import Figures, Judgement
from ..odds.proofs import bid_is_lost, fate, needs
from ..rules.cards import Card
from ..rules.showing.words import together
from ..rules.view import Move, View
from .bidding import BidContrast
from .contrast import Contrast, Fact, Reason, named, sentence
from .counting import the_count, worth_of_a_trick
from .rivals import for_the_win, spoiling
from .stories import Story
from .tempting import CLOSE_BIDS, CLOSE_CARDS, likeliest_bid, likeliest_card, temptations
from .too_few import TooFew
from .too_many import TooMany

TRADE_OFF = 0.1  # how much likelier each of two close cards must be to miss in its own way
VISIBLE_POINTS = 0.1  # the least gap that shows in the figures
MOST_OFFERED = 2  # other cards that are named as about as good
ROOM_FOR_MORE = 25  # words in a reason, beyond which no second point is added


class Reasons:
    """The words for each move of one judgement. Equal cards share their reason."""

    def __init__(self, judgement: Judgement, figures: Mapping[Move, Figures]) -> None:
        """`figures` has the best move first."""
        assert judgement.trials is not None
        self._judgement = judgement
        self._figures = figures
        self._view = view = judgement.view
        self._top = top = next(iter(figures))
        same = judgement.same
        self._stories = {
            move: Story.of(view, judgement.trials.finished, number).with_equals_in_order(move)
            for number, move in enumerate(judgement.moves)
        }
        in_order = [self._stories[same[move]] for move in figures]
        self._count = "" if view.bidding else the_count(view, in_order)
        equals = [move for move in figures if same[move] == same[top]]
        self._rivals = [move for move in figures if move not in equals]

        self.of: dict[Move, Reason] = {}
        self.for_the_best: dict[Move, Reason] = {}  # by the move that it is set against
        for move in self._rivals:
            reason, self.of[move] = self._compared(top, move)
            self.for_the_best[move] = self._in_full(top, move, reason)
        if not self._rivals:
            self.of = dict.fromkeys(equals, self._no_choice())
            return
        tempting = self._likeliest_instead()
        self.of[top] = self.for_the_best[tempting]
        for move in equals[1:]:
            self.of[move] = self._in_full(move, tempting, self._compared(move, tempting)[0])

    def _story(self, move: Move, instead_of: Move | None = None) -> Story:
        """Only the highest of equal cards was tried, so its story is retold for the others."""
        same = self._judgement.same
        story = self._stories[same[move]]
        if all(each is None or same[each] == each for each in (move, instead_of)):
            return story
        return story.with_equals_in_order(move, first=instead_of)

    def _no_choice(self) -> Reason:
        view = self._view
        if len(self._figures) > 1:
            why = "Your legal cards are equals: no card that is still out lies between them."
        elif view.barred is not None:
            why = f"You deal, and the hook bars {view.barred}, so there is no other bid."
        else:
            why = "It is your only legal move."
        return Reason(why)

    def _is_close(self, move: Move) -> bool:
        view, ours, theirs = self._view, self._figures[self._top], self._figures[move]
        if theirs.best or self._judgement.to_win or bid_is_lost(view):
            return theirs.best
        share = CLOSE_BIDS if view.bidding else CLOSE_CARDS
        return ours.points - theirs.points < share * stakes(view.rules, view.cards)

    def _likeliest_instead(self) -> Move:
        view, figures, top = self._view, self._figures, self._top
        most_points = max(self._rivals, key=lambda move: figures[move].points)
        if self._judgement.to_win and figures[most_points].points > figures[top].points:
            return most_points
        same = self._judgement.same
        tempts = temptations(view, {move: same[move] for move in figures})
        rivals = {move: tempts[move] for move in self._rivals if same[move] == move}
        if isinstance(top, int):
            behind = {move: abs(figures[top].points - figures[move].points) for move in rivals}
            return likeliest_bid(view, top, rivals, behind)
        return likeliest_card(view, top, rivals, list(filter(self._is_close, rivals)))

    def _in_full(self, best: Move, other: Move, reason: Reason) -> Reason:
        """With the count before it, and word of whatever else is about as good."""
        evidence, facts = reason.evidence, reason.facts
        if self._figures[best].certain and self._figures[best].chance == 1:
            evidence = f"{evidence} {_sure_way(self._view, best)}".strip()
            facts = (*facts, Fact("cannot fail", (best,)))
        equals = [move for move in self._figures if move != best and move not in self._rivals]
        facts = (*facts, *(Fact("alike", (best, move)) for move in equals))
        if self._view.bidding:
            said = [reason.gist, self._close_bid(best, other)]
        else:
            said = self._around_a_card(best, other, reason.gist, equals)
        return replace(reason, gist=" ".join(filter(None, said)), evidence=evidence, facts=facts)

    def _close_bid(self, best: Move, other: Move) -> str:
        if not (close := [move for move in self._rivals if self._is_close(move)]):
            return ""
        nearest = other if other in close else close[0]
        bids = [str(bid) for bid in self._view.legal_moves() if bid in (best, nearest)]
        between = f"It is close between {together(bids)}"
        pays_more = self._figures[nearest].points - self._figures[best].points > VISIBLE_POINTS
        if pays_more and not self._judgement.to_win:
            between += f": {nearest} scores a little more on average, but {best} is safer"
        return f"{between}."

    def _around_a_card(self, best: Move, other: Move, gist: str, equals: list[Move]) -> list[str]:
        said = [self._count, gist]
        if len(gist.split()) <= ROOM_FOR_MORE or needs(self._view, self._view.seat) == 0:
            said.append(self._on_trumping(best, other))
        close = [move for move in self._rivals if self._is_close(move)]
        # A card that the reason itself argues against is not then offered as a second choice.
        argued = [card for card in close if card == other or str(card) in gist]
        if argued:
            said.insert(1, self._close_choice(best, other if other in close else argued[0]))
        elif len(close) > MOST_OFFERED:
            said.append("Several other cards are about as good.")
        elif close:
            said.append(f"Playing {_listed([*equals, *close], 'or')} is about as good.")
        if equals and (argued or not close):
            said.append(f"({sentence(f'{_listed([best, *equals])} are equals')})")
        return said

    def _on_trumping(self, best: Move, other: Move) -> str:
        """Whoever is told to play a side card wonders about a trump, whatever the contrast is."""
        view = self._view
        trumps = [m for m in self._figures if isinstance(m, Card) and m.suit == view.trump]
        if not trumps or best in trumps or other in trumps:
            return ""
        if any(map(self._is_close, trumps)) or bid_is_lost(view):
            return ""
        yours = "your trumps" if trumps[1:] else f"the {trumps[0]}"
        wins = [card for card in trumps if fate(view, card) != "loses"]
        if needs(view, view.seat) == 0:
            return "Do not trump." if view.trick and wins == trumps else ""
        if not view.trick:
            return f"Save {yours} for later."
        if not wins:
            return f"Save {yours}, which cannot beat the {view.winner(view.trick).card}."
        return f"Do not trump: {yours} can win later."

    def _close_choice(self, best: Move, other: Move) -> str:
        ours, theirs = self._story(best), self._story(other)
        more_over = theirs.too_many().mean() - ours.too_many().mean()
        more_short = theirs.too_few().mean() - ours.too_few().mean()
        if min(more_over, more_short) > -TRADE_OFF:
            return f"It is a close choice between the {best} and the {other}."
        bold, timid = (other, best) if more_over > 0 else (best, other)
        return f"It is a close choice: the {bold} risks a trick too many, and the {timid} too few."

    def _compared(self, better: Move, worse: Move) -> tuple[Reason, Reason]:
        pair = Contrast(better, worse, self._story(better, worse), self._story(worse, better))
        ours, theirs = self._figures[better], self._figures[worse]
        if self._judgement.to_win and not theirs.best and ours.points < theirs.points:
            return for_the_win(pair)
        only_spoils_less = theirs.faultless and not theirs.best
        if pair.lost and (only_spoils_less or not worth_of_a_trick(self._view)):
            return spoiling(pair, theirs.best)
        if isinstance(better, Card) and isinstance(worse, Card):
            reason, fault = (TooMany if pair.over else TooFew)(pair, better, worse).compare()
        else:
            assert isinstance(better, int)
            assert isinstance(worse, int)
            reason, fault = BidContrast(pair, better, worse).compare()
        if theirs.best:
            riskier = ", but riskier" if pair.clearly_safer else ""
            fault = Reason(f"About as good as {named(better)}{riskier}.")
        elif self._is_close(worse):
            fault = replace(fault, gist=f"Nearly as good as {named(better)}. {fault.gist}")
        elif self._view.bidding:
            fault = replace(fault, gist=f"Too {'low' if pair.over else 'high'}. {fault.gist}")
        return reason, fault


def _listed(cards: list[Move], joint: str = "and") -> str:
    return f"the {together(list(map(str, cards)), joint)}"


def _sure_way(view: View, move: Move) -> str:
    wanted = needs(view, view.seat) if isinstance(move, Card) else move
    doing = "make your bid" if wanted else "lose every trick"
    return f"After {named(move)}, you can {doing} whatever the others hold."
