"""Every panel function as a notebook has it: the same arguments, and a widget back."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from ..panels import printout
from ..panels.classroom import offline, teacher
from ..panels.club import panel as pad
from ..panels.club import showdown as poker
from ..panels.coach import leaks, reviewing
from ..panels.explorers import atlas, hand, odds
from ..panels.explorers import post_mortem as real_cards
from ..panels.lessons import claim as claims
from ..panels.lessons import convergence as dealing
from ..panels.lessons import course_map as lessons
from ..panels.lessons import one_card, own_question, papers, puzzle, quiz, worked
from ..panels.lessons import practice as endless
from ..panels.lessons import rules_explorer as variants
from ..panels.lessons import stage as stages
from ..panels.part import Panel
from ..panels.season import panel as season
from ..panels.table import panel as table
from ..rules.view import Move
from .host import PanelWidget, ResultTrait, SettingTrait

Arguments = ParamSpec("Arguments")
Widget = TypeVar("Widget", bound=PanelWidget)


class TableWidget(PanelWidget):
    panel: table.TablePanel
    game = SettingTrait()

    def move(self, move: Move | str) -> None:
        """Bid or play for the person whose turn it is. The bots answer at once."""
        with self._working():
            self.screen.start_afresh()
            try:
                self.panel.move(move)
            finally:
                self.screen.refresh()


class OddsWidget(PanelWidget):
    cards = SettingTrait()
    trumps = SettingTrait()
    rules = SettingTrait()
    play = SettingTrait()
    odds = ResultTrait()


class HandWidget(PanelWidget):
    hand = SettingTrait()
    upcard = SettingTrait()
    bids_before = SettingTrait()
    rules = SettingTrait()
    play = SettingTrait()
    odds = ResultTrait()


class AtlasWidget(PanelWidget):
    """The bidding atlas in a notebook, with its settings and its chart as traits."""

    cards = SettingTrait()
    rules = SettingTrait()
    play = SettingTrait()
    chart = ResultTrait()


class PadWidget(PanelWidget):
    totals = ResultTrait()


def _hosted(make: Callable[Arguments, Panel], host: type[Widget]) -> Callable[Arguments, Widget]:
    @wraps(make, assigned=("__name__", "__qualname__", "__doc__"))
    def hosted(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Widget:
        return host(make(*args, **kwargs))

    vars(hosted)["__signature__"] = signature(make).replace(return_annotation=host)
    return hosted


play = _hosted(table.play, TableWidget)
odds_explorer = _hosted(odds.odds_explorer, OddsWidget)
hand_explorer = _hosted(hand.hand_explorer, HandWidget)
bidding_atlas = _hosted(atlas.bidding_atlas, AtlasWidget)
score_pad = _hosted(pad.score_pad, PadWidget)
answer_key = _hosted(printout.answer_key, PanelWidget)
claim = _hosted(claims.claim, PanelWidget)
convergence = _hosted(dealing.convergence, PanelWidget)
course_map = _hosted(lessons.course_map, PanelWidget)
crib = _hosted(printout.crib, PanelWidget)
drill = _hosted(quiz.drill, PanelWidget)
duplicate = _hosted(offline.duplicate, PanelWidget)
exercise = _hosted(quiz.exercise, PanelWidget)
leaks_panel = _hosted(leaks.leaks_panel, PanelWidget)
one_card_explorer = _hosted(one_card.one_card_explorer, PanelWidget)
post_mortem = _hosted(real_cards.post_mortem, PanelWidget)
practice = _hosted(endless.practice, PanelWidget)
puzzles = _hosted(puzzle.puzzles, PanelWidget)
question = _hosted(own_question.question, PanelWidget)
real_deals = _hosted(printout.real_deals, PanelWidget)
review_panel = _hosted(reviewing.review_panel, PanelWidget)
rules_explorer = _hosted(variants.rules_explorer, PanelWidget)
season_page = _hosted(season.season_page, PanelWidget)
self_test = _hosted(papers.self_test, PanelWidget)
showdown = _hosted(poker.showdown, PanelWidget)
stage = _hosted(stages.stage, PanelWidget)
teach = _hosted(teacher.teach, PanelWidget)
worked_hand = _hosted(worked.worked_hand, PanelWidget)
worksheet = _hosted(printout.worksheet, PanelWidget)
