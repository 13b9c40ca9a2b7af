"""A page to read, print or keep."""

from pathlib import Path
from typing import Any

from ..classroom.duplicate import Duplicate
from ..course import worksheets
from ..course.lessons import LESSONS
from ..draw import crib as crib_page
from ..draw import handouts
from ..draw import key as key_page
from ..draw.markup import Markup, joined
from ..draw.paper import Paper
from ..rules.errors import OhHellError, whole
from ..storage.files import as_path, write_atomically
from ..storage.polite import in_force
from .controls import button, group
from .panel import Panel


class Printout(Panel):
    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.paper, self.title = paper, in_force(paper.title)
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
        return Printout(key_page.answer_key(LESSONS))
    return Printout(
        key_page.answer_key([LESSONS[whole(lesson, "The lesson", 0, len(LESSONS) - 1)]])
    )


def worksheet(plan: str, seed: int | None = None, *, key: bool = False) -> Printout:
    """With its exit quiz, for "club-evening", "probability" or "monte-carlo". Or its key."""
    if key and seed is None:
        raise OhHellError("A key belongs to one sheet: give the number on that sheet as seed=.")
    page = handouts.key_page if key else handouts.worksheet_page
    return Printout(page(worksheets.worksheet(plan, seed)))


def real_deals(number: int | None = None) -> Printout:
    """The duplicate of that deal number, to lay out with real cards."""
    return Printout(handouts.deals_page(Duplicate.numbered(number)))
