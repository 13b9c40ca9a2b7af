"""Install into a clean environment outside the checkout, and use the course as a learner would.

python -m tools.check_install wheel     a wheel built here, with the pinned versions
python -m tools.check_install git       the last commit, by pip from its git URL, unconstrained
python -m tools.check_install oldest    the wheel, with each dependency at its lower bound
python -m tools.check_install newest    the wheel, with no constraints

The last two then add the test tools and run the tests. Other arguments go to pytest.
"""

import argparse
import json
import os
import re
import shutil
import socket
import stat
import subprocess
import sys
import time
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from uv import find_uv_bin

from .hosts import own_jupyter
from .pupils import CLASS_READY, SECONDS, ScriptedPupil
from .start import ROOT, python_in

LESSON_0 = "00-start-here.ipynb"
PANEL = 'data-socket="'
# nbclient comes with JupyterLab, so running a notebook adds nothing to the environment.
RUN_NOTEBOOK = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
nbclient.execute(notebook, timeout=600)
outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
sys.exit("".join(output.text for output in outputs if output.get("name") == "stderr") or 0)
"""


class Failed(Exception):
    """The install does not do what a learner needs."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


def lower_bounds() -> dict[str, str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    bounds = {}
    for requirement in project["dependencies"]:
        if not (found := re.match(r"([\w-]+)>=([\d.]+)", requirement)):
            raise Failed(f"{requirement} has no lower bound.")
        if sys.platform == "win32" or "== 'win32'" not in requirement:
            bounds[found[1]] = found[2]
    return bounds | {"ipywidgets": "8.1"}  # the oldest for JupyterLab 4, in which the tests run


def files_in(folder: Path, pattern: str) -> set[str]:
    found = (path.relative_to(folder) for path in folder.rglob(pattern) if path.is_file())
    return {path.as_posix() for path in found if ".ipynb_checkpoints" not in path.parts}


@contextmanager
def step(what: str) -> Iterator[None]:
    start = time.monotonic()
    yield
    print(f"ok {time.monotonic() - start:4.0f} s  {what}", flush=True)


def bound_by_permissions() -> tuple[str, ...]:
    """What to put before a command, so that even root is refused a write, as a learner would be.

    JupyterLab 4.2 writes a setting into its environment if it can, and does without if it cannot.
    """
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    giving_up = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
    return giving_up if root and shutil.which("setpriv") else ()


@contextmanager
def read_only(folder: Path) -> Iterator[None]:
    """Permissions do not bind everybody everywhere, so this also sees that nothing was written."""

    def state() -> dict[Path, tuple[int, int]]:
        paths = (path for path in (folder, *folder.rglob("*")) if not path.is_symlink())
        return {path: (path.stat().st_mode, path.stat().st_mtime_ns) for path in paths}

    before = state()
    for path, (mode, _) in before.items():
        path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    try:
        yield
    finally:
        for path in filter(Path.exists, before):
            path.chmod(before[path][0])
    written = sorted({str(path) for path, _ in before.items() ^ state().items()})
    require(not written, f"The install was written to: {', '.join(written[:10])}")


@dataclass
class Shell:
    """Runs the environment's programs by their paths, as if it had never been activated."""

    environment: Path
    folder: Path
    variables: dict[str, str]
    wrapper: tuple[str, ...] = ()

    def command(self, program: str, *arguments: object) -> list[str]:
        path = python_in(self.environment).with_stem(program)
        return [*self.wrapper, str(path), *map(str, arguments)]

    def run(self, program: str, *arguments: object, folder: Path | None = None) -> str:
        return self._run(self.command(program, *arguments), folder)

    def _run(self, command: list[str], folder: Path | None = None) -> str:
        done = subprocess.run(
            command, cwd=folder or self.folder, env=self.variables, capture_output=True, check=False
        )
        said = (done.stdout + done.stderr).decode(errors="replace")
        require(done.returncode == 0, f"{' '.join(command)} failed:\n{said[-4000:]}")
        return done.stdout.decode(errors="replace")

    def uv(self, *arguments: object) -> str:
        """Not installed in the environment, and several times as quick as pip."""
        return self._run([find_uv_bin(), *map(str, arguments), f"--python={self.environment}"])

    @contextmanager
    def serving(self, *arguments: str, ready: str) -> Iterator[re.Match[str]]:
        log = self.folder / "server.log"
        command = self.command("ohhell", *arguments, "--no-browser")
        with log.open("wb") as output:
            server = subprocess.Popen(
                command, cwd=self.folder, env=self.variables, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + SECONDS
            while not (found := re.search(ready, said := log.read_text("utf-8", "replace"), re.S)):
                alive = server.poll() is None and time.monotonic() < deadline
                require(alive, f"{' '.join(command)} did not start:\n{said}")
                time.sleep(0.1)
            yield found
        except OSError as error:
            raise Failed(f"{error}\n{log.read_text('utf-8', 'replace')}") from error
        finally:
            server.terminate()
            server.wait(30)


def fetch(link: str) -> tuple[str, str]:
    """Where the link leads, and the page there."""
    with build_opener(HTTPCookieProcessor(), ProxyHandler({})).open(link, timeout=SECONDS) as page:
        return page.url, page.read().decode()


def check_files(learner: Shell) -> None:
    asking = "from ohhell_lab.storage.shipped import DATA; print(DATA.as_uri())"
    data = next(learner.environment.glob("**/site-packages/ohhell_lab")) / "data"
    found = learner.run("python", "-c", asking).strip()
    require(found == data.resolve().as_uri(), f"The data is read from {found}.")
    missing = files_in(ROOT / "data", "*") - files_in(data, "*")
    require(not missing, f"The install lacks this data: {sorted(missing)}")


def check_course(learner: Shell) -> None:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    # Jupyter prints the link once before it listens, and again after.
    link = r"To access the server.*(http://127.0.0.1:\d+)\S*(\?token=\w+)\s"
    with learner.serving(f"--port={port}", ready=link) as said:
        address, page = fetch(f"{said[1]}/{said[2]}")
        require(f"/lab/tree/{LESSON_0}" in address, f"ohhell opens {address}.")
        require('"anywidget"' in page, "JupyterLab's page does not load anywidget.")
        lesson = json.loads(fetch(f"{said[1]}/api/contents/{LESSON_0}{said[2]}")[1])["content"]
        cells = [cell for cell in lesson["cells"] if cell["cell_type"] == "code"]
        require(cells[0]["metadata"].get("trusted"), "Lesson 0 would hide its pictures.")


def check_own_jupyter(learner: Shell) -> None:
    """What installing puts in Jupyter's own folders: the server extension, and the templates."""
    python = learner.command("python")
    with own_jupyter(learner.folder, "jupyterlab", python, learner.variables) as (address, token):
        page = fetch(f"{address}/lab?token={token}")[1]
    require("const STARTERS" in page, "A plain JupyterLab would not keep lessons alive.")
    lesson = learner.folder / "OhHellLab" / LESSON_0
    learner.run("python", "-m", "nbconvert", "--execute", "--to=html", lesson)
    exported = lesson.with_suffix(".html").read_text("utf-8")
    require('<img alt="Round 1' in exported, "An exported lesson lacks its table's picture.")


def check_club(learner: Shell) -> None:
    with learner.serving("club", "--port=0", ready=r"http://\S+token=\w+(?=\s)") as said:
        require(PANEL in fetch(said[0])[1], "The club's page has no panel.")


def check_class(learner: Shell) -> None:
    with learner.serving("class", "--port=0", ready=CLASS_READY) as said:
        require(PANEL in fetch(said["teacher"])[1], "The teacher's page has no panel.")
        pupil = ScriptedPupil(said["link"])
        status, _ = pupil.join(said["code"], "Zoë ♠")
        require(status == 200, f"A pupil is answered with {status}.")
        pupil.connect()
        with pupil.socket:
            require("Zoë ♠" in pupil.frame["html"], "The pupil's panel lacks their name.")


def check_notebooks(learner: Shell) -> None:
    copy = learner.folder / "OhHellLab"
    names = files_in(copy, "*.ipynb")
    wrong = names ^ files_in(ROOT / "notebooks", "*.ipynb")
    require(not wrong, f"The learner's copy and notebooks/ differ in {sorted(wrong)}.")

    def run(name: str) -> None:
        learner.run("python", "-c", RUN_NOTEBOOK, copy / name, folder=(copy / name).parent)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, sorted(names)))


