"""`read_scores`: a file in, score pads out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import keyed, plain
from ...rules.reading.named_rules import as_rules
from ...storage.files import FileError, read_bytes
from .. import record
from ..pad import ScorePad
from .audit import audit, gaps, with_adjustments
from .blocks import blocks
from .cells import MAX_CELLS, Row, Tabs, by_column, column_passed_over, passed_over, tabs_in
from .entries import ScoreTable
from .games import SheetGame, games_in
from .headers import role_of
from .rounds import night_of
from .titles import name_games, tell_apart
from .words import IGNORE, MEANINGS, as_number, columns, has_pairs, heading, is_word, understood

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".ods")  # the last only to say what to do
Told = Mapping[str, str] | Sequence[str] | None
MOST_COLUMNS = 60  # in a preview


def read_scores(
    path: str | Path,
    rules: Rules | str = CLASSIC,
    *,
    encoding: str | None = None,
    columns: Told = None,
) -> list[ScorePad]:
    """A pad for each game in a CSV, TSV or xlsx sheet, scored afresh by these rules.

    The players and hand sizes are the sheet's. See each pad's `remarks` for what was noticed.
    `columns` says what a heading means, as in {"Guess": "bid", "Notes": "ignore"}. For a sheet with
    no headings, give a list of them.
    """
    return read_content(read_bytes(path), str(path), as_rules(rules), encoding, columns)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except OhHellError as error:
        raise FileError(f"{name}: {error}") from error


def read_content(
    content: bytes, name: str, rules: Rules, encoding: str | None = None, columns: Told = None
) -> list[ScorePad]:
    if name.lower().endswith(".json"):  # a saved pad, which brings its own rules
        return [ScorePad.of(record.decode(content, name)[0])]
    remarks: list[str] = []
    with _naming(name):
        tabs = tabs_in(content, encoding, understood, remarks)
        _apply(columns, tabs, remarks)
        games = _games(tabs, remarks)
        if not games:
            raise OhHellError(_what_was_found(_from_headings(tabs)))
        pads = _pads(games, rules, remarks)
    remarks += [said for rows in tabs.values() for said in passed_over(rows)]
    pads[0].sheet_remarks += remarks
    return pads


def _games(tabs: Tabs, remarks: list[str]) -> list[SheetGame]:
    tables: dict[str, list[ScoreTable]] = {tab: [] for tab in tabs}
    places = 0  # a blank under a name is an entry too, and takes as much memory
    for tab, rows in tabs.items():
        for block in blocks(rows):
            if (places := places + len(block.header.lanes) * len(block.body)) > MAX_CELLS:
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
    """A line for each player and nothing more, as a league table has."""
    bare = all(entry.round is None and entry.cards is None for entry in table.entries)
    return bare and len(table.entries) == len({entry.name for entry in table.entries})


def _pads(games: list[SheetGame], rules: Rules, remarks: list[str]) -> list[ScorePad]:
    name_games(games)
    tabs: dict[ScorePad, str] = {}  # each pad, and the tab that it came from
    layouts: dict[object, object] = {}
    mixed = len({game.layout for game in games}) > 1
    games.reverse()
    while games:
        game = games.pop()  # so that its entries make room for its pad
        night = with_adjustments(game, night_of(game, rules))
        if mixed and layouts.setdefault(night.entries, game.layout) != game.layout:
            again = "it is an earlier game laid out again"
            remarks.append(f"Passed over the table from {game.start}: {again}.")
            continue
        pad = ScorePad.of(night)
        pad.score_column, differences = audit(game, night)
        pad.sheet_remarks = [*game.remarks, *gaps(night), *differences]
        tabs[pad] = game.tab
    tell_apart(tabs)
    return list(tabs)


def _apply(told: Told, tabs: Tabs, remarks: list[str]) -> None:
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
    changes = [(*found, told[text]) for text in told for found in _headed(tabs, str(text))]
    for rows, column, headings, meaning in changes:
        if meaning != IGNORE:
            for row in headings:
                row[column].text = meaning
        elif cells := [row.pop(column) for row in rows if column in row]:
            remarks.append(column_passed_over(column, *cells))
            rows[:] = filter(None, rows)


def _headed(tabs: Tabs, text: str) -> list[tuple[list[Row], int, list[Row]]]:
    """Each tab's columns under the first row to have this heading, and the rows that repeat it."""
    found, wanted = [], " ".join(text.split()).casefold()
    for rows in tabs.values():
        having = [row for row in rows if wanted in map(str.casefold, row.texts())]
        for n, each in having[0].items() if having else ():
            if each.text.casefold() == wanted:
                found.append((rows, n, [row for row in having if row[n].text.casefold() == wanted]))
    if not found:
        raise OhHellError(f"no column is headed {text!r:.40}.")
    return found


