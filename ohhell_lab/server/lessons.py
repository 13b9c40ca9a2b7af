"""The lessons as pages under /lessons/."""

from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote

from tornado.web import HTTPError

from ..course.lessons import address
from ..draw.markup import Markup, joined, tag
from ..draw.polite import politely
from ..storage.home import MY_LESSONS
from .articles import CONTENTS
from .handlers import STATIC, PageHandler, PanelSocket, Unwelcome

if TYPE_CHECKING:
    from .door import Door


class LessonHandler(PageHandler):
    """Answers only those who may read the lessons now."""

    mount: "Door"

    def prepare(self) -> None:
        try:
            self.mount.learner_of(self)
        except Unwelcome:
            self.redirect("/")


class LessonPage(LessonHandler):
    def get(self, name: str) -> None:
        shown = self.mount.article(name)
        if not shown and name.startswith(f"{MY_LESSONS}/"):  # the teacher has moved or renamed it
            return self.redirect(address(CONTENTS))
        if not shown:
            raise HTTPError(404)
        self.title = shown.title
        socket = f"/lessons/socket/{quote(name)}"
        footing = tag("div", data_socket=socket, data_edition=shown.edition, class_="footing")
        needs = tag("noscript", "The exercises on this page need JavaScript.")
        body = joined(
            tag("nav", self._ways_out(name), aria_label="Course"),
            tag("main", needs, shown.html, footing, class_="lesson"),
            tag("nav", self._ways_out(name), aria_label="Course, again"),
        )
        self.article(body, _style())

    def _ways_out(self, name: str) -> Markup:
        return joined(
            self.mount.home and tag("a", self.mount.home, href="/"),
            name != CONTENTS and tag("a", "All the lessons", href=address(CONTENTS)),
        )


@cache
def _style() -> str:
    return (STATIC / "lesson.css").read_text("utf-8")


class NotebookFile(LessonHandler):
    def get(self, name: str) -> None:
        if not ((shown := self.mount.article(name)) and shown.download):
            raise HTTPError(404)
        self.set_header("Content-Type", "application/x-ipynb+json")
        self.set_header("Content-Disposition", "attachment")
        self.finish(politely(shown.download))


LESSON_ROUTES: list[tuple[str, type]] = [
    ("/lessons/socket/(.*)", PanelSocket),
    (r"/lessons/(.+)\.ipynb", NotebookFile),
    ("/lessons/?(.*)", LessonPage),
]
