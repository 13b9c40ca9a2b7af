"""A stage: one idea, and a few easy cases of it that are dealt afresh from patterns."""

import re
from dataclasses import dataclass, replace

from ..rules.cards import SUITS
from ..rules.reading.limits import seed_or_fresh
from ..rules.reading.positions import position
from ..rules.reading.spelling import card
from .cases import what_to_play
from .dice import Dice
from .question import Attempt, Question

RANKS, SUIT_LETTERS = "23456789TJQKA", "SHDC"
A_CARD = re.compile(rf"\b([{RANKS}])(?:-([{RANKS}]))?([{SUIT_LETTERS}])\b")
SOME_BIDS = re.compile(r"(?<=bids )[^;]+")


@dataclass(frozen=True)
class Pattern:
    """A family of positions, in all of which the first card of the hand is the one to play.

    `line` is a position in which `9-QH` is any heart from the nine to the queen, and `|` stands
    between sets of bids. The suits are shuffled. `{0}` stands for the hand's first card.
    """

    line: str
    why: str
    why_not: tuple[str, ...]  # for each of the hand's next cards that may be played

    def case(self, rng: Dice, stage: "Stage") -> Question:
        unused = list(SUITS)
        suits = {letter: unused.pop(rng.below(len(unused))) for letter in SUIT_LETTERS}
        dealt = []

        def deal(wanted: re.Match[str]) -> str:
            low, high, letter = wanted.groups()
            ranks = RANKS[RANKS.index(low) : RANKS.index(high or low) + 1]
            fitting = (card(f"{rank}{suits[letter]}") for rank in ranks)
            dealt.append(rng.choice([each for each in fitting if each not in dealt]))
            return str(dealt[-1])

        line = SOME_BIDS.sub(lambda bids: rng.choice(bids[0].split("|")), self.line)
        view = position(A_CARD.sub(deal, line).format(*dealt))
        right, *others = map(str, dealt)
        wrong = {one: why.format(*dealt) for one, why in zip(others, self.why_not, strict=False)}
        question = what_to_play(view, right, wrong, self.why.format(*dealt), (stage.hint,))
        # The panel draws the table, so of the question's own picture only the hand is kept.
        return replace(question, prompt=stage.why, spreads=question.spreads[-1:])


@dataclass(frozen=True)
class Stage:
    """One idea, the reason for it, and a pattern for each of its cases."""

    title: str
    why: str
    hint: str
    patterns: tuple[Pattern, ...]

    @property
    def name(self) -> str:
        return self.title.lower().replace(" ", "-")

    @property
    def step(self) -> str:
        return f"stage {self.name}"

    @property
    def label(self) -> str:
        return f"Stage: {self.title}"


class Climb:
    """One learner's way through a stage. A case that is missed is followed by another like it.

    Without a seed the first case is still fixed, so that a saved notebook never changes.
    """

    def __init__(self, stage: Stage, seed: int | None = None) -> None:
        self.stage = stage
        self._rng = Dice(seed_or_fresh(seed))
        self._earlier = 0
        self._deal(Dice(0) if seed is None else self._rng)

    @property
    def solved(self) -> int:
        """How many cases have been right at the first try."""
        return self._earlier + self.attempt.is_right_first_time

    @property
    def is_over(self) -> bool:
        return self.solved == len(self.stage.patterns)

    def next(self) -> None:
        """After the last case, the stage starts again."""
        self._earlier = 0 if self.is_over else self.solved
        self._deal(self._rng)

    def _deal(self, rng: Dice) -> None:
        self.attempt = Attempt(self.stage.patterns[self._earlier].case(rng, self.stage))
