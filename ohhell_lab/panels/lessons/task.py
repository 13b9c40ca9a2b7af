"""The panel under an exercise that is answered in Python."""

from ...course.exercises import label_of
from ...course.question import Question
from ...course.task import UNANSWERED, Task
from ...draw.markup import Drawing, Markup, joined, note, tag
from ..controls import button, feedback, group
from .step import SOLVED_BEFORE, Step, hint_list

AGAIN = "To try it again, write your answer in the cell above and run it."
UNCHECKED = "Not solved yet. Run the cell above to have your answer checked."


class TaskPanel(Step):
    """The verdict on a learner's function, as `check` gives it, with hints and our answer."""

    def __init__(self, name: str, task: Task, answer: object) -> None:
        super().__init__()
        self.title = label_of(name)
        self._step = f"exercise {name}"
        self._task = task
        self._hints_shown = 0
        self._solution_shown = False
        result = task.mark(answer)
        self.passed = result.passed
        self.message = result.message
        if self.passed:
            self.record(self._step)
        elif self.is_done and self.message == UNANSWERED:
            self.message = f"{SOLVED_BEFORE} {task.explanation} {AGAIN}"
        elif answer is None:
            self.message = UNCHECKED

    def to_do(self) -> dict[str, Question | None]:
        return {self._step: None}

    @property
    def _has_another_hint(self) -> bool:
        return self._hints_shown < len(self._task.hints) and not self.passed

    def render(self) -> Markup:
        offer = "Hint" if self._has_another_hint else "Show our answer"
        return joined(
            tag("p", self.heading(), class_="oh-label"),
            tag("p", self._task.prompt, class_="oh-prompt"),
            feedback(self.message),
            hint_list(self._task.hints[: self._hints_shown]),
            self.alert(),
            tag("pre", self._task.solution, class_="oh-code")
            if self._solution_shown
            else group(button(offer, "help", meant_for=str(self._hints_shown))),
        )

    def picture(self) -> Drawing:
        return note(f"{self.title}. {self._task.prompt}", 720)

    def announcement(self) -> str:
        if self._solution_shown:
            return self._task.solution
        return self._task.hints[self._hints_shown - 1] if self._hints_shown else self.message

    def on_help(self, _: str) -> None:
        """The next hint, or when they run out, the solution."""
        if self._has_another_hint:
            self._hints_shown += 1
        else:
            self._solution_shown = True
