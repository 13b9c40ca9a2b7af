"""At Broad Street a game ends with the legal pad and a showdown, as on the night."""

from ...club.keeping import NightFolder
from ...draw.markup import Markup, joined, tag
from ...storage.folder import GameFolder
from ...table.table import Table
from ..club.paper import PadSheet
from ..club.showdown import ShowdownTable
from ..controls import button, group
from ..part import Part


class Evening(Part):
    def __init__(self, table: Table, folder: GameFolder | None) -> None:
        super().__init__()
        self._table, self._folder = table, folder
        self.showdown = self.add("showdown", ShowdownTable(lambda: table.pad, real_cards=False))
        self.sheet = self.add("sheet", PadSheet(lambda: table.pad))

    def render(self) -> Markup:
        file = self._table.pad.file
        kept = file and tag("p", f"Saved as {file}.", class_="oh-small")
        offer = self._folder and group(button("Save the pad", "save_pad"))
        return joined(self.showdown.shown(), self.sheet.shown(), kept or offer, self.alert())

    def on_save_pad(self, _: str) -> None:
        if self._folder:
            NightFolder(self._folder.folder / "pads").keep_from_screen(self._table.pad)
