"""The commands that serve pages. Each is a preset of the one server, which is slow to import."""

import argparse
import re
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any, NamedTuple

from ..room.register import Keeper, new_secret
from ..rules.errors import OhHellError
from ..rules.reading.named_rules import as_rules
from ..storage.folder import UNFIT
from ..storage.home import MY_LESSONS
from .copy import CourseCopy
from .rules import HELP as RULES_HELP
from .terminal import print_qr

if TYPE_CHECKING:
    from ..server.door import Door
    from ..server.serving import Server

FLAGS = "room", "address", "polite", "rules", "cap", "idle"  # those that change what is served
FOR_A_PHONE = "For a phone, start again with --room."
CAMERA = "On an iPhone, scan that with the Camera: the Code Scanner forgets the page."
SEASON = "Members can read the season at {address}/season?code={code}"


class Welcome(NamedTuple):
    """What a command prints. In braces go the server's keys, its `address` and its `port`."""

    link: str  # in the QR code
    where: str
    for_the_room: str
    for_this_machine: str
    own_page: str = ""  # the host's or the teacher's, which is opened in place of `link`
    keep_it: str = ""
    also: str = ""


TABLE = Welcome(
    "{address}/?code={code}",
    "Players go to {address} and type the code {code}",
    "",
    "Only this machine can reach that. For phones, start again with --room.",
    "http://127.0.0.1:{port}/host?secret={secret}",
    "keep this link to yourself; --new-secret replaces it",
    also=SEASON,
)
CLASS = Welcome(
    "{address}/?code={code}",
    "Pupils go to {address} and type the class code {code}",
    "",
    "Only this machine can reach that. To serve the room, start again with --room.",
    "http://127.0.0.1:{port}/teacher?secret={secret}",
    "keep this link off the projector; --new-secret replaces it",
)
PAD = Welcome(
    "{address}/?token={token}",
    "The score pad is at {address}/?token={token}",
    "Anybody on this network who has the link can write on it.",
    FOR_A_PHONE,
    also=SEASON,
)
LESSONS = Welcome(
    "{address}",
    "The lessons are at {address}",
    "Anybody on this network can read them.",
    FOR_A_PHONE,
)


def add_commands(commands: Any, shared: argparse.ArgumentParser) -> None:
    serving = argparse.ArgumentParser(add_help=False, parents=[shared])
    option = partial(serving.add_argument, default=argparse.SUPPRESS)  # or it may come first
    option("--port", type=int, help="default: 8866, or the next")
    option("--no-browser", action="store_true", help="only print the link")
    option("--polite", action="store_true", help="call the game Oh Well")
    serving.add_argument(
        "--room", action="store_true", help="serve the local network, not only this machine"
    )
    serving.add_argument(
        "--address", help="serve the room, and put this name or number in links and QR codes"
    )
    playing = argparse.ArgumentParser(add_help=False, parents=[serving])
    playing.add_argument("--rules", default="classic", help=f"to offer first: {RULES_HELP}")
    playing.add_argument(
        "--new-secret",
        action="store_true",
        help="replace your own link and the pad's, and shut out whoever has the old ones",
    )
    table = commands.add_parser("table", parents=[playing], help="play each other, from phones")
    table.set_defaults(run=partial(_club, TABLE, "Finished games join the season in"))
    club = commands.add_parser("club", parents=[playing], help="the score pad and the season")
    club.set_defaults(run=partial(_club, PAD, "Nights are saved in"))
    teach = commands.add_parser("class", parents=[playing], help="serve a class from this machine")
    teach.add_argument("--name", default="class", help="which class, if you have several")
    teach.add_argument("--cap", type=int, default=200, help="pupils at a time (default: 200)")
    teach.add_argument(
        "--idle",
        type=float,
        default=30,
        metavar="MINUTES",
        help="close a pupil's page that is left alone this long (default: 30)",
    )
    teach.set_defaults(run=_class)
    read = commands.add_parser(
        "read", parents=[serving], help="the lessons as web pages, with no code to run"
    )
    read.set_defaults(run=_read, new_secret=False)


