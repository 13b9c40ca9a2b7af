"""The process in which one file's bot thinks. It is sent what its seat sees, and nothing else.

Pickles come in: the path, seed and time limit, and then batches of views. Lines go out: READY,
LOADED, and then the code of each move, until one is FAULT and what went wrong.
"""

import faulthandler
import os
import pickle
import sys
from pathlib import Path
from types import ModuleType
from typing import BinaryIO

from ...bots.bot import Bot, as_bot
from ...bots.bot import bot as our_bot_maker
from ...rules.errors import OhHellError
from .entrants import MOVES_IN_A_LIMIT, Fault, LocalEntrant, crashes_as_faults, seeded

READY, LOADED, FAULT = "ready", "loaded", "!"
GRACE_SECONDS = 10


def main() -> None:
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):  # so that `input` and `print` cannot reach the pipes
        os.dup2(nowhere, stream)
    try:
        _serve(requests, replies)
    except Fault as fault:
        _say(replies, f"{FAULT}{fault}")
    finally:
        os._exit(0)  # without waiting for any thread of the bot's


def _serve(requests: BinaryIO, replies: BinaryIO) -> None:
    _say(replies, f"\n{READY}")
    path, seed, limit = pickle.load(requests)
    _end_after(limit)
    with seeded(seed):
        bot = _loaded(path)
    _say(replies, LOADED)
    with seeded(seed) as luck:  # afresh, so that it plays as it would if it were given by name
        entrant = LocalEntrant(bot, luck, clock=None)
        while True:
            faulthandler.cancel_dump_traceback_later()
            views = pickle.load(requests)
            _end_after(limit * (1 + len(views.place) / MOVES_IN_A_LIMIT))
            for move in entrant.answers(views):
                _say(replies, move)


def _say(replies: BinaryIO, line: object) -> None:
    replies.write(f"{line}\n".encode())


def _end_after(seconds: float) -> None:
    """In case the tournament's own process is killed, and so cannot stop an endless loop here."""
    faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=2)


def _loaded(path: Path) -> Bot:
    """The file is run and not imported, so that it may have any name: even random.py."""
    module = sys.modules["tournament_entry"] = ModuleType("tournament_entry")
    module.__file__ = str(path)
    sys.argv = [str(path)]
    with crashes_as_faults():
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    found = vars(module).get("bot")
    if not callable(found) or found is our_bot_maker:
        raise Fault("has no bot: it must define a function, bot(view).")
    try:
        return as_bot(found)
    except OhHellError:
        raise Fault("has a bot that does not take one argument: define bot(view).") from None
