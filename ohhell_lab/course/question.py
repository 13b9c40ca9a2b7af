"""A question, and one learner's attempt at it."""

from dataclasses import dataclass, field

from ..rules.cards import Card
from ..rules.errors import OhHellError


@dataclass(frozen=True)
class Spread:
    """Some cards laid out under a heading."""

    title: str
    cards: tuple[Card, ...]
    captions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choice:
    label: str
    right: bool
    why: str = ""  # said when the learner gets this choice wrong


@dataclass(frozen=True)
class Question:
    prompt: str
    choices: tuple[Choice, ...]
    explanation: str
    hints: tuple[str, ...] = ()
    spreads: tuple[Spread, ...] = ()
    by_card: bool = False  # the choices are the cards of the last spread
    several: bool = False  # every right choice must be picked
    guess: bool = False  # one try, made before the answer could be known

    @property
    def answer(self) -> str:
        return ", ".join(choice.label for choice in self.choices if choice.right)


def options(right: str, *choices: tuple[str, str]) -> tuple[Choice, ...]:
    """Choices from (label, why it is wrong) pairs, of which `right` names one."""
    return tuple(Choice(label, label == right, why) for label, why in choices)


@dataclass
class Attempt:
    question: Question
    picked: set[int] = field(default_factory=set)
    hints_shown: int = 0
    misses: int = 0
    right: bool = False
    done: bool = False
    feedback: str = ""

    def pick(self, choice: int) -> None:
        if self.done:
            return
        if self.question.several:
            self.picked, self.feedback = self.picked ^ {choice}, ""
        else:
            self.picked = {choice}
            self.check()

    def check(self) -> None:
        if self.done:
            return
        if not self.picked:
            raise OhHellError("Pick your answer first, then check it.")
        choices = self.question.choices
        wrong = [choices[n] for n in sorted(self.picked) if not choices[n].right]
        if self.question.several:
            wrong += [c for n, c in enumerate(choices) if c.right and n not in self.picked]
        self.right, self.misses = not wrong, self.misses + bool(wrong)
        self.done = self.right or self.question.guess
        if self.right:
            self.feedback = f"✓ Right. {self.question.explanation}"
        elif self.question.guess:
            self.feedback = f"✗ The answer is: {self.question.answer}. {self.question.explanation}"
        else:
            self.feedback = f"✗ Not yet. {wrong[0].why}"

    def help(self) -> None:
        """The next hint, or when they run out, the answer."""
        if self.hints_shown < len(self.question.hints):
            self.hints_shown += 1
        elif not self.done:
            self.picked = {n for n, choice in enumerate(self.question.choices) if choice.right}
            self.done = True
            self.feedback = f"The answer is: {self.question.answer}. {self.question.explanation}"
