"""The exact chance of every card in a one-card round."""

from fractions import Fraction

from ...course.cases import THRESHOLD
from ...draw import cards
from ...draw.charts import shade
from ...draw.markup import Drawing, Markup, at, box, joined, note, stacked, tag, text
from ...odds.one_card.chance import one_card_odds
from ...rules.cards import DECK, SUITS, Card, Hand
from ...rules.house import CLASSIC
from ...rules.reading.limits import MAX_PLAYERS
from ...rules.reading.spelling import card
from ..controls import button, group, pressed, remark, select, slider
from ..part import Panel
from ..picker import chip_picture

FIRST = "These figures hold for the first bidder, who leads, and has heard nothing."
LATER = (
    "These figures hold only until somebody bids, and whoever leads bids before you. After a bid "
    "of 1 a small trump is worth far less, and after a 0 it is worth more: see lesson 13."
)


class OneCardExplorer(Panel):
    title = "One-card odds"

    def __init__(self) -> None:
        super().__init__()
        self.form |= {"players": "4", "upcard": "5♠", "seat": "0"}
        self.chosen = card("Q♠")
        self.on_edit("")

    def on_edit(self, field: str) -> None:
        turned, rules = (
            card(self.form["upcard"]),
            CLASSIC.replace(players=int(self.form["players"]), peak=1),
        )
        self.chances = {
            held: one_card_odds(held, turned, int(self.form["seat"]), rules=rules)
            for held in DECK
            if held != turned
        }

    def on_card(self, name: str) -> None:
        self.chosen = card(name)

    def render(self) -> Markup:
        turned = {str(c): str(c) for c in Hand(DECK) if c.suit == SUITS[0]}
        return joined(
            group(
                slider(self.form, "players", "Players", 2, MAX_PLAYERS),
                select(self.form, "upcard", "Turned card", turned),
                select(self.form, "seat", "The lead", {"0": "You lead", "1": "Another leads"}),
                kind="oh-grid oh-thirds",
            ),
            group(
                map(self._square, Hand(DECK)), kind="oh-picker", role="group", aria_label="Cards"
            ),
            tag("p", self.announcement(), class_="oh-reading"),
            remark(FIRST if self.form["seat"] == "0" else LATER),
            tag(
                "p",
                "The chance of winning, in per cent, by exact counting. ★ marks a card that is "
                "worth a bid of 1 if you have heard no bid.",
                class_="oh-small",
            ),
        )

    def _square(self, held: Card) -> Markup:
        chance = self.chances.get(held)
        fill, ink = shade(float(chance or 0))
        figure = tag("span", _figure(chance), style=f"background:{fill};color:{ink}")
        return button(
            [chip_picture(held), figure],
            "card",
            held,
            class_="oh-chip oh-odds",
            aria_label=f"{held.name}: {_figure(chance)}",
            aria_pressed=pressed(held == self.chosen),
        )

    def announcement(self) -> str:
        if (chance := self.chances.get(self.chosen)) is None:
            return f"The {self.chosen} is the turned card, so nobody holds it."
        one, zero = float(11 * chance), float(10 * (1 - chance))
        return (
            f"The {self.chosen} wins {float(chance):.2%} of the time. On average a bid of 1 scores "
            f"{one:.2f}, and a bid of 0 scores {zero:.2f}."
        )

    def picture(self) -> Drawing:
        """Without the figures, which the lesson asks the learner to work out first."""
        squares = (
            at(
                34 + 54 * (n % 13),
                16 + 44 * (n // 13),
                box(-25, -13, 50, 41, 4, fill="#eef7f2"),
                cards.chip(held),
                text(0, 23, "?", 12, "middle"),
            )
            for n, held in enumerate(Hand(DECK))
        )
        words = note("Every card’s exact chance, before anybody has bid.", 720, 13)
        return stacked(Drawing(720, 180, "All 52 cards.", squares), words)


def _figure(chance: Fraction | None) -> str:
    if chance is None:
        return "up"
    star = "★" if chance > THRESHOLD else ""
    return f"{star}{100 * float(chance):.0f}"


def one_card_explorer() -> OneCardExplorer:
    """Every card's exact chance of winning a one-card round."""
    return OneCardExplorer()
