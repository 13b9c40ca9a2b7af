"""One person's side of a shared game. On a phone it fills the screen, and does not scroll."""

from collections.abc import Callable

from ...draw.charts import totals_chart
from ...draw.markup import Markup, joined, tag
from ...draw.rule_sentences import rule_book
from ...rules.house import Rules
from ...rules.reading.spelling import read_move
from ...rules.showing.words import count
from ...table.shared import SharedTable
from ..controls import button, felt, fitted, group, remark, stamp
from ..part import WithDrawers
from ..table.aids import Aids
from ..table.ending import Evening
from ..table.playing_area import bid_row, hand, main_button, scores
from .shown_table import RESULT_PAUSE, ShownSharedTable

DRAWERS = {"scores": "Scores", "rules": "Rules"}
UNSAVED = "This game is not being saved. Tell the host."


def house_rules(rules: Rules) -> Markup:
    steps = (tag("p", tag("b", step), " ", words) for step, words in rule_book(rules).items())
    return joined(steps)


class SeatPart(WithDrawers):
    """One person's seat for one shared game. Its owner may add something `beside_the_scores`."""

    def __init__(
        self, shared: SharedTable, person: int, beside_the_scores: Callable[[], Markup]
    ) -> None:
        super().__init__()
        self.shared = shared
        self._beside_the_scores = beside_the_scores
        self.shown_table = ShownSharedTable(shared, person)
        self.aids = self.add("aids", Aids(self.shown_table))
        self.ended = self.shown_table.game.over  # the last trick stays on show for a while first
        self._position = ""
        self.catch_up()

    def still_shows(self, shared: SharedTable) -> bool:
        """Is this the same game, with the same person in this seat?"""
        shown = self.shown_table
        return shown.table is shared.table and shared.seat_of(shown.person) == shown.seat

    def catch_up(self) -> bool:
        if not self.is_news(self.shared.changes, self.shared.away):
            return False
        position = self.shared.position(self.shown_table.seat)
        self.shown_table.catch_up()
        if position != self._position:
            self._position = position
            self.problem = self.aids.problem = ""
        return True

    def acted(self) -> None:
        problem = self.problem
        self.catch_up()
        self.problem = problem

    @property
    def my_turn(self) -> bool:
        return self.shown_table.person_to_move

    def announcement(self) -> str:
        if self.shared.choices.hints and (hint := self.aids.hint):
            return hint.announcement()
        return f"{self.shown_table.latest()} {self.shown_table.prompt()}"

    def render(self) -> Markup:
        shown, shared = self.shown_table, self.shared
        if self.ended:
            return self._ending()
        said = tag("span", self.problem, class_="oh-problem") if self.problem else shown.latest()
        inside = self._drawer()
        return group(
            self._bar(),
            group(
                felt(shown.scene(), self.narrow, self.cramped),
                group(inside, kind="oh-drawer", tabindex=0, hidden=not inside),
                kind="oh-room",
            ),
            tag("p", said, " ", tag("b", shown.prompt()), class_="oh-status"),
            group(self._own_cards(), kind="oh-own", data_key=f"own {shown.scoring}"),
            shared.choices.hints and self.aids.shown(),
            bool(shared.unsaved) and tag("p", UNSAVED, class_="oh-problem"),
            kind="oh-shared oh-your-turn" if self.my_turn else "oh-shared",
        )

    def _bar(self) -> Markup:
        shared, seat = self.shared, self.shown_table.seat
        where = "▶ Your turn" if self.my_turn else f"Table {shared.number} · {shared.names[seat]}"
        board = self.shown_table.game.round
        return group(
            tag("b", where),
            shared.choices.undo
            and button(
                "Undo",
                "undo",
                meant_for=stamp(len(self.shown_table.game.rounds), board.movers.count(seat)),
                aria_disabled=not shared.may_undo(seat),
                data_again=True,
            ),
            self.drawer_buttons(DRAWERS),
            kind="oh-bar",
        )

    def _drawer(self) -> Markup:
        if self.drawer == "rules":
            return house_rules(self.shared.rules)
        if self.drawer:
            return joined(scores(self.shown_table), self._beside_the_scores())
        return Markup()

    def _own_cards(self) -> Markup:
        shown = self.shown_table
        if shown.scoring:
            onward = "See the result" if shown.game.over else "Next round"
            return main_button(onward, "next", str(shown.number))
        view, position = shown.view, self.shared.position(shown.seat)
        return joined(
            shown.stood_in_for and main_button("Take my seat back", "resume"),
            view.bidding and self.my_turn and bid_row(shown, position),
            hand(view, position),
        )

    def _ending(self) -> Markup:
        shown, rules = self.shown_table, self.shared.rules
        if rules.showdown and "evening" not in self.parts:
            self.add("evening", Evening(shown.table, tell_the_others=self.shared.changed))
        chart = totals_chart(shown.game, shown.game_names, 340 if self.narrow else 640)
        return joined(
            tag("p", shown.prompt(), class_="oh-ask"),
            remark(self._own_points()),
            self._stand_in_stays(),
            self._beside_the_scores(),
            remark(UNSAVED if self.shared.unsaved else ""),
            self.alert(),
            self.parts["evening"].shown() if rules.showdown else scores(shown),
            group(fitted(chart, self.narrow), kind="oh-below"),
        )

    def _stand_in_stays(self) -> Markup:
        if self.shown_table.seat not in self.shared.standing_in:
            return Markup()
        words = tag("span", "A bot has your seat, and keeps it until you take it back.")
        return group(words, button("Take my seat back", "resume"), kind="oh-line oh-remark")

    def _own_points(self) -> str:
        table, seat, person = self.shared.playing, self.shown_table.seat, self.shown_table.person
        if table.is_all_by(person, seat):
            return ""
        rounds = enumerate(table.game.rounds)
        own = [played.points[seat] for n, played in rounds if table.player_of(seat, n) == person]
        return (
            f"Your seat changed hands. You played {count(len(own), 'round')} "
            f"by yourself, for {count(sum(own), 'point')}."
        )

    def pause(self) -> int | None:
        return RESULT_PAUSE if self.shown_table.scoring and not self.ended else None

    def tick(self) -> None:
        self.ended = self.shown_table.game.over
        self.shown_table.next_round()

    def on_next(self, _: str) -> None:
        self.tick()

    def on_move(self, value: str) -> None:
        position, _, move = value.rpartition(" ")
        self.shown_table.move(position, read_move(move))
        self.drawer = ""

    def on_undo(self, _: str) -> None:
        self.shown_table.undo()

    def on_resume(self, _: str) -> None:
        self.shared.stand_in(self.shown_table.seat, False)