def _club(welcome: Welcome, kept: str, course: CourseCopy, arguments: argparse.Namespace) -> int:
    from ..server.club import ClubDoor, pad_token
    from ..table.hall import Hall

    rules, club = as_rules(arguments.rules), course.folder / "club"
    nights = club / "club-nights"  # where the notebooks in club/ keep them too

    def mount(server: "Server") -> "Door":
        hall = Hall(club / "tables", nights)
        for why in filter(None, [hall.guests.fresh_start, *hall.unreadable.values()]):
            print(why)
        _renew_if_asked(hall, arguments)
        return ClubDoor(server, hall, rules, pad_token(nights, arguments.new_secret))

    return _serve(arguments, mount, welcome, f"{kept} {nights}.", club / ".serving")


def _class(course: CourseCopy, arguments: argparse.Namespace) -> int:
    from ..classroom.classroom import Classroom
    from ..server.classroom import ClassDoor

    if not re.fullmatch(r"[\w -]{1,60}", arguments.name) or re.search(UNFIT, arguments.name, re.I):
        raise OhHellError("Name the class with up to 60 letters, digits and spaces: 'Year 8'.")
    if not 0 < arguments.idle <= 24 * 60:
        raise OhHellError("--idle is a number of minutes, up to a day's.")
    classes = course.folder / "teacher" / "classes"  # where the notebooks in teacher/ keep it too
    classroom = Classroom(classes / f"{arguments.name}.sqlite")
    classroom.first_offer = as_rules(arguments.rules)

    def door(server: "Server") -> "Door":
        _renew_if_asked(classroom, arguments)
        return ClassDoor(server, classroom, arguments.cap, arguments.idle)

    mount = partial(_with_own_lessons, course, door)
    kept = f"The class is kept in {classroom.path}."
    return _serve(arguments, mount, CLASS, kept, classes / f".serving {classroom.path.name}")


def _read(course: CourseCopy, arguments: argparse.Namespace) -> int:
    from ..server.door import Door

    kept = f"Each reader's progress is kept in {course.folder / 'readers'}."
    mount = partial(_with_own_lessons, course, partial(Door, folder=course.folder / "readers"))
    return _serve(arguments, mount, LESSONS, kept, None)


def _renew_if_asked(keeper: Keeper, arguments: argparse.Namespace) -> None:
    if arguments.new_secret:
        with keeper.changing_register() as register:
            register.secret = new_secret()


def _with_own_lessons(
    course: CourseCopy, mount: Callable[["Server"], "Door"], server: "Server"
) -> "Door":
    door = mount(server)
    door.serve_own_lessons(course.folder / MY_LESSONS)
    return door


def _serve(
    arguments: argparse.Namespace,
    mount: Callable[["Server"], "Door"],
    welcome: Welcome,
    kept: str,
    owned: Path | None,
) -> int:
    from ..server.network import Audience
    from ..server.running import serve

    arguments.room |= arguments.address is not None
    audience = Audience(arguments.room, arguments.port, arguments.address)

    def announce(served: Audience, keys: dict[str, str], is_ours: bool) -> None:
        address, *others = served.addresses
        fields = keys | {"address": address, "port": served.port}
        said = Welcome(*(line.format_map(fields) for line in welcome))
        if audience.room or said.own_page:
            print_qr(said.link)
        advice = others and (
            f"If phones cannot reach that, try {' or '.join(others)}, and then start again with "
            "--address and the number that worked."
        )
        reach = said.for_the_room if audience.room else said.for_this_machine
        own = said.own_page and f"Your own page is {said.own_page} ({said.keep_it})."
        last = "Press Ctrl+C here to stop." if is_ours else "It is running in another terminal."
        lines = (
            audience.room and CAMERA,
            said.where,
            advice,
            reach,
            said.also,
            own,
            f"{kept} {last}",
        )
        print(*filter(None, lines), sep="\n")
        if not arguments.no_browser:
            # Some browsers do not return until they are closed.
            Thread(
                target=webbrowser.open, args=[said.own_page or said.link], daemon=is_ours
            ).start()

    flags = {name: value for name, value in vars(arguments).items() if name in FLAGS}
    if arguments.port:
        flags["port"] = arguments.port
    return serve(mount, audience, announce, owned, flags, arguments.new_secret)
