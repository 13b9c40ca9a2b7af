"""What both the teacher and the pupils are shown."""

from collections.abc import Sequence

from ...course.cases import NAMES
from ...draw import cards
from ...draw.markup import Drawing, Markup
from ...draw.table import Scene, table
from ...rules.cards import Card
from ...rules.view import View
from ..controls import group, responsive


def felt(view: View) -> Markup:
    names = list(NAMES[:3])
    names.insert(view.seat, "You")
    scene = Scene(view, names, view.seat)
    return group(responsive(table(scene), table(scene, narrow=True)), kind="oh-felt")


def held(view: View) -> Markup:
    return group(cards.row(view.hand).svg(), kind="oh-line oh-centre")


def trick(played: Sequence[Card], won: bool) -> Drawing:
    return cards.row(played, ("You " + ("win" if won else "lose"), *NAMES))
