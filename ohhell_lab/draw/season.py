"""A season's standings, and its exact-bid rates with their intervals."""

from typing import TYPE_CHECKING

from ..club.report import Report
from ..rules.errors import OhHellError
from ..rules.showing.words import count, together
from .charts import COLOURS
from .markup import Drawing, Markup, at, box, joined, note, shortened, stacked, tag, text

if TYPE_CHECKING:
    import pandas as pd

    from ..club.season import Season

WIDTH, ACROSS = 750, 3
ONE_WIDTH, ONE_HEIGHT = WIDTH // ACROSS, 160


def standings_picture(season: Report) -> Drawing:
    """Of the simulated sample, for where the season's panel is not running."""
    rows: list[tuple[object, ...]] = [("Place", "Player", "Points", "Nights", "Wins", "Bids made")]
    rows += [
        (each.place, each.name, each.points, each.games, each.wins, f"{each.rate.made:.0%}")
        for each in season.members.values()
    ]
    cells = (
        text(12 + 100 * column, 20 + 26 * line, cell, 14, font_weight=None if line else 700)
        for line, row in enumerate(rows)
        for column, cell in enumerate(row)
    )
    said = ", ".join(f"{each.name} {each.points}" for each in season.members.values())
    table = Drawing(WIDTH, 26 * len(rows) + 8, said, cells)
    return stacked(note("A sample season, in which bots played every game.", WIDTH), table)


def season_chart(season: "Season", by: str | None = None) -> Drawing:
    """Each player's exact-bid rate: overall, or by "bid" or "cards"."""
    if not hasattr(season, "exact_rates"):
        raise OhHellError("Give a season to chart: oh.season(folder) makes one.")
    rates = season.exact_rates(by)
    if rates.empty:
        return note("No round has been finished yet.", WIDTH)
    if rates.index.nlevels == 1:
        ranked = rates.sort_values("made", ascending=False, kind="stable")
        return _titled(_who_makes_most(ranked), _players(ranked), "Bids made exactly")
    by = str(rates.index.names[1])
    values = rates.index.get_level_values(1)
    players = [(str(name), own.droplevel(0)) for name, own in rates.groupby(level=0)]
    drawn = (
        at(
            n % ACROSS * ONE_WIDTH,
            n // ACROSS * ONE_HEIGHT,
            _one(name, own, min(values), max(values)),
        )
        for n, (name, own) in enumerate(players)
    )
    said = f"A chart each for {together([name for name, _ in players])}."
    grid = Drawing(WIDTH, -(-len(players) // ACROSS) * ONE_HEIGHT, said, drawn)
    finding, across = BY[by]
    return _titled(finding(season.bids), grid, f"Bids made exactly, by {across}")


def _titled(finding: str, chart: Drawing, method: str) -> Drawing:
    return stacked(note(finding, WIDTH), chart, note(f"{method}, with 95% intervals.", WIDTH, 12))


def _who_makes_most(ranked: "pd.DataFrame") -> str:
    top, others = ranked.iloc[0], ranked.iloc[1:]
    leaders = [str(name) for name in ranked.index[ranked.made == top.made]]
    said = f"{together(leaders)} made the largest share of bids"
    if behind := [str(name) for name in others.index[others.high < top.low]]:
        return f"{said}, clearly more than {together(behind)}."
    return f"{said}, but every player’s interval still overlaps the best."


def _zeros_and_others(bids: "pd.DataFrame") -> str:
    made = bids.groupby(bids.bid > 0).made.mean()
    kinds = {False: "its bids of zero", True: "its bids above zero"}
    shares = [f"{share:.0%} of {kinds[bool(is_above)]}" for is_above, share in made.items()]
    return f"The club made {together(shares)}."


def _smallest_and_largest(bids: "pd.DataFrame") -> str:
    made = bids.groupby("cards").made.mean()
    ends = sorted({int(made.index[0]), int(made.index[-1])})
    shares = [f"{made[cards]:.0%} of its bids with {count(cards, 'card')}" for cards in ends]
    return f"The club made {together(shares)}."


BY = {"bid": (_zeros_and_others, "the bid"), "cards": (_smallest_and_largest, "cards in the hand")}


def _interval(path: str, x: float, y: float) -> Markup:
    return joined(
        tag("path", d=path, stroke=COLOURS[0], stroke_width=3, opacity=0.6),
        tag("circle", cx=x, cy=y, r=4, fill=COLOURS[0]),
    )


def _players(rates: "pd.DataFrame") -> Drawing:
    left, span, bottom = 130, 480, 26 * len(rates) + 8
    parts = [
        joined(
            box(left + span * tenths / 10, 0, 1, bottom, opacity=0.14),
            text(left + span * tenths / 10, bottom + 14, f"{tenths / 10:.0%}", 11, "middle"),
        )
        for tenths in range(0, 11, 2)
    ]
    said = []
    for n, (name, rate) in enumerate(rates.iterrows()):
        y, figure = 16 + 26 * n, f"{rate.made:.0%} of {rate.bids:,.0f}"
        line = f"M{left + span * rate.low:.0f} {y}H{left + span * rate.high:.0f}"
        parts += [
            text(left - 10, y + 4, shortened(str(name), 15), 13, "end"),
            _interval(line, left + span * rate.made, y),
            text(left + span + 16, y + 4, figure, 12),
        ]
        said.append(f"{name} {figure}")
    return Drawing(WIDTH, bottom + 24, ", ".join(said) + ".", parts)


def _one(name: str, rates: "pd.DataFrame", first: int, last: int) -> Markup:
    left, top, tall = 44, 28, 105
    step = (ONE_WIDTH - left - 8) / (last - first + 1)
    parts = [text(left, 16, shortened(name, 22), 13, font_weight=700)]
    for share in (0, 0.5, 1):
        y = top + tall * (1 - share)
        parts += [
            box(left, y, ONE_WIDTH - left - 8, 1, opacity=0.2),
            text(left - 4, y + 4, f"{share:.0%}", 10, "end"),
        ]
    for value in range(first, last + 1):
        x = left + step * (value - first + 0.5)
        if step > 14 or value % 2 == 0:
            parts.append(text(x, top + tall + 15, value, 11, "middle"))
        if value in rates.index:
            low, made, high = (
                top + tall * (1 - rates[end][value]) for end in ("low", "made", "high")
            )
            parts.append(_interval(f"M{x:.0f} {low:.0f}V{high:.0f}", x, made))
    return joined(parts)
