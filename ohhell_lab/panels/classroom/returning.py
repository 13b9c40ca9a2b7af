"""A pupil who was here before asks for their place, and the teacher gives it back."""

from collections import Counter
from collections.abc import Callable, Collection

from ...classroom.classroom import Classroom
from ...classroom.pupil import Pupil, PupilStanding
from ...draw.markup import Markup, tag
from ...room.register import NOBODY
from ...rules.showing.words import count
from ..controls import button, group, stamp
from ..part import Part


class Claiming(Part):
    """The question to a second Sam: were you here before? They can carry on meanwhile."""

    def __init__(self, pupil: Pupil, standing: PupilStanding) -> None:
        super().__init__()
        self._pupil, self._standing = pupil, standing

    @property
    def unanswered(self) -> bool:
        return bool(self._standing.may_be) and self._standing.claimed not in self._standing.may_be

    def render(self) -> Markup:
        _, nickname, _, may_be, claimed, _ = self._standing
        if not may_be:
            return Markup()
        if claimed in may_be:
            words = (
                f"Your teacher is asked to make you {may_be[claimed]} again. Carry on meanwhile."
            )
            choices = [button("That is not me", "claim")]
        else:
            words = f"Your nickname was taken, so you are {nickname}. Were you here before?"
            choices = [button(f"Yes, I am {name}", "claim", n) for n, name in may_be.items()]
            choices.append(button("No, I am new", "claim"))
        return group(tag("p", words), group(choices), self.alert(), kind="oh-drawer")

    def on_claim(self, place: str) -> None:
        self._pupil.claim(int(place) if place else None)
        self._standing = self._pupil.standing()


class Claims(Part):
    """The teacher's list of pupils who ask for an earlier place.

    A doubtful claim must be granted by itself, and not with the rest.
    """

    def __init__(self, room: Classroom, present: Callable[[], Collection[int]]) -> None:
        super().__init__()
        self._room, self._present = room, present
        self._claims: dict[int, int] = {}
        self._names: dict[int, str] = {}
        self._doubts: dict[int, str] = {}

    def catch_up(self) -> bool:
        register = self._room.register
        self._claims, self._names = register.claims, register.names
        askers, present, self._doubts = Counter(self._claims.values()), self._present(), {}
        for newcomer, place in self._claims.items():
            if place in present and place not in self._claims:
                self._doubts[newcomer] = f"{self._names[place]} is here already"
            elif askers[place] > 1 or place in self._claims:
                self._doubts[newcomer] = "that place is in two claims"
        return self.is_news(self._claims, self._doubts)

    @property
    def _plain(self) -> dict[int, int]:
        return {new: place for new, place in self._claims.items() if new not in self._doubts}

    def render(self) -> Markup:
        if not self._claims:
            return Markup()
        plain = self._plain
        everybody = f"Give {'these' if self._doubts else 'all'} {len(plain)} their places back"
        return group(
            tag("h3", f"Here before: {count(len(self._claims), 'pupil')} asking for a place back"),
            group(map(self._claim, plain), kind="oh-claims", hidden=not plain),
            len(plain) > 1 and group(button(everybody, "give_all", "", "oh-main", stamp(plain))),
            bool(self._doubts) and tag("h3", "Ask these in person first"),
            len(self._doubts) > 1
            and group(button(f"Say no to these {len(self._doubts)}", "refuse_all")),
            group(map(self._claim, self._doubts), kind="oh-claims", hidden=not self._doubts),
            self.alert(),
            kind="oh-drawer",
        )

    def _claim(self, newcomer: int) -> Markup:
        place, doubt = self._claims[newcomer], self._doubts.get(newcomer)
        now, was, asked = self._names[newcomer], self._names[place], stamp(place, doubt)
        return group(
            tag("span", f"{now} → ", tag("b", was), doubt and tag("small", f" ({doubt})")),
            button("Yes", "give", newcomer, "", asked, aria_label=f"Make {now} {was} again"),
            button("No", "refuse", newcomer, "", asked, aria_label=f"Leave {now} as a new pupil"),
            data_key=newcomer,
        )

    def on_give(self, newcomer: str) -> None:
        self._room.give_back({int(newcomer): self._claims[int(newcomer)]})

    def on_give_all(self, _: str) -> None:
        self._room.give_back(self._plain)

    def on_refuse(self, newcomer: str) -> None:
        self._refuse([int(newcomer)])

    def on_refuse_all(self, _: str) -> None:
        """It has no stamp, which would be out of date at once during a flood."""
        self._refuse(self._doubts)

    def _refuse(self, newcomers: Collection[int]) -> None:
        with self._room.changing_register() as register:
            for newcomer in newcomers:
                register.change(newcomer, claim=NOBODY, settled=True)
