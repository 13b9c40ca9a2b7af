"""For the host or the teacher: locking the door, and clearing away a flood of names."""

from collections.abc import Callable, Collection

from ...draw.markup import Markup, joined, tag
from ...room.register import Keeper
from ...rules.showing.words import count
from ..controls import button, group
from ..part import Part


class DoorLock(Part):
    """The switch that turns newcomers away. It goes beside the invitation."""

    def __init__(self, keeper: Keeper) -> None:
        super().__init__()
        self._keeper = keeper

    def catch_up(self) -> bool:
        return self.is_news(self._keeper.register.locked)

    def render(self) -> Markup:
        if self._keeper.register.locked:
            switch = button("Unlock the door", "lock", 0, "oh-main")
            words = tag("span", tag("b", "The door is locked: nobody new can join."))
        else:
            switch = button("Lock the door", "lock", 1)
            words = tag("span", "Those who have joined can still come back.", class_="oh-small")
        return joined(group(switch, words), self.alert())

    def on_lock(self, locked: str) -> None:
        with self._keeper.changing_register() as register:
            register.locked = bool(int(locked))


class UnusedNames(Part):
    """The buttons that remove unused names. They ask for no second tap, since nothing is lost."""

    def __init__(self, keeper: Keeper, present: Callable[[], Collection[int]]) -> None:
        super().__init__()
        self._keeper = keeper
        self._present = present
        self.remark = ""

    def _unused(self) -> dict[str, set[int]]:
        unused = self._keeper.unused()
        return {"away": unused.difference(self._present()), "all": unused}

    def catch_up(self) -> bool:
        return self.is_shown and self.is_news(self._unused())

    def render(self) -> Markup:
        away, unused = map(len, self._unused().values())
        words = f"Nothing has been done yet under {count(unused, 'name')}."
        # With no stamp, which would be out of date at once during a flood.
        offer = group(
            tag("span", words),
            bool(away) and button(f"Remove the {away} not here now", "clear", "away"),
            unused > away and button(f"Remove all {unused}, here or not", "clear", "all"),
        )
        return joined(bool(unused) and offer, self.outcome(self.remark))

    def on_clear(self, which: str) -> None:
        unused = self._unused()[which]
        with self._keeper.changing_register() as register:
            register.forget(unused)
        self.remark = f"Removed {count(len(unused), 'name')}."