def use(installer: Shell, home: Path) -> None:
    """Everything that a new learner does, in a home folder of their own."""
    home.mkdir()
    homes = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "TMPDIR"), str(home))
    variables = installer.variables | homes | {"PYTHONIOENCODING": "cp1252"}  # as piped on Windows
    learner = Shell(installer.environment, home, variables, bound_by_permissions())
    for what, check in {
        "the data and the weights are in the install": check_files,
        "ohhell serves lesson 0": check_course,
        "ohhell doctor passes": lambda learner: learner.run("ohhell", "doctor"),
        "a plain JupyterLab has the extension, and an export has pictures": check_own_jupyter,
        "ohhell club serves the pad": check_club,
        "ohhell class serves the teacher and a pupil": check_class,
        "every notebook runs, with no error or warning": check_notebooks,
    }.items():
        with step(what):
            check(learner)


def install(kind: str, python: str, scratch: Path) -> tuple[Shell, str, list[str]]:
    """Returns a shell on the new environment, what was installed, and under which constraints."""
    ours = ("PYTHON", "JUPYTER", "IPYTHON", "OHHELL", "XDG_", "MPL", "VIRTUAL_ENV")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    # Compiling only what gets imported, and outside the install, saves much of the time.
    variables["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
    variables["UV_LINK_MODE"] = "copy"  # or making the install read-only would reach uv's cache
    shell = Shell(scratch / "Zoë's café env", scratch, variables)
    bare = [] if kind == "git" else ["--without-pip"]
    subprocess.run([python, "-m", "venv", *bare, shell.environment], env=variables, check=True)
    if kind == "git":
        shell.run(
            "python", "-m", "pip", "install", "--no-compile", source := f"git+{ROOT.as_uri()}"
        )
        return shell, source, []
    shell.uv("build", f"--out-dir={scratch}", ROOT)  # by way of the source archive
    source = str(next(scratch.glob("*.whl")))
    oldest = scratch / "oldest.txt"
    oldest.write_text("".join(f"{n}=={v}\n" for n, v in lower_bounds().items()), "utf-8")
    pins = {"wheel": ROOT / "constraints.txt", "oldest": oldest}
    constraints = [f"--constraint={pins[kind]}"] if kind in pins else []
    shell.uv("pip", "install", source, *constraints)
    return shell, source, constraints


def versions(shell: Shell) -> str:
    listed = json.loads(shell.uv("pip", "list", "--format=json"))
    have = {each["name"].lower().replace("_", "-"): each["version"] for each in listed}
    ours = (f"{name} {have[name]}" for name in lower_bounds())
    return ", ".join([shell.run("python", "--version").strip(), *ours])


def check(kind: str, python: str, scratch: Path, for_pytest: list[str]) -> None:
    with step(f"installed: {kind}"):
        shell, source, constraints = install(kind, python, scratch)
    print(versions(shell), flush=True)
    with step("in all, and nothing wrote to the install"), read_only(shell.environment):
        use(shell, scratch / "José at school")
    if kind in ("oldest", "newest"):
        before = versions(shell)
        with step("installed the test tools"):
            shell.uv("pip", "install", f"{source}[test]", *constraints)
        require(versions(shell) == before, f"The test tools changed versions: {versions(shell)}")
        # Without CI, a test that holds only on the pinned versions says so and is skipped.
        shell.variables.pop("CI", None)
        pytest = shell.command("python", "-m", "pytest", "--nbval-lax", "--nbval-current-env")
        failed = subprocess.call([*pytest, *for_pytest], cwd=ROOT, env=shell.variables)
        require(not failed, "The tests failed.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("kind", choices=("wheel", "git", "oldest", "newest"))
    parser.add_argument("--python", default=sys.executable, help="the Python to install into")
    arguments, for_pytest = parser.parse_known_args()
    if for_pytest and arguments.kind in ("wheel", "git"):
        parser.error(f"{arguments.kind} runs no tests, so it takes no {for_pytest[0]}")
    with TemporaryDirectory(prefix="ohhell-install-") as scratch:
        try:
            check(arguments.kind, arguments.python, Path(scratch), for_pytest)
        except (Failed, OSError, subprocess.CalledProcessError) as failure:
            sys.exit(f"FAILED: {failure}")


if __name__ == "__main__":
    main()
