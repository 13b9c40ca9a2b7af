"""The people of a club or a class. A person is a number, and a name is only its label."""

import hmac
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from secrets import choice, token_hex
from time import time
from typing import Any, Protocol
from unicodedata import normalize

from ..rules.errors import OhHellError
from ..rules.reading.arguments import any_whole
from ..rules.reading.names import MAX_NAME, find_name, name_key, player_name, stored_name

NOBODY = 0  # no person has this number
CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"  # no vowels, so that a code spells no word
WRONG_CODE = "That is not the code. Look at it again on the big screen."
LOOKALIKES = str.maketrans("OIL", "011", " -–—_.")


def new_secret() -> str:
    return token_hex(16)


@dataclass(frozen=True)
class Person:
    """One line of the register."""

    number: int
    name: str
    # The token of each browser that is theirs, and when it was last used: 0 if that is unknown.
    browsers: Mapping[str, int] = field(default_factory=dict, compare=False)
    claim: int = NOBODY  # the earlier person whom they say that they are
    settled: bool = False  # whether it is known that they are nobody else
    ticket: int = 0  # for a phone that waits for the host's word: the number that both are shown


@dataclass(eq=False)
class Register:
    """Everybody who has joined. Change only a `copy`, which takes its place once it is saved."""

    code: str = field(default_factory=lambda: "".join(choice(CODE_LETTERS) for _ in range(6)))
    secret: str = field(default_factory=new_secret)  # the host's or the teacher's
    people: dict[int, Person] = field(default_factory=dict)  # in order of arrival
    merged: dict[int, int] = field(default_factory=dict)  # a former number, and whose it is now
    last_number: int = NOBODY  # no number is given twice
    locked: bool = False  # whether newcomers are turned away

    def copy(self) -> "Register":
        return replace(self, people=dict(self.people), merged=dict(self.merged))

    def current(self, number: int) -> int:
        """Who that person is now: somebody else after a merger, and NOBODY once removed."""
        number = self.merged.get(number, number)
        return number if number in self.people else NOBODY

    def numbers_of(self, person: int) -> tuple[int, ...]:
        return person, *(former for former, now in self.merged.items() if now == person)

    def name_of(self, number: int) -> str:
        """Empty for one who is not here."""
        return self.people[now].name if (now := self.current(number)) else ""

    @property
    def names(self) -> dict[int, str]:
        return {number: each.name for number, each in self.people.items() if not each.ticket}

    @property
    def claims(self) -> dict[int, int]:
        """Each newcomer who says that they were here before, and the person that they were."""
        claimed = {number: self.current(each.claim) for number, each in self.people.items()}
        return {number: place for number, place in claimed.items() if place not in (NOBODY, number)}

    def named(self, name: str) -> Person | None:
        numbers = {known: number for number, known in self.names.items()}
        return self.people[numbers[found]] if (found := find_name(name, numbers)) else None

    def with_token(self, token: str) -> Person | None:
        return next((each for each in self.people.values() if token in each.browsers), None)

    def folder_of(self, person: int, beside: Path) -> Path:
        """Their progress in the lessons. The code keeps two rooms in one folder apart."""
        return beside / "readers" / f"{self.code}-{person}"

    def all_but(self, busy: Collection[int], beside: Path) -> set[int]:
        """Those who are not `busy`, under any of their numbers, and have begun no lesson."""
        others = self.people.keys() - set(map(self.current, busy))
        return {person for person in others if not self.folder_of(person, beside).exists()}

    def token_for(self, code: str, name: str, form: str) -> str:
        """A newcomer's token. `form` is a secret of their form, so sending it twice gives one."""
        if as_printed(code) != self.code:
            raise OhHellError(WRONG_CODE)
        if self.locked:
            raise OhHellError("The door is locked just now. Ask for it to be unlocked.")
        asked = f"{form or token_hex(16)}/{name_key(_usable(name))}".encode(errors="replace")
        return hmac.digest(self.secret.encode(), asked, "sha256")[:16].hex()

    def add(self, name: str, token: str = "", **more: Any) -> Person:
        self.last_number += 1
        browsers = {token: int(time())} if token else {}
        self.people[self.last_number] = Person(self.last_number, name, browsers, **more)
        return self.people[self.last_number]

    def change(self, number: int, **changes: Any) -> None:
        if number not in self.people:
            raise OhHellError("Choose somebody who is on the list.")
        self.people[number] = replace(self.people[number], **changes)

    def forget(self, numbers: Collection[int]) -> None:
        """And any phone that waits for one of their names, since it can now join under it."""
        waiting = (n for n, each in self.people.items() if each.ticket and each.claim in numbers)
        gone = {*numbers, *waiting}
        self.people = {n: each for n, each in self.people.items() if n not in gone}

    def rename(self, number: int, name: str) -> None:
        others = [known for other, known in self.names.items() if other != number]
        if twin := find_name(name := _usable(name), others):
            raise OhHellError(f"Somebody else is called {twin}: choose another name.")
        self.change(number, name=name, settled=True)

    def record(self) -> dict[str, Any]:
        people = [vars(each) for each in self.people.values()]
        return {**vars(self), "people": people, "merged": list(self.merged.items())}

    @classmethod
    def of(cls, body: Mapping[str, Any]) -> "Register":
        people = {person.number: person for person in map(_person, body["people"])}
        merged = {int(former): int(now) for former, now in body["merged"]}
        last_number = max(any_whole(body["last_number"], "A number"), NOBODY, *people, *merged)
        code, secret = body["code"].upper(), body["secret"].lower()
        if not (code.isalnum() and secret.isalnum()):  # a blank would let anybody in
            raise ValueError("its code or its secret is missing")
        return cls(code, secret, people, merged, last_number, bool(body.get("locked")))


class Keeper(Protocol):
    """Where a register is saved: a club's folder, or a class's file."""

    @property
    def register(self) -> Register: ...

    def changing_register(self) -> AbstractContextManager[Register]: ...

    def unused(self) -> set[int]:
        """The people who have joined and done nothing more. To forget them loses nothing."""


def _person(listed: Mapping[str, Any]) -> Person:
    browsers = {token: int(used) for token, used in listed["browsers"].items()}
    number, claim, ticket = (any_whole(listed[n], n) for n in ("number", "claim", "ticket"))
    name = stored_name(listed["name"])
    return Person(number, name, browsers, claim, bool(listed["settled"]), ticket)


def _usable(name: str) -> str:
    name = player_name(name)
    if re.fullmatch("you|bot .*", name_key(name)):
        raise OhHellError(f"The table has its own use for “{name}”: choose another name.")
    return name


def numbered(name: str) -> Iterator[str]:
    """Sam, Sam 2, Sam 3 and so on."""
    yield name
    yield from (f"{name[: MAX_NAME - 4].strip()} {n}" for n in count(2))


def as_printed(code: str) -> str:
    """A code as somebody typed it, without its spaces, small letters and lookalikes."""
    return "".join(normalize("NFKC", code[:200]).upper().split()).translate(LOOKALIKES)
