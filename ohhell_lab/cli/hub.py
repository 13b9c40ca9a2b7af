"""`ohhell hub`: what a JupyterHub starts for each pupil, in place of its plain server."""

import argparse
import os
import sys
from importlib.util import find_spec
from typing import Any

from ..rules.errors import OhHellError
from . import jupyter
from .copy import CourseCopy


def add_command(commands: Any) -> None:
    hub = commands.add_parser("hub", help="for a JupyterHub to start a pupil's server with")
    hub.add_argument("options", nargs="*", help="after --, options for jupyterhub-singleuser")
    hub.set_defaults(run=_run)


def _run(course: CourseCopy, arguments: argparse.Namespace) -> int:
    """This runs as the pupil, so the Hub itself never writes in anybody's home."""
    if "JUPYTERHUB_SERVICE_URL" not in os.environ:
        raise OhHellError(
            "Only a JupyterHub starts `ohhell hub`: to open the course, run `ohhell`."
        )
    if find_spec("jupyterhub") is None:
        raise OhHellError(f"{sys.executable} lacks jupyterhub: install the Hub's version with pip.")
    course.names = [name for name in course.names if not name.startswith("teacher/")]
    course.update()
    # The Hub's own settings for these two, where it has any, come first.
    os.environ.setdefault("JUPYTERHUB_ROOT_DIR", str(course.folder))
    if os.environ["JUPYTERHUB_ROOT_DIR"] == str(course.folder):
        os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", f"/lab/tree/{course.find('0')}")
    server = [sys.executable, "-m", "jupyterhub.singleuser"]
    os.execve(sys.executable, [*server, *arguments.options], jupyter.environment())
