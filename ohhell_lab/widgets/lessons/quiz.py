"""The panels for exercises and drills."""

from ..course import exercises
from ..course.drills import Drill
from ..course.question import Attempt, Spread
from ..draw import cards
from ..draw.markup import Drawing, Markup, at, joined, note, stacked, tag, text
from .controls import button, card_button, group, pressed
from .panel import Panel

WIDTH = 720


class Quiz(Panel):
    """One question, which checks itself."""

    def __init__(self, title: str, attempt: Attempt) -> None:
        super().__init__()
        self.title, self.attempt = title, attempt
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
        hints = enumerate(question.hints[: attempt.hints_shown], 1)
        verdict = "oh-right" if attempt.right else "oh-wrong" if "✗" in attempt.feedback else ""
        return joined(
            tag("p", self.heading(), class_="oh-label"),
            tag("p", question.prompt, class_="oh-prompt"),
            group(spreads, kind="oh-mat") if spreads else None,
            None if question.by_card else group(choices, role="group", aria_label="Answers"),
            group(
                [tag("p", f"Hint {n}: {hint}", class_="oh-remark") for n, hint in hints],
                kind="oh-stack",
                hidden=not attempt.hints_shown,
            ),
            tag("p", attempt.feedback, class_=verdict or "oh-remark", hidden=not attempt.feedback),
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
        if not question.by_card:
            parts.append(note("   ".join(f"○\xa0{c.label}" for c in question.choices), WIDTH))
        return stacked(*parts)

    def announcement(self) -> str:
        hints = self.attempt.question.hints[: self.attempt.hints_shown]
        return self.attempt.feedback or (hints[-1] if hints else self.attempt.question.prompt)

    def on_pick(self, choice: str) -> None:
        self.attempt.pick(int(choice))

    def on_check(self, _: str) -> None:
        self.attempt.check()

    def on_help(self, _: str) -> None:
        self.attempt.help()

    def on_again(self, _: str) -> None:
        self.attempt = Attempt(self.attempt.question)


class DrillQuiz(Quiz):
    """One question after another."""

    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        super().__init__("Drill", drill.attempt)

    def heading(self) -> str:
        return f"Drill · {self.drill.run} in a row"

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


def exercise(name: str) -> Quiz:
    """One of the course's exercises, such as '1a'."""
    question = exercises.exercise(name)
    return Quiz("Your guess" if question.guess else f"Exercise {name}", Attempt(question))


def drill(kind: str, seed: int | None = None) -> Quiz:
    """Fresh cases without end: 'winner', 'legal', 'hook', 'score' or 'over-under'."""
    return DrillQuiz(Drill(kind, seed))
