"""The panel under an exercise that is answered in Python."""

from ...course.exercises import label_of
from ...course.task import Task
from ...draw.markup import Drawing, Markup, joined, note, tag
from ..controls import button, feedback, group
from .step import Step, hint_list


class TaskPanel(Step):
    """The verdict on a learner's function, as `check` gives it, with hints and our answer."""

    def __init__(self, name: str, task: Task, answer: object) -> None:
        super().__init__()
        self.title = label_of(name)
        self._task = task
        self._hints_shown = 0
        self._solution_shown = False
        result = task.mark(answer)
        self.passed = result.passed
        self.message = result.message
        if self.passed:
            self.record(f"exercise {name}")

    @property
    def _has_another_hint(self) -> bool:
        return self._hints_shown < len(self._task.hints) and not self.passed

    def render(self) -> Markup:
        offer = "Hint" if self._has_another_hint else "Show our answer"
        return joined(
            tag("p", self.title, class_="oh-label"),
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
