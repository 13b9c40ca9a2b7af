"""Open the course, or run the tests, with nothing installed but Python.

python3 tools/start.py           open the course; other arguments go to `ohhell`
python3 tools/start.py site DIR  build the course as a static web site
python3 tools/start.py test      the first tier of tests, with the notebooks; arguments go to pytest
python3 tools/start.py test-more the second tier: browsers, other hosts and large samples
python3 tools/start.py quick     the tests of the rules, the files and the drawings
python3 tools/start.py lint      ruff and mypy
"""

import hashlib
import json
import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
STAMP = ENVIRONMENT / "ohhell-installed.json"
OLDEST = (3, 11)
QUICK = ("rules", "storage", "sim", "club", "classroom", "draw", "test_limits.py")
SECOND_TIER = "slow or (browser and not smoke)"


def python_in(environment: Path, system: str = os.name) -> Path:
    return environment / ("Scripts/python.exe" if system == "nt" else "bin/python")


def recipe() -> str:
    """Changes when the environment would come out differently, or the clone has moved."""
    copied = sorted(ROOT.glob("shared-data/**/*.*"))  # even an editable install copies these
    paths = [ROOT / "pyproject.toml", ROOT / "constraints.txt", *copied]
    files = b"".join(path.read_bytes() for path in paths if path.is_file())
    return hashlib.sha256(files + os.fsencode(ROOT)).hexdigest()


def run(*arguments: str) -> int:
    return subprocess.call([str(python_in(ENVIRONMENT)), *arguments], cwd=ROOT)


def usable() -> bool:
    """An upgrade of Python, or an interrupted first start, leaves a broken environment."""
    try:
        return (
            run("-c", "import importlib.util as u; raise SystemExit(not u.find_spec('pip'))") == 0
        )
    except OSError:
        return False


def prepare(extra: str = "") -> bool:
    """Make the environment if need be. Returns whether it has the pinned versions."""
    stamp = {}
    if usable():
        with suppress(OSError, ValueError):
            stamp = json.loads(STAMP.read_text(encoding="utf-8"))
    else:
        print(f"Making a private environment in {ENVIRONMENT}", flush=True)
        try:
            venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"That failed: {error}\nOn Debian or Ubuntu, install python3-venv first.")
    extras = sorted({*stamp.get("extras", []), extra} - {""})
    if stamp.get("recipe") == recipe() and extras == stamp["extras"]:
        return bool(stamp["pinned"])
    print("Installing. This takes a minute or two, and only happens once.", flush=True)
    target = f".[{','.join(extras)}]" if extras else "."
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target)
    pinned = run(*install, "--constraint", "constraints.txt") == 0
    if not pinned:
        print("The tested versions did not install here. Trying others.", flush=True)
        if os.environ.get("CI") or run(*install) != 0:
            sys.exit("The installation failed: see above. The first start needs the internet.")
    STAMP.write_text(json.dumps({"recipe": recipe(), "extras": extras, "pinned": pinned}), "utf-8")
    return pinned


def test(arguments: "list[str]") -> int:
    pinned = prepare("test")
    if not pinned:
        print("These are not the pinned versions: notebooks must run, but are not compared.")
    notebooks = "--nbval" if pinned else "--nbval-lax", "--nbval-current-env"
    # By file, since a notebook's cells share a kernel. More workers would only starve the browser.
    # Unreordered, so that the few slow browser tests are not left to run alone at the end.
    # No restarts: a new worker would begin with the very test that hung the last one.
    workers = "-n2", "--dist=loadfile", "--no-loadscope-reorder", "--max-worker-restart=0"
    return run("-m", "pytest", *notebooks, *workers, *arguments)


def lint() -> int:
    prepare("lint")
    return max(run("-m", *check.split()) for check in ("ruff check", "ruff format --check", "mypy"))


def ohhell(arguments: "list[str]") -> int:
    prepare("site" if "site" in arguments else "")
    command = [str(python_in(ENVIRONMENT)), "-m", "ohhell_lab", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows has no true exec. Ctrl+C reaches the server too, which may ask, save, or carry on.
    server = subprocess.Popen(command)
    while server.returncode is None:
        with suppress(KeyboardInterrupt):
            server.wait()
    return server.returncode


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        sys.exit(f"Oh Hell Lab needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        names_files = any((ROOT / word.split("::")[0]).exists() for word in arguments[1:])
        tier = [] if names_files else ["-m", f"not ({SECOND_TIER})"]
        return test([*tier, *arguments[1:]])
    if arguments[:1] == ["test-more"]:
        return test(["-m", SECOND_TIER, *arguments[1:]])
    if arguments[:1] == ["quick"]:
        return test([*(f"tests/{part}" for part in QUICK), *arguments[1:]])
    return lint() if arguments == ["lint"] else ohhell(arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
