"""A few processes that do every page's slow work, the most urgent first."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from threading import Thread, get_native_id
from typing import TYPE_CHECKING, Any, TypeVar

import psutil

from ..odds.chunks import process_pool
from ..panels.part import Job, Urgency
from ..rules.errors import OhHellError

if TYPE_CHECKING:
    from .visit import Visit

MOST_WORKERS = 4
Result = TypeVar("Result")


class WorkQueue:
    """The queue of the visits' slow jobs.

    Each visit has one job in hand at most, so that nobody can crowd out the rest.
    """

    def __init__(self) -> None:
        # Two at least, so that one long job leaves room for a short one.
        self.size = min(max((os.cpu_count() or 1) - 1, 2), MOST_WORKERS)
        self._pool: Executor | None = None
        self._waiting: dict[Visit, Urgency] = {}  # in order of arrival
        self._served: set[Visit] = set()
        self._running = asyncio.Semaphore(self.size)

    async def start(self) -> None:
        """Ahead of the first job, which would otherwise wait for the imports."""
        while len(set(await asyncio.gather(*map(self._submit, [_ready] * self.size)))) < self.size:
            pass

    def stop(self) -> None:
        self._waiting.clear()
        self.size = 0
        if self._pool:
            self._pool.shutdown()

    def serve(self, requester: "Visit") -> None:
        """If it has any work. The job is asked for again when its turn comes, as it may change."""
        if requester not in self._served and (job := requester.job()):
            self._waiting[requester] = job.urgency
        while self._waiting and len(self._served) < self.size:
            first = min(self._waiting, key=self._waiting.__getitem__)
            del self._waiting[first]
            if job := first.job():
                self._served.add(first)
                self._submit(job.work).add_done_callback(partial(self._finish, first, job))

    async def run(self, work: Callable[[], Result]) -> Result:
        """Work that is no one page's, such as a shared table's bot. It outlasts a lost worker."""
        async with self._running:
            while True:
                with suppress(BrokenExecutor):
                    return await self._submit(work)

    def _submit(self, work: Callable[[], Result]) -> "asyncio.Future[Result]":
        future: Future[Any] | None = None
        if self._pool:
            with suppress(BrokenExecutor):
                future = self._pool.submit(work)
        if future is None:
            self._pool = process_pool(self.size, partial(_prepare, os.getpid()))
            future = self._pool.submit(work)
        return asyncio.wrap_future(future)

    def _finish(self, requester: "Visit", job: Job, future: "asyncio.Future[Any]") -> None:
        def result() -> object:
            try:
                return future.result()
            except BrokenExecutor as error:
                raise OhHellError("That work was interrupted: try again.") from error

        self._served.remove(requester)
        requester.finish(job, result)
        self.serve(requester)


def _prepare(server: int) -> None:
    from ..panels.classroom import pupil, teacher  # noqa: F401

    # Clicks come first.
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    Thread(target=_end_with, args=[server], daemon=True).start()


def _end_with(server: int) -> None:
    """A server that is killed cannot stop its workers."""
    with suppress(psutil.Error):
        psutil.Process(server).wait()
    os._exit(0)


def _ready() -> int:
    time.sleep(0.05)  # or the first worker to start would take every one of these calls
    return get_native_id()
