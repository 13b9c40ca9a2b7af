"""A season's figures as plain values, for its page and its spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..rules.house import Rules
from ..rules.reading.arguments import plain
from .naming import named_after_file
from .night import Night

if TYPE_CHECKING:
    from .season import Season


class Rate(NamedTuple):
    """The share of some bids that were made exactly, and its 95% interval."""

    bids: int
    made: float
    low: float
    high: float


class Lean(NamedTuple):
    """The bid less the tricks won, on average, and how often a miss went each way."""

    bids: int
    lean: float
    error: float | None
    too_high: float
    too_low: float


class Member(NamedTuple):
    """One member's figures for the season."""

    name: str
    place: int
    games: int
    rounds: int
    points: int
    wins: int
    showdowns: int
    a_round: float
    error: float | None
    rate: Rate
    by_bid: dict[int, Rate]
    lean: Lean | None  # None if no sheet of theirs counts the tricks behind a miss


class NightResult(NamedTuple):
    """How one member did on one night."""

    place: int
    points: int
    rounds: int
    made: int


class SeasonNight(NamedTuple):
    """One game of the season, with where it is kept and how each member did."""

    file: str  # within the season's folder
    number: int  # among that file's games, from 1
    night: Night
    members: dict[str, str]  # for each name on its pad
    results: dict[str, NightResult]  # by member, the best first
    remarks: list[str]

    @property
    def key(self) -> str:
        return f"{self.file}/{self.number}"

    @property
    def name(self) -> str:
        return self.night.name or Path(self.file).stem


class Report(NamedTuple):
    """All that the season's page and spreadsheet show."""

    members: dict[str, Member]  # the best first
    nights: list[SeasonNight]  # the latest first
    merged: dict[str, str]
    left_out: list[str]  # what is in the folder and is not counted
    is_sample: bool

    def played_together(self, one: str, other: str) -> SeasonNight | None:
        """A night on which both were in one round, which shows that they are two people."""
        for each in self.nights:
            tables = {played.players for played in each.night.rounds}
            if any({one, other} <= {each.members[name] for name in table} for table in tables):
                return each
        return None


def report(folder: Path | None, rules: Rules, or_sample: bool = False) -> Report:
    """Of a folder's season, or the sample's. A club has no folder until its first night."""
    from .season import season  # here, since pandas is slow to import

    if folder and not or_sample and not folder.exists():
        return Report({}, [], {}, [], False)
    return report_of(season(folder, rules, or_sample=or_sample))


def report_of(whole: "Season") -> Report:
    standings: Any = whole.standings().to_dict("index")
    overall: Any = whole.exact_rates().to_dict("index")
    leans: Any = whole.overbidding().to_dict("index")
    rates: Any = whole.exact_rates("bid").to_dict("index")
    by_bid = defaultdict[str, dict[int, Rate]](dict)
    for (name, bid), rate in rates.items():
        by_bid[name][bid] = _from_row(Rate, rate)
    members = {
        name: _from_row(
            Member,
            row,
            name=name,
            rate=_from_row(Rate, overall[name]),
            by_bid=by_bid[name],
            lean=_from_row(Lean, leans[name]) if name in leans else None,
        )
        for name, row in standings.items()
        if row["rounds"]
    }
    nights = [
        SeasonNight(file, number, night, names, _results(night, names), pad.remarks)
        for (file, number), pad, names in zip(whole.files, whole.pads, whole.members, strict=True)
        if (night := named_after_file(pad.night, file)).finished
    ]
    nights.sort(key=_when, reverse=True)
    return Report(members, nights, whole.merged, whole.left_out, whole.is_sample)


def _when(each: SeasonNight) -> tuple[date, int, str, int]:
    """By the length of its name too, so that 'game 10' follows 'game 9'."""
    return each.night.date or date.min, len(each.file), each.file, each.number


def _from_row(kind: Any, row: dict[str, object], **more: object) -> Any:
    """A named tuple, from the columns that have its fields' names. NaN becomes None."""
    return kind(**{name: plain(row[name]) for name in kind._fields if name in row}, **more)


def _results(night: Night, members: dict[str, str]) -> dict[str, NightResult]:
    """Somebody whose name is spelt two ways in one game has the better place, and both totals."""
    results: dict[str, NightResult] = {}
    for name, place in night.places.items():
        played = [each for each in night.rounds[: night.finished] if name in each.players]
        made = sum(each.bids[name] == each.won.get(name) for each in played)
        before = results.get(members[name], NightResult(place, 0, 0, 0))
        results[members[name]] = NightResult(
            before.place,
            before.points + night.totals[name],
            before.rounds + len(played),
            before.made + made,
        )
    return results


def _standings_rows(season: Report) -> Iterator[dict[str, object]]:
    for member in season.members.values():
        yield {
            "Place": member.place,
            "Player": member.name,
            "Points": member.points,
            "Nights": member.games,
            "Rounds": member.rounds,
            "Wins": member.wins,
            "Showdowns": member.showdowns,
            "Points a round": member.a_round,
            "Share of bids made": member.rate.made,
            "Lean": member.lean and member.lean.lean,
        }


def _results_rows(season: Report) -> Iterator[dict[str, object]]:
    for each in reversed(season.nights):
        for name, result in each.results.items():
            yield {
                "Date": each.night.date,
                "Night": each.night.title or each.name,
                "Place": result.place,
                "Player": name,
                "Points": result.points,
                "Rounds": result.rounds,
                "Bids made": result.made,
                "Finished": each.night.over,
            }


def as_workbook(season: Report) -> bytes:
    """An xlsx file with the standings, and every night's results. No text becomes a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, found in (("Standings", _standings_rows(season)), ("Nights", _results_rows(season))):
        sheet, rows = book.create_sheet(title), list(found)
        for values in [*rows[:1], *(row.values() for row in rows)]:
            sheet.append(list(values))
        sheet.freeze_panes = "A2"
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            width = 10
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
                    cell.quotePrefix = True  # so that it stays text if somebody edits it
                    width = max(width, len(cell.value))
                elif isinstance(cell.value, float):
                    cell.number_format = "0.00"
            sheet.column_dimensions[column[0].column_letter].width = width + 3
    book.save(content := BytesIO())
    return content.getvalue()
