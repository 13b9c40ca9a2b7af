"""A class on the server: its tables, the teacher's page, and keeping each page in step with it."""

from contextlib import suppress
from pathlib import Path
from time import monotonic

from ..classroom.activity import Activity
from ..classroom.class_tables import ClassTables
from ..classroom.classroom import ClassNews, Classroom
from ..classroom.pupil import Pupil
from ..panels.classroom.practice import learner_for
from ..panels.classroom.pupil import PupilPanel
from ..panels.classroom.teacher import TeacherPanel
from ..panels.lessons.learner import Learner
from ..room.places import MAX_PUPILS, namesakes
from ..room.register import Person
from ..rules.reading.arguments import whole
from ..storage.backlog import Held
from ..storage.files import FileError
from .clock import as_stored
from .handlers import Unwelcome
from .joining import OWN, NamedDoor
from .keyed_pages import Entrance, KeyedPanel
from .keys import Key
from .serving import Server
from .visit import Visit

NOTING_SECONDS = 60  # how often the file is told when each browser was last used
IDLE = "This page was closed because it was left alone. Everything that you did is kept."
CALLED_BACK = "Your teacher has started something. The lessons open again when it is over."
HELD_UP = "Another program is using {}: close it there. Answers are waiting to be saved."
TEACHERS_ONLY = "This page is the teacher’s. Its link is in the teacher’s terminal."


class ClassDoor(NamedDoor):
    """The way in to a class."""

    home = "Back to the class"
    full = "The class is full: this laptop serves {} at a time."
    code_label = "Class code"
    name_field = "nickname", "A nickname"
    advice = "Your nickname will be seen on the board."
    shut_out = "You are not in this class. Join it again."
    doubt_seconds = 45 * 60

    def __init__(self, server: Server, classroom: Classroom, cap: int, idle_minutes: float) -> None:
        self.cap, self._idle = whole(cap, "The cap", 1, MAX_PUPILS), 60 * idle_minutes
        code, secret = classroom.keys()
        super().__init__(server, classroom, classroom.path.parent, "pupil")
        self.classroom, self._on_screens = classroom, classroom.on_screens()
        if self._on_screens:  # a restart moves nobody
            self.called |= dict.fromkeys(self.register.people, self._on_screens.number)
        self._news: ClassNews | None = None
        self._is_news = False
        self._noted = monotonic()
        self._class_tables: dict[int, ClassTables] = {}  # by activity; all pages share them
        key = Key("secret", secret, f"teacher-{code}")
        entrance = Entrance("/teacher", key, TeacherPanel.title, TEACHERS_ONLY)
        self._teachers = KeyedPanel(server, entrance, lambda _: self._teacher())

    def serve_own_lessons(self, folder: Path) -> None:
        super().serve_own_lessons(folder)
        self.classroom.own_lessons = self.own_lessons.checklists

    def _teacher(self) -> TeacherPanel:
        return TeacherPanel(self.classroom, self.server.address, self.present, self._tables_of)

    def _tables_of(self, activity: Activity) -> ClassTables:
        if activity.number not in self._class_tables:
            opened = ClassTables(self.classroom.path, activity)
            opened.tables.present = self.answering
            opened.tables.announce = self.tell
            self._class_tables[activity.number] = opened
        return self._class_tables[activity.number]

    def join(self, code: str, name: str, form: str, before: Person | None) -> str:
        return self.classroom.join(code, name, form)

    def panel_for(self, person: int) -> PupilPanel:
        pupil = Pupil(self.classroom.path, person)
        return PupilPanel(pupil, self.classroom.first_offer, self._tables_of)

    def learner_for(self, person: Person) -> Learner:
        if (activity := self.classroom.on_screens()) and activity.holds_back:
            raise Unwelcome(CALLED_BACK)
        return learner_for(Pupil(self.classroom.path, person.number))

    def watch(self) -> None:
        """Read the class's file once for all the pupils. Their pages look only if there is news."""
        room = self.classroom
        before = self._news
        try:
            self._news, self.register = room.news(), room.register
            self._on_screens = self._news.activity
        except Held:
            pass  # the pages stay as they are
        except FileError:
            self._news = None  # then each page looks for itself, and says what is wrong
        self._is_news = self._news != before
        activity = self._on_screens
        for number, opened in self._class_tables.items():
            in_play = activity and activity.number == number and activity.takes_answers
            if opened.tables.register is not self.register:
                opened.tables.follow(self.register)
            opened.tables.watch(self.answering, self.server.workers.run if in_play else None)
        super().watch()
        is_held = room.path in self.server.backlog.files
        for _, _, visit in self._teachers.open_visits():
            visit.warn(HELD_UP.format(room.path.name) if is_held else "")
        if monotonic() - self._noted > NOTING_SECONDS:
            self._note_the_use()

    def look(self, who: int, name: str, visit: Visit) -> None:
        activity = self._on_screens
        if name != OWN and activity and activity.holds_back:
            visit.dismiss(CALLED_BACK, door=True)
        elif name == OWN and (self._is_news or visit.screen.panel.waiting):
            visit.active = monotonic()
        elif name == OWN and monotonic() - visit.active > self._idle:
            self.visits[who].pop(OWN).dismiss(IDLE)
        if name == OWN and (self._is_news or visit.screen.unreadable):
            visit.look()
        path = activity and self.called.get(who) != activity.number and activity.setup.sends_to
        # Not before they have said whether they were here before.
        if activity and path and (who in self.register.claims or not namesakes(self.register, who)):
            self.call(who, activity.number, path)

    def _note_the_use(self) -> None:
        self._noted = monotonic()
        with suppress(FileError), self.classroom.changing_register() as register:
            for pupil in list(register.people.values()):
                used = {t: as_stored(self.used[t]) for t in pupil.browsers if t in self.used}
                register.change(pupil.number, browsers={**pupil.browsers, **used})

    def stop(self) -> None:
        self._note_the_use()
        for opened in self._class_tables.values():
            opened.tables.watch((), None)
