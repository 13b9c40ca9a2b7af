"""One person's games at shared tables: the one in hand, and the review of their moves in any."""

from collections.abc import Callable, Mapping
from functools import partial

from ...coach.reviews import Review, views_of
from ...draw.markup import Markup, joined, tag
from ...rules.errors import OhHellError
from ...table.shared import SharedTable
from ...table.shared_game import SharedGame
from ..coach.reviewing import OPENING, Reviewing
from ..controls import button, group, select
from ..part import Job, Panel, Urgency
from ..table.playing_area import main_button
from .seat import SeatPart

GameToOpen = SharedGame | Callable[[], SharedGame]  # or the work of reading it, if that is slow


class OwnGames(Panel):
    """One person's seat at a shared table, and the reviews of their games.

    Earlier games are read from where they are kept, so they outlast a table and a restart.
    """

    def __init__(
        self,
        person: int,
        listed: Callable[[], Mapping[str, str]],
        game_called: Callable[[str], GameToOpen],
        beside_the_scores: Callable[[], Markup] = Markup,
    ) -> None:
        """`listed` gives each earlier game's name and title."""
        super().__init__()
        self._person, self._listed, self._game_called = person, listed, game_called
        self._beside_the_scores = beside_the_scores
        self.at_table: SeatPart | None = None
        self.review: Reviewing | None = None
        self._to_open: GameToOpen | None = None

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
        opening = tag("p", OPENING, class_="oh-middle") if self._to_open else None
        return joined(bool(games) and row, opening, self.alert())

    def announcement(self) -> str:
        shown = self.review or self.at_table
        said = shown.announcement() if shown else ""
        return f"{OPENING} {said}".strip() if self._to_open else said

    def job(self) -> Job | None:
        """A long game takes seconds to go through, which the other pages must not wait for."""
        if (game := self._to_open) is None:
            return None
        work = partial(_review_of, game, self._person)
        opened, refused = partial(self._opened, game), partial(self._not_opened, game)
        return Job(work, opened, Urgency.FIRST_ANSWER, refused)

    def _opened(self, game: GameToOpen, found: tuple[Review, list[str]]) -> None:
        if game is self._to_open:
            self._to_open = None
            self.review = self.add("review", Reviewing(*found))

    def _not_opened(self, game: GameToOpen, why: OhHellError) -> None:
        if game is self._to_open:
            self._to_open = None
            self.problem = str(why)

    def on_review(self, _: str) -> None:
        """From its file if it has one, which is less to send to another process."""
        if self.at_table:
            table = self.at_table.shared.playing
            self._to_open = self._game_called(table.name) if table.name in self._listed() else table

    def on_earlier(self, _: str) -> None:
        self._to_open = self._game_called(self.form["game"])

    def on_back(self, _: str) -> None:
        self.review = None


def _review_of(game: GameToOpen, person: int) -> tuple[Review, list[str]]:
    """With each seat's name."""
    table = game if isinstance(game, SharedGame) else game()
    if (seat := table.main_seat_of(person)) is None:
        raise OhHellError("You made no move in that game, so there is nothing to review.")
    names = ["You" if n == seat else name for n, name in enumerate(table.names)]
    bots = [None if n == seat else bot for n, bot in enumerate(table.bots)]
    views, not_theirs = views_of(table.game, seat), table.not_made_by(person, seat)
    return Review(views, bots, not_theirs=not_theirs), names
