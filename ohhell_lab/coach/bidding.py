"""Why one bid is better than another: the hand's count, and the card that the other hangs on."""

from dataclasses import replace
from functools import lru_cache

from ..bots.bot import as_bot
from ..odds.seating import GOOD_PLAYER
from ..rules.cards import Card
from ..rules.showing.words import in_words, together
from ..rules.view import Move, View
from .contrast import Contrast, Reason, Told, sentence
from .equals import equal_cards, the
from .hand_count import HOPEFUL, HandCount
from .ideas import Idea
from .stories import Story

NEARLY_ALWAYS, USUALLY, OFTEN = 0.9, 0.6, 0.3  # how often a bid is missed, to be spoken of so
OFTEN_TRUMPED = 0.2
NOTICEABLY_SAFER = 0.03  # a change in the chance of making a bid
HOW_OFTEN = {
    0.9: "nearly always wins",
    0.75: "usually wins",
    0.57: "wins more often than not",
    0.43: "wins about half the time",
    0.2: "loses more often than it wins",
    0.05: "seldom wins",
    0.0: "hardly ever wins",
}


def natural_bid(view: View) -> Move:
    """What a good player would bid if there were no hook."""
    return as_bot(GOOD_PLAYER)(replace(view, rules=view.rules.replace(hook=False)))


@lru_cache(maxsize=8)
def hooked_bid(view: View) -> int | None:
    """The barred bid, if it is the one that a good player wants."""
    return view.barred if view.barred is not None and natural_bid(view) == view.barred else None