class Column(NamedTuple):
    heading: str
    meaning: str  # "" if it is not understood
    first_values: list[str]


def columns_in(content: bytes, name: str) -> list[Column]:
    """For a preview: the headings of the first table, or of the row that looks most like them."""
    with _naming(name):
        tabs = {} if name.lower().endswith(".json") else tabs_in(content, None, understood, [])
    if not (rows := _from_headings(tabs)):
        return []
    top = rows[0]
    lanes = [columns(top)]
    with suppress(OhHellError, StopIteration):
        _, header, body = next(blocks(max((on[:40] for on in tabs.values()), key=_best_score)))
        top, rows = header.row, [header.row, *body]
        lanes = (lanes if header.corner else []) + [lane.columns for lane in header.lanes]
    roles = {n: role for lane in lanes for role, places in lane.items() for n in places}
    words = {"won": "tricks won", "pair": "a player’s bids and tricks", "seat": "seat"}
    found: dict[str, Column] = {}
    for n in sorted(n for n in top if is_word(top[n].text)):
        role = roles.get(n, "")
        meaning = words.get(role, role if role in MEANINGS else "")
        first_values = [row[n].text for row in rows[1:5] if n in row]
        found.setdefault(top[n].text.casefold(), Column(top[n].text, meaning, first_values))
    return list(found.values())[:MOST_COLUMNS]


def _best_score(rows: list[Row]) -> int:
    """How like a row of headings the likeliest of these is."""
    return max(sum(is_word(text) + bool(heading(text)) for text in row.texts()) for row in rows)


def _from_headings(tabs: Tabs) -> list[Row]:
    """The row that looks most like headings, and those under it."""
    starts = (rows[at : at + 40] for rows in tabs.values() for at in range(min(len(rows), 40)))
    return max(starts, key=lambda rows: _best_score(rows[:1]), default=[])


def _what_was_found(rows: list[Row]) -> str:
    """Why a sheet gave no game, as far as its cells show and no further."""
    if not rows:
        return "no scores were found, as it has no filled cells."
    top, *below = rows
    found = columns(top)
    if _holds_only_points(top, below):
        return (
            f"{top.where}: it holds points, but no bids or tricks, so it cannot be scored afresh."
        )
    known = [text for text in dict.fromkeys(top.texts()) if heading(text)]
    said = f"It has the headings {', '.join(known):.100}" if known else "It has no known heading"
    if not below:
        said += ", with nothing under them" if known else ""
    elif (
        len(missing := {"player", "bid", "won"} - set(found)) == 1 and len(found.get("bid", ())) < 2
    ):
        said += f", but no column is headed {missing.pop().title()}"
    unused = (each for row in rows for each in row.values() if not heading(each.text))
    if first := next(unused, None):
        said += f". The first cell that it could not use is {first.text!r:.30}, on {first.where}"
    return (
        f"{top.where}: no scores were found. {said}. A sheet needs entries under Player, Bid and "
        "Won; or under each name’s own Bid and Won; or such as 2/1, beside Cards or Round. If it "
        "has other words for these, say what each column is (columns= in Python)."
    )


def _holds_only_points(top: Row, below: list[Row]) -> bool:
    """Under a heading of ours, most columns of numbers have some that could not be tricks."""
    found = columns(top)
    roles = {role_of(text) for row in (top, *below) for text in row.texts()}
    if not found or roles & {"bid", "won", "tricks", "made"} or any(map(has_pairs, below)):
        return False
    numbers = {
        column: [value for each in cells if (value := as_number(each.text)) is not None]
        for column, cells in by_column(below).items()
    }
    most = max((size for n in found.get("cards", ()) for size in numbers.get(n, ())), default=9)
    entered = [v for n, v in numbers.items() if v and heading(top[n].text) in ("", "score")]
    return 2 * sum(min(values) < 0 or max(values) > most for values in entered) > len(entered)
