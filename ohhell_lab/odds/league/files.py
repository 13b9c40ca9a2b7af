"""A folder of bots, each of which thinks in a process of its own."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event, Thread
from unicodedata import normalize

from ...rules.errors import OhHellError
from ...rules.reading.names import UNSTORABLE, find_name, name_key
from ...sim.views import Views
from ...storage.files import FileError
from ..chunks import LISTEN_SECONDS, WORKER_SETTINGS
from . import child
from .entrants import Clock, Entrant, Fault

IN_A_BOT = "OHHELL_TOURNAMENT_ENTRY"  # set in each bot's process
NOBODYS = (".", "__pycache__", "__init__.py", "__MACOSX")  # how the names of programs' litter begin


def bot_files(folder: Path) -> tuple[dict[str, Path], list[str]]:
    """Each `.py` file by its bot's name, and the names of whatever else is in the folder."""
    if sys.platform == "emscripten":
        raise OhHellError(
            "Python in a browser cannot start a process for each file, so give the bots by name, "
            "as in {'Ada': ada, 'Bo': bo}."
        )
    if IN_A_BOT in os.environ:  # or a script that is kept in the folder would run itself for ever
        raise OhHellError("A bot's file cannot hold a tournament: run that from a notebook.")
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith(NOBODYS))
    except (OSError, ValueError):
        raise FileError(
            f"{folder} is not a folder that can be opened: give a folder of .py files, or the bots "
            "by name, as in {'Ada': ada, 'Bo': bo}."
        ) from None
    files: dict[str, Path] = {}
    others = []
    for path in paths:
        if path.suffix.lower() == ".py" and not path.is_dir():
            files[_unused(_readable(path.stem), files)] = path.absolute()
        else:
            others.append(_readable(path.name))
    if not files:
        raise FileError(f"There is no .py file in {folder}: put each bot's file directly in it.")
    return files, others


def _readable(name: str) -> str:
    """macOS stores an accent apart from its letter, and a name may be in any encoding."""
    tidy = " ".join(UNSTORABLE.sub("?", normalize("NFC", name)).split())
    return tidy if name_key(tidy) else "?"


def _unused(name: str, taken: dict[str, Path]) -> str:
    spellings = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(each for each in spellings if not find_name(each, taken))


class FileEntrant(Entrant):
    """A file's bot, at the other end of two pipes."""

    def __init__(self, path: Path, limit: float) -> None:
        self._clock = Clock(limit)
        # Not `multiprocessing`, which on Windows would run the teacher's script again.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {child.__name__} import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=path.parent,
            env=_environment(path.parent),
            start_new_session=True,  # so that whatever it starts can be killed with it
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests = self._process.stdin
        self._replies = self._process.stdout

    def load(self, path: Path, seed: int) -> None:
        said = ""
        for line in self._replies:
            if (said := line.decode(errors="replace").strip()) == child.READY:
                break
        else:
            raise OhHellError(f"Python could not be started for {path.name}. {said}".strip())
        self._clock.start()  # only now, since Python's own start is not the bot's doing
        self._send((path, seed, self._clock.limit))
        try:
            self._reply()
        except Fault as fault:
            if self._clock.run_out:
                raise Fault(f"took more than {self._clock.limit:g} s to load.") from None
            raise Fault(f"could not be loaded. It {fault}") from None
        self._clock.reset()

    def answers(self, views: Views) -> Iterator[int]:
        self._clock.start()
        self._send(views)
        while True:
            move = int(self._reply())
            self._clock.stop()
            yield move
            self._clock.start()

    def _send(self, request: object) -> None:
        with suppress(OSError):  # it has ended, which its reply will show
            pickle.dump(request, self._requests)
            self._requests.flush()

    def _reply(self) -> str:
        line = self._replies.readline().decode().strip()
        self._clock.check()
        if not line:
            raise Fault("ended its own process, or the system ended it.")
        if line.startswith(child.FAULT):
            raise Fault(line.removeprefix(child.FAULT))
        return line

    def watch(self, finished: Event, abandoned: Event) -> None:
        """Kill the process in the end, or sooner. That also ends any wait for its reply."""
        while not (finished.wait(LISTEN_SECONDS) or abandoned.is_set() or self._clock.run_out):
            pass
        if sys.platform == "win32":
            import psutil

            with suppress(psutil.Error):
                for started in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        started.kill()
        else:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self._replies.close()
        with suppress(OSError):
            self._requests.close()


def _environment(folder: Path) -> dict[str, str]:
    """It imports from where we do, but never from the folder, where a bot may be numpy.py."""
    places = (Path(place).resolve() for place in sys.path)
    settings = {
        "PYTHONPATH": os.pathsep.join(str(place) for place in places if place != folder.resolve()),
        "PYTHONHASHSEED": "0",  # or a set of text has another order in each run
        "PYTHONIOENCODING": "utf-8",  # or on Windows, printing a card is a crash
        "MPLBACKEND": "agg",  # a chart that was left in the file opens no window
        IN_A_BOT: "1",
    }
    return os.environ | WORKER_SETTINGS | settings


@contextmanager
def in_its_own_process(path: Path, seed: int, limit: float, abandoned: Event) -> Iterator[Entrant]:
    entrant = FileEntrant(path, limit)
    finished = Event()
    watcher = Thread(target=entrant.watch, args=(finished, abandoned))
    watcher.start()
    try:
        entrant.load(path, seed)
        yield entrant
    finally:
        finished.set()
        watcher.join()
        entrant.close()
