"""Oh Hell Lab: learn, study and teach the card game Oh Hell.

>>> import ohhell_lab as oh
>>> oh.CLASSIC.scoring.points(bid=3, won=3)
13
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .club.pad import ScorePad
from .club.poker import poker_hand
from .draw import notebook as _notebook
from .draw import pad as _pad  # noqa: F401  (it lets a ScorePad draw itself)
from .rules.cards import DECK, Card, Hand, Suit
from .rules.errors import CardError, IllegalMove, OhHellError
from .rules.game import Game
from .rules.house import BROAD_STREET, CLASSIC, Rules
from .rules.round import Round
from .rules.scoring import SCORINGS, Scoring
from .rules.spelling import card, hand
from .rules.view import View
from .storage.files import FileError
from .storage.games import load

if TYPE_CHECKING:
    from .bots.bot import bot
    from .classroom.room import Classroom
    from .club.season import Season, season
    from .club.sheets.read import read_scores
    from .course.guide import guide
    from .draw.figures import chart
    from .draw.season import season_chart
    from .odds.advice import advise
    from .odds.exact import one_card_odds, trump_length_odds, void_odds
    from .odds.hands import hand_odds
    from .odds.matches import match
    from .odds.reviews import review
    from .odds.simulation import simulate
    from .odds.tricks import trick_odds
    from .odds.worth import card_odds
    from .widgets.classroom.offline import duplicate
    from .widgets.classroom.teacher import teach
    from .widgets.club.panel import score_pad
    from .widgets.club.showdown import showdown
    from .widgets.coach.post_mortem import post_mortem
    from .widgets.coach.reviewing import review_panel
    from .widgets.hand_explorer import hand_explorer
    from .widgets.lessons.claim import claim
    from .widgets.lessons.convergence import convergence
    from .widgets.lessons.course_map import course_map
    from .widgets.lessons.one_card import one_card_explorer
    from .widgets.lessons.puzzle import puzzles
    from .widgets.lessons.quiz import drill, exercise
    from .widgets.lessons.rules_explorer import rules_explorer
    from .widgets.odds_explorer import odds_explorer
    from .widgets.printout import answer_key, crib, real_deals, worksheet
    from .widgets.table.panel import play

# These need NumPy or the widgets, so each is imported when it is first used.
_LATER = {
    "Classroom": "classroom.room",
    "Season": "club.season",
    "advise": "odds.advice",
    "answer_key": "widgets.printout",
    "bot": "bots.bot",
    "card_odds": "odds.worth",
    "chart": "draw.figures",
    "claim": "widgets.lessons.claim",
    "convergence": "widgets.lessons.convergence",
    "course_map": "widgets.lessons.course_map",
    "crib": "widgets.printout",
    "drill": "widgets.lessons.quiz",
    "duplicate": "widgets.classroom.offline",
    "exercise": "widgets.lessons.quiz",
    "guide": "course.guide",
    "hand_explorer": "widgets.hand_explorer",
    "hand_odds": "odds.hands",
    "match": "odds.matches",
    "odds_explorer": "widgets.odds_explorer",
    "one_card_explorer": "widgets.lessons.one_card",
    "one_card_odds": "odds.exact",
    "play": "widgets.table.panel",
    "post_mortem": "widgets.coach.post_mortem",
    "puzzles": "widgets.lessons.puzzle",
    "read_scores": "club.sheets.read",
    "real_deals": "widgets.printout",
    "review": "odds.reviews",
    "review_panel": "widgets.coach.reviewing",
    "rules_explorer": "widgets.lessons.rules_explorer",
    "score_pad": "widgets.club.panel",
    "season": "club.season",
    "season_chart": "draw.season",
    "showdown": "widgets.club.showdown",
    "simulate": "odds.simulation",
    "teach": "widgets.classroom.teacher",
    "trick_odds": "odds.tricks",
    "trump_length_odds": "odds.exact",
    "void_odds": "odds.exact",
    "worksheet": "widgets.printout",
}

__version__ = "0.1.0"
__all__ = [
    "BROAD_STREET",
    "CLASSIC",
    "DECK",
    "SCORINGS",
    "Card",
    "CardError",
    "Classroom",
    "FileError",
    "Game",
    "Hand",
    "IllegalMove",
    "OhHellError",
    "Round",
    "Rules",
    "ScorePad",
    "Scoring",
    "Season",
    "Suit",
    "View",
    "advise",
    "answer_key",
    "bot",
    "card",
    "card_odds",
    "chart",
    "claim",
    "convergence",
    "course_map",
    "crib",
    "drill",
    "duplicate",
    "exercise",
    "guide",
    "hand",
    "hand_explorer",
    "hand_odds",
    "load",
    "match",
    "odds_explorer",
    "one_card_explorer",
    "one_card_odds",
    "play",
    "poker_hand",
    "post_mortem",
    "puzzles",
    "read_scores",
    "real_deals",
    "review",
    "review_panel",
    "rules_explorer",
    "score_pad",
    "season",
    "season_chart",
    "showdown",
    "simulate",
    "teach",
    "trick_odds",
    "trump_length_odds",
    "void_odds",
    "worksheet",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_LATER[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


_notebook.register()
