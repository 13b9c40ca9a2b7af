"""A page to read, print or keep."""

import re
from pathlib import Path

from ..classroom.duplicate import Duplicate
from ..course import worksheets
from ..course.lessons import LESSONS
from ..draw import crib as crib_page
from ..draw import handouts
from ..draw import key as key_page
from ..draw.markup import Drawing, Markup, joined, note
from ..draw.paper import Paper
from ..draw.polite import politely
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import plain, whole
from ..rules.reading.named_rules import as_rules
from ..storage import files
from .controls import button, group
from .part import Handout, Panel

_PAGE = rb'(?s)<!doctype html>\s*<html lang="en">.*</style><div class="oh-paper".*</html>\s*'


class Printout(Panel):
    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.paper, self.title = paper, paper.title

    def render(self) -> Markup:
        buttons = button("Print", "print", kind="oh-main"), button("Download", "download")
        return joined(group(buttons), self.alert(), self.paper.shown())

    def picture(self) -> Drawing:
        return note(self.title, 720)

    def save(self, path: str | Path) -> None:
        """Write it as an HTML file, which may replace an earlier printout but nothing else."""
        if files.as_path(path).suffix.lower() == ".pdf":
            raise files.FileError(
                f"A printout is a web page, so {path} would not open: end its name in .html. "
                "A browser can then print it as a PDF."
            )
        files.save(path, self.paper.file().encode(), _unlike_a_printout)

    def on_print(self, _: str) -> Handout:
        return Handout(self.paper.file())

    def on_download(self, _: str) -> Handout:
        name = "-".join(politely(self.title).lower().split())
        return Handout(self.paper.file(), f"{name}.html")


def _unlike_a_printout(content: bytes) -> str | None:
    return None if re.fullmatch(_PAGE, content) else "is not a printout from Oh Hell Lab"


def crib(rules: Rules | str = CLASSIC) -> Printout:
    """A table's rules, a bidding guide for it and a glossary, to print."""
    return Printout(crib_page.crib(as_rules(rules)))


def answer_key(lesson: int | None = None) -> Printout:
    """The answer to every exercise, claim, worked hand and puzzle, or to those of one lesson."""
    if lesson is None:
        return Printout(key_page.answer_key(LESSONS))
    return Printout(
        key_page.answer_key([LESSONS[whole(lesson, "The lesson", 0, len(LESSONS) - 1)]])
    )


def worksheet(plan: str, seed: int | None = None, *, key: bool = False) -> Printout:
    """With its exit quiz, for "club-evening", "probability" or "monte-carlo". Or its key."""
    key = plain(key)
    if key and seed is None:
        raise OhHellError("A key belongs to one sheet: give the number on that sheet as seed=.")
    page = handouts.key_page if key else handouts.worksheet_page
    return Printout(page(worksheets.worksheet(plan, seed)))


def real_deals(number: int | None = None) -> Printout:
    """The duplicate of that deal number, to lay out with real cards."""
    return Printout(handouts.deals_page(Duplicate.numbered(number)))
