"""The panels for exercises and drills."""

from collections.abc import Callable, Sequence
from secrets import token_hex

from ...course import exercises
from ...course.drills import Drill, drill_label
from ...course.lessons import RUN
from ...course.marks import Outcome
from ...course.question import Attempt, Question, Spread
from ...course.task import Task
from ...draw import cards
from ...draw.markup import Drawing, Markup, at, joined, note, stacked, tag, text
from ...rules.errors import OhHellError
from ..controls import button, entry, feedback, group, pressed, stamp, submitting
from ..moves import card_button
from .learner import Learner
from .step import SOLVED_BEFORE, Step, hint_list
from .task import TaskPanel

WIDTH, ROW = 720, 140


class Quiz(Step):
    """One question, which checks itself."""

    def __init__(
        self, title: str, attempt: Attempt, step: str, learner: Learner | None = None
    ) -> None:
        super().__init__(learner)
        self.title = self.label_for(step, title) + (" (a guess)" if attempt.question.guess else "")
        self.attempt = attempt
        self.step = step
        # A step that deals one question after another gives each a name, to be marked by.
        self._case = "" if self.to_do()[step] else token_hex(4)
        self.form |= {"number": ""}
        if attempt.question.guess:
            self.when_done = "made"
        if self.to_do().get(step) and self.is_done:
            self._show_as_done()

    def _show_as_done(self) -> None:
        """Progress does not keep what a guess was, so we cannot say whether it was right."""
        attempt = self.attempt
        attempt.reveal()
        if attempt.question.guess:
            attempt.picked = set()
            attempt.feedback = f"You have made this guess. {attempt.feedback}"
        else:
            attempt.feedback = f"{SOLVED_BEFORE} {attempt.feedback}"
            self.form["number"] = attempt.question.answer

    def render(self) -> Markup:
        attempt, question = self.attempt, self.attempt.question
        spreads = [
            self._spread(spread, question.by_card and spread is question.spreads[-1])
            for spread in question.spreads
        ]
        short = " oh-short" if all(len(choice.label) < 4 for choice in question.choices) else ""
        choices = (
            button(
                c.label,
                "pick",
                n,
                f"oh-choice{short}",
                self._asked,
                aria_pressed=pressed(n in attempt.picked),
            )
            for n, c in enumerate(question.choices)
        )
        if question.within is not None:
            box = entry(self.form, "number", aria_label="Your answer")
            check = not attempt.done and button("Check", "enter", kind="oh-main")
            answers = submitting("enter", box, check, kind="oh-line oh-typed")
        else:
            answers = group(choices, role="group", aria_label="Answers")
        wants_a_card = question.by_card and not question.several and not attempt.done
        return joined(
            tag("p", self.heading(), class_="oh-label"),
            tag("p", question.prompt, class_="oh-prompt"),
            self.setting(),
            wants_a_card and tag("p", "Tap or click a card to answer.", class_="oh-small"),
            group(spreads, kind="oh-mat") if spreads else None,
            None if question.by_card else answers,
            hint_list(question.hints[: attempt.hints_shown]),
            feedback(attempt.feedback),
            self.alert(),
            group(buttons) if (buttons := self.buttons()) else None,
        )

    def setting(self) -> Markup:
        """Whatever is shown between the prompt and the cards."""
        return Markup()

    def to_do(self) -> dict[str, Question | None]:
        return {self.step: self.attempt.question}

    @property
    def _asked(self) -> str:
        return stamp(self.attempt.question.prompt, self.attempt.question.spreads)

    def buttons(self) -> Markup:
        attempt, question = self.attempt, self.attempt.question
        if attempt.done:
            return button("Try it again", "again", data_focus=True)
        helped = f"{self._asked}_{attempt.hints_shown}"
        more = attempt.hints_shown < len(question.hints)
        return joined(
            question.several and button("Check", "check", kind="oh-main"),
            not question.guess
            and button("Hint" if more else "Show the answer", "help", meant_for=helped),
        )

    def _spread(self, spread: Spread, pickable: bool) -> Markup:
        if not pickable:
            return spread_out(spread)
        picked = self.attempt.picked
        buttons = [
            card_button(card, "pick", n, self._asked, aria_pressed=pressed(n in picked))
            for n, card in enumerate(spread.cards)
        ]
        return spread_out(spread, buttons)

    def picture(self) -> Drawing:
        question = self.attempt.question
        parts = [note(f"{self.title}. {question.prompt}", WIDTH)]
        if question.spreads:
            parts.append(_spreads_picture(question.spreads))
        if not question.by_card and question.within is None:
            parts.append(note("   ".join(f"○\xa0{c.label}" for c in question.choices), WIDTH))
        return stacked(*parts)

    def announcement(self) -> str:
        hints = self.attempt.question.hints[: self.attempt.hints_shown]
        return self.attempt.feedback or (hints[-1] if hints else self.attempt.question.prompt)

    def on_pick(self, choice: str) -> None:
        self._answer(lambda: self.attempt.pick(int(choice)))

    def on_enter(self, _: str) -> None:
        self._answer(lambda: self.attempt.enter(self.form["number"]))

    def on_check(self, _: str) -> None:
        self._answer(self.attempt.check)

    def _answer(self, answering: Callable[[], None]) -> None:
        attempt = self.attempt
        earlier = len(attempt.answers)
        answering()
        for answer in attempt.answers[earlier:]:
            if attempt.question.guess:
                self._tell(Outcome.GUESS, answer)
            elif attempt.right:
                self._tell(Outcome.RIGHT)
            else:
                self._tell(Outcome.WRONG, attempt.mistake if self._case else answer)
        self._record_if_earned()

    def _tell(self, outcome: Outcome, answer: str = "") -> None:
        self.tried_at(self.step, outcome, answer, self._case)

    def take_up(self, fresh: Attempt) -> None:
        """Go on to another of the step's cases."""
        self.attempt = fresh
        self.form["number"] = ""
        self._case = token_hex(4)

    def _record_if_earned(self) -> None:
        if self.earned():
            self.record(self.step)

    def earned(self) -> bool:
        """A guess counts for being made, and anything else for being right."""
        return self.attempt.right or self.attempt.question.guess

    def on_help(self, _: str) -> None:
        self.attempt.help()
        self._tell(Outcome.SHOWN if self.attempt.done else Outcome.HINT)

    def on_again(self, _: str) -> None:
        self._tell(Outcome.SHOWN)  # it is news only if their progress came from elsewhere
        self.attempt, self.form["number"] = Attempt(self.attempt.question), ""


