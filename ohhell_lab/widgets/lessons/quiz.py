"""The panels for exercises and drills."""

from ...course import exercises
from ...course.drills import Drill
from ...course.lessons import RUN
from ...course.question import Attempt, Spread
from ...course.task import Task
from ...draw import cards
from ...draw.markup import Drawing, Markup, at, joined, note, stacked, tag, text
from ...rules.errors import OhHellError
from ..controls import button, card_button, entry, feedback, group, pressed
from .step import Step, hint_list
from .task import TaskPanel

WIDTH = 720


class Quiz(Step):
    """One question, which checks itself."""

    _reported: Attempt | None = None

    def __init__(self, title: str, attempt: Attempt, step: str) -> None:
        super().__init__()
        self.title, self.attempt, self.step = title, attempt, step
        self.form = {"number": ""}
        self.refresh()

    def render(self) -> Markup:
        attempt, question = self.attempt, self.attempt.question
        spreads = [
            self._spread(spread, question.by_card and spread is question.spreads[-1])
            for spread in question.spreads
        ]
        short = " oh-short" * all(len(choice.label) < 4 for choice in question.choices)
        choices = (
            button(
                c.label, "pick", n, f"oh-choice{short}", aria_pressed=pressed(n in attempt.picked)
            )
            for n, c in enumerate(question.choices)
        )
        if question.within is not None:
            box = entry(self.form, "number", aria_label="Your answer", data_enter="enter")
            check = not attempt.done and button("Check", "enter", kind="oh-main")
            answers = group(box, check, kind="oh-line oh-typed")
        else:
            answers = group(choices, role="group", aria_label="Answers")
        return joined(
            tag("p", self.heading(), class_="oh-label"),
            tag("p", question.prompt, class_="oh-prompt"),
            group(spreads, kind="oh-mat") if spreads else None,
            None if question.by_card else answers,
            hint_list(question.hints[: attempt.hints_shown]),
            feedback(attempt.feedback),
            self.alert(),
            group(buttons) if (buttons := self.buttons()) else None,
        )

    def heading(self) -> str:
        return self.title

    def buttons(self) -> Markup:
        attempt, question = self.attempt, self.attempt.question
        if attempt.done:
            return button("Try it again", "again", data_focus=True)
        more = attempt.hints_shown < len(question.hints)
        return joined(
            question.several and button("Check", "check", kind="oh-main"),
            not question.guess and button("Hint" if more else "Show the answer", "help"),
        )

    def _spread(self, spread: Spread, pickable: bool) -> Markup:
        shown = (
            card_button(card, "pick", n, aria_pressed=pressed(n in self.attempt.picked))
            if pickable
            else tag("div", cards.single(card, card.name).svg(), class_="oh-card")
            for n, card in enumerate(spread.cards)
        )
        captions = spread.captions or ("",) * len(spread.cards)
        figures = (tag("div", *pair) for pair in zip(shown, map(_caption, captions), strict=True))
        return tag("div", tag("h3", spread.title), group(figures, kind="oh-spread"))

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
        self.attempt.pick(int(choice))
        self._record_if_earned()

    def on_enter(self, _: str) -> None:
        self.attempt.enter(self.form["number"])
        self._record_if_earned()

    def on_check(self, _: str) -> None:
        self.attempt.check()
        self._record_if_earned()

    def _record_if_earned(self) -> None:
        attempt = self.attempt
        if self.report and attempt is not self._reported and (attempt.misses or attempt.right):
            self._reported = attempt
            self.report(self.step, attempt.right)
        if self.earned():
            self.record(self.step)

    def earned(self) -> bool:
        """A guess counts for being made, and anything else for being right."""
        return self.attempt.right or self.attempt.question.guess

    def on_help(self, _: str) -> None:
        self.attempt.help()

    def on_again(self, _: str) -> None:
        self.attempt, self.form["number"] = Attempt(self.attempt.question), ""


class DrillQuiz(Quiz):
    """One question after another."""

    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        super().__init__("Drill", drill.attempt, f"drill {drill.kind}")

    def earned(self) -> bool:
        return self.drill.run >= RUN

    def heading(self) -> str:
        return f"Drill · {self.drill.run} in a row" + " ✓" * self.earned()

    def buttons(self) -> Markup:
        if self.attempt.done:
            return button("Deal another", "again", kind="oh-main", data_focus=True)
        return super().buttons()

    def on_again(self, _: str) -> None:
        self.drill.next()
        self.attempt = self.drill.attempt


def _caption(words: str) -> Markup:
    return tag("p", words, style="margin-top:6px") if words else Markup()


def _spreads_picture(spreads: tuple[Spread, ...]) -> Drawing:
    x, parts, said = 4.0, [], []
    for spread in spreads:
        row = cards.row(spread.cards, spread.captions)
        parts.append(at(x, 20, text(8, -4, spread.title, 12, font_weight=700), row.body))
        said.append(f"{spread.title}: {row.description}.")
        x += max(row.width, 7 * len(spread.title)) + 14
    return Drawing(max(x, WIDTH), 140, " ".join(said), parts)


def exercise(name: str, answer: object = None) -> Quiz | TaskPanel:
    """One of the course's exercises, such as '1a'. One in Python takes your function."""
    question, name = exercises.exercise(name), name.strip().lower()
    if isinstance(question, Task):
        return TaskPanel(name, question, answer)
    if answer is not None:
        raise OhHellError(f"Exercise {name} is answered in its panel, so give only its name.")
    title = f"{'Guess' if question.guess else 'Exercise'} {name}"
    return Quiz(title, Attempt(question), f"exercise {name}")


def drill(kind: str, seed: int | None = None) -> Quiz:
    """Fresh cases without end: winner, legal, hook, score, over-under, duck or one-card."""
    return DrillQuiz(Drill(kind, seed))
