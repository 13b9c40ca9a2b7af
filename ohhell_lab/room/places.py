"""What becomes of somebody who joins under a name that is taken.

At a club they wait, until the host moves the name to their phone. In a class they carry on as
Sam 2, and the teacher may then make the two one.
"""

import re
from collections.abc import Callable, Collection
from secrets import choice
from time import time

from ..rules.errors import OhHellError
from ..rules.reading.names import MAX_NAME, name_key, player_name
from .register import Person, Register, numbered

MAX_GUESTS, MAX_PUPILS = 1_000, 200


def add_guest(
    register: Register,
    name: str,
    token: str,
    in_use: Collection[int],
    unused: Callable[[], set[int]],
) -> None:
    """A name that is `in_use` needs the host's word. Any other passes to the new phone.

    Room is made from the `unused` names first, so that a flood pushes out no member.
    """
    holder = register.named(name := player_name(name))
    if holder and not (holder.browsers and holder.number in in_use):
        return register.change(holder.number, browsers={token: int(time())})
    if len(register.people) >= MAX_GUESTS:
        if not (away := register.people.keys() - in_use):
            raise OhHellError(f"This server has reached its limit of {MAX_GUESTS:,} people.")
        register.forget([min(away & unused() or away)])
    if holder:
        tickets = {each.ticket for each in register.people.values()}
        ticket = choice([n for n in range(10, 100 + len(tickets)) if n not in tickets])
        register.add(holder.name, token, claim=holder.number, ticket=ticket)
    else:
        register.add(name, token)


def move_to_phone(register: Register, waiting: int) -> None:
    """The person, with their seat, moves to the waiting phone. The old one is shut out."""
    phone = register.people.pop(waiting)
    register.change(phone.claim, browsers=phone.browsers)


def add_pupil(register: Register, nickname: str, token: str = "") -> Person:
    """A second Sam becomes Sam 2."""
    if len(register.people) >= MAX_PUPILS:
        raise OhHellError(
            f"This class has reached the limit of {MAX_PUPILS} pupils: "
            "the teacher can remove the names that nobody uses."
        )
    taken = set(map(name_key, register.names.values()))
    free = (name for name in numbered(player_name(nickname)) if name_key(name) not in taken)
    return register.add(next(free), token)


def merge(register: Register, newcomer: int, place: int) -> None:
    """The newcomer is the earlier pupil from now on, in the browsers of both."""
    if newcomer == place or not {newcomer, place} <= register.people.keys():
        raise OhHellError("Choose two different pupils of this class.")
    register.merged |= dict.fromkeys(register.numbers_of(newcomer), place)
    browsers = {**register.people[place].browsers, **register.people.pop(newcomer).browsers}
    register.change(place, browsers=browsers, settled=place not in register.claims)


def unnumbered(nickname: str) -> str:
    return re.sub(r" [1-9]\d{0,2}$", "", nickname)


def namesakes(register: Register, newcomer: int) -> dict[int, str]:
    """Whom a pupil may be, if they were numbered because their nickname was taken."""
    pupil = register.people[newcomer]
    if pupil.settled or (typed := unnumbered(pupil.name)) == pupil.name:
        return {}
    earlier = {number: name for number, name in register.names.items() if number < newcomer}

    def is_typed(name: str) -> bool:
        return name_key(name[: MAX_NAME - 4]) == name_key(typed)

    if not any(map(is_typed, earlier.values())):
        return {}
    return {n: name for n, name in earlier.items() if is_typed(name) or is_typed(unnumbered(name))}
