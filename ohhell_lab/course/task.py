"""An exercise that is answered in Python, and one learner's attempt at it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import CodeType
from typing import Any

from ..rules.cards import SUITS

UNANSWERED = (
    "Not answered yet. Replace the three dots in the cell above, with as many lines as you need, "
    "and run it again."
)


class Wrong(Exception):
    """Raised by a check, to say what is wrong with an answer."""


@dataclass(frozen=True)
class Task:
    """An exercise that is answered with a Python function.

    `starter`, `solution` and `slip` are source code, and each defines that one function.
    """

    prompt: str
    starter: str  # as it stands in the lesson
    solution: str
    slip: str  # a likely wrong answer
    check: Callable[[Callable[..., Any]], str]  # raises Wrong, or says what was tried
    explanation: str
    hints: tuple[str, ...]

    @property
    def answer(self) -> str:
        return self.solution

    @property
    def function_name(self) -> str:
        return str(re.findall(r"def (\w+)", self.starter)[0])


def _blocks(function: object) -> Iterator[CodeType]:
    """Its code, and that of the comprehensions and lambdas in it."""
    waiting = [getattr(function, "__code__", None)]
    while waiting:
        if isinstance(code := waiting.pop(), CodeType):
            yield code
            waiting += code.co_consts


def _silent_slip(function: object) -> str:
    """Python finds a card unequal to any text, and says nothing. So we say it."""
    blocks = list(_blocks(function))
    names = {name for code in blocks for name in code.co_names}
    reads_cards = bool({"card", "hand", "str"} & names)
    values = (value for code in blocks for value in code.co_consts)
    listed = (each for v in values for each in (v if isinstance(v, tuple | frozenset) else [v]))
    for text in (each for each in listed if isinstance(each, str)):
        if text == "club" and "bot" in names:
            continue
        for suit in SUITS:
            if text.lower() in (suit.word[0], suit.word, suit.word[:-1]):
                return (
                    f' A suit is never equal to "{text}". Write oh.Suit.{suit.name}, or copy its '
                    f'sign: "{suit}".'
                )
        if not reads_cards and re.fullmatch(r"(10|[2-9TJQKA])[♠♥♦♣SHDC]", text, re.IGNORECASE):
            return f' A card is never equal to the text "{text}". Write oh.card("{text}").'
        if text in ("J", "Q", "K", "A"):
            return f' A rank is a number: for "{text}", write {11 + "JQKA".index(text)}.'
    return ""


@dataclass
class TaskAttempt:
    """One learner's progress with one task."""

    question: Task
    hints_shown: int = 0
    right: bool = False
    done: bool = False  # the solution is on show
    feedback: str = UNANSWERED

    def submit(self, function: object) -> None:
        """Whatever the learner's code does, this does not raise."""
        if (
            function is None
            or function is ...
            or any(... in c.co_consts for c in _blocks(function))
        ):
            return
        if not callable(function):
            self.feedback = "✗ Hand in the function itself: its name, with no brackets after it."
            return

        def answering(*arguments: object) -> object:
            if (result := function(*arguments)) is None:
                raise Wrong("Your function gave nothing back. Does it end with a return line?")
            return result

        try:
            tried = self.question.check(answering)
        except Wrong as wrong:
            self.feedback = f"✗ Not yet. {wrong}{_silent_slip(function)}"
        except Exception as error:
            self.feedback = f"✗ Your code stopped. {type(error).__name__}: {error}"
            if "truth value of a Series" in str(error):
                self.feedback += " Join two tests with &, each in round brackets, not with “and”."
        else:
            self.right, self.feedback = True, f"✓ Right. {tried} {self.question.explanation}"

    def help(self) -> None:
        """The next hint, or when they run out, the solution."""
        if self.hints_shown < len(self.question.hints) and not self.right:
            self.hints_shown += 1
        else:
            self.done = True
