"""Drills: fresh cases without end."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ..odds.reasons import fate
from ..rules.cards import DECK, seed_or_fresh
from ..rules.errors import one_of
from ..rules.round import Round
from ..rules.tricks import must_follow
from . import cases
from .question import Attempt, Question


def _some_of_a_trick(rng: Random, cards: int, plays: int) -> Round:
    """A real deal, so that every card shown could truly have been played."""
    played = Round.deal(cards, seed=rng.randrange(2**32))
    for _ in range(played.rules.players + plays):
        played = played.after(rng.choice(played.legal_moves()))
    return played


def _winner(rng: Random) -> Question:
    played = _some_of_a_trick(rng, 4, 4)
    return cases.who_wins([play.card for play in played.plays], played.upcard)


def _legal(rng: Random) -> Question:
    view = _some_of_a_trick(rng, 5, rng.randint(1, 3)).view()
    return cases.what_is_legal(view.hand, [play.card for play in view.trick], str(view.upcard))


def _likely_bids(rng: Random, cards: int, players: int) -> list[int]:
    return [sum(rng.random() < 0.27 for _ in range(cards)) for _ in range(players)]


def _hook(rng: Random) -> Question:
    cards = rng.randint(1, 7)
    return cases.what_is_barred(cards, _likely_bids(rng, cards, 3))


def _score(rng: Random) -> Question:
    bid = rng.randint(0, 5)
    return cases.what_is_scored(bid, max(bid + rng.choice([0, 0, 0, -1, 1, 2]), 0))


def _balance(rng: Random) -> Question:
    cards = rng.randint(2, 10)
    while sum(bids := _likely_bids(rng, cards, 4)) == cards:
        pass
    return cases.over_or_under(cards, bids)


def _one_card(rng: Random) -> Question:
    """Mostly the close calls: small trumps and big side cards."""
    upcard = rng.choice(DECK)
    others = [card for card in DECK if card != upcard]
    close = [
        (16 - card.rank) * 3 if card.suit == upcard.suit else max(card.rank - 10, 0.3) * 8
        for card in others
    ]
    return cases.one_or_none(rng.choices(others, close)[0], upcard, rng.random() < 0.6)


def _duck(rng: Random) -> Question:
    """Last to play, with a zero bid, and more than one way to lose."""
    while True:
        view = _some_of_a_trick(rng, 6, 3).view()
        trick = [play.card for play in view.trick]
        losers = [c for c in must_follow(view.hand, view.trick) if fate(view, c) == "loses"]
        # A wide gap, since two cards with nothing live between them are equally good.
        if len(losers) > 1 and losers[0].rank - losers[1].rank > 4:
            return cases.how_to_duck(view.hand, trick, str(view.upcard))


DRILLS: dict[str, Callable[[Random], Question]] = {
    "winner": _winner,
    "legal": _legal,
    "hook": _hook,
    "score": _score,
    "over-under": _balance,
    "duck": _duck,
    "one-card": _one_card,
}


@dataclass
class Drill:
    """Without a seed the first case is still fixed, so that a saved notebook never changes."""

    kind: str
    seed: int | None = None

    def __post_init__(self) -> None:
        self.kind = one_of(self.kind, "The drill", DRILLS)
        self._deal = DRILLS[self.kind]
        self._rng = Random(seed_or_fresh(self.seed))
        self.attempt = Attempt(self._deal(Random(4) if self.seed is None else self._rng))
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
