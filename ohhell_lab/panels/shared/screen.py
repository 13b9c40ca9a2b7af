"""The table on a screen that everybody can see, and so with no hands."""

from ...draw import showdown
from ...draw.markup import Markup, joined, tag
from ...draw.pad import pot_words
from ...table.hall import Hall
from ...table.shared import SharedTable
from ..controls import group
from ..part import Panel
from ..table.board import scores
from .invitation import invitation
from .sitting import RESULT_PAUSE, Onlooking


class SharedScreen(Panel):
    def __init__(self, hall: Hall, number: int, link: str) -> None:
        super().__init__()
        self.title, self._hall, self._number = f"Table {number}", hall, number
        self._invitation = invitation(link, hall.register.code)
        self._sitting: Onlooking | None = None
        self.catch_up()

    @property
    def shared(self) -> SharedTable | None:
        return self._hall.tables.by_number.get(self._number)

    def catch_up(self) -> bool:
        shared, sitting = self.shared, self._sitting
        if shared is None or shared.table is None:
            self._sitting = None
        elif sitting and sitting.table is shared.table:
            sitting.catch_up()
        else:
            self._sitting = Onlooking(shared)
        return self.is_news(shared and (shared, shared.changes, shared.away))

    def render(self) -> Markup:
        sitting = self._sitting
        if sitting is None:
            waiting = tag("p", self.announcement(), class_="oh-ask")
            return joined(waiting, self._invitation)
        dealt = sitting.game.over and sitting.table.pad.night.showdown
        return group(
            sitting.felt(self.narrow),
            tag("p", sitting.latest(), " ", tag("b", sitting.prompt()), class_="oh-status"),
            dealt and tag("p", pot_words(dealt), class_="oh-ask"),
            dealt and group((seat.svg() for seat in showdown.seats(dealt)), kind="oh-columns"),
            sitting.game.rounds[0].over and scores(sitting),
            kind="oh-stack oh-projected",
        )

    def announcement(self) -> str:
        if self._sitting:
            return f"{self._sitting.latest()} {self._sitting.prompt()}"
        if self.shared is None:
            return f"Table {self._number} is not open."
        company = ", ".join(filter(None, self.shared.names)) or "nobody yet"
        return f"At table {self._number}: {company}."

    def pause(self) -> int | None:
        return RESULT_PAUSE if self._sitting and self._sitting.between_rounds else None

    def tick(self) -> None:
        if self._sitting:
            self._sitting.next_round()
