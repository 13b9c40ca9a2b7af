"""What a learner has done, kept in their folder."""

import os
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from . import files
from .disk import patiently

NAME, FORMAT, VERSION = "ohhell-progress.json", "ohhell-progress", 2
UPGRADES: dict[int, files.Upgrade] = {1: lambda body: body | {"tests": {}}}


class PaperAnswer(NamedTuple):
    """A learner's move in one position of the test, and what it cost."""

    position: str
    move: str
    cost: float  # points given away


Tests = dict[str, list[PaperAnswer]]  # by paper


def learners_folder() -> Path:
    """`ohhell` names it. Otherwise a notebook runs in the folder that it is in."""
    return Path(os.environ.get("OHHELL_HOME") or ".").expanduser().absolute()


def _parsed(path: str | Path, content: bytes | None = None) -> tuple[set[str], Tests]:
    with files.reading(path, FORMAT, VERSION, content, UPGRADES) as body:
        if not isinstance(body["done"], list):
            raise TypeError("its steps are not a list")
        return {step.strip() for step in body["done"]}, {
            paper: [PaperAnswer(a["position"], a["move"], float(a["cost"])) for a in answers]
            for paper, answers in body["tests"].items()
        }


def _body(done: set[str], tests: Tests) -> dict[str, Any]:
    answers = {paper: [answer._asdict() for answer in given] for paper, given in tests.items()}
    return {"done": sorted(done), "tests": answers}


class Progress:
    """A learner's progress file. It is read afresh each time, as every open lesson writes to it."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.path = (Path(folder).expanduser().absolute() if folder else learners_folder()) / NAME

    def _read(self) -> tuple[set[str], Tests]:
        if not self.path.exists():
            return set(), {}
        return _parsed(self.path)

    def _write(self, done: set[str], tests: Tests) -> None:
        files.write(self.path, FORMAT, VERSION, _body(done, tests))

    def done(self) -> set[str]:
        return self._read()[0]

    def tests(self) -> Tests:
        return self._read()[1]

    def record(self, step: str) -> None:
        if step not in self.done():
            with files.locked(self.path):  # read again: another lesson may have added a step
                done, tests = self._read()
                self._write({*done, step}, tests)

    def keep_answers(self, paper: str, answers: list[PaperAnswer]) -> None:
        """An answer that is kept already stands: only the later ones are added."""
        with files.locked(self.path):
            done, tests = self._read()
            kept = tests.get(paper, [])
            self._write(done, tests | {paper: [*kept, *answers[len(kept) :]]})

    def backup(self) -> str:
        """The text of a file that `restore` takes."""
        return files.encoded(FORMAT, VERSION, _body(*self._read())).decode()

    def restore(self, name: str, backup: bytes) -> Path | None:
        """Add a backup's steps and answers to ours.

        Where both answer one position, ours stands. If they differ there, the whole backup is
        kept beside our file, and its path is returned.
        """
        their_steps, their_tests = _parsed(name, backup)
        with files.locked(self.path):
            done, tests = self._read()
            differ = False
            for paper, theirs in their_tests.items():
                ours = tests.get(paper, [])
                differ |= ours[: len(theirs)] != theirs[: len(ours)]
                tests[paper] = [*ours, *theirs[len(ours) :]]
            self._write(done | their_steps, tests)
            if not differ:
                return None
            files.write_atomically(kept := self._spare_name(), backup)
            return kept

    def start_again(self) -> Path:
        """Move the file aside, whatever state it is in, and say where to."""
        with files.locked(self.path):
            kept = self._spare_name()
            return patiently(lambda: self.path.rename(kept))

    def _spare_name(self) -> Path:
        beside = (self.path.with_stem(f"{self.path.stem}-old-{n}") for n in count(1))
        return next(spare for spare in beside if not os.path.lexists(spare))
