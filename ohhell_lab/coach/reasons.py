"""A reason for every legal move.

Each poorer move is set against the best. The best is set against the move that a person is
likeliest to make instead.
"""

from collections.abc import Mapping
from dataclasses import replace

from ..bots.bot import as_bot
from ..odds.guesses import stakes
from ..odds.judgement import Figures, Judgement
from ..odds.proofs import bid_is_lost, fate, needs, rival, total_if_made
from ..odds.seating import PEOPLE
from ..rules.cards import Card
from ..rules.showing.words import in_words, together
from ..rules.view import Move, View
from .bidding import BidContrast, hooked_bid
from .contrast import Contrast, Fact, Reason, Told, named, seats, sentence
from .counting import the_count, worth_of_a_trick
from .ideas import Idea
from .stories import Story
from .too_few import TooFew
from .too_many import TooMany

# Two moves are close if less than this share of the stakes lies between them.
CLOSE_CARDS, CLOSE_BIDS = 0.03, 0.07
# Added to the chance that `people` makes a move, if these simple rules of thumb choose it too.
RULES_OF_THUMB = {"club": 0.4, "greedy": 0.25}
BEGINNERS_COUNT = 0.4  # and to a higher bid, for those who count every ace and trump
TEMPTING = 0.25
TRADE_OFF = 0.1  # how much likelier each of two close cards must be to miss in its own way
MOST_OFFERED = 2  # other cards that are named as about as good
ROOM_FOR_MORE = 25  # words in a reason, beyond which no second point is added
WORTH_SPOILING = 0.1  # the least drop in the nearest rival's chance that is worth a mention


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
        barred = hooked_bid(view)
        if barred is not None and isinstance(top, int) and 2 * barred - top in figures:
            return 2 * barred - top  # the hook's other side
        same = self._judgement.same
        temptation = dict.fromkeys(same.values(), 0.0)
        for move in figures:
            temptation[same[move]] += as_bot(PEOPLE).likelihood(view, move)
        wants_tricks = view.bidding or needs(view, view.seat) > 0
        for name, weight in RULES_OF_THUMB.items():
            if name != "greedy" or wants_tricks:
                temptation[same[as_bot(name)(view)]] += weight

        counted = sum(card.rank == 14 or card.suit == view.trump for card in view.hand)
        if isinstance(top, int) and top + 1 in temptation and counted > top:
            temptation[top + 1] += BEGINNERS_COUNT
        for move in self._rivals if view.bidding else ():  # a far worse bid needs no arguing with
            behind = abs(figures[top].points - figures[move].points)
            temptation[move] /= (behind + CLOSE_BIDS * stakes(view.rules, view.cards)) ** 2

        def instructive(move: Move) -> tuple[bool, bool, float]:
            """A tempting mistake shows the best move's point better than a close rival does."""
            close = not view.bidding and self._is_close(move)
            mistake = not (close or view.bidding) and temptation[move] >= TEMPTING
            return mistake, not (close and self._same_plan(move)), temptation[move]

        return max((move for move in self._rivals if same[move] == move), key=instructive)

    def _same_plan(self, move: Move) -> bool:
        """A card of the best one's suit, or a second sure loser, makes a poor contrast."""
        top = self._top
        if not (isinstance(move, Card) and isinstance(top, Card)):
            return False
        return move.suit == top.suit or fate(self._view, move) == fate(self._view, top) == "loses"

    def _in_full(self, best: Move, other: Move, reason: Reason) -> Reason:
        """With the count before it, and word of whatever else is about as good."""
        gist, evidence, facts = reason.gist, reason.evidence, reason.facts
        if self._figures[best].certain and self._figures[best].chance == 1:
            evidence = f"{evidence} {_sure_way(self._view, best)}".strip()
            facts = (*facts, Fact("cannot fail", (best,)))
        close = [move for move in self._rivals if self._is_close(move)]
        equals = [move for move in self._figures if move != best and move not in self._rivals]
        said = [self._count, gist]
        if len(gist.split()) <= ROOM_FOR_MORE or needs(self._view, self._view.seat) == 0:
            said.append(self._on_trumping(best, other))
        if self._view.bidding and close:
            nearest = other if other in close else close[0]
            bids = [str(bid) for bid in self._view.legal_moves() if bid in (best, nearest)]
            pays_less = self._figures[best].points + 0.1 < self._figures[nearest].points
            between = f"It is close between {together(bids)}"
            if pays_less and not self._judgement.to_win:
                between += f": {nearest} scores a little more on average, but {best} is safer"
            said.append(f"{between}.")
        # A card that the reason itself argues against is not then offered as a second choice.
        elif argued := [card for card in close if card == other or str(card) in gist]:
            said.insert(1, self._close_choice(best, other if other in close else argued[0]))
            close = []
        elif len(close) > MOST_OFFERED:
            said.append("Several other cards are about as good.")
        elif close:
            said.append(f"Playing {_listed([*equals, *close], 'or')} is about as good.")
        if equals and not close:
            said.append(f"({sentence(f'{_listed([best, *equals])} are equals')})")
        facts = (*facts, *(Fact("alike", (best, move)) for move in equals))
        return replace(reason, gist=" ".join(filter(None, said)), evidence=evidence, facts=facts)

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
            return _for_the_win(pair)
        only_spoils_less = theirs.faultless and not theirs.best
        if pair.lost and (only_spoils_less or not worth_of_a_trick(self._view)):
            return _spoiling(pair, theirs.best)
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


