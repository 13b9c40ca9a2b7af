"""The commands that serve pages. Voilà is slow to import, so it waits until one is run."""

import argparse
import re
from typing import Any

from ...rules.errors import OhHellError
from ...storage.folder import UNFIT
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
    teach = commands.add_parser("class", parents=[serving], help="serve a class from this machine")
    teach.add_argument("--name", default="class", help="which class, if you have several")
    teach.add_argument("--cap", type=int, default=32, help="pupils at a time (default: 32)")
    teach.add_argument(
        "--idle",
        type=float,
        default=30,
        metavar="MINUTES",
        help="close a page left alone this long (default: 30)",
    )
    teach.add_argument(
        "--polite", action="store_true", default=unless_given, help="call the game Oh Well"
    )
    teach.set_defaults(run=_class)


def _club(course: CourseCopy, arguments: argparse.Namespace) -> int:
    from .club import serve

    nights = course.folder / "club" / "club-nights"  # where the notebooks in club/ keep them too
    return serve(nights, arguments.room, arguments.port, not arguments.no_browser)


def _class(course: CourseCopy, arguments: argparse.Namespace) -> int:
    from ...classroom.room import Classroom
    from .classroom import ClassServer, serve

    if not re.fullmatch(r"[\w -]{1,60}", arguments.name) or re.search(UNFIT, arguments.name, re.I):
        raise OhHellError("Name the class with up to 60 letters, digits and spaces: 'Year 8'.")
    if not 0 < arguments.idle <= 24 * 60:
        raise OhHellError("--idle is a number of minutes, up to a day's.")
    # Where the notebooks in teacher/ keep it too.
    classroom = Classroom(course.folder / "teacher" / "classes" / f"{arguments.name}.sqlite")
    server = ClassServer(classroom, arguments.cap, arguments.room, arguments.port, arguments.idle)
    return serve(server, not arguments.no_browser)
