"""Why one card is better than another: what is known of the two, and the words for that.

The worse card takes too many tricks, or too few, and each way has its own module. Either way, the
question is which card makes the difference: the one played, the one kept, or a third.
"""

from abc import ABC, abstractmethod

from ..bots.hidden import unseen_cards
from ..odds.proofs import cannot_succeed, fate, needs, sure_trumps, unbeatable
from ..rules.cards import Card
from ..rules.showing.words import in_words
from ..sim.codes import Mask
from .contrast import SLIGHT, Contrast, Reason, Told, seats, sentence
from .equals import run_of, the
from .ideas import Idea
from .stories import Story

# How often a card wins, to be spoken of so.
NEARLY_SURE, LIKELY, FAIR, UNLIKELY = 0.85, 0.6, 0.3, 0.15
NOTICEABLE = 0.05  # a change in how often a card wins


class CardContrast(ABC):
    """Two cards compared, to find the idea that explains why one is better.

    `play` is the better card, and `keep` the worse one, which playing it leaves in the hand.
    """

    def __init__(self, pair: Contrast, play: Card, keep: Card) -> None:
        view = pair.view
        players = view.rules.players
        self.pair = pair
        self.view = view
        self.play = play
        self.keep = keep
        self.need = needs(view, view.seat)
        self.led = view.trick[0].card.suit if view.trick else None
        self.behind = [(view.seat + n) % players for n in range(1, players - len(view.trick))]
        stories = {play: pair.good, keep: pair.bad}
        kept = {play: pair.bad, keep: pair.good}
        # The chance that each of the two wins this trick, and a later one if it is kept.
        self.now = {card: float(story.takes(view.seat).mean()) for card, story in stories.items()}
        self.later = {card: float(story.wins_later(card).mean()) for card, story in kept.items()}
        # How much of the worse move's fault lies with each card.
        side = 1 if pair.over else -1
        self.blame = {card: side * pair.change(Story.wins, card) for card in view.hand}
        others = list(view.hand)
        for card in (play, keep):
            # Its equals win in its place, so their share is its own.
            run = run_of(view, card)
            self.blame[card] = sum(self.blame[each] for each in set(run))
            self.blame |= {each: 0.0 for each in run if each != card}
            others = [each for each in others if each not in run]
        self.third = max(others, key=self.blame.__getitem__, default=None)

    @abstractmethod
    def _idea(self) -> Told | None:
        """The first of this way's patterns that fits."""

    def compare(self) -> tuple[Reason, Reason]:
        pair = self.pair
        told = (self._idea() or self._what_differs()) if pair.differs else self._little_difference()
        to_the_point = pair.misses_more and pair.over == (pair.miss is Story.too_many)
        outcome = pair.misses if to_the_point else ""
        if not pair.lost and cannot_succeed(self.view, self.keep):
            pair.certain("cannot succeed", self.keep)
            outcome = f"After the {self.keep}, your bid can no longer be made."
        return pair.reasons(told, outcome, pair.swings)

    # What is known of the trick, and of those who have yet to play to it.

    @property
    def _third_blame(self) -> float:
        return self.blame[self.third] if self.third else 0.0

    @staticmethod
    def _outranks(high: Card, low: Card) -> bool:
        return high.suit == low.suit and high > low

    def _fate(self, card: Card) -> str:
        self.pair.certain(f"this trick: {(found := fate(self.view, card))}", card)
        return found

    def _trumps(self, card: Card) -> bool:
        """Would it trump this trick?"""
        return self.led not in (None, card.suit) and card.suit == self.view.trump

    def _empties_a_suit(self) -> bool:
        suit = self.play.suit
        alone = suit != self.view.trump and sum(c.suit == suit for c in self.view.hand) == 1
        if alone:
            self.pair.certain("last of its suit", self.play)
        return alone

    def _who_beats(self, card: Card, story: Story) -> tuple[Idea, str] | None:
        """Why this card may well be beaten now, if the table shows a cause."""
        view = self.view
        beaten = ~story.takes(view.seat)
        if self._fate(card) != "open" or beaten.mean() < UNLIKELY:
            return None
        shares = {seat: story.takes(seat)[beaten].mean() for seat in self.behind}
        led = self.led or card.suit
        for seat in self.behind if view.trump not in (None, led) else ():
            voids = view.voids(seat)
            if led in voids and view.trump not in voids and shares[seat] >= FAIR:
                self.pair.certain("void", seat, led)
                trump = "trump higher" if card.suit == view.trump else "trump"
                return Idea.IS_VOID, f"{seats([seat])} has no {led.word}, and may {trump}"
        wanting = [s for s in self.behind if 0 < needs(view, s) <= len(view.hand)]
        if not wanting or sum(shares[seat] for seat in wanting) < LIKELY:
            return None
        for seat in wanting:
            self.pair.certain("needs", seat, needs(view, seat))
        who = seats(wanting) if len(wanting) < 3 else "the players after you"
        if len(wanting) > 2 and wanting != self.behind:
            who = "several players after you"
        return Idea.NEEDS_TRICKS, f"{who} still {'want' if wanting[1:] else 'wants'} tricks"

    # Words that several ideas share.

    def _the(self, *cards: Card) -> str:
        """For cards that are left after the better move."""
        return the(self.view, cards, gone=self.play)

    @property
    def _action(self) -> str:
        """'throw the K♣ away', or whatever playing the better card amounts to."""
        play = self.play
        if not self.view.trick:
            return f"lead the {play}"
        top = self.view.winner(self.view.trick).card
        if self._fate(play) != "loses":
            return f"trump with the {play}" if self._trumps(play) else f"play the {play}"
        if play.suit == top.suit:
            return f"play the {play} under the {top}"
        return f"play the {play}" if play.suit == self.led else f"throw the {play} away"

    @property
    def _action_and_why(self) -> str:
        """For an idea that is about the other card, a lead needs a word of its own."""
        play, now = self.play, self.now[self.play]
        if self.view.trick:
            return self._action
        if now >= FAIR:
            wins = "will probably" if now >= LIKELY else "may"
            good = self.pair.good
            wanted = not self.pair.over and good.too_few().sum() > good.too_many().sum()
            return f"{self._action}, which {wins} win now" if wanted else self._action
        if not self.pair.over and now >= UNLIKELY:
            return self._action
        if not self.pair.over:
            cause = self._who_beats(play, self.pair.good)
            shown = f" ({cause[1]})" if cause and cause[0] == Idea.IS_VOID else ""
            purpose = "to give up the lead" if play.rank < 10 else "though it will probably lose"
            return f"{self._action}, {purpose}{shown}"
        why = f"{self._action}, which is likely to be beaten"
        cause = self._who_beats(play, self.pair.good)
        if play.suit == self.view.trump and cause:
            why += f", as {cause[1]}"
        elif play.suit == self.view.trump and (higher := self._still_out_above(play)) > 1:
            why += f", as {in_words(higher)} higher trumps are still out"
        return why

    def _still_out_above(self, card: Card) -> int:
        unseen = unseen_cards(self.view).elements()
        return sum(self._outranks(other, card) for other in unseen)

    def _be_rid_of(self, card: Card) -> str:
        if card in sure_trumps(self.view):
            return f"remember that {self._the(card)} cannot lose"
        if card.suit == self.view.trump:
            return f"try to lose {self._the(card)} under a higher trump"
        run = run_of(self.view, card)
        left = run.without(self.play) if self.play in run else run
        if len(left) > 1:
            return f"get rid of {self._the(*left)} on tricks that they cannot win"
        return f"get rid of {self._the(card)} on a trick that it cannot win"

    def _would(self, card: Card) -> str:
        """'would probably win this trick'."""
        if self._fate(card) == "wins":
            return "would win this trick"
        if self.now[card] >= NEARLY_SURE:
            return "would very likely win this trick"
        return f"{'would probably' if self.now[card] >= LIKELY else 'could'} win this trick"

    def _now_or_later(self, card: Card) -> str:
        """The figures for one of the two cards."""
        other = self.keep if card == self.play else self.play
        known = self._fate(card)
        now = f"{known} this trick"
        if known == "open":
            now = f"wins {self.pair.rate(card, Story.takes, self.view.seat)} of the time"
        if card in unbeatable(self.view):
            self.pair.certain("cannot lose", card)
            return f"The {card} is sure to win, whenever you play it."
        later = self.pair.rate(other, Story.wins_later, card)
        return f"Played now, the {card} {now}. Kept, it wins {later} of the time."

    def _both_now(self) -> str:
        if any(self._fate(card) != "open" for card in self.now):
            return self._now_or_later(max(self.now, key=self.now.__getitem__))
        return f"You take this trick {self.pair.rates(Story.takes, self.view.seat)}."

    def _figures_of(self, third: Card) -> str:
        return sentence(f"{self._the(third)} wins {self.pair.rates(Story.wins, third)}")

    # Reasons that either way may come to.

    def _shed(self) -> Told:
        play, keep, later = self.play, self.keep, self.later
        unwanted = "a trick too many" if self.need > 0 else "a trick"
        may = "may" if later[play] < LIKELY else "will probably"
        fault = f"This leaves you holding the {play}, which {may} win later."
        evidence = self._now_or_later(play)
        if self._fate(play) != "loses":
            idea, cause = self._who_beats(play, self.pair.good) or (Idea.SHED, "")
            gist = f"{self._action} now, while it can still be beaten{cause and ': '}{cause}"
            gist = f"{sentence(gist)} Kept, the {play} is likelier to win {unwanted}."
            return Told(idea, gist, fault, evidence)
        if told := self._keep_both_ends():
            return told
        gist = f"{self._action} now, so that it cannot win {unwanted} later"
        if self.need > 0 and later[keep] >= FAIR and not self._outranks(play, keep):
            gist += f", and keep the {keep} for a trick that you need"
        elif later[keep] < later[play] or (self.pair.over and keep.rank > play.rank):
            gist += self._why_safer_to_keep()
        under = play.suit == self.view.winner(self.view.trick).card.suit
        return Told(Idea.THROW_UNDER if under else Idea.SHED, sentence(gist), fault, evidence)

    def _keep_both_ends(self) -> Told | None:
        """For a middle card that is played in place of a lower one of its suit."""
        play, keep = self.play, self.keep
        run = run_of(self.view, play)
        top = max(card for card in self.view.hand if card.suit == play.suit)
        if top in run or not self._outranks(play, keep) or self.need <= 0 or self.pair.lost:
            return None
        kept = f"Keep {self._the(top)} for winning, and the {keep} for losing."
        fault = "This spends your low card, and leaves you less choice between winning and losing."
        return Told(Idea.KEEP_LOW, f"{sentence(self._action)} {kept}", fault)

    def _why_safer_to_keep(self) -> str:
        view, play, keep = self.view, self.play, self.keep
        safer = f". The {keep} is safer to keep"
        lowest = min(card for card in view.hand if card.suit == keep.suit)
        winner = view.winner(view.trick).seat
        looks_dangerous = keep.suit != play.suit and keep.rank >= min(play.rank, 6)
        if looks_dangerous and lowest.rank < min(keep.rank, 10):
            return f"{safer}, since you can follow suit with the {lowest}"
        if play.suit != keep.suit != view.trump and keep.suit in view.voids(winner):
            self.pair.certain("void", winner, keep.suit)
            return f"{safer}: {seats([winner])} is winning, and has no {keep.suit.word} to lead"
        near_the_bottom = keep.rank - min(card.rank for card in view.hand) < 4
        low = keep.rank < min(play.rank, 10) and near_the_bottom
        if low and self.later[keep] < UNLIKELY:
            return f", and keep the {keep} for losing a trick"
        if play.suit != keep.suit and self._still_out_above(keep) > self._still_out_above(play):
            return f"{safer}, since more cards of its suit can still beat it"
        if self._is_led_more(play, than=keep):
            return f"{safer}, since {keep.suit.word} are less likely to be led"
        return safer if self.later[keep] < self.later[play] else ""

    def _is_led_more(self, card: Card, than: Card) -> bool:
        """Of the two cards, is this one's suit clearly the likelier to be led while it is kept?"""
        kept = {self.play: self.pair.bad, self.keep: self.pair.good}
        ours, theirs = (kept[each].is_led_later(each.suit).mean() for each in (card, than))
        return bool(ours - theirs >= UNLIKELY)

    def _accounts_for(self, event: Mask) -> bool:
        """Does this happen in a good share of the deals where the two moves part ways?"""
        swings = self.pair.swings
        return bool(swings.any() and event[swings].mean() >= FAIR)

    def _little_difference(self) -> Told:
        play, keep = self.play, self.keep
        ducking = self.need <= 0 and self.pair.over
        if ducking and play.rank > keep.rank and self._fate(play) == "loses":
            gist = f"{self._action}: it is a good habit to shed a high card while it cannot win"
            return Told(Idea.SHED, sentence(gist), f"This leaves you holding the higher {play}.")
        made = self.pair.good.makes(self.view.seat).mean()
        result = "take about as many tricks"
        if made >= NEARLY_SURE:
            result = "are very likely to make your bid"
        elif made <= UNLIKELY and not self.pair.lost:
            result = "are unlikely to make your bid"
        gist = f"{sentence(self._action_and_why)} With that or the {keep}, you {result}."
        return Told(Idea.NONE, gist, f"Hardly different from the {play}.")

    def _what_differs(self) -> Told:
        """No idea fits, so this says only which card makes the difference."""
        play, keep = self.play, self.keep
        if self.pair.over and self.later[keep] < self.later[play] - NOTICEABLE / 2:
            gist = f"{sentence(self._action)} The {keep} is the safer card to be left holding."
            fault = f"This leaves you holding the {play}, which is more dangerous than the {keep}."
            ours = self.pair.rate(play, Story.wins_later, keep)
            theirs = self.pair.rate(keep, Story.wins_later, play)
            evidence = f"Kept, the {keep} wins {ours} of the time, and the {play} {theirs}."
            return Told(Idea.SHED, gist, fault, evidence)
        card = max(self.view.hand, key=self.blame.__getitem__)
        if self.blame[card] < SLIGHT:
            return self._little_difference()
        name = f"the {card}" if card in self.now else self._the(card)
        evidence = self._now_or_later(card) if card in self.now else self._figures_of(card)
        if self.pair.over:
            gist = f"{self._action_and_why}. Then {name} is less likely to win a trick too many"
            if card not in self.now:
                gist = f"{self._action_and_why}. Later, {self._be_rid_of(card)}"
            if card.suit != self.view.trump and self._empties_a_suit():
                suit = play.suit.word
                gist = (
                    f"{self._action_and_why}. It is your last {suit[:-1]}, "
                    f"so you can throw high cards away when {suit} are led"
                )
            fault = f"After this, {name} is likelier to win a trick too many."
        else:
            gist = f"{self._action_and_why}. That gives {name} a better chance to win later"
            if card == play:
                gist = f"{self._action}, which has a better chance now than later"
            fault = f"After this, {name} is less likely to win."
        return Told(Idea.NONE, sentence(gist), fault, evidence)
