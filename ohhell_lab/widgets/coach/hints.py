"""Advice, and the memory aid, as HTML."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from ...bots.hidden import unseen_cards
from ...draw.charts import percentage
from ...draw.markup import Markup, joined, tag
from ...odds.advice import Advice
from ...odds.trust import Z95
from ...rules.board import Move
from ...rules.cards import DECK, SUITS, Hand
from ...rules.view import View
from ..controls import group
from ..picker import chip_picture


def advice_list(advice: Advice, marks: dict[Move, str] | None = None) -> Markup:
    """Every legal move, best first. `marks` adds a label to some, such as 'your move'."""
    rows = (
        tag(
            "li",
            tag("b", "★ " * option.best, "Bid " * isinstance(option.move, int), option.move),
            tag(
                "span",
                tag("span", class_="oh-meter", style=f"--share:{option.chance:.0%}"),
                f"{percentage(option.chance)} ± {ceil(100 * Z95 * option.error)}, ",
                f"{option.points:.1f} points".replace("-", "−"),
            ),
            tag(
                "span", (m := (marks or {}).get(option.move)) and tag("b", f"{m}. "), option.reason
            ),
        )
        for option in advice.options
    )
    method = f"Chance of making the bid (± is a 95% interval), and average points. {advice.method}"
    return joined(
        tag("p", tag("b", advice.verdict)),
        tag("ul", rows, class_="oh-advice"),
        tag("p", method, class_="oh-small"),
    )


def memory_aid(view: View, names: Sequence[str]) -> Markup:
    """Which cards are gone, and who has shown a void."""
    unseen, gone = unseen_cards(view), Counter([view.upcard, *(card for _, card in view.plays)])
    chips = (
        tag(
            "span",
            chip_picture(card),
            view.decks > 1 and unseen[card] > 0 and f"×{unseen[card]}",
            class_="oh-chip"
            + " oh-gone" * (gone[card] == view.decks)
            + " oh-mine" * (card in view.hand),
            role="img",
            aria_label=f"{card.name}: {gone[card]} gone, {unseen[card]} unseen",
        )
        for card in Hand(DECK)
    )
    voids = [
        f"{name}: no {' or '.join(suit.word for suit in SUITS if suit in view.voids(seat))}."
        for seat, name in enumerate(names)
        if seat != view.seat and view.voids(seat)
    ]
    key = "Struck out: played or turned up. Ringed: in your hand. The rest are unseen."
    return joined(
        group(chips, kind="oh-picker"),
        tag("p", " ".join(voids) or "Nobody else has shown a void yet."),
        tag("p", key, class_="oh-small"),
    )
