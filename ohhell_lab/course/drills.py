"""Drills: fresh cases without end."""

from collections.abc import Callable
from dataclasses import dataclass

from ..odds.proofs import fate, needs
from ..rules.cards import DECK
from ..rules.reading.arguments import one_of
from ..rules.reading.limits import seed_or_fresh
from ..rules.round import Round
from ..rules.tricks import must_follow
from ..rules.view import View
from . import cases
from .counting import winners
from .dice import Dice
from .question import Attempt, Question
from .rules_of_thumb import rules_of_thumb


def _some_of_a_trick(rng: Dice, cards: int, plays: int) -> Round:
    """A real deal, so that every card shown could truly have been played."""
    played = Round.deal(cards, seed=rng.below(2**32))
    for _ in range(played.rules.players + plays):
        played = played.after(rng.choice(played.legal_moves()))
    return played


def _winner(rng: Dice) -> Question:
    played = _some_of_a_trick(rng, 4, 4)
    return cases.who_wins([play.card for play in played.plays], played.upcard)


def _legal(rng: Dice) -> Question:
    view = _some_of_a_trick(rng, 5, rng.randint(1, 3)).view()
    return cases.what_is_legal(view.hand, [play.card for play in view.trick], str(view.upcard))


def _likely_bids(rng: Dice, cards: int, players: int) -> list[int]:
    return [sum(rng.random() < 0.27 for _ in range(cards)) for _ in range(players)]


def _hook(rng: Dice) -> Question:
    cards = rng.randint(1, 7)
    return cases.what_is_barred(cards, _likely_bids(rng, cards, 3))


def _score(rng: Dice) -> Question:
    bid = rng.randint(0, 5)
    return cases.what_is_scored(bid, max(bid + rng.choice([0, 0, 0, -1, 1, 2]), 0))


def _balance(rng: Dice) -> Question:
    cards = rng.randint(2, 10)
    while sum(bids := _likely_bids(rng, cards, 4)) == cards:
        pass
    return cases.over_or_under(cards, bids)


def _one_card(rng: Dice) -> Question:
    """Mostly the close calls: small trumps and big side cards."""
    upcard = rng.choice(DECK)
    others = [card for card in DECK if card != upcard]
    close = [
        (16 - card.rank) * 3 if card.suit == upcard.suit else max(card.rank - 10, 0.3) * 8
        for card in others
    ]
    return cases.one_or_none(rng.weighted_choice(others, close), upcard, rng.random() < 0.6)


def _count(rng: Dice) -> Question:
    """Mostly from the scale's middle column, and with something to add up."""
    cards = rng.choice([3, 4, 5, 5, 6, 6, 7, 7, 8, 9])
    while winners(view := Round.deal(cards, seed=rng.below(2**32)).view()) < 1:
        pass
    return cases.what_it_counts(view)


def _duck(rng: Dice) -> Question:
    """Last to play, with a zero bid, and more than one way to lose."""
    while True:
        view = _some_of_a_trick(rng, 6, 3).view()
        trick = [play.card for play in view.trick]
        losers = [c for c in must_follow(view.hand, view.trick) if fate(view, c) == "loses"]
        # A wide gap, since two cards with nothing live between them are equally good.
        if len(losers) > 1 and losers[0].rank - losers[1].rank > 4:
            return cases.how_to_duck(view.hand, trick, str(view.upcard))


def _mid_round(rng: Dice, worth_asking: Callable[[View, int], object]) -> View:
    """Two or three tricks into a sensibly played round, with some opponent worth asking about."""
    while True:
        played = Round.deal(rng.randint(5, 7), seed=rng.below(2**32))
        for _ in range(played.rules.players * (1 + rng.randint(2, 3))):
            played = played.after(rules_of_thumb(played.view()))
        view = played.view(0)
        if any(worth_asking(view, seat) for seat in (1, 2, 3)):
            return view


def _trumps(rng: Dice) -> Question:
    def played_one(view: View, seat: int) -> bool:
        return any(who == seat and card.suit == view.trump for who, card in view.plays)

    return cases.trumps_unseen(_mid_round(rng, played_one))


def _voids(rng: Dice) -> Question:
    return cases.who_is_void(_mid_round(rng, View.voids))


def _needs(rng: Dice) -> Question:
    return cases.who_needs_tricks(_mid_round(rng, lambda view, seat: needs(view, seat) > 0))


DRILLS: dict[str, Callable[[Dice], Question]] = {
    "winner": _winner,
    "legal": _legal,
    "hook": _hook,
    "score": _score,
    "over-under": _balance,
    "duck": _duck,
    "one-card": _one_card,
    "count": _count,
    "trumps": _trumps,
    "voids": _voids,
    "needs": _needs,
}

TITLES = {
    "winner": "who wins the trick",
    "legal": "what you may play",
    "hook": "the barred bid",
    "score": "scoring a round",
    "over-under": "over or under",
    "duck": "ducking",
    "one-card": "bidding one card",
    "count": "counting a hand",
    "trumps": "counting trumps",
    "voids": "who is void",
    "needs": "who needs tricks",
}


def drill_label(kind: str) -> str:
    return f"Drill: {TITLES[kind]}"


@dataclass
class Drill:
    """An endless run of questions of one kind.

    Without a seed the first case is still fixed, so that a saved notebook never changes.
    """

    kind: str
    seed: int | None = None

    def __post_init__(self) -> None:
        self.kind = one_of(self.kind, "The drill", DRILLS)
        self._deal = DRILLS[self.kind]
        self._rng = Dice(seed_or_fresh(self.seed))
        self.attempt = Attempt(self._deal(Dice(4) if self.seed is None else self._rng))
        self._earlier_run = 0

    @property
    def run(self) -> int:
        """How many in a row have been right first time, without a hint."""
        if self.attempt.misses or self.attempt.hints_shown:
            return 0
        return self._earlier_run + self.attempt.right

    def next(self) -> None:
        self._earlier_run = self.run
        self.attempt = Attempt(self._deal(self._rng))
