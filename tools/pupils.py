"""A pupil's browser without the browser: it sends the same requests and messages."""

import json
import re
from collections.abc import Callable
from contextlib import closing, suppress
from html.parser import HTMLParser
from http.cookiejar import Cookie
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

CLASS_READY = (
    r"go to (?P<link>\S+) and type the class code (?P<code>\w+).*page is (?P<teacher>\S+) "
)
SECONDS = 120
Message = dict[str, Any]


class _Buttons(HTMLParser):
    """The message that each button would send, unless it is greyed out."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.taps: list[Message] = []
        self._parts = [""]
        self.feed(re.sub(r"<svg.*?</svg>", "", html))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name.removeprefix("data-"): value or "" for name, value in attrs}
        if tag == "div":
            self._parts.append(given.get("part", self._parts[-1]))
        if "do" in given and "aria-disabled" not in given:
            tap = {name: given.get(name, "") for name in ("do", "value", "for")}
            self.taps.append(tap | {"part": self._parts[-1]})

    def handle_endtag(self, tag: str) -> None:
        if tag == "div":
            self._parts.pop()


class ScriptedPupil:
    socket: ClientConnection

    def __init__(self, link: str) -> None:
        self.link, self._cookies = link, HTTPCookieProcessor()
        self._opener = build_opener(self._cookies, ProxyHandler({}))
        self.frame: Message = {}
        self.heard: list[str] = []  # all that the server ever sent
        self.page = uuid4().hex

    @property
    def cookies(self) -> dict[str, str]:
        return {cookie.name: cookie.value or "" for cookie in self._cookies.cookiejar}

    def cookie(self, name: str) -> Cookie:
        return next(cookie for cookie in self._cookies.cookiejar if cookie.name == name)

    def fetch(self, path: str = "/", **form: str) -> tuple[int, str]:
        data = urlencode({"_xsrf": self.cookies["_xsrf"]} | form).encode() if form else None
        try:
            answer = self._opener.open(self.link + path, data, SECONDS)
        except HTTPError as refusal:
            answer = refusal
        with closing(answer):
            self.heard.append(answer.read().decode())
            return answer.status, self.heard[-1]

    def join(self, code: str, nickname: str) -> tuple[int, str]:
        self.fetch()
        return self.fetch(code=code, nickname=nickname)

    def connect(
        self,
        path: str = "/socket",
        arriving: bool = True,
        origin: str = "",
        first: Message | None = None,
    ) -> Message:
        """Returns the first thing heard: a frame, or why the page is closed."""
        query = urlencode({"page": self.page, "arriving": json.dumps(arriving)})
        self.socket = connect(
            f"ws{self.link[4:]}{path}?{query}",
            origin=Origin(origin or self.link),
            additional_headers={"Cookie": "; ".join(map("=".join, self.cookies.items()))},
            proxy=None,
            open_timeout=SECONDS,
            max_queue=None,
        ).__enter__()
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps((first or {"do": "catch-up"}) | {"id": uuid4().hex}))
        return self.hear()

    def hear(self, seconds: float = SECONDS) -> Message:
        self.heard.append(str(self.socket.recv(seconds)))
        message: Message = json.loads(self.heard[-1])
        self.frame = message.get("frame", self.frame)
        return message

    def comes_back(self) -> bool:
        """Once it is sent to the door, it does as a page does. Returns whether it was let in."""
        while not self.hear().get("door"):
            pass
        self.fetch()
        return "frame" in self.connect()

    def until(self, wanted: Callable[[], object]) -> None:
        while not wanted():
            self.hear()

    def reads(self, words: str) -> None:
        self.until(lambda: words in self.frame["html"])

    def send(self, message: Message) -> None:
        """And wait for the answer."""
        message = {"id": uuid4().hex} | message
        self.socket.send(json.dumps(message))
        self.until(lambda: self.frame["answers"] == message["id"])

    def taps(self, *actions: str) -> list[Message]:
        return [tap for tap in _Buttons(self.frame["html"]).taps if tap["do"] in actions]

    def click(self, action: str, value: str = "") -> None:
        (tap,) = (tap for tap in self.taps(action) if tap["value"] == value)
        self.send(tap)
