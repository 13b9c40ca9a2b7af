"""Where the course is hosted, on loopback: a static web host, JupyterHub, and a plain Jupyter."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import psutil

PASSWORD = "trump-is-spades"
# Pupils who need no account on this machine, each with a home under the scratch folder.
TRIAL = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = ["--", "--allow-root"]
c.Spawner.http_timeout = 90
"""


class _Hoarding(SimpleHTTPRequestHandler):
    """The worst host for a new release: it tells browsers to keep everything for a year."""

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=31536000, immutable")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        """A browser's hundreds of requests would bury a failing test's own output."""


@contextmanager
def static_host(folder: Path) -> Iterator[str]:
    """Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Hoarding, directory=str(folder))) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()


@contextmanager
def own_jupyter(
    scratch: Path,
    app: str,
    python: Sequence[str] = (sys.executable,),
    variables: Mapping[str, str] = os.environ,
) -> Iterator[tuple[str, str]]:
    """`jupyterlab` or `notebook` on `scratch`, without `ohhell`. Gives its address and token."""
    private = {f"JUPYTER_{kind}_DIR": str(scratch / f".{kind}") for kind in ("CONFIG", "DATA")}
    given = {name: value for name, value in variables.items() if not name.startswith("OHHELL")}
    command = [*python, "-m", app, "--no-browser", "--allow-root", "--port=0"]
    log = scratch / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, cwd=scratch, env=given | private, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        link = r"(?s)To access the server.*(http://127.0.0.1:\d+)\S*token=(\w+)\s"
        while not (found := re.search(link, said := log.read_text("utf-8", "replace"))):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"Jupyter did not start:\n{said}")
            time.sleep(0.1)
        yield found[1], found[2]
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def running_hub(scratch: Path, recipe: str, proxy: Path) -> Iterator[str]:
    """A Hub with the recipe in its configuration. Gives its address."""
    with ExitStack() as stack:
        spare = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [listener.getsockname()[1] for listener in spare]
    homes = str(scratch / "home" / "{username}")
    trial = TRIAL.format(ports=ports, password=PASSWORD, homes=homes)
    (scratch / "jupyterhub_config.py").write_text(recipe + trial, "utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), str(proxy), os.environ["PATH"]])
    log = scratch / "hub.log"
    with log.open("wb") as output:
        hub = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"],
            cwd=scratch,
            env=os.environ | {"PATH": path},
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 60
        while "JupyterHub is now running" not in (said := log.read_text("utf-8", "replace")):
            if hub.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterHub did not start:\n{said}")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{ports[0]}"
    finally:
        # A pupil's server can hang when it is asked to stop, and nothing here is worth keeping.
        started = psutil.Process(hub.pid).children(recursive=True) if hub.poll() is None else []
        for process in [hub, *started]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        hub.wait(30)
