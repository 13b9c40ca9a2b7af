"""What a learner has done, kept in their folder."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from . import files
from .backlog import now_or_later
from .home import learners_folder, subfolders
from .practice_log import PracticeLog

NAME, FORMAT, VERSION = "ohhell-progress.json", "ohhell-progress", 3
UPGRADES: dict[int, files.Upgrade] = {
    1: lambda body: body | {"tests": {}},
    2: lambda body: body | {"practice": PracticeLog().body()},
}


class PaperAnswer(NamedTuple):
    """A learner's move in one position of the test, and what it cost."""

    position: str
    move: str
    cost: float  # points given away


Tests = dict[str, list[PaperAnswer]]  # by paper


class ProgressContents(NamedTuple):
    """All that a progress file holds."""

    done: set[str]
    tests: Tests
    practice: PracticeLog

    def body(self) -> dict[str, Any]:
        tests = {paper: [a._asdict() for a in answers] for paper, answers in self.tests.items()}
        return {"done": sorted(self.done), "tests": tests, "practice": self.practice.body()}


def _parsed(path: str | Path, content: bytes | None = None) -> ProgressContents:
    with files.reading(path, FORMAT, VERSION, content, UPGRADES) as body:
        if not isinstance(body["done"], list):
            raise TypeError("its steps are not a list")
        tests = {
            paper: [PaperAnswer(a["position"], a["move"], float(a["cost"])) for a in answers]
            for paper, answers in body["tests"].items()
        }
        done = {step.strip() for step in body["done"]}
        return ProgressContents(done, tests, PracticeLog.of(body["practice"]))


class Progress:
    """A learner's progress file. It is read afresh each time, as every open lesson writes to it."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.path = (Path(folder).expanduser().absolute() if folder else learners_folder()) / NAME
        if not folder:
            for subfolder in subfolders():
                with suppress(files.FileError, OSError):  # it stays, and is tried again next time
                    self._take_in(Progress(subfolder))

    def _take_in(self, left: "Progress") -> None:
        """Add a subfolder's file to ours, and then move it aside."""
        if left.path.exists() and not left.path.is_symlink():
            with files.locked(self.path):
                if left.path.exists():  # another kernel may have been first
                    self._add(left._read())
                    left.start_again()

    def _read(self) -> ProgressContents:
        if not self.path.exists():
            return ProgressContents(set(), {}, PracticeLog())
        return _parsed(self.path)

    def _write(self, contents: ProgressContents) -> None:
        files.write(self.path, FORMAT, VERSION, contents.body())

    def done(self) -> set[str]:
        return self._read().done

    def tests(self) -> Tests:
        return self._read().tests

    def practice(self) -> PracticeLog:
        return self._read().practice

    def record(self, step: str) -> None:
        now_or_later(lambda: self._record(step))

    def _record(self, step: str) -> None:
        if step not in self.done():
            with files.locked(self.path):  # read again: another lesson may have added a step
                ours = self._read()
                self._write(ours._replace(done={*ours.done, step}))

    def keep_answers(self, paper: str, answers: list[PaperAnswer]) -> None:
        """An answer that is kept already stands: only the later ones are added."""
        with files.locked(self.path):
            ours = self._read()
            kept = ours.tests.get(paper, [])
            self._write(ours._replace(tests=ours.tests | {paper: [*kept, *answers[len(kept) :]]}))

    def change_practice(self, change: Callable[[PracticeLog], PracticeLog]) -> PracticeLog:
        """Returns the log as it then is."""
        with files.locked(self.path):
            ours = self._read()
            log = change(ours.practice)
            self._write(ours._replace(practice=log))
        return log

    def backup(self) -> str:
        """The text of a file that `restore` takes."""
        return files.encoded(FORMAT, VERSION, self._read().body()).decode()

    def restore(self, name: str, backup: bytes) -> Path | None:
        """Add a backup's steps, answers and practice to ours.

        Where both answer one position of a test, ours stands. If they differ there, the whole
        backup is kept beside our file, and its path is returned.
        """
        theirs = _parsed(name, backup)
        with files.locked(self.path):
            if self._add(theirs):
                return None
            files.write_atomically(kept := files.spare_name(self.path, "old"), backup)
            return kept

    def _add(self, other: ProgressContents) -> bool:
        """For the holder of the lock. Returns whether their answers to the test agree with ours."""
        done, tests, practice = self._read()
        agree = True
        for paper, theirs in other.tests.items():
            ours = tests.get(paper, [])
            agree &= ours[: len(theirs)] == theirs[: len(ours)]
            tests[paper] = [*ours, *theirs[len(ours) :]]
        self._write(ProgressContents(done | other.done, tests, practice.merged(other.practice)))
        return agree

    def start_again(self) -> Path:
        """Move the file aside, whatever state it is in, and say where to."""
        return files.set_aside(self.path, "old")
