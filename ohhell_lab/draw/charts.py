"""The small charts in panels. Drawn directly, they appear within a click and follow the theme."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor, log10

from ..club.night import Night
from ..odds.intervals import Z95, interval
from ..odds.judgement import Figures
from ..rules.game import Game
from ..rules.showing.words import percentage
from ..rules.view import Move
from .markup import Drawing, Markup, box, joined, shortened, tag, text
from .sheet import signed

# Readable on both light and dark paper.
COLOURS = ("#2f9e63", "#3d86d6", "#e07b28", "#b565c9", "#d9485f", "#1fa3ad", "#a08c1c", "#8a8f98")
DASHES = (None, "6 3", "2 3")
DARK_INK = "#06140d"  # for figures on a colour, in either theme
PALE = 0.4


def grid_values(low: float, high: float) -> list[float]:
    """Round numbers that span the range in about five steps."""
    span = max(high - low, 1e-9)
    unit = 10.0 ** floor(log10(span / 5))
    step = next(unit * times for times in (1, 2, 5, 10) if span / (unit * times) <= 5)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]


@dataclass(frozen=True)
class Axis:
    """A vertical scale, with its grid lines."""

    values: list[float]
    top: float
    bottom: float

    def y(self, value: float) -> float:
        share = (value - self.values[0]) / (self.values[-1] - self.values[0])
        return self.bottom - share * (self.bottom - self.top)

    def grid(self, left: float, right: float, unit: str = "") -> Markup:
        return joined(
            (
                box(left, self.y(value), right - left, 1, opacity=0.5 if value == 0 else 0.14),
                text(left - 5, self.y(value) + 4, f"{value:g}{unit}".replace("-", "−"), 11, "end"),
            )
            for value in self.values
        )


def totals_chart(game: Game, names: Sequence[str], width: int = 640) -> Drawing:
    """Each player's total after each round."""
    points = [done.points for done in game.rounds if done.over]
    lines = [
        list(accumulate((row[seat] for row in points), initial=0)) for seat in range(len(names))
    ]
    return _by_round("Totals", lines, names, width, "")


def night_chart(night: Night, width: int = 640) -> Drawing:
    """The same for a score pad. The last point has every bonus and penalty so far."""
    by_round = [
        night.starting_totals,
        *(scored.totals for scored in night.scores[: night.finished]),
    ]
    by_round[-1] = night.totals
    lines = [[totals[name] for totals in by_round] for name in night.names]
    return _by_round("Totals", lines, night.names, width, "")


def chances_chart(by_round: Sequence[Sequence[float]], names: Sequence[str], width: int) -> Drawing:
    lines = [[round(100 * chance) for chance in line] for line in zip(*by_round, strict=True)]
    return _by_round("Chance of winning among equals", lines, names, width, "%")


