"""A file that is written again and again, but never over somebody else's change."""

import os
from pathlib import Path

from .files import FileError, as_path, read_bytes, save


class Conflict(FileError):
    """Somebody else wrote to the file since we last read or wrote it."""


class GuardedFile:
    """A file that is written only while it still holds what we last saw there."""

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
        save(self.path, content, self._refuse_a_change)
        self._known = content

    def _refuse_a_change(self, present: bytes) -> None:
        if self._known is None:
            raise Conflict(f"{self.path} is there already: open it, or choose another name.")
        if present != self._known:
            raise Conflict(
                f"{self.path.name} was changed somewhere else, so this was not entered: "
                "reload it first."
            )
