"""What the browser tests need from npm and pip, kept in the ignored .cache/."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from ohhell_lab.cli.site import lite, runtime

CACHE = Path(__file__).resolve().parent.parent / ".cache"
NUMPY = "2.6.0rc1"  # the first release to publish a wheel for Pyodide
PROXY = "5.3.0"
AXE = "4.14.1"


class Unavailable(ConnectionError):
    """Something could not be downloaded."""


def pyodide() -> Path:
    """A Pyodide release without pandas and matplotlib, which neither registry has for it.

    npm has the runtime and its lock file. pip has the pure packages, at the lock's versions.
    """
    version, python = lite.versions()

    def assemble(folder: Path) -> None:
        _npm(folder, f"pyodide@{version}")
        for name in (*runtime.CORE, runtime.LOCK):
            shutil.copyfile(folder / "node_modules" / "pyodide" / name, folder / name)
        shutil.rmtree(folder / "node_modules")
        lock = json.loads((folder / runtime.LOCK).read_bytes())
        packages = lock["packages"]
        packages["numpy"]["version"] = NUMPY
        names = runtime.with_dependencies(packages, runtime.ESSENTIAL)
        _run(
            *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
            f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
            *(f"--python-version={python}", f"--dest={folder}"),
            *(f"{name}=={packages[name]['version']}" for name in names),
        )
        for wheel in folder.glob("*.whl"):
            package = packages[wheel.name.partition("-")[0].replace("_", "-").lower()]
            package |= {"file_name": wheel.name, "sha256": sha256(wheel.read_bytes()).hexdigest()}
        (folder / runtime.LOCK).write_text(json.dumps(lock), "utf-8")

    return _cached(f"pyodide-{version}-numpy-{NUMPY}", assemble)


def hub_proxy() -> Path:
    """The folder with `configurable-http-proxy` in it, which JupyterHub looks for on the PATH."""
    package = f"configurable-http-proxy@{PROXY}"
    return _cached(f"proxy-{PROXY}", lambda folder: _npm(folder, package)) / "node_modules" / ".bin"


def axe() -> Path:
    """axe-core, the script that checks a page's accessibility."""
    folder = _cached(f"axe-{AXE}", lambda folder: _npm(folder, f"axe-core@{AXE}"))
    return folder / "node_modules" / "axe-core" / "axe.min.js"


def _cached(name: str, fill: Callable[[Path], None]) -> Path:
    if not (CACHE / name).exists():
        CACHE.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as scratch:
            (draft := Path(scratch, name)).mkdir()
            fill(draft)
            with suppress(OSError):  # a parallel run got there first
                draft.rename(CACHE / name)
    return CACHE / name


def _npm(folder: Path, package: str) -> None:
    quietly = ("--no-save", "--no-audit", "--no-fund", "--ignore-scripts")
    _run(shutil.which("npm") or "npm", "install", *quietly, f"--prefix={folder}", package)


def _run(*command: str) -> None:
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=300)
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace")[-400:]
        raise Unavailable(f"{' '.join(command[:4])} failed: {said}") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unavailable(f"{command[0]} could not be run: {error}") from error
