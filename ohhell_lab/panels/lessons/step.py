"""A panel that counts towards the learner's progress."""

from collections.abc import Callable

from ...draw.markup import Markup, joined, tag
from ...storage.files import FileError
from ...storage.progress import Progress
from ..controls import group
from ..part import Panel
from .learner import Learner, Try

# Tells a teacher of a first try: its topic, and whether it was right.
Report = Callable[[str, bool], None]


class Step(Panel):
    def __init__(self, report: Report | None = None, learner: Learner | None = None) -> None:
        """With `report` it is a pupil's, on a server whose folder is the teacher's."""
        super().__init__()
        self.report, self.learner = report, learner
        self.progress = learner.progress if learner else None if report else Progress()
        self._unsaved = ""

    def done(self) -> set[str]:
        try:
            return self.progress.done() if self.progress else set()
        except FileError:
            return set()  # `record` and the map say what is wrong

    def record(self, step: str) -> None:
        """The lesson goes on whatever has become of the file."""
        try:
            if self.progress:
                self.progress.record(step)
            if self.learner:
                self.learner.did(step)
            self._unsaved = ""
        except FileError as error:
            self._unsaved = f"This could not be added to your progress. {error}"

    def tried_at(self, step: str, answer: str, right: bool) -> None:
        if self.learner:
            self.learner.tried(Try(step, answer, right))

    def alert(self) -> Markup:
        unsaved = tag("p", self._unsaved, class_="oh-small", hidden=not self._unsaved)
        return joined(super().alert(), unsaved)


def hint_list(hints: tuple[str, ...]) -> Markup:
    shown = [tag("p", f"Hint {n}: {hint}", class_="oh-remark") for n, hint in enumerate(hints, 1)]
    return group(shown, kind="oh-stack", hidden=not shown)
