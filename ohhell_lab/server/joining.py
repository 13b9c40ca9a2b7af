"""The door of a club or a class: people give the code and a name, and have a page of their own."""

from contextlib import suppress
from math import inf
from pathlib import Path

from tornado.web import RequestHandler

from ..draw.markup import Markup, tag
from ..panels.lessons.learner import Learner
from ..panels.part import Panel
from ..room.register import WRONG_CODE, Keeper, Person
from ..rules.errors import OhHellError
from ..rules.reading.names import MAX_NAME, name_key
from ..storage.backlog import Held
from ..table.shared import SharedTable
from .allowance import Allowance
from .clock import elapsed, from_stored
from .door import Door
from .handlers import COOKIE, PageHandler, PanelSocket, Unwelcome
from .keys import Code
from .serving import Server
from .visit import Visit

OWN = "/"  # the name of a person's own page, among those of their lessons
MOST_NAMES = 5  # for one browser, in ten minutes
TOO_MANY_NAMES = f"This browser has joined under {MOST_NAMES} names. Wait ten minutes for another."


class NamedDoor(Door):
    """A door that asks for a code and a name. A club and a class each say what is behind it."""

    title = PageHandler.title
    code_label: str
    name_field: tuple[str, str]  # its name in the form, and its label
    advice: str
    shut_out: str
    doubt_seconds = inf  # a browser that is unused for this long may have changed hands

    def __init__(self, server: Server, keeper: Keeper, folder: Path, cookie: str) -> None:
        super().__init__(server, folder, [("/", JoiningPage), ("/socket", PanelSocket)])
        self.keeper, self.register = keeper, keeper.register
        self.keys = {"code": self.register.code, "secret": self.register.secret}
        self.cookie = f"{cookie}-{self.register.code}"
        self.code = Code(self.register)
        self.names_given = Allowance(MOST_NAMES, 10 * 60, TOO_MANY_NAMES)
        self.used: dict[str, float] = {}  # by token: when that browser last was, by `elapsed`
        self.called: dict[int, object] = {}  # by person: what they were last called to

    def join(self, code: str, name: str, form: str, before: Person | None) -> str:
        """Returns the browser's token. `before` is who it was until now."""
        raise NotImplementedError

    def panel_for(self, person: int) -> Panel:
        raise NotImplementedError

    def learner_for(self, person: Person) -> Learner:
        """Raises Unwelcome while the lessons are closed to them."""
        raise NotImplementedError

    def has_a_seat(self, person: int) -> bool:
        return False

    def person_of(self, request: RequestHandler) -> tuple[str, Person | None]:
        """With the browser's token."""
        token = request.get_cookie(self.cookie, "")
        with suppress(Held):  # then it is as it was last read
            self.register = self.keeper.register
        return token, self.register.with_token(token)

    def doubts(self, token: str, person: Person) -> bool:
        used = self.used.setdefault(token, from_stored(person.browsers[token]))
        return elapsed() - used > self.doubt_seconds

    def _admit(self, request: RequestHandler) -> Person:
        token, person = self.person_of(request)
        if person is None:
            raise Unwelcome(self.shut_out)
        if self.doubts(token, person):
            raise Unwelcome(f"This page has been left for a while. Are you still {person.name}?")
        self.check_the_cap(person.number)
        if isinstance(request, PageHandler):  # a socket may connect again with nobody there
            self.used[token] = elapsed()
        return person

    def learner_of(self, request: RequestHandler) -> tuple[int, Learner]:
        return (person := self._admit(request)).number, self.learner_for(person)

    def visit_for(self, socket: RequestHandler, page: str) -> Visit:
        if socket.path_args:
            return super().visit_for(socket, page)
        person, workers = self._admit(socket).number, self.server.workers
        return self.visit(person, OWN, lambda: Visit(self.panel_for(person), workers))

    @property
    def answering(self) -> set[int]:
        """Those whose own page is in front of them."""
        return {who for who, theirs in self.visits.items() if OWN in theirs and theirs[OWN].answers}

    def tell(self, shared: SharedTable) -> None:
        """Those at a table cannot wait for `watch`."""
        for person in shared.sitters:
            if visit := self.visits.get(person, {}).get(OWN):
                visit.look_soon()

    def call(self, person: int, occasion: object, path: str) -> None:
        """Take the page that they opened last to that path, once for each occasion."""
        pages = [(name, each.socket) for name, each in self.visits[person].items() if each.socket]
        if pages and self.called.get(person) != occasion:
            self.called[person], (name, line) = occasion, pages[-1]
            if name != path:
                line.tell({"go": path})

    def watch(self) -> None:
        """A browser that is now somebody else's, or nobody's, goes back to the door."""
        for who, _, visit in self.open_visits():
            token, person = visit.cookies.get(self.cookie, ""), self.register.people.get(who)
            self.used[token] = max(self.used[token], visit.tapped)
            if not (person and token in person.browsers) or self.doubts(token, person):
                visit.dismiss(self.shut_out, door=True)
        for removed in self.visits.keys() - self.register.people:  # no place is held for them
            del self.visits[removed]
        super().watch()


