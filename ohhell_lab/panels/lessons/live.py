"""The only panels that a lesson's page may hold, each made for one learner."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...course import claims
from ...course.drills import Drill
from ...course.plain_values import PanelCall
from ...course.stage import Climb
from ...course.stages import stage_called
from ...rules.errors import OhHellError
from ...storage.folder import FINISHED
from ..coach.leaks import Leaks
from ..explorers.atlas import bidding_atlas
from ..explorers.hand import hand_explorer
from ..explorers.odds import odds_explorer
from ..explorers.post_mortem import post_mortem
from ..part import Panel
from ..printout import crib
from .claim import ClaimPanel
from .convergence import convergence
from .course_map import CourseMap
from .learner import Learner
from .one_card import one_card_explorer
from .own_question import question_for
from .papers import PaperPanel
from .practice import PracticePanel
from .puzzle import puzzles_for
from .quiz import DrillQuiz, quiz
from .rules_explorer import rules_explorer
from .stage import StageQuiz
from .table import lesson_table
from .worked import WorkedPanel, worked_hand


@dataclass(frozen=True)
class _FinishedGames:
    """The learner's folder of finished games, or nothing until that folder exists."""

    learner: Learner

    def __iter__(self) -> Iterator[Path]:
        if (folder := self.learner.games.folder / FINISHED).is_dir():
            yield folder


# Each takes the learner, and then the arguments of the function that has its name in a notebook.
PERSONAL: dict[str, Callable[..., Panel]] = {
    "claim": lambda learner, number: ClaimPanel(claims.claim(number), learner),
    "course_map": CourseMap,
    "drill": lambda learner, kind, seed=None: DrillQuiz(Drill(kind, seed), learner),
    "exercise": lambda learner, name: quiz(name, learner),
    "leaks_panel": lambda learner: Leaks(_FinishedGames(learner), None, learner),
    "play": lesson_table,
    "practice": lambda learner, *rules, **more: PracticePanel(*rules, **more, learner=learner),
    "puzzles": puzzles_for,
    "question": question_for,
    "self_test": PaperPanel,
    "stage": lambda learner, name, seed=None: StageQuiz(Climb(stage_called(name), seed), learner),
    "worked_hand": lambda learner, number: WorkedPanel(worked_hand(number).hand, learner),
}
# These keep nothing.
SAME_FOR_ALL: dict[str, Callable[..., Panel]] = {
    "bidding_atlas": bidding_atlas,
    "convergence": convergence,
    "crib": crib,
    "hand_explorer": hand_explorer,
    "odds_explorer": odds_explorer,
    "one_card_explorer": one_card_explorer,
    "post_mortem": post_mortem,
    "rules_explorer": rules_explorer,
}
LIVE = {*PERSONAL, *SAME_FOR_ALL}
# These open the files of whoever runs them, or hold answers, so no page has them or their pictures.
NEVER_LIVE = {
    *("answer_key", "duplicate", "real_deals", "review_panel", "score_pad", "season_page"),
    *("showdown", "teach", "worksheet"),
}


def live(call: PanelCall, learner: Learner) -> Panel:
    if call.name not in LIVE:
        raise OhHellError(f"oh.{call.name} works only in a notebook.")
    make = SAME_FOR_ALL.get(call.name) or partial(PERSONAL[call.name], learner)
    panel = make(*call.arguments, **call.keywords)
    panel.for_a_visitor = True
    return panel
