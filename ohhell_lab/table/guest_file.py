"""The file that holds a club's register."""

from pathlib import Path
from typing import Any

from ..room.register import Register
from ..storage import files
from ..storage.owned import OwnedFile

FORMAT, VERSION = "ohhell-guests", 2
FRESH_START = (
    "{} was damaged and is kept as {}, so the club has a new code and new links: "
    "people at open tables get their seats back by joining under their names, "
    "and nobody is given another’s games or progress."
)


class GuestFile(OwnedFile):
    """A club's `guests.json`. It is private, since it holds the host's secret."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "guests.json", (FORMAT, VERSION), private=True)
        self.fresh_start = ""  # what the host is told, if it was found damaged

    def read(self) -> Register | None:
        """None if there is none, or it was damaged and is now set aside."""
        if not (self.path.exists() and self.path.stat().st_size):  # a full disk leaves it empty
            return None
        self.accept(content := files.read_bytes(self.path))
        try:
            with files.reading(self.path, FORMAT, VERSION, content, {1: _numbered}) as body:
                return Register.of(body)
        except files.DamagedFile:
            self.fresh_start = FRESH_START.format(self.path, self.set_aside().name)
            return None


def _numbered(body: dict[str, Any]) -> dict[str, Any]:
    """From version 1 of the register, which had a line for each phone."""
    register = Register(body["code"], body["secret"])
    for guest in sorted(body["guests"], key=lambda guest: guest["ticket"] != 0):
        holder = register.named(guest["name"]) if guest["ticket"] else None
        waiting = {"claim": holder.number, "ticket": guest["ticket"]} if holder else {}
        register.add(guest["name"], guest["token"], **waiting)
    return register.record()
