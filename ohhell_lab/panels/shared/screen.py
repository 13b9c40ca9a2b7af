"""The table on a screen that everybody can see, and so with no hands."""

from ...draw import showdown
from ...draw.markup import Markup, joined, tag
from ...draw.pad import pot_words
from ...table.hall import Hall
from ...table.shared import SharedTable
from ..controls import felt, group
from ..part import Panel
from ..table.playing_area import scores
from .invitation import invitation
from .shown_table import RESULT_PAUSE, ShownSharedTable


class SharedScreen(Panel):
    def __init__(self, hall: Hall, number: int, link: str) -> None:
        super().__init__()
        self.title, self._hall, self._number = f"Table {number}", hall, number
        self._invitation = invitation(link, hall.register.code)
        self._shown: ShownSharedTable | None = None
        self.catch_up()

    @property
    def shared(self) -> SharedTable | None:
        return self._hall.tables.by_number.get(self._number)

    def catch_up(self) -> bool:
        shared, shown = self.shared, self._shown
        if shared is None or shared.table is None:
            self._shown = None
        elif shown and shown.table is shared.table:
            shown.catch_up()
        else:
            self._shown = ShownSharedTable(shared)
        return self.is_news(shared and (shared, shared.changes, shared.away))

    def render(self) -> Markup:
        shown = self._shown
        if shown is None:
            waiting = tag("p", self.announcement(), class_="oh-ask")
            return joined(waiting, self._invitation)
        dealt = shown.game.over and shown.table.pad.night.showdown
        return group(
            felt(shown.scene(), self.narrow, self.cramped),
            tag("p", shown.latest(), " ", tag("b", shown.prompt()), class_="oh-status"),
            dealt and tag("p", pot_words(dealt), class_="oh-ask"),
            dealt and group((seat.svg() for seat in showdown.seats(dealt)), kind="oh-columns"),
            shown.game.rounds[0].over and scores(shown),
            kind="oh-stack oh-projected",
        )

    def announcement(self) -> str:
        if self._shown:
            return f"{self._shown.latest()} {self._shown.prompt()}"
        if self.shared is None:
            return f"Table {self._number} is not open."
        company = ", ".join(filter(None, self.shared.names)) or "nobody yet"
        return f"At table {self._number}: {company}."

    def pause(self) -> int | None:
        return RESULT_PAUSE if self._shown and self._shown.between_rounds else None

    def tick(self) -> None:
        if self._shown:
            self._shown.next_round()
