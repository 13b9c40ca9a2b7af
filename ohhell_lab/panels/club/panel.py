"""The score pad's panel: it turns taps into calls on a ScorePad."""

from pathlib import Path

from ...club.keeping import NightFolder, night_in
from ...club.night import Night
from ...club.pad import ScorePad
from ...draw import pad as drawn
from ...draw.markup import Drawing, Markup, joined, tag
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import one_of
from ...rules.reading.named_rules import as_rules
from ...storage.home import nights_folder
from ..controls import button, group, stamp
from ..part import Panel, WithDrawers
from . import entry
from .drawers import Correction, Extras, NewNight, NightRulesForm
from .labelling import Labelling
from .nights import Nights
from .paper import PadSheet
from .players import Players
from .showdown import ShowdownTable
from .uploads import Upload, remarks

DRAWERS = {
    "correct": "Correct",
    "players": "Players",
    "rules": "Rules",
    "extras": "Bonus or extra round",
    "label": "Title, date",
}
NIGHT_DRAWERS = {"new": "New night", "nights": "Nights and sheets"}


class PadPanel(Panel, WithDrawers):
    title = "Score pad"
    watches = True

    def __init__(
        self, pad: ScorePad | None, rules: Rules, folder: str | Path, season_link: str = ""
    ) -> None:
        super().__init__()
        self.folder = NightFolder(folder)
        self._given = pad
        self._season_link = season_link
        self._pad: ScorePad | None = None
        self._removed: ScorePad | None = None  # the one that was on show, until it was removed
        self._seen: Night | None = None
        self._in_play = self.folder.in_play
        self.is_news(self._in_play)
        self._started_since = False  # has another pad started that night since we took ours up?
        self.drawer = "new"
        self._asked = ""  # the player whom the keys are for, if it is not their turn
        self.remark = ""
        self.new_night = self.add("new", NewNight(rules, self._start))
        upload = Upload(self.folder, rules, self._take_up)
        self.add("nights", Nights(self.folder, upload, self._take_up))
        if pad is not None:
            self._take_up(pad)
        elif self._in_play:
            try:
                self._take_up(ScorePad.open(self._in_play))
            except OhHellError as error:
                self.new_night.problem = str(error)

    @property
    def totals(self) -> dict[str, int]:
        return self._pad.totals if self._pad else {}

    @property
    def pad(self) -> ScorePad:
        """The night on show."""
        if self._pad is None:
            raise OhHellError("Start a night first.")
        return self._pad

    @property
    def asked(self) -> str:
        """Whose entry the keys are for."""
        played = self.pad.round
        return (
            self._asked
            if played and self._asked in played.players
            else (played and played.turn) or ""
        )

    def _take_up(self, pad: ScorePad) -> None:
        self._pad = pad
        self._seen = pad.night
        self._close_drawer()
        self._in_play = self.folder.in_play
        self._started_since = False
        self._removed = None
        self.sheet = self.add("sheet", PadSheet(lambda: pad))
        self.showdown = self.add("showdown", ShowdownTable(lambda: pad, real_cards=True))
        for drawer in DRAWERS:
            self._renew(drawer)

    def _renew(self, drawer: str) -> None:
        """Make that drawer afresh, so that it opens on the night as it stands."""
        if drawer == "correct":
            self.add(drawer, Correction(self.pad, self._close_drawer))
        elif drawer == "players":
            self.add(drawer, Players(self.pad))
        elif drawer == "extras":
            self.add(drawer, Extras(self.pad, self._close_drawer))
        elif drawer == "rules":
            self.add(drawer, NightRulesForm(self.pad, self._close_drawer))
        elif drawer == "label":
            self.add(drawer, Labelling(lambda: self.pad, self._close_drawer))
        elif drawer == "new" and self._pad:
            self.new_night.follow(self._pad)

    def _close_drawer(self, said: str = "") -> None:
        self.drawer, self._asked, self.remark = "", "", said

    def catch_up(self) -> bool:
        """Take in what another pad on the same file, or a program, has done to the night."""
        changed = self._follow_a_removal()
        if self._pad:
            self._pad.reload()
            if self._pad.night is not self._seen:
                self._seen, changed = self._pad.night, True
                self._asked = self.remark = ""
        if (in_play := self.folder.in_play) and in_play != self._in_play:
            self._in_play, self._started_since = in_play, True
        return self.is_news(in_play) or changed

    def _follow_a_removal(self) -> bool:
        """Put down a night that was removed, and take it up again if it is brought back."""
        drawer = self.drawer if self.drawer in NIGHT_DRAWERS else ""
        if self._pad and self._pad.removed:
            self._pad, self._removed = None, self._pad
        elif self._removed and not self._removed.removed:
            self._take_up(self._removed)
        else:
            return False
        self._close_drawer()
        self.drawer = drawer
        return True

    def acted(self) -> None:
        if self._pad and self._pad.night is not self._seen:
            self._seen = self._pad.night
            if not self._pad.file:
                self._play_on(self._pad)
        self.catch_up()

    def _play_on(self, pad: ScorePad) -> None:
        self.folder.play_on(pad)
        self._in_play = self.folder.in_play

    def render(self) -> Markup:
        inside = self.drawer and self.parts[self.drawer].shown()
        return joined(
            self._toolbar(),
            self._removal(),
            self._elsewhere(),
            group(inside, kind="oh-drawer", hidden=not inside),
            self._pad and self.drawer != "new" and self._night(),
        )

    def _removal(self) -> Markup:
        if not self._removed:
            return Markup()
        name = self._removed.night.name or "This night"
        said = f"{name} was removed from the club’s nights. Nothing that was entered is lost."
        back = button("Bring it back", "bring_back", kind="oh-main")
        return group(tag("span", said), back, kind="oh-line oh-remark")

    def _elsewhere(self) -> Markup:
        tonight = self._in_play and night_in(self._in_play)
        if self._given or not tonight or self._in_play == (self._pad and self._pad.file):
            return Markup()
        if tonight.over and (not self._pad or self._pad.over):
            return Markup()  # a sheet or a shared game, which was merely the last to be kept
        said = "Another night is the one in play."
        if not self._pad:
            said = "A night is in play on another pad."
        elif self._started_since and not tonight.over:
            said = "A newer night has been started on another pad."
        follow = button("Go to it", "follow", kind="oh-main")
        return group(tag("span", said), follow, kind="oh-line oh-remark")

    def _toolbar(self) -> Markup:
        night = self._pad and self._pad.night
        return group(
            night
            and button("Undo", "undo", "", "", stamp(night), data_again=True, data_singly=True),
            night and self.drawer_buttons(DRAWERS),
            self._season_link and tag("a", "Season", href=self._season_link, class_="oh-button"),
            self.drawer_buttons(NIGHT_DRAWERS),
            night and not night.over and button("End early", "end"),
            kind="oh-line oh-toolbar",
        )

    def _night(self) -> Markup:
        night, file = self.pad.night, self.pad.file
        said = self.outcome(self.remark)
        if night.over:
            top = joined(
                tag("p", drawn.winner_words(night), class_="oh-ask"),
                night.ended
                and group(button("Take the game up again", "resume"), kind="oh-line oh-centre"),
                said,
                bool(night.rules.showdown or night.showdown) and self.showdown.shown(),
            )
        else:
            top = entry.entry(night, self.asked, said)
        saved = f"Every entry is saved in {file.parent.name}/{file.name}." if file else ""
        return joined(
            group(top, kind="oh-stack", data_key=f"over {night.over}"),
            self.sheet.shown(),
            remarks(self.pad),
            tag("p", saved or "This pad is saved from its first entry here.", class_="oh-small"),
        )

    def picture(self) -> Drawing:
        # Not the night in the folder: a stored notebook must not depend on anybody's files.
        blank = ScorePad(["Ada", "Bo", "Cy", "Dee"], CLASSIC.replace(peak=5))
        return drawn.pad((self._given or blank).night)

    def announcement(self) -> str:
        if self._pad is None or self.drawer:
            return self.remark
        night, played = self.pad.night, self.pad.round
        if played is None:
            showdown = night.showdown and drawn.pot_words(night.showdown)
            return showdown or f"{drawn.winner_words(night)} {drawn.standings_words(night)}"
        opening = (
            ()
            if played.bids
            else (entry.last_round(night), entry.heading(night) + ".", entry.leader_note(night))
        )
        asking = entry.progress(night), entry.question(played, self.asked)
        return " ".join(
            filter(None, (self.remark, *opening, *asking, entry.hook_note(night, self.asked)))
        )

    def _start(self, pad: ScorePad) -> None:
        self._play_on(pad)
        self._take_up(pad)

    def on_bring_back(self, _: str) -> None:
        if self._removed and (file := self._removed.file):
            NightFolder(file.parent).bring_back(file.name)
            self._close_drawer()

    def on_follow(self, _: str) -> None:
        if self._in_play:
            self._take_up(ScorePad.open(self._in_play))

    def on_key(self, tricks: str) -> None:
        played = self.pad.round
        (self.pad.bid if played and played.bidding else self.pad.win)(self.asked, int(tricks))
        if self.pad.file != self._in_play and not self._started_since:
            self._play_on(self.pad)
        self._close_drawer()

    def on_rebid(self, _: str) -> None:
        self.pad.bid(self.asked, None)

    def on_ask(self, name: str) -> None:
        self._asked = name

    def on_undo(self, _: str) -> None:
        before = self.pad.night
        self.pad.undo()
        self._close_drawer(entry.taken_back(before, self.pad.night))

    def on_end(self, _: str) -> None:
        self.pad.end()
        self._close_drawer()

    def on_resume(self, _: str) -> None:
        self.pad.end(False)

    @property
    def may_close_drawer(self) -> bool:
        """Not until there is a night to show instead."""
        return self._pad is not None

    def before_drawer(self, name: str) -> None:
        if name != self.drawer:
            self._renew(one_of(name, "The drawer", DRAWERS | NIGHT_DRAWERS))
        self.remark = ""


def score_pad(
    pad: ScorePad | str | Path | None = None,
    *,
    rules: Rules | str = CLASSIC,
    folder: str | Path = "club-nights",
) -> PadPanel:
    """The panel for this pad or saved night; or else for the folder's night in play.

    `rules` are the ones offered for a first night.
    """
    opened = pad if pad is None or isinstance(pad, ScorePad) else ScorePad.open(pad)
    return PadPanel(opened, as_rules(rules), nights_folder(folder))
