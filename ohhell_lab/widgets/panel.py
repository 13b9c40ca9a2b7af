"""What every panel shares: Python renders HTML, and static/panel.js sends back what was done."""

import logging
from pathlib import Path
from threading import RLock
from typing import Any

import anywidget
import traitlets

from ..draw.markup import Drawing, Markup, note, stacked, tag
from ..rules.errors import OhHellError
from ..storage.polite import in_force

STATIC = Path(__file__).parent / "static"
UNRUN = "This is only a picture. Click the code above it and press Shift+Enter to bring it to life."


class Panel(anywidget.AnyWidget):
    """A control marked `data-do="x"` calls the method `on_x` with its `data-value`."""

    _esm = (STATIC / "panel.js").read_text(encoding="utf-8")
    _css = (STATIC / "panel.css").read_text(encoding="utf-8")
    frame = traitlets.Dict().tag(sync=True)
    title = ""
    watches = False  # whether to have a tick each time that it comes into view

    def __init__(self) -> None:
        super().__init__()
        self.form: dict[str, str] = {}  # the text in each field, by name
        self.problem = ""
        self._frames = 0
        self._request = ""
        self._buffers: list[memoryview] = []
        self._lock = RLock()  # a kernel may deliver clicks on another thread than it runs cells
        self.on_msg(self._receive)

    def render(self) -> Markup:
        raise NotImplementedError

    def picture(self) -> Drawing:
        """How the panel looks where nothing runs: on a code host, or in print."""
        raise NotImplementedError

    def announcement(self) -> str:
        """What a screen reader should say now."""
        return ""

    def pause(self) -> int | None:
        """Milliseconds until the browser should call `on_tick`. This is how we need no thread."""
        return None

    def do(self, action: str, value: str = "", **fields: str) -> None:
        """Act as a click would. Whatever goes wrong is shown in the panel."""
        with self._lock:
            self.form |= {name: str(text) for name, text in fields.items() if name in self.form}
            if action != "tick":
                self.problem = ""
            try:
                self.act(action, value)
            except OhHellError as error:
                self.problem = str(error)
            except Exception as error:
                logging.getLogger(__name__).debug("A panel failed", exc_info=True)
                self.problem = f"Something went wrong: {type(error).__name__}: {error}"
            self.refresh()

    def act(self, action: str, value: str) -> None:
        # The widget's own methods, such as on_msg, are not for a browser to call.
        if hasattr(anywidget.AnyWidget, f"on_{action}") or not hasattr(self, f"on_{action}"):
            raise OhHellError("That cannot be done here.")
        getattr(self, f"on_{action}")(value)

    def uploaded(self) -> bytes:
        """The file that came with the click in hand."""
        if not self._buffers:
            raise OhHellError(
                "That file is over the 8 MB that a page can send: use oh.read_scores."
            )
        return bytes(self._buffers[0])

    def on_edit(self, field: str) -> None:
        """A field changed. Its text is in `form` already."""

    def refresh(self) -> None:
        self._frames += 1
        self.frame = {
            "number": self._frames,
            "html": in_force(str(self.render())),
            "title": in_force(self.title),
            "say": in_force(self.problem or self.announcement()),
            "pause": self.pause(),
            "watches": self.watches,
            "answers": self._request,
        }

    def alert(self) -> Markup:
        return tag("p", self.problem, class_="oh-problem", hidden=not self.problem)

    def download(self, name: str, content: str) -> None:
        self.send({"download": name, "content": content, "answers": self._request})

    def print(self, page: str) -> None:
        """Open the browser's print dialogue on this HTML page."""
        self.send({"print": page, "answers": self._request})

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        # With two views of one panel open, both send the tick; the second is stale.
        if message["do"] != "tick" or message["frame"] == self._frames:
            self._request, self._buffers = message.get("id", self._request), buffers
            self.do(message["do"], str(message.get("value", "")), **message.get("fields", {}))

    def __repr__(self) -> str:
        return in_force(f"<{self.title}>")

    def stored(self) -> dict[str, Any]:
        """What a saved notebook keeps, by its media type."""
        picture = self.picture()
        picture = stacked(note(f"▶ {UNRUN}", picture.width, 13), picture, gap=2)
        return {"image/svg+xml": picture._repr_svg_()}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self)} | self.stored(), metadata
