"""The table's panel: its toolbar, its parts, and the change from one game to another."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...club.pad import ScorePad
from ...coach.kept_review import KeptReview
from ...coach.records import Record
from ...coach.reviews import Review
from ...coach.whose import PlayedGame
from ...course.lessons import lesson_at
from ...draw.markup import Drawing, Markup, joined, tag
from ...rules.errors import IllegalMove, OhHellError
from ...rules.game import Game
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import one_of
from ...rules.reading.limits import seat_number
from ...rules.reading.named_rules import as_rules
from ...rules.reading.names import player_names
from ...rules.reading.spelling import read_move
from ...rules.view import Move
from ...storage.files import FileError
from ...storage.folder import GameFolder
from ...storage.home import games_folder
from ...table.copies import AutomaticCopy, KeptGame
from ...table.saving import Autosave, is_saved, resumed, seats_of
from ...table.seats import SPEEDS, Seats, seat_bots
from ...table.table import Table
from ..coach.face_up import Replay
from ..coach.reviewing import OPENING, Reviewing
from ..controls import button, group, remark, select, stamp, toggle, way_back
from ..part import Job, Panel, Urgency, WithDrawers
from .aids import Aids
from .ending import GameResult
from .files import Files, NextTable
from .kept import KeptList, KeptOffer
from .new_game import NewGameForm
from .playing_area import PlayingArea, main_button, scores
from .shown_table import ShownTable

PEAKS = (3, 5, 7, 10, 13)
DRAWERS = {"rules": "House rules", "scores": "Scores", "files": "Save or resume"}
REPLAYED_AT_ONCE = 20_000  # bytes of a saved game, which take about a tenth of a second
REOPENING = "Opening your last game…"


class TablePanel(Panel, WithDrawers):
    """A table on one screen, at which people play against bots or each other."""

    title = "Oh Hell table"

    def __init__(
        self,
        first: NextTable,
        speed: str,
        folder: str | Path | None = None,
        origin: object = None,
        autosave: Autosave | None = None,
    ) -> None:
        """Games are saved in `folder`. With none, it touches no file except through `autosave`.

        It offers to carry on with the latest game of any earlier table that had the same `origin`.
        """
        super().__init__()
        self.form["speed"] = one_of(speed, "The speed", SPEEDS)
        self._folder = None if folder is None else GameFolder(folder)
        self._copy: AutomaticCopy | None = None
        self.offer: KeptOffer | None = None
        if self._folder:
            self._copy = AutomaticCopy(self._folder.folder, origin, lesson_at(first.table.game))
            self.offer = self.add("offer", KeptOffer(self._copy, self._carry_on, self._open_files))
        self.autosave = autosave or Autosave(self._copy.write if self._copy else None, self._folder)
        new_game = NewGameForm(lambda table: self._propose(NextTable(table)), folder is not None)
        self.new_game = self.add("rules", new_game)
        self._reopening: Job | None = None
        self._show(first, card_memory=False)

    def reopen(self, name: str, content: bytes, unreadable: Callable[[FileError], None]) -> None:
        """Carry on from a served table's copy. Other pages must not wait for a long one."""

        def show(found: NextTable | FileError) -> None:
            self._reopening = None
            if isinstance(found, FileError):
                unreadable(found)
            else:
                self._show(found, card_memory=False)
                self.autosave.start(self.table, from_a_copy=True)

        work = partial(_replayed, name, content)
        if len(content) > REPLAYED_AT_ONCE:
            self._reopening = Job(work, show, Urgency.FIRST_ANSWER)
        else:
            show(work())

    def _show(self, next_table: NextTable, card_memory: bool) -> None:
        """Put another table on the screen, with new parts for it."""
        self.table = next_table.table
        self.shown_table = shown = ShownTable(self.table)
        self._clear_notices()
        self.remark = next_table.remark
        self._last_move = self.table.last_move_by_a_person
        self._reviews: dict[int, tuple[Game, Review]] = {}  # by seat
        self.reviewing: Reviewing | Replay | None = None
        self.autosave.start(self.table, from_a_copy=next_table.copy is not None)
        self.new_game.describe(self.table)
        self.area = self.add("board", PlayingArea(shown, 0, self._ending, self._replay_button))
        self.aids = self.add("aids", Aids(shown, card_memory))
        self.result = self.add("result", GameResult(shown, self._folder))
        self.files: Files | None = None
        if self._folder and self._copy:
            kept = KeptList(self._copy, self._carry_on)
            files = Files(self.table, self._folder, kept, self._saved, self._resume)
            self.files = self.add("files", files)

    def _clear_notices(self) -> None:
        self.drawer = ""
        self.remark = ""
        self._to_review: tuple[Game, int] | None = None  # with whose seat, while a job opens it
        self._proposed: NextTable | None = None  # it starts once the person agrees to leave this

    @property
    def game(self) -> Game:
        """The game as it stands. Setting it starts another, with the same players."""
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
            table = Table(game, self.table.bots, self.table.names)
        else:
            table = Table(game, seat_bots("club", game.rules.players))
        self._show(NextTable(table), self.aids.remembering)

    @property
    def pad(self) -> ScorePad:
        return self.table.pad

    def move(self, move: Move | str) -> None:
        """Make the next person's move. The bots' moves before and after it are made at once."""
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
        if self.autosave.filing_is_due:
            self.autosave.file_finished_game()

    def render(self) -> Markup:
        if self._reopening:
            # Any tap lets an interrupted job run again.
            again = bool(self.problem) and group(button("Try again", "leave"))
            return joined(tag("p", REOPENING, class_="oh-middle"), self.alert(), again)
        if self.reviewing:
            return joined(group(way_back("Back to the table")), self.reviewing.shown())
        self.area.pace = SPEEDS[self.form["speed"]]
        self.area.waiting_until = self._what_the_bots_wait_for()
        inside = self._drawer()
        playing = not (self.shown_table.scoring or self.shown_table.covered)
        offer = self.offer
        return joined(
            self._toolbar(),
            group(inside, kind="oh-drawer", hidden=not inside),
            self.alert(),
            remark(self.remark),
            group(
                offer.shown() if offer and not offer.has_begun else None,
                self.area.shown(),
                playing and self.aids.shown(),
                kind="oh-stage",
            ),
            offer.shown() if offer and offer.has_begun and not self.shown_table.covered else None,
            self.autosave.error and tag("p", self.autosave.error, class_="oh-small"),
        )

    def _what_the_bots_wait_for(self) -> str:
        if self._proposed:
            return "choose"
        return f"close {DRAWERS[self.drawer]}" if self.drawer in ("rules", "files") else ""

    def _toolbar(self) -> Markup:
        last = self.table.last_move_by_a_person
        return group(
            toggle("Peak", "peak", {str(peak): peak for peak in PEAKS}, str(self.game.rules.peak)),
            button("New game", "new"),
            button("Undo", "undo", "", "", stamp(last), aria_disabled=not last, data_again=True),
            self.drawer_buttons({n: DRAWERS[n] for n in DRAWERS if self.files or n != "files"}),
            select(
                self.form, "speed", "Bots’ speed", {speed: speed for speed in SPEEDS}, "oh-inline"
            ),
            kind="oh-line oh-toolbar",
        )

    def _drawer(self) -> Markup:
        if self._proposed:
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
        is_new = self._proposed is None or self._proposed.is_new
        change = "This starts a new game" if is_new else "This opens another game"
        if not self.game.over:
            return f"{change}, and yours is not finished."
        lost = "pad, showdown" if self.game.rules.showdown else "scores"
        return f"{change}, and the finished one’s {lost} and review go with it."

    def _ending(self) -> Markup:
        names, people = self.table.names, self.table.people
        reviews = []
        for seat in people:
            whose = f"{names[seat]}’s" if len(people) > 1 else "my"
            reviews.append(button(f"Review {whose} game", "review", seat))
        return self.own(
            main_button("Play again", "new"),
            group(reviews, self._replay_button(), kind="oh-line oh-centre"),
            self._to_review and tag("p", OPENING, class_="oh-middle"),
            self.result.shown(),
        )

    def _replay_button(self) -> Markup:
        return self.own(button("Replay the round face up", "replay"))

    def on_replay(self, _: str) -> None:
        replay = Replay(self.shown_table.round, self.table.names, self.table.bots)
        self.reviewing = self.add("replay", replay)

    def pause(self) -> int | None:
        """A finished game is filed by the clock, since a bot may have made its last move."""
        return 0 if self.autosave.filing_is_due else None

    def tick(self) -> None:
        self.autosave.file_finished_game()

    def picture(self) -> Drawing:
        return self.area.picture()

    def announcement(self) -> str:
        if self._reopening or self._to_review:
            return REOPENING if self._reopening else OPENING
        if self.reviewing:
            return self.reviewing.announcement()
        if self._proposed:
            return self._warning()
        if hint := self.aids.hint:
            return hint.announcement()
        return self.remark or self.area.announcement()

    def acted(self) -> None:
        """Copy what a person changed. The bots' moves need no copy: they would be made again."""
        if not self.autosave.copy_is_due:
            return
        if self.table.last_move_by_a_person != self._last_move:
            self._last_move = self.table.last_move_by_a_person
            self._clear_notices()
            if self.offer:
                self.offer.has_begun = True
        self.autosave.copy()

    def on_undo(self, _: str) -> None:
        self.shown_table.undo()

    def before_drawer(self, name: str) -> None:
        if name not in DRAWERS:
            raise OhHellError(f"The drawer must be one of {', '.join(DRAWERS)}, not {name!r:.40}.")
        if name == "files":
            if not self.files:
                raise OhHellError("Games cannot be saved here.")
            self.files.suggest_a_name()
        self._proposed = None

    def on_review(self, seat: str) -> None:
        whose = seat_number(int(seat or 0), self.game.rules)
        reviewed, review = self._reviews.get(whose, (None, None))
        if self.autosave.filing_is_due:
            self.autosave.file_finished_game()
        self._to_review = self.game, whose
        if review is not None and reviewed is self.game:
            self._opened(self._to_review, review)

    def job(self) -> Job | None:
        if self._to_review is None:
            return self._reopening
        game, whose = self._to_review
        played = PlayedGame(game, seats_of(self.table), folder=self.autosave.filed_in)
        work = partial(KeptReview, Record(played, whose), self.table.bots)
        opened = partial(self._opened, self._to_review)
        return Job(work, opened, Urgency.FIRST_ANSWER, self._not_opened)

    def _opened(self, asked: tuple[Game, int], review: Review) -> None:
        if asked is self._to_review:
            game, whose = asked
            self._to_review = None
            self._reviews[whose] = game, review
            self.reviewing = self.add("review", Reviewing(review, self.table.names))

    def _not_opened(self, why: OhHellError) -> None:
        self._to_review = None
        self.problem = str(why)

    def on_leave(self, _: str) -> None:
        self.reviewing = None

    def on_new(self, _: str) -> None:
        self._propose_game(self.game.rules)

    def on_peak(self, peak: str) -> None:
        rules = self.game.rules
        shape = rules.shape if isinstance(rules.shape, str) else "up-down"
        if (int(peak), shape) != (rules.peak, rules.shape):
            rounds = rules.rounds if shape == rules.shape else None
            self._propose_game(rules.replace(peak=int(peak), shape=shape, rounds=rounds))

    def on_keep(self, _: str) -> None:
        self._proposed = None

    def on_switch(self, how: str) -> None:
        if next_table := self._proposed:
            if how == "save" and self.files:
                path = self.files.save(self.files.usual_name)
                said = f"Your last game is saved as {path}. {next_table.remark}"
                next_table = replace(next_table, remark=said.strip())
            self._start(next_table)

    def _saved(self, path: Path) -> None:
        self.drawer = ""
        self.remark = f"Saved as {path}."

    def _open_files(self) -> None:
        self.before_drawer("files")
        self.drawer = "files"

    def _resume(self, path: Path) -> None:
        self._propose(NextTable.saved_in(path, None, self.new_game.own_bots.values()))

    def _carry_on(self, kept: KeptGame) -> None:
        self._propose(NextTable.copied_in(kept, self.new_game.own_bots.values()))

    def _propose_game(self, rules: Rules) -> None:
        self._propose(NextTable(Table(Game.new(rules), self.table.bots, self.table.names)))

    def _propose(self, next_table: NextTable) -> None:
        """Start it at once, unless the person must first agree to lose the game on show."""
        if self.table.worth_keeping and not is_saved(self.table):
            self._proposed = next_table
        else:
            self._start(next_table)

    def _start(self, next_table: NextTable) -> None:
        self._show(next_table, self.aids.remembering)
        if self.offer and not next_table.is_new:
            self.offer.has_begun = True
        self.autosave.copy()
        if next_table.copy and not self.autosave.error:
            with suppress(FileError):  # a copy too many does no harm
                next_table.copy.discard()


def _replayed(name: str, content: bytes) -> NextTable | FileError:
    try:
        return NextTable(*resumed(name, content), is_new=False)
    except FileError as error:
        return error


def play(
    rules: Rules | str = CLASSIC,
    bots: Seats | None = None,
    seed: int | None = None,
    *,
    names: Iterable[str] | None = None,
    dealer: int | None = None,
    game: Game | str | Path | None = None,
    speed: str = "steady",
    folder: str | Path | None = None,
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
        next_table = NextTable(Table(start, seated, names))
    else:
        next_table = NextTable.saved_in(game, bots)
        if names is not None:
            next_table = replace(
                next_table, table=next_table.table.reseated(next_table.table.bots, names)
            )
    origin = as_rules(rules), seed, dealer, game, next_table.table.names, next_table.table.bots
    return TablePanel(next_table, speed, games_folder() if folder is None else folder, origin)
