"""What both the teacher and the pupils are shown."""

from collections.abc import Sequence

from ...draw import cards
from ...draw.markup import Drawing, Markup
from ...draw.table import Scene
from ...rules.cards import Card
from ...rules.showing.words import NAMES
from ...rules.view import View
from ..controls import felt, group


def polled(view: View, narrow: bool) -> Markup:
    names = list(NAMES[: view.rules.players - 1])
    names.insert(view.seat, "You")
    return felt(Scene(view, names, view.seat, foreheads=view.seen), narrow)


def held(view: View) -> Markup:
    hand = cards.row(view.hand) if view.hand else cards.single(None, "A card held blind")
    return group(hand.svg(), kind="oh-line oh-centre")


def trick(played: Sequence[Card], won: bool) -> Drawing:
    return cards.row(played, ("You " + ("win" if won else "lose"), *NAMES))
