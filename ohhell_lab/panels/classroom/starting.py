"""The teacher's form for a new activity."""

from collections.abc import Callable

from ...classroom.activity import Setup
from ...classroom.classroom import Classroom
from ...classroom.duplicate import SIZES, Duplicate
from ...classroom.experiment import Experiment
from ...classroom.poll import Poll
from ...classroom.tables import Tables
from ...draw.markup import Markup, joined, tag
from ...draw.rule_sentences import source_words
from ...rules.house import CLASSIC, TURNED, Rules
from ...rules.reading.positions import position
from ..controls import (
    button,
    group,
    numbers,
    select,
    submitting,
    textbox,
    whole_number,
    whole_numbers,
)
from ..part import Part
from ..shared.host import choice_fields, choices_of

ABOUT = {
    "poll": "Everybody sees one hand and commits to a bid. Then you reveal the bids, and the odds.",
    "duplicate": (
        "Everybody plays the same four deals, with no undo or hint. It takes about ten minutes."
    ),
    "experiment": "Everybody leads one card a few times, and the results add up on the board.",
    "tables": (
        "Those who are here play each other, with bots in spare seats. Every table has the same "
        "deals, and the board then compares those who held the same cards. Allow half a minute "
        "for each card in the hand sizes."
    ),
}


class Starting(Part):
    def __init__(
        self,
        room: Classroom,
        start: Callable[[Setup], object],
        start_tables: Callable[[Tables], None] | None,
    ) -> None:
        super().__init__()
        self._room, self._start, self.kind = room, start, "poll"
        self._start_tables = start_tables  # only a server can
        # Not the hand that the explorer opens on, which would give the answer away.
        self.form |= {"hand": "♠AQ ♥A5 ♦7", "upcard": "3♠", "bids": "1 0", "position": ""}
        self.form |= {"card": "A♥", "turned": "5♠", "each": "10"}
        self.form |= {"number": "", "rules": "ours", "trump": ""}
        self.form |= {"sizes": " ".join(map(str, SIZES)), "together": ""}

    @property
    def _has_a_choice(self) -> bool:
        """A result code names only a deal number, so with no server a duplicate is classic."""
        may = self.kind == "poll" or (self.kind != "experiment" and self._start_tables is not None)
        return may and self._room.rules != CLASSIC

    @property
    def _rules(self) -> Rules:
        return self._room.rules if self._has_a_choice and self.form["rules"] == "ours" else CLASSIC

    def render(self) -> Markup:
        choices = {"ours": "Our house rules", "classic": "Classic"}
        rules = self._has_a_choice and select(self.form, "rules", "Rules", choices)
        stays_classic = self.kind != "poll" and not rules and self._room.rules != CLASSIC
        return submitting(
            "start",
            tag("p", ABOUT[self.kind], stays_classic and " It uses the classic rules."),
            group(rules, self._fields(), kind="oh-grid"),
            group(button(f"Start the {self.kind}", "start", self.kind, "oh-main")),
            self.alert(),
        )

    def _fields(self) -> Markup:
        form = self.form
        if self.kind == "duplicate":
            return textbox(form, "number", "Deal number", "a fresh one")
        if self.kind == "tables":
            fewer = numbers(range(1, self._rules.players))
            form["together"] = form["together"] if form["together"] in fewer else ""
            return joined(
                textbox(form, "sizes", "Hand sizes"),
                select(form, "together", "Pupils at a table", {"": "A full table"} | fewer),
                choice_fields(form),
            )
        if self.kind == "experiment":
            return joined(
                textbox(form, "card", "The card led"),
                textbox(form, "turned", "The turned card"),
                textbox(form, "each", "Deals for each pupil"),
            )
        trumps, form["trump"] = self._trumps, self._trump
        return joined(
            textbox(form, "hand", "The hand"),
            len(trumps) > 1 and select(form, "trump", "Trump", trumps),
            self._trump == TURNED and textbox(form, "upcard", "The turned card"),
            not self._rules.sealed and textbox(form, "bids", "Earlier bids, if any"),
            textbox(form, "position", "Or paste a position", "hand AS 2H; turned 3D"),
            button("Deal me another hand", "deal_hand"),
        )

    @property
    def _trumps(self) -> dict[str, str]:
        """Those that a round can have under the rules."""
        sources = self._rules.rotation or (TURNED,)
        return {str(source or "none"): source_words(source).capitalize() for source in sources}

    @property
    def _trump(self) -> str:
        return (
            self.form["trump"] if self.form["trump"] in self._trumps else next(iter(self._trumps))
        )

    def on_deal_hand(self, _: str) -> None:
        view = Poll.dealt(rules=self._rules).view
        self.form |= {
            "hand": str(view.hand),
            "upcard": str(view.upcard or ""),
            "trump": TURNED if view.upcard else str(view.trump or "none"),
            "bids": " ".join(map(str, view.bids_made)),
            "position": "",
        }

    def on_start(self, kind: str) -> None:
        if kind == "tables" and self._start_tables:
            self._start_tables(self._tables())
        else:
            self._start(self._setup(kind))
        # Left in their boxes, these would bring the same cards again unasked.
        self.form |= {"number": "", "position": ""}

    def _setup(self, kind: str) -> Setup:
        form = self.form
        if kind == "poll":
            return self._poll()
        if kind == "duplicate":
            typed = form["number"].strip()
            return Duplicate.numbered(deal_number(typed) if typed else None, self._rules)
        return Experiment.of(form["card"], form["turned"], whole_number(form["each"], "Deals"))

    def _tables(self) -> Tables:
        sizes, together = whole_numbers(self.form["sizes"], "Hand sizes"), self.form["together"]
        together_or_all = int(together) if together else None
        return Tables.dealt(sizes, self._rules, together_or_all, choices_of(self.form))

    def _poll(self) -> Poll:
        form, rules, trump = self.form, self._rules, self._trump
        if form["position"].strip():
            return Poll.from_position(position(form["position"]), self._room.rules)
        bids = [] if rules.sealed else whole_numbers(form["bids"], "Earlier bids")
        if trump == TURNED:
            return Poll.of(form["hand"], form["upcard"].strip(), bids, rules)
        return Poll.of(form["hand"], "", bids, rules, trump)


def deal_number(typed: str) -> int:
    """Six digits are often written in threes."""
    return whole_number("".join(typed.replace(",", " ").split()), "The deal number")
