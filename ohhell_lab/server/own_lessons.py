"""The notebooks in a teacher's `my-lessons` folder, each read again when it is saved."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..course.lessons import Checklist
from ..draw.markup import Markup
from ..rules.errors import OhHellError
from ..rules.showing.words import count
from ..storage.folder import files_in
from ..storage.home import MY_LESSONS
from .articles import Article
from .own_article import own_article


class OwnLessons:
    """A teacher's lessons as the server has them now. With no folder, there are none."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._saved: dict[Path, str] = {}  # when each was last saved, and its size
        self._articles: dict[Path, Article] = {}
        self._told: dict[str, Checklist] = {}

    def _look(self) -> None:
        saved = {}
        for path in files_in(self._folder, "*.ipynb") if self._folder else ():
            with suppress(OSError):  # it may just have been moved
                found = path.stat()
                saved[path] = f"{found.st_mtime_ns}-{found.st_size}"
        self._articles = {
            path: self._articles[path] if self._saved.get(path) == when else self._read(path, when)
            for path, when in saved.items()
        }
        self._saved = saved

    def _read(self, path: Path, edition: str) -> Article:
        """A save that changes nothing on the page keeps its edition, and so disturbs no pupil."""
        try:
            fresh = own_article(path)
        except OhHellError as error:
            file = f"{MY_LESSONS}/{path.name}"
            lesson = Checklist(file, path.stem, notes=(str(error),), is_served=False)
            return Article(path.stem, Markup(), {}, lesson)
        before = self._articles.get(path)
        if before and (before.html, before.calls) == (fresh.html, fresh.calls):
            edition = before.edition
        return replace(fresh, edition=edition)

    def article(self, name: str) -> Article | None:
        """By its name in an address, such as "my-lessons/Aces"."""
        self._look()
        for each in self._articles.values():
            if each.lesson and each.lesson.is_served and each.lesson.file == f"{name}.ipynb":
                return each
        return None

    def checklists(self) -> dict[str, Checklist]:
        """By file, as they were at the last look."""
        return {each.lesson.file: each.lesson for each in self._articles.values() if each.lesson}

    def news(self) -> list[str]:
        """For the teacher's terminal: each lesson that is new or has changed, with its notes."""
        self._look()
        before, self._told = self._told, self.checklists()
        lines = []
        for file, lesson in self._told.items():
            if lesson != before.get(file):
                served = f"is served, with {count(len(lesson.labels), 'thing')} to do."
                lines.append(f"{file} {served if lesson.is_served else 'is not served.'}")
                lines += [f"  {note}" for note in lesson.notes]
        return lines
