"""A folder of saved games or nights, and the names that they may have."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from .files import FileError, as_path

# What Windows refuses in a file name is refused everywhere, so that saved games can travel.
UNFIT = r'[<>:"/\\|?*\x00-\x1f]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)'
FINISHED = "finished"  # inside a table's folder: every game that a person played to the end


def is_listed(path: Path) -> bool:
    """Is the file there? JupyterLite's Python hangs if it is asked about one that was removed."""
    try:
        return path in path.parent.iterdir()
    except (OSError, ValueError):
        return False


class GameFolder:
    """A folder of saved games or nights."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder) if str(folder) == "." else as_path(folder)

    def games(self) -> list[Path]:
        """The saved games, newest first."""
        written = {}
        for path in filter(Path.is_file, self.folder.glob("*.json")):
            with suppress(FileNotFoundError):  # another table may just have removed it
                written[path] = path.stat().st_mtime
        return sorted(written, key=lambda path: -written[path])

    def path_of(self, name: str) -> Path:
        stem = name.strip().removesuffix(".json")
        if not 1 <= len(stem) <= 60 or re.search(UNFIT, stem, re.I):
            raise FileError("Name the game with up to 60 letters, digits and spaces: 'Friday 2'.")
        return self.folder / f"{stem}.json"

    def unused_name(self) -> str:
        return next(name for n in count(1) if not self.path_of(name := f"game {n}").exists())
