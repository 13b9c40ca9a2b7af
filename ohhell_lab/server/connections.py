"""Keeping within the connections that the system allows, with room always left for the host."""

import sys
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

OPEN_FILES = 4_096  # a browser holds several connections, and macOS starts a program with 256
# There Tornado waits with select(), which takes 512 sockets. With one more, it stops for good.
MOST_ON_WINDOWS = 480
OWN_FILES = 96  # those that are not browsers' connections, such as the workers' pipes
FOR_LOADING = 80  # connections that open pages may not take, so that a new page can always load
CROWDED = "This computer has all the pages open that it can. Close one that you do not need."


class OpenPage(NamedTuple):
    """A page that holds its connection for as long as it is open."""

    dismiss: Callable[[str], None]
    is_the_hosts: bool


class Connections:
    """Every browser's connections. When there are too many, the busiest address gives one up."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._most_pages = most - min(FOR_LOADING, most // 2)
        self._addresses: dict[IOStream, str] = {}  # the oldest first
        self.pages: dict[IOStream, OpenPage] = {}

    def add(self, stream: IOStream, address: str) -> None:
        """Nobody knows yet whose it is, so an older one makes way. A browser just opens another."""
        self._addresses = {each: at for each, at in self._addresses.items() if not each.closed()}
        if len(self._addresses) >= self._most:
            spare = {each: at for each, at in self._addresses.items() if each not in self.pages}
            _of_the_busiest(spare)[0].close()
        self._addresses[stream] = address

    def add_page(self, stream: IOStream, page: OpenPage) -> None:
        """The newest makes way, so that those who are in the middle of something can finish."""
        self.pages[stream] = page
        if len(self.pages) > self._most_pages:
            others = [each for each, held in self.pages.items() if not held.is_the_hosts]
            addresses = {each: self._addresses.get(each, "") for each in others or self.pages}
            self.pages.pop(_of_the_busiest(addresses)[-1]).dismiss(CROWDED)


def _of_the_busiest(addresses: Mapping[IOStream, str]) -> list[IOStream]:
    [(busiest, _)] = Counter(addresses.values()).most_common(1)
    return [each for each, address in addresses.items() if address == busiest]


class CountingServer(HTTPServer):
    """Tornado's server, which tells `connections` of each new one."""

    connections: Connections

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self.connections.add(stream, address[0])
        super().handle_stream(stream, address)


def allow_many() -> int:
    """Raise this process's limit of open files. Returns how many connections it may then hold."""
    if sys.platform == "win32":
        return MOST_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = min(OPEN_FILES, hard) if hard > 0 else OPEN_FILES  # no limit at all may be given as -1
    if 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return most - min(OWN_FILES, most // 2)
