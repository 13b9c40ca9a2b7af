"""Playing cards. Each is drawn about its centre, and needs no font for its suit."""

from collections.abc import Sequence
from functools import cache

from ..rules.cards import RANKS, Card, Suit
from .markup import Drawing, Markup, at, box, joined, tag, text

WIDTH, HEIGHT = 60, 84
FACE, EDGE, GOLD, SKIN, NAVY = "#fffefa", "#8b8f88", "#f2c14e", "#f7dcbc", "#27477d"
COLOUR = {
    Suit.SPADES: "#1b1d22",
    Suit.HEARTS: "#c4182c",
    Suit.DIAMONDS: "#c4182c",
    Suit.CLUBS: "#1b1d22",
}
_STEM = "Q1.5 8 4 10H-4Q-1.5 8"
SHAPE = {
    Suit.SPADES: f"M0-10C3-5 9-2 9 2.5A4.4 4.4 0 0 1 1 4.5{_STEM}-1 4.5"
    "A4.4 4.4 0 0 1-9 2.5C-9-2-3-5 0-10Z",
    Suit.HEARTS: "M0 10C-3 4-9.5 1-9.5-4A4.9 4.9 0 0 1 0-5.5A4.9 4.9 0 0 1 9.5-4C9.5 1 3 4 0 10Z",
    Suit.DIAMONDS: "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5Z",
    Suit.CLUBS: f"M-2.6-1.5A4.6 4.6 0 1 1 2.6-1.5A4.6 4.6 0 1 1 1 4{_STEM}-1 4"
    "A4.6 4.6 0 1 1-2.6-1.5Z",
}
# For each rank: the heights of the pairs of pips, and of the single ones between them.
PIPS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (-20, 20)),
    3: ((), (-22, 0, 22)),
    4: ((-20, 20), ()),
    5: ((-20, 20), (0,)),
    6: ((-22, 0, 22), ()),
    7: ((-22, 0, 22), (-11,)),
    8: ((-22, 0, 22), (-11, 11)),
    9: ((-24, -8, 8, 24), (0,)),
    10: ((-24, -8, 8, 24), (-16, 16)),
}
HATS = {
    11: "M-7-19Q-7-26 1-25Q8-25 7-19ZM3-24Q7-30 12-27Q8-26 6-22Z",
    12: "M-6-19L-7-25Q-3-21 0-28Q3-21 7-25L6-19Z",
    13: "M-6.5-19L-8-28L-4-23L0-29L4-23L8-28L6.5-19Z",
}
HAIR = {
    11: "M-7-20H7V-12H-7Z",
    12: "M-6-20H6Q10-12 9-6H-9Q-10-12-6-20Z",
    13: "M-7-20H7V-12Q6-5 0-3Q-6-5-7-12Z",
}


def pip(suit: Suit, x: float, y: float, size: float, upside_down: bool = False) -> Markup:
    scale = size / 20
    flip = -scale if upside_down else scale
    return tag("path", d=SHAPE[suit], transform=f"matrix({scale:g} 0 0 {flip:g} {x:g} {y:g})")


def _blank(fill: str = FACE, **style: object) -> Markup:
    return box(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, 5, fill=fill, **style)


def _both_ways(*half: object) -> Markup:
    return joined(*half, at(0, 0, *half, turn=180))


def _court(card: Card) -> Markup:
    figure = _both_ways(
        tag("path", d="M-13 0Q-13-8-5-9H5Q13-8 13 0Z"),
        tag("path", d="M-6-9L0-1L6-9Z", fill=GOLD),
        tag("path", d=HAIR[card.rank], fill="#aab0b8" if card.rank == 13 else "#7a4a21"),
        tag("ellipse", cy=-15, rx=4.8, ry=5.6, fill=SKIN),
        tag("path", d="M-2-16v.1M2-16v.1M-1.3-12.5q1.3 .9 2.6 0", **_PEN),
        tag("path", d=HATS[card.rank], fill=NAVY if card.rank == 11 else "#dea41c"),
    )
    return joined(box(-14, -32, 28, 64, 2, fill="#fbf1d5", stroke="#cdb36b"), figure)


