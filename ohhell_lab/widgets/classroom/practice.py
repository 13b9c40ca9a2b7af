"""What pupils can do between activities. Nothing here touches the teacher's files."""

from collections.abc import Callable
from functools import partial

from ...classroom.pupil import Pupil
from ...course.drills import DRILLS, Drill
from ...draw.markup import Markup, joined
from ...rules.cards import seed_or_fresh
from ...rules.game import Game
from ...rules.house import CLASSIC
from ..controls import group, select
from ..hand_explorer import hand_explorer
from ..lessons.puzzle import puzzles
from ..lessons.quiz import DrillQuiz
from ..lessons.step import Step
from ..odds_explorer import odds_explorer
from ..panel import Panel
from ..table.panel import Table
from ..table.sitting import Sitting, seat_bots


class PracticeTable(Table):
    """Its game is kept in the class's file, for after a refresh."""

    def __init__(self, pupil: Pupil) -> None:
        self.pupil = pupil
        if pupil.practice:
            sitting, _ = Sitting.resume("your practice game", content=pupil.practice)
        else:
            sitting = Sitting(Game.new(CLASSIC.replace(peak=3)), seat_bots("club", CLASSIC.players))
        super().__init__(sitting, "steady", None)

    def act(self, action: str, value: str) -> None:
        super().act(action, value)
        if action != "tick":  # the bots will make the same replies again
            self.pupil.remember(self.pupil.page, self.sitting.encoded())


class AnyDrill(DrillQuiz):
    def __init__(self) -> None:
        super().__init__(Drill("winner", seed_or_fresh(None)))

    def render(self) -> Markup:
        self.form["kind"] = self.drill.kind
        kinds = {kind: kind.replace("-", " ").capitalize() for kind in DRILLS}
        return joined(group(select(self.form, "kind", "Drill", kinds)), super().render())

    def on_edit(self, field: str) -> None:
        if field == "kind":
            self.drill = Drill(self.form["kind"], seed_or_fresh(None))
            self.attempt, self.step = self.drill.attempt, f"drill {self.drill.kind}"


def _reporting(make: Callable[[], Step], pupil: Pupil) -> Panel:
    step = make()
    step.progress, step.report = None, pupil.tried
    step.do("edit")
    return step


EXPLORERS: dict[str, Callable[[Pupil], Panel]] = {
    "Odds": lambda _: odds_explorer(),
    "Your hand": lambda _: hand_explorer(),
}
PAGES: dict[str, Callable[[Pupil], Panel]] = {
    "Table": PracticeTable,
    "Drills": partial(_reporting, AnyDrill),
    "Puzzles": partial(_reporting, puzzles),
    **EXPLORERS,
}
