"""What pupils can do between activities. Nothing here touches the teacher's files."""

from collections.abc import Callable

from ...classroom.pupil import Pupil
from ...course.drills import DRILLS, Drill
from ...draw.markup import Markup, joined
from ...rules.game import Game
from ...rules.house import CLASSIC, Rules
from ...rules.reading.limits import seed_or_fresh
from ...table.saving import Autosave, encoded, resumed
from ...table.seats import seat_bots
from ...table.table import Table
from ..controls import group, select
from ..explorers.hand import hand_explorer
from ..explorers.odds import odds_explorer
from ..lessons.learner import Learner, Try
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
    if pupil.practice:
        table, _ = resumed("your practice game", pupil.practice)
    else:
        game = Game.new(SHORT_GAME if rules == CLASSIC else rules)
        table = Table(game, seat_bots("club", rules.players))
    autosave = Autosave(lambda played: pupil.remember(pupil.page, encoded(played)))
    return TablePanel(NextTable(table), "steady", autosave=autosave)


class AnyDrill(DrillQuiz):
    def __init__(self, pupil: Pupil) -> None:
        super().__init__(Drill("winner", seed_or_fresh(None)), _practising(pupil))

    def render(self) -> Markup:
        self.form["kind"] = self.drill.kind
        kinds = {kind: kind.replace("-", " ").capitalize() for kind in DRILLS}
        return joined(group(select(self.form, "kind", "Drill", kinds)), super().render())

    def on_edit(self, field: str) -> None:
        if field == "kind":
            self.drill = Drill(self.form["kind"], seed_or_fresh(None))
            self.attempt, self.step = self.drill.attempt, f"drill {self.drill.kind}"


def _practising(pupil: Pupil) -> Learner:
    """The pupil at a drill or a puzzle between activities. The teacher hears of first tries."""

    def tried(attempt: Try) -> None:
        if attempt.first:
            pupil.tried(attempt.topic, attempt.right)

    return Learner(pupil.folder, tried, is_practising=True)


def learner_for(pupil: Pupil) -> Learner:
    """The pupil at the lessons. A drill's cases are all different, so its answers tell nothing."""

    def tried(attempt: Try) -> None:
        if not attempt.right and attempt.step.startswith("exercise "):
            pupil.got_wrong(attempt.step, attempt.answer)
        elif attempt.step.startswith("practice "):
            pupil.tried(attempt.topic, attempt.right)

    return Learner(pupil.folder, tried, pupil.did)


EXPLORERS: dict[str, Callable[[Pupil, Rules], Panel]] = {
    "Odds": lambda _, rules: odds_explorer(rules=rules),
    "Your hand": lambda _, rules: hand_explorer(rules=rules),
}
PAGES: dict[str, Callable[[Pupil, Rules], Panel]] = {
    "Table": practice_table,
    "Drills": lambda pupil, _: AnyDrill(pupil),
    "Puzzles": lambda pupil, _: StoredPuzzles(None, None, _practising(pupil)),
    "Practice": lambda pupil, rules: PracticePanel(rules, learner=_practising(pupil)),
    **EXPLORERS,
    "Reviews": lambda pupil, _: OwnGames(pupil.number, pupil.games, pupil.game_called),
}
