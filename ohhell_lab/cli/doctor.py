"""`ohhell doctor`: follow the path from a cell to its panel, and say where it breaks."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from .jupyter import environment

PACKAGES = {
    "jupyterlab": 4,
    "ipywidgets": 8,  # 7.7 is allowed for Colab, but JupyterLab 4 cannot draw its sliders
    "anywidget": 0,
    "numpy": 2,
    "pandas": 2,
    "matplotlib": 3,
}
EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets", "anywidget": "anywidget"}
TRIAL = "import ohhell_lab as oh; oh.play(seed=0)"


@dataclass(frozen=True)
class Finding:
    what: str
    cure: str = ""  # empty when all is well


def examine(folder: Path) -> list[Finding]:
    findings = list(packages())
    if not any(finding.cure for finding in findings):
        findings += [*extensions(), server_extension(), kernel()]
    return [*findings, writable(folder)]


def _pip(package: str) -> str:
    return f'Run: "{sys.executable}" -m pip install --upgrade --force-reinstall {package}'


def packages() -> Iterator[Finding]:
    for name, oldest in PACKAGES.items():
        try:
            version = metadata.version(name)
        except metadata.PackageNotFoundError:
            yield Finding(f"{name} is not installed.", _pip(name))
            continue
        if int(version.split(".")[0]) < oldest:
            yield Finding(f"{name} {version} is too old: we need {oldest} or newer.", _pip(name))
        else:
            yield Finding(f"{name} {version}")


def extensions() -> Iterator[Finding]:
    """JupyterLab needs a browser-side half for ipywidgets and for anywidget."""
    asking = [sys.executable, "-m", "jupyterlab.labextensions", "list"]
    listing = subprocess.run(asking, capture_output=True, env=environment(), check=False)
    plain = re.sub(r"\x1b\[\d+m", "", (listing.stdout + listing.stderr).decode(errors="replace"))
    for name, package in EXTENSIONS.items():
        line = re.search(rf"^\s*{re.escape(name)} v\S+ (\w+)\s+(\S+)", plain, re.MULTILINE)
        if line is None:
            yield Finding(f"JupyterLab lacks the extension {name}.", _pip(package))
        elif line[1] != "enabled":
            cure = f'Run: "{sys.executable}" -m jupyterlab.labextensions enable {name}'
            yield Finding(f"The extension {name} is switched off.", cure)
        elif line[2] != "OK":
            yield Finding(f"The extension {name} does not fit this JupyterLab.", _pip(package))
        else:
            yield Finding(f"extension {name}")


def server_extension() -> Finding:
    from jupyter_core.paths import jupyter_config_path
    from jupyter_server.extension.config import ExtensionConfigManager

    name = "ohhell_lab.cli.lab.extension"
    config = ExtensionConfigManager(read_config_path=jupyter_config_path())
    if config.get_jpserver_extensions().get(name):
        return Finding("the server extension, which starts a lesson's panels")
    cure = f'Run: "{sys.executable}" -m jupyter server extension enable {name}'
    return Finding("The server extension is off, so a lesson's panels do not start.", cure)


def kernel() -> Finding:
    """Start the kernel that a lesson would get, and ask it for a table."""
    from jupyter_client.manager import KernelManager

    os.environ["JUPYTER_PREFER_ENV_PATH"] = environment()["JUPYTER_PREFER_ENV_PATH"]
    manager = KernelManager(kernel_name="python3")
    shown: list[dict[str, Any]] = []
    cure = f'Run: "{sys.executable}" -m ipykernel install --sys-prefix'
    try:
        manager.start_kernel(stderr=subprocess.DEVNULL)
        client = manager.blocking_client()
        try:
            client.start_channels()
            client.wait_for_ready(timeout=60)
            reply = client.execute_interactive(TRIAL, timeout=60, output_hook=shown.append)
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)
    except (KeyError, OSError, RuntimeError) as error:
        return Finding(f"The Python kernel does not start: {error}", cure)
    if (content := reply["content"])["status"] != "ok":
        cause = f"{content.get('ename')}: {content.get('evalue')}"
        return Finding(f"The kernel cannot make a table ({cause}): it may be another Python.", cure)
    kinds = {kind for message in shown for kind in message["content"].get("data", {})}
    if "application/vnd.jupyter.widget-view+json" not in kinds:
        return Finding("The kernel makes a table, but not as a widget.", _pip("ipywidgets"))
    return Finding("the kernel starts and makes a table")


def writable(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return Finding(f"your folder, {folder}")
    return Finding(f"{folder} cannot be written to.", "Choose another with: ohhell --folder PATH")
