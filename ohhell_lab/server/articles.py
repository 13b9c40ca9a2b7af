"""A notebook as HTML that is the same for everybody, with a place for each panel."""

import json
import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from urllib.parse import quote, unquote

from ..course.cells import NeedsPython, NotebookCell, Output, Panels, Prose, SavedOutput, cells
from ..course.exercises import EXERCISES, label_of
from ..course.lessons import ELSEWHERE, LESSONS, PATHS, PLAYERS_PATH, READABLE, Checklist, address
from ..course.plain_values import PanelCall
from ..course.task import Task
from ..draw.markup import Markup, joined, tag
from ..draw.polite import politely
from ..draw.prose import headings_in, made_safe, prose
from ..panels.lessons.live import LIVE
from ..storage.shipped import NOTEBOOKS

CONTENTS = ""  # the name of the page that lists the others
NAMES = {CONTENTS, *(file.removesuffix(".ipynb") for file in (*READABLE, *ELSEWHERE))}
WIDEST_COLUMNS = 56  # letters. Printed lines that are any longer are sentences, which may wrap
FOR_PLAYERS = {  # whose words are about what the code shows, until they come to METHOD
    *(LESSONS[number].file for number in PATHS[PLAYERS_PATH]),
    *(file for file in READABLE if file in ELSEWHERE),
}
METHOD = "How we measured it"
ONLY_DRAWS = re.compile(r"oh\.(hand|playing_picture)\([^()]*\)")
SVG = "image/svg+xml"
IMAGE_TYPES = SVG, "image/png", "image/jpeg", "image/gif", "image/webp"
WELCOME = """# Oh Hell Lab

Learn the card game by playing it. If it is new to you, begin with
[Start here](00-start-here.ipynb). What you have done is remembered for this browser."""
NOT_A_PAGE = """# {title}

{about}. This is a notebook, and has no page here. On a computer that has Oh Hell Lab, it is
`{file}` among the course’s files."""


@dataclass(frozen=True)
class Article:
    """A lesson's page."""

    title: str
    html: Markup
    calls: dict[str, PanelCall]  # by the `data-panel` of their places
    lesson: Checklist | None
    download: str = ""  # the notebook, as a reader may have it
    edition: str = ""  # it changes when a teacher changes their notebook


@cache
def article(name: str) -> Article:
    """One of ours. `name` is one of NAMES: a notebook's, without its suffix."""
    file = f"{name}.ipynb"
    notebook = (NOTEBOOKS / file).read_text("utf-8") if file in READABLE else ""
    page = Typesetter(file)
    for cell in cells(json.loads(notebook), LIVE) if notebook else _in_place_of(file):
        page.add(cell)
    lesson = next((lesson.checklist for lesson in LESSONS if lesson.file == file), None)
    return Article(page.title, page.html, page.calls, lesson, notebook)


def _in_place_of(file: str) -> list[NotebookCell]:
    if file in ELSEWHERE:
        title, about = ELSEWHERE[file]
        return [Prose(NOT_A_PAGE.format(title=title, about=about, file=file))]
    return [Prose(WELCOME), Panels((PanelCall("course_map", (), {}),))]


