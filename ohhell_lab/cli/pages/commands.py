"""The commands that serve pages. Voilà is slow to import, so it waits until one is run."""

import argparse
from typing import Any

from ..copy import CourseCopy


def add_commands(commands: Any, shared: argparse.ArgumentParser) -> None:
    serving = argparse.ArgumentParser(add_help=False, parents=[shared])
    unless_given = argparse.SUPPRESS  # these two may also come before the command
    serving.add_argument(
        "--port", type=int, default=unless_given, help="default: 8866, or the next"
    )
    serving.add_argument(
        "--no-browser", action="store_true", default=unless_given, help="only print the link"
    )
    serving.add_argument(
        "--room", action="store_true", help="serve the local network, not only this machine"
    )
    club = commands.add_parser("club", parents=[serving], help="the score pad, as a web page")
    club.set_defaults(run=_club)


def _club(course: CourseCopy, arguments: argparse.Namespace) -> int:
    from .club import serve

    nights = course.folder / "club" / "club-nights"  # where the notebooks in club/ keep them too
    return serve(nights, arguments.room, arguments.port, not arguments.no_browser)
