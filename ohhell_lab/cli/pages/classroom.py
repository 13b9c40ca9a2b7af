"""`ohhell class`: a door that asks for the class code, the pupils' page, and the teacher's."""

from time import monotonic
from typing import Any

from ...classroom.pupil import NotInClass, Pupil
from ...classroom.room import Classroom
from ...draw.markup import Markup, tag
from ...rules.errors import OhHellError, whole
from ...storage.games import MAX_NAME
from ...storage.polite import in_force
from ..terminal import print_qr
from .server import TEMPLATE, Page, PageServer, open_in_browser

PANELS = "ohhell_lab.widgets.classroom"
COOKIE = {"httponly": True, "samesite": "Lax", "expires_days": 200}  # a school year's worth
STARTING_SECONDS = 120  # a place is held this long for a kernel that is on its way


class ClassServer(PageServer):
    def __init__(self, classroom: Classroom, cap: int, *settings: Any) -> None:
        self.classroom, self.cap = classroom, whole(cap, "The cap", 1, 200)
        self.code, self.secret = classroom.keys()
        self.arriving: dict[str, float] = {}
        super().__init__(*settings)

    def has_room_for(self, token: str) -> bool:
        """And holds it, because a whole class arrives within the time that one kernel takes."""
        kernels = self.kernel_manager
        present = {visitor for visitor, kernel in kernels.latest.items() if kernel in kernels}
        present |= {
            t for t, since in self.arriving.items() if monotonic() - since < STARTING_SECONDS
        }
        if token not in present and len(present) >= self.cap:
            return False
        self.arriving[token] = monotonic()
        return True


class ClassPage(Page):
    server: ClassServer

    def cookie(self, whose: str) -> str:
        """Named by the class, because browsers share cookies among a machine's ports."""
        return f"{whose}-{self.server.code}"

    def notice(self, status: int, *body: object) -> None:
        """A plain page, which needs no kernel."""
        style = Markup((TEMPLATE / "page.css").read_text("utf-8"))
        head = (
            Markup('<meta charset="utf-8">'),
            Markup('<meta name="viewport" content="width=device-width, initial-scale=1">'),
            Markup('<link rel="icon" href="data:,">'),
            tag("title", self.title),
            tag("style", style),
        )
        main = tag("main", tag("h1", "Oh Hell Lab"), body, class_="door")
        page = tag("html", tag("head", head), tag("body", main), lang="en")
        self.set_status(status)
        self.set_header("Cache-Control", "no-store")
        self.finish(in_force(f"<!doctype html>{page}"))


class PupilPage(ClassPage):
    def cell(self) -> str:
        arguments = f"{str(self.server.classroom.path)!r}, {self._token!r}"
        return f"from {PANELS}.pupil import pupil_page\npupil_page({arguments})"

    async def get(self) -> None:
        self._token = self.get_cookie(self.cookie("pupil"), "")
        try:
            pupil = Pupil(self.server.classroom.path, self._token)
        except NotInClass:
            return self._door(200, "")
        if "code" in self.request.arguments:  # by the QR code, perhaps on a laptop handed on
            return self._door(200, "", pupil.nickname)
        if not self.server.has_room_for(self._token):
            return self.notice(
                503,
                tag(
                    "p",
                    f"The class is full: this laptop serves {self.server.cap} at a time.",
                    role="alert",
                ),
                tag(
                    "p",
                    "Share a screen with a neighbour, or ",
                    tag("a", "try again", href="/"),
                    " when somebody has left.",
                ),
            )
        try:
            await self.show(self._token)
        finally:
            self.server.arriving.pop(self._token, None)

    def post(self) -> None:
        try:
            token = self.server.classroom.join(
                self.get_argument("code", ""), self.get_argument("nickname", "")
            )
        except OhHellError as error:
            return self._door(403, str(error))
        self.set_cookie(self.cookie("pupil"), token, **COOKIE)
        self.redirect("/", status=303)

    def _door(self, status: int, problem: str, known: str = "") -> None:
        def field(name: str, label: str, **more: object) -> Markup:
            typed = self.get_argument(name, "")[:MAX_NAME]
            return tag(
                "label",
                label,
                tag("input", name=name, value=typed, required=True, autocomplete="off", **more),
            )

        self.notice(
            status,
            bool(known)
            and tag("p", tag("a", f"Carry on as {known}", href="/"), ", or join as somebody else."),
            tag(
                "form",
                Markup(self.xsrf_form_html()),
                bool(problem) and tag("p", problem, role="alert"),
                field("code", "Class code", autocapitalize="characters"),
                field("nickname", "A nickname", maxlength=MAX_NAME),
                tag("button", "Join"),
                method="post",
                action="/",
            ),
            tag("p", "No account and no email. Your nickname will be seen on the board."),
        )


class TeacherPage(ClassPage):
    title = "Teacher’s page"

    def cell(self) -> str:
        arguments = f"{str(self.server.classroom.path)!r}, {self.server.address!r}"
        return f"from {PANELS}.teacher import teacher_page\nteacher_page({arguments})"

    async def get(self) -> None:
        given = self.get_argument("secret", None)
        if not self.server.classroom.admits_teacher(
            given or self.get_cookie(self.cookie("teacher"), "")
        ):
            return self.notice(
                403,
                tag(
                    "p",
                    "This page is the teacher’s. Its link is in the teacher’s terminal.",
                    role="alert",
                ),
            )
        if given:  # out of the address bar, which is about to be on the projector
            self.set_cookie(self.cookie("teacher"), given, **COOKIE)
            self.redirect("/teacher")
        else:
            await self.show()


def serve(server: ClassServer, browser: bool) -> int:
    def announce() -> None:
        teacher = f"http://127.0.0.1:{server.port}/teacher?secret={server.secret}"
        print_qr(f"{server.address}/?code={server.code}")
        print(f"Pupils go to {server.address} and type the class code {server.code}")
        if not server.room:
            print("Only this machine can reach that. To serve the room, start again with --room.")
        print(f"Your own page is {teacher} (keep this link off the projector).")
        print(f"The class is kept in {server.classroom.path}. Press Ctrl+C here to stop.")
        if browser:
            open_in_browser(teacher)

    return server.serve([("/", PupilPage), ("/teacher", TeacherPage)], announce)
