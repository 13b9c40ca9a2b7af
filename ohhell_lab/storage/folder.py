"""A folder of saved games or nights, and the names that they may have."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from .files import FileError, as_path

# What Windows refuses in a file name is refused everywhere, so that saved games can travel.
UNFIT = r'[<>:"/\\|?*\x00-\x1f]|^(\.|~\$)|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)'
FINISHED = "finished"  # inside a table's folder: every game that a person played to the end


def is_listed(path: Path) -> bool:
    """Is the file there? JupyterLite's Python hangs if it is asked about one that was removed."""
    try:
        return path in path.parent.iterdir()
    except (OSError, ValueError):
        return False


def files_in(folder: Path, pattern: str) -> list[Path]:
    """A person's files that match, such as "*.py" or "**/*.ipynb", in order of name.

    What programs leave among them is passed over: macOS's `._` companions, Jupyter's checkpoints,
    Excel's `~$` locks, and all else that is hidden.
    """
    return [
        path
        for path in sorted(folder.glob(pattern))
        if not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and not path.is_dir()
    ]


class GameFolder:
    """A folder of saved games or nights."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder) if str(folder) == "." else as_path(folder)

    def games(self) -> list[Path]:
        """The saved games, newest first."""
        written = {}
        for path in filter(Path.is_file, files_in(self.folder, "*.json")):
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
