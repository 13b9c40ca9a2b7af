"""Why a card is better than one that takes too many tricks."""

from ..odds.proofs import needs, unbeatable
from ..rules.cards import Card
from ..rules.showing.words import in_words
from .contrast import SLIGHT, Told, seats, sentence
from .counting import MOST_NAMED
from .equals import suit_word, the
from .ideas import Idea
from .playing import FAIR, LIKELY, NEARLY_SURE, NOTICEABLE, UNLIKELY, CardContrast


class TooMany(CardContrast):
    """The worse card leads to a trick too many."""

    def _idea(self) -> Told | None:
        told = self._pattern()
        if told is None or told.idea == Idea.MAKE_A_VOID:
            return told
        return told._replace(gist=told.gist + self._next_danger())

    def _next_danger(self) -> str:
        """After a lead that is meant to lose: the card to be rid of next."""
        if self.view.trick or self.need > 0:
            return ""
        rest = self.view.hand.without(self.play)
        worst = max(rest, key=lambda card: self.pair.good.wins_later(card).mean())
        if worst in unbeatable(self.view):
            return ""
        if self.pair.good.wins_later(worst).mean() < 2 * NOTICEABLE or worst.suit == self.keep.suit:
            return ""
        card = max(card for card in rest if card.suit == worst.suit)
        return f" Later, {self._be_rid_of(card)}."

    def _pattern(self) -> Told | None:
        play, keep, now, blame = self.play, self.keep, self.now, self.blame
        if self.view.trick and self._outranks(play, keep) and now[keep] >= LIKELY:
            return self._win_high()
        # Without a trick to want, the lower of two cards in one suit is never the greater danger.
        lower = self.need <= 0 and self._outranks(keep, play)
        is_the_danger = not lower and blame[play] >= max(blame[keep], self._third_blame / 2, SLIGHT)
        if self.need > 0 and now[play] >= FAIR and not self.pair.lost:
            if now[play] >= NEARLY_SURE and blame[play] < 2 * NOTICEABLE:
                return self._take_and_duck()
            if now[play] < NEARLY_SURE and (spare := self._spare_winner()):
                return self._find_out(spare)
        leads_a_trump = not self.view.trick and play.suit == self.view.trump
        if leads_a_trump and not lower and blame[play] >= NOTICEABLE / 2:
            return self._shed()
        ducked = now[keep] - now[play]
        plainly_ducks = now[play] == 0 and ducked >= FAIR
        if ducked >= max(SLIGHT, self._third_blame / 2) and (plainly_ducks or not is_the_danger):
            return self._duck()
        third = self.third if self._third_blame >= max(blame[play], SLIGHT) else None
        if third and (told := self._lose_with(third)):
            return told
        harmless = self._fate(play) != "loses" and blame[play] < NOTICEABLE / 2
        worse_to_keep = is_the_danger or self.later[play] > self.later[keep]
        if blame[play] > 0 and worse_to_keep and not (harmless or lower):
            return self._shed()
        return None

    def _nobody_wants_it(self, card: Card) -> bool:
        if self._fate(card) != "open" or any(needs(self.view, seat) for seat in self.behind):
            return False
        for seat in self.behind:
            self.pair.certain("needs", seat, 0)
        return True

    def _spare_winner(self) -> Card | None:
        """A card that is made to win when ours loses this trick, and to lose when ours wins."""
        good = self.pair.good
        took = good.takes(self.view.seat)

        def adapts(card: Card) -> bool:
            wins = good.wins_later(card)
            return bool(wins[~took].mean() >= max(FAIR, wins[took].mean() + UNLIKELY))

        spares = filter(adapts, self.view.hand.without(self.play))
        return max(spares, key=lambda card: good.wins_later(card)[~took].mean(), default=None)

    def _duck(self) -> Told:
        play, keep = self.play, self.keep
        idea = Idea.DUCK
        danger = self._would(keep)
        if self.now[play] >= self.now[keep] / 4:
            danger = "would be likelier to win this trick"
        elif not self._trumps(keep) and self._nobody_wants_it(keep):
            idea = Idea.WILL_DUCK
            danger += ", since nobody after you wants one"
        if idea == Idea.DUCK and keep.rank <= play.rank and not self.view.trick:
            danger += self._why_hard_to_beat()
        plan = ""
        enough = self._enough_without_them()
        if enough and not self._trumps(keep):
            proven = set(enough) <= set(unbeatable(self.view))
            will = "will" if proven else "should"
            plan = f"{self._the(*enough)} {will} be enough"
            gist = sentence(f"{plan}, so {self._action_and_why}")
            gist += f" The {keep} could win one too many."
            fault = f"The {keep} {danger}, and {plan} without it."
            return Told(Idea.SURE_TRICKS if proven else idea, gist, fault, self._both_now())
        if self.need > 0:
            sure = [card for card in unbeatable(self.view) if card != keep]
            idea = Idea.SURE_TRICKS if len(sure) >= self.need else idea
            danger += f". {'Then' if self.now[keep] >= LIKELY else 'If it did,'} "
            danger += self._what_would_go_over(sure)
            if idea == Idea.SURE_TRICKS:
                plan = f" Later, {self._be_rid_of(keep)}."
            elif self.later[keep] >= LIKELY:
                plan = f" You can win with the {keep} later."
        action = self._action_and_why
        if self.view.trick and self._fate(play) == "open":
            action += ", and hope that it is beaten"
        elif self.now[play] >= LIKELY:
            action += ", though it will probably win"
        instead = "played" if self.view.trick else "led"
        gist = f"{sentence(action)} If you {instead} the {keep}, it {danger}."
        if self._trumps(keep) and not self._trumps(play):
            gist = f"Do not trump: the {keep} {danger}. {sentence(f'{self._action} instead')}"
        return Told(idea, gist + plan, f"The {keep} {danger}.", self._both_now())

    def _enough_without_them(self) -> list[Card]:
        """Likely winners for all the tricks that we need, apart from the two cards compared."""
        others = self.view.hand.without(self.play).without(self.keep)
        winners = [card for card in others if self.pair.good.wins(card).mean() >= LIKELY]
        solid = all(
            card.suit == self.view.trump or self.pair.good.wins(card).mean() >= NEARLY_SURE
            for card in winners
        )
        return winners if solid and len(winners) == self.need <= MOST_NAMED else []

    def _what_would_go_over(self, sure: list[Card]) -> str:
        """After the worse card has won this trick."""
        view, bad = self.view, self.pair.bad
        if len(sure) >= self.need:
            return f"{the(view, sure, gone=self.keep)} would take you over your bid"
        took = bad.takes(view.seat)
        rest = view.hand.without(self.keep)
        chances = {card: float(bad.wins_later(card)[took].mean()) for card in rest}
        ranked = sorted(rest, key=lambda card: -chances[card])
        winners = [card for n, card in enumerate(ranked) if n < self.need or chances[card] >= FAIR]
        left = the(view, winners, gone=self.keep) if len(winners) <= MOST_NAMED else "your winners"
        return f"you would be on lead, and {left} could take you over your bid"

    def _why_hard_to_beat(self) -> str:
        """A cause, for a lead that is likelier to win than one of higher rank."""
        view, keep = self.view, self.keep
        if keep.suit == view.trump:
            return ", since it is a trump"
        void = [seat for seat in self.behind if keep.suit in view.voids(seat)]
        if void and not any(needs(view, seat) > 0 for seat in void):
            for seat in void:
                self.pair.certain("void", seat, keep.suit)
            return f", since {seats(void)} {'have' if void[1:] else 'has'} no {keep.suit.word}"
        out = self._still_out_above(keep)
        if out < self._still_out_above(self.play) and self.play.suit != view.trump:
            return ", since fewer cards that beat it are still out"
        return ""

    def _win_high(self) -> Told:
        play, keep = self.play, self.keep
        wins = "would win" if self._fate(keep) == "wins" else "would probably win"
        gist = (
            f"{sentence(self._action)} Even the {keep} {wins} this trick, but keep it: "
            "a low card lets you lose a later trick when you need to."
        )
        fault = f"This spends your low card, and the {play} is likelier to win a trick too many."
        return Told(Idea.KEEP_LOW, gist, fault, self._now_or_later(play))

    def _take_and_duck(self) -> Told:
        play = self.play
        danger = max(self.view.hand.without(play), key=self.blame.__getitem__)
        if danger.suit != self.view.trump:
            danger = max(card for card in self.view.hand.without(play) if card.suit == danger.suit)
        leads_a_trump = not self.view.trick and play.suit == self.view.trump
        has_a_side_winner = any(
            card.suit != self.view.trump and self.pair.good.wins(card).mean() >= FAIR
            for card in self.view.hand
        )
        draws = leads_a_trump and has_a_side_winner and self.need > 1
        purpose = "take a trick now, and to draw their trumps" if draws else "take a trick now"
        gist = (
            f"{self._action} to {purpose}. Then you need only {in_words(self.need - 1)} more, "
            "and can shed any winner that is left over"
        )
        if self.need == 1:
            gist = (
                f"{self._action} to take your trick now, and then {self._be_rid_of(danger)}. "
                f"If you wait, {self._the(danger)} and the {play} may both win"
            )
        fault = f"This leaves the {play} to win later, perhaps after you have enough."
        idea = Idea.DRAW_TRUMP if draws else Idea.TAKE
        return Told(idea, sentence(gist), fault, self._now_or_later(play))

    def _find_out(self, spare: Card) -> Told:
        backup = f"try {self._the(spare)}" if self.need == 1 else "you need your other winners"
        gist = (
            f"{sentence(f'{self._action} first, to learn whether it wins')} "
            f"If it loses, {backup}. Otherwise, {self._be_rid_of(spare)}."
        )
        fault = f"This leaves the {self.play} in doubt, until it may be too late to lose a trick."
        return Told(Idea.FIND_OUT, gist, fault, self._now_or_later(self.play))

    def _lose_with(self, third: Card) -> Told | None:
        """How the better move helps a third card to lose."""
        play, keep, good = self.play, self.keep, self.pair.good
        danger = self._the(third)
        suit = play.suit.word
        if self._outranks(third, keep):
            word = suit_word(self.view, keep)
            gist = (
                f"{self._action_and_why}. Keep the {keep}: when {word}s are led, "
                f"you can play the {keep} and not be forced to win with a higher {word}"
            )
            fault = f"Without this low {word}, you may be forced to win with a higher one."
            return Told(Idea.KEEP_LOW, sentence(gist), fault, self._figures_of(third))
        thrown = third.suit != self.view.trump and self._accounts_for(
            good.is_thrown_on(third, play.suit)
        )
        if thrown and self._empties_a_suit():
            gist = (
                f"{self._action}: it is your last {suit[:-1]}, so when {suit} are led "
                f"you can throw away {danger}"
            )
            fault = f"This keeps your last {suit[:-1]}, so it is harder to be rid of {danger}."
            return Told(Idea.MAKE_A_VOID, sentence(gist), fault, self._figures_of(third))
        if self._accounts_for(good.gives_up_the_lead(keep)) and self.later[keep] < FAIR:
            gist = f"{self._action}, and keep the {keep}, to give up the lead with after you win"
            fault = f"You will want the {keep} later, to give up the lead after you win a trick."
            return Told(Idea.KEEP_LOW, sentence(gist), fault, self._figures_of(third))
        return None
