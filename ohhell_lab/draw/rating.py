"""A rating on its scale, and from game to game."""

from collections.abc import Mapping, Sequence
from math import ceil

from ..coach.decisions import YARDSTICKS
from ..coach.rating import Rating
from ..odds.intervals import Z95, give_or_take
from .charts import COLOURS, Axis, grid_values
from .markup import Drawing, Markup, box, joined, tag, text

YOURS = COLOURS[2]
INKS = dict(zip(YARDSTICKS, (COLOURS[3], COLOURS[1], COLOURS[0]), strict=True))
LABEL_WIDTH, LABEL_HEIGHT = 46, 14
LEAST_SPAN = 0.5  # points, so that a flawless record still has a scale


def _interval(rating: Rating) -> tuple[float, float]:
    reach = Z95 * rating.error
    return max(rating.cost - reach, 0), rating.cost + reach


def _apart(places: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Labels for these places, which rise, moved just enough not to overlap or leave the range."""
    moved: list[float] = []
    for n, place in enumerate(places):
        earliest = moved[-1] + gap if moved else low
        moved.append(min(max(place, earliest), high - gap * (len(places) - 1 - n)))
    return moved


def rating_scale(title: str, rating: Rating, width: int = 280) -> Drawing:
    """The player's points above a line, and the bots' marks below it."""
    left, right, line = 14, width - 14, 56
    low, high = _interval(rating)
    most = max(high, *rating.marks.values(), LEAST_SPAN)

    def x(points: float) -> float:
        return left + (right - left) * points / most

    figure = f"{rating.cost:.2f} {give_or_take(rating.error)}"
    like = f", like {rating.like}" if rating.like else ""
    yours = x(rating.cost)
    parts = [
        text(4, 15, f"{title}: {figure}{like}", 13, font_weight=700),
        box(left, line - 1, right - left, 2, opacity=0.35),
        box(x(low), line - 5, max(x(high) - x(low), 2), 10, 3, fill=YOURS, opacity=0.4),
        tag("path", d=f"M{yours:.1f} {line}l-7-14h14z", fill=YOURS),
        text(yours, line - 18, "you", 12, "middle", font_weight=700),
    ]
    bots = sorted(YARDSTICKS, key=lambda bot: (rating.marks[bot], -YARDSTICKS.index(bot)))
    places = [x(rating.marks[bot]) for bot in bots]
    labels = _apart(places, LABEL_WIDTH, LABEL_WIDTH / 2, width - LABEL_WIDTH / 2)
    for bot, place, label in zip(bots, places, labels, strict=True):
        pointer = f"M{place:.1f} {line - 6}v14L{label:.1f} {line + 16}"
        parts += [
            tag("path", d=pointer, stroke=INKS[bot], stroke_width=2, fill="none"),
            text(label, line + 29, bot, 12, "middle"),
            text(label, line + 43, f"{rating.marks[bot]:.2f}", 11, "middle"),
        ]
    marks = ", ".join(f"{bot} {rating.marks[bot]:.2f}" for bot in bots)
    said = f"{title}: you give away {figure} points a round{like}. In the same positions: {marks}."
    return Drawing(width, line + 50, said, parts)


def rating_chart(ratings: Mapping[str, Rating], width: int = 380) -> Drawing:
    """A rating for each game or run of games, by its label, with a line for each bot."""
    height, left, right = 240, 34, width - 58
    tops = [max(_interval(each)[1], *each.marks.values()) for each in ratings.values()]
    axis = Axis(grid_values(0, max(*tops, LEAST_SPAN)), 30, height - 42)
    step = (right - left) / len(ratings)
    xs = [left + (n + 0.5) * step for n in range(len(ratings))]
    lines = {"you": [each.cost for each in ratings.values()]}
    lines |= {bot: [each.marks[bot] for each in ratings.values()] for bot in YARDSTICKS}
    parts = [
        text(4, 16, "Points given away in a round, over time", 13, font_weight=700),
        axis.grid(left, right),
        text((left + right) / 2, height - 6, "game (whiskers: 95% intervals)", 12, "middle"),
    ]
    skip = ceil(7 * (max(map(len, ratings)) + 1) / step)
    for n, (x, (label, rating)) in enumerate(zip(xs, ratings.items(), strict=True)):
        low, high = map(axis.y, _interval(rating))
        whisker = f"M{x - 3:.1f} {low:.1f}h6m-3 0V{high:.1f}m-3 0h6"
        parts.append(tag("path", d=whisker, stroke=YOURS, fill="none"))
        if n % skip == 0:
            parts.append(text(x, height - 26, label, 11, "middle"))
    from_the_top = sorted(lines, key=lambda name: -lines[name][-1])
    ends = [axis.y(lines[name][-1]) for name in from_the_top]
    labels = dict(zip(from_the_top, _apart(ends, LABEL_HEIGHT, 30, axis.bottom), strict=True))
    for name in reversed(lines):
        points = list(zip(xs, map(axis.y, lines[name]), strict=True))
        parts.append(_line(name, points, (right + 8, labels[name])))
    said = ", ".join(f"game {label}: {each.cost:.2f}" for label, each in ratings.items())
    return Drawing(width, height, f"Points given away in a round. {said}.", parts)


def _line(name: str, points: Sequence[tuple[float, float]], label: tuple[float, float]) -> Markup:
    """The player's is bold, and a bot's is dashed."""
    is_a_bot = name in INKS
    ink = INKS.get(name, YOURS)
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    (last_x, last_y), (x, y) = points[-1], label
    return joined(
        tag(
            "polyline",
            points=path,
            fill="none",
            stroke=ink,
            stroke_width=1.5 if is_a_bot else 3,
            stroke_dasharray="5 3" if is_a_bot else None,
        ),
        (tag("circle", cx=x, cy=y, r=2.5 if is_a_bot else 4.5, fill=ink) for x, y in points),
        tag("path", d=f"M{last_x:.1f} {last_y:.1f}L{x:.1f} {y:.1f}", stroke=ink, opacity=0.4),
        text(x + 3, y + 4, name, 12, font_weight=None if is_a_bot else 700),
    )
