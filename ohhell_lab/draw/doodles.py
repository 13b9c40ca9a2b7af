"""What gets drawn on a pad when the game is over. Each is about 90 wide, around its centre."""

from ..club.night import Doodle
from .markup import Markup, tag

INKS = {"blue": "#1d3f9e", "black": "#22232a", "red": "#b3161f", "green": "#0f6132"}
STROKES = {
    "plane": (
        "M-34 1Q-10-6 14-6Q30-5 42 2Q24 7-2 7Q-22 7-34 5Z"  # body
        "M-33 0L-38-16L-30-15L-19-3M-30 4L-39 12L-31 12L-22 6"  # tail
        "M6-6Q13-15 24-4M15-10L16-5"  # canopy
        "M10 3L-12 22L-20 21L-7 3M2-6L-10-17L-15-16L-10-5"  # wings
        "M-18 2a2.5 2.5 0 1 0 .1 0M-40 2l-9-1M-39 5l-13 2"  # roundel and exhaust
        "M47 3l6 1M58 5l6 1M69 7l5 1"  # gunfire
    ),
    "tank": (
        "M-27 5H26a8.5 8.5 0 0 1 0 17H-27a8.5 8.5 0 0 1 0-17Z"  # track
        + "".join(f"M{x} 9a4.5 4.5 0 1 0 .1 0" for x in (-26, -13, 0, 13, 25))
        + "M-32 6L-26-4L22-5L31 6M-16-4Q-16-17-2-17Q10-17 12-5"  # hull and turret
        "M9-13L40-20L41-16L11-9M-7-17V-20H1V-17"  # gun and hatch
        "M-13-14L-17-33l9 2-8 5"  # flag
        "M46-20l8-6M47-18l11-2M47-15l8 3M-44 23q6-2 12 0M30 24q8-3 16 0"  # bang, and the ground
    ),
}


def doodle(drawn: Doodle, width: float, height: float) -> Markup:
    """It faces the middle of the page, at a tilt of its own."""
    tilt = (round(drawn.x * 977 + drawn.y * 613) % 21 - 10) * (2 if drawn.kind == "plane" else 0.5)
    facing = 1 if drawn.x < 0.5 else -1
    place = f"translate({drawn.x * width:.0f} {drawn.y * height:.0f})"
    return tag(
        "path",
        d=STROKES[drawn.kind],
        transform=f"{place} rotate({tilt:g}) scale({facing} 1)",
        fill="none",
        stroke=INKS[drawn.pen],
        stroke_width=1.5,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
