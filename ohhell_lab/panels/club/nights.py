"""The nights in the folder: to open, to remove, and to bring back."""

from collections.abc import Callable
from pathlib import Path

from ...club.keeping import NightFolder, night_in
from ...club.pad import ScorePad
from ...draw.markup import Markup, joined, tag
from ...draw.pad import progress_words
from ..controls import button, group
from ..part import Part

AT_A_TIME = 10


class Nights(Part):
    def __init__(
        self, folder: NightFolder, upload: Part, take_up: Callable[[ScorePad], None]
    ) -> None:
        super().__init__()
        self._folder, self._take_up = folder, take_up
        self._upload = self.add("upload", upload)
        self._listed = AT_A_TIME
        self._remark = ""
        self._in_doubt = ""  # the night whose removal waits for a yes

    def render(self) -> Markup:
        kept, removed = self._folder.nights(), self._folder.removed.nights()
        more = max(len(kept), len(removed)) > self._listed
        return joined(
            self._upload.shown(),
            tag("h3", "The club’s nights"),
            [self._kept(path) for path in kept[: self._listed]]
            or tag("p", "None yet.", class_="oh-small"),
            self.outcome(self._remark),
            bool(removed) and tag("h3", "Removed"),
            (_line(path, {"restore": "Bring back"}) for path in removed[: self._listed]),
            more and group(button("Show more", "more", self._listed + AT_A_TIME, data_key="more")),
        )

    def _kept(self, path: Path) -> Markup:
        if path.name != self._in_doubt:
            return _line(path, {"open": "Open", "remove": "Remove"})
        return group(
            tag(
                "b", f"{described(path)[0]} may be in play on another pad. Remove it for everybody?"
            ),
            button("Keep it", "leave_be", kind="oh-main", data_grab=True),
            button("Yes, remove it", "really_remove", path.name),
            kind="oh-line oh-remark",
        )

    def on_more(self, listed: str) -> None:
        self._listed = int(listed)

    def on_open(self, name: str) -> None:
        self._take_up(ScorePad.open(self._folder.folder / Path(name).name))

    def on_remove(self, name: str) -> None:
        path = self._folder.folder / Path(name).name
        night = night_in(path)
        if night and (not night.over or path == self._folder.in_play):
            self._in_doubt, self._remark = path.name, ""
        else:
            self.on_really_remove(name)

    def on_leave_be(self, _: str) -> None:
        self._in_doubt = ""

    def on_really_remove(self, name: str) -> None:
        called = described(self._folder.folder / Path(name).name)[0]
        self._folder.remove(name)
        self._in_doubt = ""
        self._remark = f"{called} no longer counts in the season. It can be brought back."

    def on_restore(self, name: str) -> None:
        called = described(self._folder.removed.folder / Path(name).name)[0]
        self._folder.bring_back(name)
        self._remark = f"{called} is back among the club’s nights."


def described(path: Path) -> tuple[str, str]:
    """A night's title and date; and its players, and how far it got."""
    if (night := night_in(path)) is None:
        return path.name, "It cannot be read: open it to see why."
    return night.name or path.stem, progress_words(night)


def _line(path: Path, actions: dict[str, str]) -> Markup:
    title, about = described(path)
    buttons = (
        button(label, action, path.name, aria_label=f"{label} {title}. {about}")
        for action, label in actions.items()
    )
    words = tag("div", tag("b", title), tag("p", about, class_="oh-small"))
    return group(words, buttons, kind="oh-line oh-night", data_key=path.name)
