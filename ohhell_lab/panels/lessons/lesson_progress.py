"""The foot of a lesson's page: how far the learner is with it."""

from contextlib import suppress

from ...draw.markup import Markup, joined, tag
from ...storage.files import FileError
from ..part import Panel
from .course_map import standing
from .learner import Learner


class LessonProgress(Panel):
    title = "Your progress in this lesson"
    watches = True

    def __init__(self, learner: Learner) -> None:
        """On a page that is no lesson, it shows nothing."""
        super().__init__()
        self._learner = learner
        self._steps: dict[str, bool] = {}
        self.catch_up()

    def catch_up(self) -> bool:
        before = self._steps
        with suppress(FileError):  # each exercise, and the map, say what is wrong
            if lesson := self._learner.lesson:
                self._steps = lesson.steps(self._learner.progress.done())
        return self._steps != before

    def render(self) -> Markup:
        if not self._steps:
            return Markup()
        in_full = standing(self._steps, most=len(self._steps))
        return joined(tag("p", self.title, class_="oh-label"), in_full)
