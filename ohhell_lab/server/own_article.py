"""A teacher's notebook as a lesson's page: what pupils are sent, and what the teacher is told."""

import json
import mimetypes
import re
from base64 import b64encode
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

from ..course import cells
from ..course.cells import NeedsPython, NotebookCell, Panels, Prose, SavedOutput, StoredCell
from ..course.lessons import LABELS, TEST_STEPS, THEME_STEPS, Checklist
from ..course.plain_values import PanelCall, PlainValues
from ..course.question import Question
from ..course.withheld import imports_in, withheld
from ..panels.lessons.learner import Learner
from ..panels.lessons.live import LIVE, NEVER_LIVE, live
from ..panels.lessons.puzzle import StoredPuzzles
from ..panels.lessons.step import Step
from ..rules.errors import OhHellError
from ..storage.files import FileError, read_bytes
from ..storage.home import MY_LESSONS
from .articles import IMAGE_TYPES, Article, Typesetter

SOLUTIONS = re.compile("BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")  # nbgrader's marks
KERNEL = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
NUMBERED = {"question": "Question", "exercise": "Question", "puzzle": "Puzzle"}
NOT_PLAIN = (
    "is not live, since only running it would tell {}. A live panel is the cell's last line, with "
    "its numbers and words written out."
)


def own_article(path: Path) -> Article:
    """Raises an OhHellError that says why the notebook has no page."""
    content = read_bytes(path)
    try:
        stored = json.loads(content)["cells"]
        if any(SOLUTIONS.search(cells.source_of(cell)) for cell in stored):
            raise FileError("It holds nbgrader's solutions or hidden tests: keep it elsewhere.")
        with TemporaryDirectory() as nobodys:
            return OwnReading(path, Path(nobodys)).article(stored)
    except OhHellError:
        raise
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise FileError("It is not a whole notebook: save it again in Jupyter.") from error


