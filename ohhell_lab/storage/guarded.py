"""A file that is written again and again, but never over somebody else's change."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .files import FileError, as_path, read_bytes, write_atomically


class Conflict(FileError):
    """Somebody else wrote to the file since we last read or wrote it."""


class GuardedFile:
    def __init__(self, path: str | Path) -> None:
        self.path = as_path(path).absolute()
        self._known: bytes | None = None

    def accept(self, content: bytes) -> None:
        """Let the next write replace this content, which the caller has taken in."""
        self._known = content

    @property
    def changed(self) -> bool:
        return os.path.exists(self.path) and read_bytes(self.path) != self._known  # noqa: PTH110

    def write(self, content: bytes) -> None:
        with _turn_at(self.path.parent):
            changed = self.changed
            if changed and self._known is None:
                raise Conflict(f"{self.path} is there already: open it, or choose another name.")
            if changed:
                raise Conflict(
                    f"{self.path.name} was changed somewhere else, so this was not entered: "
                    "reload it first."
                )
            write_atomically(self.path, content)
        self._known = content


@contextmanager
def _turn_at(folder: Path) -> Iterator[None]:
    """One writer at a time. The system frees this lock if its holder is killed."""
    with ExitStack() as held:
        # Windows, browsers and some network drives have no such lock: there the check stands alone.
        if sys.platform != "win32":
            with suppress(OSError, ImportError):
                import fcntl

                folder.mkdir(parents=True, exist_ok=True)
                handle = os.open(folder, os.O_RDONLY)
                held.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
