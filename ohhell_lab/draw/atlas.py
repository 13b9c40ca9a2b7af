"""A bidding chart as coloured grids: for a panel, for a notebook, and on one page."""

from collections.abc import Iterator, Sequence
from math import isnan
from statistics import mean
from typing import NamedTuple

from ..odds.chart_plans import ChartPlan
from ..odds.charts import BidChart, ChartCell
from ..rules.showing.words import both_chances, ordinal
from .charts import DARK_INK
from .markup import Drawing, Markup, at, beside, box, joined, note, stacked, tag, text, text_width
from .paper import Paper
from .rule_sentences import pay_table, round_in_brief

# By bid, and then round again. All are pale, so that the figures read in print and in any theme.
FILLS = ("#dfe6ec", "#a9dcb4", "#f7dd86", "#f5b184", "#f0a3c0", "#c3b1ee", "#93cdf0", "#c9d97a")
TOP = 40  # room for a grid's title and its column labels
ACROSS_A_PHONE = 5  # cards
PAGE_HEIGHT = 242  # millimetres, which fit on Letter as well as on A4


def cell_in_words(chart: BidChart, number: int) -> str:
    cell = chart.cells[number]
    situation, hand = chart.plan.words(number)
    made = both_chances(cell.chance, None if isnan(cell.usual) else cell.usual)
    close = f" It is close with {cell.next_best}." if cell.close else ""
    if chart.plan.may_be_barred(number):
        close += f" If the hook bars it, bid {cell.otherwise}."
    guess = "" if cell.deals else " This is only a guess."
    return f"{situation}, with {hand}: bid {cell.bid}, which is made {made}.{close}{guess}"


class GridLayout(NamedTuple):
    """One grid to draw: its words, and the number of the cell in each row and column."""

    title: str
    axes: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: list[list[int]]


def grids(
    chart: BidChart, situation: int | None = None, taps: str | None = None, narrow: bool = False
) -> list[Drawing]:
    """All of the chart's grids, or those of one situation.

    With `taps`, which is their stamp, the cells can be tapped, and each says what it holds.
    """
    plan = chart.plan
    layouts = _by_card(plan, narrow) if chart.cards == 1 else _by_situation(plan, situation)
    return [_grid(chart, layout, taps) for layout in layouts]


def _by_card(plan: ChartPlan, narrow: bool) -> Iterator[GridLayout]:
    """With one card, the situations go down the page. A phone has a few cards at a time."""
    situations = range(len(plan.situations))
    for n, grid in enumerate(plan.grids):
        across = ACROSS_A_PHONE if narrow else len(grid.columns)
        for start in range(0, len(grid.columns), across):
            labels = grid.columns[start : start + across]
            columns = range(start, start + len(labels))
            cells = [[plan.cell_at(s, n, 0, column) for column in columns] for s in situations]
            yield GridLayout(grid.title, "", plan.situations, labels, cells)


def _by_situation(plan: ChartPlan, only: int | None) -> Iterator[GridLayout]:
    for s in range(len(plan.situations)) if only is None else [only]:
        for n, grid in enumerate(plan.grids):
            rows, columns = range(len(grid.rows)), range(len(grid.columns))
            cells = [[plan.cell_at(s, n, row, column) for column in columns] for row in rows]
            title = ": ".join(filter(None, (plan.situations[s], grid.title.lower())))
            yield GridLayout(title, grid.axes, grid.rows, grid.columns, cells)


def _grid(chart: BidChart, layout: GridLayout, taps: str | None) -> Drawing:
    title, axes, rows, columns, cells = layout
    wide = {1: 46, 2: 29}.get(chart.cards, 66)
    gap = 1 if chart.cards == 2 else 3
    tall = 27 if taps else 20
    left = 8 + max(text_width(label, 9.6) for label in rows)
    top = TOP + (13 if axes else 0)
    parts = [text(2, 15, title, 13, font_weight=700), axes and text(left, 31, axes, 11)]
    for n, label in enumerate(columns):
        parts.append(text(left + (n + 0.5) * wide, top - 5, label, 11, "middle", font_weight=700))
    for n, (label, row) in enumerate(zip(rows, cells, strict=True)):
        y = top + n * tall
        parts.append(text(left - 5, y + tall / 2 + 3.5, label, 11, "end"))
        for column, number in enumerate(row):
            if number not in chart.cells:
                continue
            drawn = _cell(chart, number, wide - gap, tall - 1)
            if taps:
                words = tag("title", cell_in_words(chart, number))
                drawn = tag("g", words, drawn, data_do="cell", data_value=number, data_for=taps)
            parts.append(at(left + column * wide, y, drawn))
    width = max(left + wide * len(columns), text_width(title, 12)) + 2
    return Drawing(width, top + tall * len(rows), f"{title}: a grid of best bids.", parts)


def _cell(chart: BidChart, number: int, wide: int, tall: int) -> Markup:
    cell = chart.cells[number]
    middle = tall / 2
    cramped = chart.cards == 2
    corner = f"M{wide} 0V{tall}" + ("H0z" if cell.next_best < cell.bid else "L0 0z")
    dashes = box(0.5, 0.5, wide - 1, tall - 1, fill="none", stroke=DARK_INK, stroke_dasharray=2)
    either_way = 0 < cell.bid < chart.cards and chart.plan.may_be_barred(number)
    return tag(
        "g",
        box(0, 0, wide, tall, fill=_fill(cell.bid)),
        cell.close and [tag("path", d=corner, fill=_fill(cell.next_best)), dashes],
        either_way and _arrow(cell.otherwise > cell.bid, tall, cramped),
        text(6 if cramped else 9, middle + 4.3, cell.bid, 12, "middle", font_weight=700),
        _figures(chart.cards, cell, wide - (1.5 if cramped else 5), middle, roomy=tall > 22),
        fill=DARK_INK,
        font_style=None if cell.deals else "italic",
    )


