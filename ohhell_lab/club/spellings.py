"""Spellings that a club has said are one member's. They are kept beside its nights."""

from collections.abc import Mapping
from pathlib import Path

from ..rules.reading.names import name_key, stored_name
from ..storage import files
from ..storage.guarded import GuardedFile

FORMAT, VERSION = "ohhell-spellings", 1
FILE = ".spellings"  # hidden, so that it is not taken for a night


class Spellings:
    """Each merged spelling, and the name that it counts under. No night is rewritten."""

    def __init__(self, folder: Path) -> None:
        self._file = GuardedFile(folder / FILE)
        self.merged: dict[str, str] = {}
        if self._file.path.exists():
            self._file.accept(content := files.read_bytes(self._file.path))
            with files.reading(self._file.path, FORMAT, VERSION, content) as body:
                self.merged = checked(body["merged"])

    def merge(self, spelling: str, member: str) -> None:
        self._write(self.merged | {spelling: member})

    def separate(self, spelling: str) -> None:
        self._write({each: member for each, member in self.merged.items() if each != spelling})

    def _write(self, merged: dict[str, str]) -> None:
        self._file.write(files.encoded(FORMAT, VERSION, {"merged": merged}))
        self.merged = merged


def checked(merged: Mapping[str, str]) -> dict[str, str]:
    return {stored_name(spelling): stored_name(member) for spelling, member in merged.items()}


def member_called(name: str, merged: Mapping[str, str]) -> str:
    """The name that a spelling counts under, which may itself have been merged since."""
    onward = {name_key(spelling): member for spelling, member in merged.items()}
    passed: list[str] = []
    while name_key(name) in onward:
        if name in passed:  # two phones merged them at once, each into the other
            return min(passed[passed.index(name) :])
        passed.append(name)
        name = onward[name_key(name)]
    return name
