"""Each game's title and date, from the lines above its table, its own cells and its tab."""

import re
from collections import Counter
from dataclasses import replace

from ..dates import DATE, ORDERS, certain_day, readings
from ..naming import as_title, ending_in
from ..pad import ScorePad
from .cells import title_of, use
from .games import SheetGame

DEFAULT_TAB = r"(?i)(sheet|tabelle|feuil|feuille|blad|hoja) ?\d*"


def name_games(games: list[SheetGame]) -> None:
    """Give each game its title and its date."""
    written = {game: _written_dates(game) for game in games}
    every_date = {entry.date for game in games for entry in game.entries}.union(*written.values())
    orders = set(ORDERS).intersection(*filter(None, map(readings, every_date)))
    for game, dates in written.items():
        game.title = _title(game, among_others=len(games) > 1)
        game.date = certain_day(dates, orders)
        if dates and not game.date:
            game.title = ending_in(game.title, dates[0])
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
            pad.night = replace(pad.night, title=ending_in(title, ending or f"game {number}"))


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


def _title(game: SheetGame, among_others: bool) -> str:
    heading = game.caption.heading
    line = game.caption.game
    column = game.entries[0].game
    use(line)
    if len(heading) <= 3:  # more cells are hardly just a title
        use(heading)
    if column.isdecimal():
        column = f"game {column}" if among_others else ""
    title = ending_in(title_of(heading), title_of(line)) or _tab_name(game.tab)
    return ending_in(title, column)


def _tab_name(tab: str) -> str:
    return "" if re.fullmatch(DEFAULT_TAB, tab) else as_title([tab])