class OwnReading:
    """One reading of a teacher's notebook, from its first cell to its last."""

    def __init__(self, path: Path, spare_folder: Path) -> None:
        """Each panel is made once, for a learner whose folder is the spare one."""
        self._path = path
        self._file = f"{MY_LESSONS}/{path.name}"
        self._learner = Learner(spare_folder, lesson=Checklist(self._file, ""))
        self._page = Typesetter(self._file, self._picture_at)
        self._steps: dict[str, Question | None] = {}
        self._extras: dict[str, str] = {}
        self._notes: list[str] = []
        self._download: list[dict[str, Any]] = []
        self._number = 0  # of the cell in hand

    def article(self, stored: list[StoredCell]) -> Article:
        code = {n: cells.source_of(c) for n, c in enumerate(stored, 1) if c["cell_type"] == "code"}
        secret = withheld(code)
        names = PlainValues(LIVE | NEVER_LIVE)
        for number, each in enumerate(stored, 1):
            self._number = number
            if cell := cells.read_cell(each, names):
                # A cell that failed may be a question whose name was mistyped.
                is_secret = number in secret or _has_failed(each)
                self._page.add(self._for_pupils(cell, each, is_secret))
                self._add_to_the_download(cell, each, is_secret)
        return self._finished()

    def _finished(self) -> Article:
        page = self._page
        called = {call.name for call in page.calls.values()}
        checklist = Checklist(
            self._file,
            page.title,
            labels=_labels(list(self._steps)),
            questions={step: asked for step, asked in self._steps.items() if asked},
            has_practice="practice" in called,
            notes=tuple(self._notes),
            extras=self._extras | (TEST_STEPS if "self_test" in called else {}),
        )
        notebook = {"cells": self._download, "metadata": KERNEL, "nbformat": 4, "nbformat_minor": 4}
        return Article(page.title, page.html, page.calls, checklist, json.dumps(notebook, indent=1))

    def _note(self, words: str) -> None:
        under = "".join(f", under “{heading}”," for heading in self._page.headings[-1:])
        self._notes.append(f"Cell {self._number}{under} {words}")

    def _for_pupils(self, cell: NotebookCell, stored: StoredCell, is_secret: bool) -> NotebookCell:
        match cell:
            case Panels(calls, has_others):
                shown = list(filter(cells.is_for_readers, stored["outputs"]))
                if has_others or len(shown) > len(calls):
                    self._note("has more than its last panel. Give the rest a cell of its own.")
                working = tuple(filter(self._works, calls))
                return Panels(working) if working else NeedsPython("", None)
            case NeedsPython(_, exercise, unread):
                why = NOT_PLAIN.format(f"what {unread:.40} is" if unread else "what it shows")
                self._note("is in Python, so it is not live." if exercise else why)
                return NeedsPython("", None) if is_secret else cell
            case SavedOutput(_, outputs):
                if _has_failed(stored):
                    self._note("stopped with an error, so it is left out. Mend it and run it.")
                    return SavedOutput("", ())
                if not (outputs or stored.get("execution_count")):
                    self._note("has not been run, so it shows nothing. Run it and save.")
                return self._without_answers(cell) if is_secret else cell
        return cell

    def _works(self, call: PanelCall) -> bool:
        """Can the panel be made? No pupil should be the first to find that it cannot."""
        try:
            panel = live(call, self._learner)
        except Exception as error:
            self._note(f"is not live. {_refusal(call, error)}")
            return False
        steps = panel.to_do() if isinstance(panel, Step) else {}
        if call.name == "question" and steps.keys() & self._steps.keys():
            self._note("is not live. It repeats a question, or a name: give it its own name=.")
            return False
        self._steps |= steps
        if isinstance(panel, StoredPuzzles):  # whose menu has every theme
            self._extras |= THEME_STEPS
        return True

    def _without_answers(self, cell: SavedOutput) -> SavedOutput:
        pictures = tuple(each for each in cell.outputs if each.keys() & IMAGE_TYPES)
        if pictures != cell.outputs:
            self._note("shares a variable with a question, so what it prints is kept from pupils.")
        return SavedOutput("", pictures)

    def _picture_at(self, source: str) -> str | None:
        """A picture that is in the notebook's folder goes into the page itself."""
        folder = self._path.parent.resolve()
        with suppress(OSError, ValueError):
            path = (folder / unquote(source)).resolve()
            kind, _ = mimetypes.guess_type(path)
            if kind in IMAGE_TYPES and path.is_relative_to(folder):
                return f"data:{kind};base64,{b64encode(read_bytes(path)).decode()}"
        self._note(f"has a picture that is not in {MY_LESSONS}. Put it there, or paste it in.")
        return None

    def _add_to_the_download(self, cell: NotebookCell, stored: StoredCell, is_secret: bool) -> None:
        """Each cell is made anew, since outputs and metadata may hold a panel that was answered."""
        if isinstance(cell, Prose):
            self._add_text(cell.markdown, attachments=cell.attachments)
            return
        source = cells.source_of(stored)
        if code := imports_in(source) if is_secret else source:
            blank: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
            self._download.append({"cell_type": "code", "source": code} | blank)
        if is_secret:
            self._add_text("*This part is only on the lesson’s page.*")

    def _add_text(self, markdown: str, **more: object) -> None:
        self._download.append({"cell_type": "markdown", "source": markdown, "metadata": {}} | more)


def _has_failed(stored: StoredCell) -> bool:
    return any(output["output_type"] == "error" for output in stored.get("outputs", ()))


def _refusal(call: PanelCall, error: Exception) -> str:
    if isinstance(error, OhHellError):
        return str(error)
    complaint = str(error).rpartition("() ")[2]  # less the name of our own function
    return f"On a page, oh.{call.name} cannot take those arguments: {complaint}."


def _labels(steps: list[str]) -> dict[str, str]:
    """Questions, ours and the teacher's alike, are numbered down the page. So are puzzles."""
    counted = Counter[str]()
    labels = {}
    for step in steps:
        if kind := NUMBERED.get(step.split()[0]):
            counted[kind] += 1
            labels[step] = f"{kind} {counted[kind]}"
        else:
            labels[step] = LABELS.get(step, step)
    return labels
