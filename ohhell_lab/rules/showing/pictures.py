"""The methods that a notebook calls to show a card, a hand, a view, a round or a game.

Each imports the drawing code only when it is called, so the rule book stands on its own.
"""

from typing import Any


def as_svg(shown: Any) -> str:
    from ...draw.notebook import picture

    return picture(shown)._repr_svg_()


def as_html(game: Any) -> str:
    from ...draw.notebook import score_sheet

    return score_sheet(game)


def in_words(shown: Any, printer: Any, _cycle: bool) -> None:
    from ...draw.notebook import description

    printer.text(description(shown))