class JoiningPage(PageHandler):
    """The form that asks for the code and a name, and after that the person's own page."""

    mount: NamedDoor

    def get(self) -> None:
        door, asked, self.title = self.mount, self.request.arguments, self.mount.title
        if "token" in asked and "token" in door.keys:
            return self.redirect(f"/pad?{self.request.query}")
        token, person = door.person_of(self)
        if person is None:
            # The cookie's name has the code in it, so a stranger is not told whether it is ours.
            return self._form(200, door.shut_out if token and door.code.is_kept_by(self) else "")
        if "me" in asked:
            return self._let_in(token)
        # Whoever scans the QR code may have been handed this phone, unless it is in mid-game.
        scanned = "code" in asked and not door.has_a_seat(person.number)
        if scanned or "door" in asked or door.doubts(token, person):
            return self._form(200)
        door.visit_for(self, "")  # so their place is held until the page connects
        door.code.give_to(self)
        self.set_cookie(door.cookie, token, **COOKIE)
        self.panel("/socket")

    def post(self) -> None:
        door = self.mount
        token, known = door.person_of(self)
        name = self.get_argument(door.name_field[0], "")
        if known and name_key(known.name) == name_key(name) and not door.doubts(token, known):
            return self._let_in(token)  # as after the Back button
        try:
            self._let_in(self._join(name, known))
        except OhHellError as error:
            self._form(self.status_for(error, 403), str(error))

    def _join(self, name: str, before: Person | None) -> str:
        door = self.mount
        if not (before or door.code.fits(self, self.get_argument("code", ""))):
            raise OhHellError(WRONG_CODE)
        browser = self.get_cookie("_xsrf", "")  # which stays the same when the name changes
        door.names_given.check(browser)
        # Each showing of the form has its own XSRF token, by which a form sent twice is known.
        token = door.join(door.register.code, name, self.get_argument("_xsrf", ""), before)
        if token not in door.used:
            door.names_given.spend(browser)
        if before and before.number not in door.present():  # one browser holds one place
            door.visits.pop(before.number, None)
        return token

    def _let_in(self, token: str) -> None:
        self.mount.used[token] = elapsed()
        self.mount.code.give_to(self)
        self.set_cookie(self.mount.cookie, token, **COOKIE)
        self.redirect("/", status=303)

    def _form(self, status: int, problem: str = "") -> None:
        door, (_, known) = self.mount, self.mount.person_of(self)
        asking = known and (
            tag("p", f"Are you still {known.name}?"),
            tag("a", f"Carry on as {known.name}", href="/?me", class_="carry-on"),
            tag("p", "Or join as somebody else."),
        )
        code = not known and self.field("code", door.code_label, autocapitalize="characters")
        fields = code, self.field(*door.name_field, maxlength=MAX_NAME), tag("button", "Join")
        form = tag("form", Markup(self.xsrf_form_html()), fields, method="post", action="/")
        advice = tag("p", "No account and no email. ", door.advice)
        self.notice(status, problem, asking, form, advice)
