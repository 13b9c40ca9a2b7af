"""The lessons as pages under /lessons/."""

from functools import cache
from typing import TYPE_CHECKING

from tornado.web import HTTPError

from ..course.lessons import address
from ..draw.markup import Markup, joined, tag
from ..draw.polite import politely
from ..storage.shipped import NOTEBOOKS
from .articles import CONTENTS, NAMES, READABLE, article
from .handlers import STATIC, PageHandler, PanelSocket, Unwelcome

if TYPE_CHECKING:
    from .door import Door


class LessonPage(PageHandler):
    mount: "Door"

    def get(self, name: str) -> None:
        if name not in NAMES:
            raise HTTPError(404)
        try:
            self.mount.learner_of(self)
        except Unwelcome:
            return self.redirect("/")
        shown = article(name)
        self.title = shown.title
        footing = tag("div", data_socket=f"/lessons/socket/{name}", class_="footing")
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


class NotebookFile(PageHandler):
    def get(self, file: str) -> None:
        if file not in READABLE:
            raise HTTPError(404)
        self.set_header("Content-Type", "application/x-ipynb+json")
        self.set_header("Content-Disposition", "attachment")
        self.finish(politely((NOTEBOOKS / file).read_text("utf-8")))


LESSON_ROUTES: list[tuple[str, type]] = [
    ("/lessons/socket/(.*)", PanelSocket),
    (r"/lessons/(.+\.ipynb)", NotebookFile),
    ("/lessons/?(.*)", LessonPage),
]