_PEN = {"stroke": "#3b2a1a", "stroke_linecap": "round", "fill": "none"}


@cache
def face(card: Card) -> Markup:
    narrow = {"textLength": 14, "lengthAdjust": "spacingAndGlyphs"} if card.rank == 10 else {}
    index = text(-21, -26.5, RANKS[card.rank], 14, "middle", font_weight=700, **narrow)
    if card.rank == 14:
        middle = pip(card.suit, 0, 0, 32)
    elif card.rank in HATS:
        middle = _court(card)
    else:
        pairs, singles = PIPS[card.rank]
        spots = [(x, y) for y in pairs for x in (-7.5, 7.5)] + [(0, y) for y in singles]
        size = 15 if card.rank < 4 else 12 if card.rank < 7 else 10.5
        middle = joined(pip(card.suit, x, y, size, y > 0) for x, y in spots)
    corners = _both_ways(index, pip(card.suit, -21.5, -18.5, 9.5))
    return tag(
        "g", _blank(stroke=EDGE), middle, corners, fill=COLOUR[card.suit], class_=card.suit.word
    )


def any_small(suit: Suit) -> Markup:
    """An x: any small card of the suit."""
    index = text(-21, -26.5, "x", 14, "middle", font_weight=700)
    corners = _both_ways(index, pip(suit, -21.5, -18.5, 9.5))
    middle = tag("g", pip(suit, 0, 0, 24), opacity=0.25)
    return tag("g", _blank(stroke=EDGE), middle, corners, fill=COLOUR[suit], class_=suit.word)


BACK = joined(
    _blank(stroke=EDGE),
    box(-26, -38, 52, 76, 3, fill="#9c2332"),
    tag("path", d="M0-32L20 0L0 32L-20 0ZM0-16L10 0L0 16L-10 0Z", fill="none", stroke="#f0cf8f"),
)
WINNING = box(-33, -45, 66, 90, 7, fill=GOLD)


def chip(card: Card) -> Markup:
    """A card as small as can be read: 30 by 20."""
    return tag(
        "g",
        box(-15, -10, 30, 20, 3, fill=FACE),
        text(2, 4.5, RANKS[card.rank], 12, "end", font_weight=700),
        pip(card.suit, 8, 0, 10),
        fill=COLOUR[card.suit],
        class_=card.suit.word,
    )


def chips(cards: Sequence[Card]) -> Drawing:
    """A row of them, outlined so that they show on white."""
    edge = box(-15, -10, 30, 20, 3, fill="none", stroke=EDGE)
    drawn = (at(16 + 33 * n, 11, chip(card), edge) for n, card in enumerate(cards))
    return Drawing(max(33 * len(cards), 1), 22, spoken(cards), drawn)


def spoken(cards: Sequence[Card | Suit]) -> str:
    names = (c.name if isinstance(c, Card) else f"any small card in {c.word}" for c in cards)
    return ", ".join(names) or "no cards"


def single(card: Card | None, description: str = "") -> Drawing:
    """One card, or the back of one."""
    drawn = BACK if card is None else face(card)
    return Drawing(WIDTH + 2, HEIGHT + 2, description, at(WIDTH / 2 + 1, HEIGHT / 2 + 1, drawn))


@cache
def alone(card: Card | None) -> Markup:
    """The same, ready for a page."""
    return single(card).svg()


def row(cards: Sequence[Card | Suit], captions: Sequence[str] = (), width: float = 760) -> Drawing:
    """Cards side by side, overlapping if they must. A suit is drawn as an x."""
    faces = (face(card) if isinstance(card, Card) else any_small(card) for card in cards)
    step = min(WIDTH + (18 if captions else 6), (width - WIDTH - 16) / max(len(cards) - 1, 1))
    xs = [WIDTH / 2 + 8 + n * step for n in range(len(cards))]
    return Drawing(
        xs[-1] + WIDTH / 2 + 8 if xs else WIDTH,
        HEIGHT + (32 if captions else 12),
        spoken(cards),
        (at(x, HEIGHT / 2 + 6, drawn) for x, drawn in zip(xs, faces, strict=True)),
        (text(x, HEIGHT + 23, words, 12, "middle") for x, words in zip(xs, captions, strict=False)),
    )
