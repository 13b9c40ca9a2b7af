"""The one widget. It shows any panel, and offers the panel's settings and results as traits."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from ..draw.polite import politely
from ..panels.part import Panel, Urgency
from ..panels.screen import Screen, script, style
from ..rules.errors import OhHellError
from ..rules.reading.arguments import plain
from . import pictures

WATCH_SECONDS = 0.7


class SettingTrait(traitlets.Any):
    """A trait that reads and writes the panel's attribute of the same name."""

    name: str

    def get(self, widget: Any, cls: object = None) -> Any:
        return widget._values[self.name]

    def set(self, widget: Any, value: object) -> None:
        widget._set(self.name, value)


class ResultTrait(traitlets.Any):
    """A read-only trait. It is not worked out until it is wanted, since some need pandas."""

    name: str
    read_only = True

    def get(self, widget: Any, cls: object = None) -> Any:
        return getattr(widget.panel, self.name)

    def set(self, widget: Any, value: object) -> None:
        """Only `hold_trait_notifications` calls this, with the value that it has just read."""


class PanelWidget(anywidget.AnyWidget):
    """A panel in a notebook."""

    _esm, _css = script(Path(__file__).with_name("notebook.js")), style()
    _ipython_display_ = None  # or ipywidgets 7 shows it in its own way, which stores no picture
    frame = traitlets.Dict().tag(sync=True)
    _comm_id = traitlets.Unicode().tag(sync=True)  # by which notebook.js finds the whole model

    def __init__(self, panel: Panel) -> None:
        self.panel, self.screen = panel, Screen(panel)
        self._lock = RLock()  # a kernel may deliver clicks on another thread than it runs cells
        self._watching = False
        self.screen.work(Urgency.FIRST_ANSWER)
        # The traits that we keep up to date: as the panel last had them, and as they are read.
        self._in_the_panel = {name: getattr(panel, name) for name in self._named(SettingTrait)}
        self._values = dict(self._in_the_panel)
        comm_id = uuid4().hex
        super().__init__(frame=self._frame(), model_id=comm_id, _comm_id=comm_id)
        self.on_msg(self._receive)
        pictures.show_in_boxes()

    def _named(self, kind: type) -> list[str]:
        return [name for name, trait in self.traits().items() if isinstance(trait, kind)]

    def __getattr__(self, name: str) -> Any:
        """Whatever else the panel has, such as a table's `pad` or a printout's `save`."""
        if name.startswith("_") or "panel" not in vars(self):
            raise AttributeError(name)
        return getattr(self.panel, name)

    @property
    def problem(self) -> str:
        """Why the last thing done was refused, if it was."""
        return self.screen.problem

    def do(self, action: str, value: str = "", **fields: str) -> None:
        """Act as a click would. Whatever goes wrong is shown in the panel."""
        with self._working():
            if action == "tick":
                self.screen.look()
                self.screen.step()
            else:
                self.screen.do(action, value, **fields)

    @contextmanager
    def _working(self, **given: object) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except BaseException:
                given = {}
                raise
            finally:
                self.screen.work(Urgency.FIRST_ANSWER)
                self._publish(given)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with self._working():
            if message["do"] != "tick":
                self.screen.receive(message, bytes(buffers[0]) if buffers else None)
            elif message["frame"] == self.screen.frame["number"]:  # a second view's tick is stale
                self.screen.step()
        # In a browser's Python, no other program can change our files.
        if self.panel.watches and not self._watching and sys.platform != "emscripten":
            self._watch()

    def _watch(self) -> None:
        """From the kernel's own loop, so that a panel with no news is silent."""
        with suppress(RuntimeError):  # outside a kernel there is no loop, and nobody to show
            asyncio.get_running_loop().call_later(WATCH_SECONDS, self._look)
            self._watching = True

    def _look(self) -> None:
        if self.comm is not None:
            self._watch()
            with self._working():
                self.screen.look()

    def _set(self, name: str, value: object) -> None:
        """The trait keeps the form given, so that a link to a text box still holds."""
        with self._working(**({} if isinstance(plain(value), int | float) else {name: value})):
            setattr(self.panel, name, value)
            self.screen.start_afresh()
            self.screen.refresh()
            self.screen.work(Urgency.ASKED_FOR)

    def _frame(self) -> dict[str, Any]:
        job = self.screen.job()
        gives_way = job is not None and job.urgency == Urgency.BACKGROUND
        return self.screen.frame | {"pause": self.screen.next_step(), "gives_way": gives_way}

    def _publish(self, given: dict[str, object]) -> None:
        """The browser hears first, and an observer finds every trait up to date."""
        while self.screen.outbox:
            self.send(self.screen.outbox.pop(0))
        self.frame = self._frame()
        before = dict(self._values)
        for name, known in self._in_the_panel.items():
            with suppress(OhHellError):  # a field that cannot be read leaves its trait as it was
                if not _same(value := getattr(self.panel, name), known):
                    self._values[name] = self._in_the_panel[name] = value
        self._values |= given
        for name, new in list(self._values.items()):
            if not _same(old := before[name], new):
                change = {"name": name, "old": old, "new": new, "owner": self, "type": "change"}
                self.notify_change(traitlets.Bunch(change))

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        wanted = [names] if isinstance(names, str) else names
        for name in self._named(ResultTrait) if "_values" in vars(self) else ():
            if name not in self._values and (wanted is traitlets.All or name in wanted):
                self._values[name] = self._in_the_panel[name] = getattr(self.panel, name)
        super().observe(handler, names, type)

    def __repr__(self) -> str:
        return politely(f"<{self.panel.title}>")

    def stored(self) -> dict[str, str]:
        """What a saved notebook keeps, by its media type."""
        return pictures.stored(self.panel)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self)} | self.stored(), metadata


def _same(one: Any, other: Any) -> bool:
    if one is other or type(one) is not type(other):
        return one is other
    if hasattr(one, "equals"):
        return bool(one.equals(other))
    return (plain(one) == plain(other)) is True
