"""A table's entries, the same whichever way it is laid out."""

from functools import lru_cache

from ...rules.errors import OhHellError
from ...rules.reading.names import name_key, player_name
from ..dates import TIME
from ..export import COLUMNS, ENDED_EARLY
from . import words
from .blocks import Block
from .cells import BLANK, Cell, Row, filled, refusal, use
from .headers import Lane
from .words import DASHES, NO, YES, as_label, as_number, heading, is_pair, is_word, means_total

CellsByRole = dict[str, Cell]  # one lane's cells in one row, by what each holds
CellsByHeading = dict[str, Cell]  # for a role that may have several columns, such as "score"
Total = tuple[str, Cell]  # a name, and the total that the sheet states for it
# What a column may hold. A "pair" is a bid and a result in one cell, such as 2/1.
ROLES = ("date", "round", "cards", "dealer", "seat", "player", "bid", "won", "pair", "reason")
READ = (*ROLES, "score", "game", "bonus", "penalty")
NUMBERS = ("round", "cards", "bid", "won", "pair")
_checked_name = lru_cache(256)(player_name)


class Entry:
    """One player's round, as the sheet has it."""

    def __init__(
        self, where: str, record: CellsByRole, scores: CellsByHeading, won_heading: str
    ) -> None:
        self.where = where
        self.name = _name(record["player"], where)
        bid, result, points = _parts(record, self.name, where)
        self.bid = _number(bid, where, f"{self.name}’s bid")
        made = self._made(result, won_heading)
        if made is None:
            self.won = _number(result, where, f"{self.name}’s result")
        elif self.bid is None:
            raise refusal(where, f"{self.name} has a result but no bid: enter the bid first.")
        else:
            self.won = self.bid if made else None
        self.missed = made is False  # with no count of the tricks
        self.may_be_a_flag = won_heading == "made" and made is None  # so a 1 could mean yes
        # Whether they were at the table, or None if the sheet does not say. A dash means no.
        self.present = False if bid in DASHES else None
        self.round = _label(record["round"], "the round")
        carried = words.size_in(record["cards"].text) or words.size_in(record["round"].text)
        self.cards = carried or _label(record["cards"], "the hand size")
        starred = "*" in (record["pair"].text or record["bid"].text)
        self.dealer = Cell(self.name, where) if starred else record["dealer"]
        self.seat = as_number(record["seat"].text)
        self.game = ""
        self.date = TIME.sub("", record["date"].text)  # a form stamps each row's time
        self.scores = scores | ({"in the cell": Cell(points, where)} if points else {})
        self.extras: dict[str, int] = {}  # bonuses and penalties; like scores, by their heading
        self.reason = record["reason"].text
        self.after_a_break = False  # it follows a header, or a row of totals
        self.ends_game = False

    def _made(self, result: str, won_heading: str) -> bool | None:
        """Whether the bid was made, if the result says yes or no. None if it counts tricks."""
        if result.casefold() in YES or result.casefold() in NO:
            return result.casefold() in YES
        if won_heading != "exact" or not result or result in DASHES:
            return None
        if as_number(result) not in (0, 1):
            cause = f"{self.name}’s result is {result!r:.30}, which is not yes or no."
            raise refusal(self.where, cause)
        return as_number(result) == 1


