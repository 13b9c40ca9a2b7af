"""A panel that counts towards the learner's progress."""

from ...course.lessons import with_themes
from ...course.marks import Outcome, Try
from ...course.question import Question
from ...draw.markup import Markup, joined, tag
from ...storage.files import FileError
from ...storage.progress import Progress
from ..controls import group
from ..part import Panel
from .learner import Learner

SOLVED_BEFORE = "✓ You have solved this."


class Step(Panel):
    """A panel that counts towards a learner's progress, such as an exercise or a puzzle."""

    when_done = "✓ solved"

    def __init__(self, learner: Learner | None = None) -> None:
        """With no `learner`, the progress is that of whoever runs this Python."""
        super().__init__()
        self.learner = learner
        self.progress: Progress | None = learner.progress if learner else Progress()
        if learner and learner.is_practising:
            self.progress = None
        self._save_error = ""
        self._telling_error = ""
        self._untold: list[Try] = []  # while the class's file cannot be written

    def to_do(self) -> dict[str, Question | None]:
        """The steps that can be done here, each with its question if that is always the same."""
        return {}

    def label_for(self, step: str, usual: str) -> str:
        """A page numbers its questions in its own order, as the teacher's grid does."""
        lesson = self.learner.lesson if self.learner else None
        return lesson.labels.get(step, usual) if lesson else usual

    def done(self) -> set[str]:
        try:
            return self.progress.done() if self.progress else set()
        except FileError:
            return set()  # `record` and the map say what is wrong

    @property
    def is_done(self) -> bool:
        """Does the learner's progress hold all that there is to do here?"""
        steps = self.to_do().keys()
        return bool(steps) and steps <= with_themes(self.done())

    def heading(self) -> str:
        return f"{self.title} · {self.when_done}" if self.is_done else self.title

    def record(self, step: str) -> None:
        """Mark the step as done. The lesson goes on whatever has become of the file."""
        try:
            if self.progress:
                self.progress.record(step)
            self._save_error = ""
        except FileError as error:
            self._save_error = f"This could not be added to your progress. {error}"
        self.tried_at(step, Outcome.DONE)

    def tried_at(self, step: str, outcome: Outcome, answer: str = "", case: str = "") -> None:
        """Tell the teacher. No try overtakes an earlier one, since a mark goes by their order."""
        if not self.learner:
            return
        self._untold.append(Try(step, outcome, answer, case))
        try:
            while self._untold:
                self.learner.tried(self._untold[0])
                del self._untold[0]
            self._telling_error = ""
        except FileError as error:
            self._telling_error = f"Your teacher has not been told of this yet. {error}"

    def alert(self) -> Markup:
        error = self._save_error or self._telling_error
        unsaved = tag("p", error, class_="oh-small", hidden=not error)
        return joined(super().alert(), unsaved)


def hint_list(hints: tuple[str, ...]) -> Markup:
    shown = [tag("p", f"Hint {n}: {hint}", class_="oh-remark") for n, hint in enumerate(hints, 1)]
    return group(shown, kind="oh-stack", hidden=not shown)
