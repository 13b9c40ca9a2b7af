"""What a learner does at a step of a lesson, and the mark that follows from it."""

from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from .lessons import PUZZLES_A_THEME, THEME_STEPS
from .question import Question


class Outcome(StrEnum):
    """What came of a try. A class's file stores these words."""

    HINT = auto()
    WRONG = auto()
    SHOWN = auto()
    RIGHT = auto()
    GUESS = auto()
    DONE = auto()  # the step has gone into the learner's progress


class Try(NamedTuple):
    """One thing that a learner did at a step."""

    step: str  # such as "exercise 1a", "drill winner", "puzzle bid-it NAME" or "practice lead"
    outcome: Outcome
    answer: str = ""  # in words. At a drill, whose cases all differ, it is the kind of mistake
    case: str = ""  # which question, in a step that has several

    @property
    def topic(self) -> str:
        """The step, less any puzzle's name."""
        return " ".join(self.step.split()[:2])

    @property
    def question(self) -> str:
        """A name that no other question has."""
        return f"{self.step} {self.case}".rstrip()


class Mark(Enum):
    """How a learner stands at a step: its sign, and what that means."""

    RIGHT = "✓", "right first time"
    HINTED = "✓ hint", "right first time, after a hint"
    LATER = "(✓)", "right, but not first time"
    DONE = "●", "done, and not marked"
    SHOWN = "shown", "was shown the answer"
    WRONG = "✗", "tried, and still wrong"
    BEGUN = "…", "begun, and not finished"
    UNTRIED = "–", "not tried"

    def __init__(self, sign: str, words: str) -> None:
        self.sign = sign
        self.words = words

    @property
    def is_done(self) -> bool:
        return self in (Mark.RIGHT, Mark.HINTED, Mark.LATER, Mark.DONE)


class Marked(NamedTuple):
    """One learner's result at one step."""

    mark: Mark
    answers: tuple[Try, ...] = ()  # their wrong ones, or their guess, each once
    right: int = 0  # in a step of several questions, those that were right first time
    tried: int = 0  # and those that were answered or shown


def marked(step: str, tries: Iterable[Try], question: Question | None = None) -> Marked:
    """From the learner's tries, in order. Nothing after the step is done makes any difference."""
    cases: dict[str, list[Try]] = {}
    is_over = False
    for each in tries:
        cases.setdefault(each.case, []).append(each)
        if each.outcome is Outcome.DONE:
            is_over = step not in THEME_STEPS or _solved(cases.values()) >= PUZZLES_A_THEME
        if is_over:
            break
    if not any(cases):
        return _one_question(cases.get("", []), question)
    results = [_one_question(theirs) for case, theirs in cases.items() if case]
    marks = [result.mark for result in results]
    in_progress = sum(any(t.outcome is Outcome.DONE for t in ts) for ts in cases.values())
    if is_over:
        mark = _overall(step, marks)
    elif step in THEME_STEPS and in_progress >= PUZZLES_A_THEME:
        mark = Mark.SHOWN  # the learner has enough only with puzzles whose answers they saw
    else:
        has_none_right = Mark.WRONG in marks and not any(each.is_done for each in marks)
        mark = Mark.WRONG if has_none_right else Mark.BEGUN
    return Marked(
        mark,
        answers=tuple(answer for result in results for answer in result.answers),
        right=sum(each in (Mark.RIGHT, Mark.HINTED) for each in marks),
        tried=sum(each not in (Mark.BEGUN, Mark.DONE) for each in marks),
    )


def _solved(cases: Iterable[Sequence[Try]]) -> int:
    return sum(_one_question(tries).mark.is_done for tries in cases)


def _overall(step: str, marks: Sequence[Mark]) -> Mark:
    """For a finished step of several questions."""
    if step.startswith("test ") or Mark.DONE in marks:
        return Mark.DONE
    # Elsewhere, a question whose answer was shown has been made up for with a fresh one.
    if step.startswith("hand ") and Mark.SHOWN in marks:
        return Mark.SHOWN
    if {Mark.LATER, Mark.SHOWN, Mark.WRONG} & set(marks):
        return Mark.LATER
    return Mark.HINTED if Mark.HINTED in marks else Mark.RIGHT


def _one_question(tries: Sequence[Try], question: Question | None = None) -> Marked:
    """The mark is settled as soon as the learner knows the answer."""
    mark = Mark.UNTRIED
    wrong: dict[str, Try] = {}
    for each in tries:
        outcome, answer = each.outcome, each.answer
        if question and outcome in (Outcome.WRONG, Outcome.GUESS):
            answer = question.one_way(answer)
            if question.guess:  # an older class kept a guess as a wrong answer
                outcome = Outcome.GUESS
            elif answer == question.answer:  # the teacher has since corrected the question
                outcome = Outcome.RIGHT
        given = each._replace(outcome=outcome, answer=answer)
        if outcome is Outcome.GUESS:
            return Marked(Mark.DONE, (given,))
        if outcome is Outcome.WRONG and answer:
            wrong.setdefault(answer, given)
        mark = _after(mark, outcome)
        if mark not in (Mark.BEGUN, Mark.WRONG):
            break
    return Marked(mark, tuple(wrong.values()))


def _after(mark: Mark, outcome: Outcome) -> Mark:
    match outcome:
        case Outcome.HINT:
            return Mark.WRONG if mark is Mark.WRONG else Mark.BEGUN
        case Outcome.WRONG:
            return Mark.WRONG
        case Outcome.SHOWN:
            return Mark.SHOWN
        case _ if mark is Mark.WRONG:
            return Mark.LATER
        case Outcome.RIGHT:
            return Mark.HINTED if mark is Mark.BEGUN else Mark.RIGHT
    return Mark.DONE  # and we were not told how
