"""The learner's own copy of the course. Nothing that they wrote is ever overwritten."""

from pathlib import Path

from ..draw.polite import politely
from ..rules.errors import OhHellError
from ..storage import files
from ..storage.folder import files_in
from ..storage.home import MY_LESSONS
from ..storage.shipped import NOTEBOOKS
from . import record
from .jupyter import trust
from .record import Fingerprint


def _fingerprint(path: Path) -> Fingerprint | None:
    try:
        return Fingerprint.of(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise files.FileError(f"{path} cannot be read ({error.strerror}): try --folder.") from error


class CourseCopy:
    def __init__(self, folder: Path, source: Path = NOTEBOOKS) -> None:
        self.folder, self.source = folder.expanduser().resolve(), source
        found = (path.relative_to(source) for path in files_in(source, "**/*.ipynb"))
        # A teacher may have written lessons of their own among a clone's.
        self.names = [path.as_posix() for path in found if MY_LESSONS not in path.parts]

    def update(self) -> list[str]:
        """Bring in what is missing or unchanged. Returns changed lessons that are out of date."""
        given, changed, stale = record.read(self.folder), self.changed(), []
        for name in self.names:
            ours = Fingerprint.of(self.content(name))
            outdated = name not in given or given[name].file != ours.file
            if name not in changed:
                if outdated or not (self.folder / name).exists():
                    self._copy(name)
                given[name] = ours
            elif outdated:
                stale.append(name)
        record.write(self.folder, given)
        return stale

    def changed(self) -> list[str]:
        """The lessons that the learner has written in."""
        given = record.read(self.folder)
        return [
            name
            for name in self.names
            if (theirs := _fingerprint(self.folder / name))
            and not theirs.reads_like(Fingerprint.of(self.content(name)))
            and not (name in given and theirs.reads_like(given[name]))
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
            kept = files.spare_name(path, "mine")
            files.write_atomically(kept, path.read_bytes())
        self._copy(name)
        given = record.read(self.folder) | {name: Fingerprint.of(self.content(name))}
        record.write(self.folder, given)
        return kept

    def content(self, name: str) -> bytes:
        """The lesson as we would hand it over now."""
        return politely((self.source / name).read_bytes().decode()).encode()

    def _copy(self, name: str) -> None:
        files.write_atomically(self.folder / name, self.content(name))
        trust(self.folder / name)
