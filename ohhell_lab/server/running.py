"""Starting the server, unless another process owns the same club or class."""

import json
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from wakepy import keep

from ..rules.errors import OhHellError
from ..storage import files, locks
from ..storage.disk import cause_of
from .door import Door
from .network import Audience
from .serving import Server

NOTE = "server.json"  # in the folder that the owner locks: its port, keys and flags
ALREADY = "This is being served already, from another terminal"
MAY_SLEEP = "This computer could not be kept awake: see that it does not sleep while you serve."


def serve(
    mount: Callable[[Server], Door],
    audience: Audience,
    announce: Callable[[Audience, dict[str, str], bool], None],
    owned: Path | None,
    flags: dict[str, object],
    renewing: bool = False,
) -> int:
    """One process at a time holds the folder `owned`. Another with its `flags` points to that one.

    `announce` is given the server's audience and keys, and whether it is this process's.
    A process that is `renewing` the secrets must be the owner.
    """
    with ExitStack() as held:
        if owned and not _take(owned, held):
            if renewing:
                raise OhHellError(f"{ALREADY}: stop that with Ctrl+C, and then renew its secret.")
            note = _owners_note(owned, flags)
            announce(replace(audience, port=note["port"]), note["keys"], False)
            return 0
        server = Server(audience)
        keys = mount(server).keys
        if owned:
            note = flags | {"port": server.audience.port, "keys": keys}
            with suppress(files.FileError):  # games go on, whatever has become of the disk
                files.write_atomically(owned / NOTE, json.dumps(note).encode())
        if audience.room:  # nobody touches the laptop while the room plays on their phones
            held.enter_context(keep.running(on_fail=lambda _: print(MAY_SLEEP)))
        return server.serve(lambda: announce(server.audience, keys, True))


def _take(folder: Path, held: ExitStack) -> bool:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)  # the note has the host's secret
        held.enter_context(locks.turn_at(folder, wait=0))
        (folder / NOTE).unlink(missing_ok=True)
    except BlockingIOError:
        return False
    except OSError as error:
        raise files.unwritable(folder, cause_of(error)) from error
    return True


def _owners_note(folder: Path, flags: dict[str, object]) -> dict[str, Any]:
    try:
        note = dict(json.loads((folder / NOTE).read_bytes()))
        note["port"], note["keys"] = int(note["port"]), dict(note["keys"])
    except (OSError, ValueError, KeyError, TypeError):
        raise OhHellError(f"{ALREADY}: use the link that it prints, or stop it first.") from None
    if differing := " and ".join(f"--{name}" for name in flags if flags[name] != note.get(name)):
        raise OhHellError(f"{ALREADY}, with a different {differing}: stop that with Ctrl+C first.")
    return note
