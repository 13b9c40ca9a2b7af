"""What a server does when another program holds a file, since to wait would stall every page.

A notebook or a script has no backlog. It waits for as long as it takes, or is refused.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from contextvars import ContextVar
from pathlib import Path

from ..rules.errors import OhHellError

LONGEST_WAIT = 0.25  # seconds: enough for a notebook's write, or a copy of the file
SHARE_OF_TIME = 0.05  # that all the waits together may take, however many people tap
Step = Callable[[], object]


class Held(OhHellError):
    """Raised for a file that another program will not let go of just now."""

    path: Path


class Backlog:
    """A server's writes and taps that wait for a file, in the order in which they came."""

    def __init__(self) -> None:
        self._steps: dict[Hashable, tuple[Step, Path]] = {}
        self._is_retrying = False
        self._allowance = LONGEST_WAIT
        self._reckoned = time.monotonic()
        self.writes = 0  # that have been made, by which a half-done tap is known

    @property
    def files(self) -> set[Path]:
        """Those that are waited for."""
        return {path for _, path in self._steps.values()}

    def keep(self, key: Hashable, step: Step, path: Path) -> None:
        """It takes the place of any other step under that key."""
        self._steps[key] = step, path

    def drop(self, key: Hashable) -> None:
        self._steps.pop(key, None)

    def goes_first(self, path: Path) -> bool:
        """Is anything ahead of a new write? A poll must not close before its waiting answers."""
        return not self._is_retrying and path in self.files

    def retry(self) -> Iterator[None]:
        """Try each step again, and yield between them so that pages are answered meanwhile.

        It takes in those that come meanwhile, or a busy class would never be rid of its backlog.
        """
        still_held: set[Path] = set()
        while due := [key for key, (_, path) in self._steps.items() if path not in still_held]:
            step, path = self._steps[due[0]]
            self._is_retrying = True
            try:
                step()
            except Held:
                still_held.add(path)
            except OhHellError:
                pass  # such as for a pupil who has been removed
            finally:
                self._is_retrying = False
                if path not in still_held:
                    self.drop(due[0])
            yield

    def may_wait(self, seconds: float) -> bool:
        now = time.monotonic()
        earned = (now - self._reckoned) * SHARE_OF_TIME
        self._allowance = min(self._allowance + earned, LONGEST_WAIT)
        self._reckoned = now
        if seconds > self._allowance:
            return False
        self._allowance -= seconds
        return True


current: ContextVar[Backlog | None] = ContextVar("backlog", default=None)


def paused(seconds: float) -> bool:
    """Wait before another try at a file, unless a server cannot spare the time."""
    if (backlog := current.get()) and not backlog.may_wait(seconds):
        return False
    time.sleep(seconds)
    return True


def note_a_write() -> None:
    if backlog := current.get():
        backlog.writes += 1


def now_or_later(write: Step, key: Hashable = None) -> None:
    """For a write that nothing waits on. Of those with one `key`, only the latest is needed."""
    try:
        write()
    except Held as error:
        if not (backlog := current.get()):
            raise
        backlog.keep(key or object(), write, error.path)
    else:
        if backlog := current.get():
            backlog.drop(key)
