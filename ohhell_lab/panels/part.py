"""What a panel is made of: named parts, each with its own fields and actions."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

from ..draw.markup import Drawing, Markup, joined, note, tag
from ..rules.errors import OhHellError
from .controls import Form, button, pressed

SomePart = TypeVar("SomePart", bound="Part")


class Urgency(IntEnum):
    FIRST_ANSWER = 0  # there is nothing to show without it
    ASKED_FOR = 1
    REFINING = 2
    BACKGROUND = 3  # long work that nobody asked for. It gives way to any other panel in use


@dataclass(frozen=True)
class Job:
    """Slow work. A server sends `work` to another process, so it must not touch the panel.

    `done` is given the result, perhaps after the person has moved on to another question.
    `refused` is given an OhHellError from the work. Without it, the next tap tries the work again.
    """

    work: Callable[[], Any]
    done: Callable[[Any], object]
    urgency: Urgency = Urgency.ASKED_FOR
    refused: Callable[[OhHellError], object] | None = None

    def take(self, result: Callable[[], object]) -> None:
        """`result` gives what the work came to, or raises what it raised."""
        try:
            found = result()
        except OhHellError as error:
            if self.refused is None:
                raise
            self.refused(error)
        else:
            self.done(found)


@dataclass(frozen=True)
class Handout:
    """What an action returns to have the browser download a file, or with no name, print a page."""

    content: str | bytes
    file_name: str = ""

    def message(self) -> dict[str, str]:
        """For the front end, which is sent only text."""
        if isinstance(self.content, str):
            return {"content": self.content, "file_name": self.file_name}
        return {"base64": b64encode(self.content).decode(), "file_name": self.file_name}


class Part:
    """A piece of a panel, with fields and actions of its own.

    A control marked `data-do="x"` calls `on_x`, with its `data-value`, on the part around it.
    """

    for_a_visitor = False  # somebody at another machine, for whom this one's files are not

    def __init__(self) -> None:
        self.form = Form()
        self.problem = ""  # why the last thing done here was refused
        self.is_shown = False
        self.name = ""
        self.owner: Part | None = None
        self.parts: dict[str, Part] = {}
        self._narrow = False
        self._cramped = False
        self._outlook: object = None

    def add(self, name: str, part: SomePart) -> SomePart:
        """It replaces any earlier part of that name."""
        part.name, part.owner, self.parts[name] = name, self, part
        return part

    def family(self) -> Iterator["Part"]:
        yield self
        for part in self.parts.values():
            yield from part.family()

    @property
    def path(self) -> str:
        """The names from the panel down to here, such as 'ending.pad'."""
        return f"{self.owner.path}.{self.name}".lstrip(".") if self.owner else ""

    @property
    def at_home(self) -> bool:
        """Is neither this part, nor any that it is within, for a visitor?"""
        return not self.for_a_visitor and (self.owner is None or self.owner.at_home)

    @property
    def narrow(self) -> bool:
        """Is it on a screen as narrow as a phone's?"""
        return self.owner.narrow if self.owner else self._narrow

    @narrow.setter
    def narrow(self, narrow: bool) -> None:
        self._narrow = narrow

    @property
    def cramped(self) -> bool:
        """Is it on a very small phone, or on one that is on its side?"""
        return self.owner.cramped if self.owner else self._cramped

    @cramped.setter
    def cramped(self, cramped: bool) -> None:
        self._cramped = cramped

    def render(self) -> Markup:
        raise NotImplementedError

    def shown(self) -> Markup:
        """The part, for its owner to place."""
        self.form.offered = {}
        self.is_shown = True
        return self.own(self.render())

    def own(self, *markup: object) -> Markup:
        """Markup whose controls are this part's, even if another part places it."""
        return tag("div", markup, class_="oh-part", data_part=self.path, data_key=self.name)

    def alert(self) -> Markup:
        return tag("p", self.problem, class_="oh-problem", hidden=not self.problem)

    def outcome(self, done: str) -> Markup:
        """The refusal, or else the word that a tap did its work. Either is scrolled into view."""
        said = tag("p", done, class_="oh-remark", data_outcome=True, hidden=not done)
        return self.alert() if self.problem else said

    def catch_up(self) -> bool:
        """Take in what others have done. Returns whether there was anything."""
        return False

    def is_news(self, *outlook: object) -> bool:
        """Is this different from what it was given the last time?"""
        before, self._outlook = self._outlook, outlook
        return before != outlook

    def on_edit(self, field: str) -> None:
        """A field changed. Its text is in `form` already."""

    def acted(self) -> None:
        """A person did something here, or in one of the parts."""

    def pause(self) -> int | None:
        """Milliseconds until `tick` is due. The host keeps the time, so we need no thread."""
        return None

    def tick(self) -> None:
        """Something quick that happens by itself, such as a bot's move."""

    def job(self) -> Job | None:
        """The slow work that is wanted next."""
        return None


class WithDrawers(Part):
    """A part that has one drawer open at most."""

    drawer = ""

    def drawer_buttons(self, labels: Mapping[str, str]) -> Markup:
        return joined(
            button(label, "drawer", name, aria_expanded=pressed(name == self.drawer))
            for name, label in labels.items()
        )

    @property
    def may_close_drawer(self) -> bool:
        return True

    def before_drawer(self, name: str) -> None:
        """Get ready for that drawer to open or close, or refuse."""

    def on_drawer(self, name: str) -> None:
        self.before_drawer(name)
        self.drawer = "" if name == self.drawer and self.may_close_drawer else name


class Panel(Part):
    """A part that can be shown alone."""

    title = ""
    watches = False  # whether others may change what it shows, so that it must `catch_up`

    @property
    def waiting(self) -> bool:
        """Is the next move somebody else's, so that to leave it alone is not to be idle?"""
        return True

    def picture(self) -> Drawing:
        """How it looks where nothing runs: on a code host, or in print."""
        return note(self.announcement() or self.title, 720)

    def announcement(self) -> str:
        """What a screen reader should say now."""
        return ""
