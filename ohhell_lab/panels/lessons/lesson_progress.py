"""The foot of a lesson's page: how far the learner is with it."""

from contextlib import suppress

from ...course.lessons import Lesson
from ...draw.markup import Markup, joined, tag
from ...storage.files import FileError
from ..part import Panel
from .course_map import standing
from .learner import Learner


class LessonProgress(Panel):
    title = "Your progress in this lesson"
    watches = True

    def __init__(self, lesson: Lesson | None, learner: Learner) -> None:
        """With no lesson, it shows nothing."""
        super().__init__()
        self._lesson, self._learner = lesson, learner
        self._steps: dict[str, bool] = {}
        self.catch_up()

    def catch_up(self) -> bool:
        before = self._steps
        with suppress(FileError):  # each exercise, and the map, say what is wrong
            if self._lesson:
                self._steps = self._lesson.steps(self._learner.progress.done(), python=False)
        return self._steps != before

    def render(self) -> Markup:
        if not self._steps:
            return Markup()
        return joined(tag("p", self.title, class_="oh-label"), standing(self._steps))
