"""A file of which a running server has the whole content in memory."""

from pathlib import Path
from typing import Any

from . import files
from .guarded import Conflict, GuardedFile


class OwnedFile(GuardedFile):
    """If it is damaged meanwhile, it is set aside and written afresh."""

    def __init__(self, path: Path, kind: tuple[str, int], private: bool = False) -> None:
        """`kind` is its format and version."""
        super().__init__(path)
        self._kind = kind
        self._private = private

    def write_body(self, body: dict[str, Any]) -> None:
        content = files.encoded(*self._kind, body, indent=None)
        with files.locked(self.path):
            try:
                self.write(content)
            except Conflict:
                if not self._is_damaged():
                    raise
                self.set_aside()
                self.write(content)

    def write(self, content: bytes) -> None:
        if self._private:
            files.make_private(self.path)
        super().write(content)

    def set_aside(self) -> Path:
        return files.set_aside(self.path, "damaged")

    def _is_damaged(self) -> bool:
        try:
            with files.reading(self.path, *self._kind):
                return False
        except files.DamagedFile:
            return True