class ScoreTable:
    """The entries and totals in one block.

    It is read a line at a time. A line is a row, or a column where the rounds go across.
    """

    def __init__(self, block: Block) -> None:
        lanes = block.header.lanes
        self.above = block.above
        self.headings = block.header.row
        self.is_export = tuple(self.headings.texts()[: len(COLUMNS)]) == COLUMNS
        # Equal for two tables whose lanes hold the same things.
        self.layout = tuple((*sorted(set(one.columns) & {*READ}), *one.above) for one in lanes[:1])
        self.entries: list[Entry] = []
        # Each of these is kept with the number of entries that came before it.
        self.totals = [(0, total) for total in block.header.totals]
        self.extras: list[tuple[int, Entry]] = []  # bonuses and penalties on rows of their own
        self._after_a_break = True
        self._names: set[str] = set()
        if block.header.corner:
            for lane in lanes:
                self._read_line([(lane, row) for row in block.body])
        else:
            self._read_rows(block.body, lanes)
        for lane in lanes if self.entries else ():
            read = (self.headings[n] for role in READ for n in lane.columns.get(role, ()))
            use(each for each in read if heading(each.text) or not block.header.corner)

    def _read_rows(self, rows: list[Row], lanes: list[Lane]) -> None:
        for row in rows:
            before = len(self.entries)
            texts = row.texts()
            if all(map(is_word, texts)) and {"player", "score"} <= set(map(heading, texts)):
                return  # the headings of a summary
            if texts == [ENDED_EARLY] and before:
                self.entries[-1].ends_game = True
                use(row.values())
            self._read_line([(lane, row) for lane in lanes])
            # A comma in an unquoted name pushes the cells along, and they might still make sense.
            if len(self.entries) > before and as_number(row[self.headings.width].text) is not None:
                raise refusal(row.where, "it has more cells than the header: look for a stray one.")

    def _read_line(self, places: list[tuple[Lane, Row]]) -> None:
        records = [_record(lane, row) for lane, row in places]
        written = {record[role].text for record in records for role in NUMBERS}
        has_results = any(each["won"].text or is_pair(each["pair"].text) for each in records)
        if not has_results and any(map(self._is_a_name, written)):
            return  # a line of a summary, with a name where a number should be
        is_note = all(map(is_word, written))
        for (lane, row), record in zip(places, records, strict=True):
            scores = self._by_heading(lane, row, "score")
            if as_label(record["round"].text) is None:
                labels = _labels(row, record)
                if _is_total(labels, record, bool(scores)):
                    self._add_total(record, scores, labels)
                    continue
                if is_note or any(words.means_another_sum(each.text) for each in labels):
                    return
            if record["player"].text or record["bid"].text or record["won"].text:
                self._add_entry(lane, row, record, scores)

    def _is_a_name(self, text: str) -> bool:
        return name_key(text) in self._names and as_label(text) is None

    def _by_heading(self, lane: Lane, row: Row, role: str) -> CellsByHeading:
        places = lane.columns.get(role, ())
        return {self.headings[n].text.casefold(): row[n] for n in places if n in row}

    def _add_total(self, record: CellsByRole, scores: CellsByHeading, labels: list[Cell]) -> None:
        self._after_a_break = True
        stated = filled([*scores.values(), record["pair"]]) if record["player"].text else []
        self.totals += [(len(self.entries), (record["player"].text, each)) for each in stated]
        use(each for each in labels if stated and means_total(each.text))

    def _add_entry(self, lane: Lane, row: Row, record: CellsByRole, scores: CellsByHeading) -> None:
        entries = self.entries
        has_own_row = not lane.above  # the layout with a row for each bid
        follows_on = entries and as_label(record["round"].text) == (entries[-1].round or -9) + 1
        if has_own_row and follows_on and not record["player"].text:
            record["player"] = Cell(entries[-1].name, row.where)  # its cells are merged
        won_heading = heading(self.headings[lane.columns.get("won", [-1])[0]].text)
        entry = Entry(row.where, record, scores, won_heading)
        games = filled(row[n] for n in lane.columns.get("game", ()))
        entry.game = " ".join(str(as_number(each.text) or each.text.casefold()) for each in games)
        if has_own_row and entry.present is None:
            entry.present = True
        for role in ("bonus", "penalty"):
            for title, stated in self._by_heading(lane, row, role).items():
                if (points := as_number(stated.text)) is not None:
                    entry.extras[title] = points if role == "bonus" else -abs(points)
                    stated.used = True
                elif any(map(str.isdigit, stated.text)):  # to pass it over would change a total
                    cause = f"the {role} is {stated.text!r:.30}: write it as a whole number."
                    raise refusal(stated.where, cause)
        use([*games, *record.values()])
        record["seat"].used = entry.seat is not None
        record["reason"].used = any(entry.extras.values())
        if any(entry.extras.values()) and entry.bid is None and entry.won is None:
            self.extras.append((len(entries), entry))
            return
        entry.after_a_break = self._after_a_break
        self._after_a_break = False
        self._names.add(name_key(entry.name))
        entries.append(entry)


def _record(lane: Lane, row: Row) -> CellsByRole:
    own = {role: row[places[0]] for role, places in lane.columns.items() if role in ROLES}
    return dict.fromkeys(ROLES, BLANK) | own | lane.above


def _labels(row: Row, record: CellsByRole) -> list[Cell]:
    """The cells that might say "Total" or the like. Beside a hand size, a name is only a name."""
    sized = as_label(record["cards"].text) is not None
    labels = [row[min(row)], record["round"], record["cards"], record["player"]]
    return [each for each in labels if not (sized and each is record["player"])]


def _is_total(labels: list[Cell], record: CellsByRole, scored: bool) -> bool:
    bid = bool(record["bid"].text) or is_pair(record["pair"].text)
    if any(means_total(label.text, surely=bid) for label in labels):
        return True
    return scored and not any(record[role].text for role in NUMBERS)


def _name(written: Cell, where: str) -> str:
    if not written.text:
        raise refusal(where, "there is a bid or a result with no name.")
    try:
        return _checked_name(written.text)
    except OhHellError as error:
        raise refusal(written.where, error) from error


def _parts(record: CellsByRole, name: str, where: str) -> tuple[str, str, str]:
    """The bid, the result, and any points that share their cell."""
    if not (written := record["pair"].text):
        return words.unmarked(record["bid"].text), record["won"].text, ""
    if parts := words.pair(written):
        return parts
    cause = f"{name}’s entry is {written!r:.30}, not a bid and tricks such as 2/1 or 2/2=12"
    raise refusal(where, f"{cause}. If a spreadsheet turns those into dates, format them as text.")


def _number(text: str, where: str, what: str) -> int | None:
    """The whole number in a cell. A blank or a dash is None, and never zero."""
    if (value := as_number(text)) is None and text and text not in DASHES:
        raise refusal(where, f"{what} is {text!r:.30}, which is not a whole number.")
    return value


def _label(written: Cell, what: str) -> int | None:
    value = as_label(written.text)
    return _number(written.text, written.where, what) if value is None else value
