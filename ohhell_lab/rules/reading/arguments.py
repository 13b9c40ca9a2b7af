"""Reading the arguments that people pass, and refusing the ones that make no sense.

Always go on with what a reader returns: `whole` takes 2.0, and gives back 2.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from math import isnan
from numbers import Integral
from typing import Any, TypeVar

from ..errors import OhHellError

T = TypeVar("T")
LONGEST_LIST = 100_000  # so that range(10**9) is refused before it fills the memory


def plain(value: Any) -> Any:
    """A value from NumPy or pandas as Python's own: an array is a list, and a blank is None."""
    if hasattr(value, "ndim") and not isinstance(value, type):
        value = (value if hasattr(value, "tolist") else value.to_numpy()).tolist()
    blank = isnan(value) if isinstance(value, float) else type(value).__name__ == "NAType"
    return None if blank else value


def as_int(value: object) -> int | None:
    """The whole number that the value is, if it is one: 1e4 is, and True is not."""
    if type(value) is int:  # nearly always, and the test for it is quick
        return value
    number = plain(value)
    if isinstance(number, float):
        return int(number) if number.is_integer() else None
    return int(number) if isinstance(number, Integral) and not isinstance(number, bool) else None


def whole(value: object, what: str, low: int, high: int) -> int:
    """The value, if it is a whole number from low to high."""
    if (number := as_int(value)) is not None and low <= number <= high:
        return number
    raise OhHellError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r:.40}.")


def any_whole(value: object, what: str) -> int:
    """A whole number of any size or sign, as Python takes for a place in a list."""
    if (number := value if isinstance(value, int) else as_int(value)) is not None:
        return int(number)
    raise OhHellError(f"{what} must be a whole number, not {value!r:.40}.")


def as_typed(value: object) -> str:
    """For a form, where a bad number can be seen and mended: 2.0 is '2'."""
    return str(value if (number := as_int(value)) is None else number)


def one_of(value: object, what: str, choices: Collection[str]) -> str:
    """The choice that the value names, whatever its letter case."""
    name = "-".join(str(value).lower().replace("_", " ").split())
    if name in choices:
        return name
    raise OhHellError(f"{what} must be one of {', '.join(choices)}, not {value!r:.40}.")


def yes_or_no(value: object, what: str) -> bool:
    if (answer := value if isinstance(value, bool) else plain(value)) in (True, False, "on", "off"):
        return answer in (True, "on")
    raise OhHellError(f"{what} must be True or False, not {value!r:.40}.")


def is_list(values: object) -> bool:
    """Of any kind. Text is not one, nor is an array with no axes."""
    many = isinstance(values, Iterable) and not isinstance(values, str)
    return many and getattr(values, "ndim", 1) > 0


def listed(values: Any, what: str) -> tuple[Any, ...]:
    """The values, if they are a list of some kind."""
    if not is_list(values):
        raise OhHellError(f"{what} must be a list, in square brackets, not {values!r:.40}.")
    found = tuple(islice(values, LONGEST_LIST + 1))
    if len(found) > LONGEST_LIST:
        raise OhHellError(f"{what} must be a much shorter list than {values!r:.40}.")
    return found


def keyed(values: Any, what: str) -> dict[Any, Any]:
    """A dictionary, from one or from a pandas Series."""
    if isinstance(values, Mapping) or hasattr(values, "items"):
        return dict(values.items())
    raise OhHellError(f"{what} must be a dictionary, in curly brackets, not {values!r:.40}.")


def instance(value: object, kind: type[T], source: str) -> T:
    """The value, if it is of that class. `source` says where to get one."""
    if isinstance(value, kind):
        return value
    raise OhHellError(f"{value!r:.40} is not the {kind.__name__} that is needed: use {source}.")


def fill(frozen: object, **values: object) -> None:
    """Put checked values into a frozen object that is being made, which refuses assignment."""
    for name, value in values.items():
        object.__setattr__(frozen, name, value)
