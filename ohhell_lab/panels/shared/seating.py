"""One table, for the host or the teacher: who is away, and who plays for them."""

from ...draw.markup import Markup, tag
from ...table.shared import SharedTable
from ..controls import button, group, stamp
from ..part import Part
from .words import progress


class TableCard(Part):
    """One table as its host or teacher sees it. It shows no hand, since they may be playing."""

    def __init__(self, shared: SharedTable) -> None:
        super().__init__()
        self.shared = shared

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
        rows = (tag("li", self._seat(n), data_key=n) for n in range(self.shared.rules.players))
        return tag("ol", rows, class_="oh-seat-list")

    def _seat(self, seat: int) -> Markup:
        shared = self.shared
        if not (person := shared.sitters[seat]):
            empty = shared.playing.names[seat] if shared.under_way else "Empty"
            waiting = list(shared.room.unseated.items())[:3]
            offers = (button(f"Give it to {name}", "give", f"{seat} {n}") for n, name in waiting)
            return group(tag("span", empty, class_="oh-small"), offers)
        stood_in, whose = seat in shared.standing_in, stamp(person)
        state = ["away" if seat in shared.away else "", "a bot is playing" if stood_in else ""]
        return group(
            tag(
                "span", tag("b", shared.names[seat]), " ", tag("i", ", ".join(filter(None, state)))
            ),
            shared.under_way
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
