"""The host's page: opening tables, dealing, and looking after the seats."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from ...bots.bot import LEVELS
from ...draw.markup import Markup, joined, tag
from ...rules.house import Rules
from ...rules.showing.words import count
from ...table.hall import Hall
from ...table.seats import SPEEDS
from ...table.shared import Choices, SharedTable
from .. import rules_form
from ..controls import Form, button, group, pressed, select, stamp, submitting
from ..part import Panel, WithDrawers
from ..rules_shelf import RulesPart
from ..season.figures import season_link
from .doorkeeping import DoorLock, UnusedNames
from .invitation import invitation, to_scan
from .renaming import Renaming
from .seating import TableCard
from .waiting_phones import WaitingPhones
from .words import about, outlook, waiting_names

DRAWERS = {
    "join": "How to join",
    "new": "New table",
    "pad": "Score pad",
    "names": "Names",
    "phone": "Host from your phone",
}
OFF_OR_ON = {"off": "Off", "on": "On"}


def choice_fields(form: Form) -> Markup:
    """A form that has none yet gets the usual choices."""
    for name, usual in {"bot": "club", "speed": "steady", "hints": "off", "undo": "off"}.items():
        form.setdefault(name, usual)
    return joined(
        select(form, "bot", "Empty seats go to", {name: f"{name} bots" for name in LEVELS}),
        select(form, "speed", "Bots’ speed", {speed: speed for speed in SPEEDS}),
        select(form, "hints", "Hints", OFF_OR_ON),
        select(form, "undo", "Undo", OFF_OR_ON),
    )


def choices_of(form: Form) -> Choices:
    return Choices(form["bot"], form["speed"], form["hints"] == "on", form["undo"] == "on")


class NewTable(RulesPart):
    def __init__(self, rules: Rules, open_table: Callable[[Rules, Choices], None]) -> None:
        super().__init__()
        self._open_table = open_table
        self.choose(rules)

    def render(self) -> Markup:
        form = self.form
        return submitting(
            "open",
            self.presets.shown(),
            group(rules_form.game_fields(form), rules_form.round_fields(form), kind="oh-grid"),
            group(choice_fields(form), kind="oh-grid"),
            group(button("Open the table", "open", kind="oh-main")),
            self.alert(),
            self.saving.shown(),
        )

    def on_open(self, _: str) -> None:
        self._open_table(rules_form.rules_of(self.form), choices_of(self.form))


class HostedTable(TableCard):
    def __init__(self, hall: Hall, shared: SharedTable) -> None:
        super().__init__(shared)
        self._hall, self._closing = hall, False

    def _inside(self) -> Markup:
        shared, choices = self.shared, self.shared.choices
        which_game, night = (table.name, table.night) if (table := shared.table) else ("", "")
        screen = f"/screen/{shared.number}?code={self._hall.register.code}"
        deal = "Deal another game" if shared.table else "Deal"
        return joined(
            tag("p", about(shared), class_="oh-small"),
            self._seats(),
            group(
                not shared.under_way and button(deal, "deal", "", "oh-main", stamp(which_game)),
                (
                    button(name.title(), "allow", f"{name} {not on}", aria_pressed=pressed(on))
                    for name, on in (("hints", choices.hints), ("undo", choices.undo))
                ),
                not self._closing and button("Close the table", "close"),
                tag("a", "Shared screen", href=screen, target="_blank"),
            ),
            self._closing
            and group(
                tag("b", "This ends their game, and it will not count in the season."),
                button("Keep playing", "keep", kind="oh-main"),
                button("Close it", "close", "really"),
            ),
            bool(night) and group(season_link("This game in the season", night, target="_blank")),
        )

    def on_deal(self, _: str) -> None:
        self.shared.deal()

    def on_allow(self, setting: str) -> None:
        name, on = setting.split()
        allowed: dict[str, Any] = {name: on == "True"}
        self.shared.choose(replace(self.shared.choices, **allowed))

    def on_close(self, really: str) -> None:
        self._closing = self.shared.under_way and not really
        if not self._closing:
            self._hall.close_table(self.shared)

    def on_keep(self, _: str) -> None:
        self._closing = False


class HostPanel(Panel, WithDrawers):
    title = "Host’s page"

    def __init__(
        self,
        hall: Hall,
        rules: Rules,
        link: str,
        token: str,
        present: Callable[[], Collection[int]] = tuple,
    ) -> None:
        """`link` is the server's address, and `token` the pad's. `present` are on a page now."""
        super().__init__()
        self.hall, self._link, self._token = hall, link, token
        self._invitation = invitation(link, hall.register.code)
        self.add("new", NewTable(rules, self._open_table))
        self.add("names", Renaming(hall))
        self.lock = self.add("lock", DoorLock(hall))
        self.unused = self.add("unused", UnusedNames(hall, present))
        self.phones = self.add("phones", WaitingPhones(hall, present))
        self.drawer = "join" if hall.tables.by_number else "new"
        self._tables: dict[SharedTable, HostedTable] = {}
        self.catch_up()

    def catch_up(self) -> bool:
        hall = self.hall
        for closed in self._tables.keys() - set(hall.tables):
            del self.parts[self._tables.pop(closed).name]
        for shared in set(hall.tables) - self._tables.keys():
            self._tables[shared] = self.add(f"table{shared.number}", HostedTable(hall, shared))
        news = [part.catch_up() for part in (self.lock, self.unused, self.phones)]
        return self.is_news(outlook(hall.tables)) or any(news)

    def acted(self) -> None:
        self.catch_up()

    def render(self) -> Markup:
        hall, register, inside = self.hall, self.hall.register, self._drawer()
        playing = tag("a", "Play on this device", href=f"/?code={register.code}", target="_blank")
        season = season_link("Season", class_="oh-button")
        waiting = waiting_names(hall.tables)
        return joined(
            group(self.drawer_buttons(DRAWERS), season, playing, kind="oh-line oh-toolbar"),
            self.phones.shown(),
            (tag("p", why, class_="oh-problem") for why in hall.unreadable.values()),
            group(inside, kind="oh-drawer", hidden=not inside),
            self.alert(),
            waiting and tag("p", tag("b", "Here, with no seat: "), waiting),
            group((self._tables[each].shown() for each in hall.tables), kind="oh-columns"),
        )

    def _drawer(self) -> Markup:
        if self.drawer == "pad":
            path, words = f"/?token={self._token}", "Anybody with this link can write on the pad. "
            here = tag("a", "Open it here", href=path, target="_blank")
            return joined(tag("p", words, here), to_scan(self._link + path))
        if self.drawer == "phone":
            own_link = f"{self._link}/host?secret={self.hall.register.secret}"
            warning = "This opens the host’s page, so keep it from the players."
            return joined(tag("p", warning), to_scan(own_link))
        if self.drawer == "join":
            return joined(self._invitation, self.lock.shown())
        if self.drawer == "names":
            return joined(self.unused.shown(), self.parts["names"].shown())
        return self.parts[self.drawer].shown() if self.drawer else Markup()

    def before_drawer(self, name: str) -> None:
        self.unused.remark = ""

    def announcement(self) -> str:
        phones = len(self.hall.register.claims)
        return f"{count(phones, 'new phone')} waiting for your word." if phones else ""

    def _open_table(self, rules: Rules, choices: Choices) -> None:
        self.hall.open_table(rules, choices)
        self.drawer = "join"
