"""A Broad Street game ends as the real evening does: with the legal pad and a showdown."""

from datetime import date

from ...club.pad import ScorePad
from ...draw.markup import Markup, joined, tag
from ...rules.game import Game
from ...storage.folder import GameFolder
from ..club.paper import PadOnShow
from ..controls import button, group
from .sitting import Sitting


class Ending(PadOnShow):
    sitting: Sitting
    folder: GameFolder
    _ended: tuple[Game, ScorePad] | None = None

    @property
    def pad(self) -> ScorePad:
        """The game's score pad."""
        game = self.sitting.game
        if self._ended is None or self._ended[0] is not game:
            self._ended = game, ScorePad.from_game(game, self.sitting.names)
        return self._ended[1]

    def ending(self) -> Markup | None:
        game = self.sitting.game
        if not game.over or game.rules.scoring.name != "broad-street":
            return None
        kept = self.pad.file and tag("p", f"Saved as {self.pad.file}.", class_="oh-small")
        return joined(
            self.showdown_section(),
            self.pad_sheet(),
            kept or group(button("Save the pad", "save_pad")),
        )

    def on_save_pad(self, _: str) -> None:
        self.pad.save(GameFolder(self.folder.folder / "pads").dated_path(date.today()))