class DrillQuiz(Quiz):
    """One question after another."""

    def __init__(self, drill: Drill, learner: Learner | None = None) -> None:
        self.drill = drill
        super().__init__(drill_label(drill.kind), drill.attempt, f"drill {drill.kind}", learner)
        self._passed = self.done()

    def to_do(self) -> dict[str, Question | None]:
        return {self.step: None}

    def earned(self) -> bool:
        return self.drill.run >= RUN

    def _record_if_earned(self) -> None:
        super()._record_if_earned()
        self._passed |= {self.step} if self.earned() else set()

    def heading(self) -> str:
        if self.step in self._passed:
            return f"{self.title} · ✓ passed · {self.drill.run} in a row"
        return f"{self.title} · {self.drill.run} of {RUN} in a row"

    def render(self) -> Markup:
        if self.step in self._passed:
            standing = feedback("✓ You have passed this drill. Go on for as long as you like.")
        else:
            goal = f"To pass, get {RUN} in a row. A wrong answer or a hint ends the run."
            standing = tag("p", goal, class_="oh-small")
        return joined(super().render(), standing)

    def buttons(self) -> Markup:
        if self.attempt.done:
            return button("Deal another", "again", kind="oh-main", data_focus=True)
        return super().buttons()

    def on_again(self, _: str) -> None:
        self.drill.next()
        self.take_up(self.drill.attempt)


def spread_out(spread: Spread, buttons: Sequence[Markup] = ()) -> Markup:
    """Its cards under its title: as pictures, unless there is a button for each."""
    shown = buttons or [
        tag("div", cards.single(card, card.name).svg(), class_="oh-card") for card in spread.cards
    ]
    captions = spread.captions or ("",) * len(spread.cards)
    figures = (tag("div", *pair) for pair in zip(shown, map(_caption, captions), strict=True))
    return tag("div", tag("h3", spread.title), group(figures, kind="oh-spread"))


def _caption(words: str) -> Markup:
    return tag("p", words, style="margin-top:6px") if words else Markup()


def _spreads_picture(spreads: tuple[Spread, ...]) -> Drawing:
    x, y, parts, said = 4.0, 20, [], []
    for spread in spreads:
        row = cards.row(spread.cards, spread.captions)
        if x + row.width > WIDTH:
            x, y = 4.0, y + ROW
        parts.append(at(x, y, text(8, -4, spread.title, 12, font_weight=700), row.body))
        said.append(f"{spread.title}: {row.description}.")
        x += max(row.width, 7 * len(spread.title)) + 14
    return Drawing(WIDTH, y - 20 + ROW, " ".join(said), parts)


def exercise(name: str, answer: object = None) -> Quiz | TaskPanel:
    """One of the course's exercises, such as '1a'. One in Python takes your function."""
    question, name = exercises.exercise(name), name.strip().lower()
    if isinstance(question, Task):
        return TaskPanel(name, question, answer)
    if answer is not None:
        raise OhHellError(f"Exercise {name} is answered in its panel, so give only its name.")
    return quiz(name)


def quiz(name: str, learner: Learner | None = None) -> Quiz:
    if isinstance(question := exercises.exercise(name), Task):
        raise OhHellError(f"Exercise {name} is answered in Python: open its notebook.")
    name = name.strip().lower()
    return Quiz(exercises.label_of(name), Attempt(question), f"exercise {name}", learner)


def drill(kind: str, seed: int | None = None) -> Quiz:
    """Fresh cases without end, of one kind.

    The kinds are winner, legal, hook, score, over-under, duck, one-card, trumps, voids and needs.
    """
    return DrillQuiz(Drill(kind, seed))
