"""Saving a game by name, and resuming a saved game or an automatic copy."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ...bots.bot import Bot
from ...draw.markup import Markup, joined, tag
from ...storage.files import FileError, read_bytes
from ...storage.folder import GameFolder
from ...storage.guarded import Conflict, GuardedFile
from ...table.saving import AutomaticCopy, encoded, resumed
from ...table.seats import Seats
from ...table.table import Table
from ..controls import button, group, submitting, textbox
from ..part import Part

COPIES_LISTED = 8


@dataclass(frozen=True)
class NextTable:
    """The table that a panel is to show next, and the file that it came from, if any."""

    table: Table
    remark: str = ""
    file: GuardedFile | None = None
    copy: Path | None = None  # the automatic copy that it takes over from

    @classmethod
    def saved_in(cls, path: str | Path, bots: Seats | None, own: Iterable[Bot] = ()) -> "NextTable":
        content, file = read_bytes(path), GuardedFile(path)
        file.accept(content)
        return cls(*resumed(path, content, bots, own), file)

    @classmethod
    def copied_in(cls, path: Path, own: Iterable[Bot]) -> "NextTable":
        return cls(*resumed(path, read_bytes(path), own=own), copy=path)


class Files(Part):
    """The drawer for saving this game by name, and resuming another."""

    def __init__(
        self,
        opened: NextTable,
        folder: GameFolder,
        copy: AutomaticCopy,
        saved: Callable[[Path], None],
        resume: Callable[[Path, bool], None],
    ) -> None:
        """`resume` is told a file, and whether that is an automatic copy."""
        super().__init__()
        self._table = opened.table
        self._folder = folder
        self._copy = copy
        self._saved = saved
        self._resume = resume
        self._file = opened.file
        self._content = opened.file and encoded(opened.table)  # as it was last saved or opened
        self.form["file"] = opened.file.path.stem if opened.file else ""

    @property
    def up_to_date(self) -> bool:
        return self._content is not None and self._content == encoded(self._table)

    def suggest_a_name(self) -> None:
        self.form["file"] = self.form["file"] or self._folder.unused_name()

    def render(self) -> Markup:
        saved = [button(f"Resume {p.stem}", "resume", p.name) for p in self._folder.games()]
        copies = [
            button(f"From {when(path)}", "resume_copy", path.name)
            for path in self._copy.others()[:COPIES_LISTED]
        ]
        name = textbox(self.form, "file", "Save this game as")
        return joined(
            submitting("save", name, button("Save", "save", kind="oh-main"), kind="oh-line"),
            self.alert(),
            group(saved) if saved else tag("p", "No saved games yet.", class_="oh-small"),
            group(tag("span", "Automatic copies of other games:"), copies) if copies else None,
        )

    def save(self, name: str) -> Path:
        """Save the game. Only its own file is ever replaced, and only if nobody has changed it."""
        own = self._file if self._file and name.strip() == self._file.path.stem else None
        path = own.path if own else self._folder.path_of(name)
        own = self._file if self._file and self._file.path == path.absolute() else None
        file, content = own or GuardedFile(path), encoded(self._table)
        try:
            file.write(content)
        except Conflict as error:
            raise FileError(
                f"Another game is saved as {path.stem!r}: choose another name."
            ) from error
        self._file, self._content = file, content
        return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path

    def on_save(self, _: str) -> None:
        self.suggest_a_name()
        self._saved(self.save(self.form["file"]))

    def on_resume(self, name: str) -> None:
        self._resume(self._folder.path_of(name), False)

    def on_resume_copy(self, name: str) -> None:
        for path in self._copy.others():
            if path.name == name:
                self._resume(path, True)


def when(path: Path) -> str:
    written = datetime.fromtimestamp(path.stat().st_mtime)
    return f"{written.day} {written:%b, %H:%M}"
