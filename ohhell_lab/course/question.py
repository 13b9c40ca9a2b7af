"""A question, and one learner's attempt at it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Context
from fractions import Fraction
from functools import lru_cache

from ..rules.cards import Card
from ..rules.errors import OhHellError
from ..rules.reading.names import name_key
from ..rules.reading.spelling import card
from ..rules.view import View

TOO_MANY = "Counted too many"
TOO_FEW = "Counted too few"
CHANCE = r"(?i)\b(chance|probability|how likely|how often)\b"  # in a prompt that asks for one
MOST_PLACES = 20  # that `read_number` takes


@dataclass(frozen=True)
class Spread:
    """Some cards laid out under a heading."""

    title: str
    cards: tuple[Card, ...]
    captions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choice:
    """One answer that a question offers."""

    label: str
    right: bool
    why: str = ""  # said when the learner gets this choice wrong
    mistake: str = ""  # in a drill or a stage: the kind of mistake, in words that fit any case


@dataclass(frozen=True)
class Question:
    """A question that needs no Python, with its answer, hints and explanation.

    One with a `view` and no `choices` asks for a move, and the coach has the answer.
    """

    prompt: str
    choices: tuple[Choice, ...]
    explanation: str
    hints: tuple[str, ...] = ()
    spreads: tuple[Spread, ...] = ()
    by_card: bool = False  # the choices are the cards of the last spread
    several: bool = False  # every right choice must be picked
    guess: bool = False  # one try, made before the answer could be known
    within: Fraction | None = None  # a number is typed, and counts as a choice if it is this near
    places: int | None = None  # it also counts if it is rounded to this many decimals, or more
    view: View | None = None  # where it asks for a move, so that the adviser can be asked too
    table: View | None = None  # a position that is shown beside it

    @property
    def answer(self) -> str:
        return ", ".join(choice.label for choice in self.choices if choice.right)

    def as_meant(self, text: str) -> str:
        """A pupil may leave off a chance's per cent sign, or add one to a plain 43."""
        number, answer = read_number(text), self.answer
        if "%" in answer and "%" not in text and "/" not in text:
            return f"{text}%" if number > 1 or self._counts_as(f"{text}%", answer) else text
        if "%" not in answer and read_number(answer) > 1:
            return text.replace("%", "")
        # The answer 1/2 may be a number of tricks, and then 2 is not 2%.
        if re.search(CHANCE, self.prompt) and 1 < number <= 100 and not {"%", "/"} & set(text):
            is_a_slip = any(self._counts_as(text, choice.label) for choice in self.choices)
            return text if is_a_slip else f"{text}%"
        return text

    def _counts_as(self, written: str, label: str) -> bool:
        exact = read_number(label)
        is_near = abs(read_number(written) - exact) <= (self.within or 0)
        return is_near or (self.places is not None and _is_rounded(written, exact, self.places))

    def choice_typed(self, text: str) -> int | None:
        """Which choice a typed number counts as, if any."""
        written = self.as_meant(text)
        fitting = (n for n, c in enumerate(self.choices) if self._counts_as(written, c.label))
        return next(fitting, None)

    def one_way(self, answer: str) -> str:
        """The one spelling of all the answers that this question reads as that one."""
        labels = {choice_key(choice.label): choice.label for choice in self.choices}
        if (key := choice_key(answer)) in labels:
            return labels[key]
        if self.several:
            picked = set(map(choice_key, answer.split(", ")))
            if picked <= labels.keys():
                return ", ".join(label for key, label in labels.items() if key in picked)
        if self.within is not None:
            with suppress(OhHellError):  # it may be from before the teacher changed the question
                if (choice := self.choice_typed(answer)) is not None:
                    return self.choices[choice].label
                return _written_like(self.answer, read_number(self.as_meant(answer)))
        return answer


@lru_cache(1024)
def choice_key(label: str) -> str:
    """What two spellings of one choice share."""
    with suppress(OhHellError):
        return str(card(label))
    return name_key(label)


