"""Card memory: what is gone, who is void, and who probably holds what."""

from collections import Counter
from collections.abc import Sequence

from ...bots.hidden import unseen_cards
from ...draw.markup import Markup, classes, joined, tag
from ...draw.paper import grid
from ...odds.holdings import Holdings, key_cards
from ...odds.intervals import Z95
from ...rules.cards import DECK, SUITS, Hand
from ...rules.showing.words import percentage
from ...rules.view import View
from ..controls import group
from ..picker import chip_picture
from ..positions import copyable


def memory_aid(view: View, names: Sequence[str], holdings: Holdings | None) -> Markup:
    unseen, gone = unseen_cards(view), Counter([view.set_aside, *(card for _, card in view.plays)])
    chips = (
        tag(
            "span",
            chip_picture(card),
            view.decks > 1 and unseen[card] > 0 and f"×{unseen[card]}",
            class_=classes("oh-chip", oh_gone=gone[card] == view.decks, oh_mine=card in view.hand),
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
    if view.dealer_shows and view.seat != view.dealer:
        voids.append(f"{names[view.dealer]} still holds the turned {view.dealer_shows}.")
    waiting = "Dealing…" if view.turn == view.seat else "On your turn: who probably holds what."
    key = "Struck out: played or set aside. Ringed: in your hand. The rest are unseen."
    return joined(
        group(chips, kind="oh-picker"),
        tag("p", " ".join(voids) or "Nobody else has shown a void yet."),
        tag("p", key, class_="oh-small"),
        _chances(holdings, names) if holdings else tag("p", waiting, class_="oh-small"),
        copyable(view),
    )


def _chances(found: Holdings, names: Sequence[str]) -> Markup:
    view, keys = found.view, key_cards(found.view)
    trump = [view.trump] if view.trump else []
    sides = [suit for suit in SUITS if suit not in trump]

    def figures(seat: int) -> list[tuple[float, float]]:
        voids = ((1 - has, error) for has, error in (found.has(seat, suit) for suit in sides))
        trumps = (found.has(seat, suit) for suit in trump)
        return [*trumps, *(found.holds(seat, card) for card in keys), *voids]

    rows = {names[seat]: figures(seat) for seat in view.bidding_order if seat != view.seat}
    head = ["Holds", *("A trump" for _ in trump), *keys, *(f"No {suit}" for suit in sides)]
    cells = ([name, *(percentage(c, not e) for c, e in row)] for name, row in rows.items())
    reach = 100 * Z95 * max(error for row in rows.values() for _, error in row)
    method = (
        f"From {len(found.family):,} deals that fit the bids and the play, against "
        f"{found.seating.against}. Each is within {reach:.0f} points (95%). {found.remark}"
    )
    table = grid(head, cells, class_="oh-list")
    return joined(
        group(table, kind="oh-scroll", tabindex=0, role="group", aria_label="Who holds what"),
        tag("p", method.strip(), class_="oh-small"),
    )
