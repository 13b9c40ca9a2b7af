"""The season's panel: the standings, and a page for each night and each player."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from ...club.pad import ScorePad
from ...club.report import Report, SeasonNight, as_workbook, report
from ...club.spellings import member_called
from ...draw.markup import ANY_VALUE, Drawing, Markup, joined, tag
from ...draw.season import standings_picture
from ...rules.house import CLASSIC, Rules
from ...rules.reading.named_rules import as_rules
from ...rules.reading.names import find_name
from ...rules.showing.words import count
from ...storage.folder import GameFolder
from ...storage.home import nights_folder
from ..club.labelling import Labelling
from ..club.paper import PadSheet
from ..controls import button, group, listed_remarks, remark
from ..part import Handout, Job, Panel, WithDrawers
from ..shared.invitation import to_scan
from . import figures
from .merging import Merging
from .watching import WatchedSeason

AT_A_TIME = 20  # nights
NO_NIGHTS = (
    "The season has not begun. A night counts here from its first finished round on the score "
    "pad, and so does each sheet that is kept, and each game that is finished at a shared table."
)


class SeasonPanel(Panel, WithDrawers):
    """The season's pages. Anybody may read them; a host may merge names and relabel a night."""

    title = "The season"
    watches = True

    def __init__(
        self,
        season: WatchedSeason,
        is_host: bool,
        link: str = "",
        other_pages: Mapping[str, str] | None = None,
    ) -> None:
        """`link` is the one that members are given. `other_pages` has an address for each label."""
        super().__init__()
        self._season = season
        self._is_host = is_host
        self._link = link
        self._other_pages = other_pages or {}
        self._place = ""
        self._listed = AT_A_TIME
        self._remark = ""
        self.add("merge", Merging(season))
        self.sheet = self.add("sheet", PadSheet(self._pad_on_show, read_only=True))
        season.look(at_once=True)

    def catch_up(self) -> bool:
        return self.is_news(self._season.look())

    def acted(self) -> None:
        self._season.look(at_once=True)

    def job(self) -> Job | None:
        return self._season.job()

    def _night_on_show(self) -> SeasonNight | None:
        nights = self._season.report.nights if self._season.report else []
        return next((n for n in nights if figures.place_of("night", n.key) == self._place), None)

    def _pad_on_show(self) -> ScorePad:
        night = self._night_on_show()
        assert night  # or its sheet would not be on show
        return ScorePad.of(night.night)

    def render(self) -> Markup:
        season = self._season.report
        return joined(
            # By this a web page keeps the place in its address, for Back and for a refresh.
            tag("div", data_do="go", data_value=ANY_VALUE, data_place=self._place, hidden=True),
            self._page(season) if season else tag("p", "Adding up the season…"),
        )

    def _page(self, season: Report) -> Markup:
        if night := self._night_on_show():
            return self._night(night, self._is_host and not season.is_sample)
        kind, _, name = self._place.partition("=")
        name = member_called(unquote(name), season.merged)
        if kind == "player" and (member := find_name(name, season.members)):
            figured = figures.player(season, season.members[member])
            return joined(self._top(), self._heading(member), figured)
        return self._front(season)

    def _heading(self, words: str) -> Markup:
        return tag("h2", words, tabindex=-1, data_grab=True, data_key=self._place)

    def _top(self, *more: object) -> Markup:
        return group(button("← The season", "go"), more)

    def _drawer(self, inside: Markup) -> Markup:
        return group(inside, kind="oh-drawer", hidden=not inside)

    def _front(self, season: Report) -> Markup:
        drawers = {"share": "Share"} if self._link else {}
        if self._is_host and season.members and not season.is_sample:
            drawers["merge"] = "Merge two spellings"
        inside = Markup()
        if self.drawer in drawers:
            inside = self._sharing() if self.drawer == "share" else self.parts["merge"].shown()
        folder = self._season.folder.name
        sample = f"There is no night in {folder} yet, so this is a sample: bots played every game."
        left_out = season.left_out if self._is_host else []
        return joined(
            group(
                (tag("a", w, href=to, class_="oh-button") for w, to in self._other_pages.items()),
                self.drawer_buttons(drawers),
                bool(season.nights) and button("Download as a spreadsheet", "download"),
                kind="oh-line oh-toolbar",
            ),
            self._drawer(inside),
            self._heading("The season"),
            remark("That page is not in the season any more." if self._place else ""),
            remark(sample if season.is_sample else ""),
            self._standings_and_nights(season) if season.nights else tag("p", NO_NIGHTS),
            bool(left_out) and (tag("h3", "Not counted"), listed_remarks(left_out)),
        )

    def _sharing(self) -> Markup:
        words = "Members can read the season from this link. It does not open the score pad."
        address = tag("p", self._link, class_="oh-position")
        return joined(tag("p", words), to_scan(self._link), address)

    def _standings_and_nights(self, season: Report) -> Markup:
        more = button("Show more", "more", self._listed + AT_A_TIME, data_key="more")
        return joined(
            figures.standings(season, self.narrow),
            tag("h3", count(len(season.nights), "night")),
            map(figures.night_line, season.nights[: self._listed]),
            len(season.nights) > self._listed and group(more),
        )

    def _night(self, each: SeasonNight, may_change: bool) -> Markup:
        is_pad = each.file.lower().endswith(".json")
        drawers = {"label": "Title, date"} if may_change and is_pad else {}
        where = f"It is kept in {each.file}."
        where += "" if is_pad else " To change its title or date, change them there."
        return joined(
            self._top(self.drawer_buttons(drawers)),
            self._drawer(self.parts["label"].shown() if self.drawer in drawers else Markup()),
            self._heading(each.name),
            self.outcome(self._remark),
            remark("" if each.night.over else "It is not over. Its finished rounds count."),
            figures.night_results(each),
            self.sheet.shown(),
            listed_remarks(each.remarks),
            may_change and tag("p", where, class_="oh-small"),
        )

    def picture(self) -> Drawing:
        # Not the nights in the folder: a stored notebook must not depend on anybody's files.
        return standings_picture(report(None, CLASSIC))

    def announcement(self) -> str:
        return self._remark

    def on_go(self, place: str) -> None:
        self._place = place
        self._close_drawer("")

    def _close_drawer(self, said: str) -> None:
        self.drawer, self._remark = "", said

    def before_drawer(self, name: str) -> None:
        if name == "label" and (each := self._night_on_show()):
            opened = partial(ScorePad.open, self._season.folder / each.file)
            self.add("label", Labelling(opened, self._close_drawer))
        self._remark = ""

    def on_more(self, listed: str) -> None:
        self._listed = int(listed)

    def on_download(self, _: str) -> Handout:
        assert self._season.report  # or the button would not be on show
        return Handout(as_workbook(self._season.report), "season.xlsx")


def season_page(folder: str | Path = "club-nights", rules: Rules | str = CLASSIC) -> SeasonPanel:
    """The panel for a folder's season, or for a simulated sample until the folder has a night.

    `rules` score the sheets.
    """
    nights = GameFolder(nights_folder(folder)).folder
    watched = WatchedSeason(nights, as_rules(rules), or_sample=True)
    return SeasonPanel(watched, is_host=True)
