"""What pupils can do between activities. Nothing here touches the teacher's files."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...classroom.pupil import Pupil
from ...coach.whose import YOU
from ...course.drills import DRILLS, Drill
from ...course.marks import Outcome, Try
from ...draw.markup import Markup, joined
from ...odds.seating import PEOPLE
from ...rules.game import Game
from ...rules.house import CLASSIC, Rules
from ...rules.reading.limits import seed_or_fresh
from ...storage.files import FileError
from ...storage.folder import FINISHED, GameFolder
from ...storage.games import Seat, save
from ...table.saving import Autosave, encoded
from ...table.seats import seat_bots
from ...table.shared_game import SharedGame
from ...table.table import Table
from ..coach.leaks import Leaks
from ..controls import group, select
from ..explorers.hand import hand_explorer
from ..explorers.odds import odds_explorer
from ..lessons.learner import Learner
from ..lessons.practice import PracticePanel
from ..lessons.puzzle import StoredPuzzles
from ..lessons.quiz import DrillQuiz
from ..part import Panel
from ..shared.own_games import OwnGames
from ..table.files import NextTable
from ..table.panel import TablePanel

SHORT_GAME = CLASSIC.replace(peak=3)


def practice_table(pupil: Pupil, rules: Rules) -> TablePanel:
    """A table whose automatic copy is in the class's file."""
    game = Game.new(SHORT_GAME if rules == CLASSIC else rules)
    table = Table(game, seat_bots("club", rules.players))
    kept = Learner(pupil.folder).games
    autosave = Autosave(lambda played: pupil.remember(pupil.page, encoded(played)), kept)
    panel = TablePanel(NextTable(table), "steady", autosave=autosave)

    def unreadable(error: FileError) -> None:
        raise error

    if pupil.practice:
        panel.reopen("your practice game", pupil.practice, unreadable)
    return panel


@dataclass(frozen=True)
class PupilsGames:
    """A pupil's folder of finished games. Those from the class's tables join it at each look."""

    pupil: Pupil

    def __iter__(self) -> Iterator[Path]:
        finished = GameFolder(Learner(self.pupil.folder).games.folder / FINISHED)
        for name, title in reversed(self.pupil.games().items()):
            if not (path := finished.path_of(title)).exists():
                self._keep(self.pupil.game_called(name), path)
        if finished.folder.is_dir():
            yield finished.folder

    def _keep(self, table: SharedGame, path: Path) -> None:
        """Their classmates are unnamed `people` there, so that only their own moves are rated."""
        person = self.pupil.number
        if table.game.over and (seat := table.main_seat_of(person)) is not None:
            bots = [bot.name if bot else PEOPLE for bot in table.bots]
            seats = [Seat(f"Seat {n + 1}", bot) for n, bot in enumerate(bots)]
            seats[seat] = Seat(YOU, None, table.not_made_by(person, seat))
            save(table.game, path, seats)


class AnyDrill(DrillQuiz):
    def __init__(self, pupil: Pupil) -> None:
        super().__init__(Drill("winner", seed_or_fresh(None)), _practising(pupil))
        self.title = "Drill"  # its menu says which

    def render(self) -> Markup:
        self.form["kind"] = self.drill.kind
        kinds = {kind: kind.replace("-", " ").capitalize() for kind in DRILLS}
        return joined(group(select(self.form, "kind", "Drill", kinds)), super().render())

    def on_edit(self, field: str) -> None:
        if field == "kind":
            self.drill = Drill(self.form["kind"], seed_or_fresh(None))
            self.step = f"drill {self.drill.kind}"
            self.take_up(self.drill.attempt)


def _practised(pupil: Pupil, attempt: Try) -> None:
    """The teacher hears of first tries. To ask for the answer is a wrong one."""
    if attempt.outcome not in (Outcome.HINT, Outcome.DONE):
        pupil.tried(attempt.topic, attempt.outcome is Outcome.RIGHT, attempt.question)


def _practising(pupil: Pupil) -> Learner:
    """The pupil at a drill or a puzzle between activities."""
    return Learner(pupil.folder, partial(_practised, pupil), is_practising=True)


def learner_for(pupil: Pupil) -> Learner:
    """The pupil at the lessons."""

    def tried(attempt: Try) -> None:
        if attempt.step.startswith("practice "):
            _practised(pupil, attempt)
        else:
            pupil.did(attempt)

    return Learner(pupil.folder, tried)


EXPLORERS: dict[str, Callable[[Pupil, Rules], Panel]] = {
    "Odds": lambda _, rules: odds_explorer(rules=rules),
    "Your hand": lambda _, rules: hand_explorer(rules=rules),
}
PAGES: dict[str, Callable[[Pupil, Rules], Panel]] = {
    "Table": practice_table,
    "Drills": lambda pupil, _: AnyDrill(pupil),
    "Puzzles": lambda pupil, _: StoredPuzzles(None, None, _practising(pupil)),
    "Practice": lambda pupil, rules: PracticePanel(rules, learner=_practising(pupil)),
    "Rating": lambda pupil, _: Leaks(PupilsGames(pupil), None, Learner(pupil.folder)),
    **EXPLORERS,
    "Reviews": lambda pupil, _: OwnGames(pupil.number, pupil.games, pupil.game_called),
}
