"""Each game's title and date, from the lines above its table, its own cells and its tab."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date

from ...rules.names import MAX_NAME
from ..pad import ScorePad
from .cells import as_title, use
from .dates import DATE, ORDERS, readings
from .games import SheetGame

DEFAULT_TAB = r"(?i)(sheet|tabelle|feuil|feuille|blad|hoja) ?\d*"


def name_games(games: list[SheetGame]) -> None:
    """Give each game its title and its date."""
    written = {game: _written_dates(game) for game in games}
    every_date = {entry.date for game in games for entry in game.entries}.union(*written.values())
    orders = set(ORDERS).intersection(*filter(None, map(readings, every_date)))
    for game, dates in written.items():
        game.title = _title(game, among_others=len(games) > 1)
        game.date = _day(dates, orders)
        if dates and not game.date:
            game.title = _ending_in(game.title, dates[0])
            game.remarks.append(
                f"Its date was left unset, since {' and '.join(map(repr, dates)):.80} cannot be "
                "read as one certain day: write it like 2026-03-14."
            )


def tell_apart(tabs: dict[ScorePad, str]) -> None:
    """Add its tab, or else its number, to each pad that has another's title and date."""
    alike = Counter((pad.night.title, pad.night.date) for pad in tabs)
    on_one_tab = Counter((pad.night.title, pad.night.date, tab) for pad, tab in tabs.items())
    for number, (pad, tab) in enumerate(tabs.items(), 1):
        title, day = pad.night.title, pad.night.date
        if alike[title, day] > 1:
            ending = _tab_name(tab) if on_one_tab[title, day, tab] == 1 else ""
            pad.night = replace(pad.night, title=_ending_in(title, ending or f"game {number}"))


def _written_dates(game: SheetGame) -> list[str]:
    """The dates in the plainest place that has any."""
    first = min(game.entries, key=lambda entry: entry.round or 0)
    if first.date:
        return DATE.findall(first.date) or [first.date]
    for cells in (game.caption.dates, game.caption.other_dates):
        if dates := [found for each in cells for found in DATE.findall(each.text)]:
            use(cells)
            return dates
    return DATE.findall(first.game) or DATE.findall(game.tab)


def _day(dates: list[str], orders: set[str]) -> date | None:
    """The one day that these mean: by themselves, or in the order of the sheet's other dates."""
    for allowed in (ORDERS, orders):
        days = {day for one in dates for order, day in readings(one).items() if order in allowed}
        if len(days) == 1:
            return days.pop()
    return None


def _title(game: SheetGame, among_others: bool) -> str:
    heading, line, column = game.caption.heading, game.caption.game, game.entries[0].game
    use([*line, *(heading if len(heading) <= 3 else [])])  # more is hardly just a title
    if column.isdecimal():
        column = f"game {column}" if among_others else ""
    title = _ending_in(as_title(heading), as_title(line)) or _tab_name(game.tab)
    return _ending_in(title, column)


def _tab_name(tab: str) -> str:
    return "" if re.fullmatch(DEFAULT_TAB, tab) else as_title([tab])


def _ending_in(title: str, ending: str) -> str:
    """A title that has these words, though its own be cut short to make room."""
    if not ending or re.search(rf"(?i)(?<!\w){re.escape(ending)}(?!\w)", title):
        return title
    return as_title([title[: max(MAX_NAME - len(ending) - 2, 0)], ending], ", ")
