"""A club's folder of nights: which is in play, which are the same game, and which were removed."""

import re
from collections.abc import Hashable
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import count
from pathlib import Path

from ..storage import files
from ..storage.disk import cause_of
from ..storage.files import FileError
from ..storage.folder import GameFolder
from .night import Night
from .pad import ScorePad

IN_PLAY, REMOVED = ".in-play", ".removed"  # hidden, so that a season passes them by


def keep(pad: ScorePad, folder: GameFolder) -> None:
    """Save the pad of a game on the screen. If it was kept earlier today, it has that file."""
    for path in sorted(folder.folder.absolute().glob(f"{date.today()}*.json")):
        night = night_in(path)
        if night and (night.source, night.rounds) == (pad.night.source, pad.rounds):
            return pad.take_over(ScorePad.open(path))
    return pad.save(folder.dated_path(date.today()))


def night_in(path: Path) -> Night | None:
    """None if it cannot be read."""
    with suppress(OSError, FileError):
        return _night_in(path, (stat := path.stat()).st_mtime_ns, stat.st_size)
    return None


@lru_cache(2_000)
def _night_in(path: Path, *version: int) -> Night:
    return ScorePad.open(path).night


def day_of(path: Path) -> date:
    """When it was started, if its name says; or else when it was last written."""
    with suppress(ValueError):
        return date.fromisoformat(path.name[:10])
    return date.fromtimestamp(path.stat().st_mtime)


class NightFolder(GameFolder):
    def __init__(self, folder: str | Path) -> None:
        super().__init__(folder)
        self.folder = self.folder.absolute()

    @property
    def in_play(self) -> Path | None:
        """The night that was last started or scored in. Failing that, the last one written."""
        with suppress(OSError, ValueError):
            if (named := self.folder / (self.folder / IN_PLAY).read_text("utf-8")).is_file():
                return named
        return next(iter(self.games()), None)

    @in_play.setter
    def in_play(self, path: Path) -> None:
        files.write_atomically(self.folder / IN_PLAY, path.name.encode())

    def add(self, pad: ScorePad) -> None:
        pad.save(self.dated_path(date.today()))

    def play_on(self, pad: ScorePad) -> None:
        if pad.file is None:
            self.add(pad)
        if pad.file and pad.file.parent == self.folder:
            self.in_play = pad.file

    def nights(self) -> list[Path]:
        """The latest to be started comes first."""

        def started(path: Path) -> tuple[date, list[int]]:
            return day_of(path), [int(number) for number in re.findall(r"\d+", path.stem)]

        return sorted(self.games(), key=started, reverse=True)

    def by_fingerprint(self) -> dict[Hashable, Path]:
        """Where each game is kept. Of two copies, the one that was written last."""
        found: dict[Hashable, Path] = {}
        for path in self.games():
            if night := night_in(path):
                found.setdefault(night.fingerprint, path)
        return found

    @property
    def removed(self) -> "NightFolder":
        return NightFolder(self.folder / REMOVED)

    def move(self, name: str, to: "NightFolder") -> Path:
        """Never over another file. Returns where the night was."""
        path = self.folder / Path(name).name
        spare = (to.folder / f"{path.stem}{f' ({n})' if n else ''}.json" for n in count())
        with files.locked(to.folder / path.name):
            try:
                path.rename(next(each for each in spare if not each.exists()))
            except OSError as error:
                raise FileError(
                    f"{path.name} cannot be moved because {cause_of(error)}."
                ) from error
        return path
