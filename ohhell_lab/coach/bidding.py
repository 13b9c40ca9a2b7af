"""Why one bid is better than another: the hand's count, and the card that the other hangs on."""

from collections import Counter
from dataclasses import replace

from ..bots.bot import as_bot
from ..odds.proofs import sure_trumps
from ..odds.seating import GOOD_PLAYER
from ..rules.cards import Card
from ..rules.showing.words import in_words, ordinal, together
from ..rules.view import Move, View
from .contrast import Contrast, Reason, Told, sentence
from .counting import MOST_NAMED
from .equals import equal_cards, suit_word, the
from .ideas import Idea
from .stories import Story

# How often a card wins, to be counted on, to be expected to, or to be named at all.
SOLID, DEPENDABLE, HOPEFUL = 0.8, 0.6, 0.15
NEARLY_ALWAYS, USUALLY, OFTEN, OFTEN_TRUMPED = 0.9, 0.6, 0.3, 0.2
NOTICEABLY_SAFER = 0.03
ACE_FIRST, TRUMP_FIRST = 0.3, 0.15
COMPARABLE = 0.6  # a card with less than this share of another's chance is not named beside it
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
        self.sure = sure_trumps(pair.view)
        for card in self.sure:
            pair.certain("cannot lose", card)
        self.chances = _chances(pair.good)
        self.other_chances = _chances(pair.bad)
        # One order for both bids, so that they speak of the same first winner, second and so on.
        self.ranked = sorted(pair.view.hand, key=self._promise, reverse=True)
        self.counted = [card for card in self.ranked[:bid] if self.chances[card] >= DEPENDABLE]
        self.ranked = self.counted + self._aces_first()
        self.missing = bid - len(self.counted)
        self.hopes = self._hopes() if self.missing else []

    def _aces_first(self) -> list[Card]:
        """The cards that are not counted on. No other side card is looked to before an ace."""
        rest = list(self.ranked)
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

    def compare(self) -> tuple[Reason, Reason]:
        pair, view, bid = self.pair, self.view, self.bid
        count, evidence = self._one_card() if view.cards == 1 else (self._count(), self._rates())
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
            spare = f"Try not to win with {the(self.view, [self.ranked[bid]])}." if bid else ""
            return [worth, f"Here it {better} to lose a trick than to win one more.", count, spare]
        return [worth, count]

    def _one_card(self) -> tuple[str, str]:
        """There is no play to plan, so the reason is the card's chance."""
        pair, view = self.pair, self.view
        if self.sure:
            return f"Nothing in play can beat your {self.sure[0]}, so it is sure to win.", ""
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

    def _count(self) -> str:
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
        elif self._names_its_hopes:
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
        if risks and hooked_bid(view) == 1:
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
        if set(trumps) & set(risks) or (trumps and hooked_bid(view) == 1):
            plans.append(f"try to lose {the(view, trumps)} to a higher trump")
        return ", and ".join(plans)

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
    def _names_its_hopes(self) -> bool:
        return 0 < self.missing <= len(self.hopes) <= MOST_NAMED

    def _hoped_for(self) -> str:
        """'from the K♠, or by trumping with the 5♥'."""
        good = self.pair.good
        joint = "or" if len(self.hopes) > self.missing == 1 else "and"
        trumping = [
            card
            for card in self.hopes
            if card.rank < 10 and 2 * good.trumps_and_wins(card).sum() > good.wins(card).sum()
        ]
        others = [card for card in self.hopes if card not in trumping]
        ways = [f"from {together(self._sources(others, self.counted), joint)}"] if others else []
        if trumping:
            ways.append(
                f"by trumping with {together(self._sources(trumping, self.counted), joint)}"
            )
        return f", {joint} ".join(ways)

    def _sources(self, cards: list[Card], counted: list[Card]) -> list[str]:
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

    def _doubt_about_an_ace(self) -> str:
        """A beginner counts every ace, and the king beside it. This says why we do not."""
        view = self.view
        runs = [run for run in equal_cards(view) if run[0].rank == 14 and run[0].suit != view.trump]
        in_the_plan = [*self.counted, *(run[0] for run in runs if run[1:] and run[0] in self.hopes)]
        aces = [run[0] for run in runs if run[0] not in in_the_plan]
        next_best = self.ranked[self.bid] if self.other == self.bid + 1 else None
        if next_best in aces and next_best not in self.hopes and self._weakness(next_best):
            aces.remove(next_best)  # the objection says it
        causes = ["it may be trumped"] if view.trump else []
        if not self._leads_first or not causes or len(runs) > 1:
            causes.append("its suit may not be led in time")
        if aces:
            ace = f"the {aces[0]}" if len(aces) == 1 and (aces[0],) in runs else "an ace"
            return sentence(f"{ace} is no sure trick: {', or '.join(causes)}")
        seconds = [run[1] for run in runs if run[1:] and self.chances[run[1]] < OFTEN]
        if not seconds or seconds[0] in (*self.counted, *self.hopes, next_best):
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
        if (higher and not self.missing) or 0 < self.bid == len(self.sure):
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
        cards = [*self.counted, *self.hopes]
        proven = self.view.trump if self.sure else None
        suits = dict.fromkeys(card.suit for card in cards if card.suit != proven)
        said = [
            f"in {suit.word} {self.pair.rate(self.bid, Story.wins_in, suit)} of the time"
            for suit in suits
        ]
        return f"Playing for {self.bid}, you win a trick {together(said)}." if said else ""

    def _objection(self, alone: bool = False) -> tuple[Idea, str]:
        """What is wrong with the other bid. Unless it stands `alone`, it follows the count."""
        pair, view, bid, other = self.pair, self.view, self.bid, self.other
        if other < len(self.sure):
            sure = the(view, self.sure)
            return Idea.SURE_TRICKS, f"A bid of {other} cannot be made: {sure} cannot lose."
        if pair.change(Story.makes, view.seat) >= (-NOTICEABLY_SAFER if other < bid else 0):
            safer = pair.change(Story.makes, view.seat) >= NOTICEABLY_SAFER
            chance = "safer" if safer else "about as safe"
            return Idea.NONE, f"A bid of {other} is {chance}, but {bid} scores more on average."
        if view.cards == 1:
            return Idea.COUNT_WINNERS, f"Your card {'wins' if pair.over else 'loses'} too often."
        misses = self._how_it_misses()
        turning = other if other < bid else other - 1  # its first loser, or its last winner
        card = self.ranked[turning]
        (source,) = self._sources([card], self.ranked[:turning])
        if other < bid:
            return Idea.COUNT_WINNERS, self._too_low(card, source)
        if other > bid + 1:
            return Idea.COUNT_WINNERS, f"A bid of {other} would {misses}."
        needs = f"A bid of {other} needs {'another' if bid else 'a'} trick"
        ending = f"and would {misses}"
        if self._names_its_hopes and card in self.hopes and not alone:
            return Idea.COUNT_WINNERS, f"{needs} as well, {ending}."
        aces = [c for c in self.ranked[:other] if c.rank == 14 and c.suit != view.trump]
        if card in aces and len(aces) == 2 and "trumped" in self._weakness(card):
            said = f"A bid of {other} relies on both aces, and one of them may well be trumped."
            return Idea.COUNT_WINNERS, said
        ending = self._weakness(card) or ending
        return Idea.COUNT_WINNERS, f"{needs}, most likely from {source}, {ending}."

    def _too_low(self, card: Card, source: str) -> str:
        goes_over = f"With a bid of {self.other} you would {self._how_it_misses()}"
        if self.other_chances[card] < OFTEN or self.other > 2:
            return f"{goes_over}."
        if min(self.other_chances[card], self.pair.bad.too_many().mean()) >= USUALLY:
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
