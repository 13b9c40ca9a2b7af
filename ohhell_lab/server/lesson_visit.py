"""One learner at one lesson: many panels, which share one connection."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..panels.lessons.learner import Learner
from ..panels.lessons.lesson_progress import LessonProgress
from ..panels.lessons.live import live
from ..panels.screen import Message
from .articles import Article
from .visit import BrowserSocket, Visit
from .workers import WorkQueue


class LessonVisit(Visit):
    """One learner's visit to a lesson page, with a panel for each live cell.

    Each of those has a `Visit` of its own, so that a tap redraws only that one. This visit's
    panel is the learner's progress, at the foot of the page.
    """

    def __init__(self, article: Article, learner: Learner, workers: WorkQueue) -> None:
        learner = replace(learner, lesson=article.lesson)
        super().__init__(LessonProgress(learner), workers)
        self.edition = article.edition
        self._calls = article.calls
        self._learner = learner
        self._panels: dict[str, Visit] = {}  # each is made when the page first asks for it

    def connect(self, socket: BrowserSocket, page: str) -> None:
        super().connect(socket, page)
        for number in self._panels:
            self._join(number, socket)

    def _join(self, number: str, socket: BrowserSocket) -> None:
        self._panels[number].connect(_PanelChannel(socket, number, self._after_a_frame), self.page)

    def disconnect(self, socket: BrowserSocket) -> None:
        if socket is self.socket:
            for visit in self._panels.values():
                if visit.socket:
                    visit.disconnect(visit.socket)
        super().disconnect(socket)

    def receive(self, message: Message, upload: bytes | None) -> None:
        number = str(message.get("panel"))
        if number not in self._calls:
            return super().receive(message, None)
        if number not in self._panels and self.socket:
            self._panels[number] = Visit(live(self._calls[number], self._learner), self._workers)
            self._join(number, self.socket)
        self._panels[number].receive(message, upload)
        self.tapped = max(self.tapped, self._panels[number].tapped)

    def _after_a_frame(self) -> None:
        """Let the panels that show progress catch up, since a step may just have been done."""
        for visit in (self, *self._panels.values()):
            if visit.screen.panel.watches:
                visit.look()


class _PanelChannel:
    """One panel's share of the socket."""

    def __init__(self, socket: BrowserSocket, number: str, told: Callable[[], None]) -> None:
        self._socket = socket
        self._number = number
        self._told = told

    def tell(self, message: dict[str, Any]) -> "asyncio.Future[None]":
        asyncio.get_running_loop().call_soon(self._told)
        return self._socket.tell(message | {"panel": self._number})

    def dismiss(self, why: str, door: bool = False) -> None:
        self._socket.dismiss(why, door)
