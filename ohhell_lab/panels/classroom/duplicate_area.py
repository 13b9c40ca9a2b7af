"""The table of a duplicate. The bots are not the pupil's rivals, so it names no winner or place."""

from collections.abc import Callable

from ...classroom.duplicate_table import DuplicateTable
from ...classroom.scorecards import Scorecard
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...draw.sheet import signed
from ..controls import group
from ..table.playing_area import PlayingArea, main_button
from ..table.shown_table import ShownTable

PACE = 600  # milliseconds a move


class DuplicateArea(PlayingArea):
    def __init__(self, table: DuplicateTable, ending: Callable[[], Markup]) -> None:
        super().__init__(ShownTable(table), PACE, ending)

    def _prompt(self) -> str:
        return "That was the last deal." if self.shown_table.game.over else super()._prompt()

    def _below(self) -> Markup:
        shown = self.shown_table
        if not shown.scoring:
            return super()._below()
        card = Scorecard.of(shown.game, shown.seat)
        rows = [[n, bid, won, signed(points)] for n, (bid, won, points) in enumerate(card.own, 1)]
        rows.append(["Total", "", "", tag("b", signed(card.total, ""))])
        onward = main_button("Next round", "next", str(shown.number))
        return joined(
            self._ending() if shown.game.over else onward,
            group(
                grid(["Deal", "You bid", "Won", "Points"], rows, class_="oh-list"),
                kind="oh-line oh-centre",
            ),
        )
