"""Long work in chunks: flat memory, a progress bar, and as many workers as there are cores.

A chunk's random numbers depend on the seed and on which chunk it is, and results are taken in
order, so the answer is the same whoever does the work.
"""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from ..bots.bot import Bot
from ..rules.errors import OhHellError
from ..rules.reading.arguments import plain, whole
from ..sim.rounds import BATCH

if TYPE_CHECKING:
    import loky
    import threadpoolctl

T = TypeVar("T")
Work = TypeVar("Work", bound=Callable[[], Any])
LONG = 40_000_000  # cards played. That takes a few seconds, so starting workers is worth it
AHEAD = 32  # chunks handed out at once; bounds the memory that waiting results take
LISTEN_SECONDS = 0.1
WORKER_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",  # the workers already fill the cores
    "OMP_NUM_THREADS": "1",
    # Otherwise glibc hands each chunk's memory back, and a tenth of the time goes on page faults.
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
}


@cache
def _thread_pools() -> "threadpoolctl.ThreadpoolController":
    import threadpoolctl

    return threadpoolctl.ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Keeps NumPy to one thread, as in a worker. More can round otherwise, and so change a move."""
    return nullcontext() if sys.platform == "emscripten" else _thread_pools().limit(limits=1)


@dataclass(frozen=True)
class Chunk(Generic[T]):
    """A piece of work on so many deals. Its seed and key fix its result, whoever runs it."""

    work: Callable[[int, np.random.Generator], T]
    deals: int
    seed: int
    key: tuple[int, ...]

    def __call__(self) -> T:
        seeds = np.random.SeedSequence(self.seed, spawn_key=self.key)
        with one_thread():
            return self.work(self.deals, np.random.default_rng(seeds))


def chunks(
    work: Callable[[int, np.random.Generator], T],
    deals: int,
    seed: int,
    key: tuple[int, ...] = (),
    size: int = BATCH,
) -> Iterator[Chunk[T]]:
    for number, start in enumerate(range(0, deals, size)):
        yield Chunk(work, min(size, deals - start), seed, (*key, number))


def run_here(todo: Iterable[Chunk[T]]) -> list[T]:
    return [chunk() for chunk in todo]


def chunk_size(bots: Iterable[Bot]) -> int:
    """Smaller for slower bots, so that the progress bar still moves and an interrupt is heard."""
    effort = max(bot.effort for bot in bots)
    return BATCH if effort == 1 else 4_096 if effort < 100 else 512 if effort < 1_000 else 4


@contextmanager
def progress_bar(total: int, unit: str, shown: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each amount done."""
    if not plain(shown):
        yield lambda _: None
        return
    from tqdm.auto import tqdm

    tqdm.monitor_interval = 0  # or it starts a thread, and a browser has none
    with tqdm(total=total, unit=unit, unit_scale=total > 9_999, leave=False) as bar:
        yield bar.update


@dataclass(frozen=True)
class Workers:
    """Who runs the chunks, and whether progress is shown. None leaves it to the size of the job."""

    workers: int | None = None
    executor: Executor | None = None
    progress: bool | None = None

    def __post_init__(self) -> None:
        if self.workers is not None:
            vars(self).update(workers=whole(self.workers, "The number of workers", 1, 256))
        if self.executor is not None and not isinstance(self.executor, Executor):
            raise OhHellError(
                "The executor must be a concurrent.futures executor: "
                "for Dask, pass client.get_executor()."
            )

    def run(
        self, todo: Iterable[Chunk[T]], deals: int, cards_played: int, bots: Sequence[Bot]
    ) -> Generator[tuple[Chunk[T], T], None, None]:
        """Each chunk with its result. Closing this, or an interrupt, abandons the rest."""
        long = cards_played * max(bot.effort for bot in bots) >= LONG
        shown = long if self.progress is None else self.progress
        with (
            progress_bar(deals, " deals", shown) as advance,
            closing(self.each(todo, long, bots)) as results,
        ):
            for chunk, result in results:
                advance(chunk.deals)
                yield chunk, result

    def each(
        self, todo: Iterable[Work], long: bool, bots: Sequence[Bot]
    ) -> Generator[tuple[Work, Any], None, None]:
        """The same for any pieces of work in which these bots play, with no progress shown."""
        learners = any(bot.functions for bot in bots)
        with ExitStack() as stack:
            executor = None
            if sys.platform != "emscripten" and all(map(_can_travel, bots)):
                executor = self.executor or self._processes(stack, long and not learners)
            yield from stack.enter_context(closing(self._results(todo, executor)))

    def _processes(self, stack: ExitStack, worthwhile: bool) -> Executor | None:
        if self.workers == 1 or (self.workers is None and not worthwhile):
            return None
        import loky

        workers = self.workers or loky.cpu_count()
        if workers == 1 or not _can_start_python():  # threads could not be stopped
            return None
        return stack.enter_context(_killed_if_left_early(process_pool(workers)))

    def _results(
        self, todo: Iterable[Work], executor: Executor | None
    ) -> Generator[tuple[Work, Any], None, None]:
        if executor is None:
            yield from ((chunk, chunk()) for chunk in todo)
            return
        waiting: deque[tuple[Work, Future[Any]]] = deque()
        try:
            for chunk in todo:
                waiting.append((chunk, executor.submit(chunk)))
                if len(waiting) >= AHEAD:
                    yield waiting[0][0], _when_done(waiting[0][1])
                    waiting.popleft()
            while waiting:
                yield waiting[0][0], _when_done(waiting[0][1])
                waiting.popleft()
        finally:
            # Our own workers are killed instead, which loky fails to do if a chunk is cancelled.
            if executor is self.executor:
                for _, future in waiting:
                    future.cancel()


def _when_done(future: Future[T]) -> T:
    """Its result. On Windows an interrupt is heard only between waits, so they are short."""
    while not future.done():
        wait([future], LISTEN_SECONDS)
    return future.result()


@contextmanager
def _killed_if_left_early(pool: "loky.ProcessPoolExecutor") -> Iterator[Executor]:
    """Otherwise an interrupt would wait for every chunk that the workers have been handed."""
    try:
        yield pool
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()


def _can_start_python() -> bool:
    """loky can do so only by a path in UTF-8."""
    return os.fsencode(sys.executable) == sys.executable.encode(errors="replace")


def process_pool(workers: int, prepare: Callable[[], None] | None = None) -> Executor:
    """Each worker calls `prepare` first."""
    if not _can_start_python():
        return ThreadPoolExecutor(workers)
    # Unlike the standard pool, loky does not run the caller's script again in each worker.
    import loky

    pool: Executor = loky.ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(prepare,), env=WORKER_SETTINGS
    )
    return pool


def _start_worker(prepare: Callable[[], None] | None) -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the parent's to deal with
    if prepare:
        prepare()


def _can_travel(bot: Bot) -> bool:
    """A function from a notebook or a script exists in this process only."""
    if any(getattr(function, "__module__", None) == "__main__" for function in bot.functions):
        return False
    try:
        pickle.dumps(bot.functions)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True
