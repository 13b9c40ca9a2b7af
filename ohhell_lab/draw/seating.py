"""Where the seats go round the table, for any number of players, on a wide or a narrow screen."""

from dataclasses import dataclass
from math import ceil

from .cards import HEIGHT, WIDTH

Point = tuple[float, float]
MARGIN, PLATE_HEIGHT = 20, 44


@dataclass(frozen=True)
class SeatingLayout:
    """The size of the table's picture, and where each name plate and played card goes."""

    width: float
    height: float
    plate_width: float
    card_scale: float
    plates: list[Point]  # centres, clockwise from the bottom seat
    cards: list[Point]  # where each of those seats plays


def layout(players: int, narrow: bool) -> SeatingLayout:
    width, plate = (340, 88) if narrow else (660, 122)
    scale = 0.72 if narrow or players > 10 else 1.0 if players <= 5 else 0.84
    beside, side, top = _rows(players - 1, narrow)
    reach = PLATE_HEIGHT / 2 + 10 + HEIGHT * scale / 2
    top_y = MARGIN + PLATE_HEIGHT / 2
    side_x = (4 if narrow else 8) + plate / 2
    # A long row reaches into the corners, so the side seats must keep clear of its cards.
    band = top_y + reach + HEIGHT * scale / 2 + 8
    above = band if top > (1 if narrow else 2) else 50
    below = band if beside else 50
    height = max(2 * band + 4, above + side * max(HEIGHT * scale + 8, 66) + below)
    bottom_y = height - 8 - PLATE_HEIGHT / 2
    # At a small table the cards meet in the middle.
    inward = plate / 2 + (4 if narrow else 8) + WIDTH * scale / 2
    if side == 1 and top <= 1 and not narrow:
        inward = width / 2 - side_x - WIDTH * scale - 18

    def across(seats: int) -> list[float]:
        step = min((width - 12) / max(seats, 1), plate + 36)
        return [width / 2 + (n - (seats - 1) / 2) * step for n in range(seats)]

    downs = [above + (n + 0.5) * (height - above - below) / side for n in range(side)]
    bottom = [((x, bottom_y), (x, bottom_y - reach - 6)) for x in across(2 * beside + 1)]
    spots = [
        *bottom[beside::-1],
        *(((side_x, y), (side_x + inward, y)) for y in reversed(downs)),
        *(((x, top_y), (x, top_y + reach)) for x in across(top)),
        *(((width - side_x, y), (width - side_x - inward, y)) for y in downs),
        *bottom[:beside:-1],
    ]
    return SeatingLayout(width, height, plate, scale, [s[0] for s in spots], [s[1] for s in spots])


def _rows(others: int, narrow: bool) -> tuple[int, int, int]:
    """How many sit on each side of the bottom seat, down each side, and along the top."""
    if narrow:
        beside = int(others > 10)
        longest = 3 if others > 5 else 1
    else:
        beside = 2 if others > 13 else int(others > 9)
        longest = 5 if others > 7 else 3
    rest = others - 2 * beside
    side = max(ceil((rest - longest) / 2), int(others > 1))
    return beside, side, rest - 2 * side
