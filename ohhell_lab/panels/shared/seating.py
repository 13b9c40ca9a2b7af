"""One table, for the host or the teacher: who is away, and who plays for them."""

from ...draw.markup import Markup, joined, tag
from ...rules.errors import OhHellError
from ...rules.reading.names import name_key
from ...table.shared import SharedTable
from ..controls import button, group, menu, stamp
from ..part import Part
from .words import progress

MOST_OFFERED = 3  # with a button each. More than that are chosen from a list


class TableCard(Part):
    """One table as its host or teacher sees it. It shows no hand, since they may be playing."""

    def __init__(self, shared: SharedTable) -> None:
        super().__init__()
        self.shared = shared
        self._giving: int | None = None  # the seat for which somebody is being chosen

    def render(self) -> Markup:
        shared = self.shared
        return group(
            tag("h3", f"Table {shared.number}: {progress(shared)}"),
            self._inside(),
            bool(shared.unsaved) and tag("p", f"Not saved: {shared.unsaved}", class_="oh-problem"),
            self.alert(),
            kind="oh-drawer",
        )

    def _inside(self) -> Markup:
        names = self.shared.names
        return self._seats() if self.shared.under_way else tag("p", ", ".join(filter(None, names)))

    def _seats(self) -> Markup:
        waiting, seats = self.shared.room.unseated, enumerate(self.shared.sitters)
        if self._giving is not None and (self.shared.sitters[self._giving] or not waiting):
            self._giving = None
        rows = (
            tag("li", self._seat(n, person) if person else self._free_seat(n, waiting), data_key=n)
            for n, person in seats
        )
        return tag("ol", rows, class_="oh-seat-list")

    def _free_seat(self, seat: int, waiting: dict[int, str]) -> Markup:
        shared = self.shared
        empty = shared.playing.names[seat] if shared.under_way else "Empty"
        if seat == self._giving:
            offers = self._chooser(seat, waiting)
        elif len(waiting) > MOST_OFFERED:
            offers = button("Give it to…", "choose", seat)
        else:
            offers = joined(
                button(f"Give it to {name}", "give", f"{seat} {n}") for n, name in waiting.items()
            )
        return group(tag("span", empty, class_="oh-small"), offers)

    def _chooser(self, seat: int, waiting: dict[int, str]) -> Markup:
        """For one seat at a time: a list of 200 beside every free seat would swamp the page."""
        in_order = sorted(waiting, key=lambda person: name_key(waiting[person]))
        people = {"": "Choose a name"} | {str(person): waiting[person] for person in in_order}
        if self.form.get("who") not in people:
            self.form["who"] = ""
        label = f"Give seat {seat + 1} to"
        return joined(
            menu(self.form, "who", people, aria_label=label, data_grab=True),
            button("Give the seat", "give_to_chosen", seat, "oh-main"),
            button("Cancel", "choose"),
        )

    def _seat(self, seat: int, person: int) -> Markup:
        shared = self.shared
        stood_in, whose = seat in shared.standing_in, stamp(person)
        bot = "a bot is playing" if shared.under_way else "a bot will play"
        state = ["away" if seat in shared.away else "", bot if stood_in else ""]
        return group(
            tag(
                "span", tag("b", shared.names[seat]), " ", tag("i", ", ".join(filter(None, state)))
            ),
            (shared.under_way or stood_in)
            and (
                button("Give the seat back", "give_back", seat, "", whose)
                if stood_in
                else button("Let a bot stand in", "stand_in", seat, "", whose)
            ),
            (stood_in or not shared.under_way) and button("Free the seat", "free", seat, "", whose),
        )

    def on_stand_in(self, seat: str) -> None:
        self.shared.stand_in(int(seat))

    def on_give_back(self, seat: str) -> None:
        self.shared.stand_in(int(seat), False)

    def on_free(self, seat: str) -> None:
        self.shared.leave(self.shared.sitters[int(seat)])

    def on_give(self, seat_and_person: str) -> None:
        seat, person = map(int, seat_and_person.split())
        self.shared.room.sit(person, self.shared, seat)

    def on_choose(self, seat: str) -> None:
        self._giving = int(seat) if seat else None

    def on_give_to_chosen(self, seat: str) -> None:
        if not self.form["who"]:
            raise OhHellError("Choose who is to have the seat.")
        self.on_give(f"{seat} {self.form['who']}")
