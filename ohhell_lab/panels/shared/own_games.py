"""One person's games at shared tables: the one in hand, and the review of their moves in any."""

from collections.abc import Callable, Mapping

from ...coach.reviews import Review, views_of
from ...draw.markup import Markup, joined
from ...rules.errors import OhHellError
from ...table.shared import SharedTable
from ...table.shared_game import SharedGame
from ..coach.reviewing import Reviewing
from ..controls import button, group, select
from ..part import Panel
from ..table.playing_area import main_button
from .seat import SeatPart


class OwnGames(Panel):
    """One person's seat at a shared table, and the reviews of their games.

    Earlier games are read from where they are kept, so they outlast a table and a restart.
    """

    def __init__(
        self,
        person: int,
        listed: Callable[[], Mapping[str, str]],
        game_called: Callable[[str], SharedGame],
        beside_the_scores: Callable[[], Markup] = Markup,
    ) -> None:
        """`listed` gives each earlier game's name and title."""
        super().__init__()
        self._person, self._listed, self._game_called = person, listed, game_called
        self._beside_the_scores = beside_the_scores
        self.at_table: SeatPart | None = None
        self.review: Reviewing | None = None

    def follow(self, shared: SharedTable | None) -> bool:
        """Given their table, if any. Returns whether there is anything new to show."""
        before, self.at_table = self.at_table, None
        if shared and shared.is_played_by(self._person):
            if before and before.still_shows(shared):
                self.at_table = before
                return before.catch_up()
            self.at_table = self.add("table", SeatPart(shared, self._person, self._beside))
        return self.at_table is not before

    @property
    def my_turn(self) -> bool:
        return self.at_table is not None and self.at_table.my_turn

    def render(self) -> Markup:
        if self.review:
            back = "Your turn: back to the table" if self.my_turn else "Back"
            return joined(group(button(back, "back", kind="oh-main")), self.review.shown())
        return self.at_table.shown() if self.at_table else self._earlier()

    def _beside(self) -> Markup:
        over = self.at_table and not self.at_table.shared.under_way
        review = over and main_button("Review my game", "review")
        return self.own(review, self._beside_the_scores(), self._earlier())

    def _earlier(self) -> Markup:
        form, in_hand = self.form, self.at_table and self.at_table.shared.playing.name
        games = {name: title for name, title in self._listed().items() if name != in_hand}
        form["game"] = form["game"] if form.get("game") in games else next(iter(games), "")
        choice = select(form, "game", "Your games", games, "oh-inline")
        row = group(choice, button("Review it", "earlier"), kind="oh-line oh-centre")
        return joined(bool(games) and row, self.alert())

    def announcement(self) -> str:
        shown = self.review or self.at_table
        return shown.announcement() if shown else ""

    def _open(self, table: SharedGame) -> None:
        person = self._person
        if (seat := table.main_seat_of(person)) is None:
            raise OhHellError("You made no move in that game, so there is nothing to review.")
        names = ["You" if n == seat else name for n, name in enumerate(table.names)]
        bots = [None if n == seat else bot for n, bot in enumerate(table.bots)]
        views, not_theirs = views_of(table.game, seat), table.not_made_by(person, seat)
        self.review = self.add(
            "review", Reviewing(Review(views, bots, not_theirs=not_theirs), names)
        )

    def on_review(self, _: str) -> None:
        if self.at_table:
            self._open(self.at_table.shared.playing)

    def on_earlier(self, _: str) -> None:
        self._open(self._game_called(self.form["game"]))

    def on_back(self, _: str) -> None:
        self.review = None
