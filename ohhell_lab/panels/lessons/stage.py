"""The panel for a stage: its one idea, and three easy cases at the table."""

from ...course.question import Question
from ...course.stage import Climb
from ...course.stages import stage_called
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...rules.view import View
from ..controls import button, feedback, stamp
from .asking import asked_picture, question, table_so_far
from .learner import Learner
from .quiz import WIDTH, Quiz


class StageQuiz(Quiz):
    """A stage's cases, one after another."""

    when_done = "✓ passed"

    def __init__(self, climb: Climb, learner: Learner | None = None) -> None:
        self.climb = climb
        super().__init__(climb.stage.label, climb.attempt, climb.stage.step, learner)

    def to_do(self) -> dict[str, Question | None]:
        return {self.step: None}

    def earned(self) -> bool:
        return self.climb.is_over

    @property
    def _view(self) -> View:
        view = self.attempt.question.view
        assert view is not None
        return view

    @property
    def _asked(self) -> str:
        return stamp(self._view.text)

    def heading(self) -> str:
        return f"{super().heading()} · {self.climb.solved} of {len(self.climb.stage.patterns)}"

    def setting(self) -> Markup:
        return joined(
            table_so_far(self._view, "Stage", self.narrow),
            tag("p", tag("b", question(self._view)), class_="oh-status"),
        )

    def render(self) -> Markup:
        is_passed = self.climb.is_over or self.is_done
        return joined(super().render(), is_passed and feedback("✓ You have passed this stage."))

    def buttons(self) -> Markup:
        if not self.attempt.done:
            return super().buttons()
        if self.climb.is_over:
            return button("Play it again", "again", meant_for=self._asked, data_focus=True)
        label = "Next case" if self.attempt.is_right_first_time else "Try another like it"
        return button(label, "again", kind="oh-main", meant_for=self._asked, data_focus=True)

    def on_again(self, _: str) -> None:
        self.climb.next()
        self.take_up(self.climb.attempt)

    def announcement(self) -> str:
        if self.attempt.feedback or self.attempt.hints_shown:
            return super().announcement()
        return question(self._view)

    def picture(self) -> Drawing:
        idea = note(f"{self.title}. {self.climb.stage.why}", WIDTH)
        return stacked(idea, asked_picture(self._view, "Stage"))


def stage(name: str, seed: int | None = None) -> StageQuiz:
    """One idea about the play, such as 'shed the danger card', with three easy fresh cases."""
    return StageQuiz(Climb(stage_called(name), seed))
