"""For the board: the commonest wrong answers in a lesson, each beside its question's cards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...classroom.reading import Coursework
from ...course.cases import names_round
from ...course.finder import Judging, shared_judging
from ...course.hands import HANDS
from ...course.lessons import THEME_STEPS, Checklist
from ...course.puzzles import Puzzle
from ...course.question import Choice, Question, Spread
from ...draw.markup import Markup, joined, tag
from ...rules.showing.words import count
from ...rules.view import View
from ..controls import group
from ..lessons import asking
from ..lessons.puzzle import JUDGING, judging_job, stored_puzzle
from ..lessons.quiz import spread_out
from ..part import Job, Part, Urgency

SHOWN = 3  # answers to a question, and puzzles of a theme


class Missed(NamedTuple):
    """A question that pupils got wrong or guessed at, and what they said."""

    label: str
    question: Question | None  # a drill or a stage has none, and its answers are kinds of mistake
    given: Counter[str]  # how many pupils gave each answer
    pupils: int


class WrongAnswers(Part):
    """A lesson's wrong answers, with the right ones. The question that caught most comes first."""

    def __init__(self, lesson: Checklist, work: Coursework) -> None:
        super().__init__()
        self._lesson = lesson
        self._work = work
        self._awaited: list[Judging] = []

    def render(self) -> Markup:
        missed = [each for step in self._lesson.columns for each in self._missed_at(step)]
        guesses = [each for each in missed if each.question and each.question.guess]
        wrong = sorted((each for each in missed if each not in guesses), key=lambda m: -m.pupils)
        return joined(
            tag("h3", "The commonest wrong answers"),
            list(map(self._shown, wrong)) or tag("p", "None so far."),
            bool(guesses) and tag("h3", "What the class guessed"),
            list(map(self._shown, guesses)),
        )

    def _missed_at(self, step: str) -> Iterator[Missed]:
        label, question = self._lesson.columns[step], self._lesson.questions.get(step)
        is_dealt_afresh = step.startswith(("drill ", "stage "))
        said: dict[str, list[tuple[str, str]]] = {}  # by case: each pupil and answer
        for pupil, result in self._work.marks(step, question).items():
            for each in result.answers:
                case = "" if is_dealt_afresh else each.case
                said.setdefault(case, []).append((pupil, each.answer))
        caught = Counter({case: len(dict(answers)) for case, answers in said.items()})
        for case, pupils in caught.most_common(SHOWN if step in THEME_STEPS else None):
            given = Counter(answer for _, answer in dict.fromkeys(said[case]))
            if (asked := question or _question_at(step, case)) or is_dealt_afresh:
                yield Missed(label, asked, given, pupils)

    def _shown(self, missed: Missed) -> Markup:
        label, question, given, pupils = missed
        if not question:
            told = tag("p", tag("b", f"{label}. "), f"It caught {count(pupils, 'pupil')}.")
            return group(told, _listed(given, {}), kind="oh-remark oh-missed")
        if question.view and not question.choices:
            question = self._judged(question, question.view)
        why = {c.label: c.why for c in question.choices if not (c.right or question.guess)}
        right = question.answer and tag("p", "The answer: ", tag("b", question.answer))
        words = group(_listed(given, why), right or tag("p", JUDGING), kind="oh-stack")
        cards = _cards(question)
        if question.table:  # with the hand above the words, so that it all fits on the board
            words = group(cards, words, kind="oh-stack")
            cards = group(asking.table_so_far(question.table, "", narrow=True), kind="oh-stack")
        return group(
            tag("p", tag("b", f"{label}. "), _prompt(question)),
            group(cards, words, kind="oh-columns") if cards else words,
            kind="oh-remark oh-missed oh-stack",
        )

    def _judged(self, question: Question, view: View) -> Question:
        """With the coach's choices, once the position has been judged."""
        judging = shared_judging(view)
        if not judging.puzzle:
            self._awaited.append(judging)
            return question
        return replace(question, choices=_choices(judging.puzzle))

    def job(self) -> Job | None:
        return judging_job(self._awaited[0], Urgency.ASKED_FOR, tuple) if self._awaited else None


def _choices(puzzle: Puzzle) -> tuple[Choice, ...]:
    names = names_round(puzzle.view)
    return tuple(Choice(str(n.move), n.best, n.reason.format(*names)) for n in puzzle.lines)


def _question_at(step: str, case: str) -> Question | None:
    """One of a theme's puzzles, or a stop in a worked hand, unless the course has since lost it."""
    if step in THEME_STEPS and (puzzle := stored_puzzle(case)):
        return Question(puzzle.view.text, _choices(puzzle), "", table=puzzle.view)
    for hand in (hand for hand in HANDS if step == f"hand {hand.number}"):
        for page in (page for page in hand.pages if page.stop and str(page.moves) == case):
            view, move = hand.view(page.moves), hand.played.moves[page.moves]
            return Question(view.text, (Choice(str(move), True),), "", table=view)
    return None


def _prompt(question: Question) -> str:
    """A puzzle has no words of its own, only its position's line."""
    view = question.table
    return asking.question(view) if view and question.prompt == view.text else question.prompt


def _cards(question: Question) -> Markup:
    view, spreads = question.table, question.spreads
    if view and view.hand and not spreads:
        spreads = (Spread("Your hand", tuple(view.hand)),)
    return group(map(spread_out, spreads), kind="oh-mat") if spreads else Markup()


def _listed(given: Counter[str], why: dict[str, str]) -> Markup:
    commonest = given.most_common(SHOWN)
    items = [
        tag("li", tag("b", answer), f" ({count(pupils, 'pupil')}). {why.get(answer, '')}".rstrip())
        for answer, pupils in commonest
    ]
    others = len(given) - len(commonest)
    return tag("ul", items, bool(others) and tag("li", f"And {count(others, 'other answer')}."))
