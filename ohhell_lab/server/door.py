"""The one door, behind which are the lessons. As it is here, it asks for no name or code."""

import re
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from tornado.web import RequestHandler

from ..panels.lessons.learner import Learner
from ..rules.errors import OhHellError
from .articles import NAMES, Article, article
from .handlers import COOKIE, PageHandler, Unwelcome
from .lesson_visit import LessonVisit
from .lessons import LESSON_ROUTES
from .own_lessons import OwnLessons
from .serving import Mount, Routes, Server, Who
from .visit import Visit

MOST_READERS = 200
HELD_SECONDS = 120  # a place waits this long for somebody who has lost the connection
CHANGED = "This lesson has been changed. Open it again: all that you have done is kept."
NEEDS_A_COOKIE = "The lessons need a cookie, to keep your progress. Allow it, and come back."


class Door(Mount):
    """A cookie finds each learner's progress, which is kept in `folder`."""

    home = ""  # the wording of a link to "/", where there is more than lessons
    cap = MOST_READERS
    full = "This computer serves {} readers at a time, and is full."

    def __init__(self, server: Server, folder: Path, front: Routes | None = None) -> None:
        super().__init__(server, [*(front or [("/", FrontPage)]), *LESSON_ROUTES])
        self.folder = folder
        self.keys: dict[str, str] = {}  # those that go in its links
        self.own_lessons = OwnLessons()

    def serve_own_lessons(self, folder: Path) -> None:
        """A teacher's notebooks, beside ours."""
        self.own_lessons = OwnLessons(folder)

    def article(self, name: str) -> Article | None:
        own = self.own_lessons.article(name)  # for our pages too, whose map lists any just saved
        return article(name) if name in NAMES else own

    def learner_of(self, request: RequestHandler) -> tuple[Who, Learner]:
        """Whose the request is. Raises an OhHellError that says why they may not read."""
        token = request.get_cookie("reader", "")
        if not re.fullmatch("[0-9a-f]{32}", token):
            if not isinstance(request, PageHandler):
                raise Unwelcome(NEEDS_A_COOKIE)
            token = token_hex(16)
        # An error may name the folder on a screen, so its name must not give the cookie away.
        self.check_the_cap(name := sha256(token.encode()).hexdigest()[:16])
        if isinstance(request, PageHandler):
            request.set_cookie("reader", token, **COOKIE)
        return name, Learner(self.folder / name)

    def check_the_cap(self, who: Who) -> None:
        if who not in (present := self.present(HELD_SECONDS)) and len(present) >= self.cap:
            advice = "Share a screen with a neighbour, or wait until somebody has left."
            raise OhHellError(f"{self.full.format(self.cap)} {advice}")

    def visit_for(self, socket: RequestHandler, page: str) -> Visit:
        who, learner = self.learner_of(socket)
        if not (lesson := self.article(name := socket.path_args[0])):
            raise Unwelcome("There is no such lesson.")
        # Its panels go by their places on the page, which a change may have moved.
        if socket.get_argument("edition", lesson.edition) != lesson.edition:
            raise Unwelcome(CHANGED)
        earlier = self.visits.get(who, {}).get(name)
        if isinstance(earlier, LessonVisit) and earlier.edition != lesson.edition:
            self.visits[who].pop(name).dismiss(CHANGED)
        learner = replace(learner, own_lessons=self.own_lessons.checklists)
        return self.visit(who, name, lambda: LessonVisit(lesson, learner, self.server.workers))

    def watch(self) -> None:
        if self.server.is_ready:  # so that this comes under the links, and not off the screen
            for line in self.own_lessons.news():
                print(line, flush=True)
        super().watch()

    def look(self, who: Who, name: str, visit: Visit) -> None:
        """Nobody else changes a lesson."""


class FrontPage(PageHandler):
    def get(self) -> None:
        self.redirect("/lessons/")
