"""A folder of saved games, in which saving never overwrites somebody else's game."""

import os
import re
from collections.abc import Callable
from datetime import date
from itertools import count
from pathlib import Path

from .files import FileError, as_path

# What Windows refuses in a file name is refused everywhere, so that saved games can travel.
UNFIT = r'[<>:"/\\|?*\x00-\x1f]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)'


class GameFolder:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder) if str(folder) == "." else as_path(folder)
        self._ours: dict[Path, bytes] = {}  # what this game last wrote to, or read from, each file

    def games(self) -> list[Path]:
        """The saved games, newest first."""
        found = (path for path in self.folder.glob("*.json") if path.is_file())
        return sorted(found, key=lambda path: -path.stat().st_mtime)

    def path_of(self, name: str) -> Path:
        stem = name.strip().removesuffix(".json")
        if not 1 <= len(stem) <= 60 or re.search(UNFIT, stem, re.I):
            raise FileError("Name the game with up to 60 letters, digits and spaces: 'Friday 2'.")
        return self.folder / f"{stem}.json"

    def unused_name(self) -> str:
        return next(name for n in count(1) if not self.path_of(name := f"game {n}").exists())

    def dated_path(self, day: date) -> Path:
        paths = (self.path_of(f"{day}" + f" game {n}" * (n > 1)) for n in count(1))
        return next(path for path in paths if not path.exists())

    def list_after(self, path: Path, newer: Path) -> None:
        moment = newer.stat().st_mtime - 2  # some disks keep times only to two seconds
        os.utime(path, (moment, moment))

    def save(self, name: str, write: Callable[[Path], None]) -> Path:
        path = self.path_of(name)
        if path.exists() and (path not in self._ours or path.read_bytes() != self._ours[path]):
            raise FileError(f"Another game is saved as {path.stem!r}: choose another name.")
        write(path)
        self.adopt(name)
        return path

    def adopt(self, name: str) -> str:
        """Let later saves replace this file, for as long as nobody else changes it."""
        path = self.path_of(name)
        self._ours[path] = path.read_bytes()
        return path.stem

    def forget(self) -> None:
        self._ours.clear()
