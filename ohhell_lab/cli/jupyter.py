"""Starting JupyterLab on the learner's folder."""

import os
import sqlite3
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

LAB = Path(__file__).parent / "lab"
OURS = "OHHELL_JUPYTER"  # set for a server that `ohhell` starts, and read by lab/extension.py


def environment() -> dict[str, str]:
    """Our own kernel and extensions come before any that the user installed elsewhere."""
    return dict(os.environ) | {
        OURS: "1",
        "JUPYTER_PREFER_ENV_PATH": "1",
        "PYTHONSTARTUP": str(LAB / "startup.py"),
    }


def command(folder: Path, lesson: str, port: int | None, browser: bool) -> list[str]:
    """Nothing here touches Jupyter's token, so it stays on."""
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lesson}",
        *([] if port is None else [f"--port={port}"]),
        *([] if browser else ["--no-browser"]),
        # A container often has no other user, and Jupyter would refuse to start.
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ]


def launch(folder: Path, lesson: str, port: int | None, browser: bool) -> int:
    arguments = command(folder, lesson, port, browser)
    if os.name == "posix":
        os.execve(sys.executable, arguments, environment())
    # Windows has no true exec. Ctrl+C reaches Jupyter too, so wait for it to finish.
    server = subprocess.Popen(arguments, env=environment())
    while server.returncode is None:
        with suppress(KeyboardInterrupt):
            server.wait()
    return server.returncode


def trust(notebook: Path) -> None:
    """Sign a lesson of ours, or JupyterLab hides its stored pictures until each cell is run."""
    import nbformat
    from nbformat.sign import NotebookNotary

    # The lesson still runs unsigned, so a locked or read-only signature store is no reason to stop.
    with suppress(OSError, sqlite3.Error):
        notary = NotebookNotary()
        notary.sign(nbformat.read(notebook, as_version=4))
        notary.store.close()
