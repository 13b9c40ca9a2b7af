"""One process that hosts panels as web pages. A browser can send clicks, never code."""

import asyncio
import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.routing import HostMatches
from tornado.web import Application, RequestHandler

from ..storage import backlog
from . import network
from .clock import SteadyLoop
from .connections import Connections, CountingServer, allow_many
from .handlers import NoSuchHost, NoSuchPage
from .visit import Visit
from .workers import WorkQueue

WATCH_MILLISECONDS = 400  # how soon a change that another program makes to a file is noticed
RETRY_SECONDS = 0.2  # between tries at a file that another program holds
PING_SECONDS = 20  # a page that does not answer within this has gone
KEPT_SECONDS = 30 * 60  # how long a panel is held after its page has gone
NOT_YET = (
    "Another program is using {}, and the latest taps are not saved yet. "
    "Close it there, or press Ctrl+C again to stop without them."
)
Routes = list[tuple[str, type]]
Who = Any  # whatever a mount tells its visitors apart by


class Mount:
    """Some pages on the server, and the visits to them. Each of its handlers has it as `mount`."""

    most_open = 4  # visits for one visitor
    most_bytes = 250_000  # in a message
    is_the_hosts = False  # or the teacher's: then its pages open however crowded the server is

    def __init__(self, server: "Server", routes: Routes) -> None:
        self.server, self.routes = server, routes
        self.visits: dict[Who, dict[str, Visit]] = {}  # by name. The latest opened comes last
        server.mounts.append(self)

    def visit_for(self, socket: RequestHandler, page: str) -> Visit:
        """Raises an OhHellError that says why not."""
        raise NotImplementedError

    def visit(self, who: Who, name: str, make: Callable[[], Visit]) -> Visit:
        theirs = self.visits.setdefault(who, {})
        visit = theirs[name] = theirs.pop(name) if name in theirs else make()
        visit.connected = monotonic()
        if len(theirs) > self.most_open:
            oldest = min(theirs, key=lambda each: (each == name, theirs[each].socket is not None))
            why = f"This page is closed, because you have opened {self.most_open} others since."
            theirs.pop(oldest).dismiss(why)
        return visit

    def open_visits(self) -> list[tuple[Who, str, Visit]]:
        visits = ((who, *each) for who, theirs in self.visits.items() for each in theirs.items())
        return [(who, name, visit) for who, name, visit in visits if visit.socket]

    def present(self, seconds: float = 0) -> set[Who]:
        """Those who have a page open, or had one within that time."""
        since = monotonic() - seconds
        visits = ((who, visit) for who, theirs in self.visits.items() for visit in theirs.values())
        return {who for who, visit in visits if visit.socket or visit.connected > since}

    def watch(self) -> None:
        for departed in self.visits.keys() - self.present(KEPT_SECONDS):
            del self.visits[departed]
        for who, name, visit in self.open_visits():
            with self.server.carrying_on():
                self.look(who, name, visit)

    def look(self, who: Who, name: str, visit: Visit) -> None:
        """Bring an open page up to date."""
        visit.look()

    def heard_a_tap(self) -> None:
        """It has been dealt with."""

    def stop(self) -> None:
        """The server is stopping."""


class Server:
    """The one server, on which a club, a class or the lessons alone are mounted."""

    def __init__(self, audience: network.Audience) -> None:
        self._sockets = network.listen(audience.room, audience.port)
        self.audience = replace(audience, port=self._sockets[0].getsockname()[1])
        self.connections = Connections(allow_many())
        self.workers = WorkQueue()
        self.backlog = backlog.Backlog()
        self.mounts: list[Mount] = []
        self.is_ready = False
        self._faults: set[type] = set()  # the kinds that have been reported

    @property
    def address(self) -> str:
        return self.audience.addresses[0]

    def watch(self) -> None:
        for mount in self.mounts:
            with self.carrying_on():
                mount.watch()

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        """A fault on one page must not freeze the others, nor fill the terminal as it recurs."""
        try:
            yield
        except Exception as error:
            if type(error) not in self._faults:
                self._faults.add(type(error))
                logging.getLogger(__name__).exception("A page failed to update. The rest go on.")

    async def _work_off_the_backlog(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            with self.carrying_on():
                for _ in self.backlog.retry():
                    await asyncio.sleep(0)

    async def _save_what_waits(self) -> None:
        self.watch()  # which puts any unsaved table in the backlog
        if held := self.backlog.files:
            print(NOT_YET.format(" and ".join(sorted(path.name for path in held))), flush=True)
        while self.backlog.files:
            await asyncio.sleep(RETRY_SECONDS)

    def serve(self, when_ready: Callable[[], object]) -> int:
        """Until Ctrl+C."""
        logging.getLogger("tornado").setLevel(logging.ERROR)  # a host reads this terminal
        logging.getLogger("tornado.access").disabled = True
        with suppress(asyncio.CancelledError):
            asyncio.run(self._serve(when_ready))
        return 0

    async def _serve(self, when_ready: Callable[[], object]) -> None:
        loop, serving = asyncio.get_running_loop(), asyncio.current_task()
        assert serving
        SteadyLoop(make_current=False)  # from now on, Tornado finds this one
        backlog.current.set(self.backlog)
        retrying = loop.create_task(self._work_off_the_backlog())
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(serving.cancel))
        routes: Any = [(*route, {"mount": each}) for each in self.mounts for route in each.routes]
        application = Application(
            [(HostMatches(self.audience.host_names), [*routes, (".*", NoSuchPage)])],
            default_handler_class=NoSuchHost,
            compress_response=True,
            xsrf_cookies=True,
            websocket_ping_interval=PING_SECONDS,
        )
        server = CountingServer(application, max_body_size=100_000, idle_connection_timeout=60)
        server.connections = self.connections
        watching = PeriodicCallback(self.watch, WATCH_MILLISECONDS)
        try:
            watching.start()  # first: it also wakes the loop, which Ctrl+C on Windows may not do
            await self.workers.start()
            server.add_sockets(self._sockets)
            when_ready()
            self.is_ready = True
            with suppress(asyncio.CancelledError):
                await loop.create_future()  # which never finishes
            await self._save_what_waits()
        finally:
            server.stop()
            watching.stop()
            retrying.cancel()
            for mount in self.mounts:
                mount.stop()
            self.workers.stop()
