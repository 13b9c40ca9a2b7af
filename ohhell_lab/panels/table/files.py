"""Saving a game by name, and resuming a saved game or an automatic copy."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from ...bots.bot import Bot
from ...draw.markup import Markup, joined, tag
from ...storage.files import as_path, read_bytes
from ...storage.folder import GameFolder
from ...table.copies import KeptGame
from ...table.saving import note_saved, own_file, resumed, save_as
from ...table.seats import Seats
from ...table.table import Table
from ..controls import button, group, submitting, textbox
from ..part import Part
from .kept import KeptList


@dataclass(frozen=True)
class NextTable:
    """The table that a panel is to show next."""

    table: Table
    remark: str = ""
    is_new: bool = True  # or was it in a file?
    copy: KeptGame | None = None  # the automatic copy that it takes over from

    @classmethod
    def saved_in(cls, path: str | Path, bots: Seats | None, own: Iterable[Bot] = ()) -> "NextTable":
        content = read_bytes(path)
        table, remark = resumed(path, content, bots, own)
        note_saved(table, as_path(path), content)
        return cls(table, remark, is_new=False)

    @classmethod
    def copied_in(cls, kept: KeptGame, own: Iterable[Bot] = ()) -> "NextTable":
        return cls(*resumed(kept.path, kept.content, own=own), is_new=False, copy=kept)


class Files(Part):
    """The drawer for saving this game by name, and resuming another."""

    def __init__(
        self,
        table: Table,
        folder: GameFolder,
        kept: KeptList,
        saved: Callable[[Path], None],
        resume: Callable[[Path], None],
    ) -> None:
        super().__init__()
        self._table = table
        self._folder = folder
        self._kept = self.add("kept", kept)
        self._saved = saved
        self._resume = resume
        self.form["file"] = ""

    @property
    def usual_name(self) -> str:
        """The name that the game is saved under, or else one that is free."""
        own = own_file(self._table)
        return own.stem if own else self._folder.unused_name()

    def suggest_a_name(self) -> None:
        self.form["file"] = self.form["file"] or self.usual_name

    def render(self) -> Markup:
        saved = [button(f"Resume {p.stem}", "resume", p.name) for p in self._folder.games()]
        name = textbox(self.form, "file", "Save this game as")
        return joined(
            submitting("save", name, button("Save", "save", kind="oh-main"), kind="oh-line"),
            self.alert(),
            group(saved) if saved else tag("p", "No saved games yet.", class_="oh-small"),
            self._kept.shown(),
        )

    def save(self, name: str) -> Path:
        """Under its own name, the game goes back to its own file, wherever that is."""
        own = own_file(self._table)
        path = own if own and name.strip() == own.stem else self._folder.path_of(name)
        save_as(self._table, path)
        return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path

    def on_save(self, _: str) -> None:
        self.suggest_a_name()
        self._saved(self.save(self.form["file"]))

    def on_resume(self, name: str) -> None:
        self._resume(self._folder.path_of(name))
