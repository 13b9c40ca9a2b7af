"""The poker showdown that ends a Broad Street night."""

from collections.abc import Iterable

from ...club.poker import Showdown
from ...draw import showdown as drawn
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.pad import pot_words
from ...rules.errors import count
from ..controls import button, group
from ..panel import Panel


def dealt_out(showdown: Showdown) -> Markup:
    small = (
        f"The best five of each hand are boxed. {count(showdown.decks, 'deck')}. "
        "The pot is make-believe."
    )
    return joined(
        tag("p", tag("b", pot_words(showdown)), class_="oh-right"),
        group((seat.svg() for seat in drawn.seats(showdown)), kind="oh-columns oh-tight"),
        tag("p", small, class_="oh-small"),
    )


class ShowdownPanel(Panel):
    title = "Poker showdown"

    def __init__(self, showdown: Showdown) -> None:
        super().__init__()
        self.showdown = showdown
        self.refresh()

    def render(self) -> Markup:
        again = group(button("Deal again", "deal", kind="oh-main"))
        return joined(again, self.alert(), dealt_out(self.showdown))

    def picture(self) -> Drawing:
        table = drawn.table(self.showdown)
        return stacked(note(pot_words(self.showdown), table.width), table)

    def announcement(self) -> str:
        return pot_words(self.showdown)

    def on_deal(self, _: str) -> None:
        self.showdown = Showdown.deal(self.showdown.hands, self.showdown.decks)


def showdown(names: Iterable[str], seed: int | None = None, *, decks: int = 1) -> ShowdownPanel:
    """Seven cards face up to each. Decks are added if the table needs them."""
    return ShowdownPanel(Showdown.deal(names, decks, seed))
