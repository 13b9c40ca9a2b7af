"""The table's panel: its toolbar, its parts, and the change from one game to another."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ...club.pad import ScorePad
from ...coach.reviews import Review, views_of
from ...draw.charts import chances_chart, totals_chart
from ...draw.markup import Drawing, Markup, joined, tag
from ...odds.games import chances_by_round
from ...rules.errors import IllegalMove, OhHellError
from ...rules.game import Game
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import one_of
from ...rules.reading.named_rules import as_rules
from ...rules.reading.names import player_names
from ...rules.reading.spelling import read_move
from ...rules.view import Move
from ...storage.files import FileError
from ...storage.folder import GameFolder
from ...table.saving import AutomaticCopy, FinishedGame, encoded
from ...table.seats import SPEEDS, Seats, seat_bots
from ...table.table import Table
from ..coach.face_up import Replay
from ..coach.reviewing import Reviewing
from ..controls import button, fitted, group, remark, select, stamp, toggle
from ..part import Panel, WithDrawers
from .aids import Aids
from .ending import Evening
from .files import Files, NextTable, when
from .new_game import NewGameForm
from .playing_area import PlayingArea, main_button, scores
from .shown_table import ShownTable

PEAKS = (3, 5, 7, 10, 13)
CHARTS = {"totals": "Totals", "chances": "Chance of winning"}
DRAWERS = {"rules": "House rules", "scores": "Scores", "files": "Save or resume"}


class TablePanel(Panel, WithDrawers):
    title = "Oh Hell table"

    def __init__(
        self, arrival: NextTable, speed: str, folder: str | Path | None, origin: object = None
    ) -> None:
        """With no folder, it neither reads nor writes any file.

        It offers to carry on with the latest game of any earlier table that had the same `origin`.
        """
        super().__init__()
        self.form["speed"] = one_of(speed, "The speed", SPEEDS)
        self._folder = None if folder is None else GameFolder(folder)
        self._copy = self._folder and AutomaticCopy(self._folder.folder, origin)
        setup = NewGameForm(
            lambda table: self._offer(NextTable(table)), may_save=folder is not None
        )
        self.new_game = self.add("rules", setup)
        self.aids = Aids(ShownTable(arrival.table))
        self._sit(arrival)
        self._earlier = next(iter(self._copy.earlier()), None) if self._copy else None

    def _sit(self, arrival: NextTable) -> None:
        self.table, self.shown_table = arrival.table, ShownTable(arrival.table)
        self.drawer, self.remark, self._earlier = "", arrival.remark, None
        self._waiting: NextTable | None = None  # a game that the player has yet to agree to
        self._kept: object = self.game, self.table.pad_extras
        self._last_moved = self.table.last_move_by_a_person
        self._unkept = ""  # why there is no automatic copy
        self._reviews: dict[int, tuple[Game, Review]] = {}  # by seat
        self.reviewing: Reviewing | Replay | None = None
        self._charting = "totals"
        self._finished = FinishedGame(self._folder) if self._folder and self.table.people else None
        self._recorded = self.game  # one that is finished already is not kept again
        self.new_game.describe(self.table)
        self.area = self.add(
            "board", PlayingArea(self.shown_table, 0, self._ending, self._replay_button)
        )
        self.aids = self.add("aids", Aids(self.shown_table, self.aids.remembering))
        self.evening = self.add("evening", Evening(self.table, self._folder))
        self.files: Files | None = None
        if self._folder and self._copy:
            files = Files(arrival, self._folder, self._copy, self._saved, self._resume)
            self.files = self.add("files", files)

    @property
    def game(self) -> Game:
        """The game as it stands. Setting it sits down to another, with the same company."""
        return self.table.game

    @game.setter
    def game(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise OhHellError(f"Give a Game, not {game!r:.40}: oh.load opens a saved one.")
        if game is self.game:
            return
        if self._copy:
            self._copy.leave()
        if game.rules.players == len(self.table.bots):
            self._sit(NextTable(Table(game, self.table.bots, self.table.names)))
        else:
            self._sit(NextTable(Table(game, seat_bots("club", game.rules.players))))

    @property
    def pad(self) -> ScorePad:
        return self.table.pad

    def move(self, move: Move | str) -> None:
        """The next person's move, with the bots' moves before and after it made at once."""
        shown, table = self.shown_table, self.table
        while table.bot_to_move:
            table.move_bot()
        shown.next_round()
        if self.game.over:
            raise IllegalMove("The game is over, so there is nothing more to bid or play.")
        table.move(self.game.round.turn or 0, table.position, read_move(move))
        shown.cover()
        while table.bot_to_move:
            table.move_bot()
        self.acted()
        if self.pause() is not None:
            self.tick()

    def render(self) -> Markup:
        if self.reviewing:
            return joined(group(button("Back to the table", "leave")), self.reviewing.shown())
        self.area.pace, self.area.held = SPEEDS[self.form["speed"]], self._holding_up()
        inside, playing = self._drawer(), not (self.shown_table.scoring or self.shown_table.covered)
        return joined(
            self._toolbar(),
            group(inside, kind="oh-drawer", hidden=not inside),
            self.alert(),
            remark(self.remark),
            group(
                self._carrying_on(),
                self.area.shown(),
                playing and self.aids.shown(),
                kind="oh-stage",
            ),
            self._unkept and tag("p", self._unkept, class_="oh-small"),
        )

    def _holding_up(self) -> str:
        if self._waiting:
            return "choose"
        return f"close {DRAWERS[self.drawer]}" if self.drawer in ("rules", "files") else ""

    def _toolbar(self) -> Markup:
        last = self.table.last_move_by_a_person
        return group(
            toggle("Peak", "peak", {str(peak): peak for peak in PEAKS}, str(self.game.rules.peak)),
            button("New game", "new"),
            button("Undo", "undo", meant_for=stamp(last), aria_disabled=last is None),
            self.drawer_buttons({n: DRAWERS[n] for n in DRAWERS if self.files or n != "files"}),
            select(self.form, "speed", "Bots", {speed: speed for speed in SPEEDS}, "oh-inline"),
            kind="oh-line oh-toolbar",
        )

    def _drawer(self) -> Markup:
        if self._waiting:
            keep = "Keep looking" if self.game.over else "Keep playing"
            return joined(
                tag("p", tag("b", self._warning())),
                group(
                    button(keep, "keep", kind="oh-main", data_focus=True, data_grab=True),
                    self.files and button("Save it, then start", "switch", "save"),
                    button("Throw it away and start", "switch", "discard"),
                ),
            )
        if self.drawer == "scores":
            return scores(self.shown_table)
        return self.parts[self.drawer].shown() if self.drawer else Markup()

    def _warning(self) -> str:
        if not self.game.over:
            return "This starts a new game, and yours is not finished."
        lost = "pad, showdown" if self.game.rules.showdown else "scores"
        return f"This starts a new game, and the finished one’s {lost} and review go with it."

    def _carrying_on(self) -> Markup:
        """It lies on the felt, so that nothing moves when it goes."""
        if not (self._earlier and self._earlier.exists()):
            return Markup()
        return group(
            tag("span", f"Your last game here is kept ({when(self._earlier)})."),
            button("Carry on with it", "carry_on", kind="oh-main"),
            button("No, start afresh", "afresh"),
            kind="oh-line oh-notice",
        )

    def _ending(self) -> Markup:
        names, people = self.table.names, self.table.people
        reviews = (
            button(
                f"Review {names[seat]}’s game" if people[1:] else "Review my game", "review", seat
            )
            for seat in people
        )
        width = 340 if self.narrow else 640
        if self._charting == "totals":
            chart = totals_chart(self.game, names, width)
        else:
            chart = chances_chart(chances_by_round(self.game), names, width)
        return self.own(
            main_button("Play again", "new"),
            group(reviews, self._replay_button(), kind="oh-line oh-centre"),
            self.evening.shown() if self.game.rules.showdown else scores(self.shown_table),
            toggle("Chart", "chart", CHARTS, self._charting),
            fitted(chart, self.narrow),
        )

    def _replay_button(self) -> Markup:
        return self.own(button("Replay the round face up", "replay"))

    def on_chart(self, chart: str) -> None:
        self._charting = one_of(chart, "The chart", CHARTS)

    def on_replay(self, _: str) -> None:
        replay = Replay(self.shown_table.round, self.table.names, self.table.bots)
        self.reviewing = self.add("replay", replay)

    def pause(self) -> int | None:
        """A bot may have made the game's last move."""
        return 0 if self.game.over and self.game is not self._recorded else None

    def tick(self) -> None:
        self._recorded = self.game
        try:
            if self._finished:
                self._finished.write(self.table)
        except FileError as error:
            self._unkept = f"This game is not kept with your finished ones. {error}"

    def picture(self) -> Drawing:
        return self.area.picture()

    def announcement(self) -> str:
        if self.reviewing:
            return self.reviewing.announcement()
        if self._waiting:
            return self._warning()
        if hint := self.aids.hint:
            return hint.announcement()
        return self.remark or self.area.announcement()

    def acted(self) -> None:
        """The bots' moves need no copy of their own: they would make the same ones again."""
        state = self.game, self.table.pad_extras
        if state == self._kept:
            return
        moved = self.table.last_move_by_a_person
        if moved != self._last_moved:
            self.drawer, self.remark, self._waiting, self._earlier = "", "", None, None
        self._kept, self._last_moved = state, moved
        self.keep()

    def keep(self) -> None:
        """Make the automatic copy. The game goes on whatever has become of the folder."""
        try:
            if self._copy and self._worth_keeping:
                self._copy.write(encoded(self.table))
            elif self._copy:
                self._copy.discard()
            self._unkept = ""
        except FileError as error:
            self._unkept = f"This game has no automatic copy. {error}"

    @property
    def _worth_keeping(self) -> bool:
        return self.game.over or self.table.last_move_by_a_person is not None

    def on_undo(self, _: str) -> None:
        self.shown_table.undo()

    def on_drawer(self, name: str) -> None:
        if name == "files":
            if not self.files:
                raise OhHellError("Games cannot be saved here.")
            self.files.suggest_a_name()
        self.drawer = "" if name == self.drawer else one_of(name, "The drawer", DRAWERS)
        self._waiting = None

    def on_review(self, seat: str) -> None:
        game, whose = self.game, int(seat or 0)
        if self._reviews.get(whose, (None,))[0] is not game:
            not_theirs = self.table.not_theirs(whose)
            review = Review(views_of(game, whose), self.table.bots, not_theirs=not_theirs)
            self._reviews[whose] = game, review
        self.reviewing = self.add("review", Reviewing(self._reviews[whose][1], self.table.names))

    def on_leave(self, _: str) -> None:
        self.reviewing = None

    def on_new(self, _: str) -> None:
        self._offer_game(self.game.rules)

    def on_peak(self, peak: str) -> None:
        rules = self.game.rules
        shape = rules.shape if isinstance(rules.shape, str) else "up-down"
        if (int(peak), shape) != (rules.peak, rules.shape):
            rounds = rules.rounds if shape == rules.shape else None
            self._offer_game(rules.replace(peak=int(peak), shape=shape, rounds=rounds))

    def on_carry_on(self, _: str) -> None:
        if self._earlier:
            self._resume(self._earlier, True)

    def on_afresh(self, _: str) -> None:
        self._earlier = None

    def on_keep(self, _: str) -> None:
        self._waiting = None

    def on_switch(self, how: str) -> None:
        if arrival := self._waiting:
            if how == "save" and self.files and self._folder:
                path = self.files.save(self._folder.unused_name())
                said = f"Your last game is saved as {path}. {arrival.remark}"
                arrival = replace(arrival, remark=said.strip())
            self._begin(arrival)

    def _saved(self, path: Path) -> None:
        self.drawer, self.remark = "", f"Saved as {path}."

    def _resume(self, path: Path, automatic: bool) -> None:
        own = self.new_game.own_bots.values()
        self._offer(
            NextTable.copied_in(path, own) if automatic else NextTable.saved_in(path, None, own)
        )

    def _offer_game(self, rules: Rules) -> None:
        self._offer(NextTable(Table(Game.new(rules), self.table.bots, self.table.names)))

    def _offer(self, arrival: NextTable) -> None:
        if self._worth_keeping and not (self.files and self.files.up_to_date):
            self._waiting = arrival
        else:
            self._begin(arrival)

    def _begin(self, arrival: NextTable) -> None:
        self._sit(arrival)
        self.keep()
        if self._copy and arrival.copy and not self._unkept:
            self._copy.discard(arrival.copy)


def play(
    rules: Rules | str = CLASSIC,
    bots: Seats | None = None,
    seed: int | None = None,
    *,
    names: Iterable[str] | None = None,
    dealer: int | None = None,
    game: Game | str | Path | None = None,
    speed: str = "steady",
    folder: str | Path = "saved-games",
) -> TablePanel:
    """A table to play at.

    `bots` is one bot for every other seat, or a list of the seats with None for each person.
    `game` carries on from a Game, or from a saved file, under that game's own rules.
    """
    if game is not None and (as_rules(rules) != CLASSIC or seed is not None or dealer is not None):
        raise OhHellError("A game brings its own rules, seed and dealer, so leave those out.")
    names = None if names is None else player_names(names)
    if game is None or isinstance(game, Game):
        start = game or Game.new(rules, seed, dealer=dealer)
        seated = seat_bots("club" if bots is None else bots, start.rules.players)
        arrival = NextTable(Table(start, seated, names))
    else:
        arrival = NextTable.saved_in(game, bots)
        if names is not None:
            arrival = replace(arrival, table=arrival.table.reseated(arrival.table.bots, names))
    origin = as_rules(rules), seed, dealer, game, arrival.table.names, arrival.table.bots
    return TablePanel(arrival, speed, folder, origin)
