"""The poker showdown that ends a Broad Street night."""

from collections.abc import Callable, Iterable

from ...club.pad import ScorePad
from ...club.poker import Showdown
from ...draw import showdown as drawn
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.pad import pot_words
from ...rules.reading.limits import MAX_PLAYERS
from ...rules.reading.names import player_names
from ...rules.showing.words import count
from ..controls import button, group, stamp, submitting, textbox
from ..part import Panel, Part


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


class ShowdownTable(Part):
    """The showdown of one pad."""

    def __init__(self, pad: Callable[[], ScorePad], real_cards: bool, once: bool = False) -> None:
        """Where every player has this button, it is dealt `once`, or a loser would deal again."""
        super().__init__()
        self._once = once
        self._pad, self._real_cards, self._typing_hands = pad, real_cards, False
        self.form |= {f"hand{n}": "" for n in range(MAX_PLAYERS)}

    def render(self) -> Markup:
        dealt = self._pad().night.showdown
        offer = "Everyone puts in a make-believe dollar, and gets seven cards face up."
        label, kind = ("Deal it again", "") if dealt else ("Deal the showdown", "oh-main")
        return group(
            tag("h3", "The poker showdown"),
            dealt_out(dealt) if dealt else tag("p", offer),
            group(
                not (dealt and self._once) and button(label, "show_down", "", kind, stamp(dealt)),
                self._real_cards and button("We dealt real cards", "type_hands"),
            ),
            self._typing_hands and self._hands(),
            self.alert(),
            kind="oh-drawer",
        )

    def _hands(self) -> Markup:
        seated = enumerate(self._pad().night.seated)
        hands = (textbox(self.form, f"hand{n}", name, "AS KH 10D 7C 7S") for n, name in seated)
        return submitting(
            "show_down",
            tag("p", "Type the winner’s cards, or everybody’s to have them judged."),
            group(hands, kind="oh-grid"),
            group(button("Judge these hands", "show_down", "typed", "oh-main")),
        )

    def on_type_hands(self, _: str) -> None:
        self._typing_hands = not self._typing_hands

    def on_show_down(self, how: str) -> None:
        seated = enumerate(self._pad().night.seated)
        typed = {name: self.form[f"hand{n}"].strip() for n, name in seated} if how else None
        self._pad().show_down(typed)
        self._typing_hands = False


class ShowdownPanel(Panel):
    title = "Poker showdown"

    def __init__(self, showdown: Showdown) -> None:
        super().__init__()
        self.showdown = showdown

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
    return ShowdownPanel(Showdown.deal(player_names(names), decks, seed))
