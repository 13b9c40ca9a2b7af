"""Time that does not jump when the laptop's clock is put back or forward."""

import sys
import time

from tornado.platform.asyncio import AsyncIOMainLoop


class SteadyLoop(AsyncIOMainLoop):
    """Tornado's view of the running loop. Its own times every timer and ping by the wall clock."""

    def time(self) -> float:
        return time.monotonic()


def elapsed() -> float:
    """Seconds from some moment. Unlike `time.monotonic`, it goes on while the laptop sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()  # which on Windows does go on


def as_stored(moment: float) -> int:
    """That reading of `elapsed` by the wall clock, which alone outlasts a restart."""
    return round(time.time() - (elapsed() - moment))


def from_stored(when: float) -> float:
    """The reading of `elapsed` then. A time that is unknown, or yet to come, counts as now."""
    return elapsed() - (max(time.time() - when, 0) if when else 0)
