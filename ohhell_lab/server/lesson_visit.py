"""One reader at one lesson: many panels, which share one connection."""

import asyncio
from collections.abc import Callable
from typing import Any

from ..panels.lessons.lesson_progress import LessonProgress
from ..panels.lessons.live import live
from ..panels.lessons.reader import Reader
from ..panels.screen import Message
from .articles import Article
from .visit import Line, Visit
from .workers import WorkQueue


class LessonVisit(Visit):
    """Its own panel is the footing. Each other has a Visit, so a tap redraws only that one."""

    def __init__(self, article: Article, reader: Reader, workers: WorkQueue) -> None:
        super().__init__(LessonProgress(article.lesson, reader), workers)
        self._calls, self._reader = article.calls, reader
        self._panels: dict[str, Visit] = {}  # each is made when the page first asks for it

    def connect(self, line: Line, page: str) -> None:
        super().connect(line, page)
        for number in self._panels:
            self._join(number, line)

    def _join(self, number: str, line: Line) -> None:
        self._panels[number].connect(_Branch(line, number, self._after_a_frame), self.page)

    def disconnect(self, line: Line) -> None:
        if line is self.line:
            for visit in self._panels.values():
                if visit.line:
                    visit.disconnect(visit.line)
        super().disconnect(line)

    def receive(self, message: Message, upload: bytes | None) -> None:
        number = str(message.get("panel"))
        if number not in self._calls:
            return super().receive(message, None)
        if number not in self._panels and self.line:
            self._panels[number] = Visit(live(self._calls[number], self._reader), self._workers)
            self._join(number, self.line)
        self._panels[number].receive(message, upload)
        self.tapped = max(self.tapped, self._panels[number].tapped)

    def _after_a_frame(self) -> None:
        """A step may have been done, by a tap or by a job's end, which others should show."""
        for visit in (self, *self._panels.values()):
            if visit.screen.panel.watches:
                visit.look()


class _Branch:
    """One panel's share of the line."""

    def __init__(self, line: Line, number: str, told: Callable[[], None]) -> None:
        self._line, self._number, self._told = line, number, told

    def tell(self, message: dict[str, Any]) -> "asyncio.Future[None]":
        asyncio.get_running_loop().call_soon(self._told)
        return self._line.tell(message | {"panel": self._number})

    def dismiss(self, why: str, door: bool = False) -> None:
        self._line.dismiss(why, door)
