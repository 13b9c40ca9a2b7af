"""Why a card is better than one that takes too few tricks."""

from ..odds.proofs import sure_trumps, unbeatable
from ..rules.cards import Card
from .contrast import SLIGHT, Told, seats, sentence
from .counting import COULD_WIN
from .equals import suit_word
from .ideas import Idea
from .playing import FAIR, LIKELY, NEARLY_SURE, NOTICEABLE, UNLIKELY, CardContrast
from .stories import Story


class TooFew(CardContrast):
    """The worse card leads to a trick too few."""

    def _idea(self) -> Told | None:
        play, keep, now, later, blame = self.play, self.keep, self.now, self.later, self.blame
        if self.view.trick and self._outranks(keep, play) and now[play] >= now[keep] / 2 >= FAIR:
            return self._cheaply()
        both_lose = now[play] == now[keep] == 0
        if both_lose and self._outranks(keep, play):
            return self._keep_winner()
        dangerous = self.pair.bad.too_many().mean() >= UNLIKELY and not self.pair.lost
        if both_lose and dangerous and later[play] > later[keep] + UNLIKELY:
            return self._shed()  # with one danger fewer, the real winners can be played boldly
        if both_lose and self._outranks(play, keep):
            return self._keep_both_ends()
        if told := self._draw_trump():
            return told
        trump_can_wait = keep.suit == self.view.trump != play.suit and later[keep] >= now[keep]
        if not self.view.trick and now[play] >= UNLIKELY and not self.pair.lost:
            no_better_now = later[play] >= now[play] or self.pair.miss is Story.too_many
            if trump_can_wait or no_better_now:
                return self._try_first()
        takes_more = now[play] >= max(now[keep] + NOTICEABLE, UNLIKELY)
        worth_keeping = later[keep] >= FAIR and not self._outranks(play, keep)
        if takes_more and (now[play] >= LIKELY or blame[play] >= blame[keep] or not worth_keeping):
            return self._take()
        if told := self._void_to_trump() or self._guard():
            return told
        above = [card for card in self.view.hand.without(play) if self._outranks(card, keep)]
        only_a_guard = bool(above) and keep.suit != self.view.trump and later[keep] < FAIR
        if later[keep] > now[keep] and blame[keep] >= self._third_blame / 2 and not only_a_guard:
            return self._keep_winner()
        if self._trumps(keep) and not self._trumps(play) and later[keep] >= LIKELY:
            return self._trump_can_wait()
        if not self.view.trick and (trump_can_wait or now[keep] >= now[play] >= UNLIKELY):
            return self._try_first()
        return self._take() if now[play] > max(later[play], UNLIKELY) else None

    def _can_wait(self, trump: Card) -> str:
        sure = trump in unbeatable(self.view)
        why = "it will win whenever you play it" if sure else "a trump can still win later"
        return f"the {trump} can wait, since {why}"

    def _trump_can_wait(self) -> Told:
        keep = self.keep
        gist = f"Do not trump: {self._can_wait(keep)}. {sentence(f'{self._action} instead')}"
        fault = f"This spends the {keep} sooner than you need to."
        return Told(Idea.SAVE_TRUMPS, gist, fault, self._now_or_later(keep))

    def _try_first(self) -> Told:
        """For a lead whose merit is that it comes first, and not that it wins more now."""
        play, keep = self.play, self.keep
        fault = f"This leaves the {play} in doubt until later."
        if keep.suit == self.view.trump != play.suit:
            gist = f"Try the {play} first: {self._can_wait(keep)}."
            fault = f"This spends the {keep}, which can wait while you try a card of another suit."
            return Told(Idea.SAVE_TRUMPS, gist, fault, self._now_or_later(keep))
        if self.later[keep] >= UNLIKELY:
            gist = f"Try the {play} first, and keep the {keep} as a second chance."
            return Told(Idea.KEEP_WINNER, gist, fault, self._now_or_later(keep))
        gist = f"Try the {play} first, to learn early whether it wins."
        return Told(Idea.FIND_OUT, gist, fault, self._now_or_later(play))

    def _take(self) -> Told:
        play, keep = self.play, self.keep
        aim = "take" if self.now[play] >= NEARLY_SURE else "try for"
        gist = sentence(f"{self._action}, to {aim} this trick")
        top = not self._trumps(play) and not self._still_out_above(play)
        if top and play.rank < 14 and not any(self._outranks(c, play) for c in self.view.hand):
            gist += f" No higher {suit_word(self.view, play)} is still out."
        spoils = self.now[play] - self.later[play] >= NOTICEABLE
        cashing = top and spoils and keep.suit != play.suit
        if self.now[keep] >= max(self.now[play] / 3, UNLIKELY) and not cashing:
            gist += f" The {keep} is likelier to be beaten."
            fault = f"This is likelier to be beaten than the {play}."
            return Told(Idea.TAKE, gist, fault, self._both_now())
        if spoils:
            gist += f" If you wait, {self._risk_of_waiting()}."
        elif (helped := self._helped_by_the_lead()) is not None:
            gist += f" Then you are on lead, which gives {self._the(helped)} a better chance."
        elif self.later[keep] >= FAIR > self.now[keep]:
            gist += f" The {keep} has a better chance later."
        elif keep.suit == self.view.trump != play.suit:
            gist += f" If it loses, you still have the {keep} in reserve."
        elif self.pair.bad.too_few().sum() > self.pair.bad.too_many().sum():
            gist += " Falling short is your greater risk, so take every chance."
        if self.need == 1 and self.now[play] >= LIKELY and self._has_another_winner():
            rest = "the rest" if len(self.view.hand) > 2 else "the last one"
            gist += f" Once you have your trick, try to lose {rest}."
        fault = f"This passes up a chance: the {play} {self._would(play)}."
        if self.need > 1 and keep.suit != play.suit and self.later[keep] >= FAIR > self.now[keep]:
            fault += f" It also spends the {keep}, which could win later."
        return Told(Idea.TAKE, gist, fault, self._now_or_later(play))

    def _has_another_winner(self) -> bool:
        rest = self.view.hand.without(self.play)
        return any(self.pair.bad.wins(card).mean() >= COULD_WIN for card in rest)

    def _risk_of_waiting(self) -> str:
        play = self.play
        if self._trumps(play):
            return "you may not get so good a chance to trump again"
        half = (self.now[play] - self.later[play]) / 2
        if self.pair.change(Story.is_trumped, play) >= half:
            for seat in self.view.bidding_order:
                voids = self.view.voids(seat)
                if play.suit in voids and self.view.trump not in voids and seat != self.view.seat:
                    self.pair.certain("void", seat, play.suit)
                    return f"{seats([seat])}, who has no {play.suit.word}, may trump the {play}"
            return f"the {play} is likelier to be trumped"
        if play.suit != self.view.trump and self.pair.change(Story.is_discarded, play) >= half:
            if not self.led:
                return f"the {play} may not get another chance"
            return f"{play.suit.word} may not be led again, and the {play} would be wasted"
        return f"the {play} is likelier to be beaten"

    def _helped_by_the_lead(self) -> Card | None:
        card = max(self.view.hand.without(self.play), key=self.blame.__getitem__)
        helped = self.view.trick and card.suit != self.view.trump and self.blame[card] >= NOTICEABLE
        likely = self.now[self.play] >= LIKELY and self.pair.good.wins(card).mean() >= UNLIKELY
        return card if helped and likely else None

    def _cheaply(self) -> Told:
        play, keep = self.play, self.keep
        enough = "is enough" if self._fate(play) == "wins" else "may well be enough"
        gist = f"The {play} {enough} to win this trick, so save the {keep} to win another."
        fault = f"This is higher than you need: the {keep} is better saved for another trick."
        return Told(Idea.WIN_CHEAPLY, gist, fault, self._now_or_later(keep))

    def _draw_trump(self) -> Told | None:
        view, pair, play, keep = self.view, self.pair, self.play, self.keep
        if view.trick or play.suit != view.trump:
            return None
        clears_the_way = self.now[play] >= FAIR and self._outranks(play, keep)
        if clears_the_way and self.blame[keep] >= max(self.blame[play], NOTICEABLE):
            gist = sentence(f"{self._action} first, to draw their trumps and make the {keep} safer")
            fault = f"This is likelier to win after the {play} has drawn their trumps."
            return Told(Idea.DRAW_TRUMP, gist, fault, self._now_or_later(keep))
        if keep.suit == view.trump:
            return None
        other = self.third if self._third_blame >= NOTICEABLE else None
        if other and other.suit == view.trump and self.now[play] < LIKELY:
            winner = self._the(other)
            gist = f"Lead the {play} to draw out their trumps, so that {winner} is likelier to win."
            fault = f"This leaves their trumps in place, and {winner} wins less often."
            return Told(Idea.DRAW_TRUMP, gist, fault, self._figures_of(other))
        side_cards = [card for card in view.hand if card.suit != view.trump]
        card = max(side_cards, key=self.blame.__getitem__)
        saved = pair.change(Story.is_trumped, card)
        main_cause = max(SLIGHT, max(self.blame.values()) / 2)
        if not 2 * saved >= self.blame[card] >= main_cause or pair.good.wins(card).mean() < FAIR:
            return None
        winner = self._the(card)
        gist = f"Lead the {self.play} to draw their trumps, so that {winner} is less often trumped."
        fault = f"This leaves their trumps in place, and {winner} is trumped more often."
        evidence = sentence(f"{winner} is trumped {pair.rates(Story.is_trumped, card)}")
        return Told(Idea.DRAW_TRUMP, gist, fault, evidence)

    def _keep_winner(self) -> Told:
        keep = self.keep
        idea = Idea.SAVE_TRUMPS if keep.suit == self.view.trump else Idea.KEEP_WINNER
        why = "it has a better chance later than now"
        if self._fate(keep) == "loses":
            later = "may well" if self.later[keep] >= FAIR else "might"
            why = f"it cannot win this trick, but {later} win a later one"
            if keep in sure_trumps(self.view):
                why = "it cannot win this trick, but it is then the top trump"
                return self._kept_because(idea, why)
            same_suit = [card for card in self.view.hand if card.suit == self.play.suit]
            side_suit = keep.suit not in (self.play.suit, self.view.trump)
            an_extra = side_suit and [c for c in self.view.hand if c.suit == keep.suit] == [keep]
            if self._fate(self.play) == "loses" and same_suit[1:] and an_extra:
                suits = f"{keep.suit.word} as well as {self.play.suit.word}"
                why = f"it gives you a later chance in {suits}"
            elif self._fate(self.play) == "loses" and self.later[keep] > self.later[self.play]:
                why = f"it cannot win this trick, but is likelier than the {self.play} to win later"
                if keep.suit == self.view.trump != self.play.suit:
                    why += ", since it is a trump"
                elif keep.rank < self.play.rank and self._is_led_more(keep, than=self.play):
                    why += f", since {keep.suit.word} are likelier to be led"
        elif self._trumps(keep) and self._fate(keep) == "open" and not self._trumps(self.play):
            return self._trump_later()
        elif idea == Idea.SAVE_TRUMPS and self._accounts_for(self.pair.good.trumps_and_wins(keep)):
            why = "it has a better chance later, by trumping another suit"
        elif self.later[keep] >= FAIR and (found := self._who_beats(keep, self.pair.bad)):
            idea, cause = found
            why = f"{cause}, so the {keep} has a better chance later"
        return self._kept_because(idea, why)

    def _kept_because(self, idea: Idea, why: str) -> Told:
        keep = self.keep
        gist = f"Keep the {keep}: {why}. {sentence(f'instead, {self._action_and_why}')}"
        if idea == Idea.SAVE_TRUMPS and self._trumping_next:
            gist = f"Keep the {keep}. {sentence(self._action)} {self._trumping_next}"
        return Told(
            idea, gist, f"This spends the {keep} too soon: {why}.", self._now_or_later(keep)
        )

    def _trump_later(self) -> Told:
        keep = self.keep
        idea, cause = self._who_beats(keep, self.pair.bad) or (Idea.SAVE_TRUMPS, "")
        if idea != Idea.IS_VOID:
            cause = f"{cause}, and may trump higher" if cause else "somebody may trump higher"
        later = f"The {keep} has a better chance later"
        gist = f"Do not trump yet: {cause}. {later}, so {self._action}."
        return Told(idea, gist, f"Too soon: {cause}. {later}.", self._now_or_later(keep))

    @property
    def _trumping_next(self) -> str:
        """A sentence on the void that the better card makes, if we then often win by trumping."""
        suit = self.play.suit
        if self.pair.good.wins_by_trumping(suit).mean() < UNLIKELY / 2:
            return ""
        if not self._empties_a_suit():
            return ""
        return f"It is your last {suit.word[:-1]}, so you can then trump when {suit.word} are led."

    def _void_to_trump(self) -> Told | None:
        suit = self.play.suit
        gained = -self.pair.change(Story.wins_by_trumping, suit)
        main_cause = gained >= max(SLIGHT, self.blame[self.keep], self._third_blame / 2)
        if self.keep.suit == self.view.trump or not main_cause or not self._trumping_next:
            return None
        word = suit.word[:-1]
        fault = f"This keeps your last {word}, so you cannot trump the next {word} lead."
        evidence = f"You win by trumping a {word} {self.pair.rates(Story.wins_by_trumping, suit)}."
        gist = f"{sentence(self._action)} {self._trumping_next}"
        return Told(Idea.MAKE_A_VOID, gist, fault, evidence)

    def _guard(self) -> Told | None:
        """The worse card is the only one beneath a likely winner."""
        keep = self.keep
        high, *lower = (card for card in self.view.hand if card.suit == keep.suit)
        if lower != [keep] or keep.suit in (self.play.suit, self.view.trump):
            return None
        if self.blame[high] < max(self.blame[keep], self.blame[self.play], SLIGHT):
            return None
        word = keep.suit.word[:-1]
        gist = (
            f"{sentence(self._action_and_why)} Keep the {keep}: you can play it under a higher "
            f"{word}, and save the {high} to win later."
        )
        fault = f"Without this low {word}, the {high} may be forced out too soon."
        return Told(Idea.GUARD, gist, fault, self._figures_of(high))
