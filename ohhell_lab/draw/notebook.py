"""Cards, hands, rounds and games draw themselves in a notebook."""

from ..rules.cards import Card, Hand
from ..rules.game import Game
from ..rules.round import Round
from ..rules.view import Board, View
from . import cards
from .markup import Drawing, at, stacked, text
from .sheet import sheet
from .table import Scene, table


def seat_names(board: Board) -> list[str]:
    return [f"Seat {seat}" for seat in range(board.rules.players)]


def view_picture(view: View) -> Drawing:
    felt = table(Scene(view, seat_names(view), view.seat, foreheads=view.seen))
    return stacked(felt, cards.row(view.hand)) if view.hand else felt


def round_picture(played: Round) -> Drawing:
    """The table, and under it every hand face up."""
    names = seat_names(played)
    felt, hands = table(Scene(played, names)), []
    for name, hand in zip(names, played.hands, strict=True):
        if hand:
            row = cards.row(hand, width=(felt.width - 80) / 0.7)
            label, drawn = text(10, 38, name, 14, font_weight=700), at(70, 0, row.body, scale=0.7)
            hands.append(Drawing(felt.width, 68, f"{name} holds {row.description}.", label, drawn))
    return stacked(felt, *hands, gap=2)


def picture(shown: Card | Hand | View | Round) -> Drawing:
    if isinstance(shown, Card):
        return cards.single(shown, shown.name)
    if isinstance(shown, Hand):
        return cards.row(shown)
    return view_picture(shown) if isinstance(shown, View) else round_picture(shown)


def score_sheet(game: Game) -> str:
    return str(sheet(game, seat_names(game.round)))


def description(shown: View | Round | Game) -> str:
    return f"A game with totals {shown.totals}" if isinstance(shown, Game) else repr(picture(shown))
