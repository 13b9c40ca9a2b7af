"""What follows a game's last trick: the scores or the club's pad, and a chart."""

from collections.abc import Callable
from functools import partial

from ...club.keeping import NightFolder
from ...draw.charts import chances_chart, totals_chart
from ...draw.markup import Markup, joined, tag
from ...odds.games import Chances, chances_by_round
from ...rules.game import Game
from ...rules.reading.arguments import one_of
from ...storage.folder import GameFolder
from ...table.table import Table
from ..club.paper import PadSheet
from ..club.showdown import ShowdownTable
from ..controls import button, fitted, group, toggle
from ..part import Job, Part, Urgency
from .playing_area import scores
from .shown_table import ShownTable

CHARTS = {"totals": "Totals", "chances": "Chance of winning"}


class Evening(Part):
    """The showdown and the legal pad with which a game ends, as on a club's night."""

    def __init__(
        self,
        table: Table,
        folder: GameFolder | None = None,
        tell_the_others: Callable[[], None] | None = None,
    ) -> None:
        """With a `folder` the pad can be saved. A shared table has others to tell of a change."""
        super().__init__()
        self._table = table
        self._folder = folder
        self._tell_the_others = tell_the_others
        self._extras_shown = table.pad_extras
        is_shared = tell_the_others is not None
        showdown = ShowdownTable(lambda: table.pad, real_cards=False, once=is_shared)
        self.showdown = self.add("showdown", showdown)
        self.sheet = self.add("sheet", PadSheet(lambda: table.pad))

    def render(self) -> Markup:
        self._extras_shown = self._table.pad_extras
        return joined(self.showdown.shown(), self.sheet.shown(), self._folder and self._saving())

    def _saving(self) -> Markup:
        if file := self._table.pad.file:
            return joined(tag("p", f"Saved as {file}.", class_="oh-small"), self.alert())
        return joined(group(button("Save the pad", "save_pad")), self.alert())

    def acted(self) -> None:
        if self._tell_the_others and self._table.pad_extras != self._extras_shown:
            self._tell_the_others()

    def on_save_pad(self, _: str) -> None:
        if self._folder:
            NightFolder(self._folder.folder / "pads").keep_from_screen(self._table.pad)


class GameResult(Part):
    """How a finished game went, at a table on one screen."""

    def __init__(self, shown: ShownTable, folder: GameFolder | None) -> None:
        super().__init__()
        self._shown = shown
        self._chart = "totals"
        self._found: tuple[Game, Chances] | None = None
        self.evening = self.add("evening", Evening(shown.table, folder))

    def render(self) -> Markup:
        game, names = self._shown.game, self._shown.names
        width = 340 if self.narrow else 640
        if self._chart == "totals":
            chart = fitted(totals_chart(game, names, width), self.narrow)
        elif chances := self._chances:
            chart = fitted(chances_chart(chances, names, width), self.narrow)
        else:
            chart = tag("p", "Working out the chances…", class_="oh-middle")
        return joined(
            self.evening.shown() if game.rules.showdown else scores(self._shown),
            toggle("Chart", "chart", CHARTS, self._chart),
            chart,
        )

    @property
    def _chances(self) -> Chances | None:
        return self._found[1] if self._found and self._found[0] is self._shown.game else None

    def job(self) -> Job | None:
        if self._chart == "totals" or self._chances:
            return None
        game = self._shown.game
        work = chances_by_round(game, self._shown.table.bots)
        return Job(work, partial(self._take, game), Urgency.FIRST_ANSWER)

    def _take(self, game: Game, chances: Chances) -> None:
        self._found = game, chances

    def on_chart(self, chart: str) -> None:
        self._chart = one_of(chart, "The chart", CHARTS)