class Typesetter:
    """One notebook's page, while it is being made a cell at a time."""

    def __init__(self, file: str, picture_at: Callable[[str], str | None] = lambda _: None) -> None:
        """`picture_at` gives the source for a picture that is not inside the notebook."""
        self._file = file
        self._picture_at = picture_at
        self._pieces: list[Markup] = []
        self.calls: dict[str, PanelCall] = {}
        self.headings: list[str] = []

    @property
    def title(self) -> str:
        return next(iter(self.headings), posixpath.basename(self._file).removesuffix(".ipynb"))

    @property
    def html(self) -> Markup:
        return joined(self._pieces)

    def add(self, cell: NotebookCell) -> None:
        """A cell whose code is blank, or only draws a hand or the picture, has no fold."""
        self._pieces.append(self._shown(cell))

    def _shown(self, cell: NotebookCell) -> Markup:
        match cell:
            case Prose(markdown):
                html = prose(markdown, self._link, partial(self._picture, cell))
                self.headings += headings_in(html)
                return tag("div", html, class_="prose")
            case Panels(calls):
                return joined(map(self._place, calls))
            case SavedOutput():
                return self._stored(cell)
            case NeedsPython():
                return self._pointer(cell)

    def _stored(self, cell: SavedOutput) -> Markup:
        outputs = joined(map(self._output, cell.outputs))
        if not cell.code or ONLY_DRAWS.fullmatch(cell.code):
            return tag("div", outputs, class_="stored")
        changing = tag("p", "It can be changed and run in ", self._notebook(), ".")
        fold = _folded("The code", cell.code, changing)
        if self._file in FOR_PLAYERS and METHOD not in self.headings:
            return tag("div", outputs, fold, class_="stored")
        return tag("div", fold, outputs, class_="stored")

    def _place(self, call: PanelCall) -> Markup:
        self.calls[number := str(len(self.calls))] = call
        return tag("div", data_panel=number, class_="place")

    def _link(self, link: str) -> str | None:
        if re.match("(?i)https?:|mailto:|#", link):
            return link
        path = unquote(link.partition("#")[0])
        file = posixpath.normpath(posixpath.join(posixpath.dirname(self._file), path))
        return address(file) if file.endswith(".ipynb") else None

    def _picture(self, cell: Prose | None, source: str) -> str | None:
        if source.startswith("data:image/"):
            return source
        name = unquote(source).removeprefix("attachment:")
        pasted = cell.attachments.get(name) if cell else None
        return _source(pasted) if pasted else self._picture_at(source)

    def _notebook(self) -> Markup:
        link = tag("a", "this lesson’s notebook", href=f"{address(self._file)}.ipynb", download="")
        return joined(link, " on a computer that has Oh Hell Lab")

    def _output(self, by_type: Output) -> Markup:
        words = by_type.get("text/plain", "")
        picture = partial(self._picture, None)
        if source := _source(by_type):
            return tag("img", src=source, alt=words)
        if html := by_type.get("text/html"):
            return tag("div", made_safe(html, self._link, picture), class_="wide", tabindex=0)
        if markdown := by_type.get("text/markdown") or by_type.get("text/latex"):
            return prose(markdown, self._link, picture)
        sentences = any(len(line) > WIDEST_COLUMNS for line in words.splitlines())
        return _typed(words, "sentences" if sentences else None)

    def _pointer(self, cell: NeedsPython) -> Markup:
        if not cell.code:
            return tag("div", tag("p", "This part is not on the page."), class_="python")
        if isinstance(task := EXERCISES.get(name := cell.exercise or ""), Task):
            return self._worked_for_the_reader(label_of(name), task)
        return tag(
            "div",
            tag("p", "In Python", class_="oh-label"),
            tag("p", "This part works only in ", self._notebook(), ". You can read on without it."),
            _folded("The code", cell.code),
            class_="python",
        )

    def _worked_for_the_reader(self, label: str, task: Task) -> Markup:
        where = tag("p", "It can be done in ", self._notebook(), ".")
        return tag(
            "div",
            tag("p", f"{label} · only to read here", class_="oh-label"),
            tag("p", "The notebook sets this task: ", tag("q", task.prompt)),
            _folded("Our answer", task.solution, tag("p", task.explanation), where),
            class_="python",
        )


def _source(by_type: Output) -> str | None:
    """For an `img`, in which a drawing's scripts cannot run, nor its ids and styles leak out."""
    kind = next((kind for kind in IMAGE_TYPES if kind in by_type), None)
    if kind == SVG and "<" in by_type[SVG]:
        return f"data:{SVG}," + quote(politely(by_type[SVG]), safe=" =:/;,()'")
    return kind and f"data:{kind};base64,{by_type[kind]}"


def _folded(summary: str, code: str, *after: Markup) -> Markup:
    return tag("details", tag("summary", summary), _typed(code), after, class_="code")


def _typed(text: str, kind: str | None = None) -> Markup:
    return tag("pre", text.rstrip(), class_=kind, tabindex=0)  # so that the keyboard can scroll it
