"""A club on the server: its tables and their screens, the host's page, the pad and the season."""

from hashlib import sha256
from pathlib import Path

from tornado.web import RequestHandler

from ..draw.markup import joined, tag
from ..panels.club.panel import PadPanel
from ..panels.lessons.learner import Learner
from ..panels.season.figures import SEASON
from ..panels.season.watching import WatchedSeason
from ..panels.shared.guest import GuestPanel
from ..panels.shared.host import HostPanel
from ..panels.shared.screen import SharedScreen
from ..room.places import MAX_GUESTS
from ..room.register import Person, new_secret
from ..rules.house import Rules
from ..storage.files import make_private, write_atomically
from ..table.hall import Hall
from ..table.shared import SharedTable
from .handlers import Unwelcome
from .joining import OWN, NamedDoor
from .keyed_pages import Entrance, KeyedPanel
from .keys import Key
from .season import SeasonPages
from .serving import Server
from .visit import Visit

SCREEN = r"/screen/(\d{1,2})"
SHEET_BYTES = 10_000_000
SEASON_REST = 0.3  # seconds between looks at its files, however many phones have it open
HOSTS_ONLY = "This page is the host’s. Its link is in the host’s terminal."
NEEDS_THE_CODE = "The shared screen opens from the host’s page, or with the players’ code."
NEEDS_THE_LINK = "The score pad opens from its link, in the terminal or on the host’s page."


class ClubDoor(NamedDoor):
    """The way in to a club."""

    title = GuestPanel.title
    home = "Back to the tables"
    cap = MAX_GUESTS
    code_label = "Code"
    name_field = "name", "Your name"
    advice = joined(
        "Use the name that the club’s scores go under. ", tag("a", "Keeping score?", href="/pad")
    )
    shut_out = "The host has given this name to another phone, or turned this one away."

    def __init__(self, server: Server, hall: Hall, rules: Rules, token: str) -> None:
        """`token` is the score pad's."""
        super().__init__(server, hall, hall.folder, "guest")
        self.hall = hall
        hall.tables.announce = self.tell
        self.keys["token"] = token
        nights = hall.nights.folder
        host = Key("secret", self.register.secret, f"host-{self.register.code}")
        scorer = Key("token", token, f"club-{sha256(token.encode()).hexdigest()[:8]}")
        KeyedPanel(
            server,
            Entrance("/host", host, HostPanel.title, HOSTS_ONLY),
            lambda _: HostPanel(hall, rules, server.address, token, self.present),
        )
        self._screens = KeyedPanel(
            server,
            Entrance(SCREEN, self.code, self.title, NEEDS_THE_CODE, {"/host": host.opens}),
            self._screen,
        )
        pad = KeyedPanel(
            server,
            Entrance("/pad", scorer, "Score pad", NEEDS_THE_LINK),
            lambda _: PadPanel(None, rules, nights, SEASON),
        )
        pad.most_bytes = SHEET_BYTES
        opens = {"/host": host.opens, "/pad": scorer.opens, "/": self._has_joined}
        SeasonPages(server, WatchedSeason(nights, rules, rest=SEASON_REST), self.code, opens)

    def _has_joined(self, request: RequestHandler) -> bool:
        return self.person_of(request)[1] is not None

    def _screen(self, socket: RequestHandler) -> SharedScreen:
        return SharedScreen(self.hall, int(socket.path_args[0]), self.server.address)

    def join(self, code: str, name: str, form: str, before: Person | None) -> str:
        return self.hall.join(code, name, form, self.present(), before)

    def panel_for(self, person: int) -> GuestPanel:
        return GuestPanel(self.hall, person)

    def learner_for(self, person: Person) -> Learner:
        if person.ticket:
            raise Unwelcome("Wait for the host’s word.")
        return Learner(self.register.folder_of(person.number, self.folder))

    def has_a_seat(self, person: int) -> bool:
        return person in self.hall.tables.seated

    def tell(self, shared: SharedTable) -> None:
        super().tell(shared)
        for visit in self._screens.visits_to(f"/screen/{shared.number}"):
            visit.look_soon()

    def watch(self) -> None:
        self.register = self.hall.register
        self.hall.tables.watch(self.answering, self.server.workers.run)
        super().watch()

    def look(self, who: int, name: str, visit: Visit) -> None:
        if name == OWN:
            visit.look()
        if (shared := self.hall.tables.table_of(who)) and shared.under_way:
            self.call(who, shared.playing.name, OWN)  # back from the lessons

    def stop(self) -> None:
        self.hall.tables.watch((), None)


def pad_token(nights: Path, renew: bool) -> str:
    """Kept, so that the scorer's phone is not locked out when the server is started again."""
    path = nights / ".link"
    make_private(path)
    if renew or not path.read_bytes().isalnum():
        write_atomically(path, new_secret().encode())
    return path.read_text("ascii")