def _by_round(
    title: str, lines: Sequence[Sequence[int]], names: Sequence[str], width: int, unit: str
) -> Drawing:
    """A line for each player, from before the first round, labelled at its end."""
    rounds = len(lines[0]) - 1
    height, left, right = max(230, 15 * len(names) + 70), 40, width - 110
    every = [total for line in lines for total in line]
    axis = Axis(grid_values(min(every), max(*every, 5)), 30, height - 38)
    xs = [left + (right - left) * n / max(rounds, 1) for n in range(rounds + 1)]
    parts = [text(4, 16, f"{title}, round by round", 13, font_weight=700)]
    parts += [axis.grid(left, right, unit)]
    skip = ceil(rounds / ((right - left) / 24)) or 1
    parts += [text(xs[n], height - 22, n, 11, "middle") for n in range(skip, len(xs), skip)]
    parts += [text((left + right) / 2, height - 5, "round", 12, "middle")]
    label_y = 0.0
    ranking = sorted(range(len(names)), key=lambda seat: -lines[seat][-1])
    for rank, seat in enumerate(ranking):
        end, colour = axis.y(lines[seat][-1]), COLOURS[seat % len(COLOURS)]
        label_y = min(max(end, label_y + 15), height - 15 * (len(names) - rank) - 10)
        path = " ".join(f"{x:.0f},{axis.y(v):.0f}" for x, v in zip(xs, lines[seat], strict=True))
        stroke = {"stroke": colour, "stroke_dasharray": DASHES[seat // len(COLOURS)]}
        label = f"{signed(lines[seat][-1], '')}{unit} {shortened(names[seat], 9)}"
        parts += [
            tag("polyline", points=path, fill="none", stroke_width=2.5, **stroke),
            tag("path", d=f"M{right} {end:.0f}L{right + 12} {label_y:.0f}", stroke=colour),
            tag("circle", cx=right + 12, cy=label_y, r=3.5, fill=colour),
            text(right + 19, label_y + 4, label, 12),
        ]
    said = ", ".join(f"{names[seat]} {lines[seat][-1]}{unit}" for seat in ranking)
    return Drawing(width, height, f"A chart of the {title.lower()}, ending at {said}.", parts)


@dataclass(frozen=True)
class Bar:
    label: str
    value: float | None  # None: not allowed, so the label is struck through
    low: float = 0
    high: float = 0
    best: bool = False
    usual: float | None = None  # a bid's chance as most people play it


def bid_bars(cards: int, figures: Mapping[Move, Figures]) -> tuple[list[Bar], list[Bar]]:
    """Bars of chance and of points, for every bid."""
    chances, points = [], []
    for bid in range(cards + 1):
        if (found := figures.get(bid)) is None:
            chances.append(Bar(str(bid), None))
            points.append(Bar(str(bid), None))
            continue
        usual = found.usual if cards > 1 else None  # one card plays itself
        low, high = interval(found.chance, found.error)
        chances.append(Bar(str(bid), found.chance, low, high, found.best, usual))
        mean, spread = found.points, Z95 * found.points_error
        points.append(Bar(str(bid), mean, mean - spread, mean + spread, found.best))
    return chances, points


def bar_chart(
    title: str,
    across: str,
    bars: Sequence[Bar],
    *,
    percent: bool,
    width: int = 340,
    span: Sequence[Bar] = (),
) -> Drawing:
    """Bars with their 95% intervals. With `percent` the values are chances from 0 to 1.

    The scale also makes room for `span`, so that two charts can be compared by eye.
    """
    height, left, right = 230, 40, width - 6
    times, unit = (100, "%") if percent else (1, "")
    drawn = [bar for bar in (*bars, *span) if bar.value is not None]
    lowest = min((bar.low for bar in drawn if (bar.value or 0) < 0), default=0)
    highest = max(0.05, *(bar.high for bar in drawn))
    values = grid_values(lowest * times * 1.15, min(highest * times * 1.1, 100 if percent else 1e9))
    two_ways = any(bar.usual is not None for bar in bars)
    axis, step = Axis(values, 54 if two_ways else 42, height - 42), (right - left) / len(bars)
    parts = [text(4, 16, title, 13, font_weight=700), axis.grid(left, right, unit)]
    parts += [_key_to_two_ways()] if two_ways else []
    parts += [
        text((left + right) / 2, height - 6, f"{across} (whiskers: 95% intervals)", 12, "middle")
    ]
    said = []
    for n, bar in enumerate(bars):
        x, label_y = left + (n + 0.5) * step, height - 26
        if step > 15 or n % 2 == 0 or bar.value is None:
            parts += [
                text(x, label_y, bar.label, 12, "middle", font_weight=700 if bar.best else None)
            ]
        if bar.value is None:
            parts += [
                tag(
                    "path", d=f"M{x - 8:.0f} {label_y + 1}l16-10", stroke=COLOURS[4], stroke_width=2
                )
            ]
            parts += [text(x, axis.y(0) - 6, "barred" if step > 34 else "×", 11, "middle")]
            said.append(f"{bar.label}: barred")
            continue
        zero, y, low, high = (axis.y(v * times) for v in (0, bar.value, bar.low, bar.high))
        number = f"{bar.value:.1f}".replace("-", "−")
        figure = percentage(bar.value, certain=bar.low == bar.high) if percent else number
        half, colour = min(step * 0.42, 28), COLOURS[2 if bar.best else 0]
        whisker = f"M{x:.1f} {low:.1f}V{high:.1f}m-3 0h6M{x - 3:.1f} {low:.1f}h6"
        size, pale = min(12, step / 2.7), PALE if two_ways else None
        parts += [
            box(x - half, min(y, zero), 2 * half, abs(zero - y), 2, fill=colour, opacity=pale)
        ]
        spoken = figure
        if bar.usual is not None:
            usual, top = percentage(bar.usual, certain=bar.high == 0), axis.y(bar.usual * times)
            spoken = f"{figure} played well and {usual} as most people play it"
            parts += [box(x - half, top, 2 * half, zero - top, 2, fill=colour)]
            if step > 20 and zero - max(top, low) > size + 3:
                parts += [text(x, max(top, low) + size + 1, usual, size, "middle", fill=DARK_INK)]
        parts += [tag("path", d=whisker, stroke="currentColor", fill="none")]
        if step > 20:
            figure_y = high - 5 if bar.value >= 0 else low + 13
            parts += [text(x, figure_y, f"★{figure}" if bar.best else figure, size, "middle")]
        said.append(f"{bar.label}: {spoken}")
    return Drawing(width, height, f"{title}, by {across}. {', '.join(said)}.", parts)


def _key_to_two_ways() -> Markup:
    return joined(
        box(4, 23, 11, 11, 2, fill=COLOURS[0], opacity=PALE),
        text(19, 33, "played well", 12),
        box(104, 23, 11, 11, 2, fill=COLOURS[0]),
        text(119, 33, "as most people play it", 12),
    )


def count_chart(title: str, across: str, counts: Mapping[str, int], width: int = 300) -> Drawing:
    """A histogram of people, who are counted and not estimated."""
    height, step, most = 230, (width - 12) / len(counts), max(*counts.values(), 1)
    base = height - 42
    parts = [text(4, 16, title, 13, font_weight=700), box(6, base, width - 12, 1, opacity=0.5)]
    for n, (label, people) in enumerate(counts.items()):
        x, tall = 6 + (n + 0.5) * step, (base - 46) * people / most
        parts += [
            box(x - step * 0.36, base - tall, step * 0.72, tall, 2, fill=COLOURS[1]),
            text(x, base - tall - 5, people, 14, "middle", font_weight=700),
            text(x, height - 26, label, 12, "middle"),
        ]
    said = ", ".join(f"{label}: {people}" for label, people in counts.items())
    parts += [text(width / 2, height - 6, across, 12, "middle")]
    return Drawing(width, height, f"{title}, by {across}. {said}.", parts)


def heat_map(
    title: str,
    values: Mapping[tuple[int, int], float | None],
    *,
    percent: bool = False,
    chosen: tuple[int, int] | None = None,
    width: int = 420,
) -> Drawing:
    """Hand sizes down and trump lengths across. A value of None is still being worked out."""
    sizes, lengths = (sorted({cell[axis] for cell in values}) for axis in (0, 1))
    left, top = 38, 58
    step, tall = min((width - left - 4) / len(lengths), 54), 24 if len(sizes) > 8 else 28
    most = 1 if percent else max([value or 0 for value in values.values()]) or 1
    height = top + tall * len(sizes) + 6
    parts = [
        text(4, 16, title, 13, font_weight=700),
        text(left, 36, "trumps in the hand →", 12),
        tag(
            "g",
            text(0, 0, "← cards" if len(sizes) < 5 else "← cards in the hand", 12, "end"),
            transform=f"translate(13 {top}) rotate(-90)",
        ),
        *(text(left + (n + 0.5) * step, 53, k, 11, "middle") for n, k in enumerate(lengths)),
        *(text(left - 6, top + (n + 0.5) * tall + 4, k, 11, "end") for n, k in enumerate(sizes)),
    ]
    outline = None
    for (size, length), value in values.items():
        x, y = left + lengths.index(length) * step, top + sizes.index(size) * tall
        share = (value or 0) / most
        figure = "…" if value is None else f"{100 * value:.0f}" if percent else f"{value:.1f}"
        fill, ink = shade(share)
        parts.append(
            tag(
                "g",
                box(x, y, step - 1, tall - 1, 2, fill=fill),
                text(
                    x + step / 2, y + tall / 2 + 4, figure, min(12, step / 2.1), "middle", fill=ink
                ),
                data_do="cell",
                data_value=f"{size} {length}",
            )
        )
        if (size, length) == chosen:
            outline = box(
                x - 1, y - 1, step + 1, tall + 1, 3, fill="none", stroke=COLOURS[2], stroke_width=3
            )
    said = f"{title}: a heat map for hands of {sizes[0]} to {sizes[-1]} cards, by trump length."
    return Drawing(width, height, said, parts, outline)


def shade(share: float) -> tuple[str, str]:
    """A heat map's colour, and an ink that can be read on it."""
    stops = ((247, 249, 222), (134, 203, 140), (28, 128, 88), (8, 56, 58))
    position = min(max(share, 0), 0.999) * 3
    pair = zip(stops[int(position)], stops[int(position) + 1], strict=True)
    fill = "#" + "".join(f"{round(a + (b - a) * (position % 1)):02x}" for a, b in pair)
    return fill, "#fff" if share > 0.62 else DARK_INK
