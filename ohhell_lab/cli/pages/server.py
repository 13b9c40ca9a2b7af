"""A Voilà that serves only the pages that it is given. A browser can send clicks, never code."""

import logging
import os
import socket
import tempfile
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, ClassVar

import nbformat
import psutil
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets
from tornado.web import HTTPError
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from ...rules.errors import OhHellError, whole
from ...storage.polite import in_force
from ..jupyter import environment

TEMPLATE = Path(__file__).parent / "template"
FIRST_PORT, PORTS_TRIED = 8866, 30
EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]


_visitor = ContextVar[str]("visitor", default="")


class Kernels(AsyncMappingKernelManager):
    """Knows whose each kernel is."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self.latest: dict[str, str] = {}  # each visitor's kernel

    async def start_kernel(self, **settings: Any) -> str:  # type: ignore[override]
        quietly = ["--IPKernelApp.log_level=ERROR"]  # a host reads this terminal for the link
        kernel: str = await super().start_kernel(extra_arguments=quietly, **settings)
        if visitor := _visitor.get():
            # A page that was refreshed, or opened again, does not always close its kernel.
            earlier, self.latest[visitor] = self.latest.get(visitor, ""), kernel
            if earlier in self:
                with suppress(HTTPError, KeyError, RuntimeError):  # it may be closing already
                    await self.shutdown_kernel(earlier, now=True)  # type: ignore[no-untyped-call]
        return kernel


class Page(TornadoVoilaHandler):  # type: ignore[misc]
    """One cell, run in a kernel of its own."""

    title: ClassVar[str] = "Oh Hell Lab"

    def cell(self) -> str:
        raise NotImplementedError

    def initialize(self, server: "PageServer") -> None:
        self.server = server
        super().initialize(
            notebook_path=server.blank_notebook(in_force(self.title)),
            template_paths=[str(TEMPLATE), *server.template_paths],
            config=server.config,
            voila_configuration=server.voila_configuration,
        )

    async def show(self, visitor: str = "") -> None:
        """A named visitor has one kernel, however many times they ask."""
        _visitor.set(visitor)
        _ = self.xsrf_token  # sets the cookie without which a page cannot close its kernel
        await super().get()

    async def get(self) -> None:
        await self.show()


def _with_cell(page: Page, notebook: Any, cwd: str) -> Any:
    notebook.cells = [nbformat.v4.new_code_cell(page.cell())]
    return notebook


class PageServer(Voila):  # type: ignore[misc]
    routes: list[tuple[str, type]]

    def __init__(self, room: bool, port: int | None, idle_minutes: float, token: str = "") -> None:
        self.room, self._scratch = room, tempfile.TemporaryDirectory(prefix="ohhell-pages-")
        address = "0.0.0.0" if room else "127.0.0.1"
        self._sockets = _listen(address, port)
        idle = max(round(idle_minutes * 60), 1)
        settings = {
            "Voila": {"root_dir": self._scratch.name, "token": token, "log_level": "ERROR"},
            "VoilaConfiguration": {
                "allow_template_override": "NO",
                "allow_theme_override": "NO",
                "file_allowlist": [],
                "extension_allowlist": EXTENSIONS,
                "prelaunch_hook": _with_cell,
                "multi_kernel_manager_class": Kernels,
            },
            "MappingKernelManager": {
                "cull_idle_timeout": idle,
                "cull_interval": min(idle, 60),
                "cull_connected": True,
            },
        }
        super().__init__(config=Config(settings))
        self.port = self._sockets[0].getsockname()[1]

    @property
    def address(self) -> str:
        """Where the room, or else this machine, finds us."""
        return f"http://{_address_in_the_room() if self.room else '127.0.0.1'}:{self.port}"

    def blank_notebook(self, title: str) -> str:
        """Voilà wants a file. Its name is ASCII, since some locales cannot spell the title."""
        path = Path(self._scratch.name) / f"{title.encode().hex()}.ipynb"
        if not path.exists():
            kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
            metadata = {"kernelspec": kernel, "title": title}
            nbformat.write(nbformat.v4.new_notebook(metadata=metadata), path)
        return path.name

    def init_handlers(self) -> list[Any]:
        self.notebook_path = str(Path(self._scratch.name) / self.blank_notebook("blank"))
        *plumbing, _every_other_path = super().init_handlers()
        return [*((path, page, {"server": self}) for path, page in self.routes), *plumbing]

    def serve(self, routes: list[tuple[str, type]], when_ready: Callable[[], object]) -> int:
        """Until Ctrl+C."""
        self.routes, self._when_ready = routes, when_ready
        # One thread each, since a roomful of kernels shares the cores.
        os.environ.update(environment(), OPENBLAS_NUM_THREADS="1")
        logging.getLogger("tornado").setLevel(logging.ERROR)
        with self._scratch:
            self.initialize([])
            self.start()
        return 0

    def listen(self) -> None:

        HTTPServer(self.app, max_body_size=100_000).add_sockets(self._sockets)
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(self._when_ready)
        try:
            with suppress(KeyboardInterrupt):
                self.ioloop.start()
        finally:
            self.stop()


def _listen(address: str, port: int | None) -> list[socket.socket]:
    ports = range(FIRST_PORT, FIRST_PORT + PORTS_TRIED)
    for candidate in ports if port is None else [whole(port, "The port", 0, 65_535)]:
        with suppress(OSError):
            return bind_sockets(candidate, address)
    raise OhHellError(f"Port {port or FIRST_PORT} cannot be used: choose another with --port.")


def _address_in_the_room() -> str:
    """Of the network cards, the first that has an address which others could reach."""

    up = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [
        (
            name.startswith(("docker", "br-", "virbr", "vEthernet", "vmnet", "utun", "tun")),
            each.address,
        )
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not each.address.startswith(("127.", "169.254."))
    ]
    return min(found, key=lambda card: card[0])[1] if found else socket.gethostname()


def open_in_browser(link: str) -> None:
    # Some browsers do not return until they are closed.
    IOLoop.current().run_in_executor(None, webbrowser.open, link)
