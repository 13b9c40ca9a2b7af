"""One person's panel on the server. It outlasts any one connection to it."""

import asyncio
from collections.abc import Callable
from secrets import token_hex
from time import monotonic, time
from typing import Any, Protocol

from ..panels.part import Job, Panel
from ..panels.screen import TOO_LATE, UNSURE, Message, Screen
from .workers import WorkQueue

RATE, BURST = 30, 100  # messages a second, and at one go. A dragged slider stays within them
AWAY_SECONDS = 8  # of silence. A page sends a beat every 2.5 seconds, until its phone is locked


class Line(Protocol):
    def tell(self, message: dict[str, Any]) -> "asyncio.Future[None]": ...
    def dismiss(self, why: str, door: bool = False) -> None: ...


class Visit:
    def __init__(self, panel: Panel, workers: WorkQueue) -> None:
        self.screen, self._workers, self._name = Screen(panel), workers, token_hex(8)
        self.line: Line | None = None
        self.page = ""  # the browser tab that has it, or had it last
        self.active = self.connected = monotonic()  # when it last was
        self._sent: object = None  # the latest frame that the browser has
        self._sending: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._paid_until = self._last_heard = 0.0
        self._heard_from = False
        self.tapped = 0.0  # by the clock, which goes on while a laptop sleeps
        self.cookies: dict[str, str] = {}  # those of the browser that has it

    @property
    def answers(self) -> bool:
        """Is somebody there?"""
        return self.line is not None and monotonic() - self._last_heard < AWAY_SECONDS

    def connect(self, line: Line, page: str) -> None:
        """Nothing is sent until the page asks, and so says how wide it is."""
        self.line, self.page, self._sent, self._sending = line, page, self.screen.frame, None
        self.active = self._last_heard = monotonic()

    def disconnect(self, line: Line) -> None:
        """The bots and the workers wait for the person to come back."""
        if line is self.line:
            self.line, self.connected = None, monotonic()
            self._stop_the_clock()

    def dismiss(self, why: str, door: bool = False) -> None:
        if self.line:
            self.line.dismiss(why, door)

    def delay(self) -> float:
        """A message has come: how many seconds it must wait, to keep within the rate."""
        now = self._last_heard = monotonic()
        self._paid_until = max(self._paid_until, now - BURST / RATE) + 1 / RATE
        return max(self._paid_until - now, 0)

    def receive(self, message: Message, upload: bytes | None) -> None:
        if message.get("do") != "catch-up":
            self.active, self.tapped = monotonic(), time()
        # A tap on a frame from before a restart may have been entered, and only its answer lost.
        self.screen.too_late = TOO_LATE if self._heard_from else UNSURE
        self._heard_from = True
        self.screen.receive(message, upload)
        self._carry_on()

    def look(self) -> None:
        before = self.screen.frame
        self.screen.look()
        if self.screen.frame is not before:
            self._carry_on()

    def look_soon(self) -> None:
        """Once the action in hand has run its course."""
        if self.line:
            asyncio.get_running_loop().call_soon(self.look)

    def job(self) -> Job | None:
        return self.screen.job() if self.line else None

    def finish(self, job: Job, result: Callable[[], object]) -> None:
        self.screen.finish(job, result)
        self._carry_on()

    def _pace(self) -> None:
        self._timer = None
        self.screen.pace()
        self._carry_on()

    def _carry_on(self) -> None:
        self._send()
        pause = self.screen.pause() if self.line else None
        if pause is None:
            self._stop_the_clock()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(pause / 1000, self._pace)
        self._workers.serve(self)

    def _stop_the_clock(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _send(self, _: object = None) -> None:
        """One frame at a time, so that a slow phone skips frames instead of hoarding them here."""
        screen, busy = self.screen, self._sending and not self._sending.done()
        if self.line is None or busy or self._sent is screen.frame:
            return
        while screen.outbox:
            self.line.tell({"handout": screen.outbox.pop(0)})
        self._sent = screen.frame
        self._sending = self.line.tell({"frame": screen.frame, "visit": self._name})
        self._sending.add_done_callback(self._send)