def _made_by(pair: Contrast, seat: int) -> str:
    return f"The bid of {seats([seat])} is made {pair.rates(Story.makes, seat)}."


def _for_the_win(pair: Contrast) -> tuple[Reason, Reason]:
    view, better, worse = pair.view, pair.better, pair.worse
    gist = sentence(
        f"{named(better)} scores less than {named(worse)}, but wins the game more often"
    )
    fault = f"This scores more on average, but {named(better)} wins the game more often."
    others = [seat for seat in view.bidding_order if seat != view.seat]
    if isinstance(better, int) and isinstance(worse, int) and better > worse and not view.to_come:
        bold, safe = (total_if_made(view, view.seat, bid) for bid in (better, worse))
        for seat in sorted(others, key=lambda seat: -view.totals[seat]):
            now, bid = view.totals[seat], view.bids[seat]
            marks = [(now, f"the {now} that {seats([seat])} has already")]
            if bid is not None:
                made = total_if_made(view, seat, bid)
                marks.append((made, f"the {made} that {seats([seat])} reaches by making {bid}"))
            for mark, whose in marks:
                if safe <= mark <= bold:
                    sums = (
                        f"Made, a bid of {better} takes you to {bold}, and {worse} only to {safe}"
                    )
                    return pair.reasons(Told(Idea.NONE, gist, fault, f"{sums}, against {whose}."))
    seat = max(others, key=lambda seat: view.totals[seat])
    spoilt = pair.bad.makes(seat) & ~pair.good.makes(seat)
    if pair.change(Story.makes, seat) > WORTH_SPOILING:
        gist = f"{gist[:-1]}: it is likelier to make {seats([seat])} miss."
        return pair.reasons(Told(Idea.SPOIL, gist, fault, _made_by(pair, seat)), "", spoilt)
    return pair.reasons(Told(Idea.NONE, gist, fault))


def _spoiling(pair: Contrast, equal: bool) -> tuple[Reason, Reason]:
    pair.certain("bid is lost")
    as_good = f"About as good as the {pair.better}."
    seat = rival(pair.view)
    if seat is None:
        gist = "Nobody else can make theirs either, so it makes no difference."
        return pair.reasons(Told(Idea.NONE, gist, as_good))
    who = seats([seat])
    if equal:
        gist = f"Your score is settled, so watch for a chance to make {who} miss too."
        return pair.reasons(Told(Idea.NONE, gist, as_good))
    pair.certain("needs", seat, need := needs(pair.view, seat))
    wants = f"{in_words(need)} more" if need else "no more tricks"
    goes_over = -pair.change(Story.too_many, seat) >= pair.change(Story.makes, seat) / 2
    how = "give them too many" if need else "hand them one"
    gist = (
        f"Your own score is much the same either way, so try to make {who} miss too. They want "
        f"{wants}, and the {pair.better} is likelier than the {pair.worse} to "
        f"{how if goes_over else 'keep them short'}."
    )
    told = Told(Idea.SPOIL, gist, f"This is kinder to {who}.")
    spoilt = pair.bad.makes(seat) & ~pair.good.makes(seat)
    return pair.reasons(told, _made_by(pair, seat), spoilt)