class BidContrast:
    """Two bids compared. `bid` is the better one."""

    def __init__(self, pair: Contrast, bid: int, other: int) -> None:
        self.pair = pair
        self.view = pair.view
        self.bid = bid
        self.other = other
        self.hand = HandCount(bid, pair.good, pair.bad, hooked_bid(pair.view) == 1)
        for card in self.hand.sure:
            pair.certain("cannot lose", card)

    def compare(self) -> tuple[Reason, Reason]:
        pair, view, bid = self.pair, self.view, self.bid
        count, evidence = (
            self._one_card() if view.cards == 1 else (self.hand.words(), self._rates())
        )
        idea, objection = self._objection()
        doubt = self._doubt_about_an_ace() if view.cards > 1 and bid else ""
        gist = [count, doubt, self._other_bids(), objection]
        if view.cards == 1:
            gist = [count, "" if idea else objection]
        if view.barred is not None and self._is_near_the_hook(view.barred):
            pair.certain("barred", view.barred)
            gist.insert(0, f"The hook bars {view.barred}.")
            if hooked_bid(view) is not None:
                idea = Idea.HOOK
                if 2 * (pair.good.tricks() == view.barred).sum() > pair.good.makes(view.seat).sum():
                    gist = self._round_the_hook(view.barred, count)
        fault = self._objection(alone=True)[1]
        told = Told(idea, " ".join(filter(None, gist)), fault, evidence)
        return pair.reasons(told, among=pair.swings)

    def _is_near_the_hook(self, barred: int) -> bool:
        between = min(self.bid, self.other) < barred < max(self.bid, self.other)
        likely = (self.pair.good.tricks() == barred).mean() >= HOPEFUL
        return bool(between or likely or hooked_bid(self.view) is not None)

    def _round_the_hook(self, barred: int, count: str) -> list[str]:
        """The sentences for a hand that wants the barred bid."""
        bid, other = self.bid, self.other
        worth = f"This hand is worth {barred}, but the hook bars that bid."
        better = "is easier" if self.pair.change(Story.makes, self.view.seat) < 0 else "pays better"
        if other < barred < bid:
            return [worth, f"Here it {better} to win an extra trick than to lose one.", count]
        if bid < barred < other:
            spare = f"Try not to win with {the(self.view, [self.hand.ranked[bid]])}." if bid else ""
            return [worth, f"Here it {better} to lose a trick than to win one more.", count, spare]
        return [worth, count]

    def _one_card(self) -> tuple[str, str]:
        """There is no play to plan, so the reason is the card's chance."""
        pair, view = self.pair, self.view
        if self.hand.sure:
            return f"Nothing in play can beat your {self.hand.sure[0]}, so it is sure to win.", ""
        chance = pair.good.takes(view.seat).mean()
        wins = next(words for least, words in HOW_OFTEN.items() if chance >= least)
        evidence = f"It wins {pair.rate(self.bid, Story.takes, view.seat)} of the time."
        if not view.hand:
            return f"Going by what you can see, your card {wins}.", evidence
        (card,) = view.hand
        kind = ""
        if view.trump is not None:
            kind = ", a trump," if card.suit == view.trump else ", not a trump,"
        where = "After these bids" if view.bids_made else "From your seat"
        return f"{where}, the {card}{kind} {wins}.", evidence

    def _doubt_about_an_ace(self) -> str:
        """A beginner counts every ace, and the king beside it. This says why we do not."""
        view = self.view
        runs = [run for run in equal_cards(view) if run[0].rank == 14 and run[0].suit != view.trump]
        in_the_plan = [
            *self.hand.counted,
            *(run[0] for run in runs if run[1:] and run[0] in self.hand.hopes),
        ]
        aces = [run[0] for run in runs if run[0] not in in_the_plan]
        next_best = self.hand.ranked[self.bid] if self.other == self.bid + 1 else None
        if next_best in aces and next_best not in self.hand.hopes and self._weakness(next_best):
            aces.remove(next_best)  # the objection says it
        causes = ["it may be trumped"] if view.trump else []
        if not self._leads_first or not causes or len(runs) > 1:
            causes.append("its suit may not be led in time")
        if aces:
            ace = f"the {aces[0]}" if len(aces) == 1 and (aces[0],) in runs else "an ace"
            return sentence(f"{ace} is no sure trick: {', or '.join(causes)}")
        seconds = [run[1] for run in runs if run[1:] and self.hand.chances[run[1]] < OFTEN]
        if not seconds or seconds[0] in (*self.hand.counted, *self.hand.hopes, next_best):
            return ""
        risk = "is often trumped" if view.trump else "may never come"
        if view.trump and not self._leads_first:
            risk += ", or may never come"
        return f"A second round of {seconds[0].suit.word} {risk}."

    @property
    def _leads_first(self) -> bool:
        place = self.view.bidding_order.index(self.view.seat)
        return bool((self.pair.good.led_by[0] == place).any())

    def _other_bids(self) -> str:
        """A sentence on the earlier bids, if they are far from the usual and bear ours out."""
        view, higher = self.view, self.bid > self.other
        share = len(view.bids_made) * view.cards / view.rules.players
        excess = sum(view.bids_made) - share
        if abs(excess) < max(1, share / 4) or (excess < 0 and self.bid == 0):
            return ""
        if excess < 0:
            return "The bidding so far is low, so your cards will win more easily."
        if (higher and not self.hand.missing) or 0 < self.bid == len(self.hand.sure):
            return ""
        bid = f"{in_words(sum(view.bids_made))} of the {in_words(view.cards)} tricks"
        if sum(view.bids_made) > view.cards:
            bid = "more tricks than there are"
        elif sum(view.bids_made) == view.cards:
            bid = "every trick"
        bidders = "The others have" if view.bids_made[1:] else "The first bidder has"
        return f"{bidders} bid {bid}, so your cards will win less easily."

    def _rates(self) -> str:
        """How often each suit brings a trick. Within a suit, that depends on the order of play."""
        cards = [*self.hand.counted, *self.hand.hopes]
        proven = self.view.trump if self.hand.sure else None
        suits = dict.fromkeys(card.suit for card in cards if card.suit != proven)
        said = [
            f"in {suit.word} {self.pair.rate(self.bid, Story.wins_in, suit)} of the time"
            for suit in suits
        ]
        return f"Playing for {self.bid}, you win a trick {together(said)}." if said else ""

    def _objection(self, alone: bool = False) -> tuple[Idea, str]:
        """What is wrong with the other bid. Unless it stands `alone`, it follows the count."""
        pair, view, bid, other = self.pair, self.view, self.bid, self.other
        if other < len(self.hand.sure):
            sure = the(view, self.hand.sure)
            return Idea.SURE_TRICKS, f"A bid of {other} cannot be made: {sure} cannot lose."
        if pair.change(Story.makes, view.seat) >= (-NOTICEABLY_SAFER if other < bid else 0):
            safer = pair.change(Story.makes, view.seat) >= NOTICEABLY_SAFER
            chance = "safer" if safer else "about as safe"
            return Idea.NONE, f"A bid of {other} is {chance}, but {bid} scores more on average."
        if view.cards == 1:
            return Idea.COUNT_WINNERS, f"Your card {'wins' if pair.over else 'loses'} too often."
        misses = self._how_it_misses()
        turning = other if other < bid else other - 1  # its first loser, or its last winner
        card = self.hand.ranked[turning]
        (source,) = self.hand.sources([card], self.hand.ranked[:turning])
        if other < bid:
            return Idea.COUNT_WINNERS, self._too_low(card, source)
        if other > bid + 1:
            return Idea.COUNT_WINNERS, f"A bid of {other} would {misses}."
        needs = f"A bid of {other} needs {'another' if bid else 'a'} trick"
        ending = f"and would {misses}"
        if self.hand.names_its_hopes and card in self.hand.hopes and not alone:
            return Idea.COUNT_WINNERS, f"{needs} as well, {ending}."
        aces = [c for c in self.hand.ranked[:other] if c.rank == 14 and c.suit != view.trump]
        if card in aces and len(aces) == 2 and "trumped" in self._weakness(card):
            said = f"A bid of {other} relies on both aces, and one of them may well be trumped."
            return Idea.COUNT_WINNERS, said
        ending = self._weakness(card) or ending
        return Idea.COUNT_WINNERS, f"{needs}, most likely from {source}, {ending}."

    def _too_low(self, card: Card, source: str) -> str:
        goes_over = f"With a bid of {self.other} you would {self._how_it_misses()}"
        if self.hand.other_chances[card] < OFTEN or self.other > 2:
            return f"{goes_over}."
        if min(self.hand.other_chances[card], self.pair.bad.too_many().mean()) >= USUALLY:
            return f"{goes_over}: it is hard to avoid a trick from {source}."
        return f"{goes_over}, since {source} may win when you do not want it to."

    def _how_it_misses(self) -> str:
        missed = self.pair.miss(self.pair.bad).mean()
        way = "go over" if self.pair.over else "fall short"
        if missed < OFTEN:
            return f"sometimes {way}"
        if missed >= NEARLY_ALWAYS:
            return f"nearly always {way}"
        return f"{'usually' if missed >= USUALLY else 'often'} {way}"

    def _weakness(self, card: Card) -> str:
        """Why a card that looks like a winner is none, if that is so."""
        trying = self.pair.bad
        if card.rank < 13 or card.suit == self.view.trump:
            return ""
        if trying.is_trumped(card).mean() >= OFTEN_TRUMPED:
            return "which is often trumped"
        if card.rank == 14 and trying.is_trumped(card).mean() >= OFTEN_TRUMPED / 2:
            return "which may be trumped"
        if trying.is_discarded(card).mean() >= OFTEN and not self._leads_first:
            return f"but {card.suit.word} may not be led in time"
        return ""
