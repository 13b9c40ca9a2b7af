"""Drills: fresh cases without end."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ..rules.cards import seed_or_fresh
from ..rules.errors import one_of
from ..rules.round import Round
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


DRILLS: dict[str, Callable[[Random], Question]] = {
    "winner": _winner,
    "legal": _legal,
    "hook": _hook,
    "score": _score,
    "over-under": _balance,
}


@dataclass
class Drill:
    """Without a seed the first case is still fixed, so that a saved notebook never changes."""

    kind: str
    seed: int | None = None

    def __post_init__(self) -> None:
        self._deal = DRILLS[one_of(self.kind, "The drill", DRILLS)]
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
