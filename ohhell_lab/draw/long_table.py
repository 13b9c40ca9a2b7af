"""A table in little room: the seats go down both sides, with each one's card in the middle.

However many play, it is about as high as it is wide, so a small phone can show it nearly full size.
"""

from math import ceil

from . import cards
from .markup import Drawing, Markup, at, box, fitted_text, joined, tag, text, text_width
from .seating import SeatingLayout
from .table import (
    DEALER,
    FELT,
    GOLD,
    HEADING,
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
MOST_WITH_TWO_LINES = 12  # players. Past that, each one's plate has a single line
WIDTH = 340
SEATS_HEIGHT = 210  # at most
PLATE_WIDTH = 130
BID_SIZE = 14.5
BID_LETTERS = 15  # that fit on a line of their own


def long_table(scene: Scene) -> Drawing:
    players = scene.board.rules.players
    plan = _layout(players)
    seats = [(scene.bottom + n) % players for n in range(players)]
    felt = joined(
        box(110, 2, WIDTH - 220, plan.height - 6, 20, fill=FELT, stroke=WOOD, stroke_width=4),
        (at(*plan.plates[n], _plate(scene, seat)) for n, seat in enumerate(seats)),
        (_in_front(scene, seat, plan, n) for n, seat in enumerate(seats)),
    )
    height = HEADING + plan.height
    body = tag("g", heading(scene), at(0, HEADING, felt), fill=WHITE)
    return Drawing(WIDTH, height, describe(scene), box(0, 0, WIDTH, height, 12, fill=ROOM), body)


def _layout(players: int) -> SeatingLayout:
    """Clockwise from the bottom left: up that side, and down the other."""
    rows = ceil(players / 2)
    step = min(48, SEATS_HEIGHT / rows)
    heights = [4 + (row + 0.5) * step for row in range(rows)]
    spots = [*((-1, y) for y in reversed(heights)), *((1, y) for y in heights)][:players]
    plates = [(WIDTH / 2 + side * (WIDTH - PLATE_WIDTH - 4) / 2, y) for side, y in spots]
    played = [(WIDTH / 2 + side * 19, y) for side, y in spots]
    scale = 1.1 if players <= MOST_WITH_TWO_LINES else 0.95
    return SeatingLayout(WIDTH, rows * step + 10, PLATE_WIDTH, scale, plates, played)


def _plate(scene: Scene, seat: int) -> Markup:
    moving, half = scene.to_move(seat), PLATE_WIDTH / 2
    two_lines = scene.board.rules.players <= MOST_WITH_TWO_LINES
    top, line = (-16.5, -3) if two_lines else (-10, 5)  # where the plate and the name's line are
    standing = scene.standing(seat, brief=not two_lines or len(scene.standing(seat)) > BID_LETTERS)
    if two_lines:
        bid = text(4 - half, 12.5, standing, BID_SIZE, class_="oh-standing")
        beside_the_name = text(half - 4, line, scene.total(seat), 13, "end")
        taken = text_width(scene.total(seat), 13)
    else:  # the totals are left to the score sheet
        bid = Markup()
        beside_the_name = text(half - 4, line, standing, BID_SIZE, "end", class_="oh-standing")
        taken = 0.8 * text_width(standing, BID_SIZE)  # which is a guess for bold letters
    note_x = -10 if two_lines else -half  # clear of the bid
    deals = seat == scene.board.dealer
    left = 4 - half + 10 * moving + 16 * deals
    plate = tag(
        "g",
        tag("title", scene.names[seat]),
        box(-half, top, PLATE_WIDTH, -2 * top, 6, fill=GOLD if moving else PLATE, stroke=SOFT),
        moving and tag("path", d=f"M{4 - half} {line - 10}l7 5l-7 5z"),
        fitted_text(left, line, scene.names[seat], 13, half - 7 - left - taken, font_weight=700),
        beside_the_name,
        bid,
        fill=PLATE if moving else WHITE,
    )
    return joined(
        plate,
        deals and at(left - 9, line - 4.5, DEALER, scale=0.65),
        seat in scene.notes and at(note_x, top, note_badge(scene.notes[seat]), scale=0.75),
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
        return at(*plan.cards[spot], faded, scale=0.9 * plan.card_scale, turn=-6)
    return Markup()
