"""The end of a game. At Broad Street that is the legal pad and a showdown, as on the night."""

from datetime import date

from ...club.pad import ScorePad
from ...draw.charts import totals_chart
from ...draw.markup import Markup, joined, tag
from ...rules.game import Game
from ...storage.folder import GameFolder
from ..club.paper import PadOnShow
from ..controls import button, group, responsive
from . import stage
from .sitting import Sitting


class Ending(PadOnShow):
    sitting: Sitting
    folder: GameFolder
    has_files: bool
    _ended: tuple[Game, ScorePad] | None = None

    @property
    def pad(self) -> ScorePad:
        """The game's score pad."""
        game = self.sitting.game
        if self._ended is None or self._ended[0] is not game:
            self._ended = game, ScorePad.from_game(game, self.sitting.names)
        return self._ended[1]

    def ending(self) -> Markup:
        """What stands under the table when the game is over."""
        sitting, game = self.sitting, self.sitting.game
        if not game.over:
            return Markup()
        chart = responsive(
            totals_chart(game, sitting.names), totals_chart(game, sitting.names, 340)
        )
        sheet = (
            self._evening() if game.rules.scoring.name == "broad-street" else stage.scores(sitting)
        )
        return joined(
            stage.main_button("Play again", "new"), _review_buttons(sitting), sheet, chart
        )

    def _evening(self) -> Markup:
        kept = self.pad.file and tag("p", f"Saved as {self.pad.file}.", class_="oh-small")
        offer = self.has_files and group(button("Save the pad", "save_pad"))
        return joined(self.showdown_section(), self.pad_sheet(), kept or offer)

    def on_save_pad(self, _: str) -> None:
        self.pad.save(GameFolder(self.folder.folder / "pads").dated_path(date.today()))


def _review_buttons(sitting: Sitting) -> Markup:
    whose = {
        seat: f"{sitting.names[seat]}’s" if sitting.people[1:] else "my" for seat in sitting.people
    }
    buttons = (button(f"Review {words} game", "review", seat) for seat, words in whose.items())
    return group(buttons, kind="oh-line oh-centre")
