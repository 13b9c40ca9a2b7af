"""A pupil's page: whatever the teacher has started, and practice in between."""

from typing import Any

from ...classroom.activity import Activity, AnswerEntry
from ...classroom.class_tables import TablesOf
from ...classroom.pupil import Pupil, PupilStanding
from ...course.lessons import address
from ...draw.markup import Markup, joined, tag
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ..controls import button, group, pressed
from ..part import Panel
from .answering import Answering, Bidding, Dealing, Playing, Sent, Waiting
from .practice import EXPLORERS, PAGES
from .returning import Claiming
from .tables import PupilAtTable

CLASS = "Class"
SIDES: dict[str, type[Answering[Any]]] = {
    "poll": Bidding,
    "experiment": Dealing,
    "duplicate": Playing,
    "lesson": Sent,
}
NOT_YOU = joined(". ", tag("a", "Not you?", href="/?door"))


class PupilPanel(Panel):
    title = "Your class"
    for_a_visitor = True

    def __init__(
        self, pupil: Pupil, rules: Rules = CLASSIC, tables_of: TablesOf | None = None
    ) -> None:
        """`rules` are for practice at the table and in the explorers, until the class has some."""
        super().__init__()
        self._first_offer, self._tables_of = rules, tables_of
        self.pupil, self.practice = pupil, dict[str, Panel]()
        self._take_up_the_standing(pupil.standing())
        self._take_up_the_activity(*pupil.now())
        try:
            self._turn_to(pupil.page if pupil.page in self.pages else CLASS)
        except OhHellError as error:  # a damaged practice game must not keep them from the class
            self.page, self.problem = CLASS, str(error)

    def _take_up_the_standing(self, standing: PupilStanding) -> None:
        self._standing, self._rules = standing, standing.rules or self._first_offer
        self.claiming = self.add("claiming", Claiming(self.pupil, standing))

    def _take_up_the_activity(self, activity: Activity | None, entries: list[AnswerEntry]) -> None:
        side, kind = Waiting(), activity.setup.kind if activity else ""
        if activity and kind in SIDES:
            side = SIDES[kind](self.pupil, activity, entries)
        elif activity and self._tables_of:
            side = PupilAtTable(self.pupil, activity, entries, self._tables_of(activity))
        self.activity, self.answering = activity, self.add("class", side)

    @property
    def _held_back(self) -> bool:
        return self.activity is not None and self.activity.holds_back

    @property
    def pages(self) -> list[str]:
        """Practice is closed until the pupil has answered, and explorers until all is revealed."""
        if self.answering.owed:
            return []
        closed = [
            *(EXPLORERS if self._held_back else ()),
            not self._standing.has_games and "Reviews",
        ]
        return [name for name in (CLASS, *PAGES) if name not in closed]

    @property
    def waiting(self) -> bool:
        return self.page == CLASS and not self.answering.owed

    def catch_up(self) -> bool:
        standing, (activity, entries) = self.pupil.standing(), self.pupil.now()
        before, moved_on = self._standing, activity != self.activity
        behind = moved_on or self.answering.is_behind(entries)
        if standing == before and not behind:
            moved = self.answering.catch_up()
            if self.page not in self.pages:  # they have been given a seat
                self._turn_to(CLASS)
            return moved
        if (standing.numbers, standing.rules) != (before.numbers, before.rules):
            self.pupil.reread()
            self.practice.clear()
            behind = True
        self._take_up_the_standing(standing)
        if behind:
            self._take_up_the_activity(activity, entries)
        self.answering.catch_up()
        called_back = (moved_on and activity) or self.page not in self.pages
        self._turn_to(CLASS if called_back else self.page)
        return True

    def _turn_to(self, name: str) -> None:
        if name != CLASS and name not in self.practice:
            self.practice[name] = self.add(name, PAGES[name](self.pupil, self._rules))
        self.page = name
        if name != (self.pupil.page or CLASS):
            self.pupil.remember(name, self.pupil.practice)

    def render(self) -> Markup:
        if self.page == CLASS and self.answering.fills_the_screen:
            asking = self.claiming.unanswered and self.claiming.shown()
            return joined(asking, self.answering.shown())
        pages = [
            button(name, "page", name, aria_pressed=pressed(name == self.page))
            for name in self.pages
        ]
        if pages and not self._held_back:  # a lesson has explorers too
            pages.insert(1, tag("a", "Lessons", href=address(""), class_="oh-button"))
        # In an experiment the pages open after the first deal, which must not move its buttons.
        has_room = bool(pages) or isinstance(self.answering, Dealing)
        return joined(
            self.claiming.shown(),
            group(pages, kind="oh-line oh-pages", hidden=not has_room),
            self.alert(),
            self.practice.get(self.page, self.answering).shown(),
            tag("p", "You are ", tag("b", self._standing.nickname), NOT_YOU, class_="oh-small"),
        )

    def announcement(self) -> str:
        practising = self.practice.get(self.page)
        return practising.announcement() if practising else self.answering.state()

    def on_page(self, name: str) -> None:
        if name in self.pages:
            self._turn_to(name)