def _arrow(up: bool, tall: int, cramped: bool) -> Markup:
    """Beside the bid, or with no room there, at the cell's edge."""
    left, base = 16.0, tall / 2 + (2 if up else -2)
    if cramped:
        left, base = 9, 4 if up else tall - 4
    return tag("path", d=f"M{left:g} {base:g}h7l-3.5 {-4 if up else 4}z")


def _fill(bid: int) -> str:
    return FILLS[bid % len(FILLS)]


def _figures(cards: int, cell: ChartCell, right: float, middle: float, roomy: bool) -> Markup:
    """The chance as most people play it and played well, as far as there is room."""
    usual, well = (f"{min(100 * chance, 99):.0f}" for chance in (cell.usual, cell.chance))
    if not cell.deals:
        return text(right, middle + 3.5, f"{well}?", 8 if cards == 2 else 11, "end")
    if cards == 1 or isnan(cell.usual) or (cards == 2 and not roomy):
        return text(right, middle + 3.5, well, 10 if cards == 2 else 11, "end", opacity=0.75)
    if cards == 2:
        return joined(
            text(right, middle - 1, usual, 9, "end"), text(right, middle + 8, well, 9, "end")
        )
    return text(right, middle + 4, f"{usual}/{well}", 11, "end")


def how_to_read(chart: BidChart, roomy: bool = False) -> str:
    """`roomy` is for the grids that can be tapped, whose cells are taller."""
    plan, dealt = chart.plan, [cell for cell in chart.cells.values() if cell.deals]
    chances = "its chance in 100: first as most people play it, and then played well"
    if chart.cards == 1 or not dealt:
        chances = "its chance in 100"
    elif chart.cards == 2 and not roomy:
        slips = mean([cell.chance - cell.usual for cell in dealt if not isnan(cell.usual)] or [0])
        by = f"{abs(100 * slips):.0f} in 100 {'fewer' if slips >= 0 else 'more'}"
        chances = f"its chance in 100, played well. On average, most people make {by}"
    hooked = chart.rules.hooks(chart.cards) and chart.cards > 1
    blanks = chart.cards > 2 or (chart.cards == 1 and len(chart.cells) < plan.cells)
    sentences = (
        f"A cell has the best bid, and {chances}. 99 stands for 99 or more.",
        "A dashed cell is a close choice. Its marked corner points to the other bid: up for a "
        "higher one, and down for a lower.",
        "If the hook bars your bid, go one up or down, as its arrow points." if hooked else "",
        plan.key,
        _fair_bids(plan),
        "A ? marks a guess." if len(dealt) < len(chart.cells) else "",
        "For a rare hand whose cell is blank, take the nearest." if blanks else "",
    )
    return " ".join(filter(None, sentences))


def _fair_bids(plan: ChartPlan) -> str:
    if plan.cards == 1 or plan.rules.sealed:
        return ""
    dealer = plan.rules.players - 1
    seats: dict[range, list[str]] = {}
    for place in range(1, dealer + 1):
        name = "dealer" if place == dealer else ordinal(place + 1)
        seats.setdefault(plan.fair_totals(place), []).append(name)
    told = []
    for totals, names in seats.items():
        who = " to ".join(dict.fromkeys((names[0], names[-1])))
        told.append(f"{' or '.join(map(str, totals))} if you are {who}")
    fair = "; ".join(told)
    return f"The bids before you are fair if they add up to {fair}. Less is low, and more is high."


def title_of(chart: BidChart) -> str:
    leading = ", when you lead the game" if chart.table.leading else ""
    return f"What to bid with {chart.heading}{leading}"


def _laid_out(chart: BidChart, situation: int | None = None) -> Drawing:
    """In as many columns as make it biggest in the square that a page has room for."""
    each = grids(chart, situation)
    choices = [1, 2, 4]
    if chart.cards == 2:  # a line for each situation
        choices = [len(chart.plan.grids)] if chart.plan.with_trump else choices
    elif chart.cards > 2 and len(chart.plan.grids) > 1:  # the maps for a trump come first
        each = each[::2] + each[1::2]
    layouts = (
        stacked(*(beside(*each[n : n + across]) for n in range(0, len(each), across)))
        for across in choices
    )
    return min(layouts, key=lambda whole: max(whole.width, whole.height))


def whole_chart(chart: BidChart, situation: int | None = None) -> Drawing:
    """With its title, its key and its method."""
    body = _laid_out(chart, situation)
    width = max(body.width, 660)
    size = 13 * max(width / 760, 1)
    return stacked(
        note(f"{title_of(chart)}. {round_in_brief(chart.rules, chart.cards)}", width, size + 2),
        body,
        note(f"{how_to_read(chart)} {chart.method}", width, size),
    )


def chart_page(chart: BidChart, rules_name: str) -> Paper:
    """One page, however big the chart is."""
    fitted = f"display:flex;flex-direction:column;max-height:{PAGE_HEIGHT}mm"
    return Paper(
        f"Oh Hell bidding chart for {chart.heading}",
        tag(
            "div",
            tag("h1", title_of(chart)),
            tag(
                "p",
                tag("b", f"House rules: {rules_name}. "),
                round_in_brief(chart.rules, chart.cards),
            ),
            bool(chart.rules.scoring.payouts) and pay_table(chart.rules.scoring),
            _laid_out(chart).svg("shrinking"),
            tag("p", tag("small", how_to_read(chart), " ", chart.method)),
            style=fitted,
        ),
    )
