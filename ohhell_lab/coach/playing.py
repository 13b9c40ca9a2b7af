"""Why one card is better than another: each idea, and the pattern in the playouts that shows it."""

from collections.abc import Callable, Iterator
from functools import partial

from ..odds.proofs import cannot_succeed, fate, needs, sure_trumps
from ..rules.cards import Card
from ..rules.showing.words import count, together
from ..sim.codes import Mask
from .contrast import TYPICAL, Contrast, Reason, Told, seats, the
from .ideas import Idea
from .stories import Story

Pattern = tuple[Mask, Callable[[], Told]]  # the deals that show an idea, and how to tell it
WINNER = 0.2  # a card that wins less often is not called a winner
NOTICEABLE = 0.03  # a smaller change in how often a card wins is not worth a word


class CardContrast:
    """Two cards compared, to find the idea that explains why one is better.

    `play` is the better card, and `keep` the worse one, which playing it leaves in the hand.
    """

    def __init__(self, pair: Contrast, play: Card, keep: Card) -> None:
        self.pair, self.view, self.play, self.keep = pair, pair.view, play, keep
        view, players = pair.view, pair.view.rules.players
        self.behind = [(view.seat + n) % players for n in range(1, players - len(view.trick))]
        self.others = [card for card in dict.fromkeys(view.hand) if card not in (play, keep)]
        self.takes, self.would_take = pair.good.takes(view.seat), pair.bad.takes(view.seat)
        self.verb = "Play" if view.trick else "Lead"
        self.it = "this trump" if play.suit == view.trump else "it"
        self.with_it = " with a trump" if play.suit == view.trump else ""

    def compare(self) -> tuple[Reason, Reason]:
        pair = self.pair
        if not pair.misses_more:
            return pair.reasons(self._scores_more(), "", pair.swings)
        patterns = self._for_too_many() if pair.over else self._for_too_few()
        shown = next((pattern for pattern in patterns if pattern[0].any()), None)
        deals, tell = shown or (pair.swings, self._what_differs)
        theirs, ours = (pair.rate(move, pair.miss) for move in (self.keep, self.play))
        ending = (
            f"You then {'go over' if pair.over else 'fall short'} {theirs} of the time, "
            f"against {ours} after the {self.play}."
        )
        if cannot_succeed(self.view, self.keep):
            pair.certain("cannot succeed", self.keep)
            ending = "Your bid can then no longer be made."
        told = tell()
        if told.idea in (Idea.SHED, Idea.THROW_UNDER, Idea.DUCK):
            told = self._with_a_plan(told)
        return pair.reasons(told, ending, deals)

    def _with_a_plan(self, told: Told) -> Told:
        """Whoever gives up a winner while still short is told where the tricks will come from."""
        need, good = needs(self.view, self.view.seat), self.pair.good
        rest = dict.fromkeys(self.view.hand.without(self.play))
        hopes = sorted(rest, key=lambda card: -good.wins_later(card).mean())[: max(need, 0)]
        if not hopes or need > 3 or good.wins_later(hopes[-1]).mean() < 2 * WINNER:
            return told
        rates = together([self.pair.rate(self.play, Story.wins_later, card) for card in hopes])
        win = "win" if len(hopes) > 1 else "wins"
        then = f"With it gone, {the(hopes)} {win} {rates} of the time."
        return told._replace(
            gist=f"{told.gist[:-1]}; look to {the(hopes)} for what you need.",
            evidence=f"{told.evidence.strip()} {then}",
        )

    def _for_too_many(self) -> Iterator[Pattern]:
        """The most particular ideas come first."""
        pair, play, keep = self.pair, self.play, self.keep
        good, bad = pair.good, pair.bad
        for card in self.others if self._empties_a_suit() else ():
            thrown = good.is_thrown_on(card, play.suit)
            yield pair.through(bad.wins(card), good.wins(card), thrown), partial(self._void, card)
        sheds = pair.through(bad.wins_later(play), self.takes), self._shed
        ducks = pair.through(self.would_take, self.takes), self._duck
        yield from sorted((sheds, ducks), key=lambda pattern: -int(pattern[0].sum()))
        both = self.takes & self.would_take
        if keep.suit == play.suit and keep < play:
            yield pair.through(bad.wins_later(play), good.wins_later(keep), both), self._win_high
        for card in self.others:
            extra = partial(pair.through, bad.wins(card), good.wins(card))
            if keep.suit == card.suit and keep < card:
                yield extra(), partial(self._brake, card)
            yield extra(good.gives_up_the_lead(keep)), partial(self._way_out, card)
        if keep.suit != play.suit and play == max(c for c in self.view.hand if c.suit == play.suit):
            yield pair.through(bad.wins_in(play.suit), good.wins_in(play.suit)), self._shed_suit

    def _for_too_few(self) -> Iterator[Pattern]:
        pair, view, play, keep = self.pair, self.view, self.play, self.keep
        good, bad = pair.good, pair.bad
        if not view.trick and play.suit == view.trump:
            for card in (card for card in view.hand if card.suit != view.trump):
                saved = pair.through(bad.is_trumped(card), good.is_trumped(card), good.wins(card))
                yield saved, partial(self._draw_trump, card)
            if keep.suit == play.suit and keep < play:
                yield pair.through(good.wins_later(keep), bad.wins(keep)), self._clear_the_way
        if self._empties_a_suit():
            ruffs = (story.wins_by_trumping(play.suit) for story in (good, bad))
            yield pair.through(next(ruffs), next(ruffs)), self._void_to_trump
        both = self.takes & self.would_take
        if keep.suit == play.suit and play < keep:
            yield pair.through(good.wins_later(keep), bad.wins_later(play), both), self._cheaply
        if self.takes.mean() >= 2 * WINNER:
            yield pair.through(self.takes, bad.wins(play), ~self.would_take), self._take_now
        if self.takes.mean() >= TYPICAL:
            yield pair.through(self.takes, self.would_take), self._take_this
        if good.wins_later(keep).mean() >= WINNER:
            yield pair.through(good.wins_later(keep), bad.wins(keep)), self._keep_winner
        for card in self.others:
            if (wins := good.wins(card)).mean() < 2 * WINNER:
                continue
            gained = pair.through(wins, bad.wins(card))
            if keep.suit == view.trump != play.suit:
                yield gained, partial(self._save_trump, card)
            elif keep.suit == card.suit != play.suit and keep < card:
                yield gained, partial(self._guard, card)

    def _empties_a_suit(self) -> bool:
        suit = self.play.suit
        return suit != self.view.trump and sum(c.suit == suit for c in self.view.hand) == 1

    def _fate(self, card: Card) -> str:
        self.pair.certain(f"this trick: {(found := fate(self.view, card))}", card)
        return found

    def _need(self, seat: int) -> int:
        self.pair.certain("needs", seat, need := needs(self.view, seat))
        return need

    def _wins_now(self, card: Card) -> str:
        """'is sure to win this trick', or how often it does."""
        if (known := self._fate(card)) != "open":
            return f"is sure to {known[:-1]} this trick"
        return f"wins this trick {self.pair.rate(card, Story.takes, self.view.seat)} of the time"

    def _takers(self, story: Story, candidates: list[int]) -> list[int]:
        """Those of these seats that take the trick, if they do so in most of the swings."""
        shares = {seat: story.takes(seat)[self.pair.swings].mean() for seat in candidates}
        typical = sum(shares.values()) >= TYPICAL
        return [seat for seat in candidates if typical and shares[seat] > 0.1]

    def _void_behind(self, card: Card) -> list[int]:
        """Who is yet to play, has none of the side suit that this card follows, and may trump."""
        view = self.view
        led = view.trick[0].card.suit if view.trick else card.suit
        if view.trump is None or not card.suit == led != view.trump:
            return []
        return [s for s in self.behind if led in view.voids(s) and view.trump not in view.voids(s)]

    def _has_none(self, seat: int, card: Card) -> str:
        self.pair.certain("void", seat, card.suit)
        return f"{seats([seat])} has no {card.suit.word}"

    def _want_tricks(self, which: list[int]) -> str:
        for seat in which:
            self._need(seat)
        who = "the others" if len(which) > 2 and which == self.behind else seats(which)
        return f"{who} still {'want' if len(which) > 1 else 'wants'} tricks"

    def _hungry(self, story: Story) -> list[int]:
        view = self.view
        return self._takers(story, [s for s in self.behind if 0 < needs(view, s) <= len(view.hand)])

    def _shed(self) -> Told:
        view, play, it = self.view, self.play, self.it
        later = self.pair.rate(self.keep, Story.wins_later, play)
        evidence = f"Kept, it wins a later trick {later} of the time."
        fault = f"This leaves you holding the {play}, which wins a later trick {later} of the time."
        if self._fate(play) == "loses":
            top = view.winner(view.trick).card if view.trick else play
            if play.suit not in (view.trick[0].card.suit if view.trick else None, top.suit):
                gist = f"You cannot follow suit, so throw {it} away before it can win a trick."
                return Told(Idea.SHED, gist, evidence, fault)
            gist = f"Throw {it} under the {top} now, while it cannot win."
            return Told(Idea.THROW_UNDER, gist, evidence, fault)
        evidence = f"It {self._wins_now(play)}. {evidence}"
        if void := self._takers(self.pair.good, self._void_behind(play)):
            why = f"{self._has_none(void[0], play)}, and may trump it"
            fault += f" Now is the time to play it: {why}."
            return Told(Idea.IS_VOID, f"Get rid of it now: {why}.", evidence, fault)
        if hungry := self._hungry(self.pair.good):
            why = f"while {self._want_tricks(hungry)} and may beat it"
            fault += f" Play it {why}."
            return Told(Idea.NEEDS_TRICKS, f"Get rid of {it} now, {why}.", evidence, fault)
        return Told(Idea.SHED, f"Get rid of {it} now, while it can be beaten.", evidence, fault)

    def _duck(self) -> Told:
        view, play, keep = self.view, self.play, self.keep
        need = self._need(view.seat)
        sure = [c for c in sure_trumps(view) if c not in (play, keep)]
        wins = self._wins_now(keep)
        evidence = f"The {play} {self._wins_now(play)}, but the {keep} {wins}."
        fault = f"The {keep} {wins}, and you need {f'only {need}' if need else 'no more'}."
        if need and len(sure) >= need:
            for card in sure:
                self.pair.certain("cannot lose", card)
            gist = f"Try to lose this trick: {the(sure)} cannot lose, and you need only {need}."
            return Told(Idea.SURE_TRICKS, gist, evidence, fault)
        if self._fate(keep) == "open":
            if all(self._need(seat) <= 0 for seat in self.behind):
                gist = f"Nobody after you needs a trick, so they will try to duck under the {keep}."
                return Told(Idea.WILL_DUCK, gist, evidence, f"Nobody after you wants it. {fault}")
            if full := [seat for seat in self._void_behind(keep) if self._need(seat) <= 0]:
                why = f"{self._has_none(full[0], keep)}, and needs no trick"
                gist = f"Do not count on the {keep} being trumped: {why}."
                return Told(Idea.IS_VOID, gist, evidence, f"{fault} Remember that {why}.")
        why = "You want no more tricks" if need == 0 else "Winning now risks a trick too many"
        return Told(Idea.DUCK, f"{why}, so try to lose this one{self.with_it}.", evidence, fault)

    def _shed_suit(self) -> Told:
        suit, moves = self.play.suit, (self.play, self.keep)
        ours, theirs = (self.pair.rate(move, Story.wins_in, suit) for move in moves)
        name = "Trumps" if suit == self.view.trump else suit.word.title()
        how = "throw your highest now" if self._fate(self.play) == "loses" else "play them early"
        return Told(
            Idea.SHED,
            f"{name} could win you a trick too many, so {how}.",
            f"They then win one {ours} of the time; if you play the {self.keep}, {theirs}.",
            f"This leaves you all your {name.lower()}, which win {theirs} of the time, not {ours}.",
        )

    def _kept(self) -> tuple[str, str]:
        """How often each card wins later: the one that the better move keeps, and the other."""
        ours = self.pair.rate(self.play, Story.wins_later, self.keep)
        return ours, self.pair.rate(self.keep, Story.wins_later, self.play)

    def _trying(self) -> str:
        return "Win" if self._fate(self.play) == "wins" else "Try to win"

    def _win_high(self) -> Told:
        low, high = self._kept()
        return Told(
            Idea.KEEP_LOW,
            f"{self._trying()} with {self.it}, and keep the {self.keep} to lose a later one.",
            f"Kept, the {self.keep} wins later {low} of the time, and the {self.play} {high}.",
            f"This spends your low card, and the {self.play} wins later {high} of the time.",
        )

    def _cheaply(self) -> Told:
        high, low = self._kept()
        return Told(
            Idea.WIN_CHEAPLY,
            f"{self._trying()} cheaply with {self.it}, and save the {self.keep} for another.",
            f"Kept, the {self.keep} wins later {high} of the time, and the {self.play} {low}.",
            f"This is dearer than it need be: saved, it wins a later trick {high} of the time.",
        )

    def _about(self, card: Card, idea: Idea, gist: str, fault: str) -> Told:
        """For an idea that shows in how often a third card wins."""
        if self.with_it and "trump" not in gist:
            gist = f"{self.verb} this trump, and {gist[0].lower()}{gist[1:]}"
        ours, theirs = (self.pair.rate(move, Story.wins, card) for move in (self.play, self.keep))
        evidence = (
            f"The {card} then wins {ours} of the time; if you play the {self.keep}, {theirs}."
        )
        return Told(
            idea, gist, evidence, f"{fault} the {card} wins {theirs} of the time, not {ours}."
        )

    def _void(self, card: Card) -> Told:
        self.pair.certain("last of its suit", self.play)
        suit = self.play.suit.word
        gist = f"It is your last {suit[:-1]}, so you can throw the {card} away when {suit} are led."
        return self._about(
            card, Idea.MAKE_A_VOID, gist, f"You keep a {suit[:-1]} to follow with, and"
        )

    def _brake(self, card: Card) -> Told:
        gist = f"Keep the {self.keep}, so that you can play it in place of the {card}."
        return self._about(card, Idea.KEEP_LOW, gist, f"With this low {card.suit.word[:-1]} gone,")

    def _way_out(self, card: Card) -> Told:
        gist = f"Keep the {self.keep} to get off lead with later."
        return self._about(card, Idea.KEEP_LOW, gist, "This spends your way off lead, and")

    def _guard(self, card: Card) -> Told:
        gist = f"Keep the {self.keep}, so that the {card} is not forced out too soon."
        return self._about(card, Idea.GUARD, gist, "This throws away a guard, and")

    def _save_trump(self, card: Card) -> Told:
        gist = f"Save the {self.keep}: while you hold that trump, the {card} does better."
        return self._about(card, Idea.SAVE_TRUMPS, gist, "This spends a trump too soon, and")

    def _clear_the_way(self) -> Told:
        later = self.pair.rate(self.play, Story.wins_later, self.keep)
        now = self._wins_now(self.keep)
        return Told(
            Idea.DRAW_TRUMP,
            f"Lead your higher trump first, to draw theirs and clear the way for the {self.keep}.",
            f"That then wins {later} of the time. Led first, it {now}.",
            f"This trump {now}; after the {self.play}, it wins {later} of the time.",
        )

    def _draw_trump(self, card: Card) -> Told:
        ours, theirs = (self.pair.rate(m, Story.is_trumped, card) for m in (self.play, self.keep))
        return Told(
            Idea.DRAW_TRUMP,
            f"Lead trump to draw the others’ trumps, and make the {card} safer.",
            f"It is then trumped {ours} of the time, against {theirs} after the {self.keep}.",
            f"This leaves their trumps in place, and the {card} is trumped {theirs} of the time.",
        )

    def _void_to_trump(self) -> Told:
        self.pair.certain("last of its suit", self.play)
        suit, moves = self.play.suit, (self.play, self.keep)
        ours, theirs = (self.pair.rate(move, Story.wins_by_trumping, suit) for move in moves)
        return Told(
            Idea.MAKE_A_VOID,
            f"It is your last {suit.word[:-1]}, so you can trump when {suit.word} are led.",
            f"That wins a trick {ours} of the time, against {theirs} after the {self.keep}.",
            f"You must still follow {suit.word}, and win by trumping them {theirs} of the time, "
            f"not {ours}.",
        )

    def _taking(self) -> str:
        """'Take this trick while it is sure', or the like."""
        view, need = self.view, count(self._need(self.view.seat), "trick")
        if view.trick and view.trick[0].card.suit != self.play.suit == view.trump:
            return f"You need {need}, so trump this one while you can."
        if self._fate(self.play) == "wins":
            return f"You need {need}, so take this one{self.with_it}, while it is sure."
        return f"You need {need}, so try for this one{self.with_it}."

    def _take_now(self) -> Told:
        play = self.play
        later = self.pair.rate(self.keep, Story.wins_later, play)
        now = self._wins_now(play)
        evidence = f"It {now}. Kept, it wins {later} of the time."
        fault = (
            f"This passes up a chance: the {play} {now}, but wins later only {later} of the time."
        )
        return Told(Idea.TAKE, self._taking(), evidence, fault)

    def _take_this(self) -> Told:
        ours, theirs = self._wins_now(self.play), self._wins_now(self.keep)
        fault = f"This lets a trick go: the {self.keep} {theirs}, but the {self.play} {ours}."
        evidence = f"It {ours}, but the {self.keep} {theirs}."
        if self.play in sure_trumps(self.view):  # which would be as safe later
            need = count(self._need(self.view.seat), "trick")
            gist = f"You need {need}, so take this one with your top trump, and have the lead."
            return Told(Idea.NONE, gist, evidence, fault)
        return Told(Idea.TAKE, self._taking(), evidence, fault)

    def _keep_winner(self) -> Told:
        keep, bad = self.keep, self.pair.bad
        later = self.pair.rate(self.play, Story.wins_later, keep)
        now = self._wins_now(keep)
        evidence = f"The {keep} {now}. Kept, it wins {later} of the time."
        fault = f"This wastes a winner: it {now}, but kept, it wins {later} of the time."
        back = f"{f'{self.verb} this trump, and hold' if self.with_it else 'Hold'} the {keep} back"
        if self._fate(keep) == "open":
            if void := self._takers(bad, self._void_behind(keep)):
                why = f"{self._has_none(void[0], keep)}, and may trump"
                return Told(
                    Idea.IS_VOID, f"{back}: {why}.", evidence, f"Too soon: {why}. {evidence}"
                )
            if hungry := self._hungry(bad):
                why = f"{self._want_tricks(hungry)}, and may beat it"
                fault = f"Too soon: {why}. {evidence}"
                return Told(Idea.NEEDS_TRICKS, f"{back}: {why}.", evidence, fault)
        return Told(Idea.KEEP_WINNER, f"{back} for a trick that it can win.", evidence, fault)

    def _what_differs(self) -> Told:
        """No idea fits, so only the outcomes: the way of missing, and the card that moves most."""
        pair, side = self.pair, 1 if self.pair.over else -1
        card = max(
            self.view.hand,
            key=lambda c: side * (pair.bad.wins(c).mean() - pair.good.wins(c).mean()),
        )
        way = "over your bid" if pair.over else "short"
        gist = f"{self.it.capitalize()} is less likely than the {self.keep} to leave you {way}."
        if side * (pair.bad.wins(card).mean() - pair.good.wins(card).mean()) >= NOTICEABLE:
            if card in self.others or self._fate(card) == "open":
                return self._about(card, Idea.NONE, gist, "After this,")
            after = self.play if card == self.keep else self.keep
            later = pair.rate(after, Story.wins_later, card)
            said = f"The {card} {self._wins_now(card)}; kept, it wins {later} of the time."
            return Told(Idea.NONE, gist, said, said)
        ours, theirs = (pair.rate(move, pair.miss) for move in (self.play, self.keep))
        evidence = f"That happens {ours} of the time, against {theirs}."
        return Told(Idea.NONE, gist, evidence, "This is a little worse.")

    def _scores_more(self) -> Told:
        gist = f"It scores more than the {self.keep} on average, by the tricks that you end with."
        fault = f"This makes your bid no less often, but the {self.play} scores more on average."
        return Told(Idea.NONE, gist, "", fault)
