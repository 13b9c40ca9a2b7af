"""`read_scores`: a file in, score pads out."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import keyed, plain
from ...rules.reading.named_rules import as_rules
from ...storage.files import read_bytes
from .. import record
from ..pad import ScorePad
from .audit import audit, gaps, with_adjustments
from .blocks import blocks
from .cells import MAX_CELLS, Row, Tabs, column_passed_over, naming_the_file, passed_over, tabs_in
from .entries import ScoreTable
from .games import SheetGame, games_in
from .headers import role_of
from .no_scores import why_no_scores
from .rounds import night_of
from .titles import name_games, tell_apart
from .words import IGNORE, MEANINGS, understood

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".ods")  # the last only to say what to do
ColumnMeanings = Mapping[str, str] | Sequence[str] | None


def read_scores(
    path: str | Path,
    rules: Rules | str = CLASSIC,
    *,
    encoding: str | None = None,
    columns: ColumnMeanings = None,
) -> list[ScorePad]:
    """A pad for each game in a CSV, TSV or xlsx sheet, scored afresh by these rules.

    The players and hand sizes are the sheet's. See each pad's `remarks` for what was noticed.
    `columns` says what a heading means, as in {"Guess": "bid", "Notes": "ignore"}. For a sheet with
    no headings, give a list of them.
    """
    return read_content(read_bytes(path), str(path), as_rules(rules), encoding, columns)


def read_content(
    content: bytes,
    name: str,
    rules: Rules,
    encoding: str | None = None,
    columns: ColumnMeanings = None,
) -> list[ScorePad]:
    """`read_scores`, for a file whose bytes have been read already."""
    if name.lower().endswith(".json"):  # a saved pad, which brings its own rules
        return [ScorePad.of(record.decode(content, name)[0])]
    remarks: list[str] = []
    with naming_the_file(name):
        tabs = tabs_in(content, encoding, understood, remarks)
        _reword_headings(columns, tabs, remarks)
        games = _games(tabs, remarks)
        if not games:
            raise OhHellError(why_no_scores(tabs))
        pads = _pads(games, rules, remarks)
    remarks += [said for rows in tabs.values() for said in passed_over(rows)]
    pads[0].sheet_remarks += remarks
    return pads


def _games(tabs: Tabs, remarks: list[str]) -> list[SheetGame]:
    """Every game on every tab, less any table that only sums up the others."""
    tables: dict[str, list[ScoreTable]] = {tab: [] for tab in tabs}
    entries = 0  # a blank under a name is an entry too, and takes as much memory
    for tab, rows in tabs.items():
        for block in blocks(rows):
            entries += len(block.header.lanes) * len(block.body)
            if entries > MAX_CELLS:
                raise OhHellError(f"it is past the limit of {MAX_CELLS:,} entries, blank or not.")
            tables[tab].append(ScoreTable(block))
    filled = [table for on_tab in tables.values() for table in on_tab if table.entries]
    layouts = {table.layout for table in filled if not _has_no_rounds(table)}
    for table in filled:
        if layouts and table.layout not in layouts:
            remarks.append(f"Passed over the summary from {table.entries[0].where}.")
            table.entries = []
    return [game for tab in tabs for game in games_in(tables[tab], tab)]


def _has_no_rounds(table: ScoreTable) -> bool:
    """Has it a line for each player and nothing more, as a league table has?"""
    bare = all(entry.round is None and entry.cards is None for entry in table.entries)
    return bare and len(table.entries) == len({entry.name for entry in table.entries})


def _pads(games: list[SheetGame], rules: Rules, remarks: list[str]) -> list[ScorePad]:
    """A pad for each game, less any that repeats an earlier one in another layout."""
    name_games(games)
    tabs: dict[ScorePad, str] = {}  # each pad, and the tab that it came from
    first_layouts: dict[object, object] = {}  # for each set of entries, the layout that it came in
    mixed = len({game.layout for game in games}) > 1
    games.reverse()
    while games:
        game = games.pop()  # so that its entries make room for its pad
        night = with_adjustments(game, night_of(game, rules))
        if mixed and first_layouts.setdefault(night.entries, game.layout) != game.layout:
            again = "it is an earlier game laid out again"
            remarks.append(f"Passed over the table from {game.start}: {again}.")
            continue
        pad = ScorePad.of(night)
        pad.score_column, differences = audit(game, night)
        pad.sheet_remarks = [*game.remarks, *gaps(night), *differences]
        tabs[pad] = game.tab
    tell_apart(tabs)
    return list(tabs)


def _reword_headings(told: ColumnMeanings, tabs: Tabs, remarks: list[str]) -> None:
    """Reword the headings as we were told, and take out the columns to ignore."""
    if not (told := keyed(told, "columns=") if hasattr(told, "items") else plain(told)):
        return
    if not isinstance(told, Mapping | list | tuple):
        raise OhHellError("give columns= as {'Guess': 'bid'}, or as a list of headings.")
    for meaning in map(str, told.values() if isinstance(told, Mapping) else told):
        if meaning != IGNORE and not role_of(meaning):
            known = f"{', '.join(MEANINGS)}, {IGNORE}, or one such as 'Ada bid'"
            raise OhHellError(f"a column cannot be read as {meaning!r:.30}: choose from {known}.")
    if not isinstance(told, Mapping):
        for rows in tabs.values():
            rows.insert(0, Row(told, "the headings given"))
        return
    changes = [(*found, told[text]) for text in told for found in _columns_headed(tabs, str(text))]
    for rows, column, headings, meaning in changes:
        if meaning != IGNORE:
            for row in headings:
                row[column].text = meaning
        elif cells := [row.pop(column) for row in rows if column in row]:
            remarks.append(column_passed_over(column, *cells))
            rows[:] = filter(None, rows)


def _columns_headed(tabs: Tabs, text: str) -> list[tuple[list[Row], int, list[Row]]]:
    """The columns with this heading, in the first row of each tab to have it.

    Each is given as its tab's rows, its number, and the rows in which it has that heading.
    """
    wanted = " ".join(text.split()).casefold()
    found = []
    for rows in tabs.values():
        having = [row for row in rows if wanted in map(str.casefold, row.texts())]
        for n, each in having[0].items() if having else ():
            if each.text.casefold() == wanted:
                found.append((rows, n, [row for row in having if row[n].text.casefold() == wanted]))
    if not found:
        raise OhHellError(f"no column is headed {text!r:.40}.")
    return found