def _written_like(answer: str, number: Fraction) -> str:
    """Exactly, and in the answer's own form where that can be done."""
    has_no_end = 10**MOST_PLACES % number.denominator
    if has_no_end or ("/" in answer and number.denominator < 10):
        return str(number)
    sign = "%" if "%" in answer else ""
    top = number.numerator * (100 if sign else 1)
    return f"{Context(prec=3 * MOST_PLACES).divide(top, number.denominator):f}{sign}"


def as_guess(question: Question) -> Question:
    return replace(question, guess=True, hints=())


def read_number(text: str) -> Fraction:
    """As a pupil would write it: 38, −10, 10,000, 10_000, 0.43, 0,43, 43%, 10/21 or 3 1/2."""
    if mixed := re.fullmatch(r"\s*(\d{1,9})\s+(\d{1,2}/\d+)\s*", text):
        return int(mixed[1]) + read_number(mixed[2])
    plain = "".join(text.split()).replace("−", "-")
    plain = re.sub(r"(?<=\d)_(?=\d)", "", plain)  # as in Python
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", plain):
        plain = plain.replace(",", "")
    if not re.fullmatch(r"[-+]?(\d{1,9}/[1-9]\d{0,8}|\d{0,9}[.,]?\d{1,20})%?", plain):
        raise OhHellError("Type one number, such as 12, 0.25, 25% or 1/4.")
    return Fraction(plain.replace(",", ".").removesuffix("%")) / (100 if "%" in plain else 1)


def _decimals(written: str) -> int:
    """How many places the number is given to. 43% has two."""
    digits = re.search(r"[.,](\d+)", written)
    return (len(digits[1]) if digits else 0) + 2 * ("%" in written)


def _is_rounded(written: str, exact: Fraction, places: int) -> bool:
    """Is it the exact number, to its own places or at least to those? A fraction never is."""
    half_a_place = Fraction(1, 2 * 10 ** max(_decimals(written), places))
    return "/" not in written and abs(read_number(written) - exact) <= half_a_place


@dataclass
class Attempt:
    """One learner's progress with one question."""

    question: Question
    picked: set[int] = field(default_factory=set)
    hints_shown: int = 0
    misses: int = 0
    right: bool = False
    done: bool = False
    feedback: str = ""
    answers: list[str] = field(default_factory=list)  # each try, in words
    mistake: str = ""  # the kind of the latest

    @property
    def is_right_first_time(self) -> bool:
        return self.right and not self.misses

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
        self.answers.append(", ".join(choices[n].label for n in sorted(self.picked)))
        if wrong:
            return self._miss(wrong[0].why, wrong[0].mistake)
        self.right = self.done = True
        self.feedback = f"✓ Right. {self.question.explanation}"

    def _miss(self, why: str, mistake: str) -> None:
        self.misses += 1
        self.mistake = mistake
        self.done = self.question.guess
        if self.done:
            self.feedback = f"✗ The answer is: {self.question.answer}. {self.question.explanation}"
        else:
            self.feedback = f"✗ Not yet. {why}"

    def enter(self, text: str) -> None:
        """Answer with a typed number."""
        if self.done:
            return
        if (choice := self.question.choice_typed(text)) is not None:
            return self.pick(choice)
        written = self.question.as_meant(text)
        answer = read_number(self.question.answer)
        if self.question.places and _decimals(written) and _is_rounded(written, answer, 0):
            raise OhHellError("That is close. Give it to more decimal places, or as a fraction.")
        self.answers.append(self.question.one_way(text))
        if read_number(written) > answer:
            self._miss("The answer is lower.", TOO_MANY)
        else:
            self._miss("The answer is higher.", TOO_FEW)

    def help(self) -> None:
        """The next hint, or when they run out, the answer."""
        if self.hints_shown < len(self.question.hints):
            self.hints_shown += 1
        elif not self.done:
            self.reveal()

    def reveal(self) -> None:
        self.picked = {n for n, choice in enumerate(self.question.choices) if choice.right}
        self.done = True
        self.feedback = f"The answer is: {self.question.answer}. {self.question.explanation}"
