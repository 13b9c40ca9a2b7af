"""The one door, behind which are the lessons. As it is here, it asks for no name or code."""

import re
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from tornado.web import RequestHandler

from ..panels.lessons.learner import Learner
from ..rules.errors import OhHellError
from .articles import NAMES, article
from .handlers import COOKIE, PageHandler, Unwelcome
from .lesson_visit import LessonVisit
from .lessons import LESSON_ROUTES
from .serving import Mount, Routes, Server, Who
from .visit import Visit

MOST_READERS = 200
HELD_SECONDS = 120  # a place waits this long for somebody who has lost the connection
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
        if (name := socket.path_args[0]) not in NAMES:
            raise Unwelcome("There is no such lesson.")
        (who, learner), workers = self.learner_of(socket), self.server.workers
        return self.visit(who, name, lambda: LessonVisit(article(name), learner, workers))

    def look(self, who: Who, name: str, visit: Visit) -> None:
        """Nobody else changes a lesson."""


class FrontPage(PageHandler):
    def get(self) -> None:
        self.redirect("/lessons/")
