"""A pupil's browser without the browser: it sends the same requests and messages."""

import json
import re
from collections.abc import Callable
from contextlib import closing
from html import unescape
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

from websockets.sync.client import ClientConnection, connect

CLASS_READY = (
    r"go to (?P<link>\S+) and type the class code (?P<code>\w+).*page is (?P<teacher>\S+) "
)
SECONDS = 120
Message = dict[str, Any]


class ScriptedPupil:
    socket: ClientConnection

    def __init__(self, link: str) -> None:
        self.link, self._cookies = link, HTTPCookieProcessor()
        self._opener = build_opener(self._cookies, ProxyHandler({}))
        self.frame: Message = {}
        self.heard: list[str] = []  # all that the server ever sent
        self._session, self._panel = uuid4().hex, ""

    def fetch(self, path: str = "/", **form: str) -> tuple[int, str]:
        cookies = {cookie.name: cookie.value or "" for cookie in self._cookies.cookiejar}
        data = urlencode(form | {"_xsrf": cookies["_xsrf"]}).encode() if form else None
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

    def connect(self, page: str) -> None:
        """To the kernel that this page names, as far as its first frame."""
        (kernel,) = re.findall(r'"kernelId": "([\w-]+)"', page)
        address = f"ws{self.link[4:]}/api/kernels/{kernel}/channels?session_id={self._session}"
        self.socket = connect(address, proxy=None, max_size=None, open_timeout=SECONDS).__enter__()
        self.send("comm_info_request", target_name="jupyter.widget")
        for comm in self.until(lambda m: m["msg_type"] == "comm_info_reply")["content"]["comms"]:
            self.send("comm_msg", comm_id=comm, data={"method": "request_state"})
        self.until(lambda _: bool(self.frame))

    def send(self, kind: str, **content: Any) -> None:
        header = {
            "msg_id": uuid4().hex,
            "msg_type": kind,
            "session": self._session,
            "version": "5.3",
        }
        envelope = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        self.socket.send(json.dumps(envelope | {"content": content}))

    def until(self, wanted: Callable[[Message], bool]) -> Message:
        while True:
            self.heard.append(str(self.socket.recv(SECONDS)))
            message: Message = json.loads(self.heard[-1])
            frame = message["content"].get("data", {}).get("state", {}).get("frame")
            if frame and frame["title"] == "Your class":
                self.frame, self._panel = frame, message["content"]["comm_id"]
            if wanted(message):
                return message

    def _tell(self, **content: Any) -> None:
        self.send("comm_msg", comm_id=self._panel, data={"method": "custom", "content": content})

    def click(self, action: str, value: str = "", **fields: str) -> None:
        self._tell(do=action, value=value, fields=fields, id=(mine := uuid4().hex))
        self.until(lambda _: self.frame["answers"] == mine)

    def tick(self) -> None:
        self._tell(do="tick", frame=(number := self.frame["number"]))
        self.until(lambda _: self.frame["number"] > number)

    def controls(self, action: str) -> list[str]:
        """The values of the buttons for this action that are not greyed out."""
        buttons = re.findall(
            rf'<button[^>]* data-do="{action}" data-value="([^"]*)"([^>]*)>', self.frame["html"]
        )
        return [unescape(value) for value, rest in buttons if "aria-disabled" not in rest]
