"""For the host: the new phones that ask for a name which is in use."""

from collections.abc import Callable, Collection

from ...draw.markup import Markup, joined, tag
from ...room.places import move_to_phone
from ...table.hall import Hall
from ..controls import button, group
from ..part import Part

MOST_LISTED = 5


class WaitingPhones(Part):
    """A few at a time, so that a flood of them cannot bury the host's tables."""

    def __init__(self, hall: Hall, present: Callable[[], Collection[int]]) -> None:
        super().__init__()
        self._hall = hall
        self._present = present

    def _waiting(self) -> list[int]:
        """Those whose page is open come first."""
        present = self._present()
        return sorted(self._hall.register.claims, key=lambda phone: phone not in present)

    def catch_up(self) -> bool:
        return self.is_news(self._waiting())

    def render(self) -> Markup:
        waiting = self._waiting()
        return joined(
            len(waiting) > 1
            and group(
                tag("span", tag("b", f"{len(waiting)} new phones are waiting for your word.")),
                button("Refuse them all", "refuse_all"),
            ),
            map(self._phone, waiting[:MOST_LISTED]),
            self.alert(),
        )

    def _phone(self, phone: int) -> Markup:
        register = self._hall.register
        waiting = register.people[phone]
        name = register.name_of(waiting.claim)
        return group(
            tag("span", f"A new phone says that it is {name}’s. It shows {waiting.ticket}."),
            button(f"Move {name} to it", "grant", phone, "oh-main"),
            button("Refuse", "refuse", phone),
            kind="oh-line oh-remark",
            data_key=f"claim {phone}",
        )

    def on_grant(self, phone: str) -> None:
        with self._hall.changing_register() as register:
            move_to_phone(register, int(phone))

    def on_refuse(self, phone: str) -> None:
        with self._hall.changing_register() as register:
            register.forget([int(phone)])

    def on_refuse_all(self, _: str) -> None:
        with self._hall.changing_register() as register:
            register.forget(register.claims)
