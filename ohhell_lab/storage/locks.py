"""One writer at a time in a folder. The system frees the lock if its holder is killed."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path

from . import disk
from .backlog import paused

LOCK_FILE = ".ohhell.lock"
WAIT, POLL = 10.0, 0.005  # seconds
_held: ContextVar[tuple[Path, ...]] = ContextVar("held", default=())


@contextmanager
def turn_at(folder: Path, wait: float | None = None) -> Iterator[None]:
    """The holder may ask again. Raises BlockingIOError if somebody else will not let go."""
    with ExitStack() as held:
        if folder not in _held.get():
            lock = _lock_a_file_in if disk.WINDOWS else _lock_the_folder
            try:
                lock(folder, held, WAIT if wait is None else wait)
            except BlockingIOError:
                raise
            except OSError:
                # Some network drives have no locks, and must still save.
                # If the disk is at fault, the write will say how.
                pass
            held.callback(_held.reset, _held.set((*_held.get(), folder)))
        yield


def keep_trying(attempt: Callable[[], object], wait: float) -> None:
    """Until it no longer raises BlockingIOError, or for that many seconds at most."""
    deadline = time.monotonic() + wait
    while True:
        try:
            attempt()
            return
        except BlockingIOError:
            if time.monotonic() >= deadline or not paused(POLL):
                raise


def _lock_a_file_in(folder: Path, held: ExitStack, wait: float) -> None:
    """Windows cannot lock a folder. There, filelock removes its file on letting go."""
    import filelock  # slow to import, and not installed on other systems

    lock = filelock.FileLock(folder / LOCK_FILE, timeout=0)

    def take() -> None:
        try:
            disk.patiently(lock.acquire)
        except filelock.Timeout as error:
            raise BlockingIOError from error

    keep_trying(take, wait)
    held.callback(lock.release)


def _lock_the_folder(folder: Path, held: ExitStack, wait: float) -> None:
    """This needs no file, so it leaves nothing behind and holds between accounts."""
    if sys.platform != "win32" and sys.platform != "emscripten":  # a browser has no locks
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        held.callback(os.close, handle)
        keep_trying(lambda: fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB), wait)
