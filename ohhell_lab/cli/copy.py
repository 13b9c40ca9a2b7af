"""The learner's own copy of the course. Nothing that they changed is ever overwritten."""

import os
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from ..rules.errors import OhHellError
from ..storage import files
from ..storage.polite import in_force
from ..storage.shipped import NOTEBOOKS
from .jupyter import trust

RECORD, FORMAT, VERSION = ".ohhell-course.json", "ohhell-course", 1


def default_folder() -> Path:
    return Path(os.environ.get("OHHELL_HOME") or Path.home() / "OhHellLab")


def _fingerprint(path: Path) -> str | None:
    try:
        return sha256(path.read_bytes()).hexdigest()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise files.FileError(f"{path} cannot be read ({error.strerror}): try --folder.") from error


class CourseCopy:
    def __init__(self, folder: Path, source: Path = NOTEBOOKS) -> None:
        self.folder, self.source = folder.expanduser().resolve(), source
        found = (path.relative_to(source) for path in sorted(source.rglob("*.ipynb")))
        self.names = [p.as_posix() for p in found if ".ipynb_checkpoints" not in p.parts]

    def update(self) -> list[str]:
        """Bring in what is missing or untouched. Returns changed lessons that are out of date."""
        given, stale = self._given(), []
        for name in self.names:
            theirs, ours = _fingerprint(self.folder / name), self._ours(name)
            if theirs in (None, ours, given.get(name)):
                if theirs != ours:
                    self._copy(name)
                given[name] = ours
            elif given.get(name) != ours:
                stale.append(name)
        self._record(given)
        return stale

    def changed(self) -> list[str]:
        given = self._given()
        return [
            name
            for name in self.names
            if _fingerprint(self.folder / name) not in (None, given.get(name), self._ours(name))
        ]

    def find(self, lesson: str) -> str:
        """A lesson's file, from its number, its name, or a part of its name."""
        asked = Path(lesson).name.lower()
        asked = f"{int(asked):02}-" if asked.isdecimal() else asked
        found = [name for name in self.names if asked in name.lower()]
        if len(found) != 1:
            choices = ", ".join(found or self.names)
            raise OhHellError(f"{lesson!r} does not name one lesson: choose from {choices}.")
        return found[0]

    def reset(self, name: str) -> Path | None:
        """Restore one lesson. Returns where the learner's version is kept, if they had one."""
        path, kept = self.folder / name, None
        if name in self.changed():
            beside = (path.with_stem(f"{path.stem}-mine-{n}") for n in count(1))
            kept = next(spare for spare in beside if not spare.exists())
            files.write_atomically(kept, path.read_bytes())
        self._copy(name)
        self._record(self._given() | {name: _fingerprint(path)})
        return kept

    def _content(self, name: str) -> bytes:
        return in_force((self.source / name).read_bytes().decode()).encode()

    def _ours(self, name: str) -> str:
        return sha256(self._content(name)).hexdigest()

    def _copy(self, name: str) -> None:
        files.write_atomically(self.folder / name, self._content(name))
        trust(self.folder / name)

    def _given(self) -> dict[str, str | None]:
        """The fingerprint of each lesson as we handed it over."""
        # Without the record, every lesson that differs counts as changed, which is the safe side.
        with (
            suppress(files.FileError),
            files.reading(self.folder / RECORD, FORMAT, VERSION) as body,
        ):
            return dict(body["lessons"])
        return {}

    def _record(self, given: dict[str, str | None]) -> None:
        files.write(self.folder / RECORD, FORMAT, VERSION, {"lessons": given})
