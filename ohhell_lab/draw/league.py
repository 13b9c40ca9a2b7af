"""A tournament's table, for a projector."""

from math import ceil
from typing import TYPE_CHECKING

from ..odds.intervals import Z95, give_or_take
from ..odds.league.entrants import POSITION
from ..rules.showing.words import count, ordinal, together
from .charts import COLOURS
from .markup import Drawing, Markup, at, box, fitted_text, joined, paragraph, text

if TYPE_CHECKING:
    import pandas as pd

MOST_IN_ONE_COLUMN = 12
ROW, SIZE, MARGIN, GUTTER = 28, 18, 16, 24
NAME_ROOM, FIGURE_ROOM, CLOSE_ROOM = 160, 130, 125
CLEAR, CLOSE = COLOURS[1], COLOURS[2]


def league_table(table: "pd.DataFrame") -> Drawing:
    """The bots that finished, side by side if they are many, and under them those that did not."""
    finished = table[table.faults == ""]
    columns = 1 if len(finished) <= MOST_IN_ONE_COLUMN else 2
    column_width = 760 if columns == 1 else 590
    width = 2 * MARGIN + columns * (column_width + GUTTER) - GUTTER
    room = width - 2 * MARGIN
    headline = _headline(finished)
    parts = [fitted_text(MARGIN, 36, headline, 26, room, font_weight=700)]
    y = 50.0
    if len(finished):
        rows = ceil(len(finished) / columns)
        for n in range(columns):
            column = _column(finished, list(finished.index[n * rows :][:rows]), column_width)
            parts.append(at(MARGIN + n * (column_width + GUTTER), y, column))
        y += (rows + 1) * ROW
    y += 24
    # The position is too long to read from the back of a room. It is printed, and in the frame.
    faults = [line.rsplit(POSITION, 1)[0] for line in table.faults if line]
    for fault in faults:
        parts.append(text(MARGIN + 4, y, "last", 16, font_weight=700))
        words, y = paragraph(MARGIN + 44, y, fault, room - 60, 16)
        parts.append(words)
    method = _method(table)
    words, y = paragraph(MARGIN, y + (6 if faults else 0), method, room, 14)
    ranked = (_in_words(finished, name) for name in finished.index)
    said = "\n".join([f"{headline}.", *ranked, *(f"Last: {each}" for each in faults), method])
    return Drawing(width, y - 4, said, parts, words)


def _headline(finished: "pd.DataFrame") -> str:
    if len(finished) < 2:
        return f"Only {finished.index[0]} finished" if len(finished) else "No bot finished"
    first, rivals = finished.index[0], finished.too_close.iloc[0]
    if not rivals:
        return f"{first} wins"
    if len(rivals) > 2:
        return f"Too close to call at the top: {first} and {count(len(rivals), 'other')}"
    return f"Too close to call at the top: {together([first, *rivals])}"


def _method(table: "pd.DataFrame") -> str:
    asked = table.attrs
    cards = together([str(size) for size in asked["cards"]])
    return (
        f"Edge: points a round, less an opponent’s, with its 95% interval. Every bot played the "
        f"same {asked['deals']:,} deals of {cards} card{'' if cards == '1' else 's'} from every "
        f"seat, against {asked['players'] - 1} × {asked['play']}. Seed {asked['seed']}. "
        "Close places, in orange, are judged deal by deal, and not by whether two bars overlap."
    )


def _figure(finished: "pd.DataFrame", name: str) -> str:
    return f"{finished.edge[name]:+z.2f} {give_or_take(finished.error[name])}".replace("-", "−")


def _in_words(finished: "pd.DataFrame", name: str) -> str:
    close = f" Too close to call: {span}." if (span := _span(finished, name)) else ""
    return f"{ordinal(finished.place[name])}: {name}, {_figure(finished, name)}.{close}"


def _span(finished: "pd.DataFrame", name: str) -> str:
    """'2nd to 4th': the places of this bot and of all those that are too close to it."""
    if not finished.too_close[name]:
        return ""
    places = finished.place[[name, *finished.too_close[name]]]
    sharing_the_lowest = int((finished.place == places.max()).sum())
    return f"{ordinal(places.min())} to {ordinal(places.max() + sharing_the_lowest - 1)}"


def _column(finished: "pd.DataFrame", names: list[str], width: float) -> Markup:
    """These bots' rows, with bars on the scale of the whole table."""
    reach = Z95 * finished.error
    low = min((finished.edge - reach).min(), 0)
    high = max((finished.edge + reach).max(), 0)
    figures_end = 44 + NAME_ROOM + FIGURE_ROOM
    left, right = figures_end + 18, width - CLOSE_ROOM - 16

    def x(edge: float) -> float:
        return float(left + (right - left) * ((edge - low) / (high - low) if high > low else 0.5))

    parts = [
        text(figures_end, 20, "Edge", 14, "end"),
        text(x(0), 20, "0", 14, "middle"),
        text(width - CLOSE_ROOM, 20, "Too close to call", 14),
        box(x(0) - 0.5, ROW, 1, len(names) * ROW, opacity=0.5),
    ]
    for n, name in enumerate(names):
        edge, span = finished.edge[name], _span(finished, name)
        start, end = x(edge - reach[name]), x(edge + reach[name])
        ink = CLOSE if span else CLEAR
        row = (
            n % 2 == 0 and box(0, 0, width, ROW, 4, opacity=0.06),
            text(34, 20, finished.place[name], SIZE, "end", font_weight=700),
            fitted_text(44, 20, name, SIZE, NAME_ROOM, font_weight=700),
            text(figures_end, 20, _figure(finished, name), SIZE - 1, "end"),
            box(start, 9, end - start, 10, 2, fill=ink, opacity=0.6),
            box(x(edge) - 1, 5, 2, 18),
            span and text(width - CLOSE_ROOM, 20, span, SIZE - 2),
        )
        parts.append(at(0, (n + 1) * ROW, row))
    return joined(parts)
