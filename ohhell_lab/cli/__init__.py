"""The `ohhell` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .. import __version__
from ..draw import polite
from ..rules.errors import OhHellError
from ..rules.reading.arguments import whole
from ..storage.home import MY_LESSONS, home_folder
from . import doctor, hub, jupyter, rules, score, site, terminal
from .copy import CourseCopy
from .pages import add_commands


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--folder",
        type=Path,
        default=argparse.SUPPRESS,  # so that it may come before or after the command
        help="your copy of the course (default: $OHHELL_HOME, or OhHellLab in your home folder)",
    )
    top = argparse.ArgumentParser(
        prog="ohhell", description="Open your own copy of the Oh Hell course.", parents=[shared]
    )
    top.add_argument("--version", action="version", version=f"Oh Hell Lab {__version__}")
    top.add_argument("--no-browser", action="store_true", help="only print the link")
    top.add_argument(
        "--port", type=int, help="the port for JupyterLab (default: 8888, or the next)"
    )
    top.add_argument("--polite", action="store_true", help="call the game Oh Well")
    top.set_defaults(run=_open)
    commands = top.add_subparsers(title="commands")
    reset = commands.add_parser(
        "reset", parents=[shared], help="restore a lesson, and keep your version beside it"
    )
    reset.add_argument(
        "lesson", nargs="?", help="its number or name; leave out to list the changed"
    )
    reset.set_defaults(run=_reset)
    check = commands.add_parser("doctor", parents=[shared], help="say why panels do not appear")
    check.set_defaults(run=_doctor)
    site.add_command(commands)
    hub.add_command(commands)
    score.add_command(commands, shared)
    rules.add_command(commands, shared)
    add_commands(commands, shared)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    terminal.prepare()
    arguments = parser().parse_args(argv)
    if arguments.polite:
        os.environ[polite.VARIABLE] = "1"  # for the kernels, too
    course = CourseCopy(getattr(arguments, "folder", None) or home_folder())
    os.environ["OHHELL_HOME"] = str(course.folder)  # for progress and saved rules, in kernels too
    try:
        status: int = arguments.run(course, arguments)
    except OhHellError as error:
        print(f"ohhell: {error}", file=sys.stderr)
        return 1
    return status


def _open(course: CourseCopy, arguments: argparse.Namespace) -> int:
    if arguments.port is not None:  # Jupyter would print a link that leads nowhere
        whole(arguments.port, "The port", 0, 65_535)
    for name in course.update():
        print(f"{name} has a newer version. Yours is untouched; `ohhell reset {name}` fetches it.")
    with suppress(OSError):  # Jupyter's Save As does not make a folder
        (course.folder / MY_LESSONS).mkdir()
    print(f"Your copy of the course is in {course.folder}. Press Ctrl+C twice here to stop.")
    return jupyter.launch(course.folder, course.find("0"), arguments.port, not arguments.no_browser)


def _reset(course: CourseCopy, arguments: argparse.Namespace) -> int:
    if arguments.lesson is None:
        changed = ", ".join(course.changed()) or "none"
        print(f"Lessons that you have changed: {changed}.\nRestore one with: ohhell reset NUMBER")
        return 0
    name = course.find(arguments.lesson)
    kept = course.reset(name)
    print(f"Restored {name}." + (f" Your version is beside it, as {kept.name}." if kept else ""))
    print("If the lesson is open, reload the page without saving it.")
    return 0


def _doctor(course: CourseCopy, arguments: argparse.Namespace) -> int:
    findings = doctor.examine(course.folder)
    for finding in findings:
        print(
            f"PROBLEM  {finding.what}\n         {finding.cure}"
            if finding.cure
            else f"ok       {finding.what}"
        )
    if any(finding.cure for finding in findings):
        return 1
    print("All is well. If a panel is still missing, reload the page and run its cell again.")
    return 0
