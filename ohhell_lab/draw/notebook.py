"""Cards, hands, rounds and games draw themselves in a notebook."""

import sys
from typing import Any

from ..rules.board import Board
from ..rules.cards import Card, Hand
from ..rules.game import Game
from ..rules.round import Round
from ..rules.view import View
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


def register() -> None:
    """Tell IPython how to show our objects, if we are running inside it."""
    ipython: Any = sys.modules.get("IPython")
    if ipython is None or (shell := ipython.get_ipython()) is None:
        return
    formatters = shell.display_formatter.formatters
    svg, plain = formatters["image/svg+xml"], formatters["text/plain"]
    svg.for_type(Card, lambda card: cards.single(card, card.name)._repr_svg_())
    svg.for_type(Hand, lambda hand: cards.row(hand)._repr_svg_())
    svg.for_type(View, lambda view: view_picture(view)._repr_svg_())
    svg.for_type(Round, lambda played: round_picture(played)._repr_svg_())
    formatters["text/html"].for_type(Game, lambda game: str(sheet(game, seat_names(game.round))))
    plain.for_type(View, lambda view, out, _: out.text(repr(view_picture(view))))
    plain.for_type(Round, lambda played, out, _: out.text(repr(round_picture(played))))
    plain.for_type(Game, lambda game, out, _: out.text(f"A game with totals {game.totals}"))
