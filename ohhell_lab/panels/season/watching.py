"""A folder's season, kept up to date for everybody who is looking at it."""

from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from time import monotonic

from ...club import spellings
from ...club.keeping import season_files
from ...club.report import Report, report
from ...rules.house import Rules
from ..part import Job, Urgency


class WatchedSeason:
    """A folder's season, which is added up again whenever its files change.

    `rules` score the sheets. The folder is looked at once in `rest` seconds at most.
    """

    def __init__(
        self, folder: Path, rules: Rules, or_sample: bool = False, rest: float = 0
    ) -> None:
        self.folder = folder.absolute()
        self.report: Report | None = None
        self._work = partial(report, self.folder, rules, or_sample)
        self._rest = rest
        self._looked = -inf
        self._on_disk: list[object] = []
        self._reported: list[object] | None = None

    def look(self, at_once: bool = False) -> object:
        """Returns something that differs whenever the files or the report do."""
        if at_once or monotonic() - self._looked >= self._rest:
            self._looked, self._on_disk = monotonic(), []
            for path in (*season_files(self.folder).values(), self.folder / spellings.FILE):
                with suppress(OSError):
                    stat = path.stat()
                    self._on_disk.append((path, stat.st_mtime_ns, stat.st_size, stat.st_ino))
        return self._on_disk, self._reported

    def job(self) -> Job | None:
        if self._reported == self._on_disk:
            return None
        return Job(self._work, partial(self._take, self._on_disk), Urgency.FIRST_ANSWER)

    def _take(self, of_files: list[object], made: Report) -> None:
        self._reported, self.report = of_files, made
