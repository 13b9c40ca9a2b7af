"""A club's own sheet: what was understood of it, a way to say otherwise, and keeping its games."""

from collections.abc import Callable
from pathlib import Path

from ...club.copies import EarlierCopy, Originals, earlier_copies
from ...club.keeping import NightFolder
from ...club.naming import named_after_file
from ...club.night import Night
from ...club.pad import ScorePad
from ...club.sheets.preview import PreviewColumn, columns_in
from ...club.sheets.read import SUFFIXES, read_content
from ...club.sheets.words import IGNORE, MEANINGS
from ...draw.markup import Markup, joined, tag
from ...draw.pad import standings_words
from ...draw.paper import grid
from ...rules.errors import OhHellError
from ...rules.house import Rules
from ...rules.reading.named_rules import as_rules
from ...rules.reading.names import name_key
from ...rules.scoring import SCORINGS
from ...rules.showing.words import count
from ...storage.rulesets import saved_rules
from ..controls import button, group, listed_remarks, menu, select, stamp, upload
from ..part import Part

MOST_LISTED = 30
SAVED = "saved "  # before the name of saved rules, in the menu of scorings


class Upload(Part):
    def __init__(
        self, folder: NightFolder, rules: Rules, take_up: Callable[[ScorePad], None]
    ) -> None:
        super().__init__()
        self._folder, self._rules, self._take_up = folder, rules, take_up
        self._sheet: tuple[bytes, str] | None = None
        self._columns: list[PreviewColumn] = []
        self._games: list[ScorePad] = []
        self._compared: tuple[list[ScorePad], dict[Path, Night]] = [], {}
        self._earlier_copies: list[EarlierCopy | None] = []  # as found by comparing those
        self._remark = ""
        self._remark_on: int | None = None  # the game that it is about, if it is about one
        self.form["sheet_scoring"] = rules.scoring.name

    def _earlier(self) -> list[EarlierCopy | None]:
        """For each game of the sheet, the kept night that it is a copy of."""
        kept = self._folder.readable() if self._games else {}
        if self._compared != (self._games, kept):
            self._compared = self._games, kept
            self._earlier_copies = earlier_copies([pad.night for pad in self._games], kept)
        return self._earlier_copies

    def _fresh(self, earlier: list[EarlierCopy | None]) -> list[Night]:
        """Each game once, unless it is like one that is kept."""
        originals = Originals[int]()
        return [
            pad.night
            for n, pad in enumerate(self._games)
            if not earlier[n] and originals.add(n, pad.night) == n
        ]

    def render(self) -> Markup:
        scorings = {name: name for name in SCORINGS}
        scorings |= {"own": "our own scoring"} if self._rules.scoring.name == "own" else {}
        scorings |= {f"{SAVED}{name}": name for name in saved_rules()}
        earlier = self._earlier()
        fresh = len(self._fresh(earlier))
        return joined(
            tag("h3", "A sheet of your own"),
            group(
                upload("Upload a sheet", "upload", SUFFIXES),
                select(self.form, "sheet_scoring", "Score it as", scorings),
            ),
            self.outcome(self._remark) if self._remark_on is None else None,
            fresh > 1 and group(button(f"Keep all {fresh} games", "keep_all", kind="oh-main")),
            (self._game(n, copy) for n, copy in enumerate(earlier[:MOST_LISTED])),
            bool(self._columns) and (tag("h3", "How its columns were read"), self._preview()),
        )

    def _preview(self) -> Markup:
        told = {meaning: meaning.capitalize() for meaning in MEANINGS} | {IGNORE: "Pass it over"}
        rows = (
            [
                column.heading,
                ", ".join(column.first_values),
                menu(
                    self.form,
                    f"column{n}",
                    {"": column.meaning.capitalize() or "Not understood"} | told,
                    aria_label=f"What {column.heading} holds",
                ),
            ]
            for n, column in enumerate(self._columns)
        )
        return tag("div", grid(["Column", "Begins", "Read as"], rows, class_="oh-list oh-preview"))

    def _game(self, number: int, earlier: EarlierCopy | None) -> Markup:
        pad = self._games[number]
        title = f"{pad.night.name or f'Game {number + 1}'}, {count(pad.night.finished, 'round')}: "
        return group(
            tag("p", tag("b", title), standings_words(pad.night)),
            remarks(pad),
            self._remark_on == number and self.outcome(self._remark),
            self._choices(number, earlier),
            kind="oh-stack",
        )

    def _choices(self, number: int, earlier: EarlierCopy | None) -> Markup:
        night, which = self._games[number].night, f"game {number + 1}"
        if earlier is None:
            return group(
                button("Keep it as a night", "keep", number, "oh-main", aria_label=f"Keep {which}")
            )
        called, meant_for = earlier.night.name or earlier.path.stem, stamp(earlier.path.name)
        if earlier.is_same_game and not _says_more(night, earlier.night):
            just_kept = self._remark_on == number
            return group(
                not just_kept and tag("span", f"This game is kept already, as {called}."),
                button("Open it", "open_kept", number),
            )
        like = "is the same game as" if earlier.is_same_game else "looks like a mended copy of"
        kind = "" if earlier.is_same_game else "oh-main"
        rounds = count(earlier.night.finished, "round")
        return joined(
            tag(
                "p", f"This {like} {called}, which has {rounds}: {standings_words(earlier.night)}."
            ),
            group(
                button("Replace the earlier copy", "replace", number, kind, meant_for),
                not earlier.is_same_game and button("Keep both", "keep", number),
            ),
        )

    def on_upload(self, name: str, content: bytes | None = None) -> None:
        self._sheet, self._columns, self._games = None, [], []
        self._remark_on = None
        if content is None:
            raise OhHellError(
                "That file is over the 8 MB that a page can send: use oh.read_scores."
            )
        self._sheet, self._columns = (content, name), columns_in(content, name)
        self.form |= {f"column{n}": "" for n in range(len(self._columns))}
        self.on_edit("")

    def on_edit(self, field: str) -> None:
        if self._sheet is None:
            return
        chosen = self.form["sheet_scoring"]
        self._games, self._remark_on = [], None
        if chosen.startswith(SAVED):
            rules = as_rules(chosen.removeprefix(SAVED))
        else:
            rules = self._rules if chosen == "own" else self._rules.replace(scoring=chosen)
        told = {column.heading: self.form[f"column{n}"] for n, column in enumerate(self._columns)}
        told = {heading: meaning for heading, meaning in told.items() if meaning}
        name = self._sheet[1]
        self._games = read_content(*self._sheet, rules, columns=told)
        for pad in self._games:
            pad.night = named_after_file(pad.night, name)
        self._remark = f"{name} is read. Nothing is kept until you say so."

    def on_keep_all(self, _: str) -> None:
        self._remark_on = None
        for night in (fresh := self._fresh(self._earlier())):
            self._folder.keep_from_sheet(night)
        self._remark = f"Kept: {count(len(fresh), 'game')}, which now count in the season."

    def on_keep(self, number: str) -> None:
        self._remark_on = int(number)
        earlier = self._earlier()[self._remark_on]
        if not (earlier and earlier.is_same_game):  # as another pad may have kept it since
            self._folder.keep_from_sheet(self._games[self._remark_on].night)
        self._remark = "Kept. It now counts in the season."

    def on_replace(self, number: str) -> None:
        self._remark_on = int(number)
        if not (earlier := self._earlier()[self._remark_on]):
            raise OhHellError("The earlier copy has been removed, so there is nothing to replace.")
        self._folder.keep_from_sheet(self._games[self._remark_on].night, earlier.path)
        self._remark = (
            f"Kept in place of {earlier.night.name or 'the earlier copy'}, under the same name. "
            "To go back, open it and press Undo."
        )

    def on_open_kept(self, number: str) -> None:
        if earlier := self._earlier()[int(number)]:
            self._take_up(ScorePad.open(earlier.path))


def _says_more(night: Night, kept: Night) -> bool:
    """Would this copy of a kept game change its scores, its dealers or its last round?"""
    dealers = zip(night.rounds, kept.rounds, strict=False)
    return (
        sorted(night.totals.values()) != sorted(kept.totals.values())
        or night.unstarted > kept.unstarted
        or any(
            new.dealer and name_key(new.dealer) != name_key(old.dealer or "")
            for new, old in dealers
        )
    )


def remarks(pad: ScorePad) -> Markup:
    return listed_remarks([*filter(None, [pad.score_words]), *pad.remarks])
