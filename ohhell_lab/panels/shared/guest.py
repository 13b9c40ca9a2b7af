"""A guest's page: choosing a seat, waiting for the deal, and then the game."""

from functools import partial

from ...course.lessons import address
from ...draw.markup import Markup, joined, tag
from ...room.register import NOBODY
from ...rules.errors import OhHellError
from ...table.hall import Hall
from ...table.shared import SharedTable
from ..controls import button, group, pressed
from ..part import Panel
from ..season.figures import season_link
from .own_games import OwnGames
from .seat import house_rules
from .words import about

LESSONS = tag("a", "Lessons", href=address(""), class_="oh-button")
SEASON = season_link("Season", class_="oh-button")


class GuestPanel(Panel):
    title = "Oh Hell table"

    def __init__(self, hall: Hall, person: int) -> None:
        super().__init__()
        self.hall, self.person, self.guest = hall, person, hall.register.people[person]
        kept = partial(hall.games_of, person), hall.reading_of
        self.games = self.add("games", OwnGames(person, *kept, self._beside_the_scores))
        self.catch_up()

    @property
    def shared(self) -> SharedTable | None:
        return self.hall.tables.table_of(self.person)

    def catch_up(self) -> bool:
        self.guest = self.hall.register.people.get(self.person, self.guest)
        if moved := self.games.follow(self.shared):
            self.problem = ""
        tables = () if self.games.at_table else self.hall.tables
        return self.is_news(self.guest, *((t, *t.names, t.under_way) for t in tables)) or moved

    def acted(self) -> None:
        self.catch_up()

    def render(self) -> Markup:
        games, shared = self.games, self.shared
        self.title = "▶ Your turn" if games.my_turn else GuestPanel.title
        if games.at_table or games.review:
            return games.shown()
        if self.guest.ticket:
            return self._claiming()
        return joined(
            tag("p", self.announcement(), class_="oh-prompt"),
            self.alert(),
            map(self._table, [shared] if shared else self.hall.tables),
            group(SEASON, LESSONS, kind="oh-line oh-centre"),
            games.shown(),
            shared and group(house_rules(shared.rules), kind="oh-stack"),
        )

    def _claiming(self) -> Markup:
        return joined(
            tag("p", self.announcement(), class_="oh-prompt"),
            tag("p", self.guest.ticket, class_="oh-ticket"),
            tag("p", "Somebody else? ", tag("a", "Join under another name", href="/?door")),
        )

    def _table(self, shared: SharedTable) -> Markup:
        seats = (
            button(
                name or f"Sit in seat {seat + 1}",
                "sit",
                f"{shared.number} {seat}",
                "" if sitter else "oh-free",
                data_key=seat,
                aria_disabled=sitter not in (NOBODY, self.person),
                aria_pressed=pressed(True) if sitter == self.person else None,
            )
            for seat, (sitter, name) in enumerate(zip(shared.sitters, shared.names, strict=True))
        )
        company = ", ".join(filter(None, shared.names))
        latecomer = "" if all(shared.sitters) else " The host can give you a bot’s seat."
        return group(
            tag("h3", f"Table {shared.number}"),
            tag("p", about(shared), class_="oh-small"),
            tag("p", f"Playing now: {company}.{latecomer}")
            if shared.under_way
            else group(seats, kind="oh-grid"),
            self.person in shared.sitters and group(button("Leave this table", "leave")),
            kind="oh-drawer",
            data_key=f"table {shared.number}",
        )

    def _beside_the_scores(self) -> Markup:
        shared = self.shared
        if shared is None or shared.under_way:
            return Markup()
        kept = "This game is in the club’s season. " if shared.playing.night else ""
        return self.own(
            tag("p", kept, "Stay, and the host can deal another.", class_="oh-middle"),
            group(button("Leave this table", "leave"), SEASON, LESSONS, kind="oh-line oh-centre"),
        )

    def announcement(self) -> str:
        name, tables = self.guest.name, list(self.hall.tables)
        if said := self.games.announcement():
            return said
        if self.guest.ticket:
            return (
                f"{name} is here already. If that is you on another phone, show the host this "
                "number, and they will move your seat."
            )
        if self.shared:
            return (
                f"You are seated, {name}. When the host starts the game, bots take any empty "
                "seats, and the first dealer is drawn by lot."
            )
        if not tables:
            return f"Welcome, {name}. The host has not opened a table yet."
        if all(shared.under_way or all(shared.sitters) for shared in tables):
            return f"Welcome, {name}. Every seat is taken just now: ask the host for one."
        return f"Welcome, {name}. Take a seat."

    def on_sit(self, where: str) -> None:
        number, seat = map(int, where.split())
        shared = self.hall.tables.by_number[number]
        if shared.under_way:
            raise OhHellError("That game has begun: ask the host for a bot’s seat.")
        self.hall.tables.sit(self.person, shared, seat)

    def on_leave(self, _: str) -> None:
        if shared := self.shared:
            shared.leave(self.person)
