"""Answers that the teacher types in: hands, tallies, result codes and results with real cards."""

from collections.abc import Iterable

from ...classroom.activity import Activity, Answer
from ...classroom.classroom import Classroom
from ...classroom.codes import read_line
from ...classroom.duplicate import SEATS, Duplicate
from ...classroom.handing_in import Entered, RealResult
from ...classroom.poll import Poll
from ...draw.handouts import deals_page
from ...draw.markup import Markup, joined, tag
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC
from ...rules.reading.names import name_key
from ...rules.showing.words import count
from ..controls import (
    button,
    entry,
    group,
    remark,
    stamp,
    submitting,
    textarea,
    textbox,
    toggle,
    whole_number,
    whole_numbers,
)
from ..part import Handout, Part

ONLY_CLASSIC = (
    "Result codes and printed deals need the classic rules. Start a new duplicate with those."
)
REAL_CARDS = (
    "One table at a time. Type a number for each deal played, in order, with spaces between. "
    "South holds the cards that the screens have; each seat is ranked with its like."
)


class NoNetwork(Part):
    """The drawer in which the teacher types in the answers to one activity."""

    def __init__(self, room: Classroom, activity: Activity) -> None:
        super().__init__()
        self._room, self.activity, self.remark = room, activity, ""

    def render(self) -> Markup:
        return joined(self._fields(), remark(self.remark), self.alert(), self._entered())

    def _fields(self) -> Markup:
        raise NotImplementedError

    def _entered(self) -> Markup:
        return Markup()

    def _typed_in(self) -> list[Answer]:
        return [answer for answer in self._room.answers(self.activity) if answer.nickname is None]

    def on_edit(self, field: str) -> None:
        self.remark = ""


class Hands(NoNetwork):
    def __init__(self, room: Classroom, activity: Activity) -> None:
        super().__init__(room, activity)
        self._bids = activity.of(Poll, "This is no poll.").view.legal_moves()
        hands = {answer.entry["bid"]: answer.entry.get("hands") for answer in self._typed_in()}
        self.form |= {f"hands{bid}": str(hands.get(bid, "")) for bid in self._bids}

    def _fields(self) -> Markup:
        hands = (textbox(self.form, f"hands{bid}", f"Hands up for {bid}") for bid in self._bids)
        counting = button("Count these hands", "hands", "", "oh-main", str(self.activity.number))
        return submitting("hands", group(hands, kind="oh-grid"), group(counting))

    def on_hands(self, _: str) -> None:
        typed = {int(str(bid)): self.form[f"hands{bid}"].strip() for bid in self._bids}
        hands = {bid: whole_number(n, f"Hands up for {bid}") for bid, n in typed.items() if n}
        self._room.show_of_hands(self.activity, hands)
        self.remark = f"{count(sum(hands.values()), 'hand')} counted."


class Listing(NoNetwork):
    """A drawer that also lists what was typed, so that any of it can be taken back."""

    def _listed(self) -> list[tuple[Answer, str]]:
        raise NotImplementedError

    def _entered(self) -> Markup:
        buttons = [
            button(f"{words} ✕", "strike", answer.number, aria_label=f"Take back {words}")
            for answer, words in self._listed()
        ]
        return group(
            tag("span", "Typed in. Press one to take it back:"), buttons, hidden=not buttons
        )

    def on_strike(self, number: str) -> None:
        for answer, words in self._listed():
            if answer.number == int(number):
                self._room.take_back(answer)
                self.remark = f"Taken back: {words}."


class Tallies(Listing):
    def __init__(self, room: Classroom, activity: Activity) -> None:
        super().__init__(room, activity)
        self.form |= {"wins": "", "deals": ""}

    def _listed(self) -> list[tuple[Answer, str]]:
        return [(a, f"{a.entry['wins']} of {a.entry['deals']}") for a in self._typed_in()]

    def _fields(self) -> Markup:
        so_far = stamp(self.activity.number, self._typed_in())
        return submitting(
            "tally",
            textbox(self.form, "wins", "Wins"),
            textbox(self.form, "deals", "out of how many deals"),
            button("Add them", "tally", "", "oh-main", so_far),
            button(
                "Take the last back",
                "take_back",
                meant_for=so_far,
                data_again=True,
                data_singly=True,
            ),
            kind="oh-line",
        )

    def on_tally(self, _: str) -> None:
        self.remark = ""
        wins, deals = (whole_number(self.form[name], name.title()) for name in ("wins", "deals"))
        self._room.add_tally(self.activity, wins, deals)
        self.form["wins"], self.remark = "", f"{wins} of {deals} added."

    def on_take_back(self, _: str) -> None:
        for latest in self._typed_in()[-1:]:
            self._room.take_back(latest)
        self.remark = ""


