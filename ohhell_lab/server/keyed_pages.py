"""Pages that open from a link with a key in it: the host's, the teacher's, the pad, the screens."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tornado.web import RequestHandler

from ..draw.markup import tag
from ..panels.part import Panel
from .handlers import PageHandler, PanelSocket, Unwelcome
from .keys import Key
from .serving import Mount, Server
from .visit import Visit

Opens = Callable[[RequestHandler], bool]


class Entrance(NamedTuple):
    """Where a page is, and what opens it."""

    path: str
    key: Key
    title: str
    refusal: str
    # By path: other pages whose visitors need no key here, and whether a browser is one of them.
    others: Mapping[str, Opens] = {}


class KeyHolder(NamedTuple):
    """Whose tabs are counted together. So a crowd's cannot push out a host's, or a neighbour's."""

    address: str | None
    other_pages: tuple[str, ...]


class KeyedPanel(Mount):
    """A page that opens from a secret link. Each tab has a panel of its own."""

    most_open = 50

    def __init__(
        self, server: Server, entrance: Entrance, panel: Callable[[RequestHandler], Panel]
    ) -> None:
        """`panel` makes one for the socket that it is given."""
        path = entrance.path
        super().__init__(server, [(path, KeyedPage), (f"{path}/socket", PanelSocket)])
        self.entrance = entrance
        self.is_the_hosts = entrance.key.is_the_hosts
        self._panel = panel

    def other_pages(self, request: RequestHandler) -> tuple[str, ...]:
        return tuple(path for path, opens in self.entrance.others.items() if opens(request))

    def admits(self, request: RequestHandler) -> bool:
        return bool(self.other_pages(request)) or self.entrance.key.opens(request)

    def visit_for(self, socket: RequestHandler, page: str) -> Visit:
        if not self.admits(socket):
            raise Unwelcome(self.entrance.refusal)
        who = KeyHolder(socket.request.remote_ip, self.other_pages(socket))
        name = f"{socket.request.path} {page}"
        return self.visit(who, name, lambda: Visit(self._panel(socket), self.server.workers))

    def visits_to(self, path: str) -> list[Visit]:
        return [visit for _, name, visit in self.open_visits() if name.startswith(f"{path}/")]

    def heard_a_tap(self) -> None:
        self.server.watch()


class KeyedPage(PageHandler):
    """The page itself, or else a form that asks for its key."""

    mount: KeyedPanel

    def get(self, *_: str) -> None:
        entrance = self.mount.entrance
        key = entrance.key
        self.title = entrance.title
        if not self.mount.admits(self):
            field = self.field(key.argument, f"The link, or its {key.argument}")
            return self.notice(403, entrance.refusal, tag("form", field, tag("button", "Open")))
        key.give_to(self)
        if key.argument in self.request.arguments:  # out of the address bar, where others see it
            return self.redirect(self.request.path)
        self.panel(f"{self.request.path}/socket")
