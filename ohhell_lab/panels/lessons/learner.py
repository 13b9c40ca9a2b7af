"""Somebody who takes the lessons as web pages, on a server whose own folder is not theirs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...course.lessons import Checklist
from ...course.marks import Try
from ...storage.folder import GameFolder
from ...storage.progress import Progress


@dataclass(frozen=True)
class Learner:
    """A person who uses the lessons' panels on a server. `tried` hears of their work.

    Their panels read and write nothing outside `folder`, which is made when it is needed.
    """

    folder: Path
    tried: Callable[[Try], object] = field(default=lambda _: None, compare=False)
    is_practising: bool = False  # then nothing counts towards their progress
    lesson: Checklist | None = None  # the one whose page they are on
    own_lessons: Callable[[], Mapping[str, Checklist]] = dict  # their teacher's, by file

    @property
    def progress(self) -> Progress:
        return Progress(self.folder)

    @property
    def games(self) -> GameFolder:
        return GameFolder(self.folder / "saved-games")
