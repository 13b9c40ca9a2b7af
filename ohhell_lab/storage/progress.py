"""What a learner has done, kept in their folder."""

import os
from itertools import count
from pathlib import Path

from . import files

NAME, FORMAT, VERSION = "ohhell-progress.json", "ohhell-progress", 1


def learners_folder() -> Path:
    """`ohhell` names it. Otherwise a notebook runs in the folder that it is in."""
    return Path(os.environ.get("OHHELL_HOME") or ".").expanduser().absolute()


class Progress:
    """The file is read afresh each time, because every open lesson writes to it."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.path = (Path(folder).expanduser().absolute() if folder else learners_folder()) / NAME

    def done(self) -> set[str]:
        if not self.path.exists():
            return set()
        with files.reading(self.path, FORMAT, VERSION) as body:
            if not isinstance(body["done"], list):
                raise TypeError("its steps are not a list")
            return {step.strip() for step in body["done"]}

    def record(self, step: str) -> None:
        if step not in (done := self.done()):
            files.write(self.path, FORMAT, VERSION, {"done": sorted({*done, step})})

    def start_again(self) -> Path:
        """Move the file aside, whatever state it is in, and say where to."""
        beside = (self.path.with_stem(f"{self.path.stem}-old-{n}") for n in count(1))
        kept = next(spare for spare in beside if not spare.exists())
        try:
            return self.path.rename(kept)
        except OSError as error:
            raise files.FileError(f"{self.path} cannot be moved ({error.strerror}).") from error
