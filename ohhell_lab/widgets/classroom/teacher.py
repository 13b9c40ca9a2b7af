"""The teacher's panel, made to be put on the projector."""

import re
from pathlib import Path

from ...classroom import results
from ...classroom.duplicate import Duplicate
from ...classroom.experiment import Experiment
from ...classroom.poll import Poll
from ...classroom.records import KINDS, Activity, Answer, Setup, games
from ...classroom.room import Classroom
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...rules.errors import OhHellError, count
from ..controls import button, group, pressed, select, whole_number, whole_numbers
from . import desk, projector
from .live import Live

REVEALS = {
    "poll": ("Reveal the bids", "Reveal the odds"),
    "duplicate": ("End it, and show the ranking",),
    "experiment": ("Show the exact chance",),
}
WELCOME = "Start a poll, a duplicate or a pooled experiment."


class TeacherPanel(Live):
    title = "Teacher’s page"

    def __init__(self, room: Classroom, link: str = "") -> None:
        super().__init__()
        self.room, self.link, self.code = room, link, room.keys()[0] if link else ""
        self.form = desk.FIELDS | {"activity": ""}
        self.remark, self._leaving = "", 0
        self._reviewed: tuple[Activity | None, list[Answer]] | None = None
        self._judged: dict[object, list[results.Mistake]] = {}
        self._read()
        self.drawer = "join" if link and not self.activities else ""
        self._turn_to(next((a for a in self.activities if a.open), self.activity))
        self.refresh()
        self.keep_watch()

    def _read(self) -> None:
        self.activities, self.pupils, self.tries = (
            self.room.activities(),
            self.room.pupils(),
            self.room.tries(),
        )
        chosen = [a for a in self.activities if str(a.number) == self.form["activity"]]
        self.activity = next(iter(chosen or self.activities[-1:]), None)
        self.answers = self.room.answers(self.activity) if self.activity else []
        if (self.activity, self.answers) != self._reviewed:
            self._reviewed = self.activity, self.answers
            self._decisions = _decisions(*self._reviewed)

    def _turn_to(self, activity: Activity | None) -> None:
        self.form["activity"] = str(activity.number) if activity else ""
        self._read()
        hands = {a.entry.get("bid"): a.entry["hands"] for a in self.answers if "hands" in a.entry}
        self.form |= {f"hands{bid}": str(hands.get(bid, "")) for bid in range(14)}

    def news(self) -> object:
        self._read()
        return self.activities, self.pupils, self.tries, self.answers

    def act(self, action: str, value: str) -> None:
        self.remark = self.remark if action == "tick" else ""
        self._leaving = self._leaving if action in ("tick", "remove") else 0
        try:
            super().act(action, value)
        finally:
            self._news = self.news()

    def render(self) -> Markup:
        drawers = {"join": f"Class code {self.code}"} if self.link else {}
        drawers |= {kind: f"New {kind}" for kind in KINDS} | {
            "pupils": count(len(self.pupils), "pupil")
        }
        toolbar = (
            button(label, "drawer", name, aria_expanded=pressed(name == self.drawer))
            for name, label in drawers.items()
        )
        inside = self._drawer()
        return joined(
            group(toolbar, button("Download CSV", "export"), kind="oh-line oh-toolbar"),
            group(inside, kind="oh-drawer", hidden=not inside),
            self.drawer != "hands" and self.alert(),
            self._board(self.activity) if self.activity else tag("p", WELCOME, class_="oh-prompt"),
        )

    def _drawer(self) -> Markup:
        if self.drawer == "join":
            joined_so_far = tag("p", " · ".join(self.pupils.values()), class_="oh-prompt")
            return joined(desk.invitation(self.link, self.code), joined_so_far)
        if self.drawer == "pupils":
            register = desk.register(self.pupils, self.activity, self.answers, self._leaving)
            return joined(register, desk.practice(self.tries))
        return desk.starting(self.form, self.drawer) if self.drawer in KINDS else Markup()

    def _board(self, activity: Activity) -> Markup:
        setup, steps = activity.setup, activity.revealed
        if isinstance(setup, Poll):
            shown = projector.poll(setup, self.answers, steps)
        elif isinstance(setup, Experiment):
            shown = projector.experiment(setup, self.answers, steps)
        else:
            shown = projector.duplicate(setup, self.answers, steps)
            found = [m for key in self._decisions for m in self._judged.get(key, ())]
            shown = joined(
                shown, bool(steps) and projector.mistakes(found, self.pause() is not None)
            )
        listed = {str(a.number): f"{a.number}. {a.setup.kind}" for a in self.activities}
        reveals = REVEALS[setup.kind][steps:]
        screens = "Let pupils practise" if activity.open else "Put it on their screens"
        controls = group(
            [
                button(label, "reveal", steps + 1, "oh-main", data_key="reveal")
                for label in reveals[:1]
            ],
            bool(steps) and button("Hide it again", "reveal", 0),
            button("No network?", "drawer", "hands", aria_expanded=pressed(self.drawer == "hands")),
            bool(self.link) and button(screens, "screens", int(not activity.open)),
            select(self.form, "activity", "Showing", listed, "oh-inline"),
        )
        said = tag("p", self.remark, class_="oh-remark", hidden=not self.remark)
        by_hand = self.drawer == "hands" and group(
            desk.no_network(self.form, activity), said, self.alert(), kind="oh-drawer"
        )
        return joined(controls, by_hand, shown)

    def pause(self) -> int | None:
        return 0 if self._decisions.keys() - self._judged.keys() else None

    def picture(self) -> Drawing:
        return note(f"{self.title}. {WELCOME}", 720)

    def announcement(self) -> str:
        return self.remark

    @property
    def _shown(self) -> Activity:
        if self.activity is None:
            raise OhHellError(WELCOME)
        return self.activity

    def on_tick(self, _: str) -> None:
        for key, decision in self._decisions.items():
            if key not in self._judged:
                self._judged[key] = results.mistakes_at(decision)
                return

    def on_edit(self, field: str) -> None:
        if field == "activity":
            self._read()
            self._turn_to(self.activity)

    def on_drawer(self, name: str) -> None:
        self.drawer = "" if name == self.drawer else name

    def on_deal_hand(self, _: str) -> None:
        dealt = Poll.dealt().record()
        self.form |= dealt | {"bids": " ".join(map(str, dealt["bids"]))}

    def _setup(self, kind: str) -> Setup:
        form = self.form
        if kind == "poll":
            return Poll.of(
                form["hand"], form["upcard"].strip(), whole_numbers(form["bids"], "Earlier bids")
            )
        if kind == "duplicate":
            typed = form["number"].strip()
            return Duplicate.numbered(whole_number(typed, "The deal number") if typed else None)
        return Experiment.of(form["card"], form["turned"], whole_number(form["each"], "Deals"))

    def on_start(self, kind: str) -> None:
        self._turn_to(self.room.start(self._setup(kind)))
        self.drawer = ""

    def on_reveal(self, steps: str) -> None:
        self.room.reveal(self._shown, int(steps))
        self.drawer = ""

    def on_screens(self, on: str) -> None:
        self.room.put_on_screens(self._shown if int(on) else None)

    def on_hands(self, _: str) -> None:
        typed = {bid: self.form[f"hands{bid}"].strip() for bid in range(14)}
        hands = {bid: whole_number(n, f"Hands up for {bid}") for bid, n in typed.items() if n}
        self.room.show_of_hands(self._shown, hands)
        self.remark = f"{count(sum(hands.values()), 'hand')} counted."

    def on_tally(self, _: str) -> None:
        wins, deals = (whole_number(self.form[name], name.title()) for name in ("wins", "deals"))
        self.room.add_tally(self._shown, wins, deals)
        self.form["wins"], self.remark = "", f"{wins} of {deals} added."

    def on_take_back(self, _: str) -> None:
        self.room.take_back_tally(self._shown)

    def on_codes(self, _: str) -> None:
        """Lines that are refused stay in the box, to be mended."""
        refused, lines = {}, list(filter(None, map(str.strip, self.form["codes"].splitlines())))
        for line in lines:
            try:
                self.room.hand_in(self._shown, *_nickname_and_code(line))
            except OhHellError as error:
                refused[line] = str(error)
        self.form["codes"] = "\n".join(refused)
        self.remark = (
            f"{count(sum(line not in refused for line in lines), 'code')} checked and entered."
        )
        if refused:
            raise OhHellError(" ".join(refused.values()))

    def on_remove(self, pupil: str) -> None:
        if int(pupil) == self._leaving:
            self.room.remove(self._leaving)
        self._leaving = int(pupil)

    def on_export(self, _: str) -> None:
        self.download(f"{self.room.path.stem}.csv", results.as_spreadsheet(self.room))


def _decisions(activity: Activity | None, answers: list[Answer]) -> dict[object, results.Decision]:
    """Those to judge, once a duplicate is revealed. A late result code changes their keys."""
    if not (activity and activity.revealed and isinstance(activity.setup, Duplicate)):
        return {}
    found = results.commonest_decisions(games(activity.setup, answers))
    return {(d.view, frozenset(d.choices.items())): d for d in found}


def _nickname_and_code(line: str) -> tuple[str, str]:
    """'Sam: 1K7Q…', two cells pasted from a spreadsheet, or just a space between."""
    found = re.fullmatch(r"(.*\S)\s*[:,;\t]\s*(.+)", line[:300]) or re.fullmatch(
        r"(.*\S) +(\S+)", line[:300]
    )
    if not found:
        raise OhHellError(f"{line!r:.40} needs a nickname, a colon and a code.")
    return found[1], found[2]


def teach(file: str | Path = "classes/class.sqlite") -> TeacherPanel:
    """The teacher's panel, for a room with no server. The file is made when it is first needed."""
    return TeacherPanel(Classroom(file))


def teacher_page(path: str, link: str) -> TeacherPanel:
    return TeacherPanel(Classroom(path), link)
