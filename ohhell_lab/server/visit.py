"""One person's panel on the server. It outlasts any one connection to it."""

import asyncio
from collections.abc import Callable
from functools import partial
from math import inf
from secrets import token_hex
from time import monotonic
from typing import Any, Protocol

from ..panels.part import Job, Panel
from ..panels.screen import TOO_LATE, UNSURE, Message, Screen
from ..storage import backlog
from .clock import elapsed
from .workers import WorkQueue

RATE, BURST = 30, 100  # messages a second, and at one go. A dragged slider stays within them
AWAY_SECONDS = 8  # of silence. A page sends a beat every 2.5 seconds, until its phone is locked


class BrowserSocket(Protocol):
    """The way from a visit to the browser that has it open."""

    def tell(self, message: dict[str, Any]) -> "asyncio.Future[None]": ...
    def dismiss(self, why: str, door: bool = False) -> None: ...


class Visit:
    """One person's panel, with the socket to their browser and the clock for its bots."""

    def __init__(self, panel: Panel, workers: WorkQueue) -> None:
        self.screen = Screen(panel)
        self._workers = workers
        self._name = token_hex(8)
        self.socket: BrowserSocket | None = None
        self.page = ""  # the browser tab that has it, or had it last
        self.active = monotonic()  # when it was last used
        self.connected = monotonic()  # when it last had a socket
        self._sent: object = None  # the latest frame that the browser has
        self._sending: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._paid_until = self._last_heard = 0.0
        self._heard_from = False
        self.tapped = -inf  # when, by `elapsed`, which goes on while a laptop sleeps
        self.cookies: dict[str, str] = {}  # those of the browser that has it

    @property
    def answers(self) -> bool:
        """Is somebody there?"""
        return self.socket is not None and monotonic() - self._last_heard < AWAY_SECONDS

    def connect(self, socket: BrowserSocket, page: str) -> None:
        """Take up a new socket. No frame is sent until the page asks, and says how wide it is."""
        self.socket = socket
        self.page = page
        self._sent = self.screen.frame
        self._sending = None
        self.active = self._last_heard = monotonic()

    def disconnect(self, socket: BrowserSocket) -> None:
        """Let a socket go. The bots and the workers wait for the person to come back."""
        if socket is self.socket:
            self.socket, self.connected = None, monotonic()
            self._stop_the_clock()

    def dismiss(self, why: str, door: bool = False) -> None:
        if self.socket:
            self.socket.dismiss(why, door)

    def delay(self) -> float:
        """A message has come: how many seconds it must wait, to keep within the rate."""
        now = self._last_heard = monotonic()
        self._paid_until = max(self._paid_until, now - BURST / RATE) + 1 / RATE
        return max(self._paid_until - now, 0)

    def receive(self, message: Message, upload: bytes | None) -> None:
        if message.get("do") != "catch-up":
            self.active, self.tapped = monotonic(), elapsed()
        # A tap on a frame from before a restart may have been entered, and only its answer lost.
        self.screen.too_late = TOO_LATE if self._heard_from else UNSURE
        self._heard_from = True
        before = self.screen.held
        self.screen.receive(message, upload)
        if (held := self.screen.held) is not before and (waiting := backlog.current.get()):
            if held:
                waiting.keep(self, partial(self._tap_again, message, upload), held.path)
            else:
                waiting.drop(self)  # only the last tap is kept
        self._carry_on()

    def _tap_again(self, message: Message, upload: bytes | None) -> None:
        self.screen.tap_again(message, upload)
        if self.screen.held:
            raise self.screen.held
        self._carry_on()

    def warn(self, words: str) -> None:
        if words != self.screen.warning:
            self.screen.warning = words
            self.screen.refresh()
            self._carry_on()

    def look(self) -> None:
        before = self.screen.frame
        self.screen.look()
        if self.screen.frame is not before:
            self._carry_on()

    def look_soon(self) -> None:
        """Catch up, once the action in hand has run its course."""
        if self.socket:
            asyncio.get_running_loop().call_soon(self.look)

    def job(self) -> Job | None:
        return self.screen.job() if self.socket else None

    def finish(self, job: Job, result: Callable[[], object]) -> None:
        self.screen.finish(job, result)
        self._carry_on()

    def _pace(self) -> None:
        self._timer = None
        self.screen.pace()
        self._carry_on()

    def _carry_on(self) -> None:
        self._send()
        pause = self.screen.pause() if self.socket else None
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
        if self.socket is None or busy or self._sent is screen.frame:
            return
        while screen.outbox:
            self.socket.tell({"handout": screen.outbox.pop(0)})
        self._sent = screen.frame
        self._sending = self.socket.tell({"frame": screen.frame, "visit": self._name})
        self._sending.add_done_callback(self._send)
