"""The shipped notebooks as HTML that is the same for everybody, with a place for each panel."""

import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from urllib.parse import quote, urlsplit

from ..course.cells import NeedsPython, NotebookCell, PanelCall, Prose, SavedOutput, cells
from ..course.exercises import exercise
from ..course.lessons import ELSEWHERE, LESSONS, Lesson, address
from ..draw.markup import Markup, joined, tag
from ..draw.polite import politely
from ..draw.prose import prose
from ..panels.lessons.live import LIVE
from ..storage.shipped import NOTEBOOKS

CONTENTS = ""  # the name of the page that lists the others
READABLE = [
    *(lesson.file for lesson in LESSONS),
    *(file for file in ELSEWHERE if file.startswith("practice/")),
]
NAMES = {CONTENTS, *(file.removesuffix(".ipynb") for file in (*READABLE, *ELSEWHERE))}
WIDEST_COLUMNS = 56  # letters. Printed lines that are any longer are sentences, which may wrap
WELCOME = """# Oh Hell Lab

Learn the card game by playing it. If it is new to you, begin with
[Start here](00-start-here.ipynb). What you have done is remembered for this browser."""
NOT_A_PAGE = """# {title}

{about}. This is a notebook, and has no page here. On a computer that has Oh Hell Lab, type `ohhell`
and open `{file}`."""


@dataclass(frozen=True)
class Article:
    title: str
    html: Markup
    calls: dict[str, PanelCall]  # by the `data-panel` of their places
    lesson: Lesson | None


@cache
def article(name: str) -> Article:
    """`name` is one of NAMES: a notebook's, without its suffix."""
    file = f"{name}.ipynb"
    found = _cells(file)
    calls = {str(n): cell for n, cell in enumerate(found) if isinstance(cell, PanelCall)}
    html = joined(_shown(cell, str(n), file) for n, cell in enumerate(found))
    heading = next(cell.markdown for cell in found if isinstance(cell, Prose)).splitlines()[0]
    lesson = next((lesson for lesson in LESSONS if lesson.file == file), None)
    return Article(heading.lstrip("# "), html, calls, lesson)


def _cells(file: str) -> list[NotebookCell]:
    if file in READABLE:
        return list(cells(json.loads((NOTEBOOKS / file).read_bytes()), LIVE))
    if file in ELSEWHERE:
        title, about = ELSEWHERE[file]
        return [Prose(NOT_A_PAGE.format(title=title, about=about, file=file))]
    return [Prose(WELCOME), PanelCall("course_map", (), {})]


def _shown(cell: NotebookCell, number: str, file: str) -> Markup:
    match cell:
        case Prose(markdown):
            return tag("div", prose(markdown, partial(_address_from, file)), class_="prose")
        case PanelCall():
            return tag("div", data_panel=number, class_="place")
        case SavedOutput(code, outputs):
            changing = tag("p", "To change it and run it again, open ", _notebook(file), ".")
            fold = _folded("The code, which has been run for you", code, changing)
            return tag("div", fold, map(_output, outputs), class_="stored")
        case NeedsPython():
            return _pointer(cell, file)


def _address_from(file: str, link: str) -> str:
    if urlsplit(link).scheme:
        return link
    return address(posixpath.normpath(posixpath.join(posixpath.dirname(file), link)))


def _notebook(file: str) -> Markup:
    link = tag("a", "this lesson’s notebook", href=f"/lessons/{file}", download="")
    return joined(link, " on a computer that has Oh Hell Lab")


def _folded(summary: str, code: str, *after: Markup) -> Markup:
    return tag("details", tag("summary", summary), _typed(code), after, class_="code")


def _typed(text: str, kind: str | None = None) -> Markup:
    return tag("pre", text.rstrip(), class_=kind, tabindex=0)  # so that the keyboard can scroll it


def _output(by_type: Mapping[str, str]) -> Markup:
    words = by_type.get("text/plain", "")
    if svg := by_type.get("image/svg+xml"):
        # As an image, since a chart's own ids and styles would leak into the page.
        source = "data:image/svg+xml," + quote(politely(svg), safe=" =:/;,()'")
        return tag("img", src=source, alt=words)
    if html := by_type.get("text/html"):
        table = re.sub(r"(?s)<style scoped>.*?</style>", "", html)
        return tag("div", Markup(table), class_="wide", tabindex=0)
    sentences = any(len(line) > WIDEST_COLUMNS for line in words.splitlines())
    return _typed(words, "sentences" if sentences else None)


def _pointer(cell: NeedsPython, file: str) -> Markup:
    name = cell.exercise
    return tag(
        "div",
        tag("p", f"Exercise {name} · in Python" if name else "In Python", class_="oh-label"),
        name and tag("p", exercise(name).prompt),
        tag("p", "To try it, open ", _notebook(file), ". You can read on without it."),
        _folded("The code", cell.code),
        class_="python",
    )
