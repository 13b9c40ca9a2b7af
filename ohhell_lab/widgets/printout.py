"""A page to read, print or keep."""

from pathlib import Path
from typing import Any

from ..course.lessons import LESSONS
from ..draw import crib as crib_page
from ..draw import key
from ..draw.markup import Markup, joined
from ..draw.paper import Paper
from ..rules.errors import whole
from ..storage.files import as_path, write_atomically
from .controls import button, group
from .panel import Panel


class Printout(Panel):
    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.paper, self.title = paper, paper.title
        self.refresh()

    def render(self) -> Markup:
        buttons = button("Print", "print", kind="oh-main"), button("Download", "download")
        return joined(group(buttons), self.alert(), self.paper.shown())

    def stored(self) -> dict[str, Any]:
        return {"text/html": str(self.paper.shown())}

    def save(self, path: str | Path) -> None:
        """Write it as an HTML file."""
        write_atomically(as_path(path), self.paper.file().encode())

    def on_print(self, _: str) -> None:
        self.print(self.paper.file())

    def on_download(self, _: str) -> None:
        self.download(f"{'-'.join(self.title.lower().split())}.html", self.paper.file())


def crib() -> Printout:
    """The rules, a bidding guide and a glossary, on one page."""
    return Printout(crib_page.crib())


def answer_key(lesson: int | None = None) -> Printout:
    """The answer to every exercise and claim, or to those of one lesson."""
    if lesson is None:
        return Printout(key.answer_key(LESSONS))
    return Printout(key.answer_key([LESSONS[whole(lesson, "The lesson", 0, len(LESSONS) - 1)]]))