class HandedIn(Listing):
    def __init__(self, room: Classroom, activity: Activity) -> None:
        super().__init__(room, activity)
        self._duplicate, self._way = activity.of(Duplicate, "This is no duplicate."), "codes"
        self._refusals: list[str] = []
        self.form["codes"] = ""
        self._clear_the_table()

    def _clear_the_table(self) -> None:
        seats = range(len(SEATS))
        self.form |= {f"{field}{seat}": "" for seat in seats for field in ("who", "bids", "won")}

    def _listed(self) -> list[tuple[Answer, str]]:
        """A screen sends a game turn by turn, and only a code brings it all at once."""
        whole_game = sum(deal.cards + 1 for deal in self._duplicate.deals) * len(SEATS)
        return [
            (answer, f"{answer.nickname}, {'real cards' if 'seat' in answer.entry else 'code'}")
            for answer in self._room.answers(self.activity)
            if "seat" in answer.entry or len(answer.entry["moves"].split()) == whole_game
        ]

    def _fields(self) -> Markup:
        if self._duplicate.rules != CLASSIC:
            return tag("p", ONLY_CLASSIC)
        ways = {"codes": "Result codes", "real": "Real cards"}
        return joined(
            toggle("Pupils played for", "way", ways, self._way),
            self._codes() if self._way == "codes" else self._table(),
        )

    def _codes(self) -> Markup:
        return joined(
            tag("p", "Pupils open class/duplicate.ipynb, and type the deal number"),
            tag("p", self._duplicate.number, class_="oh-huge"),
            textarea(self.form, "codes", "What they hand in, one to a line", "Sam: 1K7Q-2MXA-9FD"),
            group(button("Check these codes", "codes", kind="oh-main")),
            (tag("p", refusal, class_="oh-problem") for refusal in self._refusals),
        )

    def _table(self) -> Markup:
        fields = {
            "who": ("nickname", None),
            "bids": ("bids", "1 0 2"),
            "won": ("tricks won", "1 1 2"),
        }
        head = tag("span"), (tag("span", words.capitalize()) for words, _ in fields.values())
        rows = (
            (
                tag("b", where),
                [
                    entry(
                        self.form,
                        f"{name}{seat}",
                        aria_label=f"{where}’s {words}",
                        placeholder=None if seat else example,
                    )
                    for name, (words, example) in fields.items()
                ],
            )
            for seat, where in enumerate(SEATS)
        )
        return submitting(
            "table",
            tag("p", f"Deal number {self._duplicate.number}. {REAL_CARDS}"),
            group(head, rows, kind="oh-real-table"),
            group(
                button("Enter this table", "table", kind="oh-main"),
                button("Print the deals", "print"),
            ),
        )

    def on_way(self, way: str) -> None:
        self._way, self.remark = way, ""

    def on_print(self, _: str) -> Handout:
        return Handout(deals_page(self._duplicate).file())

    def on_codes(self, _: str) -> None:
        """Lines that are refused stay in the box, to be mended."""
        entered, refused = [], {}
        for line in dict.fromkeys(filter(None, map(str.strip, self.form["codes"].splitlines()))):
            try:
                nickname, code = read_line(self._duplicate, line)
                entered.append((nickname, self._room.hand_in(self.activity, nickname, code)))
            except OhHellError as error:
                refused[line] = f"“{line:.80}”: {error}"
        self.form["codes"], self._refusals = "\n".join(refused), list(refused.values())
        new = count(sum(result.new for _, result in entered), "code")
        left = f" {count(len(refused), 'line')} refused, and left in the box." if refused else ""
        self.remark = f"{new} checked and entered.{_surprises(entered)}{left}"

    def on_table(self, _: str) -> None:
        self.remark, table = "", {}
        for seat, where in enumerate(SEATS):
            who, bids, won = (self.form[f"{name}{seat}"] for name in ("who", "bids", "won"))
            if (who + bids + won).strip():
                table[seat] = RealResult(who, whole_numbers(bids, where), whole_numbers(won, where))
        entered = self._room.enter_table(self.activity, table)
        typed = (result.nickname for result in table.values())
        new = count(sum(result.new for result in entered), "result")
        self.remark = f"{new} entered.{_surprises(zip(typed, entered, strict=True))}"
        self._clear_the_table()


def _surprises(entered: Iterable[tuple[str, Entered]]) -> str:
    said = ""
    for typed, (nickname, new) in entered:
        if not new:
            said += f" {nickname} has just that result already."
        elif name_key(typed) != name_key(nickname):
            said += f" {typed.strip()} had another result, so this one is {nickname}’s."
    return said
