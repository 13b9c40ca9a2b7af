"""The teacher's panel, made to be put on the projector."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from ...classroom.activity import Activity, Setup
from ...classroom.class_tables import TablesOf
from ...classroom.classroom import Classroom
from ...classroom.duplicate import Duplicate
from ...classroom.spreadsheet import as_spreadsheet
from ...classroom.tables import Tables
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...rules.house import CLASSIC
from ...rules.showing.words import count
from ..controls import button, group, select
from ..part import Handout, Panel, WithDrawers
from ..shared.doorkeeping import DoorLock, UnusedNames
from ..shared.invitation import invitation
from .class_rules import ClassRulesForm
from .coursework import LessonChoice
from .no_network import NoNetwork
from .projector import ExperimentBoard, LessonBoard, PollBoard, Projected, RankingBoard
from .pupil_list import PupilList
from .returning import Claims
from .starting import Starting
from .tables import RoomOfTables

BOARDS: dict[str, type[Projected[Any]]] = {
    "poll": PollBoard,
    "duplicate": RankingBoard,
    "experiment": ExperimentBoard,
    "tables": RoomOfTables,
    "lesson": LessonBoard,
}
STARTED_BY_A_FORM = ("poll", "duplicate", "experiment", "tables")
WELCOME = "Start a poll, a duplicate or a pooled experiment."


class TeacherPanel(Panel, WithDrawers):
    title = "Teacher’s page"
    watches = True

    def __init__(
        self,
        room: Classroom,
        link: str = "",
        present: Callable[[], Collection[int]] = tuple,
        tables_of: TablesOf | None = None,
    ) -> None:
        """With a server, `link` is its address and `present` gives the pupils on a page now."""
        super().__init__()
        self._present = present
        self._tables_of = tables_of
        self.room = room
        self.link = link
        self.code = room.keys()[0] if link else ""
        self.starting = self.add(
            "starting", Starting(room, self._start, self._seat if link else None)
        )
        self.class_rules = self.add("rules", ClassRulesForm(room, self._close_the_drawer))
        self.register = self.add("pupils", PupilList(room))
        self.claims = self.add("claims", Claims(room, present))
        self.lock = self.add("lock", DoorLock(room))
        self.unused = self.add("unused", UnusedNames(room, present))
        self.add("lessons", LessonChoice(room, self._start))
        self.no_network: NoNetwork | None = None
        self.board: Projected[Any] | None = None
        self.form["activity"] = next((str(a.number) for a in room.activities() if a.open), "")
        self.catch_up()
        self._invitation = link and invitation(link, self.code, "class code")
        self.drawer = "join" if link and not self.activities else ""

    def catch_up(self) -> bool:
        room = self.room
        self.activities, self.pupils, self.rules = room.activities(), room.pupils(), room.rules
        chosen = [a for a in self.activities if str(a.number) == self.form["activity"]]
        activity = self.register.activity = next(iter(chosen or self.activities[-1:]), None)
        answers = room.answers(activity) if activity else []
        work = room.tries(), room.lesson_tries(), room.own_lessons()
        read = self.activities, self.pupils, self.rules, work
        if (changed := self.is_news(read, activity, answers)) and activity:
            self._put_up(activity).answers = answers
        parts = self.claims, self.lock, self.unused, self.board
        return any([changed, *(part.catch_up() for part in parts if part)])

    def _put_up(self, activity: Activity) -> Projected[Any]:
        if self.board is None or self.board.activity.number != activity.number:
            kind = BOARDS[activity.setup.kind]
            self.board = self.add("board", kind(self.room, activity, self._tables_of))
            typed_in = kind.typed_in(self.room, activity) if kind.typed_in else None
            self.no_network = typed_in and self.add("no_network", typed_in)
        self.board.activity, self.form["activity"] = activity, str(activity.number)
        return self.board

    def acted(self) -> None:
        self.catch_up()

    def render(self) -> Markup:
        drawers = {"join": f"Class code {self.code}"} if self.link else {}
        drawers |= {kind: f"New {kind}" for kind in ("poll", "duplicate", "experiment")}
        if self.link:
            drawers |= {"tables": "New tables", "lessons": "Lessons"}
        drawers["rules"] = "Rules: classic" if self.rules == CLASSIC else "Rules: our own"
        drawers["pupils"] = count(len(self.pupils), "pupil")
        inside = self._drawer()
        return joined(
            group(
                self.drawer_buttons(drawers),
                button("Download CSV", "export"),
                kind="oh-line oh-toolbar",
            ),
            group(inside, kind="oh-drawer", hidden=not inside),
            self.alert(),
            self.claims.shown(),
            self._board(self.board) if self.board else tag("p", WELCOME, class_="oh-prompt"),
        )

    def _drawer(self) -> Markup:
        if self.drawer == "join":
            joined_so_far = tag("p", " · ".join(self.pupils.values()), class_="oh-prompt")
            return joined(self._invitation, self.lock.shown(), joined_so_far)
        if self.drawer == "pupils" and self.link:
            return joined(self.unused.shown(), self.register.shown())
        inside = self.starting if self.drawer in STARTED_BY_A_FORM else self.parts.get(self.drawer)
        return inside.shown() if inside else Markup()

    def _board(self, board: Projected[Any]) -> Markup:
        activity = board.activity
        steps, which = activity.revealed, str(activity.number)
        listed = {str(a.number): self._listed(a) for a in self.activities}
        screens = "Let pupils practise" if activity.open else "Put it on their screens"
        controls = group(
            [
                button(label, "reveal", steps + 1, "oh-main", which, data_key="reveal")
                for label in board.reveals[steps : steps + 1]
            ],
            bool(steps) and button("Hide it again", "reveal", 0, "", which),
            self.no_network and self.drawer_buttons({"hands": "No network?"}),
            bool(self.link) and button(screens, "screens", int(not activity.open), "", which),
            select(self.form, "activity", "Showing", listed, "oh-inline oh-showing"),
        )
        typing = self.no_network if self.drawer == "hands" else None
        return joined(controls, typing and group(typing.shown(), kind="oh-drawer"), board.shown())

    def _listed(self, activity: Activity) -> str:
        title, began = activity.setup.title, activity.began
        if self.link and isinstance(activity.setup, Duplicate) and activity.takes_answers:
            title = "Duplicate, in play"  # its number, on the board, would give away every hand
        when = f" · {began.day} {began:%b %Y, %H:%M}" if began else ""
        return f"{activity.number}. {title}{when}"

    def picture(self) -> Drawing:
        return note(f"{self.title}. {WELCOME}", 720)

    def announcement(self) -> str:
        return self.no_network.remark if self.no_network and self.drawer == "hands" else ""

    def _start(self, setup: Setup) -> Activity:
        activity = self.room.start(setup)
        self.form["activity"], self.drawer = str(activity.number), ""
        return activity

    def _seat(self, setup: Tables) -> None:
        present = self._present()
        here = [number for number in self.pupils if number in present]
        setup.seating(here)  # refused now, before it takes anything off their screens
        if self._tables_of:
            self._tables_of(self._start(setup)).open_tables_for(here)

    def _close_the_drawer(self) -> None:
        self.drawer = ""

    def before_drawer(self, name: str) -> None:
        self.register.reopen()
        self.unused.remark = ""
        if name == "rules":
            self.class_rules.choose(self.rules)
        if name in STARTED_BY_A_FORM:
            self.starting.kind = name

    def on_reveal(self, steps: str) -> None:
        if self.board:
            self.room.reveal(self.board.activity, int(steps))
        self.drawer = ""

    def on_screens(self, on: str) -> None:
        self.room.put_on_screens(self.board.activity if self.board and int(on) else None)

    def on_export(self, _: str) -> Handout:
        return Handout(as_spreadsheet(self.room), f"{self.room.path.stem}.csv")


def teach(file: str | Path = "classes/class.sqlite") -> TeacherPanel:
    """The teacher's panel, for a room with no server. The file is made when it is first needed."""
    return TeacherPanel(Classroom(file))
