"""The two kinds of request: a page, and the WebSocket behind a page with a panel on it."""

import asyncio
import json
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..draw.markup import Markup, tag
from ..draw.polite import politely
from ..panels.screen import script, style
from ..rules.errors import OhHellError
from ..rules.reading.names import MAX_NAME
from .allowance import MustWait
from .connections import OpenPage
from .visit import Visit

STATIC = Path(__file__).parent / "static"
ELSEWHERE = "This page is closed, because you have opened it in another tab or window."
FOREIGN_NAME = (
    "This server does not go by that name. Use the address that it printed, "
    "or start it again with --address and this name."
)
# Each is set again at every visit, so it lasts a year from the latest.
COOKIE: dict[str, Any] = {"httponly": True, "samesite": "Lax", "expires_days": 366}


@cache
def _style() -> Markup:
    return Markup((STATIC / "page.css").read_text("utf-8") + style())


@cache
def _script() -> Markup:
    return Markup(script(STATIC / "page.js"))


class Mounted(RequestHandler):
    """A handler that belongs to something on the server."""

    def initialize(self, mount: Any = None) -> None:
        self.mount = mount


class PageHandler(Mounted):
    """Answers a request with one whole web page, which needs to fetch nothing more."""

    title = "Oh Hell Lab"

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Frame-Options", "SAMEORIGIN")

    def _send(self, *body: object, style: str = "") -> None:
        head = (
            Markup('<meta charset="utf-8">'),
            Markup('<meta name="viewport" content="width=device-width, initial-scale=1">'),
            Markup('<link rel="icon" href="data:,">'),
            tag("title", self.title),
            tag("style", _style(), Markup(style)),
        )
        page = tag("html", tag("head", head), tag("body", body), lang="en")
        self.finish(politely(f"<!doctype html>{page}"))

    def notice(self, status: int, problem: str, *body: object) -> None:
        self.set_status(status)
        alert = problem and tag("p", problem, role="alert")
        self._send(tag("main", tag("h1", "Oh Hell Lab"), alert, body, class_="door"))

    def field(self, name: str, label: str, **more: object) -> Markup:
        """A box that keeps what was typed in it, should the form be refused."""
        typed = self.get_argument(name, "")[:MAX_NAME]
        box = tag("input", name=name, value=typed, required=True, autocomplete="off", **more)
        return tag("label", label, box)

    def panel(self, socket: str) -> None:
        needs = tag("noscript", "This page needs JavaScript.")
        self._send(tag("main", needs, data_socket=socket), tag("script", _script(), type="module"))

    def article(self, body: Markup, style: str) -> None:
        """A page with panels among its text. page.js says how they are marked."""
        self._send(body, tag("script", _script(), type="module"), style=style)

    def status_for(self, refusal: OhHellError, usual: int) -> int:
        if not isinstance(refusal, MustWait):
            return usual
        self.set_header("Retry-After", refusal.seconds)
        return HTTPStatus.TOO_MANY_REQUESTS

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if not isinstance(error, OhHellError):
            super().log_exception(kind, error, traceback)

    def write_error(self, status_code: int, **more: Any) -> None:
        _, error, _ = more.get("exc_info", (None, None, None))
        if isinstance(error, OhHellError):
            again = tag("a", "Try again", href=self.request.path)
            return self.notice(self.status_for(error, 503), str(error), again)
        self.notice(
            status_code, f"{HTTPStatus(status_code).phrase}.", tag("a", "Start again", href="/")
        )


class NoSuchPage(PageHandler):
    """The answer for any other path."""

    def check_xsrf_cookie(self) -> None:
        """There is nothing here to guard."""

    def prepare(self) -> None:
        raise HTTPError(HTTPStatus.NOT_FOUND)


class NoSuchHost(NoSuchPage):
    """The answer to a request under a name that is not this machine's."""

    def prepare(self) -> None:
        self.notice(HTTPStatus.FORBIDDEN, FOREIGN_NAME)


class Unwelcome(OhHellError):
    """The browser must go back to the door."""


class PanelSocket(Mounted, WebSocketHandler):
    """The WebSocket between a page and its visit.

    Tornado itself refuses another site's page, and a message that is too big.
    """

    visit: Visit | None = None

    def initialize(self, mount: Any = None) -> None:
        super().initialize(mount)
        connection: Any = self.request.connection
        self._stream = connection.stream

    @property
    def max_message_size(self) -> int:
        return int(self.mount.most_bytes)

    def get_compression_options(self) -> dict[str, int]:
        """One frame is much like the last, and a whole class shares the Wi-Fi."""
        return {"compression_level": 1, "mem_level": 5}

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        page = self.get_argument("page", "")[:40]
        try:
            visit = self.mount.visit_for(self, page)
        except OhHellError as error:
            return self.dismiss(str(error), door=isinstance(error, Unwelcome))
        # Only a page that a person has just opened may take over from another.
        if self.get_argument("arriving", "") != "true" and visit.page not in ("", page):
            return self.dismiss(ELSEWHERE)
        visit.dismiss(ELSEWHERE)
        self.visit, visit.cookies = visit, {name: c.value for name, c in self.cookies.items()}
        visit.connect(self, page)
        held = OpenPage(self.dismiss, self.mount.is_the_hosts)
        self.mount.server.connections.add_page(self._stream, held)

    async def on_message(self, data: str | bytes) -> None:
        """An upload is the message, a new line, and the file."""
        if self.visit and (delay := self.visit.delay()):
            await asyncio.sleep(delay)  # nothing more is read from this socket meanwhile
        if self.visit is None:
            return
        text, upload = data, None
        if isinstance(data, bytes):
            text, _, upload = data.partition(b"\n")
        message = None
        with suppress(ValueError, RecursionError):
            message = json.loads(text)
        if not isinstance(message, dict):
            self.dismiss("This page sent something that the server cannot read.")
        elif message.get("do") == "beat":
            self.tell({})
        else:
            self.visit.receive(message, upload)
            if message.get("do") != "catch-up":
                self.mount.heard_a_tap()

    def on_close(self) -> None:
        self.mount.server.connections.pages.pop(self._stream, None)
        if self.visit:
            self.visit.disconnect(self)
        self.visit = None

    def tell(self, message: dict[str, Any]) -> "asyncio.Future[None]":
        try:
            sending = self.write_message(json.dumps(message))
        except WebSocketClosedError:
            return asyncio.ensure_future(asyncio.sleep(0))
        # A page may vanish at any time, which is nothing to report.
        sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
        return sending

    def dismiss(self, why: str, door: bool = False) -> None:
        """Close the socket on purpose. The page says why, or goes back to the `door`."""
        self.tell({"closed": politely(why), "door": door})
        self.close()
        self.on_close()
