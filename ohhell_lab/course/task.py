"""An exercise that is answered in Python, and the marking of an answer to it."""

import dis
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from types import CodeType
from typing import Any

from ..rules.cards import SUITS

UNANSWERED = (
    "Not answered yet. Replace the three dots in the cell above, with as many lines as you need, "
    "and run it again."
)
# What a beginner has probably done, for each of these words in one of Python's own errors.
LIKELY_CAUSES = {
    r"truth value of a Series": "Join two tests with &, each in round brackets, not with “and”.",
    r"for \^": "Python writes a power with two stars: 9 ** 0.5 is 3.",
    r"'(float|int)\w*' object is not callable": "To multiply, put a * before the bracket.",
    r"'(tuple|list|Hand)' object is not callable": (
        "That is a list, so it takes no round brackets. Square ones pick from it."
    ),
    r"'method' object": "A tool needs round brackets after its name, as in view.legal_moves().",
    r"(min|max)\(\) .*empty": "That list is empty. Test first that its len() is more than 0.",
    r"argument of type 'Card'": "“in” looks through several cards. For one card, use == or !=.",
    r"NameError": "Check its spelling. If an earlier cell gives that name, run that cell first.",
    r"UnboundLocalError": "Give it a starting value first, above the loop or the if.",
}


class Wrong(Exception):
    """Raised by a check, to say what is wrong with an answer."""


@dataclass(frozen=True, repr=False)
class CheckResult:
    """Whether a function passed an exercise, and why. It is true if it passed."""

    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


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

    def mark(self, function: object) -> CheckResult:
        """Whatever the learner's code does, only an interrupt gets out of this."""
        has_dots = any(... in code.co_consts for code in _blocks(function))
        if function is None or function is ... or has_dots:
            return CheckResult(False, UNANSWERED)
        if not callable(function):
            return CheckResult(
                False, "✗ Hand in the function itself: its name, with no brackets after it."
            )

        def answering(*arguments: object) -> object:
            if (result := function(*arguments)) is None:
                raise Wrong("Your function gave nothing back. Does it end with a return line?")
            return result

        try:
            tried = self.check(answering)
        except Wrong as wrong:
            return CheckResult(False, f"✗ Not yet. {wrong}{_silent_slip(function)}")
        except KeyboardInterrupt:  # the stop button, or a grader's time limit
            raise
        except BaseException as error:  # sys.exit() too, which would end a grader's loop
            return CheckResult(False, _why_it_stopped(error))
        return CheckResult(True, f"✓ Right. {tried} {self.explanation}")


def _why_it_stopped(error: BaseException) -> str:
    if isinstance(error, NotImplementedError):  # what nbgrader leaves in place of a solution
        return "Not answered yet. Replace the line “raise NotImplementedError()” with your answer."
    said = f"✗ Your code stopped. {type(error).__name__}: {error}".removesuffix(": ")
    causes = (cause for words, cause in LIKELY_CAUSES.items() if re.search(words, said))
    return f"{said.removesuffix('.')}. {cause}" if (cause := next(causes, None)) else said


def _blocks(function: object) -> Iterator[CodeType]:
    """Its code, and that of the comprehensions and lambdas in it."""
    waiting = [getattr(function, "__code__", None)]
    while waiting:
        if isinstance(code := waiting.pop(), CodeType):
            yield code
            waiting += code.co_consts


def _compares_with_an_empty_list(code: CodeType) -> bool:
    return any(
        (first.opname, first.arg, second.opname) == ("BUILD_LIST", 0, "COMPARE_OP")
        for first, second in pairwise(dis.get_instructions(code))
    )


def _silent_slip(function: object) -> str:
    """Python finds a card unequal to any text, and a trick to any list, and says nothing."""
    blocks = list(_blocks(function))
    names = {name for code in blocks for name in code.co_names}
    if "trick" in names and any(map(_compares_with_an_empty_list, blocks)):
        return " view.trick is never equal to [], even when it is empty. Write: not view.trick."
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
