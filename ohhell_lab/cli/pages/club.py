"""`ohhell club`: the score pad as a page."""

from pathlib import Path
from secrets import token_hex

from ...storage.files import write_atomically
from ..terminal import print_qr
from .server import Page, PageServer, open_in_browser

IDLE_MINUTES = 180


def serve(nights: Path, room: bool, port: int | None, browser: bool) -> int:
    class PadPage(Page):
        title = "Score pad"

        def cell(self) -> str:
            return f"import ohhell_lab as oh\noh.score_pad(folder={str(nights)!r})"

    token = _token(nights / ".link")
    server = PageServer(room, port, IDLE_MINUTES, token)

    def announce() -> None:
        link = f"{server.address}/?token={token}"
        if room:
            print_qr(link)
        print(f"The score pad is at {link}")
        print(
            "Anybody on this network who has the link can write on it."
            if room
            else "For a phone, start again with --room."
        )
        print(f"Nights are saved in {nights}. Press Ctrl+C here to stop.")
        if browser:
            open_in_browser(link)

    return server.serve([("/", PadPage)], announce)


def _token(path: Path) -> str:
    """Kept, so that the host's phone is not locked out when the server is started again."""
    if not path.is_file() or not path.read_bytes().isalnum():
        write_atomically(path, token_hex(16).encode())
    return path.read_text("ascii")
