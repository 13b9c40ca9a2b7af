"""The class at tables: the teacher's view of the room, and one pupil's seat."""

from ...classroom.activity import Activity, AnswerEntry
from ...classroom.class_tables import ClassTables
from ...classroom.pupil import Pupil
from ...classroom.scorecards import Scorecard
from ...classroom.tables import Tables
from ...draw.markup import Markup, joined, tag
from ...rules.showing.words import count, ordinal
from ..controls import button, group, stamp
from ..shared.own_games import OwnGames
from ..shared.seating import TableCard
from ..shared.words import outlook, waiting_names
from . import class_rules
from .answering import Answering
from .projector import KEY, Projected, ranked

SAME_CARDS = "Each list has those who held the same cards, at different tables. "
NOT_THEIRS = " – is a deal in which a bot or another pupil moved, which does not count."


class RoomOfTables(Projected[Tables]):
    """The teacher's view of all the tables. It shows no card or score while they play."""

    reveals = ("End it, and compare",)
    # Only the server that holds the tables can change them.
    _class_tables: ClassTables | None = None

    def catch_up(self) -> bool:
        activity = self.activity
        served = self.served(activity) if self.served and activity.takes_answers else None
        if served is not self._class_tables:
            self._class_tables, self.parts = served, {}
        # The ranking is always the file's, so that it is the same in the CSV and after a restart.
        self._games = () if served else self.room.games(activity)
        return self.is_news(outlook(served.tables) if served else self._games)

    def render(self) -> Markup:
        if self.activity.revealed:
            return self._rankings()
        live = self._class_tables.tables if self._class_tables else None
        games = [shared.playing for shared in live] if live else [game for _, game in self._games]
        finished, late = sum(table.game.over for table in games), live.unseated if live else {}
        for shared in live or ():
            if (name := f"table{shared.number}") not in self.parts:
                self.add(name, TableCard(shared))
        return joined(
            tag("p", "Every table has the same deals. Keep your cards quiet!", class_="oh-prompt"),
            tag("p", f"Seat {self.setup.dealer + 1} deals first, by lot.", class_="oh-small"),
            tag("p", f"{count(len(games), 'table')}, {finished} finished.", class_="oh-ask"),
            live is not None
            and bool(late)
            and group(
                tag("span", tag("b", "With no seat: "), waiting_names(live)),
                button("Give them a table of their own", "open", meant_for=stamp(late)),
            ),
            self.alert(),
            group((card.shown() for card in self.parts.values()), kind="oh-columns"),
            class_rules.told(self.setup.rules),
        )

    def _rankings(self) -> Markup:
        setup, cards = self.setup, self.setup.scorecards(self.answers, self._games)
        rankings = []
        for seat in sorted({card.seat for card in cards.values()}):
            par = {"(a club bot, among club bots)": Scorecard.of(setup.par, seat)}
            title = f"With seat {seat + 1}’s cards"
            rankings.append(ranked(cards, seat, len(setup.rules.sizes), par, title))
        shared_deals = any(None in card.deals for card in cards.values())
        return joined(
            rankings or tag("p", "Nobody has played a whole deal.", class_="oh-ask"),
            bool(cards)
            and tag("p", SAME_CARDS, KEY, shared_deals and NOT_THEIRS, class_="oh-small"),
            class_rules.told(setup.rules),
        )

    def on_open(self, _: str) -> None:
        if self._class_tables:
            self._class_tables.open_tables_for(self._class_tables.tables.unseated)


class PupilAtTable(Answering[Tables]):
    """A pupil's side of the tables activity: their seat, and afterwards their place."""

    is_ranked = True

    def __init__(
        self,
        pupil: Pupil,
        activity: Activity,
        entries: list[AnswerEntry],
        class_tables: ClassTables,
    ) -> None:
        super().__init__(pupil, activity, entries)
        self._tables = class_tables.tables
        self.games = self.add(
            "games", OwnGames(pupil.number, dict, pupil.game_called, self._result)
        )
        self.catch_up()

    def catch_up(self) -> bool:
        shared = self._tables.table_of(self.pupil.number)
        ended_early = shared and shared.under_way and not self.activity.takes_answers
        return self.games.follow(None if ended_early else shared)

    def is_behind(self, entries: list[AnswerEntry]) -> bool:
        """Only a new place counts. A change of seats reaches it through `catch_up`."""
        return super().is_behind(self._entries)

    @property
    def owed(self) -> bool:
        return self.games.at_table is not None and self.games.at_table.shared.under_way

    @property
    def fills_the_screen(self) -> bool:
        return self.games.at_table is not None and not self.games.at_table.ended

    def _standing(self) -> str:
        if not self.activity.revealed and self.games.at_table:
            return "When every table is done, the board compares you with those who had your cards."
        if not self.activity.revealed:
            return "The tables are dealt. Ask for a seat."
        if not self._place:
            return "You played no whole deal, so you are not ranked. Look at the board."
        card, place, pupils = self._place
        scored = f"You scored {count(card.total, 'point')}"
        if len(card.own) < len(self.setup.rules.sizes):
            scored += f" in {count(len(card.own), 'deal')}"
        if pupils > 1:
            return f"{scored}: {ordinal(place)} of the {pupils} with your cards."
        deals = zip(card.deals, self.setup.par.rounds, strict=False)
        par = sum(played.points[card.seat] for own, played in deals if own)
        return f"{scored}. A club bot scores {par} with your cards."

    def _result(self) -> Markup:
        return Markup() if self.owed else tag("p", self._standing(), class_="oh-prompt")

    def state(self) -> str:
        said = self.games.announcement()
        return (
            said if said and (self.games.review or not self.activity.revealed) else self._standing()
        )

    def render(self) -> Markup:
        return self.games.shown() if self.games.at_table else self._result()
