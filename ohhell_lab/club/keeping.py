"""A club's folder of nights: which is in play, which are kept, and which were removed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import count
from pathlib import Path

from ..storage import files
from ..storage.disk import cause_of
from ..storage.files import FileError
from ..storage.folder import GameFolder, files_in
from .night import Night
from .pad import REMOVED, ScorePad

IN_PLAY = ".in-play"  # hidden, so that a season passes it by


def night_in(path: Path) -> Night | None:
    """None if it cannot be read."""
    with suppress(OSError, FileError):
        return _night_in(path, (stat := path.stat()).st_mtime_ns, stat.st_size)
    return None


@lru_cache(2_000)
def _night_in(path: Path, *version: int) -> Night:
    return ScorePad.open(path).night


def season_files(folder: Path) -> dict[str, Path]:
    """The files in a folder and its subfolders, by their names within it, less the hidden ones."""
    return {path.relative_to(folder).as_posix(): path for path in files_in(folder, "**/*")}


class NightFolder(GameFolder):
    """A club's folder of nights."""

    def __init__(self, folder: str | Path) -> None:
        super().__init__(folder)
        self.folder = self.folder.absolute()

    @property
    def in_play(self) -> Path | None:
        """The night that was last started or scored in. Failing that, the last one written."""
        with suppress(OSError, ValueError):
            name = (self.folder / IN_PLAY).read_text("utf-8")
            if (self.folder / name).is_file():
                return self.folder / name
            if (self.folder / REMOVED / name).is_file():
                return None
        return next(iter(self.games()), None)

    def play_on(self, pad: ScorePad) -> None:
        if pad.file is None:
            self._add(pad, date.today())
        if pad.file and pad.file.parent == self.folder:
            self._mark_in_play(pad.file)

    def _mark_in_play(self, path: Path) -> None:
        files.write_atomically(self.folder / IN_PLAY, path.name.encode())

    def _add(self, pad: ScorePad, day: date | None) -> None:
        """Under a name that no other night has had, so that no pad mistakes it for its own."""
        tonight = self.in_play
        if tonight and (night := night_in(tonight)) and not night.over:
            self._mark_in_play(tonight)  # or the newer file would be taken for it
        stem = pad.night.date or day or "undated"
        names = (f"{stem} game {n}.json" if n > 1 else f"{stem}.json" for n in count(1))
        folders = self.folder, self.folder / REMOVED
        name = next(n for n in names if not any((folder / n).exists() for folder in folders))
        pad.save(self.folder / name)

    def keep_from_screen(self, pad: ScorePad) -> None:
        """Save the pad of a game on the screen. If it was kept earlier today, it has that file."""
        for path in sorted(self.folder.glob(f"{date.today()}*.json")):
            night = night_in(path)
            if night and (night.source, night.rounds) == (pad.night.source, pad.rounds):
                return pad.take_over(ScorePad.open(path))
        return self._add(pad, date.today())

    def keep_from_sheet(self, night: Night, in_place_of: Path | None = None) -> None:
        """A night that it replaces is one Undo away."""
        if in_place_of is None:
            return self._add(ScorePad.of(night), None)
        kept = ScorePad.open(in_place_of)
        mended = replace(night, pen=kept.night.pen, look=kept.night.look, source=kept.night.source)
        return ScorePad.of(mended).take_over(kept)

    def nights(self) -> list[Path]:
        """The latest comes first. One with no date goes by when it was last written."""

        def played(path: Path) -> tuple[date, list[int]]:
            night = night_in(path)
            day = (night and night.date) or date.fromtimestamp(path.stat().st_mtime)
            return day, [int(number) for number in re.findall(r"\d+", path.stem)]

        return sorted(self.games(), key=played, reverse=True)

    def readable(self) -> dict[Path, Night]:
        """The last to be written comes first."""
        return {path: night for path in self.games() if (night := night_in(path))}

    @property
    def removed(self) -> "NightFolder":
        return NightFolder(self.folder / REMOVED)

    def remove(self, name: str) -> None:
        """It keeps its name, by which a pad that has it open can tell where it went."""
        path = self.folder / Path(name).name
        aside = self.folder / REMOVED / path.name
        if path.exists() and aside.exists():
            _move(aside, aside)
        _move(path, aside)

    def bring_back(self, name: str) -> None:
        path = self.folder / Path(name).name
        _move(self.folder / REMOVED / path.name, path)


def _move(path: Path, wanted: Path) -> None:
    """To that name, or to a spare one if it is taken."""

    def names() -> Iterator[Path]:
        yield wanted
        yield from (wanted.with_stem(f"{wanted.stem} ({n})") for n in count(1))

    with files.locked(wanted):
        try:
            path.rename(next(each for each in names() if not each.exists()))
        except OSError as error:
            raise FileError(f"{path.name} cannot be moved because {cause_of(error)}.") from error
