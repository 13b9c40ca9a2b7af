"""Pages that open from a link with a key in it: the host's, the teacher's, the pad, the screens."""

from collections.abc import Callable
from secrets import compare_digest
from typing import NamedTuple

from tornado.web import RequestHandler

from ..draw.markup import tag
from ..panels.part import Panel
from ..room.register import as_printed
from .handlers import COOKIE, PageHandler, PanelSocket, Unwelcome
from .serving import Mount, Server, Who
from .visit import Visit


class Key(NamedTuple):
    """A secret that comes in a link, and is then kept in a cookie."""

    argument: str  # its name in the link
    value: str
    cookie: str  # named by the club or class, because browsers share cookies among ports
    title: str  # of the page that it opens
    refusal: str

    def opens(self, request: RequestHandler) -> bool:
        pasted = request.get_argument(self.argument, "").rpartition("=")[2]
        given = as_printed(pasted or request.get_cookie(self.cookie, ""))
        return compare_digest(given.encode(errors="replace"), as_printed(self.value).encode())


class KeyedPanel(Mount):
    """A page that opens from a secret link.

    Each tab has a panel of its own, which is made from what `visitor` says of it.
    """

    most_open = 50

    def __init__(self, server: Server, path: str, key: Key, panel: Callable[..., Panel]) -> None:
        super().__init__(server, [(path, KeyedPage), (f"{path}/socket", PanelSocket)])
        self.key, self._panel = key, panel

    def admits(self, request: RequestHandler) -> bool:
        return self.key.opens(request)

    def visitor(self, request: RequestHandler) -> Who:
        """The groups in the path, such as a table's number."""
        return tuple(request.path_args)

    def visit_for(self, socket: RequestHandler, page: str) -> Visit:
        if not self.admits(socket):
            raise Unwelcome(self.key.refusal)
        who, workers = self.visitor(socket), self.server.workers
        return self.visit(who, page, lambda: Visit(self._panel(*who), workers))

    def heard_a_tap(self) -> None:
        self.server.watch()


class KeyedPage(PageHandler):
    mount: KeyedPanel

    def get(self, *_: str) -> None:
        key, self.title = self.mount.key, self.mount.key.title
        if not self.mount.admits(self):
            field = self.field(key.argument, f"The link, or its {key.argument}")
            return self.notice(403, key.refusal, tag("form", field, tag("button", "Open")))
        self.set_cookie(key.cookie, key.value, **COOKIE)
        if key.argument in self.request.arguments:  # out of the address bar, where others see it
            return self.redirect(self.request.path)
        self.panel(f"{self.request.path}/socket")
