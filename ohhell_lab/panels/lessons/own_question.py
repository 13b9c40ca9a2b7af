"""`question`: a teacher's own exercise, in the panels that ours have."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from ...course.make_question import make_question, read_hints, read_prompt, read_words
from ...course.puzzles import Puzzle
from ...course.question import Attempt, Question, Spread
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.table import table
from ...rules.errors import CardError, OhHellError
from ...rules.reading.arguments import keyed, plain
from ...rules.reading.names import stored_name
from ...rules.reading.positions import position as read_position
from ...rules.reading.spelling import Cards, card, in_order
from ...rules.view import View
from ..controls import remark
from .asking import asked, asked_picture, scene, table_so_far
from .learner import Learner
from .puzzle import AGAIN, JUDGING, OwnPuzzles, to_move
from .quiz import WIDTH, Quiz

PROMPT_IN_A_NAME = 60  # letters


class OwnQuestion(NamedTuple):
    """A teacher's question, as `question` has read it."""

    question: Question
    name: str


class OwnQuiz(Quiz):
    """A teacher's question that has their own answer, and may show a position."""

    def __init__(self, own: OwnQuestion, learner: Learner | None) -> None:
        self.own_question = own
        super().__init__("Question", Attempt(own.question), _step(own, learner), learner)

    def setting(self) -> Markup:
        view = self.own_question.question.table
        return table_so_far(view, "Question", self.narrow) if view else Markup()

    def picture(self) -> Drawing:
        view = self.own_question.question.table
        asking = super().picture()
        return stacked(table(scene(view, "Question")), asking) if view else asking


class CoachQuestion(OwnPuzzles):
    """A teacher's question about a move, to which the coach has the answer and the reason."""

    def __init__(self, own: OwnQuestion, learner: Learner | None) -> None:
        self.own_question = own
        step = _step(own, learner)
        super().__init__([(step, own.question)], learner)
        self.title = self.label_for(step, "Question")

    def render(self) -> Markup:
        if not self.puzzle:
            return joined(remark(JUDGING), self.alert())
        return self.asking(self.heading(), AGAIN)

    def position(self, view: View) -> Markup:
        prompt = tag("p", self.own_question.question.prompt, class_="oh-prompt")
        return joined(prompt, asked(view, self.title, "try", self.narrow))

    def hints_for(self, puzzle: Puzzle) -> tuple[str, ...]:
        return self.own_question.question.hints or super().hints_for(puzzle)

    def verdict(self, puzzle: Puzzle) -> str:
        why = self.own_question.question.explanation if self.revealed else ""
        return f"{super().verdict(puzzle)} {why}".strip()

    def picture(self) -> Drawing:
        prompt = note(f"{self.title}. {self.own_question.question.prompt}", WIDTH)
        return stacked(prompt, asked_picture(self._views[0], self.title))


def _step(own: OwnQuestion, learner: Learner | None) -> str:
    """It names the notebook too, since two lessons may each have a question called "first"."""
    page = learner and learner.lesson and learner.lesson.file
    notebook = PurePosixPath(page or os.environ.get("JPY_SESSION_NAME", "").replace("\\", "/"))
    return f"question {notebook.stem}: {own.name}"


def question(
    prompt: str,
    answer: object = None,
    *,
    hints: Sequence[str] | str = (),
    why: str = "",
    name: str | None = None,
    choices: Mapping[Any, str] | Sequence[object] | None = None,
    slips: Mapping[Any, str] | None = None,
    within: float | str | None = None,
    position: View | str | None = None,
    cards: Mapping[str, Cards] | None = None,
    guess: bool = False,
) -> OwnQuiz | CoachQuestion:
    """Your own exercise, which checks itself: a number to type, some choices, or a move to find.

    `choices` and `slips` map each wrong answer to why it is wrong. Give a `position` and no answer,
    and the coach supplies it. With a `name`, pupils' answers are kept when you reword it.
    """
    panel: type[OwnQuiz | CoachQuestion]
    if (answer := plain(answer)) is not None:
        view = position if isinstance(position, View | None) else read_position(position)
        spreads = _spreads({} if cards is None else cards)
        if view and view.hand:
            spreads = (*spreads, Spread("Your hand", tuple(view.hand)))
            choices = _with_the_hand(view, answer, choices)
        panel = OwnQuiz
        made = make_question(
            prompt,
            answer,
            choices=choices,
            slips=slips,
            within=within,
            why=why,
            hints=hints,
            spreads=spreads,
            guess=guess,
        )
    elif position is None:
        raise OhHellError(
            'Give the answer too, as in oh.question("How many suits?", 4), or a position= for the '
            "coach to answer."
        )
    elif plain(guess) or any(given is not None for given in (choices, slips, within, cards)):
        raise OhHellError(
            "When the coach answers, a position takes only hints=, why= and name=. "
            "Leave the rest out, or give your own answer."
        )
    else:
        view = to_move(position)
        panel = CoachQuestion
        reason = read_words(why, "The reason in why=")
        made = Question(read_prompt(prompt), (), reason, read_hints(hints), view=view)
    known_as = _name_of(made, view) if name is None else stored_name(str(plain(name)))
    return panel(OwnQuestion(replace(made, table=view), known_as), None)


def question_for(learner: Learner, *arguments: Any, **keywords: Any) -> OwnQuiz | CoachQuestion:
    """The same question, on a learner's page."""
    panel = question(*arguments, **keywords)
    return type(panel)(panel.own_question, learner)


def _spreads(cards: Mapping[str, Cards]) -> tuple[Spread, ...]:
    rows = keyed(cards, 'cards=, such as {"Your hand": "AS 2H"},').items()
    return tuple(
        Spread(read_words(title, "A heading"), tuple(in_order(row))) for title, row in rows
    )


def _with_the_hand(view: View, answer: object, choices: object) -> Any:
    """If the answer is one of the player's cards, every card in the hand can be picked."""
    try:
        right = card(str(answer))
        reasons = {card(each): why for each, why in keyed(choices or {}, "The choices").items()}
    except OhHellError:
        return choices
    if stray := [each for each in (right, *reasons) if each not in view.hand]:
        raise CardError(f"The {stray[0]} is not in the position’s hand: choose a card that is.")
    is_a_play = right in view.legal_moves()
    return {
        held: reasons.get(held) or (view.refusal(held) if is_a_play else "") for held in view.hand
    }


def _name_of(made: Question, view: View | None) -> str:
    """A question with no name is known by what it asks. Its hints and reasons may change."""
    asked_for = made.prompt, made.answer, [str(c) for s in made.spreads for c in s.cards]
    digest = sha256(repr((*asked_for, view and view.text)).encode()).hexdigest()[:6]
    return f"{made.prompt[:PROMPT_IN_A_NAME]} ({digest})"
