"""A big table on a phone: the seats go down both sides, with each one's card in the middle."""

from math import ceil

from . import cards
from .markup import Drawing, Markup, at, box, fitted_text, joined, tag, text, text_width
from .seating import SeatingLayout
from .table import (
    DEALER,
    FELT,
    GOLD,
    PLATE,
    ROOM,
    SOFT,
    WHITE,
    WOOD,
    Scene,
    describe,
    heading,
    note_badge,
    played_card,
)

FEWEST_PLAYERS = 8  # a smaller table fits on a phone as it is
WIDTH, HEADING, PLATE_WIDTH, PLATE_HEIGHT = 340, 88, 112, 32


def long_table(scene: Scene) -> Drawing:
    players = scene.board.rules.players
    plan = _layout(players)
    seats = [(scene.bottom + n) % players for n in range(players)]
    felt = joined(
        box(90, 0, WIDTH - 180, plan.height - 4, 26, fill=FELT, stroke=WOOD, stroke_width=6),
        (at(*plan.plates[n], _plate(scene, seat)) for n, seat in enumerate(seats)),
        (_in_front(scene, seat, plan, n) for n, seat in enumerate(seats)),
    )
    height = HEADING + plan.height
    body = tag("g", heading(scene), at(0, HEADING, felt), fill=WHITE)
    return Drawing(WIDTH, height, describe(scene), box(0, 0, WIDTH, height, 12, fill=ROOM), body)


def _layout(players: int) -> SeatingLayout:
    """Clockwise from the bottom left: up that side, and down the other."""
    rows = ceil(players / 2)
    step = min(48, 350 / rows)
    heights = [6 + (row + 0.5) * step for row in range(rows)]
    spots = [*((-1, y) for y in reversed(heights)), *((1, y) for y in heights)][:players]
    plates = [(WIDTH / 2 + side * (WIDTH - PLATE_WIDTH - 8) / 2, y) for side, y in spots]
    played = [(WIDTH / 2 + side * 26, y) for side, y in spots]
    return SeatingLayout(WIDTH, rows * step + 16, PLATE_WIDTH, 1.4, plates, played)


def _plate(scene: Scene, seat: int) -> Markup:
    moving, total, half = scene.to_move(seat), scene.total(seat), PLATE_WIDTH / 2
    left = (16 if moving else 5) - half
    room = half - 8 - left - text_width(total, 12)
    plate = tag(
        "g",
        tag("title", scene.names[seat]),
        box(-half, -16, PLATE_WIDTH, PLATE_HEIGHT, 7, fill=GOLD if moving else PLATE, stroke=SOFT),
        moving and tag("path", d=f"M{5 - half} -12l7 5l-7 5z"),
        fitted_text(left, -2, scene.names[seat], 13, room, font_weight=700),
        text(half - 5, -2, total, 12, "end"),
        text(5 - half, 12, scene.standing(seat), 12),
        fill=PLATE if moving else WHITE,
    )
    return joined(
        plate,
        seat == scene.board.dealer and at(half - 7, 8, DEALER, scale=0.7),
        seat in scene.notes and at(half - 56, -13, note_badge(scene.notes[seat]), scale=0.85),
    )


def _in_front(scene: Scene, seat: int, plan: SeatingLayout, spot: int) -> Markup:
    if card := dict(scene.trick).get(seat):
        ring = seat == scene.taker and box(-17.5, -12.5, 35, 25, 5, fill=GOLD)
        led = seat == scene.trick[0].seat and box(-10, 8, 20, 3.5, 1, fill=cards.NAVY)
        return played_card(scene, seat, plan, joined(ring, cards.chip(card), led))
    if scene.foreheads:
        shown = scene.foreheads[seat]
        held = cards.chip(shown) if shown else box(-15, -10, 30, 20, 3, fill="#9c2332")
        faded = tag("g", held, opacity=None if scene.board.bidding else 0.45)
        return at(*plan.cards[spot], faded, scale=1.25, turn=-6)
    return Markup()
