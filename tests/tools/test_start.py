import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tools import start


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """Record what would be installed, in place of installing it."""
    calls = []
    monkeypatch.setattr(start, "STAMP", tmp_path / "stamp.json")
    monkeypatch.setattr(start, "usable", lambda: True)
    monkeypatch.setattr(start, "run", lambda *arguments: calls.append(arguments) or 0)
    return calls


def test_windows_and_unix_paths():
    assert start.python_in(Path("env"), "nt") == Path("env/Scripts/python.exe")
    assert start.python_in(Path("env"), "posix") == Path("env/bin/python")


def test_only_a_change_installs_again(installs, monkeypatch):
    for extra in ("", "", "test", "test", ""):
        assert start.prepare(extra)
    assert [call[-3] for call in installs] == [".", ".[test]"]
    monkeypatch.setattr(start, "recipe", lambda: "new constraints")
    start.prepare()
    assert len(installs) == 3


@pytest.mark.usefixtures("installs")
def test_ci_never_falls_back_to_untested_versions(monkeypatch):
    monkeypatch.setattr(start, "run", lambda *arguments: int("--constraint" in arguments))
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit, match="installation failed"):
        start.prepare()
    monkeypatch.delenv("CI")
    assert start.prepare() is False


def test_the_two_tiers_leave_nothing_out_and_a_named_file_runs_whole(installs):
    for command in ("test", "test-more", "test tests/browser"):
        start.main(command.split())
    first, second, named = installs[-3:]
    assert second[-2] == "-m"
    assert first[-2:] == ("-m", f"not ({second[-1]})")
    assert named == (*first[:-2], "tests/browser")


def test_the_constraints_are_exact_and_hold_no_url():
    lines = (start.ROOT / "constraints.txt").read_text().splitlines()
    assert all("==" in line and "/" not in line for line in lines if not line.startswith("#"))


AS_ON_WINDOWS = """
import sys, types
from tools import start
start.os = types.SimpleNamespace(name="nt")
start.prepare = lambda extra: True
start.python_in = lambda environment: sys.executable
sys.exit(start.main([]))
"""
# As Jupyter does, it outlasts the first Ctrl+C. Python would kill it a quarter of a second later.
SERVER = """
import signal, sys, time
signal.signal(signal.SIGINT, lambda *_: None)
print(flush=True)
input()
time.sleep(1)
sys.exit(7)
"""


@pytest.mark.skipif(os.name != "posix", reason="it imitates Windows' console with a process group")
def test_ctrl_c_waits_for_the_server(tmp_path):
    (tmp_path / "ohhell_lab.py").write_text(SERVER)
    with subprocess.Popen(
        [sys.executable, "-c", AS_ON_WINDOWS],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(start.ROOT)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as started:
        started.stdout.readline()
        os.killpg(started.pid, signal.SIGINT)
        started.communicate(b"\n")
    assert started.returncode == 7
