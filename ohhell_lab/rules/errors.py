"""The ways of saying no. Each message says what is wrong and what to do."""

from collections.abc import Collection, Iterable
from numbers import Integral
from typing import Any


class OhHellError(ValueError):
    """Any mistake that a user can make."""


class CardError(OhHellError):
    """A card that cannot be read, or that the decks do not hold."""


class IllegalMove(OhHellError):
    """A bid or a play that the rules forbid."""


def whole(value: object, what: str, low: int, high: int) -> int:
    """The value, if it is a whole number from low to high."""
    if (
        isinstance(value, (int, Integral))
        and not isinstance(value, bool)
        and low <= int(value) <= high
    ):
        return int(value)
    raise OhHellError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r:.40}.")


def one_of(value: object, what: str, choices: Collection[str]) -> str:
    """The choice that the value names, whatever its letter case."""
    name = "-".join(str(value).lower().replace("_", " ").split())
    if name in choices:
        return name
    raise OhHellError(f"{what} must be one of {', '.join(choices)}, not {value!r:.40}.")


def yes_or_no(value: object, what: str) -> bool:
    if value in (True, False, "on", "off"):
        return value in (True, "on")
    raise OhHellError(f"{what} must be True or False, not {value!r:.40}.")


def listed(values: object, what: str) -> tuple[Any, ...]:
    """The values, if they are a list of some kind."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        return tuple(values)
    raise OhHellError(f"{what} must be a list, in square brackets, not {values!r:.40}.")


def count(number: int, thing: str) -> str:
    """'1 trick', '2 tricks'."""
    return f"{number:,} {thing}" + ("" if abs(number) == 1 else "s")
